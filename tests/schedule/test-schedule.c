/* The rules of time, on cases worked out by hand. A mesh's links and ports carry 32 bytes a cycle, and a hop
 * takes one. */

#include "model/cost/sp-critical-path.h"
#include "model/formats/sp-files.h"
#include "model/place/sp-placer.h"
#include "model/why/sp-lift.h"
#include "model/why/sp-why.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/schedule/sp-test-layers.h"
#include "tests/support/sp-test-workloads.h"

#define DATAFLOW "'schedule':'dataflow',"
#define ROW "'target':'mesh:4x1',"
#define SHARED "'target':{'mesh':{'x':2,'y':1},'tasks_per_site':3},"
#define HERE "'site':{'x':0,'y':0}"

/* @members are those of a document, with ' for ". */
static SpDocument *
read_text (const char *members, GError **error)
{
  g_autofree char *text = g_strdelimit (g_strdup_printf ("{'siteplan':2,%s}", members), "'", '"');
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, NULL);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));

  SpDocument *document = sp_files_open (file, NULL, NULL, NULL, error);

  g_file_delete (file, NULL, NULL);
  return document;
}

static SpDocument *
open_text (const char *members)
{
  g_autoptr (GError) error = NULL;
  SpDocument *document = read_text (members, &error);

  g_assert_no_error (error);
  return document;
}

static char *
list_path (const SpEvaluator *evaluator)
{
  g_autoptr (GArray) tasks = sp_critical_path_list_tasks (evaluator);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tasks->len; i++)
    g_string_append (text, sp_workload_get_task_name (sp_evaluator_get_placement (evaluator)->workload,
                                                      g_array_index (tasks, SpTaskId, i)));

  return g_string_free (text, FALSE);
}

static void
assert_causes_add_up (const SpEvaluator *evaluator)
{
  SpBreakdown parts = sp_evaluator_break_down (evaluator, SP_ALL_PHASES);
  double cycles = sp_evaluator_get_cost (evaluator)->cycles;
  double sum = 0;

  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    {
      g_assert_cmpfloat (parts.of[cause], >=, -1e-9 * cycles);
      sum += parts.of[cause];
    }
  g_assert_cmpfloat_with_epsilon (sum, cycles, 1e-9 * cycles + 1e-9);
}

typedef struct
{
  const char *name;
  const char *members;
  double cycles;
  double interval;
  const char *path;
  SpCause cause;
  double cause_cycles;
} Case;

#define CHAIN                                                                                                \
  "'tasks':[{'name':'a','compute_cycles':1000},{'name':'b','compute_cycles':2000},{'name':'c','compute_"     \
  "cycles':500}],"                                                                                           \
  "'flows':[{'from':'a','to':['b'],'bytes':3200},{'from':'b','to':['c'],'bytes':3200}"

#define TWO_STEPS "'steps':[{'name':'x','compute_cycles':10},{'name':'y','compute_cycles':20}]"

