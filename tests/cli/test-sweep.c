/* Sweeps. With the default rates, a flow takes its bytes / 32 cycles, and one more for each hop. */
#include "tests/cli/sp-test-shell.h"

/* @columns are for cut(1), and come before any that has a comma. */
static void
assert_table (const char *arguments, const char *columns, const char *expected)
{
  g_autofree char *command
      = g_strdup_printf ("siteplan-cli sweep %s -o out.csv && cut -d, -f%s out.csv", arguments, columns);

  g_assert_cmpstr (sp_test_run (0, command)->out, ==, expected);
}

/* 3,200 bytes over three hops. */
static void
write_line (void)
{
  sp_test_write ("line.json",
                 "{'siteplan':1,'target':'mesh:4x4:2','tasks':[{'name':'a','site':{'x':0,'y':0}},"
                 "{'name':'b','site':{'x':3,'y':0}}],"
                 "'flows':[{'from':'a','to':['b'],'bytes':3200}]}");
}

static void
test_first_key_is_slowest (void)
{
  write_line ();
  assert_table (
      "line.json --vary link_bytes_per_cycle=8,16 --vary ' Hop_Cycles = 1, 10 ,.5'", "1,2,4,11",
      "link_bytes_per_cycle,hop_cycles,byte_hops,cycles\n"
      "8,1,9600,403\n8,10,9600,430\n8,.5,9600,401.5\n16,1,9600,203\n16,10,9600,230\n16,.5,9600,201.5\n");
}

static void
test_keys_reach_into_lists (void)
{
  sp_test_write ("far.json",
                 "{'siteplan':1,'target':{'chips':2,'mesh':{'x':1,'y':1},'memories':[{},{}],"
                 "'chip_links':[{'chips':[0,1],'bytes_per_cycle':10,'latency_cycles':0}]},"
                 "'tasks':[{'name':'a'},{'name':'b'}],'flows':[{'from':'a','to':['b'],'bytes':1000}]}");
  assert_table ("far.json --vary chip_links.latency_cycles=0,700 --vary 'chip_links[0].bytes_per_cycle=10,5'",
                "11", "cycles\n100\n200\n800\n900\n");
  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli sweep far.json --vary chip_links.failed=False,true -o -")->out,
      "*,error\nFalse,*,true,false,true,\ntrue,*,false,false,true,*NoRoute: *");
  sp_test_run (
      0, "siteplan-cli sweep far.json --vary memories.bytes_per_cycle=1,2 --vary site_memory_bytes=1MiB "
         "--vary 'interconnect=[],[\"Crossbar\",\"GlobalMemory\"]' --vary chip_routing=balanced -o -");

  /* One chip has no cable to change. */
  assert_table ("far.json --vary target=mesh:2x1,mesh:1x1:2 --vary chip_links.latency_cycles=5", "1,6",
                "target,chip_link_bytes\nmesh:2x1,0\nmesh:1x1:2,1000\n");
}

static void
test_cables_follow_the_chips (void)
{
  sp_test_write ("ends.json", "{'siteplan':1,'target':'mesh:1x1:2','tasks':[{'name':'a'},"
                              "{'name':'b','site':{'x':0,'y':0,'chip':2}}],"
                              "'flows':[{'from':'a','to':['b'],'bytes':1000}]}");
  assert_table ("ends.json --vary chips=3,5", "1,5", "chips,chip_link_bytes\n3,2000\n5,2000\n");
  g_assert_cmpstr (sp_test_run (0, "head -1 out.csv | tr , '\\n' | grep -cx chips")->out, ==, "1\n");
}

