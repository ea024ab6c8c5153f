#include "model/place/sp-placer.h"

#include "model/constraints/sp-rules.h"
#include "model/place/nocs/sp-noc-search.h"
#include "model/place/rules/sp-one-chip.h"
#include "model/place/rules/sp-prepare.h"
#include "model/place/rules/sp-unmet.h"
#include "model/place/sp-worker.h"

#define MAX_DEFAULT_THREADS 8

/* The searches stop this many countings of the whole cost early, to leave time to judge their last result. */
#define RESERVED_COUNTS 2

/* Of a run, about how much goes to the chips that are placed alone and then repeated. */
#define REPEATED_PART 0.6

struct _SpPlacer
{
  SpPlacerOptions options;
  SpPlacement *given;
  SpScore given_score;
  gboolean is_mended; /* the searches start from other sites than those given */
  SpMobility *mobility;
  SpBest *best;
  SpNocChoices *nocs; /* NULL if there are none to choose */
  SpProgress progress;
  int is_solved; /* atomic */
};

/* What a thread needs for one of the two searches. */
typedef struct
{
  SpPlacer *placer;
  SpWorker worker;
  double share; /* of the budget that is left */
  const SpPlacement *start;
  const SpScore *start_score;
} Job;

SpPlacer *
sp_placer_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  SpMobility *mobility = sp_prepare_run (placement, options, error);
  guint n_threads
      = options->n_threads > 0 ? options->n_threads : MIN (g_get_num_processors (), MAX_DEFAULT_THREADS);
  SpPlacer *self;

  if (mobility == NULL)
    return NULL;

  self = g_new0 (SpPlacer, 1);
  self->options = *options;
  self->options.tasks = NULL;
  self->options.n_threads = MIN (n_threads, SP_PLACER_MAX_THREADS);
  self->given = sp_placement_copy (placement);
  self->is_mended
      = memcmp (placement->sites, mobility->input->sites, placement->n_tasks * sizeof (SpSite)) != 0;
  self->mobility = mobility;
  self->best = sp_best_new (mobility);
  self->nocs = options->choose_nocs ? sp_noc_choices_new (placement, options->tasks, options->n_tasks) : NULL;
  if (self->nocs != NULL && sp_noc_choices_count (self->nocs) == 0)
    g_clear_pointer (&self->nocs, sp_noc_choices_free);

  return self;
}

void
sp_placer_free (SpPlacer *self)
{
  g_clear_pointer (&self->nocs, sp_noc_choices_free);
  sp_best_free (self->best);
  sp_mobility_free (self->mobility);
  sp_placement_unref (self->given);
  g_free (self);
}

static gboolean
moves_all_in_pairs (const SpPairModel *model)
{
  return model->graph->is_exact && model->n_free == model->mobility->movable->len
         && model->mobility->input->workload->stated.constraints->len == 0;
}

/* Whether the floor of the pair model is that of the objective. When every flow takes one hop no link is
 * shared, so it is for time too, unless other chips' memories or the sharing of sites could help. */
static gboolean
is_floor_final (const SpPairModel *model)
{
  const SpPlacement *input = model->mobility->input;

  return moves_all_in_pairs (model)
         && (model->mobility->objective == SP_OBJECTIVE_BYTE_HOPS
             || (input->target->stated.tasks_per_site == 1
                 && (input->target->stated.n_chips == 1 || input->workload->memory_bytes == 0)));
}

static double
find_pair_share (const SpPairModel *model)
{
  double free_share = (double) model->n_free / model->mobility->movable->len;

  if (model->mobility->objective == SP_OBJECTIVE_BYTE_HOPS && moves_all_in_pairs (model))
    return 1;

  /* Only flows that are under way together compete, which the pairs know nothing of. */
  if (model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS
      && model->mobility->input->workload->stated.schedule == SP_SCHEDULE_DATAFLOW)
    return 0.2 * MAX (free_share, 0.2);

  /* Traffic with memories converges on a few ports, so there congestion matters more than distance. */
  return (model->graph->anchors->len > 0 ? 0.25 : 0.6) * MAX (free_share, 0.2);
}

static gpointer
search_pairs (gpointer data)
{
  Job *job = data;
  SpBudget whole = sp_budget_whole (&job->worker.meter);
  SpBudget budget = sp_budget_share (&whole, job->share);

  sp_worker_search_pairs (&job->worker, &budget);
  if (job->worker.is_optimal && is_floor_final (job->worker.model))
    g_atomic_int_set (&job->placer->is_solved, TRUE);

  return NULL;
}

