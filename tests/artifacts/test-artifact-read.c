#include <glib/gstdio.h>

#include "model/include/sp-error.h"
#include "tests/artifacts/sp-test-artifact.h"

typedef struct
{
  const char *name;
  const char *target;
  guint n_tasks;
  guint64 memory_bytes;
  guint64 bytes_between_sites;
} Sample;

/* The figures that come with the samples. */
static const Sample samples[] = {
  { "mcast_2x2.json", "n300", 4, 65536 + 65536, 65536 },
  { "mcast_4x4.json", "n300", 16, 393216 + 262144, 393216 },
  { "mcast_8x8.compact.json", "n300", 64, 3145728 + 8388608, 3145728 },
  { "tp2_allreduce.json", "sn50", 2, 32768 + 4096, 4096 },
  { "tp2_sections.neutral.json", "sn50", 8, 57344 + 49152, 16384 },
  { "sn50_gemm.neutral.json", "sn50", 2, 131072 + 524288, 0 },
  { "mcast_2x2.placement.json", "n300", 4, 0, 0 },
};

static guint64
get_total (SpDocument *document, SpTotal total)
{
  return sp_cost_get_total (sp_document_get_cost (document), total);
}

static void
assert_reads_as (const char *text, const Sample *sample)
{
  g_autoptr (SpDocument) document = sp_test_artifact_open (text);

  g_assert_cmpstr (sp_target_get_name (sp_document_get_target (document)), ==, sample->target);
  g_assert_cmpuint (sp_document_get_placement (document)->n_tasks, ==, sample->n_tasks);
  g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, sample->memory_bytes);
  g_assert_cmpuint (get_total (document, SP_TOTAL_BYTES), ==,
                    sample->memory_bytes + sample->bytes_between_sites);
  g_assert_cmpint (sp_document_get_workload (document)->stated.traffic_unknown, ==,
                   sample->memory_bytes == 0);
  sp_assert_codes (document, SP_SEVERITY_ERROR, "");
  sp_assert_codes (document, SP_SEVERITY_WARNING, "");
}

static void
test_samples (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *text = sp_test_artifact_load (samples[i].name);

      if (text != NULL)
        assert_reads_as (text, &samples[i]);
    }
}

/* json-glib cannot keep sn50_gemm's digest, which is past 2^63. */
static void
test_sorted_keys (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *text = sp_test_artifact_load (samples[i].name);
      g_autofree char *sorted = NULL;

      if (text == NULL || g_str_has_prefix (samples[i].name, "sn50"))
        continue;
      sorted = sp_test_sort_keys (text, i % 2 == 0);
      assert_reads_as (sorted, &samples[i]);
    }
}

static void
test_no_schedule (void)
{
  for (gsize i = 0; i < 4; i++)
    {
      g_autofree char *text = sp_test_artifact_load (samples[i].name);
      g_autofree char *unscheduled = NULL;

      if (text == NULL)
        return;
      unscheduled = sp_test_replace_first (text, "\"schedule\":", "\"schedule\":null,\"was\":");
      assert_reads_as (unscheduled, &samples[i]);
    }
}

static void
test_barriers_make_phases (void)
{
  g_autofree char *text = sp_test_artifact_load ("tp2_sections.neutral.json");
  g_autoptr (SpDocument) document = NULL;
  guint64 bytes[2] = { 0 };
  const SpWorkload *workload;

  if (text == NULL)
    return;
  document = sp_test_artifact_open (text);
  workload = sp_document_get_workload (document);
  g_assert_cmpuint (workload->phases->len, ==, 2);
  for (guint i = 0; i < workload->stated.flows->len; i++)
    bytes[sp_workload_flow (workload, i)->phase] += sp_workload_flow (workload, i)->bytes;

  /* The all-reduce reads two partials of 16 KiB, sends one and writes one. */
  g_assert_cmpuint (bytes[1], ==, 65536);
  g_assert_cmpuint (bytes[0], ==, 57344 + 49152 + 16384 - 65536);
  g_assert_cmpstr (sp_workload_get_task_name (workload, 1), ==, "stage4");
}