static void
test_rows_equal_cost (void)
{
  static const char *const targets[] = { "mesh:2x2", "mesh:8x1", "n300", "slow.json" };
  g_auto (GStrv) lines = NULL;
  g_auto (GStrv) names = NULL;

  /* No task has a site, so each target seats them in its own way. */
  sp_test_write ("graph.csv", "source,target,bytes\na,d,6400\nb,c,100\nc,d,900\n");
  sp_test_write ("slow.json", "{'mesh':{'x':3,'y':3},'link_bytes_per_cycle':3}");
  lines = g_strsplit (sp_test_run (0, "siteplan-cli sweep graph.csv --schedule dataflow -o - "
                                      "--vary target=mesh:2x2,mesh:8x1,n300,slow.json")
                          ->out,
                      "\n", -1);
  names = g_strsplit (lines[0], ",", -1);
  g_assert_true (g_strv_contains ((const char *const *) names, "breakdown.links"));

  for (guint row = 0; row < G_N_ELEMENTS (targets); row++)
    {
      g_autofree char *command = g_strconcat (
          "siteplan-cli cost graph.csv --schedule dataflow --json --target ", targets[row], NULL);
      JsonObject *cost = sp_test_run_json (0, command);
      g_auto (GStrv) cells = g_strsplit (lines[row + 1], ",", -1);

      g_assert_cmpstr (cells[0], ==, targets[row]);
      for (guint i = 1; !g_str_equal (names[i], "schedule"); i++)
        g_assert_cmpfloat_with_epsilon (g_ascii_strtod (cells[i], NULL),
                                        json_object_get_double_member (cost, names[i]), 1e-9);
      g_assert_true (g_strv_contains ((const char *const *) cells, "dataflow"));
    }
}

static void
write_model (void)
{
  sp_test_write ("config.json", "{'model_type':'llama','hidden_size':2048,'intermediate_size':8192,"
                                "'num_hidden_layers':16,'num_attention_heads':32,'num_key_value_heads':8,"
                                "'vocab_size':32000}");
  sp_test_run (0, "siteplan-cli new transformer --config config.json --target n300 -o model.json");
}

static void
test_model_is_made_for_each_machine (void)
{
  static const char *const targets[] = { "n150", "n300", "t3k" };
  g_auto (GStrv) lines = NULL;
  g_auto (GStrv) names = NULL;
  guint column = 0;

  write_model ();
  lines = g_strsplit (sp_test_run (0, "siteplan-cli sweep model.json --vary target=n150,n300,t3k -o - "
                                      "| sed 's/\"[^\"]*\"//g'")
                          ->out,
                      "\n", -1);
  names = g_strsplit (lines[0], ",", -1);
  while (!g_str_equal (names[column], "tokens_per_second_per_user"))
    column++;

  for (guint row = 0; row < G_N_ELEMENTS (targets); row++)
    {
      g_autofree char *command = g_strdup_printf (
          "siteplan-cli new transformer --config config.json --target %s -o - | siteplan-cli cost - --json",
          targets[row]);
      g_auto (GStrv) cells = g_strsplit (lines[row + 1], ",", -1);

      g_assert_cmpfloat_with_epsilon (
          g_ascii_strtod (cells[column], NULL),
          json_object_get_double_member (sp_test_run_json (0, command), names[column]), 1e-9);
      g_assert_true (g_str_has_suffix (lines[row + 1], ","));
    }

  sp_test_run (0, "siteplan-cli sweep model.json --vary target=n150,n300 -o p.svg "
                  "&& grep -q '>Tokens per second per user<' p.svg && ! grep -q hardware p.svg");
  sp_test_run (0, "siteplan-cli sweep model.json --vary target=n150,gpu,sn50 -o p.svg "
                  "&& grep -q '>Never compared with hardware: gpu, sn50.<' p.svg");
  sp_test_run (0, "siteplan-cli sweep model.json --vary batch=1,32 --vary chips=2,4 -o p.svg "
                  "&& grep -q '>Never compared with hardware: chips = 4.<' p.svg");
  sp_test_run (0, "siteplan-cli sweep model.json --vary target=n150,n300 --vary chips=1,2 -o p.svg "
                  "&& grep -q '>Some of these were never compared' p.svg");
  sp_test_run (0, "siteplan-cli sweep model.json --vary clock_ghz=2,4 -o p.svg "
                  "&& grep -q '>None of these was compared with hardware.<' p.svg");
}

