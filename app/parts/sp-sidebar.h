/* The cost, and under it one page at a time. A tool takes the place of the pages until it is closed.
 *
 * Signals:
 *   "tool-closed": the user applied or gave up a tool */
#pragma once

#include <adwaita.h>

#include "widgets/sp-view-state.h"

typedef enum
{
  SP_SIDEBAR_DETAILS,
  SP_SIDEBAR_TARGET,
  SP_SIDEBAR_HISTORY,
  SP_SIDEBAR_COMPARE,
  SP_SIDEBAR_PROGRAM, /* only for an artifact */
  SP_SIDEBAR_RESHAPE, /* the tools start here */
  SP_SIDEBAR_OPTIMIZE,
  SP_SIDEBAR_CONSTRAINTS,
  SP_SIDEBAR_WHY,
} SpSidebarPage;

#define SP_TYPE_SIDEBAR (sp_sidebar_get_type ())

G_DECLARE_FINAL_TYPE (SpSidebar, sp_sidebar, SP, SIDEBAR, GtkBox)

SpSidebar *sp_sidebar_new (SpViewState *state);
void sp_sidebar_show_page (SpSidebar *self, SpSidebarPage page);

/* Gives the keyboard to the page on show. */
void sp_sidebar_focus_page (SpSidebar *self);

/* Whether a tool has a result on the canvas that the user has neither kept nor discarded. */
gboolean sp_sidebar_has_preview (SpSidebar *self);
void sp_sidebar_end_preview (SpSidebar *self, gboolean keep);
