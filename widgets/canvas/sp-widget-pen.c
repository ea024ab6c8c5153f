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
