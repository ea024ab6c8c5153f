/* Each command but move. Expected totals are worked out by hand from XY routes. */
#include "tests/cli/sp-test-shell.h"
#include "tests/support/sp-test-data.h"

static void
test_cost_prints_every_total (void)
{
  JsonObject *cost;

  sp_test_write_pair ();
  cost = sp_test_run_json (0, "siteplan-cli cost pair.json --json");
  g_assert_cmpint (json_object_get_int_member (cost, "bytes"), ==, 100);
  g_assert_cmpint (json_object_get_int_member (cost, "byte_hops"), ==, 300);
  g_assert_cmpint (json_object_get_int_member (cost, "busiest_link_bytes"), ==, 100);
  g_assert_cmpint (json_object_get_int_member (cost, "chip_link_bytes"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (cost, "busiest_chip_link_bytes"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (cost, "memory_bytes"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (cost, "operand_tiles"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (cost, "collective_hops"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (cost, "tasks"), ==, 2);
  g_assert_cmpint (json_object_get_int_member (cost, "chips"), ==, 2);
  g_assert_cmpfloat (json_object_get_double_member (cost, "cycles"), >=, 100 / 32.0);
  g_assert_cmpstr (json_object_get_string_member (cost, "bottleneck"), !=, "");
  g_assert_false (json_object_has_member (cost, "measured_cycles"));

  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost pair.json")->out,
                          "2 tasks on *(2 chips)*Estimated time*Byte-hops *300\n*Bottleneck: *");
}

static void
test_cost_is_exact_past_what_a_double_holds (void)
{
  sp_test_write ("big.json", "{'siteplan':1,'target':'mesh:2x1','tasks':[{'name':'a'},{'name':'b'}],"
                             "'flows':[{'from':'a','to':['b'],'bytes':9007199254740993}]}");
  g_assert_cmpint (sp_test_get_total ("big.json", "bytes"), ==, 9007199254740993);
}

static void
test_cost_succeeds_where_check_finds_an_error (void)
{
  JsonObject *problem;

  sp_test_write_pair ();
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli check pair.json")->out, ==, "No problems.\n");
  g_assert_false (json_object_get_boolean_member (
      sp_test_run_json (0, "siteplan-cli cost pair.json --target mesh:2x2 --json"), "complete"));
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli check pair.json --target mesh:2x2")->out,
                          "error OutOfBounds: *\n1 error, 0 warnings\n");

  problem = json_array_get_object_element (
      json_object_get_array_member (
          sp_test_run_json (1, "siteplan-cli check pair.json --target mesh:2x2 --json"), "problems"),
      0);
  g_assert_cmpstr (json_object_get_string_member (problem, "code"), ==, "OutOfBounds");
  g_assert_cmpstr (json_object_get_string_member (problem, "severity"), ==, "error");
  g_assert_true (json_object_has_member (problem, "message"));
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (problem, "sites")), ==, 1);
}

static void
test_only_an_unedited_trace_has_measured_cycles (void)
{
  g_autofree char *trace = sp_test_data_path ("traces/wormhole/DRAM_TO_4x4_HEIGHT.json");

  if (trace == NULL)
    return;

  g_setenv ("TRACE", trace, TRUE);
  g_assert_cmpint (sp_test_get_total ("\"$TRACE\" --target n300", "measured_cycles"), >, 0);
  sp_test_run (0, "siteplan-cli move \"$TRACE\" 0,0 0,0,1 --target n300 -o moved.json");
  g_assert_false (json_object_has_member (sp_test_run_json (0, "siteplan-cli cost moved.json --json"),
                                          "measured_cycles"));
}

static void
test_export_writes_the_chip_only_where_it_is_not_0 (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 2,1,1 -o moved.json");
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli export moved.json --format placement -o -")->out, ==,
                   "{\"mesh\":{\"x\":4,\"y\":4},\"site_of\":[{\"x\":0,\"y\":0},{\"x\":2,\"y\":1,\"chip\":1}],"
                   "\"tasks\":[\"a\",\"b\"]}\n");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli export moved.json --format csv -o -")->out,
                          "task,x,y,chip*a,0,0,0*b,2,1,1*");
  sp_test_run (0, "siteplan-cli export moved.json --format document -o - | cmp - moved.json");
}

