#include "model/formats/tenstorrent/descriptors/sp-descriptor.h"
#include "tests/machines/sp-test-machines.h"
#include "tests/support/sp-test-data.h"

#define TWO_CHIPS "arch: {0: Wormhole, 1: wormhole_b0}\n"
#define NO_CABLES "ethernet_connections: []\n"
#define SOC "grid: {x_size: 3, y_size: 2}\narch_name: WORMHOLE_B0\n"

static SpTarget *
read_text (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return sp_descriptor_read (bytes, "machine", NULL, error);
}

static void
assert_refused (const char *text, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_text (text, &error));
  sp_test_assert_mentions (error->message, words);
}

/* "0: y=7,11; 1: y=1" */
static char *
describe_harvesting (const SpTarget *target)
{
  GString *text = g_string_new (NULL);

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    for (guint i = 0, n_lines = 0; i < target->stated.harvested->len; i++)
      {
        const SpHarvestedLine *line = &g_array_index (target->stated.harvested, SpHarvestedLine, i);

        if (line->chip == chip && n_lines++ == 0)
          g_string_append_printf (text, "%s%u: %c=%u", text->len > 0 ? "; " : "", chip, "xy"[line->is_row],
                                  line -> line);
        else if (line->chip == chip)
          g_string_append_printf (text, ",%u", line->line);
      }

  return g_string_free (text, FALSE);
}

/* "0-1:2 0-2:2" */
static char *
describe_cables (const SpTarget *target)
{
  GString *text = g_string_new (NULL);

  for (guint pair = 0; pair < target->stated.n_chips * target->stated.n_chips; pair++)
    {
      guint low = pair / target->stated.n_chips;
      guint high = pair % target->stated.n_chips;
      guint count = 0;

      for (guint i = 0; i < target->stated.chip_links->len; i++)
        {
          const SpChipId *chips = g_array_index (target->stated.chip_links, SpChipLink, i).chips;

          count += MIN (chips[0], chips[1]) == low && MAX (chips[0], chips[1]) == high;
        }

      if (count > 0)
        g_string_append_printf (text, "%s%u-%u:%u", text->len > 0 ? " " : "", low, high, count);
    }

  return g_string_free (text, FALSE);
}

static SpTarget *
load_data (const char *folder, const char *stem, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.yaml", folder, stem);

  return sp_target_load (path, error);
}

static void
check_row (const char *folder, GStrv cells)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = load_data (folder, cells[0], &error);
  g_autoptr (GRegex) masks = g_regex_new ("[0-9]+ -> |none", 0, 0, NULL);

  g_test_message ("%s", cells[0]);
  if (g_str_has_prefix (cells[0], "grayskull"))
    sp_test_assert_mentions (error->message, "Grayskull");
  else if (g_strv_length (cells) > 3)
    {
      g_assert_no_error (error);
      g_assert_cmpuint (target->stated.n_chips, ==, g_ascii_strtoull (cells[2], NULL, 10));
      g_assert_cmpuint (target->stated.stubs->len, ==, g_ascii_strtoull (cells[10], NULL, 10));
    }
  else
    {
      g_autofree char *cables = describe_cables (target);
      g_autofree char *harvesting = describe_harvesting (target);
      g_autofree char *lines = g_regex_replace_literal (masks, cells[2], -1, 0, "", 0, NULL);

      g_assert_cmpstr (*cables != '\0' ? cables : "-", ==, cells[1]);
      g_assert_cmpstr (harvesting, ==, lines);
    }
}

static void
test_real_clusters (void)
{
  g_autofree char *tables = sp_test_data_path ("descriptors/expected.md");
  g_autofree char *folder = tables != NULL ? sp_test_data_path ("descriptors/cluster") : NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  guint n_rows = 0;

  if (folder == NULL)
    return;

  g_assert_true (g_file_get_contents (tables, &text, NULL, NULL));
  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], "| ") && !g_str_has_prefix (lines[i], "| file"))
      {
        g_autofree char *inside = g_strndup (lines[i] + 2, strlen (lines[i]) - 4);
        g_auto (GStrv) cells = g_strsplit (inside, " | ", -1);

        check_row (folder, cells);
        n_rows++;
      }

  g_assert_cmpuint (n_rows, >=, 28);
}

static void
assert_same_items (GArray *a, GArray *b)
{
  guint size = g_array_get_element_size (a);

  g_assert_cmpmem (a->data, a->len * size, b->data, b->len * size);
}

static void
assert_same_chip (const char *folder, const char *stem, const char *name)
{
  g_autoptr (SpTarget) described = load_data (folder, stem, NULL);
  g_autoptr (SpTarget) built_in = sp_target_load (name, NULL);

  assert_same_items (described->stated.columns, built_in->stated.columns);
  assert_same_items (described->stated.rows, built_in->stated.rows);
  g_assert_cmpuint (described->stated.site_memory_bytes, ==, built_in->stated.site_memory_bytes);
  assert_same_items (described->stated.bank_ports, built_in->stated.bank_ports);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    assert_same_items (described->stated.tiles[kind], built_in->stated.tiles[kind]);
}

