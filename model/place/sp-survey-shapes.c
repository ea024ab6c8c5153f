#include "model/constraints/sp-constraint.h"
#include "model/place/sp-survey-private.h"
#include "model/placement/sp-arrange.h"

/* Where a shape has so many positions that trying all would move more tasks, a lattice of them is tried. */
#define MAX_TASK_MOVES_PER_SHAPE 200000

#define SETTLING_MICROSECONDS 1500000

typedef struct
{
  SpEvaluator *evaluator;
  const SpTaskId *tasks;
  guint n_tasks;
  guint max_shapes;
  GCancellable *cancellable;
  GArray *best; /* SpShape, best first */
  const SpTaskId *twins;
  gboolean tries_columns;
  gboolean tries_dispatch;
} ShapeSurvey;

void
sp_shape_drop_twins (const SpPlacement *placement, GArray *tasks)
{
  g_autofree SpTaskId *twins = sp_constraints_find_twins (placement, FALSE);
  g_autofree guint8 *is_met = g_new0 (guint8, placement->n_tasks + 1);
  guint n_kept = 0;

  for (guint i = 0; i < tasks->len; i++)
    {
      SpTaskId task = g_array_index (tasks, SpTaskId, i);

      if (!is_met[task])
        g_array_index (tasks, SpTaskId, n_kept++) = task;
      for (; twins != NULL && !is_met[task]; task = twins[task])
        is_met[task] = TRUE;
    }

  g_array_set_size (tasks, n_kept);
}

static GArray *
arrange (const SpShape *shape,
         const SpPlacement *placement,
         const SpTaskId *twins,
         const SpTaskId *tasks,
         gsize n_tasks)
{
  return sp_constraints_repeat (
      placement, twins,
      shape->by_columns ? sp_arrange_columns (placement, tasks, n_tasks, shape->corner, shape->height)
                        : sp_arrange_rectangle (placement, tasks, n_tasks, shape->corner, shape->width));
}

GArray *
sp_shape_arrange (const SpShape *self, const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  g_autofree SpTaskId *twins = sp_constraints_find_twins (placement, FALSE);

  return arrange (self, placement, twins, tasks, n_tasks);
}

static void
try_shape (ShapeSurvey *survey, SpShape shape)
{
  const SpPlacement *placement = sp_evaluator_get_placement (survey->evaluator);
  g_autoptr (GArray) moves = arrange (&shape, placement, survey->twins, survey->tasks, survey->n_tasks);
  guint rank = survey->best->len;

  if (moves == NULL || sp_survey_takes_dispatch (placement, moves, survey->n_tasks) != survey->tries_dispatch
      || !sp_survey_try_moves (survey->evaluator, moves, survey->n_tasks, &shape.cost))
    return;

  while (rank > 0 && sp_cost_compare (&shape.cost, &g_array_index (survey->best, SpShape, rank - 1).cost) < 0)
    rank--;

  g_array_insert_val (survey->best, rank, shape);
  g_array_set_size (survey->best, MIN (survey->best->len, survey->max_shapes));
}

static gboolean
fits (const SpTarget *target, guint width, guint height)
{
  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    if (width <= target->chips[chip].width && height <= target->chips[chip].height)
      return TRUE;

  return FALSE;
}

static void
try_positions (ShapeSurvey *survey, guint width, guint height)
{
  const SpPlacement *placement = sp_evaluator_get_placement (survey->evaluator);
  const SpTarget *target = placement->target;
  gboolean is_repeated = survey->twins != NULL && survey->twins[survey->tasks[0]] != survey->tasks[0];
  guint n_orders
      = survey->tries_columns && MIN (width, height) > 1 && width * height == survey->n_tasks ? 2 : 1;
  guint64 effort = (guint64) target->stated.n_chips * (target->mesh_width - width + 1)
                   * (target->mesh_height - height + 1) * survey->n_tasks;
  guint spacing = 1;

  while (effort / spacing / spacing > MAX_TASK_MOVES_PER_SHAPE)
    spacing++;

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    {
      if (is_repeated && chip != placement->sites[survey->tasks[0]].chip)
        continue;

      for (guint y = 0; y + height <= target->chips[chip].height; y += spacing)
        for (guint x = 0;
             x + width <= target->chips[chip].width && !g_cancellable_is_cancelled (survey->cancellable);
             x += spacing)
          for (guint order = 0; order < n_orders; order++)
            try_shape (survey, (SpShape){ { (guint16) x, (guint16) y, (SpChipId) chip },
                                          width,
                                          height,
                                          .by_columns = order > 0 });
    }
}

