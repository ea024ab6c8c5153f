/* Constraints in the window, from setting one to the code that is pasted. */
#include "tests/editor/sp-user.h"
#include "tests/support/sp-test-data.h"

#define TASK(name, x, chip)                                                                                  \
  "{\"name\":\"" name "\",\"group\":\"pair\",\"site\":{\"x\":" x ",\"y\":0,\"chip\":" chip "}}"

static const char pairs[]
    = "{\"siteplan\":2,\"target\":\"mesh:4x4:2\",\"constraints\":[{\"kind\":\"same-on-every-chip\"}],"
      "\"tasks\":[" TASK ("a", "0", "0") "," TASK ("b", "1", "0") "," TASK ("c", "0", "1") "," TASK (
          "d",
          "1",
          "1") "]}";

static void
take_text_cb (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
assert_copies (SpWindow *window, const char *part)
{
  g_autofree char *code = NULL;

  sp_user_press ("Control_L+Shift_L+c");
  SP_AWAIT_TEXT (window, "as ttnn code");
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, take_text_cb, &code);
  SP_WAIT_UNTIL (code != NULL);
  g_assert_nonnull (strstr (code, part));
}

static void
constrain_and_drag (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  sp_user_drag (window, (SpSite){ 1, 0, 0 }, (SpSite){ 0, 1, 0 });
  g_assert_cmpstr (sp_user_site_of (document, "d"), ==, "0,1,1");

  sp_user_press ("g");
  sp_user_press ("Control_L+k");
  SP_AWAIT_TEXT (window, "For the group “pair”");
  sp_user_click ("Add Constraint");
  SP_AWAIT_TEXT (window, "Fills a rectangle");

  sp_user_click_site (window, (SpSite){ 3, 3, 0 }, 1);
  sp_user_drag (window, (SpSite){ 0, 0, 0 }, (SpSite){ 2, 2, 0 });
  SP_AWAIT_TEXT (window, "on every chip.");
  SP_AWAIT_TEXT (window, "broken");
  sp_user_click ("Make the Legal Move");
  g_assert_cmpstr (sp_user_site_of (document, "d"), ==, "2,3,1");
  assert_copies (window, "ttnn.CoreRange(ttnn.CoreCoord(2, 2), ttnn.CoreCoord(2, 3))");

  sp_user_press ("Control_L+z");
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_workload_get_n_rules (sp_document_get_workload (document)), ==, 1);
}

static void
test_constrain_and_drag (void)
{
  g_autofree char *path = sp_user_write_file ("pairs.siteplan.json", pairs);

  sp_user_run (constrain_and_drag, path, NULL);
}

/* As the tutorial has it. */
static void
trace_to_code (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  sp_user_drag (window, (SpSite){ 0, 0, 0 }, (SpSite){ 4, 4, 0 });
  SP_AWAIT_TEXT (window, "The recorded kernel may not run otherwise");
  sp_user_click ("Make the Legal Move");
  g_assert_cmpstr (sp_user_site_of (document, "c0:4-4"), ==, "7,7,0");
  assert_copies (window, "ttnn.CoreRange(ttnn.CoreCoord(4, 4), ttnn.CoreCoord(7, 7))");

  sp_user_press ("Control_L+z");
  sp_user_press ("Control_L+p");
  SP_AWAIT_TEXT (window, "Keep what the kernel can run");
}

static void
test_trace_to_code (void)
{
  g_autofree char *path = sp_test_data_path ("traces/wormhole/DRAM_TO_4x4_HEIGHT.json");

  if (path != NULL)
    sp_user_run (trace_to_code, path, "--target", "n150", NULL);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);

  sp_user_add_test ("/constraints/set-repeat-and-repair", test_constrain_and_drag);
  sp_user_add_test ("/constraints/from-a-trace-to-code", test_trace_to_code);

  return sp_user_run_tests ();
}
