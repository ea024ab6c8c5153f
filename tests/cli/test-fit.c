/* Calibrating, and what `cost` then says of its own accuracy. */
#include "tests/cli/sp-test-shell.h"
#include "tests/support/sp-test-data.h"

/* Runs on a machine that takes 200 cycles to launch, 10 a hop, and 1 for 16 bytes. */
static void
write_runs (void)
{
  for (guint hops = 1; hops <= 4; hops++)
    for (guint bytes = 160; bytes <= 160000; bytes *= 10)
      {
        g_autofree char *name = g_strdup_printf ("run-%u-%u.json", hops, bytes);
        g_autofree char *text = g_strdup_printf ("{'siteplan':1,'target':'mesh:5x1','measured':{'cycles':%u},"
                                                 "'tasks':[{'name':'a'},{'name':'b','site':{'x':%u,'y':0}}],'"
                                                 "flows':[{'from':'a','to':['b'],'bytes':%u}]}",
                                                 200 + 10 * hops + bytes / 16, hops, bytes);

        sp_test_write (name, text);
      }
}

static double
get_p90 (JsonObject *object, const char *key)
{
  return json_object_get_double_member (json_object_get_object_member (object, key), "p90");
}

static void
test_fitted_target_states_its_error (void)
{
  JsonObject *report;

  write_runs ();
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost run-1-160.json")->out,
                          "*Never compared with hardware*");
  g_assert_true (json_object_get_null_member (sp_test_run_json (0, "siteplan-cli cost run-1-160.json --json"),
                                              "held_out_error"));

  report = sp_test_run_json (0, "siteplan-cli fit mesh:5x1 run-*.json -o lab.json --json");
  g_assert_cmpfloat (get_p90 (report, "before"), >, 50);
  g_assert_cmpfloat (get_p90 (report, "held_out"), <, 3);

  report = sp_test_run_json (0, "siteplan-cli cost run-3-16000.json --target lab.json --json");
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (report, "cycles"), 200 + 30 + 1000, 25);
  g_assert_cmpstr (json_object_get_string_member (report, "traffic_kind"), ==, "write");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost run-1-160.json --target lab.json")->out,
                          "*Compared with hardware for writes by one task*16 cases held out*");
}

static void
test_time_belongs_to_its_target (void)
{
  write_runs ();
  g_assert_cmpint (sp_test_get_total ("run-1-160.json", "measured_cycles"), ==, 220);
  g_assert_false (json_object_has_member (
      sp_test_run_json (0, "siteplan-cli cost run-1-160.json --target n150 --json"), "measured_cycles"));
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli fit blackhole run-1-160.json -o lab.json")->err,
                          "*measured on “mesh:5x1”*untested*");
}

static void
test_narrow_fit (void)
{
  g_autofree char *traces = sp_test_data_path ("traces/wormhole");
  JsonObject *cost;

  if (traces == NULL)
    return;

  g_setenv ("TRACES", traces, TRUE);
  sp_test_run (0,
               "mkdir few && cp \"$TRACES\"/DRAM_TO_1x*.json few && siteplan-cli fit n150 few -o lab.json");
  cost = sp_test_run_json (
      0, "siteplan-cli cost \"$TRACES\"/4x4_BLOCK_TO_8x4_BLOCK.json --target lab.json --json");
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (cost, "cycles")
                                      / json_object_get_double_member (cost, "measured_cycles"),
                                  1, 0.1);
}

static void
test_refusals (void)
{
  write_runs ();
  sp_test_write_pair ();
  sp_test_assert_fails ("siteplan-cli fit mesh:5x1 run-1-160.json pair.json -o lab.json",
                        "*pair.json*no measured time*");
  sp_test_assert_fails ("siteplan-cli fit mesh:2x1 run-4-160.json -o lab.json",
                        "*run-4-160.json*incomplete*");
  sp_test_assert_fails ("siteplan-cli fit mesh:5x1 run-1-160.json -o run-1-160.json", "*would replace*");
  sp_test_run (1, "test -e lab.json");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/fit/a-fitted-target-states-its-error", test_fitted_target_states_its_error);
  g_test_add_func ("/cli/fit/a-written-time-belongs-to-the-file-s-target", test_time_belongs_to_its_target);
  g_test_add_func ("/cli/fit/a-folder-of-like-traces-does-not-spoil-the-rest", test_narrow_fit);
  g_test_add_func ("/cli/fit/it-refuses-what-it-cannot-use", test_refusals);
  return g_test_run ();
}
