#include "model/formats/sp-file-kind.h"

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact.h"
#include "model/formats/graph/sp-dot-reader.h"

#define HEAD_BYTES 16384

/* Up to here every top-level key is weighed, so that an unknown one cannot disguise a file. */
#define THOROUGH_BYTES (4 << 20)

/* What a top-level key hints at. Of those that a file has, the first wins. */
typedef enum
{
  HINT_VERSION,
  HINT_ARTIFACT,
  HINT_TRAFFIC,
  HINT_NPE_WORKLOAD,
  HINT_SITES,
  HINT_TASKS,
  HINT_CORE_RANGES,
  HINT_TOPOLOGY,
  HINT_TARGET,
  HINT_NONE,
} Hint;

#define BIT(hint) (1U << (hint))

static Hint
weigh_key (const char *key)
{
  static const struct
  {
    const char *key;
    Hint hint;
  } hints[] = {
    { "siteplan", HINT_VERSION },
    { "flows", HINT_TRAFFIC },
    { "matmuls", HINT_TRAFFIC },
    { "phases", HINT_NPE_WORKLOAD },
    { "golden_result", HINT_NPE_WORKLOAD },
    { "site_of", HINT_SITES },
    { "tasks", HINT_TASKS },
    { "core_ranges", HINT_CORE_RANGES },
    { "cluster_type", HINT_TOPOLOGY },
    { "forwarding_channel_pairs", HINT_TOPOLOGY },
    { "mesh", HINT_TARGET },
    { "noc", HINT_TARGET },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (hints); i++)
    if (g_str_equal (key, hints[i].key))
      return hints[i].hint;

  return sp_artifact_is_own_key (key) ? HINT_ARTIFACT : HINT_NONE;
}

static SpFileKind
judge_hints (guint hints)
{
  static const SpFileKind kinds[] = {
    [HINT_VERSION] = SP_FILE_DOCUMENT,        [HINT_TRAFFIC] = SP_FILE_DOCUMENT,
    [HINT_ARTIFACT] = SP_FILE_ARTIFACT,       [HINT_NPE_WORKLOAD] = SP_FILE_NPE_WORKLOAD,
    [HINT_SITES] = SP_FILE_PLACEMENT,         [HINT_TASKS] = SP_FILE_DOCUMENT,
    [HINT_CORE_RANGES] = SP_FILE_CORE_RANGES, [HINT_TOPOLOGY] = SP_FILE_TOPOLOGY,
    [HINT_TARGET] = SP_FILE_TARGET,           [HINT_NONE] = SP_FILE_OTHER_JSON,
  };

  if ((hints & (BIT (HINT_VERSION) | BIT (HINT_ARTIFACT))) == 0 && (hints & BIT (HINT_SITES)) != 0
      && (hints & BIT (HINT_TASKS)) != 0)
    return SP_FILE_PLACEMENT;

  return kinds[g_bit_nth_lsf (hints | BIT (HINT_NONE), -1)];
}

static gboolean
detect_object (SpInput *input, SpFileKind *kind, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);
  guint hints = 0;
  gboolean is_settled = FALSE;

  if (json == NULL)
    return FALSE;

  sp_json_begin_object (json);
  for (const char *key; !is_settled && (key = sp_json_next_key (json)) != NULL;)
    {
      hints |= BIT (weigh_key (key));
      is_settled = (hints & BIT (HINT_VERSION)) != 0
                   || ((hints & (BIT (HINT_ARTIFACT) | BIT (HINT_TRAFFIC) | BIT (HINT_NPE_WORKLOAD))) != 0
                       && sp_input_get_size (input) > THOROUGH_BYTES);
      if (!is_settled)
        sp_json_skip (json);
    }

  *kind = judge_hints (hints);
  return is_settled || sp_json_reader_finish (json, error);
}

static SpFileKind
detect_text (SpInput *input, const char *head)
{
  if (g_regex_match_simple (SP_DOT_PREAMBLE "(strict\\s+)?(di)?graph\\b\\s*(\"[^\"]*\"|[^\\s,;{]*)\\s*\\{",
                            head, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return SP_FILE_DOT;

  if (g_regex_match_simple ("^[\"']?(arch|arch_name|ethernet_connections|functional_workers)[\"']? *:", head,
                            G_REGEX_MULTILINE | G_REGEX_RAW, 0))
    return SP_FILE_DESCRIPTOR;

  if (g_str_has_prefix (head, "task,x,y"))
    return SP_FILE_PLACEMENT_TABLE;

  return sp_input_has_extension (input, ".dot") || sp_input_has_extension (input, ".gv") ? SP_FILE_DOT
                                                                                         : SP_FILE_OTHER_TEXT;
}

gboolean
sp_file_kind_detect (SpInput *input, SpFileKind *kind, GError **error)
{
  g_autoptr (GBytes) marked = sp_input_read_head (input, HEAD_BYTES, error);
  g_autoptr (GBytes) bytes = marked != NULL ? sp_input_skip_mark (marked) : NULL;
  g_autofree char *head = NULL;
  gboolean is_table = sp_input_has_extension (input, ".csv") || sp_input_has_extension (input, ".tsv");

  if (bytes == NULL)
    return FALSE;

  head = g_strchug (g_strndup (g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                               g_bytes_get_size (bytes)));

  /* A table's title can start with a bracket too. */
  if (g_regex_match_simple (is_table ? "^\\[\\s*[]{]" : "^\\[", head, G_REGEX_RAW, 0))
    *kind = SP_FILE_TRACE;
  else if (*head == '{' || *head == '\0')
    return detect_object (input, kind, error);
  else
    *kind = detect_text (input, head);

  /* The JSON reader says best what is wrong with a file that was meant to be JSON. */
  if (*kind == SP_FILE_OTHER_TEXT && sp_input_has_extension (input, ".json"))
    return detect_object (input, kind, error);

  return TRUE;
}

const char *
sp_file_kind_describe (SpFileKind kind)
{
  switch (kind)
    {
    case SP_FILE_DOCUMENT:
      return _ ("a Siteplan document");
    case SP_FILE_TRACE:
      return _ ("a NoC trace");
    case SP_FILE_NPE_WORKLOAD:
      return _ ("a tt-npe workload");
    case SP_FILE_ARTIFACT:
      return _ ("a compiler artifact");
    case SP_FILE_DOT:
      return _ ("a DOT graph");
    case SP_FILE_PLACEMENT:
    case SP_FILE_PLACEMENT_TABLE:
      return _ ("an exported placement");
    case SP_FILE_CORE_RANGES:
      return _ ("exported core ranges");
    case SP_FILE_TARGET:
      return _ ("a target file");
    case SP_FILE_DESCRIPTOR:
      return _ ("a Tenstorrent descriptor");
    case SP_FILE_TOPOLOGY:
      return _ ("the topology of a trace");
    default:
      return _ ("a file of no known kind");
    }
}
