#include <string.h>

#include "model/placement/sp-problem-private.h"
#include "widgets/draw/scene/sp-scene-places.h"
#include "widgets/draw/scene/sp-scene-private.h"

#define MAX_TRAY_TASKS 1024
#define MAX_SHOWN_MULTICASTS 512
#define MAX_FOLLOWED_FLOWS 4096 /* past this, it is quicker to start afresh */
#define MAX_FOLLOWED_MEMBERS 512
#define SITES_PER_COMPARISON 512
#define MARK_UNCHANGED (1 << 7) /* a spare bit of a task's marks */

static GArray *
list_multicasts (const SpPlacement *placement)
{
  GArray *flows = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (sp_target_get_transport (sp_placement_get_target (placement)) != SP_INTERCONNECT_MULTICAST_RECT)
    return flows;

  for (guint32 i = 0; i < sp_workload_get_n_flows (sp_placement_get_workload (placement))
                      && flows->len <= MAX_SHOWN_MULTICASTS;
       i++)
    if (sp_workload_flow (sp_placement_get_workload (placement), i)->n_destinations > 1)
      g_array_append_val (flows, i);

  return flows->len > MAX_SHOWN_MULTICASTS ? g_array_set_size (flows, 0) : flows;
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (int) *(const guint32 *) a - (int) *(const guint32 *) b;
}

static void
fill_tray (SpScene *self)
{
  if (self->tray->len > 0)
    sp_damage_add (&self->damage, sp_box_grow (sp_scene_get_tray (self), self->geometry->gutter));

  g_array_set_size (self->tray, 0);
  for (SpTaskId task = sp_placement_first_outside (self->placement); task != SP_NO_TASK;
       task = sp_placement_next_outside (self->placement, task))
    g_array_append_val (self->tray, task);

  self->n_outside = self->tray->len;
  g_array_sort (self->tray, compare_indices);
  g_array_set_size (self->tray, MIN (self->n_outside, MAX_TRAY_TASKS));

  if (self->tray->len > 0)
    sp_damage_add (&self->damage, sp_box_grow (sp_scene_get_tray (self), self->geometry->gutter));
}

SpScene *
sp_scene_new (SpDocument *document, SpDocument *baseline, const SpOverlay *overlay)
{
  SpScene *self = g_new0 (SpScene, 1);
  SpPlacement *placement = sp_placement_copy (sp_document_get_placement (document));

  self->document = g_object_ref (document);
  self->placement = placement;
  self->geometry = sp_geometry_new (sp_placement_get_target (placement),
                                    sp_workload_get_memory_bytes (sp_placement_get_workload (placement)) > 0);
  self->tray = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->notes = g_array_new (FALSE, FALSE, sizeof (SpNote));
  self->marks = g_new0 (guint8, sp_placement_get_n_tasks (placement));
  self->lights = g_new0 (guint8, sp_target_get_resources (sp_placement_get_target (placement))->count);
  self->damage.boxes = g_array_new (FALSE, FALSE, sizeof (SpBox));
  self->attention.hovered = SP_NO_TASK;
  self->selection = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->marked = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->troubled = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->lit_runs = g_array_new (FALSE, FALSE, sizeof (SpRun));
  self->multicasts = list_multicasts (placement);
  self->route = sp_route_new ();

  fill_tray (self);
  sp_scene_set_overlay (self, baseline, overlay);

  return self;
}

void
sp_scene_free (SpScene *self)
{
  sp_scene_clear_tint (self);
  sp_route_free (self->route);
  g_clear_pointer (&self->remarks, g_ptr_array_unref);
  g_clear_pointer (&self->remarked, g_array_unref);
  g_array_unref (self->multicasts);
  g_array_unref (self->lit_runs);
  g_array_unref (self->troubled);
  g_array_unref (self->marked);
  g_array_unref (self->selection);
  g_array_unref (self->damage.boxes);
  g_free (self->lights);
  g_free (self->marks);
  g_array_unref (self->notes);
  g_array_unref (self->tray);
  sp_task_shades_free (self->shades);
  sp_load_map_free (self->loads);
  sp_geometry_free (self->geometry);
  sp_placement_unref (self->placement);
  g_clear_object (&self->baseline);
  g_object_unref (self->document);
  g_free (self);
}