static gpointer
refine (gpointer data)
{
  Job *job = data;
  SpBudget whole = sp_budget_whole (&job->worker.meter);
  SpBudget budget = sp_budget_share (&whole, job->share);

  sp_worker_refine (&job->worker, job->start, job->start_score, &budget);
  return NULL;
}

/* The calling thread takes the first job, and any for which the system grants no thread. */
static void
run_jobs (Job *jobs, guint n_jobs, GThreadFunc function)
{
  g_autofree GThread **threads = g_new0 (GThread *, n_jobs);

  for (guint i = 1; i < n_jobs; i++)
    threads[i] = g_thread_try_new ("placer", function, &jobs[i], NULL);

  for (guint i = 0; i < n_jobs; i++)
    if (threads[i] == NULL)
      function (&jobs[i]);
    else
      g_thread_join (threads[i]);
}

/* The threads meet here, so that each goes on from the best of all whatever their timing was. */
static void
refine_best (SpPlacer *self, Job *jobs, gboolean only_to_mend, double share)
{
  SpScore start_score;
  g_autoptr (SpPlacement) start = sp_best_dup (self->best, &start_score);

  for (guint i = 0; i < self->options.n_threads; i++)
    {
      jobs[i].share = share;
      jobs[i].start = start;
      jobs[i].start_score = &start_score;
    }

  if ((!only_to_mend || sp_score_count_errors (&start_score) > 0) && !g_atomic_int_get (&self->is_solved))
    run_jobs (jobs, self->options.n_threads, refine);

  for (guint i = 0; i < self->options.n_threads; i++)
    g_clear_pointer (&jobs[i].worker.draft, sp_placement_unref);
}

/* For the best sites so far. */
static void
choose_nocs (SpPlacer *self, SpMeter *meter, double share)
{
  SpScore score;
  g_autoptr (SpPlacement) start = sp_best_dup (self->best, &score);
  g_autoptr (SpPlacement) better = NULL;
  SpRandom random = { self->options.seed };
  SpBudget budget;

  g_atomic_int_set (&self->is_solved, FALSE);
  budget = sp_budget_whole (meter);
  budget = sp_budget_share (&budget, share);
  better = sp_search_nocs (start, &score, self->nocs, self->options.objective, &random, &budget);
  if (better != NULL)
    sp_best_offer (self->best, better, &score, 1);
}

/* Each of its stages takes @part of what it would otherwise. It leaves @meter as its first thread did. */
static void
search (SpPlacer *self, const SpMobility *mobility, const SpScore *input, SpMeter *meter, double part)
{
  g_autoptr (SpPairModel) model = sp_pair_model_new (mobility);
  guint n_jobs = self->options.n_threads;
  g_autofree Job *jobs = g_new0 (Job, n_jobs);
  SpRandom seeds = { self->options.seed };
  double share = find_pair_share (model);
  double before_nocs = self->nocs != NULL ? 0.45 : part;

  for (guint i = 0; i < n_jobs; i++)
    jobs[i] = (Job){ self,
                     { i + 1, model, input, self->best, *meter, { sp_random_next (&seeds) } },
                     share * before_nocs };
  for (guint i = 1; i < n_jobs; i++)
    jobs[i].worker.meter.progress = NULL;

  if (model->n_free > 0)
    run_jobs (jobs, n_jobs, search_pairs);
  refine_best (self, jobs, share == 1, before_nocs);

  /* Other NoCs favour other sites, and those other NoCs again. */
  if (self->nocs != NULL)
    {
      choose_nocs (self, &jobs[0].worker.meter, 0.25);
      refine_best (self, jobs, FALSE, 0.7);
      choose_nocs (self, &jobs[0].worker.meter, 1);
    }

  *meter = jobs[0].worker.meter;
}

static SpScore
measure (const SpPlacer *self, const SpPlacement *measured)
{
  g_autoptr (SpPlacement) placement = sp_placement_copy (measured);
  g_autoptr (SpEvaluator) evaluator = sp_score_new_evaluator (placement, self->options.objective);

  return sp_score_measure (evaluator, self->options.objective);
}

