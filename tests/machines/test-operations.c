/* The operations of a profiler's folder. */
#include "model/formats/sp-files.h"
#include "model/formats/tenstorrent/sp-operations.h"
#include "tests/machines/sp-test-machines.h"

static void
write_trace (const char *name, guint device)
{
  g_autofree char *text = g_strdup_printf ("[{'proc':'BRISC','src_device_id':%u,'sx':1,'sy':1,'type':'WRITE_'"
                                           ",'noc':'NOC_0','dx':2,'dy':1,'num_bytes':32}]",
                                           device);

  g_free (sp_test_write (name, text));
}

static GPtrArray *
list (const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  return sp_operations_list (folder, NULL, NULL);
}

/* Each as "id name files". */
static void
assert_listed (const char *expected)
{
  g_autoptr (GPtrArray) operations = list (sp_test_get_folder ());
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < operations->len; i++)
    {
      const SpOperation *operation = operations->pdata[i];

      g_string_append_printf (text, "%s%s %s %u", i > 0 ? ", " : "", operation->id, operation->name,
                              operation->traces->len);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_opening (void)
{
  g_autoptr (GPtrArray) operations = list (sp_test_get_sample ("two-ops"));
  const SpOperation *softmax = sp_operations_find (operations, "softmax", NULL);
  g_autofree char *uri = g_file_get_uri (softmax->file);
  g_autoptr (GFile) remembered = g_file_new_for_uri (uri);
  g_autoptr (GFile) folder = sp_operation_get_folder (remembered);
  g_autoptr (SpDocument) second = sp_files_open (remembered, NULL, NULL, NULL, NULL);
  g_autoptr (SpDocument) first
      = sp_files_open_operation (sp_operations_find (operations, "1024", NULL), NULL, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (sp_test_total (first, SP_TOTAL_BYTES), ==, 2048);
  g_assert_cmpuint (sp_test_total (second, SP_TOTAL_BYTES), ==, 4096);
  g_assert_null (sp_files_open (folder, NULL, NULL, NULL, &error));
  g_assert_error (error, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL);
}

static void
test_ttnn (void)
{
  g_autoptr (GPtrArray) operations = NULL;
  g_autoptr (GError) error = NULL;

  write_trace ("noc_trace_dev0_ID0.json", 0);
  write_trace ("noc_trace_dev0_Add_ID10240.json", 0);
  write_trace ("noc_trace_dev0_All_Gather_ID2048.json", 0);
  write_trace ("noc_trace_dev1_All_Gather_ID2049.json", 1);
  write_trace ("noc_trace_dev0_Add_ID10240_traceID3.json", 0);
  write_trace ("noc_trace_ID2_merged.json", 0);
  assert_listed ("2 All_Gather 2, 10 Add 1, 10.3 Add 1");

  operations = list (sp_test_get_folder ());
  g_assert_null (sp_operations_find (operations, "Add", &error));
  sp_test_assert_mentions (error->message, "by its id: 10, 10.3");
}

static void
test_metalium (void)
{
  write_trace ("noc_trace_dev0_ID1.json", 0);
  write_trace ("noc_trace_dev1_ID2.json", 1);
  write_trace ("noc_trace_dev1_ID3.json", 1);
  write_trace ("noc_trace_dev0_ID4.json", 0);
  assert_listed ("1  2, 3  2");
}

static void
test_any_names (void)
{
  write_trace ("a.json", 0);
  write_trace ("b.json", 1);
  assert_listed ("a  2");
  write_trace ("c.json", 1);
  assert_listed ("a  1, b  1, c  1");
}

static void
assert_opens (guint bytes, const char *notice)
{
  g_autoptr (SpDocument) document = sp_test_open (sp_test_get_folder (), "t3k");

  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTES), ==, bytes);
  g_assert_true (notice != NULL ? sp_test_has_notice (document, notice)
                                : !sp_test_has_notice (document, "not counted"));
}

