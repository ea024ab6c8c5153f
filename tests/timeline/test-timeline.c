/* Timelines of cases worked out by hand. A mesh's links and ports carry 32 bytes a cycle, a hop takes one,
 * and a cycle is a nanosecond. */
#include <json-glib/json-glib.h>
#include <math.h>

#include "model/formats/sp-files.h"
#include "model/timeline/sp-moment.h"
#include "tests/schedule/sp-test-layers.h"
#include "tests/support/sp-test-folder.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/draw/chart/sp-chart.h"
#include "widgets/draw/sp-picture.h"

#define DATAFLOW "{'siteplan':2,'schedule':'dataflow','target':'mesh:4x1',"

#define CHAIN                                                                                                \
  DATAFLOW "'tasks':[{'name':'a','compute_cycles':1000},{'name':'b<&','compute_cycles':2000},"               \
           "{'name':'idle','compute_cycles':500}],'flows':[{'from':'a','to':['b<&'],'bytes':3200}]}"

/* Both flows cross the middle link: the first has half of it for 200 cycles, and the second then all. */
#define SHARING                                                                                              \
  DATAFLOW "'tasks':[{'name':'a'},{'name':'b'},{'name':'c'},{'name':'d'}],"                                  \
           "'flows':[{'from':'a','to':['c'],'bytes':3200},{'from':'b','to':['d'],'bytes':32000}]}"

#define PHASES                                                                                               \
  "{'siteplan':2,'target':'mesh:2x1','phases':[{'phase':0,'name':'layer','repeats':3}],"                     \
  "'tasks':[{'name':'a','compute_cycles':400},{'name':'b','compute_cycles':50,'phase':1}],"                  \
  "'flows':[{'from':'a','to':['b'],'bytes':3200}]}"

/* @text has ' for ". */
static SpDocument *
open_text (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GFile) file = g_file_new_build_filename (sp_test_get_folder (), "case.json", NULL);
  g_autoptr (GError) error = NULL;
  SpDocument *document;

  g_assert_true (g_file_set_contents (g_file_peek_path (file), json, -1, NULL));
  document = sp_files_open (file, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return document;
}

static SpTimeline *
make_timeline (SpDocument *document, SpTimelineScope scope)
{
  SpTimeline *timeline = sp_timeline_new (sp_document_get_evaluator (document), scope,
                                          sp_document_get_measured_cycles (document));

  sp_timeline_finish (timeline);
  return timeline;
}

