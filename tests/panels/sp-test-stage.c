#include "tests/panels/sp-test-stage.h"

SpPlacement *
sp_stage_new_chain (void)
{
  static const char *const names[] = { "t10", "t2", SP_AWKWARD_NAME, "=2+2" };
  static const SpSite sites[] = { { 0, 0 }, { 3, 0 }, { 0, 1 }, { 3, 3 } };
  static const guint64 bytes[] = { 300, 1000, 200 };
  g_autoptr (SpTarget) target = sp_target_new_mesh (4, 4, 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sp_workload_add_task (workload, names[i], NULL);
  for (SpTaskId task = 0; task < G_N_ELEMENTS (bytes); task++)
    sp_workload_add_flow (workload, task, &(SpTaskId){ task + 1 }, 1, bytes[task]);

  return sp_placement_new (target, workload, sites, NULL, NULL);
}

SpStage *
sp_stage_new (SpPlacement *placement, GtkWidget *(*create) (SpViewState *state))
{
  SpStage *self = g_new0 (SpStage, 1);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  self->document = sp_document_new_for_placement (placement, NULL);
  self->state = sp_view_state_new (self->document);
  self->panel = create (self->state);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), self->panel);
  self->window
      = g_object_new (GTK_TYPE_WINDOW, "default-width", 900, "default-height", 500, "child", scroller, NULL);
  self->messages = g_string_new (NULL);
  sp_placement_unref (placement);

  g_signal_connect_swapped (self->state, "message", G_CALLBACK (g_string_append), self->messages);
  gtk_window_present (GTK_WINDOW (self->window));
  sp_stage_settle (self);
  return self;
}

void
sp_stage_free (SpStage *self)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  g_signal_handlers_disconnect_by_data (self->state, self->messages);
  g_object_unref (self->state);
  g_object_unref (self->document);
  g_string_free (self->messages, TRUE);
  g_free (self);
}

static void
collect (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget))
    return;

  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, type, found);
}

GPtrArray *
sp_stage_list (GtkWidget *widget, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  collect (widget, type, found);
  return found;
}

static gboolean
is_busy (SpStage *self)
{
  g_autoptr (GPtrArray) panels = sp_stage_list (self->window, SP_TYPE_PANEL);

  for (guint i = 0; i < panels->len; i++)
    if (sp_panel_is_busy (panels->pdata[i]))
      return TRUE;

  return !gtk_widget_get_mapped (self->window) || sp_view_state_get_problems (self->state) == NULL;
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer has_ticked)
{
  *(gboolean *) has_ticked = TRUE;
  return G_SOURCE_REMOVE;
}

void
sp_stage_settle (SpStage *self)
{
  do
    {
      gboolean has_ticked = FALSE;

      while (is_busy (self))
        g_main_context_iteration (NULL, TRUE);

      gtk_widget_add_tick_callback (self->window, tick_cb, &has_ticked, NULL);
      while (!has_ticked)
        g_main_context_iteration (NULL, TRUE);
    }
  while (is_busy (self));
}

GtkWidget *
sp_stage_find (SpStage *self, GType type, guint index)
{
  g_autoptr (GPtrArray) found = sp_stage_list (self->window, type);

  g_assert_cmpuint (index, <, found->len);
  return found->pdata[index];
}

/* NULL for a widget that is not text. */
static char *
read_text (GtkWidget *widget)
{
  GString *text;

  if (GTK_IS_LABEL (widget))
    text = g_string_new (gtk_label_get_text (GTK_LABEL (widget)));
  else if (GTK_IS_INSCRIPTION (widget))
    text = g_string_new (gtk_inscription_get_text (GTK_INSCRIPTION (widget)));
  else
    return NULL;

  g_string_replace (text, "\u00a0", " ", 0);
  return g_string_free (text, FALSE);
}

GtkWidget *
sp_stage_find_text (SpStage *self, const char *text)
{
  g_autoptr (GPtrArray) widgets = sp_stage_list (self->window, GTK_TYPE_WIDGET);

  for (guint i = 0; i < widgets->len; i++)
    {
      g_autofree char *shown = read_text (widgets->pdata[i]);

      if (g_strcmp0 (shown, text) == 0)
        return widgets->pdata[i];
    }

  return NULL;
}

void
sp_stage_press (SpStage *self, const char *text)
{
  GtkWidget *widget = sp_stage_find_text (self, text);

  while (widget != NULL && !GTK_IS_ACTIONABLE (widget))
    widget = gtk_widget_get_parent (widget);

  if (widget == NULL || !gtk_widget_is_sensitive (widget))
    g_error ("“%s” cannot be pressed", text);

  /* Activating a button would click it only after an animation. */
  if (GTK_IS_BUTTON (widget))
    g_signal_emit_by_name (widget, "clicked");
  else
    gtk_widget_activate (widget);

  sp_stage_settle (self);
}

GtkWidget *
sp_stage_find_control (SpStage *self, const char *name)
{
  GtkWidget *label = sp_stage_find_text (self, name);

  g_assert_nonnull (label);
  return gtk_widget_get_next_sibling (label);
}

void
sp_stage_select_row (SpStage *self, guint position, gboolean adds)
{
  gtk_widget_activate_action (sp_stage_find (self, GTK_TYPE_LIST_VIEW, 0), "list.select-item", "(ubb)",
                              position, adds, FALSE);
  sp_stage_settle (self);
}

char *
sp_stage_read_row (SpStage *self, guint position)
{
  GtkWidget *row = gtk_widget_get_first_child (sp_stage_find (self, GTK_TYPE_LIST_VIEW, 0));
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GPtrArray) widgets = NULL;

  for (guint i = 0; i < position && row != NULL; i++)
    row = gtk_widget_get_next_sibling (row);

  g_assert_nonnull (row);
  widgets = sp_stage_list (row, GTK_TYPE_WIDGET);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i]) || GTK_IS_INSCRIPTION (widgets->pdata[i]))
      g_ptr_array_add (texts, read_text (widgets->pdata[i]));

  return g_strjoinv ("|", (char **) texts->pdata);
}
