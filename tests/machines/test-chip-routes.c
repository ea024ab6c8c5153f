/* Flows between chips, against figures worked out by hand. */
#include "model/cost/sp-traffic.h"
#include "model/formats/sp-target-load.h"
#include "model/target/sp-chip-graph.h"
#include "tests/machines/sp-test-machines.h"

/* Task "N" is at 0,0 of chip N. */
static SpDocument *
open_flow (const char *target, guint n_chips, const char *flow)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "{'siteplan':2,'target':%s,'flows':[{%s}],'tasks':[", target, flow);
  for (guint chip = 0; chip < n_chips; chip++)
    g_string_append_printf (text, "%s{'name':'%u','site':{'x':0,'y':0,'chip':%u}}", chip > 0 ? "," : "", chip,
                            chip);

  return sp_test_open_text (g_string_append (text, "]}")->str, NULL);
}

static guint64
get_load (SpDocument *document, guint link)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  g_autofree guint64 *loads = sp_traffic_count_loads (placement, SP_ALL_PHASES, SP_TRAFFIC_ALL);

  return loads[sp_resource_cable (placement->target, link, 0)];
}

/* Chips 2, 3, 1 on NoC 1: from 1-1 to 6-6 is 5 + 7 hops, from 6-6 to 1-0 is 5 + 6, and on to 1-1 is 11. */
static void
test_t3k_goes_south_first (void)
{
  g_autoptr (SpDocument) document = open_flow ("'t3k'", 8, "'from':'2','to':['1'],'bytes':1024,'noc':1");

  g_assert_cmpuint (sp_test_cable_load (document, 2, 3), ==, 1024);
  g_assert_cmpuint (sp_test_cable_load (document, 3, 1), ==, 1024);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 1024UL * (12 + 11 + 11));
}

static void
test_galaxy_goes_along_its_eight_first (void)
{
  g_autoptr (SpDocument) document = open_flow ("'galaxy'", 32, "'from':'10','to':['0'],'bytes':7");

  g_assert_cmpuint (sp_test_cable_load (document, 9, 8), ==, 7);
  g_assert_cmpuint (sp_test_cable_load (document, 8, 0), ==, 7);
}

#define RING_OF_FOUR(routing, positions, first_link)                                                         \
  "{'chips':4,'mesh':{'x':1,'y':1},'chip_routing':'" routing "','chip_positions':" positions                 \
  ",'chip_links':[{'chips':[1,2]" first_link "},{'chips':[0,1]},{'chips':[2,3]},{'chips':[3,0]}]}"
#define ROW "[[0,0],[1,0],[2,0],[3,0]]"
#define COLUMN "[[0,0],[0,1],[0,2],[0,3]]"

static void
test_ties_and_failures_in_dimension_order (void)
{
  g_autoptr (SpDocument) east
      = open_flow (RING_OF_FOUR ("dimension", ROW, ""), 4, "'from':'1','to':['3'],'bytes':5");
  g_autoptr (SpDocument) north
      = open_flow (RING_OF_FOUR ("dimension", COLUMN, ""), 4, "'from':'0','to':['2'],'bytes':5");
  g_autoptr (SpDocument) round
      = open_flow (RING_OF_FOUR ("dimension", ROW, ",'failed':true"), 4, "'from':'1','to':['2'],'bytes':5");

  g_assert_cmpuint (sp_test_cable_load (east, 1, 2), ==, 5);
  g_assert_cmpuint (sp_test_cable_load (north, 0, 3), ==, 5);
  g_assert_cmpuint (sp_test_cable_load (round, 1, 2), ==, 0);
  g_assert_cmpuint (sp_test_total (round, SP_TOTAL_CHIP_LINK_BYTES), ==, 3UL * 5);
}

/* North is found from the cables and their ports, whichever side of the grid is longer. */
static void
test_dimension_order_needs_no_positions (void)
{
  for (guint i = 0; i < 9; i++)
    {
      guint columns = 2 + i % 3;
      guint n_chips = columns * (2 + i / 3);
      g_autofree char *name = g_strdup_printf ("mesh:4x4:grid:%ux%u", columns, n_chips / columns);
      g_autoptr (SpTarget) grid = sp_target_load (name, NULL);
      g_autoptr (SpTargetDraft) draft = sp_target_edit (grid);

      draft->chip_routing = SP_CHIP_ROUTING_DIMENSION;
      g_array_set_size (draft->chip_positions, 0);

      g_autoptr (SpTarget) bare = sp_target_seal (draft, NULL);
      SpChipId last = (SpChipId) (n_chips - 1);

      g_assert_cmpuint (sp_chip_graph_next (bare->chip_graph, 0, last), ==, columns);
      g_assert_cmpuint (sp_chip_graph_next (bare->chip_graph, last, 0), ==, last - columns);
    }
}

