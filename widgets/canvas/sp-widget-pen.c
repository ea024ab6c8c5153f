#include "widgets/canvas/sp-widget-pen.h"

#include <adwaita.h>
#include <math.h>

#define USUAL_FONT_SIZE (11 * 96 / 72.0)

static double
measure_text_scale (PangoContext *context)
{
  const PangoFontDescription *font = pango_context_get_font_description (context);
  double dpi = pango_cairo_context_get_resolution (context);
  double size = (double) pango_font_description_get_size (font) / PANGO_SCALE;

  if (!pango_font_description_get_size_is_absolute (font))
    size *= (dpi > 0 ? dpi : 96) / 72;

  return CLAMP (round (20 * size / USUAL_FONT_SIZE) / 20, 1, 3);
}

gboolean
sp_widget_update_pen (GtkWidget *widget, SpPen **pen)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  PangoContext *context = gtk_widget_get_pango_context (widget);
  gboolean dark = adw_style_manager_get_dark (style);
  gboolean high_contrast = adw_style_manager_get_high_contrast (style);
  double text_scale = measure_text_scale (context);
  SpTheme theme;

  if (*pen != NULL && (*pen)->theme.dark == dark && (*pen)->theme.high_contrast == high_contrast
      && (*pen)->theme.text_scale == text_scale)
    return FALSE;

  sp_theme_init (&theme, dark, high_contrast, text_scale);
  g_clear_pointer (pen, sp_pen_free);
  *pen
      = sp_pen_new (&theme, pango_font_description_get_family (pango_context_get_font_description (context)));
  return TRUE;
}

void
sp_widget_begin_image (GtkWidget *widget, SpPen **pen)
{
  int density = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *image
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, MAX (gtk_widget_get_width (widget), 1) * density,
                                    MAX (gtk_widget_get_height (widget), 1) * density);

  sp_widget_update_pen (widget, pen);
  cairo_surface_set_device_scale (image, density, density);
  (*pen)->cr = cairo_create (image);
  sp_pen_set_colour (*pen, sp_pen_ink (*pen, SP_INK_BACKGROUND), 1);
  cairo_paint ((*pen)->cr);
  cairo_surface_destroy (image);
}

/* Not as a texture, which GTK's cairo renderer converts pixel by pixel in every frame. */
void
sp_widget_end_image (GtkWidget *widget, SpPen *pen, GtkSnapshot *snapshot)
{
  cairo_t *cr
      = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                  (float) gtk_widget_get_height (widget)));

  cairo_set_source_surface (cr, cairo_get_target (pen->cr), 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  g_clear_pointer (&pen->cr, cairo_destroy);
}
