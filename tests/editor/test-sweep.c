/* Sweeps in the window. */
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"
#include "widgets/panels/sweep/sp-sweep-dialog.h"
#include "widgets/panels/sweep/sp-sweep-plot.h"

static GtkWindow *
open_dialog (SpWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.sweep", NULL);
  return sp_user_await_window ("Sweep");
}

/* From the key of the first line. */
static void
run_with (const char *key, const char *values)
{
  GtkWidget *keys = sp_user_find_widget (sp_user_top_window (), GTK_TYPE_COMBO_BOX);

  gtk_widget_grab_focus (keys);
  sp_user_press ("Control_L+a");
  sp_user_type (key);
  gtk_widget_grab_focus (gtk_widget_get_next_sibling (keys));
  sp_user_type (values);
  sp_user_press ("Return");
}

static void
click_point (GtkWindow *dialog, guint row)
{
  GtkWidget *plot = sp_user_find_widget (dialog, SP_TYPE_SWEEP_PLOT);
  SpPoint at;
  double left;
  double top;

  sp_user_settle ();
  at = sp_plot_locate (sp_sweep_plot_get_plot (SP_SWEEP_PLOT (plot)), row);
  gtk_widget_translate_coordinates (plot, GTK_WIDGET (dialog), at.x, at.y, &at.x, &at.y);
  gtk_native_get_surface_transform (GTK_NATIVE (dialog), &left, &top);
  sp_desktop_move_pointer (sp_user_get_desktop_window (dialog), at.x + left, at.y + top);
  sp_desktop_set_button (1, TRUE);
  sp_desktop_set_button (1, FALSE);
}

static SpDocument *
await_document (const char *title)
{
  return sp_user_document (SP_WINDOW (sp_user_await_window (title)));
}

static void
sweep_and_open (SpWindow *window)
{
  GtkWindow *dialog;
  g_autofree char *table = NULL;
  g_autofree char *plot = NULL;

  /* The unsaved move leaves two hops. */
  sp_user_drag (window, (SpSite){ 3, 0 }, (SpSite){ 2, 0 });
  dialog = open_dialog (window);
  run_with ("link_bytes_per_cycel", "10");
  SP_AWAIT_TEXT (dialog, "did you mean “link_bytes_per_cycle”");

  run_with ("link_bytes_per_cycle", "10, 20");
  SP_AWAIT_TEXT (dialog, "52.0");
  g_assert_null (sp_user_find_label (dialog, "did you mean"));

  sp_user_click ("Save Table…");
  sp_user_choose_file ("out.csv");
  SP_WAIT_UNTIL (sp_user_has_file ("out.csv"));
  table = sp_user_read_file ("out.csv");
  g_assert_true (
      g_pattern_match_simple ("link_bytes_per_cycle,*\n10,1000,2000,*,102,*\n20,1000,2000,*,52,*", table));

  sp_user_click ("Save Plot…");
  sp_user_choose_file ("out.svg");
  SP_WAIT_UNTIL (sp_user_has_file ("out.svg"));
  plot = sp_user_read_file ("out.svg");
  g_assert_nonnull (strstr (plot, ">Estimated time (ns)<"));

  click_point (dialog, 1);
  g_assert_cmpfloat (sp_document_get_cost (await_document ("link_bytes_per_cycle = 20"))->cycles, ==, 52);
  g_assert_null (sp_document_get_info (await_document ("link_bytes_per_cycle = 20"))->file);
  g_assert_cmpfloat (sp_document_get_cost (sp_user_document (window))->cycles, ==, 1000 / 32.0 + 2);
}

static void
place_and_open (SpWindow *window)
{
  GtkWindow *dialog = open_dialog (window);

  sp_user_click ("Optimize each, for seconds:");
  run_with ("target", "mesh:1x1, mesh:3x1");
  SP_WAIT_UNTIL (sp_sweep_dialog_get_sweep (SP_SWEEP_DIALOG (dialog)) != NULL);
  g_assert_nonnull (sp_sweep_get_error (sp_sweep_dialog_get_sweep (SP_SWEEP_DIALOG (dialog)), 0));

  sp_user_click ("mesh:1x1");
  sp_user_press ("Down");
  sp_user_press ("Return");
  g_assert_cmpuint (sp_document_get_cost (await_document ("target = mesh:3x1"))->totals[SP_TOTAL_BYTE_HOPS],
                    ==, 30);
}

/* The list starts with the target, and then has the generator's options. */
static void
vary_tiles (SpWindow *window)
{
  GtkWindow *dialog;

  sp_user_press ("Control_L+Shift_L+n");
  sp_user_await_window ("New Matmul");
  sp_user_click_widget (
      gtk_widget_get_next_sibling (sp_user_find_label (sp_user_top_window (), "Chips to split")));
  sp_user_answer ("Control_L+a", "1");
  sp_user_await_window ("matmul");

  dialog = open_dialog (window);
  gtk_combo_box_set_active (GTK_COMBO_BOX (sp_user_find_widget (dialog, GTK_TYPE_COMBO_BOX)), 1);
  sp_user_click ("Run");
  SP_WAIT_UNTIL (sp_sweep_dialog_get_sweep (SP_SWEEP_DIALOG (dialog)) != NULL);
  click_point (dialog, 0);
  g_assert_cmpuint (
      sp_workload_matmul (sp_document_get_workload (await_document ("tiles = 16x16x16")), 0)->kt, ==, 16);
}

static void
start_an_hour (SpWindow *window)
{
  GtkWindow *dialog = open_dialog (window);

  sp_user_click ("Optimize each, for seconds:");
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (sp_user_find_widget (dialog, GTK_TYPE_SPIN_BUTTON)), 3600);
  run_with ("hop_cycles", "1, 2, 3");
  SP_AWAIT_TEXT (dialog, "0 of 3 done");
}

static void
cancel (SpWindow *window)
{
  start_an_hour (window);
  sp_user_click ("Cancel");
  SP_AWAIT_TEXT (sp_user_top_window (), "Run");
  g_assert_null (sp_sweep_dialog_get_sweep (SP_SWEEP_DIALOG (sp_user_top_window ())));

  /* The window closes while this one runs. */
  sp_user_click ("Run");
  SP_AWAIT_TEXT (sp_user_top_window (), "Cancel");
}

static void
run_on (const char *text, SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file ("work", text);

  sp_user_run (scenario, path, NULL);
}

static void
test_points_open (void)
{
  run_on (SP_SAMPLE_PAIR, sweep_and_open);
}

static void
test_rows_open_as_placed (void)
{
  run_on (SP_SAMPLE_GRAPH, place_and_open);
}

static void
test_options_are_offered (void)
{
  sp_user_run (vary_tiles, NULL);
}

/* The placer cannot prove any placement of this graph the best, and so takes all its time. */
static void
test_cancel (void)
{
  g_autoptr (GString) graph = g_string_new ("source,target,bytes\n");

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (graph, "t%u,t%u,%u\n", i % 60, (i % 60 + 1 + i * i % 59) % 60, 100 + i);
  run_on (graph->str, cancel);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/sweep/results-are-saved-and-a-point-opens", test_points_open);
  sp_user_add_test ("/sweep/a-row-opens-as-it-was-placed", test_rows_open_as_placed);
  sp_user_add_test ("/sweep/a-generators-options-are-offered", test_options_are_offered);
  sp_user_add_test ("/sweep/a-run-can-be-cancelled", test_cancel);
  return sp_user_run_tests ();
}