/* The bars of the first row called @name, lane by lane; a critical one has a star. */
static void
assert_row (const SpTimeline *timeline, const char *name, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint row = 0;

  for (; row < timeline->rows->len; row++)
    {
      g_autofree char *each = sp_timeline_name_row (timeline, row);

      if (g_str_equal (each, name))
        break;
    }

  for (guint i = 0; i < timeline->bars->len; i++)
    {
      const SpBar *bar = &g_array_index (timeline->bars, SpBar, i);

      if (bar->row == row)
        g_string_append_printf (text, "%g-%g%s ", bar->start, bar->end, bar->is_critical ? "*" : "");
    }

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_chain (void)
{
  g_autoptr (SpDocument) document = open_text (CHAIN);
  g_autoptr (SpTimeline) timeline = make_timeline (document, SP_TIMELINE_BY_SITE);

  assert_row (timeline, "Critical path", "0-1000* 1000-1100* 1100-1101* 1101-3101*");
  assert_row (timeline, "link 0-0 → 1-0", "1000-1100*");
  assert_row (timeline, "0,0  a", "0-1000* 1000-1101*");
  assert_row (timeline, "1,0  b<&", "1101-3101*");
  assert_row (timeline, "2,0  idle", "0-500");
}

static void
test_phases (void)
{
  g_autoptr (SpDocument) document = open_text (PHASES);
  g_autoptr (SpTimeline) timeline = make_timeline (document, SP_TIMELINE_BY_SITE);
  g_autofree char *name = sp_timeline_name_bar (timeline, sp_timeline_row (timeline, 0)->lanes[0].bars);

  g_assert_cmpstr (name, ==, "layer ×3");
  assert_row (timeline, "Phases", "0-1203 1203-1253");
  assert_row (timeline, "What sets the time", "0-1200* 1200-1203* 1203-1253*");
  assert_row (timeline, "link 0-0 → 1-0", "0-300");
  assert_row (timeline, "1,0  b", "1203-1253* 0-300");

  g_autoptr (SpTimeline) by_phase = make_timeline (document, SP_TIMELINE_BY_PHASE);

  assert_row (by_phase, "layer ×3", "0-1200* 1200-1203*");
  assert_row (by_phase, "Phase 1", "1203-1253*");
}

/* Two operations of 50 cycles come first. `b` is ready at once, and so waits for all of `a`. */
static void
test_path_causes (void)
{
  g_autoptr (SpDocument) document = open_text (
      "{'siteplan':2,'schedule':'dataflow','phases':[{'operations':2}],"
      "'target':{'mesh':{'x':2,'y':1},'tasks_per_site':2,'operation_cycles':50,'launch_cycles':7},"
      "'tasks':[{'name':'a','compute_cycles':300,'site':{'x':0,'y':0}},"
      "{'name':'b','compute_cycles':200,'site':{'x':0,'y':0}},{'name':'c','site':{'x':1,'y':0}}],"
      "'flows':[{'from':'b','to':['c'],'bytes':3200}]}");
  g_autoptr (SpTimeline) timeline = make_timeline (document, SP_TIMELINE_BY_SITE);
  g_autoptr (SpMoment) computing = sp_moment_new (sp_document_get_evaluator (document), 550);
  g_autoptr (SpMoment) sending = sp_moment_new (sp_document_get_evaluator (document), 650);
  guint32 link = sp_resource_link (sp_document_get_target (document), 0, (SpRouter){ 0, 0 }, SP_EAST);
  const SpCause causes[] = { SP_CAUSE_OPERATIONS, SP_CAUSE_SHARED_SITES, SP_CAUSE_COMPUTE,
                             SP_CAUSE_PORTS,      SP_CAUSE_LAUNCH,       SP_CAUSE_LATENCY };

  assert_row (timeline, "Critical path", "0-100* 100-400* 400-600* 600-700* 700-707* 707-708*");
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    g_assert_cmpint (sp_timeline_row (timeline, 0)->lanes[0].bars[i].cause, ==, causes[i]);
  g_assert_cmpuint (computing->bytes[link], ==, 0);
  g_assert_cmpuint (sending->bytes[link], >, 0);
}

/* The link out of `c` is the busiest, for 300 cycles. The path has 200 on the one out of `a`, and 150 of
 * compute. */
static void
test_bottleneck_row (void)
{
  g_autoptr (SpDocument) document = open_text (
      "{'siteplan':2,'schedule':'dataflow','target':{'mesh':{'x':4,'y':1},'port_bytes_per_cycle':64},"
      "'tasks':[{'name':'a'},{'name':'b','compute_cycles':150},{'name':'c'},{'name':'d'}],"
      "'flows':[{'from':'a','to':['b'],'bytes':6400},{'from':'c','to':['d'],'bytes':9600}]}");
  g_autoptr (SpTimeline) timeline = make_timeline (document, SP_TIMELINE_BY_SITE);

  assert_row (timeline, "link 2-0 → 3-0", "0-300");
  assert_row (timeline, "link 0-0 → 1-0", "0-200*");
}

/* In bytes a cycle, on the link that leaves @x eastwards. */
static double
get_rate (SpDocument *document, double cycles, guint16 x)
{
  g_autoptr (SpMoment) moment = sp_moment_new (sp_document_get_evaluator (document), cycles);

  return (double) moment
             ->bytes[sp_resource_link (sp_document_get_target (document), 0, (SpRouter){ x, 0 }, SP_EAST)]
         / SP_MOMENT_CYCLES;
}

static void
test_moments (void)
{
  g_autoptr (SpDocument) sharing = open_text (SHARING);
  g_autoptr (SpDocument) phases = open_text (PHASES);

  g_assert_cmpfloat_with_epsilon (get_rate (sharing, 100, 0), 16, 1e-3);
  g_assert_cmpfloat (get_rate (sharing, 201, 0), ==, 0);
  g_assert_cmpfloat_with_epsilon (get_rate (sharing, 201, 1), 32000.0 / 1100, 1e-3);
  g_assert_cmpfloat (get_rate (sharing, 1101, 1), ==, 0);

  g_assert_cmpfloat_with_epsilon (get_rate (phases, 299, 0), 3200.0 / 401, 1e-3);
  g_assert_cmpfloat (get_rate (phases, 301, 0), ==, 0);
  g_assert_cmpfloat (get_rate (phases, 1210, 0), ==, 0);
}

/* One core reads twice and waits, @n_batches times, 1,000 cycles apart. */
static SpDocument *
open_trace (guint n_batches)
{
  static const char *const types[] = { "READ", "READ", "READ_BARRIER_START", "READ_BARRIER_END" };
  static const guint offsets[] = { 0, 40, 50, 700 };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 4 * n_batches; i++)
    g_string_append_printf (text,
                            "%c{'proc':'NCRISC','sx':1,'sy':1,'noc':'NOC_0','dx':2,'dy':1,'num_bytes':2048,"
                            "'type':'%s','timestamp':%u}",
                            i == 0 ? '[' : ',', types[i % 4], 5000 + i / 4 * 1000 + offsets[i % 4]);

  return open_text (g_string_append_c (text, ']')->str);
}

