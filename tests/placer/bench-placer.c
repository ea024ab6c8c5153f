/* Runs the placer beside Scotch, and prints the tables of docs/placer.md. Each family is a test, so
 * "-p /qaplib" runs one, and it fails if the family misses its limit. SITEPLAN_BENCH_SECONDS replaces the
 * time that each graph gets. */
#include <math.h>

#include "tests/placer/sp-test-graphs.h"
#include "tests/placer/sp-test-scotch.h"
#include "tests/support/sp-test-data.h"
#include "tests/support/sp-test-percentile.h"
#include "tests/support/sp-test-workloads.h"

#define TRACE_SECONDS 1
#define GRID_SECONDS 2
#define RACK_SECONDS 5
#define BLOCK_LIMIT 1.05 /* for a grid with all its edges */

typedef struct
{
  const char *path;   /* of the test */
  const char *prefix; /* of its files in best.csv, or NULL for the generated grid */
  double seconds;
  double mean_limit; /* gaps, in per cent */
  double worst_limit;
  gboolean only_proven; /* the limits are for proven optima only */
} Family;

typedef struct
{
  guint count;
  guint n_at_best;
  double sum;
  double worst;
} Gaps;

static const Family families[] = {
  { "/qaplib", "qaplib/", 1, 0.1, 0.5 }, { "/noc", "noc/", 1, 0, 0, TRUE },
  { "/grids", "large/grid", 10, 2, 2 },  { "/holes", NULL, 10, 5, 5 },
  { "/rings", "large/ring", 10, 3, 3 },
};

static double
choose_seconds (double usual)
{
  const char *text = g_getenv ("SITEPLAN_BENCH_SECONDS");

  return text != NULL ? g_ascii_strtod (text, NULL) : usual;
}

static double
add_gap (Gaps *gaps, const SpPlacement *placement, double best)
{
  double gap = placement != NULL
                   ? 100 * ((double) sp_test_cost (placement).totals[SP_TOTAL_BYTE_HOPS] / best - 1)
                   : NAN;

  if (placement != NULL)
    *gaps = (Gaps){ gaps->count + 1, gaps->n_at_best + (gap <= 0), gaps->sum + gap, MAX (gaps->worst, gap) };

  return gap;
}

/* @gaps are Siteplan's and Scotch's. Returns Siteplan's gap. */
static double
compare (const Family *family, const char *name, const SpPlacement *input, double best, Gaps gaps[2])
{
  SpPlacerOptions options
      = { .objective = SP_OBJECTIVE_BYTE_HOPS, .seconds = choose_seconds (family->seconds) };
  g_autoptr (SpPlacement) theirs = sp_test_place_with_scotch (input);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (SpPlacement) ours = sp_test_place (input, options);
  double seconds = g_timer_elapsed (timer, NULL);
  double gap = add_gap (&gaps[0], ours, best);

  g_print ("| %-24s | %10.0f | %7.2f%% | %7.3f%% | %5.2f s |\n", name, best, add_gap (&gaps[1], theirs, best),
           gap, seconds);
  return gap;
}

/* Returns the worst gap that the family's limit applies to. */
static double
compare_files (const Family *family, const char *list_path, Gaps gaps[2])
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  double worst = 0;

  g_assert_true (g_file_get_contents (list_path, &text, NULL, NULL));
  lines = g_strsplit_set (text, "\r\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, family->prefix))
      {
        g_auto (GStrv) cells = g_strsplit (*line, ",", -1); /* file, target, best, proven */
        g_autofree char *path = g_build_filename ("graphs", cells[0], NULL);
        g_autoptr (SpPlacement) input = sp_test_open_placement (path, cells[1]);
        double gap = compare (family, cells[0], input, g_ascii_strtod (cells[2], NULL), gaps);

        if (!family->only_proven || g_str_equal (cells[3], "yes"))
          worst = MAX (worst, gap);
      }

  return worst;
}

static double
compare_generated (const Family *family, Gaps gaps[2])
{
  g_autoptr (SpPlacement) input
      = sp_test_grid ((SpTestGrid){ 48, 48, .missing = 0.15, .max_bytes = 100 }, "mesh:48x48", 1);

  return compare (family, "48 x 48 with holes", input, (double) input->workload->bytes, gaps);
}

