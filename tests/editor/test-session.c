/* Saves, reloads and recovery, case by case. test-session-model.c mixes them at random. */
#include "tests/editor/sp-sitting.h"
#include "tests/support/sp-test-data.h"
#include "tests/support/sp-test-folder.h"

#define TWO(a, b)                                                                                            \
  "{\"siteplan\":1,\"target\":\"mesh:4x4\",\"tasks\":[{\"name\":\"a\",\"site\":" a "},"                      \
  "{\"name\":\"b\",\"site\":" b "}],\"flows\":[{\"from\":\"a\",\"to\":[\"b\"],\"bytes\":4096}]}"
#define AT(x, y) "{\"x\":" #x ",\"y\":" #y "}"
#define AS_OPENED TWO (AT (0, 0), AT (1, 0))

static void
assert_at (SpDocument *document, const char *task, guint x, guint y)
{
  g_assert_cmpuint (sp_sitting_find (document, task).x, ==, x);
  g_assert_cmpuint (sp_sitting_find (document, task).y, ==, y);
}

static void
save (SpSitting *sitting)
{
  sp_file_session_save (sitting->session, NULL, SP_SAVE_WITH_CARE);
  sp_sitting_settle (sitting);
}

static void
reload (SpSitting *sitting)
{
  sp_file_session_reload (sitting->session, TRUE);
  sp_sitting_settle (sitting);
}

static void
crash_and_restore (SpSitting *sitting)
{
  sp_sitting_crash (sitting);
  g_assert_true (sp_sitting_restart (sitting));
}

static void
set_target (SpSitting *sitting, const char *name)
{
  g_autoptr (SpTarget) target = sp_target_load (name, NULL);

  g_assert_true (sp_document_set_target (sitting->document, target, NULL, NULL));
}

static guint
get_width (SpSitting *sitting)
{
  return sp_target_get_mesh_width (sp_document_get_target (sitting->document));
}

static void
test_move_back_after_save (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);

  sp_sitting_move (sitting, "a", 2, 2);
  save (sitting);
  sp_sitting_move (sitting, "a", 0, 0);
  reload (sitting);
  assert_at (sitting->document, "a", 0, 0);
  g_assert_true (sp_document_is_modified (sitting->document));
}

static void
test_saved_edits_yield (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);

  sp_sitting_move (sitting, "a", 2, 2);
  sp_document_set_pinned (sitting->document, &(SpTaskId){ 0 }, 1, TRUE);
  set_target (sitting, "mesh:6x6");
  save (sitting);
  sp_sitting_write (sitting, TWO (AT (3, 3), AT (1, 0)));
  reload (sitting);

  assert_at (sitting->document, "a", 3, 3);
  g_assert_cmpuint (get_width (sitting), ==, 4);
  g_assert_false (sp_placement_is_pinned (sp_document_get_placement (sitting->document), 0));
  g_assert_false (sp_document_is_modified (sitting->document));
}

static void
test_restore_after_change (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);
  g_autoptr (SpDocument) saved = NULL;

  sp_sitting_move (sitting, "a", 2, 2);
  sp_sitting_crash (sitting);
  sp_sitting_write (sitting, TWO (AT (0, 0), AT (3, 3)));
  g_assert_true (sp_sitting_restart (sitting));
  reload (sitting);
  save (sitting);

  saved = sp_sitting_read (sitting);
  assert_at (saved, "a", 2, 2);
  assert_at (saved, "b", 3, 3);
}

static void
test_displacement (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);

  sp_sitting_move (sitting, "a", 2, 2);
  sp_sitting_write (sitting, TWO (AT (0, 0), AT (2, 2)));
  reload (sitting);
  assert_at (sitting->document, "a", 2, 2);
  assert_at (sitting->document, "b", 0, 0);
  g_assert_cmpuint (sitting->losses.n_displaced, ==, 1);
}

