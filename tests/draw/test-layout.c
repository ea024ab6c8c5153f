#include <math.h>
#include <stdlib.h>

#include "tests/support/sp-test-data.h"
#include "widgets/draw/layout/sp-geometry.h"

typedef gboolean (*Linked) (guint a, guint b, guint n_chips);

static gboolean
line (guint a, guint b, guint n_chips)
{
  return b == a + 1;
}

static gboolean
ring (guint a, guint b, guint n_chips)
{
  return b == a + 1 || (a == 0 && b == n_chips - 1);
}

/* Eight to a row. */
static gboolean
torus (guint a, guint b, guint n_chips)
{
  return (a / 8 == b / 8 && ring (a % 8, b % 8, 8)) || (a % 8 == b % 8 && ring (a / 8, b / 8, n_chips / 8));
}

/* 64 to a row. */
static gboolean
grid (guint a, guint b, guint n_chips)
{
  return b == a + 64 || (b == a + 1 && b % 64 != 0);
}

static gboolean
cube (guint a, guint b, guint n_chips)
{
  return ((a ^ b) & ((a ^ b) - 1)) == 0;
}

static gboolean
all_to_all (guint a, guint b, guint n_chips)
{
  return TRUE;
}

static gboolean
pairs (guint a, guint b, guint n_chips)
{
  return a / 2 == b / 2;
}

static gboolean
tree (guint a, guint b, guint n_chips)
{
  return (b - 1) / 3 == a;
}

static gboolean
star (guint a, guint b, guint n_chips)
{
  return a == 0;
}

/* The ids are shuffled, so that they say nothing; every other link has ports. */
static SpGeometry *
lay_out (guint n_chips, Linked linked)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_chips);
  g_autofree SpChipId *ids = g_new0 (SpChipId, n_chips);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n_chips; i++)
    {
      int other = g_rand_int_range (rand, 0, (int) i + 1);

      ids[i] = ids[other];
      ids[other] = (SpChipId) i;
    }

  draft->n_chips = n_chips;
  sp_target_draft_set_mesh (draft, 4, 3);
  for (guint a = 0; a < n_chips; a++)
    for (guint b = a + 1; b < n_chips; b++)
      if (linked (a, b, n_chips))
        {
          SpRouter port = { (guint16) (a % 4), (guint16) (b % 3) };
          SpChipLink link = { { ids[a], ids[b] }, draft->chip_links->len % 2 == 0, { port, port }, 1, 1 };

          g_array_append_val (draft->chip_links, link);
        }

  target = sp_target_seal (draft, &error);
  g_assert_no_error (error);
  return sp_geometry_new (target, FALSE);
}

static guint
distance (const SpGeometry *geometry, guint a, guint b)
{
  return (guint) (abs (geometry->positions[a].x - geometry->positions[b].x)
                  + abs (geometry->positions[a].y - geometry->positions[b].y));
}

static const SpChipLink *
get_link (const SpGeometry *geometry, guint index)
{
  return &g_array_index (geometry->target->stated.chip_links, SpChipLink, index);
}

static void
assert_touching_chips_are_linked (const SpGeometry *geometry)
{
  guint n_chips = geometry->target->stated.n_chips;
  g_autofree guint8 *is_linked = g_new0 (guint8, (gsize) n_chips * n_chips);

  for (guint i = 0; i < geometry->target->stated.chip_links->len; i++)
    {
      const SpChipId *chips = get_link (geometry, i)->chips;

      is_linked[MIN (chips[0], chips[1]) * n_chips + MAX (chips[0], chips[1])] = TRUE;
    }

  for (guint a = 0; a < n_chips; a++)
    for (guint b = a + 1; b < n_chips; b++)
      if (distance (geometry, a, b) <= 1)
        g_assert_true (distance (geometry, a, b) == 1 && is_linked[a * n_chips + b]);
}

static void
assert_cables_cross_no_chip (const SpGeometry *geometry)
{
  for (guint i = 0; i < geometry->target->stated.chip_links->len; i++)
    {
      const SpChipLink *link = get_link (geometry, i);
      const SpCablePath *path = &geometry->cables[i];
      /* A cable between tiles on facing edges goes in as far as their middles. */
      double margin = 1e-6 + (path->has_plugs ? 0 : SP_CHIP_PADDING + 0.5);

      for (guint end = 0; end < 2; end++)
        {
          SpBox port = sp_box_around (
              sp_geometry_locate_router (geometry, link->chips[end], link->ports[end]), SP_TILE_REACH);

          g_assert_true (
              sp_box_contains (!path->has_plugs && !sp_geometry_is_switch (geometry, link->chips[end])
                                   ? port
                                   : sp_box_grow (geometry->frames[link->chips[end]], 1e-6),
                               path->points[end == 0 ? 0 : path->n_points - 1]));
        }

      for (guint j = 0; j + 1 < path->n_points; j++)
        {
          SpBox segment = sp_box_between (path->points[j], path->points[j + 1]);

          g_assert_true (path->wraps || fmin (sp_box_width (segment), sp_box_height (segment)) < 1e-6);
          for (guint chip = 0; chip < geometry->target->stated.n_chips; chip++)
            g_assert_false (sp_box_meets (segment, sp_box_grow (geometry->frames[chip], -margin)));
        }
    }
}

