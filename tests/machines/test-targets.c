#include "model/formats/native/sp-target-json.h"
#include "model/formats/sp-target-load.h"

typedef struct
{
  const char *name;
  guint n_chips;
  guint width;
  guint height;
  guint n_cables;
  SpInterconnect transport;
} Facts;

static const Facts built_in[] = {
  { "blackhole", 1, 14, 10, 0, SP_INTERCONNECT_MULTICAST_RECT },
  { "fabric", 1, 8, 8, 0, SP_INTERCONNECT_NEAREST_NEIGHBOUR },
  { "galaxy", 32, 8, 10, 208, SP_INTERCONNECT_MULTICAST_RECT },
  { "galaxy-torus", 32, 8, 10, 2 * 32 * 4, SP_INTERCONNECT_MULTICAST_RECT },
  { "gpu", 1, 448, 1, 0, SP_INTERCONNECT_GLOBAL_MEMORY },
  { "n150", 1, 8, 9, 0, SP_INTERCONNECT_MULTICAST_RECT },
  { "n300", 2, 8, 8, 2, SP_INTERCONNECT_MULTICAST_RECT },
  { "p100", 1, 12, 10, 0, SP_INTERCONNECT_MULTICAST_RECT },
  { "p150", 1, 12, 10, 0, SP_INTERCONNECT_MULTICAST_RECT },
  { "sn40l", 16, 40, 26, 120, SP_INTERCONNECT_CROSSBAR },
  { "sn50", 8, 40, 26, 28, SP_INTERCONNECT_CROSSBAR },
  { "t3k", 8, 8, 8, 20, SP_INTERCONNECT_MULTICAST_RECT },
  { "wormhole", 1, 8, 10, 0, SP_INTERCONNECT_MULTICAST_RECT },
};

static void
test_shapes (void)
{
  g_auto (GStrv) names = sp_target_list_built_in ();

  g_assert_cmpuint (g_strv_length (names), ==, G_N_ELEMENTS (built_in));
  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (names[i], NULL);

      g_assert_cmpstr (target->stated.name, ==, built_in[i].name);
      g_assert_cmpuint (target->stated.n_chips, ==, built_in[i].n_chips);
      g_assert_cmpuint (target->mesh_width, ==, built_in[i].width);
      g_assert_cmpuint (target->mesh_height, ==, built_in[i].height);
      g_assert_cmpuint (target->stated.chip_links->len, ==, built_in[i].n_cables);
      g_assert_cmpint (sp_target_get_transport (target), ==, built_in[i].transport);
    }
}

static void
test_sources (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (built_in[i].name, NULL);
      g_autofree char *description = sp_target_dup_description (target);
      g_auto (GStrv) sources = sp_target_dup_sources (target);

      g_assert_nonnull (description);
      g_assert_true (g_strv_contains ((const char *const *) sources, "assumed"));
    }
}

static void
test_wormhole_rates (void)
{
  static const char *const family[] = { "n150", "n300", "t3k", "galaxy", "galaxy-torus" };
  g_autoptr (SpTarget) chip = sp_target_load ("wormhole", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (family); i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (family[i], NULL);

      /* A Galaxy has its own time for an operation. */
      SpRates rates = target->stated.rates;

      rates.operation_cycles = chip->stated.rates.operation_cycles;
      g_assert_cmpmem (&rates, sizeof (SpRates), &chip->stated.rates, sizeof (SpRates));
    }
}

/* Takes @target. */
static char *
write_without_cables (SpTarget *target)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_target_unref (target);
  g_clear_pointer (&draft->name, g_free);
  g_clear_pointer (&draft->extra, g_free);
  g_array_set_size (draft->chip_links, 0);
  draft->accuracy[SP_PATTERN_DECODE] = (SpAccuracy){ 0 };
  sp_target_draft_write_json (draft, json, NULL);
  return g_strdup (sp_json_writer_get_text (json));
}

static void
test_galaxies (void)
{
  g_autofree char *open = write_without_cables (sp_target_load ("galaxy", NULL));
  g_autofree char *wrapped = write_without_cables (sp_target_load ("galaxy-torus", NULL));

  g_assert_cmpstr (wrapped, ==, open);
}

static void
test_n300_cables (void)
{
  g_autoptr (SpTarget) target = sp_target_load ("n300", NULL);
  static const SpRouter ports[2][2] = { { { 9, 6 }, { 9, 0 } }, { { 1, 6 }, { 1, 0 } } };

  for (guint i = 0; i < 2; i++)
    g_assert_cmpmem (g_array_index (target->stated.chip_links, SpChipLink, i).ports, sizeof ports[i],
                     ports[i], sizeof ports[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/targets/each-has-its-chips-sites-and-cables", test_shapes);
  g_test_add_func ("/targets/each-says-what-it-assumes", test_sources);
  g_test_add_func ("/targets/wormhole-machines-share-their-rates", test_wormhole_rates);
  g_test_add_func ("/targets/n300-joins-channels-8-and-9-to-0-and-1", test_n300_cables);
  g_test_add_func ("/targets/the-galaxies-differ-only-in-their-cables", test_galaxies);
  return g_test_run ();
}
