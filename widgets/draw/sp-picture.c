#include "widgets/draw/sp-picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "model/base/sp-spelling.h"
#include "model/include/sp-error.h"
#include "widgets/draw/sp-page.h"

#define PNG_DENSITY 2

static const struct
{
  const char *name;
  SpPageFunc lay_out;
} views[] = {
  [SP_VIEW_PLACEMENT] = { "placement", sp_page_new_placement },
  [SP_VIEW_GRAPH] = { "graph", sp_page_new_graph },
  [SP_VIEW_TIMELINE] = { "timeline", sp_page_new_timeline },
};

gboolean
sp_picture_view_from_name (const char *option, const char *name, SpPictureView *view, GError **error)
{
  const char *names[G_N_ELEMENTS (views) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    names[i] = views[i].name;

  return sp_spelling_choose (option, name, names, view, error);
}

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

GBytes *
sp_page_write (const SpPage *page, SpPen *pen, SpPictureFormat format, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) transcript = g_string_new (NULL);
  cairo_surface_t *surface = create_surface (format, page->size, output);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  pen->transcript = format == SP_PICTURE_SVG ? transcript : NULL;
  pen->cr = cairo_create (surface);
  sp_pen_fill_box (pen, (SpBox){ 0, 0, page->size.x, page->size.y }, 0, sp_pen_ink (pen, SP_INK_BACKGROUND));
  page->paint (page, pen);
  g_clear_pointer (&pen->cr, cairo_destroy);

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
  g_autoptr (SpPen) pen = NULL;
  SpTheme theme;
  SpPage *page;
  GBytes *bytes;

  sp_theme_init (&theme, options->dark, FALSE, 1);
  pen = sp_pen_new (&theme, NULL);
  page = views[options->view].lay_out (document, options, pen, error);
  if (page == NULL)
    return NULL;

  bytes = sp_page_write (page, pen, options->format, error);
  page->free (page);
  return bytes;
}
