/* Keys that come faster than the editor's animations, dialogs and threads. */
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"

#define PAIR "pair.siteplan.json"
#define N_PRESSES 12

static void
run_on_pair (SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file (PAIR, SP_SAMPLE_PAIR);

  sp_user_run (scenario, path, NULL);
}

static void
move_load (void)
{
  sp_user_answer ("Control_L+f", "load");
  sp_user_answer ("Control_L+m", "1,1");
}

static void
assert_move_is_saved (void)
{
  g_autoptr (SpDocument) saved = sp_user_open_file (PAIR);

  g_assert_cmpstr (sp_user_site_of (saved, "load"), ==, "1,1,0");
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
pause_for (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, set_flag, &is_over);
  SP_WAIT_UNTIL (is_over);
}

static void
repeat_keys (SpWindow *window)
{
  move_load ();
  for (guint i = 0; i < N_PRESSES; i++)
    {
      sp_desktop_press (i < N_PRESSES / 2 ? "Control_L+s" : "F5");
      pause_for (100);
    }

  for (guint i = 0; i < N_PRESSES; i++)
    sp_desktop_press (i % 2 == 0 ? "F5" : "Control_L+s");
  sp_user_settle ();
  sp_user_await_jobs (window);

  SP_AWAIT_TEXT (window, "Saved");
  g_assert_null (sp_user_find_label (window, "Reloaded"));
  g_assert_null (sp_user_find_label (window, "The File Has Changed"));
  g_assert_false (sp_document_is_modified (sp_user_document (window)));
  assert_move_is_saved ();
}

static void
test_repeat_keys (void)
{
  run_on_pair (repeat_keys);
}

static void
answer_until_closed (const char *title, const char *keys)
{
  sp_user_await_window (title);
  sp_user_press (keys);
  SP_WAIT_UNTIL (sp_user_top_window () == NULL);
}

static void
discard_by_mnemonic (SpWindow *window)
{
  move_load ();
  sp_user_press ("Control_L+w");
  answer_until_closed ("Save the Edits?", "Alt_L+d");
}

static void
save_by_mnemonic (SpWindow *window)
{
  move_load ();
  sp_user_press ("Control_L+w");
  answer_until_closed ("Save the Edits?", "Alt_L+s");
  assert_move_is_saved ();
}

static void
discard_preview_by_mnemonic (SpWindow *window)
{
  sp_user_press ("Control_L+p");
  sp_user_click ("Start");
  SP_AWAIT_TEXT (window, "best placement found");
  sp_user_press ("Control_L+w");
  answer_until_closed ("Keep the Placement", "Alt_L+d");
}

static void
close_under_an_error (SpWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", "no such target");
  sp_user_await_window ("Could Not Change");
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
  SP_WAIT_UNTIL (sp_user_top_window () == NULL);
}

static void
test_close_from_dialogs (void)
{
  run_on_pair (discard_by_mnemonic);
  run_on_pair (save_by_mnemonic);
  run_on_pair (discard_preview_by_mnemonic);
  run_on_pair (close_under_an_error);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/haste/repeated-saves-and-reloads-keep-the-edit", test_repeat_keys);
  sp_user_add_test ("/haste/a-window-closes-quietly-from-under-a-dialog", test_close_from_dialogs);
  return sp_user_run_tests ();
}