/* The example reads 8 × 2 × 32 tiles of 2 KiB, and writes 64 of 4 KiB. */
#define EXAMPLE_READS G_GUINT64_CONSTANT (1048576)
#define EXAMPLE_WRITES G_GUINT64_CONSTANT (262144)

static SpDocument *
open_edited_example (const char *old, const char *new, GError **error)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autofree char *text = sp_test_replace_all (example, old, new);

  return sp_test_artifact_try_open (text, error);
}

static void
test_trips_count_their_most (void)
{
  g_autoptr (SpDocument) document
      = open_edited_example ("{\"Const\":4}", "{\"Trip\":{\"trip\":0,\"max\":12}}", NULL);

  g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, 3 * EXAMPLE_READS + EXAMPLE_WRITES);
}

static void
test_unknown_variants_are_noted (void)
{
  g_autoptr (SpDocument) document
      = open_edited_example ("\"ReadBarrier\"", "{\"Prefetch\":{\"at\":[1.5]}},\"hint\":{}", NULL);
  const GPtrArray *notices = sp_document_get_info (document)->notices;

  g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, EXAMPLE_READS + EXAMPLE_WRITES);
  g_assert_cmpuint (notices->len, ==, 1);
  sp_assert_contains (notices->pdata[0], "Prefetch");
}

static void
test_sram_is_not_memory (void)
{
  g_autoptr (SpDocument) document
      = open_edited_example ("\"Dram\",\"init\":\"Zero\"", "\"Sram\",\"init\":\"Zero\"", NULL);

  g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, EXAMPLE_READS);
}

static void
test_targets (void)
{
  static const struct
  {
    const char *mesh;
    const char *target;
    guint width;
  } cases[] = {
    { "{\"x\":13,\"y\":10}", "blackhole", 13 }, { "{\"x\":40,\"y\":26}", "sn50", 40 },
    { "{\"x\":8,\"y\":9}", "n150", 8 },         { "{\"x\":8,\"y\":10}", "galaxy", 8 },
    { "{\"x\":30,\"y\":30}", "sn50", 30 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpDocument) document = open_edited_example ("{\"x\":8,\"y\":8}", cases[i].mesh, NULL);

      g_assert_cmpuint (sp_document_get_target (document)->mesh_width, ==, cases[i].width);
      sp_assert_contains (sp_document_get_info (document)->assumptions->pdata[0], cases[i].target);
      sp_assert_codes (document, SP_SEVERITY_ERROR, "");
    }
}

/* One buffer of 64 KiB a page, on the compiler's mesh for a GPU or an FPGA. */
static void
test_larger_variants (void)
{
  static const struct
  {
    guint width;
    guint n_pages;
    guint64 site_bytes;
    const char *errors;
  } cases[] = {
    { 448, 1, 101376, "" },
    { 448, 2, 101376, "MemoryExceeded" },
    { 1, 8, 524288, "" },
    { 1, 9, 1495040, "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'tile':{'rows':256,'cols':256},'tensors':[],'stages':[],'edges':[],'buffers':[{'dtype':'Int8',"
          "'kind':{'Interm':{'depth_pages':%u,'page_tiles':1}},'site':{'x':0,'y':0}}],"
          "'placement':{'mesh':{'x':%u,'y':1},'site_of':[],'engine_of':[]}}",
          cases[i].n_pages, cases[i].width);
      g_autoptr (SpDocument) document = sp_test_artifact_open (g_strdelimit (text, "'", '"'));

      g_assert_cmpuint (sp_document_get_target (document)->stated.site_memory_bytes, ==, cases[i].site_bytes);
      sp_assert_codes (document, SP_SEVERITY_ERROR, cases[i].errors);
    }
}

