#include <json-glib/json-glib.h>

#include "model/include/sp-error.h"
#include "model/placement/sp-arrange.h"
#include "tests/artifacts/sp-test-artifact.h"

static const char *const programs[] = { "mcast_2x2.json",
                                        "mcast_4x4.json",
                                        "mcast_8x8.compact.json",
                                        "tp2_allreduce.json",
                                        "tp2_sections.neutral.json",
                                        "sn50_gemm.neutral.json" };

static const SpSite corner = { 0, 0, 0 };

/* A free site, full ones, another chip, and off the target. */
static const SpSite destinations[]
    = { { 7, 7, 0 }, { 0, 1, 0 }, { 1, 1, 0 }, { 0, 0, 1 }, { 3, 2, 1 }, { 300, 10, 12 } };

static gboolean
is_site (JsonNode *node)
{
  return JSON_NODE_HOLDS_OBJECT (node) && json_object_has_member (json_node_get_object (node), "x");
}

static SpSite
get_site (JsonNode *node)
{
  JsonObject *object = json_node_get_object (node);
  gint64 chip = json_object_get_int_member_with_default (object, "chip", 0);

  g_assert_cmpint (json_object_has_member (object, "chip"), ==, chip != 0);
  return (SpSite){ (guint16) json_object_get_int_member (object, "x"),
                   (guint16) json_object_get_int_member (object, "y"), (SpChipId) chip };
}

/* The trees are equal, but that every site @a has become @b and the reverse, and for the groups' shapes. */
static void
assert_renamed (JsonNode *before, JsonNode *after, SpSite a, SpSite b)
{
  g_autoptr (GList) keys = NULL;

  if (is_site (before))
    {
      SpSite site = get_site (before);
      SpSite other = sp_site_equal (site, b) ? a : site;

      g_assert_true (sp_site_equal (get_site (after), sp_site_equal (site, a) ? b : other));
    }
  else if (JSON_NODE_HOLDS_ARRAY (before))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (before)); i++)
      assert_renamed (json_array_get_element (json_node_get_array (before), i),
                      json_array_get_element (json_node_get_array (after), i), a, b);
  else if (JSON_NODE_HOLDS_OBJECT (before))
    keys = json_object_get_members (json_node_get_object (before));
  else
    g_assert_true (json_node_equal (before, after));

  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_str_equal (key->data, "rect") && !g_str_equal (key->data, "direction"))
      assert_renamed (json_object_get_member (json_node_get_object (before), key->data),
                      json_object_get_member (json_node_get_object (after), key->data), a, b);
}

static void
assert_round_trip (const char *text, SpSite to, gboolean compares_trees)
{
  g_autofree char *moved = sp_test_artifact_move (text, corner, to);
  g_autofree char *back = sp_test_artifact_move (moved, to, corner);
  g_autoptr (JsonNode) before = compares_trees ? json_from_string (text, NULL) : NULL;
  g_autoptr (JsonNode) after = compares_trees ? json_from_string (moved, NULL) : NULL;

  g_assert_false (g_str_equal (moved, text));
  g_assert_true (g_str_equal (back, text));
  if (compares_trees)
    assert_renamed (before, after, corner, to);
}

static void
test_no_edit (void)
{
  for (gsize i = 0; i <= G_N_ELEMENTS (programs); i++)
    {
      g_autofree char *text
          = sp_test_artifact_load (i < G_N_ELEMENTS (programs) ? programs[i] : "mcast_2x2.placement.json");
      g_autoptr (SpDocument) document = text != NULL ? sp_test_artifact_open (text) : NULL;
      g_autofree char *written = text != NULL ? sp_test_artifact_write (document, SP_FORMAT_ARTIFACT) : NULL;

      g_assert_true (g_strcmp0 (written, text) == 0);
    }
}

static void
test_move_and_back (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (programs); i++)
    {
      g_autofree char *text = sp_test_artifact_load (programs[i]);

      for (gsize j = 0; text != NULL && j < G_N_ELEMENTS (destinations); j++)
        assert_round_trip (text, destinations[j], TRUE);
    }
}

