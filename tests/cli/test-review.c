/* The gate, moved tensors, the graph and the report. */
#include "tests/cli/sp-test-shell.h"

#define HOSTILE "</td><script>alert(1)</script><img src=x onerror=y>&amp;"

/* One task that computes for @cycles, and so takes just that long. */
static void
write_job (const char *name, guint cycles, const char *more)
{
  g_autofree char *text = g_strdup_printf (
      "{'siteplan':1,'target':'mesh:2x2','tasks':[{'name':'a','site':{'x':0,'y':0},'compute_cycles':%u}]%s}",
      cycles, more);

  sp_test_write (name, text);
}

static void
test_gate_allows_just_the_percentage (void)
{
  write_job ("old.json", 1000, "");
  write_job ("new.json", 1100, "");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff old.json new.json --fail-above 9.9")->out,
                          "*Failed. The time rose by 10 %, and may rise by 9.9 %.\n");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli diff old.json new.json --fail-above 10%")->out,
                          "*Passed.*");
  sp_test_run (0, "siteplan-cli diff new.json old.json --fail-above 0");
  sp_test_run (0, "siteplan-cli diff old.json old.json --fail-above 0");
  sp_test_run (1, "siteplan-cli diff new.json old.json");
  g_assert_false (json_object_get_boolean_member (
      json_object_get_object_member (
          sp_test_run_json (1, "siteplan-cli diff old.json new.json --fail-above 0 --json"), "gate"),
      "passed"));

  sp_test_assert_fails ("siteplan-cli diff old.json new.json --fail-above -1", "*--fail-above*");
  sp_test_assert_fails ("siteplan-cli diff old.json new.json --fail-above nan", "*--fail-above*");
  sp_test_assert_fails ("siteplan-cli diff old.json new.json --fail-above 2,5", "*--fail-above*“2,5”*");
}

static void
test_gate_compares_time_and_not_cycles (void)
{
  write_job ("old.json", 1000, "");
  sp_test_run (
      0,
      "siteplan-cli target mesh:2x2 --json | sed -E 's/\"clock_ghz\": *[0-9.]+/\"clock_ghz\":0.5/' >slow.json"
      "&& siteplan-cli export old.json --target slow.json --format document -o new.json");
  sp_test_run (1, "siteplan-cli diff old.json new.json --fail-above 99");
  sp_test_run (0, "siteplan-cli diff old.json new.json --fail-above 100");
}

static void
test_gate_takes_no_gap_for_a_saving (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli move pair.json b 9,9 --force -o off.json");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff pair.json off.json --fail-above 50")->out,
                          "*Failed. There is a new error, OutOfBounds.\n");
  sp_test_run (0, "siteplan-cli diff off.json pair.json --fail-above 0");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli diff off.json off.json --fail-above 0")->out,
                          "*incomplete*");

  write_job ("old.json", 1000, "");
  write_job ("bound.json", 10, ",'lower_bound':true");
  write_job ("worse.json", 2000, ",'lower_bound':true");
  write_job ("unknown.json", 0, ",'traffic_unknown':true");
  sp_test_assert_fails ("siteplan-cli diff old.json bound.json --fail-above 5",
                        "*cannot be judged*leaves out*");
  sp_test_assert_fails ("siteplan-cli diff old.json unknown.json --fail-above 5",
                        "*cannot be judged*no traffic*");
  sp_test_run (1, "siteplan-cli diff old.json worse.json --fail-above 5");
}

static void
test_diff_lists_moved_tensors (void)
{
  g_autofree char *seed = g_test_build_filename (G_TEST_DIST, "fuzz/seeds/artifact/mcast_2x2.json", NULL);
  g_autofree char *command = g_strdup_printf (
      "cp '%s' a.json && sed -E 's/(\"space\": *)\"Dram\"/\\1\"Sram\"/' a.json >b.json", seed);

  sp_test_run (0, command);
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff a.json b.json")->out,
                          "*moved to another memory.\n  a  Dram on chip 0  →  Sram on chip 0\n*");

  write_job ("here.json", 0, ",'flows':[{'from':{'memory':0},'to':['a'],'bytes':8,'label':'W'}]");
  write_job ("there.json", 0, ",'flows':[{'from':{'memory':'all'},'to':['a'],'bytes':8,'label':'W'}]");
  write_job ("more.json", 0, ",'flows':[{'from':{'memory':0},'to':['a'],'bytes':9,'label':'W'}]");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff here.json there.json --json")->out,
                          "*{\"tensor\":\"W\",\"from\":\"memory 0\",\"to\":\"memory\"}*");
  g_assert_null (strstr (sp_test_run (1, "siteplan-cli diff here.json more.json")->out, "tensor"));
}

static void
test_render_has_views (void)
{
  sp_test_write_pair ();
  sp_test_run (0, "siteplan-cli render pair.json --view placement -o a.svg && siteplan-cli render pair.json "
                  "-o - | cmp - a.svg");
  sp_test_assert_fails ("siteplan-cli render pair.json --view grahp -o a.svg", "*did you mean “graph”*");
#ifdef SP_HAVE_DOT
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli render pair.json --view graph -o -")->out,
                          "<?xml*>100*B</text>*>a</text>*>b</text>*</svg>\n");
#else
  sp_test_assert_fails ("siteplan-cli render pair.json --view graph -o -", "*without Graphviz*");
#endif
}

typedef struct
{
  GString *text;
  guint n_pictures;
} Reading;

