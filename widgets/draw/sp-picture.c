#include "widgets/draw/sp-picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "model/include/sp-error.h"
#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/paint/sp-legend.h"
#include "widgets/draw/paint/sp-paint.h"
#include "widgets/draw/scene/sp-scene-places.h"

/* In pixels */
#define MARGIN 28
#define SECTION_GAP 16
#define NARROWEST 640
#define LARGEST_MACHINE 2400
#define LARGEST_SCALE 72
#define LARGEST_SMALL_SCALE 128
#define READING_WIDTH 1000 /* a wider picture will be shown smaller, so its words are enlarged */
#define PNG_DENSITY 2

#define MAX_LEGEND_ROWS 6

typedef struct
{
  SpPen *pen;
  SpScene *scene;
  SpCaption *caption;
  SpLegend *legend;
  double scale;
  double text_zoom; /* of the caption and the legend */
  SpBox machine;    /* in the scene's pixels */
  SpPoint size;
} Page;

gboolean
sp_picture_format_from_name (const char *name, SpPictureFormat *format, GError **error)
{
  static const char *const endings[]
      = { [SP_PICTURE_SVG] = ".svg", [SP_PICTURE_PNG] = ".png", [SP_PICTURE_PDF] = ".pdf" };
  const char *ending = strrchr (name, '.');

  for (guint i = 0; ending != NULL && i < G_N_ELEMENTS (endings); i++)
    if (g_ascii_strcasecmp (ending, endings[i]) == 0)
      {
        *format = i;
        return TRUE;
      }

  g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
               _ ("%s: a picture’s name must end in .svg, .png or .pdf"), name);
  return FALSE;
}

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
measure_machine (Page *page)
{
  SpBox bounds = sp_scene_get_bounds (page->scene);
  double extent = fmax (sp_box_width (bounds), sp_box_height (bounds));
  double largest = CLAMP (NARROWEST / extent, LARGEST_SCALE, LARGEST_SMALL_SCALE);
  SpBox box;

  page->scale = sp_scale_round_down (fmin (LARGEST_MACHINE / extent, largest));
  box = sp_box_scale (bounds, page->scale);
  page->machine = (SpBox){ floor (box.x0), floor (box.y0 - sp_paint_get_headroom (page->pen)), ceil (box.x1),
                           ceil (box.y1) };
}

static void
paint_page (const Page *page, cairo_surface_t *surface)
{
  SpPen *pen = page->pen;
  double zoom = page->text_zoom;
  double top = MARGIN + round (zoom * (sp_caption_get_height (page->caption) + SECTION_GAP));

  pen->cr = cairo_create (surface);
  sp_pen_fill_box (pen, (SpBox){ 0, 0, page->size.x, page->size.y }, 0, sp_pen_ink (pen, SP_INK_BACKGROUND));

  cairo_save (pen->cr);
  cairo_translate (pen->cr, MARGIN - page->machine.x0, top - page->machine.y0);
  sp_paint_scene (pen, page->scene, page->scale, sp_detail_for_scale (page->scale),
                  sp_box_grow (page->machine, SECTION_GAP));
  cairo_restore (pen->cr);

  cairo_scale (pen->cr, zoom, zoom);
  sp_caption_paint (page->caption, pen, (SpPoint){ MARGIN / zoom, MARGIN / zoom });
  sp_legend_paint (page->legend, pen,
                   (SpPoint){ MARGIN / zoom, (top + sp_box_height (page->machine)) / zoom + SECTION_GAP });
  g_clear_pointer (&pen->cr, cairo_destroy);
}

static cairo_status_t
append_bytes (void *output, const unsigned char *bytes, unsigned int length)
{
  g_string_append_len (output, (const char *) bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (SpPictureFormat format, SpPoint size, GString *output)
{
  cairo_surface_t *surface;

  if (format == SP_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, output, size.x, size.y);

  if (format == SP_PICTURE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, output, size.x, size.y);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
      return surface;
    }

  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) size.x * PNG_DENSITY,
                                        (int) size.y * PNG_DENSITY);
  cairo_surface_set_device_scale (surface, PNG_DENSITY, PNG_DENSITY);
  return surface;
}

/* Lays the text, unseen, over its outlines; and keeps a viewer from blurring the cells of a heat image. */
static void
finish_svg (GString *svg, GString *transcript)
{
  g_string_prepend (transcript,
                    "<style>image { image-rendering: optimizeSpeed; image-rendering: pixelated }</style>\n"
                    "<g fill-opacity=\"0\" font-family=\"sans-serif\">\n");
  g_string_append (transcript, "</g>\n</svg>");
  g_string_replace (svg, "</svg>", transcript->str, 1);
}

static GBytes *
write_page (const Page *page, SpPictureFormat format, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) transcript = g_string_new (NULL);
  cairo_surface_t *surface = create_surface (format, page->size, output);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  page->pen->transcript = format == SP_PICTURE_SVG ? transcript : NULL;
  paint_page (page, surface);

  if (format == SP_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, output);
  cairo_surface_finish (surface);
  status = status == CAIRO_STATUS_SUCCESS ? cairo_surface_status (surface) : status;
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be made: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  if (format == SP_PICTURE_SVG)
    finish_svg (output, transcript);

  return g_string_free_to_bytes (g_steal_pointer (&output));
}

GBytes *
sp_picture_render (SpDocument *document, const SpPictureOptions *options, GError **error)
{
  g_autoptr (SpScene) scene = make_scene (document, options);
  g_autoptr (SpPen) pen = NULL;
  g_autoptr (SpCaption) caption = NULL;
  g_autoptr (SpLegend) legend = NULL;
  Page page = { .scene = scene };
  SpTheme theme;
  double width;
  double words_height;

  sp_theme_init (&theme, options->dark, FALSE, 1);
  page.pen = pen = sp_pen_new (&theme, NULL);
  measure_machine (&page);

  width = fmax (sp_box_width (page.machine), NARROWEST);
  page.text_zoom = fmax (width / READING_WIDTH, 1);
  page.caption = caption = sp_caption_new (pen, scene, options->title, width / page.text_zoom);
  page.legend = legend = sp_legend_new (pen, scene, width / page.text_zoom, MAX_LEGEND_ROWS);
  words_height = sp_caption_get_height (caption) + sp_legend_get_size (legend).y + 2 * SECTION_GAP;
  page.size = (SpPoint){ width + 2 * MARGIN,
                         ceil (page.text_zoom * words_height + sp_box_height (page.machine) + 2 * MARGIN) };

  return write_page (&page, options->format, error);
}