static const Case cases[] = {
  { "chain", DATAFLOW ROW CHAIN "]", 3500 + 2 * 101, 2000, "abc", SP_CAUSE_COMPUTE, 3500 },
  { "chain-at-once", ROW CHAIN "]", 2000 + 1, 2000, "b", SP_CAUSE_LATENCY, 1 },
  { "iterations", DATAFLOW ROW "'iterations':5," CHAIN "]", 3702 + 4 * 2000, 2000, "abc", SP_CAUSE_COMPUTE,
    11500 },
  { "carried", DATAFLOW ROW CHAIN ",{'from':'b','to':['a'],'bytes':3200,'carried':true}]",
    /* b's port serves both of its flows. */
    3500 + 101 + 201, 2000, "abc", SP_CAUSE_PORTS, 300 },
  { "fair-shares",
    DATAFLOW ROW "'tasks':[{'name':'a'},{'name':'b'},{'name':'c','compute_cycles':1000},{'name':'d'}],"
                 "'flows':[{'from':'a','to':['c'],'bytes':3200},{'from':'b','to':['d'],'bytes':32000}]",
    200 + 2 + 1000, 1100, "ac", SP_CAUSE_LINKS, 200 },
  { "one-site",
    SHARED "'tasks':[{'name':'a','compute_cycles':300," HERE "},{'name':'b','compute_cycles':400," HERE "}]",
    700, 700, "b", SP_CAUSE_SHARED_SITES, 300 },
  { "one-site-in-turn",
    DATAFLOW SHARED "'tasks':[{'name':'a','compute_cycles':300," HERE
                    "},{'name':'b','compute_cycles':400," HERE "}]",
    700, 700, "ab", SP_CAUSE_SHARED_SITES, 300 },
  { "two-at-once",
    DATAFLOW "'target':{'mesh':{'x':1,'y':1},'tasks_per_site':3,'concurrent_tasks':2},"
             "'tasks':[{'name':'a','compute_cycles':300},{'name':'b','compute_cycles':400},{'name':'c','"
             "compute_cycles':300}]",
    600, 500, "ac", SP_CAUSE_SHARED_SITES, 300 },
  { "steps",
    DATAFLOW ROW "'tasks':[{'name':'a'," TWO_STEPS "},{'name':'b'," TWO_STEPS "}],"
                 "'flows':[{'from':'a','to':['b'],'bytes':3200,'from_step':'x','to_step':'y'},"
                 "{'from':'b','to':['a'],'bytes':320,'from_step':0,'to_step':1}]",
    10 + 101 + 20, 100, "ab", SP_CAUSE_COMPUTE, 30 },
  { "phases",
    ROW "'phases':[{'phase':2,'name':'again','repeats':3}],"
        "'tasks':[{'name':'a','steps':[{'compute_cycles':10},{'compute_cycles':20,'phase':2}]},"
        "{'name':'b','compute_cycles':50,'phase':1}]",
    10 + 50 + 3 * 20, 70, "aba", SP_CAUSE_COMPUTE, 120 },
  { "memory",
    DATAFLOW ROW
    "'tasks':[{'name':'a','compute_cycles':50}],'flows':[{'from':{'memory':0},'to':['a'],'bytes':3200},"
    "{'from':'a','to':[{'memory':0}],'bytes':640}]",
    100 + 50 + 20, 120, "a", SP_CAUSE_MEMORY, 120 },
  /* With no kind it takes 3,200 / 32 on the ports, and two hops. */
  { "collective-awaited",
    DATAFLOW ROW "'tasks':[{'name':'a'," TWO_STEPS "},{'name':'b'," TWO_STEPS "}],"
                 "'collectives':[{'members':['a','b'],'bytes':3200,'from_step':'x','to_step':'y'}]",
    10 + 102 + 20, 100, NULL, SP_CAUSE_COLLECTIVES, 2 },
  { "collective-last",
    DATAFLOW ROW "'tasks':[{'name':'a'," TWO_STEPS "},{'name':'b','compute_cycles':5}],"
                 "'collectives':[{'members':['a','b'],'bytes':3200}]",
    30 + 102, 100, "a", SP_CAUSE_COMPUTE, 30 },
};

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autoptr (SpDocument) document = open_text (expected->members);
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  g_autofree char *path = list_path (evaluator);

  g_assert_true (sp_cost_is_complete (sp_document_get_cost (document)));
  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (document)->cycles, expected->cycles, 1e-6);
  g_assert_cmpfloat_with_epsilon (sp_evaluator_get_interval_cycles (evaluator), expected->interval, 1e-6);
  g_assert_cmpfloat_with_epsilon (sp_evaluator_break_down (evaluator, SP_ALL_PHASES).of[expected->cause],
                                  expected->cause_cycles, 1e-6);
  assert_causes_add_up (evaluator);
  if (expected->path != NULL)
    g_assert_cmpstr (path, ==, expected->path);
}

static void
test_pending_causes (void)
{
  g_autoptr (SpDocument) document
      = open_text (DATAFLOW ROW "'iterations':3,'tasks':[{'name':'a','compute_cycles':50},{'name':'b'}],"
                                "'flows':[{'from':'a','to':['b'],'bytes':320}]");
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));

  sp_evaluator_set_quick (evaluator, TRUE);
  sp_evaluator_propose (evaluator, &(SpMove){ 1, { 3, 0, 0 } }, 1);
  g_assert_true (sp_evaluator_get_cost (evaluator)->is_pending);
  assert_causes_add_up (evaluator);
}