static void
test_real_chips (void)
{
  static const struct
  {
    const char *stem;
    guint n_sites;
  } others[] = { { "blackhole_simulation_1x2", 2 }, { "grayskull_10x12", 120 }, { "wormhole_b0_1x1", 1 } };
  g_autofree char *folder = sp_test_data_path ("descriptors/soc");
  g_autoptr (GError) error = NULL;

  if (folder == NULL)
    return;

  assert_same_chip (folder, "wormhole_b0_8x10", "wormhole");
  assert_same_chip (folder, "blackhole_140_arch", "blackhole");
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autoptr (SpTarget) target = load_data (folder, others[i].stem, NULL);

      g_assert_cmpuint (sp_target_n_site_indices (target), ==, others[i].n_sites);
    }

  g_assert_null (load_data (folder, "quasar_32_arch", &error));
  sp_test_assert_mentions (error->message, "inside the 8 × 4 grid, found “8-2”");
}

static void
test_real_t3k (void)
{
  g_autofree char *folder = sp_test_data_path ("descriptors/cluster");
  g_autoptr (SpTarget) described = folder != NULL ? load_data (folder, "t3k_cluster_desc", NULL) : NULL;
  g_autoptr (SpTarget) built_in = sp_target_load ("t3k", NULL);

  if (folder == NULL)
    return;

  assert_same_items (described->stated.chip_positions, built_in->stated.chip_positions);
  for (guint i = 0; i < described->stated.chip_links->len; i++)
    {
      const SpChipLink *cable = &g_array_index (described->stated.chip_links, SpChipLink, i);
      guint n_matches = 0;

      for (guint j = 0; j < built_in->stated.chip_links->len; j++)
        {
          const SpChipLink *other = &g_array_index (built_in->stated.chip_links, SpChipLink, j);

          n_matches += other->chips[0] == cable->chips[0] && other->chips[1] == cable->chips[1]
                       && sp_router_equal (other->ports[0], cable->ports[0])
                       && sp_router_equal (other->ports[1], cable->ports[1]);
        }
      g_assert_cmpuint (n_matches, ==, 1);
    }
}

static void
test_masks (void)
{
  g_autoptr (SpTarget) wormhole
      = read_text (TWO_CHIPS NO_CABLES "harvesting: {0: &h {harvest_mask: 544}, 1: *h}", NULL);
  g_autoptr (SpTarget) blackhole = read_text (
      "arch: {5: BLACKHOLE}\n" NO_CABLES "harvesting: {5: {harvest_mask: 0xc0, dram_harvesting_mask: 8}}",
      NULL);
  g_autofree char *rows = describe_harvesting (wormhole);
  g_autofree char *columns = describe_harvesting (blackhole);

  g_assert_cmpstr (rows, ==, "0: y=7,11; 1: y=7,11");
  g_assert_cmpstr (columns, ==, "0: x=7,10");
  g_assert_cmpuint (blackhole->stated.banks->len, ==, 7);
}

static void
test_positions (void)
{
  g_autoptr (SpTarget) shelves = read_text (
      "arch: {0: Wormhole, 1: Wormhole, 2: Wormhole}\nchips: {0: [0,0,0,0], 1: [0,0,0,1], 2: [1,0,0,1]}\n"
      "ethernet_connections: [[{chip: 0, chan: 0}, {chip: 2, chan: 0}]]",
      NULL);
  g_autoptr (SpTarget) clashing = read_text (TWO_CHIPS NO_CABLES "chips: {0: [0,0,0,0], 1: [0,0,0,0]}", NULL);
  static const SpChipPosition expected[] = { { 2, 0 }, { 0, 0 }, { 1, 0 } };

  g_assert_cmpuint (shelves->stated.chip_positions->len, ==, G_N_ELEMENTS (expected));
  g_assert_cmpmem (shelves->stated.chip_positions->data, sizeof expected, expected, sizeof expected);
  g_assert_cmpuint (clashing->stated.chip_positions->len, ==, 0);
}

static void
test_holes (void)
{
  g_autoptr (SpTarget) target = read_text (SOC "functional_workers: [0-0, 2-0, 0-1]\ndram: [[1-0]]", NULL);

  g_assert_true (sp_target_is_available (target, (SpSite){ 1, 0, 0 }));
  g_assert_false (sp_target_is_available (target, (SpSite){ 1, 1, 0 }));
}

