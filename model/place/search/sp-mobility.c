#include "model/place/search/sp-mobility.h"

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/include/sp-error.h"
#include "model/place/search/sp-random.h"
#include "model/route/sp-route.h"

#define MIN_STENCIL_SENDERS 16
#define STENCIL_SHARE 0.75 /* of the tasks */

static void
mark_movable (SpMobility *self, const SpPlacerOptions *options)
{
  const SpPlacement *input = self->input;
  gsize n_chosen = options->tasks != NULL ? options->n_tasks : input->n_tasks;

  for (gsize i = 0; i < n_chosen; i++)
    {
      SpTaskId task = options->tasks != NULL ? options->tasks[i] : (SpTaskId) i;

      self->is_movable[task] = !input->pinned[task];
    }

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    if (self->is_movable[task])
      g_array_append_val (self->movable, task);
}

static SpEndpoint
get_end (const SpWorkload *workload, const SpFlow *flow, guint index)
{
  return index == 0 ? flow->from : sp_workload_destinations (workload, flow)[index - 1];
}

/* The chip that all the ends of @flow are on. SP_NO_CHIP if they differ, or if they cannot come to. */
static SpChipId
find_common_chip (const SpPlacement *input, const SpFlow *flow)
{
  SpChipId common = SP_NO_CHIP;
  guint n_ends = 0;

  for (guint i = 0; i <= flow->n_destinations; i++)
    {
      SpEndpoint end = get_end (input->workload, flow, i);
      SpChipId chip = end.kind == SP_ENDPOINT_TASK ? input->sites[end.index].chip : end.chip;

      if (chip >= input->target->stated.n_chips)
        continue;
      if (n_ends++ > 0 && chip != common)
        return SP_NO_CHIP;
      common = chip;
    }

  return n_ends > 1 ? common : SP_NO_CHIP;
}

static void
keep_recorded_flows_on_chip (SpMobility *self)
{
  const SpWorkload *workload = self->input->workload;

  for (guint index = 0; index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);
      SpChipId chip = flow->recorded_on_chip ? find_common_chip (self->input, flow) : SP_NO_CHIP;

      for (guint i = 0; chip != SP_NO_CHIP && i <= flow->n_destinations; i++)
        if (get_end (workload, flow, i).kind == SP_ENDPOINT_TASK)
          self->home[get_end (workload, flow, i).index] = chip;
    }
}

static void
keep_tasks_at_home (SpMobility *self)
{
  for (SpTaskId task = 0; task < self->input->n_tasks; task++)
    {
      const SpHome *home = &sp_workload_task (self->input->workload, task)->home;

      if (home->has_chip && home->chip < self->input->target->stated.n_chips)
        self->home[task] = home->chip;
    }
}

static void
tie_by_constraints (SpMobility *self)
{
  const SpWorkload *workload = self->input->workload;
  gboolean ties_all = FALSE;

  for (guint i = 0; i < workload->stated.constraints->len; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);
      const SpConstraintClass *klass = sp_constraint_get_class (constraint);
      guint8 ties = SP_TIE_CHIP;

      if ((klass->is_shape || sp_constraint_is (constraint, SP_RULE_REGION))
          && sp_constraint_holds (self->input, i))
        ties |= klass->is_shape ? SP_TIE_SITE : SP_TIE_REGION;
      if ((ties & SP_TIE_SITE) && sp_constraint_is (constraint, SP_RULE_RECTANGLE))
        ties |= SP_TIE_RECTANGLE;

      ties_all |= constraint->rule == NULL;
      for (guint j = 0; j < constraint->tasks.count; j++)
        self->ties[sp_workload_members (workload, constraint->tasks)[j]] |= ties;
    }

  self->twins = sp_constraints_find_twins (self->input, TRUE);
  for (SpTaskId task = 0; task < self->input->n_tasks; task++)
    self->ties[task] |= (ties_all ? SP_TIE_CHIP : 0)
                        | (self->twins != NULL && self->twins[task] != task ? SP_TIE_SITE : 0);
}

