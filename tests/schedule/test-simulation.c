/* The schedule against a plain simulation that shares no code with it: its own routes, every rate found anew
 * at every event, and no heaps. It knows plain meshes, unicasts and tasks of one step. */

#include <math.h>

#include "model/cost/sp-evaluator.h"
#include "tests/schedule/sp-test-layers.h"

#define RATE 32.0
#define MAX_USES 64

typedef struct
{
  SpTaskId from;
  SpTaskId to;
  guint uses[MAX_USES]; /* six to a site: four links and two ports */
  guint n_uses;
  double left;
  double rate;
  double arrival;
  gboolean is_under_way;
} Flow;

typedef struct
{
  guint site;
  guint n_awaited;
  double ready;
  double end;
  gboolean has_started;
} Task;

typedef struct
{
  const SpWorkload *workload;
  Flow *flows;
  guint n_flows;
  Task *tasks;
  guint n_tasks;
  guint n_resources;
  double now;
} Plain;

static void
route (Flow *flow, SpSite at, SpSite to, guint side)
{
  flow->uses[flow->n_uses++] = 6 * (at.y * side + at.x) + 4;
  flow->uses[flow->n_uses++] = 6 * (to.y * side + to.x) + 5;
  for (; at.x != to.x; at.x = (guint16) (at.x + (to.x > at.x ? 1 : -1)))
    flow->uses[flow->n_uses++] = 6 * (at.y * side + at.x) + (to.x > at.x ? 0 : 1);
  for (; at.y != to.y; at.y = (guint16) (at.y + (to.y > at.y ? 1 : -1)))
    flow->uses[flow->n_uses++] = 6 * (at.y * side + at.x) + (to.y > at.y ? 2 : 3);
}

/* Fixes the flows of the resource that fills first. FALSE when all have their rates. */
static gboolean
fill_one (Plain *self)
{
  g_autofree double *taken = g_new0 (double, self->n_resources);
  g_autofree guint *n_open = g_new0 (guint, self->n_resources);
  double level = INFINITY;
  guint first = 0;

  for (const Flow *flow = self->flows; flow < self->flows + self->n_flows; flow++)
    for (guint i = 0; flow->is_under_way && i < flow->n_uses; i++)
      {
        taken[flow->uses[i]] += flow->rate;
        n_open[flow->uses[i]] += flow->rate == 0;
      }

  for (guint i = 0; i < self->n_resources; i++)
    if (n_open[i] > 0 && (RATE - taken[i]) / n_open[i] < level)
      {
        level = (RATE - taken[i]) / n_open[i];
        first = i;
      }

  for (Flow *flow = self->flows; isfinite (level) && flow < self->flows + self->n_flows; flow++)
    for (guint i = 0; flow->is_under_way && flow->rate == 0 && i < flow->n_uses; i++)
      if (flow->uses[i] == first)
        flow->rate = level;

  return isfinite (level);
}

static gboolean
may_start (const Plain *self, guint task)
{
  const Task *one = &self->tasks[task];

  for (guint i = 0; i < self->n_tasks && !one->has_started && one->n_awaited == 0; i++)
    {
      const Task *other = &self->tasks[i];
      gboolean is_ahead = other->ready < one->ready || (other->ready == one->ready && i < task);

      if (other->site == one->site
          && (other->has_started ? isfinite (other->end) : other->n_awaited == 0 && is_ahead))
        return FALSE;
    }

  return !one->has_started && one->n_awaited == 0;
}

static void
handle_events (Plain *self)
{
  for (Flow *flow = self->flows; flow < self->flows + self->n_flows; flow++)
    {
      if (flow->is_under_way && flow->left < 1e-6)
        {
          flow->is_under_way = FALSE;
          flow->arrival = self->now + flow->n_uses - 2;
        }
      if (flow->arrival <= self->now + 1e-7)
        {
          flow->arrival = INFINITY;
          self->tasks[flow->to].n_awaited--;
          self->tasks[flow->to].ready = self->now;
        }
      flow->is_under_way |= self->tasks[flow->from].end <= self->now + 1e-7;
      flow->rate = 0;
    }

  for (guint i = 0; i < self->n_tasks; i++)
    if (self->tasks[i].end <= self->now + 1e-7)
      self->tasks[i].end = INFINITY;

  for (guint i = 0; i < self->n_tasks; i++)
    if (may_start (self, i))
      {
        self->tasks[i].has_started = TRUE;
        self->tasks[i].end = self->now + (double) sp_workload_task (self->workload, i)->compute_cycles;
      }
}

