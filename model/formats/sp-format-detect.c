/* Shows a file to every format's probe. */
#include <glib/gi18n-lib.h>

#include "model/formats/sp-binary-kinds.h"
#include "model/formats/sp-format-table.h"

#define HEAD_BYTES 16384

/* Up to here every top-level key is weighed, so that an unknown one cannot disguise a file. */
#define THOROUGH_BYTES (4 << 20)

typedef struct
{
  const SpFileFormat *format;
  SpMatch match;
} Verdict;

static gboolean
holds (const SpFileFormat *format, SpWanted wanted)
{
  if (wanted == SP_WANT_WORKLOAD)
    return format->read != NULL;

  return wanted == SP_WANT_TARGET ? format->read_target != NULL
                                  : format->read_sites != NULL || format->has_sites;
}

static Verdict
judge (const SpProbe *probe, SpWanted wanted)
{
  Verdict best = { NULL, SP_MATCH_NONE };

  for (const SpFileFormat *const *row = sp_file_formats; *row != NULL; row++)
    {
      SpMatch match = (*row)->probe (probe);
      gboolean can_explain = wanted == SP_WANT_SITES ? (*row)->read_sites != NULL : holds (*row, wanted);

      if (match > best.match && (match > SP_MATCH_LAST_RESORT || can_explain))
        best = (Verdict){ *row, match };
    }

  return best;
}

static const SpFileFormat *
detect_object (SpProbe probe, SpWanted wanted, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (probe.input, error);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SpMatch enough = sp_input_get_size (probe.input) > THOROUGH_BYTES ? SP_MATCH_LIKELY : SP_MATCH_CERTAIN;

  if (json == NULL)
    return NULL;

  probe.keys = keys;
  sp_json_begin_object (json);
  for (const char *key; (key = sp_json_next_key (json)) != NULL; sp_json_skip (json))
    {
      g_hash_table_add (keys, g_strdup (key));
      if (judge (&probe, wanted).match >= enough)
        return judge (&probe, wanted).format;
    }

  return sp_json_reader_finish (json, error) ? judge (&probe, wanted).format : NULL;
}

static gboolean
check_is_text (GBytes *head, SpWanted wanted, GError **error)
{
  static const char *const what_opens[] = {
    [SP_WANT_WORKLOAD] = N_ ("a document, a trace or an artifact in JSON, an edge list or a matrix in CSV, "
                             "or a graph in DOT, GraphML, METIS or Matrix Market"),
    [SP_WANT_TARGET] = N_ ("a target file in JSON or a Tenstorrent descriptor"),
    [SP_WANT_SITES] = N_ ("a placement in JSON or CSV"),
  };
  g_autofree char *kind = sp_binary_describe (head);

  if (kind != NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("this is %s; Siteplan opens text: %s"), kind,
                 _ (what_opens[wanted]));

  return kind == NULL;
}

static const SpFileFormat *
detect (SpInput *input, SpWanted wanted, GError **error)
{
  g_autoptr (GBytes) marked = sp_input_read_head (input, HEAD_BYTES, error);
  g_autoptr (GBytes) bytes = marked != NULL ? sp_input_skip_mark (marked) : NULL;

  if (bytes == NULL || !check_is_text (bytes, wanted, error))
    return NULL;

  gsize length = g_bytes_get_size (bytes);
  g_autofree char *head = g_strchug (g_strndup (length > 0 ? g_bytes_get_data (bytes, NULL) : "", length));
  SpProbe probe = { input, head };

  if (*head == '{' || *head == '\0')
    return detect_object (probe, wanted, error);

  Verdict verdict = judge (&probe, wanted);

  /* The JSON reader says best what is wrong with a file that was meant to be JSON. */
  if (verdict.match <= SP_MATCH_LAST_RESORT && sp_input_has_extension (input, ".json"))
    return detect_object (probe, wanted, error);

  return verdict.format;
}

const SpFileFormat *
sp_file_format_detect (SpInput *input, SpWanted wanted, GError **error)
{
  const SpFileFormat *format = detect (input, wanted, error);

  if (format == NULL || holds (format, wanted))
    return format;

  if (wanted == SP_WANT_WORKLOAD)
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("expected a workload, found %s; %s"),
                 _ (format->description), _ (format->advice));
  else if (wanted == SP_WANT_TARGET)
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
                 _ ("expected a target file or a Tenstorrent descriptor, found %s"), _ (format->description));
  else
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("expected an exported placement, found %s"),
                 _ (format->description));

  return NULL;
}
