/* A timeline as it is seen: names on the left, a ruler and the pinned rows on top, and the other rows
 * scrolling under those. All lengths are pixels. */
#pragma once

#include "model/timeline/sp-timeline.h"
#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/scene/sp-overlay.h"

#define SP_NO_MOMENT (-1.0)

typedef struct
{
  const SpTimeline *timeline;
  SpPoint size;
  double text_scale;

  double start; /* the cycles in view */
  double length;
  double scroll;

  const SpTaskId *selection; /* ascending */
  gsize n_selected;
  SpFocus focus;
  double moment;
} SpChart;

typedef struct
{
  guint row;        /* or SP_NO_ROW */
  const SpBar *bar; /* or NULL */
} SpChartHit;

/* Where the bars go, and the part of that which scrolls. */
SpBox sp_chart_get_plot (const SpChart *self);
SpBox sp_chart_get_body (const SpChart *self);

double sp_chart_get_row_height (const SpChart *self);

/* Of all the rows that scroll. */
double sp_chart_measure_rows (const SpChart *self);

/* With its name. It may be out of view. */
SpBox sp_chart_locate_row (const SpChart *self, guint row);

/* Across the plot. @lane is SP_MAX_LANES for the thin one. */
SpBox sp_chart_locate_lane (const SpChart *self, guint row, guint lane);
SpBox sp_chart_locate_bar (const SpChart *self, const SpBar *bar);

double sp_chart_get_x (const SpChart *self, double cycles);
double sp_chart_get_cycles (const SpChart *self, double x);
SpChartHit sp_chart_pick (const SpChart *self, SpPoint point);

/* Shows that span, or the nearest that lies within the timeline. */
void sp_chart_show (SpChart *self, double start, double length);
void sp_chart_zoom (SpChart *self, double factor, double pivot_x);

/* Its work is bounded by the pixels in view, however many bars there are. */
void sp_chart_paint (const SpChart *self, SpPen *pen);

static inline const SpLane *
sp_chart_get_lane (const SpChart *self, guint row, guint lane)
{
  const SpTimelineRow *shown = sp_timeline_row (self->timeline, row);

  return lane < SP_MAX_LANES ? &shown->lanes[lane] : &shown->thin;
}

/* No focus if @bar is not of a flow, a collective or a resource. */
SpFocus sp_chart_get_focus (const SpBar *bar);