static void
test_restore_targets (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, "mesh:5x5");

  set_target (sitting, "mesh:6x6");
  crash_and_restore (sitting);
  reload (sitting);
  g_assert_cmpuint (get_width (sitting), ==, 6);

  sp_file_session_reload (sitting->session, FALSE);
  sp_sitting_settle (sitting);
  g_assert_cmpuint (get_width (sitting), ==, 5);
}

static void
test_artifact (void)
{
  g_autofree char *path = sp_test_data_path ("artifacts/mcast_2x2.json");
  g_autofree char *text = NULL;
  g_autoptr (SpSitting) sitting = NULL;

  if (path == NULL)
    return;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  sitting = sp_sitting_new (text, NULL);
  sp_document_set_pinned (sitting->document, &(SpTaskId){ 0 }, 1, TRUE);
  set_target (sitting, "mesh:13x13");
  sp_sitting_crash (sitting);
  sp_sitting_write (sitting, text);
  g_assert_true (sp_sitting_restart (sitting));

  sp_document_undo (sitting->document);
  g_assert_cmpint (sp_files_get_save_format (sitting->document), ==, SP_FORMAT_ARTIFACT);
  sp_document_redo (sitting->document);
  reload (sitting);
  g_assert_false (sitting->losses.is_workload);

  save (sitting);
  g_assert_false (sp_document_is_modified (sitting->document));
  reload (sitting);
  g_assert_cmpuint (get_width (sitting), ==, 13);
  g_assert_true (sp_placement_is_pinned (sp_document_get_placement (sitting->document), 0));
}

static void
write_operation (const char *name, guint bytes)
{
  g_autofree char *path = g_build_filename (sp_test_get_folder (), name, NULL);
  g_autofree char *text
      = g_strdup_printf ("[{'proc':'NCRISC','sx':1,'sy':1,'type':'READ','noc':'NOC_0','dx':0,"
                         "'dy':1,'num_bytes':%u,'timestamp':100}]",
                         bytes);

  g_assert_true (g_file_set_contents (path, g_strdelimit (text, "'", '"'), -1, NULL));
}

static void
test_operation (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);
  g_autofree char *task = NULL;
  g_autofree char *name = NULL;

  sp_sitting_crash (sitting);
  sp_sitting_write (sitting, NULL);
  write_operation ("noc_trace_dev0_Matmul_ID1024.json", 2048);
  write_operation ("noc_trace_dev0_Softmax_ID2048.json", 4096);
  g_object_unref (sitting->file);
  sitting->file = g_file_new_build_filename (sp_test_get_folder (), "op=2", NULL);
  g_assert_false (sp_sitting_restart (sitting));
  g_assert_false (sp_file_session_has_unsaved_work (sitting->session));

  task = g_strdup (sp_workload_get_task_name (sp_document_get_workload (sitting->document), 0));
  sp_sitting_move (sitting, task, 2, 2);
  crash_and_restore (sitting);
  write_operation ("noc_trace_dev0_Softmax_ID2048.json", 512);
  reload (sitting);

  name = sp_file_session_dup_name (sitting->session);
  g_assert_cmpstr (name, ==, "Softmax 2");
  g_assert_cmpuint (sp_workload_get_bytes (sp_document_get_workload (sitting->document)), ==, 512);
  g_assert_false (sitting->losses.is_workload);
  assert_at (sitting->document, task, 2, 2);
}

/* As version 1.0 left it, with "a" moved to 2,2. */
static void
leave_old_copy (SpSitting *sitting)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "siteplan", "recovery", "old", NULL);
  g_autofree char *edits_path = g_build_filename (folder, "edits.siteplan.json", NULL);
  g_autofree char *label_path = g_build_filename (folder, "label.ini", NULL);
  g_autofree char *uri = g_file_get_uri (sitting->file);
  g_autofree char *label
      = g_strdup_printf ("[Recovery]\nTitle=work.json\nArtifact=false\nOwnTarget=true\nUri=%s\nEtag=%s\n",
                         uri, sp_document_get_info (sitting->document)->etag);

  sp_sitting_crash (sitting);
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (edits_path, TWO (AT (2, 2), AT (1, 0)), -1, NULL));
  g_assert_true (g_file_set_contents (label_path, label, -1, NULL));
}

