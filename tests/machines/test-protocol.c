/* Packets, replies, multicast trees and the cost of a call, against figures worked out by hand. */
#include "model/formats/sp-files.h"
#include "tests/machines/sp-test-machines.h"

/* A 6 × 4 torus with round constants, and a bank with a port at 5,0 and one at 5,1. */
#define TARGET                                                                                               \
  "{'noc':{'x':6,'y':4,'routing':'DualTorus','columns':[0,1,2,3,4]},'multicast':'trunk',"                    \
  "'memories':[{'ports':[[5,0],[5,1]],'bytes_per_cycle':64}],'link_bytes_per_cycle':32,"                     \
  "'port_bytes_per_cycle':32,'noc1_injection_bytes_per_cycle':16,'hop_cycles':10,'launch_cycles':100,"       \
  "'issue_cycles':20,'read_issue_cycles':30,'new_address_issue_cycles':40,'flit_bytes':32,"                  \
  "'packet_bytes':1024,'reply_bytes':32,'memory_read_cycles':200,'reservation_cycles':15,'crowding':0.5,"    \
  "'write_crowding':0.25,'profiler_launch_cycles':300,'profiler_issue_cycles':80}"

/* a b   e
 * c d */
#define TASKS                                                                                                \
  "[{'name':'a','site':{'x':0,'y':0}},{'name':'b','site':{'x':1,'y':0}},{'name':'c','site':{'x':0,'y':1}},"  \
  "{'name':'d','site':{'x':1,'y':1}},{'name':'e','site':{'x':3,'y':0}}]"

static SpDocument *
open_flows (const char *flows)
{
  g_autofree char *text
      = g_strconcat ("{'siteplan':2,'target':" TARGET ",'tasks':" TASKS ",'flows':[", flows, "]}", NULL);

  return sp_test_open_text (text, NULL);
}

static void
assert_cycles (const char *flows, double cycles)
{
  g_autoptr (SpDocument) document = open_flows (flows);
  g_autoptr (SpDocument) saved = sp_test_reopen (document);

  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (document)->cycles, cycles, 1e-6);
  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (saved)->cycles, cycles, 1e-6);
}

/* Each sum is the launch, the round trip, then issuing and carrying. 33 bytes are two flits and a header. */
static void
test_round_trip (void)
{
  assert_cycles ("{'from':'a','to':['a'],'bytes':33}", 100 + 0 + 40 + 3);
  assert_cycles ("{'from':'a','to':['c'],'bytes':33}", 100 + 40 + 40 + 3);
  assert_cycles ("{'from':'a','to':['b'],'bytes':33}", 100 + 60 + 40 + 3);
  assert_cycles ("{'from':'a','to':['e'],'bytes':33}", 100 + 60 + 40 + 3);
  assert_cycles ("{'from':'a','to':['d'],'bytes':33}", 100 + 100 + 40 + 3);
}

static void
test_calls (void)
{
  assert_cycles ("{'from':'a','to':['b'],'bytes':320,'messages':10}", 160 + (40 + 9 * 20) + 2);
  assert_cycles ("{'from':'a','to':['b'],'bytes':320,'messages':10,'read':true}", 160 + (40 + 9 * 30) + 2);
  assert_cycles ("{'from':{'memory':0},'to':['a'],'bytes':320,'messages':10}", 160 + 200 + (40 + 9 * 20) + 2);
  assert_cycles ("{'from':{'memory':'all'},'to':['a'],'bytes':320,'messages':10}", 160 + 200 + 10 * 40 + 2);
}

/* 4,096 bytes are four packets of 33 flits. */
static void
test_packets (void)
{
  assert_cycles ("{'from':'a','to':['b'],'bytes':40960,'messages':10}", 160 + 22 + 1320);
  assert_cycles ("{'from':'a','to':['b'],'bytes':40960,'messages':10,'noc':1}", 160 + 22 + 2 * 1320);
}

