#include "model/formats/graph/sp-graph.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/schedule/sp-dependencies.h"
#include "model/workload/sp-workload-edit.h"

#define MAX_SCALE 1000000
#define MAX_TINY_SCALE G_GUINT64_CONSTANT (1000000000000000000)

/* As SpFlow.messages, until the sizes are scaled: the edge has no size, and is a byte at any scale. */
#define UNSIZED 0

/* A size that waits for the scale, which is known only at the end. */
typedef struct
{
  guint flow;
  double size;
} Fraction;

static void
free_field (gpointer field)
{
  g_free (((SpField *) field)->name);
  g_free (field);
}

SpGraph *
sp_graph_new (void)
{
  SpGraph *self = g_new0 (SpGraph, 1);

  self->draft = sp_workload_draft_new ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->fields = g_ptr_array_new_with_free_func (free_field);
  self->field_by_name[FALSE] = g_hash_table_new (g_str_hash, g_str_equal);
  self->field_by_name[TRUE] = g_hash_table_new (g_str_hash, g_str_equal);
  self->float_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->fractions = g_array_new (FALSE, FALSE, sizeof (Fraction));
  self->scale = 1;
  return self;
}

void
sp_graph_free (SpGraph *self)
{
  sp_workload_draft_free (self->draft);
  g_clear_pointer (&self->notices, g_ptr_array_unref);
  g_hash_table_unref (self->field_by_name[FALSE]);
  g_hash_table_unref (self->field_by_name[TRUE]);
  g_ptr_array_unref (self->fields);
  g_hash_table_unref (self->float_ids);
  g_clear_pointer (&self->fractions, g_array_unref);
  g_free (self);
}

gboolean
sp_graph_fail_at (guint line, GError **error)
{
  if (error != NULL && *error != NULL && (*error)->domain == SP_ERROR)
    g_prefix_error (error, _ ("line %u: "), line);

  return FALSE;
}