static void
test_diff_lists_what_moved (void)
{
  JsonObject *diff;

  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 1,0 -o near.json");
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli diff pair.json pair.json")->out, ==, "No differences.\n");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json near.json")->out,
                          "1 task moved.\n  b  3,0 on chip 0  →  1,0 on chip 0\n*Byte-hops *300 *100  ▼*");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json near.json --json")->out,
                          "*{\"task\":\"b\",\"from\":{\"x\":3,\"y\":0},\"to\":{\"x\":1,\"y\":0}}*");

  diff = sp_test_run_json (1, "siteplan-cli diff pair.json near.json --json");
  g_assert_cmpint (json_object_get_int_member (json_object_get_object_member (diff, "before"), "byte_hops"),
                   ==, 300);
  g_assert_cmpint (json_object_get_int_member (json_object_get_object_member (diff, "after"), "byte_hops"),
                   ==, 100);
}

static void
test_render_draws_by_the_ending (void)
{
  sp_test_write_pair ();
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli render pair.json -o -")->out, "<?xml*</svg>\n");
  sp_test_run (0, "siteplan-cli render pair.json -o a.PNG && head -c 4 a.PNG | grep -qa PNG");
  sp_test_run (0, "siteplan-cli render pair.json -o a.pdf && head -c 4 a.pdf | grep -qa %PDF");
  sp_test_assert_fails ("siteplan-cli render pair.json -o a.gif", "*a.gif*.svg, .png or .pdf*");
}

static void
test_diff_draws_the_difference (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 1,0 -o near.json");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json near.json -o diff.svg")->out,
                          "1 task moved.*");
  sp_test_run (0, "grep -q '</svg>' diff.svg");
  sp_test_run (1, "siteplan-cli render near.json -o - | cmp -s - diff.svg");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json near.json -o -")->out,
                          "<?xml*</svg>\n");
}

static void
test_diff_sees_more_than_moves (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "sed s/100/101/ pair.json >bytes.json; sed s/4x4:2/2x2/ pair.json >small.json;"
                  "sed 's/\"b\"/\"c\"/g' pair.json >renamed.json; "
                  "sed 's/\"site\"/\"pinned\":true,&/' pair.json >pinned.json");

  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json bytes.json")->out,
                          "The workloads differ.*");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json renamed.json")->out,
                          "*b  removed*c  added*");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json pinned.json")->out,
                          "Different tasks are pinned.*");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff small.json pair.json")->out,
                          "The targets differ*Problems lost:*OutOfBounds*");

  /* The flow that is left out must not pass for a saving. */
  g_assert_null (strstr (sp_test_run (1, "siteplan-cli diff pair.json small.json")->out, "▼"));
}

static void
test_diff_sees_all_that_changes_the_time (void)
{
  static const char *const keys[]
      = { "\"read\":true", "\"linked\":true", "\"recorded\":{\"batch\":0,\"first_call\":0,\"last_call\":0}",
          "\"recorded\":{\"legs\":[{\"chip\":0,\"noc\":0,\"exit\":[3,2]},{\"chip\":1,\"noc\":0}]}" };

  sp_test_write_pair ();
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_setenv ("KEY", keys[i], TRUE);
      sp_test_run (0, "sed \"s/.bytes.:/$KEY,&/\" pair.json >other.json");
      sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json other.json")->out,
                              "The workloads differ.*");
    }
}

static void
test_diff_keeps_a_name_to_one_short_line (void)
{
  g_autofree char *letters = g_strnfill (3000, 'n');
  g_autofree char *text = g_strdup_printf (
      "{'siteplan':1,'target':'mesh:2x1','tasks':[{'name':'%s'},{'name':'two\\nlines'}]}", letters);
  const SpOutput *output;

  sp_test_write ("names.json", text);
  sp_test_run (0, "siteplan-cli move names.json 0,0 1,0 -o swapped.json");
  output = sp_test_run (1, "siteplan-cli diff names.json swapped.json");
  sp_test_assert_matches (output->out, "2 tasks moved.\n  nnn*…*\n  two\\nlines *");
  g_assert_cmpuint (strlen (output->out), <, 1000);
}