static gboolean
advance (Plain *self)
{
  double next = INFINITY;

  handle_events (self);
  while (fill_one (self))
    continue;

  for (const Flow *flow = self->flows; flow < self->flows + self->n_flows; flow++)
    next = fmin (next, flow->is_under_way ? self->now + flow->left / flow->rate : flow->arrival);
  for (guint i = 0; i < self->n_tasks; i++)
    next = fmin (next, self->tasks[i].end);
  if (!isfinite (next))
    return FALSE;

  for (Flow *flow = self->flows; flow < self->flows + self->n_flows; flow++)
    flow->left -= flow->rate * (next - self->now);
  self->now = next;
  return TRUE;
}

static double
simulate_plainly (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;
  guint side = placement->target->mesh_width;
  g_autofree Flow *flows = g_new0 (Flow, sp_workload_get_n_flows (workload));
  g_autofree Task *tasks = g_new0 (Task, placement->n_tasks);
  Plain self
      = { workload, flows, sp_workload_get_n_flows (workload), tasks, placement->n_tasks, 6 * side * side };

  for (guint i = 0; i < self.n_tasks; i++)
    tasks[i] = (Task){ .site = placement->sites[i].y * side + placement->sites[i].x, .end = INFINITY };

  for (guint i = 0; i < self.n_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      flows[i] = (Flow){ flow->from.index, sp_workload_destinations (workload, flow)->index,
                         .left = (double) flow->bytes, .arrival = INFINITY };
      route (&flows[i], placement->sites[flows[i].from], placement->sites[flows[i].to], side);
      tasks[flows[i].to].n_awaited++;
    }

  while (advance (&self))
    continue;

  return self.now;
}

static void
compare (SpTestLayers shape, guint32 seed, double tolerance)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter (shape, seed);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  double expected = simulate_plainly (placement);

  g_test_message ("%u flows: %.3f against %.3f", sp_workload_get_n_flows (placement->workload),
                  sp_evaluator_get_cost (evaluator)->cycles, expected);
  g_assert_cmpfloat_with_epsilon (sp_evaluator_get_cost (evaluator)->cycles, expected, tolerance * expected);
}

static void
test_layered_graphs (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    compare (
        (SpTestLayers){ 2 + seed % 6, 2 + seed % 11, 1 + seed % 4, seed % 3 * 2000, 65536, 1 + seed % 5 / 3 },
        seed, 1e-6);
}

/* So many flows compete that their changes are settled in batches. */
static void
test_crowded_graph (void)
{
  compare ((SpTestLayers){ 2, 12, 100, 100, 65536 }, 1, 0.01);
  compare ((SpTestLayers){ 3, 40, 12, 2000, 65536 }, 2, 0.01);
}

/* One sender's port is never idle until its last byte leaves. */
static void
test_crowded_port (void)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter ((SpTestLayers){ 2, 1, 2000, 0, 65536 }, 1);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  const SpCost *cost = sp_evaluator_get_cost (evaluator);
  double expected = (double) cost->totals[SP_TOTAL_BYTES] / RATE
                    + sp_site_distance (placement->sites[0], placement->sites[1]);

  g_assert_cmpfloat_with_epsilon (cost->cycles, expected, 0.001 * expected);
}

static void
test_batches_repeat (void)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter ((SpTestLayers){ 3, 40, 12, 2000, 65536 }, 3);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  for (SpTaskId task = 0; task < 5; task++)
    {
      sp_evaluator_propose (evaluator, &(SpMove){ task, placement->sites[100 + task] }, 1);
      sp_evaluator_commit (evaluator);
      g_assert_cmpfloat (sp_evaluator_get_cost (evaluator)->cycles, ==,
                         sp_evaluator_recount (evaluator).cycles);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/simulation/layered-graphs", test_layered_graphs);
  g_test_add_func ("/simulation/crowded-graph", test_crowded_graph);
  g_test_add_func ("/simulation/crowded-port", test_crowded_port);
  g_test_add_func ("/simulation/batches-do-not-depend-on-earlier-runs", test_batches_repeat);
  return g_test_run ();
}
