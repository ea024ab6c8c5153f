#include "tests/support/sp-test-data.h"

char *
sp_test_data_path (const char *relative_path)
{
  const char *root = g_getenv ("SITEPLAN_TEST_DATA");
  g_autofree char *own = g_test_build_filename (G_TEST_DIST, "formats", relative_path, NULL);
  g_autofree char *path = root != NULL
                              ? g_build_filename (root, relative_path, NULL)
                              : g_test_build_filename (G_TEST_DIST, "../../shared/data", relative_path, NULL);

  if (g_file_test (own, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&own);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  g_test_skip_printf ("the optional test data has no %s", relative_path);
  return NULL;
}
