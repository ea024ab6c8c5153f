/* Files laid out as Tenstorrent's tools write them, from tests/formats/tenstorrent. The byte-hops of fabric
 * packets are sums over the paths that tt-npe's post-processing gives them. */
#include "tests/machines/sp-test-machines.h"

typedef struct
{
  const char *name;
  const char *target;
  guint n_tasks;
  gboolean is_complete;
  guint64 bytes;
  guint64 byte_hops; /* or 0 if it is not known */
  guint64 chip_link_bytes;
  guint64 memory_bytes;
  const char *notice;
} Case;

static const Case cases[] = {
  { "size-capped.json", NULL, 2, FALSE, 32640, 293760, 0, 0, "4 transfers have the largest size" },
  { "scatter-negative", "blackhole", 4, FALSE, 10240, 0, 10240, 0,
    "1 part of a FABRIC_UNICAST_SCATTER_WRITE" },
  { "two-planes/noc_trace_ID1_merged.json", NULL, 2, TRUE, 3072, 86016, 3072, 0, "put right" },
  { "fabric-2d", NULL, 2, TRUE, 2048, 94208, 6144, 0, NULL },
  { "fabric-multicast", NULL, 4, TRUE, 2048, 169984, 6144, 0, NULL },
  { "fabric-mux", NULL, 2, TRUE, 2048, 65536, 2048, 0, NULL },
  { "cluster-type", NULL, 2, TRUE, 2048, 86016, 2048, 0, NULL },
  { "cluster-type", "blackhole", 2, TRUE, 2048, 86016, 2048, 0, NULL },
  { "newer-types.json", NULL, 2, TRUE, 2048, 2048, 0, 0, "a semaphore carries no data" },
  { "mirrored-dram.json", NULL, 1, TRUE, 24576, 233472, 0, 24576, "DRAM tiles: 12" },
  { "mirrored-dram.json", "n300", 1, TRUE, 24576, 233472, 0, 24576, "DRAM tiles: 12" },
  { "timeline.npeviz", NULL, 2, TRUE, 4096, 10240, 0, 2048, "no barriers" },
  { "timeline.npeviz.zst", NULL, 2, TRUE, 4096, 10240, 0, 2048, "no barriers" },
};

static SpDocument *
open_sample (const char *name, const char *target)
{
  return sp_test_open (sp_test_get_sample (name), target);
}

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autoptr (SpDocument) document = open_sample (expected->name, expected->target);
  g_autoptr (SpDocument) reopened = sp_test_reopen (document);

  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, expected->n_tasks);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, expected->bytes);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_CHIP_LINK_BYTES), ==, expected->chip_link_bytes);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_MEMORY_BYTES), ==, expected->memory_bytes);
  if (expected->byte_hops > 0)
    g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, expected->byte_hops);

  if (expected->notice != NULL)
    g_assert_true (sp_test_has_notice (document, expected->notice));
  else
    g_assert_cmpuint (sp_document_get_info (document)->notices->len, ==, 0);

  g_assert_cmpint (sp_cost_is_complete (sp_document_get_cost (reopened)), ==, expected->is_complete);
  g_assert_true (sp_cost_is_comparable (sp_document_get_cost (document)));
  g_assert_true (sp_cost_equal (sp_document_get_cost (document), sp_document_get_cost (reopened)));
}

/* The sample's text, with what matches @pattern replaced, in a folder with no topology. */
static SpDocument *
open_edited (const char *name, const char *pattern, const char *replacement, const char *target)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *text = NULL;
  g_autofree char *edited = NULL;

  g_assert_true (g_file_get_contents (sp_test_get_sample (name), &text, NULL, NULL));
  edited = g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
  return sp_test_open_text (edited, target);
}

static void
test_ids (void)
{
  g_autoptr (SpDocument) by_id = open_sample ("trid-barriers.json", NULL);
  g_autoptr (SpDocument) without = open_edited ("trid-barriers.json", ".*BARRIER.*\\n", "", NULL);
  g_autoptr (SpDocument) full = open_edited ("trid-barriers.json", "BARRIER_WITH_TRID", "BARRIER_END", NULL);

  g_assert_cmpfloat (sp_document_get_cost (by_id)->cycles, ==, sp_document_get_cost (without)->cycles);
  g_assert_cmpfloat (sp_document_get_cost (by_id)->cycles, <, sp_document_get_cost (full)->cycles);
}

