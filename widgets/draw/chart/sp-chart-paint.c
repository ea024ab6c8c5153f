#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/draw/chart/sp-cause-colours.h"
#include "widgets/draw/chart/sp-chart.h"

#define TEXT_SIZE 11
#define PADDING 4
#define TICK_SPACING 84
#define NARROWEST_LABEL 28
#define SHORTEST_LABEL 5 /* characters */
#define CROWD_WIDTH 3    /* several bars within this are shown as the first of them */
#define NO_COLOUR G_MAXUINT32

typedef struct
{
  const SpChart *chart;
  SpPen *pen;
  SpBox plot;
  double cycles_per_pixel;
  const guint8 *has_selected_task; /* by row */

  /* Neighbours of one colour are filled as one. */
  SpBox run;
  SpColour run_colour;

  /* In a raster, a lane's narrowest bars are put in one row of pixels and painted at once. */
  gboolean is_raster;
  cairo_surface_t *slivers;
} Painter;

static gboolean
is_task_selected (const SpChart *chart, SpTaskId task)
{
  gsize low = 0;

  for (gsize high = chart->n_selected; low < high;)
    if (chart->selection[(low + high) / 2] < task)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  return low < chart->n_selected && chart->selection[low] == task;
}

static gboolean
is_selected (const SpChart *chart, const SpBar *bar)
{
  SpFocus focus = sp_chart_get_focus (bar);

  if (bar->kind == SP_BAR_STEP)
    return chart->focus.kind == SP_FOCUS_NONE && is_task_selected (chart, bar->index);

  return focus.kind != SP_FOCUS_NONE && focus.kind == chart->focus.kind && focus.index == chart->focus.index;
}

/* Only what is critical has its full colour. */
static SpColour
choose_colour (const SpPen *pen, const SpBar *bar)
{
  SpColour background = sp_pen_ink (pen, SP_INK_BACKGROUND);

  if (bar->kind == SP_BAR_PHASE)
    return sp_pen_ink (pen, bar->phase % 2 == 0 ? SP_INK_BLOCK : SP_INK_SITE);
  if (sp_bar_is_recorded (bar))
    return sp_colour_mix (sp_pen_ink (pen, SP_INK_BETTER), background,
                          bar->kind == SP_BAR_BARRIER ? 0.7 : 0.1);

  return sp_colour_mix (sp_cause_get_colour (bar->cause, pen->theme.dark), background,
                        bar->is_critical ? 0 : 0.55);
}

static void
flush (Painter *self)
{
  if (self->run_colour != NO_COLOUR)
    sp_pen_fill_box (self->pen, self->run, 0, self->run_colour);
  self->run_colour = NO_COLOUR;
}

static void
add_sliver (Painter *self, SpBox box, SpColour colour)
{
  if (self->slivers == NULL)
    self->slivers = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (self->plot.x1), 1);

  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (self->slivers);

  for (int x = (int) box.x0; x < (int) box.x1; x++)
    pixels[x] = 0xff000000 | colour;
}

