#include "model/why/sp-advice.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/check/sp-check.h"
#include "model/constraints/sp-constraint.h"
#include "model/cost/sp-critical-path.h"
#include "model/cost/sp-traffic.h"
#include "model/document/sp-document-private.h"
#include "model/place/sp-placer.h"
#include "model/place/sp-survey.h"
#include "model/placement/sp-arrange.h"
#include "model/placement/sp-nocs.h"

/* A smaller saving is well within the estimate's error. */
#define LEAST_SAVING 0.002

#define MAX_SUSPECTS 12
#define MAX_DROPS 2400

/* Of the single moves together, in flows that are routed or scheduled. */
#define EFFORT 400000

#define PLACER_MOVES 30000
#define MAX_PLACED_FLOWS 100000

typedef struct
{
  SpEvaluator *evaluator;
  const SpPlacement *placement;
  GPtrArray *problems;
  GCancellable *cancellable;
  GArray *advice;
} Search;

static void
clear_advice (SpAdvice *self)
{
  g_free (self->description);
  sp_placement_unref (self->placement);
}

static gboolean
is_known (const Search *self, const SpPlacement *placement)
{
  for (guint i = 0; i < self->advice->len; i++)
    {
      const SpPlacement *known = g_array_index (self->advice, SpAdvice, i).placement;

      if (known->workload == placement->workload
          && memcmp (known->sites, placement->sites, placement->n_tasks * sizeof (SpSite)) == 0)
        return TRUE;
    }

  return FALSE;
}

/* The simpler edit wins a near tie. */
static gboolean
is_better (const SpAdvice *a, const SpAdvice *b)
{
  return a->cycles < (a->n_moves < b->n_moves ? 1 + LEAST_SAVING : 1 - LEAST_SAVING) * b->cycles;
}

/* Takes @placement and @description. */
static void
consider (Search *self, SpPlacement *placement, guint n_moves, char *description)
{
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  g_autoptr (GPtrArray) problems = sp_check_placement (placement);
  g_autoptr (GPtrArray) added = sp_problems_subtract (problems, self->problems);
  SpAdvice advice = { NULL, placement, sp_evaluator_get_cost (evaluator)->cycles, n_moves };
  guint rank = self->advice->len;

  advice.description = description;
  if (added->len > 0 || advice.cycles > (1 - LEAST_SAVING) * sp_evaluator_get_cost (self->evaluator)->cycles
      || is_known (self, placement))
    {
      clear_advice (&advice);
      return;
    }

  while (rank > 0 && is_better (&advice, &g_array_index (self->advice, SpAdvice, rank - 1)))
    rank--;
  g_array_insert_val (self->advice, rank, advice);
  g_array_set_size (self->advice, MIN (self->advice->len, SP_MAX_ADVICE));
}

static SpPlacement *
make_moves (const SpPlacement *placement, const GArray *moves)
{
  SpPlacement *moved = sp_placement_copy (placement);

  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (moved, sp_moves_get (moves)[i].task, sp_moves_get (moves)[i].site);

  return moved;
}

static void
add_suspect (const Search *self, GArray *suspects, SpTaskId task)
{
  for (guint i = 0; i < suspects->len; i++)
    if (g_array_index (suspects, SpTaskId, i) == task)
      return;

  if (task != SP_NO_TASK && !self->placement->pinned[task] && suspects->len < MAX_SUSPECTS)
    g_array_append_val (suspects, task);
}

/* The ends of the largest flows through the bottleneck, and then the critical path. */
static GArray *
list_suspects (const Search *self)
{
  const SpWorkload *workload = self->placement->workload;
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (self->evaluator, SP_ALL_PHASES);
  g_autoptr (GArray) path = sp_critical_path_list_tasks (self->evaluator);
  g_autoptr (GArray) shares
      = bottleneck.limit == SP_LIMIT_RESOURCE
            ? sp_traffic_find_shares (self->placement, SP_ALL_PHASES, bottleneck.resource)
            : g_array_new (FALSE, FALSE, sizeof (SpShare));
  GArray *suspects = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  add_suspect (self, suspects, bottleneck.task);
  for (guint i = 0; i < shares->len && suspects->len < MAX_SUSPECTS / 2; i++)
    {
      SpShare share = g_array_index (shares, SpShare, i);
      const SpFlow *flow = share.is_collective ? NULL : sp_workload_flow (workload, share.index);

      if (flow != NULL && flow->from.kind == SP_ENDPOINT_TASK)
        add_suspect (self, suspects, flow->from.index);
      if (flow != NULL && sp_workload_destinations (workload, flow)->kind == SP_ENDPOINT_TASK)
        add_suspect (self, suspects, sp_workload_destinations (workload, flow)->index);
    }

  for (guint i = 0; i < path->len; i++)
    add_suspect (self, suspects, g_array_index (path, SpTaskId, i));

  return suspects;
}

/* A free site wins a near tie, and then the nearest. */
static SpDrop
find_best_drop (Search *self, SpTaskId task, guint n_drops)
{
  g_autoptr (SpDropSurvey) survey
      = sp_drop_survey_new (self->evaluator, &task, 1, self->placement->sites[task]);
  SpDrop best = { .change = 0 };
  double best_score = G_MAXDOUBLE;
  SpDrop drop;

  for (guint i = 0;
       i < n_drops && !g_cancellable_is_cancelled (self->cancellable) && sp_drop_survey_next (survey, &drop);
       i++)
    {
      double score
          = drop.change + (sp_placement_count_at (self->placement, drop.site) > 0 ? 2 * LEAST_SAVING : 0);

      if (drop.is_legal && drop.change < -LEAST_SAVING && score < best_score - LEAST_SAVING
          && !sp_target_is_dispatch (self->placement->target, drop.site))
        {
          best = drop;
          best_score = score;
        }
    }

  return best;
}

