/* A packet's ways: those that its event recorded, or else its counts of hops followed through the topology.
 */
#include "model/formats/tenstorrent/fabric/sp-fabric.h"

/* Ways that differ are few: a trace that has more than this is not believed. */
#define MAX_WAYS 65536
#define MAX_LEGS_OF_PACKET 4096

typedef struct
{
  SpFabric *fabric;
  const SpTraceEvent *event;
  GArray *trail;      /* SpLeg: from the sender to where the packet is */
  SpCableEnd arrival; /* there; on the sender's chip, the tile that it leaves by */
  GArray *ways;
} Walk;

static void
walk_clear (Walk *self)
{
  g_array_unref (self->trail);
  g_array_unref (self->ways);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

static void
start_leg (Walk *self, SpChipId chip, guint8 noc)
{
  SpLeg leg = { .chip = chip, .noc = noc };

  g_array_append_val (self->trail, leg);
}

static void
end_leg (Walk *self, SpRouter exit)
{
  g_array_index (self->trail, SpLeg, self->trail->len - 1).exit = exit;
}

/* The packet is written on the chip that it has reached, once. */
static gboolean
deliver (Walk *self)
{
  SpLeg last = g_array_index (self->trail, SpLeg, self->trail->len - 1);

  for (guint i = 0; i < self->ways->len; i++)
    if (g_array_index (self->ways, SpLeg, i).is_last
        && g_array_index (self->ways, SpLeg, i).chip == last.chip)
      return TRUE;

  last = (SpLeg){ .chip = last.chip, .noc = last.noc, .is_last = TRUE };
  g_array_append_vals (self->ways, self->trail->data, self->trail->len - 1);
  g_array_append_val (self->ways, last);
  return self->trail->len > 1 && self->ways->len <= MAX_LEGS_OF_PACKET;
}

/* Two segments on one chip meet at a multiplexer. */
static gboolean
follow_segment (Walk *self, int index)
{
  const SpSegment *segment = &g_array_index (self->event->path, SpSegment, index);
  const SpSegment *parent;

  if (segment->parent < 0)
    {
      g_array_set_size (self->trail, 0);
      start_leg (self, segment->chip, segment->noc);
      return segment->chip == self->event->chip;
    }

  parent = &g_array_index (self->event->path, SpSegment, segment->parent);
  if (!follow_segment (self, segment->parent) || !sp_router_is_stated (parent->end)
      || !sp_router_is_stated (segment->start))
    return FALSE;

  /* In the later layout, tt-npe takes the first arrival from the last routing plane, whichever is in use. */
  if (parent->chip != segment->chip)
    sp_cables_note_crossing (self->fabric->cables, (SpCableEnd){ parent->chip, parent->end },
                             (SpCableEnd){ segment->chip, segment->start },
                             parent->chip != self->event->chip || !parent->may_misplace_arrival);

  end_leg (self, parent->end);
  start_leg (self, segment->chip, segment->noc);
  return TRUE;
}

static gboolean
follow_path (Walk *self)
{
  const GArray *path = self->event->path;

  for (guint i = 0; i < path->len; i++)
    if ((g_array_index (path, SpSegment, i).delivers || i + 1 == path->len)
        && !(follow_segment (self, (int) i) && deliver (self)))
      return FALSE;

  return TRUE;
}

/* The target's own cables stand in where there is no topology. */
static gboolean
cross (Walk *self, SpRouter exit)
{
  SpCableEnd near = { self->arrival.chip, exit };
  const SpCableEnd *known = sp_cables_follow (self->fabric->cables, near);

  if (known != NULL)
    self->arrival = *known;
  else if (!sp_target_follow_cable (self->fabric->target, near, &self->arrival))
    return FALSE;

  sp_cables_note_crossing (self->fabric->cables, near, self->arrival, TRUE);
  end_leg (self, exit);
  start_leg (self, self->arrival.chip, self->event->forwarding_noc);
  return TRUE;
}

static gboolean
follow_line (Walk *self)
{
  const SpTraceEvent *event = self->event;

  for (guint hop = 1; hop < event->first_hop + event->n_receivers; hop++)
    if (!cross (self,
                hop == 1 ? self->arrival.port : sp_fabric_get_port (self->fabric, self->arrival)->onward)
        || (hop >= event->first_hop && !deliver (self)))
      return FALSE;

  return event->first_hop > 0;
}

/* On the packet's routing plane. A multicast is written on each chip. */
static gboolean
go (Walk *self, SpHeading direction, guint n_hops)
{
  for (guint hop = 0; hop < n_hops; hop++)
    if (direction == SP_N_HEADINGS
        || !cross (self, sp_fabric_get_port (self->fabric, self->arrival)->plane[direction])
        || (self->event->mesh.is_multicast && !deliver (self)))
      return FALSE;

  return TRUE;
}

static gboolean
branch (Walk *self, SpHeading direction, guint n_hops)
{
  SpCableEnd fork = self->arrival;
  guint n_legs = self->trail->len;
  gboolean is_found = go (self, direction, n_hops);

  self->arrival = fork;
  g_array_set_size (self->trail, n_legs);
  return is_found;
}

/* The counts are of the chips that the packet reaches, by the way that it leaves them. So the chip where a
 * unicast turns, and its last, count as east or west. */
static gboolean
follow_mesh (Walk *self)
{
  const SpMeshHops *hops = &self->event->mesh;
  SpHeading first = sp_fabric_get_port (self->fabric, self->arrival)->direction;
  guint across = hops->east + hops->west;

  if (hops->is_multicast && hops->north_south > 0)
    {
      for (guint row = 0; row < hops->north_south; row++)
        if (!go (self, first, 1) || !branch (self, SP_HEADING_EAST, hops->east)
            || !branch (self, SP_HEADING_WEST, hops->west))
          return FALSE;

      return TRUE;
    }

  if (hops->east > 0 && hops->west > 0)
    return FALSE;
  if (across == 0 || first >= SP_HEADING_EAST)
    return hops->north_south + across > 0 && go (self, first, hops->north_south + across) && deliver (self);

  return go (self, first, hops->north_south + 1)
         && go (self, hops->east > 0 ? SP_HEADING_EAST : SP_HEADING_WEST, across - 1) && deliver (self);
}

static gboolean
follow_hops (Walk *self)
{
  const SpTraceEvent *event = self->event;

  self->arrival.chip = event->chip;
  if (event->channel < 0
      || !sp_fabric_find_channel (self->fabric, (guint) event->channel, &self->arrival.port))
    return FALSE;

  start_leg (self, event->chip, event->noc);
  if (sp_router_is_stated (event->multiplexer))
    {
      end_leg (self, event->multiplexer);
      start_leg (self, event->chip, event->multiplexer_noc);
    }

  return event->is_on_mesh ? follow_mesh (self) : follow_line (self);
}

gboolean
sp_fabric_find_entrance (const SpFabric *self, const SpTraceEvent *event, SpRouter *tile)
{
  if (sp_router_is_stated (event->multiplexer))
    *tile = event->multiplexer;
  else if (event->path->len > 0)
    *tile = g_array_index (event->path, SpSegment, 0).end;
  else if (event->channel < 0 || !sp_fabric_find_channel (self, (guint) event->channel, tile))
    return FALSE;

  return sp_router_is_stated (*tile);
}

const GArray *
sp_fabric_find_ways (SpFabric *self, const SpTraceEvent *event)
{
  g_auto (Walk) walk = {
    .fabric = self,
    .event = event,
    .trail = g_array_new (FALSE, FALSE, sizeof (SpLeg)),
    .ways = g_array_new (FALSE, FALSE, sizeof (SpLeg)),
  };
  const SpMeshHops *hops = &event->mesh;
  /* tt-npe starts each branch of a tree where the last one ended, so its path is of no use. */
  gboolean is_tree = hops->is_multicast && hops->north_south > 0 && hops->east + hops->west > 0;
  GArray *known;

  if (!(event->path->len > 0 && !is_tree ? follow_path (&walk) : follow_hops (&walk)) || walk.ways->len == 0)
    return NULL;

  known = g_hash_table_lookup (self->ways, walk.ways);
  if (known == NULL && g_hash_table_size (self->ways) < MAX_WAYS)
    {
      known = g_array_ref (walk.ways);
      g_hash_table_add (self->ways, known);
    }

  return known;
}