static gboolean
is_whole (SpRoute *route, const SpPlacement *placement, guint32 flow)
{
  sp_route_flow (route, placement, sp_workload_flow (placement->workload, flow));
  return (route->faults & 1U << SP_FAULT_BROKEN_MULTICAST) == 0;
}

/* Tasks that are heaped up, or off the target, were not laid out by anybody. */
static gboolean
is_laid_out (const SpPlacement *input, const SpFlow *flow)
{
  for (guint i = 0; i <= flow->n_destinations; i++)
    {
      SpEndpoint end = get_end (input->workload, flow, i);
      guint count = 0;

      if (end.kind != SP_ENDPOINT_TASK)
        continue;
      if (!sp_target_has_site (input->target, input->sites[end.index]))
        return FALSE;

      for (SpTaskId task = sp_placement_first_at (input, input->sites[end.index]); task != SP_NO_TASK;
           task = input->next[task])
        if (++count > input->target->stated.tasks_per_site)
          return FALSE;
    }

  return TRUE;
}

/* Rows and columns make few sets of tasks. In a stencil nearly every task sends to a set of its own. */
static gboolean
is_stencil (const SpWorkload *workload)
{
  g_autoptr (GHashTable) sets = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) senders = g_hash_table_new (NULL, NULL);

  for (guint index = 0; index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);
      guint hash = 0;

      if (flow->n_destinations < 2 || flow->from.kind != SP_ENDPOINT_TASK)
        continue;

      for (guint i = 0; i <= flow->n_destinations; i++)
        if (i == 0 || get_end (workload, flow, i).index != flow->from.index)
          hash += (guint) sp_random_next (&(SpRandom){ get_end (workload, flow, i).index });
      if (g_hash_table_add (sets, GUINT_TO_POINTER (hash)))
        g_hash_table_add (senders, GUINT_TO_POINTER (flow->from.index));
    }

  return g_hash_table_size (senders)
         >= MAX (MIN_STENCIL_SENDERS, STENCIL_SHARE * workload->stated.tasks->len);
}

static void
find_whole_multicasts (SpMobility *self)
{
  const SpWorkload *workload = self->input->workload;
  g_autoptr (SpRoute) route = sp_route_new ();

  self->are_all_whole = TRUE;
  if (sp_target_get_transport (self->input->target) != SP_INTERCONNECT_MULTICAST_RECT)
    return;

  for (guint32 index = 0; index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);

      if (flow->n_destinations < 2)
        continue;
      if (!is_laid_out (self->input, flow) || !is_whole (route, self->input, index))
        {
          self->are_all_whole = FALSE;
          continue;
        }

      if (self->is_whole == NULL)
        self->is_whole = g_new0 (guint8, workload->stated.flows->len);
      self->is_whole[index] = TRUE;
    }
}

static void
tie_by_multicasts (SpMobility *self)
{
  const SpWorkload *workload = self->input->workload;

  find_whole_multicasts (self);

  /* In a shuffled stencil some are whole by chance, and keeping those would keep it shuffled. */
  self->is_stencil = is_stencil (workload);
  if (self->is_stencil && !self->are_all_whole)
    g_clear_pointer (&self->is_whole, g_free);

  for (guint32 index = 0; self->is_whole != NULL && index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);

      for (guint i = 0; self->is_whole[index] && i <= flow->n_destinations; i++)
        if (get_end (workload, flow, i).kind == SP_ENDPOINT_TASK)
          self->ties[get_end (workload, flow, i).index] |= SP_TIE_SITE;
    }
}

gboolean
sp_mobility_keeps_multicasts (const SpMobility *self, const SpPlacement *placement, const GArray *moves)
{
  g_autoptr (SpRoute) route = self->is_whole != NULL ? sp_route_new () : NULL;

  for (guint32 flow = 0; route != NULL && moves == NULL && flow < placement->workload->stated.flows->len;
       flow++)
    if (self->is_whole[flow] && !is_whole (route, placement, flow))
      return FALSE;

  for (guint i = 0; route != NULL && moves != NULL && i < moves->len; i++)
    {
      guint n_flows;
      const guint32 *flows
          = sp_task_index_get (&placement->workload->flows_of, sp_moves_get (moves)[i].task, &n_flows);

      for (guint j = 0; j < n_flows; j++)
        if (self->is_whole[flows[j]] && !is_whole (route, placement, flows[j]))
          return FALSE;
    }

  return TRUE;
}