static void
paint_slivers (Painter *self, SpBox lane)
{
  cairo_t *cr = self->pen->cr;

  cairo_surface_mark_dirty (self->slivers);
  cairo_set_source_surface (cr, self->slivers, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  sp_pen_trace_box (self->pen, lane, 0);
  cairo_fill (cr);
  g_clear_pointer (&self->slivers, cairo_surface_destroy);
}

static void
fill (Painter *self, SpBox box, SpColour colour)
{
  if (self->is_raster && sp_box_width (box) <= CROWD_WIDTH)
    {
      add_sliver (self, box, colour);
      return;
    }

  if (colour == self->run_colour && box.x0 == self->run.x1)
    {
      self->run.x1 = box.x1;
      return;
    }

  flush (self);
  self->run = box;
  self->run_colour = colour;
}

static void
write_name (const Painter *self, const char *text, SpBox box, gboolean is_bold, SpColour colour)
{
  SpTextStyle style = {
    TEXT_SIZE * self->chart->text_scale, is_bold, fmax (sp_box_width (box) - 2 * PADDING, 1), 1, { 0, 0.5 }
  };

  sp_pen_write (self->pen, text, &style, (SpPoint){ box.x0 + PADDING, sp_box_centre (box).y }, colour);
}

/* As much of its start as fits, unless that is too little to say anything. */
static void
write_label (const Painter *self, const char *text, SpBox box, SpColour colour)
{
  SpTextStyle style = { TEXT_SIZE * self->chart->text_scale, .anchor = { 0, 0.5 } };
  double room = sp_box_width (box) - 2 * PADDING;
  glong length = g_utf8_strlen (text, -1);
  g_autoptr (GString) label = g_string_new (text);

  for (double width; (width = sp_pen_measure (self->pen, label->str, &style).x) > room;)
    {
      length = (glong) ((double) length * room / width) - 1;
      if (length < SHORTEST_LABEL)
        return;

      g_string_append (g_string_truncate (label, (gsize) (g_utf8_offset_to_pointer (text, length) - text)),
                       "…");
    }

  sp_pen_write (self->pen, label->str, &style, (SpPoint){ box.x0 + PADDING, sp_box_centre (box).y }, colour);
}

static void
paint_bar (Painter *self, const SpBar *bar, SpBox box)
{
  SpColour colour = choose_colour (self->pen, bar);
  gboolean is_marked = is_selected (self->chart, bar);

  fill (self, box, is_marked && sp_box_width (box) < 4 ? sp_pen_ink (self->pen, SP_INK_TEXT) : colour);
  if (is_marked && sp_box_width (box) >= 4)
    {
      flush (self);
      sp_pen_outline_box (self->pen, box, 0, sp_pen_ink (self->pen, SP_INK_TEXT),
                          sp_box_height (box) > 8 ? 2 : 1);
    }

  if (sp_box_width (box) >= NARROWEST_LABEL && sp_box_height (box) > TEXT_SIZE * self->chart->text_scale)
    {
      g_autofree char *name = sp_timeline_name_bar (self->chart->timeline, bar);

      flush (self);
      write_label (self, name, box, sp_colour_for_text_on (colour));
    }
}

/* Each turn paints at least a pixel, and skips every bar that ends within what is painted. A pixel is left
 * between neighbours that can spare it. */
static void
paint_lane (Painter *self, const SpLane *lane, SpBox box)
{
  double start = self->chart->start;
  double painted = box.x0;

  for (guint i = sp_lane_seek (lane, 0, start); i < lane->count && painted < box.x1;
       i = sp_lane_seek (lane, i + 1, start + (painted - box.x0) * self->cycles_per_pixel))
    {
      const SpBar *bar = &lane->bars[i];
      double own_left = box.x0 + floor ((bar->start - start) / self->cycles_per_pixel);
      double left = fmax (own_left, painted);
      gboolean follows_on = own_left == painted && painted > box.x0;

      if (left >= box.x1)
        break;

      painted = CLAMP (box.x0 + floor ((bar->end - start) / self->cycles_per_pixel), left + 1, box.x1);
      if (i + 1 < lane->count && bar[1].end < start + (left + CROWD_WIDTH - box.x0) * self->cycles_per_pixel)
        painted = CLAMP (left + CROWD_WIDTH, painted, box.x1);

      paint_bar (self, bar, (SpBox){ left + (follows_on && painted - left > 3), box.y0, painted, box.y1 });
    }

  flush (self);
  if (self->slivers != NULL)
    paint_slivers (self, box);
}

/* By row. */
static guint8 *
mark_selected_rows (const SpChart *chart)
{
  const SpTimeline *timeline = chart->timeline;
  guint8 *marks = g_new0 (guint8, timeline->rows->len);

  for (gsize i = 0; i < chart->n_selected; i++)
    {
      guint row = sp_timeline_find_row (timeline, chart->selection[i]);

      if (row != SP_NO_ROW)
        marks[row] = TRUE;
    }

  return marks;
}

static gboolean
is_row_selected (const Painter *self, guint index)
{
  const SpTimelineRow *row = sp_timeline_row (self->chart->timeline, index);

  if (row->kind == SP_TIMELINE_RESOURCE)
    return self->chart->focus.kind == SP_FOCUS_RESOURCE && self->chart->focus.index == row->subject;

  return self->has_selected_task[index];
}

static void
paint_row (Painter *self, guint index)
{
  const SpChart *chart = self->chart;
  const SpTimelineRow *row = sp_timeline_row (chart->timeline, index);
  g_autofree char *name = sp_timeline_name_row (chart->timeline, index);
  gboolean is_minor = row->kind == SP_TIMELINE_STREAM || row->kind == SP_TIMELINE_RESOURCE;
  SpBox box = sp_chart_locate_row (chart, index);

  if (is_row_selected (self, index))
    {
      sp_pen_set_colour (self->pen, sp_pen_ink (self->pen, SP_INK_ACCENT), 0.16);
      sp_pen_trace_box (self->pen, box, 0);
      cairo_fill (self->pen->cr);
    }

  write_name (
      self, name,
      (SpBox){ row->kind == SP_TIMELINE_STREAM ? 5 * PADDING : PADDING, box.y0, self->plot.x0, box.y1 },
      index < chart->timeline->n_pinned, sp_pen_ink (self->pen, is_minor ? SP_INK_FAINT_TEXT : SP_INK_TEXT));
  for (guint lane = 0; lane <= SP_MAX_LANES; lane++)
    if (sp_chart_get_lane (chart, index, lane)->count > 0)
      paint_lane (self, sp_chart_get_lane (chart, index, lane), sp_chart_locate_lane (chart, index, lane));
}

static void
rule (const Painter *self, double x, double top, double bottom, SpInk ink)
{
  sp_pen_fill_box (self->pen, (SpBox){ floor (x), top, floor (x) + 1, bottom }, 0,
                   sp_pen_ink (self->pen, ink));
}

/* 1, 2 or 5 times a power of ten. */
static double
round_up_step (double least)
{
  double power = pow (10, floor (log10 (least)));

  for (int digit = 1; digit < 10; digit = digit == 1 ? 2 : digit == 2 ? 5 : 10)
    if (digit * power >= least)
      return digit * power;

  return 10 * power;
}

/* With as many digits as tell one tick from the next. */
static char *
name_tick (double nanoseconds, double step, double last)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  int unit = (int) CLAMP (floor (log10 (last) / 3), 0, 3);
  double size = pow (1000, unit);

  return g_strdup_printf ("%.*f\u00a0%s", (int) fmax (-floor (log10 (step / size) + 1e-6), 0),
                          nanoseconds / size, units[unit]);
}

