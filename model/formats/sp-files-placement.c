/* Applies an exported placement, in any format that has sites, to a workload. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"

#define MAX_LISTED_NAMES 3

static gboolean
read_whole_document (SpSiteList *self, SpInput *input, const SpFileFormat *format, GError **error)
{
  g_autoptr (SpDocument) document = format->read (input, NULL, error);

  if (document == NULL)
    return FALSE;

  const SpPlacement *placement = sp_document_get_placement (document);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    sp_workload_draft_add_task (self->names, sp_workload_task (placement->workload, task)->name, NULL);
  g_array_append_vals (self->sites, placement->sites, placement->n_tasks);
  return TRUE;
}

static gboolean
read_list (SpSiteList *self, SpInput *input, GPtrArray *notices, GError **error)
{
  const SpFileFormat *format = sp_file_format_detect (input, SP_WANT_SITES, error);

  if (format == NULL)
    return FALSE;

  return format->has_sites ? read_whole_document (self, input, format, error)
                           : format->read_sites (input, self, notices, error);
}

/* How many tasks of @workload are not in @other. The first few are listed in @names. */
static guint
count_missing (const SpWorkloadDraft *workload, const SpWorkloadDraft *other, GString *names)
{
  guint count = 0;

  for (SpTaskId task = 0; task < workload->tasks->len; task++)
    {
      const char *name = sp_workload_draft_task (workload, task)->name;

      if (sp_workload_draft_find_task (other, name) == SP_NO_TASK && ++count <= MAX_LISTED_NAMES)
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
note_missing (const SpSiteList *self, const SpWorkloadDraft *workload, GPtrArray *notices, GError **error)
{
  g_autoptr (GString) unknown = g_string_new (NULL);
  g_autoptr (GString) unplaced = g_string_new (NULL);
  guint n_unknown = count_missing (self->names, workload, unknown);
  guint n_unplaced = count_missing (workload, self->names, unplaced);

  if (n_unplaced > 0 && n_unplaced == workload->tasks->len)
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
list_moves (const SpSiteList *self, const SpPlacement *placement)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (SpMove));

  for (guint i = 0; i < self->sites->len; i++)
    {
      SpMove move
          = { sp_workload_find_task (placement->workload, sp_workload_draft_task (self->names, i)->name),
              g_array_index (self->sites, SpSite, i) };

      if (move.task != SP_NO_TASK && !sp_site_equal (move.site, placement->sites[move.task]))
        g_array_append_val (moves, move);
    }

  return moves;
}

GArray *
sp_placement_read (SpInput *input, const SpPlacement *placement, GPtrArray *notices, GError **error)
{
  SpSiteList list = { sp_workload_draft_new (), g_array_new (FALSE, FALSE, sizeof (SpSite)) };
  GArray *moves = NULL;

  if (read_list (&list, input, notices, error)
      && note_missing (&list, &placement->workload->stated, notices, error))
    moves = list_moves (&list, placement);

  sp_workload_draft_free (list.names);
  g_array_unref (list.sites);
  return moves;
}

GArray *
sp_files_read_placement (GFile *file,
                         const SpPlacement *placement,
                         GPtrArray *notices,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  GArray *moves = input != NULL ? sp_placement_read (input, placement, notices, error) : NULL;

  if (moves == NULL)
    sp_input_name_in_error (file, error);

  return moves;
}