static void
test_names (void)
{
  write_trace ("noc_trace_dev0_Matmul_ID1.json", 0);
  write_trace ("noc_trace_dev0_Add_ID2.json", 0);
  write_trace ("noc_trace_dev1_Add_ID3.json", 1);
  assert_listed ("1 Matmul 1, 2 Add 2");
  write_trace ("noc_trace_dev2_Sum_ID1.json", 2);
  assert_listed ("1 Matmul 1, noc_trace_dev2_Sum_ID1 Sum 1, 2 Add 2");
}

static void
test_names_inside (void)
{
  g_free (sp_test_write ("a.json", "[{'sx':1,'type':'READ','src_device_id':0,'op_name':'Add'}]"));
  g_free (sp_test_write ("b.json", "[{'sx':1,'type':'READ','src_device_id':1,'op_name':'Sum'}]"));
  assert_listed ("a Add 1, b Sum 1");
}

static void
test_packed_copy (void)
{
  write_trace ("noc_trace_dev0_ID1024.json", 0);
  write_trace ("noc_trace_dev0_ID1024.json.gz", 0);
  assert_opens (32, "noc_trace_dev0_ID1024.json.gz");
  write_trace ("noc_trace_dev1_ID2049.json", 1);
  assert_listed ("1  1, 2  1");
}

static void
test_low_numbers (void)
{
  write_trace ("noc_trace_dev0_ID1024.json", 0);
  write_trace ("noc_trace_dev1_ID1.json", 1);
  write_trace ("noc_trace_dev2_ID0.json", 2);
  assert_opens (96, NULL);
  write_trace ("chip3.json", 3);
  assert_opens (96, "chip3.json");
  write_trace ("noc_trace_dev0_ID0.json", 0);
  assert_opens (32, "noc_trace_dev0_ID0.json, noc_trace_dev2_ID0.json, noc_trace_dev1_ID1.json, chip3.json");
}

static void
test_strays (void)
{
  write_trace ("run.json", 0);
  g_free (sp_test_write ("lab.json", "{'name':'lab'}"));
  g_free (sp_test_write ("list.json", "[1,{'type':'note'}]"));
  g_free (sp_test_write ("noc_trace_summary.json", "{}"));
  assert_listed ("run  1");
  assert_opens (32, "noc_trace_summary.json, lab.json, list.json");

  /* A trace that is cut short is no stray. */
  g_free (sp_test_write ("cut.json", "[{'pr"));
  g_assert_null (sp_test_try_open (sp_test_get_folder (), NULL, NULL));
}

static void
test_split_timeline (void)
{
  g_autoptr (SpDocument) document = NULL;

  g_free (sp_test_write ("manifest.json", "[]"));
  g_free (
      sp_test_write ("Add_split_0.npeviz",
                     "{'noc_transfers':[{'src':[1,1],'dst':[[1,2]],'total_bytes':10,'noc_type':'NOC0'}]}"));
  document = sp_test_open (sp_test_get_folder (), NULL);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, 10);
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (document)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/operations/one-opens-by-its-uri", test_opening);
  g_test_add_func ("/operations/ttnn-s-files-are-grouped-by-number", test_ttnn);
  g_test_add_func ("/operations/other-files-are-grouped-by-turn", test_metalium);
  g_test_add_func ("/operations/two-files-of-one-device-are-two-operations", test_any_names);
  g_test_add_func ("/operations/a-part-of-a-timeline-is-a-lower-bound", test_split_timeline);
  g_test_add_func ("/operations/different-names-are-different-operations", test_names);
  g_test_add_func ("/operations/names-inside-the-files-count-too", test_names_inside);
  g_test_add_func ("/operations/a-packed-copy-changes-no-grouping", test_packed_copy);
  g_test_add_func ("/operations/no-chip-is-left-out-without-a-notice", test_low_numbers);
  g_test_add_func ("/operations/other-json-files-are-passed-over", test_strays);
  return g_test_run ();
}
