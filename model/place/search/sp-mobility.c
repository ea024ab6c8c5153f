#include "model/place/search/sp-mobility.h"

#include <glib/gi18n-lib.h>

#include "model/include/sp-error.h"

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
               "recorded transfers may cross chips"),
            chip, (guint) room[chip], n_bound[chip]);
        return FALSE;
      }

  return TRUE;
}

SpMobility *
sp_mobility_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpMobility) self = g_new0 (SpMobility, 1);

  self->input = sp_placement_copy (placement);
  self->objective = options->objective;
  self->allow_fabric = options->allow_fabric;
  self->movable = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->is_movable = g_new0 (guint8, placement->n_tasks);
  self->home = g_new (SpChipId, placement->n_tasks);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    self->home[task] = SP_NO_CHIP;

  mark_movable (self, options);
  if (!options->allow_fabric && placement->target->stated.n_chips > 1)
    keep_recorded_flows_on_chip (self);

  return check_room (self, error) ? g_steal_pointer (&self) : NULL;
}

void
sp_mobility_free (SpMobility *self)
{
  sp_placement_unref (self->input);
  g_array_unref (self->movable);
  g_free (self->is_movable);
  g_free (self->home);
  g_free (self);
}
