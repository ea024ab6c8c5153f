/* Also run under ThreadSanitizer, so nothing here may rely on a GMutex or a thread pool. */
#include "tests/placer/sp-test-graphs.h"

typedef struct
{
  SpPlacer *placer;
  GCancellable *cancellable;
} Run;

static guint
count_differences (const SpPlacement *input, SpPlacerOptions first, SpPlacerOptions second)
{
  g_autoptr (SpPlacement) a = sp_test_place (input, first);
  g_autoptr (SpPlacement) b = sp_test_place (input, second);
  g_autoptr (GArray) differences = sp_placement_diff (a, b);

  return differences->len;
}

static void
test_repeats (void)
{
  static const char *const targets[] = { "mesh:9x9", "n300", "mesh:4x4:5" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (SpPlacement) input = sp_test_grid ((SpTestGrid){ 9, 8, TRUE, 0.1, 100 }, targets[i / 2], i);
      SpPlacerOptions options = { .objective = i % 2, .moves = 20000, .seed = 7, .n_threads = 3 };
      SpPlacerOptions reseeded = options;

      reseeded.seed++;
      g_assert_cmpuint (count_differences (input, options, options), ==, 0);
      g_assert_cmpuint (count_differences (input, options, reseeded), >, 0);
    }
}

static gpointer
run_placer (gpointer data)
{
  Run *run = data;

  sp_placer_run (run->placer, run->cancellable);
  return NULL;
}

static void
test_polling_and_cancelling (void)
{
  g_autoptr (SpPlacement) input = sp_test_grid ((SpTestGrid){ 20, 20, TRUE, 0.1, 100 }, "mesh:20x20", 1);
  g_autoptr (SpPlacer) placer
      = sp_placer_new (input, &(SpPlacerOptions){ .seconds = 1000, .n_threads = 3 }, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Run run = { placer, cancellable };
  GThread *thread = g_thread_new ("run", run_placer, &run);
  g_autoptr (GArray) moves = NULL;
  g_autoptr (SpPlacement) result = NULL;
  SpPlacerStatus seen = { .serial = 0 };

  while (seen.serial < 3)
    {
      SpPlacerStatus status = sp_placer_get_status (placer);

      g_assert_true (seen.serial == 0 || status.value <= seen.value);
      g_assert_cmpfloat (status.progress, >=, seen.progress);
      g_array_unref (sp_placer_dup_moves (placer));
      seen = status;
      g_usleep (1000);
    }

  g_cancellable_cancel (cancellable);
  g_thread_join (thread);

  moves = sp_placer_dup_moves (placer);
  result = sp_test_apply (input, moves);
  g_assert_cmpfloat (sp_test_cost (result).cycles, ==, sp_placer_get_status (placer).value);
  g_assert_cmpfloat (sp_test_cost (result).cycles, <=, seen.value);
  g_assert_cmpfloat (seen.value, <, sp_test_cost (input).cycles);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placer/the-same-moves-seed-and-threads-repeat-exactly", test_repeats);
  g_test_add_func ("/placer/a-run-can-be-watched-and-cancelled-from-another-thread",
                   test_polling_and_cancelling);
  return g_test_run ();
}
