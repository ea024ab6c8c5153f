/* The timeline of a document, which it keeps up to date on a worker while it is mapped. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/sp-picture.h"
#include "widgets/sp-view-state.h"

#define SP_TYPE_TIMELINE_PANE (sp_timeline_pane_get_type ())

G_DECLARE_FINAL_TYPE (SpTimelinePane, sp_timeline_pane, SP, TIMELINE_PANE, GtkBox)

GtkWidget *sp_timeline_pane_new (SpViewState *state);
SpTimelineExtract sp_timeline_pane_get_extract (SpTimelinePane *self);