static void
check_element (GMarkupParseContext *context,
               const char *name,
               const char **keys,
               const char **values,
               gpointer data,
               GError **error)
{
  static const char *const inert[]
      = { "html", "head",  "meta", "style", "title", "body", "h1",     "h2", "h3",
          "p",    "table", "tr",   "th",    "td",    "img",  "footer", NULL };
  static const char *const plain[]
      = { "charset", "http-equiv", "content", "name", "class", "alt", "src", NULL };

  g_assert_true (g_strv_contains (inert, name));
  for (guint i = 0; keys[i] != NULL; i++)
    {
      g_assert_true (g_strv_contains (plain, keys[i]));
      if (g_str_equal (keys[i], "src"))
        {
          g_assert_true (g_str_has_prefix (values[i], "data:image/svg+xml;base64,PD94bWw"));
          ((Reading *) data)->n_pictures++;
        }
    }
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  g_string_append_c (g_string_append_len (((Reading *) data)->text, text, (gssize) length), '|');
}

/* Asserts that the page is well formed and inert, and returns its text. */
static char *
read_page (const char *command, guint n_placements)
{
  static const GMarkupParser parser = { .start_element = check_element, .text = collect_text };
  Reading reading = { g_string_new (NULL) };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &reading, NULL);

  g_assert_true (g_markup_parse_context_parse (context, sp_test_run (0, command)->out, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
#ifdef SP_HAVE_DOT
  reading.n_pictures--;
#endif
  g_assert_cmpuint (reading.n_pictures, ==, n_placements);
  g_string_replace (reading.text, "\n|", "", 0);
  return g_string_free (reading.text, FALSE);
}

static void
test_report_keeps_text_as_text (void)
{
  g_autofree char *text = NULL;

  sp_test_write (
      "<i>.json",
      "{'siteplan':1,'name':'N" HOSTILE "','target':{'name':'T" HOSTILE "','mesh':{'x':2,'y':2}},"
      "'assumptions':['A" HOSTILE "\\u0001\\uffff'],"
      "'remarks':[{'group':'<g>','text':'R" HOSTILE "'},{'link':'<l>','text':'gone'}],"
      "'tasks':[{'name':'<a>','group':'<g>','site':{'x':0,'y':0}},{'name':'<b>','site':{'x':1,'y':0}}],"
      "'flows':[{'from':{'memory':'all'},'to':['<a>'],'bytes':64,'label':'" HOSTILE "'}]}");
  sp_test_run (0, "siteplan-cli move '<i>.json' '<b>' 7,7 --force -o new.json");
  text = read_page ("siteplan-cli report new.json --against '<i>.json' -o -", 2);

  sp_test_assert_matches (text, "*|N" HOSTILE "|*T" HOSTILE "*");
  sp_test_assert_matches (text, "*Group “<g>”|R" HOSTILE "|*Link “<l>” (not on this target)|gone|*");
  sp_test_assert_matches (
      text, "*Problems|*Error|OutOfBounds|*<b>*Change against <i>.json|*<b>|1,0 on chip 0|7,7 on chip 0|*");
  sp_test_assert_matches (text, "*Assumptions|A" HOSTILE "\ufffd\ufffd|*");
  sp_test_assert_matches (text, "*incomplete, so no change is given*");
}

static void
test_report_gives_the_figures_and_their_change (void)
{
  g_autofree char *alone = NULL;
  g_autofree char *against = NULL;
  g_autofree char *streamed = NULL;

  sp_test_write_pair ();
  sp_test_write ("near.csv", "task,x,y\nb,1,0\n");
  alone = read_page ("siteplan-cli report pair.json -o -", 1);
  against = read_page ("siteplan-cli report pair.json --placement near.csv --against pair.json -o -", 2);
  sp_test_assert_matches (alone, "*Byte-hops|300*B|300|*hardware*The reason for the time|*No problems.*");
  sp_test_assert_matches (against, "*Byte-hops|300*B|100*B|▼*−67*%|*");

  write_job ("stream.json", 1000, ",'iterations':3");
  streamed = read_page ("siteplan-cli report stream.json -o -", 1);
  sp_test_assert_matches (streamed,
                          "*Estimated time|*|3000 cycles|*One pass|*|1000 cycles|*Interval|*|1000 cycles|*");

  sp_test_run (0, "cp pair.json old.json");
  sp_test_assert_fails ("siteplan-cli report pair.json -o pair.json", "*this is the input*");
  sp_test_assert_fails ("siteplan-cli report pair.json --against old.json -o old.json",
                        "*this is the input*");
  sp_test_assert_fails ("siteplan-cli report pair.json -o out.pdf", "*a report is HTML*");
  sp_test_run (0, "cp \"$G_TEST_SRCDIR/formats/artifacts/mcast_2x2.json\" a.json");
  sp_test_write ("a.json.remarks.json", "{'remarks':['mine']}");
  sp_test_assert_fails ("siteplan-cli report a.json -o a.json.remarks.json", "*this is the input*");
  sp_test_assert_fails ("siteplan-cli report pair.json --against absent.json -o out.html", "*absent.json*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/review/the-gate-allows-just-the-percentage", test_gate_allows_just_the_percentage);
  g_test_add_func ("/review/the-gate-compares-time-and-not-cycles", test_gate_compares_time_and_not_cycles);
  g_test_add_func ("/review/the-gate-takes-no-gap-for-a-saving", test_gate_takes_no_gap_for_a_saving);
  g_test_add_func ("/review/diff-lists-moved-tensors", test_diff_lists_moved_tensors);
  g_test_add_func ("/review/render-has-views", test_render_has_views);
  g_test_add_func ("/review/a-report-keeps-text-as-text", test_report_keeps_text_as_text);
  g_test_add_func ("/review/a-report-gives-the-figures-and-their-change",
                   test_report_gives_the_figures_and_their_change);
  return g_test_run ();
}