static void
run_family (gconstpointer data)
{
  static const char *const placers[] = { "Siteplan", "Scotch" };
  const Family *family = data;
  g_autofree char *list_path = family->prefix != NULL ? sp_test_data_path ("graphs/best.csv") : NULL;
  Gaps gaps[2] = { { 0 }, { 0 } };
  double worst;

  if (family->prefix != NULL && list_path == NULL)
    return;

  g_print ("| %-24s | %10s | %8s | %8s | %7s |\n", "graph", "best known", "Scotch", "Siteplan", "took");
  worst = family->prefix != NULL ? compare_files (family, list_path, gaps) : compare_generated (family, gaps);

  for (guint i = 0; i < G_N_ELEMENTS (gaps); i++)
    g_print ("%s, %s: mean %.3f%%, worst %.3f%%, best known on %u of %u\n", family->path + 1, placers[i],
             gaps[i].sum / gaps[i].count, gaps[i].worst, gaps[i].n_at_best, gaps[i].count);

  if (worst > family->worst_limit
      || (!family->only_proven && gaps[0].sum / gaps[0].count > family->mean_limit))
    g_test_fail_printf ("the limits are a mean of %g%% and a worst of %g%%", family->mean_limit,
                        family->worst_limit);
}

static double
place_trace (const char *name)
{
  g_autofree char *path = g_build_filename ("traces", "wormhole", name, NULL);
  g_autoptr (SpPlacement) input = sp_test_open_placement (path, "n150");
  g_autoptr (SpPlacement) result
      = sp_test_place (input, (SpPlacerOptions){ .seconds = choose_seconds (TRACE_SECONDS) });
  double before = sp_test_cost (input).cycles;
  double after = sp_test_cost (result).cycles;
  double fall = 100 * (1 - after / before);

  g_print ("| %-40s | %9.0f | %9.0f | %5.1f%% |\n", name, before, after, fall);
  return fall;
}

