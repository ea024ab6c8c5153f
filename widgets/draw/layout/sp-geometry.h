/* Where every part of a machine is drawn. It depends on no zoom and no placement. */
#pragma once

#include "model/target/sp-resources.h"
#include "widgets/draw/layout/sp-box.h"

#define SP_TILE_REACH 0.3   /* from a router to the edge of its tile */
#define SP_CHIP_PADDING 0.6 /* between a chip's routers' cells and its frame */
#define SP_ARC_POINTS 9     /* in each of the two half turns of a cable that wraps round */
#define SP_MAX_CABLE_POINTS (2 * SP_ARC_POINTS + 2)

/* From SpChipLink.chips[0] to chips[1], in segments that are level or upright unless they are of an arc. */
typedef struct
{
  SpPoint points[SP_MAX_CABLE_POINTS];
  guint n_points;
  gboolean has_plugs; /* whether it ends on the frames, and not on its ports' tiles */
  gboolean wraps;     /* whether it leaves one edge of the machine in an arc, and comes in at the other */
  SpPoint middle;     /* in a gutter */
  SpBox bounds;
} SpCablePath;

typedef struct
{
  SpTarget *target;
  SpChipPosition *positions; /* by chip */
  SpBox *frames;             /* by chip, and then the switches: bars below the chips */
  SpBox bounds;
  double gutter;
  double bar_height;
  gboolean has_crossbar;
  guint n_bar_banks;   /* the banks with no ports, if they are shown: they share a bar below the routers */
  SpCablePath *cables; /* the chip links, and then the stubs */
  guint n_cables;
} SpGeometry;

/* Banks with no ports are left out unless @uses_memory, or sites share through them. */
SpGeometry *sp_geometry_new (SpTarget *target, gboolean uses_memory);
void sp_geometry_free (SpGeometry *self);

SpBox sp_geometry_get_crossbar (const SpGeometry *self, SpChipId chip);
SpBox sp_geometry_get_memory_bar (const SpGeometry *self, SpChipId chip);

/* The tile of a memory's port or, where a site has that router, a tab on the site's corner. */
SpBox sp_geometry_get_memory_tile (const SpGeometry *self, SpChipId chip, SpRouter port);

/* A bank's part of the memory bar, or else its first tile. */
SpBox sp_geometry_get_bank (const SpGeometry *self, SpChipId chip, guint bank);

/* What to ring for a port of a site or a memory. */
SpBox sp_geometry_get_port (const SpGeometry *self, guint32 resource);

/* Where to point at a resource. */
SpPoint sp_geometry_locate_resource (const SpGeometry *self, guint32 resource);

gboolean sp_geometry_find_chip (const SpGeometry *self, SpPoint point, SpChipId *chip);

/* The router whose cell holds @point. */
gboolean sp_geometry_find_router (const SpGeometry *self, SpPoint point, SpChipId *chip, SpRouter *router);

/* The site of @chip that is nearest to @point. FALSE if the chip has none. */
gboolean sp_geometry_find_nearest_site (const SpGeometry *self, SpChipId chip, SpPoint point, SpSite *site);

/* Whether an end of a chip link is a switch, which has a frame and nothing else. */
static inline gboolean
sp_geometry_is_switch (const SpGeometry *self, SpChipId end)
{
  return end >= sp_target_get_n_chips (self->target);
}

/* The cells of all of a chip's routers. */
static inline SpBox
sp_geometry_get_grid (const SpGeometry *self, SpChipId chip)
{
  double x = self->frames[chip].x0 + SP_CHIP_PADDING;
  double y = self->frames[chip].y0 + SP_CHIP_PADDING;

  return (SpBox){ x, y, x + sp_target_get_grid_width (self->target),
                  y + sp_target_get_grid_height (self->target) };
}

static inline SpPoint
sp_geometry_locate_router (const SpGeometry *self, SpChipId chip, SpRouter router)
{
  return (SpPoint){ self->frames[chip].x0 + SP_CHIP_PADDING + router.x + 0.5,
                    self->frames[chip].y0 + SP_CHIP_PADDING + router.y + 0.5 };
}

/* @site must be on the target. */
static inline SpPoint
sp_geometry_locate_site (const SpGeometry *self, SpSite site)
{
  return sp_geometry_locate_router (self, site.chip, sp_target_router_of (self->target, site));
}

/* One router's distance. */
static inline SpPoint
sp_direction_step (SpDirection direction)
{
  return (SpPoint){ (direction == SP_EAST) - (direction == SP_WEST),
                    (direction == SP_SOUTH) - (direction == SP_NORTH) };
}

/* From an edge, it is the router at the opposite edge. */
static inline SpRouter
sp_geometry_get_neighbour (const SpGeometry *self, SpRouter router, SpDirection direction)
{
  SpPoint step = sp_direction_step (direction);
  guint width = sp_target_get_grid_width (self->target);
  guint height = sp_target_get_grid_height (self->target);

  return (SpRouter){ (guint16) ((router.x + width + (int) step.x) % width),
                     (guint16) ((router.y + height + (int) step.y) % height) };
}

static inline SpDirection
sp_direction_reverse (SpDirection direction)
{
  return (direction + 2) % 4;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpGeometry, sp_geometry_free)
