/* For the model alone; see base/sp-inline.h. */
#pragma once

#include "model/base/sp-inline.h"
#include "model/target/sp-target-draft.h"
#include "model/target/sp-target-private.h"

struct _SpTarget
{
  SpTargetDraft stated;
  char *shorthand; /* the built-in name or shorthand that gives exactly this target, or NULL */

  /* Derived */
  SpChip *chips;
  guint mesh_width; /* the widest and the tallest logical mesh */
  guint mesh_height;
  guint8 *is_reserved; /* by sp_target_site_index() */
  guint8 *is_dispatch; /* the same, or NULL if dispatch takes no site */
  GPtrArray *line_tables;
  SpChipGraph *chip_graph;
  SpInterconnect transport;
  gboolean is_routed;
  gboolean has_overheads;
  SpResourceLayout resources;
};

SP_INLINE gboolean
sp_target_has_site (const SpTarget *self, SpSite site)
{
  return site.chip < self->stated.n_chips && site.x < self->chips[site.chip].width
         && site.y < self->chips[site.chip].height;
}

SP_INLINE guint
sp_target_n_site_indices (const SpTarget *self)
{
  return self->stated.n_chips * self->mesh_width * self->mesh_height;
}

SP_INLINE guint
sp_target_site_index (const SpTarget *self, SpSite site)
{
  return (site.chip * self->mesh_height + site.y) * self->mesh_width + site.x;
}

SP_INLINE SpSite
sp_target_site_at (const SpTarget *self, guint index)
{
  guint row = index / self->mesh_width;

  return (SpSite){ (guint16) (index % self->mesh_width), (guint16) (row % self->mesh_height),
                   (SpChipId) (row / self->mesh_height) };
}

SP_INLINE SpRouter
sp_target_router_of (const SpTarget *self, SpSite site)
{
  const SpChip *chip = &self->chips[site.chip];

  return (SpRouter){ chip->columns[site.x], chip->rows[site.y] };
}

SP_INLINE gboolean
sp_target_is_available (const SpTarget *self, SpSite site)
{
  return sp_target_has_site (self, site) && !self->is_reserved[sp_target_site_index (self, site)];
}

SP_INLINE guint
sp_target_count_hops (const SpTarget *self, SpRouter from, SpRouter to, guint noc)
{
  int dx = noc == 0 ? to.x - from.x : from.x - to.x;
  int dy = noc == 0 ? to.y - from.y : from.y - to.y;

  if (self->stated.routing == SP_ROUTING_XY)
    return (guint) (ABS (dx) + ABS (dy));

  return (guint) ((dx < 0 ? dx + (int) self->stated.grid_width : dx)
                  + (dy < 0 ? dy + (int) self->stated.grid_height : dy));
}
