/* The time of one swap, and of the drop tint. Each figure is the best of several runs. */

#include <time.h>

#include "model/formats/sp-files.h"
#include "model/place/sp-survey.h"
#include "tests/support/sp-test-data.h"
#include "tests/support/sp-test-percentile.h"
#include "tests/support/sp-test-workloads.h"

#define N_RUNS 3
#define N_SWAPS 2001

static double
now_in_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
}

static SpTaskId
random_task (GRand *rand, const SpPlacement *placement)
{
  return (SpTaskId) g_rand_int_range (rand, 0, (gint32) placement->n_tasks);
}

/* Swaps two random tasks of one chip, and reverts. The median, in microseconds. */
static double
time_swap (SpEvaluator *evaluator)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double best = G_MAXDOUBLE;
  g_autoptr (GArray) times = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), N_SWAPS);

  for (guint run = 0; run < N_RUNS; run++)
    {
      for (guint i = 0; i < N_SWAPS; i++)
        {
          SpTaskId a = random_task (rand, placement);
          SpTaskId b = a;

          while (b == a || placement->sites[b].chip != placement->sites[a].chip)
            b = random_task (rand, placement);

          SpMove moves[] = { { a, placement->sites[b] }, { b, placement->sites[a] } };
          double start = now_in_microseconds ();

          sp_evaluator_propose (evaluator, moves, G_N_ELEMENTS (moves));
          sp_evaluator_revert (evaluator);
          g_array_index (times, double, i) = now_in_microseconds () - start;
        }

      double typical = sp_test_percentile (times, 50);

      best = MIN (best, typical);
    }

  return best;
}

/* Tints the first @n_sites sites for a task, with the worker's copy of the evaluator. In milliseconds. */
static double
time_tint (const SpEvaluator *evaluator, SpTaskId task, guint n_sites)
{
  double best = G_MAXDOUBLE;

  for (guint run = 0; run < N_RUNS; run++)
    {
      double start = now_in_microseconds ();
      g_autoptr (SpEvaluator) copy = sp_evaluator_copy (evaluator);
      g_autoptr (SpDropSurvey) survey
          = sp_drop_survey_new (copy, &task, 1, sp_evaluator_get_placement (copy)->sites[task]);
      SpDrop drop;

      for (guint i = 0; i < n_sites && sp_drop_survey_next (survey, &drop); i++)
        continue;

      double elapsed = (now_in_microseconds () - start) / 1e3;

      best = MIN (best, elapsed);
    }

  return best;
}

static SpDocument *
open_trace (const char *folder, const char *name, const char *target_name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  SpDocument *document = sp_files_open (file, target, NULL, NULL, &error);

  g_assert_no_error (error);
  return document;
}

static void
bench_traces (void)
{
  g_autofree char *folder = sp_test_data_path ("traces/wormhole");
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  g_autoptr (GArray) swaps = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (SpTarget) t3k = sp_target_load ("t3k", NULL);
  double slowest_tint = 0;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      if (!g_str_has_suffix (name, ".json"))
        continue;

      g_autoptr (SpDocument) document = open_trace (folder, name, "wormhole");
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));

      if (sp_document_get_placement (document)->n_tasks > 1)
        g_array_append_vals (swaps, &(double){ time_swap (evaluator) }, 1);

      g_assert_true (sp_document_set_target (document, t3k, NULL, NULL));

      double tint = time_tint (sp_document_get_evaluator (document), 0, G_MAXUINT);

      slowest_tint = MAX (slowest_tint, tint);
    }

  if (swaps->len == 0)
    return;

  g_test_message ("swap, median over %u traces: %.2f us", swaps->len, sp_test_percentile (swaps, 50));
  g_test_message ("swap, on the slowest trace: %.2f us", sp_test_percentile (swaps, 100));
  g_test_message ("tint of all of t3k, on the slowest trace: %.1f ms", slowest_tint);
}

static double
time_recount (const SpEvaluator *evaluator)
{
  double best = G_MAXDOUBLE;

  for (guint run = 0; run < N_RUNS; run++)
    {
      double start = now_in_microseconds ();

      sp_evaluator_recount (evaluator);

      double elapsed = now_in_microseconds () - start;

      best = MIN (best, elapsed);
    }

  return best;
}

static void
bench_rack_swap (void)
{
  g_autoptr (SpPlacement) rack = sp_test_rack (8, 4, 1);
  g_autoptr (SpPlacement) three_chips = sp_test_rack (3, 1, 1);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (rack);
  g_autoptr (SpEvaluator) small_evaluator = sp_evaluator_new (three_chips);
  double swap = time_swap (evaluator);
  double recount = time_recount (evaluator);

  g_test_message ("swap on the rack: %.1f us", swap);
  g_test_message ("recount: %.0f ms, or %.0f swaps", recount / 1e3, recount / swap);
  g_test_message ("against three chips: %.2f times the time", swap / time_swap (small_evaluator));
}

static void
bench_rack_tint (void)
{
  g_autoptr (SpPlacement) rack = sp_test_rack (8, 4, 1);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (rack);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  SpTaskId task = random_task (rand, rack);

  g_test_message ("tint of the task's own chip: %.0f ms",
                  time_tint (evaluator, task, rack->target->mesh_width * rack->target->mesh_height));
  g_test_message ("tint of the whole rack: %.0f ms", time_tint (evaluator, task, G_MAXUINT));
}

/* Of 100 all-reduces that each span all 32 chips, the moved task is in the first @n_shared. In milliseconds.
 */
static double
time_move_among_collectives (guint n_shared, guint16 links)
{
  g_autoptr (SpTarget) galaxy = sp_target_load ("galaxy", NULL);
  g_autoptr (SpWorkloadDraft) workload = sp_workload_draft_new ();
  SpTaskId tasks[64];
  SpSite sites[64];

  for (guint i = 0; i < 64; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", i);

      tasks[i] = sp_workload_draft_add_task (workload, name, NULL);
      sites[i] = (SpSite){ i < 32 ? 0 : 7, 0, (SpChipId) (i % 32) };
    }

  for (guint i = 0; i < 100; i++)
    {
      SpCollective *sum
          = sp_workload_draft_add_collective (workload, NULL, tasks + (i < n_shared ? 0 : 32), 32, 1 << 20);

      sum->kind = SP_COLLECTIVE_ALL_REDUCE;
      sum->links = links;
    }

  g_autoptr (SpPlacement) placement = sp_placement_new_for_draft (galaxy, workload, sites, NULL, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return time_tint (evaluator, 0, 20) / 20;
}

static void
bench_galaxy_collectives (void)
{
  g_test_message ("move of a task in 1 of 100 collectives: %.2f ms", time_move_among_collectives (1, 4));
  g_test_message ("in all of them, over one cable: %.1f ms", time_move_among_collectives (100, 1));
  g_test_message ("in all of them, over four: %.1f ms", time_move_among_collectives (100, 4));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/moves/traces", bench_traces);
  g_test_add_func ("/moves/rack-swap", bench_rack_swap);
  g_test_add_func ("/moves/rack-tint", bench_rack_tint);
  g_test_add_func ("/moves/galaxy-collectives", bench_galaxy_collectives);
  return g_test_run ();
}
