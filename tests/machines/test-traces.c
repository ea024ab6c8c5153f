/* One-chip traces. Hops are worked out by hand on Wormhole's 10 × 12 tori. */
#include "tests/machines/sp-test-machines.h"

#define AT(x, y) "{'proc':'NCRISC','sx':" #x ",'sy':" #y ","
#define TO(type, noc, x, y, bytes)                                                                           \
  "'type':'" #type "','noc':'NOC_" #noc "','dx':" #x ",'dy':" #y ",'num_bytes':" #bytes "}"
#define JUST(type) "'type':'" #type "'}"
#define MULTICAST(noc, x0, y0, x1, y1)                                                                       \
  "'type':'WRITE_MULTICAST','noc':'NOC_" #noc "','num_bytes':10,'mcast_start_x':" #x0                        \
  ",'mcast_start_y':" #y0 ",'mcast_end_x':" #x1 ",'mcast_end_y':" #y1 "}"

static SpDocument *
open_events (const char *const *events, const char *target)
{
  g_autofree char *list = g_strjoinv (",\n", (GStrv) events);
  g_autofree char *text = g_strdup_printf ("[%s]", list);

  return sp_test_open_text (text, target);
}

#define OPEN(target, ...) open_events ((const char *const[]){ __VA_ARGS__, NULL }, target)

static const SpFlowDetail *
detail_of (SpDocument *document, guint flow)
{
  const SpWorkload *workload = sp_document_get_workload (document);

  return sp_workload_detail (workload, sp_workload_flow (workload, flow));
}

static void
test_direction (void)
{
  g_autoptr (SpDocument) read = OPEN (NULL, AT (1, 1) TO (READ, 0, 3, 1, 100));
  g_autoptr (SpDocument) write
      = OPEN (NULL, AT (1, 1) TO (WRITE_, 0, 3, 1, 100), AT (1, 1) TO (WRITE, 1, 3, 1, 1));

  g_assert_cmpuint (sp_test_total (read, SP_TOTAL_BYTE_HOPS), ==, 800);
  g_assert_true (sp_workload_flow (sp_document_get_workload (read), 0)->is_read);
  g_assert_cmpuint (sp_test_total (write, SP_TOTAL_BYTE_HOPS), ==, 200 + 8);
}

static void
test_tasks (void)
{
  g_autoptr (SpDocument) document
      = OPEN (NULL, AT (1, 7) TO (READ, 0, 6, 1, 1), AT (2, 1) TO (WRITE_, 0, 1, 2, 1),
              AT (9, 9) JUST (READ_BARRIER_END));
  const SpWorkload *workload = sp_document_get_workload (document);
  static const char *const expected[][2] = {
    { "c0:2-1", "writers" }, { "c0:6-1", "sources" }, { "c0:1-2", "receivers" }, { "c0:1-7", "readers" }
  };
  SpSite site;

  g_assert_cmpuint (workload->stated.tasks->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpstr (sp_workload_task (workload, i)->name, ==, expected[i][0]);
      g_assert_cmpstr (sp_workload_task (workload, i)->group, ==, expected[i][1]);
    }

  sp_document_get_site (document, 3, &site);
  g_assert_true (sp_site_equal (site, (SpSite){ 0, 5, 0 }));
}

static void
test_memory_stays (void)
{
  g_autoptr (SpDocument) document = OPEN ("n300", AT (1, 1) TO (READ, 0, 0, 1, 2048));

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_MEMORY_BYTES), ==, 2048);
  sp_document_propose_move (document, 0, &(SpSite){ 0, 0, 1 });
  g_assert_cmpuint (sp_test_cable_load (document, 0, 1), ==, 2048);
  g_assert_cmpuint (sp_document_get_cost (document)->faults[SP_FAULT_NEEDS_FABRIC], ==, 1);
}

/* DRAM is in columns 0 and 5 of Wormhole, and 0 and 9 of Blackhole, which has no workers in column 8
 * or row 1. */
