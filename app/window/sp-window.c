#include "app/window/sp-window-private.h"
#include "widgets/tables/sp-tables.h"
#include "widgets/timeline/sp-timeline-pane.h"

G_DEFINE_FINAL_TYPE (SpWindow, sp_window, ADW_TYPE_APPLICATION_WINDOW)

enum
{
  PROP_SHOW_SIDEBAR = 1,
  PROP_SHOW_TABLES,
  PROP_SHOW_TIMELINE,
};

SpViewState *
sp_window_get_view_state (SpWindow *self)
{
  return self->state;
}

GFile *
sp_window_get_file (SpWindow *self)
{
  return self->session != NULL ? sp_file_session_get_file (self->session) : NULL;
}

static void
update_title (SpWindow *self)
{
  GFile *file = sp_window_get_file (self);
  gboolean is_modified = sp_document_is_modified (self->document);
  g_autofree char *name = sp_file_session_dup_name (self->session);
  g_autofree char *title = g_strdup_printf ("%s%s – %s", is_modified ? "• " : "", name, _ ("Siteplan"));
  g_autofree char *path = file != NULL ? g_file_get_parse_name (file) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->name_label, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), path);
  gtk_widget_set_visible (self->modified_dot, is_modified);
  gtk_label_set_text (self->target_label, sp_target_get_label (sp_document_get_target (self->document)));
}

static void
document_changed_cb (SpWindow *self, SpChange change)
{
  if (change & SP_CHANGE_TIME)
    sp_prompt_follow_time (self->prompt);
  if ((change & SP_CHANGE_HISTORY) == 0)
    return;

  /* These speak of the state that was current when they appeared. */
  if (self->revision != sp_document_get_revision (self->document))
    {
      self->revision = sp_document_get_revision (self->document);
      sp_move_banner_hide (self->move_banner);
      sp_banner_hide (self->result_banner);
      sp_prompt_close (self->prompt);
      sp_window_follow_displaced (self, change);
    }

  update_title (self);
  sp_window_update_actions (self);
}

static void
message_cb (SpWindow *self, const char *message)
{
  sp_window_toast (self, "%s", message);
}

static void
present_cb (SpWindow *self, SpPane pane)
{
  if (pane == SP_PANE_INSPECTOR || pane == SP_PANE_WHY)
    {
      sp_window_show_page (self, pane == SP_PANE_WHY ? SP_SIDEBAR_WHY : SP_SIDEBAR_DETAILS);
    }
  else if (!self->show_tables)
    {
      /* Tables that are only made now have missed the signal. */
      g_object_set (self, "show-tables", TRUE, NULL);
      sp_view_state_present (self->state, pane);
    }
}

static void
prompt_closed_cb (SpWindow *self)
{
  if (self->canvas != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static gboolean
position_toast_cb (SpWindow *self, GtkWidget *child, GdkRectangle *area, GtkWidget *overlay)
{
  *area
      = (GdkRectangle){ .width = gtk_widget_get_width (overlay), .height = gtk_widget_get_height (overlay) };
  if (child != GTK_WIDGET (self->toast))
    return FALSE;

  area->height = MAX (area->height - gtk_widget_get_height (self->bars), area->height / 2);
  return TRUE;
}

static void
update_panes (SpWindow *self)
{
  gboolean show_tables = self->show_tables && self->state != NULL;
  gboolean show_timeline = self->show_timeline && self->state != NULL;

  if (show_timeline && adw_bin_get_child (self->timeline_bin) == NULL)
    adw_bin_set_child (self->timeline_bin, sp_timeline_pane_new (self->state));
  if (show_tables && adw_bin_get_child (self->tables_bin) == NULL)
    adw_bin_set_child (self->tables_bin, sp_tables_new (self->state));

  gtk_widget_set_visible (GTK_WIDGET (self->tables_bin), show_tables);
  gtk_widget_set_visible (GTK_WIDGET (self->timeline_bin), show_timeline);
  gtk_widget_set_visible (self->lower_pane, show_tables || show_timeline);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar_clamp), self->show_sidebar && self->state != NULL);
}

static void
drop_document (SpWindow *self)
{
  if (self->state == NULL)
    return;

  sp_prompt_close (self->prompt);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (self->state, self);
  g_signal_handlers_disconnect_by_data (self->canvas, self);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);

  adw_clamp_set_child (self->sidebar_clamp, NULL);
  adw_bin_set_child (self->tables_bin, NULL);
  adw_bin_set_child (self->timeline_bin, NULL);
  sp_review_pane_set_state (self->review_pane, NULL);
  adw_bin_set_child (self->status_bin, NULL);
  adw_bin_set_child (self->canvas_bin, NULL);
  sp_banner_hide (self->notice_banner);
  sp_banner_hide (self->result_banner);
  sp_banner_hide (self->displaced_banner);
  sp_move_banner_hide (self->move_banner);
  self->canvas = NULL;
  self->sidebar = NULL;
  memset (self->context_menus, 0, sizeof self->context_menus);
  self->document = NULL;

  g_clear_object (&self->state);
  sp_file_session_close (self->session);
  g_clear_object (&self->session);
}

