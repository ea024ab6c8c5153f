#include "model/compare/sp-comparison.h"

#include "model/formats/native/sp-fingerprint.h"

/* The task of @other that has the name of @task, or SP_NO_TASK. */
static SpTaskId
find_namesake (const SpWorkload *workload, SpTaskId task, const SpWorkload *other)
{
  const char *name;

  if (workload == other)
    return task;

  /* Two versions of a file nearly always keep their order, which spares a hash lookup. */
  name = sp_workload_task (workload, task)->name;
  if (task < other->stated.tasks->len && g_str_equal (name, sp_workload_task (other, task)->name))
    return task;

  return sp_workload_find_task (other, name);
}

GArray *
sp_comparison_find_moved (const SpPlacement *before, const SpPlacement *after)
{
  GArray *moved = g_array_new (FALSE, FALSE, sizeof (SpMoved));

  for (SpTaskId task = 0; task < after->n_tasks; task++)
    {
      SpTaskId earlier = find_namesake (after->workload, task, before->workload);

      if (earlier != SP_NO_TASK && !sp_site_equal (before->sites[earlier], after->sites[task]))
        {
          SpMoved move = { task, before->sites[earlier], after->sites[task] };

          g_array_append_val (moved, move);
        }
    }
  return moved;
}

static GPtrArray *
list_tasks_missing_from (const SpWorkload *other, const SpWorkload *workload)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    if (find_namesake (workload, task, other) == SP_NO_TASK)
      g_ptr_array_add (names, g_strdup (sp_workload_task (workload, task)->name));
  return names;
}

static gboolean
pins_differ (const SpPlacement *before, const SpPlacement *after)
{
  for (SpTaskId task = 0; task < after->n_tasks; task++)
    {
      SpTaskId earlier = find_namesake (after->workload, task, before->workload);

      if (earlier != SP_NO_TASK && before->pinned[earlier] != after->pinned[task])
        return TRUE;
    }
  return FALSE;
}

/* A problem's subject is an index, which means nothing in another workload. There its message, which has
 * the names, identifies it. */
static GPtrArray *
find_new_problems (GPtrArray *problems, const GPtrArray *known, gboolean workload_differs)
{
  g_autoptr (GPtrArray) candidates
      = workload_differs ? g_ptr_array_ref (problems) : sp_problems_subtract (problems, known);
  g_autoptr (GHashTable) messages = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *found = sp_problems_new ();

  for (guint i = 0; i < known->len; i++)
    g_hash_table_add (messages, ((SpProblem *) known->pdata[i])->message);

  for (guint i = 0; i < candidates->len; i++)
    {
      SpProblem *problem = candidates->pdata[i];

      if (!g_hash_table_contains (messages, problem->message))
        g_ptr_array_add (found, sp_problem_ref (problem));
    }
  return found;
}

SpComparison *
sp_comparison_new (SpDocument *before, SpDocument *after)
{
  const SpPlacement *a = sp_document_get_placement (before);
  const SpPlacement *b = sp_document_get_placement (after);
  g_autoptr (GPtrArray) problems_before = sp_document_check (before);
  g_autoptr (GPtrArray) problems_after = sp_document_check (after);
  SpComparison *self = g_new0 (SpComparison, 1);

  self->target_differs
      = a->target != b->target && sp_fingerprint_target (a->target) != sp_fingerprint_target (b->target);
  self->workload_differs = a->workload != b->workload
                           && sp_fingerprint_workload (a->workload) != sp_fingerprint_workload (b->workload);
  self->pins_differ = pins_differ (a, b);
  self->moved = sp_comparison_find_moved (a, b);
  self->tensors_moved = sp_tensor_moves_find (before, after);
  self->removed = list_tasks_missing_from (b->workload, a->workload);
  self->added = list_tasks_missing_from (a->workload, b->workload);
  self->problems_gained = find_new_problems (problems_after, problems_before, self->workload_differs);
  self->problems_lost = find_new_problems (problems_before, problems_after, self->workload_differs);
  self->before = *sp_document_get_cost (before);
  self->after = *sp_document_get_cost (after);
  self->nanoseconds_before = self->before.cycles / sp_target_get_rates (a->target)->clock_ghz;
  self->nanoseconds_after = self->after.cycles / sp_target_get_rates (b->target)->clock_ghz;
  self->tokens_before = sp_evaluator_get_token_rates (sp_document_get_evaluator (before));
  self->tokens_after = sp_evaluator_get_token_rates (sp_document_get_evaluator (after));
  self->has_traffic
      = !sp_workload_is_traffic_unknown (a->workload) && !sp_workload_is_traffic_unknown (b->workload);
  return self;
}

gboolean
sp_comparison_differs (const SpComparison *self)
{
  return self->moved->len > 0 || self->tensors_moved->len > 0 || self->target_differs
         || self->workload_differs || self->pins_differ || self->problems_gained->len > 0
         || self->problems_lost->len > 0;
}

gboolean
sp_comparison_is_fair (const SpComparison *self)
{
  return self->has_traffic && sp_cost_is_comparable (&self->before) && sp_cost_is_comparable (&self->after)
         && !self->before.is_lower_bound == !self->after.is_lower_bound;
}

void
sp_comparison_free (SpComparison *self)
{
  g_array_unref (self->moved);
  g_array_unref (self->tensors_moved);
  g_ptr_array_unref (self->removed);
  g_ptr_array_unref (self->added);
  g_ptr_array_unref (self->problems_gained);
  g_ptr_array_unref (self->problems_lost);
  g_free (self);
}

static gboolean
cables_match (const SpTarget *a, const SpTarget *b)
{
  for (guint i = 0; i < a->stated.chip_links->len; i++)
    {
      const SpChipId *ends_a = g_array_index (a->stated.chip_links, SpChipLink, i).chips;
      const SpChipId *ends_b = g_array_index (b->stated.chip_links, SpChipLink, i).chips;

      if (ends_a[0] != ends_b[0] || ends_a[1] != ends_b[1])
        return FALSE;
    }
  return TRUE;
}

gboolean
sp_comparison_resources_match (const SpTarget *a, const SpTarget *b)
{
  return a->stated.n_chips == b->stated.n_chips && a->stated.grid_width == b->stated.grid_width
         && a->stated.grid_height == b->stated.grid_height && a->stated.routing == b->stated.routing
         && memcmp (&a->resources, &b->resources, sizeof a->resources) == 0 && cables_match (a, b);
}
