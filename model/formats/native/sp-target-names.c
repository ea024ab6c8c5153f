#include "model/formats/native/sp-target-names.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-target-json.h"

#define BUILT_IN_FOLDER "/org/siteplan/Siteplan/targets/"
#define MESH_PREFIX "mesh:"

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GStrv
sp_target_list_built_in (void)
{
  GStrv names = g_resources_enumerate_children (BUILT_IN_FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (guint i = 0; names[i] != NULL; i++)
    *strrchr (names[i], '.') = '\0';

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

/* NULL, with no error, if there is none of that name. */
static SpTarget *
load_built_in (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autofree char *path = g_strconcat (BUILT_IN_FOLDER, lower, ".json", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (SpInput) input = bytes != NULL ? sp_input_new_for_bytes (bytes) : NULL;
  SpTarget *target = input != NULL ? sp_target_read_file (input, NULL, NULL) : NULL;

  if (target != NULL)
    target->shorthand = g_steal_pointer (&lower);

  return target;
}

static gboolean
is_shorthand (const char *name)
{
  return g_ascii_strncasecmp (name, MESH_PREFIX, strlen (MESH_PREFIX)) == 0;
}

static SpTarget *
load_shorthand (const char *name, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("^mesh:([0-9]+)(?:x|×)([0-9]+)(?::([0-9]+))?\\z", name,
                                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
  g_autofree char *quoted = sp_spelling_quote (name);
  guint numbers[3] = { 0, 0, 1 };
  SpTarget *target;

  if (g_strv_length (parts) < 3)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("expected mesh:WxH or mesh:WxH:CHIPS, such as mesh:8x8:2, found %s"), quoted);
      return NULL;
    }

  for (guint i = 0; i < 3 && parts[i + 1] != NULL && *parts[i + 1] != '\0'; i++)
    numbers[i] = (guint) MIN (g_ascii_strtoull (parts[i + 1], NULL, 10), G_MAXINT);

  target = sp_target_new_mesh (numbers[0], numbers[1], numbers[2], error);
  if (target == NULL)
    g_prefix_error (error, "%s: ", quoted);

  return target;
}

static void
set_unknown_name (GError **error, const char *name)
{
  g_auto (GStrv) names = sp_target_list_built_in ();
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *quoted = sp_spelling_quote (name);
  g_autofree char *suggestion
      = sp_spelling_suggest (sp_spelling_find_nearest (name, (const char *const *) names, -1));

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
               _ ("there is no target %s (the names are %s, and mesh:WxH)%s"), quoted, list, suggestion);
}

SpTarget *
sp_target_load_named (const char *name, GError **error)
{
  SpTarget *target;

  if (is_shorthand (name))
    return load_shorthand (name, error);

  target = load_built_in (name);
  if (target == NULL)
    set_unknown_name (error, name);

  return target;
}

gboolean
sp_target_is_named (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_auto (GStrv) names = sp_target_list_built_in ();

  return is_shorthand (name) || g_strv_contains ((const char *const *) names, lower);
}
