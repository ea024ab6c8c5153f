#include "model/place/sp-team.h"

#include "model/constraints/sp-rules.h"
#include "model/place/nocs/sp-noc-search.h"
#include "model/place/sp-worker.h"

/* Of a run, for the tasks in regions: if they are all the tasks, and however many regions overlap. */
#define REGIONS_SHARE 0.5
#define MAX_REGIONS_SHARE 0.7
#define MIN_REGION_TASKS 16 /* the last stage is enough for fewer */

/* What a thread needs for one of the two searches. */
typedef struct
{
  SpTeam *team;
  SpWorker worker;
  double share; /* of the budget that is left */
  const SpPlacement *start;
  const SpScore *start_score;
} Job;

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
    g_atomic_int_set (&job->team->is_solved, TRUE);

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

static void
drop_drafts (const SpTeam *self, Job *jobs)
{
  for (guint i = 0; i < self->options->n_threads; i++)
    g_clear_pointer (&jobs[i].worker.draft, sp_placement_unref);
}

/* The threads meet here, so that each goes on from the best of all whatever their timing was. */
static void
refine_best (SpTeam *self, Job *jobs, gboolean only_to_mend, double share)
{
  SpScore start_score;
  g_autoptr (SpPlacement) start = sp_best_dup (self->best, &start_score);

  for (guint i = 0; i < self->options->n_threads; i++)
    {
      jobs[i].share = share;
      jobs[i].start = start;
      jobs[i].start_score = &start_score;
    }

  if ((!only_to_mend || sp_score_count_errors (&start_score) > 0) && !g_atomic_int_get (&self->is_solved))
    run_jobs (jobs, self->options->n_threads, refine);
  drop_drafts (self, jobs);
}

void
sp_team_choose_nocs (SpTeam *self, SpMeter *meter, double share)
{
  SpScore score;
  g_autoptr (SpPlacement) start = sp_best_dup (self->best, &score);
  g_autoptr (SpPlacement) better = NULL;
  SpRandom random = { self->options->seed };
  SpBudget budget;

  g_atomic_int_set (&self->is_solved, FALSE);
  budget = sp_budget_whole (meter);
  budget = sp_budget_share (&budget, share);
  better = sp_search_nocs (start, &score, self->nocs, self->options->objective, &random, &budget);
  if (better != NULL)
    sp_best_offer (self->best, better, &score, 1);
}

static Job *
new_jobs (SpTeam *self, const SpPairModel *model, const SpScore *input, const SpMeter *meter, double share)
{
  Job *jobs = g_new0 (Job, self->options->n_threads);
  SpRandom seeds = { self->options->seed };

  for (guint i = 0; i < self->options->n_threads; i++)
    jobs[i] = (Job){ self, { i + 1, model, input, self->best, *meter, { sp_random_next (&seeds) } }, share };
  for (guint i = 1; i < self->options->n_threads; i++)
    jobs[i].worker.meter.progress = NULL;

  return jobs;
}

/* From the best so far, with @share of what is left on @meter. */
static void
search_region (SpTeam *self, const SpMobility *mobility, guint rule, SpMeter *meter, double share)
{
  SpScore score;
  g_autoptr (SpPlacement) start = sp_best_dup (self->best, &score);
  g_autoptr (SpMobility) from_start = sp_mobility_new_from (mobility, start);
  g_autoptr (SpPairModel) model = sp_pair_model_new (from_start, sp_workload_rule (start->workload, rule));
  g_autofree Job *jobs = new_jobs (self, model, &score, meter, share);

  if (model->n_free > 0)
    run_jobs (jobs, self->options->n_threads, search_pairs);
  drop_drafts (self, jobs);
  *meter = jobs[0].worker.meter;
}

/* The tasks that only @rule, if it is a region, keeps from moving freely. */
static guint
count_confined (const SpMobility *mobility, const SpRule *rule)
{
  guint count = 0;

  for (SpTaskId task = 0; rule->kind == SP_RULE_REGION && task < mobility->input->n_tasks; task++)
    count += mobility->is_movable[task]
             && (mobility->ties[task] & (SP_TIE_REGION | SP_TIE_SITE)) == SP_TIE_REGION
             && sp_rule_binds (rule, sp_workload_task (mobility->input->workload, task));

  return count;
}

/* Returns whether any was worth a search of its own. */
static gboolean
search_regions (SpTeam *self, const SpMobility *mobility, SpMeter *meter, double part)
{
  const SpWorkload *workload = mobility->input->workload;
  SpBudget whole = sp_budget_whole (meter);
  SpBudget budget = sp_budget_share (&whole, part * MAX_REGIONS_SHARE);
  gboolean has_searched = FALSE;

  for (guint rule = 0; rule < workload->stated.rules->len && sp_budget_is_left (&budget); rule++)
    {
      guint n_tasks = count_confined (mobility, sp_workload_rule (workload, rule));

      if (n_tasks < MIN_REGION_TASKS)
        continue;

      search_region (self, mobility, rule, meter, part * REGIONS_SHARE * n_tasks / mobility->movable->len);
      has_searched = TRUE;
    }

  return has_searched;
}

static void
search_all (SpTeam *self, const SpMobility *mobility, const SpScore *input, SpMeter *meter, double part)
{
  g_autoptr (SpPairModel) model = sp_pair_model_new (mobility, NULL);
  double share = find_pair_share (model);
  double before_nocs = self->nocs != NULL ? 0.45 : part;
  g_autofree Job *jobs = new_jobs (self, model, input, meter, share * before_nocs);

  if (model->n_free > 0)
    run_jobs (jobs, self->options->n_threads, search_pairs);
  refine_best (self, jobs, share == 1, before_nocs);

  /* Other NoCs favour other sites, and those other NoCs again. */
  if (self->nocs != NULL)
    {
      sp_team_choose_nocs (self, &jobs[0].worker.meter, 0.25);
      refine_best (self, jobs, FALSE, 0.7);
      sp_team_choose_nocs (self, &jobs[0].worker.meter, 1);
    }

  *meter = jobs[0].worker.meter;
}

void
sp_team_search (SpTeam *self, const SpMobility *mobility, const SpScore *input, SpMeter *meter, double part)
{
  if (search_regions (self, mobility, meter, part))
    {
      SpScore score;
      g_autoptr (SpPlacement) start = sp_best_dup (self->best, &score);
      g_autoptr (SpMobility) from_start = sp_mobility_new_from (mobility, start);

      search_all (self, from_start, &score, meter, part);
    }
  else
    search_all (self, mobility, input, meter, part);
}