static void
test_balanced_splits_at_each_step (void)
{
  g_autoptr (SpDocument) odd
      = open_flow (RING_OF_FOUR ("balanced", ROW, ""), 4, "'from':'1','to':['3'],'bytes':5");
  g_autoptr (SpDocument) grid = open_flow ("'mesh:4x4:grid:3x3'", 9, "'from':'0','to':['8'],'bytes':800");
  g_autoptr (SpDocument) large
      = open_flow ("'mesh:2x2:torus:24x24'", 301, "'from':'0','to':['300'],'bytes':1000003");

  g_assert_cmpuint (sp_test_cable_load (odd, 1, 2), ==, 3);
  g_assert_cmpuint (sp_test_cable_load (odd, 1, 0), ==, 2);
  g_assert_cmpuint (sp_test_cable_load (grid, 1, 2), ==, 200);
  g_assert_cmpuint (sp_test_cable_load (grid, 4, 5), ==, 200);
  g_assert_cmpuint (sp_test_cable_load (grid, 5, 8), ==, 400);
  g_assert_cmpuint (sp_test_total (large, SP_TOTAL_CHIP_LINK_BYTES), ==, (12 + 12) * 1000003UL);
}

#define THREE_CABLES                                                                                         \
  "{'chips':2,'mesh':{'x':4,'y':1},'chip_links':[{'chips':[0,1],'ports':[[3,0],[0,0]]},"                     \
  "{'chips':[0,1],'ports':[[2,0],[0,0]]},{'chips':[0,1],'ports':[[1,0],[0,0]]}]}"

static void
test_links_take_the_nearest_cables (void)
{
  g_autoptr (SpDocument) two = open_flow (THREE_CABLES, 2, "'from':'0','to':['1'],'bytes':101,'links':2");
  g_autoptr (SpDocument) all = open_flow (THREE_CABLES, 2, "'from':'0','to':['1'],'bytes':101,'links':9");

  g_assert_cmpuint (get_load (two, 1), ==, 51);
  g_assert_cmpuint (get_load (two, 2), ==, 50);
  g_assert_cmpuint (sp_test_total (all, SP_TOTAL_BYTE_HOPS), ==, 34 * 3 + 34 * 2 + 33);
}

static void
test_a_multicast_crosses_each_cable_once (void)
{
  g_autoptr (SpDocument) t3k
      = open_flow ("'t3k'", 8, "'from':'4','to':['0','1','2','3','5','6','7'],'bytes':10");
  g_autoptr (SpDocument) plain = open_flow ("'mesh:1x1:4'", 4, "'from':'0','to':['1','2','3'],'bytes':10");

  g_assert_cmpuint (sp_test_total (t3k, SP_TOTAL_CHIP_LINK_BYTES), ==, 70);
  g_assert_cmpuint (sp_test_total (t3k, SP_TOTAL_BUSIEST_CHIP_LINK_BYTES), ==, 10);
  g_assert_cmpuint (sp_test_total (plain, SP_TOTAL_CHIP_LINK_BYTES), ==, 10 + 20 + 30);
}

static void
test_a_switch_has_no_links_of_its_own (void)
{
  g_autoptr (SpDocument) document = open_flow (
      "{'chips':2,'switches':1,'mesh':{'x':4,'y':4},'chip_links':[{'chips':[0,2],'ports':[[1,0],[3,3]]},"
      "{'chips':[2,1],'ports':[[0,0],[0,2]]}]}",
      2, "'from':'0','to':['1'],'bytes':100");

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_CHIP_LINK_BYTES), ==, 200);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 100UL * (1 + 2));
  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, ==, 100 / 12.5 + 1 + 600 + 600 + 2);
}

static void
assert_fabric_rate (guint packet, double measured)
{
  g_autofree char *flow
      = g_strdup_printf ("'from':'0','to':['1'],'bytes':%u,'messages':10000", 10000 * packet);
  g_autoptr (SpDocument) document = open_flow ("'t3k'", 2, flow);

  g_assert_cmpfloat_with_epsilon (10000 * packet / sp_document_get_cost (document)->cycles, measured, 0.1);
}

#define FABRIC                                                                                               \
  "{'chips':3,'mesh':{'x':1,'y':1},'fabric_packet_bytes':800,'fabric_header_bytes':50,"                      \
  "'fabric_packet_cycles':40,'chip_links':[{'chips':[0,1],'bytes_per_cycle':10},{'chips':[1,2],'bytes_per_"  \
  "cycle':10}]}"

static void
test_the_fabric_costs_by_packet_and_hop (void)
{
  g_autoptr (SpDocument) one = open_flow (FABRIC, 3, "'from':'0','to':['1'],'bytes':1700");
  g_autoptr (SpDocument) two = open_flow (FABRIC, 3, "'from':'0','to':['2'],'bytes':1700");

  /* Packets of 85, 85 and 40 cycles; the first is 80 on a cable, without its header, and 25 on the NoC. */
  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (one)->cycles, (85 + 40) + (600 + 80 + 25), 0.01);
  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (two)->cycles, (85 + 40) + 2 * (600 + 80 + 25), 0.01);

  /* Tenstorrent's figures for a line of T3K chips, which the constants come from. */
  assert_fabric_rate (2048, 7.7);
  assert_fabric_rate (4096, 11.7);
}

