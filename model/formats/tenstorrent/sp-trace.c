#include "model/formats/tenstorrent/sp-trace.h"

#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/sp-replay.h"
#include "model/io/sp-input.h"

SpDocument *
sp_trace_read (SpJsonReader *json, GFile *file, SpTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autoptr (SpReplay) replay = sp_replay_new (target, folder, cancellable);

  return sp_replay_read (replay, json, NULL, error) ? sp_replay_finish (replay, error) : NULL;
}

/* Which of a folder's files are its traces: those of the best rank that any has. */
typedef enum
{
  RANK_NO_TRACE,
  RANK_COMBINED, /* repeats the others, and may be cut short */
  RANK_ANY_NAME,
  RANK_PROFILER_NAME,
} Rank;

static Rank
rank_file (const char *name)
{
  gboolean is_json = g_str_has_suffix (name, ".json") || g_str_has_suffix (name, ".json.gz");

  if (!is_json || name[0] == '.' || g_str_has_prefix (name, "topology.")
      || strstr (name, ".siteplan.") != NULL || strstr (name, ".placement.") != NULL)
    return RANK_NO_TRACE;
  if (strstr (name, "combined") != NULL || strstr (name, "merged") != NULL)
    return RANK_COMBINED;

  return g_str_has_prefix (name, "noc_trace") ? RANK_PROFILER_NAME : RANK_ANY_NAME;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GPtrArray *
list_traces (GFile *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, cancellable, error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  Rank best = RANK_COMBINED;

  for (GFileInfo *info = NULL;;)
    {
      Rank rank;

      if (children == NULL || !g_file_enumerator_iterate (children, &info, NULL, cancellable, error))
        return NULL;
      if (info == NULL)
        break;

      rank = rank_file (g_file_info_get_name (info));
      if (rank > best)
        g_ptr_array_set_size (names, 0);
      if (rank >= best)
        g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
      best = MAX (best, rank);
    }

  if (names->len == 0)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                           _ ("expected a folder of NoC traces, found no .json file that could be one"));
      return NULL;
    }

  g_ptr_array_sort (names, compare_names);
  return g_steal_pointer (&names);
}

static gboolean
replay_file (SpReplay *replay, GFile *file, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  g_autoptr (SpJsonReader) json = input != NULL ? sp_input_read_json (input, error) : NULL;

  return json != NULL && sp_replay_read (replay, json, name, error);
}

SpDocument *
sp_trace_read_folder (GFile *folder,
                      SpTarget *target,
                      SpProgress *progress,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GPtrArray) names = list_traces (folder, cancellable, error);
  g_autoptr (SpReplay) replay = sp_replay_new (target, folder, cancellable);

  if (names == NULL)
    return NULL;

  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, names->pdata[i]);
      g_autofree char *name = g_filename_display_name (names->pdata[i]);

      if (!replay_file (replay, file, name, cancellable, error))
        {
          g_prefix_error (error, "%s: ", name);
          return NULL;
        }
      sp_progress_set (progress, (i + 1.0) / names->len);
    }

  return sp_replay_finish (replay, error);
}

static SpDocument *
read_trace (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  return json != NULL ? sp_trace_read (json, sp_input_get_file (input), target,
                                       sp_input_get_cancellable (input), error)
                      : NULL;
}

static SpMatch
probe_trace (const SpProbe *probe)
{
  gboolean is_table
      = sp_input_has_extension (probe->input, ".csv") || sp_input_has_extension (probe->input, ".tsv");

  /* A table's title can start with a bracket too. */
  return sp_probe_matches (probe, is_table ? "^\\[\\s*[]{]" : "^\\[", 0) ? SP_MATCH_STRONG : SP_MATCH_NONE;
}

const SpFileFormat sp_format_trace = {
  .name = "trace",
  .description = N_ ("a NoC trace"),
  .probe = probe_trace,
  .read = read_trace,
};
