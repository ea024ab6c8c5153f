#include "widgets/draw/paint/sp-pen.h"

#include <math.h>

#define MAX_KEPT_LAYOUTS 4096
#define MAX_KEPT_STAMPS 256
#define LARGEST_STAMP 140

SpPen *
sp_pen_new (const SpTheme *theme, const char *font_family)
{
  SpPen *self = g_new0 (SpPen, 1);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  self->theme = *theme;
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  self->stamps = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                        (GDestroyNotify) cairo_surface_destroy);

  pango_font_description_set_family (font, font_family != NULL ? font_family : "Cantarell,Sans");
  pango_context_set_font_description (self->context, font);

  /* So that text takes the same room on the screen and on paper. With hinted glyphs but unhinted metrics,
   * cairo cuts the tops off text that meets the edge of a tile. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_ON);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);

  return self;
}

void
sp_pen_free (SpPen *self)
{
  g_hash_table_unref (self->stamps);
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_free (self);
}

void
sp_pen_set_colour (SpPen *self, SpColour colour, double alpha)
{
  cairo_set_source_rgba (self->cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

void
sp_pen_trace_box (SpPen *self, SpBox box, double radius)
{
  radius = fmin (radius, fmin (sp_box_width (box), sp_box_height (box)) / 2);

  if (radius <= 0)
    {
      cairo_rectangle (self->cr, box.x0, box.y0, sp_box_width (box), sp_box_height (box));
      return;
    }

  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, box.x1 - radius, box.y0 + radius, radius, -G_PI_2, 0);
  cairo_arc (self->cr, box.x1 - radius, box.y1 - radius, radius, 0, G_PI_2);
  cairo_arc (self->cr, box.x0 + radius, box.y1 - radius, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, box.x0 + radius, box.y0 + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

static void
fill_box (SpPen *self, SpBox box, double radius, SpColour colour)
{
  sp_pen_set_colour (self, colour, 1);
  sp_pen_trace_box (self, box, radius);
  cairo_fill (self->cr);
}

/* Everything about a box but where it is. */
typedef struct
{
  double width;
  double height;
  double radius;
  double border_width;
  double density;
  SpColour fill;
  SpColour border;
} Look;

static void
draw_look (SpPen *self, SpBox box, const Look *look)
{
  if (look->border_width > 0)
    fill_box (self, box, look->radius, look->border);
  fill_box (self, sp_box_grow (box, -look->border_width), look->radius - look->border_width, look->fill);
}

static cairo_surface_t *
get_stamp (SpPen *self, const Look *look)
{
  g_autoptr (GBytes) key = g_bytes_new (look, sizeof *look);
  cairo_surface_t *stamp = g_hash_table_lookup (self->stamps, key);
  SpPen pen;

  if (stamp != NULL)
    return stamp;

  if (g_hash_table_size (self->stamps) >= MAX_KEPT_STAMPS)
    g_hash_table_remove_all (self->stamps);

  stamp = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) (look->width * look->density),
                                      (int) (look->height * look->density));
  cairo_surface_set_device_scale (stamp, look->density, look->density);
  pen = (SpPen){ .cr = cairo_create (stamp) };
  draw_look (&pen, (SpBox){ 0, 0, look->width, look->height }, look);
  cairo_destroy (pen.cr);

  g_hash_table_insert (self->stamps, g_steal_pointer (&key), stamp);
  return stamp;
}

static gboolean
is_worth_a_stamp (SpBox box, const Look *look)
{
  return look->radius > 0 && fmin (look->width, look->height) >= 1
         && fmax (look->width, look->height) <= LARGEST_STAMP && box.x0 == floor (box.x0)
         && box.y0 == floor (box.y0) && box.x1 == floor (box.x1) && box.y1 == floor (box.y1);
}