GArray *
sp_scene_collect (const SpWorkload *workload,
                  SpItemsOfTask items_of,
                  const SpTaskId *tasks,
                  gsize n_tasks,
                  guint limit)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint kept = 0;

  for (gsize i = 0; i < n_tasks; i++)
    {
      guint n_items;
      const guint32 *of_task = items_of (workload, tasks[i], &n_items);

      if (n_items > limit - items->len)
        return NULL;
      g_array_append_vals (items, of_task, n_items);
    }

  g_array_sort (items, compare_indices);
  for (guint i = 0; i < items->len; i++)
    if (kept == 0 || g_array_index (items, guint32, i) != g_array_index (items, guint32, kept - 1))
      g_array_index (items, guint32, kept++) = g_array_index (items, guint32, i);

  return g_array_set_size (g_steal_pointer (&items), kept);
}

gboolean
sp_scene_are_slow_to_route (const SpScene *self, const GArray *collectives)
{
  const SpWorkload *workload = sp_placement_get_workload (self->placement);
  gsize n_members = 0;

  for (guint i = 0; i < collectives->len; i++)
    n_members += sp_workload_collective (workload, g_array_index (collectives, guint32, i))->members.count;

  return collectives->len > 1 && n_members > MAX_FOLLOWED_MEMBERS;
}

void
sp_scene_damage_task (SpScene *self, SpTaskId task)
{
  SpPoint point;

  if (!self->damage.is_total && sp_scene_locate_task (self, task, &point))
    sp_damage_add (&self->damage, sp_box_around (point, 0.5));
}

void
sp_scene_damage_route (SpScene *self)
{
  for (guint i = 0; i < self->route->n_runs; i++)
    sp_damage_add_run (&self->damage, self->geometry, &self->route->runs[i]);
}

static GArray *
find_moved (const SpScene *self, const SpPlacement *now)
{
  GArray *moved = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (SpTaskId first = 0; first < sp_placement_get_n_tasks (now); first += SITES_PER_COMPARISON)
    {
      SpTaskId end = MIN (first + SITES_PER_COMPARISON, sp_placement_get_n_tasks (now));

      if (memcmp (sp_placement_get_sites (now) + first, sp_placement_get_sites (self->placement) + first,
                  (end - first) * sizeof (SpSite))
          == 0)
        continue;

      for (SpTaskId task = first; task < end; task++)
        if (!sp_site_equal (sp_placement_get_site (now, task), sp_placement_get_site (self->placement, task)))
          g_array_append_val (moved, task);
    }

  return moved;
}

static void
count_route (SpScene *self, guint32 phase, gboolean has_come)
{
  if (!sp_load_map_shows (self->loads, self->route, phase))
    return;

  sp_load_map_count (self->loads, self->route, has_come);
  sp_scene_damage_route (self);
}

static void
count_routes (SpScene *self, const GArray *flows, const GArray *collectives, gboolean have_come)
{
  const SpWorkload *workload = sp_placement_get_workload (self->placement);

  for (guint i = 0; i < flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, g_array_index (flows, guint32, i));

      sp_route_flow (self->route, self->placement, flow);
      count_route (self, flow->phase, have_come);
    }

  for (guint i = 0; i < collectives->len; i++)
    {
      const SpCollective *collective
          = sp_workload_collective (workload, g_array_index (collectives, guint32, i));

      sp_route_collective (self->route, self->placement, collective);
      count_route (self, collective->phase, have_come);
    }
}

