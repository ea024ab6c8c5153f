/* Unknown keys through edits, and those of version 1 that have since been given a meaning. */
#include "model/document/sp-document-private.h"
#include "model/formats/native/sp-target-json.h"
#include "model/target/sp-target-edit.h"
#include "model/target/sp-target-faults.h"
#include "tests/formats/sp-test-files.h"

#define TARGET                                                                                               \
  "{'siteplan':1,'tasks':[],'target':{'chips':3,'mesh':{'x':3,'y':3},"                                       \
  "'reserved':[{'x':0,'y':0,'why':'hot'},{'x':1,'y':2,'why':'dead'}],"                                       \
  "'harvested':[{'chip':2,'rows':[1],'lot':7},{'chip':1,'rows':[1],'lot':8}],"                               \
  "'chip_links':[{'chips':[1,2],'tag':'far'},{'chips':[0,1],'failed':'no'}]}}"

/* Takes @target. */
static char *
write_target (SpTarget *target)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_target_write_json (target, json, NULL);
  sp_target_unref (target);
  return g_strdelimit (g_strdup (sp_json_writer_get_text (json)), "\"", '\'');
}

static void
test_keys_follow_their_entries (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (TARGET);
  const SpTarget *target = sp_document_get_target (document);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);

  g_assert_true (sp_target_draft_set_n_chips (draft, 2, NULL));

  g_autofree char *smaller = write_target (sp_target_seal (draft, NULL));
  g_autofree char *mended = write_target (sp_target_with_failed_site (target, (SpSite){ 0 }, FALSE, NULL));
  g_autofree char *harvested
      = write_target (sp_target_with_harvested_line (target, (SpHarvestedLine){ 0, TRUE, 0 }, TRUE, NULL));

  sp_test_assert_contains (smaller, "'latency_cycles':600,'failed':'no'}");
  sp_test_assert_contains (smaller, "{'chip':1,'rows':[1],'lot':8}");
  g_assert_null (strstr (smaller, "far"));
  sp_test_assert_contains (mended, "{'x':1,'y':2,'why':'dead'}");
  sp_test_assert_contains (harvested, "{'x':1,'y':1,'why':'dead'}");
  g_assert_null (strstr (harvested, "hot"));
}

static void
test_an_edit_writes_no_key_twice (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (TARGET);
  g_autofree char *text
      = write_target (sp_target_with_failed_cable (sp_document_get_target (document), 1, FALSE, TRUE, NULL));

  sp_test_assert_contains (text, "'failed':true,'old_failed':'no'}");
}

static char *
read_fixture (void)
{
  g_autoptr (GFile) file
      = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "formats", "newer-keys.siteplan.json", NULL));

  return sp_test_read_file (file);
}

/* Siteplan 1.0 saved the file. */
static void
test_version_1_opens_whole (void)
{
  g_autofree char *original = read_fixture ();
  g_autoptr (SpDocument) document = sp_test_open_text ("old.json", original);
  g_autofree char *notices = sp_test_join_notices (sp_document_get_info (document)->notices);
  g_autofree char *saved = sp_test_export (document, SP_FORMAT_DOCUMENT);
  g_autoptr (SpDocument) again = sp_test_open_text ("new.json", saved);
  g_autoptr (GString) unprefixed = g_string_new (saved);

  sp_test_assert_contains (notices, "kept with “old_” before their names");
  g_assert_cmpuint (sp_test_total (again, SP_TOTAL_BYTE_HOPS), ==, 64);
  g_assert_cmpuint (sp_document_get_measured_cycles (again), ==, 99);
  g_assert_cmpuint (g_string_replace (unprefixed, "old_", "", 0), ==, 14);
  g_assert_cmpstr (unprefixed->str, ==, original);
}

static void
test_a_typed_value_is_refused (void)
{
  g_autofree char *original = read_fixture ();
  g_autoptr (GString) typed = g_string_new (original);

  g_string_replace (typed, "\"bytes\":64", "\"bytes\": 64", 1);
  sp_test_assert_refused ("typed.json", typed->str, "target.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kept-keys/follow-their-entries", test_keys_follow_their_entries);
  g_test_add_func ("/kept-keys/an-edit-writes-no-key-twice", test_an_edit_writes_no_key_twice);
  g_test_add_func ("/kept-keys/what-version-1-saved-opens-whole", test_version_1_opens_whole);
  g_test_add_func ("/kept-keys/a-typed-value-is-refused", test_a_typed_value_is_refused);
  return g_test_run ();
}
