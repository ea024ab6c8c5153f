/* Lights the routes of what the user is looking at. */
#include "widgets/draw/scene/sp-scene-private.h"

/* More than this would light everything, and slowly. */
#define MAX_LIT_FLOWS 20000

#define ATTENTION_MARKS (SP_MARK_SELECTED | SP_MARK_SUBJECT | SP_MARK_PEER | SP_MARK_SENDER)

void
sp_scene_mark_for_attention (SpScene *self, SpTaskId task, SpTaskMark mark)
{
  if ((self->marks[task] & ATTENTION_MARKS) == 0)
    g_array_append_val (self->marked, task);

  self->marks[task] |= (guint8) mark;
}

static void
put_out (SpScene *self)
{
  for (guint i = 0; i < self->marked->len; i++)
    self->marks[g_array_index (self->marked, SpTaskId, i)] &= (guint8) ~ATTENTION_MARKS;

  for (guint i = 0; i < self->lit_runs->len; i++)
    {
      const SpRun *run = &g_array_index (self->lit_runs, SpRun, i);

      memset (self->lights + run->first, 0, run->count);
      sp_damage_add_run (&self->damage, self->geometry, run);
    }

  g_array_set_size (self->marked, 0);
  g_array_set_size (self->lit_runs, 0);
}

/* Lights SpScene.route, unless the overlay or a focused resource leaves it out. */
static gboolean
light_route (SpScene *self, guint32 phase, SpLight light)
{
  SpFocus focus = self->attention.focus;

  if (focus.kind == SP_FOCUS_RESOURCE && sp_route_get_load (self->route, focus.index) == 0)
    return FALSE;
  if (focus.kind != SP_FOCUS_FLOW && focus.kind != SP_FOCUS_COLLECTIVE
      && !sp_load_map_shows (self->loads, self->route, phase))
    return FALSE;

  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 i = 0; i < run->count; i++)
      self->lights[run->first + i] |= (guint8) light;

  g_array_append_vals (self->lit_runs, self->route->runs, self->route->n_runs);
  sp_scene_damage_route (self);
  return TRUE;
}

static void
mark_peer (SpScene *self, SpEndpoint endpoint)
{
  if (endpoint.kind == SP_ENDPOINT_TASK)
    sp_scene_mark_for_attention (self, endpoint.index, SP_MARK_PEER);
}

static void
light_flow (SpScene *self, guint32 index)
{
  const SpFlow *flow = sp_workload_flow (sp_placement_get_workload (self->placement), index);
  gboolean has_focus = self->attention.focus.kind != SP_FOCUS_NONE;
  gboolean is_outbound = !has_focus && flow->from.kind == SP_ENDPOINT_TASK
                         && (self->marks[flow->from.index] & SP_MARK_SUBJECT);

  sp_route_flow (self->route, self->placement, flow);
  if (!(has_focus || sp_load_map_shows_noc (self->loads, flow->noc))
      || !light_route (self, flow->phase, is_outbound ? SP_LIT_OUTBOUND : SP_LIT_INBOUND))
    return;

  if (!has_focus)
    self->shows |= is_outbound ? SP_SHOWS_OUTBOUND : SP_SHOWS_INBOUND;

  mark_peer (self, flow->from);
  for (guint i = 0; i < flow->n_destinations; i++)
    mark_peer (self, sp_workload_destinations (sp_placement_get_workload (self->placement), flow)[i]);

  sp_scene_note_lit_flow (self, flow, is_outbound ? SP_INK_OUTBOUND : SP_INK_INBOUND);
}

static void
light_collective (SpScene *self, guint32 index)
{
  const SpWorkload *workload = sp_placement_get_workload (self->placement);
  const SpCollective *collective = sp_workload_collective (workload, index);

  sp_route_collective (self->route, self->placement, collective);
  if (!light_route (self, collective->phase,
                    self->attention.focus.kind == SP_FOCUS_NONE ? SP_LIT_OUTBOUND : SP_LIT_INBOUND))
    return;

  for (guint i = 0; i < collective->members.count; i++)
    sp_scene_mark_for_attention (self, sp_workload_members (workload, collective->members)[i], SP_MARK_PEER);

  if (self->attention.focus.kind == SP_FOCUS_COLLECTIVE)
    sp_scene_note_collective (self, collective);
}

/* FALSE if there are none, or too many to show. */
static gboolean
light_routes_of_subjects (SpScene *self)
{
  const SpWorkload *workload = sp_placement_get_workload (self->placement);
  const SpTaskId *subjects = (const SpTaskId *) self->marked->data;
  g_autoptr (GArray) flows
      = sp_scene_collect (workload, sp_workload_get_flows_of, subjects, self->marked->len, MAX_LIT_FLOWS);
  g_autoptr (GArray) collectives = sp_scene_collect (workload, sp_workload_get_collectives_of, subjects,
                                                     self->marked->len, MAX_LIT_FLOWS);

  if (flows == NULL || collectives == NULL)
    return FALSE;

  /* While loads are being watched, as in a drag, their colours show where these go. */
  if (!self->attention.dims_the_rest && sp_scene_are_slow_to_route (self, collectives))
    g_array_set_size (collectives, 0);

  for (guint i = 0; i < flows->len; i++)
    light_flow (self, g_array_index (flows, guint32, i));
  for (guint i = 0; i < collectives->len; i++)
    light_collective (self, g_array_index (collectives, guint32, i));

  return flows->len + collectives->len > 0;
}

void
sp_scene_light (SpScene *self)
{
  const SpAttention *attention = &self->attention;
  gboolean is_lit = TRUE;

  put_out (self);

  for (gsize i = 0; i < attention->n_selected; i++)
    sp_scene_mark_for_attention (self, attention->selection[i], SP_MARK_SELECTED | SP_MARK_SUBJECT);
  if (attention->hovered != SP_NO_TASK && attention->focus.kind == SP_FOCUS_NONE)
    sp_scene_mark_for_attention (self, attention->hovered, SP_MARK_SUBJECT);

  if (attention->focus.kind == SP_FOCUS_FLOW)
    light_flow (self, attention->focus.index);
  else if (attention->focus.kind == SP_FOCUS_COLLECTIVE)
    light_collective (self, attention->focus.index);
  /* Routes beside the links would be taken for changes in load, which are blue too. */
  else if (self->baseline == NULL || attention->dims_the_rest)
    is_lit = light_routes_of_subjects (self);

  if (attention->focus.kind == SP_FOCUS_RESOURCE)
    sp_scene_note_focus (self, attention->focus.index);

  self->damage.is_total |= self->is_dim != (is_lit && attention->dims_the_rest);
  self->is_dim = is_lit && attention->dims_the_rest;
}