static void
test_other_architecture (void)
{
  g_autoptr (SpDocument) wormhole = OPEN (NULL, AT (1, 2) TO (READ, 0, 5, 2, 1));
  g_autoptr (SpDocument) as_blackhole = OPEN ("blackhole", AT (1, 2) TO (READ, 0, 5, 2, 1));
  g_autoptr (SpDocument) as_wormhole = OPEN (NULL, AT (1, 2) TO (READ, 0, 9, 2, 1));
  g_autoptr (SpDocument) from_ethernet = OPEN ("blackhole", AT (1, 1) TO (READ, 0, 1, 2, 1));
  g_autoptr (SpDocument) to_ethernet = OPEN (NULL, AT (1, 2) TO (WRITE, 0, 9, 0, 1));
  g_autoptr (SpDocument) between_workers
      = OPEN (NULL, AT (1, 2) TO (READ, 0, 9, 2, 1), AT (8, 3) TO (READ, 0, 9, 2, 1));

  g_assert_false (sp_test_has_notice (wormhole, "fits"));
  g_assert_true (sp_test_has_notice (from_ethernet, "fits “wormhole”"));
  g_assert_true (sp_test_has_notice (as_blackhole, "fits “wormhole” better than “blackhole”"));
  g_assert_true (sp_test_has_notice (as_wormhole, "fits “blackhole” better than “wormhole”"));
  g_assert_false (sp_test_has_notice (to_ethernet, "fits"));
  g_assert_false (sp_test_has_notice (between_workers, "fits"));
}

static void
test_merging (void)
{
  g_autoptr (SpDocument) document = OPEN (
      NULL, AT (1, 1) JUST (READ_BARRIER_END), AT (1, 1) TO (READ, 0, 0, 1, 10),
      AT (1, 1) TO (READ, 0, 0, 5, 10), AT (1, 1) JUST (WRITE_BARRIER_END), AT (1, 1) TO (READ, 0, 0, 1, 20),
      AT (1, 1) JUST (READ_BARRIER_END), AT (1, 1) JUST (READ_BARRIER_END), AT (1, 1) TO (READ, 0, 0, 1, 10));
  const SpWorkload *workload = sp_document_get_workload (document);

  g_assert_cmpuint (workload->stated.flows->len, ==, 3);
  g_assert_cmpuint (sp_workload_flow (workload, 0)->bytes, ==, 30);
  g_assert_cmpuint (sp_workload_flow (workload, 0)->messages, ==, 2);
  g_assert_cmpstr (detail_of (document, 0)->stream, ==, "NCRISC");
  g_assert_cmpuint (detail_of (document, 0)->batch, ==, 0);
  g_assert_cmpuint (detail_of (document, 0)->last_call, ==, 2);
  g_assert_cmpuint (detail_of (document, 2)->batch, ==, 1);
  g_assert_cmpuint (detail_of (document, 2)->first_call, ==, 3);
}

static void
test_state (void)
{
  g_autoptr (SpDocument) document
      = OPEN (NULL, AT (2, 1) TO (READ_SET_STATE, 1, 1, 1, 100), AT (4, 1) TO (READ_SET_STATE, 0, 1, 1, 0),
              AT (2, 1) TO (WRITE_SET_STATE, 0, 2, 3, 10000), AT (2, 1) TO (READ_WITH_STATE, 0, 0, 0, 7),
              AT (4, 1) TO (READ_WITH_STATE, 0, 0, 0, 7), AT (2, 1) TO (WRITE_WITH_STATE, 0, 0, 0, 0),
              AT (3, 3) TO (READ_WITH_STATE, 0, 0, 0, 7));

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, 10107);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 100 + 3 * 7 + 2 * 10000);
  g_assert_true (sp_test_has_notice (document, "1 READ_WITH_STATE event is not counted"));
}

static void
test_multicast (void)
{
  g_autoptr (SpDocument) east = OPEN (NULL, AT (1, 1) MULTICAST (0, 2, 2, 4, 4));
  g_autoptr (SpDocument) west = OPEN (NULL, AT (7, 7) MULTICAST (1, 4, 4, 2, 2));
  g_autoptr (SpDocument) inside = OPEN (NULL, AT (3, 3) MULTICAST (0, 2, 2, 4, 4));
  g_autoptr (SpDocument) over_memory = OPEN (NULL, AT (1, 1) MULTICAST (0, 4, 1, 6, 1));
  g_autoptr (SpDocument) wrapped = OPEN (NULL, AT (3, 1) MULTICAST (0, 9, 1, 1, 1));

  g_assert_cmpuint (sp_test_total (east, SP_TOTAL_BYTE_HOPS), ==, 100);
  g_assert_cmpuint (sp_test_total (west, SP_TOTAL_BYTE_HOPS), ==, 140);
  g_assert_cmpuint (sp_test_total (inside, SP_TOTAL_BYTE_HOPS), ==, 380);
  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (over_memory)), ==, 3);
  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (wrapped)), ==, 3);
  g_assert_true (sp_test_has_notice (wrapped, "wraps"));
}

