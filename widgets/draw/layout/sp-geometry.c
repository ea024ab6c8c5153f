#include "widgets/draw/layout/sp-geometry.h"

#include <math.h>
#include <stdlib.h>

#include "model/target/sp-chip-layout.h"
#include "widgets/draw/layout/sp-cable-paths.h"
#include "widgets/draw/layout/sp-switch-layout.h"

#define BAR_SPACING 0.2
#define TAB_REACH 0.16
#define ROOM_PER_TRACK 0.3
#define WRAPPED_GUTTER 1.5 /* so that cables on their way back clear the chips' names */

static const SpBank *
get_bank (const SpTarget *target, guint bank)
{
  return sp_target_get_bank (target, bank);
}

static guint
count_portless_banks (const SpTarget *target, guint end)
{
  guint count = 0;

  for (guint bank = 0; bank < end; bank++)
    count += get_bank (target, bank)->n_ports == 0;

  return count;
}

/* Where each column or row of chips starts. One that holds no chip is only a wider gutter. */
static double *
space_lines (const SpGeometry *self, gboolean vertical, double chip_size)
{
  guint n_lines = 2 * sp_target_get_n_chips (self->target);
  g_autofree guint8 *is_used = g_new0 (guint8, n_lines);
  double *starts = g_new0 (double, n_lines);

  for (guint chip = 0; chip < sp_target_get_n_chips (self->target); chip++)
    is_used[vertical ? self->positions[chip].y : self->positions[chip].x] = TRUE;

  for (guint line = 1; line < n_lines; line++)
    starts[line] = starts[line - 1] + (is_used[line - 1] ? chip_size : 0) + self->gutter;

  return starts;
}

static void
place_frames (SpGeometry *self)
{
  const SpTarget *target = self->target;
  int n_bars = self->has_crossbar + (self->n_bar_banks > 0);
  double width = sp_target_get_grid_width (target) + 2 * SP_CHIP_PADDING;
  double height
      = sp_target_get_grid_height (target) + 2 * SP_CHIP_PADDING + n_bars * (self->bar_height + BAR_SPACING);
  g_autofree double *columns = space_lines (self, FALSE, width);
  g_autofree double *rows = space_lines (self, TRUE, height);

  for (guint chip = 0; chip < sp_target_get_n_chips (target); chip++)
    self->frames[chip] = sp_box_shift ((SpBox){ 0, 0, width, height }, columns[self->positions[chip].x],
                                       rows[self->positions[chip].y]);

  sp_switch_layout_place (self);
}

static SpBox
measure_bounds (const SpGeometry *self)
{
  SpBox bounds = self->frames[0];

  for (guint i = 1; i < sp_target_get_n_chips (self->target) + sp_target_get_n_switches (self->target); i++)
    bounds = sp_box_union (bounds, self->frames[i]);
  for (guint i = 0; i < self->n_cables; i++)
    bounds = sp_box_union (bounds, self->cables[i].bounds);

  return bounds;
}

/* In proportion to the chips, but with room for the names of two plugs unless the chips are small. */
static double
choose_gutter (const SpTarget *target)
{
  double width = sp_target_get_grid_width (target);
  double height = sp_target_get_grid_height (target);
  double size = MIN (MAX (width, height), 4 * MIN (width, height)); /* a long row of sites is no large chip */

  return MAX (CLAMP (size / 6, 1.3, 2), 0.11 * size);
}

static gboolean
has_wraps (const SpGeometry *self)
{
  for (guint i = 0; i < self->n_cables; i++)
    if (self->cables[i].wraps)
      return TRUE;

  return FALSE;
}

SpGeometry *
sp_geometry_new (SpTarget *target, gboolean uses_memory)
{
  SpGeometry *self = g_new0 (SpGeometry, 1);
  SpInterconnect transport = sp_target_get_transport (target);
  double needed;

  self->target = sp_target_ref (target);
  self->positions = sp_chip_layout_compute (target);
  self->frames = g_new0 (SpBox, sp_target_get_n_chips (target) + sp_target_get_n_switches (target));
  self->gutter = choose_gutter (target);
  self->bar_height = MAX (0.5, 0.04 * sp_target_get_grid_height (target));
  self->has_crossbar = transport == SP_INTERCONNECT_CROSSBAR;
  if (uses_memory || transport == SP_INTERCONNECT_GLOBAL_MEMORY)
    self->n_bar_banks = count_portless_banks (target, sp_target_get_n_banks (target));
  self->n_cables = sp_target_get_n_chip_links (target) + sp_target_get_n_stubs (target);
  self->cables = g_new0 (SpCablePath, self->n_cables);

  /* Only laying the cables tells how wide the gutters must be. */
  place_frames (self);
  needed = ROOM_PER_TRACK * sp_cable_paths_lay (self);
  if (has_wraps (self))
    needed = MAX (needed, WRAPPED_GUTTER * self->gutter);
  if (needed > self->gutter)
    {
      self->gutter = MIN (needed, 4 * self->gutter);
      place_frames (self);
      sp_cable_paths_lay (self);
    }

  self->bounds = measure_bounds (self);
  return self;
}

