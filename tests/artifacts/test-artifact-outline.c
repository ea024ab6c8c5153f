#include "model/formats/artifact/sp-outline.h"
#include "tests/artifacts/sp-test-artifact.h"

/* A line for each row: "title | value | detail", indented by its depth. */
static void
append_rows (GString *text, SpOutline *parent, int depth)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (parent)); i++)
    {
      g_autoptr (SpOutline) row = g_list_model_get_item (G_LIST_MODEL (parent), i);

      g_string_append_printf (text, "%*s%s | %s | %s\n", depth, "", sp_outline_get_title (row),
                              sp_outline_get_value (row), sp_outline_get_detail (row));
      append_rows (text, row, depth + 1);
    }
}

/* Takes @outline. Figures keep their units with a no-break space, which is made plain. */
static char *
unfold (SpOutline *outline)
{
  GString *text = g_string_new ("\n");

  append_rows (text, outline, 0);
  g_object_unref (outline);
  g_string_replace (text, "\u00a0", " ", 0);
  return g_string_free (text, FALSE);
}

static char *
unfold_program (SpDocument *document)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  return unfold (sp_outline_new_for_program (document, problems));
}

static SpDocument *
open_sample (const char *name)
{
  g_autofree char *text = sp_test_artifact_load (name);

  return text != NULL ? sp_test_artifact_open (text) : NULL;
}

static SpOutline *
get_row (SpOutline *root, const char *topic, guint index)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (root)); i++)
    {
      g_autoptr (SpOutline) list = g_list_model_get_item (G_LIST_MODEL (root), i);

      if (g_str_equal (sp_outline_get_title (list), topic))
        return g_list_model_get_item (G_LIST_MODEL (list), index);
    }
  g_assert_not_reached ();
}

/* A is 4 × 4 tiles and B too, on a grid of 2 × 2: 2·4·4·4, 2·16 + 2·16 and 16 + 16 tiles of Bf16. */
static void
test_sharing (void)
{
  g_autoptr (SpDocument) document = open_sample ("mcast_2x2.json");
  g_autofree char *text = NULL;

  if (document == NULL)
    return;
  text = unfold_program (document);
  sp_assert_contains (text, "would read 128 tiles\n  PerCoreBlock");
  sp_assert_contains (text, "would read 64 tiles\n  Multicast");
  sp_assert_contains (text, "in use: reads 32 tiles\n");
  sp_assert_contains (text, "\nInterconnects | Met | \n MulticastRect | Required");
  sp_assert_contains (text, " Group 3 | operand B | 2 sites · sent from 1,0 on chip 0\n");
}

static void
test_program (void)
{
  g_autoptr (SpDocument) document = open_sample ("tp2_sections.neutral.json");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  guint64 total;
  guint longest;

  if (document == NULL)
    return;
  before = unfold_program (document);
  sp_assert_contains (before, "\nCertificate | Fits");
  sp_assert_contains (before, " p_c1 | chip 1 | Activation · 64 × 64 · Int32 · Dram\n c | chip 0, assumed");
  sp_assert_contains (before, "| phase 0 | 8 stages · then a barrier\n allreduce_c_2_chips | phase 1");
  sp_assert_contains (before, "\nAll-reduces | 4");

  g_assert_true (sp_test_artifact_commit (
      document, sp_test_artifact_drag (document, (SpSite){ 0, 3, 1 }, (SpSite){ 5, 1, 1 }), NULL));
  after = unfold_program (document);
  sp_assert_contains (after, "\nCertificate | Stale");
  g_assert_true (sp_artifact_measure_edges (document, &total, &longest));
  g_assert_cmpuint (total, ==, 7);
}

static void
test_site (void)
{
  g_autoptr (SpDocument) document = open_sample ("mcast_2x2.json");
  g_autofree char *text = NULL;

  if (document == NULL)
    return;
  g_assert_true (sp_test_artifact_commit (
      document, sp_test_artifact_drag (document, (SpSite){ 0, 1 }, (SpSite){ 6, 7 }), NULL));
  text = unfold (sp_outline_new_for_site (document, 3));
  sp_assert_contains (text, " recv_a@1,1 | Movement 1 | stage 12 · Recv · group 1 · NoC 1\n");
  sp_assert_contains (text, "\nSemaphores | 4");
  sp_assert_contains (text, " Item 3 | 2 × 2 tiles | from tile row 2, column 2 of the output\n");
  sp_assert_contains (
      text, " Movement 1 | 1 op | \n  Loop | × 1 | var 2\n   Reserve | stage 12 | buf in0@1,1 · pages 1\n");
  sp_assert_contains (text, "   SemInc | stage 12 | sem 0 · at 6,7 on chip 0 · by 1\n");
}

static void
test_lighting_and_memory (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autoptr (SpDocument) document = sp_test_artifact_open (example);
  g_autoptr (SpOutline) root = sp_outline_new_for_program (document, NULL);
  g_autoptr (SpOutline) tensor = get_row (root, "Tensors", 3);
  g_autoptr (SpOutline) all_reduce = get_row (root, "All-reduces", 1);
  g_autoptr (SpOutline) edge = get_row (root, "Edges between sites", 1);
  g_autoptr (GArray) readers = sp_outline_list_tasks (tensor);
  g_autoptr (GArray) members = sp_outline_list_tasks (all_reduce);
  guint32 index;
  g_autoptr (GArray) blocks = sp_outline_list_memory (document, 0, &index);

  g_assert_cmpmem (readers->data, (int) (readers->len * sizeof (SpTaskId)), ((SpTaskId[]){ 4, 5, 6, 7 }),
                   (int) (4 * sizeof (SpTaskId)));
  g_assert_cmpmem (members->data, (int) (members->len * sizeof (SpTaskId)), ((SpTaskId[]){ 1, 5, 9 }),
                   (int) (3 * sizeof (SpTaskId)));
  g_assert_true (sp_outline_find_flow (edge, &index));
  g_assert_cmpuint (sp_workload_flow (sp_document_get_workload (document), index)->from.index, ==, 4);
  g_assert_cmpuint (blocks->len, ==, 3);
  g_assert_cmpuint (g_array_index (blocks, SpMemoryBlock, 2).offset, ==, 65536);
}

static void
test_bare_placement (void)
{
  g_autoptr (SpDocument) document = open_sample ("mcast_2x2.placement.json");
  g_autofree char *program = NULL;
  g_autofree char *site = NULL;

  if (document == NULL)
    return;
  program = unfold_program (document);
  site = unfold (sp_outline_new_for_site (document, 1));
  g_assert_true (g_str_has_prefix (program, "\nMulticast groups | 4"));
  sp_assert_contains (site, " stage 6 | Compute | \n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/artifact/outline/sharing-is-set-against-the-other-two", test_sharing);
  g_test_add_func ("/artifact/outline/the-program-follows-a-move", test_program);
  g_test_add_func ("/artifact/outline/a-site-shows-its-stages-and-schedule", test_site);
  g_test_add_func ("/artifact/outline/rows-know-what-they-light", test_lighting_and_memory);
  g_test_add_func ("/artifact/outline/a-bare-placement-shows-what-it-has", test_bare_placement);
  return g_test_run ();
}
