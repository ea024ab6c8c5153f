#include "model/base/sp-units.h"
#include "model/include/sp-error.h"
#include "model/target/sp-chip-graph.h"
#include "model/target/sp-target-edit.h"

static SpTarget *
new_cluster (guint n_chips, SpTopology topology)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  SpTarget *target = NULL;

  sp_target_draft_set_mesh (draft, 4, 4);
  g_assert_true (sp_target_draft_set_chips (draft, n_chips, topology, NULL));
  target = sp_target_seal (draft, NULL);
  g_assert_nonnull (target);
  return target;
}

static void
test_topologies_have_their_links (void)
{
  /* Twelve chips; the grid is 4 × 3. */
  const guint links[] = { 11, 12, 3 * 3 + 4 * 2, 24, 12 * 11 / 2, 12 };
  const guint diameters[] = { 11, 6, 3 + 2, 2 + 1, 1, 2 };

  for (SpTopology topology = 0; topology < SP_TOPOLOGY_OTHER; topology++)
    {
      g_autoptr (SpTarget) target = new_cluster (12, topology);

      g_assert_cmpuint (target->stated.chip_links->len, ==, links[topology]);
      g_assert_cmpuint (sp_chip_graph_get_diameter (target->chip_graph), ==, diameters[topology]);
      g_assert_cmpint (sp_wiring_guess (&target->stated).topology, ==, topology);
    }
}

static void
test_paths_take_the_lowest_neighbour (void)
{
  g_autoptr (SpTarget) ring = new_cluster (6, SP_TOPOLOGY_RING);

  g_assert_cmpuint (sp_chip_graph_next (ring->chip_graph, 0, 3), ==, 1);
  g_assert_cmpuint (sp_chip_graph_next (ring->chip_graph, 5, 2), ==, 0);
  g_assert_cmpuint (sp_chip_graph_next (ring->chip_graph, 0, 4), ==, 5);
}

static void
test_ports_stay_mid_side_when_resized (void)
{
  g_autoptr (SpTarget) small = sp_target_new_mesh (4, 4, 2, NULL);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (small);
  g_autoptr (SpTarget) large = NULL;

  g_assert_true (sp_target_draft_set_width (draft, 9, NULL) && sp_target_draft_set_height (draft, 7, NULL));
  large = sp_target_seal (draft, NULL);
  g_assert_nonnull (large);
  g_assert_true (
      sp_router_equal (g_array_index (large->stated.chip_links, SpChipLink, 0).ports[0], (SpRouter){ 8, 3 }));
  g_assert_true (
      sp_router_equal (g_array_index (large->stated.chip_links, SpChipLink, 0).ports[1], (SpRouter){ 0, 3 }));
}

/* An n300 has two cables, 16 Ethernet tiles on a chip, and two of its ten rows harvested. */
static void
test_an_edit_keeps_the_rest (void)
{
  const struct
  {
    guint n_chips;
    SpTopology topology;
    guint n_cables;
  } cases[] = {
    { 4, SP_TOPOLOGY_RING, 4 * 2 },
    { 9, SP_TOPOLOGY_FULLY_CONNECTED, 36 * 2 },
    { 10, SP_TOPOLOGY_FULLY_CONNECTED, 45 },
  };
  g_autoptr (SpTarget) n300 = sp_target_load ("n300", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpTargetDraft) draft = sp_target_edit (n300);
      g_autoptr (SpTarget) edited = NULL;

      g_assert_true (sp_target_draft_set_chips (draft, cases[i].n_chips, cases[i].topology, NULL));
      g_assert_true (sp_target_draft_set_width (draft, 6, NULL));
      edited = sp_target_seal (draft, NULL);
      g_assert_nonnull (edited);
      g_assert_cmpuint (edited->stated.chip_links->len, ==, cases[i].n_cables);
      g_assert_cmpuint (edited->stated.harvested->len / 2, ==, cases[i].n_chips);
      g_assert_true (edited->mesh_width == 6 && edited->mesh_height == 8);
    }
}

static void
test_huge_targets_are_refused (void)
{
  const guint sizes[][3] = { { 65535, 65535, 65535 }, { 65535, 65535, 1 }, { 70000, 1, 1 }, { 1, 1, 5000 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_target_new_mesh (sizes[i][0], sizes[i][1], sizes[i][2], &error));
      g_assert_error (error, SP_ERROR, SP_ERROR_LIMIT);
    }
}

/* Takes @text. */
static void
assert_reads (char *text, const char *expected)
{
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "\u00a0", " ", 0);
  g_assert_cmpstr (plain->str, ==, expected);
  g_free (text);
}

static void
test_figures_carry_units_and_signs (void)
{
  assert_reads (sp_format_time (7314, 1), "7.31 µs");
  assert_reads (sp_format_time (999.7, 1), "1.00 µs");
  assert_reads (sp_format_time (270, 1.35), "200 ns");
  assert_reads (sp_format_bytes (1536), "1.5 KiB");
  assert_reads (sp_format_change (100, 88), "▼ −12 %");
  assert_reads (sp_format_change (1000, 1004), "▲ +0.4 %");
  assert_reads (sp_format_change (5, 5), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/target/topologies-have-their-links", test_topologies_have_their_links);
  g_test_add_func ("/target/paths-take-the-lowest-neighbour", test_paths_take_the_lowest_neighbour);
  g_test_add_func ("/target/ports-stay-mid-side-when-resized", test_ports_stay_mid_side_when_resized);
  g_test_add_func ("/target/an-edit-keeps-the-rest", test_an_edit_keeps_the_rest);
  g_test_add_func ("/target/huge-targets-are-refused", test_huge_targets_are_refused);
  g_test_add_func ("/units/figures-carry-units-and-signs", test_figures_carry_units_and_signs);
  return g_test_run ();
}
