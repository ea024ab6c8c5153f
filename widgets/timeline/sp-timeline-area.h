/* Draws a timeline, and shares its selection and its moment through a view state. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/chart/sp-chart.h"
#include "widgets/sp-view-state.h"

#define SP_TYPE_TIMELINE_AREA (sp_timeline_area_get_type ())

G_DECLARE_FINAL_TYPE (SpTimelineArea, sp_timeline_area, SP, TIMELINE_AREA, GtkWidget)

/* It scrolls its rows by @rows. */
SpTimelineArea *sp_timeline_area_new (SpViewState *state, GtkAdjustment *rows);

/* Takes @timeline, which is finished or NULL. The view stays where it is, or fitted if it was. */
void sp_timeline_area_set_timeline (SpTimelineArea *self, SpTimeline *timeline);

/* What is on show. Its timeline may be NULL. */
const SpChart *sp_timeline_area_get_chart (SpTimelineArea *self);

void sp_timeline_area_show (SpTimelineArea *self, double start, double length);

/* About the moment or the cursor if one is in view, or else the middle. */
void sp_timeline_area_zoom (SpTimelineArea *self, double factor);
