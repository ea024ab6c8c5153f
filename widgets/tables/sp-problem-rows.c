/* A row is an index into the problems. */
#include <glib/gi18n.h>

#include "widgets/tables/sp-row-kind.h"

static const SpProblem *
get_problem (const SpRowSource *source, guint32 row)
{
  return g_ptr_array_index (source->problems, row);
}

static char *
get_severity (SpRowSource *source, guint32 row)
{
  return g_strdup (get_problem (source, row)->severity == SP_SEVERITY_ERROR ? _ ("Error") : _ ("Warning"));
}

static char *
get_code (SpRowSource *source, guint32 row)
{
  return g_strdup (get_problem (source, row)->code);
}

static char *
get_message (SpRowSource *source, guint32 row)
{
  return g_strdup (get_problem (source, row)->message);
}

static void
list_rows (SpRowSource *source, GArray *rows)
{
  for (guint32 row = 0; source->problems != NULL && row < source->problems->len; row++)
    if (source->is_selected == NULL || sp_row_source_selects_any (source, get_problem (source, row)->tasks))
      g_array_append_val (rows, row);
}

static const char *
explain_empty (const SpRowSource *source)
{
  return source->problems != NULL ? _ ("No problems: this placement breaks no rule") : _ ("Checking…");
}

/* Whether the selection is just the problem's tasks. */
static gboolean
is_selected (const SpRowSource *source, guint32 row, SpViewState *state)
{
  const GArray *tasks = get_problem (source, row)->tasks;
  gsize n_selected;

  sp_view_state_get_selection (state, &n_selected);
  for (guint i = 0; i < tasks->len; i++)
    if (!sp_view_state_is_selected (state, g_array_index (tasks, SpTaskId, i)))
      return FALSE;

  return n_selected > 0 && n_selected <= tasks->len;
}

static void
select_rows (const SpRowSource *source, const guint32 *rows, gsize n_rows, SpViewState *state)
{
  const GArray *tasks = get_problem (source, rows[0])->tasks;

  sp_view_state_select (state, (const SpTaskId *) tasks->data, tasks->len);
}

static const SpColumn columns[] = {
  { N_ ("Severity"), "severity", SP_UNIT_TEXT, 7, get_severity },
  { N_ ("Code"), "code", SP_UNIT_TEXT, 16, get_code },
  { N_ ("Problem"), "message", SP_UNIT_PROSE, 24, get_message },
};

const SpRowKind sp_problem_rows = {
  .name = "problems",
  .title = N_ ("Problems"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .largest_first = -1,
  .needs_problems = TRUE,
  .list = list_rows,
  .explain_empty = explain_empty,
  .is_selected = is_selected,
  .select = select_rows,
};
