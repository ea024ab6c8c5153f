#include "model/constraints/sp-constraint.h"
#include "model/document/sp-document-rules.h"
#include "model/generators/sp-generate-matmul.h"
#include "model/place/sp-survey.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/constraints/sp-test-constraints.h"
#include "tests/placer/sp-test-graphs.h"
#include "tests/support/sp-test-data.h"

#define BROKEN "ConstraintBroken"
#define RECTANGLE "'kind':'rectangle'"
#define REGION "'kind':'region','start':{'x':1,'y':1},'end':{'x':2,'y':3}"
#define SAME "'kind':'same-on-every-chip'"

static SpDocument *
open_with_rule (const char *rule, const char *tasks)
{
  g_autofree char *more = g_strdup_printf (",'constraints':[{%s}]", rule);

  return sp_test_open_grouped ("'mesh:4x4:3'", tasks, more);
}

static void
test_kinds (void)
{
  static const struct
  {
    const char *rule;
    const char *tasks;
    guint n_broken;
  } cases[] = {
    { RECTANGLE, "a:1,1 a:2,1 a:1,2 a:2,2", 0 },
    { RECTANGLE, "a:1,1 a:1,2 a:2,1 a:2,2 a:3,1 a:3,2", 0 },
    { RECTANGLE, "a:1,1 a:1,2 a:1,3", 0 },
    { RECTANGLE, "a:1,1 a:2,1 a:2,2 a:1,2", 1 },
    { RECTANGLE, "a:2,1 a:1,1", 1 },
    { RECTANGLE, "a:1,1 a:2,1 a:1,2", 1 },
    { RECTANGLE, "a:1,1 a:3,1", 1 },
    { RECTANGLE, "a:0,0 a:1,1", 1 },
    { RECTANGLE, "a:0,0 a:1,0 a:0,1 a:1,1 a:2,1 a:3,1", 1 },
    { RECTANGLE, "a:0,0 a:2,2,1 a:1,0 a:2,3,1", 0 },
    { RECTANGLE, "a:0,0 a:2,0 b:0,1 b:2,1 :0,3 :2,3", 2 },
    { RECTANGLE ",'group':'b'", "a:0,0 a:2,0 b:0,1 b:1,1", 0 },
    { RECTANGLE ",'fixed':true,'width':1,'height':2", "a:0,0 a:1,0", 1 },
    { REGION, "a:1,1 a:2,3,2", 0 },
    { REGION, "a:1,1 a:3,3", 1 },
    { REGION ",'chips':[0,1]", "a:1,1 a:2,3,2", 1 },
    { "'kind':'one-chip'", "a:0,0,1 a:3,3,1 b:0,0,2", 0 },
    { "'kind':'one-chip'", "a:0,0,1 a:3,3,2", 1 },
    { "'kind':'stay-on-chip'", "a:0,0,1 a:3,3,2", 0 },
    { SAME, "a:0,0 a:0,0,2 a:3,1,2 a:3,1", 0 },
    { SAME, "a:0,0 a:3,1 a:3,1,2 a:0,0,2", 1 },
    { SAME, "a:0,0 a:3,1 a:0,0,2", 1 },
    { SAME, "a:0,0 a:0,0,2 a:3,1,2", 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpDocument) document = open_with_rule (cases[i].rule, cases[i].tasks);
      g_autoptr (SpDocument) again = sp_test_reopen (document);

      g_test_message ("%s: %s", cases[i].rule, cases[i].tasks);
      g_assert_cmpuint (sp_test_count_problems (document, BROKEN), ==, cases[i].n_broken);
      g_assert_cmpuint (sp_test_count_problems (again, BROKEN), ==, cases[i].n_broken);
    }
}

static void
assert_broken_even_when_saved (SpDocument *document)
{
  g_autoptr (SpDocument) again = sp_test_reopen (document);
  g_autofree char *first = sp_test_export (document, SP_FORMAT_DOCUMENT);
  g_autofree char *second = sp_test_export (again, SP_FORMAT_DOCUMENT);

  g_assert_cmpuint (sp_test_count_problems (document, BROKEN), ==, 1);
  g_assert_cmpuint (sp_test_count_problems (again, BROKEN), ==, 1);
  g_assert_cmpstr (first, ==, second);
  sp_test_assert_contains (first, "\"siteplan\": 2");
}