static void
test_recorded (void)
{
  g_autoptr (SpDocument) document = open_trace (2);
  g_autoptr (SpTimeline) opened = make_timeline (document, SP_TIMELINE_BY_SITE);

  assert_row (opened, "NCRISC, recorded", "0-40 40-700 1000-1040 1040-1700");
  assert_row (opened, "Recorded run", "0-1680");

  sp_document_propose_move (document, 0, &(SpSite){ 4, 4, 0 });

  g_autoptr (SpTimeline) moved = make_timeline (document, SP_TIMELINE_BY_SITE);

  assert_row (moved, "NCRISC, recorded", "");
  assert_row (moved, "Recorded run", "");
}

static void
test_long_recording (void)
{
  g_autoptr (SpDocument) document = open_trace (1000);
  const GArray *batches = sp_document_get_workload (document)->stated.batches;

  g_assert_cmpuint (batches->len, ==, 250);
  for (guint i = 0; i < batches->len; i++)
    {
      g_assert_cmpuint (g_array_index (batches, SpBatch, i).n_calls, ==, 8);
      g_assert_cmpuint (g_array_index (batches, SpBatch, i).first_call, ==, 4000 * (guint64) i);
      g_assert_cmpuint (g_array_index (batches, SpBatch, i).end, ==, 4000 * (guint64) i + 3700);
    }
}

static JsonNode *
export_trace (SpDocument *document)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_assert_true (sp_files_write (document, SP_FORMAT_CHROME_TRACE, stream, NULL, NULL, NULL));
  g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
  return json_from_string (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)), NULL);
}

/* Returns the last end, in nanoseconds. */
static double
check_slices (JsonNode *trace)
{
  JsonArray *events = json_object_get_array_member (json_node_get_object (trace), "traceEvents");
  g_autoptr (GHashTable) ends = g_hash_table_new (NULL, NULL);
  double last = 0;

  for (guint i = 0; i < json_array_get_length (events); i++)
    {
      JsonObject *event = json_array_get_object_element (events, i);
      gpointer thread = GUINT_TO_POINTER (json_object_get_int_member (event, "tid"));

      if (g_str_equal (json_object_get_string_member (event, "name"), "thread_name"))
        g_assert_true (g_hash_table_insert (ends, thread, NULL));
      if (!g_str_equal (json_object_get_string_member (event, "ph"), "X"))
        continue;

      double start = round (1000 * json_object_get_double_member (event, "ts"));
      double end = start + round (1000 * json_object_get_double_member (event, "dur"));

      g_assert_cmpfloat (start, >=, (double) GPOINTER_TO_SIZE (g_hash_table_lookup (ends, thread)));
      g_assert_false (g_hash_table_insert (ends, thread, GSIZE_TO_POINTER ((gsize) end)));
      last = fmax (last, end);
    }

  return last;
}

static void
test_chrome_trace (void)
{
  g_autoptr (SpDocument) chain = open_text (CHAIN);
  g_autoptr (JsonNode) of_chain = export_trace (chain);
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter ((SpTestLayers){ 4, 12, 6, 500, 9000, 2 }, 3);
  g_autoptr (SpDocument) crowded = sp_document_new_for_placement (placement, NULL);
  g_autoptr (JsonNode) of_crowded = export_trace (crowded);

  g_assert_cmpfloat (check_slices (of_chain), ==, 3101);
  g_assert_cmpfloat (check_slices (of_crowded), ==, round (sp_document_get_cost (crowded)->cycles));
}

static void
check_lane (const SpLane *lane, double time)
{
  guint first = 0;

  while (first < lane->count && lane->bars[first].end <= time)
    first++;

  g_assert_cmpuint (sp_lane_seek (lane, 0, time), ==, first);
}

