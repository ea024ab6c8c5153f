#include "model/formats/placement/sp-ttnn.h"
#include "tests/constraints/sp-test-constraints.h"

#define BY_COLUMNS "a:0,0 a:0,1 a:1,0 a:1,1 a:2,0 a:2,1"
#define MATMUL(grid) ",'matmuls':[{'mt':7,'nt':6,'kt':1,'tile_bytes':2048,'sharing':'None','tasks':" grid "}]"

/* Stands in for ttnn, and prints the variables that the code leaves. */
static const char runner[] = "import sys, unittest.mock\n"
                             "sys.modules['ttnn'] = unittest.mock.Mock()\n"
                             "names = {}\n"
                             "exec(compile(open(sys.argv[1], 'rb').read(), 'code', 'exec'), names)\n"
                             "print(*[name for name in names if name.endswith('_cores')])\n";

static char *
export_grouped (const char *target, const char *tasks, const char *more, guint n_notices)
{
  g_autoptr (SpDocument) document = sp_test_open_grouped (target, tasks, more);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  char *code = sp_ttnn_write (document, NULL, 0, notices);

  g_assert_cmpuint (notices->len, ==, n_notices);
  return code;
}

static void
test_block_by_columns (void)
{
  g_autoptr (SpDocument) document
      = sp_test_open_grouped ("'n150'", BY_COLUMNS, MATMUL ("[['t0','t1'],['t2','t3'],['t4','t5']]"));
  g_autofree char *code = sp_test_export (document, SP_FORMAT_TTNN);
  g_autofree char *ranges = sp_test_export (document, SP_FORMAT_CORE_RANGES);

  sp_test_assert_contains (code, "([\n    ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(2, 1)),\n])");
  sp_test_assert_contains (code, "ttnn.ShardOrientation.COL_MAJOR");
  sp_test_assert_contains (code, "BLOCK_SHARDED");

  /* Seven rows of tiles in three shards, and six columns in two. */
  sp_test_assert_contains (code, "ttnn.ShardSpec(a_cores, [96, 96], a_orientation)");
  sp_test_assert_contains (ranges, "[{\"start\":{\"x\":0,\"y\":0},\"end\":{\"x\":2,\"y\":1}}]");
  sp_test_assert_contains (ranges, "\"orientation\":\"COL_MAJOR\"");
}

static void
test_obstacles (void)
{
  g_autofree char *turned
      = export_grouped ("'n150'", BY_COLUMNS, MATMUL ("[['t0','t1','t2'],['t3','t4','t5']]"), 1);
  g_autofree char *tall = export_grouped ("'n150'", "a:0,0 a:5,5", MATMUL ("[['t0'],['t1']]"), 0);
  g_autofree char *dispatch = export_grouped ("'n150'", "a:0,8", "", 1);
  g_autofree char *same = export_grouped ("'n300'", "a:1,1 a:1,1,1", "", 0);
  g_autofree char *different = export_grouped ("'n300'", "a:1,1 a:2,1,1", "", 1);

  sp_test_assert_contains (turned, "3 × 2 cores by rows, or 2 × 3 by columns");
  g_assert_null (strstr (turned, "_shard_spec"));
  sp_test_assert_contains (tall, "HEIGHT_SHARDED");
  sp_test_assert_contains (tall, "[128, 192]");
  sp_test_assert_contains (dispatch, "keeps for dispatch");
  g_assert_null (strstr (dispatch, "CoreCoord"));
  sp_test_assert_contains (same, "on chips 0, 1\na_cores");
  sp_test_assert_contains (different, "a_chip1_cores");
}

static void
test_names (void)
{
  g_autofree char *python = g_find_program_in_path ("python3");
  g_autofree char *code = export_grouped (
      "'n150'",
      "class:0,0 Class:1,0 class_2:2,0 2x\\\"\\\\:3,0 名前:4,0 a\\nraise\\rraise\\u2028\\f:5,0 :6,0",
      ",'assumptions':['coding: none\\nraise']", 0);
  g_autoptr (GFile) file = sp_test_write_file ("cores.py", code, -1);
  g_autofree char *printed = NULL;
  const char *argv[] = { python, "-c", runner, g_file_peek_path (file), NULL };

  if (python == NULL)
    {
      g_test_skip ("There is no python3");
      return;
    }

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &printed, NULL, NULL, NULL));
  g_assert_cmpstr (printed, ==,
                   "class_cores class_2_cores class_2_2_cores group_2x_cores group_cores a_raise_raise_cores "
                   "ungrouped_cores\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/ttnn/a-block-by-columns-is-one-range", test_block_by_columns);
  g_test_add_func ("/ttnn/it-says-what-cannot-be-written", test_obstacles);
  g_test_add_func ("/ttnn/any-names-make-python-that-runs", test_names);

  return g_test_run ();
}
