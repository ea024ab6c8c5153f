#include "model/formats/native/sp-target-names.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-target-json.h"
#include "model/target/sp-target-edit.h"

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

/* A number that is left out is 1. */
static guint
fetch_number (const GMatchInfo *match, const char *group)
{
  g_autofree char *digits = g_match_info_fetch_named (match, group);

  return digits == NULL || *digits == '\0' ? 1 : (guint) MIN (g_ascii_strtoull (digits, NULL, 10), G_MAXINT);
}

static SpWiring
fetch_wiring (const GMatchInfo *match)
{
  g_autofree char *word = g_match_info_fetch_named (match, "word");
  guint count = fetch_number (match, "count");
  guint n_chips = (guint) MIN ((guint64) count * fetch_number (match, "rows"), G_MAXINT);

  switch (word != NULL ? g_ascii_tolower (*word) : '\0')
    {
    case 'r':
      return (SpWiring){ SP_TOPOLOGY_RING, n_chips, 0 };
    case 's':
      return (SpWiring){ SP_TOPOLOGY_SWITCHED, n_chips, 0 };
    case 'g':
      return (SpWiring){ SP_TOPOLOGY_GRID, n_chips, count };
    case 't':
      return (SpWiring){ SP_TOPOLOGY_TORUS, n_chips, count };
    default:
      return (SpWiring){ SP_TOPOLOGY_LINE, n_chips, 0 };
    }
}

static SpTarget *
load_shorthand (const char *name, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new ("^mesh:(?<width>[0-9]+)(?:x|×)(?<height>[0-9]+)"
                                          "(?:(?::(?<word>ring|switch|line))?:(?<count>[0-9]+)"
                                          "|:(?<word>grid|torus):(?<count>[0-9]+)(?:x|×)(?<rows>[0-9]+))?\\z",
                                          G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *quoted = sp_spelling_quote (name);
  SpTarget *target;

  if (!g_regex_match (regex, name, 0, &match))
    {
      g_set_error (
          error, SP_ERROR, SP_ERROR_INVALID,
          _ ("expected mesh:WxH, alone or followed by :N, :ring:N, :grid:AxB, :torus:AxB or :switch:N, "
             "such as mesh:8x8:torus:4x2, found %s"),
          quoted);
      return NULL;
    }

  target = sp_target_new_wired (fetch_number (match, "width"), fetch_number (match, "height"),
                                fetch_wiring (match), error);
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
