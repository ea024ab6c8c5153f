/* The command line in other languages and locales. */
#include "tests/cli/sp-test-shell.h"

#define IN_GERMANY "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 "

static void
test_names_in_any_script_work_in_the_c_locale (void)
{
  sp_test_write ("names.json",
                 "{'siteplan':1,'target':'mesh:3x1','tasks':[{'name':'注意'},{'name':'größe'}]}");
  sp_test_run (0, "LC_ALL=C siteplan-cli move names.json 注意 2,0 größe 0,0 -o moved.json");
  sp_test_assert_matches (sp_test_run (1, "LC_ALL=C siteplan-cli diff names.json moved.json")->out,
                          "*\n  注意   0,0 *\n  größe  1,0 *");
  sp_test_assert_matches (sp_test_run (1, "LC_ALL=C siteplan-cli diff names.json moved.json --json")->out,
                          "*\"注意\"*");
}

static void
test_a_name_cannot_command_the_terminal (void)
{
  sp_test_write ("a.json", "{'siteplan':1,'target':'mesh:2x1','tasks':[{'name':'\\u001b[2J'}]}");
  sp_test_assert_matches (
      sp_test_run (1, "siteplan-cli move a.json 0,0 1,0 -o b.json && siteplan-cli diff a.json b.json")->out,
      "*␛[2J*");
}

static void
test_german_has_its_plurals (void)
{
  sp_test_write_pair ();
  sp_test_assert_matches (sp_test_run (0, "LANGUAGE=de siteplan-cli move pair.json a 1,1 -o out.json")->out,
                          "1 Task verschoben.\nGeschätzte Zeit*");
  sp_test_assert_matches (sp_test_run (0, "LANGUAGE=de siteplan-cli move pair.json a 3,0 -o out.json")->out,
                          "2 Tasks verschoben.*");
  sp_test_assert_matches (sp_test_run (0, "LANGUAGE=de siteplan-cli --help")->out, "Aufruf:*Befehle:*");
}

static void
test_a_decimal_comma_reaches_only_people (void)
{
  g_autofree char *localedef = g_find_program_in_path ("localedef");

  if (localedef == NULL || !g_file_test ("/usr/share/i18n/locales/de_DE", G_FILE_TEST_EXISTS))
    {
      g_test_skip ("the German locale cannot be built here");
      return;
    }

  sp_test_write_pair ();
  sp_test_run (0, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  sp_test_assert_matches (sp_test_run (0, IN_GERMANY "siteplan-cli target blackhole")->out, "*1,35*");

  sp_test_run (0, "siteplan-cli target n300 --json >c.json");
  sp_test_run (0, IN_GERMANY "siteplan-cli target c.json --json | cmp - c.json");
  sp_test_run (0, "siteplan-cli cost pair.json --target n300 --json | grep -v bottleneck >cost.json");
  sp_test_run (0, IN_GERMANY
               "siteplan-cli cost pair.json --target n300 --json | grep -v bottleneck | cmp - cost.json");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cli/locale/names-in-any-script-work-in-the-c-locale",
                   test_names_in_any_script_work_in_the_c_locale);
  g_test_add_func ("/cli/locale/a-name-cannot-command-the-terminal", test_a_name_cannot_command_the_terminal);
  g_test_add_func ("/cli/locale/german-has-its-plurals", test_german_has_its_plurals);
  g_test_add_func ("/cli/locale/a-decimal-comma-reaches-only-people",
                   test_a_decimal_comma_reaches_only_people);

  return g_test_run ();
}