static void
test_flow_alone (void)
{
  static const char *const flows[] = {
    "'from':'a','to':['b'],'bytes':100000",
    "'from':'a','to':['b'],'bytes':6400,'messages':200,'noc':1",
    "'from':'a','to':['b'],'bytes':0",
    "'from':'a','to':['b'],'bytes':65536,'messages':8,'read':true",
    "'from':'a','to':['b','c'],'bytes':65536,'messages':8",
    "'from':'a','to':['b','c'],'bytes':65536,'messages':8,'linked':true",
    "'from':{'memory':'all'},'to':['c'],'bytes':1048576,'messages':512",
    "'from':'c','to':[{'memory':1}],'bytes':4096,'messages':64",
    "'from':'a','to':['d'],'bytes':65536,'messages':16",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (flows); i++)
    {
      g_autofree char *members
          = g_strdup_printf ("'target':'n300','tasks':[{'name':'a'},{'name':'b'},{'name':'c'},"
                             "{'name':'d','site':{'x':3,'y':3,'chip':1}}],'flows':[{%s}]",
                             flows[i]);
      g_autoptr (SpDocument) document = open_text (members);
      double concurrent = sp_document_get_cost (document)->cycles;
      SpBreakdown causes = sp_evaluator_break_down (sp_document_get_evaluator (document), SP_ALL_PHASES);

      g_assert_true (sp_document_override_schedule (document, SP_SCHEDULE_DATAFLOW, NULL));
      g_assert_nonnull (sp_evaluator_get_schedule (sp_document_get_evaluator (document)));

      /* The concurrent estimate keeps latencies in 256ths of a cycle. */
      g_assert_cmpfloat_with_epsilon (sp_document_get_cost (document)->cycles, concurrent, 0.01);
      for (SpCause cause = SP_CAUSE_LATENCY; cause < SP_N_CAUSES; cause++)
        g_assert_cmpfloat_with_epsilon (
            sp_evaluator_break_down (sp_document_get_evaluator (document), SP_ALL_PHASES).of[cause],
            causes.of[cause], 0.01);
    }
}

static void
test_cycle (void)
{
  g_autoptr (SpDocument) document = open_text (DATAFLOW ROW CHAIN ",{'from':'c','to':['b'],'bytes':1}]");
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (sp_problem_get_code (problems->pdata[0]), ==, "DependencyCycle");
  g_assert_true (sp_problem_is_error (problems->pdata[0]));
  g_assert_nonnull (strstr (sp_problem_get_message (problems->pdata[0]), ": b → c → b."));
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (document)));
}

/* The search comes upon the cycle at the second step of b. */
static void
test_cycle_through_steps (void)
{
  g_autoptr (SpDocument) document
      = open_text (DATAFLOW ROW "'tasks':[{'name':'a'},{'name':'b'," TWO_STEPS "},{'name':'c'}],"
                                "'flows':[{'from':'a','to':['b'],'bytes':1,'to_step':'y'},"
                                "{'from':'b','to':['c'],'bytes':1},{'from':'c','to':['b'],'bytes':1}]");
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_nonnull (strstr (sp_problem_get_message (problems->pdata[0]), ": b → c → b."));
}

