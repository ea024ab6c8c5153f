#include "model/formats/tenstorrent/sp-trace.h"

#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/sp-replay.h"
#include "model/io/sp-input.h"

static gboolean
replay_file (SpReplay *replay, GFile *file, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  g_autoptr (SpJsonReader) json = input != NULL ? sp_input_read_json (input, error) : NULL;

  return json != NULL && sp_replay_read (replay, json, name, error);
}

SpDocument *
sp_trace_read_files (const GPtrArray *traces,
                     SpTarget *target,
                     SpProgress *progress,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (traces->pdata[0]);
  g_autoptr (SpReplay) replay = sp_replay_new (target, folder, cancellable);

  for (guint i = 0; i < traces->len; i++)
    {
      g_autofree char *basename = g_file_get_basename (traces->pdata[i]);
      g_autofree char *name = g_filename_display_name (basename);

      if (!replay_file (replay, traces->pdata[i], name, cancellable, error))
        {
          g_prefix_error (error, "%s: ", name);
          return NULL;
        }
      sp_progress_set (progress, (i + 1.0) / traces->len);
    }

  return sp_replay_finish (replay, error);
}

static SpDocument *
read_trace (SpInput *input, SpTarget *target, GError **error)
{
  GFile *file = sp_input_get_file (input);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autoptr (SpReplay) replay = sp_replay_new (target, folder, sp_input_get_cancellable (input));
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  return json != NULL && sp_replay_read (replay, json, NULL, error) ? sp_replay_finish (replay, error) : NULL;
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