static SpChipPosition
measure (const SpGeometry *geometry)
{
  SpChipPosition size = { 0, 0 };

  for (guint chip = 0; chip < geometry->target->stated.n_chips; chip++)
    size = (SpChipPosition){ MAX (size.x, geometry->positions[chip].x + 1),
                             MAX (size.y, geometry->positions[chip].y + 1) };

  return size;
}

static void
test_shapes (void)
{
  static const struct
  {
    Linked linked;
    guint n_chips;
    SpChipPosition size;
  } cases[] = {
    { line, 1, { 1, 1 } },        { line, 5, { 5, 1 } },   { ring, 3, { 3, 1 } },
    { ring, 4, { 2, 2 } },        { ring, 8, { 3, 3 } },   { ring, 9, { 4, 3 } },
    { ring, 16, { 7, 3 } },       { torus, 32, { 8, 4 } }, { torus, 64, { 8, 8 } },
    { cube, 8, { 4, 2 } },        { cube, 16, { 4, 4 } },  { all_to_all, 7, { 4, 2 } },
    { all_to_all, 16, { 4, 4 } }, { pairs, 4, { 2, 3 } },  { grid, 4096, { 64, 64 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpGeometry) geometry = lay_out (cases[i].n_chips, cases[i].linked);

      g_test_message ("case %u", i);
      g_assert_cmpint (measure (geometry).x, ==, cases[i].size.x);
      g_assert_cmpint (measure (geometry).y, ==, cases[i].size.y);
      assert_touching_chips_are_linked (geometry);
      assert_cables_cross_no_chip (geometry);
    }
}

static void
test_awkward_clusters (void)
{
  static const Linked kinds[] = { line, ring, tree, star, pairs };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (kinds); i++)
    {
      guint n_chips = i % 2 == 0 ? 40 : 4096;
      g_autoptr (SpGeometry) geometry = lay_out (n_chips, kinds[i / 2]);

      g_assert_cmpfloat (measure (geometry).x, <, 3 * sqrt (n_chips));
      g_assert_cmpfloat (measure (geometry).y, <, 3 * sqrt (n_chips));
      assert_touching_chips_are_linked (geometry);
      if (n_chips < 100)
        assert_cables_cross_no_chip (geometry);
    }
}

static void
test_stated_positions (void)
{
  static const SpChipPosition stated[] = { { 1000000, -7 }, { -5, -7 }, { -4, -6 } };
  static const SpChipPosition expected[] = { { 3, 0 }, { 0, 0 }, { 1, 1 } };
  g_autoptr (SpTarget) mesh = sp_target_new_mesh (2, 2, 3, NULL);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (mesh);
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpGeometry) geometry = NULL;

  g_array_append_vals (g_array_set_size (draft->chip_positions, 0), stated, G_N_ELEMENTS (stated));
  target = sp_target_seal (draft, NULL);
  g_assert_nonnull (target);

  geometry = sp_geometry_new (target, FALSE);
  g_assert_cmpmem (geometry->positions, sizeof expected, expected, sizeof expected);
  assert_cables_cross_no_chip (geometry);
}

static SpGeometry *
load (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = sp_target_load (name, &error);

  g_assert_no_error (error);
  return sp_geometry_new (target, TRUE);
}

static void
test_all_to_all (void)
{
  g_autoptr (SpGeometry) geometry = load ("sn40l");

  for (int chip = 0; chip < 16; chip++)
    g_assert_cmpint (4 * geometry->positions[chip].y + geometry->positions[chip].x, ==, chip);
}

static void
assert_is_four_by_eight (const char *name)
{
  g_autoptr (SpGeometry) geometry = load (name);
  SpChipPosition size = measure (geometry);

  g_assert_cmpint (MIN (size.x, size.y), ==, 4);
  g_assert_cmpint (MAX (size.x, size.y), ==, 8);
  assert_touching_chips_are_linked (geometry);
  assert_cables_cross_no_chip (geometry);
}

