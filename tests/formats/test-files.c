#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/formats/sp-test-files.h"

#define SAMPLE "{'siteplan':1,'target':'mesh:2x2','tasks':[{'name':'a'}]}"
#define SAMPLE_CSV "task,x,y,chip\na,0,0,0\n"

static void
assert_holds (GFile *file, const char *text)
{
  g_autofree char *found = sp_test_read_file (file);

  g_assert_cmpstr (found, ==, text);
}

static void
assert_no_draft_is_left (void)
{
  g_autoptr (GDir) folder = g_dir_open (sp_test_get_folder (), 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    g_assert_cmpint (name[0], !=, '.');
}

static void
assert_save_fails (SpDocument *document, GFile *file, const char *etag, GCancellable *cancellable, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (sp_files_save (document, SP_FORMAT_CSV, file, etag, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, code);
  assert_no_draft_is_left ();
}

static void
test_links_and_permissions (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) file = sp_test_file ("real");
  g_autoptr (GFile) link = sp_test_file ("link");
  GStatBuf status;

  g_assert_true (g_file_make_symbolic_link (link, "real", NULL, NULL));
  g_assert_true (sp_document_export (document, SP_FORMAT_DOCUMENT, link, NULL, NULL));
  g_assert_no_errno (g_chmod (g_file_peek_path (file), 0606));
  g_assert_true (sp_document_export (document, SP_FORMAT_CSV, link, NULL, NULL));

  assert_holds (file, SAMPLE_CSV);
  g_assert_true (g_file_test (g_file_peek_path (link), G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (g_file_peek_path (file), &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0606);
  assert_no_draft_is_left ();
}

static void
test_saves_packed (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) file = sp_test_file ("saved.json.gz");
  g_autoptr (SpDocument) reopened = NULL;
  g_autofree char *bytes = NULL;
  g_autofree char *csv = NULL;

  g_assert_true (sp_document_export (document, SP_FORMAT_DOCUMENT, file, NULL, NULL));
  bytes = sp_test_read_file (file);
  g_assert_true (g_str_has_prefix (bytes, "\x1f\x8b"));
  reopened = sp_test_open (file);
  csv = sp_test_export (reopened, SP_FORMAT_CSV);
  g_assert_cmpstr (csv, ==, SAMPLE_CSV);
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
static void
test_full_disk (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) old = sp_test_write_file ("old", "old", -1);
  g_autoptr (GFile) other_name = sp_test_file ("hard link");
  g_autoptr (GFile) new = sp_test_file ("new");
  struct rlimit limit;

  g_assert_no_errno (link (g_file_peek_path (old), g_file_peek_path (other_name)));
  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 8, limit.rlim_max }));
  assert_save_fails (document, old, NULL, NULL, G_IO_ERROR_FAILED);
  assert_save_fails (document, new, NULL, NULL, G_IO_ERROR_FAILED);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  assert_holds (old, "old");
  g_assert_false (g_file_query_exists (new, NULL));
}

static void
test_cancelled_or_gone (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) old = sp_test_write_file ("old", "old", -1);
  g_autoptr (GFile) lost = sp_test_file ("gone/file");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  assert_save_fails (document, old, NULL, cancellable, G_IO_ERROR_CANCELLED);
  assert_save_fails (document, lost, NULL, NULL, G_IO_ERROR_NOT_FOUND);
  g_assert_false (sp_document_export (document, SP_FORMAT_ARTIFACT, old, NULL, NULL));
  assert_holds (old, "old");
}

static void
test_no_permission (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) old = sp_test_write_file ("old", "old", -1);

  if (geteuid () == 0)
    {
      g_test_skip ("permissions do not bind root");
      return;
    }

  g_assert_no_errno (g_chmod (sp_test_get_folder (), 0500));
  assert_save_fails (document, old, NULL, NULL, G_IO_ERROR_PERMISSION_DENIED);
  g_assert_no_errno (g_chmod (sp_test_get_folder (), 0700));
  g_assert_no_errno (g_chmod (g_file_peek_path (old), 0400));
  assert_save_fails (document, old, NULL, NULL, G_IO_ERROR_PERMISSION_DENIED);
  assert_holds (old, "old");
}

