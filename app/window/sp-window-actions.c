#include "app/window/sp-window-private.h"
#include "widgets/parts/sp-refusal.h"

#define ZOOM_STEP 1.25
#define SHORTCUTS_IN_A_COLUMN 12

static void
undo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_document_undo (SP_WINDOW (widget)->document);
}

static void
redo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_document_redo (SP_WINDOW (widget)->document);
}

static void
set_target_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  const char *target_name = g_variant_get_string (parameter, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Change the target to %s"), target_name);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = sp_target_load (target_name, &error);
  g_autofree char *reason = NULL;

  if (target != NULL && sp_document_set_target (self->document, target, label, &error))
    return;

  reason = sp_refusal_describe (error, sp_document_get_workload (self->document));
  sp_window_tell (self, _ ("Could Not Change the Target"), reason);
}

static void
zoom_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_canvas_zoom_by (SP_WINDOW (widget)->canvas,
                     g_str_equal (name, "win.zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP);
}

static void
fit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_canvas_fit (SP_WINDOW (widget)->canvas);
}

static void
focus_canvas_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (SP_WINDOW (widget)->canvas));
}

void
sp_window_show_page (SpWindow *self, SpSidebarPage page)
{
  g_object_set (self, "show-sidebar", TRUE, NULL);
  sp_sidebar_show_page (self->sidebar, page);
}

static void
enter_page (SpWindow *self, SpSidebarPage page)
{
  sp_prompt_close (self->prompt);
  sp_window_show_page (self, page);
  sp_sidebar_focus_page (self->sidebar);
}

static void
show_page_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  enter_page (SP_WINDOW (widget), CLAMP (g_variant_get_int32 (parameter), 0, SP_SIDEBAR_PROGRAM));
}

static void
reshape_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  enter_page (SP_WINDOW (widget), SP_SIDEBAR_RESHAPE);
}

static void
constraints_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  enter_page (SP_WINDOW (widget), SP_SIDEBAR_CONSTRAINTS);
}

static void
optimize_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  enter_page (SP_WINDOW (widget), SP_SIDEBAR_OPTIMIZE);
}

static void
show_problems_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_view_state_present (SP_WINDOW (widget)->state, SP_PANE_PROBLEMS);
}

static void
show_shortcuts_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/siteplan/Siteplan/sp-shortcuts.ui");
  GtkWindow *shortcuts = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  /* Set last, since GTK shuffles the groups each time that it divides them into pages again. */
  g_object_set (gtk_builder_get_object (builder, "section"), "max-height", SHORTCUTS_IN_A_COLUMN, NULL);
  gtk_window_set_transient_for (shortcuts, GTK_WINDOW (widget));
  gtk_window_set_destroy_with_parent (shortcuts, TRUE);
  gtk_window_present (shortcuts);
}

static void
set_enabled (SpWindow *self, const char *names, gboolean enabled)
{
  g_auto (GStrv) actions = g_strsplit (names, " ", -1);

  for (guint i = 0; actions[i] != NULL; i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i], enabled);
}

void
sp_window_update_actions (SpWindow *self)
{
  SpDocument *document = self->document;
  gboolean is_open = document != NULL;
  gboolean has_tasks = is_open && sp_workload_get_n_tasks (sp_document_get_workload (document)) > 0;
  g_autoptr (GFile) folder = is_open ? sp_file_session_dup_folder (self->session) : NULL;
  guint step = is_open ? sp_document_get_step (document) : 0;

  /* An artifact's tasks and flows are the compiler's: with others it could not be handed back. */
  gboolean owns_workload = is_open && sp_document_get_origin (document) == NULL;

  set_enabled (self,
               "win.save win.save-as win.export win.export-picture win.set-target win.compare-opened "
               "win.compare-file win.toggle-comparing win.zoom-in win.zoom-out win.fit win.focus-canvas "
               "win.show-page win.show-problems",
               is_open);
  set_enabled (self,
               "win.find win.find-next win.select win.select-bottleneck win.move win.transform win.pin "
               "win.unpin win.reshape win.optimize win.apply-placement win.sweep win.copy-ttnn",
               has_tasks);
  set_enabled (
      self,
      "win.toggle-fault win.toggle-parallel-faults win.harvest win.restore-harvested win.place-displaced",
      is_open);
  set_enabled (self,
               "win.add-remark win.edit-remark win.delete-remark win.export-report win.export-graph "
               "win.export-timeline",
               is_open);
  set_enabled (self, "win.add-task win.rename-document", owns_workload);
  set_enabled (self,
               "win.rename-task win.delete-tasks win.draw-flow win.add-read win.add-write "
               "win.add-collective win.constraints",
               owns_workload && has_tasks);
  set_enabled (self, "win.change-nocs",
               owns_workload && has_tasks && sp_target_n_nocs (sp_document_get_target (document)) > 1);
  set_enabled (self, "win.swap-chips",
               has_tasks && sp_target_get_n_chips (sp_document_get_target (document)) > 1);
  set_enabled (self, "win.undo", step > 0);
  set_enabled (self, "win.redo", is_open && step + 1 < sp_document_get_n_steps (document));
  set_enabled (self, "win.reload win.reload-afresh", is_open && sp_window_get_file (self) != NULL);
  set_enabled (self, "win.show-operations", folder != NULL);
  set_enabled (self, "win.stop-comparing", is_open && sp_view_state_get_baseline (self->state) != NULL);
}

void
sp_window_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.undo", NULL, undo_action);
  gtk_widget_class_install_action (widget_class, "win.redo", NULL, redo_action);
  gtk_widget_class_install_action (widget_class, "win.set-target", "s", set_target_action);
  gtk_widget_class_install_action (widget_class, "win.zoom-in", NULL, zoom_action);
  gtk_widget_class_install_action (widget_class, "win.zoom-out", NULL, zoom_action);
  gtk_widget_class_install_action (widget_class, "win.fit", NULL, fit_action);
  gtk_widget_class_install_action (widget_class, "win.focus-canvas", NULL, focus_canvas_action);
  gtk_widget_class_install_action (widget_class, "win.show-page", "i", show_page_action);
  gtk_widget_class_install_action (widget_class, "win.reshape", NULL, reshape_action);
  gtk_widget_class_install_action (widget_class, "win.constraints", NULL, constraints_action);
  gtk_widget_class_install_action (widget_class, "win.optimize", NULL, optimize_action);
  gtk_widget_class_install_action (widget_class, "win.show-problems", NULL, show_problems_action);
  gtk_widget_class_install_action (widget_class, "win.show-shortcuts", NULL, show_shortcuts_action);
  gtk_widget_class_install_property_action (widget_class, "win.show-sidebar", "show-sidebar");
  gtk_widget_class_install_property_action (widget_class, "win.show-tables", "show-tables");
  gtk_widget_class_install_property_action (widget_class, "win.show-timeline", "show-timeline");

  sp_window_install_arrange_actions (widget_class);
  sp_window_install_compare_actions (widget_class);
  sp_window_install_export_actions (widget_class);
  sp_window_install_fault_actions (widget_class);
  sp_window_install_move_actions (widget_class);
  sp_window_install_open_actions (widget_class);
  sp_window_install_recover_actions (widget_class);
  sp_window_install_reload_actions (widget_class);
  sp_window_install_review_actions (widget_class);
  sp_window_install_save_actions (widget_class);
  sp_window_install_select_actions (widget_class);
  sp_window_install_sweep_actions (widget_class);
  sp_window_install_workload_actions (widget_class);
}
