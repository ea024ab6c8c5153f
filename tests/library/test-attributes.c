#include <math.h>

#include "tests/library/sp-test-values.h"

#define ROW                                                                                                  \
  "{'target':'mesh:4x1','tasks':[{'name':'a','group':'g'},{'name':'b','group':'g'},{'name':'c','steps':[{}]" \
  "}],"                                                                                                      \
  "'flows':[{'from':'a','to':['c'],'bytes':64}],'collectives':[{'members':['a','b'],'bytes':8}]}"

static void
set (SpDocument *document, const char *path, const char *text)
{
  g_autoptr (GVariant) value = text != NULL ? sp_test_parse (text) : NULL;
  g_autoptr (GError) error = NULL;

  sp_document_set (document, path, value, &error);
  g_assert_no_error (error);
}

static void
test_each_attribute (void)
{
  static const char *const rows[][3] = {
    { "name", "null", "'row'" },
    { "schedule", "'concurrent'", "'dataflow'" },
    { "iterations", "1", "9" },
    { "lower_bound", "false", "true" },
    { "phases", "[]", "[{'phase':0,'repeats':3}]" },
    { "remarks", "[]", "[{'text':'why?'}]" },
    { "constraints", "[]", "[{'kind':'one-chip','group':'g'}]" },
    { "target.clock_ghz", "1", "1.5" },
    { "target.flit_bytes", "0", "32" },
    { "target.chip_routing", "'single'", "'balanced'" },
    { "target.chip_multicast", "false", "true" },
    { "target.multicast", "'routes'", "'trunk'" },
    { "target.concurrent_tasks", "1", "2" },
    { "target.site_memory_bytes", "null", "4096" },
    { "target.reserved", "[]", "[{'x':3,'y':0}]" },
    { "tasks[1].name", "'b'", "'\\\\ é'" },
    { "tasks[0].title", "null", "'reads'" },
    { "tasks[0].site.x", "0", "3" },
    { "tasks[0].site.chip", "0", "2" },
    { "tasks[0].pinned", "false", "true" },
    { "tasks[2].group", "null", "'h'" },
    { "tasks[0].memory_bytes", "0", "9007199254740993" },
    { "tasks[0].compute_cycles", "0", "7" },
    { "tasks[0].phase", "0", "2" },
    { "tasks[0].steps", "[]", "[{'name':'x','compute_cycles':5}]" },
    { "tasks[2].steps[0].name", "null", "'y'" },
    { "tasks[2].steps[0].compute_cycles", "0", "11" },
    { "tasks[2].steps[0].flops", "0", "64" },
    { "tasks[2].steps[0].format", "'bf16'", "'bfp8'" },
    { "tasks[2].steps[0].phase", "0", "1" },
    { "flows[0].from", "'a'", "'b'" },
    { "flows[0].to", "['c']", "['b','c']" },
    { "flows[0].bytes", "64", "128" },
    { "flows[0].messages", "1", "2" },
    { "flows[0].noc", "0", "1" },
    { "flows[0].phase", "0", "4" },
    { "flows[0].read", "false", "true" },
    { "flows[0].linked", "false", "true" },
    { "flows[0].carried", "false", "true" },
    { "flows[0].links", "1", "2" },
    { "flows[0].to_step", "null", "0" },
    { "flows[0].label", "null", "'weights'" },
    { "collectives[0].kind", "null", "'all-gather'" },
    { "collectives[0].members", "['a','b']", "['a','b','c']" },
    { "collectives[0].topology", "null", "'line'" },
    { "collectives[0].links", "1", "2" },
    { "collectives[0].phase", "0", "1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (SpDocument) document = sp_test_build (ROW);

      g_test_message ("%s", rows[i][0]);
      sp_test_assert_value (sp_document_get (document, rows[i][0], NULL), rows[i][1]);
      set (document, rows[i][0], rows[i][2]);
      sp_test_assert_value (sp_document_get (document, rows[i][0], NULL), rows[i][2]);
      set (document, rows[i][0], rows[i][1]);
      sp_test_assert_value (sp_document_get (document, rows[i][0], NULL), rows[i][1]);
      g_assert_true (sp_document_undo (document));
      sp_test_assert_value (sp_document_get (document, rows[i][0], NULL), rows[i][2]);
    }
}

static void
test_lists (void)
{
  g_autoptr (SpDocument) document = sp_test_build (ROW);
  g_autoptr (GPtrArray) problems = NULL;

  set (document, "collectives[0]", NULL);
  set (document, "flows[]", "{'from':'b','to':['c'],'bytes':1000}");
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_BYTE_HOPS), ==,
                    2 * 64 + 1000);

  set (document, "constraints[]", "{'kind':'region','group':'g','start':{'x':1,'y':0},'end':{'x':3,'y':0}}");
  problems = sp_document_check (document);
  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (sp_problem_get_code (problems->pdata[0]), ==, "ConstraintBroken");
}

