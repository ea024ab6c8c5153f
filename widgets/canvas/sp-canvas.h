/* The editor's picture of one document, on which tasks are selected and dragged. It shows any open
 * proposal, whoever made it.
 *
 * Pointer:
 *   click                  selects a task, focuses a link, or on nothing clears the selection
 *   Ctrl+click             adds a task to the selection or takes it out
 *   Shift+click            selects the rectangle from the cursor to the site
 *   drag a task            moves it, or the whole selection if it is selected; a full site swaps
 *   drag elsewhere         selects with a rubber band; with Shift or Ctrl it adds, and may start on a task
 *   middle drag, touchpad  pans; so does the minimap, shown when part of the machine is out of view
 *   wheel, pinch           zooms at the pointer; so does Ctrl with the touchpad. Shift+wheel pans.
 *   double click           activates a site
 *   right click            asks for the context menu
 *
 * Keys, while it has the focus:
 *   arrows                 move the cursor, on to the next chip at an edge; with Shift they select
 *   Page Up, Page Down     take the cursor to the previous or the next chip
 *   Space                  picks up the task under the cursor, with the selection if it is in it, and drops
 *   Ctrl+Space             adds the task under the cursor to the selection or takes it out
 *   L                      selects the next cable of the cursor's chip
 *   B                      while carrying, goes to the best site found so far
 *   Enter                  drops, or activates the site
 *   Esc                    cancels a move or a flow, or else clears the selection
 *   Menu, Shift+F10        asks for the context menu
 *
 * While tasks are carried, sites are tinted by what a drop there would do: teal with a ▼ is quicker,
 * brown is slower, a cross breaks a rule, and a star marks the best. Empty sites show the change in time. A
 * pinned task can be dragged, but nothing swaps with it. With a link, flow or collective focused, a drag
 * moves only the task that is grasped.
 *
 * The picture: traffic keeps to the right, and a link's colour and width are its load. A red ring is the
 * bottleneck; it is dashed when latency sets the time and it marks only the busiest part. A task that is
 * selected, or that the pointer rests on, shows its inbound routes in blue and its outbound ones in the
 * text's colour. Tiles M0, M1… are memory, with a meter of their load, and E0, E1… Ethernet, named again
 * where their cables leave the chip; a crossed router is harvested and a struck one reserved. A violet frame
 * is a multicast's rectangle, dashed amber if it is broken, and a violet dot its sender. At a task's corners
 * are its pin and its problems. Tasks that are off the target wait in a tray below the chips. Below 10 pixels
 * a site, the picture is a heat image.
 *
 * Properties, which notify:
 *   "zoom" (double, read only): 1 is the natural size
 *   "status" (string, read only): "site 3,1 on chip 0 · router 4-2 · mm0", or empty; plain text
 *   "drawing-flows" (boolean): a drag from one task to another, or Space on each, draws a flow. Esc ends it.
 *
 * Signals:
 *   "context-menu" (double x, double y): in the widget's coordinates. The cursor is on the site there, if
 *       there is one, and its task is selected; or the cable there is focused.
 *   "drop-blocked" (GPtrArray *problems) → gboolean: a drop would add errors, which come first among the
 *       SpProblems. A handler that returns TRUE takes over the proposal, which is still open, and must
 * commit, replace or revert it. Otherwise the canvas reverts it and shows the first error as a message.
 *   "dropped": a drop was committed as one undo step
 *   "site-activated" (SpSite *site): the site may be empty
 *   "flow-drawn" (guint from, guint to): two SpTaskIds; the canvas does not change the workload */
#pragma once

#include <gtk/gtk.h>

#include "widgets/sp-view-state.h"

#define SP_TYPE_CANVAS (sp_canvas_get_type ())

G_DECLARE_FINAL_TYPE (SpCanvas, sp_canvas, SP, CANVAS, GtkWidget)

/* A popover may be parented to it; it presents and unparents such children itself. */
GtkWidget *sp_canvas_new (SpViewState *state);

double sp_canvas_get_zoom (SpCanvas *self);

/* About the middle of the view, within the limits of the zoom. */
void sp_canvas_zoom_by (SpCanvas *self, double factor);

/* Shows the whole machine, and keeps doing so as the widget is resized, until the user pans or zooms. */
void sp_canvas_fit (SpCanvas *self);

/* @cover, which outlives the canvas, may lie over its top. A resize or a fit leaves room for it, but its
 * coming and going moves nothing. */
void sp_canvas_keep_clear_of (SpCanvas *self, GtkWidget *cover);

/* The cursor is the site last clicked or reached by keys. It is always on the target. */
SpSite sp_canvas_get_cursor_site (SpCanvas *self);
void sp_canvas_set_cursor_site (SpCanvas *self, SpSite site);

const char *sp_canvas_get_status (SpCanvas *self);

/* The middle of @site in the coordinates of the window's surface, as xdotool's --window takes them. FALSE if
 * the site is not in view. */
gboolean sp_canvas_locate_site (SpCanvas *self, SpSite site, double *x, double *y);

void sp_canvas_set_drawing_flows (SpCanvas *self, gboolean drawing_flows);

/* Gives up a move that is under way, as Esc does. Any other edit of the document does so too. */
void sp_canvas_cancel (SpCanvas *self);
