#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/placement/sp-exports.h"
#include "model/formats/sp-files-private.h"
#include "model/io/sp-csv-reader.h"
#include "model/io/sp-csv-writer.h"

#define MAX_LISTED_NAMES 3

/* What a file says: tasks by name, and a site for each. */
typedef struct
{
  SpWorkload *names;
  GArray *sites; /* SpSite */
} Listing;

static void
read_json_names (Listing *self, SpJsonReader *json)
{
  sp_json_begin_array (json);
  while (sp_json_next_element (json))
    {
      g_autoptr (GError) error = NULL;
      const char *name = sp_json_read_string (json);

      if (!sp_json_failed (json) && sp_workload_add_task (self->names, name, &error) == SP_NO_TASK)
        sp_json_fail (json, error->code, "%s", error->message);
    }
}

static void
read_json_sites (Listing *self, SpJsonReader *json, GPtrArray *notices)
{
  g_autoptr (SpExtrasReader) extras = sp_extras_reader_new (notices);

  sp_json_begin_array (json);
  while (sp_json_next_within (json, self->sites->len, SP_MAX_TASKS))
    {
      SpSite site = sp_json_read_site (json, extras, "");

      g_array_append_val (self->sites, site);
    }
}

static gboolean
read_json (Listing *self, SpInput *input, GPtrArray *notices, GError **error)
{
  enum
  {
    SITE_OF,
    TASKS
  };
  static const char *const keys[] = { "site_of", "tasks", NULL };
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  if (json == NULL)
    return FALSE;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SITE_OF)
      read_json_sites (self, json, notices);
    else if (key == TASKS)
      read_json_names (self, json);
    else
      sp_json_skip (json);

  sp_json_require (json, SITE_OF);
  sp_json_require (json, TASKS);
  if (self->sites->len != self->names->stated.tasks->len)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("“site_of” has %u entries but “tasks” has %u"), self->sites->len,
                  self->names->stated.tasks->len);

  return sp_json_reader_finish (json, error);
}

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
read_row (Listing *self, SpCsvReader *table)
{
  const char *name = sp_csv_restore_text (sp_csv_read_text (table, COLUMN_TASK));
  SpSite site = { 0 };
  GError *error = NULL;

  site.x = (guint16) sp_csv_read_uint (table, COLUMN_X, G_MAXUINT16);
  site.y = (guint16) sp_csv_read_uint (table, COLUMN_Y, G_MAXUINT16);
  if (!sp_csv_reader_is_empty (table, COLUMN_CHIP))
    site.chip = (SpChipId) sp_csv_read_uint (table, COLUMN_CHIP, G_MAXUINT16);

  g_array_append_val (self->sites, site);
  if (sp_workload_add_task (self->names, name, &error) == SP_NO_TASK)
    sp_csv_reader_fail (table, error);
}

static gboolean
read_csv (Listing *self, SpInput *input, GPtrArray *notices, GError **error)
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

/* An artifact's export is an artifact itself, whose reader names the tasks. */
static gboolean
read_whole_document (Listing *self, SpInput *input, SpFileKind kind, GError **error)
{
  g_autoptr (SpDocument) document = sp_files_read_kind (input, kind, NULL, error);
  const SpPlacement *placement;

  if (document == NULL)
    return FALSE;

  placement = sp_document_get_placement (document);
  sp_workload_unref (self->names);
  self->names = sp_workload_ref (placement->workload);
  g_array_append_vals (self->sites, placement->sites, placement->n_tasks);
  return TRUE;
}

static gboolean
read_listing (Listing *self, SpInput *input, GPtrArray *notices, GError **error)
{
  SpFileKind kind;

  if (!sp_file_kind_detect (input, &kind, error))
    return FALSE;

  switch (kind)
    {
    case SP_FILE_PLACEMENT:
    case SP_FILE_OTHER_JSON:
    case SP_FILE_TARGET:
      return read_json (self, input, notices, error);
    case SP_FILE_PLACEMENT_TABLE:
    case SP_FILE_OTHER_TEXT:
      return read_csv (self, input, notices, error);
    case SP_FILE_ARTIFACT:
    case SP_FILE_DOCUMENT:
      return read_whole_document (self, input, kind, error);
    default:
      g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("expected an exported placement, found %s"),
                   sp_file_kind_describe (kind));
      return FALSE;
    }
}

/* How many tasks of @workload are not in @other. The first few are listed in @names. */
static guint
count_missing (const SpWorkload *workload, const SpWorkload *other, GString *names)
{
  guint count = 0;

  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    {
      const char *name = sp_workload_task (workload, task)->name;

      if (sp_workload_find_task (other, name) == SP_NO_TASK && ++count <= MAX_LISTED_NAMES)
        {
          g_autofree char *quoted = sp_spelling_quote (name);

          g_string_append_printf (names, "%s%s", count > 1 ? ", " : "", quoted);
        }
    }

  if (count > MAX_LISTED_NAMES)
    g_string_append (names, ", …");

  return count;
}

static gboolean
note_missing (const Listing *self, const SpWorkload *workload, GPtrArray *notices, GError **error)
{
  g_autoptr (GString) unknown = g_string_new (NULL);
  g_autoptr (GString) unplaced = g_string_new (NULL);
  guint n_unknown = count_missing (self->names, workload, unknown);
  guint n_unplaced = count_missing (workload, self->names, unplaced);

  if (n_unplaced > 0 && n_unplaced == workload->stated.tasks->len)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("the placement is of another workload: it has none of the tasks %s"), unplaced->str);
      return FALSE;
    }

  if (n_unknown > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "%u task of the placement is missing from the workload: %s.",
                         "%u tasks of the placement are missing from the workload: %s.", n_unknown),
            n_unknown, unknown->str));
  if (n_unplaced > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "%u task is missing from the placement and stays where it is: %s.",
                         "%u tasks are missing from the placement and stay where they are: %s.", n_unplaced),
            n_unplaced, unplaced->str));
  return TRUE;
}

static GArray *
list_moves (const Listing *self, const SpPlacement *placement)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (SpMove));

  for (guint i = 0; i < self->sites->len; i++)
    {
      SpMove move = { sp_workload_find_task (placement->workload, sp_workload_task (self->names, i)->name),
                      g_array_index (self->sites, SpSite, i) };

      if (move.task != SP_NO_TASK && !sp_site_equal (move.site, placement->sites[move.task]))
        g_array_append_val (moves, move);
    }

  return moves;
}

GArray *
sp_placement_read (SpInput *input, const SpPlacement *placement, GPtrArray *notices, GError **error)
{
  Listing listing = { sp_workload_new (), g_array_new (FALSE, FALSE, sizeof (SpSite)) };
  GArray *moves = NULL;

  if (read_listing (&listing, input, notices, error)
      && note_missing (&listing, placement->workload, notices, error))
    moves = list_moves (&listing, placement);

  sp_workload_unref (listing.names);
  g_array_unref (listing.sites);
  return moves;
}
