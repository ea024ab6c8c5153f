/* The card beside the pointer that says what a drop would do. */
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"

/* In pixels */
#define PADDING 9
#define LINE_GAP 3
#define WIDEST 300
#define SHADOW 5

static SpTextStyle
get_style (const SpPen *pen, guint line)
{
  double scale = pen->theme.text_scale;

  return (SpTextStyle){ (line == 0 ? 15 : 12) * scale, line == 0, WIDEST * scale, 5 };
}

static SpPoint
measure_remarks (SpPen *pen, const GArray *remarks)
{
  SpPoint size = { 0, -LINE_GAP };

  for (guint i = 0; i < remarks->len; i++)
    {
      SpTextStyle style = get_style (pen, i);
      SpPoint line = sp_pen_measure (pen, g_array_index (remarks, SpCarryLine, i).text, &style);

      size = (SpPoint){ fmax (size.x, line.x), size.y + LINE_GAP + line.y };
    }

  return (SpPoint){ size.x + 2 * PADDING + 2, size.y + 2 * PADDING };
}

/* After the pointer and the tile, or before them if there is no room. */
static double
place_along (double start, double end, double length, double room)
{
  return round (fmax (end + length + SHADOW <= room ? end : fmin (start, room) - length, SHADOW));
}

static SpBox
place_badge (SpCanvas *self, SpPoint size)
{
  SpBox widget = sp_canvas_get_box (self);
  SpBox avoided = sp_box_grow (sp_canvas_get_tile (self, self->cursor), 8);
  SpPoint corner;

  if (self->gesture == SP_GESTURE_CARRY)
    avoided = sp_box_around (self->pointer, fmax (18, sp_box_width (avoided) / 2));

  corner = (SpPoint){ place_along (avoided.x0, avoided.x1, size.x, widget.x1),
                      place_along (avoided.y0, avoided.y1, size.y, widget.y1) };
  return (SpBox){ corner.x, corner.y, corner.x + size.x, corner.y + size.y };
}

static void
paint_remarks (SpPen *pen, const GArray *remarks, SpBox box)
{
  SpPoint at = { box.x0 + PADDING + 1, box.y0 + PADDING };

  for (guint i = 0; i < remarks->len; i++)
    {
      const SpCarryLine *remark = &g_array_index (remarks, SpCarryLine, i);
      SpTextStyle style = get_style (pen, i);

      sp_pen_write (pen, remark->text, &style, at, sp_pen_ink (pen, remark->ink));
      at.y += sp_pen_measure (pen, remark->text, &style).y + LINE_GAP;
    }
}

void
sp_canvas_snapshot_badge (SpCanvas *self, GtkSnapshot *snapshot)
{
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GArray) remarks = NULL;
  SpPen *pen;
  SpBox box;

  if (self->carry == NULL)
    return;

  remarks = sp_carry_describe (self->carry);
  box = place_badge (self, measure_remarks (self->pen, remarks));

  pen = sp_canvas_begin_node (self, &node, sp_box_grow (box, SHADOW));
  sp_canvas_paint_card (pen, box);
  paint_remarks (pen, remarks, box);
  g_clear_pointer (&pen->cr, cairo_destroy);

  gtk_snapshot_append_node (snapshot, node);
}