static void
test_galaxy (void)
{
  assert_is_four_by_eight ("galaxy");
}

static void
test_wraps (void)
{
  static const struct
  {
    const char *name;
    guint n_wraps;
  } cases[] = {
    { "mesh:4x4:ring:3", 1 },        { "mesh:4x4:ring:8", 1 },    { "mesh:4x4:grid:4x3", 0 },
    { "mesh:1x1:torus:4x3", 4 + 3 }, { "mesh:4x4:torus:2x5", 2 }, { "galaxy-torus", (4 + 8) * 4 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpGeometry) geometry = load (cases[i].name);
      SpBox chips = geometry->frames[0];
      guint n_wraps = 0;

      for (guint chip = 1; chip < geometry->target->stated.n_chips; chip++)
        chips = sp_box_union (chips, geometry->frames[chip]);
      for (guint cable = 0; cable < geometry->n_cables; cable++)
        {
          SpBox span = geometry->cables[cable].bounds;

          g_assert_true (
              geometry->cables[cable].wraps
              == ((span.x0 < chips.x0 && span.x1 > chips.x1) || (span.y0 < chips.y0 && span.y1 > chips.y1)));
          n_wraps += geometry->cables[cable].wraps;
        }

      g_assert_cmpuint (n_wraps, ==, cases[i].n_wraps);
      assert_cables_cross_no_chip (geometry);
    }
}

/* Any two of the chips and switches may be linked, in either order. */
static SpTarget *
make_switched (GRand *rand)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  gboolean links_chips = g_rand_boolean (rand);

  sp_target_draft_set_mesh (draft, 4, 3);
  draft->n_chips = (guint) g_rand_int_range (rand, 1, 24);
  draft->n_switches = (guint) g_rand_int_range (rand, 1, 6);
  for (int i = g_rand_int_range (rand, 0, 60); i > 0; i--)
    {
      SpChipLink link
          = { .has_ports = g_rand_boolean (rand), .ports = { { 1, 2 }, { 2, 2 } }, .bytes_per_cycle = 1 };

      for (guint end = 0; end < 2; end++)
        link.chips[end] = (SpChipId) g_rand_int_range (rand, 0, (int) (draft->n_chips + draft->n_switches));
      if (link.chips[0] != link.chips[1]
          && (links_chips || MAX (link.chips[0], link.chips[1]) >= draft->n_chips))
        g_array_append_val (draft->chip_links, link);
    }

  return sp_target_seal (draft, NULL);
}

static void
test_switches (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (SpTarget) target = make_switched (rand);
      g_autoptr (SpGeometry) geometry = sp_geometry_new (target, FALSE);

      assert_cables_cross_no_chip (geometry);
      for (guint a = 0; a < target->stated.n_chips + target->stated.n_switches; a++)
        {
          g_assert_true (sp_box_encloses (geometry->bounds, geometry->frames[a]));
          for (guint b = 0; b < a; b++)
            g_assert_false (sp_box_meets (geometry->frames[a], geometry->frames[b]));
        }
    }
}

static void
test_real_clusters (void)
{
  static const char *const names[]
      = { "blackhole_galaxy.yaml", "blackhole_8xP150.yaml", "t3k_cluster_desc.yaml", "old_galaxy.yaml",
          "wormhole_2xN300_unconnected.yaml" };
  g_autofree char *folder = sp_test_data_path ("descriptors/cluster");
  g_autofree char *six_u = NULL;

  if (folder == NULL)
    return;

  six_u = g_build_filename (folder, "6u_cluster_desc.yaml", NULL);
  assert_is_four_by_eight (six_u);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (SpGeometry) geometry = load (path);

      if (geometry->target->stated.chip_positions->len == 0)
        assert_touching_chips_are_linked (geometry);
      assert_cables_cross_no_chip (geometry);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/layout/regular-clusters-get-their-own-shape-whatever-the-ids", test_shapes);
  g_test_add_func ("/layout/long-and-irregular-clusters-stay-compact", test_awkward_clusters);
  g_test_add_func ("/layout/stated-positions-are-kept-and-their-gaps-closed", test_stated_positions);
  g_test_add_func ("/layout/chips-that-are-all-linked-stand-in-order", test_all_to_all);
  g_test_add_func ("/layout/galaxy-is-four-by-eight", test_galaxy);
  g_test_add_func ("/layout/cables-wrap-round-the-outside", test_wraps);
  g_test_add_func ("/layout/cables-reach-their-switches-which-overlap-nothing", test_switches);
  g_test_add_func ("/layout/no-cable-of-a-real-cluster-crosses-another-chip", test_real_clusters);

  return g_test_run ();
}
