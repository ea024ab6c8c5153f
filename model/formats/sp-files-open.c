#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact.h"
#include "model/formats/graph/sp-dot-reader.h"
#include "model/formats/graph/sp-graph.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/placement/sp-exports.h"
#include "model/formats/sp-files-private.h"
#include "model/formats/tenstorrent/sp-trace.h"

static SpDocument *
read_recording (SpInput *input, SpFileKind kind, SpTarget *target, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  if (json == NULL)
    return NULL;
  if (kind == SP_FILE_NPE_WORKLOAD)
    return sp_npe_workload_read (json, target, error);

  return sp_trace_read (json, sp_input_get_file (input), target, sp_input_get_cancellable (input), error);
}

static SpDocument *
read_artifact (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_all (input, SP_MAX_LOADED_BYTES, error);

  if (bytes == NULL)
    return NULL;

  return sp_artifact_read (bytes, sp_input_get_file (input), target, sp_input_get_progress (input),
                           sp_input_get_cancellable (input), error);
}

/* How to use a kind of file that holds no workload. */
static const char *
advise (SpFileKind kind)
{
  switch (kind)
    {
    case SP_FILE_PLACEMENT:
    case SP_FILE_PLACEMENT_TABLE:
      return _ ("open its workload, then use “Apply Placement…” or --placement");
    case SP_FILE_TARGET:
    case SP_FILE_DESCRIPTOR:
      return _ ("open a workload, then choose this as its target or use --target");
    case SP_FILE_TOPOLOGY:
      return _ ("open the trace beside it, or their folder");
    default:
      return _ ("open the file that they were exported from");
    }
}

SpDocument *
sp_files_read_kind (SpInput *input, SpFileKind kind, SpTarget *target, GError **error)
{
  switch (kind)
    {
    case SP_FILE_DOCUMENT:
      return sp_document_read_json (input, target, error);
    case SP_FILE_TRACE:
    case SP_FILE_NPE_WORKLOAD:
      return read_recording (input, kind, target, error);
    case SP_FILE_ARTIFACT:
    case SP_FILE_OTHER_JSON: /* the reader of artifacts says what it found */
      return read_artifact (input, target, error);
    case SP_FILE_DOT:
      return sp_dot_read (input, target, error);
    case SP_FILE_OTHER_TEXT:
      return sp_graph_read_csv (input, target, error);
    default:
      g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("expected a workload, found %s; %s"),
                   sp_file_kind_describe (kind), advise (kind));
      return NULL;
    }
}

static SpDocument *
open_file (GFile *file, SpTarget *target, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, progress, cancellable, error);
  SpDocument *document;
  SpFileKind kind;

  if (input == NULL || !sp_file_kind_detect (input, &kind, error))
    return NULL;

  document = sp_files_read_kind (input, kind, target, error);
  if (document != NULL)
    sp_document_get_info (document)->etag = g_strdup (sp_input_get_etag (input));

  return document;
}

SpDocument *
sp_files_open (GFile *file, SpTarget *target, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  SpDocument *document
      = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_DIRECTORY
            ? sp_trace_read_folder (file, target, progress, cancellable, error)
            : open_file (file, target, progress, cancellable, error);

  if (document == NULL)
    {
      sp_input_name_in_error (file, error);
      return NULL;
    }

  g_set_object (&sp_document_get_info (document)->file, file);
  sp_progress_set (progress, 1);
  return document;
}

GArray *
sp_files_read_placement (GFile *file,
                         const SpPlacement *placement,
                         GPtrArray *notices,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  GArray *moves = input != NULL ? sp_placement_read (input, placement, notices, error) : NULL;

  if (moves == NULL)
    sp_input_name_in_error (file, error);

  return moves;
}

/**
 * sp_document_open:
 * @file: a document, a trace or a folder of traces, a tt-npe workload, a compiler artifact, or a graph in CSV
 *   or DOT; any file may be compressed with gzip
 * @target: (nullable): the machine that recorded a trace, or one to use instead of the file's own
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error, which names the file and the place in it
 *
 * Reads a file, whose kind is told by its content. This blocks, and may be called on any thread.
 *
 * Returns: (transfer full): the document, or %NULL on error
 */
SpDocument *
sp_document_open (GFile *file, SpTarget *target, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  return sp_files_open (file, target, NULL, cancellable, error);
}