static void
test_planes_without_topology (void)
{
  g_autoptr (SpDocument) guessed = open_edited ("two-planes/noc_trace_ID1_merged.json", "^", "", NULL);
  g_autoptr (SpDocument) by_target = open_edited ("two-planes/noc_trace_ID1_merged.json", "^", "", "n300");

  g_assert_cmpuint (sp_test_total (guessed, SP_TOTAL_CHIP_LINK_BYTES), ==, 3072);
  g_assert_true (sp_test_has_notice (guessed, "is guessed to end on"));
  g_assert_cmpuint (sp_test_total (by_target, SP_TOTAL_BYTE_HOPS), ==, 86016);
}

static void
test_not_mirrored (void)
{
  g_autoptr (SpDocument) later = open_edited ("mirrored-dram.json", "\"begin\"", "\"ZONE_START\"", NULL);
  g_autoptr (SpDocument) on_noc_0 = open_edited ("mirrored-dram.json", "NOC_1", "NOC_0", NULL);
  g_autoptr (SpDocument) with_real
      = open_edited ("mirrored-dram.json", "\"dx\":9,\"dy\":0", "\"dx\":0,\"dy\":1", NULL);

  g_assert_cmpuint (sp_test_total (later, SP_TOTAL_MEMORY_BYTES), ==, 0);
  g_assert_cmpuint (sp_test_total (on_noc_0, SP_TOTAL_MEMORY_BYTES), ==, 0);
  g_assert_cmpuint (sp_test_total (with_real, SP_TOTAL_MEMORY_BYTES), ==, 2048);
}

static void
test_mirrored_onto_issuer (void)
{
  g_autoptr (SpDocument) document
      = open_edited ("mirrored-dram.json", "\"sx\":1,\"sy\":1", "\"sx\":4,\"sy\":2", NULL);

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_MEMORY_BYTES), ==, 24576);
}

static void
test_mirrored_without_markers (void)
{
  g_autoptr (SpDocument) document = open_edited ("mirrored-dram.json", "\"zone_phase\":\"\\w+\",", "", NULL);

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_MEMORY_BYTES), ==, 24576);
}

static void
test_uncapped_profiler (void)
{
  g_autoptr (SpDocument) document = open_edited ("size-capped.json", "8160(?=.*1200)", "16384", NULL);

  g_assert_true (sp_cost_is_complete (sp_document_get_cost (document)));
}

static void
test_other_kind (void)
{
  g_autoptr (SpDocument) document = open_sample ("two-planes", "blackhole");

  g_assert_true (sp_test_has_notice (document, "the recording is of “wormhole”"));
}

/* From chip 0, at the top of the second column of 2 × 4, to all of the row below. */
static void
test_tree (void)
{
  g_autofree char *topology = NULL;
  g_autoptr (SpDocument) document = NULL;

  g_assert_true (g_file_get_contents (sp_test_get_sample ("fabric-2d/topology.json"), &topology, NULL, NULL));
  g_free (sp_test_write ("topology.json", topology));
  document = sp_test_open_text (
      "[{'proc':'BRISC','sx':1,'sy':1,'type':'FABRIC_UNICAST_WRITE','noc':'NOC_0','dx':2,'dy':2,'num_bytes':"
      "100,"
      "'fabric_send':{'ns_hops':1,'e_hops':2,'w_hops':1,'is_mcast':true,'eth_chan':14}}]",
      NULL);

  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, 5);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_CHIP_LINK_BYTES), ==, 400);
  g_assert_cmpuint (sp_test_cable_load (document, 0, 1), ==, 100);
  g_assert_cmpuint (sp_test_cable_load (document, 1, 5), ==, 100);
  g_assert_cmpuint (sp_test_cable_load (document, 3, 7), ==, 100);
}

static void
test_timelines (void)
{
  g_autoptr (SpDocument) older
      = sp_test_open_text ("{'common_info':{'device_name':'wormhole_b0'},'noc_transfers':[{'src':[1,3],'dst':"
                           "[[1,1]],'total_bytes':10,'route':[[1,3,'NOC1_WEST'],[1,2,'NOC1_WEST']]}]}",
                           NULL);
  g_autoptr (SpDocument) multicast
      = sp_test_open_text ("{'noc_transfers':[{'src':[0,2,10],'dst':[[0,2,11],[0,2,12]],'total_bytes':10,'"
                           "noc_type':'NOC0'}],'common_info':{'arch':'blackhole'}}",
                           NULL);
  g_autoptr (SpDocument) fabric = sp_test_open_text (
      "{'common_info':{'arch':'wormhole_b0'},'noc_transfers':[{'src':[0,1,1],'dst':[[2,1,2]],'total_bytes':"
      "10,'route':["
      "{'src':[0,1,1],'dst':[[0,6,9]],'noc_type':'NOC0'},{'src':[1,0,9],'dst':[[1,1,2]],'noc_type':'NOC1'},"
      "{'src':[1,0,9],'dst':[[1,6,1]],'noc_type':'NOC1'},{'src':[2,0,1],'dst':[[2,1,2]],'noc_type':'NOC1'}]}]"
      "}",
      NULL);

  g_assert_cmpuint (sp_test_total (older, SP_TOTAL_BYTE_HOPS), ==, 20);
  g_assert_cmpuint (sp_test_total (multicast, SP_TOTAL_BYTE_HOPS), ==, 20);
  g_assert_cmpuint (sp_test_total (fabric, SP_TOTAL_CHIP_LINK_BYTES), ==, 20);
  g_assert_cmpuint (sp_test_total (fabric, SP_TOTAL_BYTE_HOPS), ==, 130 + 180 + 140 + 200);
  sp_test_assert_refused ("{'noc_transfers':[{'src':[1],'dst':[[1,1]],'total_bytes':1}]}", NULL,
                          "noc_transfers[0].src: expected a place");
}

