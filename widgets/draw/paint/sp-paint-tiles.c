/* What stands on each router. Empty sites are ground, which links run over; the rest hide the links' ends. */
#include <glib/gi18n.h>

#include "widgets/draw/paint/sp-paint-private.h"
#include "widgets/draw/scene/sp-scene-places.h"

#define SMALLEST_NOTICEABLE_CHANGE 0.005

static SpBox
get_tile (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  return sp_paint_get_tile (sp_geometry_locate_router (paint->scene->geometry, chip, router), paint->scale);
}

static void
write_on_tile (const SpPaint *paint, SpBox tile, const char *text, SpColour colour)
{
  SpTextStyle style
      = { fmin (0.36 * sp_box_width (tile), 12 * paint->pen->theme.text_scale), .anchor = { 0.5, 0.5 } };

  if (sp_pen_measure (paint->pen, text, &style).x > sp_box_width (tile) - 2)
    style.size *= 0.8;

  if (style.size >= 7.5 && sp_pen_measure (paint->pen, text, &style).x <= sp_box_width (tile))
    sp_pen_write (paint->pen, text, &style, sp_box_centre (tile), colour);
}

static void
strike (const SpPaint *paint, SpBox box, gboolean twice, SpColour colour)
{
  cairo_t *cr = paint->pen->cr;

  cairo_move_to (cr, box.x0, box.y1);
  cairo_line_to (cr, box.x1, box.y0);
  if (twice)
    {
      cairo_move_to (cr, box.x0, box.y0);
      cairo_line_to (cr, box.x1, box.y1);
    }

  sp_pen_set_colour (paint->pen, colour, 1);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
paint_ground (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  SpColour outline = sp_paint_ink (paint, SP_INK_OUTLINE);
  SpColour empty = sp_paint_ink (paint, SP_INK_SITE);
  SpBox tile = get_tile (paint, chip, router);
  SpSite site;

  if (!sp_target_find_site (paint->target, chip, router, &site))
    {
      if (sp_target_is_harvested (paint->scene->geometry->target, chip, router))
        strike (paint, sp_box_grow (tile, -0.25 * sp_box_width (tile)), TRUE, outline);
    }
  else if (!sp_target_is_available (paint->target, site))
    {
      /* Strong enough to be found again after it has been marked as failed. */
      outline = sp_paint_ink (paint, SP_INK_FAINT_TEXT);
      sp_pen_frame_box (paint->pen, tile, paint->radius, sp_paint_ink (paint, SP_INK_CHIP), outline, 1);
      strike (paint, sp_box_grow (tile, -0.3 * paint->radius - 0.5), FALSE, outline);
    }
  else if (sp_target_is_dispatch (paint->target, site))
    {
      cairo_set_dash (paint->pen->cr, (const double[]){ 2, 2 }, 2, 0);
      sp_pen_outline_box (paint->pen, tile, paint->radius,
                          sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_FAINT_TEXT)), 1);
      cairo_set_dash (paint->pen->cr, NULL, 0, 0);
    }
  else if (sp_placement_first_at (paint->scene->placement, site) == SP_NO_TASK)
    {
      sp_pen_fill_box (paint->pen, tile, paint->radius, empty);
      if (paint->pen->theme.high_contrast)
        sp_pen_outline_box (paint->pen, tile, paint->radius, sp_paint_ink (paint, SP_INK_WIRE), 1);
    }
}

void
sp_paint_ground (const SpPaint *paint, const SpPatch *patch)
{
  for (guint y = patch->y0; y < patch->y1; y++)
    for (guint x = patch->x0; x < patch->x1; x++)
      if (sp_box_meets (get_tile (paint, patch->chip, (SpRouter){ (guint16) x, (guint16) y }), paint->clip))
        paint_ground (paint, patch->chip, (SpRouter){ (guint16) x, (guint16) y });
}

/* How far to the side the links between @router and its neighbour towards @side reach, in pixels. */
static double
measure_side (const SpPaint *paint, SpChipId chip, SpRouter router, SpDirection side)
{
  const guint32 links[] = {
    sp_resource_link (paint->target, chip, router, side),
    sp_resource_link (paint->target, chip, sp_geometry_get_neighbour (paint->scene->geometry, router, side),
                      sp_direction_reverse (side)),
  };
  double reach = 0;

  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    {
      SpLane lane
          = sp_paint_get_lane (paint, links[i], sp_load_map_get_level (paint->scene->loads, links[i]));

      reach = fmax (reach, lane.is_traced ? paint->lane + 2 : lane.width);
    }

  return reach;
}