static void
test_options_are_keys (void)
{
  g_autofree char *expected = NULL;

  write_model ();
  expected = g_strdup (
      sp_test_run (0, "echo cycles; for b in 1 32; do for c in 1 2; do siteplan-cli new transformer "
                      "--config config.json --target n300 --batch $b --chips $c --context 4096 -o - "
                      "| siteplan-cli cost - --json | sed -n 's/^ *\"cycles\": *\\(.*\\),/\\1/p'; done; done")
          ->out);
  assert_table ("model.json --vary batch=1,32 --vary chips=1,2 --vary context=4096", "12", expected);

  sp_test_assert_matches (sp_test_run (0, "siteplan-cli sweep model.json --vary batch=0,1 -o -")->out,
                          "batch,*\n0,,,*from 1 to 65535*\n1,*,true,\n");
  sp_test_assert_fails ("siteplan-cli sweep model.json --vary batch=0,1.5 -o -",
                        "*batch = 0: *from 1 to 65535*");
  sp_test_assert_fails ("siteplan-cli sweep model.json --vary contxt=1 -o -", "*did you mean “context”*");
  sp_test_assert_fails ("siteplan-cli sweep model.json --vary grid=2x2 -o -", "*only in*“new matmul”*");
  sp_test_assert_fails ("sed 's/\"users\": *1/&0/' model.json | siteplan-cli sweep - --vary batch=1,8 -o -",
                        "*“batch” cannot be varied*edited after*");
}

/* A task for each place in the grid, on each chip. The machine has two chips until four are asked for. */
static void
test_machine_grows_for_its_generator (void)
{
  sp_test_run (
      0,
      "siteplan-cli new matmul --tiles 4x4x4 --grid 1x1 --sharing multicast --target mesh:2x2:2 -o m.json");
  sp_test_run (0, "siteplan-cli sweep m.json --vary grid=2x1,2x2 --vary chips=1,2,4 -o out.csv");
  g_assert_cmpstr (
      sp_test_run (0, "cut -d, -f$(head -1 out.csv | tr , '\\n' | grep -nx tasks | cut -d: -f1) out.csv")
          ->out,
      ==, "tasks\n2\n4\n8\n4\n8\n16\n");
}

static void
test_work_on_a_generated_document_is_kept (void)
{
  g_autofree char *expected = NULL;
  gint64 fresh;
  gint64 moved;

  sp_test_run (
      0, "siteplan-cli new matmul --tiles 2x2x2 --grid 2x1 --sharing multicast --target mesh:8x1 -o new.json "
         "&& siteplan-cli move new.json 1,0 7,0 -o moved.json --force");
  fresh = sp_test_get_total ("new.json", "byte_hops");
  moved = sp_test_get_total ("moved.json", "byte_hops");
  g_assert_cmpint (moved, >, fresh);

  /* The moved task would be off the smaller machine. */
  expected = g_strdup_printf ("byte_hops\n%d\n%d\n", (int) moved, (int) fresh);
  assert_table ("moved.json --vary mesh.x=8,4", "3", expected);

  sp_test_assert_matches (
      sp_test_run (0, "sed '0,/\"name\":\"[^\"]*\",\"site\"/s//\"memory_bytes\":1,&/' new.json >edited.json "
                      "&& siteplan-cli sweep edited.json --vary mesh.x=8 -o -")
          ->err,
      "*edited after it was generated*");
  sp_test_assert_matches (
      sp_test_run (0, "sed '1a \"constraints\":[{\"kind\":\"one-chip\"}],' new.json >bound.json "
                      "&& siteplan-cli sweep bound.json --vary mesh.x=8 -o -")
          ->err,
      "*edited after it was generated*");
}

static void
test_failure_is_a_row (void)
{
  const SpOutput *output;

  sp_test_write ("bare.json", "{'siteplan':1,'tasks':[{'name':'a'},{'name':'b'}],"
                              "'flows':[{'from':'a','to':['b'],'bytes':64}]}");
  output = sp_test_run (0, "siteplan-cli sweep bare.json --vary target=mesh:1x1,mesh:2x1 -o -");
  sp_test_assert_matches (output->out, "target,bytes,*,error\nmesh:1x1,,,*site*\nmesh:2x1,64,64,*,true,\n");
  sp_test_assert_matches (output->err, "*1 combination of 2 has an error:\n  target = mesh:1x1: *");
}