static void
make_moves (SpScene *self, const GArray *moved, const SpPlacement *now)
{
  gboolean tray_changes = FALSE;

  for (guint i = 0; i < moved->len; i++)
    {
      SpTaskId task = g_array_index (moved, SpTaskId, i);

      tray_changes
          |= !sp_target_has_site (sp_placement_get_target (now),
                                  sp_placement_get_site (self->placement, task))
             || !sp_target_has_site (sp_placement_get_target (now), sp_placement_get_site (now, task));
      sp_damage_add_site (&self->damage, self->geometry, sp_placement_get_site (self->placement, task));
      sp_damage_add_site (&self->damage, self->geometry, sp_placement_get_site (now, task));
      sp_placement_move (self->placement, task, sp_placement_get_site (now, task));
    }

  if (tray_changes)
    fill_tray (self);
}

static void
reload (SpScene *self, SpOverlay overlay)
{
  g_clear_pointer (&self->loads, sp_load_map_free);
  self->loads = sp_load_map_new (self->document, self->baseline, &overlay);
  self->empty = sp_load_map_explain_emptiness (self->loads);
  self->damage.is_total = TRUE;
}

/* Routes the flows of the moved tasks where they were and where they are: nothing else can have changed. */
static void
follow_moves (SpScene *self, const SpPlacement *now)
{
  g_autoptr (GArray) moved = find_moved (self, now);
  const SpTaskId *tasks = (const SpTaskId *) moved->data;
  g_autoptr (GArray) flows = sp_scene_collect (sp_placement_get_workload (now), sp_workload_get_flows_of,
                                               tasks, moved->len, MAX_FOLLOWED_FLOWS);
  g_autoptr (GArray) collectives = sp_scene_collect (
      sp_placement_get_workload (now), sp_workload_get_collectives_of, tasks, moved->len, MAX_FOLLOWED_FLOWS);

  if (moved->len == 0)
    return;

  /* Filtered loads would have to be counted afresh, which is slower still. */
  if (flows == NULL || collectives == NULL
      || (self->loads->filtered == NULL && self->baseline == NULL
          && sp_scene_are_slow_to_route (self, collectives)))
    {
      make_moves (self, moved, now);
      reload (self, self->loads->overlay);
      return;
    }

  count_routes (self, flows, collectives, FALSE);
  make_moves (self, moved, now);
  count_routes (self, flows, collectives, TRUE);

  self->damage.is_total |= sp_load_map_rescale (self->loads);
  self->empty = sp_load_map_explain_emptiness (self->loads);
}

void
sp_scene_set_overlay (SpScene *self, SpDocument *baseline, const SpOverlay *overlay)
{
  const SpPlacement *now = sp_document_get_placement (self->document);
  g_autoptr (GArray) moved = find_moved (self, now);

  make_moves (self, moved, now);
  g_set_object (&self->baseline, baseline);
  reload (self, *overlay);

  if (self->shades != NULL && self->shades->mode == overlay->task_colours)
    return;

  g_clear_pointer (&self->shades, sp_task_shades_free);
  self->shades = sp_task_shades_new (self->placement, overlay->task_colours);
}

void
sp_scene_set_moment (SpScene *self, const SpMoment *moment)
{
  sp_load_map_show_moment (self->loads, moment);
  self->empty = sp_load_map_explain_emptiness (self->loads);
  self->damage.is_total = TRUE;
}

void
sp_scene_set_attention (SpScene *self, const SpAttention *attention)
{
  g_array_set_size (self->selection, 0);
  g_array_append_vals (self->selection, attention->selection, (guint) attention->n_selected);

  self->attention = *attention;
  self->attention.selection = (const SpTaskId *) self->selection->data;
}

static void
mark_problems (SpScene *self, const GPtrArray *problems)
{
  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const SpProblem *problem = problems->pdata[i];

      g_array_append_vals (self->troubled, problem->tasks->data, problem->tasks->len);
      for (guint j = 0; j < problem->tasks->len; j++)
        {
          SpTaskId task = g_array_index (problem->tasks, SpTaskId, j);

          self->marks[task] |= problem->severity == SP_SEVERITY_ERROR ? SP_MARK_ERROR : SP_MARK_WARNING;
          sp_scene_damage_task (self, task);
        }
    }
}