static guint64
mix (guint64 bits)
{
  for (guint i = 0; i < 3; i++)
    bits = (bits ^ (bits >> 31)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  return bits;
}

guint64
sp_graph_sign_edge (SpTaskId from, SpTaskId to, guint64 size)
{
  return mix (mix ((guint64) from << 32 | to) + size) - mix (mix ((guint64) to << 32 | from) + size);
}

SpTaskId
sp_graph_add_node (SpGraph *self, const char *name, GError **error)
{
  SpTaskId task = sp_workload_draft_find_task (self->draft, name);

  return task != SP_NO_TASK ? task : sp_workload_draft_add_task (self->draft, name, error);
}

char *
sp_graph_dup_whole_id (const char *name)
{
  const char *digits = name + (*name == '-');
  const char *point = digits + strspn (digits, G_CSET_DIGITS);
  guint64 id;

  if (point == digits || (*point != '.' && *point != ',') || !g_ascii_isdigit (point[1])
      || (*digits == '0' && point > digits + 1))
    return NULL;

  /* Three zeros may be thousands. */
  g_autofree char *number = g_strdelimit (g_strdup (digits), g_str_equal (point, ",000") ? "" : ",", '.');

  return sp_amount_parse_count (number, G_MAXUINT64, &id)
             ? g_strdup_printf ("%s%" G_GUINT64_FORMAT, digits > name ? "-" : "", id)
             : NULL;
}

/* A name such as 1.0 is kept unless the file spells some id in two ways, as placements go by name. */
SpTaskId
sp_graph_add_cell_node (SpGraph *self, const char *name, GError **error)
{
  SpTaskId task = sp_workload_draft_find_task (self->draft, name);
  g_autofree char *whole = NULL;

  if (task != SP_NO_TASK)
    return task;

  whole = sp_graph_dup_whole_id (name);
  task = GPOINTER_TO_UINT (g_hash_table_lookup (self->float_ids, whole != NULL ? whole : name)) - 1;
  if (task == SP_NO_TASK && whole != NULL)
    task = sp_workload_draft_find_task (self->draft, whole);

  /* NumPy's 1.000000000000000000e+00 is no name to keep. */
  self->merged_ids |= task != SP_NO_TASK || (whole != NULL && strstr (name, "e+") != NULL);
  if (task != SP_NO_TASK)
    return task;

  task = sp_workload_draft_add_task (self->draft, name, error);
  if (task != SP_NO_TASK && whole != NULL)
    g_hash_table_insert (self->float_ids, g_steal_pointer (&whole), GUINT_TO_POINTER (task + 1));

  return task;
}

gboolean
sp_graph_add_numbered_nodes (SpGraph *self, guint first, guint64 count, GError **error)
{
  if (count > SP_MAX_TASKS)
    return sp_past_limit (error, _ ("the tasks are past the limit of %u"), SP_MAX_TASKS);

  for (guint i = 0; i < count; i++)
    {
      char name[16];

      g_snprintf (name, sizeof name, "%u", first + i);
      if (sp_graph_add_cell_node (self, name, error) == SP_NO_TASK)
        return FALSE;
    }

  return TRUE;
}

SpField *
sp_graph_get_field (SpGraph *self, const char *name, gboolean of_nodes)
{
  SpField *field = g_hash_table_lookup (self->field_by_name[of_nodes], name);

  if (field == NULL)
    {
      field = g_new (SpField, 1);
      *field = (SpField){ g_strdup (name), sp_heading_parse (name), of_nodes };
      g_ptr_array_add (self->fields, field);
      g_hash_table_insert (self->field_by_name[of_nodes], field->name, field);
    }

  return field;
}

/* R, NumPy and igraph write an empty cell as NA or NaN. */
static gboolean
is_given (const SpGraph *self, SpValue value)
{
  return value.text != NULL && *value.text != '\0'
         && (self->is_matrix
             || (g_ascii_strcasecmp (value.text, "NA") != 0 && g_ascii_strcasecmp (value.text, "NaN") != 0));
}

static gboolean
fail_sum (GError **error)
{
  return sp_past_limit (error, _ ("the sum over all flows passes 2^64"));
}

/* The value's own unit wins over one beside it, and that over the heading's. */
static gboolean
read_size (SpGraph *self, SpValue size, SpValue unit, SpAmount *amount, GError **error)
{
  if (!sp_amount_parse (size.text, self->decimal_marks, amount, error))
    return FALSE;

  if (is_given (self, unit) && (amount->unit.bits != 0 || !sp_unit_parse (unit.text, &amount->unit)))
    unit.field->was_skipped = TRUE;

  self->has_units_in_values |= amount->unit.bits != 0;
  if (size.field != NULL)
    size.field->gave_sizes = TRUE;
  if (size.field != NULL && amount->unit.bits == 0)
    amount->unit = size.field->heading.unit;

  self->has_units |= amount->unit.bits != 0 || (size.field != NULL && size.field->heading.is_per_message);
  return amount->unit.bits == 0 || sp_amount_scale (amount, amount->unit.bits, 8) || fail_sum (error);
}

static gboolean
read_messages (const SpEdge *edge, SpAmount *amount, guint64 *messages, GError **error)
{
  guint64 count;

  if (!sp_amount_parse_count (edge->count.text, G_MAXUINT64, &count))
    {
      edge->count.field->was_skipped = TRUE;
      return TRUE;
    }

  *messages = MAX (count, 1);
  edge->count.field->gave_messages = TRUE;
  if (edge->size.field == NULL || !edge->size.field->heading.is_per_message)
    return TRUE;

  edge->size.field->was_multiplied = TRUE;
  return sp_amount_scale (amount, count, 1) || fail_sum (error);
}

gboolean
sp_graph_add_edge (SpGraph *self, const SpEdge *edge, GError **error)
{
  SpValue size = is_given (self, edge->size) ? edge->size : edge->count;
  SpFlow flow = { .from = sp_endpoint_task (edge->from), .messages = 1 };
  SpEndpoint to = sp_endpoint_task (edge->to);
  SpAmount amount = { .is_whole = TRUE };

  if (is_given (self, size) && !read_size (self, size, edge->unit, &amount, error))
    return FALSE;
  if (is_given (self, edge->size) && is_given (self, edge->count)
      && !read_messages (edge, &amount, &flow.messages, error))
    return FALSE;
  if (self->is_matrix && is_given (self, size) && amount.is_whole && amount.whole == 0)
    return TRUE;
  if (self->draft->flows->len == SP_MAX_FLOWS)
    return sp_past_limit (error, _ ("there are more edges than the limit of %d"), SP_MAX_FLOWS);

  if (!is_given (self, size))
    flow.messages = UNSIZED;
  else if (!amount.is_whole)
    g_array_append_vals (self->fractions, &(Fraction){ self->draft->flows->len, amount.real }, 1);
  else
    flow.bytes = amount.whole;

  self->n_unsized += !is_given (self, size);
  self->n_loops += edge->from == edge->to;
  sp_workload_draft_append_flow (self->draft, &flow, &to, 1, NULL);
  return g_uint64_checked_add (&self->total, self->total, flow.bytes) || fail_sum (error);
}

/* Compared as doubles, so that NumPy's 1.000000000000000056e-01 is a tenth. Nor is 4096.000000000001 a
 * fraction. */
static gboolean
is_whole_at (double size, guint64 scale)
{
  return round (size * (double) scale) / (double) scale == size
         || fabs (size - round (size)) <= size * 4 * DBL_EPSILON;
}

/* Sizes that are all tiny would vanish at the usual limit, so they keep six digits of the largest. */
static guint64
find_max_scale (const SpGraph *self)
{
  guint64 scale = MAX_SCALE;
  double largest = (double) self->total;
  double smallest = 1;

  for (guint i = 0; i < self->fractions->len; i++)
    {
      largest = MAX (largest, g_array_index (self->fractions, Fraction, i).size);
      smallest = MIN (smallest, g_array_index (self->fractions, Fraction, i).size);
    }

  if (largest < 1e-3 && smallest * MAX_SCALE < 1)
    while (scale < MAX_TINY_SCALE && largest * (double) scale < 1e5)
      scale *= 10;

  return scale;
}

static gboolean
settle_sizes (SpGraph *self, GError **error)
{
  SpFlow *flows = (SpFlow *) self->draft->flows->data;
  guint64 max_scale = self->has_units ? 1 : find_max_scale (self);

  for (guint i = 0; i < self->fractions->len; i++)
    while (self->scale < max_scale
           && !is_whole_at (g_array_index (self->fractions, Fraction, i).size, self->scale))
      self->scale *= 10;

  if (!g_uint64_checked_mul (&self->total, self->total, self->scale)
      || !g_uint64_checked_add (&self->total, self->total, self->n_unsized))
    return fail_sum (error);

  for (guint i = 0; i < self->draft->flows->len; i++)
    {
      flows[i].bytes = flows[i].messages == UNSIZED ? 1 : flows[i].bytes * self->scale;
      flows[i].messages = MAX (flows[i].messages, 1);
    }

  for (guint i = 0; i < self->fractions->len; i++)
    {
      const Fraction *fraction = &g_array_index (self->fractions, Fraction, i);
      double exact = fraction->size * (double) self->scale;
      double bytes = round (exact);

      if (bytes >= 0x1p64 || !g_uint64_checked_add (&self->total, self->total, (guint64) bytes))
        return fail_sum (error);

      flows[fraction->flow].bytes = (guint64) bytes;
      self->n_rounded += fabs (bytes - exact) > exact * 4 * DBL_EPSILON;
      self->n_vanished += bytes == 0;
    }

  return TRUE;
}

static void
rename_float_ids (SpGraph *self)
{
  GHashTableIter ids;
  gpointer name;
  gpointer task;

  for (g_hash_table_iter_init (&ids, self->float_ids); g_hash_table_iter_next (&ids, &name, &task);)
    sp_workload_draft_rename_task (self->draft, GPOINTER_TO_UINT (task) - 1, name, NULL);
}

/* Only compute times suggest that the edges say what waits for what. */
static gboolean
may_be_dataflow (const SpGraph *self)
{
  for (SpTaskId task = 0; !self->is_undirected && task < self->draft->tasks->len; task++)
    if (sp_workload_draft_task (self->draft, task)->compute_cycles > 0)
      return self->draft->flows->len > 0;

  return FALSE;
}

static SpWorkload *
seal_workload (SpGraph *self, GError **error)
{
  gboolean is_dataflow = may_be_dataflow (self);

  self->draft->schedule = is_dataflow ? SP_SCHEDULE_DATAFLOW : SP_SCHEDULE_CONCURRENT;

  g_autoptr (SpWorkload) workload = sp_workload_seal (self->draft, error);

  if (workload == NULL || !is_dataflow)
    return g_steal_pointer (&workload);

  g_autoptr (SpDependencies) dependencies = sp_dependencies_new (workload);

  if (dependencies->cycles->len == 0)
    {
      sp_graph_note (self, "%s",
                     _ ("The graph has compute times and no cycle, so it is scheduled as dataflow: a task "
                        "waits for its inputs."));
      return g_steal_pointer (&workload);
    }

  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (workload);

  sp_graph_note (self, "%s",
                 _ ("The graph has a cycle, so all its tasks are taken to compute and send at once."));
  draft->schedule = SP_SCHEDULE_CONCURRENT;
  return sp_workload_seal (draft, error);
}

SpDocument *
sp_graph_finish (SpGraph *self, SpTarget *target, GError **error)
{
  guint side = (guint) ceil (sqrt (self->draft->tasks->len));
  g_autoptr (SpTarget) chosen = NULL;
  g_autoptr (SpWorkload) workload = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  SpDocument *document;

  if (side == 0)
    {
      sp_invalid (error, _ ("the graph has no nodes and no edges"));
      return NULL;
    }

  if (!settle_sizes (self, error))
    return NULL;

  g_clear_pointer (&self->fractions, g_array_unref);
  if (self->merged_ids)
    rename_float_ids (self);
  sp_graph_note_all (self);

  chosen = target != NULL ? sp_target_ref (target) : sp_target_new_mesh (side, side, 1, error);
  workload = chosen != NULL ? seal_workload (self, error) : NULL;
  placement = workload != NULL ? sp_placement_new (chosen, workload, NULL, NULL, error) : NULL;
  if (placement == NULL)
    return NULL;

  document = sp_document_new_for_placement (placement, NULL);
  sp_document_get_info (document)->kind = SP_SOURCE_GRAPH;
  g_ptr_array_extend_and_steal (sp_document_get_info (document)->notices, g_steal_pointer (&self->notices));
  return document;
}