static void
test_changed_on_disk (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  const SpDocumentInfo *info = sp_document_get_info (document);
  g_autofree char *etag = NULL;

  g_assert_true (
      sp_files_save (document, SP_FORMAT_DOCUMENT, info->file, info->etag, &etag, NULL, NULL, NULL));
  g_assert_true (
      g_file_set_attribute_uint64 (info->file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000, 0, NULL, NULL));
  assert_save_fails (document, info->file, etag, NULL, G_IO_ERROR_WRONG_ETAG);
}

static void
test_open_descriptor (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) log = sp_test_write_file ("log", "before\n", -1);
  int descriptor = g_open (g_file_peek_path (log), O_WRONLY | O_APPEND, 0);
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", descriptor);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_true (sp_document_export (document, SP_FORMAT_CSV, file, NULL, NULL));
  close (descriptor);
  assert_holds (log, "before\n" SAMPLE_CSV);
}

/* Appends a gzip member that holds @text, @n_times over. */
static void
append_packed (GString *packed, const char *text, guint n_times)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  char member[4096];
  gsize n_read;
  gsize length;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), text, strlen (text), member, sizeof member,
                                        G_CONVERTER_INPUT_AT_END, &n_read, &length, NULL),
                   ==, G_CONVERTER_FINISHED);
  for (guint i = 0; i < n_times; i++)
    g_string_append_len (packed, member, (gssize) length);
}

static void
assert_packed_refused (const GString *packed, gsize length, const char *message)
{
  g_autoptr (GFile) file = sp_test_write_file ("bad.gz", packed->str, (gssize) length);
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_document_open (file, NULL, NULL, &error));
  sp_test_assert_contains (error->message, message);
}

static void
test_gzip (void)
{
  g_autoptr (GString) packed = g_string_new (NULL);
  g_autofree char *filler = g_strnfill (1 << 20, '\n');
  g_autoptr (GFile) file = NULL;
  g_autoptr (SpDocument) document = NULL;

  append_packed (packed, "source,target,bytes\n", 1);
  append_packed (packed, "a,b,7\n", 3);
  file = sp_test_write_file ("edges", packed->str, (gssize) packed->len);
  document = sp_test_open (file);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, 21);

  assert_packed_refused (packed, packed->len - 3, "damaged or truncated");
  append_packed (packed, filler, 1000);
  assert_packed_refused (packed, packed->len, "unpacks to more than the limit");
}

static void
test_pipe (void)
{
  static const char text[] = "{\"tasks\":[{\"name\":\"a\"}],\"target\":\"n150\",\"siteplan\":1}";
  g_autofree char *path = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (SpDocument) document = NULL;
  int ends[2];

  g_assert_no_errno (pipe (ends));
  g_assert_cmpint (write (ends[1], text, strlen (text)), ==, strlen (text));
  close (ends[1]);
  path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  file = g_file_new_for_path (path);
  document = sp_test_open (file);
  close (ends[0]);

  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, 1);
}

static void
test_unused_nul (void)
{
  g_autoptr (GFile) file
      = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "formats/artifacts/mcast_2x2.json", NULL));
  g_autofree char *plain = sp_test_read_file (file);
  g_autofree char *text
      = g_strconcat ("{\"note\\u0000\":{\"\\u0000\":\"a\\u0000b\"},", strchr (plain, '{') + 1, NULL);
  g_autoptr (SpDocument) document = sp_test_open_text ("nul.json", text);
  g_autofree char *saved = sp_test_export (document, SP_FORMAT_ARTIFACT);

  g_assert_cmpstr (saved, ==, text);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/saving-follows-links-and-keeps-permissions", test_links_and_permissions);
  g_test_add_func ("/files/a-full-disk-leaves-the-old-file-and-no-new-one", test_full_disk);
  g_test_add_func ("/files/a-cancelled-or-failed-save-leaves-the-old-file", test_cancelled_or_gone);
  g_test_add_func ("/files/a-protected-file-or-folder-is-not-written", test_no_permission);
  g_test_add_func ("/files/a-file-that-changed-is-not-overwritten", test_changed_on_disk);
  g_test_add_func ("/files/an-open-descriptor-is-appended-to", test_open_descriptor);
  g_test_add_func ("/files/gzip-opens-whole-and-within-limits", test_gzip);
  g_test_add_func ("/files/a-pipe-opens-in-any-key-order", test_pipe);
  g_test_add_func ("/files/a-name-that-ends-in-gz-is-saved-compressed", test_saves_packed);
  g_test_add_func ("/files/an-artifact-with-an-unused-nul-is-handed-back", test_unused_nul);
  return g_test_run ();
}
