#include "model/constraints/sp-constraint.h"
#include "tests/artifacts/sp-test-artifact.h"

#define GRID "mcast_4x4.json"
#define SHARDS "tp2_sections.neutral.json"

typedef struct
{
  const char *sample;
  SpSite from;
  SpSite to;
  const char *errors;     /* of the drag alone */
  const char *completion; /* or NULL if there is none */
  gsize n_moves;
} Drag;

static const Drag drags[] = {
  { GRID, { 0, 0 }, { 1, 0 }, "GroupMalformed", "the whole grid", 16 },
  { GRID, { 1, 1 }, { 1, 3 }, "GroupMalformed", "the whole row", 8 },
  { GRID, { 3, 2 }, { 1, 2 }, "GroupMalformed", "the whole column", 8 },
  { GRID, { 1, 1 }, { 2, 3 }, "GroupMalformed", "the whole row and column", 12 },
  { GRID, { 1, 0 }, { 0, 1 }, "GroupMalformed", "the whole grid, transposed", 12 },
  { GRID, { 3, 3 }, { 5, 3 }, "GroupMalformed GroupMemberMismatch", "the whole grid", 16 },
  { GRID, { 0, 0 }, { 7, 7 }, "GroupMalformed", NULL },
  { GRID, { 2, 2 }, { 2, 2, 1 }, "GroupMemberMismatch UnreducedShard", NULL },
  { SHARDS, { 0, 1, 1 }, { 0, 1, 5 }, "UnreducedShard", "the whole shard of chip 1", 4 },
  { SHARDS, { 0, 1, 1 }, { 39, 25, 5 }, "UnreducedShard", "the whole shard of chip 1", 4 },
  { SHARDS, { 0, 2, 1 }, { 9, 9, 0 }, "UnreducedShard", "the task and its counterpart on the other chip", 2 },
  { SHARDS, { 0, 2, 1 }, { 9, 9, 1 }, "", "the selection", 1 },
  { "sn50_gemm.neutral.json", { 0, 1 }, { 0, 1, 3 }, "", "the selection", 1 },
};

static void
assert_reopens_with (SpDocument *document, const char *errors)
{
  g_autofree char *text = sp_test_artifact_write (document, SP_FORMAT_ARTIFACT);
  g_autoptr (SpDocument) reopened = sp_test_artifact_open (text);

  sp_assert_codes (document, SP_SEVERITY_ERROR, errors);
  sp_assert_codes (reopened, SP_SEVERITY_ERROR, errors);
}

static void
try_drag (const Drag *drag, const char *text)
{
  g_autoptr (SpDocument) document = sp_test_artifact_open (text);
  GArray *moves = sp_test_artifact_drag (document, drag->from, drag->to);
  SpTaskId task = g_array_index (moves, SpMove, 0).task;
  g_autofree char *description = NULL;
  GArray *completed = sp_constraints_repair (sp_document_get_placement (document),
                                             &g_array_index (moves, SpMove, 0), moves->len, &description);

  g_assert_true (sp_test_artifact_commit (document, moves, NULL));
  assert_reopens_with (document, drag->errors);
  sp_document_undo (document);

  g_assert_cmpstr (description, ==, drag->completion);
  g_assert_cmpuint (completed != NULL ? completed->len : 0, ==, drag->n_moves);
  if (completed == NULL)
    return;
  g_assert_true (sp_test_artifact_commit (document, completed, NULL));
  g_assert_true (sp_site_equal (sp_document_get_placement (document)->sites[task], drag->to));
  assert_reopens_with (document, "");
}

static void
test_drags (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (drags); i++)
    {
      g_autofree char *text = sp_test_artifact_load (drags[i].sample);

      g_test_message ("drag %zu", i);
      if (text != NULL)
        try_drag (&drags[i], text);
    }
}

static void
test_pins_hold (void)
{
  g_autofree char *text = sp_test_artifact_load (GRID);
  g_autoptr (SpDocument) document = NULL;

  if (text == NULL)
    return;
  document = sp_test_artifact_open (text);
  sp_document_set_pinned (document, &(SpTaskId){ 15 }, 1, TRUE);
  g_assert_null (
      sp_constraints_repair (sp_document_get_placement (document), &(SpMove){ 0, { 1, 0 } }, 1, NULL));
}

