/* Traces of several chips. Channel 0 is the tile 9-0, channel 1 is 1-0, 8 is 9-6 and 9 is 1-6. */
#include "tests/machines/sp-test-machines.h"

#define EVENT(chip, rest) "{'proc':'BRISC','sx':1,'sy':1,'noc':'NOC_0','src_device_id':" #chip "," rest "}"
#define WRITE(x, y, bytes) EVENT (0, "'type':'WRITE_','dx':" #x ",'dy':" #y ",'num_bytes':" #bytes)
#define SEND(chip, bytes, how)                                                                               \
  EVENT (chip, "'type':'FABRIC_UNICAST_WRITE','dx':2,'dy':1,'num_bytes':" #bytes ",'fabric_send':{" how "}")
#define ONE_HOP "'eth_chan':8,'hops':1"

/* 0 – 2 – 1 */
#define CHAIN                                                                                                \
  "{'inter_device_channel_pairs':["                                                                          \
  "{'local_device_id':0,'local_eth_channel':8,'remote_device_id':2,'remote_eth_channel':0},"                 \
  "{'local_device_id':2,'local_eth_channel':9,'remote_device_id':1,'remote_eth_channel':1}],"                \
  "'forwarding_channel_pairs':[{'device_id':2,'channels':[0,9]}]}"

/* The same chain, as routing planes. */
#define PLANES                                                                                               \
  "{ // one row\n'cluster_type':'a//b','mesh_shapes':[{'mesh_id':0,'shape':[1,3]}], /* ids */"               \
  "'device_id_to_fabric_node_id':{'0':[0,0],'2':[0,1],'1':[0,2]},'routing_planes':["                         \
  "{'device_id':0,'device_routing_planes':[{'routing_plane_id':0,'ethernet_channels':{'E':8}}]},"            \
  "{'device_id':2,'device_routing_planes':[{'routing_plane_id':0,'ethernet_channels':{'W':0,'E':9}}]},"      \
  "{'device_id':1,'device_routing_planes':[{'routing_plane_id':0,'ethernet_channels':{'W':1}}]}]}"

static SpDocument *
open_beside (const char *topology, const char *trace, const char *target)
{
  g_free (sp_test_write ("topology.json", topology));
  return sp_test_open_text (trace, target);
}

static void
test_hops (gconstpointer topology)
{
  g_autoptr (SpDocument) document
      = open_beside (topology, "[" SEND (0, 100, "'eth_chan':8,'hops':2") "]", NULL);

  g_assert_cmpuint (sp_target_get_n_chips (sp_document_get_target (document)), ==, 3);
  g_assert_cmpuint (sp_test_cable_load (document, 0, 2), ==, 100);
  g_assert_cmpuint (sp_test_cable_load (document, 2, 1), ==, 100);

  /* 1-1 to 9-6, 9-0 to 1-6, and 1-0 to 2-1. */
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 1300 + 800 + 200);
  g_assert_cmpuint (sp_document_get_cost (document)->faults[SP_FAULT_NEEDS_FABRIC], ==, 0);
}

static void
test_recorded_path (void)
{
  /* The cable of channel 9 is nearer, but the packet took that of channel 8, and went on by NoC 1. */
  g_autoptr (SpDocument) document
      = sp_test_open_text ("[" SEND (0, 100,
                                     "'path':["
                                     "{'device':0,'noc':'NOC_0','segment_start_x':1,'segment_start_y':1,'"
                                     "segment_end_x':9,'segment_end_y':6},"
                                     "{'device':1,'noc':'NOC_1','segment_start_x':9,'segment_start_y':0,'"
                                     "segment_end_x':2,'segment_end_y':1}]") "]",
                           "n300");
  g_autoptr (SpDocument) reopened = sp_test_reopen (document);

  g_assert_cmpstr (sp_target_get_name (sp_document_get_target (document)), ==, "n300");
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 1300 + 1800);
  g_assert_true (sp_cost_equal (sp_document_get_cost (document), sp_document_get_cost (reopened)));
}

