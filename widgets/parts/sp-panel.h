/* The base of the panels and tables: a view of an SpViewState that refreshes lazily. A committed edit makes
 * it stale, and a stale panel is refreshed once, before the next frame in which it is mapped. Proposed moves
 * never make it stale, so a drag costs it nothing. Nor does a time that was pending, unless it `shows_times`.
 *
 * Actions, for rows and buttons within it:
 *   "panel.focus" (uu): focuses an SpFocusKind and an index
 *   "panel.select" (u): selects a task and reveals it
 *   "panel.present" (u): presents an SpPane */
#pragma once

#include <adwaita.h>

#include "widgets/sp-view-state.h"

#define SP_PANEL_RESOURCE(name) "/org/siteplan/Siteplan/panels/" name

#define SP_TYPE_PANEL (sp_panel_get_type ())

G_DECLARE_DERIVABLE_TYPE (SpPanel, sp_panel, SP, PANEL, AdwBin)

struct _SpPanelClass
{
  AdwBinClass parent_class;

  void (*refresh) (SpPanel *self);

  /* Optional: signals of the view state that also make the panel stale, ending with NULL. */
  const char *const *stale_signals;

  /* Whether it shows what depends on the document's time, which may come late. */
  gboolean shows_times;

  /* Optional: given what the thread of sp_panel_run() returned, unless the panel went stale meanwhile. */
  void (*finish) (SpPanel *self, GTask *task);

  /* Optional, for a tool that shows its result as a proposal until the user keeps or discards it. */
  gboolean (*has_preview) (SpPanel *self);
  void (*end_preview) (SpPanel *self, gboolean keep);
};

GtkWidget *sp_panel_new (GType type, SpViewState *state);
SpViewState *sp_panel_get_state (SpPanel *self);
SpDocument *sp_panel_get_document (SpPanel *self);

/* Calls @callback, with the panel first, on a signal of the view state until the panel is disposed. */
void sp_panel_watch (SpPanel *self, const char *signal, GCallback callback);

void sp_panel_invalidate (SpPanel *self);

/* The same, but if moves are proposed, not before they are committed or withdrawn. */
void sp_panel_invalidate_after_proposal (SpPanel *self);

/* Whether refresh() is running, so that a control's change is not the user's. */
gboolean sp_panel_is_refreshing (SpPanel *self);

/* Whether the panel is stale or waits for its thread. */
gboolean sp_panel_is_busy (SpPanel *self);

/* Runs part of a refresh on a worker, which gets @data but not the panel. It is cancelled when the panel goes
 * stale or is unmapped. */
void sp_panel_run (SpPanel *self, GTaskThreadFunc thread, gpointer data, GDestroyNotify free_data);

/* Says why an edit was not made, and puts the controls back. */
void sp_panel_refuse (SpPanel *self, const GError *error);

/* Makes @placement one undo step, or refuses with @error if there is none. */
void sp_panel_replace (SpPanel *self, SpPlacement *placement, const char *label, const GError *error);
