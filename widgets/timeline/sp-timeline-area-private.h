#pragma once

#include "widgets/timeline/sp-timeline-area.h"

struct _SpTimelineArea
{
  GtkWidget parent_instance;

  SpViewState *state;
  GtkAdjustment *rows;
  SpTimeline *timeline;
  SpChart chart;
  SpPen *pen;
  gboolean is_fitted;
  gboolean is_selecting; /* so that its own selection does not scroll it */
  SpChartHit cursor;

  SpPoint pointer;
  SpPoint dragged; /* how far the view has followed a drag */
  gboolean is_scrubbing;
};

void sp_timeline_area_pan (SpTimelineArea *self, double dx, double dy);
void sp_timeline_area_zoom_at (SpTimelineArea *self, double factor, double x);
void sp_timeline_area_scrub (SpTimelineArea *self, double cycles);
void sp_timeline_area_reveal_row (SpTimelineArea *self, guint row);

/* Puts the cursor on @hit, and selects what it stands for. */
void sp_timeline_area_select (SpTimelineArea *self, SpChartHit hit, gboolean extends);

/* Zooms to the cursor's bar. */
void sp_timeline_area_enlarge (SpTimelineArea *self);

void sp_timeline_area_add_pointer (SpTimelineArea *self);
void sp_timeline_area_add_keys (SpTimelineArea *self);
