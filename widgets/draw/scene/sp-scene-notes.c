/* Decides which rectangles, arrows and rings a scene shows. */
#include "model/compare/sp-comparison.h"
#include "model/route/sp-tour.h"
#include "widgets/draw/scene/sp-scene-places.h"
#include "widgets/draw/scene/sp-scene-private.h"

/* More arrows than this would hide the machine. */
#define MAX_ARCS 1024

#define LINK_RING 0.25
#define RING_CLEARANCE 0.11

static void
add_arc (SpScene *self, SpPoint from, SpPoint to, SpInk ink, gboolean is_dashed)
{
  SpNote note = { SP_NOTE_ARC, ink, is_dashed, FALSE, from, to };

  if (self->notes->len < MAX_ARCS && (from.x != to.x || from.y != to.y))
    g_array_append_val (self->notes, note);
}

static void
add_ring (SpScene *self, SpBox box, SpInk ink, gboolean is_dashed)
{
  SpNote note = { SP_NOTE_RING, ink, is_dashed, FALSE, { box.x0, box.y0 }, { box.x1, box.y1 } };

  g_array_append_val (self->notes, note);
}

/* Many flows go to the same rectangle. */
static void
add_rectangle (SpScene *self, const SpNote *note)
{
  for (guint i = self->notes->len; i > 0; i--)
    if (sp_note_equal (note, &g_array_index (self->notes, SpNote, i - 1)))
      return;

  g_array_append_vals (self->notes, note, 1);
}

