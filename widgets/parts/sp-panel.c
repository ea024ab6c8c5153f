#include "widgets/parts/sp-panel.h"

#include "widgets/parts/sp-refusal.h"

typedef struct
{
  SpViewState *state;
  GCancellable *job; /* while a thread runs */
  guint refresh_source;
  gboolean is_stale;
  gboolean is_refreshing;
  gboolean awaits_proposal_end; /* to go stale: what it shows may not hold after it */
} SpPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SpPanel, sp_panel, ADW_TYPE_BIN)

static gboolean
has_proposal (SpPanel *self)
{
  gsize n_moves;

  return sp_document_get_proposal (sp_panel_get_document (self), &n_moves) != NULL;
}

static gboolean
refresh_cb (gpointer user_data)
{
  SpPanel *self = user_data;
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  priv->refresh_source = 0;
  priv->is_stale = FALSE;
  priv->awaits_proposal_end = FALSE;
  priv->is_refreshing = TRUE;
  SP_PANEL_GET_CLASS (self)->refresh (self);
  priv->is_refreshing = FALSE;

  /* Only now, since a panel may have withdrawn its own proposal. */
  priv->awaits_proposal_end = has_proposal (self);

  return G_SOURCE_REMOVE;
}

static void
stop_work (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  priv->is_stale = sp_panel_is_busy (self);
  g_cancellable_cancel (priv->job);
  g_clear_object (&priv->job);
  g_clear_handle_id (&priv->refresh_source, g_source_remove);
}

void
sp_panel_invalidate (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  stop_work (self);
  priv->is_stale = TRUE;

  /* Ahead of input, so that no click lands on a row that names something gone. */
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    priv->refresh_source = g_idle_add_full (G_PRIORITY_HIGH, refresh_cb, self, NULL);
}

void
sp_panel_invalidate_after_proposal (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  if (has_proposal (self))
    priv->awaits_proposal_end = TRUE;
  else
    sp_panel_invalidate (self);
}

static void
document_changed_cb (SpPanel *self, guint change)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  if ((change != SP_CHANGE_SITES && change != SP_CHANGE_TIME)
      || (priv->awaits_proposal_end && !has_proposal (self)))
    sp_panel_invalidate (self);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpPanel *self = user_data;
  SpPanelPrivate *priv;

  /* The panel may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  priv = sp_panel_get_instance_private (self);
  g_clear_object (&priv->job);
  SP_PANEL_GET_CLASS (self)->finish (self, G_TASK (result));
}

void
sp_panel_run (SpPanel *self, GTaskThreadFunc thread, gpointer data, GDestroyNotify free_data)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (priv->is_refreshing && priv->job == NULL);

  priv->job = g_cancellable_new ();
  task = g_task_new (NULL, priv->job, finished_cb, self);
  g_task_set_task_data (task, data, free_data);
  g_task_run_in_thread (task, thread);
}

static void
focus_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  guint32 kind;
  guint32 index;

  g_variant_get (parameter, "(uu)", &kind, &index);
  sp_view_state_set_focus (sp_panel_get_state (SP_PANEL (widget)), (SpFocus){ kind, index });
}

static void
select_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (widget));
  SpTaskId task = g_variant_get_uint32 (parameter);

  sp_view_state_select (state, &task, 1);
  sp_view_state_reveal (state);
}

static void
present_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_view_state_present (sp_panel_get_state (SP_PANEL (widget)), g_variant_get_uint32 (parameter));
}

static void
sp_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_panel_parent_class)->map (widget);

  if (sp_panel_is_busy (SP_PANEL (widget)))
    sp_panel_invalidate (SP_PANEL (widget));
}

static void
sp_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_panel_parent_class)->unmap (widget);

  stop_work (SP_PANEL (widget));
}

static void
sp_panel_dispose (GObject *object)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (SP_PANEL (object));

  g_signal_handlers_disconnect_by_data (priv->state, object);
  stop_work (SP_PANEL (object));

  G_OBJECT_CLASS (sp_panel_parent_class)->dispose (object);
}

static void
sp_panel_finalize (GObject *object)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (SP_PANEL (object));

  g_clear_object (&priv->state);

  G_OBJECT_CLASS (sp_panel_parent_class)->finalize (object);
}

static void
sp_panel_class_init (SpPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (klass)->dispose = sp_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_panel_finalize;
  widget_class->map = sp_panel_map;
  widget_class->unmap = sp_panel_unmap;

  gtk_widget_class_install_action (widget_class, "panel.focus", "(uu)", focus_action);
  gtk_widget_class_install_action (widget_class, "panel.select", "u", select_action);
  gtk_widget_class_install_action (widget_class, "panel.present", "u", present_action);

  gtk_css_provider_load_from_resource (style, SP_PANEL_RESOURCE ("panels.css"));
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
sp_panel_init (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  priv->is_stale = TRUE;
}

GtkWidget *
sp_panel_new (GType type, SpViewState *state)
{
  SpPanel *self = g_object_new (type, NULL);
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);
  const char *const *signals = SP_PANEL_GET_CLASS (self)->stale_signals;

  priv->state = g_object_ref (state);
  sp_panel_watch (self, "document-changed", G_CALLBACK (document_changed_cb));
  if (SP_PANEL_GET_CLASS (self)->shows_times)
    sp_panel_watch (self, "time-changed", G_CALLBACK (sp_panel_invalidate_after_proposal));
  for (; signals != NULL && *signals != NULL; signals++)
    sp_panel_watch (self, *signals, G_CALLBACK (sp_panel_invalidate));

  return GTK_WIDGET (self);
}

SpViewState *
sp_panel_get_state (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  return priv->state;
}

SpDocument *
sp_panel_get_document (SpPanel *self)
{
  return sp_view_state_get_document (sp_panel_get_state (self));
}

void
sp_panel_watch (SpPanel *self, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (sp_panel_get_state (self), signal, callback, self);
}

gboolean
sp_panel_is_refreshing (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  return priv->is_refreshing;
}

gboolean
sp_panel_is_busy (SpPanel *self)
{
  SpPanelPrivate *priv = sp_panel_get_instance_private (self);

  return priv->is_stale || priv->job != NULL;
}

void
sp_panel_refuse (SpPanel *self, const GError *error)
{
  g_autofree char *reason
      = sp_refusal_describe (error, sp_document_get_workload (sp_panel_get_document (self)));

  sp_view_state_show_message (sp_panel_get_state (self), reason);
  sp_panel_invalidate (self);
}

void
sp_panel_replace (SpPanel *self, SpPlacement *placement, const char *label, const GError *error)
{
  if (placement != NULL)
    sp_document_replace (sp_panel_get_document (self), placement, NULL, label);
  else
    sp_panel_refuse (self, error);
}