static void
test_refusals (void)
{
  static const char *const rows[][3] = {
    { "flows[0].byts", "1", "flows[0].byts: there is no such key; did you mean “bytes”?" },
    { "colour", "1", "colour: there is no such key*" },
    { "target.zzz", "1", "target.zzz: there is no such key*" },
    { "flows[]", "{'from':'a','to':['b'],'bytes':1,'zzz':1}", "flows[1].zzz: there is no such key*" },
    { "flows[0].bytes", "-1", "flows[0].bytes: expected*" },
    { "flows[0].carried", "'yes'", "flows[0].carried: expected true or false*" },
    { "constraints[]", "'rectangle'", "constraints[0]: expected*" },
    { "tasks[0].pinned", "1", "tasks[0].pinned: expected*" },
    { "flows[0].from", "'z'", "*“z”*" },
    { "flows[0].zzz", "null", "there is nothing at*" },
    { "flows[1].bytes", "1", "there is nothing at “flows[1].bytes”" },
    { "flows[0].bytes.x", "1", "there is nothing at*" },
    { "flows[-1]", "1", "expected a path*" },
    { "flows[0]bytes", "1", "expected a path*" },
    { "generated", "null", "*cannot be set" },
    { "", "{}", "say which key*" },
  };
  g_autoptr (SpDocument) document = sp_test_build (ROW);

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GVariant) value = sp_test_parse (rows[i][1]);
      g_autoptr (GError) error = NULL;

      g_assert_false (sp_document_set (document, rows[i][0], value, &error));
      if (!g_pattern_match_simple (rows[i][2], error->message))
        g_error ("%s: %s", rows[i][0], error->message);
    }

  g_assert_false (sp_document_set (document, "target.clock_ghz", g_variant_new_double (NAN), NULL));
  g_assert_false (sp_document_undo (document));
  g_assert_null (sp_document_get (document, "tasks[3].phase", NULL));
  g_assert_null (sp_document_get (document, "constraints[0].group", NULL));
}