static int
compare_sites (gconstpointer a, gconstpointer b)
{
  const SpSite *first = a;
  const SpSite *second = b;

  if (first->chip != second->chip)
    return first->chip - second->chip;

  return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static void
add_site (const SpScene *self, GArray *sites, SpTaskId task)
{
  if (sp_target_has_site (self->geometry->target, sp_placement_get_site (self->placement, task)))
    g_array_append_vals (sites, sp_placement_get_sites (self->placement) + task, 1);
}

/* Of sites in the order of compare_sites(), how many from @first are on its chip, and the box round them. */
static guint
span_chip (const SpScene *self, const GArray *sites, guint first, SpBox *box)
{
  const SpSite *all = (const SpSite *) sites->data;
  guint end = first;

  *box = sp_box_around (sp_geometry_locate_site (self->geometry, all[first]), 0);
  for (; end < sites->len && all[end].chip == all[first].chip; end++)
    *box = sp_box_union (*box, sp_box_around (sp_geometry_locate_site (self->geometry, all[end]), 0));

  return end - first;
}

/* SpScene.route holds the flow. */
static void
note_rectangles (SpScene *self, const SpFlow *flow, SpInk ink, gboolean is_faint)
{
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  gboolean is_broken = (self->route->faults & 1 << SP_FAULT_BROKEN_MULTICAST) != 0;

  for (guint i = 0; i < flow->n_destinations; i++)
    add_site (self, sites,
              sp_workload_destinations (sp_placement_get_workload (self->placement), flow)[i].index);
  g_array_sort (sites, compare_sites);

  for (guint first = 0, count; first < sites->len; first += count)
    {
      SpNote note = { SP_NOTE_RECTANGLE, is_broken ? SP_INK_WARNING : ink, is_broken, is_faint };
      SpBox box;

      count = span_chip (self, sites, first, &box);

      /* Rows and columns cross, so they get margins of their own. */
      box = sp_box_grow (box, SP_TILE_REACH + (sp_box_width (box) >= sp_box_height (box) ? 0.075 : 0.125));
      note.from = (SpPoint){ box.x0, box.y0 };
      note.to = (SpPoint){ box.x1, box.y1 };
      add_rectangle (self, &note);
    }

  if (flow->from.kind == SP_ENDPOINT_TASK)
    sp_scene_mark_for_attention (self, flow->from.index, SP_MARK_SENDER);
  self->shows |= SP_SHOWS_MULTICAST;
}

void
sp_scene_note_multicasts (SpScene *self)
{
  for (guint i = 0; i < self->multicasts->len && !self->is_dim; i++)
    {
      const SpFlow *flow = sp_workload_flow (sp_placement_get_workload (self->placement),
                                             g_array_index (self->multicasts, guint32, i));

      sp_route_flow (self->route, self->placement, flow);
      if (sp_load_map_shows (self->loads, self->route, flow->phase)
          && sp_load_map_shows_noc (self->loads, flow->noc))
        note_rectangles (self, flow, SP_INK_MULTICAST, TRUE);
    }
}

void
sp_scene_note_lit_flow (SpScene *self, const SpFlow *flow, SpInk ink)
{
  const SpEndpoint *to = sp_workload_destinations (sp_placement_get_workload (self->placement), flow);
  const SpTarget *target = self->geometry->target;
  gboolean has_no_route = (self->route->faults & 1 << SP_FAULT_NO_ROUTE) != 0;
  SpPoint start;
  SpPoint end;

  if (flow->n_destinations > 1 && sp_target_get_transport (target) == SP_INTERCONNECT_MULTICAST_RECT
      && self->notes->len < MAX_ARCS)
    note_rectangles (self, flow, SP_INK_MULTICAST, FALSE);

  /* Where no links show the way, an arrow says who sends to whom. */
  if ((sp_target_is_routed (target) && !has_no_route) || flow->from.kind != SP_ENDPOINT_TASK
      || !sp_scene_locate_task (self, flow->from.index, &start))
    return;

  for (guint i = 0; i < flow->n_destinations; i++)
    if (to[i].kind == SP_ENDPOINT_TASK && sp_scene_locate_task (self, to[i].index, &end))
      {
        add_arc (self, start, end, has_no_route ? SP_INK_ERROR : ink, has_no_route);
        self->shows |= has_no_route ? SP_SHOWS_NO_ROUTE : 0;
      }
}

static void
note_out_and_back (SpScene *self, SpPoint near, SpPoint far)
{
  add_arc (self, near, far, SP_INK_OUTBOUND, FALSE);
  add_arc (self, far, near, SP_INK_INBOUND, TRUE);
}

/* At each level, every site that has the vector hands it to one that has not. */
static void
note_tree (SpScene *self, const SpSite *sites, guint n_sites)
{
  guint half = (n_sites + 1) / 2;

  if (n_sites < 2)
    return;

  note_out_and_back (self, sp_geometry_locate_site (self->geometry, sites[0]),
                     sp_geometry_locate_site (self->geometry, sites[half]));
  note_tree (self, sites, half);
  note_tree (self, sites + half, n_sites - half);
}

/* Across the diameter: out along two sides and back along the others, bowing outwards. */
static void
note_mesh (SpScene *self, SpBox box)
{
  const SpPoint corners[]
      = { { box.x0, box.y0 }, { box.x0, box.y1 }, { box.x1, box.y1 }, { box.x1, box.y0 } };

  for (guint i = 0; i < 4; i++)
    add_arc (self, corners[i], corners[(i + 1) % 4], i < 2 ? SP_INK_OUTBOUND : SP_INK_INBOUND, i >= 2);
}

static void
note_networks (SpScene *self, const SpCollective *collective)
{
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (SpSite));

  for (guint i = 0; i < collective->members.count; i++)
    add_site (self, sites,
              sp_workload_members (sp_placement_get_workload (self->placement), collective->members)[i]);
  g_array_sort (sites, compare_sites);

  for (guint first = 0, count; first < sites->len; first += count)
    {
      SpBox box;

      count = span_chip (self, sites, first, &box);
      if (sp_target_get_network (self->geometry->target) == SP_NETWORK_TREE)
        note_tree (self, &g_array_index (sites, SpSite, first), count);
      else
        note_mesh (self, box);
      self->shows |= count > 1 ? SP_SHOWS_COLLECTIVE : 0;
    }
}

static void
note_tour (SpScene *self, const SpCollective *collective)
{
  g_auto (SpTour) tour = { 0 };
  gboolean is_closed;

  sp_tour_init (&tour, self->placement, collective);
  if (tour.n_stops < 2 || tour.is_direct)
    return;

  is_closed = tour.is_ring && tour.n_stops > 2;
  for (guint i = 0; i < tour.n_stops - !is_closed; i++)
    add_arc (self, sp_geometry_locate_site (self->geometry, tour.stops[i].leader->site),
             sp_geometry_locate_site (self->geometry, tour.stops[(i + 1) % tour.n_stops].leader->site),
             SP_INK_MULTICAST, FALSE);

  self->shows |= is_closed ? SP_SHOWS_RING : SP_SHOWS_LINE;
}

void
sp_scene_note_collective (SpScene *self, const SpCollective *collective)
{
  note_tour (self, collective);

  /* Otherwise the lit links show its way within a chip. */
  if (collective->kind == SP_COLLECTIVE_STAGE || !sp_target_is_routed (self->geometry->target))
    note_networks (self, collective);
}

