/* Machines from shorthands, and what edits of them keep. */
#include "model/include/sp-error.h"
#include "model/target/sp-resources.h"
#include "model/target/sp-target-edit.h"
#include "model/target/sp-target-faults.h"
#include "model/target/sp-target-settings.h"

static SpTarget *
load (const char *name)
{
  g_autoptr (GError) error = NULL;
  SpTarget *target = sp_target_load (name, &error);

  g_assert_no_error (error);
  return target;
}

static void
set (SpTarget **target, const char *name, double value)
{
  g_autoptr (SpTarget) old = *target;
  g_autoptr (GError) error = NULL;
  const SpSetting *setting = sp_settings;

  while (!g_str_equal (setting->name, name))
    g_assert_true (++setting < sp_settings + sp_n_settings);

  *target = sp_setting_apply (setting, old, value, &error);
  g_assert_no_error (error);
}

static void
assert_cables (const SpTarget *target, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (target, i);

      g_string_append_printf (text, "%s%u%c%u", i > 0 ? " " : "", link->chips[0], link->is_failed ? 'x' : '-',
                              link->chips[1]);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static gboolean
has_cable (const SpTarget *target, const SpChipLink *wanted)
{
  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (target, i);

      if (link->chips[0] == wanted->chips[0] && link->chips[1] == wanted->chips[1]
          && sp_router_equal (link->ports[0], wanted->ports[0])
          && sp_router_equal (link->ports[1], wanted->ports[1]))
        return TRUE;
    }

  return FALSE;
}

static void
assert_no_port_is_shared (const SpTarget *target)
{
  for (guint a = 0; a < 2 * sp_target_get_n_chip_links (target); a++)
    for (guint b = 0; b < a; b++)
      {
        const SpChipLink *first = sp_target_get_chip_link (target, a / 2);
        const SpChipLink *second = sp_target_get_chip_link (target, b / 2);

        g_assert_false (first->chips[a % 2] == second->chips[b % 2]
                        && sp_router_equal (first->ports[a % 2], second->ports[b % 2]));
      }
}

static void
test_shorthands (void)
{
  static const char *const cases[][3] = {
    { "mesh:4x4:ring:4", "mesh:4x4:ring:4", "0-1 1-2 2-3 3-0" },
    { "MESH:4×4:Ring:02", "mesh:4x4:ring:2", "0-1" },
    { "mesh:4x4:ring:1", "mesh:4x4:ring:1", "" },
    { "mesh:4x4:grid:3x2", "mesh:4x4:grid:3x2", "0-1 0-3 1-2 1-4 2-5 3-4 4-5" },
    { "mesh:4x4:torus:2X3", "mesh:4x4:torus:2x3", "0-1 0-2 1-3 2-3 2-4 3-5 4-5 4-0 5-1" },
    { "mesh:4x4:torus:1x3", "mesh:4x4:torus:1x3", "0-1 1-2 2-0" },
    { "mesh:4x4:switch:3", "mesh:4x4:switch:3", "0-3 1-3 2-3" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpTarget) target = load (cases[i][0]);

      g_assert_cmpstr (sp_target_get_name (target), ==, cases[i][1]);
      g_assert_cmpint (target->stated.chip_routing, ==, SP_CHIP_ROUTING_BALANCED);
      assert_cables (target, cases[i][2]);
    }
}

static void
test_bad_shorthands (void)
{
  static const char *const names[] = {
    "mesh:4x4:ring",      "mesh:4x4:ring:2x2",   "mesh:4x4:grid:4",
    "mesh:4x4:star:4",    "mesh:4x4:torus:0x3",  "mesh:4x4:switch:0",
    "mesh:4x4:ring:-1",   "mesh:4x4:grid:65x64", "mesh:4x4:torus:65536x65536",
    "mesh:4x4:ring:4:2",  "mesh:0x4:2",          "mesh:4x0:2",
    "mesh:0x0:torus:3x3",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_target_load (names[i], &error));
      g_assert_nonnull (strstr (error->message, names[i]));
    }
}