static void
paint_ruler (const Painter *self, double clock)
{
  const SpChart *chart = self->chart;
  SpTextStyle style = { TEXT_SIZE * chart->text_scale, .anchor = { 0, 0.5 } };
  double step = round_up_step (TICK_SPACING * chart->text_scale * self->cycles_per_pixel / clock);
  double first = ceil (chart->start / clock / step);
  double last = (chart->start + chart->length) / clock;

  for (int i = 0; (first + i) * step <= last; i++)
    {
      double x = sp_chart_get_x (chart, (first + i) * step * clock);
      g_autofree char *name = name_tick ((first + i) * step, step, last);

      rule (self, x, self->plot.y0 / 4, self->plot.y0, SP_INK_OUTLINE);
      rule (self, x, self->plot.y0, self->plot.y1, SP_INK_SITE);
      if (x + PADDING + sp_pen_measure (self->pen, name, &style).x <= chart->size.x)
        sp_pen_write (self->pen, name, &style, (SpPoint){ x + PADDING, self->plot.y0 / 2 },
                      sp_pen_ink (self->pen, SP_INK_FAINT_TEXT));
    }
}

static void
paint_moment (const Painter *self, double clock)
{
  const SpChart *chart = self->chart;
  SpTextStyle style = { TEXT_SIZE * chart->text_scale, TRUE, .anchor = { 0.5, 0.5 } };
  double x = floor (sp_chart_get_x (chart, chart->moment));
  g_autofree char *name = sp_format_time (chart->moment, clock);
  double reach = ceil (sp_pen_measure (self->pen, name, &style).x / 2) + PADDING;
  double middle = CLAMP (x, self->plot.x0 + reach, chart->size.x - reach);
  SpColour colour = sp_pen_ink (self->pen, SP_INK_TEXT);

  sp_pen_fill_box (self->pen, (SpBox){ x - 1, self->plot.y0 / 2, x + 1, self->plot.y1 }, 0, colour);
  sp_pen_fill_box (self->pen, (SpBox){ middle - reach, PADDING, middle + reach, self->plot.y0 - PADDING }, 4,
                   colour);
  sp_pen_write (self->pen, name, &style, (SpPoint){ middle, self->plot.y0 / 2 },
                sp_colour_for_text_on (colour));
}

void
sp_chart_paint (const SpChart *self, SpPen *pen)
{
  const SpTimeline *timeline = self->timeline;
  double clock = sp_target_get_rates (sp_placement_get_target (timeline->placement))->clock_ghz;
  SpBox body = sp_chart_get_body (self);
  g_autofree guint8 *marks = mark_selected_rows (self);
  Painter painter = {
    self, pen, sp_chart_get_plot (self), self->length / sp_box_width (body), marks, .run_colour = NO_COLOUR
  };

  painter.is_raster = cairo_surface_get_type (cairo_get_target (pen->cr)) == CAIRO_SURFACE_TYPE_IMAGE;
  paint_ruler (&painter, clock);
  for (guint row = 0; row < timeline->n_pinned; row++)
    paint_row (&painter, row);
  sp_pen_fill_box (pen, (SpBox){ 0, body.y0 - 1, self->size.x, body.y0 }, 0,
                   sp_pen_ink (pen, SP_INK_OUTLINE));

  cairo_save (pen->cr);
  sp_pen_trace_box (pen, (SpBox){ 0, body.y0, self->size.x, fmax (body.y1, body.y0) }, 0);
  cairo_clip (pen->cr);
  for (guint row = timeline->n_pinned + (guint) (self->scroll / sp_chart_get_row_height (self));
       row < timeline->rows->len && sp_chart_locate_row (self, row).y0 < body.y1; row++)
    paint_row (&painter, row);
  cairo_restore (pen->cr);

  if (self->moment >= self->start && self->moment <= self->start + self->length)
    paint_moment (&painter, clock);
}
