#include "model/include/sp-error.h"
#include "model/workload/sp-workload-draft.h"
#include "tests/draw/sp-test-pen.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/draw/diagram/sp-diagram-layout.h"

/* @n_groups groups, "g0" and so on, of @size tasks. Each task sends 10 bytes to the next. */
static SpWorkloadDraft *
make_chain (guint n_groups, guint size)
{
  SpWorkloadDraft *draft = sp_workload_draft_new ();

  for (SpTaskId task = 0; task < n_groups * size; task++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", task);
      g_autofree char *group = g_strdup_printf ("g%u", task / size);

      sp_workload_draft_add_task (draft, name, NULL);
      sp_workload_draft_task (draft, task)->group = sp_workload_draft_intern (draft, group);
      if (task > 0)
        sp_workload_draft_add_flow (draft, task - 1, &task, 1, 10);
    }

  return draft;
}

static void
assert_edges (const SpDiagram *diagram, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < diagram->edges->len; i++)
    {
      const SpDiagramEdge *edge = sp_diagram_edge (diagram, i);

      g_string_append_printf (text, "%s>%s=%u;", sp_diagram_node (diagram, edge->from)->title,
                              sp_diagram_node (diagram, edge->to)->title, (guint) edge->bytes);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_groups (void)
{
  g_autoptr (SpWorkloadDraft) draft = make_chain (3, 5);

  sp_workload_draft_add_flow (draft, 0, (const SpTaskId[]){ 5, 6, 7, 14 }, 4, 100);
  sp_workload_draft_add_flow (draft, 14, &(SpTaskId){ 0 }, 1, 0);
  for (SpTaskId task = 0; task < 3; task++)
    sp_workload_draft_add_collective (draft, NULL, (const SpTaskId[]){ task, 10 + task }, 2, 7);

  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, NULL);
  g_autoptr (SpDiagram) folded = sp_diagram_new (workload, SP_FOLD_AS_SUITS, NULL);
  g_autoptr (GArray) open = sp_diagram_unfold (folded, 1, NULL);
  g_autoptr (SpDiagram) unfolded = sp_diagram_new (workload, folded->by, open);
  g_autoptr (GArray) closed = sp_diagram_fold (unfolded, 3);

  assert_edges (folded, "g0>g1=110;g0>g2=100;g0>all-reduce=21;g1>g2=10;g2>all-reduce=21;");
  g_assert_cmpuint (sp_diagram_node (folded, 0)->inner_bytes, ==, 40);
  assert_edges (unfolded, "g0>t5=110;g0>t6=100;g0>t7=100;g0>g2=100;g0>all-reduce=21;"
                          "t5>t6=10;t6>t7=10;t7>t8=10;t8>t9=10;t9>g2=10;g2>all-reduce=21;");
  g_assert_cmpuint (closed->len, ==, 0);
}

static void
test_sections (void)
{
  g_autoptr (SpWorkloadDraft) draft = make_chain (1, 20);
  SpEndpoint memory = sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP);
  SpFlowDetail tensor = { .label = sp_workload_draft_intern (draft, "partial") };
  SpEndpoint reader = sp_endpoint_task (3);

  sp_workload_draft_append_flow (draft, &(SpFlow){ sp_endpoint_task (19), .bytes = 64, .messages = 1 },
                                 &memory, 1, &tensor);
  sp_workload_draft_append_flow (draft, &(SpFlow){ memory, .bytes = 32, .messages = 1, .phase = 1 }, &reader,
                                 1, &tensor);
  sp_workload_draft_note_phase (draft, 0)->name = sp_workload_draft_intern (draft, "multiply");
  sp_workload_draft_note_phase (draft, 1)->name = sp_workload_draft_intern (draft, "reduce");

  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, NULL);
  g_autoptr (SpDiagram) diagram = sp_diagram_new (workload, SP_FOLD_AS_SUITS, NULL);

  assert_edges (diagram, "multiply>reduce=0;multiply>partial=64;partial>reduce=32;");
  g_assert_cmpint (sp_diagram_edge (diagram, 0)->kind, ==, SP_EDGE_ORDER);
  g_assert_cmpuint (sp_diagram_node (diagram, 1)->tasks->len, ==, 1);
}

