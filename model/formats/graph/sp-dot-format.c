#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/graph/sp-dot-reader.h"

/* The white space and comments that can precede a graph. */
#define PREAMBLE "^(?:\\s++|(?://|#)[^\\n]*+|/\\*(?s:.*?)\\*/)*+"

#ifndef SP_HAVE_CGRAPH
SpDocument *
sp_dot_read (SpInput *input, SpTarget *target, GError **error)
{
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_UNSUPPORTED,
      _ ("this build cannot read DOT graphs; build with -Ddot=enabled, or use a CSV edge list"));
  return NULL;
}
#endif

static SpMatch
probe_dot (const SpProbe *probe)
{
  if (sp_probe_matches (probe, PREAMBLE "(strict\\s+)?(di)?graph\\b\\s*(\"[^\"]*\"|[^\\s,;{]*)\\s*\\{",
                        G_REGEX_CASELESS))
    return SP_MATCH_LIKELY;

  return probe->keys == NULL
                 && (sp_input_has_extension (probe->input, ".dot")
                     || sp_input_has_extension (probe->input, ".gv"))
             ? SP_MATCH_WEAK
             : SP_MATCH_NONE;
}

const SpFileFormat sp_format_dot = {
  .name = "dot",
  .description = N_ ("a DOT graph"),
  .probe = probe_dot,
  .read = sp_dot_read,
};