static char *
quote_task (const SpWorkload *workload, SpTaskId task)
{
  g_autofree char *name = sp_workload_describe_task (workload, task);

  return sp_spelling_quote (name);
}

static char *
describe_move (const SpWorkload *workload, const GArray *moves)
{
  const SpMove *list = sp_moves_get (moves);
  g_autofree char *first = quote_task (workload, list[0].task);
  g_autofree char *second = moves->len > 1 ? quote_task (workload, list[1].task) : NULL;
  g_autofree char *site = sp_site_describe (list[0].site);

  return second != NULL ? g_strdup_printf (_ ("Swap %s with %s"), first, second)
                        : g_strdup_printf (_ ("Move %s to %s"), first, site);
}

static void
try_single_moves (Search *self)
{
  const SpWorkload *workload = self->placement->workload;
  g_autoptr (GArray) suspects = list_suspects (self);
  guint effort_each = sp_evaluator_get_dependencies (self->evaluator) != NULL
                          ? workload->stated.flows->len + self->placement->n_tasks
                          : 4 * workload->stated.flows->len / MAX (self->placement->n_tasks, 1);
  guint n_drops = MIN (EFFORT / MAX (effort_each, 1), MAX_DROPS) / MAX (suspects->len, 1);

  for (guint i = 0; i < suspects->len; i++)
    {
      SpTaskId task = g_array_index (suspects, SpTaskId, i);
      SpDrop drop = find_best_drop (self, task, n_drops);
      g_autoptr (GArray) moves
          = drop.change < -LEAST_SAVING
                ? sp_arrange_with_swaps (self->placement, &(SpMove){ task, drop.site }, 1)
                : NULL;
      g_autoptr (SpPlacement) moved = moves != NULL ? make_moves (self->placement, moves) : NULL;

      if (moved != NULL && sp_constraints_survive (self->placement, moved))
        consider (self, g_steal_pointer (&moved), moves->len, describe_move (workload, moves));
    }
}

/* Where many tasks are equally to blame, no single move helps. */
static void
try_placer (Search *self, gboolean chooses_nocs)
{
  SpPlacerOptions options
      = { SP_OBJECTIVE_CYCLES, .moves = PLACER_MOVES, .n_threads = 1, .choose_nocs = chooses_nocs };
  g_autoptr (SpPlacement) start = sp_placement_copy (self->placement);

  if (chooses_nocs)
    memset (start->pinned, TRUE, start->n_tasks);

  g_autoptr (SpPlacer) placer = sp_placer_new (start, &options, NULL);

  if (placer == NULL)
    return;

  sp_placer_run (placer, self->cancellable);

  g_autoptr (GArray) moves = sp_placer_dup_moves (placer);
  g_autoptr (GArray) flips = sp_placer_dup_flips (placer);

  if (flips->len > 0)
    consider (self, sp_placement_with_other_nocs (self->placement, (const guint32 *) flips->data, flips->len),
              flips->len,
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Put %u flow on the other NoC",
                                            "Put %u flows on the other NoC", flips->len),
                               flips->len));
  else if (moves->len == 1)
    consider (self, make_moves (self->placement, moves), 1, describe_move (self->placement->workload, moves));
  else if (moves->len > 0)
    consider (
        self, make_moves (self->placement, moves), moves->len,
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Rearrange %u task", "Rearrange %u tasks", moves->len),
                         moves->len));
}

GArray *
sp_advice_find (SpEvaluator *evaluator, gboolean may_choose_nocs, GCancellable *cancellable)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  g_autoptr (GPtrArray) problems = sp_check_placement (placement);
  Search self
      = { evaluator, placement, problems, cancellable, g_array_new (FALSE, FALSE, sizeof (SpAdvice)) };

  g_array_set_clear_func (self.advice, (GDestroyNotify) clear_advice);
  if (!sp_cost_is_comparable (sp_evaluator_get_cost (evaluator)))
    return self.advice;

  try_single_moves (&self);
  if (sp_advice_tries_placer (placement->workload))
    {
      if (may_choose_nocs && sp_target_n_nocs (placement->target) > 1)
        try_placer (&self, TRUE);
      try_placer (&self, FALSE);
    }

  return self.advice;
}

gboolean
sp_advice_tries_placer (const SpWorkload *workload)
{
  return workload->stated.flows->len
         <= MAX_PLACED_FLOWS / (workload->stated.schedule == SP_SCHEDULE_DATAFLOW ? 10 : 1);
}

gboolean
sp_advice_apply (const SpAdvice *self, SpDocument *document, GError **error)
{
  sp_document_revert (document);

  const SpPlacement *now = sp_document_get_placement (document);
  g_autoptr (GArray) moves = sp_placement_diff (now, self->placement);
  g_autoptr (SpPlacement) copy = sp_placement_copy (self->placement);

  if (now->workload == self->placement->workload)
    sp_document_propose (document, sp_moves_get (moves), moves->len);
  else
    sp_document_propose_placement (document, copy);

  return sp_document_commit (document, self->description, error);
}
