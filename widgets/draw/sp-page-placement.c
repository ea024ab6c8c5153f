/* The machine, or what is used of a large one, with a title, the figures and a legend, painted as the canvas
 * paints it. */
#include <math.h>

#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/paint/sp-legend.h"
#include "widgets/draw/paint/sp-paint.h"
#include "widgets/draw/scene/sp-scene-places.h"
#include "widgets/draw/scene/sp-scene-view.h"
#include "widgets/draw/sp-page.h"

/* In pixels */
#define LARGEST_MACHINE 2400
#define LARGEST_SCALE 72
#define LARGEST_SMALL_SCALE 128

#define MAX_LEGEND_ROWS 6
#define SHORTEST_STRIP 16 /* routers */
#define READING_ROOM ((SpPoint){ 1000, 1000 })

typedef struct
{
  SpPage parent;
  SpScene *scene;
  SpCaption *caption; /* or NULL */
  SpLegend *legend;
  double scale;
  double text_zoom;   /* of the caption and the legend */
  double top;         /* of the machine, on the page */
  SpBox machine;      /* in the scene's pixels */
  double strip_width; /* a long row of sites is cut into strips, which are set like lines of text */
  guint n_strips;
} Page;

static SpScene *
make_scene (SpDocument *document, const SpPictureOptions *options)
{
  SpScene *scene = sp_scene_new (document, options->baseline, &options->overlay);
  SpAttention attention
      = { options->selection, options->n_selected, SP_NO_TASK, options->focus, options->baseline == NULL };
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  sp_scene_set_attention (scene, &attention);
  sp_scene_set_problems (scene, problems, NULL);
  sp_scene_update (scene);

  return scene;
}

/* A picture cannot be panned, so it takes in the bottleneck and where tasks came from. */
static SpBox
choose_view (SpScene *scene)
{
  SpBox whole = sp_scene_get_bounds (scene);
  SpBox view = sp_scene_find_used (scene, READING_ROOM);

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const SpNote *note = &g_array_index (scene->notes, SpNote, i);

      if (note->shape == SP_NOTE_RING)
        view = sp_box_union (view, sp_box_around (sp_note_find_nearest (note, sp_box_centre (view)), 1));
      else if (note->shape == SP_NOTE_ARC)
        view = sp_box_union (view, sp_box_grow (sp_note_get_bounds (note), 1));
    }

  scene->shows |= sp_box_encloses (view, whole) ? 0 : SP_SHOWS_PART;
  return sp_box_intersect (view, whole);
}

static void
measure_machine (Page *page, const SpPen *pen)
{
  SpBox view = choose_view (page->scene);
  double width = sp_box_width (view);
  double pitch = sp_box_height (view) + 1;
  double extent;
  SpBox box;

  page->n_strips = 1;
  if (width > pitch && sp_view_is_hairline (view, READING_ROOM))
    {
      /* Strips must end between sites. */
      view.x0 = floor (view.x0 - SP_CHIP_PADDING) + SP_CHIP_PADDING;
      width = sp_box_width (view);
      page->n_strips = (guint) ceil (width / fmax (sqrt (width * pitch), SHORTEST_STRIP));
    }

  extent = fmax (width / page->n_strips, page->n_strips * pitch - 1);
  page->scale = sp_scale_round_down (fmin (
      LARGEST_MACHINE / extent, CLAMP (SP_PAGE_NARROWEST / extent, LARGEST_SCALE, LARGEST_SMALL_SCALE)));
  box = sp_box_scale (view, page->scale);
  page->machine
      = (SpBox){ floor (box.x0), floor (box.y0 - sp_paint_get_headroom (pen)), ceil (box.x1), ceil (box.y1) };
  page->strip_width = sp_box_width (page->machine);
  if (page->n_strips > 1)
    page->strip_width = ceil (ceil (width / page->n_strips) * page->scale);
}

static double
get_machine_height (const Page *page)
{
  return page->n_strips * sp_box_height (page->machine);
}

static void
paint_strip (const Page *page, SpPen *pen, guint index)
{
  SpBox strip = page->machine;

  strip.x0 += index * page->strip_width;
  strip.x1 = fmin (strip.x1, strip.x0 + page->strip_width);
  if (strip.x1 <= strip.x0)
    return;

  cairo_save (pen->cr);
  cairo_translate (pen->cr, SP_PAGE_MARGIN - strip.x0, page->top + index * sp_box_height (strip) - strip.y0);
  sp_paint_scene (
      pen, page->scene, page->scale, sp_detail_for_scale (page->scale),
      sp_box_grow (strip, page->n_strips == 1 && !(page->scene->shows & SP_SHOWS_PART) ? SP_PAGE_GAP : 0));
  cairo_restore (pen->cr);
}

static void
paint_page (const SpPage *parent, SpPen *pen)
{
  const Page *page = (const Page *) parent;
  double zoom = page->text_zoom;

  for (guint i = 0; i < page->n_strips; i++)
    paint_strip (page, pen, i);

  cairo_scale (pen->cr, zoom, zoom);
  if (page->caption != NULL)
    sp_caption_paint (page->caption, pen, (SpPoint){ SP_PAGE_MARGIN / zoom, SP_PAGE_MARGIN / zoom });
  sp_legend_paint (
      page->legend, pen,
      (SpPoint){ SP_PAGE_MARGIN / zoom, (page->top + get_machine_height (page)) / zoom + SP_PAGE_GAP });
}

static void
free_page (SpPage *parent)
{
  Page *page = (Page *) parent;

  g_clear_pointer (&page->caption, sp_caption_free);
  sp_legend_free (page->legend);
  sp_scene_free (page->scene);
  g_free (page);
}

SpPage *
sp_page_new_placement (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error)
{
  Page *page = g_new0 (Page, 1);
  double width;
  double foot;

  page->scene = make_scene (document, options);
  measure_machine (page, pen);

  width = fmax (page->strip_width, SP_PAGE_NARROWEST);
  page->text_zoom = fmax (width / SP_PAGE_READING_WIDTH, 1);
  page->top = SP_PAGE_MARGIN;
  if (!options->is_bare)
    {
      page->caption = sp_caption_new (pen, page->scene, options->title, width / page->text_zoom);
      page->top += round (page->text_zoom * (sp_caption_get_height (page->caption) + SP_PAGE_GAP));
    }

  page->legend = sp_legend_new (pen, page->scene, width / page->text_zoom, MAX_LEGEND_ROWS);
  foot = page->text_zoom * (sp_legend_get_size (page->legend).y + SP_PAGE_GAP) + SP_PAGE_MARGIN;
  page->parent = (SpPage){
    { width + 2 * SP_PAGE_MARGIN, ceil (page->top + get_machine_height (page) + foot) }, paint_page, free_page
  };
  return &page->parent;
}