/* Where no tile hides them, links that turn or cross meet in a router. */
static void
paint_junction (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  double across;
  double down;

  if (paint->detail != SP_DETAIL_FULL || !sp_target_is_routed (paint->target))
    return;

  across = fmax (measure_side (paint, chip, router, SP_EAST), measure_side (paint, chip, router, SP_WEST));
  down = fmax (measure_side (paint, chip, router, SP_SOUTH), measure_side (paint, chip, router, SP_NORTH));
  if (across > 0 && down > 0)
    sp_pen_frame_box (paint->pen,
                      sp_box_around (sp_paint_router (paint, chip, router.x, router.y),
                                     fmax (fmax (across, down), round (0.6 * paint->lane)) + 1.5),
                      paint->radius * 0.7, sp_paint_ink (paint, SP_INK_CHIP),
                      sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_CABLE)), 1);
}

/* Takes in @port and the resource after it: a tile's injection and ejection, or a cable's two directions. */
static void
read_ports (const SpPaint *paint, guint32 port, double *level, gboolean *is_lit)
{
  for (guint32 resource = port; resource <= port + 1; resource++)
    {
      double other = sp_load_map_get_level (paint->scene->loads, resource);

      *level = fabs (other) > fabs (*level) ? other : *level;
      *is_lit |= paint->scene->lights[resource] != 0;
    }
}

static void
paint_fixed (const SpPaint *paint,
             SpBox tile,
             SpColour fill,
             SpColour border,
             const char *label,
             double level)
{
  sp_pen_frame_box (paint->pen, tile, paint->radius, fill, border, 1);
  sp_paint_meter (paint, tile, level);

  if (paint->detail == SP_DETAIL_FULL)
    write_on_tile (paint, sp_box_shift (tile, 0, level != 0 ? -0.05 * paint->scale : 0), label,
                   sp_colour_mix (sp_colour_for_text_on (fill), fill, level == 0 ? 0.4 : 0.1));
}

static void
paint_memory (const SpPaint *paint, SpChipId chip, SpRouter router, guint bank, guint port)
{
  guint bank_port = sp_target_get_bank (paint->target, bank)->first_port + port;
  SpColour fill = sp_paint_ink (paint, SP_INK_MEMORY);
  /* Translators: a memory tile's label, with its bank. There is room for one letter. */
  g_autofree char *label = g_strdup_printf (C_ ("tile", "M%u"), bank);
  gboolean is_lit = FALSE;
  double level = 0;

  for (guint noc = 0; noc < sp_target_n_nocs (paint->target); noc++)
    read_ports (paint, sp_resource_memory_port (paint->target, chip, bank_port, noc), &level, &is_lit);

  /* An idle tile steps back. */
  if (level == 0 && !is_lit)
    fill = sp_colour_mix (fill, sp_paint_ink (paint, SP_INK_CHIP), 0.72);

  fill = is_lit ? fill : sp_paint_fade (paint, fill);
  paint_fixed (paint, get_tile (paint, chip, router), fill, fill, label, level);
}

char *
sp_paint_label_tile (SpTileKind kind, guint index)
{
  if (kind == SP_TILE_ETHERNET)
    /* Translators: an Ethernet tile's label, with its channel. There is room for one letter. */
    return g_strdup_printf (C_ ("tile", "E%u"), index);

  /* Translators: a management tile's label. There is room for four letters. */
  return g_strdup (kind == SP_TILE_PCIE ? "PCIe" : C_ ("tile", "Mgt"));
}

