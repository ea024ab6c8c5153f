/* The real program is killed with edits open, and the next start gets them back. */
#include "model/formats/artifact/sp-artifact.h"
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"
#include "tests/support/sp-test-data.h"

static gboolean
has_copy (void)
{
  g_autofree char *root = sp_desktop_path ("siteplan/recovery");
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  const char *name = folders != NULL ? g_dir_read_name (folders) : NULL;
  g_autofree char *label = name != NULL ? g_build_filename (root, name, "label.ini", NULL) : NULL;

  return label != NULL && g_file_test (label, G_FILE_TEST_EXISTS);
}

static gboolean
is_shown (const char *title)
{
  return sp_desktop_find_window (title) != 0;
}

/* Starts the program on @path, and presses @keys, which must make one edit. They must select no text: GTK 4.8
 * leaks when another program takes the primary selection. */
static GSubprocess *
edit_elsewhere (const char *path, const char *keys)
{
  GSubprocess *editor = sp_desktop_start_editor (path, NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_auto (GStrv) presses = g_strsplit (keys, " ", -1);

  SP_WAIT_UNTIL (is_shown (name));
  sp_desktop_focus (sp_desktop_find_window (name));
  for (guint i = 0; presses[i] != NULL; i++)
    sp_desktop_press (presses[i]);
  SP_WAIT_UNTIL (has_copy ());
  return editor;
}

static void
crash (GSubprocess *editor)
{
  g_subprocess_force_exit (editor);
  g_assert_true (g_subprocess_wait (editor, NULL, NULL));
  g_object_unref (editor);
}

static void
expect_no_offer (SpWindow *window)
{
  g_assert_null (sp_user_find_label (window, "Restore"));
}

static void
ignore_offer (SpWindow *window)
{
  SP_AWAIT_TEXT (sp_user_part (window, "recovery_banner"), "pair.siteplan.json");
}

static void
restore_pair (SpWindow *window)
{
  g_autoptr (SpDocument) saved = NULL;

  sp_user_click ("Restore");
  sp_user_await_window ("• pair.siteplan.json");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "load"), ==, "2,1,1");
  sp_user_press ("Control_L+d");
  g_assert_cmpstr (sp_user_site_of (sp_view_state_get_baseline (sp_window_get_view_state (window)), "load"),
                   ==, "0,0,0");

  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (window, "Saved");
  saved = sp_user_open_file ("pair.siteplan.json");
  g_assert_cmpstr (sp_user_site_of (saved, "load"), ==, "2,1,1");
}

static void
test_document (void)
{
  g_autofree char *path = sp_user_write_file ("pair.siteplan.json", SP_SAMPLE_PAIR);
  GSubprocess *editor = edit_elsewhere (path, "space Right Right Down Page_Down space");

  sp_user_run (expect_no_offer, NULL);
  crash (editor);
  sp_user_run (ignore_offer, NULL);
  sp_user_run (restore_pair, path, NULL);
  sp_user_run (expect_no_offer, NULL);
}

static void
restore_artifact (SpWindow *window)
{
  sp_user_click ("Restore");
  sp_user_await_window ("•");
  g_assert_true (sp_document_is_artifact (sp_user_document (window)));
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "stage0"), ==, "3,2,0");

  sp_user_press ("Control_L+w");
  sp_user_click ("Discard");
  SP_WAIT_UNTIL (sp_user_top_window () == NULL);
}

static void
test_artifact (void)
{
  g_autofree char *original = sp_test_data_path ("artifacts/mcast_2x2.json");
  g_autofree char *text = NULL;
  g_autofree char *path = NULL;

  if (original == NULL)
    return;

  g_assert_true (g_file_get_contents (original, &text, NULL, NULL));
  path = sp_user_write_file ("program.json", text);
  crash (edit_elsewhere (path, "Control_L+a space Right Right Right Down Down space"));
  g_assert_cmpint (remove (path), ==, 0);

  sp_user_run (restore_artifact, NULL);
  g_assert_false (has_copy ());
}

static void
discard_offer (SpWindow *window)
{
  sp_user_click ("Discard");
  g_assert_false (has_copy ());
}

static void
test_discard (void)
{
  g_autofree char *path = sp_user_write_file ("pair.siteplan.json", SP_SAMPLE_PAIR);

  crash (edit_elsewhere (path, "space Right space"));
  sp_user_run (discard_offer, NULL);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/recovery/edits-are-offered-once-their-editor-is-dead-until-saved", test_document);
  sp_user_add_test ("/recovery/an-artifact-comes-back-as-one-even-if-its-file-is-gone", test_artifact);
  sp_user_add_test ("/recovery/discarded-edits-are-gone", test_discard);
  return sp_user_run_tests ();
}
