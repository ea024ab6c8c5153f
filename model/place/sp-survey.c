#include "model/place/sp-survey.h"
#include "model/check/sp-check.h"
#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-arrange.h"

/* Where a shape has so many positions that trying all would move more tasks, a lattice of them is tried. */
#define MAX_TASK_MOVES_PER_SHAPE 200000

#define SETTLING_MICROSECONDS 1500000

struct _SpDropSurvey
{
  SpEvaluator *evaluator;
  GArray *tasks; /* SpTaskId */
  SpTaskId *twins;
  SpSite from;

  /* Sites are visited chip by chip, the task's own first, in square rings round its position. */
  guint n_chips_done;
  int radius;
  int step; /* along the ring */
};

static gboolean
adds_problem (SpEvaluator *evaluator, const SpMove *moves, gsize n_moves, GPtrArray *after)
{
  if (sp_problems_find_error (after) == NULL)
    return FALSE;

  g_autoptr (GPtrArray) before
      = sp_check_sites_of_moved (sp_evaluator_get_placement (evaluator), moves, n_moves);
  g_autoptr (GPtrArray) added = sp_problems_subtract (after, before);

  return sp_problems_find_error (added) != NULL;
}

static gboolean
takes_dispatch (const SpPlacement *placement, const GArray *moves, gsize n_chosen)
{
  for (gsize i = 0; i < n_chosen; i++)
    if (sp_target_is_dispatch (placement->target, sp_moves_get (moves)[i].site))
      return TRUE;

  return FALSE;
}

/* Costs @moves, whose first @n_chosen are the user's, and returns whether they are legal. */
static gboolean
try_moves (SpEvaluator *evaluator, const GArray *moves, gsize n_chosen, SpCost *cost)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpCost *before = sp_evaluator_get_cost (evaluator);
  const SpMove *list = (const SpMove *) moves->data;

  *cost = *before;
  for (gsize i = 0; i < moves->len; i++)
    if (i < n_chosen ? !sp_target_is_available (placement->target, list[i].site)
                     : placement->pinned[list[i].task])
      return FALSE;

  sp_evaluator_propose (evaluator, list, moves->len);
  *cost = *sp_evaluator_get_cost (evaluator);
  g_autoptr (GPtrArray) after = sp_check_sites_of_moved (placement, list, moves->len);
  sp_evaluator_revert (evaluator);

  return cost->faults[SP_FAULT_NO_ROUTE] <= before->faults[SP_FAULT_NO_ROUTE]
         && cost->faults[SP_FAULT_NOT_ADJACENT] <= before->faults[SP_FAULT_NOT_ADJACENT]
         && !adds_problem (evaluator, list, moves->len, after);
}

SpDropSurvey *
sp_drop_survey_new (SpEvaluator *evaluator, const SpTaskId *tasks, gsize n_tasks, SpSite from)
{
  SpDropSurvey *self = g_new0 (SpDropSurvey, 1);

  self->evaluator = evaluator;
  self->tasks = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), tasks, (guint) n_tasks);
  self->twins = sp_constraints_find_twins (sp_evaluator_get_placement (evaluator), FALSE);
  self->from = from;
  return self;
}

void
sp_drop_survey_free (SpDropSurvey *self)
{
  g_array_unref (self->tasks);
  g_free (self->twins);
  g_free (self);
}

/* The own chip, then the others by how far their ids are from it. */
static SpChipId
nth_chip (guint own, guint n_chips, guint n)
{
  guint n_paired = 2 * MIN (own, n_chips - 1 - own);

  if (n <= n_paired)
    return (SpChipId) (n % 2 == 1 ? own + (n + 1) / 2 : own - n / 2);

  return (SpChipId) (own < n_chips - 1 - own ? n : n_chips - 1 - n);
}

/* The next cell of the rings, which may lie outside the chip. */
static void
next_offset (SpDropSurvey *self, const SpChip *chip, int *dx, int *dy)
{
  int radius = self->radius;
  int side = radius > 0 ? self->step / (2 * radius) : 0;
  int along = radius > 0 ? self->step % (2 * radius) - radius : 0;
  const int offsets[4][2]
      = { { along, -radius }, { radius, along }, { -along, radius }, { -radius, -along } };

  *dx = offsets[side][0];
  *dy = offsets[side][1];

  /* On a long, thin chip most of a ring lies far outside it. */
  int thickness = (int) (side % 2 == 0 ? chip->width : chip->height);
  int distance = (int) (side % 2 == 0 ? chip->height : chip->width);

  if (radius >= distance || along >= thickness)
    self->step = (side + 1) * 2 * radius;
  else
    self->step += MAX (1, -thickness - along);

  if (self->step >= 8 * radius)
    {
      self->radius++;
      self->step = 0;
    }
}

static gboolean
next_site (SpDropSurvey *self, const SpTarget *target, SpSite *site)
{
  while (self->n_chips_done < target->stated.n_chips)
    {
      SpChipId id = nth_chip (MIN (self->from.chip, target->stated.n_chips - 1), target->stated.n_chips,
                              self->n_chips_done);
      const SpChip *chip = &target->chips[id];
      int x;
      int y;

      if ((guint) self->radius >= MAX (chip->width, chip->height))
        {
          self->n_chips_done++;
          self->radius = 0;
          continue;
        }

      next_offset (self, chip, &x, &y);
      x += MIN (self->from.x, (int) chip->width - 1);
      y += MIN (self->from.y, (int) chip->height - 1);
      *site = (SpSite){ (guint16) x, (guint16) y, id };
      if (x == site->x && y == site->y && sp_target_is_available (target, *site))
        return TRUE;
    }

  return FALSE;
}

static double
relative_change (double before, double after)
{
  return after == before ? 0 : (after - before) / MAX (before, 1);
}

gboolean
sp_drop_survey_next (SpDropSurvey *self, SpDrop *drop)
{
  const SpPlacement *placement = sp_evaluator_get_placement (self->evaluator);
  SpCost before = *sp_evaluator_get_cost (self->evaluator);
  SpCost after = before;

  if (!next_site (self, placement->target, &drop->site))
    return FALSE;

  g_autoptr (GArray) moves = sp_arrange_translate (placement, (SpTaskId *) self->tasks->data,
                                                   self->tasks->len, self->from, drop->site);

  moves = sp_constraints_repeat (placement, self->twins, moves);
  drop->is_legal = moves != NULL && !takes_dispatch (placement, moves, self->tasks->len)
                   && try_moves (self->evaluator, moves, self->tasks->len, &after);
  drop->change
      = (float) (after.cycles != before.cycles ? relative_change (before.cycles, after.cycles)
                                               : relative_change ((double) before.totals[SP_TOTAL_BYTE_HOPS],
                                                                  (double) after.totals[SP_TOTAL_BYTE_HOPS])
                                                     / 100);
  return TRUE;
}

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

  if (moves == NULL || takes_dispatch (placement, moves, survey->n_tasks) != survey->tries_dispatch
      || !try_moves (survey->evaluator, moves, survey->n_tasks, &shape.cost))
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
      g_autoptr (GArray) moves
          = sp_arrange_rectangle (sp_evaluator_get_placement (survey->evaluator), survey->tasks,
                                  survey->n_tasks, shape->corner, shape->width);

      try_moves (survey->evaluator, moves, survey->n_tasks, &shape->cost);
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