static void
job_started_cb (SpWindow *self, GTask *job)
{
  sp_jobs_watch (self->jobs, job);
}

static void
recovery_failed_cb (SpWindow *self, const char *message)
{
  sp_banner_show (self->notice_banner, GTK_MESSAGE_WARNING, _ ("Unsaved Edits Would Not Survive a Crash"),
                  message);
}

static void
follow_session (SpWindow *self)
{
  g_signal_connect_swapped (self->session, "job-started", G_CALLBACK (job_started_cb), self);
  g_signal_connect_swapped (self->session, "recovery-failed", G_CALLBACK (recovery_failed_cb), self);
  g_signal_connect_swapped (self->session, "ready-to-close", G_CALLBACK (gtk_window_close), self);
  sp_window_follow_saves (self);
  sp_window_follow_reloads (self);
}

static void
set_session (SpWindow *self, SpFileSession *session)
{
  SpDocument *document = sp_file_session_get_document (session);

  drop_document (self);
  self->session = session;
  self->document = document;
  self->revision = sp_document_get_revision (document);

  sp_document_set_live (document);
  self->state = sp_view_state_new (document);
  self->canvas = SP_CANVAS (sp_canvas_new (self->state));
  sp_canvas_keep_clear_of (self->canvas, GTK_WIDGET (self->notice_banner));
  self->sidebar = sp_sidebar_new (self->state);
  adw_bin_set_child (self->canvas_bin, GTK_WIDGET (self->canvas));
  adw_clamp_set_child (self->sidebar_clamp, GTK_WIDGET (self->sidebar));
  adw_bin_set_child (self->status_bin, sp_status_line_new (self->state, self->canvas));
  sp_review_pane_set_state (self->review_pane, self->state);
  update_panes (self);

  g_signal_connect_swapped (self->state, "document-changed", G_CALLBACK (document_changed_cb), self);
  g_signal_connect_swapped (self->state, "overlay-changed", G_CALLBACK (sp_window_update_actions), self);
  g_signal_connect_swapped (self->state, "message", G_CALLBACK (message_cb), self);
  g_signal_connect_swapped (self->state, "present", G_CALLBACK (present_cb), self);
  g_signal_connect_object (self->sidebar, "tool-closed", G_CALLBACK (gtk_widget_grab_focus), self->canvas,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->canvas, "context-menu", G_CALLBACK (sp_window_show_context_menu), self);
  g_signal_connect_swapped (self->canvas, "drop-blocked", G_CALLBACK (sp_window_finish_drop), self);
  g_signal_connect_swapped (self->canvas, "dropped", G_CALLBACK (sp_window_offer_repin), self);
  g_signal_connect_swapped (self->canvas, "site-activated", G_CALLBACK (sp_window_activate_site), self);
  g_signal_connect_swapped (self->canvas, "flow-drawn", G_CALLBACK (sp_window_ask_flow), self);

  gtk_widget_show (GTK_WIDGET (self->target_button));
  follow_session (self);
  sp_window_follow_displaced (self, SP_CHANGE_STRUCTURE);
  update_title (self);
  sp_window_update_actions (self);
  sp_banner_show_notices (self->notice_banner, _ ("Notes on This File"),
                          sp_document_get_info (document)->notices);
}

static gboolean
are_same_files (GFile *a, GFile *b)
{
  return a != NULL && b != NULL && g_file_equal (a, b);
}

static gboolean
are_of_one_folder (SpFileSession *a, SpFileSession *b)
{
  g_autoptr (GFile) folder_a = sp_file_session_dup_folder (a);
  g_autoptr (GFile) folder_b = sp_file_session_dup_folder (b);

  return are_same_files (folder_a, folder_b);
}

/* Whether @session can take the window without anything being lost. */
static gboolean
is_vacant_for (SpWindow *self, SpFileSession *session)
{
  if (self->document == NULL)
    return TRUE;
  if (sp_document_get_n_steps (self->document) > 1 || sp_file_session_is_writing (self->session)
      || sp_file_chooser_is_open (self->chooser) || sp_sidebar_has_preview (self->sidebar))
    return FALSE;

  return sp_file_session_is_example (self->session) || are_of_one_folder (self->session, session)
         || are_same_files (sp_window_get_file (self), sp_file_session_get_file (session));
}

/* Takes @session, and returns the window that shows it: this one if it is vacant, otherwise a new one. */
SpWindow *
sp_window_show_session (SpWindow *self, SpFileSession *session)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  SpWindow *window = is_vacant_for (self, session) ? self : sp_window_new (application, self->settings);

  set_session (window, session);
  g_clear_handle_id (&window->present_source, g_source_remove);
  gtk_window_present (GTK_WINDOW (window));
  gtk_widget_grab_focus (GTK_WIDGET (window->canvas));
  return window;
}

