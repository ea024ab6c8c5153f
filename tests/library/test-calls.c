/* The commands' tests cover these calls further. Here is what only a program can ask. */
#include "tests/library/sp-test-values.h"

/* 3,200 bytes take 100 cycles on a link, and a hop takes one. */
#define PAIR                                                                                                 \
  "{'target':'mesh:4x1','schedule':'dataflow','tasks':[{'name':'a','compute_cycles':1000},"                  \
  "{'name':'b','compute_cycles':500,'site':{'x':2,'y':0}}],'flows':[{'from':'a','to':['b'],'bytes':3200}]}"

static GVariant *
ask (SpDocument *document, const char *question, const char *options, const char *path)
{
  g_autoptr (GVariant) given = sp_test_parse (options);
  g_autoptr (SpResult) result = sp_document_query (document, question, given, NULL);

  return result != NULL ? sp_result_get (result, path, NULL) : NULL;
}

static void
test_traffic (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);

  sp_test_assert_value (
      ask (document, "route", "{'flow':0}", "loads"),
      "[{'link':'0:east:0-0','kind':'link','bytes':3200},{'link':'0:east:1-0','kind':'link','bytes':3200},"
      "{'link':'0:out0:0-0','kind':'port','bytes':3200},{'link':'0:in0:2-0','kind':'port','bytes':3200}]");
  sp_test_assert_value (ask (document, "loads", "{'phase':0}", "loads[1].link"), "'0:east:1-0'");
  g_assert_null (ask (document, "loads", "{}", "loads[4]"));

  sp_document_propose_move (document, 1, &(SpSite){ 3, 0, 0 });
  sp_test_assert_value (ask (document, "route", "{'flow':0}", "byte_hops"), "9600");
  sp_test_assert_value (sp_document_get (document, "tasks[1].site.x", NULL), "2");

  g_assert_null (ask (document, "route", "{'flow':1}", ""));
  g_assert_null (ask (document, "route", "{'collective':0}", ""));
  g_assert_null (ask (document, "route", "{}", ""));
  g_assert_null (ask (document, "loads", "{'phase':1}", ""));
  g_assert_null (ask (document, "loads", "{'flow':0}", ""));
  g_assert_null (ask (document, "loads", "[]", ""));
}

static void
test_time (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);

  sp_test_assert_value (ask (document, "schedule", "{}", "phases[0].cycles"), "1602");
  sp_test_assert_value (ask (document, "schedule", "{}", "phases[0].activities[1]"),
                        "{'task':'b','step':0,'ready':1102,'start':1102,'end':1602,'critical':true}");
  sp_test_assert_value (ask (document, "schedule", "{}", "phases[0].activities[2].start"), "1000");
  sp_test_assert_value (ask (document, "cost", "{}", "interval_cycles"), "1000");
  sp_test_assert_value (ask (document, "cost", "{}", "critical_path"), "['a','b']");
  sp_test_assert_value (ask (document, "cost", "{}", "breakdown.compute"), "1500");
}

static void
test_chosen_tasks (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);
  g_autoptr (SpResult) none = sp_document_optimize (
      document, g_variant_new_parsed ("{'moves': <200>, 'tasks': <@au []>}"), NULL, NULL, NULL, NULL);
  g_autoptr (SpResult) one = sp_document_optimize (
      document, g_variant_new_parsed ("{'moves': <200>, 'tasks': <[0]>, 'keep': <@as []>}"), NULL, NULL, NULL,
      NULL);

  sp_test_assert_value (sp_result_get (none, "tasks_moved", NULL), "0");
  sp_test_assert_value (sp_result_get (one, "objective_after", NULL), "1601");
  sp_test_assert_value (sp_document_get (document, "tasks[1].site.x", NULL), "2");
  g_assert_null (
      sp_document_optimize (document, g_variant_new_parsed ("{'tasks': <[2]>}"), NULL, NULL, NULL, NULL));
  g_assert_null (
      sp_document_optimize (document, g_variant_new_parsed ("{'free': <'yes'>}"), NULL, NULL, NULL, NULL));
}

static void
test_refused_move (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_document_move (document, (const char *[]){ "b", "9,9", NULL }, NULL, &error));
  g_assert_error (error, SP_ERROR, SP_ERROR_REFUSED);
  g_assert_cmpfloat (sp_cost_get_cycles (sp_document_get_cost (document)), ==, 1602);
  g_assert_false (sp_document_redo (document));
}

static void
test_move_beside_an_older_error (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);
  const char *const pairs[] = { "a", "1,0", NULL };
  g_autoptr (SpResult) forced = sp_document_move (document, (const char *[]){ "b", "9,9", NULL },
                                                  g_variant_new_parsed ("{'force': <true>}"), NULL);

  g_assert_nonnull (forced);
  g_assert_null (sp_document_move (document, pairs, g_variant_new_parsed ("{'since-opened': <true>}"), NULL));

  g_autoptr (SpResult) moved = sp_document_move (document, pairs, NULL, NULL);

  g_assert_nonnull (moved);
  g_assert_null (sp_result_get_notes (moved)[0]);
}

static void
test_cancelled_fit (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_true (sp_document_set (document, "measured.cycles", g_variant_new_int32 (2000), NULL));
  g_cancellable_cancel (cancellable);
  g_assert_null (
      sp_target_fit (sp_document_get_target (document), &document, 1, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_sweep (void)
{
  g_autoptr (SpDocument) document = sp_test_build (PAIR);
  g_autoptr (SpResult) result = sp_document_sweep (document, (const char *[]){ "hop_cycles=1,10", NULL },
                                                   NULL, NULL, NULL, NULL, NULL);

  sp_test_assert_value (sp_result_get (result, "rows[1].values", NULL), "{'hop_cycles':10}");
  sp_test_assert_value (sp_result_get (result, "rows[1].cost.cycles", NULL), "1620");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/calls/routes-and-loads-name-their-links", test_traffic);
  g_test_add_func ("/calls/the-schedule-times-each-step-and-flow", test_time);
  g_test_add_func ("/calls/the-placer-moves-only-the-chosen-tasks", test_chosen_tasks);
  g_test_add_func ("/calls/a-refused-move-leaves-no-trace", test_refused_move);
  g_test_add_func ("/calls/a-move-is-not-blamed-for-an-older-error", test_move_beside_an_older_error);
  g_test_add_func ("/calls/a-fit-can-be-cancelled", test_cancelled_fit);
  g_test_add_func ("/calls/a-sweep-has-a-cost-for-each-row", test_sweep);
  return g_test_run ();
}