/* From a, the farthest receiver is 2 hops away; from e, 3 + 1 + 1. */
static void
test_reservation (void)
{
  assert_cycles ("{'from':'a','to':['b','c','d'],'bytes':10240,'messages':10}",
                 200 + 22 + 10 * (33 + 2 * 15));
  assert_cycles ("{'from':'e','to':['a','b','c','d'],'bytes':10240,'messages':10}",
                 200 + 22 + 10 * (33 + 5 * 15));

  /* The replies of a and b go along the top row to e, and one of them shares the link from a to b with the
   * data. */
  assert_cycles ("{'from':'e','to':['a','b','c','d'],'bytes':10240,'messages':10,'linked':true}",
                 200 + 5 * 15 + 22 + 10 * (33 + 1));
}

static double
get_cycles (const char *text)
{
  g_autoptr (SpDocument) document = sp_test_open_text (text, NULL);

  return sp_document_get_cost (document)->cycles;
}

/* The cable ends 2 hops from the farthest receiver, and each packet holds that tile for 1 + 2 × 15 cycles. */
static void
test_reservation_after_a_cable (void)
{
  g_assert_cmpfloat_with_epsilon (
      get_cycles ("{'siteplan':2,'target':{'chips':2,'mesh':{'x':3,'y':1},'reservation_cycles':15,"
                  "'chip_links':[{'chips':[0,1],'ports':[[0,0],[0,0]],'latency_cycles':600}]},"
                  "'tasks':[{'name':'a'},{'name':'b','site':{'x':1,'y':0,'chip':1}},{'name':'c','site':{'x':"
                  "2,'y':0,'chip':1}}],"
                  "'flows':[{'from':'a','to':['b','c'],'bytes':320,'messages':10}]}"),
      600 + 2 + 10 * (1 + 2 * 15), 1e-6);
}

/* Each bank sends five of the messages, and the farther is 3 hops from the farthest receiver. */
static void
test_interleaved_reservation (void)
{
  g_assert_cmpfloat_with_epsilon (
      get_cycles ("{'siteplan':2,'target':{'noc':{'x':4,'y':1,'columns':[2,3]},'reservation_cycles':15,"
                  "'memory_port_bytes_per_cycle':16,'memories':[{'ports':[[0,0]]},{'ports':[[1,0]]}]},"
                  "'tasks':[{'name':'a'},{'name':'b'}],"
                  "'flows':[{'from':{'memory':'all'},'to':['a','b'],'bytes':320,'messages':10}]}"),
      3 + 5 * (2 + 3 * 15), 1e-6);
}

/* The sender's own copy and four replies all leave the NoC by its port. */
static void
test_replies (void)
{
  assert_cycles ("{'from':'a','to':['a','b','c','d'],'bytes':10240,'messages':10,'linked':true}",
                 200 + 2 * 15 + 22 + 10 * (33 + 4));
}

static void
test_broken_multicast (void)
{
  assert_cycles ("{'from':'a','to':['d','e'],'bytes':3200,'messages':100}", 200 + 20.2 + 2 * 100 * 20);
}

/* Two tasks read 330 flits each from one port and over one link: 660 cycles of both. */
static void
test_crowding (void)
{
  assert_cycles (
      "{'from':{'memory':0},'to':['a'],'bytes':10240},{'from':{'memory':0},'to':['b'],'bytes':10240}",
      160 + 200 + 40 + 660 * (1 + 0.5 * (1 - 1.0 / 2)));
  assert_cycles (
      "{'from':'a','to':[{'memory':0}],'bytes':10240},{'from':'b','to':[{'memory':0}],'bytes':10240}",
      160 + 40 + 660 * (1 + (0.25 + 0.5) * (1 - 1.0 / 2)));
}

