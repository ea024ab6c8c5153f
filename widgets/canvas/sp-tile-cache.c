#include "widgets/canvas/sp-tile-cache.h"

#include <math.h>

#define TILE_SIZE 128

/* Microseconds of painting in a frame. */
#define BUDGET 6000
#define SMALLEST_BUDGET 2000

typedef struct
{
  SpBox box;
  cairo_surface_t *image; /* or NULL */
  GskRenderNode *node;    /* of the image as it is, or of the backdrop; or NULL */
  gboolean is_stale;
  SpBox stale;
} Tile;

/* The tiles that cover a view, row by row. */
typedef struct
{
  double scale;
  int density;
  int first_column;
  int first_row;
  int n_columns;
  int n_rows;
  Tile *tiles;
} Grid;

struct _SpTileCache
{
  Grid grid;
  Grid backdrop; /* the last whole picture at another zoom, while some tile has no image */
};

static int
line_at (double pixel)
{
  return (int) floor (pixel / TILE_SIZE);
}

static int
count_tiles (const Grid *grid)
{
  return grid->n_columns * grid->n_rows;
}

static SpBox
get_area (const Grid *grid)
{
  return sp_box_union (grid->tiles[0].box, grid->tiles[count_tiles (grid) - 1].box);
}

static Tile *
find_tile (const Grid *grid, int column, int row)
{
  column -= grid->first_column;
  row -= grid->first_row;

  return column >= 0 && column < grid->n_columns && row >= 0 && row < grid->n_rows
             ? &grid->tiles[row * grid->n_columns + column]
             : NULL;
}

static gboolean
has_all_images (const Grid *grid)
{
  for (int i = 0; i < count_tiles (grid); i++)
    if (grid->tiles[i].image == NULL)
      return FALSE;

  return TRUE;
}

static void
clear_grid (Grid *grid)
{
  for (int i = 0; grid->tiles != NULL && i < count_tiles (grid); i++)
    {
      g_clear_pointer (&grid->tiles[i].node, gsk_render_node_unref);
      g_clear_pointer (&grid->tiles[i].image, cairo_surface_destroy);
    }

  g_free (grid->tiles);
  *grid = (Grid){ 0 };
}

SpTileCache *
sp_tile_cache_new (void)
{
  return g_new0 (SpTileCache, 1);
}

void
sp_tile_cache_clear (SpTileCache *self)
{
  clear_grid (&self->grid);
  clear_grid (&self->backdrop);
}

void
sp_tile_cache_free (SpTileCache *self)
{
  sp_tile_cache_clear (self);
  g_free (self);
}

/* Takes from @old the tiles that still fit. */
static Grid
make_grid (const SpFrame *frame, Grid *old)
{
  Grid grid = { frame->scale, frame->density, line_at (frame->view.x0), line_at (frame->view.y0) };
  gboolean is_alike = old->scale == grid.scale && old->density == grid.density;

  grid.n_columns = line_at (frame->view.x1 - 1) + 1 - grid.first_column;
  grid.n_rows = line_at (frame->view.y1 - 1) + 1 - grid.first_row;
  grid.tiles = g_new0 (Tile, count_tiles (&grid));

  for (int i = 0; i < count_tiles (&grid); i++)
    {
      int column = grid.first_column + i % grid.n_columns;
      int row = grid.first_row + i / grid.n_columns;
      SpBox box = sp_box_scale ((SpBox){ column, row, column + 1, row + 1 }, TILE_SIZE);
      Tile *kept = is_alike ? find_tile (old, column, row) : NULL;

      grid.tiles[i] = kept != NULL ? *kept : (Tile){ .box = box, .is_stale = TRUE, .stale = box };
      if (kept != NULL)
        *kept = (Tile){ 0 };
    }

  return grid;
}

static void
mark_stale (const Grid *grid, SpBox box)
{
  for (int row = line_at (box.y0); row <= line_at (box.y1 - 1); row++)
    for (int column = line_at (box.x0); column <= line_at (box.x1 - 1); column++)
      {
        Tile *tile = find_tile (grid, column, row);
        SpBox part = sp_box_intersect (box, tile->box);

        tile->stale = tile->is_stale ? sp_box_union (tile->stale, part) : part;
        tile->is_stale = TRUE;
      }
}

static void
take_damage (const Grid *grid, SpDamage *damage)
{
  SpBox all = get_area (grid);

  if (damage->is_total)
    mark_stale (grid, all);

  for (guint i = 0; i < damage->boxes->len && !damage->is_total; i++)
    {
      SpBox box = sp_damage_get_pixels (damage, i, grid->scale);

      if (sp_box_meets (box, all))
        mark_stale (grid, sp_box_intersect (box, all));
    }

  sp_damage_reset (damage);
}