static void
test_refused_value_is_a_row (void)
{
  write_line ();
  assert_table ("line.json --vary link_bytes_per_cycle=0,fast,32", "1,10",
                "link_bytes_per_cycle,cycles\n0,\nfast,\n32,103\n");
  sp_test_assert_matches (sp_test_run (0, "cat out.csv")->out,
                          "*\n0,,,*link_bytes_per_cycle*\nfast,,,*expected a number*\n32,*,true,\n");
  sp_test_run (0, "siteplan-cli sweep line.json --vary link_bytes_per_cycle=0,16,32 -o p.svg "
                  "&& grep -q '1 combination has no point' p.svg");

  /* In a file, this value would be passed over with a note. */
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli sweep line.json --vary flit_bytes=many,32 -o -")->out,
                          "*\nmany,,,*a number*\n32,*,true,\n");
}

static void
test_each_is_placed (void)
{
  write_line ();
  assert_table ("line.json --vary target=mesh:4x4,mesh:2x1 --place 0.2", "1,3,10",
                "target,byte_hops,cycles\nmesh:4x4,3200,101\nmesh:2x1,3200,101\n");

  sp_test_write ("near.csv", "task,x,y\nb,2,0\n");
  assert_table ("line.json --placement near.csv --vary hop_cycles=7", "10", "cycles\n114\n");
  assert_table ("- --vary hop_cycles=7 <line.json", "10", "cycles\n121\n");
}

static void
test_mistakes_come_first (void)
{
  static const char *const mistakes[][2] = {
    { "", "*--vary*" },
    { "--vary hop_cycles", "*KEY=V,V*“hop_cycles”*" },
    { "--vary =1", "*which key*" },
    { "--vary hop_cycles=1,,2", "*value of “hop_cycles” is missing*" },
    { "--vary hop_cycles=1 --vary HOP_cycles=2", "*twice*" },
    { "--vary hop_cylces=1", "*did you mean “hop_cycles”*" },
    { "--vary targets=n150", "*did you mean “target”*" },
    { "--vary chip_link.latency_cycles=1", "*did you mean “chip_links”*" },
    { "--vary chip_links.latency_cycle=1", "*did you mean “latency_cycles”*" },
    { "--vary chip_links.9.failed=true", "*nothing at*" },
    { "--vary colour=red", "*no key “colour”*" },
    { "--target mesh:4x4 --vary chip_links.latency_cycles=1", "*mesh:4x4 has nothing at*" },
    { "--vary hop_cycles=1,2 --vary link_bytes_per_cycle=fast,0",
      "siteplan-cli: hop_cycles = 1, link_bytes_per_cycle = fast: expected a number*" },
    { "--vary batch=1,8", "*“batch” can be varied only in a document that “new transformer” made*" },
    { "--vary flit_bytes=many", "*flit_bytes=many: *a number*" },
    { "--vary chip_routing=balansed", "*“balanced”*" },
    { "--vary target=n150,n30", "*no target “n30”*" },
    { "--vary target=n150 --target n300", "*not both*" },
    { "--vary hop_cycles=1 --place 0", "*--place*" },
    { "--vary hop_cycles=$(seq -s, 101) --vary launch_cycles=$(seq -s, 100)", "*10100 combinations*10000*" },
  };

  write_line ();
  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autofree char *command
          = g_strconcat ("siteplan-cli sweep line.json -o out.csv ", mistakes[i][0], NULL);

      sp_test_assert_fails (command, mistakes[i][1]);
    }

  sp_test_run (1, "test -e out.csv");
  sp_test_assert_fails ("siteplan-cli sweep line.json --vary hop_cycles=1 -o out.xlsx", "*.csv*.svg*");
  sp_test_write ("graph.csv", "source,target,bytes\na,b,64\n");
  sp_test_assert_fails ("siteplan-cli sweep graph.csv --vary hop_cycles=1 -o graph.csv",
                        "*this is the input*");
}