static void
repeat_one_chip (SpPlacer *self, SpChipId chip, SpMeter *meter, double part)
{
  SpPlacerOptions options
      = { self->options.objective, .seed = self->options.seed, .n_threads = self->options.n_threads };
  g_autoptr (SpPlacement) whole = sp_best_dup (self->best, NULL);
  g_autoptr (SpPlacement) alone = sp_one_chip_cut_out (self->mobility, whole, chip);
  g_autoptr (SpPlacer) placer = alone != NULL ? sp_placer_new (alone, &options, NULL) : NULL;
  g_autoptr (SpPlacement) placed = NULL;
  g_autoptr (SpPlacement) repeated = NULL;
  SpMeter own = *meter;
  SpScore score;

  if (placer == NULL || placer->mobility->movable->len == 0)
    return;

  own.is_solved = meter->is_solved != NULL ? &placer->is_solved : NULL;
  score = measure (placer, placer->mobility->input);
  sp_best_begin (placer->best, &score);
  search (placer, placer->mobility, &score, &own, part);
  meter->moves = own.moves;

  placed = sp_best_dup (placer->best, NULL);
  repeated = sp_one_chip_repeat (self->mobility, whole, chip, placed);
  if (repeated == NULL)
    return;

  score = measure (self, repeated);
  sp_best_offer (self->best, repeated, &score, 1);
}

/* The search of the whole then has only the traffic between chips to add. */
static void
search_repeated (SpPlacer *self, SpMeter *meter)
{
  g_autoptr (GArray) chips = sp_one_chip_list (self->mobility);
  g_autoptr (SpPlacement) start = NULL;
  g_autoptr (SpMobility) mobility = NULL;
  SpBudget budget = sp_budget_whole (meter);
  SpScore score;

  for (guint i = 0; i < chips->len && sp_budget_is_left (&budget); i++)
    repeat_one_chip (self, g_array_index (chips, SpChipId, i), meter, REPEATED_PART / (chips->len - i));

  start = sp_best_dup (self->best, &score);
  mobility = sp_mobility_new_from (self->mobility, start);
  search (self, mobility, &score, meter, 1);
}

void
sp_placer_run (SpPlacer *self, GCancellable *cancellable)
{
  double began = (double) g_get_monotonic_time ();
  SpScore input = measure (self, self->mobility->input);
  double count_time = (double) g_get_monotonic_time () - began;
  SpMeter meter = { .counts_moves = self->options.moves > 0,
                    .run_end = (double) self->options.moves,
                    .cancellable = cancellable,
                    .progress = &self->progress };

  if (!meter.counts_moves)
    {
      meter.run_start = began;
      meter.run_end = began + self->options.seconds * G_USEC_PER_SEC - RESERVED_COUNTS * count_time;
      meter.is_solved = &self->is_solved;
    }

  self->given_score = self->is_mended ? measure (self, self->given) : input;
  sp_best_begin (self->best, &input);
  if (self->mobility->movable->len == 0 || g_cancellable_is_cancelled (cancellable))
    {
      if (self->nocs != NULL)
        choose_nocs (self, &meter, 1);
    }
  else if (self->mobility->twins != NULL)
    search_repeated (self, &meter);
  else
    search (self, self->mobility, &input, &meter, 1);

  /* To move a recorded kernel means changing its program, which a tie on time does not repay. */
  if (self->options.objective != SP_OBJECTIVE_BYTE_HOPS && !self->is_mended
      && sp_rules_have_implied (self->mobility->input->workload))
    sp_best_require_gain (self->best);

  sp_progress_set (&self->progress, 1);
}

SpPlacerStatus
sp_placer_get_status (SpPlacer *self)
{
  SpPlacerStatus status = sp_best_get_status (self->best);

  if (status.serial > 0 && self->is_mended)
    {
      status.serial++;
      status.before = self->given_score.cost;
      status.value_before = self->given_score.value;
    }

  status.progress = sp_progress_get (&self->progress);
  return status;
}

GArray *
sp_placer_dup_moves (SpPlacer *self)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->best, NULL);

  return sp_placement_diff (self->given, best);
}

GArray *
sp_placer_dup_flips (SpPlacer *self)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->best, NULL);

  return sp_workload_diff_nocs (self->mobility->input->workload, best->workload);
}

char *
sp_placer_explain_unmet (SpPlacer *self, guint kinds)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->best, NULL);

  return sp_explain_unmet (self->mobility, best, kinds);
}