static void
test_old_copy (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);

  leave_old_copy (sitting);
  g_assert_true (sp_sitting_restart (sitting));
  assert_at (sitting->document, "a", 2, 2);

  sp_sitting_write (sitting, TWO (AT (0, 0), AT (3, 3)));
  reload (sitting);
  assert_at (sitting->document, "a", 2, 2);
  assert_at (sitting->document, "b", 3, 3);
}

static void
test_old_copy_of_changed_file (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);

  leave_old_copy (sitting);
  sp_sitting_write (sitting, TWO (AT (0, 0), AT (3, 3)));
  g_assert_true (sp_sitting_restart (sitting));
  reload (sitting);
  assert_at (sitting->document, "a", 2, 2);
  g_assert_true (sitting->losses.may_undo_others);

  save (sitting);
  g_assert_cmpuint (sitting->n_refusals, ==, 1);

  crash_and_restore (sitting);
  save (sitting);
  g_assert_cmpuint (sitting->n_refusals, ==, 2);
}

static void
replace_workload (SpSitting *sitting)
{
  g_autoptr (SpDocument) other = NULL;
  g_autoptr (SpPlacement) placement = NULL;

  sp_sitting_write (sitting, AS_OPENED);
  other = sp_sitting_read (sitting);
  placement = sp_document_copy_placement (other);
  sp_document_replace (sitting->document, placement, NULL, "Replace");
}

static void
test_waiting_save_of_another_kind (void)
{
  g_autofree char *path = sp_test_data_path ("artifacts/mcast_2x2.json");
  g_autofree char *text = NULL;
  g_autoptr (GFile) other = g_file_new_build_filename (sp_test_get_folder (), "other.json", NULL);
  g_autoptr (SpSitting) sitting = NULL;
  g_autoptr (SpDocument) saved = NULL;

  if (path == NULL)
    return;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  sitting = sp_sitting_new (text, NULL);
  sp_file_session_save (sitting->session, other, SP_SAVE_OVER_CHANGES);
  sp_file_session_save (sitting->session, NULL, SP_SAVE_WITH_CARE);
  replace_workload (sitting);
  sp_sitting_settle (sitting);

  saved = sp_document_open (other, NULL, NULL, NULL);
  g_assert_cmpint (sp_document_get_info (saved)->kind, ==, SP_SOURCE_ARTIFACT);
  g_assert_cmpuint (sitting->n_refusals, ==, 1);
  g_assert_true (sp_document_is_modified (sitting->document));
}

static void
test_save_as_after_failure (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (AS_OPENED, NULL);
  g_autoptr (GFile) other = g_file_new_build_filename (sp_test_get_folder (), "other.json", NULL);
  g_autoptr (SpDocument) saved = NULL;

  sp_sitting_move (sitting, "a", 2, 2);
  sp_sitting_write (sitting, TWO (AT (0, 0), AT (3, 3)));
  sp_file_session_save (sitting->session, NULL, SP_SAVE_WITH_CARE);
  sp_file_session_save (sitting->session, NULL, SP_SAVE_WITH_CARE);
  sp_file_session_save (sitting->session, other, SP_SAVE_OVER_CHANGES);
  sp_sitting_settle (sitting);

  g_assert_cmpuint (sitting->n_refusals, ==, 1);
  saved = sp_document_open (other, NULL, NULL, NULL);
  g_assert_nonnull (saved);
  assert_at (saved, "a", 2, 2);
}

static void
put_remark (SpSitting *sitting, guint index, const char *text)
{
  g_autoptr (SpRemark) remark = text != NULL ? sp_remark_new (SP_TOPIC_TASK, "a", text, NULL) : NULL;
  g_autoptr (GPtrArray) remarks
      = sp_remarks_with (sp_document_get_remarks (sitting->document), index, remark);

  sp_document_set_remarks (sitting->document, remarks, "Remark");
}

