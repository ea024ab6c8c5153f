/* What the canvas, the panels and the tables of one document share. They talk only through it.
 *
 * Signals:
 *   "document-changed" (guint SpChange): the document's "changed", after the selection has followed it
 *   "selection-changed": the selected tasks or the focus
 *   "overlay-changed": the overlay or the baseline
 *   "moment-changed": sp_view_state_get_moment() has a new answer
 *   "time-changed": a time that was pending has come
 *   "problems-changed": sp_view_state_get_problems() has a new answer
 *   "present" (guint SpPane): the window should show this pane; for a table, the pane of tables
 *   "reveal": the canvas should bring the selection into view
 *   "message" (const char *): plain text for a toast, such as why an edit was refused */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/timeline/sp-moment.h"
#include "widgets/draw/scene/sp-overlay.h"

typedef enum
{
  SP_PANE_FLOWS,
  SP_PANE_LINKS,
  SP_PANE_TASKS,
  SP_PANE_PROBLEMS,
  SP_PANE_SELECTED_FLOWS, /* the same tables, narrowed to the selection */
  SP_PANE_SELECTED_TASKS,
  SP_PANE_INSPECTOR,
  SP_PANE_WHY,
} SpPane;

#define SP_TYPE_VIEW_STATE (sp_view_state_get_type ())

G_DECLARE_FINAL_TYPE (SpViewState, sp_view_state, SP, VIEW_STATE, GObject)

/* The document is fixed: another document gets another state, and other widgets. */
SpViewState *sp_view_state_new (SpDocument *document);
SpDocument *sp_view_state_get_document (SpViewState *self);

/* In ascending order. The selection follows tasks by name when the workload is replaced. */
const SpTaskId *sp_view_state_get_selection (SpViewState *self, gsize *n_tasks);
gboolean sp_view_state_is_selected (SpViewState *self, SpTaskId task);
gboolean sp_view_state_is_any_selected (SpViewState *self, const SpTaskId *tasks, gsize n_tasks);
SpFocus sp_view_state_get_focus (SpViewState *self);

/* Replaces the selection and clears the focus. */
void sp_view_state_select (SpViewState *self, const SpTaskId *tasks, gsize n_tasks);

/* Also selects the tasks of a flow or a collective, or of the flows that load a resource. */
void sp_view_state_set_focus (SpViewState *self, SpFocus focus);

/* Selects what sets the time of the phase on show: a resource, a task, a flow or a collective. FALSE if
 * nothing does. */
gboolean sp_view_state_focus_bottleneck (SpViewState *self);

const SpOverlay *sp_view_state_get_overlay (SpViewState *self);
void sp_view_state_set_overlay (SpViewState *self, const SpOverlay *overlay);

/* The time of the pass that the canvas shows, or NULL for all of it. Any move ends it. The setter takes
 * @moment. */
const SpMoment *sp_view_state_get_moment (SpViewState *self);
void sp_view_state_set_moment (SpViewState *self, SpMoment *moment);

/* The document that this one is being compared with, or NULL. */
SpDocument *sp_view_state_get_baseline (SpViewState *self);
void sp_view_state_set_baseline (SpViewState *self, SpDocument *baseline);

/* The problems of the last step that has been checked, errors first; NULL until a worker has checked one, and
 * again after task ids have changed. */
GPtrArray *sp_view_state_get_problems (SpViewState *self);

void sp_view_state_present (SpViewState *self, SpPane pane);
void sp_view_state_reveal (SpViewState *self);
void sp_view_state_show_message (SpViewState *self, const char *message);