static void
test_profiler (void)
{
  g_autoptr (SpDocument) document = open_flows ("{'from':'a','to':['b'],'bytes':320,'messages':10,'recorded':"
                                                "{'batch':0,'first_call':0,'last_call':9}}");
  const SpCost *cost = sp_document_get_cost (document);

  g_assert_cmpfloat_with_epsilon (cost->cycles - cost->profiler_cycles, 160 + (40 + 9 * 20) + 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (cost->profiler_cycles, 300 + 10 * 80, 1e-6);
}

/* The first is the example that Tenstorrent's ISA documentation draws. */
static void
test_trees (void)
{
  static const struct
  {
    const char *corners;
    guint x, y, noc, links;
  } cases[] = {
    { "3,'mcast_start_y':5,'mcast_end_x':7,'mcast_end_y':9", 2, 2, 0, 1 + 7 + 5 * 4 },
    { "1,'mcast_start_y':1,'mcast_end_x':9,'mcast_end_y':9", 1, 1, 0, 0 + 8 + 9 * 8 },
    { "2,'mcast_start_y':2,'mcast_end_x':4,'mcast_end_y':4", 1, 1, 0, 1 + 3 + 3 * 2 },
    { "2,'mcast_start_y':1,'mcast_end_x':4,'mcast_end_y':1", 1, 1, 0, 1 + 0 + 1 * 2 },
    { "2,'mcast_start_y':2,'mcast_end_x':4,'mcast_end_y':4", 3, 3, 0, 0 + 11 + 3 * 9 },
    { "4,'mcast_start_y':4,'mcast_end_x':2,'mcast_end_y':2", 7, 7, 1, 3 + 5 + 3 * 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *trace
          = g_strdup_printf ("[{'proc':'BRISC','sx':%u,'sy':%u,'timestamp':1,'type':'WRITE_MULTICAST','noc':'"
                             "NOC_%u','num_bytes':1024,'mcast_start_x':%s}]",
                             cases[i].x, cases[i].y, cases[i].noc, cases[i].corners);
      g_autoptr (SpDocument) document = sp_test_open_text (trace, NULL);

      g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, (guint64) cases[i].links * 1024);
    }
}

static void
assert_pattern (const char *flows, SpPattern pattern)
{
  g_autoptr (SpDocument) document = open_flows (flows);

  g_assert_cmpint (sp_evaluator_get_pattern (sp_document_get_evaluator (document)), ==, pattern);
}

#define FLOW(from, to) "{'from':" from ",'to':[" to "],'bytes':1}"

static void
test_patterns (void)
{
  assert_pattern (FLOW ("'a'", "'b'") "," FLOW ("'a'", "'c'"), SP_PATTERN_WRITE);
  assert_pattern (FLOW ("'a'", "'b'") "," FLOW ("'b'", "'c'"), SP_PATTERN_MANY_UNICASTS);
  assert_pattern (FLOW ("'a'", "'b','c','d'"), SP_PATTERN_MULTICAST);
  assert_pattern (FLOW ("'a'", "'b','c','d'") "," FLOW ("'b'", "'a','c','d'"), SP_PATTERN_OTHER);
  assert_pattern (FLOW ("{'memory':0}", "'a'") "," FLOW ("{'memory':0}", "'b'"),
                  SP_PATTERN_MANY_MEMORY_READS);
  assert_pattern (FLOW ("{'memory':0}", "'a'") "," FLOW ("'a'", "{'memory':0}"), SP_PATTERN_OTHER);

  /* Broken, read, on NoC 1, and on both NoCs. */
  assert_pattern (FLOW ("'a'", "'c','e'"), SP_PATTERN_OTHER);
  assert_pattern ("{'from':'a','to':['b','c','d'],'bytes':1,'read':true}", SP_PATTERN_OTHER);
  assert_pattern ("{'from':'a','to':['b','c','d'],'bytes':1,'noc':1}", SP_PATTERN_OTHER);
  assert_pattern (FLOW ("'a'", "'b'") ",{'from':'a','to':['b'],'bytes':1,'noc':1}", SP_PATTERN_OTHER);
}

static char *
save_as_text (SpDocument *document)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  g_assert_true (sp_files_write (document, SP_FORMAT_DOCUMENT, stream, NULL, NULL, NULL));
  return g_strndup (g_memory_output_stream_get_data (memory), g_memory_output_stream_get_data_size (memory));
}

static void
assert_saves_with (const char *target, const char *keys, const char *words)
{
  g_autofree char *text = g_strdup_printf ("{'siteplan':1,'target':%s,'tasks':" TASKS
                                           ",'flows':[{'from':'a','to':['b'],'bytes':1%s}]}",
                                           target, keys);
  g_autoptr (SpDocument) document = sp_test_open_text (text, NULL);
  g_autofree char *saved = save_as_text (document);

  sp_test_assert_mentions (saved, words);
}

