#include "tests/support/sp-test-data.h"

char *
sp_test_data_path (const char *relative_path)
{
  g_autofree char *usual_root = g_test_build_filename (G_TEST_DIST, "../../shared/data", NULL);
  const char *root = g_getenv ("SITEPLAN_TEST_DATA") != NULL ? g_getenv ("SITEPLAN_TEST_DATA") : usual_root;
  g_autofree char *own = g_test_build_filename (G_TEST_DIST, "formats", relative_path, NULL);
  g_autofree char *path = g_build_filename (root, relative_path, NULL);

  if (g_file_test (own, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&own);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  /* A misspelt path must not pass for absent data. */
  if (g_file_test (root, G_FILE_TEST_IS_DIR))
    g_test_fail_printf ("the test data in %s has no %s", root, relative_path);
  else
    g_test_skip_printf ("the optional test data, with %s, is absent", relative_path);

  return NULL;
}