/* A task that no all-reduce names can still break one, by taking a new chip into use. */
static void
test_any_task_breaks_a_shard (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autoptr (GBytes) bytes = g_bytes_new_static (example, strlen (example));
  g_autoptr (SpTarget) target = sp_target_load ("t3k", NULL);
  g_autoptr (SpDocument) document = sp_artifact_read (bytes, NULL, target, NULL, NULL, NULL);
  g_autoptr (GPtrArray) problems = NULL;

  sp_document_propose (document, &(SpMove){ 8, { 3, 0, 2 } }, 1);
  problems = sp_document_check_proposal (document);
  g_assert_cmpuint (problems->len, ==, 4);
  g_assert_cmpstr (sp_problem_get_code (problems->pdata[0]), ==, "UnreducedShard");
}

static void
test_repin (void)
{
  g_autofree char *text = sp_test_artifact_load ("tp2_allreduce.json");
  g_autoptr (SpDocument) document = NULL;
  g_autofree char *offer = NULL;
  g_autofree char *written = NULL;
  g_autofree char *expected = NULL;

  if (text == NULL)
    return;
  document = sp_test_artifact_open (text);
  g_assert_null (sp_artifact_describe_repin (document));
  g_assert_true (sp_test_artifact_commit (
      document, sp_test_artifact_drag (document, (SpSite){ 0, 0, 1 }, (SpSite){ 0, 0, 3 }), NULL));
  sp_assert_codes (document, SP_SEVERITY_WARNING, "AwayFromTensor");
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_CHIP_LINK_BYTES), ==,
                    16384 + 4096);
  offer = sp_artifact_describe_repin (document);
  sp_assert_contains (offer, "a_c1, b_c1");

  g_assert_true (sp_artifact_repin (document, NULL));
  sp_assert_codes (document, SP_SEVERITY_WARNING, "");
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_CHIP_LINK_BYTES), ==, 4096);
  written = sp_test_artifact_write (document, SP_FORMAT_ARTIFACT);
  expected = sp_test_replace_all (text, "\"chip\": 1", "\"chip\": 3");
  g_assert_true (g_str_equal (written, expected));

  g_assert_true (sp_document_undo (document));
  sp_assert_codes (document, SP_SEVERITY_WARNING, "AwayFromTensor");
}

