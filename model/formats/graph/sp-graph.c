#include "model/formats/graph/sp-graph.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-csv-reader.h"

SpTaskId
sp_graph_add_node (SpWorkloadDraft *draft, const char *name, GError **error)
{
  SpTaskId task = sp_workload_draft_find_task (draft, name);

  return task != SP_NO_TASK ? task : sp_workload_draft_add_task (draft, name, error);
}

/* What is left of a name without its case, its way of writing accents, and spaces or a full stop at its ends.
 */
static char *
fold_name (const char *name)
{
  g_autofree char *normal = g_str_is_ascii (name) ? NULL : g_utf8_normalize (name, -1, G_NORMALIZE_NFKC);
  char *folded = g_strstrip (normal != NULL ? g_utf8_casefold (normal, -1) : g_ascii_strdown (name, -1));

  if (g_str_has_suffix (folded, "."))
    *strrchr (folded, '.') = '\0';

  return folded;
}

/* A graph declares no nodes, so a slip in a name quietly makes another one. */
static void
note_lookalikes (const SpWorkload *workload, GPtrArray *notices)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    {
      const char *name = sp_workload_task (workload, task)->name;
      g_autofree char *folded = fold_name (name);
      const char *other = g_hash_table_lookup (names, folded);

      if (other != NULL)
        {
          g_autofree char *first = sp_spelling_quote (other);
          g_autofree char *second = sp_spelling_quote (name);

          g_ptr_array_add (
              notices,
              g_strdup_printf (_ ("%s and %s look alike but are written differently, so they are two tasks."),
                               first, second));
          return;
        }

      g_hash_table_insert (names, g_steal_pointer (&folded), (char *) name);
    }
}

SpDocument *
sp_graph_make_document (SpWorkloadDraft *draft, SpTarget *target, GError **error)
{
  guint side = (guint) ceil (sqrt (draft->tasks->len));
  g_autoptr (SpTarget) chosen = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  SpDocument *document;

  if (side == 0)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("the graph has no nodes and no edges"));
      return NULL;
    }

  chosen = target != NULL ? sp_target_ref (target) : sp_target_new_mesh (side, side, 1, error);
  placement = chosen != NULL ? sp_placement_new_for_draft (chosen, draft, NULL, NULL, error) : NULL;
  if (placement == NULL)
    return NULL;

  document = sp_document_new_for_placement (placement, NULL);
  sp_document_get_info (document)->kind = SP_SOURCE_GRAPH;
  note_lookalikes (placement->workload, sp_document_get_info (document)->notices);
  return document;
}

enum
{
  COLUMN_SOURCE,
  COLUMN_TARGET,
  COLUMN_BYTES,
};

static const SpCsvColumn edge_columns[] = {
  [COLUMN_SOURCE] = { (const char *const[]){ "source", "src", "from", "sender", "producer", "origin", "tail",
                                             "u", "node1", "sourcenode", "sourcetask", "sourceid", "srcnode",
                                             "srcid", "fromnode", "fromtask", NULL } },
  [COLUMN_TARGET] = { (const char *const[]){
      "target",     "dst",        "dest",     "destination", "to",    "tgt",
      "receiver",   "consumer",   "sink",     "head",        "v",     "node2",
      "targetnode", "targettask", "targetid", "dstnode",     "dstid", "destinationnode",
      "tonode",     "totask",     NULL } },
  [COLUMN_BYTES] = { (const char *const[]){ "bytes", "weight", "size", "volume", "traffic", "value", "cost",
                                            "bandwidth", "w", "numbytes", "nbytes", "totalbytes", "sizebytes",
                                            "weightbytes", "volumebytes", "trafficbytes", "bytesb", NULL },
                     .is_optional = TRUE },
};

static SpTaskId
read_node (SpCsvReader *table, guint column, SpWorkloadDraft *draft)
{
  const char *name = sp_csv_read_text (table, column);
  GError *error = NULL;
  SpTaskId task = sp_csv_reader_failed (table) ? SP_NO_TASK : sp_graph_add_node (draft, name, &error);

  if (error != NULL)
    sp_csv_reader_fail (table, error);

  return task;
}

static void
read_edge (SpCsvReader *table, SpWorkloadDraft *draft, guint64 *total)
{
  SpTaskId from = read_node (table, COLUMN_SOURCE, draft);
  SpTaskId to = read_node (table, COLUMN_TARGET, draft);
  guint64 bytes = sp_csv_reader_has_column (table, COLUMN_BYTES)
                      ? sp_csv_read_uint (table, COLUMN_BYTES, G_MAXUINT64)
                      : 1;

  if (draft->flows->len == SP_MAX_FLOWS)
    sp_csv_reader_fail (table, g_error_new (SP_ERROR, SP_ERROR_LIMIT,
                                            _ ("there are more edges than the limit of %d"), SP_MAX_FLOWS));
  if (!g_uint64_checked_add (total, *total, bytes))
    sp_csv_reader_fail (
        table, g_error_new_literal (SP_ERROR, SP_ERROR_LIMIT, _ ("the sum over all flows passes 2^64")));
  if (!sp_csv_reader_failed (table))
    sp_workload_draft_add_flow (draft, from, &to, 1, bytes);
}

/* A column of another name may well have been meant as the weight. */
static void
note_unread_weights (SpCsvReader *table, SpDocument *document)
{
  const char *unread = sp_csv_reader_get_unread (table);
  g_autofree char *quoted = NULL;

  if (unread == NULL || sp_csv_reader_has_column (table, COLUMN_BYTES))
    return;

  quoted = sp_spelling_quote (unread);
  g_ptr_array_add (
      sp_document_get_info (document)->notices,
      g_strdup_printf (_ ("Each edge counts as 1 byte. If the column %s holds the sizes, name it “bytes”."),
                       quoted));
}

SpDocument *
sp_graph_read_csv (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (SpCsvReader) table = sp_csv_reader_new (input, edge_columns, G_N_ELEMENTS (edge_columns), error);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  SpDocument *document;
  guint64 total = 0;

  if (table == NULL)
    return NULL;

  while (sp_csv_reader_next (table))
    read_edge (table, draft, &total);

  document = sp_csv_reader_finish (table, error) ? sp_graph_make_document (draft, target, error) : NULL;
  if (document != NULL)
    note_unread_weights (table, document);

  return document;
}

static SpMatch
probe_edge_list (const SpProbe *probe)
{
  return sp_probe_any_text (probe);
}

const SpFileFormat sp_format_edge_list = {
  .name = "edges",
  .description = N_ ("an edge list"),
  .probe = probe_edge_list,
  .read = sp_graph_read_csv,
};