/* 64 bytes take one cycle at a port, and a cable of this machine 500. */
static void
test_a_read_waits_for_its_request (void)
{
  g_autoptr (SpDocument) write = open_flow ("'sn50'", 2, "'from':'0','to':['1'],'bytes':64");
  g_autoptr (SpDocument) read = open_flow ("'sn50'", 2, "'from':{'memory':0,'chip':0},'to':['1'],'bytes':64");

  g_assert_cmpfloat (sp_document_get_cost (write)->cycles, ==, 1 + 500);
  g_assert_cmpfloat (sp_document_get_cost (read)->cycles, ==, 1 + 2 * 500);
}

/* A leg's own cable has failed, and the other of the pair is left. */
static void
test_a_recorded_route_avoids_a_failed_cable (void)
{
  static const char *const flow = "'from':'0','to':['1'],'bytes':8,"
                                  "'recorded':{'legs':[{'chip':0,'noc':0,'exit':[3,0]},{'chip':1,'noc':0}]}";
  g_autoptr (GString) target = g_string_new (THREE_CABLES);
  g_autoptr (SpDocument) whole = open_flow (target->str, 2, flow);

  g_string_replace (target, "'ports'", "'failed':true,'ports'", 1);

  g_autoptr (SpDocument) broken = open_flow (target->str, 2, flow);

  g_assert_cmpuint (get_load (whole, 0), ==, 8);
  g_assert_cmpuint (get_load (broken, 0), ==, 0);
  g_assert_cmpuint (get_load (broken, 2), ==, 8);
}

/* The way to chip 1 is as recorded, and that to chip 2 goes on by a cable that has failed. */
static void
test_a_broken_recorded_multicast_crosses_each_cable_once (void)
{
  g_autoptr (SpDocument) document = open_flow (
      "{'chips':3,'mesh':{'x':2,'y':1},'chip_multicast':true,'chip_links':[{'chips':[0,1],'ports':[[1,0],[0,"
      "0]]},"
      "{'chips':[1,2],'ports':[[1,0],[0,0]],'failed':true},{'chips':[1,2],'ports':[[0,0],[1,0]]}]}",
      3,
      "'from':'0','to':['1','2'],'bytes':8,'recorded':{'legs':[{'chip':0,'exit':[1,0]},{'chip':1},"
      "{'chip':0,'exit':[1,0]},{'chip':1,'exit':[1,0]},{'chip':2}]}");

  g_assert_cmpuint (get_load (document, 0), ==, 8);
  g_assert_cmpuint (get_load (document, 2), ==, 8);
}

/* Flows that are listed out of phase order are merged where they are routed alike. */
static void
test_a_read_is_not_taken_for_a_write (void)
{
  g_autoptr (SpDocument) document
      = open_flow ("'sn50'", 2,
                   "'from':'0','to':['1'],'bytes':64,'phase':1},{'from':'0','to':['1'],'bytes':64},"
                   "{'from':'0','to':['1'],'bytes':64,'read':true");

  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, ==, (2 + 2 * 500) + (1 + 500));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chip-routes/t3k-goes-south-first", test_t3k_goes_south_first);
  g_test_add_func ("/chip-routes/galaxy-goes-along-its-eight-first", test_galaxy_goes_along_its_eight_first);
  g_test_add_func ("/chip-routes/dimension-order-breaks-ties-and-goes-round",
                   test_ties_and_failures_in_dimension_order);
  g_test_add_func ("/chip-routes/dimension-order-needs-no-positions",
                   test_dimension_order_needs_no_positions);
  g_test_add_func ("/chip-routes/balanced-splits-at-each-step", test_balanced_splits_at_each_step);
  g_test_add_func ("/chip-routes/links-take-the-nearest-cables", test_links_take_the_nearest_cables);
  g_test_add_func ("/chip-routes/a-multicast-crosses-each-cable-once",
                   test_a_multicast_crosses_each_cable_once);
  g_test_add_func ("/chip-routes/a-switch-has-no-links-of-its-own", test_a_switch_has_no_links_of_its_own);
  g_test_add_func ("/chip-routes/the-fabric-costs-by-packet-and-hop",
                   test_the_fabric_costs_by_packet_and_hop);
  g_test_add_func ("/chip-routes/a-recorded-route-avoids-a-failed-cable",
                   test_a_recorded_route_avoids_a_failed_cable);
  g_test_add_func ("/chip-routes/a-read-waits-for-its-request", test_a_read_waits_for_its_request);
  g_test_add_func ("/chip-routes/a-broken-recorded-multicast-crosses-each-cable-once",
                   test_a_broken_recorded_multicast_crosses_each_cable_once);
  g_test_add_func ("/chip-routes/a-read-is-not-taken-for-a-write", test_a_read_is_not_taken_for_a_write);
  return g_test_run ();
}
