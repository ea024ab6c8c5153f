/* Replays the fuzzer's seeds, whole and cut short, through its harness, whose assertions are the test. */
#include "model/formats/sp-format-table.h"
#include "tests/fuzz/fuzz-readers.h"

#define N_CUTS 4

static char *
find_seeds (const char *mode)
{
  if (g_str_equal (mode, "document"))
    return g_test_build_filename (G_TEST_DIST, "formats/cases", NULL);
  if (g_str_equal (mode, "target"))
    return g_test_build_filename (G_TEST_DIST, "../data/targets", NULL);

  return g_test_build_filename (G_TEST_DIST, "fuzz/seeds", mode, NULL);
}

static void
test_mode (gconstpointer mode)
{
  g_autofree char *folder = find_seeds (mode);
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) seeds = g_dir_open (folder, 0, &error);

  g_assert_no_error (error);
  g_setenv ("SITEPLAN_FUZZ_MODE", mode, TRUE);
  for (const char *name; (name = g_dir_read_name (seeds)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *seed = NULL;
      gsize length;

      g_assert_true (g_file_get_contents (path, &seed, &length, NULL));
      for (guint cut = 0; cut <= N_CUTS; cut++)
        LLVMFuzzerTestOneInput ((const guint8 *) seed, length * cut / N_CUTS);
    }
}

static void
add_mode (const char *mode)
{
  g_autofree char *path = g_strconcat ("/fuzz/seeds/", mode, NULL);

  g_test_add_data_func (path, mode, test_mode);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* So every reader must have seeds. */
  for (const SpFileFormat *const *row = sp_file_formats; *row != NULL; row++)
    if ((*row)->read != NULL || (*row)->read_target != NULL)
      add_mode ((*row)->name);
  add_mode ("placement");
  add_mode ("fabric");
  add_mode ("model");

  return g_test_run ();
}