static void
test_diff_ignores_order_and_spelling (void)
{
  sp_test_write_pair ();
  sp_test_write ("same.json", "{'siteplan':1,'target':{'chips':2,'mesh':{'x':4,'y':4},"
                              "'chip_links':[{'chips':[0,1],'ports':[[3,2],[0,2]]}]},"
                              "'tasks':[{'name':'b','site':{'x':3,'y':0}},{'name':'a','site':{'x':0,'y':0}}],"
                              "'flows':[{'from':'a','to':['b'],'bytes':1e2}]}");
  sp_test_run (0, "siteplan-cli diff pair.json same.json");
}

static void
test_diff_compares_two_placements_of_a_workload (void)
{
  sp_test_write_pair ();
  sp_test_write ("p.json",
                 "{'mesh':{'x':4,'y':4},'site_of':[{'x':0,'y':0},{'x':0,'y':1}],'tasks':['a','b']}");
  sp_test_write ("q.json",
                 "{'mesh':{'x':4,'y':4},'site_of':[{'x':0,'y':0},{'x':0,'y':2}],'tasks':['a','b']}");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff p.json q.json --workload pair.json")->out,
                          "1 task moved.*Byte-hops *100 *200  ▲*");
  sp_test_run (0, "siteplan-cli diff p.json p.json --workload pair.json");
}

static void
test_new_matmul_reads_what_its_sharing_says (void)
{
  sp_test_run (
      0,
      "for sharing in none per-core-block multicast; do"
      "  siteplan-cli new matmul --tiles 4x6x8 --grid 3x2 --sharing $sharing -o $sharing.json || exit; done");
  g_assert_cmpint (sp_test_get_total ("none.json", "operand_tiles"), ==, 384);           /* 2·4·6·8 */
  g_assert_cmpint (sp_test_get_total ("per-core-block.json", "operand_tiles"), ==, 192); /* 3·4·8 + 2·6·8 */
  g_assert_cmpint (sp_test_get_total ("multicast.json", "operand_tiles"), ==, 80);       /* (4 + 6)·8 */
}

static void
test_new_matmul_splits_over_chips (void)
{
  sp_test_run (0, "siteplan-cli new matmul --tiles 4x4x8 --grid 2x2 --sharing multicast --chips 2 --target "
                  "n300 -o m.json");
  sp_test_run (0, "siteplan-cli check m.json");
  g_assert_cmpint (sp_test_get_total ("m.json", "tasks"), ==, 8);
  g_assert_cmpint (sp_test_get_total ("m.json", "operand_tiles"), ==, 64);
  g_assert_cmpint (sp_test_get_total ("m.json", "chip_link_bytes"), >, 0);
}

static void
test_new_matmul_refuses_what_cannot_be (void)
{
  sp_test_assert_fails ("siteplan-cli new matmul --tiles 4x4 --grid 2x2 --sharing none -o -",
                        "*--tiles*MTxNTxKT*“4x4”*");
  sp_test_assert_fails ("siteplan-cli new matmul --tiles 4x4x4 --grid 0x2 --sharing none -o -",
                        "*--grid*“0x2”*");
  sp_test_assert_fails ("siteplan-cli new matmul --tiles 4x4x4 --sharing none -o -",
                        "*--grid WxH is missing*");
  sp_test_assert_fails (
      "siteplan-cli new matmul --tiles 4x4x4 --grid 2x2 --sharing none --chips 3 --target n300 -o -",
      "*chips*");
  sp_test_assert_fails ("siteplan-cli new conv -o -", "*matmul*“conv”*");
}

