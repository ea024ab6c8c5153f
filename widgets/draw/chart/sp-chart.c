#include "widgets/draw/chart/sp-chart.h"

#include <math.h>

#define NARROWEST_NAMES 160
#define WIDEST_NAMES 260
#define RULER_HEIGHT 26
#define ROW_HEIGHT 20
#define THIN_HEIGHT 4
#define END_MARGIN 12
#define PICK_REACH 2
#define SHORTEST_VIEW 8 /* cycles */

double
sp_chart_get_row_height (const SpChart *self)
{
  return round (ROW_HEIGHT * self->text_scale);
}

SpBox
sp_chart_get_plot (const SpChart *self)
{
  double left = round (
      fmin (CLAMP (self->size.x / 4, NARROWEST_NAMES * self->text_scale, WIDEST_NAMES * self->text_scale),
            self->size.x / 2));

  return (SpBox){ left, round (RULER_HEIGHT * self->text_scale), fmax (self->size.x - END_MARGIN, left + 1),
                  self->size.y };
}

SpBox
sp_chart_get_body (const SpChart *self)
{
  SpBox box = sp_chart_get_plot (self);

  box.y0 += self->timeline->n_pinned * sp_chart_get_row_height (self) + 1;
  return box;
}

double
sp_chart_measure_rows (const SpChart *self)
{
  return (self->timeline->rows->len - self->timeline->n_pinned) * sp_chart_get_row_height (self);
}

SpBox
sp_chart_locate_row (const SpChart *self, guint row)
{
  double height = sp_chart_get_row_height (self);
  double top = sp_chart_get_plot (self).y0 + row * height
               + (row < self->timeline->n_pinned ? 0 : 1 - round (self->scroll));

  return (SpBox){ 0, top, self->size.x, top + height };
}

SpBox
sp_chart_locate_lane (const SpChart *self, guint row, guint lane)
{
  const SpTimelineRow *shown = sp_timeline_row (self->timeline, row);
  SpBox whole = sp_box_intersect (
      sp_box_grow (sp_chart_locate_row (self, row), -1),
      (SpBox){ sp_chart_get_plot (self).x0, -G_MAXDOUBLE, sp_chart_get_plot (self).x1, G_MAXDOUBLE });
  gboolean is_split = shown->thin.count > 0 && shown->n_lanes > 0;
  double split = whole.y1 - round (THIN_HEIGHT * self->text_scale);
  double height = ((is_split ? split : whole.y1) - whole.y0) / MAX (shown->n_lanes, 1);

  if (lane == SP_MAX_LANES)
    return (SpBox){ whole.x0, is_split ? split : round (sp_box_centre (whole).y) - 3, whole.x1,
                    is_split ? whole.y1 : round (sp_box_centre (whole).y) + 3 };

  return (SpBox){ whole.x0, whole.y0 + round (lane * height), whole.x1,
                  whole.y0 + round ((lane + 1) * height) - (lane + 1 < shown->n_lanes) };
}

SpBox
sp_chart_locate_bar (const SpChart *self, const SpBar *bar)
{
  guint n_lanes = sp_timeline_row (self->timeline, bar->row)->n_lanes;
  SpBox box
      = sp_chart_locate_lane (self, bar->row, bar->is_thin ? SP_MAX_LANES : MIN (bar->track, n_lanes - 1));
  double left = CLAMP (floor (sp_chart_get_x (self, bar->start)), box.x0, box.x1);

  return (SpBox){ left, box.y0, CLAMP (floor (sp_chart_get_x (self, bar->end)), left + 1, box.x1 + 1),
                  box.y1 };
}

double
sp_chart_get_x (const SpChart *self, double cycles)
{
  SpBox plot = sp_chart_get_plot (self);

  return plot.x0 + (cycles - self->start) / self->length * sp_box_width (plot);
}

double
sp_chart_get_cycles (const SpChart *self, double x)
{
  SpBox plot = sp_chart_get_plot (self);

  return self->start + (x - plot.x0) / sp_box_width (plot) * self->length;
}

static const SpBar *
find_bar (const SpChart *self, const SpLane *lane, double x, double reach)
{
  guint found = sp_lane_seek (lane, 0, sp_chart_get_cycles (self, x - reach));

  return found < lane->count && lane->bars[found].start <= sp_chart_get_cycles (self, x + reach)
             ? &lane->bars[found]
             : NULL;
}

/* Of the lanes with a bar there, the nearest. */
static const SpBar *
pick_bar (const SpChart *self, guint row, SpPoint point, double reach)
{
  const SpBar *nearest = NULL;
  double least = G_MAXDOUBLE;

  for (guint lane = 0; lane <= SP_MAX_LANES; lane++)
    {
      const SpBar *bar = find_bar (self, sp_chart_get_lane (self, row, lane), point.x, reach);
      SpBox box = sp_chart_locate_lane (self, row, lane);
      double distance = fmax (box.y0 - point.y, point.y + 1 - box.y1);

      if (bar != NULL && distance < least)
        {
          nearest = bar;
          least = distance;
        }
    }

  return nearest;
}

SpChartHit
sp_chart_pick (const SpChart *self, SpPoint point)
{
  SpBox plot = sp_chart_get_plot (self);
  double depth
      = point.y - plot.y0 + (point.y < sp_chart_get_body (self).y0 - 1 ? 0 : round (self->scroll) - 1);
  double row = floor (depth / sp_chart_get_row_height (self));
  SpChartHit hit = { row >= 0 && row < self->timeline->rows->len ? (guint) row : SP_NO_ROW };

  for (int reach = 0; hit.row != SP_NO_ROW && point.x >= plot.x0 && hit.bar == NULL && reach <= PICK_REACH;
       reach++)
    hit.bar = pick_bar (self, hit.row, point, reach);

  return hit;
}

void
sp_chart_show (SpChart *self, double start, double length)
{
  double span = fmax (self->timeline->span, 1);

  /* Any closer, and a double could not tell one pixel from the next. */
  self->length = fmin (fmax (length, fmax (SHORTEST_VIEW, 1e-9 * span)), span);
  self->start = CLAMP (start, 0, span - self->length);
}

void
sp_chart_zoom (SpChart *self, double factor, double pivot_x)
{
  double pivot = fmax (sp_chart_get_cycles (self, pivot_x), self->start);
  double share = (pivot - self->start) / self->length;

  sp_chart_show (self, 0, self->length / factor);
  sp_chart_show (self, pivot - share * self->length, self->length);
}

SpFocus
sp_chart_get_focus (const SpBar *bar)
{
  switch (bar->kind)
    {
    case SP_BAR_FLOW:
      return (SpFocus){ SP_FOCUS_FLOW, bar->index };
    case SP_BAR_COLLECTIVE:
      return (SpFocus){ SP_FOCUS_COLLECTIVE, bar->index };
    case SP_BAR_LOAD:
      return (SpFocus){ SP_FOCUS_RESOURCE, bar->index };
    default:
      return (SpFocus){ SP_FOCUS_NONE };
    }
}