/* A context in the scene's pixels. */
static cairo_t *
begin_painting (Tile *tile, int density)
{
  cairo_t *cr;

  if (tile->image == NULL)
    {
      tile->image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, TILE_SIZE * density, TILE_SIZE * density);
      cairo_surface_set_device_scale (tile->image, density, density);
    }

  g_clear_pointer (&tile->node, gsk_render_node_unref);
  cr = cairo_create (tile->image);
  cairo_translate (cr, -tile->box.x0, -tile->box.y0);
  return cr;
}

static void
paint_tile (Tile *tile, const SpFrame *frame)
{
  frame->pen->cr = begin_painting (tile, frame->density);
  sp_paint_scene (frame->pen, frame->scene, frame->scale, sp_detail_for_scale (frame->scale), tile->stale);
  g_clear_pointer (&frame->pen->cr, cairo_destroy);
  tile->is_stale = FALSE;
}

static void
stretch_old_tiles (cairo_t *cr, const Tile *tile, const SpFrame *frame, const Grid *old)
{
  double stretch = frame->scale / old->scale;
  SpBox source = sp_box_scale (tile->box, 1 / stretch);

  frame->pen->cr = cr;
  if (!sp_box_encloses (get_area (old), source))
    sp_pen_fill_box (frame->pen, tile->box, 0, sp_pen_ink (frame->pen, SP_INK_BACKGROUND));
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_scale (cr, stretch, stretch);

  for (const Tile *piece = old->tiles; piece < old->tiles + count_tiles (old); piece++)
    if (sp_box_meets (piece->box, source))
      {
        cairo_set_source_surface (cr, piece->image, piece->box.x0, piece->box.y0);
        cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
        cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
        sp_pen_trace_box (frame->pen, piece->box, 0);
        cairo_fill (cr);
      }

  frame->pen->cr = NULL;
}

static double
distance_to (const Tile *tile, const SpPoint *point)
{
  SpPoint middle = sp_box_centre (tile->box);

  return fabs (middle.x - point->x) + fabs (middle.y - point->y);
}

static int
compare_distances (gconstpointer a, gconstpointer b, gpointer point)
{
  return (int) (distance_to (*(Tile *const *) a, point) - distance_to (*(Tile *const *) b, point));
}

/* Returns whether all are painted. */
static gboolean
paint_stale_tiles (const Grid *grid, const SpFrame *frame, gboolean has_backdrop)
{
  g_autoptr (GPtrArray) stale = g_ptr_array_new ();
  gint64 deadline = g_get_monotonic_time () + MAX (BUDGET - frame->spent, SMALLEST_BUDGET);
  gboolean is_finished = TRUE;

  for (int i = 0; i < count_tiles (grid); i++)
    if (grid->tiles[i].is_stale)
      g_ptr_array_add (stale, &grid->tiles[i]);
  g_ptr_array_sort_with_data (stale, compare_distances, (gpointer) &frame->attention);

  for (guint i = 0; i < stale->len; i++)
    {
      Tile *tile = stale->pdata[i];

      if (i == 0 || g_get_monotonic_time () < deadline || (tile->image == NULL && !has_backdrop))
        paint_tile (tile, frame);

      is_finished &= !tile->is_stale;
    }

  return is_finished;
}

static GskRenderNode *
get_node (Tile *tile, const SpFrame *frame, const Grid *backdrop)
{
  cairo_t *cr;

  if (tile->node != NULL)
    return tile->node;

  tile->node = gsk_cairo_node_new (
      &GRAPHENE_RECT_INIT ((float) tile->box.x0, (float) tile->box.y0, TILE_SIZE, TILE_SIZE));
  cr = gsk_cairo_node_get_draw_context (tile->node);
  if (tile->image == NULL)
    stretch_old_tiles (cr, tile, frame, backdrop);
  else
    {
      cairo_set_source_surface (cr, tile->image, tile->box.x0, tile->box.y0);
      cairo_paint (cr);
    }
  cairo_destroy (cr);

  return tile->node;
}

gboolean
sp_tile_cache_snapshot (SpTileCache *self, GtkSnapshot *snapshot, const SpFrame *frame)
{
  Grid old = self->grid;
  gboolean has_zoomed = old.tiles != NULL && old.scale != frame->scale;
  gboolean is_finished;

  self->grid = make_grid (frame, &old);
  take_damage (&self->grid, &frame->scene->damage);
  if (has_zoomed && self->backdrop.tiles == NULL)
    self->backdrop = old;
  else
    clear_grid (&old);

  /* At a new zoom GTK must redraw the whole view, which leaves that frame no time to paint. */
  is_finished = !has_zoomed && paint_stale_tiles (&self->grid, frame, self->backdrop.tiles != NULL);
  if (has_all_images (&self->grid))
    clear_grid (&self->backdrop);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) -frame->view.x0, (float) -frame->view.y0));
  for (int i = 0; i < count_tiles (&self->grid); i++)
    gtk_snapshot_append_node (snapshot, get_node (&self->grid.tiles[i], frame, &self->backdrop));
  gtk_snapshot_restore (snapshot);

  return is_finished;
}
