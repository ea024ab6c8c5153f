/* Every expected figure follows from the graph: an edge is at least one hop long. On many chips, the mark is
 * a layout made by hand. */
#include "model/document/sp-document-private.h"
#include "model/generators/sp-generate-matmul.h"
#include "tests/placer/sp-test-graphs.h"

#define MOVES 3000000
#define BLOCK_MOVES 60000

static SpCost
place_grid (SpTestGrid grid, const char *target, SpObjective objective)
{
  g_autoptr (SpPlacement) input = sp_test_grid (grid, target, 1);
  g_autoptr (SpPlacement) result
      = sp_test_place (input, (SpPlacerOptions){ .objective = objective, .moves = MOVES });

  return sp_test_cost (result);
}

static void
assert_one_hop_each (SpTestGrid grid, const char *target, SpObjective objective)
{
  SpCost cost = place_grid (grid, target, objective);

  g_assert_cmpuint (cost.totals[SP_TOTAL_BYTE_HOPS], ==, cost.totals[SP_TOTAL_BYTES]);
}

static void
test_grid (void)
{
  assert_one_hop_each ((SpTestGrid){ 24, 16 }, "mesh:16x24", SP_OBJECTIVE_BYTE_HOPS);
  assert_one_hop_each ((SpTestGrid){ 20, 20, .max_bytes = 4096 }, "mesh:20x20", SP_OBJECTIVE_CYCLES);
}

static void
test_spare_sites (void)
{
  assert_one_hop_each ((SpTestGrid){ 15, 22 }, "mesh:30x30", SP_OBJECTIVE_BYTE_HOPS);
}

static void
test_rings (void)
{
  assert_one_hop_each ((SpTestGrid){ 400, 1, TRUE }, "mesh:20x20", SP_OBJECTIVE_BYTE_HOPS);
  assert_one_hop_each ((SpTestGrid){ 302, 1, TRUE }, "mesh:25x19", SP_OBJECTIVE_BYTE_HOPS);
  assert_one_hop_each ((SpTestGrid){ 399, 1, FALSE }, "mesh:21x19", SP_OBJECTIVE_CYCLES);
}

static void
test_components (void)
{
  assert_one_hop_each ((SpTestGrid){ 10, 10, .n_copies = 4 }, "mesh:20x20", SP_OBJECTIVE_BYTE_HOPS);
}

/* Folded, each ring of 20 takes 38 hops. */
static void
test_torus (void)
{
  SpCost cost = place_grid ((SpTestGrid){ 20, 20, TRUE }, "mesh:20x20", SP_OBJECTIVE_BYTE_HOPS);

  g_assert_cmpfloat ((double) cost.totals[SP_TOTAL_BYTE_HOPS], <=, 1.1 * 40 * 38);
}

/* No cut halves a 24 × 12 grid by fewer than 12 edges, and one that fits a chip needs none. */
static void
test_cut (void)
{
  SpCost halved = place_grid ((SpTestGrid){ 24, 12 }, "mesh:12x12:2", SP_OBJECTIVE_BYTE_HOPS);
  SpCost whole = place_grid ((SpTestGrid){ 10, 10 }, "mesh:12x12:3", SP_OBJECTIVE_BYTE_HOPS);

  g_assert_cmpuint (halved.totals[SP_TOTAL_CHIP_LINK_BYTES], ==, 12);
  g_assert_cmpuint (whole.totals[SP_TOTAL_CHIP_LINK_BYTES], ==, 0);
}

static void
assert_matches_blocks (const SpTestBlocks *blocks, SpObjective objective)
{
  g_autoptr (SpPlacement) obvious = sp_test_blocks (blocks, 1);
  g_autoptr (SpPlacement) input = sp_test_forget_sites (obvious);
  g_autoptr (SpPlacement) result
      = sp_test_place (input, (SpPlacerOptions){ .objective = objective, .moves = BLOCK_MOVES });
  double limit = sp_test_value (obvious, objective);

  g_assert_cmpfloat (sp_test_value (input, objective), >, 1.5 * limit);
  g_assert_cmpfloat (sp_test_value (result, objective), <=, limit * (1 + 1e-9));
}

static void
test_blocks (gconstpointer data)
{
  assert_matches_blocks (data, SP_OBJECTIVE_BYTE_HOPS);
  assert_matches_blocks (data, SP_OBJECTIVE_CYCLES);
}

