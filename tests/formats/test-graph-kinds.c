/* Graphs as networkx, pandas, NumPy, SciPy, spreadsheets and people write them. Figures are added up by hand.
 */
#include "model/formats/sp-target-load.h"
#include "model/workload/sp-workload-private.h"
#include "tests/formats/sp-test-files.h"

typedef struct
{
  const char *input;
  guint n_tasks;
  guint n_flows;
  guint64 bytes;
  const char *notice; /* a part of one; NULL if there must be none */
} Case;

static GFile *
find_sample (const char *name)
{
  return g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "formats/graphs", name, NULL));
}

static SpDocument *
open_sample (const char *name)
{
  g_autoptr (GFile) file = find_sample (name);

  return sp_test_open (file);
}

static SpDocument *
open_text (const char *text)
{
  return sp_test_open_text ("graph", text);
}

static void
assert_cases (const Case *cases, gsize n_cases, SpDocument *(*open) (const char *) )
{
  for (const Case *next = cases; next < cases + n_cases; next++)
    {
      g_test_message ("%s", next->input);

      g_autoptr (SpDocument) document = open (next->input);
      g_autofree char *notices = sp_test_join_notices (sp_document_get_info (document)->notices);
      const SpWorkload *workload = sp_document_get_workload (document);

      g_assert_cmpuint (sp_workload_get_n_tasks (workload), ==, next->n_tasks);
      g_assert_cmpuint (sp_workload_get_n_flows (workload), ==, next->n_flows);
      g_assert_cmpuint (sp_workload_get_bytes (workload), ==, next->bytes);
      if (next->notice != NULL)
        sp_test_assert_contains (notices, next->notice);
      else
        g_assert_cmpstr (notices, ==, "");
    }
}

/* As "a>b 5, b>c 6". */
static void
assert_flows (const char *text, const char *expected)
{
  g_test_message ("%s", text);

  g_autoptr (SpDocument) document = open_text (text);
  g_autoptr (GString) flows = g_string_new (NULL);
  const SpWorkload *workload = sp_document_get_workload (document);

  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      g_string_append_printf (
          flows, "%s%s>%s %" G_GUINT64_FORMAT, i > 0 ? ", " : "",
          sp_workload_task (workload, flow->from.index)->name,
          sp_workload_task (workload, sp_workload_destinations (workload, flow)->index)->name, flow->bytes);
    }

  g_assert_cmpstr (flows->str, ==, expected);
}

static void
assert_needs (const char *sample, guint64 compute_cycles, guint64 memory_bytes)
{
  g_autoptr (SpDocument) document = open_sample (sample);
  const SpWorkload *workload = sp_document_get_workload (document);
  const SpTask *task = sp_workload_task (workload, sp_workload_find_task (workload, "fft"));

  g_assert_cmpuint (task->compute_cycles, ==, compute_cycles);
  g_assert_cmpuint (task->memory_bytes, ==, memory_bytes);
}

static void
test_samples (void)
{
  static const Case cases[] = {
    { "pandas-float-ids.csv", 4, 3, 600, "“1.0” and “1” are one task" },
    { "unit-mb.csv", 4, 3, 82750000, "one second" },
    { "unit-kib.csv", 3, 2, 5632, "1024 bytes" },
    { "count-only.csv", 3, 3, 50, "“count” served as the size" },
    { "count-and-bytes.csv", 3, 3, 73792, "number of messages" },
    { "no-weights.csv", 4, 3, 3, "1 byte" },
    { "noxim-table.txt", 4, 4, 4, "each counts as 1 byte" },
    { "compute-cycles.csv", 3, 2, 8192, "“compute_cycles” was skipped" },
    { "fractional.csv", 5, 5, 229875, "× 1,000." },
    { "fractional-long.csv", 3, 3, 1300000, "× 1,000,000.\n2 sizes were rounded" },
    { "ranks.csv", 4, 4, 21504 },
    { "networkx-weighted.edgelist", 5, 5, 904, "no header" },
    { "networkx-dicts.edgelist", 5, 5, 904, "no header" },
    { "counted.app", 5, 5, 216, "number of tasks" },
    { "matrix-labelled.csv", 4, 6, 1136, "each row sends" },
    { "matrix-savetxt.txt", 4, 6, 1136, "each row sends" },
    { "matrix-symmetric.csv", 4, 12, 2272, "both halves count" },
    { "general.mtx", 4, 6, 1136 },
    { "symmetric.mtx", 5, 6, 1136, "one flow" },
    { "pattern.mtx", 4, 6, 6, "1 byte" },
    { "metis-weighted.graph", 5, 5, 135, "vertex weights" },
    { "metis-plain.graph", 5, 3, 3, "1 byte" },
    { "directed.graphml", 4, 2, 5120, "scheduled as dataflow" },
    { "undirected.graphml", 3, 3, 70, "× 10." },
  };
  g_autoptr (SpDocument) counted = open_sample ("count-and-bytes.csv");

  assert_cases (cases, G_N_ELEMENTS (cases), open_sample);
  assert_needs ("directed.graphml", 90000, 0);
  g_assert_cmpuint (sp_workload_flow (sp_document_get_workload (counted), 0)->messages, ==, 16);
}

