#include "model/formats/graph/sp-dot-reader.h"
#include "tests/formats/sp-test-files.h"

/* a → b 4096 and b → c 10, on the 2 × 2 mesh: one hop and two. */
static void
assert_is_noticed_sample (const char *name, const char *text, guint n_notices)
{
  g_autoptr (SpDocument) document = sp_test_open_text (name, text);
  g_autofree char *csv = sp_test_export (document, SP_FORMAT_CSV);

  g_test_message ("%s", text);
  g_assert_cmpstr (csv, ==, "task,x,y,chip\na,0,0,0\nb,1,0,0\nc,0,1,0\n");
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 4096 + 2 * 10);
  g_assert_cmpuint (sp_document_get_info (document)->notices->len, ==, n_notices);
}

static void
assert_is_sample (const char *name, const char *text)
{
  assert_is_noticed_sample (name, text, 0);
}

static void
assert_noticed (const char *text, guint64 bytes, const char *notice)
{
  g_autoptr (SpDocument) document = sp_test_open_text ("graph", text);
  g_autofree char *notices = sp_test_join_notices (sp_document_get_info (document)->notices);

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, bytes);
  sp_test_assert_contains (notices, notice);
}

static void
test_tables (void)
{
  static const char *const tables[] = {
    "source,target,bytes\na,b,4096\nb,c,10\n",
    "\xef\xbb\xbf\"Source\",\"Target\",\"Bytes\"\r\n\"a\",\"b\",\"4096\"\r\n\"b\",\"c\",\"10\"",
    "Weight;To;From\r4096,0;b;a\r10;c;b\r",

    "[draft] The 5\" graph, from a to c\n\nsource,target,bytes\na,b,4096\n# the last\nb,c,10\n",

    "sep=|\nsource|target|bytes\na|b|4096\nsource|target|bytes\nb|c|10\n",
    "# source,target,bytes\na,b,4096\n# a,c,7\n # the 5\" one, too\nb,c,10\n# end",
    "graph of flows\nsource,target,bytes\na,b,4096\nb,c,10\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    assert_is_sample ("edges.csv", tables[i]);

  assert_is_noticed_sample (
      "edges.csv", "src\tnote\tdst\tSize (bytes)\na\t\tb\t4.096e3\n\t\t\t\nb\t\"two\nlines\"\tc\t10.000000\n",
      1);
  assert_is_noticed_sample ("edges.csv",
                            "source , target , weight, bytes,\n \n a , b ,1, 4096,\nb,c,1,10.000,\n,,\n", 1);
  assert_noticed ("source,target,heft\na,b,5\nb,c,5\n", 2, "“heft”. To read one as the size");
  assert_noticed ("source,target\nload,b\nLoad.,b\n", 2, "“load” and “Load.” look alike");
  assert_noticed ("source,target\n\xc3\xa9,e\xcc\x81\n", 1, "look alike");
}

static void
test_bad_tables (void)
{
  static const char *const cases[][2] = {
    { "a,b,c\n", "line 1: expected a table with a header such as “source,target,bytes”, found “a,b,c”" },
    { "source,target\n", "no nodes" },
    { "source,target,bytes\na,b,\"1,024\"\n", "line 2, column “bytes”: “1,024” is ambiguous" },
    { "source;target;bytes\na;b;1.000\n", "“1.000” is ambiguous" },
    { "source,target,bytes\n\na,b,1,024\n", "line 3: the row has 4 cells but the header has 3" },
    { "source,target,bytes\na,b,-1\n", "found “-1”" },
    { "source,target,bytes\na,b,18446744073709551615\n# x\nb,a,1\n", "line 4: the sum" },
    { "source,target,bytes\na,b,5 kg\n", "found “5 kg”" },
    { "source,target,bytes\na,b,1\nb,,1\n", "line 3, column “target”: the cell is empty" },
    { "source,target,bytes\na,\"b,1\nc,d,2\n", "line 2: a quotation mark is not closed" },
    { "source,target,weight,size\na,b,1,2\n", "either “weight” or “size”" },
    { "source,target\ncaf\xe9,b\n", "line 2: this is not UTF-8" },
    { "task,x,y,chip\na,0,0,0\n", "--placement" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    sp_test_assert_refused ("edges.csv", cases[i][0], cases[i][1]);
}

static void
test_too_many_tasks (void)
{
  g_autoptr (GFile) file = sp_test_write_file ("edges.csv", "from,to\na,b\nb,c\n", -1);
  g_autoptr (SpTarget) target = sp_target_load ("mesh:2x1", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_document_open (file, target, NULL, &error));
  sp_test_assert_contains (error->message, "too many tasks for the target");
}

#ifdef SP_HAVE_DOT
static void
test_dot (void)
{
  g_autoptr (SpDocument) clustered
      = sp_test_open_text ("graph", "digraph { subgraph cluster_a { a } a -> b }");
  const SpWorkload *workload = sp_document_get_workload (clustered);

  assert_is_sample ("graph", "digraph { a -> b [bytes=4096]; b -> c [weight=10] }");
  assert_is_noticed_sample ("graph",
                            "\xef\xbb\xbf/* a, b */\r\n// c\r\nGRAPH \"my graph\" {\r\nedge [Weight=10]\r\n"
                            "a -- \"b\" [bytes=\"4.096e3\"]\r\nb -- c }\r\n",
                            2);
  assert_is_sample ("graph.dot", "digraph {\ra -> b [bytes=4096] // first\rb -> c [bytes=10]\r}");
  assert_noticed ("digraph { a -> b [bytes=5]; b -> { c d } }", 7, "2 edges have no “bytes” or “weight”");
  assert_noticed ("strict digraph { a -> b [bytes=5]; a -> b [bytes=6] }", 6, "1 repeated edge");
  g_assert_cmpstr (sp_workload_task (workload, 0)->group, ==, "cluster_a");
  g_assert_null (sp_workload_task (workload, 1)->group);
}

/* Compilers name their values so, and cgraph takes such names for its own. */
static void
test_dot_names (void)
{
  g_autoptr (SpDocument) document = sp_test_open_text (
      "graph", "digraph { \"%conv\" -> a -> \"%1\" -> \"%conv\"; subgraph cluster_a { \"%1\" } }");
  g_autofree char *csv = sp_test_export (document, SP_FORMAT_CSV);

  g_assert_cmpstr (csv, ==, "task,x,y,chip\n%conv,0,0,0\na,1,0,0\n%1,0,1,0\n");
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 1 + 2 + 1);
  g_assert_cmpstr (sp_workload_task (sp_document_get_workload (document), 2)->group, ==, "cluster_a");
}

static void
test_dot_clusters (void)
{
  g_autoptr (SpDocument) document = sp_test_open_text (
      "graph",
      "digraph { subgraph s { cluster=true; a } { subgraph cluster_z { b subgraph cluster_y { c } } }"
      "subgraph t { d } }");
  static const char *const groups[] = { "s", "cluster_z", "cluster_z", NULL };

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    g_assert_cmpstr (sp_workload_task (sp_document_get_workload (document), i)->group, ==, groups[i]);
}

/* 1,500 × 1,500 statements of one edge pass the limit, however the ends are written. */
static void
test_dot_past_the_limit (void)
{
  g_autoptr (GString) list = g_string_new ("a");
  g_autofree char *text = NULL;

  for (guint i = 1; i < 1500; i++)
    g_string_append (list, ",a");
  text = g_strdup_printf ("digraph { subgraph s { %s -> %s [key=k] } }", list->str, list->str);

  sp_test_assert_refused ("graph.dot", text, "than the limit");

  g_free (text);
  text = g_strdup_printf ("digraph { subgraph s { %s } subgraph s {} -> subgraph \"s\" {} }", list->str);
  sp_test_assert_refused ("graph.dot", text, "than the limit");
  assert_is_sample ("graph.dot", "digraph { a -> b [bytes=4096]; b -> c [bytes=10] }");
}

/* The empty name stops the reading while cgraph is in the midst of the comment or string. */
static void
test_dot_stopped_within_a_token (void)
{
  static const char *const marks[][2] = { { "/*", "*/" }, { "\"", "\"" }, { "<", ">" } };
  g_autofree char *filler = g_strnfill (50000, '\n');

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      g_autofree char *text = g_strconcat ("digraph { \"\"; ", marks[i][0], filler, marks[i][1], " }", NULL);

      sp_test_assert_refused ("graph.dot", text, "name cannot be empty");
      assert_is_sample ("graph.dot", "digraph { a -> b [bytes=4096]; b -> c [bytes=10] }");
    }
}

static gpointer
cancel_once_parsing (gpointer data)
{
  SpInput *input = data;

  while (sp_progress_get (sp_input_get_progress (input)) == 0)
    g_thread_yield ();

  g_cancellable_cancel (sp_input_get_cancellable (input));
  return NULL;
}

/* Its one statement makes nearly two million edges. */
static void
test_cancelled_dot (void)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (SpInput) input = NULL;
  g_autofree char *text = NULL;
  SpProgress progress = { 0 };
  GThread *canceller;

  for (guint i = 0; i < 1400; i++)
    g_string_append_printf (nodes, "%u ", i);
  text = g_strdup_printf ("digraph { subgraph cluster_a { { %s } -> { %s } } }", nodes->str, nodes->str);
  file = sp_test_write_file ("dense.dot", text, -1);
  input = sp_input_open (file, &progress, cancellable, NULL);

  canceller = g_thread_new (NULL, cancel_once_parsing, input);
  g_assert_null (sp_dot_read (input, NULL, &error));
  g_thread_join (canceller);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_is_sample ("graph.dot", "digraph { a -> b [bytes=4096]; b -> c [bytes=10] }");
}