static void
test_uncounted (void)
{
  g_autoptr (SpDocument) document
      = OPEN (NULL, AT (1, 1) JUST (SEMAPHORE_INC), AT (1, 1) JUST (SEMAPHORE_INC),
              AT (1, 1) TO (TELEPORT, 0, 2, 1, 5), AT (1, 1) TO (READ, 0, 2, 1, 0), AT (1, 1) JUST (WRITE_),
              AT (1, 1) TO (WRITE, 0, -1, -1, 5), AT (1, 1) TO (READ, 0, 0, 2, 5));

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, 0);
  g_assert_true (sp_test_has_notice (document, "2 SEMAPHORE_INC events"));
  g_assert_true (sp_test_has_notice (document, "1 TELEPORT event"));
  g_assert_true (sp_test_has_notice (document, "1 READ event is not counted: no bytes"));
  g_assert_true (sp_test_has_notice (document, "1 WRITE_ event is not counted: no NoC"));
  g_assert_true (sp_test_has_notice (document, "1 WRITE event is not counted: the coordinates"));
  g_assert_true (sp_test_has_notice (document, "nothing at one end"));
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (document)));
}

static void
test_measured (void)
{
  g_autoptr (SpDocument) document = OPEN (NULL, AT (1, 1) "'zone':'K','timestamp':4000000000100}",
                                          "{'proc':'','zone':'FLUSH','timestamp':1}",
                                          AT (1, 1) "'timestamp':4000000000200," TO (READ, 0, 0, 1, 1),
                                          AT (1, 1) "'timestamp':4000000003200," TO (READ, 0, 0, 1, 1));

  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 3080);
  g_assert_true (sp_test_has_notice (document, "paused for 3000 cycles"));
}

static void
test_harvesting (void)
{
  g_autoptr (SpDocument) document = OPEN ("n150", AT (1, 10) TO (READ, 0, 0, 1, 1));
  g_autofree char *cluster
      = sp_test_write ("cluster.yaml", "arch: {0: Wormhole, 1: Wormhole}\nethernet_connections: "
                                       "[]\nharvesting: {0: {harvest_mask: 544}, 1: {harvest_mask: 0}}");
  g_autoptr (SpDocument) uneven = OPEN (cluster, AT (1, 8) TO (READ, 0, 0, 1, 1));
  g_autoptr (SpDocument) elsewhere = OPEN ("mesh:8x8", AT (1, 1) TO (READ, 0, 0, 1, 1));

  sp_test_assert_mentions (sp_document_get_info (document)->assumptions->pdata[0], "“n150”: row 11.");
  sp_test_assert_mentions (sp_document_get_info (uneven)->assumptions->pdata[0],
                           "row 7, row 11 on device 0; none on device 1.");
  g_assert_cmpuint (sp_document_get_placement (uneven)->sites[0].y, ==, 5);
  g_assert_true (sp_test_has_notice (elsewhere, "not a Tenstorrent machine"));
  sp_test_assert_refused ("[" AT (1, 11) TO (READ, 0, 0, 1, 1) "]", "n150",
                          "1-11 on chip 0 is used, but the target “n150” has harvested");
}

static void
test_other_device (void)
{
  g_autoptr (SpDocument) alone = OPEN (NULL, AT (1, 1) "'src_device_id':3," TO (READ, 0, 0, 1, 1));
  g_autoptr (SpDocument) among = OPEN ("t3k", AT (1, 1) "'src_device_id':3," TO (READ, 0, 0, 1, 1));

  g_assert_cmpuint (sp_document_get_placement (alone)->sites[0].chip, ==, 0);
  g_assert_cmpstr (sp_workload_get_task_name (sp_document_get_workload (alone), 0), ==, "c3:1-1");
  g_assert_cmpuint (sp_document_get_placement (among)->sites[0].chip, ==, 3);
  g_assert_cmpuint (sp_test_total (among, SP_TOTAL_CHIP_LINK_BYTES), ==, 0);
}

static void
test_bad_traces (void)
{
  sp_test_assert_refused ("[" AT (14, 2) TO (READ, 0, 0, 1, 1) "]", NULL,
                          "router 14-2 is outside the 10 × 12 grid");
  sp_test_assert_refused ("[" AT (1, 1) TO (READ, 2, 0, 1, 1) "]", NULL, "[0].noc");
  sp_test_assert_refused ("[" AT (1, 1) TO (READ, 0, 0, 1, -1) "]", NULL, "[0].num_bytes");
  sp_test_assert_refused ("[" AT (1, 1) TO (READ, 0, 0, 1, 1e19) "," AT (1, 1) TO (READ, 0, 0, 1, 1e19) "]",
                          NULL, "2^64");
  sp_test_assert_refused ("[" AT (1, 1) TO (READ, 0, 0, 1, 1) ",{'proc':'BRISC','type':'READ','sx':1}]", NULL,
                          "sy");
  sp_test_assert_refused ("[" AT (1, 1) TO (READ, 0, 0, 1, 1) ",{'name':'x'}]", NULL,
                          "expected a trace event");
  sp_test_assert_refused ("[" AT (1, 1) "'zone':'K'}]", NULL, "found none");
}