static void
test_ports_face_neighbours (void)
{
  g_autoptr (SpTarget) torus = load ("mesh:5x3:torus:3x3");

  g_assert_true (has_cable (torus, &(SpChipLink){ { 2, 0 }, TRUE, { { 4, 1 }, { 0, 1 } } }));
  g_assert_true (has_cable (torus, &(SpChipLink){ { 7, 1 }, TRUE, { { 2, 2 }, { 2, 0 } } }));
}

static void
test_fewer_chips (void)
{
  g_autoptr (SpTarget) t3k = load ("t3k");

  for (guint n_chips = 1; n_chips < 8; n_chips++)
    {
      g_autoptr (SpTarget) target = sp_target_ref (t3k);
      guint n_kept = 0;

      set (&target, "Chips", n_chips);
      for (guint i = 0; i < sp_target_get_n_chip_links (t3k); i++)
        if (sp_target_get_chip_link (t3k, i)->chips[1] < n_chips)
          {
            g_assert_true (has_cable (target, sp_target_get_chip_link (t3k, i)));
            n_kept++;
          }

      g_assert_cmpuint (sp_target_get_n_chip_links (target), ==, n_kept);
      g_assert_cmpmem (sp_target_get_chip_positions (target), (int) (n_chips * sizeof (SpChipPosition)),
                       sp_target_get_chip_positions (t3k), (int) (n_chips * sizeof (SpChipPosition)));
    }
}

/* The T3K's rows are 4 0 2 6 and 5 1 3 7. */
static void
test_more_chips (void)
{
  g_autoptr (SpTarget) target = load ("t3k");

  set (&target, "Chips", 7);
  set (&target, "Chips", 9);
  assert_cables (target,
                 "0-1 0-1 0-2 0-2 0-4 0-4 1-3 1-3 1-5 1-5 2-3 2-3 2-6 2-6 4-5 4-5 6-7 6-7 5-8 5-8 3-7 3-7");
  assert_no_port_is_shared (target);
  g_assert_true (sp_target_get_chip_positions (target)[8].x == 0
                 && sp_target_get_chip_positions (target)[8].y == 2);
}

static void
test_topology_outlasts_count (void)
{
  g_autoptr (SpTarget) ring = load ("mesh:4x4:ring:4");
  g_autoptr (SpTarget) whole = load ("mesh:4x4:switch:2");
  g_autoptr (SpTarget) star = sp_target_with_failed_cable (whole, 1, FALSE, TRUE, NULL);

  set (&ring, "Chips", 5);
  assert_cables (ring, "0-1 1-2 2-3 3-4 4-0");
  set (&ring, "Chips", 3);
  assert_cables (ring, "0-1 1-2 2-0");
  set (&star, "Chips", 3);
  assert_cables (star, "0-3 1x3 2-3");
  set (&star, "Chips", 1);
  assert_cables (star, "0-1");
}

static void
test_fields_make_machines (void)
{
  g_autoptr (SpTarget) target = load ("mesh:4x4");

  set (&target, "Chips", 6);
  assert_cables (target, "0-1 1-2 2-3 3-4 4-5");
  set (&target, "Topology", SP_TOPOLOGY_RING);
  assert_cables (target, "0-1 1-2 2-3 3-4 4-5 5-0");
  set (&target, "Chips in a row", 2);
  assert_cables (target, "0-1 0-2 1-3 2-3 2-4 3-5 4-5 4-0 5-1");
  set (&target, "Topology", SP_TOPOLOGY_GRID);
  assert_cables (target, "0-1 0-2 1-3 2-3 2-4 3-5 4-5");
  set (&target, "Topology", SP_TOPOLOGY_SWITCHED);
  set (&target, "Chips", 2);
  set (&target, "Parallel cables", 2);
  assert_cables (target, "0-2 1-2 0-2 1-2");
  set (&target, "Topology", SP_TOPOLOGY_LINE);
  assert_cables (target, "0-1 0-1");
  assert_no_port_is_shared (target);
  g_assert_cmpuint (sp_target_get_n_switches (target), ==, 0);
  set (&target, "Routing", SP_CHIP_ROUTING_BALANCED);
  g_assert_cmpint (target->stated.chip_routing, ==, SP_CHIP_ROUTING_BALANCED);
}