static void
test_refusals (void)
{
  static const char *const refused[][2] = {
    { "'schedule':'data-flow','tasks':[]", "dataflow" },
    { "'iterations':0,'tasks':[]", "iterations" },
    { "'phases':['a',{'phase':0}],'tasks':[]", "phase 0 is listed twice" },
    { "'tasks':[{'name':'a','steps':[{'phase':1},{'phase':0}]}]", "tasks[0].steps[1].phase" },
    { "'tasks':[{'name':'a','steps':[{'name':'x'},{'name':'x'}]}]", "two of its steps" },
    { "'tasks':[{'name':'a','compute_cycles':7," TWO_STEPS "}]", "not the sum" },
    { "'tasks':[{'name':'a'},{'name':'b'}],'flows':[{'from':'a','to':['b'],'bytes':1,'to_step':'z'}]",
      "flows[0].to_step: the task “b” has no step “z”" },
    { "'tasks':[{'name':'a','phase':1},{'name':'b'}],'flows':[{'from':'a','to':['b'],'bytes':1,'from_step':0}"
      "]",
      "is in phase 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *members = g_strconcat (ROW, refused[i][0], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (read_text (members, &error));
      if (strstr (error->message, refused[i][1]) == NULL)
        g_error ("expected “%s” in “%s”", refused[i][1], error->message);
    }
}

static SpPlacement *
draw_timed_placement (GRand *rand)
{
  g_autoptr (SpPlacement) plain = sp_test_random_placement (rand);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (plain->workload);

  draft->schedule = g_rand_boolean (rand) ? SP_SCHEDULE_DATAFLOW : SP_SCHEDULE_CONCURRENT;
  draft->iterations = (guint64) g_rand_int_range (rand, 1, 4);
  sp_workload_draft_note_phase (draft, 0)->repeats = (guint32) g_rand_int_range (rand, 1, 3);
  for (SpTaskId task = 0; task < plain->n_tasks; task++)
    for (guint32 phase = 0; phase < 3; phase++)
      if (g_rand_boolean (rand))
        sp_workload_draft_add_step (
            draft, task,
            (SpTaskStep){ .compute_cycles = (guint64) g_rand_int_range (rand, 0, 9000), .phase = phase });

  return sp_placement_with_draft (plain, draft, NULL);
}

static void
test_moves_match_recount (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);

  for (guint i = 0; i < 80; i++)
    {
      g_autoptr (SpPlacement) placement = draw_timed_placement (rand);
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

      for (guint step = 0; step < 10; step++)
        {
          SpMove move = { (SpTaskId) g_rand_int_range (rand, 0, (gint32) placement->n_tasks),
                          sp_test_random_site (rand, placement->target) };

          sp_evaluator_propose (evaluator, &move, 1);
          (g_rand_boolean (rand) ? sp_evaluator_commit : sp_evaluator_revert) (evaluator);

          SpCost recount = sp_evaluator_recount (evaluator);

          g_assert_cmpfloat (sp_evaluator_get_cost (evaluator)->cycles, ==, recount.cycles);
          assert_causes_add_up (evaluator);
        }
    }
}

static void
test_pending (void)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter ((SpTestLayers){ 2600, 4, 1, 100, 3200 }, 1);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

  sp_document_set_live (document);
  g_assert_true (sp_document_get_cost (document)->is_pending);

  /* The worker's first result is of sites that have changed since. */
  sp_document_propose_move (document, 5000, &(SpSite){ 0, 0, 0 });
  g_assert_true (sp_document_commit (document, NULL, NULL));
  while (sp_document_get_cost (document)->is_pending)
    g_main_context_iteration (NULL, TRUE);

  SpCost recount = sp_evaluator_recount (sp_document_get_evaluator (document));

  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, ==, recount.cycles);
  g_assert_cmpfloat (sp_document_get_step_cost (document, 1)->cycles, ==, recount.cycles);
}

/* Both flows cross the middle link, and take 2,000 cycles. Apart they would take 1,000 and a hop or two. */
static void
test_why_links (void)
{
  g_autoptr (SpDocument) document = open_text (
      ROW "'tasks':[{'name':'a'},{'name':'b'},{'name':'c'},{'name':'d'}],"
          "'flows':[{'from':'a','to':['c'],'bytes':32000},{'from':'b','to':['d'],'bytes':32000}]");
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);
  const SpAdvice *best = &g_array_index (why->advice, SpAdvice, 0);

  g_assert_cmpint (why->cause, ==, SP_CAUSE_LINKS);
  g_assert_nonnull (strstr (why->limit, "link 1-0 → 2-0"));
  g_assert_cmpfloat (why->lifted_cycles, ==, 1002);
  g_assert_null (why->verdict);
  g_assert_cmpfloat (best->cycles, <=, 1002);

  g_assert_true (sp_advice_apply (best, document, NULL));
  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, ==, best->cycles);
  g_assert_true (sp_document_undo (document));
  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, ==, 2002);
}

static void
test_why_compute (void)
{
  g_autoptr (SpDocument) document = open_text (DATAFLOW ROW CHAIN "]");
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);

  g_assert_nonnull (strstr (why->limit, "the compute time of b"));
  g_assert_cmpfloat (why->lifted_cycles, ==, 202);
  g_assert_cmpuint (why->advice->len, ==, 0);
  g_assert_true (g_str_has_prefix (why->verdict, "Placement cannot help"));
}