static gboolean
is_kept_rectangular (const SpWorkload *workload, SpTaskId task)
{
  guint n_constraints;
  const guint32 *constraints = sp_workload_get_constraints_of (workload, task, &n_constraints);

  for (guint i = 0; i < n_constraints; i++)
    if (sp_constraint_is (sp_workload_constraint (workload, constraints[i]), SP_RULE_RECTANGLE))
      return TRUE;

  return FALSE;
}

static void
try_sizes (ShapeSurvey *survey, SpProgress *progress)
{
  const SpTarget *target = sp_evaluator_get_placement (survey->evaluator)->target;
  guint max_width = MIN (target->mesh_width, survey->n_tasks);
  gboolean has_exact = FALSE;

  for (guint width = 1; width <= max_width; width++)
    has_exact = has_exact || (survey->n_tasks % width == 0 && fits (target, width, survey->n_tasks / width));

  for (guint width = 1; width <= max_width; width++)
    {
      guint height = (survey->n_tasks + width - 1) / width;

      if ((!has_exact || width * height == survey->n_tasks) && fits (target, width, height))
        try_positions (survey, width, height);
      sp_progress_set (progress, (double) width / max_width);
    }
}

static int
compare_shapes (gconstpointer a, gconstpointer b)
{
  return sp_cost_compare (&((const SpShape *) a)->cost, &((const SpShape *) b)->cost);
}

/* A quick evaluator has only guessed at the times. The likeliest get their schedules, and the rest stay
 * pending. */
static void
settle_best (ShapeSurvey *survey)
{
  SpShape *shapes = (SpShape *) survey->best->data;
  gint64 deadline = g_get_monotonic_time () + SETTLING_MICROSECONDS;
  guint n_settled = 0;

  if (survey->best->len == 0 || !shapes->cost.is_pending)
    return;

  sp_evaluator_set_quick (survey->evaluator, FALSE);
  for (; n_settled < survey->best->len && g_get_monotonic_time () < deadline
         && !g_cancellable_is_cancelled (survey->cancellable);
       n_settled++)
    {
      SpShape *shape = &shapes[n_settled];
      g_autoptr (GArray) moves = arrange (shape, sp_evaluator_get_placement (survey->evaluator),
                                          survey->twins, survey->tasks, survey->n_tasks);

      sp_survey_try_moves (survey->evaluator, moves, survey->n_tasks, &shape->cost);
    }

  sp_evaluator_set_quick (survey->evaluator, TRUE);
  qsort (shapes, n_settled, sizeof (SpShape), compare_shapes);
}

GArray *
sp_survey_shapes (SpEvaluator *evaluator,
                  const SpTaskId *tasks,
                  gsize n_tasks,
                  guint max_shapes,
                  SpProgress *progress,
                  GCancellable *cancellable)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  g_autoptr (GArray) best = g_array_new (FALSE, FALSE, sizeof (SpShape));
  g_autofree SpTaskId *twins = sp_constraints_find_twins (placement, FALSE);
  ShapeSurvey survey = { evaluator, tasks, (guint) n_tasks, max_shapes, cancellable, best, twins };

  survey.tries_columns = n_tasks > 0 && is_kept_rectangular (placement->workload, tasks[0]);
  try_sizes (&survey, progress);
  survey.tries_dispatch = best->len == 0 && sp_target_has_dispatch (placement->target);
  if (survey.tries_dispatch)
    try_sizes (&survey, progress);

  settle_best (&survey);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&best);
}
