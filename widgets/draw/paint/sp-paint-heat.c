/* A chip whose sites are a few pixels or less, as an image. Where several routers share a pixel, it shows the
 * busiest of their links, so that no hot spot is averaged away. */
#include "widgets/draw/paint/sp-paint-private.h"

#define LIGHT_LOAD 0.12F
#define SMALLEST_GRID 5 /* pixels: cells this large are ruled apart */

/* What the routers of one pixel of the image have. */
typedef struct
{
  float level;
  guint8 lights;
} Cell;

typedef struct
{
  const SpPaint *paint;
  SpChipId chip;
  guint pool;    /* routers to a cell, each way */
  SpPatch cells; /* the cells in view */
  guint width;
  Cell *values;
} Heat;

static inline void
take_in (Cell *cell, double level, guint8 lights)
{
  if (fabs (level) > fabsf (cell->level))
    cell->level = (float) level;
  cell->lights |= lights;
}

/* Line by line, which is the order in which a direction's loads are stored. */
static void
gather_links (const Heat *heat, SpDirection direction)
{
  const SpTarget *target = heat->paint->target;
  const SpScene *scene = heat->paint->scene;
  const SpLoadMap loads = *scene->loads;
  const SpPatch *cells = &heat->cells;
  gboolean vertical = direction == SP_SOUTH || direction == SP_NORTH;
  guint pool = heat->pool;
  SpPatch span = vertical ? (SpPatch){ 0, cells->y0, cells->x0, cells->y1, cells->x1 } : *cells;
  guint length = vertical ? sp_target_get_grid_height (target) : sp_target_get_grid_width (target);
  guint n_lines = MIN (span.y1 * pool,
                       vertical ? sp_target_get_grid_width (target) : sp_target_get_grid_height (target));
  guint32 plane = sp_resource_link (target, heat->chip, (SpRouter){ 0, 0 }, direction);

  for (guint line = span.y0 * pool; line < n_lines; line++)
    {
      Cell *cell = heat->values + (gsize) (line / pool - span.y0) * (vertical ? 1 : heat->width);
      guint32 first = plane + line * length;

      for (guint along = span.x0; along < span.x1; along++, cell += vertical ? heat->width : 1)
        for (guint32 link = first + along * pool; link < first + MIN ((along + 1) * pool, length); link++)
          take_in (cell, sp_load_map_get_link_level (&loads, link), scene->lights[link]);
    }
}

static void
gather_ports (const Heat *heat)
{
  const SpTarget *target = heat->paint->target;
  const SpScene *scene = heat->paint->scene;
  const SpPatch *cells = &heat->cells;

  for (guint y = cells->y0 * heat->pool; y < MIN (cells->y1 * heat->pool, sp_target_get_grid_height (target));
       y++)
    for (guint x = cells->x0 * heat->pool;
         x < MIN (cells->x1 * heat->pool, sp_target_get_grid_width (target)); x++)
      {
        guint32 port = sp_resource_port (target, heat->chip, (SpRouter){ (guint16) x, (guint16) y }, 0);
        Cell *cell = &heat->values[(y / heat->pool - cells->y0) * heat->width + x / heat->pool - cells->x0];

        take_in (cell, sp_load_map_get_level (scene->loads, port), scene->lights[port]);
        take_in (cell, sp_load_map_get_level (scene->loads, port + 1), scene->lights[port + 1]);
      }
}

/* Cells, unlike links, cannot get thinner, so light loads get paler instead. */
static SpColour
shade_load (const SpPaint *paint, float level)
{
  SpColour shade = sp_theme_get_shade (&paint->pen->theme, sp_load_map_get_ramp (paint->scene->loads), level);

  if (fabsf (level) < LIGHT_LOAD)
    shade = sp_colour_mix (sp_paint_ink (paint, SP_INK_SITE), shade,
                           0.15F + 0.85F * sqrtf (fabsf (level) / LIGHT_LOAD));

  return sp_paint_fade (paint, shade);
}

static SpColour
colour_cell (const Heat *heat, const Cell *cell, guint x, guint y)
{
  const SpPaint *paint = heat->paint;
  SpRouter router = { (guint16) (x * heat->pool), (guint16) (y * heat->pool) };
  SpTaskId task = SP_NO_TASK;
  SpColour colour = sp_paint_ink (paint, SP_INK_CHIP);
  SpSite site;

  /* Finding the site is the slow part, and a load alone does not need it. */
  if ((cell->level == 0 || paint->scene->tint != NULL)
      && sp_target_find_site (paint->target, heat->chip, router, &site))
    {
      if (sp_paint_get_tint (paint, site, &colour) && cell->lights == 0)
        return colour;

      task = sp_placement_first_at (paint->scene->placement, site);
      colour = sp_paint_ink (paint, SP_INK_SITE);
    }

  if (cell->lights != 0)
    return sp_paint_get_light (paint, cell->lights);
  if (cell->level != 0)
    return shade_load (paint, cell->level);

  return task != SP_NO_TASK ? sp_paint_get_task_fill (paint, task) : colour;
}