static void
run_traces (void)
{
  g_autofree char *path = sp_test_data_path ("traces/wormhole");
  g_autoptr (GDir) folder = path != NULL ? g_dir_open (path, 0, NULL) : NULL;
  g_autoptr (GArray) falls = g_array_new (FALSE, FALSE, sizeof (double));
  const char *name;

  if (folder == NULL)
    return;

  g_print ("| %-40s | %9s | %9s | %6s |\n", "trace, on n150", "cycles", "placed", "fall");
  while ((name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_suffix (name, ".json"))
      {
        double fall = place_trace (name);

        g_array_append_val (falls, fall);
      }

  g_assert_cmpuint (falls->len, >, 0);
  g_print ("traces: the estimate falls by %.1f%% at least, %.1f%% at the median and %.1f%% at most, on %u\n",
           sp_test_percentile (falls, 0), sp_test_percentile (falls, 50), sp_test_percentile (falls, 100),
           falls->len);
}

static void
place_within_budget (const char *name, const SpPlacement *input, SpObjective objective)
{
  double seconds = choose_seconds (SP_PLACER_DEFAULT_SECONDS);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (SpPlacement) result
      = sp_test_place (input, (SpPlacerOptions){ .objective = objective, .seconds = seconds });
  double took = g_timer_elapsed (timer, NULL);
  SpCost costs[2] = { sp_test_cost (input), sp_test_cost (result) };

  g_print ("%s, for %s: %.2f s of %g; cycles %.0f to %.0f; byte-hops %.4g to %.4g\n", name,
           objective == SP_OBJECTIVE_CYCLES ? "cycles" : "byte-hops", took, seconds, costs[0].cycles,
           costs[1].cycles, (double) costs[0].totals[SP_TOTAL_BYTE_HOPS],
           (double) costs[1].totals[SP_TOTAL_BYTE_HOPS]);
}

static void
run_large (void)
{
  g_autoptr (SpPlacement) rack = sp_test_rack (8, 4, 1);
  g_autoptr (SpPlacement) grid = sp_test_grid ((SpTestGrid){ 256, 256 }, "mesh:256x256", 1);

  place_within_budget ("the rack", rack, SP_OBJECTIVE_CYCLES);
  place_within_budget ("the rack", rack, SP_OBJECTIVE_BYTE_HOPS);
  place_within_budget ("a shuffled 256 x 256 grid", grid, SP_OBJECTIVE_CYCLES);
}

static const SpChipId t3k_chips[] = { 4, 0, 2, 6, 5, 1, 3, 7 };

static const SpTestBlocks grids[] = {
  { "mesh:8x8:16", { 8, 8, 16 }, { 8, 8, 1 } },
  { "mesh:8x8:16", { 16, 8, 8 }, { 16, 4, 1 }, .is_one_way = TRUE },
  { "mesh:8x8:grid:6x4", { 48, 32, 1 }, { 8, 8, 1 } },
  { "mesh:8x8:grid:4x4", { 30, 29, 1 }, { 8, 8, 1 }, .varies = TRUE },
  { "mesh:12x6:grid:3x5", { 36, 30, 1 }, { 12, 6, 1 }, .bytes = { 512, 8192 } },
  { "mesh:8x8:grid:4x4", { 16, 16, 4 }, { 4, 4, 4 } },
  { "mesh:8x8:grid:4x4", { 32, 32, 1 }, { 8, 8, 1 }, .has_diagonals = TRUE },
  { "mesh:8x8:grid:6x4", { 48, 32, 1 }, { 8, 8, 1 }, .missing = 0.1 },
  { "mesh:8x8:torus:5x4", { 40, 32, 1 }, { 8, 8, 1 }, .wraps = TRUE },
  { "mesh:8x8:ring:12", { 8, 8, 12 }, { 8, 8, 1 }, .wraps = TRUE },
  { "mesh:8x8:switch:8", { 8, 8, 8 }, { 4, 4, 4 } },
  { "t3k", { 32, 16, 1 }, { 8, 8, 1 }, .chips = t3k_chips },
  { "galaxy", { 64, 40, 1 }, { 8, 10, 1 } },
  { "galaxy", { 64, 36, 1 }, { 8, 9, 1 }, .is_one_way = TRUE, .bytes = { 64, 64 } },
  { "galaxy", { 32, 16, 5 }, { 4, 4, 5 } },
};

static const SpTestBlocks racks[] = {
  { "mesh:64x32:32", { 2048, 32, 1 }, { 64, 32, 1 } },
  { "mesh:64x32:32", { 64, 1024, 1 }, { 64, 32, 1 } },
  { "mesh:64x32:32", { 64, 32, 32 }, { 64, 32, 1 } },
};

static void
compare_with_blocks (const SpTestBlocks *blocks, SpObjective objective, double seconds)
{
  SpPlacerOptions options = { .objective = objective, .seconds = choose_seconds (seconds) };
  g_autoptr (SpPlacement) obvious = sp_test_blocks (blocks, 1);
  g_autoptr (SpPlacement) input = sp_test_forget_sites (obvious);
  g_autoptr (SpPlacement) result = sp_test_place (input, options);
  double ratio = sp_test_value (result, objective) / sp_test_value (obvious, objective);
  SpCost costs[2] = { sp_test_cost (result), sp_test_cost (obvious) };

  g_print ("| %4u x %4u x %2u | %-20s | %-9s | %5.3f | %9.3f | %11.3f |\n", blocks->size[0], blocks->size[1],
           blocks->size[2], blocks->target, objective == SP_OBJECTIVE_CYCLES ? "cycles" : "byte-hops", ratio,
           (double) costs[0].totals[SP_TOTAL_BYTE_HOPS] / (double) costs[1].totals[SP_TOTAL_BYTE_HOPS],
           (double) costs[0].totals[SP_TOTAL_CHIP_LINK_BYTES]
               / (double) costs[1].totals[SP_TOTAL_CHIP_LINK_BYTES]);
  if (ratio > BLOCK_LIMIT && blocks->missing == 0)
    g_test_fail_printf ("the limit is %g times one block to a chip", BLOCK_LIMIT);
}

static void
compare_all_with_blocks (const SpTestBlocks *cases, guint n_cases, double seconds)
{
  g_print ("| %-16s | %-20s | %-9s | %5s | %9s | %11s |\n", "grid", "target", "objective", "ratio",
           "byte-hops", "cable bytes");
  for (guint i = 0; i < n_cases; i++)
    {
      compare_with_blocks (&cases[i], SP_OBJECTIVE_CYCLES, seconds);
      compare_with_blocks (&cases[i], SP_OBJECTIVE_BYTE_HOPS, seconds);
    }
}

static void
run_blocks (void)
{
  compare_all_with_blocks (grids, G_N_ELEMENTS (grids), GRID_SECONDS);
}

static void
run_racks (void)
{
  compare_all_with_blocks (racks, G_N_ELEMENTS (racks), RACK_SECONDS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    g_test_add_data_func (families[i].path, &families[i], run_family);
  g_test_add_func ("/traces", run_traces);
  g_test_add_func ("/blocks", run_blocks);
  g_test_add_func ("/racks", run_racks);
  g_test_add_func ("/large", run_large);
  return g_test_run ();
}