/* Tiles are many and alike, and on an image, copying one is much quicker than filling its curves. */
void
sp_pen_frame_box (SpPen *self, SpBox box, double radius, SpColour fill, SpColour border, double width)
{
  cairo_surface_t *target = cairo_get_target (self->cr);
  Look look = { sp_box_width (box), sp_box_height (box), radius, width, 1, fill, border };

  if (!is_worth_a_stamp (box, &look) || cairo_surface_get_type (target) != CAIRO_SURFACE_TYPE_IMAGE)
    {
      draw_look (self, box, &look);
      return;
    }

  cairo_surface_get_device_scale (target, &look.density, NULL);
  cairo_set_source_surface (self->cr, get_stamp (self, &look), box.x0, box.y0);
  sp_pen_trace_box (self, box, 0);
  cairo_fill (self->cr);
}

void
sp_pen_fill_box (SpPen *self, SpBox box, double radius, SpColour colour)
{
  sp_pen_frame_box (self, box, radius, colour, colour, 0);
}

void
sp_pen_outline_box (SpPen *self, SpBox box, double radius, SpColour colour, double width)
{
  sp_pen_set_colour (self, colour, 1);
  sp_pen_trace_box (self, sp_box_grow (box, -width / 2), radius - width / 2);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

void
sp_pen_fill_disc (SpPen *self, SpPoint centre, double radius, SpColour colour)
{
  sp_pen_fill_box (self, sp_box_around (centre, radius), radius, colour);
}

void
sp_pen_fill_arrowhead (SpPen *self, SpPoint tip, SpPoint way, double length, SpColour colour)
{
  SpPoint base = { tip.x - way.x * length, tip.y - way.y * length };
  double spread = 0.45 * length;

  sp_pen_set_colour (self, colour, 1);
  cairo_move_to (self->cr, tip.x, tip.y);
  cairo_line_to (self->cr, base.x - way.y * spread, base.y + way.x * spread);
  cairo_line_to (self->cr, base.x + way.y * spread, base.y - way.x * spread);
  cairo_fill (self->cr);
}

void
sp_pen_stroke_cross (SpPen *self, SpPoint centre, double reach, SpColour colour)
{
  for (int slope = -1; slope <= 1; slope += 2)
    {
      cairo_move_to (self->cr, centre.x - reach, centre.y - slope * reach);
      cairo_line_to (self->cr, centre.x + reach, centre.y + slope * reach);
    }

  sp_pen_set_colour (self, colour, 1);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke (self->cr);
}

void
sp_pen_fill_star (SpPen *self, SpPoint centre, double radius)
{
  sp_pen_fill_disc (self, centre, radius, sp_pen_ink (self, SP_INK_BETTER));

  for (int corner = 0; corner < 10; corner++)
    {
      double reach = radius * (corner % 2 == 0 ? 0.75 : 0.32);

      cairo_line_to (self->cr, centre.x + reach * sin (corner * G_PI / 5),
                     centre.y - reach * cos (corner * G_PI / 5));
    }

  sp_pen_set_colour (self, sp_pen_ink (self, SP_INK_BACKGROUND), 1);
  cairo_fill (self->cr);
}

void
sp_pen_fill_bubble (SpPen *self, SpPoint centre, double radius)
{
  SpColour background = sp_pen_ink (self, SP_INK_BACKGROUND);
  double foot = centre.y + 0.6 * radius;

  sp_pen_trace_box (self, (SpBox){ centre.x - radius, centre.y - 0.85 * radius, centre.x + radius, foot },
                    0.4 * radius);
  cairo_move_to (self->cr, centre.x - 0.6 * radius, foot - 1);
  cairo_line_to (self->cr, centre.x + 0.2 * radius, foot - 1);
  cairo_line_to (self->cr, centre.x - 0.6 * radius, centre.y + 1.1 * radius);
  cairo_close_path (self->cr);
  sp_pen_set_colour (self, background, 1);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke_preserve (self->cr);
  sp_pen_set_colour (self, sp_pen_ink (self, SP_INK_ACCENT), 1);
  cairo_fill (self->cr);

  for (int dot = -1; dot <= 1; dot++)
    fill_box (
        self,
        sp_box_around ((SpPoint){ centre.x + 0.5 * dot * radius, centre.y - 0.12 * radius }, 0.15 * radius),
        radius, background);
}

static PangoLayout *
make_layout (SpPen *self, const char *text, const SpTextStyle *style)
{
  PangoLayout *layout = pango_layout_new (self->context);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_font_description_set_absolute_size (font, round (style->size) * PANGO_SCALE);
  pango_font_description_set_weight (font, style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);

  /* A hyphen would read as part of a name. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  pango_attr_list_insert (
      attributes, pango_attr_line_height_new_absolute ((int) (1.2 * round (style->size) * PANGO_SCALE)));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, text, -1);

  if (style->width > 0)
    {
      pango_layout_set_width (layout, (int) style->width * PANGO_SCALE);
      pango_layout_set_height (layout, -style->max_lines);
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
      pango_layout_set_alignment (layout, style->anchor.x > 0 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    }

  return layout;
}

static PangoLayout *
get_layout (SpPen *self, const char *text, const SpTextStyle *style)
{
  g_autofree char *key = g_strdup_printf ("%d %d %d %d %d %s", (int) round (style->size), style->is_bold,
                                          (int) style->width, style->max_lines, style->anchor.x > 0, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);

  if (layout != NULL)
    return layout;

  if (g_hash_table_size (self->layouts) >= MAX_KEPT_LAYOUTS)
    g_hash_table_remove_all (self->layouts);

  layout = make_layout (self, text, style);
  g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
  return layout;
}

SpPoint
sp_pen_measure (SpPen *self, const char *text, const SpTextStyle *style)
{
  PangoRectangle extents;

  pango_layout_get_pixel_extents (get_layout (self, text, style), NULL, &extents);
  return (SpPoint){ extents.width, extents.height };
}

static double
measure_character (SpPen *self, gunichar character, double size)
{
  char text[8] = "";

  g_unichar_to_utf8 (character, text);
  return sp_pen_measure (self, text, &(SpTextStyle){ size }).x;
}

static double
measure_widest_digit (SpPen *self, double size)
{
  double widest = 0;

  for (gunichar digit = '0'; digit <= '9'; digit++)
    widest = fmax (widest, measure_character (self, digit, size));

  return widest;
}

double
sp_pen_get_advance (SpPen *self, gunichar character, double size)
{
  guint8 *kept;

  if (character >= G_N_ELEMENTS (self->advances[0]) || size >= SP_PEN_KEPT_SIZES)
    return measure_character (self, character, size);

  kept = &self->advances[(int) size][character];
  if (*kept == 0)
    *kept = (guint8) (g_ascii_isdigit (character) ? measure_widest_digit (self, size)
                                                  : measure_character (self, character, size));

  return *kept;
}

/* cairo writes glyphs into SVG as outlines, which nobody can search or copy. */
static void
transcribe (SpPen *self, const char *text, double size, SpPoint baseline)
{
  g_autofree char *escaped = NULL;
  g_autoptr (GString) printable = g_string_new (text);

  g_string_replace (printable, SP_ZERO_WIDTH_SPACE, "", 0);

  /* XML has no way to write these. */
  g_string_replace (printable, "\uFFFE", "\uFFFD", 0);
  g_string_replace (printable, "\uFFFF", "\uFFFD", 0);
  for (char *c = printable->str; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';

  escaped = g_markup_escape_text (printable->str, -1);
  cairo_user_to_device (self->cr, &baseline.x, &baseline.y);
  cairo_user_to_device_distance (self->cr, &(double){ 0 }, &size);
  g_string_append_printf (self->transcript, "<text x=\"%d\" y=\"%d\" font-size=\"%d\">%s</text>\n",
                          (int) baseline.x, (int) baseline.y, (int) round (size), escaped);
}

void
sp_pen_write (SpPen *self, const char *text, const SpTextStyle *style, SpPoint at, SpColour colour)
{
  PangoLayout *layout = get_layout (self, text, style);
  double baseline = (double) pango_layout_get_baseline (layout) / PANGO_SCALE;
  PangoRectangle extents;
  SpPoint start;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  start = (SpPoint){ round (at.x - style->anchor.x * extents.width),
                     round (at.y - style->anchor.y * extents.height + baseline) };

  sp_pen_set_colour (self, colour, 1);
  cairo_move_to (self->cr, start.x - extents.x, start.y - baseline);
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);

  if (self->transcript != NULL)
    transcribe (self, style->stands_for != NULL ? style->stands_for : text, style->size, start);
}
