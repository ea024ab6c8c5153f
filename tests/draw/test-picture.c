#include "model/include/sp-attributes.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/draw/sp-picture.h"

#define AWKWARD_NAME "<b>&\"=1+1"

static SpDocument *
make_document (void)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (2, 2, 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  SpTaskId sender = sp_workload_add_task (workload, AWKWARD_NAME, NULL);
  SpTaskId receiver = sp_workload_add_task (workload, "attn.q_proj", NULL);

  sp_workload_add_flow (workload, sender, &receiver, 1, 4096);
  return sp_document_new (target, workload, NULL);
}

static GBytes *
render (SpDocument *document, const SpPictureOptions *options)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = sp_picture_render (document, options, &error);

  g_assert_no_error (error);
  return bytes;
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer texts, GError **error)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), "text") == 0)
    g_hash_table_add (texts, g_strndup (text, length));
}

/* Asserts that it is well formed. */
static GHashTable *
read_svg_texts (GBytes *svg)
{
  static const GMarkupParser parser = { .text = collect_text };
  GHashTable *texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);

  g_assert_true (g_markup_parse_context_parse (context, g_bytes_get_data (svg, NULL),
                                               (gssize) g_bytes_get_size (svg), NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  return texts;
}

static void
test_text (void)
{
  g_autoptr (SpDocument) document = make_document ();
  g_autoptr (GBytes) svg = render (
      document, &(SpPictureOptions){ .title = "</svg>\001\uFFFE\uFFFF", .overlay = SP_OVERLAY_DEFAULT });
  g_autoptr (GHashTable) texts = read_svg_texts (svg);
  const char *const expected[]
      = { AWKWARD_NAME,   "attn.q_proj", "</svg> \uFFFD\uFFFD", "Utilisation", "Byte-hops",
          "4.0\u00a0KiB", "Chip 0" };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (g_hash_table_lookup (texts, expected[i]), ==, expected[i]);
}

static void
test_comparison (void)
{
  g_autoptr (SpDocument) document = make_document ();
  g_autoptr (SpDocument) baseline = sp_document_snapshot (document);
  g_autoptr (GBytes) svg = NULL;
  g_autoptr (GHashTable) texts = NULL;

  sp_document_propose_move (document, 1, &(SpSite){ 1, 1 });
  g_assert_true (sp_document_commit (document, NULL, NULL));
  svg = render (document, &(SpPictureOptions){ .baseline = baseline, .overlay = SP_OVERLAY_DEFAULT });
  texts = read_svg_texts (svg);

  g_assert_true (g_hash_table_contains (texts, "Moved"));
  g_assert_true (g_hash_table_contains (texts, "Change in load"));
  g_assert_true (g_hash_table_contains (texts, "8.0\u00a0KiB"));
}

/* Two tasks at the start of the first chip; one is in a group. */
static GHashTable *
read_picture_on (const char *target_name)
{
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  SpTaskId sender = sp_workload_add_task (workload, "first", NULL);
  SpTaskId receiver = sp_workload_add_task (workload, "second", NULL);
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GBytes) svg = NULL;

  sp_workload_add_flow (workload, sender, &receiver, 1, 4096);
  document = sp_document_new (target, workload, NULL);
  g_assert_true (sp_document_set (document, "tasks[0].group", g_variant_new_string ("senders"), NULL));
  svg = render (document, &SP_PICTURE_OPTIONS_DEFAULT);
  return read_svg_texts (svg);
}

static void
test_ungrouped (void)
{
  g_autoptr (GHashTable) texts = read_picture_on ("mesh:2x2");

  g_assert_true (g_hash_table_contains (texts, "senders"));
  g_assert_true (g_hash_table_contains (texts, "No group"));
}

static void
test_used_part (void)
{
  static const char *const targets[] = { "n300", "sn50", "gpu", "galaxy" };

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (GHashTable) texts = read_picture_on (targets[i]);

      g_assert_true (g_hash_table_contains (texts, "second"));
      g_assert_cmpint (g_hash_table_contains (texts, "Part of the machine"), ==, i > 0);

      /* The axes of sn50 and gpu count this far. */
      g_assert_false (g_hash_table_contains (texts, "39"));
    }
}

static void
test_formats (void)
{
  static const char *const cases[][2]
      = { { "a.svg", "<?xml" }, { "b.c.PNG", "\x89PNG" }, { "a.pdf", "%PDF-" } };
  g_autoptr (SpDocument) document = make_document ();
  SpPictureOptions options = SP_PICTURE_OPTIONS_DEFAULT;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = NULL;

      g_assert_true (sp_picture_format_from_name (cases[i][0], &options.format, NULL));
      bytes = render (document, &options);
      g_assert_cmpint (memcmp (g_bytes_get_data (bytes, NULL), cases[i][1], strlen (cases[i][1])), ==, 0);
    }

  g_assert_false (sp_picture_format_from_name ("a.jpg", &options.format, NULL));
  g_assert_false (sp_picture_format_from_name ("svg", &options.format, NULL));
}

static void
test_any_machine (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
      SpPictureOptions options = { .overlay = { seed % 2, seed % 3, SP_ALL_PHASES, seed % 2, SP_TRAFFIC_ALL },
                                   .dark = seed % 4 == 0 };
      g_autoptr (GBytes) svg = NULL;
      g_autoptr (GHashTable) texts = NULL;

      if (placement->workload->stated.collectives->len > 0)
        options.focus = (SpFocus){ SP_FOCUS_COLLECTIVE, 0 };
      else if (placement->workload->stated.flows->len > 0)
        options.focus = (SpFocus){ SP_FOCUS_FLOW, 0 };

      svg = render (document, &options);
      texts = read_svg_texts (svg);
      g_assert_true (g_hash_table_contains (texts, "Estimated time"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/picture/names-title-legend-and-figures-are-text-in-svg", test_text);
  g_test_add_func ("/picture/a-comparison-shows-moves-and-changes", test_comparison);
  g_test_add_func ("/picture/the-legend-has-tasks-with-no-group", test_ungrouped);
  g_test_add_func ("/picture/a-large-machine-is-cut-to-what-is-used-and-says-so", test_used_part);
  g_test_add_func ("/picture/the-name-chooses-the-format", test_formats);
  g_test_add_func ("/picture/any-machine-can-be-drawn-under-any-overlay", test_any_machine);

  return g_test_run ();
}