static void
test_both_layouts (void)
{
  g_autoptr (SpDocument) marked_payload
      = open_beside (CHAIN, "[" SEND (0, 1088, ONE_HOP) "," WRITE (9, 6, 32) "]", NULL);
  g_autoptr (SpDocument) marked_header
      = open_beside (CHAIN, "[" WRITE (9, 6, 1088) "," SEND (0, 32, ONE_HOP) "]", NULL);
  g_autoptr (SpDocument) unrelated
      = open_beside (CHAIN, "[" WRITE (9, 6, 1088) "," SEND (0, 1088, ONE_HOP) "]", NULL);

  g_assert_cmpuint (sp_test_cable_load (marked_payload, 0, 2), ==, 1088);
  g_assert_cmpuint (sp_test_cable_load (marked_header, 0, 2), ==, 1088);
  g_assert_cmpuint (sp_test_total (marked_payload, SP_TOTAL_BYTE_HOPS), ==, 13 * 1120 + 4 * 1088);
  g_assert_cmpuint (sp_test_total (marked_header, SP_TOTAL_BYTE_HOPS), ==, 13 * 1120 + 4 * 1088);
  g_assert_cmpuint (sp_test_total (unrelated, SP_TOTAL_BYTES), ==, 2176);
}

static void
test_later_layout (void)
{
  g_autoptr (SpDocument) range
      = open_beside (PLANES,
                     "[" EVENT (0, "'type':'FABRIC_UNICAST_SCATTER_WRITE',"
                                   "'dst':[{'dx':2,'dy':1,'num_bytes':100},{'dx':3,'dy':1,'num_bytes':10}],'"
                                   "fabric_send':{'eth_chan':8,'start_distance':1,'range':2}") "]",
                     NULL);
  g_autoptr (SpDocument) muxed
      = open_beside (PLANES,
                     "[" SEND (0, 100,
                               "'path':["
                               "{'device':0,'noc':'NOC_0','segment_start_x':1,'segment_start_y':1,'forward_x'"
                               ":2,'forward_y':2,'parent_id':-1},"
                               "{'device':0,'noc':'NOC_0','segment_start_x':2,'segment_start_y':2,'forward_x'"
                               ":9,'forward_y':6,'parent_id':0},"
                               "{'device':2,'noc':'NOC_1','segment_start_x':9,'segment_start_y':0,'local_"
                               "writes':[],'parent_id':1}]") "]",
                     NULL);

  g_assert_cmpuint (sp_test_cable_load (range, 0, 2), ==, 110);
  g_assert_cmpuint (sp_test_cable_load (range, 2, 1), ==, 110);
  g_assert_cmpuint (g_array_index (sp_document_get_workload (range)->stated.legs, SpLeg, 1).noc, ==, 1);
  g_assert_cmpint (g_array_index (sp_document_get_target (range)->stated.chip_positions, SpChipPosition, 1).x,
                   ==, 2);
  g_assert_cmpuint (sp_test_cable_load (muxed, 0, 2), ==, 100);
}

static void
test_no_topology (void)
{
  g_autoptr (SpDocument) lost = sp_test_open_text ("[" SEND (0, 100, ONE_HOP) "]", NULL);
  g_autoptr (SpDocument) by_target = sp_test_open_text ("[" SEND (0, 100, ONE_HOP) "]", "n300");

  g_assert_true (sp_test_has_notice (lost, "topology.json"));
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (lost)));
  g_assert_cmpuint (sp_test_cable_load (by_target, 0, 1), ==, 100);
}

static void
test_other_machine (void)
{
  g_autoptr (SpDocument) on_t3k = open_beside (CHAIN, "[" SEND (0, 100, ONE_HOP) "]", "t3k");
  g_autoptr (SpDocument) on_n150 = open_beside (CHAIN, "[" SEND (0, 100, ONE_HOP) "]", "n150");

  g_assert_true (sp_test_has_notice (on_t3k, "lacks chips or cables"));
  g_assert_true (sp_test_has_notice (on_t3k, "a cable from tile 9-6 of chip 0 to tile 9-0 of chip 2"));
  g_assert_cmpuint (sp_test_cable_load (on_t3k, 0, 2), ==, 100);
  g_assert_cmpuint (sp_document_get_target (on_n150)->chips[2].height, ==, 9);
}