static void
check_timeline (SpDocument *document, SpTimelineScope scope, GRand *rand)
{
  g_autoptr (SpTimeline) timeline = make_timeline (document, scope);
  double pass = sp_document_get_cost (document)->pass_cycles;
  guint n_in_lanes = 0;
  double on_path = 0;

  for (guint row = 0; row < timeline->rows->len; row++)
    for (guint i = 0; i <= SP_MAX_LANES; i++)
      {
        const SpLane *lane = sp_chart_get_lane (&(SpChart){ timeline }, row, i);

        check_lane (lane, g_rand_double (rand) * pass);
        n_in_lanes += lane->count;
      }

  for (guint i = 0; i < timeline->bars->len; i++)
    {
      const SpBar *bar = &g_array_index (timeline->bars, SpBar, i);
      g_autofree char *words = sp_timeline_explain_bar (timeline, bar);

      g_assert_true (g_utf8_validate (words, -1, NULL));
      if (sp_timeline_row (timeline, bar->row)->kind == SP_TIMELINE_PATH)
        on_path += bar->end - bar->start;
    }

  g_assert_cmpuint (n_in_lanes, ==, timeline->bars->len);
  g_assert_cmpfloat_with_epsilon (on_path, pass, 1e-6 * pass + 1e-6);
}

static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);

  for (guint i = 0; i < 200; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

      g_assert_true (sp_document_override_schedule (document, i % 2, NULL));
      check_timeline (document, i / 2 % 5, rand);
    }
}

/* The first site's row is the fourth, after the path, a link and a port. */
static void
test_view (void)
{
  g_autoptr (SpDocument) document = open_text (CHAIN);
  g_autoptr (SpTimeline) timeline = make_timeline (document, SP_TIMELINE_BY_SITE);
  SpChart chart = { timeline, { 800, 300 }, 1 };
  SpBox row = sp_chart_locate_row (&chart, 3);

  sp_chart_show (&chart, -5, G_MAXDOUBLE);
  g_assert_cmpfloat (chart.length, ==, 3101);

  double x = sp_chart_get_x (&chart, 1050);

  sp_chart_zoom (&chart, 4, x);
  g_assert_cmpfloat_with_epsilon (chart.length, 3101.0 / 4, 1e-9);
  g_assert_cmpint (sp_chart_pick (&chart, (SpPoint){ x, row.y1 - 3 }).bar->kind, ==, SP_BAR_FLOW);
  g_assert_cmpint (sp_chart_pick (&chart, (SpPoint){ x - 100, row.y0 + 3 }).bar->kind, ==, SP_BAR_STEP);
  g_assert_null (sp_chart_pick (&chart, (SpPoint){ x + 100, row.y0 + 3 }).bar);
}

static void
test_picture (void)
{
  g_autoptr (SpDocument) document = open_text (CHAIN);
  g_autoptr (GBytes) svg
      = sp_picture_render (document, &(SpPictureOptions){ .view = SP_VIEW_TIMELINE }, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));

  g_assert_nonnull (strstr (text, "One pass takes 3.10\u00a0µs, limited by the compute time of b&lt;&amp;."));
  g_assert_nonnull (strstr (text, ">2,0  idle<"));
}

static void
test_extract (void)
{
  g_autoptr (SpDocument) document = open_text (CHAIN);
  SpPictureOptions options
      = { .view = SP_VIEW_TIMELINE, .extract = { SP_TIMELINE_BY_RESOURCE, .start = 1000, .length = 100 } };
  g_autoptr (GBytes) svg = sp_picture_render (document, &options, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));

  g_assert_nonnull (strstr (text, ">1.05\u00a0µs<"));
  g_assert_null (strstr (text, "idle"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/a-chain-is-on-its-sites-its-link-and-the-path", test_chain);
  g_test_add_func ("/timeline/a-phase-is-stretched-by-its-repeats", test_phases);
  g_test_add_func ("/timeline/the-path-has-the-causes-of-the-time", test_path_causes);
  g_test_add_func ("/timeline/the-bottleneck-has-a-row-though-another-link-is-busier", test_bottleneck_row);
  g_test_add_func ("/timeline/a-moment-has-only-the-traffic-under-way", test_moments);
  g_test_add_func ("/timeline/recorded-times-last-until-a-task-moves", test_recorded);
  g_test_add_func ("/timeline/a-long-stream-has-its-batches-merged", test_long_recording);
  g_test_add_func ("/timeline/no-two-slices-of-a-chrome-thread-overlap", test_chrome_trace);
  g_test_add_func ("/timeline/the-path-fills-the-pass-of-any-document", test_random);
  g_test_add_func ("/timeline/zooming-keeps-what-is-under-the-pointer", test_view);
  g_test_add_func ("/timeline/a-picture-keeps-names-as-text", test_picture);
  g_test_add_func ("/timeline/a-picture-has-the-rows-and-the-span-on-show", test_extract);
  return g_test_run ();
}