static void
test_limits (void)
{
  g_autoptr (SpWorkloadDraft) draft = make_chain (1000, 20);
  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, NULL);
  g_autoptr (SpDiagram) diagram = sp_diagram_new (workload, SP_FOLD_AS_SUITS, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (diagram->nodes->len, ==, 16);
  g_assert_cmpstr (sp_diagram_node (diagram, 0)->title, ==, "g0 … g62");

  /* 16 runs; then 15 and 63 groups; then 14 and 126; then no room for 62 more. */
  for (guint n_folds = 16; n_folds < 140; n_folds += 62)
    {
      g_autoptr (GArray) open = sp_diagram_unfold (diagram, n_folds - 16 + (n_folds > 16), NULL);

      sp_diagram_free (diagram);
      diagram = sp_diagram_new (workload, SP_FOLD_BY_GROUP, open);
      g_assert_cmpuint (diagram->n_folds, ==, n_folds + 62);
    }

  g_assert_null (sp_diagram_unfold (diagram, 126, &error));
  g_assert_error (error, SP_ERROR, SP_ERROR_LIMIT);
}

static void
test_lightest_are_hidden (void)
{
  g_autoptr (SpWorkloadDraft) draft = make_chain (20, 1);

  for (SpTaskId from = 0; from < 20; from++)
    for (SpTaskId to = 0; to < 20; to++)
      if (to != from)
        sp_workload_draft_add_flow (draft, from, &to, 1, from < 16 ? 1000 : 1);

  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, NULL);
  g_autoptr (SpDiagram) diagram = sp_diagram_new (workload, SP_FOLD_AS_SUITS, NULL);

  g_assert_cmpuint (diagram->n_hidden_edges, ==, 20 * 19 - 320);
  for (guint i = 0; i < 16 * 19; i++)
    g_assert_cmpuint (sp_diagram_edge (diagram, i)->bytes, >=, 1000);
}

static void
check_layout (const SpDiagramLayout *layout, const SpWorkload *workload)
{
  const SpDiagram *diagram = layout->diagram;
  g_autofree guint8 *is_shown = g_new0 (guint8, sp_workload_get_n_tasks (workload) + 1);

  for (guint i = 0; i < diagram->nodes->len; i++)
    {
      const GArray *tasks = sp_diagram_node (diagram, i)->tasks;

      for (guint j = 0; i < diagram->n_folds && j < tasks->len; j++)
        is_shown[g_array_index (tasks, SpTaskId, j)] = TRUE;
      for (guint j = 0; j < i; j++)
        g_assert_false (sp_box_meets (layout->boxes[i], layout->boxes[j]));
      g_assert_true (sp_box_encloses (layout->bounds, layout->boxes[i]));
      g_assert_cmpuint (sp_diagram_layout_pick_node (layout, sp_box_centre (layout->boxes[i])), ==, i);
    }

  for (guint i = 0; i < diagram->edges->len; i++)
    g_assert_true (sp_box_contains (sp_box_grow (layout->boxes[sp_diagram_edge (diagram, i)->to], 4),
                                    layout->paths[i].tip));
  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    g_assert_true (is_shown[task]);
}

static gpointer
lay_out_random_workloads (gpointer first_seed)
{
  g_autoptr (SpPen) pen = sp_test_pen_new ();

  for (guint32 seed = GPOINTER_TO_UINT (first_seed); seed < 24; seed += 2)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      const SpWorkload *workload = sp_placement_get_workload (placement);
      g_autoptr (SpDiagramLayout) layout = sp_diagram_layout_new (sp_diagram_new (workload, seed % 3, NULL),
                                                                  pen, (SpPoint){ 400, 600 }, NULL);

      check_layout (layout, workload);
    }

  return NULL;
}

static void
test_layouts (void)
{
#ifdef SP_HAVE_DOT
  GThread *other = g_thread_new (NULL, lay_out_random_workloads, GUINT_TO_POINTER (1));

  lay_out_random_workloads (NULL);
  g_thread_join (other);
#else
  (void) lay_out_random_workloads;
  g_test_skip ("built without Graphviz");
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diagram/groups-sum-their-traffic-and-unfold", test_groups);
  g_test_add_func ("/diagram/sections-meet-at-their-tensors", test_sections);
  g_test_add_func ("/diagram/a-large-program-unfolds-up-to-a-limit", test_limits);
  g_test_add_func ("/diagram/the-lightest-edges-are-hidden", test_lightest_are_hidden);
  g_test_add_func ("/diagram/boxes-keep-apart-and-arrows-arrive-on-any-thread", test_layouts);
  return g_test_run ();
}