/* `a` and `b` take turns. Either could also share with the idle `c`, which is nearer than the free site. */
static void
test_why_shared_site (void)
{
  g_autoptr (SpDocument) document
      = open_text (DATAFLOW "'target':{'mesh':{'x':3,'y':1},'tasks_per_site':2},'iterations':9,'tasks':["
                            "{'name':'a','compute_cycles':900,'site':{'x':0,'y':0}},"
                            "{'name':'b','compute_cycles':600,'site':{'x':0,'y':0}},"
                            "{'name':'c','site':{'x':1,'y':0}}]");
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);

  g_assert_true (g_str_has_suffix (why->limit, "The limit is the shared site of a."));
  g_assert_cmpstr (g_array_index (why->advice, SpAdvice, 0).description, ==, "Move “a” to 2,0 on chip 0");
  g_assert_cmpfloat (g_array_index (why->advice, SpAdvice, 0).cycles, ==, 9 * 900);
}

/* Side by side they would save 2 hops of 50 cycles, 1 % of the time. */
static void
test_why_slight (void)
{
  g_autoptr (SpDocument) document = open_text (
      DATAFLOW "'target':{'mesh':{'x':4,'y':1},'hop_cycles':50},'tasks':["
               "{'name':'a','compute_cycles':10000,'site':{'x':0,'y':0}},"
               "{'name':'b','site':{'x':3,'y':0}}],'flows':[{'from':'a','to':['b'],'bytes':32}]");
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);

  g_assert_cmpfloat (g_array_index (why->advice, SpAdvice, 0).cycles, ==, 10000 + 1 + 50);
  g_assert_true (g_str_has_prefix (why->verdict, "Placement cannot help much"));
}

static void
test_why_sentences (void)
{
  static const char *const sentences[][2] = {
    /* The site's longest task does nothing in the phase that takes 3 × 600 of the 2,800 cycles. */
    { SHARED "'phases':[{'phase':1,'repeats':3}],'tasks':[{'name':'a','compute_cycles':1000," HERE "},"
             "{'name':'b','compute_cycles':400,'phase':1," HERE
             "},{'name':'c','compute_cycles':200,'phase':1," HERE "}]",
      "the shared site of b" },
    /* The fuller site takes 1,200 / 2 cycles, and the other its one task's 1,000. */
    { "'target':{'mesh':{'x':2,'y':1},'tasks_per_site':3,'concurrent_tasks':2},'iterations':9,"
      "'tasks':[{'name':'a','compute_cycles':600," HERE "},{'name':'b','compute_cycles':600," HERE "},"
      "{'name':'c','compute_cycles':1000,'site':{'x':1,'y':0}}]",
      "the compute time of c" },
    /* Ports take 100 + 90 of 342 cycles. The bank that limits the first phase with its 150 is not one. */
    { DATAFLOW ROW
      "'tasks':[{'name':'a'},{'name':'b'}],'flows':[{'from':{'memory':0},'to':['a'],'bytes':4800},"
      "{'from':'a','to':['b'],'bytes':3200},{'from':'a','to':['b'],'bytes':2880,'phase':1}]",
      "56 % of the time." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sentences); i++)
    {
      g_autoptr (SpDocument) document = open_text (sentences[i][0]);
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
      g_autoptr (SpWhy) why = sp_why_new (evaluator);

      g_assert_nonnull (strstr (why->limit, sentences[i][1]));
      g_assert_null (strstr (why->limit, "memory"));
    }
}