static void
test_text_stays_text (void)
{
  sp_test_write (
      "odd.json",
      "{'siteplan':1,'name':'<b>&','target':'mesh:1x1','tasks':[{'name':'=SUM(1,2)','compute_cycles':5}]}");
  sp_test_write ("@<t>.json", "{'mesh':{'x':1,'y':1}}");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli sweep odd.json --vary 'target=@<t>.json' -o -")->out,
                          "*\n'@<t>.json,*,\"'=SUM(1,2)\",*");
  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli sweep odd.json --vary 'target=@<t>.json' -o p.svg && grep '^<text' p.svg")
          ->out,
      "*>&lt;b&gt;&amp;<*>@&lt;t&gt;.json<*");
}

static void
test_plot_is_labelled (void)
{
  write_line ();

  /* The slowest is 3,200 / 2 + 3 cycles at 1 GHz, so the scale ends at 2 µs. */
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli sweep line.json --vary target=mesh:4x4,mesh:2x2 "
                                   "--vary link_bytes_per_cycle=2,4,16,8 -o p.svg 2>/dev/null"
                                   "&& sed -n 's/^<text[^>]*>\\(.*\\)<.text>/\\1/p' p.svg | tr '\\n' '|'")
                       ->out,
                   ==,
                   "line.json|4 combinations have no point; the table says why.|"
                   "None of these was compared with hardware.|target|mesh:4x4|mesh:2x2|"
                   "Estimated time (µs)|0|0.5|1|1.5|2|2|4|8|16|"
                   "link_bytes_per_cycle (bytes per cycle), on a logarithmic scale|");
  sp_test_run (0,
               "siteplan-cli sweep line.json --vary hop_cycles=1 -o p.PNG && head -c4 p.PNG | grep -qa PNG");
  sp_test_run (
      0, "siteplan-cli sweep line.json --vary target=mesh:1x1 -o p.pdf && head -c4 p.pdf | grep -qa PDF");
}

/* The placer cannot prove any placement of this graph the best, so only the signal ends the run. */
static void
test_terminal_shows_progress (void)
{
  g_autoptr (GString) graph = g_string_new ("source,target,bytes\n");

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (graph, "t%u,t%u,%u\n", i % 60, (i % 60 + 1 + i * i % 59) % 60, 100 + i);
  sp_test_write ("graph.csv", graph->str);
  sp_test_assert_matches (
      sp_test_run (0, "(until grep -qs 'of 2 done' screen; do sleep 0.05; done; kill -INT $(cat pid)) & "
                      "script -qefc 'echo $$ >pid; exec siteplan-cli sweep graph.csv --vary hop_cycles=1,2 "
                      "--place 3600 -o out.csv' screen </dev/null; cat out.csv")
          ->out,
      "\r\033[K0 of 2 done*\r\033[Ksiteplan-cli: *interrupted with 0 of 2 done*,error\n1,,*not run*\n2,,*not "
      "run*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sweep/the-first-key-is-slowest", test_first_key_is_slowest);
  g_test_add_func ("/sweep/keys-reach-into-lists", test_keys_reach_into_lists);
  g_test_add_func ("/sweep/cables-follow-the-chips", test_cables_follow_the_chips);
  g_test_add_func ("/sweep/rows-equal-cost", test_rows_equal_cost);
  g_test_add_func ("/sweep/a-model-is-made-for-each-machine", test_model_is_made_for_each_machine);
  g_test_add_func ("/sweep/a-generators-options-are-keys", test_options_are_keys);
  g_test_add_func ("/sweep/a-machine-grows-for-its-generator", test_machine_grows_for_its_generator);
  g_test_add_func ("/sweep/work-on-a-generated-document-is-kept", test_work_on_a_generated_document_is_kept);
  g_test_add_func ("/sweep/a-failure-is-a-row", test_failure_is_a_row);
  g_test_add_func ("/sweep/a-refused-value-is-a-row", test_refused_value_is_a_row);
  g_test_add_func ("/sweep/each-is-placed", test_each_is_placed);
  g_test_add_func ("/sweep/mistakes-come-first", test_mistakes_come_first);
  g_test_add_func ("/sweep/text-stays-text", test_text_stays_text);
  g_test_add_func ("/sweep/the-plot-is-labelled", test_plot_is_labelled);
  g_test_add_func ("/sweep/a-terminal-shows-progress-until-ctrl-c", test_terminal_shows_progress);
  return g_test_run ();
}