static void
test_memory (void)
{
  g_autoptr (SpDocument) staying = open_with_rule ("'kind':'stay-on-chip'", "a:0,0 a:0,0,1");
  g_autoptr (SpDocument) fixed = open_with_rule (RECTANGLE ",'group':'a','fixed':true", "a:0,0 a:1,0");

  /* The group is on the same chips afterwards, but its tasks are not. */
  sp_test_move (staying, 0, (SpSite){ 0, 0, 1 });
  assert_broken_even_when_saved (staying);

  sp_test_move (fixed, 1, (SpSite){ 0, 1, 0 });
  assert_broken_even_when_saved (fixed);
}

static void
regroup (SpDocument *document, SpTaskId task, const char *group)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (sp_document_get_workload (document));
  g_autoptr (SpPlacement) placement = NULL;

  sp_workload_draft_task (draft, task)->group = sp_workload_draft_intern (draft, group);
  placement = sp_placement_with_draft (sp_document_get_placement (document), draft, NULL);
  sp_document_replace (document, placement, NULL, "Regroup");
}

/* A row of two turns into a column, which only the remembered size forbids. */
static void
test_sizes_outlast_a_save (void)
{
  static const char *const cases[][2] = {
    { RECTANGLE ",'fixed':true", "a:0,0 a:1,0 b:3,0 b:3,1" },
    { RECTANGLE ",'fixed':true,'group':'a'", "a:0,0 a:1,0 a:0,0,1 a:0,1,1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpDocument) document = open_with_rule (cases[i][0], cases[i][1]);
      g_autoptr (SpDocument) saved = NULL;

      sp_test_move (document, 1, (SpSite){ 0, 1, 0 });
      saved = sp_test_reopen (document);
      g_assert_cmpuint (sp_test_count_problems (saved, BROKEN), ==, 1);
      sp_test_move (saved, 1, (SpSite){ 1, 0, 0 });
      g_assert_cmpuint (sp_test_count_problems (saved, BROKEN), ==, 0);
    }
}

static void
test_membership (void)
{
  g_autoptr (SpDocument) shaped = open_with_rule (RECTANGLE ",'group':'a'", "a:0,0 :3,3");
  g_autoptr (SpDocument) staying = open_with_rule ("'kind':'stay-on-chip'", "a:0,0 :3,3");

  regroup (shaped, 1, "a");
  g_assert_cmpuint (sp_test_count_problems (shaped, BROKEN), ==, 1);
  sp_document_undo (shaped);
  g_assert_cmpuint (sp_test_count_problems (shaped, BROKEN), ==, 0);
  regroup (shaped, 0, NULL);
  g_assert_cmpuint (sp_workload_get_n_rules (sp_document_get_workload (shaped)), ==, 0);

  /* A task stays on the chip that it was on when it joined. */
  sp_test_move (staying, 1, (SpSite){ 3, 3, 2 });
  regroup (staying, 1, "a");
  g_assert_cmpuint (sp_test_count_problems (staying, BROKEN), ==, 0);
  sp_test_move (staying, 1, (SpSite){ 3, 3, 0 });
  regroup (staying, 0, "b");
  g_assert_cmpuint (sp_test_count_problems (staying, BROKEN), ==, 1);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "{'kind':'rectangel'}", "rectangle" },
    { "{'kind':'one-chip','group':'reader'}", "did you mean “readers”" },
    { "{'group':'readers'}", "kind" },
    { "{'kind':'region'}", "start" },
    { "{'kind':'region','start':{'x':2,'y':0},'end':{'x':1,'y':0}}", "top left" },
    { "{'kind':'one-chip','chips':[1]}", "is for the kind “region”" },
    { "{'kind':'rectangle','width':2,'height':1}", "fixed" },
  };
  g_autoptr (SpDocument) notes = sp_test_open_grouped ("'mesh:2x2'", "a:0,0", ",'constraints':['mine',1]");
  g_autofree char *saved = sp_test_export (notes, SP_FORMAT_DOCUMENT);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *more = g_strdup_printf (",'constraints':[%s]", cases[i][0]);
      g_autofree char *json = sp_test_grouped_json ("'mesh:2x2'", "readers:0,0", more);

      sp_test_assert_json_refused (json, cases[i][1]);
    }

  sp_test_assert_contains (saved, "[\"mine\",1]");
}

