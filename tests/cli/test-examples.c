/* The built-in examples. */
#include "app/parts/sp-examples.h"
#include "model/document/sp-document-private.h"
#include "tests/cli/sp-test-shell.h"

static double
get_cycles_after (const char *example, const char *moves)
{
  g_autofree char *command = g_strdup_printf (
      "siteplan-cli move \"$G_TEST_SRCDIR/../data/examples/%s.siteplan.json\" %s -o out.json >&2"
      " && siteplan-cli cost out.json --json",
      example, moves);

  return json_object_get_double_member (sp_test_run_json (0, command), "cycles");
}

static void
test_each_opens_with_no_error (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sp_examples); i++)
    {
      g_autofree char *uri = g_strconcat (SP_EXAMPLES_URI, sp_examples[i].file, NULL);
      g_autoptr (GFile) file = g_file_new_for_uri (uri);
      g_autoptr (GError) error = NULL;
      g_autoptr (SpDocument) document = sp_document_open (file, NULL, NULL, &error);
      g_autoptr (GPtrArray) problems = NULL;

      g_assert_no_error (error);
      problems = sp_document_check (document);
      g_assert_null (sp_problems_find_error (problems));
      g_assert_cmpfloat (sp_cost_get_cycles (sp_document_get_cost (document)), >, 0);
    }
}

static void
test_each_drag_mends_the_default (void)
{
  double flawed = get_cycles_after ("transformer", "0,0 0,0");
  double halfway = get_cycles_after ("transformer", "'L0 head 2' 2,2");
  double mended = get_cycles_after ("transformer", "'L0 head 2' 2,2 'L0 head 5' 5,2");

  g_assert_cmpfloat (halfway, <, 0.8 * flawed);
  g_assert_cmpfloat (mended, <, 0.8 * halfway);
}

static void
test_the_other_hints_lower_the_estimate (void)
{
  g_assert_cmpfloat (get_cycles_after ("experts", "'expert 4' 0,3 'expert 2' 0,3,1"), <,
                     get_cycles_after ("experts", "1,0 1,0"));
  g_assert_cmpfloat (get_cycles_after ("fusion", "'softmax 5' 1,1 'softmax 6' 2,1"), <,
                     get_cycles_after ("fusion", "0,0 0,0"));
}

/* Seven more images follow the first, each after the 2 × 1,600 cycles of the shared site, or the 2,400 of a
 * blur. */
static void
test_the_pipeline_is_mended (void)
{
  JsonObject *flawed = sp_test_run_json (
      0, "siteplan-cli cost \"$G_TEST_SRCDIR/../data/examples/pipeline.siteplan.json\" --json");
  double cycles = json_object_get_double_member (flawed, "cycles");

  g_assert_cmpfloat (json_object_get_double_member (flawed, "interval_cycles"), ==, 3200);
  g_assert_cmpfloat (cycles - json_object_get_double_member (flawed, "pass_cycles"), ==, 7 * 3200);
  sp_test_assert_matches (json_object_get_string_member (flawed, "bottleneck"), "* edges *");
  g_assert_cmpfloat (get_cycles_after ("pipeline", "'edges 2' 3,2"), <, cycles - 7 * (3200 - 2400) - 1600);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cli/examples/each-opens-with-no-error", test_each_opens_with_no_error);
  g_test_add_func ("/cli/examples/each-drag-mends-the-default", test_each_drag_mends_the_default);
  g_test_add_func ("/cli/examples/the-other-hints-lower-the-estimate",
                   test_the_other_hints_lower_the_estimate);
  g_test_add_func ("/cli/examples/the-pipeline-is-mended", test_the_pipeline_is_mended);

  return g_test_run ();
}
