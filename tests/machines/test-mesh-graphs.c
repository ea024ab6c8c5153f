#include "tests/machines/sp-test-machines.h"

#define MESH(name, rest) "mesh_descriptors { name: '" name "' arch: BLACKHOLE " rest " }\n"
#define PAIRS(dims) "device_topology { dims: " dims " } channels { count: 2 }"

static SpTarget *
load (const char *text, GError **error)
{
  g_autofree char *path = sp_test_write ("mesh.textproto", text);

  return sp_target_load (path, error);
}

static void
assert_shape (const char *text, guint n_chips, guint n_cables)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = load (text, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (sp_target_get_n_chips (target), ==, n_chips);
  g_assert_cmpuint (target->stated.chip_links->len, ==, n_cables);
}

static void
assert_refused (const char *text, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (load (text, &error));
  sp_test_assert_mentions (error->message, words);
}

static void
test_sample (void)
{
  g_autoptr (SpTarget) target = sp_target_load (sp_test_get_sample ("mesh-2x3.textproto"), NULL);
  SpChipPosition last = g_array_index (target->stated.chip_positions, SpChipPosition, 5);

  g_assert_cmpuint (target->stated.grid_width, ==, 10);
  g_assert_cmpuint (sp_target_get_n_chips (target), ==, 6);
  g_assert_cmpuint (target->stated.chip_links->len, ==, 14);
  g_assert_true (last.x == 2 && last.y == 1);
}

static void
test_forms (void)
{
  assert_shape (MESH ("m", PAIRS ("[2, 4] dim_types: [RING, RING]")), 8, 2 * (4 + 8));
  assert_shape (MESH ("m", "device_topology: < dims: 3; dims: 1 >, channels: { count: 1 } # a column\r\n"), 3,
                2);
  assert_shape (
      MESH ("a", PAIRS ("[1, 2]")) MESH (
          "b", PAIRS ("[2, 2]")) "graph_descriptors { name: 'g' instances { mesh { mesh_descriptor: 'b' } } }"
                                 "top_level_instance { graph { graph_descriptor: 'g' } }",
      4, 8);
}

static void
test_bad (void)
{
  assert_refused ("\n" MESH ("m", PAIRS ("[2, x]")), "line 2: dims: expected a whole number");
  assert_refused (MESH ("m", "device_topology { dims: [3, 3] } channels { count: 4 }"),
                  "14 Ethernet channels are too few");
  assert_refused (MESH ("m", "device_topology {"), "“mesh_descriptors” is never closed");
  assert_refused (MESH ("a", PAIRS ("[1, 2]")) MESH ("b", PAIRS ("[2, 2]")),
                  "“top_level_instance” is missing");
  assert_refused ("graph_descriptors { name: 'g' instances {} instances {} } top_level_instance { graph { "
                  "graph_descriptor: 'g' } }",
                  "more than one mesh");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mesh-graphs/neighbours-are-cabled", test_sample);
  g_test_add_func ("/mesh-graphs/rings-graphs-and-every-spelling-are-read", test_forms);
  g_test_add_func ("/mesh-graphs/a-bad-one-gets-its-cause", test_bad);
  return g_test_run ();
}