/* Each stage is on a site of its own, and has the id before that of its producer. */
static void
test_chain_listed_backwards (void)
{
  const guint n_stages = 100;
  g_autoptr (GString) stages = g_string_new (NULL);
  g_autoptr (GString) edges = g_string_new (NULL);
  g_autoptr (GString) sites = g_string_new (NULL);

  for (guint i = 0; i < n_stages; i++)
    {
      g_string_append_printf (sites, ",{'x':%u,'y':0}", i);
      g_string_append_printf (
          stages, ",{'name':'s','kind':{'Compute':'Relu'},'ins':[],'outs':[],'site':{'x':%u,'y':0}}", i);
      if (i > 0)
        g_string_append_printf (edges, ",{'from':%u,'buffer':0,'to':[%u],'handshake':'Fifo'}", i, i - 1);
    }

  g_autofree char *text = g_strdup_printf (
      "{'tile':{'rows':32,'cols':32},'tensors':[],'stages':[%s],'edges':[%s],'buffers':[{'dtype':'Int8',"
      "'kind':{'Interm':{'depth_pages':1,'page_tiles':1}},'site':{'x':0,'y':0}}],"
      "'placement':{'mesh':{'x':448,'y':1},'site_of':[%s],'engine_of':[]}}",
      stages->str + 1, edges->str + 1, sites->str + 1);
  g_autoptr (SpDocument) document = sp_test_artifact_open (g_strdelimit (text, "'", '"'));
  const SpWorkload *workload = sp_document_get_workload (document);

  g_assert_cmpuint (sp_workload_get_n_flows (workload), ==, n_stages - 1);
  for (guint i = 0; i < n_stages - 1; i++)
    g_assert_false (sp_workload_flow (workload, i)->is_carried);
}

