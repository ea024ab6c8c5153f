#include "tests/support/sp-test-folder.h"

static char *folder;

static void
remove_folder (gpointer unused)
{
  const char *argv[] = { "rm", "-rf", folder, NULL };

  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_clear_pointer (&folder, g_free);
}

const char *
sp_test_get_folder (void)
{
  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("siteplan-test-XXXXXX", NULL);
      g_assert_nonnull (folder);
      g_test_queue_destroy (remove_folder, NULL);
    }

  return folder;
}
