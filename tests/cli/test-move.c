/* siteplan-cli move. Expected totals are worked out by hand from XY routes. */
#include "tests/cli/sp-test-shell.h"
#include "tests/support/sp-test-data.h"

static void
test_a_task_goes_by_name_or_by_site (void)
{
  sp_test_write_pair ();
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli move pair.json b 0,0,1 -o name.json")->out,
                          "Moved 1 task.*▲*");
  sp_test_run (0, "siteplan-cli move pair.json 3,0 0,0,1 -o - | cmp - name.json");

  /* Five hops to the port at 3,2, and two from 0,2. */
  g_assert_cmpint (sp_test_get_total ("name.json", "byte_hops"), ==, 700);
  g_assert_cmpint (sp_test_get_total ("name.json", "chip_link_bytes"), ==, 100);
}

static void
test_a_full_site_swaps_and_pairs_go_in_order (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json a 3,0 0,0 1,1 -o out.json");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli export out.json --format csv -o -")->out,
                          "*a,3,0,0*b,1,1,0*");
}

static void
test_a_new_error_needs_force (void)
{
  sp_test_write_pair ();
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli move pair.json b 9,9 -o out.json")->err,
                          "*--force*OutOfBounds*");
  sp_test_run (1, "test -e out.json");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli move pair.json b 9,9 -o out.json --force")->err,
                          "*OutOfBounds*");

  /* An error that the file had already stands in no move's way. */
  sp_test_run (0, "siteplan-cli move out.json a 1,1 -o out.json");
}

static void
test_an_error_of_the_placement_counts (void)
{
  sp_test_write_pair ();
  sp_test_write ("p.csv", "task,x,y\na,0,0\nb,9,9\n");
  sp_test_assert_matches (
      sp_test_run (1, "siteplan-cli move pair.json --placement p.csv a 1,1 -o out.json")->err,
      "*--force*OutOfBounds*");
  sp_test_run (1, "siteplan-cli move pair.json --placement p.csv a 0,0 -o out.json");
  sp_test_run (1, "test -e out.json");
  sp_test_run (0, "siteplan-cli move pair.json --placement p.csv b 1,1 -o out.json");

  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli export pair.json --placement p.csv --format document -o out.json")->err,
      "*adds a problem*OutOfBounds*");
}

static void
test_only_the_final_result_is_judged (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 9,9 9,9 2,0 -o out.json");
  g_assert_cmpint (sp_test_get_total ("out.json", "byte_hops"), ==, 200);
}

static void
test_a_bad_pair_is_explained (void)
{
  sp_test_write_pair ();
  sp_test_assert_fails ("siteplan-cli move pair.json 2,2 1,1 -o -",
                        "*pair.json: there is no task on site 2,2*");
  sp_test_assert_fails ("siteplan-cli move pair.json nobody 1,1 -o -", "*“nobody” is neither*");
  sp_test_assert_fails ("siteplan-cli move pair.json a 1,70000 -o -", "*70000*");
  sp_test_assert_fails ("siteplan-cli move pair.json a 1,1 b -o -", "*“b” has no site*");
}

static void
test_a_name_that_looks_like_a_site_is_never_misread (void)
{
  sp_test_write ("grid.json", "{'siteplan':1,'target':'mesh:2x2','tasks':[{'name':'1,0'},{'name':'0,0'}]}");
  sp_test_assert_fails ("siteplan-cli move grid.json 1,0 1,1 -o -",
                        "*both the name of one task and the site*");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli move grid.json 1,0,0 1,1 -o -")->out,
                          "*\"0,0\",\"site\":{\"x\":1,\"y\":1}*");
}

static void
test_a_refusal_offers_a_legal_move_that_works (void)
{
  g_autofree char *artifact = sp_test_data_path ("artifacts/mcast_4x4.json");

  if (artifact == NULL)
    return;

  g_setenv ("ARTIFACT", artifact, TRUE);
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli move \"$ARTIFACT\" 0,0 1,0 -o out.json")->err,
                          "*error Group*smallest legal move*");
  sp_test_run (
      0, "pairs=$(siteplan-cli move \"$ARTIFACT\" 0,0 1,0 -o out.json 2>&1 | tail -n 1);"
         "eval \"siteplan-cli move \\\"\\$ARTIFACT\\\" $pairs -o out.json\" && siteplan-cli check out.json");

  /* It is still an artifact. */
  sp_test_run (0, "siteplan-cli export out.json --format artifact -o - | cmp - out.json");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cli/move/a-task-goes-by-name-or-by-site", test_a_task_goes_by_name_or_by_site);
  g_test_add_func ("/cli/move/a-full-site-swaps-and-pairs-go-in-order",
                   test_a_full_site_swaps_and_pairs_go_in_order);
  g_test_add_func ("/cli/move/a-new-error-needs-force", test_a_new_error_needs_force);
  g_test_add_func ("/cli/move/an-error-of-the-placement-counts", test_an_error_of_the_placement_counts);
  g_test_add_func ("/cli/move/only-the-final-result-is-judged", test_only_the_final_result_is_judged);
  g_test_add_func ("/cli/move/a-bad-pair-is-explained", test_a_bad_pair_is_explained);
  g_test_add_func ("/cli/move/a-name-that-looks-like-a-site-is-never-misread",
                   test_a_name_that_looks_like_a_site_is_never_misread);
  g_test_add_func ("/cli/move/a-refusal-offers-a-legal-move-that-works",
                   test_a_refusal_offers_a_legal_move_that_works);

  return g_test_run ();
}