void
sp_scene_set_problems (SpScene *self, const GPtrArray *problems, const GPtrArray *more)
{
  for (guint i = 0; i < self->troubled->len; i++)
    {
      SpTaskId task = g_array_index (self->troubled, SpTaskId, i);

      self->marks[task] &= (guint8) ~(SP_MARK_WARNING | SP_MARK_ERROR);
      sp_scene_damage_task (self, task);
    }

  g_array_set_size (self->troubled, 0);
  mark_problems (self, problems);
  mark_problems (self, more);
}

void
sp_scene_add_drop (SpScene *self, const SpDrop *drop)
{
  if (self->tint == NULL)
    self->tint = sp_tint_new (self->geometry->target);

  if (self->tint->has_best && drop->change < self->tint->best.change)
    sp_damage_add_site (&self->damage, self->geometry, self->tint->best.site);

  self->damage.is_total |= sp_tint_add (self->tint, self->geometry->target, drop);
  sp_damage_add_site (&self->damage, self->geometry, drop->site);
}

void
sp_scene_clear_tint (SpScene *self)
{
  self->damage.is_total |= self->tint != NULL;
  g_clear_pointer (&self->tint, sp_tint_free);
}

/* Those of @notes that @others does not have at the same distance from its end, where the steady ones are. */
static void
damage_notes (SpScene *self, const GArray *notes, const GArray *others)
{
  for (guint back = 1; back <= notes->len; back++)
    {
      const SpNote *note = &g_array_index (notes, SpNote, notes->len - back);

      if (back > others->len || !sp_note_equal (note, &g_array_index (others, SpNote, others->len - back)))
        sp_damage_add (&self->damage, sp_note_get_bounds (note));
    }
}

static guint8 *
copy_marks (const SpScene *self, const GArray *tasks)
{
  guint8 *marks = g_new (guint8, tasks->len);

  for (guint i = 0; i < tasks->len; i++)
    marks[i] = self->marks[g_array_index (tasks, SpTaskId, i)];

  return marks;
}

/* Of the tasks that were marked, those whose marks changed; and those that were not marked before. */
static void
damage_marks (SpScene *self, const GArray *old_tasks, const guint8 *old_marks)
{
  for (guint i = 0; i < old_tasks->len; i++)
    if (self->marks[g_array_index (old_tasks, SpTaskId, i)] == old_marks[i])
      self->marks[g_array_index (old_tasks, SpTaskId, i)] |= MARK_UNCHANGED;
    else
      sp_scene_damage_task (self, g_array_index (old_tasks, SpTaskId, i));

  for (guint i = 0; i < self->marked->len; i++)
    {
      SpTaskId task = g_array_index (self->marked, SpTaskId, i);

      if ((self->marks[task] & MARK_UNCHANGED) == 0)
        sp_scene_damage_task (self, task);
      self->marks[task] &= (guint8) ~MARK_UNCHANGED;
    }
}

void
sp_scene_update (SpScene *self)
{
  const SpPlacement *now = sp_document_get_placement (self->document);
  g_autoptr (GArray) old_notes = self->notes;
  g_autoptr (GArray) old_tasks = g_array_copy (self->marked);
  g_autofree guint8 *old_marks = copy_marks (self, old_tasks);

  follow_moves (self, now);

  if (sp_placement_copy_pins (self->placement, now))
    {
      self->damage.is_total = TRUE;
    }

  self->notes = g_array_new (FALSE, FALSE, sizeof (SpNote));
  self->shows = 0;
  sp_scene_light (self);
  sp_scene_note_multicasts (self);
  sp_scene_note_moves (self);
  sp_scene_note_bottleneck (self);
  sp_scene_note_constraints (self);
  sp_scene_note_remarks (self);

  damage_marks (self, old_tasks, old_marks);
  damage_notes (self, old_notes, self->notes);
  damage_notes (self, self->notes, old_notes);
}
