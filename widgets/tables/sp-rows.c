#include "widgets/tables/sp-rows.h"

#include "model/base/sp-units.h"
#include "model/io/sp-csv-writer.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/tables/sp-rows-sort.h"

static void
narrow_to_selection (SpRowSource *source, SpViewState *state)
{
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (state, &n_tasks);

  source->focus = sp_view_state_get_focus (state);
  if (n_tasks == 0 && source->focus.kind == SP_FOCUS_NONE)
    return;

  source->is_selected = g_new0 (guint8, sp_placement_get_n_tasks (source->placement) + 1);
  for (gsize i = 0; i < n_tasks; i++)
    source->is_selected[tasks[i]] = TRUE;
}

static GStrv
split_words (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return g_strsplit (g_strstrip (folded), " ", -1);
}

SpRows *
sp_rows_new (const SpRowKind *kind, SpViewState *state, const SpRowQuery *query)
{
  SpDocument *document = sp_view_state_get_document (state);
  SpRows *self = g_atomic_rc_box_new0 (SpRows);
  SpRowSource *source = &self->source;

  self->kind = kind;
  self->words = split_words (query->text);
  self->sort_column = query->sort_column;
  self->is_descending = query->is_descending;
  self->ids = g_array_new (FALSE, FALSE, sizeof (guint32));

  source->placement = sp_document_copy_placement (document);
  source->workload = sp_placement_get_workload (source->placement);
  source->n_flows = sp_workload_get_n_flows (source->workload);
  source->overlay = *sp_view_state_get_overlay (state);
  source->route = sp_route_new ();
  if (kind->needs_loads)
    source->evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  if (kind->needs_problems && sp_view_state_get_problems (state) != NULL)
    source->problems = g_ptr_array_ref (sp_view_state_get_problems (state));
  if (query->only_selection)
    narrow_to_selection (source, state);

  return self;
}

SpRows *
sp_rows_ref (SpRows *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (SpRows *self)
{
  sp_placement_unref (self->source.placement);
  g_clear_pointer (&self->source.evaluator, sp_evaluator_free);
  g_clear_pointer (&self->source.problems, g_ptr_array_unref);
  sp_route_free (self->source.route);
  g_free (self->source.is_selected);
  g_strfreev (self->words);
  g_array_unref (self->ids);
}

void
sp_rows_unref (SpRows *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear);
}

/* @line is working space. */
static gboolean
matches (SpRows *self, guint32 row, GString *line)
{
  g_autofree char *folded = NULL;

  g_string_truncate (line, 0);
  for (guint i = 0; i < self->kind->n_columns; i++)
    if (self->kind->columns[i].get_text != NULL)
      {
        g_autofree char *text = self->kind->columns[i].get_text (&self->source, row);

        g_string_append_c (g_string_append (line, text), ' ');
      }

  /* Folding is most of the work, and far quicker for ASCII. */
  folded = g_str_is_ascii (line->str) ? g_ascii_strdown (line->str, -1) : g_utf8_casefold (line->str, -1);
  for (char **word = self->words; *word != NULL; word++)
    if (strstr (folded, *word) == NULL)
      return FALSE;

  return TRUE;
}

static void
filter (SpRows *self, GCancellable *cancellable)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint32 *ids = (guint32 *) self->ids->data;
  guint n_kept = 0;

  for (guint i = 0; i < self->ids->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (matches (self, ids[i], line))
      ids[n_kept++] = ids[i];

  g_array_set_size (self->ids, n_kept);
}

void
sp_rows_find (SpRows *self, GCancellable *cancellable)
{
  self->kind->list (&self->source, self->ids);
  self->n_unfiltered = self->ids->len;

  if (self->words[0] != NULL)
    filter (self, cancellable);

  if (self->sort_column >= 0)
    sp_rows_sort (self->ids, &self->source, &self->kind->columns[self->sort_column], self->is_descending,
                  cancellable);
}

char *
sp_rows_format_cell (SpRows *self, guint position, guint column)
{
  const SpColumn *cell = &self->kind->columns[column];
  guint32 row = g_array_index (self->ids, guint32, position);

  switch (cell->unit)
    {
    case SP_UNIT_TEXT:
    case SP_UNIT_PROSE:
      return cell->get_text (&self->source, row);
    case SP_UNIT_FLAG:
      return g_strdup (cell->get_number (&self->source, row) != 0 ? "✓" : "");
    case SP_UNIT_BYTES:
      return sp_format_bytes (cell->get_number (&self->source, row));
    case SP_UNIT_MILLIONTHS:
      return sp_figure_format_share ((double) cell->get_number (&self->source, row) / 1e6);
    default:
      return sp_format_count (cell->get_number (&self->source, row));
    }
}

static void
write_cell (GString *csv, SpRowSource *source, const SpColumn *column, guint32 row)
{
  if (column->get_text != NULL)
    {
      g_autofree char *text = column->get_text (source, row);

      sp_csv_add_text (csv, text);
    }
  else if (column->unit == SP_UNIT_MILLIONTHS)
    sp_csv_add_double (csv, (double) column->get_number (source, row) / 1e6);
  else
    sp_csv_add_uint (csv, column->get_number (source, row));
}

GBytes *
sp_rows_to_csv (SpRows *self)
{
  const SpRowKind *kind = self->kind;
  GString *csv = g_string_new (NULL);

  self->source.is_exported = TRUE;
  for (guint column = 0; column < kind->n_columns; column++)
    if (kind->columns[column].key != NULL)
      sp_csv_add_text (csv, kind->columns[column].key);
  sp_csv_end_row (csv);

  for (guint i = 0; i < self->ids->len; i++)
    {
      for (guint column = 0; column < kind->n_columns; column++)
        if (kind->columns[column].key != NULL)
          write_cell (csv, &self->source, &kind->columns[column], g_array_index (self->ids, guint32, i));
      sp_csv_end_row (csv);
    }

  self->source.is_exported = FALSE;
  return g_string_free_to_bytes (csv);
}
