#include "tests/formats/sp-test-files.h"
#include "tests/support/sp-test-data.h"

#define SAMPLE                                                                                               \
  "{'siteplan':1,'target':'mesh:4x3:2','tasks':[{'name':'a'},{'name':'=1+1'},{'name':'c,d','site':{'x':2,'"  \
  "y':1,'chip':1}}]}"

static GArray *
read_placement (const char *text, GPtrArray *notices, GError **error)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autoptr (GFile) file = sp_test_write_file ("placement", text, -1);

  return sp_files_read_placement (file, sp_document_get_placement (document), notices, NULL, error);
}

static void
test_placement_and_table (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (SAMPLE);
  g_autofree char *json = NULL;
  g_autofree char *csv = NULL;

  sp_document_propose_move (document, 0, &(SpSite){ 3, 2, 0 });
  json = sp_test_export (document, SP_FORMAT_PLACEMENT);
  csv = sp_test_export (document, SP_FORMAT_CSV);

  g_assert_cmpstr (json, ==,
                   "{\"mesh\":{\"x\":4,\"y\":3},\"site_of\":[{\"x\":0,\"y\":0},{\"x\":1,\"y\":0},"
                   "{\"x\":2,\"y\":1,\"chip\":1}],\"tasks\":[\"a\",\"=1+1\",\"c,d\"]}\n");
  g_assert_cmpstr (csv, ==, "task,x,y,chip\na,0,0,0\n'=1+1,1,0,0\n\"c,d\",2,1,1\n");
}

static void
test_apply (void)
{
  static const char *const placements[] = {
    "{\"tasks\":[\"gone\",\"=1+1\",\"a\"],\"site_of\":[{\"x\":0,\"y\":1},{\"chip\":1,\"y\":2,\"x\":3},{\"x\":"
    "0,\"y\":0}]}",
    "Chip;Y;X;Task\r\n0;1;0;gone\r\n1;2;3;'=1+1\r\n;0;0;a\r\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (placements); i++)
    {
      g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GArray) moves = read_placement (placements[i], notices, NULL);
      g_autofree char *text = sp_test_join_notices (notices);

      g_assert_cmpuint (moves->len, ==, 1);
      g_assert_cmpuint (g_array_index (moves, SpMove, 0).task, ==, 1);
      g_assert_true (sp_site_equal (g_array_index (moves, SpMove, 0).site, (SpSite){ 3, 2, 1 }));
      g_assert_cmpstr (text, ==,
                       "1 task of the placement is missing from the workload: “gone”.\n"
                       "1 task is missing from the placement and stays where it is: “c,d”.\n");
    }
}

static void
test_bad_placements (void)
{
  static const char *const cases[][2] = {
    { "{\"tasks\":[\"a\"],\"site_of\":[]}", "“site_of” has 0 entries but “tasks” has 1" },
    { "{\"tasks\":[\"a\",\"a\"],\"site_of\":[]}", "at tasks[1]" },
    { "task,x,y\nz,0,0\n", "of another workload" },
    { "task,x,y\na,65536,0\n", "line 2, column “x”" },
    { "[{}]", "found a NoC trace" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GError) error = NULL;

      g_assert_null (read_placement (cases[i][0], notices, &error));
      sp_test_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_core_ranges (void)
{
  g_autoptr (SpDocument) document = sp_test_open_json (
      "{'siteplan':1,'target':'mesh:4x4:2','tasks':["
      "{'name':'a','group':'g','site':{'x':1,'y':0}},{'name':'b','group':'g','site':{'x':2,'y':0}},"
      "{'name':'far','group':'g','site':{'x':0,'y':0,'chip':1}},{'name':'alone','site':{'x':3,'y':3}},"
      "{'name':'c','group':'g','site':{'x':1,'y':1}},{'name':'d','group':'g','site':{'x':2,'y':1}},"
      "{'name':'e','group':'g','site':{'x':1,'y':2}},{'name':'f','group':'g','site':{'x':0,'y':2}}],'"
      "orientation':'ROW_MAJOR'}");
  g_autofree char *json = g_strdelimit (sp_test_export (document, SP_FORMAT_CORE_RANGES), "\"", '\'');

  g_assert_cmpstr (json, ==,
                   "{\n  'core_ranges': [\n"
                   "    {'group':'g','chip':0,'ranges':[{'start':{'x':1,'y':0},'end':{'x':2,'y':1}},"
                   "{'start':{'x':1,'y':2},'end':{'x':1,'y':2}},{'start':{'x':0,'y':2},'end':{'x':0,'y':2}}],"
                   "'tasks':['a','b','c','d','e','f'],'orientation':'ROW_MAJOR'},\n"
                   "    "
                   "{'group':'g','chip':1,'ranges':[{'start':{'x':0,'y':0},'end':{'x':0,'y':0}}],'tasks':['"
                   "far'],'orientation':'ROW_MAJOR'},\n"
                   "    "
                   "{'group':null,'chip':0,'ranges':[{'start':{'x':3,'y':3},'end':{'x':3,'y':3}}],'tasks':['"
                   "alone'],'orientation':'ROW_MAJOR'}\n"
                   "  ]\n}\n");
}

static void
test_trace_export (void)
{
  g_autoptr (GFile) file
      = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fuzz/seeds/trace/events.json", NULL));
  g_autoptr (SpTarget) target = sp_target_load ("n300", NULL);
  g_autoptr (SpDocument) document = sp_document_open (file, target, NULL, NULL);
  g_autofree char *json = sp_test_export (document, SP_FORMAT_PLACEMENT);

  sp_test_assert_contains (json, "\"assumptions\":[");
  sp_test_assert_contains (json, "harvested");
  g_assert_null (strstr (json, "chip"));
}

static void
test_artifact_placement (void)
{
  g_autofree char *path = sp_test_data_path ("artifacts/tp2_allreduce.json");
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (SpDocument) document = file != NULL ? sp_test_open (file) : NULL;
  g_autoptr (GFile) exported = sp_test_file ("placement.json");
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) moves = NULL;

  if (document == NULL)
    return;

  sp_document_propose_move (document, 1, &(SpSite){ 5, 5, 0 });
  g_assert_true (sp_document_commit (document, NULL, NULL));
  g_assert_true (sp_document_export (document, SP_FORMAT_PLACEMENT, exported, NULL, NULL));

  moves = sp_files_read_placement (exported, sp_document_get_opened (document), notices, NULL, NULL);
  g_assert_cmpuint (moves->len, ==, 1);
  g_assert_cmpuint (g_array_index (moves, SpMove, 0).task, ==, 1);
  g_assert_cmpuint (notices->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exports/have-the-committed-sites-and-no-formula", test_placement_and_table);
  g_test_add_func ("/exports/apply-by-name-and-report-missing-tasks", test_apply);
  g_test_add_func ("/exports/bad-placements-are-refused", test_bad_placements);
  g_test_add_func ("/exports/core-ranges-keep-task-order", test_core_ranges);
  g_test_add_func ("/exports/of-a-trace-state-assumptions-and-name-no-chip-0", test_trace_export);
  g_test_add_func ("/exports/of-an-artifact-apply-to-it", test_artifact_placement);
  return g_test_run ();
}