static void
test_odd_files (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autofree char *sorted = sp_test_sort_keys (example, TRUE);
  g_autofree char *crlf = sp_test_replace_all (sorted, "\n", "\r\n\t");
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", crlf, "\n", NULL);
  g_autofree char *extended
      = sp_test_replace_all (example, "\"y\":0}", "\"y\":0 , \"n\":[18446744073709551615,2.0,1e-8]}");

  for (gsize i = 0; i < G_N_ELEMENTS (destinations); i++)
    {
      assert_round_trip (marked, destinations[i], FALSE);
      assert_round_trip (extended, destinations[i], FALSE);
    }
}

static void
assert_gains_chip_as (const char *text, const char *expected)
{
  g_autofree char *moved = sp_test_artifact_move (text, corner, (SpSite){ 5, 6, 1 });

  g_assert_nonnull (strstr (moved, expected));
}

static void
test_chip_follows_layout (void)
{
  g_autofree char *pretty = sp_test_artifact_load ("mcast_2x2.json");
  g_autofree char *compact = sp_test_artifact_load ("sn50_gemm.neutral.json");
  g_autofree char *sorted = NULL;
  g_autofree char *wrapped = NULL;

  if (pretty == NULL || compact == NULL)
    return;
  sorted = sp_test_sort_keys (pretty, FALSE);
  assert_gains_chip_as (pretty,
                        "\"site\": {\n        \"x\": 5,\n        \"y\": 6,\n        \"chip\": 1\n      },");
  assert_gains_chip_as (compact, "\"site\":{\"x\":5,\"y\":6,\"chip\":1},");
  wrapped = g_strdup_printf ("{\"schema\":\"logos.spatial.neutral\",\"version\":1,\"program\":%s}", sorted);
  assert_gains_chip_as (wrapped, "\"site\":{\"chip\":1,\"x\":5,\"y\":6}");
  assert_gains_chip_as (sorted, "\"site\":{\"chip\":1,\"x\":5,\"y\":6}");
}

static void
test_one_chip_has_no_chip (void)
{
  g_autofree char *text = sp_test_artifact_load ("tp2_allreduce.json");
  g_autofree char *moved = NULL;
  g_autoptr (SpDocument) document = NULL;

  if (text == NULL)
    return;
  moved = sp_test_artifact_move (text, (SpSite){ 0, 0, 1 }, (SpSite){ 1, 0, 0 });
  g_assert_null (strstr (strstr (moved, "\"stages\""), "\"chip\""));
  document = sp_test_artifact_open (moved);
  sp_assert_codes (document, SP_SEVERITY_ERROR, "");
  sp_assert_codes (document, SP_SEVERITY_WARNING, "AwayFromTensor");
}

static void
test_groups_follow (void)
{
  static const SpTaskId all[] = { 0, 1, 2, 3 };
  g_autofree char *text = sp_test_artifact_load ("mcast_2x2.placement.json");
  g_autoptr (SpDocument) document = NULL;
  g_autofree char *placement = NULL;

  if (text == NULL)
    return;
  document = sp_test_artifact_open (text);
  g_assert_true (sp_test_artifact_commit (
      document, sp_arrange_transform (sp_document_get_placement (document), all, 4, SP_TRANSFORM_TRANSPOSE),
      NULL));
  g_assert_true (sp_test_artifact_commit (
      document, sp_arrange_translate (sp_document_get_placement (document), all, 4, corner, (SpSite){ 3, 5 }),
      NULL));

  placement = sp_test_artifact_write (document, SP_FORMAT_PLACEMENT);
  g_assert_true (g_str_has_prefix (placement, "{\"mesh\":{\"x\":8,\"y\":8},\"site_of\":[{\"x\":3,\"y\":5},"));
  sp_assert_contains (placement, "{\"id\":1,\"rect\":{\"x0\":4,\"y0\":5,\"x1\":4,\"y1\":6},\"sender\":{\"x\":"
                                 "4,\"y\":5},\"direction\":\"Col\",\"operand\":\"A\",\"noc\":0}");
}

static void
test_bare_placement_refuses (void)
{
  g_autofree char *text = sp_test_artifact_load ("mcast_2x2.placement.json");
  g_autoptr (SpDocument) document = NULL;

  for (gsize i = 0; text != NULL && i < G_N_ELEMENTS (destinations); i++)
    {
      g_autoptr (GError) error = NULL;

      g_clear_object (&document);
      document = sp_test_artifact_open (text);
      g_assert_false (sp_test_artifact_commit (
          document, sp_test_artifact_drag (document, corner, destinations[i]), &error));
      g_assert_error (error, SP_ERROR, SP_ERROR_REFUSED);
    }
}