static void
test_far_pins (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autoptr (GBytes) bytes = g_bytes_new_static (example, strlen (example));
  g_autoptr (SpDocument) document = open_edited_example ("\"chip\":1", "\"chip\":299", NULL);
  g_autoptr (SpTarget) one_chip = sp_target_load ("n150", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (sp_document_get_target (document)->stated.n_chips, ==, 300);
  g_assert_null (sp_artifact_read (bytes, NULL, one_chip, NULL, NULL, &error));
  sp_assert_contains (error->message, "“x_c1” is pinned to chip 1");
}

static void
test_new_top_level_keys (void)
{
  g_autofree char *example = sp_test_artifact_load_example ();
  g_autofree char *text = g_strconcat ("{\"flows\":[],\"tasks\":1,\"phases\":2,", example + 1, NULL);
  g_autofree char *path = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (SpDocument) document = NULL;

  g_close (g_file_open_tmp ("siteplan-XXXXXX.json", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  file = g_file_new_for_path (path);
  document = sp_document_open (file, NULL, NULL, NULL);
  g_unlink (path);
  g_assert_nonnull (document);
  g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, EXAMPLE_READS + EXAMPLE_WRITES);
}

static void
test_small_envelopes (void)
{
  static const char *const headings[] = { "\"version\":1", "\"version\":2,\"lane\":\"spatial\"" };
  g_autofree char *example = sp_test_artifact_load_example ();

  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    {
      g_autofree char *text = g_strdup_printf ("{\"program\":%s,\"schema\":\"logos.spatial.neutral\",%s}",
                                               example, headings[i]);
      g_autoptr (SpDocument) document = sp_test_artifact_open (text);

      g_assert_cmpuint (get_total (document, SP_TOTAL_MEMORY_BYTES), ==, EXAMPLE_READS + EXAMPLE_WRITES);
    }
}

static void
test_other_json_is_refused (void)
{
  static const char *const cases[][2] = {
    { "{\"schema\":\"logos.spatial.neutral\",\"version\":2,\"lane\":\"grid\",\"grid\":{}}", "“grid”" },
    { "{\"schema\":\"logos.spatial.neutral\",\"version\":3,\"lane\":\"spatial\",\"program\":7}",
      "version 3" },
    { "{\"schema\":\"logos.other\",\"version\":2}", "“logos.other”" },
    { "{\"units\":[],\"routes\":[]}", "“units”, “routes”" },
    { "{\"schema\":{},\"version\":\"1.0\"}", "“schema”, “version”" },
    { "{}", "an empty object" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_test_artifact_try_open (cases[i][0], &error));
      g_assert_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED);
      sp_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_bad_programs_are_refused (void)
{
  static const struct
  {
    const char *old;
    const char *new;
    SpError code;
    const char *message;
  } cases[] = {
    { "{\"Const\":4}", "{\"Const\":18446744073709551615}", SP_ERROR_LIMIT, "2^64" },
    { "{\"Const\":4}", "{\"Const\":1125899906842624}", SP_ERROR_LIMIT, "2^64" },
    { "{\"x\":8,\"y\":8}", "{\"x\":65535,\"y\":65535}", SP_ERROR_LIMIT, "placement.mesh" },
    { "{\"x\":4,\"y\":1}", "{\"x\":65536,\"y\":1}", SP_ERROR_INVALID, ".x" },
    { "{\"x\":4,\"y\":1}", "{\"x\":4}", SP_ERROR_INVALID, "“y”" },
    { "\"to\":[2]", "\"to\":[99]", SP_ERROR_INVALID, "edges[0]" },
    { "\"tensor\":4,\"at\"", "\"tensor\":5,\"at\"", SP_ERROR_INVALID, "schedule.programs[8]" },
    { "{\"id\":1,\"name\":\"x_c0\"", "{\"id\":2,\"name\":\"x_c0\"", SP_ERROR_INVALID, "tensors[1].id" },
    { "\"ReadBarrier\"", "\"ReadTiles\"", SP_ERROR_INVALID, "ReadTiles" },
    { "\"placement\":", "\"placement\":null,\"was\":", SP_ERROR_UNSUPPORTED, "placed program" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (open_edited_example (cases[i].old, cases[i].new, &error));
      sp_assert_contains (error->message, cases[i].message);
      g_assert_error (error, SP_ERROR, (int) cases[i].code);
    }
}

/* Each run damages one byte of the structure. Whatever opens must also check and write. */
static void
test_damage_never_crashes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  g_autofree char *example = sp_test_artifact_load_example ();

  for (guint i = 0; i < 150; i++)
    {
      g_autofree char *text = g_strdup (example);
      g_autoptr (GError) error = NULL;
      g_autoptr (SpDocument) document = NULL;
      g_autofree char *written = NULL;

      text[g_rand_int_range (rand, 0, (gint32) strlen (text))] = "09z"[i % 3];
      document = sp_test_artifact_try_open (text, &error);
      g_assert_true ((document == NULL) == (error != NULL));
      if (document == NULL)
        continue;
      g_ptr_array_unref (sp_document_check (document));
      written = sp_test_artifact_write (document, SP_FORMAT_ARTIFACT);
      g_assert_cmpstr (written, ==, text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/artifact/read/samples-have-their-known-traffic-and-no-problems", test_samples);
  g_test_add_func ("/artifact/read/key-order-and-layout-change-nothing", test_sorted_keys);
  g_test_add_func ("/artifact/read/stages-alone-give-the-schedules-traffic", test_no_schedule);
  g_test_add_func ("/artifact/read/barriers-make-phases", test_barriers_make_phases);
  g_test_add_func ("/artifact/read/trips-count-their-most", test_trips_count_their_most);
  g_test_add_func ("/artifact/read/unknown-variants-are-noted", test_unknown_variants_are_noted);
  g_test_add_func ("/artifact/read/sram-is-not-memory", test_sram_is_not_memory);
  g_test_add_func ("/artifact/read/the-mesh-chooses-the-target", test_targets);
  g_test_add_func ("/artifact/read/sites-grow-to-the-compilers-larger-variants", test_larger_variants);
  g_test_add_func ("/artifact/read/the-target-holds-every-pinned-tensor", test_far_pins);
  g_test_add_func ("/artifact/read/new-top-level-keys-do-not-disguise-it", test_new_top_level_keys);
  g_test_add_func ("/artifact/read/small-envelopes-open", test_small_envelopes);
  g_test_add_func ("/artifact/read/a-chain-waits-in-any-order", test_chain_listed_backwards);
  g_test_add_func ("/artifact/read/other-json-is-refused-by-name", test_other_json_is_refused);
  g_test_add_func ("/artifact/read/bad-programs-are-refused-with-the-place", test_bad_programs_are_refused);
  g_test_add_func ("/artifact/read/damage-never-crashes", test_damage_never_crashes);
  return g_test_run ();
}