static void
test_faults_of_the_file (void)
{
  static const char *const cases[][4] = {
    { "mcast_8x8.compact.json", "\"x1\":7,\"y1\":0", "\"x1\":6,\"y1\":0", "GroupMemberMismatch" },
    { "mcast_8x8.compact.json", "\"direction\":\"Row\"", "\"direction\":\"Col\"", "GroupMalformed" },
    { "mcast_8x8.compact.json", "\"engine_of\":[{\"site\":{\"x\":0", "\"engine_of\":[{\"site\":{\"x\":1",
      "EngineSiteMismatch" },
    { SHARDS, "\"site\":{\"x\":0,\"y\":0},\"item\"", "\"site\":null,\"item\"", "StageUnplaced" },
    { SHARDS, "\"handshake\":\"Token\"", "\"handshake\":\"ValidReady\"", "CrossSiteLocalEdge" },
    { SHARDS, "\"handshake\":\"ValidReady\"", "\"handshake\":\"Fifo\"", "HandshakeNotRequired" },
    { SHARDS, "\"role\":\"Movement\"", "\"role\":\"Compute\"", "EngineRoleMismatch" },
    { SHARDS, "\"engine\":\"Compute\"", "\"engine\":{\"Movement\":0}", "EngineRoleMismatch" },
    { SHARDS, "\"buffer_at\":", "\"buffer_at\":[],\"was\":", "MemoryUnmapped" },
    { "mcast_8x8.compact.json", "\"depth_pages\":2", "\"depth_pages\":3", "GroupMemberMismatch" },
    { "mcast_8x8.compact.json", "\"y\":0},[0]]", "\"y\":0},[]]", "ItemCountMismatch" },
    { SHARDS, "\"handshake\":\"ValidReady\"", "\"handshake\":\"Token\"", "LocalCrossSiteEdge" },
    { SHARDS, "\"offset_bytes\":4096", "\"offset_bytes\":4095", "MemoryOverlap" },
    { SHARDS, "\"programs\":[{\"site\":{\"x\":0,\"y\":0", "\"programs\":[{\"site\":{\"x\":0,\"y\":1",
      "DuplicateEngineProgram" },
    { SHARDS, "{\"Operand\":1}", "{\"Operand\":0}", "UnreducedShard" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = sp_test_artifact_load (cases[i][0]);
      g_autofree char *edited = NULL;
      g_autoptr (SpDocument) document = NULL;

      if (text == NULL)
        return;
      edited = sp_test_replace_first (text, cases[i][1], cases[i][2]);
      document = sp_test_artifact_open (edited);
      sp_assert_codes (document, SP_SEVERITY_ERROR, cases[i][3]);
    }
}

static void
test_outside_mesh (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autoptr (SpDocument) document = sp_test_artifact_open (example);
  g_autoptr (SpTarget) larger = sp_target_load ("mesh:10x10:2", NULL);

  g_assert_true (sp_document_set_target (document, larger, "larger", NULL));
  g_assert_true (sp_test_artifact_commit (
      document, sp_test_artifact_drag (document, (SpSite){ 0, 0 }, (SpSite){ 9, 0 }), NULL));
  sp_assert_codes (document, SP_SEVERITY_ERROR, "");
  sp_assert_codes (document, SP_SEVERITY_WARNING, "OutsideMesh");
}

/* The drag that the manual suggests: one of the four partial sums takes the idle cable. */
static void
test_example_improves (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autoptr (SpDocument) document = sp_test_artifact_open (example);
  double cycles = sp_cost_get_cycles (sp_document_get_cost (document));

  sp_assert_codes (document, SP_SEVERITY_ERROR, "");
  g_assert_true (sp_test_artifact_commit (
      document, sp_test_artifact_drag (document, (SpSite){ 0, 3, 1 }, (SpSite){ 1, 3, 1 }), NULL));
  sp_assert_codes (document, SP_SEVERITY_ERROR, "");
  sp_assert_codes (document, SP_SEVERITY_WARNING, "");
  g_assert_cmpfloat (sp_cost_get_cycles (sp_document_get_cost (document)), <, 0.9 * cycles);
}

/* On sn50 each site reads 2 × 32 tiles of 1,024 bytes and writes 64 of 4,096 through ports of 64 bytes a
 * cycle. Between the two it makes 8 × 8 × 4 products of 2 × 32³ operations, at 3,077 a cycle. */
static void
test_stages_are_steps (void)
{
  g_autofree char *text = sp_test_artifact_load ("sn50_gemm.neutral.json");
  g_autoptr (SpDocument) document = text != NULL ? sp_test_artifact_open (text) : NULL;

  if (document == NULL)
    return;

  g_assert_cmpuint (sp_workload_get_n_steps (sp_document_get_workload (document), 0), ==, 4);
  g_assert_cmpstr (sp_workload_get_step (sp_document_get_workload (document), 0, 2).name, ==, "mm");
  g_assert_cmpfloat_with_epsilon (sp_cost_get_cycles (sp_document_get_cost (document)), 1024 + 5453 + 4096,
                                  1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/artifact/rules/a-bad-drag-is-named-and-completed", test_drags);
  g_test_add_func ("/artifact/rules/a-completion-leaves-pinned-tasks", test_pins_hold);
  g_test_add_func ("/artifact/rules/any-task-can-break-a-shard", test_any_task_breaks_a_shard);
  g_test_add_func ("/artifact/rules/tensors-follow-their-shard-in-one-step", test_repin);
  g_test_add_func ("/artifact/rules/faults-of-the-file-are-named", test_faults_of_the_file);
  g_test_add_func ("/artifact/rules/a-site-outside-the-mesh-warns", test_outside_mesh);
  g_test_add_func ("/artifact/rules/a-legal-drag-improves-the-example", test_example_improves);
  g_test_add_func ("/artifact/rules/stages-are-steps", test_stages_are_steps);
  return g_test_run ();
}
