/* A window shows one document. sp-window-private.h lists the files that make it up. */
#pragma once

#include <adwaita.h>

#include "widgets/sp-view-state.h"

#define SP_TYPE_WINDOW (sp_window_get_type ())

G_DECLARE_FINAL_TYPE (SpWindow, sp_window, SP, WINDOW, AdwApplicationWindow)

SpWindow *sp_window_new (GtkApplication *application, GSettings *settings);

/* What the window shows, or NULL until it has a document. */
SpViewState *sp_window_get_view_state (SpWindow *self);

/* Reads @file in the background, and presents it here if this window holds nothing of the user's, otherwise
 * in a new one. @target and @placement may be NULL. */
void sp_window_open (SpWindow *self, GFile *file, SpTarget *target, GFile *placement);

/* Offers the unsaved edits of editors that have died, if there are any. */
void sp_window_offer_recovery (SpWindow *self);