void
sp_scene_note_moves (SpScene *self)
{
  g_autoptr (GArray) moved = NULL;

  if (self->baseline == NULL)
    return;

  moved = sp_comparison_find_moved (sp_document_get_placement (self->baseline), self->placement);
  for (guint i = 0; i < moved->len; i++)
    {
      const SpMoved *move = &g_array_index (moved, SpMoved, i);
      SpPoint to;

      if (sp_target_has_site (self->geometry->target, move->from)
          && sp_scene_locate_task (self, move->task, &to))
        {
          add_arc (self, sp_geometry_locate_site (self->geometry, move->from), to, SP_INK_MOVED, FALSE);
          self->shows |= SP_SHOWS_MOVES;
        }
    }
}

static gboolean
is_bank_port_used (const SpScene *self, SpChipId chip, guint port)
{
  for (guint noc = 0; noc < sp_target_n_nocs (self->geometry->target); noc++)
    {
      const guint64 *bytes
          = self->loads->bytes + sp_resource_memory_port (self->geometry->target, chip, port, noc);

      if (bytes[0] > 0 || bytes[1] > 0)
        return TRUE;
    }

  return FALSE;
}

/* Those of its tiles that its traffic goes through, or all if it has none. */
static void
ring_bank (SpScene *self, const SpResource *part, double clearance, SpInk ink, gboolean is_dashed)
{
  const SpBank *bank = sp_target_get_bank (self->geometry->target, part->index);
  guint end = bank->first_port + bank->n_ports;
  gboolean is_used = FALSE;

  if (bank->n_ports == 0)
    add_ring (self, sp_box_grow (sp_geometry_get_bank (self->geometry, part->chip, part->index), clearance),
              ink, is_dashed);

  for (guint port = bank->first_port; port < end; port++)
    is_used |= is_bank_port_used (self, part->chip, port);

  for (guint port = bank->first_port; port < end; port++)
    if (!is_used || is_bank_port_used (self, part->chip, port))
      {
        SpBox tile = sp_geometry_get_memory_tile (self->geometry, part->chip,
                                                  sp_target_get_bank_port (self->geometry->target, port));

        add_ring (self, sp_box_grow (tile, clearance), ink, is_dashed);
      }
}

static void
ring_resource (SpScene *self, guint32 resource, double margin, SpInk ink, gboolean is_dashed)
{
  SpResource part = sp_resource_decode (self->geometry->target, resource);

  if (part.kind == SP_RESOURCE_BANK)
    ring_bank (self, &part, margin + RING_CLEARANCE, ink, is_dashed);
  else if (part.kind == SP_RESOURCE_LINK || part.kind == SP_RESOURCE_CABLE)
    add_ring (self,
              sp_box_around (sp_geometry_locate_resource (self->geometry, resource), margin + LINK_RING), ink,
              is_dashed);
  else
    add_ring (self, sp_box_grow (sp_geometry_get_port (self->geometry, resource), margin + RING_CLEARANCE),
              ink, is_dashed);
}

void
sp_scene_note_focus (SpScene *self, guint32 resource)
{
  ring_resource (self, resource, 0.8 * RING_CLEARANCE, SP_INK_ACCENT, FALSE);
}

void
sp_scene_note_bottleneck (SpScene *self)
{
  SpBottleneck bottleneck
      = sp_evaluator_get_bottleneck (sp_document_get_evaluator (self->document), self->loads->overlay.phase);
  gboolean is_task = bottleneck.limit == SP_LIMIT_ISSUE || bottleneck.limit == SP_LIMIT_COMPUTE;
  SpPoint point;

  if (is_task && bottleneck.task != SP_NO_TASK && sp_scene_locate_task (self, bottleneck.task, &point))
    {
      add_ring (self, sp_box_around (point, SP_TILE_REACH + RING_CLEARANCE), SP_INK_ERROR, FALSE);
      self->shows |= SP_SHOWS_BOTTLENECK;
    }
  else if (bottleneck.resource != SP_NO_RESOURCE)
    {
      ring_resource (self, bottleneck.resource, 0, SP_INK_ERROR, bottleneck.limit != SP_LIMIT_RESOURCE);
      self->shows |= bottleneck.limit == SP_LIMIT_RESOURCE ? SP_SHOWS_BOTTLENECK : SP_SHOWS_BUSIEST;
    }
}