/* A tile that a busy cable is plugged into stands out as a busy memory does, with the cable's load. */
static void
paint_fixed_tile (const SpPaint *paint, SpChipId chip, SpRouter router, SpTileKind kind, guint index)
{
  guint n_links = sp_target_get_n_chip_links (paint->target);
  g_autofree char *label = sp_paint_label_tile (kind, index);
  SpColour fill = sp_paint_ink (paint, SP_INK_BACKGROUND);
  SpColour border = sp_paint_ink (paint, SP_INK_OUTLINE);
  gboolean is_lit = FALSE;
  double level = 0;

  for (guint i = 0; i < 2 * n_links; i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (paint->target, i / 2);

      if (link->has_ports && link->chips[i % 2] == chip && sp_router_equal (link->ports[i % 2], router))
        read_ports (paint, sp_resource_cable (paint->target, i / 2, 0), &level, &is_lit);
    }

  if (is_lit)
    fill = border = sp_paint_ink (paint, SP_INK_MEMORY);
  else if (level != 0)
    fill = border = sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_MEMORY));

  paint_fixed (paint, get_tile (paint, chip, router), fill, border, label, level);
}

static void
paint_non_site (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  SpTileKind kind;
  guint index;
  guint port;

  if (sp_target_find_bank (paint->target, router, &index, &port))
    paint_memory (paint, chip, router, index, port);
  else if (sp_target_find_tile (paint->target, router, &kind, &index))
    paint_fixed_tile (paint, chip, router, kind, index);
  else
    paint_junction (paint, chip, router);
}

gboolean
sp_paint_get_tint (const SpPaint *paint, SpSite site, SpColour *colour)
{
  const SpTint *tint = paint->scene->tint;
  guint index = sp_target_site_index (paint->target, site);

  if (tint == NULL || tint->states[index] == SP_DROP_UNKNOWN)
    return FALSE;

  *colour = tint->states[index] == SP_DROP_ILLEGAL
                ? sp_paint_ink (paint, SP_INK_WIRE)
                : sp_theme_get_shade (&paint->pen->theme, SP_RAMP_TINT, sp_tint_get_level (tint, index));
  return TRUE;
}

/* What the colour says, for those who cannot tell it: in figures on an empty site, else as a small sign. */
static void
explain_tint (const SpPaint *paint, SpSite site, SpBox tile, SpColour fill, gboolean is_empty)
{
  guint index = sp_target_site_index (paint->target, site);
  double change = paint->scene->tint->changes[index];
  double size = fmin (round (0.1 * paint->scale) + (is_empty ? 2 : 0), 10);
  SpPoint corner = { tile.x1 - size / 2 - 1, tile.y0 + size / 2 + 1 }; /* where a name leaves most room */
  SpColour colour = sp_colour_mix (sp_colour_for_text_on (fill), fill, 0.25);

  if (paint->scene->tint->states[index] == SP_DROP_ILLEGAL)
    strike (paint, sp_box_around (is_empty ? sp_box_centre (tile) : corner, size / 2), TRUE, colour);
  else if (is_empty && fabs (change) >= SMALLEST_NOTICEABLE_CHANGE && change < 9.99 && paint->scale >= 40)
    {
      g_autofree char *text = g_strdup_printf ("%s%.0f%%", change < 0 ? "−" : "+", 100 * fabs (change));

      write_on_tile (paint, tile, text, colour);
    }
  else if (change < 0)
    sp_pen_fill_arrowhead (paint->pen, (SpPoint){ corner.x, corner.y + size / 2 }, (SpPoint){ 0, 1 }, size,
                           colour);
}

/* The scratchpad that a site's tasks share is a strip along its foot. Returns what is left above. */
static SpBox
paint_block (const SpPaint *paint, SpBox tile)
{
  double inset = fmax (1, round (0.03 * paint->scale));
  SpBox inside = sp_box_grow (tile, -inset);
  SpBox strip = { inside.x0, inside.y1 - fmax (1, round (0.07 * paint->scale)), inside.x1, inside.y1 };

  sp_pen_fill_box (paint->pen, tile, paint->radius, sp_paint_ink (paint, SP_INK_BLOCK));
  if (!(sp_target_get_interconnect (paint->target) & SP_INTERCONNECT_SHARED_MEMORY_BLOCK))
    return inside;

  sp_pen_fill_box (paint->pen, strip, paint->radius / 2,
                   sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_MEMORY)));
  inside.y1 = strip.y0 - 1;
  return inside;
}