static void
test_sizes (void)
{
  static const Case cases[] = {
    { "src,dst,payload_bytes\na,b,16\n", 2, 1, 16 },
    { "src,dst,sizeKiB\na,b,16\n", 2, 1, 16384, "1024" },
    { "src,dst,Size [kB]\na,b,16\n", 2, 1, 16000, "1000" },
    { "src,dst,traffic_gb\na,b,0.5\n", 2, 1, 500000000, "1000000000" },
    { "src,dst,Mbps\na,b,16\n", 2, 1, 2000000, "one second" },
    { "src,dst,bits\na,b,16\nb,a,13\n", 2, 2, 4, "1 size was rounded" },
    { "src,dst,size (flits)\na,b,16\n", 2, 1, 16, "taken as bytes" },
    { "src,dst,weight,size_MB\na,b,7,2\n", 2, 1, 7, "Skipped on the edges: “size_MB”" },
    { "source,target,size,packet_bytes\na,b,4096,16\n", 2, 1, 4096, "“packet_bytes”" },
    { "source,target,bits,size\na,b,16,4096\n", 2, 1, 4096, "“bits”" },
    { "src,dst,bytes\na,b,4096.000000000001\nb,c,1024\n", 3, 2, 5120 },
    { "src,dst,size\na,b,4096.000000000001\nb,c,1024\n", 3, 2, 5120 },
    { "src,dst,nbytes\na,b,1365.333\nb,c,1024\n", 3, 2, 2389, "1 size was rounded" },
    { "src,dst,count,mean_size\na,b,3,1365.333\n", 2, 1, 4096, "1 size was rounded" },
    { "a b 1e-9\nb a 3e-9\n", 2, 2, 4, "× 1,000,000,000." },
    { "src,dst,weight\na,b,1e+05\nb,c,NA\nc,a,nan\n", 3, 3, 100002, "2 edges have no" },
    { "<graphml><key id='w' for='edge' attr.name='weight'/><graph><edge source='a' target='b'>"
      "<data key='w'>NaN</data></edge></graph></graphml>",
      2, 1, 1, "1 byte" },
    { "src,dst,size,unit\na,b,1,KiB\nb,a,2,MB\n", 2, 2, 2001024, "units" },
    { "src,dst,size\na,b,4 KiB\nb,a,1.5kB\n", 2, 2, 5596, "units" },
    { "src,dst,count,msg_size\na,b,10,64\n", 2, 1, 640, "multiplied" },
    { "src,dst,data\na,b,logits\n", 2, 1, 1, "“data”" },
    { "src,dst,weight\na,b,\nb,a,0.5\n", 2, 2, 6, "1 edge has no" },
    { "src;dst;weight\na;b;7,250\nb;a;0,5\n", 2, 2, 775, "× 100." },
    { "src\tdst\tweight\na\tb\t7.125\nb\ta\t0.5\n", 2, 2, 7625, "× 1,000." },
    { "a b 1.000000000000000056e-01\n", 2, 1, 1, "× 10." },
    { "a b 1e-9\nb a 1\n", 2, 2, 1000000, "became 0" },
  };

  assert_cases (cases, G_N_ELEMENTS (cases), open_text);
}

static void
test_ids (void)
{
  assert_flows ("source,target\n0,1.0\n1,2.0\n1.1,1.10\n", "0>1 1, 1>2 1, 1.1>1.10 1");
  assert_flows ("source,target\n1.0,2.0\n007,7\n", "1.0>2.0 1, 007>7 1");
  assert_flows ("0.000000e+00 1.000000e+01 5.000000e+00\n", "0>10 5");
}

