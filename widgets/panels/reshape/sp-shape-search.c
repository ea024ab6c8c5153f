#include "widgets/panels/reshape/sp-shape-search.h"

#include "widgets/parts/sp-bounds.h"

#define MAX_SHAPES 500

static GArray *
list_tasks (SpViewState *state)
{
  guint n_all = sp_placement_get_n_tasks (sp_document_get_placement (sp_view_state_get_document (state)));
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  gsize n_selected;
  const SpTaskId *selected = sp_view_state_get_selection (state, &n_selected);

  for (SpTaskId task = 0; n_selected == 0 && task < n_all; task++)
    g_array_append_val (tasks, task);

  return g_array_append_vals (tasks, selected, (guint) n_selected);
}

SpShapeSearch *
sp_shape_search_new (SpViewState *state)
{
  SpDocument *document = sp_view_state_get_document (state);
  SpShapeSearch *self = g_atomic_rc_box_new0 (SpShapeSearch);

  self->tasks = list_tasks (state);
  self->evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  sp_shape_drop_twins (sp_evaluator_get_placement (self->evaluator), self->tasks);
  self->before = (SpTimedCost){ *sp_evaluator_get_cost (self->evaluator),
                                sp_target_get_rates (sp_document_get_target (document))->clock_ghz };

  return self;
}

SpShapeSearch *
sp_shape_search_ref (SpShapeSearch *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (SpShapeSearch *self)
{
  g_array_unref (self->tasks);
  sp_evaluator_free (self->evaluator);
}

void
sp_shape_search_unref (SpShapeSearch *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear);
}

void
sp_shape_search_run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SpShapeSearch *self = data;
  GArray *shapes;

  sp_evaluator_settle (self->evaluator);
  self->before.cost = *sp_evaluator_get_cost (self->evaluator);
  shapes = sp_survey_shapes (self->evaluator, (const SpTaskId *) self->tasks->data, self->tasks->len,
                             MAX_SHAPES, &self->progress, cancellable);

  if (shapes != NULL)
    g_task_return_pointer (task, shapes, (GDestroyNotify) g_array_unref);
  else
    g_task_return_error_if_cancelled (task);
}

static guint16
shift_back (guint start, guint length, guint room)
{
  return (guint16) (length < room ? MIN (start, room - length) : 0);
}

SpShape
sp_shape_search_fit (const SpShapeSearch *self, const SpPlacement *placement, guint width)
{
  SpSite corner
      = sp_bounds_of_tasks (placement, (const SpTaskId *) self->tasks->data, self->tasks->len).corner;
  guint height = (self->tasks->len + width - 1) / width;
  guint room_x;
  guint room_y;

  if (corner.chip >= sp_target_get_n_chips (sp_placement_get_target (placement)))
    corner.chip = 0;

  sp_target_get_compute_grid (sp_placement_get_target (placement), corner.chip, &room_x, &room_y);
  corner.x = shift_back (corner.x, width, room_x);
  corner.y = shift_back (corner.y, height, room_y);

  return (SpShape){ .corner = corner, .width = width, .height = height };
}
