#include "model/placement/sp-nocs.h"

#include <glib/gi18n-lib.h>

#include "model/target/sp-resources.h"
#include "model/workload/sp-workload-edit.h"

static const char *
get_stream (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_detail (workload, sp_workload_flow (workload, flow))->stream;
}

static SpTaskId
get_issuer (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_get_issuer (workload, sp_workload_flow (workload, flow));
}

/* An Ethernet tile's processor runs the fabric's firmware, not the user's kernel. */
static gboolean
is_fixed (const SpWorkload *workload, guint32 flow)
{
  return flow >= workload->n_stated_flows || g_strcmp0 (get_stream (workload, flow), "ERISC") == 0
         || (get_stream (workload, flow) != NULL && get_issuer (workload, flow) == SP_NO_TASK);
}

static void
add_choice (SpNocChoices *self, const guint32 *flows, guint n_flows)
{
  g_array_append_vals (self->flows, flows, n_flows);
  g_array_append_val (self->starts, self->flows->len);
}

static int
compare_streams (gconstpointer a, gconstpointer b, gpointer workload)
{
  return g_strcmp0 (get_stream (workload, *(const guint32 *) a), get_stream (workload, *(const guint32 *) b));
}

static gboolean
share_a_noc (const SpWorkload *workload, const guint32 *flows, guint n_flows)
{
  const char *users[2] = { NULL };

  for (guint i = 0; i < n_flows; i++)
    {
      const char **user = &users[sp_workload_flow (workload, flows[i])->noc];

      if (*user != NULL && *user != get_stream (workload, flows[i]))
        return TRUE;
      *user = get_stream (workload, flows[i]);
    }

  return FALSE;
}

/* @streamed is all the flows of one task that have a stream. */
static void
add_streams (SpNocChoices *self, SpWorkload *workload, GArray *streamed)
{
  const guint32 *flows = (const guint32 *) streamed->data;
  gboolean are_free = share_a_noc (workload, flows, streamed->len);

  if (are_free)
    g_array_sort_with_data (streamed, compare_streams, workload);

  for (guint first = 0, end = 0; first < streamed->len; first = end)
    {
      while (end < streamed->len
             && (!are_free || compare_streams (&flows[first], &flows[end], workload) == 0))
        end++;
      add_choice (self, flows + first, end - first);
    }
}

static void
add_task (SpNocChoices *self, SpWorkload *workload, SpTaskId task)
{
  g_autoptr (GArray) streamed = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_flows;
  const guint32 *flows = sp_workload_get_flows_of (workload, task, &n_flows);

  for (guint i = 0; i < n_flows; i++)
    if (get_issuer (workload, flows[i]) != task || is_fixed (workload, flows[i]))
      continue;
    else if (get_stream (workload, flows[i]) == NULL)
      add_choice (self, &flows[i], 1);
    else
      g_array_append_val (streamed, flows[i]);

  add_streams (self, workload, streamed);
}

static SpNocChoices *
new_empty (void)
{
  SpNocChoices *self = g_new (SpNocChoices, 1);

  self->flows = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->starts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  return self;
}

SpNocChoices *
sp_noc_choices_new (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  SpWorkload *workload = placement->workload;
  SpNocChoices *self = new_empty ();

  if (sp_target_n_nocs (placement->target) == 1)
    return self;

  for (guint i = 0; i < (tasks != NULL ? n_tasks : placement->n_tasks); i++)
    add_task (self, workload, tasks != NULL ? tasks[i] : i);

  for (guint32 flow = 0; tasks == NULL && flow < workload->n_stated_flows; flow++)
    if (get_issuer (workload, flow) == SP_NO_TASK && !is_fixed (workload, flow))
      add_choice (self, &flow, 1);

  return self;
}

SpNocChoices *
sp_noc_choices_new_for_flow (const SpPlacement *placement, guint32 flow)
{
  SpTaskId issuer = get_issuer (placement->workload, flow);
  g_autoptr (SpNocChoices) near = sp_noc_choices_new (placement, issuer != SP_NO_TASK ? &issuer : NULL, 1);
  SpNocChoices *self = new_empty ();

  for (guint choice = 0; choice < sp_noc_choices_count (near); choice++)
    {
      guint n_flows;
      const guint32 *flows = sp_noc_choices_get (near, choice, &n_flows);

      for (guint i = 0; i < n_flows; i++)
        if (flows[i] == flow)
          add_choice (self, flows, n_flows);
    }

  return self;
}

void
sp_noc_choices_free (SpNocChoices *self)
{
  g_array_unref (self->flows);
  g_array_unref (self->starts);
  g_free (self);
}

SpPlacement *
sp_placement_with_other_nocs (const SpPlacement *self, const guint32 *flows, gsize n_flows)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (self->workload);

  for (gsize i = 0; i < n_flows; i++)
    sp_workload_draft_flip_noc (draft, flows[i]);

  /* No check depends on a NoC, so this cannot fail. */
  return sp_placement_with_draft (self, draft, NULL);
}

GArray *
sp_workload_diff_nocs (const SpWorkload *self, const SpWorkload *other)
{
  GArray *flows = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean may_differ = self != other && self->n_stated_flows == other->n_stated_flows;

  for (guint32 flow = 0; may_differ && flow < self->n_stated_flows; flow++)
    if (sp_workload_flow (self, flow)->noc != sp_workload_flow (other, flow)->noc)
      g_array_append_val (flows, flow);

  return flows;
}

/* Zero for two flows of one stream that take one NoC. */
static int
compare_changes (gconstpointer a, gconstpointer b, gpointer workload)
{
  guint32 left = *(const guint32 *) a;
  guint32 right = *(const guint32 *) b;
  int order = compare_streams (a, b, workload);

  if (get_issuer (workload, left) != get_issuer (workload, right))
    return get_issuer (workload, left) < get_issuer (workload, right) ? -1 : 1;
  if (order != 0)
    return order;
  if (get_stream (workload, left) == NULL)
    return (left > right) - (left < right);

  return sp_workload_flow (workload, left)->noc - sp_workload_flow (workload, right)->noc;
}

static void
clear_change (SpNocChange *change)
{
  g_array_unref (change->flows);
}

GArray *
sp_workload_list_noc_changes (const SpWorkload *self, const SpWorkload *before)
{
  g_autoptr (GArray) changed = sp_workload_diff_nocs (self, before);
  const guint32 *flows = (const guint32 *) changed->data;
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SpNocChange));

  g_array_set_clear_func (changes, (GDestroyNotify) clear_change);
  g_array_sort_with_data (changed, compare_changes, (gpointer) self);
  for (guint first = 0, end = 0; first < changed->len; first = end)
    {
      SpNocChange change
          = { get_issuer (self, flows[first]), get_stream (self, flows[first]),
              sp_workload_flow (self, flows[first])->noc, g_array_new (FALSE, FALSE, sizeof (guint32)) };

      for (; end < changed->len && compare_changes (&flows[first], &flows[end], (gpointer) self) == 0; end++)
        g_array_append_val (change.flows, flows[end]);
      g_array_append_val (changes, change);
    }

  return changes;
}

char *
sp_noc_change_describe (const SpNocChange *self, const SpWorkload *workload)
{
  if (self->stream == NULL || self->task == SP_NO_TASK)
    return sp_workload_describe_flow (workload,
                                      sp_workload_flow (workload, g_array_index (self->flows, guint32, 0)));

  /* Translators: a processor and its task, as in "NCRISC of reader". */
  return g_strdup_printf (C_ ("stream", "%s of %s"), self->stream,
                          sp_workload_task (workload, self->task)->name);
}
