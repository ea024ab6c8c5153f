/* A placement as a table. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-csv-reader.h"
#include "model/io/sp-csv-writer.h"

enum
{
  COLUMN_TASK,
  COLUMN_X,
  COLUMN_Y,
  COLUMN_CHIP,
};

static const SpCsvColumn columns[] = {
  [COLUMN_TASK] = { (const char *const[]){ "task", "name", "taskname", "node", NULL } },
  [COLUMN_X] = { (const char *const[]){ "x", NULL } },
  [COLUMN_Y] = { (const char *const[]){ "y", NULL } },
  [COLUMN_CHIP] = { (const char *const[]){ "chip", "chipid", "device", NULL }, .is_optional = TRUE },
};

static void
read_row (SpSiteList *self, SpCsvReader *table)
{
  const char *name = sp_csv_restore_text (sp_csv_read_text (table, COLUMN_TASK));
  SpSite site = { 0 };
  GError *error = NULL;

  site.x = (guint16) sp_csv_read_uint (table, COLUMN_X, G_MAXUINT16);
  site.y = (guint16) sp_csv_read_uint (table, COLUMN_Y, G_MAXUINT16);
  if (!sp_csv_reader_is_empty (table, COLUMN_CHIP))
    site.chip = (SpChipId) sp_csv_read_uint (table, COLUMN_CHIP, G_MAXUINT16);

  g_array_append_val (self->sites, site);
  if (sp_workload_draft_add_task (self->names, name, &error) == SP_NO_TASK)
    sp_csv_reader_fail (table, error);
}

static gboolean
read_csv (SpInput *input, SpSiteList *self, GPtrArray *notices, GError **error)
{
  g_autoptr (SpCsvReader) table = sp_csv_reader_new (input, columns, G_N_ELEMENTS (columns), error);

  if (table == NULL)
    return FALSE;

  if (!sp_csv_reader_has_column (table, COLUMN_CHIP) && sp_csv_reader_get_unread (table) != NULL)
    g_ptr_array_add (notices,
                     g_strdup (_ ("The placement has no column “chip”, so all its sites are on chip 0.")));

  while (sp_csv_reader_next (table))
    read_row (self, table);

  return sp_csv_reader_finish (table, error);
}

static gboolean
write_csv (SpDocument *document,
           GOutputStream *stream,
           SpProgress *progress,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (GString) csv = g_string_new ("task,x,y,chip\n");

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      sp_csv_add_text (csv, sp_workload_task (placement->workload, task)->name);
      sp_csv_add_uint (csv, placement->sites[task].x);
      sp_csv_add_uint (csv, placement->sites[task].y);
      sp_csv_add_uint (csv, placement->sites[task].chip);
      sp_csv_end_row (csv);
    }

  return g_output_stream_write_all (stream, csv->str, csv->len, NULL, cancellable, error);
}

static SpMatch
probe_placement_csv (const SpProbe *probe)
{
  return g_str_has_prefix (probe->head, "task,x,y") ? SP_MATCH_LIKELY : sp_probe_any_text (probe);
}

const SpFileFormat sp_format_placement_csv = {
  .name = "csv",
  .description = N_ ("an exported placement"),
  .advice = N_ ("open its workload, then use “Apply Placement…” or --placement"),
  .probe = probe_placement_csv,
  .read_sites = read_csv,
  .written_as = SP_FORMAT_CSV,
  .write = write_csv,
};
