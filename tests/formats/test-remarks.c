#include "model/document/sp-remark-topic.h"
#include "model/target/sp-resource-ids.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/formats/sp-test-files.h"

#define TASKS "'siteplan':1,'target':'mesh:3x2','tasks':[{'name':'a','group':'g'},{'name':'b'}]"

static void
add_remark (SpDocument *document, SpTopic topic, const char *name, const char *text)
{
  const GPtrArray *old = sp_document_get_remarks (document);
  g_autoptr (SpRemark) remark = sp_remark_new (topic, name, text, NULL);
  g_autoptr (GPtrArray) remarks = sp_remarks_with (old, old->len, remark);

  sp_document_set_remarks (document, remarks, "Remark");
}

static void
assert_remarks (SpDocument *document, const char *expected)
{
  const GPtrArray *remarks = sp_document_get_remarks (document);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < remarks->len; i++)
    g_string_append_printf (text, "%s=%s;", sp_remarks_get (remarks, i)->name,
                            sp_remarks_get (remarks, i)->text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_change_no_version_or_measurement (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json ("{" TASKS ",'measured':{'cycles':77}}");

  add_remark (document, SP_TOPIC_TASK, "a", "two\nlines");
  add_remark (document, SP_TOPIC_WHOLE, "", "fine");
  g_assert_true (sp_document_is_modified (document));

  g_autofree char *text = sp_test_export (document, SP_FORMAT_DOCUMENT);
  g_autoptr (SpDocument) again = sp_test_open_text ("again.json", text);

  sp_test_assert_contains (text, "\"siteplan\": 1");
  assert_remarks (again, "a=two\nlines;=fine;");
  g_assert_cmpuint (sp_document_get_measured_cycles (again), ==, 77);

  sp_document_undo (document);
  assert_remarks (document, "a=two\nlines;");
  sp_document_redo (document);
  assert_remarks (document, "a=two\nlines;=fine;");
}

static void
test_follow_renames_and_outlive_topics (void)
{
  g_autoptr (SpDocument) document
      = sp_test_open_json ("{" TASKS ",'remarks':[{'task':'a','text':'1'},{'group':'g','text':'2'}]}");
  g_autoptr (SpPlacement) renamed
      = sp_placement_with_name (sp_document_get_placement (document), 0, "z", NULL);
  g_autoptr (SpWorkloadDraft) regrouped = sp_workload_edit (sp_placement_get_workload (renamed));
  g_autoptr (SpWorkloadDraft) fewer
      = sp_workload_edit_without (sp_placement_get_workload (renamed), &(SpTaskId){ 0 }, 1);

  sp_workload_draft_task (regrouped, 0)->group = sp_workload_draft_intern (regrouped, "h");

  g_autoptr (SpPlacement) in_h = sp_placement_with_draft (renamed, regrouped, NULL);
  g_autoptr (SpPlacement) without = sp_placement_with_draft (renamed, fewer, NULL);

  sp_document_replace (document, renamed, NULL, "Rename");
  assert_remarks (document, "z=1;g=2;");
  sp_document_replace (document, in_h, NULL, "Regroup");
  sp_document_replace (document, without, NULL, "Delete");
  assert_remarks (document, "z=1;h=2;");

  g_autofree char *topic
      = sp_remark_describe_topic (sp_remarks_get (sp_document_get_remarks (document), 0), without);

  g_assert_cmpstr (topic, ==, "Task “z” (no longer there)");
  sp_document_go_to_step (document, 0);
  assert_remarks (document, "a=1;g=2;");
}

static void
test_keep_what_version_1_kept (void)
{
  g_autoptr (SpDocument) list
      = sp_test_open_json ("{" TASKS ",'remarks':['plain',7,{'task':'a','text':'t','by':'me'}]}");
  g_autoptr (SpDocument) other = sp_test_open_json ("{" TASKS ",'remarks':'mine'}");
  g_autofree char *text = sp_test_export (list, SP_FORMAT_DOCUMENT);

  assert_remarks (list, "=plain;=7;a=t;");
  sp_test_assert_contains (text, "{\"task\":\"a\",\"text\":\"t\",\"by\":\"me\"}");

  add_remark (other, SP_TOPIC_TASK, "b", "new");

  g_autofree char *joined = sp_test_export (other, SP_FORMAT_DOCUMENT);
  g_autoptr (SpDocument) again = sp_test_open_text ("again.json", joined);

  assert_remarks (again, "=mine;b=new;");
}

static GFile *
copy_artifact (char **text)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz/seeds/artifact/tp2_allreduce.json", NULL);

  g_assert_true (g_file_get_contents (path, text, NULL, NULL));
  return sp_test_write_file ("p.json", *text, -1);
}