static void
test_bad_dot (void)
{
  static const char *const cases[][2] = {
    { "digraph { a -> b } digraph { c -> d }", "expected one DOT graph, found 2" },
    { "digraph { \"%a\" } digraph { \"%a\" -> b -> \"%c\" }", "expected one DOT graph, found 2" },
    { "digraph {\n a -> \n }", "line 3" },
    { "// first\nstrict digraph {\n a -> \n }", "line 4" },
    { "digraph { a -> b [bytes=1e3] }", "put it in double quotes" },
    { "digraph { 1a -> b }", "1a" },
    { "digraph { a -> b [bytes=many] }", "the edge from “a” to “b”" },
    { "digraph { a -> b [bytes=\"1,024\"] }", "found “1,024”" },
    { "digraph { a /* unclosed", "cannot be read" },
    { "digraph { }", "no nodes" },
    { "digraph { a \"unclosed", "cannot be read" },
    { "digraph { a }\nb", "line 2: expected nothing after" },
    { "/* unclosed", "found 0" },
    { "digraph { a -> \"\" -> \"\" -> b }", "name cannot be empty" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      sp_test_assert_refused ("graph.dot", cases[i][0], cases[i][1]);
      assert_is_sample ("graph.dot", "digraph { a -> b [bytes=4096]; b -> c [bytes=10] }");
    }
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph/tables-read-as-people-save-them", test_tables);
  g_test_add_func ("/graph/bad-or-ambiguous-tables-get-the-line-and-the-cause", test_bad_tables);
  g_test_add_func ("/graph/too-many-tasks-are-refused", test_too_many_tasks);
#ifdef SP_HAVE_DOT
  g_test_add_func ("/graph/dot-gives-tasks-flows-and-groups", test_dot);
  g_test_add_func ("/graph/dot-names-may-start-with-a-percent-sign", test_dot_names);
  g_test_add_func ("/graph/outermost-dot-clusters-are-groups", test_dot_clusters);
  g_test_add_func ("/graph/dot-stopped-at-the-limit-spoils-no-later-file", test_dot_past_the_limit);
  g_test_add_func ("/graph/dot-stopped-within-a-token-spoils-no-later-file", test_dot_stopped_within_a_token);
  g_test_add_func ("/graph/reading-dot-shows-progress-and-can-be-cancelled", test_cancelled_dot);
  g_test_add_func ("/graph/bad-dot-is-refused-and-spoils-no-later-file", test_bad_dot);
#endif
  return g_test_run ();
}