static void
test_target_prints_a_file_that_it_can_read (void)
{
  sp_test_write_pair ();
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli target")->out, "*n300 *wormhole *");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli target n300")->out, "*Available sites *128\n*");
  g_assert_cmpint (
      json_object_get_int_member (sp_test_run_json (0, "siteplan-cli target n300 --json"), "chips"), ==, 2);

  sp_test_run (0, "siteplan-cli target t3k --json >t.json"
                  " && siteplan-cli export pair.json --target t.json --format document -o file.json"
                  " && siteplan-cli export pair.json --target t3k --format document -o name.json"
                  " && siteplan-cli diff file.json name.json");
}

static void
test_operations (void)
{
  static const char trace[]
      = "[{'proc':'BRISC','sx':1,'sy':1,'type':'READ','noc':'NOC_0','dx':2,'dy':1,'num_bytes':8160}]";

  sp_test_write ("noc_trace_dev0_Add_ID1024.json", trace);
  sp_test_write ("noc_trace_dev0_Cut_ID2048.json", "[{");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli ops .")->out,
                          "*1   Add *a lower bound\n2   Cut *not read\n");
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (
                        sp_test_run_json (0, "siteplan-cli ops . --json"), "operations")),
                    ==, 2);
  g_assert_cmpint (sp_test_get_total (". --op add", "bytes"), ==, 8160);
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost . --op 1")->out,
                          "*These figures are a lower bound*");
  sp_test_assert_fails ("siteplan-cli cost .", "*holds 2 operations*--op*");
  sp_test_assert_fails ("siteplan-cli export . --op 1 --format csv -o noc_trace_dev0_Add_ID1024.json",
                        "*this is the input*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cli/commands/cost-prints-every-total", test_cost_prints_every_total);
  g_test_add_func ("/cli/commands/cost-is-exact-past-what-a-double-holds",
                   test_cost_is_exact_past_what_a_double_holds);
  g_test_add_func ("/cli/commands/cost-succeeds-where-check-finds-an-error",
                   test_cost_succeeds_where_check_finds_an_error);
  g_test_add_func ("/cli/commands/only-an-unedited-trace-has-measured-cycles",
                   test_only_an_unedited_trace_has_measured_cycles);
  g_test_add_func ("/cli/commands/export-writes-the-chip-only-where-it-is-not-0",
                   test_export_writes_the_chip_only_where_it_is_not_0);
  g_test_add_func ("/cli/commands/diff-lists-what-moved", test_diff_lists_what_moved);
  g_test_add_func ("/cli/commands/render-draws-by-the-ending", test_render_draws_by_the_ending);
  g_test_add_func ("/cli/commands/diff-draws-the-difference", test_diff_draws_the_difference);
  g_test_add_func ("/cli/commands/diff-sees-more-than-moves", test_diff_sees_more_than_moves);
  g_test_add_func ("/cli/commands/diff-sees-all-that-changes-the-time",
                   test_diff_sees_all_that_changes_the_time);
  g_test_add_func ("/cli/commands/diff-keeps-a-name-to-one-short-line",
                   test_diff_keeps_a_name_to_one_short_line);
  g_test_add_func ("/cli/commands/diff-ignores-order-and-spelling", test_diff_ignores_order_and_spelling);
  g_test_add_func ("/cli/commands/diff-compares-two-placements-of-a-workload",
                   test_diff_compares_two_placements_of_a_workload);
  g_test_add_func ("/cli/commands/new-matmul-reads-what-its-sharing-says",
                   test_new_matmul_reads_what_its_sharing_says);
  g_test_add_func ("/cli/commands/new-matmul-splits-over-chips", test_new_matmul_splits_over_chips);
  g_test_add_func ("/cli/commands/new-matmul-refuses-what-cannot-be", test_new_matmul_refuses_what_cannot_be);
  g_test_add_func ("/cli/commands/target-prints-a-file-that-it-can-read",
                   test_target_prints_a_file_that_it_can_read);

  g_test_add_func ("/cli/a-folder-s-operations-are-listed-and-chosen", test_operations);
  return g_test_run ();
}