static void
test_legal_move (void)
{
  g_autoptr (SpDocument) document
      = open_with_rule (RECTANGLE "},{" SAME, "a:0,0 a:1,0 a:0,0,1 a:1,0,1 :2,2,1");
  g_autoptr (GArray) moves
      = sp_constraints_repair (sp_document_get_placement (document), &(SpMove){ 1, { 2, 2, 0 } }, 1, NULL);

  /* The four of the group, and the task in the way on chip 1. */
  g_assert_cmpuint (moves->len, ==, 5);
  sp_document_propose (document, sp_moves_get (moves), moves->len);
  g_assert_cmpuint (sp_test_count_problems (document, NULL), ==, 0);
  g_assert_true (sp_site_equal (sp_document_get_placement (document)->sites[2], (SpSite){ 1, 2, 1 }));
}

static void
test_editing (void)
{
  static const SpTaskId chosen[] = { 0, 2 };
  g_autoptr (SpDocument) document
      = sp_test_open_grouped ("'mesh:4x4'", "a:0,0 a:1,0 :3,3", ",'measured':{'cycles':77}");
  SpRule rectangle = { SP_RULE_RECTANGLE };

  g_assert_true (sp_document_add_rule (document, rectangle, NULL, NULL, 0, NULL, NULL));
  g_assert_true (sp_document_add_rule (document, rectangle, NULL, NULL, 0, NULL, NULL));
  g_assert_cmpuint (sp_workload_get_n_rules (sp_document_get_workload (document)), ==, 1);
  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 77);
  g_assert_true (sp_document_remove_rule (document, 0, NULL));

  g_assert_false (sp_document_add_rule (document, rectangle, NULL, chosen, 2, "a", NULL));
  g_assert_true (sp_document_add_rule (document, rectangle, NULL, chosen, 2, "b", NULL));
  g_assert_cmpuint (sp_test_count_problems (document, BROKEN), ==, 1);
  sp_document_undo (document);
  g_assert_null (sp_workload_task (sp_document_get_workload (document), 2)->group);
}

static void
test_shapes (void)
{
  static const SpTaskId all[] = { 0, 1, 2, 3 };
  g_autoptr (SpDocument) document = sp_test_open_grouped (
      "{'chips':2,'mesh':{'x':2,'y':3},'dispatch':'last-row'}", "a:0,0 a:1,0 a:0,0,1 a:1,0,1",
      ",'constraints':[{" RECTANGLE ",'fixed':true},{" SAME "}]");
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  g_autoptr (GArray) tasks = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), all, 4);
  g_autoptr (GArray) shapes = NULL;

  sp_shape_drop_twins (sp_document_get_placement (document), tasks);
  shapes = sp_survey_shapes (evaluator, (const SpTaskId *) tasks->data, tasks->len, 100, NULL, NULL);

  /* Two wide, in the first row or the second, on both chips at once. */
  g_assert_cmpuint (shapes->len, ==, 2);
}

