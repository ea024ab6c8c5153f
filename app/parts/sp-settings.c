#include "app/parts/sp-settings.h"

#include <glib/gi18n.h>

#define MAX_RECENT_FILES 8

static GSettingsSchema *
find_schema_in (const char *folder)
{
  GSettingsSchemaSource *source = g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);
  GSettingsSchema *schema = NULL;

  if (source == NULL)
    return NULL;

  schema = g_settings_schema_source_lookup (source, SP_APP_ID, FALSE);
  g_settings_schema_source_unref (source);
  return schema;
}

GSettings *
sp_settings_new (GError **error)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *program_folder = g_path_get_dirname (program != NULL ? program : ".");
  g_autoptr (GSettingsSchema) schema = find_schema_in (program_folder);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();

  if (schema == NULL)
    schema = find_schema_in (SP_SCHEMADIR);
  if (schema == NULL && system != NULL)
    schema = g_settings_schema_source_lookup (system, SP_APP_ID, TRUE);
  if (schema != NULL)
    return g_settings_new_full (schema, NULL, NULL);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("The settings schema is not installed. Run “glib-compile-schemas %s”."), SP_SCHEMADIR);
  return NULL;
}

void
sp_settings_add_recent_file (GSettings *settings, GFile *file)
{
  g_auto (GStrv) older = g_settings_get_strv (settings, "recent-files");
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[MAX_RECENT_FILES + 1] = { uri };
  guint n_uris = 1;

  for (guint i = 0; older[i] != NULL && n_uris < MAX_RECENT_FILES; i++)
    if (!g_str_equal (older[i], uri))
      uris[n_uris++] = older[i];

  g_settings_set_strv (settings, "recent-files", uris);
}