static cairo_surface_t *
make_image (const Heat *heat)
{
  const SpPatch *cells = &heat->cells;
  cairo_surface_t *image
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) heat->width, (int) (cells->y1 - cells->y0));
  guint32 *pixel = (guint32 *) cairo_image_surface_get_data (image);
  const Cell *cell = heat->values;

  for (guint y = cells->y0; y < cells->y1; y++)
    for (guint x = cells->x0; x < cells->x1; x++)
      *pixel++ = 0xff000000 | colour_cell (heat, cell++, x, y);

  cairo_surface_mark_dirty (image);
  return image;
}

static void
show_image (const Heat *heat, cairo_surface_t *image, SpBox box)
{
  cairo_t *cr = heat->paint->pen->cr;
  SpBox grid = sp_paint_box (heat->paint, sp_geometry_get_grid (heat->paint->scene->geometry, heat->chip));
  double size = heat->pool * heat->paint->scale;

  cairo_save (cr);
  sp_pen_trace_box (heat->paint->pen, box, 0);
  cairo_translate (cr, grid.x0, grid.y0);
  cairo_scale (cr, size, size);
  cairo_set_source_surface (cr, image, heat->cells.x0, heat->cells.y0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
rule_cells (const SpPaint *paint, const SpPatch *patch, SpBox box)
{
  SpBox grid = sp_paint_box (paint, sp_geometry_get_grid (paint->scene->geometry, patch->chip));
  SpColour colour = sp_paint_ink (paint, SP_INK_CHIP);

  for (guint x = MAX (patch->x0, 1); x < patch->x1; x++)
    {
      double left = grid.x0 + round (x * paint->scale);

      sp_pen_fill_box (paint->pen, (SpBox){ left, box.y0, left + 1, box.y1 }, 0, colour);
    }

  for (guint y = MAX (patch->y0, 1); y < patch->y1; y++)
    {
      double top = grid.y0 + round (y * paint->scale);

      sp_pen_fill_box (paint->pen, (SpBox){ box.x0, top, box.x1, top + 1 }, 0, colour);
    }
}

static void
paint_marks (const SpPaint *paint, SpChipId chip, const GArray *tasks, SpTaskMark mark, SpInk ink)
{
  const SpScene *scene = paint->scene;

  for (guint i = 0; i < tasks->len; i++)
    {
      SpTaskId task = g_array_index (tasks, SpTaskId, i);
      SpSite site = sp_placement_get_site (scene->placement, task);
      SpBox cell;

      if (site.chip != chip || (scene->marks[task] & mark) == 0 || !sp_target_has_site (paint->target, site))
        continue;

      cell = sp_box_around (sp_geometry_locate_site (scene->geometry, site), fmax (0.5, 1.5 / paint->scale));
      if (sp_box_meets (cell, paint->view))
        sp_pen_fill_box (paint->pen, sp_paint_box (paint, cell), 0, sp_paint_ink (paint, ink));
    }
}

static void
paint_image (const SpPaint *paint, const SpPatch *patch, SpBox box)
{
  guint pool = (guint) ceil (1 / paint->scale);
  SpPatch cells = { patch->chip, patch->x0 / pool, patch->y0 / pool, (patch->x1 + pool - 1) / pool,
                    (patch->y1 + pool - 1) / pool };
  g_autofree Cell *values = g_new0 (Cell, (gsize) (cells.x1 - cells.x0) * (cells.y1 - cells.y0));
  Heat heat = { paint, patch->chip, pool, cells, cells.x1 - cells.x0, values };
  cairo_surface_t *image;

  if (!sp_target_is_routed (paint->target))
    gather_ports (&heat);
  else
    for (SpDirection direction = SP_EAST; direction <= SP_NORTH; direction++)
      if (sp_load_map_shows_direction (paint->scene->loads, direction))
        gather_links (&heat, direction);

  image = make_image (&heat);
  show_image (&heat, image, box);
  cairo_surface_destroy (image);
}

void
sp_paint_heat (const SpPaint *paint, const SpPatch *patch)
{
  SpBox grid = sp_paint_box (paint, sp_geometry_get_grid (paint->scene->geometry, patch->chip));
  SpBox view = sp_paint_box (paint, paint->view);

  if (patch->x0 < patch->x1 && patch->y0 < patch->y1 && sp_box_meets (grid, view))
    {
      paint_image (paint, patch, sp_box_intersect (grid, view));
      if (paint->scale >= SMALLEST_GRID)
        rule_cells (paint, patch, sp_box_intersect (grid, view));
    }

  paint_marks (paint, patch->chip, paint->scene->troubled, SP_MARK_ERROR, SP_INK_ERROR);
  paint_marks (paint, patch->chip, paint->scene->marked, SP_MARK_SUBJECT, SP_INK_ACCENT);
}