/* The pinned tasks make the order of the rectangle matter, and its repeat on the second chip. */
static void
test_scheduled_shapes (void)
{
  static const SpTaskId tasks[] = { 0, 1, 2, 3 };
  g_autoptr (SpDocument) document = sp_test_open_grouped (
      "'mesh:4x3:2'", "a:0,0 a:1,0 a:0,1 a:1,1 a:0,0,1 a:1,0,1 a:0,1,1 a:1,1,1 :3,0! :3,2,1!",
      ",'schedule':'dataflow','constraints':[{" RECTANGLE ",'fixed':true},{" SAME "}],'flows':["
      "{'from':'t1','to':['t8'],'bytes':640},{'from':'t5','to':['t9'],'bytes':640}]");
  const SpPlacement *placement = sp_document_get_placement (document);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  g_autoptr (GArray) shapes = NULL;

  sp_evaluator_set_quick (evaluator, TRUE);
  shapes = sp_survey_shapes (evaluator, tasks, G_N_ELEMENTS (tasks), 100, NULL, NULL);
  g_assert_cmpuint (shapes->len, ==, 8);
  for (guint i = 0; i < shapes->len; i++)
    {
      const SpShape *shape = &g_array_index (shapes, SpShape, i);
      g_autoptr (GArray) moves = sp_shape_arrange (shape, placement, tasks, G_N_ELEMENTS (tasks));
      g_autoptr (SpPlacement) result = sp_test_apply (placement, moves);

      g_assert_cmpuint (shape->cost.totals[SP_TOTAL_BYTE_HOPS], ==,
                        sp_test_cost (result).totals[SP_TOTAL_BYTE_HOPS]);
      g_assert_true (shape->cost.is_pending || shape->cost.cycles == sp_test_cost (result).cycles);
    }
}

/* The grids are those of tt-metal's core descriptors. */
static void
test_dispatch_grids (void)
{
  static const struct
  {
    const char *name;
    guint width;
    guint height;
  } cases[] = {
    { "n150", 8, 8 },
    { "n300", 8, 8 },
    { "t3k", 8, 8 },
    { "galaxy", 8, 9 },
    { "blackhole", 13, 10 },
    { "p100", 11, 10 },
    { "descriptors/cluster/blackhole_P150.yaml", 11, 10 },
    { "descriptors/cluster/wormhole_N150.yaml", 8, 8 },
    { "descriptors/cluster/wormhole_N300.yaml", 8, 8 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name
          = strchr (cases[i].name, '/') ? sp_test_data_path (cases[i].name) : g_strdup (cases[i].name);
      g_autoptr (SpTarget) target = name != NULL ? sp_target_load (name, NULL) : NULL;

      for (guint index = 0; name != NULL && index < sp_target_n_site_indices (target); index++)
        {
          SpSite site = sp_target_site_at (target, index);

          g_assert_cmpint (sp_target_is_dispatch (target, site), ==,
                           site.x >= cases[i].width || site.y >= cases[i].height);
        }
    }
}

static void
test_dispatch_sites (void)
{
  g_autoptr (SpDocument) document
      = sp_test_open_grouped ("{'mesh':{'x':3,'y':2},'dispatch':[{'x':0,'y':0}]}", ":0,0 :1,0", "");
  g_autoptr (SpDocument) again = sp_test_reopen (document);
  g_autoptr (GPtrArray) problems = sp_document_check (again);
  SpMatmul shape = { .mt = 2, .nt = 2, .kt = 2, .tile_bytes = 1, .grid_x = 2, .grid_y = 2 };
  g_autoptr (SpPlacement) matmul = sp_matmul_generate (sp_document_get_target (again), &shape, 1, NULL);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (sp_problem_get_code (problems->pdata[0]), ==, "DispatchSite");
  g_assert_false (sp_problem_is_error (problems->pdata[0]));
  g_assert_true (sp_site_equal (matmul->sites[0], (SpSite){ 1, 0, 0 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/constraints/each-kind-is-judged", test_kinds);
  g_test_add_func ("/constraints/chips-and-sizes-are-remembered", test_memory);
  g_test_add_func ("/constraints/a-broken-rectangle-keeps-its-size-in-a-file", test_sizes_outlast_a_save);
  g_test_add_func ("/constraints/they-follow-membership", test_membership);
  g_test_add_func ("/constraints/bad-ones-are-refused", test_refusals);
  g_test_add_func ("/constraints/a-move-grows-into-a-legal-one", test_legal_move);
  g_test_add_func ("/constraints/edits-are-undo-steps", test_editing);
  g_test_add_func ("/constraints/reshape-keeps-them", test_shapes);
  g_test_add_func ("/constraints/a-scheduled-shape-costs-what-it-says", test_scheduled_shapes);
  g_test_add_func ("/dispatch/machines-leave-their-published-grids", test_dispatch_grids);
  g_test_add_func ("/dispatch/listed-sites-warn-and-are-avoided", test_dispatch_sites);

  return g_test_run ();
}