static void
paint_occupants (const SpPaint *paint, SpBox tile, const SpTaskId *tasks, guint n_tasks, const SpColour *tint)
{
  guint n_slots = sp_scene_count_slots (paint->scene, n_tasks);
  gboolean is_block
      = n_slots > 1 || (sp_target_get_interconnect (paint->target) & SP_INTERCONNECT_SHARED_MEMORY_BLOCK);
  SpBox room = is_block ? paint_block (paint, tile) : tile;

  for (guint i = 0; i < n_tasks; i++)
    {
      SpBox slot = sp_scene_get_slot (paint->scene, room, i, n_tasks);
      gboolean is_tinted = tint != NULL && !(paint->scene->marks[tasks[i]] & SP_MARK_SELECTED);

      slot = (SpBox){ round (slot.x0), round (slot.y0), round (slot.x1), round (slot.y1) };
      slot.x1 -= slot.x1 < room.x1 && sp_box_width (slot) > 4;
      slot.y1 -= slot.y1 < room.y1 && sp_box_height (slot) > 4;
      sp_paint_task (paint, tasks[i], slot, is_tinted ? *tint : sp_paint_get_task_fill (paint, tasks[i]));
    }
}

static gboolean
any_is_lit (const SpPaint *paint, const SpTaskId *tasks, guint n_tasks)
{
  for (guint i = 0; i < n_tasks; i++)
    if (paint->scene->marks[tasks[i]] & (SP_MARK_SUBJECT | SP_MARK_PEER))
      return TRUE;

  return FALSE;
}

static void
paint_site (const SpPaint *paint, SpSite site, SpRouter router, SpBox tile)
{
  SpTaskId tasks[SP_MAX_SLOTS];
  guint n_tasks = sp_scene_list_tasks (paint->scene, site, tasks);
  SpColour tint = 0;
  gboolean is_tinted = sp_paint_get_tint (paint, site, &tint);

  if (paint->only_lit && n_tasks > 0 && !any_is_lit (paint, tasks, n_tasks))
    return;

  if (n_tasks > 0)
    paint_occupants (paint, tile, tasks, n_tasks, is_tinted ? &tint : NULL);
  else if (is_tinted)
    sp_pen_fill_box (paint->pen, tile, paint->radius, tint);
  else
    paint_junction (paint, site.chip, router);

  if (is_tinted && paint->detail == SP_DETAIL_FULL
      && (n_tasks == 0 || !(paint->scene->marks[tasks[0]] & SP_MARK_SELECTED)))
    explain_tint (paint, site, tile, tint, n_tasks == 0);
}

/* On a plain mesh, a memory's port shares its router with a site, and shows as a tab on its corner. */
static void
paint_memory_tabs (const SpPaint *paint, const SpPatch *patch)
{
  for (guint i = 0; i < sp_target_get_n_bank_ports (paint->target); i++)
    {
      SpRouter port = sp_target_get_bank_port (paint->target, i);
      SpBox tab
          = sp_paint_box (paint, sp_geometry_get_memory_tile (paint->scene->geometry, patch->chip, port));
      SpColour fill = sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_MEMORY));
      SpTextStyle style
          = { fmin (0.2 * paint->scale, 12 * paint->pen->theme.text_scale), TRUE, .anchor = { 0.5, 0.5 } };
      SpSite site;

      if (port.x < patch->x0 || port.x >= patch->x1 || port.y < patch->y0 || port.y >= patch->y1
          || !sp_target_find_site (paint->target, patch->chip, port, &site))
        continue;

      sp_pen_frame_box (paint->pen, tab, paint->radius, fill, sp_paint_ink (paint, SP_INK_CHIP), 1);
      if (style.size >= 7)
        /* Translators: marks a site that has a memory's port. One letter. */
        sp_pen_write (paint->pen, C_ ("tile", "M"), &style, sp_box_centre (tab),
                      sp_colour_for_text_on (fill));
    }
}

void
sp_paint_tiles (const SpPaint *paint, const SpPatch *patch)
{
  SpBox view = sp_box_grow (paint->clip, (0.5 - SP_TILE_REACH) * paint->scale);

  for (guint y = patch->y0; y < patch->y1; y++)
    for (guint x = patch->x0; x < patch->x1; x++)
      {
        SpRouter router = { (guint16) x, (guint16) y };
        SpBox tile = get_tile (paint, patch->chip, router);
        SpSite site;

        if (!sp_box_meets (tile, view))
          continue;

        if (sp_target_find_site (paint->target, patch->chip, router, &site))
          paint_site (paint, site, router, tile);
        else
          paint_non_site (paint, patch->chip, router);
      }

  paint_memory_tabs (paint, patch);
}
