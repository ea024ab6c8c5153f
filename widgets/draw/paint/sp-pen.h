/* Shapes and text on a cairo context. Here all lengths are pixels. */
#pragma once

#include <pango/pangocairo.h>

#include "widgets/draw/layout/sp-box.h"
#include "widgets/draw/scene/sp-theme.h"

/* A place where a line may break. */
#define SP_ZERO_WIDTH_SPACE "\u200b"

#define SP_PEN_KEPT_SIZES 48

typedef struct
{
  cairo_t *cr; /* set by whoever paints */
  SpTheme theme;
  PangoContext *context;
  GHashTable *layouts;
  GHashTable *stamps;
  guint8 advances[SP_PEN_KEPT_SIZES][128]; /* of ASCII, by size; 0 until measured */
  GString *transcript; /* if not NULL, it gets an SVG <text> element for all that is written */
} SpPen;

typedef struct
{
  double size;
  gboolean is_bold;
  double width;   /* at which to wrap, or 0 for one line */
  int max_lines;  /* if it wraps; the last is shortened in its middle */
  SpPoint anchor; /* which point of the text is placed: 0, 0 is its top left and 1, 1 its bottom right */
  const char *stands_for; /* what the transcript gets in place of a shortened text, or NULL */
} SpTextStyle;

/* A pen belongs to the thread that made it. @font_family may be NULL. */
SpPen *sp_pen_new (const SpTheme *theme, const char *font_family);
void sp_pen_free (SpPen *self);

void sp_pen_set_colour (SpPen *self, SpColour colour, double alpha);
void sp_pen_trace_box (SpPen *self, SpBox box, double radius);
void sp_pen_fill_box (SpPen *self, SpBox box, double radius, SpColour colour);

/* A filled box with a border of @width inside its edge. */
void sp_pen_frame_box (SpPen *self, SpBox box, double radius, SpColour fill, SpColour border, double width);
void sp_pen_outline_box (SpPen *self, SpBox box, double radius, SpColour colour, double width);
void sp_pen_fill_disc (SpPen *self, SpPoint centre, double radius, SpColour colour);

/* A triangle with its tip at @tip, pointing along the unit vector @way. */
void sp_pen_fill_arrowhead (SpPen *self, SpPoint tip, SpPoint way, double length, SpColour colour);

/* The sign of a failed cable. */
void sp_pen_stroke_cross (SpPen *self, SpPoint centre, double reach, SpColour colour);

/* The sign of the best site. */
void sp_pen_fill_star (SpPen *self, SpPoint centre, double radius);

/* The sign of a remark. */
void sp_pen_fill_bubble (SpPen *self, SpPoint centre, double radius);

/* Text is never markup. The size is a point's x and y. */
SpPoint sp_pen_measure (SpPen *self, const char *text, const SpTextStyle *style);
void sp_pen_write (SpPen *self, const char *text, const SpTextStyle *style, SpPoint at, SpColour colour);

/* The width of one character. Adding these up is far quicker than measuring a text, and nearly as exact.
 * All digits count as the widest, so that names which differ only in a number are shortened alike. */
double sp_pen_get_advance (SpPen *self, gunichar character, double size);

static inline SpColour
sp_pen_ink (const SpPen *self, SpInk ink)
{
  return self->theme.inks[ink];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPen, sp_pen_free)