static void
test_bad_descriptors (void)
{
  assert_refused ("", "expected a target");
  assert_refused ("arch: {0: Wormhole", "not valid YAML");
  assert_refused ("arch: {0: Quasar}", "line 1, column 11: there is no grid for the architecture “Quasar”");
  assert_refused ("arch: {0: Wormhole, 1: Blackhole}", "must be alike");
  assert_refused ("arch: {0: Wormhole, 0: Wormhole}", "appears twice");
  assert_refused ("arch: {0: Wormhole, 0x0: Wormhole}", "appears twice");
  assert_refused ("arch: [Wormhole]", "expected a map, found a list");
  assert_refused (TWO_CHIPS, "“ethernet_connections” is missing");
  assert_refused (TWO_CHIPS "---\n" TWO_CHIPS, "found a second");
  assert_refused (TWO_CHIPS "ethernet_connections: [[{chip: 0, chan: 0}]]", "two ends");
  assert_refused (TWO_CHIPS "ethernet_connections: [[{chip: 0, chan: 16}, {chip: 1, chan: 0}]]",
                  "from 0 to 15");
  assert_refused (TWO_CHIPS "ethernet_connections: [[{chip: 0, chan: 0}, {chip: 2, chan: 0}]]",
                  "chip 2 is not listed");
  assert_refused (TWO_CHIPS "ethernet_connections: [&c [{chip: 0, chan: 0}, {chip: 1, chan: 0}], *c]",
                  "already has a cable");
  assert_refused (TWO_CHIPS NO_CABLES "harvesting: {0: {harvest_mask: 1024}}", "line 3, column 32");
  assert_refused (SOC "functional_workers: [0-0]\ndram: [[0-0]]", "listed twice");
  assert_refused (SOC "functional_workers: []", "at least one worker");
}

static void
test_limits (void)
{
  g_autofree char *deep = g_strnfill (100000, '[');
  g_autoptr (GString) multiplying = g_string_new ("a0: &a0 [x, x]\n");
  g_autoptr (SpTarget) target = NULL;

  assert_refused (deep, "nest at most");

  /* 2^70 values, if anything expanded them. */
  for (guint i = 1; i < 70; i++)
    g_string_append_printf (multiplying, "a%u: &a%u [*a%u, *a%u]\n", i, i, i - 1, i - 1);
  target = read_text (g_string_append (multiplying, TWO_CHIPS NO_CABLES)->str, NULL);
  g_assert_cmpuint (target->stated.n_chips, ==, 2);

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (multiplying, "b%u: *a0\n", i);
  assert_refused (multiplying->str, "anchors and aliases");
}

static void
test_harvested_channels (void)
{
  g_autoptr (SpTarget) alike = sp_target_load (sp_test_get_sample ("blackhole-channels.yaml"), NULL);
  g_autoptr (SpTarget) unlike = read_text (
      "arch: {0: blackhole, 1: blackhole}\nethernet_connections: [[{chip: 0, chan: 0}, {chip: 1, chan: 0}]]\n"
      "harvesting: {0: {harvest_mask: 0, eth_harvesting_mask: 1}, 1: {harvest_mask: 0, eth_harvesting_mask: "
      "3}}",
      NULL);
  const SpChipLink *links = &g_array_index (alike->stated.chip_links, SpChipLink, 0);
  const SpChipLink *link = &g_array_index (unlike->stated.chip_links, SpChipLink, 0);

  g_assert_true (links[0].ports[0].x == 3 && links[0].ports[1].x == 4);
  g_assert_true (links[1].ports[0].x == 12 && links[1].ports[1].x == 10);
  g_assert_cmpuint (g_array_index (alike->stated.tiles[SP_TILE_ETHERNET], SpRouter, 7).x, ==, 12);
  g_assert_true (link->ports[0].x == 16 && link->ports[1].x == 2);
}

static void
test_json (void)
{
  g_autoptr (SpTarget) target = sp_target_load (sp_test_get_sample ("soc-descriptor.json"), NULL);

  g_assert_true (target->mesh_width == 3 && target->mesh_height == 2);
  g_assert_cmpuint (target->stated.banks->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/descriptors/real-clusters-have-their-chips-cables-and-harvesting", test_real_clusters);
  g_test_add_func ("/descriptors/real-chips-agree-with-the-built-in-ones", test_real_chips);
  g_test_add_func ("/descriptors/the-built-in-t3k-is-cabled-like-a-real-one", test_real_t3k);
  g_test_add_func ("/descriptors/mask-bits-count-lines-in-ascending-order", test_masks);
  g_test_add_func ("/descriptors/shelves-stand-side-by-side", test_positions);
  g_test_add_func ("/descriptors/a-hole-among-workers-is-reserved", test_holes);
  g_test_add_func ("/descriptors/a-bad-descriptor-gets-its-place-and-cause", test_bad_descriptors);
  g_test_add_func ("/descriptors/nesting-and-aliases-are-bounded", test_limits);
  g_test_add_func ("/descriptors/blackhole-s-channels-count-the-tiles-that-are-left",
                   test_harvested_channels);
  g_test_add_func ("/descriptors/an-soc-descriptor-may-be-json", test_json);
  return g_test_run ();
}
