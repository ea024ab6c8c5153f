/* What every command has in common: options, errors, exit statuses and output. */
#include "tests/cli/sp-test-shell.h"

static void
test_help_and_version_go_to_standard_output (void)
{
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli --help")->out, "Usage:*cost*move*target*");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli move --help")->out, "*FROM TO*--target*--output*");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli help export")->out, "*--format*");
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli --version")->out, ==, "siteplan-cli " SP_VERSION "\n");
}

static void
test_a_misspelling_gets_a_suggestion (void)
{
  sp_test_write_pair ();
  sp_test_assert_fails ("siteplan-cli cots pair.json", "*“cots”; did you mean “cost”?*");
  sp_test_assert_fails ("siteplan-cli cost pair.json --tagret=n300",
                        "*“--tagret”; did you mean “--target”?*");
  sp_test_assert_fails ("siteplan-cli export pair.json --format placment -o -",
                        "*did you mean “placement”?*");
}

static void
test_bad_usage_is_one_message (void)
{
  sp_test_write_pair ();
  sp_test_assert_fails ("siteplan-cli", "*expected a command*");
  sp_test_assert_fails ("siteplan-cli --json cost pair.json", "*expected a command first*");
  sp_test_assert_fails ("siteplan-cli cost \"$UNSET\"", "*an argument is empty*");
  sp_test_assert_fails ("siteplan-cli cost", "*too few arguments*");
  sp_test_assert_fails ("siteplan-cli cost pair.json other.json", "*other.json*too many*");
  sp_test_assert_fails ("siteplan-cli cost pair.json --target", "*--target*");
  sp_test_assert_fails ("siteplan-cli cost pair.json -o out", "*no option “-o”*");
  sp_test_assert_fails ("siteplan-cli export pair.json -o out", "*--format is missing*");
  sp_test_assert_fails ("siteplan-cli export pair.json --format csv", "*-o OUT*");
}

static void
test_bad_input_names_the_file_and_the_place (void)
{
  sp_test_write_pair ();
  sp_test_write ("bad.json", "{'siteplan':1,'target':'mesh:2x2',\n'tasks':[{'name':7}]}");
  sp_test_assert_fails ("siteplan-cli cost bad.json", "*bad.json*line 2*tasks[0].name*");
  sp_test_assert_fails ("siteplan-cli check absent.json", "*absent.json*");
  sp_test_assert_fails ("siteplan-cli cost pair.json --target n30", "*n30*");
  sp_test_assert_fails ("siteplan-cli cost pair.json --placement absent.json", "*absent.json*");
}

static void
test_any_file_name_is_a_path (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "cp pair.json 'run:1 é.json' && LC_ALL=C siteplan-cli check 'run:1 é.json'");
  sp_test_run (0, "cp pair.json ./-p.json && siteplan-cli check -- -p.json");
  sp_test_run (0, "cat pair.json | siteplan-cli check -");
}

static void
test_a_failed_write_to_standard_output_is_an_error (void)
{
  sp_test_write_pair ();
  sp_test_assert_fails ("siteplan-cli cost pair.json >/dev/full", "*standard output: No space*");
  sp_test_assert_fails ("siteplan-cli export pair.json --format csv -o - >/dev/full",
                        "*standard output: No space*");
  sp_test_assert_fails ("siteplan-cli target --json >/dev/full", "*standard output: No space*");
}

static void
test_a_failed_command_leaves_the_output_alone (void)
{
  sp_test_write_pair ();
  sp_test_write ("old", "precious");
  sp_test_run (2, "siteplan-cli export pair.json --format artifact -o old");
  sp_test_run (2, "siteplan-cli export pair.json --format artifact -o new");
  sp_test_assert_fails ("siteplan-cli export pair.json --format artifact -o -", "*artifact*");
  sp_test_assert_fails ("siteplan-cli export pair.json --format csv -o absent/new", "*absent/new*");
  g_assert_cmpstr (sp_test_run (0, "ls -A; cat old")->out, ==, "old\npair.json\nprecious");
}

static void
test_a_document_can_replace_itself (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 1,0 -o pair.json");
  g_assert_cmpint (sp_test_get_total ("pair.json", "byte_hops"), ==, 100);
}

static void
test_another_kind_of_file_replaces_the_input_only_by_force (void)
{
  sp_test_write_pair ();
  sp_test_write ("graph.csv", "source,target,bytes\na,b,5\n");
  sp_test_run (0, "ln -s graph.csv link.csv");

  sp_test_assert_matches (sp_test_run (2, "siteplan-cli move graph.csv a 1,1 -o link.csv")->err, "*--force*");
  sp_test_assert_fails ("siteplan-cli export pair.json --format csv -o ./pair.json", "*--force*");
  sp_test_run (0, "siteplan-cli export pair.json --format placement -o p.json");
  sp_test_assert_fails ("siteplan-cli move pair.json --placement p.json a 1,1 -o p.json", "*--force*");
  sp_test_run (0, "siteplan-cli export pair.json --placement p.json --format placement -o p.json");
  sp_test_run (0, "grep -q ^source graph.csv && grep -q siteplan pair.json");

  sp_test_run (0, "siteplan-cli move graph.csv a 1,1 -o graph.csv --force && grep -q siteplan graph.csv");
}

static void
test_notes_stay_out_of_standard_output (void)
{
  const SpOutput *output;

  sp_test_write_pair ();
  sp_test_write ("p.json",
                 "{'mesh':{'x':4,'y':4},'site_of':[{'x':1,'y':1},{'x':2,'y':2}],'tasks':['a','gone']}");
  output = sp_test_run (0, "siteplan-cli export pair.json --placement p.json --format placement -o -");
  sp_test_assert_matches (output->out, "{\"mesh\"*[{\"x\":1,\"y\":1},{\"x\":3,\"y\":0}]*}\n");
  sp_test_assert_matches (output->err, "*p.json: note: *gone*");

  /* Nor do they bury an error. */
  sp_test_assert_fails ("siteplan-cli move pair.json --placement p.json c 1,1 -o -", "*“c” is neither*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cli/usage/help-and-version-go-to-standard-output",
                   test_help_and_version_go_to_standard_output);
  g_test_add_func ("/cli/usage/a-misspelling-gets-a-suggestion", test_a_misspelling_gets_a_suggestion);
  g_test_add_func ("/cli/usage/bad-usage-is-one-message", test_bad_usage_is_one_message);
  g_test_add_func ("/cli/usage/bad-input-names-the-file-and-the-place",
                   test_bad_input_names_the_file_and_the_place);
  g_test_add_func ("/cli/usage/any-file-name-is-a-path", test_any_file_name_is_a_path);
  g_test_add_func ("/cli/usage/a-failed-write-to-standard-output-is-an-error",
                   test_a_failed_write_to_standard_output_is_an_error);
  g_test_add_func ("/cli/usage/a-failed-command-leaves-the-output-alone",
                   test_a_failed_command_leaves_the_output_alone);
  g_test_add_func ("/cli/usage/a-document-can-replace-itself", test_a_document_can_replace_itself);
  g_test_add_func ("/cli/usage/another-kind-of-file-replaces-the-input-only-by-force",
                   test_another_kind_of_file_replaces_the_input_only_by_force);
  g_test_add_func ("/cli/usage/notes-stay-out-of-standard-output", test_notes_stay_out_of_standard_output);

  return g_test_run ();
}
