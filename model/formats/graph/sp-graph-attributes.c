/* Named attributes, as DOT, GraphML and networkx's dictionaries have them. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-graph.h"

static gboolean
is_weight (const SpField *field)
{
  return g_ascii_strcasecmp (field->name, "weight") == 0;
}

/* A "weight" gives way to "bytes" alone. */
static guint
rank (const SpField *field)
{
  return is_weight (field) ? 2 * SP_FIT_EXACT - 1 : 2 * field->heading.fit;
}

/* A name such as "value" may mean anything, so it counts only with a number. A bad "bytes" is an error. */
static gboolean
is_usable (const SpValue *value)
{
  const SpHeading *heading = &value->field->heading;
  SpAmount amount;

  return heading->role == SP_ROLE_UNIT || is_weight (value->field)
         || (heading->role == SP_ROLE_SIZE && heading->fit == SP_FIT_EXACT)
         || sp_amount_parse (value->text, NULL, &amount, NULL);
}

static SpValue
choose (const GArray *values, SpRole role)
{
  SpValue best = { 0 };

  for (guint i = 0; i < values->len; i++)
    {
      const SpValue *value = &g_array_index (values, SpValue, i);

      if (value->field->heading.role == role
          && (best.field == NULL || rank (value->field) > rank (best.field)) && is_usable (value))
        best = *value;
    }

  return best;
}

static void
skip_others (const GArray *values, SpValue first, SpValue second, SpValue third)
{
  for (guint i = 0; i < values->len; i++)
    {
      SpField *field = g_array_index (values, SpValue, i).field;

      field->was_skipped |= field != first.field && field != second.field && field != third.field;
    }
}

gboolean
sp_graph_add_attributed_edge (SpGraph *self, SpTaskId from, SpTaskId to, const GArray *values, GError **error)
{
  SpEdge edge = { from, to, choose (values, SP_ROLE_SIZE), choose (values, SP_ROLE_COUNT),
                  choose (values, SP_ROLE_UNIT) };
  g_autofree char *tail = NULL;
  g_autofree char *head = NULL;

  skip_others (values, edge.size, edge.count, edge.unit);
  if (sp_graph_add_edge (self, &edge, error))
    return TRUE;

  tail = sp_spelling_quote (sp_workload_draft_task (self->draft, from)->name);
  head = sp_spelling_quote (sp_workload_draft_task (self->draft, to)->name);
  g_prefix_error (error, _ ("the edge from %s to %s: "), tail, head);
  return FALSE;
}

static void
read_need (SpGraph *self, SpValue value, guint64 *need)
{
  SpAmount amount;
  guint64 bits;

  if (value.field == NULL || !sp_amount_parse (value.text, NULL, &amount, NULL))
    return;

  bits = amount.unit.bits != 0 ? amount.unit.bits : value.field->heading.unit.bits;
  if (bits != 0 && (value.field->heading.role == SP_ROLE_COMPUTE || !sp_amount_scale (&amount, bits, 8)))
    {
      value.field->was_skipped = TRUE;
      return;
    }

  *need = amount.is_whole ? amount.whole : (guint64) round (amount.real);
  self->n_rounded += !amount.is_whole && amount.real != round (amount.real);
}

void
sp_graph_set_node_attributes (SpGraph *self, SpTaskId task, const GArray *values)
{
  SpValue compute = choose (values, SP_ROLE_COMPUTE);
  SpValue memory = choose (values, SP_ROLE_MEMORY);
  SpTask *node = sp_workload_draft_task (self->draft, task);
  SpValue label = { 0 };

  /* A label that repeats the id loses nothing. */
  for (guint i = 0; i < values->len; i++)
    if (g_ascii_strcasecmp (g_array_index (values, SpValue, i).field->name, "label") == 0
        && g_str_equal (g_array_index (values, SpValue, i).text, node->name))
      label = g_array_index (values, SpValue, i);

  skip_others (values, compute, memory, label);
  read_need (self, compute, &node->compute_cycles);
  read_need (self, memory, &node->memory_bytes);
}
