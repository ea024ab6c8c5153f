#include "tests/cli/sp-test-shell.h"
#include "tests/support/sp-test-data.h"

/* In the order of this list the tasks fill a row, and the ring's last edge spans all of it. */
static void
write_ring (void)
{
  sp_test_write ("ring.csv", "source,target,bytes\na,b,10\nb,c,10\nc,d,10\nd,a,10\n");
}

static void
test_a_ring_becomes_a_square (void)
{
  write_ring ();
  g_assert_cmpint (sp_test_get_total ("ring.csv --target mesh:4x2", "byte_hops"), ==, 60);
  sp_test_run (
      0, "siteplan-cli place ring.csv --target mesh:4x2 --objective byte-hops --moves 5000 -o out.json");
  g_assert_cmpint (sp_test_get_total ("out.json", "byte_hops"), ==, 40);
}

/* Each of 400 tasks sends to two others, so no placement is plainly the best. */
static void
write_tangle (void)
{
  g_autoptr (GString) text = g_string_new ("source,target\n");

  for (guint i = 0; i < 400; i++)
    g_string_append_printf (text, "t%u,t%u\nt%u,t%u\n", i, (7 * i + 1) % 400, i, (13 * i + 5) % 400);
  sp_test_write ("tangle.csv", text->str);
}

static void
test_a_limit_of_moves_repeats (void)
{
  write_tangle ();
  sp_test_run (0, "siteplan-cli place tangle.csv --moves 9000 --seed 7 --threads 2 -o a.json");
  sp_test_run (0, "siteplan-cli place tangle.csv --moves 9000 --seed 7 --threads 2 -o b.json");
  sp_test_run (0, "cmp a.json b.json");
  sp_test_run (1, "siteplan-cli diff tangle.csv a.json");
}

static void
test_too_many_tasks_are_refused (void)
{
  write_ring ();
  sp_test_assert_fails ("siteplan-cli place ring.csv --target mesh:3x1 -o out.json",
                        "*ring.csv*too many tasks*");
  sp_test_run (1, "test -e out.json");
}

/* Its site 0,1 is off this mesh, so the placer must change the artifact. */
static void
test_a_stale_certificate_is_reported (void)
{
  g_autofree char *artifact = sp_test_data_path ("artifacts/sn50_gemm.neutral.json");

  if (artifact == NULL)
    return;

  g_setenv ("ARTIFACT", artifact, TRUE);
  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli place \"$ARTIFACT\" --target mesh:2x1 --moves 5000 -o out.json")->err,
      "*StaleCertificate*");
}

/* The search's thread starts once the signal is handled. */
static void
test_an_interrupt_keeps_the_best (void)
{
  const char *command
      = "siteplan-cli place tangle.csv --objective byte-hops --seconds 1000 -o out.json &\n"
        "until grep -qs placer /proc/$!/task/*/comm; do kill -0 $! || exit; sleep 0.01; done\n"
        "kill -INT $! && wait $!";

  write_tangle ();
  sp_test_assert_matches (sp_test_run (0, command)->err, "*interrupted*");
  g_assert_cmpint (sp_test_get_total ("out.json", "byte_hops"), <=,
                   sp_test_get_total ("tangle.csv", "byte_hops"));
}

/* On a ring of four, b is three hops east of a on NoC 0, and one hop west on NoC 1. */
static void
test_nocs_are_chosen (void)
{
  const char *place = "siteplan-cli place in.json --nocs --objective byte-hops --moves 100 -o out.json";
  g_autofree char *with_json = g_strconcat (place, " --json", NULL);
  JsonObject *change;

  sp_test_write ("in.json",
                 "{'siteplan':1,'target':{'noc':{'x':4,'y':1,'routing':'DualTorus'}},"
                 "'measured':{'cycles':500},'tasks':[{'name':'a','site':{'x':0,'y':0},'pinned':true},"
                 "{'name':'b','site':{'x':3,'y':0},'pinned':true}],"
                 "'flows':[{'from':'b','to':['a'],'bytes':10},{'from':'a','to':['b'],'bytes':100}]}");
  sp_test_assert_matches (sp_test_run (0, place)->out, "*NoC of 1 flow*to NoC 1: a → b*");
  g_assert_cmpint (sp_test_get_total ("out.json", "byte_hops"), ==, 110);
  g_assert_cmpint (sp_test_get_total ("in.json", "measured_cycles"), ==, 500);
  g_assert_false (
      json_object_has_member (sp_test_run_json (0, "siteplan-cli cost out.json --json"), "measured_cycles"));

  change = json_array_get_object_element (
      json_object_get_array_member (sp_test_run_json (0, with_json), "nocs"), 0);
  g_assert_cmpint (json_array_get_int_element (json_object_get_array_member (change, "flows"), 0), ==, 1);
}

static void
test_nocs_that_cannot_be_chosen (void)
{
  g_autofree char *artifact = sp_test_data_path ("artifacts/mcast_2x2.json");

  write_ring ();
  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli place ring.csv --target mesh:4x2 --nocs --moves 100 -o out.json")->err,
      "*one NoC*nothing to choose*");
  g_setenv ("ARTIFACT", artifact, TRUE);
  sp_test_assert_fails ("siteplan-cli place \"$ARTIFACT\" --target wormhole --nocs -o out.json",
                        "*would be lost*");
}

static void
test_keep (void)
{
  sp_test_write ("split.json",
                 "{'siteplan':1,'target':'mesh:3x3','tasks':[{'name':'a','group':'g','site':{'x':0,'y':0}},"
                 "{'name':'b','group':'g','site':{'x':2,'y':2},'pinned':true}]}");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli export split.json --format ttnn -o -")->err,
                          "*make 2 ranges*");
  sp_test_run (0, "siteplan-cli place split.json --keep one-chip,rectangle --moves 100 -o out.json");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli export out.json --format ttnn -o -")->out,
                          "*([\n    ttnn.CoreRange(ttnn.CoreCoord(?, ?), ttnn.CoreCoord(2, 2)),\n])*");
  sp_test_run (1, "grep constraints out.json");

  sp_test_run (0, "sed -i 's/\"y\":0}/&,\"pinned\":true/' split.json");
  sp_test_assert_matches (
      sp_test_run (2, "siteplan-cli place split.json --keep rectangle --moves 100 -o no.json")->err,
      "*nothing was written*“a” is pinned*");
  sp_test_run (1, "test -e no.json");
  sp_test_assert_fails ("siteplan-cli place split.json --keep square -o no.json", "*--keep*rectangle*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/place/a-ring-becomes-a-square", test_a_ring_becomes_a_square);
  g_test_add_func ("/cli/place/a-limit-of-moves-repeats", test_a_limit_of_moves_repeats);
  g_test_add_func ("/cli/place/too-many-tasks-are-refused", test_too_many_tasks_are_refused);
  g_test_add_func ("/cli/place/a-stale-certificate-is-reported", test_a_stale_certificate_is_reported);
  g_test_add_func ("/cli/place/an-interrupt-keeps-the-best", test_an_interrupt_keeps_the_best);
  g_test_add_func ("/cli/place/nocs-are-chosen-reported-and-saved", test_nocs_are_chosen);
  g_test_add_func ("/cli/place/it-says-when-nocs-cannot-be-chosen", test_nocs_that_cannot_be_chosen);
  g_test_add_func ("/cli/keep-is-met-or-refused", test_keep);
  return g_test_run ();
}
