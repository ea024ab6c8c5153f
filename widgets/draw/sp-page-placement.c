/* The whole machine with a title, the figures and a legend, painted as the canvas paints it. */
#include <math.h>

#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/paint/sp-legend.h"
#include "widgets/draw/paint/sp-paint.h"
#include "widgets/draw/scene/sp-scene-places.h"
#include "widgets/draw/sp-page.h"

/* In pixels */
#define LARGEST_MACHINE 2400
#define LARGEST_SCALE 72
#define LARGEST_SMALL_SCALE 128

#define MAX_LEGEND_ROWS 6

typedef struct
{
  SpPage parent;
  SpScene *scene;
  SpCaption *caption; /* or NULL */
  SpLegend *legend;
  double scale;
  double text_zoom; /* of the caption and the legend */
  double top;       /* of the machine, on the page */
  SpBox machine;    /* in the scene's pixels */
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

static void
measure_machine (Page *page, const SpPen *pen)
{
  SpBox bounds = sp_scene_get_bounds (page->scene);
  double extent = fmax (sp_box_width (bounds), sp_box_height (bounds));
  double largest = CLAMP (SP_PAGE_NARROWEST / extent, LARGEST_SCALE, LARGEST_SMALL_SCALE);
  SpBox box;

  page->scale = sp_scale_round_down (fmin (LARGEST_MACHINE / extent, largest));
  box = sp_box_scale (bounds, page->scale);
  page->machine
      = (SpBox){ floor (box.x0), floor (box.y0 - sp_paint_get_headroom (pen)), ceil (box.x1), ceil (box.y1) };
}

static void
paint_page (const SpPage *parent, SpPen *pen)
{
  const Page *page = (const Page *) parent;
  double zoom = page->text_zoom;

  cairo_save (pen->cr);
  cairo_translate (pen->cr, SP_PAGE_MARGIN - page->machine.x0, page->top - page->machine.y0);
  sp_paint_scene (pen, page->scene, page->scale, sp_detail_for_scale (page->scale),
                  sp_box_grow (page->machine, SP_PAGE_GAP));
  cairo_restore (pen->cr);

  cairo_scale (pen->cr, zoom, zoom);
  if (page->caption != NULL)
    sp_caption_paint (page->caption, pen, (SpPoint){ SP_PAGE_MARGIN / zoom, SP_PAGE_MARGIN / zoom });
  sp_legend_paint (
      page->legend, pen,
      (SpPoint){ SP_PAGE_MARGIN / zoom, (page->top + sp_box_height (page->machine)) / zoom + SP_PAGE_GAP });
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

  width = fmax (sp_box_width (page->machine), SP_PAGE_NARROWEST);
  page->text_zoom = fmax (width / SP_PAGE_READING_WIDTH, 1);
  page->top = SP_PAGE_MARGIN;
  if (!options->is_bare)
    {
      page->caption = sp_caption_new (pen, page->scene, options->title, width / page->text_zoom);
      page->top += round (page->text_zoom * (sp_caption_get_height (page->caption) + SP_PAGE_GAP));
    }

  page->legend = sp_legend_new (pen, page->scene, width / page->text_zoom, MAX_LEGEND_ROWS);
  foot = page->text_zoom * (sp_legend_get_size (page->legend).y + SP_PAGE_GAP) + SP_PAGE_MARGIN;
  page->parent
      = (SpPage){ { width + 2 * SP_PAGE_MARGIN, ceil (page->top + sp_box_height (page->machine) + foot) },
                  paint_page,
                  free_page };
  return &page->parent;
}
