#pragma once

#include <glib/gi18n.h>

#include "app/files/sp-file-names.h"
#include "app/files/sp-file-session.h"
#include "app/parts/sp-banner.h"
#include "app/parts/sp-file-chooser.h"
#include "app/parts/sp-jobs.h"
#include "app/parts/sp-move-banner.h"
#include "app/parts/sp-prompt.h"
#include "app/parts/sp-review-pane.h"
#include "app/parts/sp-sidebar.h"
#include "app/parts/sp-status-line.h"
#include "app/parts/sp-toast.h"
#include "app/window/sp-window.h"
#include "model/sweep/sp-sweep.h"
#include "widgets/canvas/sp-canvas.h"

typedef enum
{
  SP_MENU_OF_SITE,
  SP_MENU_OF_CABLE,
  SP_MENU_OF_FAILED_CABLE,
  SP_N_CONTEXT_MENUS,
} SpContextMenu;

struct _SpWindow
{
  AdwApplicationWindow parent_instance;

  AdwSplitButton *open_button;
  GtkWidget *modified_dot;
  GtkLabel *name_label;
  GtkMenuButton *target_button;
  GtkLabel *target_label;
  GtkMenuButton *menu_button;
  SpToast *toast;
  SpBanner *recovery_banner;
  SpBanner *disk_banner;
  SpBanner *notice_banner; /* of the file; the first view leaves room for it */
  SpBanner *result_banner; /* of the last command */
  SpBanner *certificate_banner;
  SpBanner *displaced_banner;
  SpMoveBanner *move_banner;
  SpPrompt *prompt;
  GtkWidget *bars; /* the prompt, the jobs, and every banner but the notice */
  SpJobs *jobs;
  AdwBin *canvas_bin;
  GtkWidget *lower_pane;
  AdwBin *tables_bin;
  AdwBin *timeline_bin;
  SpReviewPane *review_pane;
  AdwBin *status_bin;
  AdwClamp *sidebar_clamp;

  GSettings *settings;
  gboolean show_sidebar;
  gboolean show_tables; /* it and the timeline take turns, so that the canvas keeps its room */
  gboolean show_timeline;
  guint present_source;
  SpFileChooser *chooser;
  AdwMessageDialog *close_dialog; /* the one on show, or NULL */
  SpRemark *remark;               /* the one that the prompt last asked about, or NULL */
  GPtrArray *orphans;             /* the SpRecoveries on offer, or NULL */

  /* The document and its views; all NULL until there is one. */
  SpFileSession *session;
  SpViewState *state;
  SpDocument *document;
  SpCanvas *canvas;
  SpSidebar *sidebar;
  GtkWidget *context_menus[SP_N_CONTEXT_MENUS]; /* each made when it is first asked for */
  guint64 revision;                             /* when the history was last looked at */
};

/* sp-window.c: the frame, and the document in it */
SpWindow *sp_window_show_session (SpWindow *self, SpFileSession *session);
GFile *sp_window_get_file (SpWindow *self);

/* sp-window-keys.c */
void sp_window_install_keys (GtkWidgetClass *widget_class);
void sp_window_add_keys (SpWindow *self);

/* sp-window-menus.c */
void sp_window_set_up_menus (SpWindow *self);
void sp_window_show_context_menu (SpWindow *self, double x, double y);

/* sp-window-actions.c: history, target and view, and which actions are enabled */
void sp_window_install_actions (GtkWidgetClass *widget_class);
void sp_window_update_actions (SpWindow *self);
void sp_window_show_page (SpWindow *self, SpSidebarPage page);

/* sp-window-dialogs.c: telling and asking. All text is plain. */
void sp_window_toast (SpWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void sp_window_tell (SpWindow *self, const char *heading, const char *body);
void sp_window_show_error (SpWindow *self, const char *heading, const GError *error);
AdwMessageDialog *sp_window_ask (SpWindow *self, const char *heading, const char *body);
void sp_window_destroy_dialogs (SpWindow *self);
void sp_window_choose_file (SpWindow *self, const SpFileRequest *request, const char *ending);

/* sp-window-open.c: new and opened documents */
void sp_window_install_open_actions (GtkWidgetClass *widget_class);
void sp_window_accept_drops (SpWindow *self);

/* sp-window-compare.c: other files held against the document */
void sp_window_install_compare_actions (GtkWidgetClass *widget_class);
void sp_window_apply_placement (SpWindow *self, GFile *file);

/* sp-window-save.c */
void sp_window_install_save_actions (GtkWidgetClass *widget_class);
void sp_window_follow_saves (SpWindow *self);

/* sp-window-close.c: closing without losing edits or cutting a write short */
gboolean sp_window_confirm_close (SpWindow *self);

/* sp-window-preview.c */
gboolean sp_window_ask_about_preview (SpWindow *self, const char *action, GVariant *parameter);

/* sp-window-export.c */
void sp_window_install_export_actions (GtkWidgetClass *widget_class);
void sp_window_export_sweep (SpWindow *self, SpSweep *sweep, gboolean is_plot, GFile *file);

/* sp-window-sweep.c */
void sp_window_install_sweep_actions (GtkWidgetClass *widget_class);

/* sp-window-reload.c: a file that another program rewrites */
void sp_window_install_reload_actions (GtkWidgetClass *widget_class);
void sp_window_follow_reloads (SpWindow *self);

/* sp-window-recover.c: edits left by a crash */
void sp_window_install_recover_actions (GtkWidgetClass *widget_class);

/* sp-window-review.c: the graph and the remarks */
void sp_window_set_up_review (SpWindow *self);
void sp_window_install_review_actions (GtkWidgetClass *widget_class);

/* sp-window-select.c: finding and selecting */
void sp_window_install_select_actions (GtkWidgetClass *widget_class);
const SpTaskId *sp_window_require_selection (SpWindow *self, gsize *n_tasks);

/* sp-window-move.c: the one way that moves are made, legal or not */
void sp_window_install_move_actions (GtkWidgetClass *widget_class);
void sp_window_move (SpWindow *self, const GArray *moves, const char *label);
void sp_window_settle_proposal (SpWindow *self, const char *label);
gboolean sp_window_finish_drop (SpWindow *self, GPtrArray *problems);
void sp_window_offer_repin (SpWindow *self);

/* sp-window-arrange.c: commands that move and pin the selection */
void sp_window_install_arrange_actions (GtkWidgetClass *widget_class);

/* sp-window-faults.c: failed cables and sites, harvesting, and the tasks that they displace */
void sp_window_install_fault_actions (GtkWidgetClass *widget_class);
gboolean sp_window_get_focused_cable (SpWindow *self, guint *link);
void sp_window_follow_displaced (SpWindow *self, SpChange change);

/* sp-window-workload.c: tasks and flows */
void sp_window_install_workload_actions (GtkWidgetClass *widget_class);
void sp_window_activate_site (SpWindow *self, const SpSite *site);
void sp_window_ask_flow (SpWindow *self, SpTaskId from, SpTaskId to);