static void
assert_remarks (SpDocument *document, const char *expected)
{
  const GPtrArray *remarks = sp_document_get_remarks (document);
  g_autoptr (GString) texts = g_string_new (NULL);

  for (guint i = 0; i < remarks->len; i++)
    g_string_append_printf (texts, "%s;", sp_remarks_get (remarks, i)->text);
  g_assert_cmpstr (texts->str, ==, expected);
}

#define REMARKED(list)                                                                                       \
  "{\"siteplan\":1,\"target\":\"mesh:2x2\",\"tasks\":[{\"name\":\"a\"}],\"remarks\":[" list "]}"

static void
test_remarks_merge (void)
{
  g_autoptr (SpSitting) sitting = sp_sitting_new (REMARKED ("\"I delete\",\"they delete\",\"kept\""), NULL);

  put_remark (sitting, 0, NULL);
  put_remark (sitting, 2, "mine");
  sp_sitting_crash (sitting);
  sp_sitting_write (sitting, REMARKED ("\"I delete\",\"kept\",\"theirs\""));
  g_assert_true (sp_sitting_restart (sitting));
  assert_remarks (sitting->document, "they delete;kept;mine;");

  reload (sitting);
  assert_remarks (sitting->document, "kept;mine;theirs;");
  save (sitting);

  sp_sitting_write (sitting, REMARKED ("\"kept\""));
  reload (sitting);
  assert_remarks (sitting->document, "kept;");
  g_assert_false (sp_document_is_modified (sitting->document));
}

static void
test_remarks_on_an_artifact (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz/seeds/artifact/mcast_2x2.json", NULL);
  g_autofree char *text = NULL;
  g_autoptr (SpSitting) sitting = NULL;
  g_autoptr (SpDocument) saved = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  sitting = sp_sitting_new (text, NULL);
  put_remark (sitting, 0, "first");
  put_remark (sitting, 1, "second");
  crash_and_restore (sitting);
  reload (sitting);
  save (sitting);

  put_remark (sitting, 0, NULL);
  crash_and_restore (sitting);
  save (sitting);
  saved = sp_sitting_read (sitting);
  assert_remarks (saved, "second;");
  g_assert_cmpint (sp_files_get_save_format (saved), ==, SP_FORMAT_ARTIFACT);
}

int
main (int argc, char **argv)
{
  sp_sitting_init (&argc, &argv);
  g_test_add_func ("/session/a-move-back-after-a-save-is-an-edit", test_move_back_after_save);
  g_test_add_func ("/session/what-is-saved-yields-to-a-later-change", test_saved_edits_yield);
  g_test_add_func ("/session/restored-edits-merge-with-a-later-change", test_restore_after_change);
  g_test_add_func ("/session/a-reload-counts-the-tasks-that-made-way", test_displacement);
  g_test_add_func ("/session/the-chosen-and-the-given-target-are-restored", test_restore_targets);
  g_test_add_func ("/session/an-artifact-keeps-the-pins-and-target-that-it-cannot-hold", test_artifact);
  g_test_add_func ("/session/a-copy-of-version-1-is-restored", test_old_copy);
  g_test_add_func ("/session/a-copy-of-version-1-asks-before-it-undoes-a-change",
                   test_old_copy_of_changed_file);
  g_test_add_func ("/session/an-operation-is-restored-and-reloaded", test_operation);
  g_test_add_func ("/session/a-waiting-save-writes-no-document-over-an-artifact",
                   test_waiting_save_of_another_kind);
  g_test_add_func ("/session/a-save-as-outlasts-a-failed-save", test_save_as_after_failure);
  g_test_add_func ("/session/remarks-merge-with-those-of-others", test_remarks_merge);
  g_test_add_func ("/session/remarks-on-an-artifact-outlast-a-crash-and-a-reload",
                   test_remarks_on_an_artifact);
  return sp_sitting_run_tests ();
}
