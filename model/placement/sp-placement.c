#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/placement/sp-compatibility.h"
#include "model/placement/sp-placement.h"
#include "model/workload/sp-workload-edit.h"
#include "model/workload/sp-workload-rules.h"

static SpTaskId *
list_of (const SpPlacement *self, SpSite site)
{
  const SpTarget *target = self->target;

  return &self->first_at[sp_target_has_site (target, site) ? sp_target_site_index (target, site)
                                                           : sp_target_n_site_indices (target)];
}

static void
put_down (SpPlacement *self, SpTaskId task, SpSite site)
{
  SpTaskId *first = list_of (self, site);

  self->sites[task] = site;
  self->previous[task] = SP_NO_TASK;
  self->next[task] = *first;
  if (*first != SP_NO_TASK)
    self->previous[*first] = task;
  *first = task;
}

static void
pick_up (SpPlacement *self, SpTaskId task)
{
  SpTaskId previous = self->previous[task];
  SpTaskId next = self->next[task];

  *(previous != SP_NO_TASK ? &self->next[previous] : list_of (self, self->sites[task])) = next;
  if (next != SP_NO_TASK)
    self->previous[next] = previous;
}

void
sp_placement_move (SpPlacement *self, SpTaskId task, SpSite site)
{
  pick_up (self, task);
  put_down (self, task, site);
}

static SpPlacement *
allocate (SpTarget *target, SpWorkload *workload)
{
  SpPlacement *self = g_atomic_rc_box_new0 (SpPlacement);

  self->target = sp_target_ref (target);
  self->workload = sp_workload_ref (workload);
  self->n_tasks = workload->stated.tasks->len;

  /* One spare entry, so that no array is NULL. */
  self->sites = g_new0 (SpSite, self->n_tasks + 1);
  self->pinned = g_new0 (guint8, self->n_tasks + 1);
  self->next = g_new0 (SpTaskId, self->n_tasks + 1);
  self->previous = g_new0 (SpTaskId, self->n_tasks + 1);
  self->first_at = g_new (SpTaskId, sp_target_n_site_indices (target) + 1);
  return self;
}

static gboolean
fill_free_sites (SpPlacement *self, const guint8 *is_stated, GError **error)
{
  const SpTarget *target = self->target;
  guint next_index = 0;
  guint room = 0;
  SpSite site = { 0 };

  for (SpTaskId task = 0; task < self->n_tasks; task++)
    {
      if (is_stated != NULL && is_stated[task])
        continue;

      while (room == 0 && next_index < sp_target_n_site_indices (target))
        {
          site = sp_target_site_at (target, next_index++);
          if (sp_target_is_available (target, site))
            room = target->stated.tasks_per_site
                   - MIN (sp_placement_count_at (self, site), target->stated.tasks_per_site);
        }

      if (room == 0)
        return sp_invalid (
            error, _ ("too many tasks for the target: of %u, “%s” is the first with no free site left"),
            self->n_tasks, sp_workload_task (self->workload, task)->name);

      put_down (self, task, site);
      room--;
    }

  return TRUE;
}

SpPlacement *
sp_placement_new (SpTarget *target,
                  SpWorkload *workload,
                  const SpSite *sites,
                  const guint8 *is_stated,
                  GError **error)
{
  if (!sp_workload_ensure_sealed (workload, error) || !sp_compatibility_check (target, workload, error))
    return NULL;

  g_autoptr (SpPlacement) self = allocate (target, workload);

  for (guint i = 0; i <= sp_target_n_site_indices (target); i++)
    self->first_at[i] = SP_NO_TASK;

  /* Backwards, so that each site lists its tasks in their order. */
  for (SpTaskId task = self->n_tasks; sites != NULL && task-- > 0;)
    if (is_stated == NULL || is_stated[task])
      put_down (self, task, sites[task]);

  if ((sites == NULL || is_stated != NULL)
      && !fill_free_sites (self, sites != NULL ? is_stated : NULL, error))
    return NULL;

  sp_workload_settle_homes (workload, self->sites);
  return g_steal_pointer (&self);
}

SpPlacement *
sp_placement_new_like (const SpPlacement *other, SpTarget *target, SpWorkload *workload, GError **error)
{
  workload = workload != NULL ? workload : other->workload;

  guint n_tasks = workload->stated.tasks->len;
  g_autofree SpSite *sites = g_new0 (SpSite, n_tasks + 1);
  g_autofree guint8 *is_stated = g_new0 (guint8, n_tasks + 1);
  g_autofree guint8 *pinned = g_new0 (guint8, n_tasks + 1);

  for (SpTaskId task = 0; task < n_tasks; task++)
    {
      SpTaskId old = workload == other->workload
                         ? task
                         : sp_workload_find_task (other->workload, sp_workload_task (workload, task)->name);

      if (old == SP_NO_TASK)
        continue;

      is_stated[task] = TRUE;
      sites[task] = other->sites[old];
      pinned[task] = other->pinned[old];
    }

  SpPlacement *self
      = sp_placement_new (target != NULL ? target : other->target, workload, sites, is_stated, error);

  if (self != NULL)
    memcpy (self->pinned, pinned, n_tasks);

  return self;
}

