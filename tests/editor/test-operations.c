/* A profiler's folder with several operations. */
#include <glib/gstdio.h>

#include "model/base/sp-units.h"
#include "tests/editor/sp-user.h"

#define MATMUL "run/noc_trace_dev0_Matmul_ID1024.json"
#define SOFTMAX "run/noc_trace_dev0_Softmax_ID2048.json"

/* One read. The measured time is from the first timestamp to the last, less 20; the clock is 1 GHz. */
static void
write_trace (const char *name, guint bytes, guint cycles)
{
  g_autofree char *text = g_strdup_printf (
      "[{'proc':'NCRISC','sx':1,'sy':1,'zone':'K','timestamp':100},{'proc':'NCRISC','sx':1,'sy':1,"
      "'type':'READ','noc':'NOC_0','dx':0,'dy':1,'num_bytes':%u,'timestamp':%u}]",
      bytes, 120 + cycles);

  g_free (sp_user_write_file (name, g_strdelimit (text, "'", '"')));
}

static void
run_on_folder (SpScenario scenario)
{
  g_autofree char *folder = sp_desktop_path ("run");

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  write_trace (MATMUL, 2048, 780);
  write_trace (SOFTMAX, 4096, 380);
  g_free (sp_user_write_file ("run/noc_trace_dev0_Cut_ID3072.json",
                              "[{\"proc\":\"NCRISC\",\"sx\":1,\"sy\":1,\"zone\":\"K\",\"timestamp\":100},{"));
  sp_user_run (scenario, folder, NULL);
}

static guint64
get_bytes (SpWindow *window)
{
  return sp_workload_get_bytes (sp_document_get_workload (sp_user_document (window)));
}

static void
choose_softmax (void)
{
  SP_AWAIT_TEXT (sp_user_await_window ("Choose an Operation"), "unreadable");
  sp_user_press ("Down");
  sp_user_press ("Return");
  sp_user_await_window ("Softmax 2");
}

static void
browse (SpWindow *window)
{
  GtkWindow *dialog = sp_user_await_window ("Choose an Operation");
  g_autoptr (SpDocument) matmul = sp_user_open_file (MATMUL);
  g_autofree char *estimate = sp_format_time (sp_document_get_cost (matmul)->cycles, 1);

  SP_AWAIT_TEXT (dialog, "780\u00a0ns");
  SP_AWAIT_TEXT (dialog, estimate);
  SP_AWAIT_TEXT (dialog, "380\u00a0ns");
  choose_softmax ();
  g_assert_cmpuint (get_bytes (window), ==, 4096);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.show-operations", NULL);
  dialog = sp_user_await_window ("Choose an Operation");
  SP_AWAIT_TEXT (dialog, "unreadable");
  sp_user_click ("Measured");
  sp_user_click ("Matmul");
  sp_user_click ("Open");
  g_assert_true (sp_user_await_window ("Matmul 1") == GTK_WINDOW (window));
  g_assert_cmpuint (get_bytes (window), ==, 2048);
}

static void
test_browse (void)
{
  run_on_folder (browse);
}

static void
reload_and_save (SpWindow *window)
{
  choose_softmax ();
  write_trace (SOFTMAX, 512, 380);
  sp_user_press ("F5");
  SP_WAIT_UNTIL (get_bytes (window) == 512);
  g_assert_false (sp_document_is_modified (sp_user_document (window)));

  sp_user_press ("Control_L+s");
  sp_user_choose_file (SOFTMAX);
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Save"), "Choose another name");
  sp_user_press ("Return");
}

static void
open_recent (SpWindow *window)
{
  adw_split_button_popup (ADW_SPLIT_BUTTON (sp_user_part (window, "open_button")));
  sp_user_click ("run/op=2");
  sp_user_await_window ("Softmax 2");
  g_assert_cmpuint (get_bytes (window), ==, 512);
}

static void
test_keep_to_operation (void)
{
  run_on_folder (reload_and_save);
  sp_user_run (open_recent, NULL);
}

static void
give_up (SpWindow *window)
{
  sp_user_await_window ("Choose an Operation");
  sp_user_press ("Escape");
  SP_AWAIT_TEXT (window, "No Document");
}

static void
test_give_up (void)
{
  run_on_folder (give_up);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/operations/they-are-listed-with-their-times-and-opened", test_browse);
  sp_user_add_test ("/operations/reloads-and-recent-files-keep-to-the-one-chosen", test_keep_to_operation);
  sp_user_add_test ("/operations/choosing-none-leaves-a-usable-window", test_give_up);
  return sp_user_run_tests ();
}