static void
test_lie_beside_an_artifact (void)
{
  g_autofree char *original = NULL;
  g_autoptr (GFile) file = copy_artifact (&original);
  g_autoptr (GFile) beside = sp_test_file ("p.json.remarks.json");
  g_autoptr (SpDocument) mine = sp_test_open (file);
  g_autoptr (SpDocument) theirs = sp_test_open (file);

  g_assert_true (sp_document_export (mine, SP_FORMAT_ARTIFACT, file, NULL, NULL));
  g_assert_false (g_file_query_exists (beside, NULL));

  add_remark (mine, SP_TOPIC_TASK, "stage0", "mine");
  add_remark (theirs, SP_TOPIC_WHOLE, "", "theirs");
  g_assert_cmpint (sp_files_get_save_format (mine), ==, SP_FORMAT_ARTIFACT);
  g_assert_true (sp_document_export (theirs, SP_FORMAT_ARTIFACT, file, NULL, NULL));
  g_assert_true (sp_document_export (mine, SP_FORMAT_ARTIFACT, file, NULL, NULL));

  g_autofree char *written = sp_test_read_file (file);
  g_autoptr (SpDocument) both = sp_test_open (file);
  g_autoptr (GPtrArray) none = sp_remarks_new ();

  g_assert_cmpstr (written, ==, original);
  assert_remarks (both, "stage0=mine;=theirs;");

  sp_document_set_remarks (both, none, "Delete");
  g_assert_true (sp_document_export (both, SP_FORMAT_ARTIFACT, file, NULL, NULL));
  g_assert_false (g_file_query_exists (beside, NULL));
}

static void
test_spare_a_broken_file_beside (void)
{
  g_autofree char *original = NULL;
  g_autoptr (GFile) file = copy_artifact (&original);
  g_autoptr (GFile) beside = sp_test_write_file ("p.json.remarks.json", "<<<<<<< HEAD", -1);
  g_autoptr (SpDocument) document = sp_test_open (file);
  g_autofree char *notices = sp_test_join_notices (sp_document_get_info (document)->notices);
  g_autoptr (GError) error = NULL;

  sp_test_assert_contains (notices, "p.json.remarks.json");
  add_remark (document, SP_TOPIC_WHOLE, "", "new");
  g_assert_false (sp_document_export (document, SP_FORMAT_ARTIFACT, file, NULL, &error));
  sp_test_assert_contains (error->message, "p.json.remarks.json");

  g_autofree char *text = sp_test_read_file (beside);

  g_assert_cmpstr (text, ==, "<<<<<<< HEAD");
}

static void
test_name_every_resource (void)
{
  static const char *const names[] = { "mesh:3x2:3", "n300", "gpu", "mesh:2x2:switch:3" };
  static const char *const strangers[]
      = { "", "0", "0:east:1", "0:bank:999", "99:east:0-0", "0:up:0-0", "0:east:999-0", "0:cable:1-99" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (names[i], NULL);

      for (guint32 resource = 0; resource < sp_target_get_resources (target)->count; resource++)
        {
          g_autofree char *id = sp_resource_get_id (target, resource);

          g_assert_cmpuint (sp_resource_from_id (target, id), ==, resource);
        }
      for (guint j = 0; j < G_N_ELEMENTS (strangers); j++)
        g_assert_cmpuint (sp_resource_from_id (target, strangers[j]), ==, SP_NO_RESOURCE);
    }
}

static void
test_list_loaded_links (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (
      "{'siteplan':1,'target':'mesh:2x2:2','tasks':[{'name':'a','site':{'x':0,'y':0}},"
      "{'name':'b','site':{'x':1,'y':1}},{'name':'c','site':{'x':0,'y':1,'chip':1}}],"
      "'flows':[{'from':'a','to':['b'],'bytes':100},{'from':'c','to':['b'],'bytes':7}]}");
  g_autofree char *csv = sp_test_export (document, SP_FORMAT_LINKS);

  g_assert_true (g_regex_match_simple ("^link,kind,chip,x,y,to_chip,to_x,to_y,noc,bytes,utilisation\n"
                                       "0:east:0-0,link,0,0,0,0,1,0,0,100,[0-9.e-]+\n"
                                       "0:south:1-0,link,0,1,0,0,1,1,0,100,[0-9.e-]+\n"
                                       "1:cable:0-0,cable,1,0,1,0,1,1,,7,[0-9.e-]+\n$",
                                       csv, 0, 0));
  sp_test_assert_refused ("links.csv", csv, "table of link loads");
}

static void
test_title_an_artifacts_tasks (void)
{
  g_autofree char *original = NULL;
  g_autoptr (GFile) file = copy_artifact (&original);
  g_autoptr (SpDocument) artifact = sp_test_open (file);
  g_autofree char *text = sp_test_export (artifact, SP_FORMAT_DOCUMENT);
  g_autoptr (SpDocument) document = sp_test_open_text ("again.json", text);

  g_assert_cmpstr (sp_workload_get_task_name (sp_document_get_workload (document), 1), ==, "stage3");
  g_assert_cmpstr (sp_workload_get_task_title (sp_document_get_workload (document), 1), ==, "mm@0,0_c1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/remarks/change-no-version-or-measurement", test_change_no_version_or_measurement);
  g_test_add_func ("/remarks/follow-renames-and-outlive-topics", test_follow_renames_and_outlive_topics);
  g_test_add_func ("/remarks/keep-what-version-1-kept", test_keep_what_version_1_kept);
  g_test_add_func ("/remarks/lie-beside-an-artifact", test_lie_beside_an_artifact);
  g_test_add_func ("/remarks/spare-a-broken-file-beside", test_spare_a_broken_file_beside);
  g_test_add_func ("/ids/name-every-resource", test_name_every_resource);
  g_test_add_func ("/exports/list-loaded-links", test_list_loaded_links);
  g_test_add_func ("/titles/title-an-artifacts-tasks", test_title_an_artifacts_tasks);
  return g_test_run ();
}
