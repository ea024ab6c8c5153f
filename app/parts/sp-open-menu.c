#include "app/parts/sp-open-menu.h"

#include "app/parts/sp-examples.h"

static void
append_file (GMenu *menu, const char *name, const char *uri)
{
  g_autoptr (GString) label = g_string_new (name);
  g_autoptr (GMenuItem) item = NULL;

  /* A single underscore would become a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.open-uri", "s", uri);
  g_menu_append_item (menu, item);
}

/* Compilers give their output the same name every time, so the folder is shown too. */
static char *
describe_recent_file (const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name = g_path_get_basename (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_build_filename (folder_name, name, NULL);
}

static void
list_recent_files (GMenu *menu, const char *key, GSettings *settings)
{
  g_auto (GStrv) uris = g_settings_get_strv (settings, key);

  g_menu_remove_all (menu);
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *name = describe_recent_file (uris[i]);

      append_file (menu, name, uris[i]);
    }
}

GMenuModel *
sp_open_menu_new (GSettings *settings)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) commands = g_menu_new ();
  g_autoptr (GMenu) recent = g_menu_new ();
  g_autoptr (GMenu) examples = g_menu_new ();

  g_menu_append (commands, _ ("Open Trace _Folder…"), "win.open-folder");
  g_menu_append (commands, _ ("Open Another O_peration…"), "win.show-operations");

  g_signal_connect_object (settings, "changed::recent-files", G_CALLBACK (list_recent_files), recent,
                           G_CONNECT_SWAPPED);
  list_recent_files (recent, "recent-files", settings);

  for (guint i = 0; i < G_N_ELEMENTS (sp_examples); i++)
    {
      g_autofree char *uri = g_strconcat (SP_EXAMPLES_URI, sp_examples[i].file, NULL);

      append_file (examples, _ (sp_examples[i].title), uri);
    }

  g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  g_menu_append_section (menu, _ ("Recent Files"), G_MENU_MODEL (recent));
  g_menu_append_section (menu, _ ("Examples"), G_MENU_MODEL (examples));
  return G_MENU_MODEL (menu);
}