SpPlacement *
sp_placement_new_for_draft (SpTarget *target,
                            SpWorkloadDraft *draft,
                            const SpSite *sites,
                            const guint8 *is_stated,
                            GError **error)
{
  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, error);

  return workload != NULL ? sp_placement_new (target, workload, sites, is_stated, error) : NULL;
}

SpPlacement *
sp_placement_with_draft (const SpPlacement *self, SpWorkloadDraft *draft, GError **error)
{
  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, error);

  return workload != NULL ? sp_placement_new_like (self, NULL, workload, error) : NULL;
}

SpPlacement *
sp_placement_with_name (const SpPlacement *self, SpTaskId task, const char *name, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (self->workload);
  SpPlacement *renamed = NULL;

  /* It would hide the name that the user chose. */
  sp_workload_draft_task (draft, task)->title = NULL;
  if (sp_workload_draft_rename_task (draft, task, name, error))
    renamed = sp_placement_new_for_draft (self->target, draft, self->sites, NULL, error);
  if (renamed != NULL)
    sp_placement_copy_pins (renamed, self);

  return renamed;
}

SpPlacement *
sp_placement_copy (const SpPlacement *self)
{
  SpPlacement *copy = allocate (self->target, self->workload);

  memcpy (copy->sites, self->sites, self->n_tasks * sizeof (SpSite));
  memcpy (copy->pinned, self->pinned, self->n_tasks);
  memcpy (copy->next, self->next, self->n_tasks * sizeof (SpTaskId));
  memcpy (copy->previous, self->previous, self->n_tasks * sizeof (SpTaskId));
  memcpy (copy->first_at, self->first_at, (sp_target_n_site_indices (self->target) + 1) * sizeof (SpTaskId));
  return copy;
}

SpPlacement *
sp_placement_ref (SpPlacement *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_placement (SpPlacement *self)
{
  sp_target_unref (self->target);
  sp_workload_unref (self->workload);
  g_free (self->sites);
  g_free (self->pinned);
  g_free (self->first_at);
  g_free (self->next);
  g_free (self->previous);
}

void
sp_placement_unref (SpPlacement *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_placement);
}

/* Only the list of tasks that are off the target mixes sites. */
static SpTaskId
skip_other_sites (const SpPlacement *self, SpTaskId task, SpSite site)
{
  while (task != SP_NO_TASK && !sp_site_equal (self->sites[task], site))
    task = self->next[task];

  return task;
}

SpTaskId
sp_placement_first_at (const SpPlacement *self, SpSite site)
{
  return skip_other_sites (self, *list_of (self, site), site);
}

SpTaskId
sp_placement_next_at (const SpPlacement *self, SpTaskId task)
{
  return skip_other_sites (self, self->next[task], self->sites[task]);
}

guint
sp_placement_count_at (const SpPlacement *self, SpSite site)
{
  guint count = 0;

  for (SpTaskId task = sp_placement_first_at (self, site); task != SP_NO_TASK;
       task = sp_placement_next_at (self, task))
    count++;

  return count;
}

SpTaskId
sp_placement_first_outside (const SpPlacement *self)
{
  return self->first_at[sp_target_n_site_indices (self->target)];
}

SpTaskId
sp_placement_next_outside (const SpPlacement *self, SpTaskId task)
{
  return self->next[task];
}

GArray *
sp_placement_diff (const SpPlacement *self, const SpPlacement *other)
{
  g_return_val_if_fail (self->n_tasks == other->n_tasks, NULL);

  GArray *moves = g_array_new (FALSE, FALSE, sizeof (SpMove));

  for (SpTaskId task = 0; task < self->n_tasks; task++)
    if (!sp_site_equal (self->sites[task], other->sites[task]))
      g_array_append_vals (moves, &(SpMove){ task, other->sites[task] }, 1);

  return moves;
}

void
sp_placement_exchange (SpPlacement *self, SpMove *moves, gsize n_moves)
{
  for (gsize i = 0; i < n_moves; i++)
    {
      SpSite old = self->sites[moves[i].task];

      sp_placement_move (self, moves[i].task, moves[i].site);
      moves[i].site = old;
    }
}

SpTarget *
sp_placement_get_target (const SpPlacement *self)
{
  return self->target;
}

SpWorkload *
sp_placement_get_workload (const SpPlacement *self)
{
  return self->workload;
}

guint
sp_placement_get_n_tasks (const SpPlacement *self)
{
  return self->n_tasks;
}

SpSite
sp_placement_get_site (const SpPlacement *self, SpTaskId task)
{
  return self->sites[task];
}

const SpSite *
sp_placement_get_sites (const SpPlacement *self)
{
  return self->sites;
}

gboolean
sp_placement_is_pinned (const SpPlacement *self, SpTaskId task)
{
  return self->pinned[task];
}

gboolean
sp_placement_copy_pins (SpPlacement *self, const SpPlacement *other)
{
  gboolean differed = memcmp (self->pinned, other->pinned, self->n_tasks) != 0;

  memcpy (self->pinned, other->pinned, self->n_tasks);
  return differed;
}
