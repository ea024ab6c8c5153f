/* A task: its name, and at its corners a pin, a sender's waves and a problem's badge. */
#include "widgets/draw/paint/sp-label.h"
#include "widgets/draw/paint/sp-paint-private.h"

#define SMALLEST_LABEL 8
#define LARGEST_LABEL 13

/* Below full detail, a small program keeps its names while a tile holds two characters. Thousands of names
 * would slow a frame. */
#define SMALLEST_NAMED_SCALE 20
#define MAX_SMALL_PROGRAM 512

static gboolean
is_faded (const SpPaint *paint, SpTaskId task)
{
  return paint->scene->is_dim && (paint->scene->marks[task] & (SP_MARK_SUBJECT | SP_MARK_PEER)) == 0;
}

SpColour
sp_paint_get_task_fill (const SpPaint *paint, SpTaskId task)
{
  SpColour fill = sp_task_shades_get (paint->scene->shades, &paint->pen->theme, task);

  return is_faded (paint, task) ? sp_paint_fade (paint, fill) : fill;
}

static gboolean
shows_names (const SpPaint *paint)
{
  return paint->detail == SP_DETAIL_FULL
         || (paint->scale >= SMALLEST_NAMED_SCALE
             && sp_placement_get_n_tasks (paint->scene->placement) <= MAX_SMALL_PROGRAM);
}

static void
write_name (const SpPaint *paint, SpTaskId task, SpBox box, SpColour colour)
{
  double text_scale = paint->pen->theme.text_scale;
  double smallest = round (SMALLEST_LABEL * text_scale);
  const char *name = sp_workload_get_task_title (sp_placement_get_workload (paint->scene->placement), task);
  double roomy = fmin (0.14 * paint->scale, 0.6 * sp_box_height (box));
  SpTextStyle style = { round (CLAMP (roomy, smallest, LARGEST_LABEL * text_scale)), .anchor = { 0.5, 0.5 },
                        .stands_for = name };
  SpPoint room = { round (0.9 * sp_box_width (box)), sp_box_height (box) };
  g_autofree char *text = sp_label_fit (paint->pen, name, room, smallest, &style);

  if (text != NULL)
    sp_pen_write (paint->pen, text, &style, sp_box_centre (box), colour);
}

static void
paint_pin (const SpPaint *paint, SpPoint corner, double size)
{
  SpPoint head = { corner.x - 0.1 * size, corner.y - 0.1 * size };
  cairo_t *cr = paint->pen->cr;

  sp_pen_fill_disc (paint->pen, head, 0.7 * size + 1, sp_paint_ink (paint, SP_INK_CHIP));
  sp_pen_fill_disc (paint->pen, head, 0.7 * size, sp_paint_ink (paint, SP_INK_TEXT));
  sp_pen_set_colour (paint->pen, sp_paint_ink (paint, SP_INK_TEXT), 1);
  cairo_move_to (cr, head.x, head.y);
  cairo_line_to (cr, head.x + 1.4 * size, head.y + 1.4 * size);
  cairo_set_line_width (cr, fmax (1, size / 4));
  cairo_stroke (cr);
}

static void
paint_waves (const SpPaint *paint, SpPoint corner, double size)
{
  cairo_t *cr = paint->pen->cr;

  sp_pen_fill_disc (paint->pen, corner, size + 1, sp_paint_ink (paint, SP_INK_CHIP));
  sp_pen_fill_disc (paint->pen, corner, size, sp_paint_ink (paint, SP_INK_MULTICAST));
  sp_pen_fill_disc (paint->pen, corner, 0.22 * size, sp_paint_ink (paint, SP_INK_CHIP));
  sp_pen_set_colour (paint->pen, sp_paint_ink (paint, SP_INK_CHIP), 1);
  cairo_set_line_width (cr, fmax (0.8, size / 6));
  for (int side = 0; side < 2; side++)
    {
      cairo_arc (cr, corner.x, corner.y, 0.6 * size, side * G_PI - 0.8, side * G_PI + 0.8);
      cairo_stroke (cr);
    }
}

/* An error is a disc and a warning a triangle. */
static void
paint_badge (const SpPaint *paint, SpPoint corner, double size, gboolean is_error)
{
  SpColour colour = sp_paint_ink (paint, is_error ? SP_INK_ERROR : SP_INK_WARNING);
  double half = fmax (0.6, size / 8);
  SpColour mark = sp_paint_ink (paint, SP_INK_BACKGROUND);

  if (is_error)
    sp_pen_fill_disc (paint->pen, corner, size, colour);
  else
    sp_pen_fill_arrowhead (paint->pen, (SpPoint){ corner.x, corner.y - 1.4 * size }, (SpPoint){ 0, -1 },
                           2.3 * size, colour);

  if (size < 4)
    return;

  sp_pen_fill_box (paint->pen,
                   (SpBox){ corner.x - half, corner.y - 0.6 * size, corner.x + half, corner.y + 0.15 * size },
                   0, mark);
  sp_pen_fill_disc (paint->pen, (SpPoint){ corner.x, corner.y + 0.5 * size }, half * 1.15, mark);
}

static void
paint_marks (const SpPaint *paint, SpTaskId task, SpBox box)
{
  SpTaskMark marks = paint->scene->marks[task];
  double size = CLAMP (0.095 * paint->scale, 2, 8);
  double ring = paint->detail == SP_DETAIL_FULL ? 2 : 1;

  if (marks & SP_MARK_SUBJECT)
    sp_pen_outline_box (paint->pen, sp_box_grow (box, ring), paint->radius > 0 ? paint->radius + ring : 0,
                        sp_paint_ink (paint, SP_INK_ACCENT), marks & SP_MARK_SELECTED ? ring + 1 : ring);
  if (sp_placement_is_pinned (paint->scene->placement, task))
    paint_pin (paint, (SpPoint){ box.x0 + 1, box.y0 + 1 }, size * 0.8);
  if ((marks & SP_MARK_SENDER) && paint->detail == SP_DETAIL_FULL)
    paint_waves (paint, (SpPoint){ box.x1 - 1, box.y1 - 1 }, size);
  if (marks & (SP_MARK_ERROR | SP_MARK_WARNING))
    paint_badge (paint, (SpPoint){ box.x1 - 1, box.y0 + 1 }, size, (marks & SP_MARK_ERROR) != 0);
}

void
sp_paint_task (const SpPaint *paint, SpTaskId task, SpBox box, SpColour fill)
{
  SpColour text = sp_colour_for_text_on (fill);
  double radius = fmin (paint->radius, round (sp_box_height (box) / 5));
  double contrast = paint->pen->theme.high_contrast ? 0.8 : 0.2;

  if (is_faded (paint, task))
    contrast /= 3;

  if (paint->detail == SP_DETAIL_FULL || paint->pen->theme.high_contrast)
    sp_pen_frame_box (paint->pen, box, radius, fill,
                      sp_colour_mix (fill, sp_paint_ink (paint, SP_INK_TEXT), contrast), 1);
  else
    sp_pen_fill_box (paint->pen, box, 0, fill);

  if (shows_names (paint) && sp_box_meets (box, paint->clip))
    write_name (paint, task, box, is_faded (paint, task) ? sp_colour_mix (text, fill, 0.55) : text);

  paint_marks (paint, task, box);
}