static void
test_many_batches (void)
{
  const guint n_batches = 140000;
  g_autoptr (GString) text = g_string_new ("[" AT (1, 1) JUST (FULL_BARRIER));
  g_autoptr (SpDocument) document = NULL;
  guint n_flows;

  for (guint i = 0; i < n_batches; i++)
    g_string_append (text, "," AT (1, 1) TO (READ, 0, 0, 1, 1) "," AT (1, 1) JUST (READ_BARRIER_END));
  document = sp_test_open_text (g_string_append (text, "]")->str, NULL);
  n_flows = sp_document_get_workload (document)->stated.flows->len;

  g_assert_cmpuint (n_flows, ==, n_batches / 2);
  g_assert_cmpuint (detail_of (document, n_flows - 1)->batch, ==, n_batches - 1);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, n_batches);
  g_assert_true (sp_test_has_notice (document, "up to 2 barrier batches"));
}

static void
test_npe_workload (void)
{
  g_autoptr (SpDocument) document = sp_test_open_text (
      "{'phases':[{'transfers':[{'packet_size':100,'num_packets':3,'src_x':0,'src_y':1,'dst_x':2,'dst_y':1,'"
      "noc_type':'NOC_0'}]},"
      "{'transfers':[{'packet_size':1,'num_packets':1,'src_x':7,'src_y':7,'noc_type':'NOC_1',"
      "'mcast_start_x':2,'mcast_start_y':2,'mcast_end_x':4,'mcast_end_y':4}]}],'golden_result':{'cycles':450}"
      "}",
      NULL);

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 600 + 14);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_MEMORY_BYTES), ==, 300);
  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 450);
  g_assert_cmpuint (sp_document_get_workload (document)->phases->len, ==, 1);
  sp_test_assert_refused (
      "{'phases':[{'transfers':[{'packet_size':1,'num_packets':1,'src_x':1,'src_y':1,'noc_type':'NOC_0'}]}]}",
      NULL, "dst_x");
}

static void
test_one_id (void)
{
  g_autoptr (SpDocument) document
      = OPEN (NULL, AT (1, 1) JUST (READ_SET_TRID), AT (1, 1) TO (READ, 0, 0, 1, 10),
              AT (1, 1) TO (READ, 0, 0, 1, 10), AT (1, 1) JUST (READ_BARRIER_WITH_TRID),
              AT (1, 1) TO (READ, 0, 0, 1, 10));

  g_assert_cmpuint (detail_of (document, 1)->batch, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/traces/a-read-comes-to-its-core-and-a-write-leaves-it", test_direction);
  g_test_add_func ("/traces/tasks-come-row-by-row-grouped-by-what-they-do", test_tasks);
  g_test_add_func ("/traces/memory-stays-on-the-chip-that-recorded-it", test_memory_stays);
  g_test_add_func ("/traces/a-trace-of-another-kind-of-chip-is-noticed", test_other_architecture);
  g_test_add_func ("/traces/like-transfers-of-one-batch-merge", test_merging);
  g_test_add_func ("/traces/each-stream-keeps-its-own-state", test_state);
  g_test_add_func ("/traces/multicast-corners-follow-the-noc", test_multicast);
  g_test_add_func ("/traces/uncounted-events-are-reported", test_uncounted);
  g_test_add_func ("/traces/the-measured-time-leaves-out-the-profiler", test_measured);
  g_test_add_func ("/traces/harvesting-is-stated-and-checked", test_harvesting);
  g_test_add_func ("/traces/a-trace-of-any-one-device-opens", test_other_device);
  g_test_add_func ("/traces/a-bad-trace-gets-its-cause", test_bad_traces);
  g_test_add_func ("/traces/very-many-batches-merge-and-keep-the-totals", test_many_batches);
  g_test_add_func ("/traces/a-tt-npe-workload-opens", test_npe_workload);
  g_test_add_func ("/traces/a-barrier-for-the-only-id-in-flight-ends-a-batch", test_one_id);
  return g_test_run ();
}
