#include "model/compare/sp-tensor-moves.h"

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact-private.h"

#define MAX_NAMED_HOMES 4

/* Homes are a table from each tensor's name to the set of the memories that it is in, in words. */
static void
add_home (GHashTable *homes, const char *tensor, char *home)
{
  if (!g_hash_table_contains (homes, tensor))
    g_hash_table_insert (homes, (gpointer) tensor,
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));

  g_hash_table_add (g_hash_table_lookup (homes, tensor), home);
}

static void
add_stated_homes (GHashTable *homes, const SpArtifact *artifact)
{
  for (guint32 id = 0; id < artifact->program->tensors->len; id++)
    {
      const SpTensor *tensor = sp_program_tensor (artifact->program, id);

      add_home (homes, tensor->name,
                g_strdup_printf (_ ("%s on chip %u"), tensor->space, sp_artifact_get_pin (artifact, id)));
    }
}

static void
add_used_homes (GHashTable *homes, const SpWorkload *workload)
{
  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);
      const char *label = sp_workload_detail (workload, flow)->label;
      SpEndpoint end = flow->from.kind == SP_ENDPOINT_MEMORY || flow->n_destinations == 0
                           ? flow->from
                           : *sp_workload_destinations (workload, flow);

      if (label != NULL && end.kind == SP_ENDPOINT_MEMORY)
        add_home (homes, label, sp_workload_describe_endpoint (workload, end));
    }
}

static GHashTable *
find_homes (SpDocument *document, gboolean are_artifacts)
{
  GHashTable *homes
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);

  if (are_artifacts)
    add_stated_homes (homes, sp_artifact_of (document));
  else
    add_used_homes (homes, sp_document_get_workload (document));

  return homes;
}

static GList *
sort_keys (GHashTable *table)
{
  return g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp);
}

static gboolean
are_same_sets (GHashTable *a, GHashTable *b)
{
  g_autoptr (GList) keys = g_hash_table_get_keys (a);

  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_hash_table_contains (b, key->data))
      return FALSE;

  return g_hash_table_size (a) == g_hash_table_size (b);
}

static char *
describe_set (GHashTable *set)
{
  g_autoptr (GList) homes = sort_keys (set);
  GString *text = g_string_new (NULL);
  guint count = 0;

  for (const GList *home = homes; home != NULL && count <= MAX_NAMED_HOMES; home = home->next, count++)
    g_string_append_printf (text, "%s%s", count > 0 ? ", " : "",
                            count < MAX_NAMED_HOMES ? (const char *) home->data : "…");

  return g_string_free (text, FALSE);
}

static void
clear_move (SpTensorMove *move)
{
  g_free (move->name);
  g_free (move->from);
  g_free (move->to);
}

GArray *
sp_tensor_moves_find (SpDocument *before, SpDocument *after)
{
  gboolean are_artifacts = sp_document_is_artifact (before) && sp_document_is_artifact (after);
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (SpTensorMove));

  g_array_set_clear_func (moves, (GDestroyNotify) clear_move);
  if (sp_document_get_workload (before) == sp_document_get_workload (after))
    return moves;

  g_autoptr (GHashTable) old = find_homes (before, are_artifacts);
  g_autoptr (GHashTable) new = find_homes (after, are_artifacts);
  g_autoptr (GList) names = sort_keys (new);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      GHashTable *from = g_hash_table_lookup (old, name->data);
      GHashTable *to = g_hash_table_lookup (new, name->data);

      if (from != NULL && !are_same_sets (from, to))
        g_array_append_vals (
            moves, &(SpTensorMove){ g_strdup (name->data), describe_set (from), describe_set (to) }, 1);
    }

  return moves;
}