static void
test_edge_lists (void)
{
  static const char *const lists[] = {
    "a b 5\nb c 6",
    "a,b,5\r\nb,c,6\r\n",
    "a\t\tb\t5\nb\t\tc\t6\n",
    "Traffic of my app\n\na -> b 5\nb -> c 6 # the last\n",
    "# src dst bytes\na,b,5\nb,c,6\n",
    "a,b,{'weight': 5, 'tag': 'x'}\nb,c,{'weight': 6}\n",
    "a b {'tag': 'x, y}', 'weight': np.float64(5.0)}\nb c {'at': (1, [2, 3]), 'weight': 6}\n",
    ",left,right,weight\n0,a,b,5\n1,b,c,6\n",
    "i,j,amt\na,b,5\nb,c,6\n",
    "0,1,2\na,b,5\nb,c,6\n",
    ",0,1,2\n0,a,b,5\n1,b,c,6\n",
    "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 5\n\"4\" \"b\" \"c\" 6\n",
    "\"from\",\"to\",\"weight\"\n\"1\",\"a\",\"b\",5\n\"2\",\"b\",\"c\",6\n",
    "source,target,bytes\na,b,5\n% a note\n// another\nb,c,6\n",
    "a,b,5\n% a note, in words\nb,c,6\n",
    "bytes,target,source\n5,b,a\n6,c,b\n11,,Total\n",
    ",0.0,1.0,2.0\n0,a,b,5\n1,b,c,6\n",
    "source target bytes\na b 5\nb c 6\nTotal 11\n",
    "Sender Rank;Receiver Rank;Bytes sent\na;b;5\nb;c;6\n",
    "| from | to | bytes |\n|---|---|---|\n| a | b | 5 |\n| b | c | 6 |\n",
  };
  static const Case cases[] = {
    { "source sink 5\nsink store 6\n", 3, 2, 11, "no header" },
    { "load,source\nsource,sink\nsink,store\n", 4, 3, 3, "no header" },
    { "# from,to\nsource,sink\nsink,store\n", 3, 2, 2, "1 byte" },
    { "source,target,bytes\n% cpu,b,5\n// x,c,1\nb,c,7\n", 4, 3, 13, "start like comments" },
    { "% cpu,b,5\nb,c,7\n", 3, 2, 12, "start like comments" },
    { "source,target,bytes\na,b,100\nb,c,200\nTotal,,300\n", 3, 2, 300, "total on line 4" },
    { ",0,1,2\n0,0,1,100\n1,1,2,200\n2,2,3,300\n3,3,0,400\n", 4, 4, 1000, "only numbered" },
    { "My edges\n,0,1,2\n0,0,1,100\n1,1,2,200\n2,2,3,300\n3,3,0,400\n", 4, 4, 1000, "below line 1" },
    { ",0,1\n0,0,1\n1,1,2\n2,2,3\n", 4, 3, 3, "only numbered" },
    { "0,1\na,b\nb,c\n", 3, 2, 2, "below line 1" },
    { "5 3\n1 2\n2 3\n3 4\n", 5, 3, 3, "number of tasks" },
    { "1 2\n2 3\n3 1\n", 3, 3, 3, "no header" },
    { "x y\na b\nb c\n", 5, 3, 3, "If it is a header" },
    { "(0, 0) (0, 1) {}\n", 2, 1, 1, "1 byte" },
    { "6\n1 2 5\n2 3 6\n", 6, 2, 11, "number of tasks" },
    { "5 2\n0 1 5\n1 2 6\n", 5, 2, 11, "number of tasks" },
    { "0 1 5\n1 2 6\n2 0 7\n", 3, 3, 18, "not as a matrix" },
    { "0 1 64 2\n1 2 64 1\n2 3 8 1\n", 4, 3, 136, "after the third" },
    { "% src dst pir\n0 1 0.02\n%1 3 0.5\n1 2 0.01\n", 3, 2, 2, "“pir”" },
    { "  source target weight\n0 a b 5\n1 b c 6\n2 c a 7\n", 3, 3, 18 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    assert_flows (lists[i], "a>b 5, b>c 6");
  assert_cases (cases, G_N_ELEMENTS (cases), open_text);
}

static void
test_matrices (void)
{
  static const char *const labelled[] = {
    ",a,b,c\na,0,5,0\nb,0,0,6\nc,0,0,0\n", ",a,b,c\na,0,5,0\n% a note, in words\nb,0,0,6\nc,0,0,0\n",
    "a,b,c\n0,5,0\n0,0,6\n0,0,0\n",        "   a  b  c\na  0  5  0\nb  0  0  6\nc  0  0  0\n",
    "a,0,5,0\nb,0,0,6\nc,0,0,0\n",         "Traffic;;;\n;;;\nfrom\\to;c;b;a\na;;5,0;-\nb;6;;\nc;;;\n",
    "source,b,c\na,5.0,\nb,,6.0\n",        "source,b,c,All\na,5,,5\nb,,6,6\nAll,5,6,11\n",
  };
  static const char *const numbered[] = {
    "0 5 0\n0 0 6\n0 0 0\n",
    ",0,1,2\n0,0,5,0\n1,0,0,6\n2,0,0,0\n",
    "0,1,2\n0,5,0\n0,0,6\n0,0,0\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labelled); i++)
    assert_flows (labelled[i], "a>b 5, b>c 6");
  for (gsize i = 0; i < G_N_ELEMENTS (numbered); i++)
    assert_flows (numbered[i], "0>1 5, 1>2 6");

  assert_cases (&(Case){ ",a,b,c\na,0,5,6\nb,1,0,2\n", 3, 4, 14, "truncated" }, 1, open_text);
  assert_cases (&(Case){ ",a,b,c\na,0\nb,1,0\nc,3,4,0\n", 3, 3, 8, "end early" }, 1, open_text);
  assert_flows (",source,sink\nsource,0,5\nsink,0,0\n", "source>sink 5");
  assert_flows ("source,mix,sink\n0,5,0\n0,0,6\n0,0,0\n", "source>mix 5, mix>sink 6");
  assert_flows (",A,B\na,0,5\nb,0,0\n", "A>B 5");
  assert_flows (",64,16\n64,,8\n16,8,\n", "0>1 64, 0>2 16, 1>0 64, 1>2 8, 2>0 16, 2>1 8");
  assert_flows (",64,0,32\n0,,8,0\n16,0,,0\n0,4,0,\n", "0>1 64, 0>3 32, 1>2 8, 2>0 16, 3>1 4");
  assert_flows ("KiB,a,b\na,0,2\nb,0,0\n", "a>b 2048");
  assert_flows ("%%MatrixMarket matrix array integer general\n2 2\n0\n5\n6\n0\n", "2>1 5, 1>2 6");
  assert_flows ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n5\n0\n0\n6\n0\n", "2>1 5, 3>2 6");
}

/* Its shape must be told from its first rows. */
static void
test_large_matrix (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint row = 0; row < 200; row++)
    for (guint column = 0; column < 200; column++)
      g_string_append_printf (text, "%u%c", column == (row + 1) % 200 ? 3 : 0, column < 199 ? ' ' : '\n');

  assert_cases (&(Case){ text->str, 200, 200, 600, "as a matrix" }, 1, open_text);
}

static void
test_metis_and_graphml (void)
{
  static const char nested[]
      = "<graphml><key id='w' for='edge' attr.name='size_KiB'><default>2</default></key><graph>"
        "<node id='g'><graph><node id='a'/></graph></node><node id='b'/>"
        "<edge source='a' target='b'/><edge source='b' target='a'><data key='w'> 1 "
        "</data></edge></graph></graphml>";
  g_autoptr (SpDocument) document = open_text (nested);

  assert_flows ("3 2 1\n2 5\n% the hub\n1 5 3 6\n2 6\n", "1>2 5, 2>3 6");
  assert_flows ("4 1 110 2\r\n1 1 1\r\n1 1 1 4\r\n1 1 1\r\n1 1 1 2\r\n", "2>4 1");
  assert_flows ("3 2\n1 2\n", "3>2 1, 1>2 1");
  assert_flows (nested, "a>b 2048, b>a 1024");
  g_assert_cmpstr (sp_workload_task (sp_document_get_workload (document), 0)->group, ==, "g");
}

static void
test_bad_files (void)
{
  static const char *const cases[][3] = {
    { "m.txt", "0 1 0 2 0\n1 0 0 0 3\n", "must be square" },
    { "m.csv", ",a,b,c\na,0,x,0\nb,0,0,7\nc,0,0,0\n", "line 2, column 3" },
    { "m.txt", "0 1 0 2\n1 0 0\n0 0 0 1\n1 0 0 0\n", "line 2: the row has 3 cells" },
    { "e.csv", "a,b,5\nb,c,1,024\n", "line 2: the row has 4 cells" },
    { "e.txt", "a b {'weight' 5}\n", "expected a dictionary" },
    { "e.csv", "src,dst,TB\na,b,99999999\n", "2^64" },
    { "e.csv", "src,dst,weight\na,b,9999999999999999999\nb,a,0.5\n", "2^64" },
    { "g.graph", "3 2\n2\n1 3\n", "twice as many neighbours" },
    { "g.graph", "2 1 1\n2 5\n1 6\n", "both ends" },
    { "g.graph", "3 2\n2\n1 4\n2\n", "line 3: expected another vertex" },
    { "m.mtx", "%%MatrixMarket matrix coordinate complex general\n", "complex" },
    { "m.mtx", "%%MatrixMarket matrix coordinate real general\n2 3 0\n", "2 × 3" },
    { "m.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 -1.5\n",
      "line 3: traffic cannot be negative" },
    { "m.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n", "truncated" },
    { "m.mtx", "%%MatrixMarket matrix coordinate real general\n9000000 9000000 1\n", "limit" },
    { "g.xml", "<graphml><graph>\n<edge source='a'/></graph></graphml>", "line 2: <edge> has no “target”" },
    { "g.xml", "<graphml><graph><node id='a'/>", "cannot be read" },
    { "g.xml", "<graphml><graph/><graph/></graphml>", "a second" },
    { "m.mtx", "2 2 1\n1 2 1\n", "expected a banner" },
    { "e.csv", "src,dst,MB/s\na,b,n/a\nb,c,5\n", "line 2, column “MB/s”" },
    { "m.csv", ",a,b,c\na,0,5,6\nb,1,0,2\nc,3", "line 4: the last row has 1 of" },
    { "m.csv", "0,5,6,1\n1,0,2,1\n1,1,0,1\n3,1\n", "truncated" },
    { "e.csv", "0,1,2\n0,1,100\n1,2,200\n2,3,300\n3,0,400\n", "line 1: this could be a header or an edge" },
    { "e.csv", "layer,next_layer\na,b\nb,c\n", "line 1: this could be a header or an edge" },
    { "e.csv", ",0,1,2\n0,0,1,100\n1,1,2,200\n2,2,0,300\n", "a matrix or an edge list" },
    { "e.csv", "src,dst,size\na,b,4K\n", "1,000 or 1,024" },
    { "g.txt", "c x\np sp 3 2\na 1 2 10\na 2 3 20\n", "DIMACS" },
    { "g.hgr", "4 7\n1 2\n1 7 5 6\n5 6 4\n2 3 4\n", "hMETIS" },
    { "g.txt", "4 7\n1 2\n1 7 5 6\n5 6 4\n2 3 4\n", "hypergraph" },
    { "e.csv", ",0,1,2\n0,0,1,100\n1,1,2,0\n2,2,3,300\n3,3,0,400\n", "a matrix or an edge list" },
    { "g.gml", "graph [\n  directed 1\n]\n", "GML" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    sp_test_assert_refused (cases[i][0], cases[i][1], cases[i][2]);
}

static void
test_refusals_by_name (void)
{
  static const char *const samples[][2] = {
    { "two-graphs.tgff", "TGFF" },
    { "vtr.flows", "VTR" },
    { "sdf3.xml", "SDF3" },
    { "matrix.npy", "binary file (a NumPy array)" },
    { "matrix.npz", "binary file (a zip archive of NumPy" },
    { "utf16.csv", "save the file as UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GFile) file = find_sample (samples[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_document_open (file, NULL, NULL, &error));
      sp_test_assert_contains (error->message, samples[i][1]);
    }

  sp_test_assert_refused ("a.csv", "PK\x03\x04....xl/workbook.xml", "spreadsheet");
  sp_test_assert_refused ("a.json", "%PDF-1.7\n", "PDF");
  sp_test_assert_refused ("a.dot", "\x89PNG\r\n", "PNG");
  sp_test_assert_refused ("a", "\x80\x04\x95", "pickle");
  sp_test_assert_refused ("a", "\x08\x07\x12\x07pytorch\x01", "a binary file; Siteplan opens");
}

static void
test_binary_targets_and_placements (void)
{
  g_autoptr (GFile) file = find_sample ("matrix.npy");
  g_autoptr (SpDocument) document = open_text ("a b 5\n");
  g_autoptr (GError) as_target = NULL;
  g_autoptr (GError) as_placement = NULL;

  g_assert_null (sp_target_load_file (file, NULL, NULL, &as_target));
  sp_test_assert_contains (as_target->message, "NumPy array); Siteplan opens text: a target file");
  g_assert_null (
      sp_files_read_placement (file, sp_document_get_placement (document), NULL, NULL, &as_placement));
  sp_test_assert_contains (as_placement->message, "NumPy array); Siteplan opens text: a placement");
}

#ifdef SP_HAVE_DOT
static void
test_dot (void)
{
  static const Case samples[] = {
    { "invisible-edges.dot", 4, 4, 2560, "2 invisible layout edges" },
    { "daggen-size.dot", 4, 4, 125829120, "Skipped on the nodes: “alpha”, “size”" },
    { "no-weights.dot", 4, 3, 3, "1 byte" },
    { "some-weights.dot", 4, 3, 4609, "1 edge has no" },
    { "compute-cycles.dot", 3, 2, 8192, "scheduled as dataflow" },
    { "node-labels.dot", 4, 3, 8192, "labels are not shown" },
    { "fractional.dot", 3, 3, 475, "× 100." },
  };
  static const Case texts[] = {
    { "digraph { x [style=invis]; x -> a [style=invis]; a -> b [bytes=4] }", 2, 1, 4,
      "1 invisible layout node" },
    { "digraph { a -> b [label=\"4 KB\"]; b -> c [label=10] }", 3, 2, 4010, "“label” served" },
    { "digraph { a -> b [label=yes]; b -> c [label=10] }", 3, 2, 2, "“label”" },
    { "digraph { a -> b [weight=2, size=9, dir=both] }", 2, 1, 2, "“dir”, “size”" },
    { "digraph { a -> b [weight=4096, bits=8, total_bytes=2] }", 2, 1, 4096, "“bits”" },
    { "digraph { a -> b [bytes=4096]; b -> c [weight=1.123456] }", 3, 2, 4097, "rounded" },
    { "digraph { a -> b [cost=high] }", 2, 1, 1, "“cost”" },
    { "digraph { node [label=\"\\N\", shape=box]; a [label=a]; a -> b [bytes=3, color=red] }", 2, 1, 3 },
    { "digraph { a [label=<<b>}</b>>]; a -> \"}\\\"\" [bytes=3] /* } */ } // {", 2, 1, 3, "labels" },
    { "graph { a -- b [bytes=3] }", 2, 1, 3, "one flow" },
  };

  assert_cases (samples, G_N_ELEMENTS (samples), open_sample);
  assert_cases (texts, G_N_ELEMENTS (texts), open_text);
  assert_needs ("compute-cycles.dot", 90000, 65536);
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph-kinds/files-from-other-tools-give-their-figures", test_samples);
  g_test_add_func ("/graph-kinds/units-counts-and-fractions-become-bytes", test_sizes);
  g_test_add_func ("/graph-kinds/float-ids-merge-only-with-their-whole-numbers", test_ids);
  g_test_add_func ("/graph-kinds/edge-lists-need-no-header", test_edge_lists);
  g_test_add_func ("/graph-kinds/rows-of-a-matrix-send", test_matrices);
  g_test_add_func ("/graph-kinds/a-matrix-may-be-longer-than-the-sample", test_large_matrix);
  g_test_add_func ("/graph-kinds/metis-and-graphml-heed-their-options", test_metis_and_graphml);
  g_test_add_func ("/graph-kinds/bad-files-get-the-place-and-the-cause", test_bad_files);
  g_test_add_func ("/graph-kinds/other-files-are-called-what-they-are", test_refusals_by_name);
  g_test_add_func ("/graph-kinds/binary-targets-and-placements-are-too", test_binary_targets_and_placements);
#ifdef SP_HAVE_DOT
  g_test_add_func ("/graph-kinds/dot-attributes-are-read-or-noticed", test_dot);
#endif
  return g_test_run ();
}