static void
test_stacking_is_refused (void)
{
  g_autofree char *text = sp_test_artifact_load_example ();
  g_autoptr (SpDocument) document = sp_test_artifact_open (text);
  g_autoptr (GError) error = NULL;

  sp_document_propose (document, &(SpMove){ 1, corner }, 1);
  g_assert_false (sp_document_commit (document, NULL, &error));
  sp_assert_contains (error->message, "DuplicateEngineProgram");
}

static void
assert_certificate_follows (const char *text, const char *digest)
{
  SpSite free_site = { 5, 5, 0 };
  g_autoptr (SpDocument) document = sp_test_artifact_open (text);
  g_autofree char *moved = NULL;

  sp_assert_codes (document, SP_SEVERITY_WARNING, "");
  g_assert_true (
      sp_test_artifact_commit (document, sp_test_artifact_drag (document, corner, free_site), NULL));
  sp_assert_codes (document, SP_SEVERITY_WARNING, "StaleCertificate");
  moved = sp_test_artifact_write (document, SP_FORMAT_ARTIFACT);
  g_assert_nonnull (strstr (moved, digest));

  g_clear_object (&document);
  document = sp_test_artifact_open (moved);
  sp_assert_codes (document, SP_SEVERITY_WARNING, "StaleCertificate");
  g_assert_true (
      sp_test_artifact_commit (document, sp_test_artifact_drag (document, free_site, corner), NULL));
  sp_assert_codes (document, SP_SEVERITY_WARNING, "");
}

static void
test_certificate (void)
{
  g_autofree char *gemm = sp_test_artifact_load ("sn50_gemm.neutral.json");
  g_autofree char *sections = sp_test_artifact_load ("tp2_sections.neutral.json");
  g_autofree char *sorted = NULL;
  g_autofree char *annotated = NULL;

  if (gemm == NULL || sections == NULL)
    return;
  sorted = sp_test_sort_keys (sections, TRUE);
  assert_certificate_follows (gemm, "18096218193036192428");
  annotated = sp_test_replace_all (gemm, "{\"stage\":", "{\"note\":[2.0],\"stage\":");
  assert_certificate_follows (annotated, "18096218193036192428");
  assert_certificate_follows (sorted, "5387754894196114033");
}

static void
test_files_beside (void)
{
  g_autofree char *folder = g_dir_make_tmp ("siteplan-XXXXXX", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "neutral.json", NULL);
  g_autoptr (GFile) report = g_file_new_build_filename (folder, "report.json", NULL);
  g_autoptr (GFile) parent = g_file_new_for_path (folder);
  g_autoptr (GBytes) bytes = sp_test_artifact_generate (2);
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GPtrArray) problems = NULL;

  g_assert_true (g_file_set_contents (g_file_peek_path (report), "{}", -1, NULL));
  document = sp_artifact_read (bytes, file, NULL, NULL, NULL, NULL);
  problems = sp_document_check (document);
  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_true (g_str_has_suffix (sp_problem_get_message (problems->pdata[0]), "stale too: report.json."));
  g_assert_true (g_file_delete (report, NULL, NULL) && g_file_delete (parent, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/artifact/write/no-edit-gives-the-same-bytes", test_no_edit);
  g_test_add_func ("/artifact/write/a-move-renames-sites-and-the-move-back-restores-the-bytes",
                   test_move_and_back);
  g_test_add_func ("/artifact/write/odd-layouts-and-unknown-keys-survive", test_odd_files);
  g_test_add_func ("/artifact/write/a-new-chip-follows-the-layout", test_chip_follows_layout);
  g_test_add_func ("/artifact/write/a-one-chip-result-has-no-chip", test_one_chip_has_no_chip);
  g_test_add_func ("/artifact/write/groups-follow-their-members", test_groups_follow);
  g_test_add_func ("/artifact/write/a-bare-placement-refuses-to-break-a-group", test_bare_placement_refuses);
  g_test_add_func ("/artifact/write/two-tasks-on-a-site-are-refused", test_stacking_is_refused);
  g_test_add_func ("/artifact/write/the-certificate-goes-stale-and-is-never-rewritten", test_certificate);
  g_test_add_func ("/artifact/write/stale-files-beside-are-named", test_files_beside);
  return g_test_run ();
}