static void
restore_state (SpWindow *self)
{
  int width = 0;
  int height = 0;

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  g_object_set (self, "maximized", g_settings_get_boolean (self->settings, "window-maximized"),
                "show-sidebar", g_settings_get_boolean (self->settings, "show-sidebar"), "show-tables",
                g_settings_get_boolean (self->settings, "show-tables"), "show-timeline",
                g_settings_get_boolean (self->settings, "show-timeline"), NULL);
}

static void
remember_state (SpWindow *self)
{
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  g_settings_set_boolean (self->settings, "show-sidebar", self->show_sidebar);
  g_settings_set_boolean (self->settings, "show-tables", self->show_tables);
  g_settings_set_boolean (self->settings, "show-timeline", self->show_timeline);
}

/* Whatever still refers to the window, such as a thread, nothing may act on it from here on. */
static void
shut_down (SpWindow *self)
{
  remember_state (self);
  g_clear_handle_id (&self->present_source, g_source_remove);
  sp_jobs_cancel_all (self->jobs);
  drop_document (self);
  g_clear_pointer (&self->orphans, g_ptr_array_unref);
  g_clear_object (&self->chooser);
  sp_window_destroy_dialogs (self);
}

static gboolean
sp_window_close_request (GtkWindow *window)
{
  SpWindow *self = SP_WINDOW (window);

  if (!sp_window_confirm_close (self))
    return GDK_EVENT_STOP;

  shut_down (self);
  return GTK_WINDOW_CLASS (sp_window_parent_class)->close_request (window);
}

SpWindow *
sp_window_new (GtkApplication *application, GSettings *settings)
{
  SpWindow *self = g_object_new (SP_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  /* So that a dialog blocks only the window that it belongs to. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));

  self->settings = g_object_ref (settings);
  self->chooser = sp_file_chooser_new ();
  restore_state (self);
  sp_window_set_up_review (self);
  sp_window_set_up_menus (self);
  sp_window_add_keys (self);
  sp_window_accept_drops (self);
  sp_window_update_actions (self);
  return self;
}

static gboolean *
get_switch (SpWindow *self, guint id)
{
  if (id == PROP_SHOW_SIDEBAR)
    return &self->show_sidebar;

  return id == PROP_SHOW_TABLES ? &self->show_tables : &self->show_timeline;
}

static void
sp_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SpWindow *self = SP_WINDOW (object);

  g_value_set_boolean (value, *get_switch (self, id));
}

static void
sp_window_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SpWindow *self = SP_WINDOW (object);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean leaves_timeline = focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->timeline_bin))
                             && id == PROP_SHOW_TIMELINE && !g_value_get_boolean (value);

  *get_switch (self, id) = g_value_get_boolean (value);
  if (self->show_tables && self->show_timeline)
    g_object_set (self, id == PROP_SHOW_TABLES ? "show-timeline" : "show-tables", FALSE, NULL);
  update_panes (self);

  if (leaves_timeline)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  else if (id == PROP_SHOW_TIMELINE && self->show_timeline && self->state != NULL)
    gtk_widget_grab_focus (adw_bin_get_child (self->timeline_bin));
}

static void
sp_window_finalize (GObject *object)
{
  SpWindow *self = SP_WINDOW (object);

  g_clear_weak_pointer (&self->close_dialog);
  g_clear_pointer (&self->remark, sp_remark_unref);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (sp_window_parent_class)->finalize (object);
}

static void
sp_window_class_init (SpWindowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = sp_window_get_property;
  object_class->set_property = sp_window_set_property;
  object_class->finalize = sp_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = sp_window_close_request;

  g_object_class_install_property (object_class, PROP_SHOW_SIDEBAR,
                                   g_param_spec_boolean ("show-sidebar", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_TABLES,
                                   g_param_spec_boolean ("show-tables", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_TIMELINE,
                                   g_param_spec_boolean ("show-timeline", NULL, NULL, FALSE, flags));

  g_type_ensure (SP_TYPE_BANNER);
  g_type_ensure (SP_TYPE_JOBS);
  g_type_ensure (SP_TYPE_MOVE_BANNER);
  g_type_ensure (SP_TYPE_PROMPT);
  g_type_ensure (SP_TYPE_REVIEW_PANE);
  g_type_ensure (SP_TYPE_TOAST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/siteplan/Siteplan/sp-window.ui");
  gtk_widget_class_bind_template_child (widget_class, SpWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, modified_dot);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, name_label);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, target_button);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, target_label);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, recovery_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, disk_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, notice_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, result_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, certificate_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, displaced_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, move_banner);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, prompt);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, jobs);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, bars);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, canvas_bin);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, lower_pane);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, tables_bin);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, timeline_bin);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, review_pane);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, status_bin);
  gtk_widget_class_bind_template_child (widget_class, SpWindow, sidebar_clamp);
  gtk_widget_class_bind_template_callback (widget_class, prompt_closed_cb);
  gtk_widget_class_bind_template_callback (widget_class, position_toast_cb);

  sp_window_install_actions (widget_class);
  sp_window_install_keys (widget_class);
}

static void
sp_window_init (SpWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
