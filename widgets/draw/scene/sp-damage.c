#include "widgets/draw/scene/sp-damage.h"

#include <math.h>

/* Past this many, it is quicker to paint everything. */
#define MAX_BOXES 8192
#define LANE_REACH 0.28

/* Whether their union is no more than the two. */
static gboolean
are_in_line (SpBox a, SpBox b)
{
  return ((a.x0 == b.x0 && a.x1 == b.x1) || (a.y0 == b.y0 && a.y1 == b.y1))
         && sp_box_meets (sp_box_grow (a, 1e-6), b);
}

void
sp_damage_add (SpDamage *self, SpBox box)
{
  SpBox *last = self->boxes->len > 0 ? &g_array_index (self->boxes, SpBox, self->boxes->len - 1) : NULL;

  if (last != NULL && are_in_line (*last, box))
    *last = sp_box_union (*last, box);
  else if (self->boxes->len == MAX_BOXES)
    self->is_total = TRUE;
  else if (!self->is_total)
    g_array_append_val (self->boxes, box);
}

static void
add_router (SpDamage *self, const SpGeometry *geometry, SpChipId chip, SpRouter router)
{
  sp_damage_add (self, sp_box_around (sp_geometry_locate_router (geometry, chip, router), 0.5));
}

static void
add_links (SpDamage *self, const SpGeometry *geometry, const SpResource *first, guint count)
{
  SpPoint step = sp_direction_step (first->direction);
  SpPoint start = sp_geometry_locate_router (geometry, first->chip, first->router);
  SpPoint last = { start.x + ABS (step.x) * (count - 1), start.y + ABS (step.y) * (count - 1) };
  SpBox starts = sp_box_between (start, last);
  SpBox links = sp_box_grow (sp_box_union (starts, sp_box_shift (starts, step.x, step.y)), LANE_REACH);
  SpBox grid = sp_geometry_get_grid (geometry, first->chip);

  sp_damage_add (self, links);

  /* A wrap link comes in again at the other edge. */
  links = sp_box_shift (links, -step.x * sp_box_width (grid), -step.y * sp_box_height (grid));
  if (sp_target_get_routing (geometry->target) == SP_ROUTING_DUAL_TORUS && sp_box_meets (links, grid))
    sp_damage_add (self, sp_box_intersect (links, geometry->frames[first->chip]));
}

static void
add_bank (SpDamage *self, const SpGeometry *geometry, const SpResource *part)
{
  const SpBank *bank = sp_target_get_bank (geometry->target, part->index);

  if (bank->n_ports == 0)
    sp_damage_add (self, sp_geometry_get_bank (geometry, part->chip, part->index));
  for (guint port = 0; port < bank->n_ports; port++)
    add_router (self, geometry, part->chip,
                sp_target_get_bank_port (geometry->target, bank->first_port + port));
}

static void
add_cable (SpDamage *self, const SpGeometry *geometry, guint index)
{
  const SpChipLink *link = sp_target_get_chip_link (geometry->target, index);
  const SpCablePath *path = &geometry->cables[index];

  for (guint end = 0; link->has_ports && end < 2; end++)
    if (!sp_geometry_is_switch (geometry, link->chips[end]))
      add_router (self, geometry, link->chips[end], link->ports[end]);

  for (guint i = 0; i + 1 < path->n_points; i++)
    sp_damage_add (self, sp_box_grow (sp_box_between (path->points[i], path->points[i + 1]), LANE_REACH));
}

void
sp_damage_add_run (SpDamage *self, const SpGeometry *geometry, const SpRun *run)
{
  for (guint32 i = 0; i < run->count && !self->is_total; i++)
    {
      SpResource part = sp_resource_decode (geometry->target, run->first + i);

      if (part.kind == SP_RESOURCE_LINK)
        {
          add_links (self, geometry, &part, run->count);
          return;
        }

      if (part.kind == SP_RESOURCE_CABLE)
        add_cable (self, geometry, part.index);
      else if (part.kind == SP_RESOURCE_BANK)
        add_bank (self, geometry, &part);
      else
        add_router (self, geometry, part.chip, part.router);
    }
}

void
sp_damage_add_site (SpDamage *self, const SpGeometry *geometry, SpSite site)
{
  if (sp_target_has_site (geometry->target, site))
    add_router (self, geometry, site.chip, sp_target_router_of (geometry->target, site));
}

void
sp_damage_reset (SpDamage *self)
{
  g_array_set_size (self->boxes, 0);
  self->is_total = FALSE;
}

SpBox
sp_damage_get_pixels (const SpDamage *self, guint index, double scale)
{
  /* Only rings and the star overhang by much, and only where tiles are small. */
  double overhang = fmax (SP_PAINT_OVERHANG - 0.3 * scale, 4);
  SpBox box = sp_box_grow (sp_box_scale (g_array_index (self->boxes, SpBox, index), scale), overhang);

  return (SpBox){ floor (box.x0), floor (box.y0), ceil (box.x1), ceil (box.y1) };
}