void
sp_geometry_free (SpGeometry *self)
{
  sp_target_unref (self->target);
  g_free (self->positions);
  g_free (self->frames);
  g_free (self->cables);
  g_free (self);
}

static SpBox
get_bar (const SpGeometry *self, SpChipId chip, int index)
{
  SpBox grid = sp_geometry_get_grid (self, chip);
  double top = grid.y1 + 2 * BAR_SPACING + index * (self->bar_height + BAR_SPACING);

  return (SpBox){ grid.x0 + 0.5 - SP_TILE_REACH, top, grid.x1 - 0.5 + SP_TILE_REACH, top + self->bar_height };
}

SpBox
sp_geometry_get_crossbar (const SpGeometry *self, SpChipId chip)
{
  return get_bar (self, chip, 0);
}

SpBox
sp_geometry_get_memory_bar (const SpGeometry *self, SpChipId chip)
{
  return get_bar (self, chip, self->has_crossbar);
}

SpBox
sp_geometry_get_memory_tile (const SpGeometry *self, SpChipId chip, SpRouter port)
{
  SpPoint middle = sp_geometry_locate_router (self, chip, port);
  SpSite site;

  if (!sp_target_find_site (self->target, chip, port, &site))
    return sp_box_around (middle, SP_TILE_REACH);

  return sp_box_around ((SpPoint){ middle.x - SP_TILE_REACH, middle.y + SP_TILE_REACH }, TAB_REACH);
}

SpBox
sp_geometry_get_port (const SpGeometry *self, guint32 resource)
{
  SpResource port = sp_resource_decode (self->target, resource);

  if (resource >= sp_target_get_resources (self->target)->first_memory_port)
    return sp_geometry_get_memory_tile (self, port.chip, port.router);

  return sp_box_around (sp_geometry_locate_router (self, port.chip, port.router), SP_TILE_REACH);
}

SpBox
sp_geometry_get_bank (const SpGeometry *self, SpChipId chip, guint bank)
{
  const SpTarget *target = self->target;
  SpBox box = sp_geometry_get_memory_bar (self, chip);
  double width = sp_box_width (box) / MAX (self->n_bar_banks, 1);

  if (get_bank (target, bank)->n_ports > 0)
    return sp_geometry_get_memory_tile (
        self, chip, sp_target_get_bank_port (target, get_bank (target, bank)->first_port));

  box.x0 += width * count_portless_banks (target, bank);
  box.x1 = box.x0 + width;
  return box;
}

SpPoint
sp_geometry_locate_resource (const SpGeometry *self, guint32 resource)
{
  SpResource part = sp_resource_decode (self->target, resource);
  SpPoint step = sp_direction_step (part.direction);
  SpPoint point;

  if (part.kind == SP_RESOURCE_CABLE)
    return self->cables[part.index].middle;
  if (part.kind == SP_RESOURCE_BANK)
    return sp_box_centre (sp_geometry_get_bank (self, part.chip, part.index));
  if (part.kind != SP_RESOURCE_LINK)
    return sp_box_centre (sp_geometry_get_port (self, resource));

  /* Traffic keeps to the right. */
  point = sp_geometry_locate_router (self, part.chip, part.router);
  return (SpPoint){ point.x + step.x / 2 - step.y * 0.06, point.y + step.y / 2 + step.x * 0.06 };
}

gboolean
sp_geometry_find_chip (const SpGeometry *self, SpPoint point, SpChipId *chip)
{
  for (guint i = 0; i < sp_target_get_n_chips (self->target); i++)
    if (sp_box_contains (sp_box_grow (self->frames[i], 1e-6), point))
      {
        *chip = (SpChipId) i;
        return TRUE;
      }

  return FALSE;
}

gboolean
sp_geometry_find_router (const SpGeometry *self, SpPoint point, SpChipId *chip, SpRouter *router)
{
  SpBox grid;

  if (!sp_geometry_find_chip (self, point, chip))
    return FALSE;

  grid = sp_geometry_get_grid (self, *chip);
  if (!sp_box_contains (grid, point))
    return FALSE;

  *router = (SpRouter){ (guint16) MIN (point.x - grid.x0, sp_target_get_grid_width (self->target) - 1),
                        (guint16) MIN (point.y - grid.y0, sp_target_get_grid_height (self->target) - 1) };
  return TRUE;
}

static guint16
find_nearest_line (const guint16 *lines, guint n_lines, double position)
{
  guint nearest = 0;

  while (nearest + 1 < n_lines && fabs (lines[nearest + 1] - position) < fabs (lines[nearest] - position))
    nearest++;

  return (guint16) nearest;
}

gboolean
sp_geometry_find_nearest_site (const SpGeometry *self, SpChipId chip, SpPoint point, SpSite *site)
{
  const SpChip *mesh = sp_target_get_chip (self->target, chip);
  SpPoint origin = sp_geometry_locate_router (self, chip, (SpRouter){ 0, 0 });

  *site = (SpSite){ find_nearest_line (mesh->columns, mesh->width, point.x - origin.x),
                    find_nearest_line (mesh->rows, mesh->height, point.y - origin.y), chip };

  return sp_target_has_site (self->target, *site);
}