static void
test_measured_time (void)
{
  g_autoptr (SpDocument) document = sp_test_build (ROW);
  static const char *const rows[][3] = {
    { "measured.cycles", "500", "500" }, { "constraints[]", "{'kind':'one-chip'}", "500" },
    { "flows[0].bytes", "65", "0" },     { "flows[0].bytes", "64", "500" },
    { "measured", NULL, "0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      set (document, rows[i][0], rows[i][1]);

      g_autoptr (SpResult) source = sp_document_query (document, "source", NULL, NULL);

      sp_test_assert_value (sp_result_get (source, "measured_cycles", NULL), rows[i][2]);
    }
}

static void
test_changed_machine (void)
{
  g_autoptr (SpDocument) document
      = sp_test_build ("{'target':'n150','tasks':[{'name':'a'}],'measured':{'cycles':9}}");
  g_autoptr (GVariant) errors = sp_document_get (document, "target.held_out_errors", NULL);

  g_assert_nonnull (errors);
  set (document, "target.hop_cycles", "50");
  sp_test_assert_value (sp_document_get (document, "target.held_out_errors", NULL), "null");

  g_autoptr (SpResult) source = sp_document_query (document, "source", NULL, NULL);

  sp_test_assert_value (sp_result_get (source, "measured_cycles", NULL), "0");
}

static void
test_artifact (void)
{
  g_autoptr (GFile) file
      = g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), "formats/artifacts/mcast_2x2.json", NULL);
  g_autoptr (SpDocument) document = sp_document_open (file, NULL, NULL, NULL);
  g_autoptr (GBytes) original = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GBytes) written = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (sp_document_assume_schedule (document, "dataflow", NULL));
  set (document, "tasks[0].pinned", "true");
  g_assert_false (sp_document_set (document, "flows[0].bytes", g_variant_new_int32 (1), &error));
  g_assert_error (error, SP_ERROR, SP_ERROR_REFUSED);
  written = sp_document_export_to_bytes (document, SP_FORMAT_ARTIFACT, NULL);
  g_assert_true (g_bytes_equal (original, written));
}

static void
assert_filed_remarks (SpDocument *document, GFile *file, const char *expected)
{
  g_assert_true (sp_document_export (document, SP_FORMAT_ARTIFACT, file, NULL, NULL));

  g_autoptr (SpDocument) reopened = sp_document_open (file, NULL, NULL, NULL);

  sp_test_assert_value (sp_document_get (reopened, "remarks", NULL), expected);
}

static void
test_artifact_takes_remarks_and_sites (void)
{
  g_autoptr (GFile) seed
      = g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), "formats/artifacts/mcast_2x2.json", NULL);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, NULL);

  g_assert_true (g_file_copy (seed, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));

  g_autoptr (SpDocument) document = sp_document_open (file, NULL, NULL, NULL);

  set (document, "remarks[]", "{'text':'why?'}");
  assert_filed_remarks (document, file, "[{'text':'why?'}]");
  set (document, "remarks[0]", NULL);
  assert_filed_remarks (document, file, "[]");
  g_assert_true (g_file_delete (file, NULL, NULL));

  set (document, "tasks[0].site.x", "5");
  sp_test_assert_value (sp_document_get (document, "tasks[0].site.x", NULL), "5");
}

static void
test_targets (void)
{
  g_autoptr (SpResult) listing = sp_list_targets ();
  g_autoptr (GVariant) all = sp_result_get (listing, "", NULL);

  g_assert_cmpuint (g_variant_n_children (all), >, 5);
  for (gsize i = 0; i < g_variant_n_children (all); i++)
    {
      g_autoptr (GVariant) stated = NULL;
      g_autoptr (GError) error = NULL;

      g_variant_get_child (all, i, "v", &stated);
      g_autoptr (SpTarget) target = sp_target_new_from_value (stated, &error);

      g_assert_no_error (error);
      g_autoptr (SpResult) description = sp_target_describe (target);
      g_autoptr (GVariant) again = sp_result_get (description, "", NULL);

      g_assert_cmpvariant (again, stated);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/attributes/each-has-its-default-and-is-set-and-undone", test_each_attribute);
  g_test_add_func ("/attributes/lists-grow-and-shrink", test_lists);
  g_test_add_func ("/attributes/a-bad-key-or-value-says-where-and-changes-nothing", test_refusals);
  g_test_add_func ("/attributes/a-measured-time-counts-while-the-traffic-is-the-same", test_measured_time);
  g_test_add_func ("/attributes/a-changed-machine-was-not-measured", test_changed_machine);
  g_test_add_func ("/attributes/an-artifact-keeps-its-bytes", test_artifact);
  g_test_add_func ("/attributes/an-artifact-takes-remarks-and-sites", test_artifact_takes_remarks_and_sites);
  g_test_add_func ("/attributes/every-built-in-target-can-be-built-in-memory", test_targets);
  return g_test_run ();
}