static void
test_versions (void)
{
  assert_saves_with ("'wormhole'", "", "\"siteplan\": 1");
  assert_saves_with ("'wormhole'", ",'linked':false", "\"siteplan\": 1");
  assert_saves_with ("'wormhole'", ",'linked':true", "\"siteplan\": 2");
  assert_saves_with ("'wormhole'", ",'read':true", "\"siteplan\": 2");
  assert_saves_with ("{'mesh':{'x':4,'y':4},'launch_cycles':5}", "", "\"siteplan\": 1");
  assert_saves_with ("{'mesh':{'x':4,'y':4},'multicast':'trunk'}", "", "\"siteplan\": 2");
  assert_saves_with (TARGET, "", "\"siteplan\": 2");

  /* Version 1 kept any value under these keys. */
  assert_saves_with ("'wormhole'", ",'read':'weights'", "\"read\":\"weights\"");
  assert_saves_with ("{'mesh':{'x':4,'y':4},'multicast':true}", "", "\"multicast\": true");
}

static guint64
get_measured_after (const char *saved, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *edited = g_regex_replace_literal (regex, saved, -1, 0, replacement, 0, NULL);
  g_autoptr (SpDocument) document = sp_test_open_text (edited, NULL);
  g_autoptr (SpDocument) reopened = sp_test_reopen (document);

  g_assert_cmpstr (edited, !=, saved);
  g_assert_cmpuint (sp_document_get_measured_cycles (reopened), ==,
                    sp_document_get_measured_cycles (document));
  return sp_document_get_measured_cycles (document);
}

static void
test_measured_time (void)
{
  g_autoptr (SpDocument) document
      = sp_test_open_text ("{'siteplan':1,'target':'wormhole','measured':{'cycles':500},'tasks':" TASKS
                           ",'flows':[{'from':'a','to':['b'],'bytes':64}]}",
                           NULL);
  g_autofree char *saved = save_as_text (document);

  g_assert_cmpuint (get_measured_after (saved, "\"bytes\":64", "\"bytes\":65"), ==, 0);
  g_assert_cmpuint (get_measured_after (saved, "\"bytes\":64", "\"bytes\":64,\"read\":true"), ==, 0);
  g_assert_cmpuint (get_measured_after (saved, "\"x\":3", "\"x\":4"), ==, 0);
  g_assert_cmpuint (get_measured_after (saved, "\"bytes\":64", "\"bytes\":64,\"label\":\"A\""), ==, 500);

  /* As version 1 saved it. */
  g_assert_cmpuint (get_measured_after (saved, ",\"workload\":\"\\w+\"", ""), ==, 500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/protocol/a-barrier-waits-for-the-way-round-the-torus", test_round_trip);
  g_test_add_func ("/protocol/small-messages-go-at-the-rate-of-their-calls", test_calls);
  g_test_add_func ("/protocol/large-messages-are-packets-with-headers", test_packets);
  g_test_add_func ("/protocol/a-multicast-reserves-its-path-for-each-packet-unless-linked", test_reservation);
  g_test_add_func ("/protocol/a-multicast-reserves-its-path-after-a-cable", test_reservation_after_a_cable);
  g_test_add_func ("/protocol/banks-share-an-interleaved-multicast-s-reservations",
                   test_interleaved_reservation);
  g_test_add_func ("/protocol/every-receiver-replies", test_replies);
  g_test_add_func ("/protocol/a-broken-multicast-makes-a-call-for-each-receiver", test_broken_multicast);
  g_test_add_func ("/protocol/crowded-links-and-banks-stall-each-other", test_crowding);
  g_test_add_func ("/protocol/only-a-recording-pays-for-the-profiler", test_profiler);
  g_test_add_func ("/protocol/a-multicast-is-a-trunk-with-branches", test_trees);
  g_test_add_func ("/protocol/a-workload-has-the-accuracy-of-its-own-kind", test_patterns);
  g_test_add_func ("/protocol/a-save-has-version-2-only-if-it-needs-it", test_versions);
  g_test_add_func ("/protocol/a-measured-time-ends-with-an-edit-of-the-traffic", test_measured_time);
  return g_test_run ();
}