static void
test_folder (void)
{
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  g_free (sp_test_write ("topology.json", CHAIN));
  g_free (sp_test_write ("a.json", "[" SEND (0, 100, ONE_HOP) "]"));
  g_free (sp_test_write ("b.json", "[" SEND (2, 7, "'eth_chan':0,'hops':1") "]"));
  g_free (sp_test_write ("combined.json", "[" SEND (0, 100, ONE_HOP) "]"));
  document = sp_test_open (sp_test_get_folder (), NULL);
  g_assert_cmpuint (sp_test_cable_load (document, 0, 2), ==, 100);
  g_assert_cmpuint (sp_test_cable_load (document, 2, 0), ==, 7);

  g_free (sp_test_write ("c.json", "[" WRITE (2, 2, 1) "]"));
  g_assert_null (sp_test_try_open (sp_test_get_folder (), NULL, &error));
  sp_test_assert_mentions (error->message, "holds 3 operations");
}

static void
test_bad_topology (void)
{
  g_autoptr (SpDocument) one_chip = open_beside (
      "{'forwarding_channel_pairs':[{'device_id':0,'channels':[0,16]}]}", "[" WRITE (2, 2, 1) "]", NULL);

  g_assert_true (sp_test_has_notice (one_chip, "needs no topology"));
  sp_test_assert_refused ("[" SEND (0, 1, ONE_HOP) "]", NULL,
                          "topology.json: at forwarding_channel_pairs[0].channels[1]: ");
  sp_test_assert_refused ("[" SEND (0, 1, ONE_HOP) "]", NULL, "no Ethernet channel 16");
}

static void
test_multicast_to_memory (void)
{
  g_autoptr (SpDocument) document
      = open_beside (PLANES,
                     "[" EVENT (0, "'type':'FABRIC_UNICAST_WRITE','dx':0,'dy':1,'num_bytes':100,"
                                   "'fabric_send':{'eth_chan':8,'start_distance':1,'range':2}") "]",
                     NULL);
  g_autoptr (SpDocument) reopened = sp_test_reopen (document);

  /* 1-1 to 9-6; then on NoC 1, 9-0 to 0-1 and to 1-6, and 1-0 to 0-1. */
  g_assert_cmpuint (sp_test_total (reopened, SP_TOTAL_BYTE_HOPS), ==, 1300 + 2000 + 1400 + 1200);
  g_assert_cmpuint (sp_test_total (reopened, SP_TOTAL_CHIP_LINK_BYTES), ==, 200);
  g_assert_cmpuint (sp_test_total (reopened, SP_TOTAL_MEMORY_BYTES), ==, 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/fabric/hops-follow-listed-cables", CHAIN, test_hops);
  g_test_add_data_func ("/fabric/hops-follow-routing-planes", PLANES, test_hops);
  g_test_add_func ("/fabric/a-recorded-path-holds-through-a-save", test_recorded_path);
  g_test_add_func ("/fabric/a-payload-counts-once-whichever-event-states-it", test_both_layouts);
  g_test_add_func ("/fabric/scatters-ranges-and-multiplexers-are-read", test_later_layout);
  g_test_add_func ("/fabric/without-a-topology-the-target-gives-the-cables", test_no_topology);
  g_test_add_func ("/fabric/recorded-cables-replace-those-of-another-machine", test_other_machine);
  g_test_add_func ("/fabric/a-folder-holds-one-run", test_folder);
  g_test_add_func ("/fabric/a-bad-topology-matters-only-when-needed", test_bad_topology);
  g_test_add_func ("/fabric/a-multicast-to-dram-crosses-each-cable-once", test_multicast_to_memory);
  return g_test_run ();
}
