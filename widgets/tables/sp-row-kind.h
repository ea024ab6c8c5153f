/* What a table's rows are. A row is only a number, such as a flow's index; its cells are worked out when they
 * are shown, sorted or exported. */
#pragma once

#include "widgets/sp-view-state.h"

/* A private copy of the committed state, which one thread at a time reads cells from. */
typedef struct
{
  SpPlacement *placement;
  const SpWorkload *workload; /* the placement's, at hand for a million rows */
  guint n_flows;
  SpEvaluator *evaluator; /* for a kind that needs loads */
  GPtrArray *problems;    /* for a kind that needs them; NULL while they are being checked */
  SpOverlay overlay;
  SpRoute *route;       /* working space */
  gboolean is_exported; /* cells then give tasks by their names alone */

  /* What the rows are narrowed to. */
  guint8 *is_selected; /* by task, or NULL for all rows */
  SpFocus focus;
} SpRowSource;

static inline char *
sp_row_source_describe_task (const SpRowSource *self, SpTaskId task)
{
  return self->is_exported ? g_strdup (sp_workload_get_task_name (self->workload, task))
                           : sp_workload_describe_task (self->workload, task);
}

/* Whether any of these SpTaskIds is among those that the rows are narrowed to. */
static inline gboolean
sp_row_source_selects_any (const SpRowSource *self, const GArray *tasks)
{
  for (guint i = 0; i < tasks->len; i++)
    if (self->is_selected[g_array_index (tasks, SpTaskId, i)])
      return TRUE;

  return FALSE;
}

typedef enum
{
  SP_UNIT_TEXT,
  SP_UNIT_PROSE, /* text that takes any spare width */
  SP_UNIT_FLAG,
  SP_UNIT_COUNT,
  SP_UNIT_BYTES,
  SP_UNIT_MILLIONTHS,
} SpUnit;

typedef struct
{
  const char *title; /* untranslated */
  const char *key;   /* the heading in CSV, or NULL to leave it out there */
  SpUnit unit;
  guint n_chars; /* of room */

  /* A column of text has the first. It may have the second as well, to be sorted by. */
  char *(*get_text) (SpRowSource *source, guint32 row);
  guint64 (*get_number) (SpRowSource *source, guint32 row);

  /* Optional: whether the column is worth its room on screen. */
  gboolean (*applies) (const SpPlacement *placement);
} SpColumn;

typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  const SpColumn *columns;
  guint n_columns;
  int largest_first; /* the column that it starts sorted by, or -1 */
  gboolean selects_many;
  gboolean needs_loads;
  gboolean needs_problems;

  /* Appends the guint32 rows that the overlay and the selection let through. */
  void (*list) (SpRowSource *source, GArray *rows);

  /* Why there are no rows, though nothing narrows them. */
  const char *(*explain_empty) (const SpRowSource *source);

  gboolean (*is_selected) (const SpRowSource *source, guint32 row, SpViewState *state);

  /* There is one row, or with `selects_many` at least one. */
  void (*select) (const SpRowSource *source, const guint32 *rows, gsize n_rows, SpViewState *state);
} SpRowKind;

extern const SpRowKind sp_flow_rows;
extern const SpRowKind sp_link_rows;
extern const SpRowKind sp_task_rows;
extern const SpRowKind sp_problem_rows;
