/* Reshape and Optimize, which show a proposal until it is kept or given up. */
#include "tests/panels/sp-test-stage.h"
#include "widgets/panels/optimize/sp-optimize-panel.h"
#include "widgets/panels/reshape/sp-reshape-panel.h"

/* Every flow of the chain goes one hop. */
#define FEWEST_BYTE_HOPS (300 + 1000 + 200)
#define OPENED_BYTE_HOPS 5900

static void
assert_history (SpStage *stage, guint n_steps, guint64 byte_hops)
{
  g_assert_cmpuint (sp_document_get_n_steps (stage->document), ==, n_steps);
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, byte_hops);
}

static void
test_ranking (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_reshape_panel_new);
  GListModel *shapes
      = G_LIST_MODEL (gtk_list_view_get_model (GTK_LIST_VIEW (sp_stage_find (stage, GTK_TYPE_LIST_VIEW, 0))));
  double cycles = 0;

  for (guint row = 0; row < g_list_model_get_n_items (shapes); row++)
    {
      sp_stage_select_row (stage, row, FALSE);
      g_assert_cmpfloat (sp_document_get_cost (stage->document)->cycles, >=, cycles);
      cycles = sp_document_get_cost (stage->document)->cycles;
    }

  /* A line is best: in any other shape the chain has a longer step. */
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), >, FEWEST_BYTE_HOPS);
  sp_stage_select_row (stage, 0, FALSE);
  assert_history (stage, 1, FEWEST_BYTE_HOPS);
  sp_stage_press (stage, "Apply");
  assert_history (stage, 2, FEWEST_BYTE_HOPS);
}

static void
test_typed_shape (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_reshape_panel_new);

  /* Row by row they are t10, t2 over the other two, so only the second flow goes two hops. */
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (sp_stage_find (stage, GTK_TYPE_SPIN_BUTTON, 0)), 2);
  assert_history (stage, 1, 300 + 2000 + 200);
  sp_stage_press (stage, "Cancel");
  assert_history (stage, 1, OPENED_BYTE_HOPS);
}

static void
test_new_selection (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_reshape_panel_new);

  sp_stage_select_row (stage, 0, FALSE);
  sp_view_state_select (stage->state, (SpTaskId[]){ T10, T2 }, 2);
  sp_stage_settle (stage);
  sp_assert_shows (stage, "Shapes for 2 tasks, best first");
  assert_history (stage, 1, OPENED_BYTE_HOPS);
}

/* Returns once the canvas would show the optimum, with the search still going. */
static SpStage *
start_optimizing (void)
{
  SpStage *stage = sp_stage_new (sp_stage_new_chain (), sp_optimize_panel_new);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (sp_stage_find_control (stage, "Minimise")), 1);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (sp_stage_find_control (stage, "Search for")), 3);
  sp_stage_press (stage, "Start");
  while (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS) > FEWEST_BYTE_HOPS)
    g_main_context_iteration (NULL, TRUE);

  assert_history (stage, 1, FEWEST_BYTE_HOPS);
  return stage;
}

static void
test_keep (void)
{
  g_autoptr (SpStage) stage = start_optimizing ();

  /* The search may have ended by itself. */
  gtk_widget_activate_action (stage->panel, "optimize.stop", NULL);
  while (sp_stage_find_text (stage, "Keep") == NULL)
    sp_stage_settle (stage);

  sp_stage_press (stage, "Keep");
  assert_history (stage, 2, FEWEST_BYTE_HOPS);
  sp_document_undo (stage->document);
  assert_history (stage, 2, OPENED_BYTE_HOPS);
}

static void
test_discard (void)
{
  g_autoptr (SpStage) stage = start_optimizing ();

  sp_stage_press (stage, "Discard");
  assert_history (stage, 1, OPENED_BYTE_HOPS);
  sp_assert_shows (stage, "Start");
}

static void
test_interruption (void)
{
  g_autoptr (SpStage) stage = start_optimizing ();

  sp_document_set_pinned (stage->document, &(SpTaskId){ T2 }, 1, TRUE);
  sp_stage_settle (stage);
  assert_history (stage, 2, OPENED_BYTE_HOPS);
  g_assert_cmpstr (stage->messages->str, ==, "Optimizing ended, as the document changed");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/optimize/discarding-leaves-no-trace", test_discard);
  g_test_add_func ("/optimize/an-edit-ends-the-run", test_interruption);
  g_test_add_func ("/optimize/keeping-is-one-undo-step", test_keep);
  g_test_add_func ("/reshape/shapes-are-ranked-previewed-and-applied", test_ranking);
  g_test_add_func ("/reshape/a-typed-shape-is-previewed-and-withdrawn", test_typed_shape);
  g_test_add_func ("/reshape/another-selection-ends-the-preview", test_new_selection);
  return g_test_run ();
}
