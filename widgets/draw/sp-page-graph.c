/* The program's graph, with a title and a key. */
#include <glib/gi18n.h>
#include <math.h>

#include "widgets/draw/diagram/sp-diagram-paint.h"
#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/sp-page.h"

/* In pixels */
#define LARGEST_GRAPH 4000
#define ROOM ((SpPoint){ SP_PAGE_READING_WIDTH, 900 })

typedef struct
{
  SpPage parent;
  SpDiagramLayout *layout;
  SpTaskShades *shades;
  guint8 *marks;
  char *title; /* or NULL */
  char *key;
  SpTextStyle title_style;
  SpTextStyle key_style;
  double zoom;
  double top; /* of the graph, on the page */
} Page;

static void
paint_page (const SpPage *parent, SpPen *pen)
{
  const Page *page = (const Page *) parent;
  SpBox bounds = sp_box_scale (page->layout->bounds, page->zoom);

  if (page->title != NULL)
    sp_pen_write (pen, page->title, &page->title_style, (SpPoint){ SP_PAGE_MARGIN, SP_PAGE_MARGIN },
                  sp_pen_ink (pen, SP_INK_TEXT));
  sp_pen_write (pen, page->key, &page->key_style,
                (SpPoint){ SP_PAGE_MARGIN, page->top + sp_box_height (bounds) + SP_PAGE_GAP },
                sp_pen_ink (pen, SP_INK_FAINT_TEXT));

  cairo_translate (pen->cr, round (parent->size.x / 2 - sp_box_centre (bounds).x),
                   round (page->top - bounds.y0));
  cairo_scale (pen->cr, page->zoom, page->zoom);
  sp_diagram_paint (pen, page->layout, page->shades, page->marks);
}

static void
free_page (SpPage *parent)
{
  Page *page = (Page *) parent;

  sp_diagram_layout_free (page->layout);
  sp_task_shades_free (page->shades);
  g_free (page->marks);
  g_free (page->title);
  g_free (page->key);
  g_free (page);
}

static char *
explain (const SpDiagram *diagram, const SpWorkload *workload)
{
  g_autofree char *omissions = sp_diagram_describe_omissions (diagram);

  if (diagram->nodes->len == 0)
    return g_strdup (_ ("No tasks yet"));
  if (sp_workload_is_traffic_unknown (workload))
    return g_strdup (_ ("No traffic in this file"));

  return g_strjoin (" ",
                    diagram->by == SP_FOLD_BY_SECTION
                        ? _ ("A wider arrow carries more bytes, and a dashed one leads to the next section.")
                        : _ ("A wider arrow carries more bytes."),
                    _ ("A stack is several tasks, and a slate box is memory."), omissions, NULL);
}

static void
measure (Page *page, SpPen *pen)
{
  SpBox bounds = page->layout->bounds;
  double width;
  double text_zoom;

  page->zoom = fmin (LARGEST_GRAPH / fmax (sp_box_width (bounds), sp_box_height (bounds)), 1);
  width = ceil (fmax (page->zoom * sp_box_width (bounds), SP_PAGE_NARROWEST));
  text_zoom = fmax (width / SP_PAGE_READING_WIDTH, 1);
  page->title_style = (SpTextStyle){ 22 * text_zoom, TRUE, width, 3 };
  page->key_style = (SpTextStyle){ 12 * text_zoom, FALSE, width, 3 };
  page->top = SP_PAGE_MARGIN;
  if (page->title != NULL)
    page->top += sp_pen_measure (pen, page->title, &page->title_style).y + SP_PAGE_GAP;

  page->parent.size
      = (SpPoint){ width + 2 * SP_PAGE_MARGIN,
                   ceil (page->top + page->zoom * sp_box_height (bounds) + SP_PAGE_GAP
                         + sp_pen_measure (pen, page->key, &page->key_style).y + SP_PAGE_MARGIN) };
}

SpPage *
sp_page_new_graph (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error)
{
  const SpWorkload *workload = sp_document_get_workload (document);
  SpDiagramLayout *layout
      = sp_diagram_layout_new (sp_diagram_new (workload, options->fold_by, options->open), pen, ROOM, error);
  Page *page;

  if (layout == NULL)
    return NULL;

  page = g_new0 (Page, 1);
  page->parent = (SpPage){ .paint = paint_page, .free = free_page };
  page->layout = layout;
  page->shades = sp_task_shades_new (sp_document_get_placement (document), SP_TASK_COLOURS_GROUP);
  page->marks
      = sp_diagram_mark_nodes (layout->diagram, options->selection, options->n_selected, options->focus);
  page->key = explain (layout->diagram, workload);
  if (!options->is_bare)
    page->title = options->title != NULL ? g_strdup (options->title) : sp_caption_name_document (document);

  measure (page, pen);
  return &page->parent;
}
