#include "model/place/pairs/sp-distances.h"

#include "model/route/sp-chip-router.h"
#include "model/workload/sp-workload-private.h"

#define MAX_TABLE_PLACES 640

/* Further than any route, so that no saving pays for a flow that cannot be delivered. */
#define UNREACHABLE 1e7F

static guint
count_hops (const SpDistances *self, SpLocation from, SpLocation to)
{
  if (!self->is_routed || !from.has_router || !to.has_router)
    return 0;

  return sp_target_count_hops (self->target, from.router, to.router, 0);
}

static SpLocation
get_port (const SpDistances *self, const SpCable *cable, guint side)
{
  const SpChipLink *link = sp_cable_get_link (cable, self->target);

  return (SpLocation){ link->ports[side], link->chips[side],
                       sp_chip_link_is_placed (link, self->target, side) != FALSE };
}

float
sp_distances_measure (const SpDistances *self, guint32 from, guint32 to)
{
  SpLocation at = self->locations[from];
  SpLocation end = self->locations[to];
  float distance = 0;

  if (at.chip == end.chip || at.chip == SP_LOCAL_CHIP || end.chip == SP_LOCAL_CHIP)
    {
      /* Without links, all that counts is whether two tasks share a site. */
      if (!self->is_routed)
        return (float) (from != to && from < self->n_sites && to < self->n_sites);
    }
  else
    while (at.chip != end.chip)
      {
        const SpCable *cable
            = sp_chip_router_choose (self->target, at.chip, at.has_router ? &at.router : NULL, 0, end.chip);

        if (cable == NULL)
          return UNREACHABLE;
        distance += (float) count_hops (self, at, get_port (self, cable, cable->side))
                    + self->cable_weights[cable->link];
        at = get_port (self, cable, !cable->side);
      }

  return distance + (float) count_hops (self, at, end);
}

static void
list_locations (SpDistances *self, const GArray *anchors)
{
  self->n_sites = sp_target_n_site_indices (self->target);
  self->n_locations = self->n_sites + anchors->len;
  self->locations = g_new0 (SpLocation, self->n_locations);

  for (guint index = 0; index < self->n_sites; index++)
    {
      SpSite site = sp_target_site_at (self->target, index);

      self->locations[index].chip = site.chip;
      if (sp_target_has_site (self->target, site))
        self->locations[index] = (SpLocation){ sp_target_router_of (self->target, site), site.chip, TRUE };
    }

  for (guint i = 0; i < anchors->len; i++)
    self->locations[self->n_sites + i] = g_array_index (anchors, SpLocation, i);
}

SpDistances *
sp_distances_new (const SpTarget *target, const GArray *anchors, double cable_factor)
{
  SpDistances *self = g_new0 (SpDistances, 1);

  self->target = target;
  self->is_routed = sp_target_is_routed (target);
  self->is_mesh = self->is_routed && target->stated.routing == SP_ROUTING_XY;
  list_locations (self, anchors);

  self->cable_weights = g_new (float, target->stated.chip_links->len);
  for (guint link = 0; link < target->stated.chip_links->len; link++)
    self->cable_weights[link] = (float) (sp_chip_link_get_slowness (target, link) * cable_factor);

  if (self->n_locations <= MAX_TABLE_PLACES)
    {
      self->table = g_new (float, (gsize) self->n_locations * self->n_locations);
      for (guint from = 0; from < self->n_locations; from++)
        for (guint to = 0; to < self->n_locations; to++)
          self->table[from * self->n_locations + to] = sp_distances_measure (self, from, to);
    }

  return self;
}

void
sp_distances_free (SpDistances *self)
{
  g_free (self->locations);
  g_free (self->cable_weights);
  g_free (self->table);
  g_free (self);
}