static void
test_wrapping_adds_cables (void)
{
  g_autoptr (SpTarget) galaxy = load ("galaxy");
  g_autoptr (SpTarget) target = sp_target_ref (galaxy);
  g_autoptr (SpTarget) built_in = load ("galaxy-torus");

  set (&target, "Topology", SP_TOPOLOGY_TORUS);
  g_assert_cmpuint (sp_target_get_n_chip_links (target), ==, 208 + (4 + 8) * 4);
  for (guint i = 0; i < 208; i++)
    g_assert_true (has_cable (target, sp_target_get_chip_link (galaxy, i)));

  assert_no_port_is_shared (target);
  assert_no_port_is_shared (built_in);
  g_assert_cmpint (sp_wiring_guess (&built_in->stated).topology, ==, SP_TOPOLOGY_TORUS);
}

static void
test_mixed_cables (void)
{
  g_autoptr (SpTarget) line = load ("mesh:4x4:4");
  g_autoptr (SpTargetDraft) draft = sp_target_edit (line);
  g_autoptr (SpTarget) target = NULL;

  g_array_index (draft->chip_links, SpChipLink, 1).bytes_per_cycle = 3;
  g_array_index (draft->chip_links, SpChipLink, 2).latency_cycles = 9000;
  target = sp_target_seal (draft, NULL);
  set (&target, "Chip link", 25);
  set (&target, "Chip link, cycles", 100);
  set (&target, "Chips", 5);

  for (guint i = 0; i < 4; i++)
    {
      g_assert_cmpfloat (sp_target_get_chip_link (target, i)->bytes_per_cycle, ==, i == 1 ? 3 : 25);
      g_assert_cmpfloat (sp_target_get_chip_link (target, i)->latency_cycles, ==, i == 2 ? 9000 : 100);
    }
}

static void
test_switches_are_named (void)
{
  g_autoptr (SpTarget) target = load ("mesh:4x4:switch:8");
  g_autofree char *up = sp_resource_describe (target, sp_resource_cable (target, 3, 0));
  g_autofree char *down = sp_resource_describe (target, sp_resource_cable (target, 3, 1));

  g_assert_cmpstr (up, ==, "cable chip 3 → switch 0 from router 2-3");
  g_assert_cmpstr (down, ==, "cable switch 0 → chip 3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wiring/shorthands-have-their-cables-and-no-doubled-one", test_shorthands);
  g_test_add_func ("/wiring/a-bad-shorthand-is-quoted-in-its-error", test_bad_shorthands);
  g_test_add_func ("/wiring/ports-face-their-neighbours", test_ports_face_neighbours);
  g_test_add_func ("/wiring/fewer-chips-keep-their-cables-and-positions", test_fewer_chips);
  g_test_add_func ("/wiring/more-chips-continue-the-grid", test_more_chips);
  g_test_add_func ("/wiring/a-ring-and-a-switch-outlast-a-change-of-count", test_topology_outlasts_count);
  g_test_add_func ("/wiring/a-few-fields-make-each-machine", test_fields_make_machines);
  g_test_add_func ("/wiring/a-grid-becomes-a-torus-by-added-cables", test_wrapping_adds_cables);
  g_test_add_func ("/wiring/mixed-cables-stay-mixed", test_mixed_cables);
  g_test_add_func ("/wiring/a-switch-is-not-called-a-chip", test_switches_are_named);
  return g_test_run ();
}