static void
assert_receivers (const char *places, guint n_tasks, guint bytes, gboolean is_multicast)
{
  g_autofree char *text = g_strdup_printf (
      "{'noc_transfers':[{'src':[0,1,2],'dst':[%s],'total_bytes':10,'noc_type':'NOC0'}]}", places);
  g_autoptr (SpDocument) document = sp_test_open_text (text, "t3k");

  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, n_tasks);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, bytes);
  g_assert_cmpint (sp_test_has_notice (document, "a transfer of its own"), !=, is_multicast);
}

static void
test_timeline_receivers (void)
{
  g_autoptr (SpDocument) far = sp_test_open_text (
      "{'noc_transfers':[{'src':[0,1,1],'dst':[[0,1,2]],'total_bytes':7,'noc_type':'NOC0'},"
      "{'src':[0,1,1],'dst':[[1,1,2],[1,1,3]],'total_bytes':10,'route':[{'src':[0,1,1],'dst':[[0,6,9]],"
      "'noc_type':'NOC0'},{'src':[1,0,9],'dst':[[1,1,2],[1,1,3]],'noc_type':'NOC1'}]}]}",
      NULL);

  assert_receivers ("[0,2,4],[0,2,6]", 3, 10, TRUE); /* column 5 has no workers */
  assert_receivers ("[0,1,1],[0,1,3]", 3, 10, TRUE);
  assert_receivers ("[0,1,1],[0,1,2],[0,1,3]", 3, 10, TRUE);
  assert_receivers ("[0,1,1],[0,4,4]", 3, 20, FALSE);
  assert_receivers ("[0,2,1],[0,2,1],[0,2,3]", 3, 30, FALSE);
  assert_receivers ("[0,3,3],[1,3,3],[2,3,3]", 4, 30, FALSE);
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (far)));
  g_assert_true (sp_test_has_notice (far, "ends in a multicast"));
}

static void
test_cut_short (void)
{
  g_autofree char *path = sp_test_write ("cut.npeviz.zst", "");
  g_autoptr (GError) error = NULL;
  g_autofree char *packed = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (sp_test_get_sample ("timeline.npeviz.zst"), &packed, &length, NULL));
  g_assert_true (g_file_set_contents (path, packed, (gssize) length - 1, NULL));
  g_assert_null (sp_test_try_open (path, NULL, &error));
  sp_test_assert_mentions (error->message, "Zstandard data is damaged or truncated");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strdup_printf ("/profiler/%s/on-%s", cases[i].name,
                                               cases[i].target != NULL ? cases[i].target : "no-target");

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/profiler/a-barrier-for-one-of-two-ids-is-no-stall", test_ids);
  g_test_add_func ("/profiler/no-plane-is-dropped-without-a-topology", test_planes_without_topology);
  g_test_add_func ("/profiler/ends-are-mirrored-only-with-the-signs", test_not_mirrored);
  g_test_add_func ("/profiler/a-mirrored-end-may-lie-on-a-busy-core", test_mirrored_onto_issuer);
  g_test_add_func ("/profiler/both-signs-tell-without-markers", test_mirrored_without_markers);
  g_test_add_func ("/profiler/a-larger-size-shows-that-there-is-no-cap", test_uncapped_profiler);
  g_test_add_func ("/profiler/a-target-of-another-kind-is-noticed", test_other_kind);
  g_test_add_func ("/profiler/a-2d-multicast-crosses-each-cable-once", test_tree);
  g_test_add_func ("/profiler/timelines-of-each-form-open", test_timelines);
  g_test_add_func ("/profiler/a-timeline-reaches-just-the-places-that-it-lists", test_timeline_receivers);
  g_test_add_func ("/profiler/a-packed-file-that-is-cut-short-is-refused", test_cut_short);
  return g_test_run ();
}