/* Whichever cause is lifted from the other tasks, z still computes for 900 cycles. */
static void
test_lift_shows_next_limit (void)
{
  static const struct
  {
    SpCause cause;
    const char *target;
    const char *tasks;
    const char *flow;
  } lifts[] = {
    { SP_CAUSE_LAUNCH, "'launch_cycles':1000", "{'name':'a'},{'name':'b'}", "'from':'a','bytes':32" },
    { SP_CAUSE_LATENCY, "'hop_cycles':1000", "{'name':'a'},{'name':'b'}", "'from':'a','bytes':32" },
    { SP_CAUSE_ISSUE, "'issue_cycles':1000", "{'name':'a'},{'name':'b'}", "'from':'a','bytes':32" },
    { SP_CAUSE_PORTS, "'port_bytes_per_cycle':1", "{'name':'a'},{'name':'b'}", "'from':'a','bytes':1000" },
    { SP_CAUSE_LINKS, "'link_bytes_per_cycle':1,'port_bytes_per_cycle':32", "{'name':'a'},{'name':'b'}",
      "'from':'a','bytes':1000" },
    { SP_CAUSE_SHARED_SITES, "'tasks_per_site':2",
      "{'name':'a','compute_cycles':500," HERE "},{'name':'b','compute_cycles':500," HERE "}",
      "'from':{'memory':0},'bytes':0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lifts); i++)
    {
      g_autofree char *members = g_strdup_printf (
          DATAFLOW
          "'target':{'mesh':{'x':4,'y':1},%s},"
          "'tasks':[%s,{'name':'z','compute_cycles':900,'site':{'x':3,'y':0}}],'flows':[{%s,'to':['b']}]",
          lifts[i].target, lifts[i].tasks, lifts[i].flow);
      g_autoptr (SpDocument) document = open_text (members);

      g_assert_cmpfloat (sp_document_get_cost (document)->cycles, >=, 1000);
      g_assert_cmpfloat (sp_lift_cause (sp_document_get_evaluator (document), lifts[i].cause), ==, 900);
    }
}

static const SpEvaluator *
place (SpDocument *document, SpObjective objective)
{
  SpPlacerOptions options = { objective, .moves = 4000, .n_threads = 1 };
  g_autoptr (SpPlacer) placer = sp_placer_new (sp_document_get_placement (document), &options, NULL);

  sp_placer_run (placer, NULL);
  g_assert_true (sp_placer_apply (placer, document, NULL));
  return sp_document_get_evaluator (document);
}

/* On one site a chain pays no cable, but its tasks take turns. */
static void
test_objectives (void)
{
  g_autoptr (SpDocument) document
      = open_text (DATAFLOW "'target':{'mesh':{'x':3,'y':1},'tasks_per_site':3,'hop_cycles':500}," CHAIN "]");

  g_assert_cmpfloat (sp_evaluator_get_interval_cycles (place (document, SP_OBJECTIVE_THROUGHPUT)), ==, 2000);
  g_assert_cmpfloat (sp_evaluator_get_interval_cycles (place (document, SP_OBJECTIVE_LATENCY)), ==, 3500);
}

static void
test_placer_spreads_compute (void)
{
  g_autoptr (SpPlacement) scattered = sp_test_layers_scatter ((SpTestLayers){ 2, 4, 2, 0, 64, 2 }, 1);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (scattered->workload);

  for (SpTaskId task = 0; task < draft->tasks->len; task++)
    sp_workload_draft_task (draft, task)->compute_cycles = 10000;

  g_autoptr (SpPlacement) piled = sp_placement_new_for_draft (scattered->target, draft, NULL, NULL, NULL);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (piled, NULL);

  /* Four sites: each needs one task of each layer. */
  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, >, 30000);
  g_assert_cmpfloat (sp_evaluator_get_cost (place (document, SP_OBJECTIVE_CYCLES))->cycles, <, 20100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/schedule/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/schedule/flow-alone", test_flow_alone);
  g_test_add_func ("/schedule/cycle", test_cycle);
  g_test_add_func ("/schedule/cycle-through-steps", test_cycle_through_steps);
  g_test_add_func ("/schedule/refusals", test_refusals);
  g_test_add_func ("/schedule/moves-match-recount", test_moves_match_recount);
  g_test_add_func ("/schedule/pending", test_pending);
  g_test_add_func ("/why/links", test_why_links);
  g_test_add_func ("/why/compute", test_why_compute);
  g_test_add_func ("/schedule/why-names-a-shared-site-and-prefers-a-free-one", test_why_shared_site);
  g_test_add_func ("/schedule/why-says-that-a-slight-saving-is-no-cure", test_why_slight);
  g_test_add_func ("/why/sentences", test_why_sentences);
  g_test_add_func ("/why/lift-shows-next-limit", test_lift_shows_next_limit);
  g_test_add_func ("/placer/objectives", test_objectives);
  g_test_add_func ("/placer/spreads-compute", test_placer_spreads_compute);
  g_test_add_func ("/schedule/the-causes-of-a-pending-time-add-up", test_pending_causes);
  return g_test_run ();
}
