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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/place/a-ring-becomes-a-square", test_a_ring_becomes_a_square);
  g_test_add_func ("/cli/place/a-limit-of-moves-repeats", test_a_limit_of_moves_repeats);
  g_test_add_func ("/cli/place/too-many-tasks-are-refused", test_too_many_tasks_are_refused);
  g_test_add_func ("/cli/place/a-stale-certificate-is-reported", test_a_stale_certificate_is_reported);
  g_test_add_func ("/cli/place/an-interrupt-keeps-the-best", test_an_interrupt_keeps_the_best);
  return g_test_run ();
}