static void
add_block_tests (void)
{
  static const SpChipId t3k_chips[] = { 4, 0, 2, 6, 5, 1, 3, 7 };
  static const struct
  {
    const char *name;
    SpTestBlocks blocks;
  } cases[] = {
    { "planes-on-a-line", { "mesh:4x4:12", { 4, 4, 12 }, { 4, 4, 1 } } },
    { "columns-on-a-grid", { "mesh:4x4:grid:3x3", { 6, 6, 4 }, { 2, 2, 4 } } },
    { "a-grid-on-a-grid", { "mesh:4x4:grid:5x3", { 20, 12, 1 }, { 4, 4, 1 }, .is_one_way = TRUE } },
    { "oblong-chips", { "mesh:6x3:grid:3x3", { 18, 9, 1 }, { 6, 3, 1 }, .varies = TRUE } },
    { "upright-chips", { "mesh:3x6:grid:3x3", { 9, 18, 1 }, { 3, 6, 1 } } },
    { "spare-chips", { "mesh:4x4:grid:4x4", { 12, 12, 1 }, { 4, 4, 1 } } },
    { "an-odd-torus", { "mesh:3x5:torus:5x3", { 15, 15, 1 }, { 3, 5, 1 }, .wraps = TRUE } },
    { "a-torus-of-four-by-four", { "mesh:4x4:torus:4x4", { 16, 16, 1 }, { 4, 4, 1 }, .wraps = TRUE } },
    { "a-torus-of-unequal-flows",
      { "mesh:4x4:torus:3x3", { 12, 12, 1 }, { 4, 4, 1 }, .wraps = TRUE, .varies = TRUE } },
    { "a-torus-on-a-ring", { "mesh:4x4:ring:9", { 4, 4, 9 }, { 4, 4, 1 }, .wraps = TRUE } },
    { "diagonals", { "mesh:4x4:grid:4x3", { 16, 12, 1 }, { 4, 4, 1 }, .has_diagonals = TRUE } },
    { "multicasts-to-neighbours", { "mesh:4x4:grid:4x3", { 16, 12, 1 }, { 4, 4, 1 }, .multicasts = TRUE } },
    { "two-grids", { "mesh:4x4:grid:4x6", { 16, 24, 1 }, { 4, 4, 1 }, .piece = { 0, 12 } } },
    { "two-boxes", { "mesh:4x4:12", { 4, 4, 12 }, { 4, 4, 1 }, .piece = { 0, 0, 6 } } },
    { "ids-out-of-order", { "t3k", { 32, 16, 1 }, { 8, 8, 1 }, .chips = t3k_chips } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/placer/no-worse-than-one-block-to-a-chip/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i].blocks, test_blocks);
    }
}

static void
test_missing_edges (void)
{
  SpTestBlocks blocks = { "mesh:6x6:12", { 6, 6, 12 }, { 6, 6, 1 }, .missing = 0.05 };
  g_autoptr (SpPlacement) obvious = sp_test_blocks (&blocks, 1);
  g_autoptr (SpPlacement) input = sp_test_forget_sites (obvious);
  g_autoptr (SpPlacement) result
      = sp_test_place (input, (SpPlacerOptions){ .moves = 4 * (guint64) BLOCK_MOVES });

  g_assert_cmpfloat (sp_test_cost (result).cycles, <=, 1.01 * sp_test_cost (obvious).cycles);
}

/* The cable sets the time, so scattering the tasks to shorten the longest route would gain under 1%. */
static void
test_short_run (void)
{
  SpTestBlocks blocks = { "mesh:32x16:2", { 64, 16, 1 }, { 32, 16, 1 } };
  g_autoptr (SpPlacement) obvious = sp_test_blocks (&blocks, 1);
  g_autoptr (SpPlacement) input = sp_test_forget_sites (obvious);
  g_autoptr (SpPlacement) result = sp_test_place (input, (SpPlacerOptions){ .moves = BLOCK_MOVES });

  g_assert_cmpfloat (sp_test_value (result, SP_OBJECTIVE_BYTE_HOPS), <=,
                     1.1 * sp_test_value (obvious, SP_OBJECTIVE_BYTE_HOPS));
}

