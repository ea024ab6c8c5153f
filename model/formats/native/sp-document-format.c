#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/native/sp-document-json.h"

static gboolean
write_document (SpDocument *document,
                GOutputStream *stream,
                SpProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (stream, cancellable);

  sp_document_write_json (document, json, progress);
  return sp_json_writer_finish (json, error);
}

static SpMatch
probe_document (const SpProbe *probe)
{
  if (sp_probe_has_key (probe, "siteplan"))
    return SP_MATCH_CERTAIN;
  if (sp_probe_has_key (probe, "flows") || sp_probe_has_key (probe, "matmuls"))
    return SP_MATCH_LIKELY;

  return sp_probe_has_key (probe, "tasks") ? SP_MATCH_WEAK : SP_MATCH_NONE;
}

const SpFileFormat sp_format_document = {
  .name = "document",
  .description = N_ ("a Siteplan document"),
  .probe = probe_document,
  .read = sp_document_read_json,
  .has_sites = TRUE,
  .written_as = SP_FORMAT_DOCUMENT,
  .write = write_document,
};