/* The places that the tasks which stay leave on each chip. */
static guint64 *
count_room (const SpMobility *self)
{
  const SpPlacement *input = self->input;
  const SpTarget *target = input->target;
  guint64 *room = g_new0 (guint64, target->stated.n_chips);

  for (guint index = 0; index < sp_target_n_site_indices (target); index++)
    {
      SpSite site = sp_target_site_at (target, index);
      guint left = target->stated.tasks_per_site;

      if (!sp_target_is_available (target, site))
        continue;

      for (SpTaskId task = input->first_at[index]; task != SP_NO_TASK && left > 0; task = input->next[task])
        left -= !self->is_movable[task];
      room[site.chip] += left;
    }

  return room;
}

static gboolean
check_room (const SpMobility *self, GError **error)
{
  const SpTarget *target = self->input->target;
  g_autofree guint64 *room = count_room (self);
  g_autofree guint *n_bound = g_new0 (guint, target->stated.n_chips);
  guint64 total_room = 0;
  guint n_movable = self->movable->len;

  for (SpTaskId task = 0; task < self->input->n_tasks; task++)
    if (self->is_movable[task] && self->home[task] != SP_NO_CHIP)
      n_bound[self->home[task]]++;

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    total_room += room[chip];

  if (n_movable > total_room)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                   g_dngettext (GETTEXT_PACKAGE,
                                "Too many tasks for the target: %u needs a site, and there is room for %u",
                                "Too many tasks for the target: %u need sites, and there is room for %u",
                                n_movable),
                   n_movable, (guint) total_room);
      return FALSE;
    }

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    if (n_bound[chip] > room[chip])
      {
        g_set_error (
            error, SP_ERROR, SP_ERROR_REFUSED,
            _ ("Too many tasks for chip %u: it has room for %u of the %u that cannot leave it unless "
               "recorded transfers may cross chips, and no constraint keeps them there"),
            chip, (guint) room[chip], n_bound[chip]);
        return FALSE;
      }

  return TRUE;
}

static SpMobility *
allocate (const SpPlacement *placement, SpObjective objective, gboolean allow_fabric)
{
  SpMobility *self = g_new0 (SpMobility, 1);

  self->input = sp_placement_copy (placement);
  self->objective = objective;
  self->allow_fabric = allow_fabric;
  self->movable = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->is_movable = g_new0 (guint8, placement->n_tasks + 1);
  self->ties = g_new0 (guint8, placement->n_tasks + 1);
  self->home = g_new (SpChipId, placement->n_tasks + 1);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    self->home[task] = SP_NO_CHIP;

  if (!allow_fabric && placement->target->stated.n_chips > 1)
    keep_recorded_flows_on_chip (self);
  keep_tasks_at_home (self);
  tie_by_constraints (self);
  tie_by_multicasts (self);
  return self;
}

SpMobility *
sp_mobility_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpMobility) self = allocate (placement, options->objective, options->allow_fabric);

  mark_movable (self, options);
  return check_room (self, error) ? g_steal_pointer (&self) : NULL;
}

SpMobility *
sp_mobility_new_from (const SpMobility *other, const SpPlacement *placement)
{
  SpMobility *self = allocate (placement, other->objective, other->allow_fabric);

  g_array_append_vals (self->movable, other->movable->data, other->movable->len);
  memcpy (self->is_movable, other->is_movable, placement->n_tasks);
  return self;
}

void
sp_mobility_free (SpMobility *self)
{
  sp_placement_unref (self->input);
  g_array_unref (self->movable);
  g_free (self->is_movable);
  g_free (self->home);
  g_free (self->ties);
  g_free (self->twins);
  g_free (self->is_whole);
  g_free (self);
}