/* With moves enough to heat it, too. */
static void
test_long_run (void)
{
  SpTestBlocks blocks = { "mesh:8x8:grid:2x2", { 16, 16, 1 }, { 8, 8, 1 } };
  g_autoptr (SpPlacement) obvious = sp_test_blocks (&blocks, 1);
  g_autoptr (SpPlacement) input = sp_test_forget_sites (obvious);
  g_autoptr (SpPlacement) result = sp_test_place (input, (SpPlacerOptions){ .moves = 300000 });

  g_assert_cmpfloat (sp_test_value (result, SP_OBJECTIVE_BYTE_HOPS), <=,
                     1.1 * sp_test_value (obvious, SP_OBJECTIVE_BYTE_HOPS));
}

/* The optima are those that QAPLIB publishes. */
static void
test_dense (void)
{
  g_autoptr (SpPlacement) input = sp_test_open_placement ("graphs/qaplib/nug20.csv", "mesh:5x4");
  g_autoptr (SpPlacement) result = NULL;

  if (input == NULL)
    return;

  result = sp_test_place (input, (SpPlacerOptions){ .objective = SP_OBJECTIVE_BYTE_HOPS, .moves = MOVES });
  g_assert_cmpuint (sp_test_cost (result).totals[SP_TOTAL_BYTE_HOPS], ==, 2570);
}

static void
test_scattered_matmul (void)
{
  g_autoptr (SpTarget) target = sp_target_load ("mesh:6x6", NULL);
  SpMatmul shape = {
    .mt = 8, .nt = 8, .kt = 8, .tile_bytes = 2048, .grid_x = 4, .grid_y = 4, .sharing = SP_SHARING_MULTICAST
  };
  g_autoptr (SpPlacement) input = sp_matmul_generate (target, &shape, 1, NULL);
  g_autoptr (SpPlacement) result = NULL;

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    sp_placement_move (input, task, sp_target_site_at (target, task * 11 % 36));
  g_assert_cmpuint (sp_test_cost (input).faults[SP_FAULT_BROKEN_MULTICAST], >, 0);

  result = sp_test_place (input, (SpPlacerOptions){ .objective = SP_OBJECTIVE_BYTE_HOPS, .moves = 50000 });
  g_assert_cmpuint (sp_test_cost (result).faults[SP_FAULT_BROKEN_MULTICAST], ==, 0);
}

static void
test_document (void)
{
  g_autoptr (SpPlacement) input = sp_test_grid ((SpTestGrid){ 30, 1 }, "mesh:6x5", 1);
  guint64 before = sp_test_cost (input).totals[SP_TOTAL_BYTE_HOPS];
  g_autoptr (SpDocument) document = sp_document_new_for_placement (input, NULL);

  /* Both calls end at once, as no placement can be better than one hop to an edge. */
  for (guint i = 0; i < 2; i++)
    g_assert_true (sp_document_place (document, SP_OBJECTIVE_BYTE_HOPS, 200, 1, NULL, NULL));
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_BYTE_HOPS), ==, 29);

  g_assert_true (sp_document_undo (document));
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_BYTE_HOPS), ==, before);
  g_assert_false (sp_document_undo (document));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placer/a-shuffled-grid-is-laid-flat", test_grid);
  g_test_add_func ("/placer/a-grid-keeps-its-shape-on-a-larger-mesh", test_spare_sites);
  g_test_add_func ("/placer/rings-and-chains-take-one-hop-an-edge", test_rings);
  g_test_add_func ("/placer/separate-grids-are-packed-side-by-side", test_components);
  g_test_add_func ("/placer/a-torus-is-folded", test_torus);
  g_test_add_func ("/placer/the-cut-between-chips-is-the-least", test_cut);
  g_test_add_func ("/placer/a-dense-graph-reaches-its-published-optimum", test_dense);
  g_test_add_func ("/placer/a-scattered-matmul-gets-its-rectangle-back", test_scattered_matmul);
  g_test_add_func ("/placer/placing-a-document-is-one-undo-step", test_document);
  g_test_add_func ("/placer/a-short-run-for-time-keeps-a-grid-in-order", test_short_run);
  g_test_add_func ("/placer/so-does-a-long-run", test_long_run);
  g_test_add_func ("/placer/a-grid-with-missing-edges-is-cut-into-planes", test_missing_edges);
  add_block_tests ();
  return g_test_run ();
}
