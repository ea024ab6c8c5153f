#include "app/window/sp-window-private.h"

typedef struct
{
  const char *trigger;
  const char *action;
  const char *argument; /* as a GVariant is printed, or NULL */
} Key;

/* They are seen after the widget with the focus, so an entry keeps its own Ctrl+Z and Ctrl+A. */
static const Key window_keys[] = {
  { "<Control>n", "win.new" },
  { "<Control><Shift>n", "win.new-matmul" },
  { "<Control>o", "win.open" },
  { "<Control>s", "win.save" },
  { "<Control><Shift>s", "win.save-as" },
  { "<Control>e", "win.export", "'placement'" },
  { "<Control><Shift>e", "win.export-picture" },
  { "F5", "win.reload" },
  { "<Control>w", "window.close" },
  { "<Control>q", "app.quit" },
  { "<Control>z", "win.undo" },
  { "<Control><Shift>z", "win.redo" },
  { "<Control>y", "win.redo" },
  { "<Control>f", "win.find" },
  { "<Control>g", "win.find-next" },
  { "<Control>a", "win.select", "'all'" },
  { "<Control>b", "win.select-bottleneck" },
  { "<Control>m", "win.move" },
  { "<Control>r", "win.reshape" },
  { "<Control>k", "win.constraints" },
  { "<Control><Shift>c", "win.copy-ttnn" },
  { "<Control>p", "win.optimize" },
  { "<Control>d", "win.toggle-comparing" },
  { "<Control>plus|<Control>equal|<Control>KP_Add", "win.zoom-in" },
  { "<Control>minus|<Control>KP_Subtract", "win.zoom-out" },
  { "<Control>0|<Control>KP_0", "win.fit" },
  { "<Control>t", "win.show-tables" },
  { "<Control><Shift>t", "win.show-timeline" },
  { "<Control><Shift>g", "win.show-graph" },
  { "<Control><Shift>m", "win.show-remarks" },
  { "F9", "win.show-sidebar" },
  { "<Alt>1", "win.show-page", "0" },
  { "<Alt>2", "win.show-page", "1" },
  { "<Alt>3", "win.show-page", "2" },
  { "<Alt>4", "win.show-page", "3" },
  { "<Alt>5", "win.show-page", "4" },
  { "<Control>question", "win.show-shortcuts" },
};

/* These are seen first, since GtkPaned has a use of its own for F6. */
static const Key overriding_keys[] = {
  { "F6", "win.focus-canvas" },
};

static const Key canvas_keys[] = {
  { "r", "win.select", "'row'" },
  { "c", "win.select", "'column'" },
  { "g", "win.select", "'group'" },
  { "a", "win.select", "'chip'" },
  { "h", "win.transform", "'mirror-x'" },
  { "v", "win.transform", "'mirror-y'" },
  { "o", "win.transform", "'rotate'" },
  { "t", "win.transform", "'transpose'" },
  { "x", "win.swap-chips" },
  { "p", "win.pin" },
  { "u", "win.unpin" },
  { "n|Insert", "win.add-task" },
  { "F2", "win.rename-task" },
  { "Delete", "win.delete-tasks" },
  { "f", "win.draw-flow" },
  { "e", "win.add-collective" },
  { "k", "win.toggle-fault" },
  { "<Shift>k", "win.toggle-parallel-faults" },
  { "<Shift>r", "win.harvest", "'row'" },
  { "<Shift>c", "win.harvest", "'column'" },
  { "d", "win.place-displaced" },
};

/* On the canvas, the graph, the remarks and the tables. */
static const Key review_keys[] = {
  { "m", "win.add-remark" },
};

static GtkShortcut *
create_shortcut (const Key *key)
{
  GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (key->trigger),
                                            gtk_named_action_new (key->action));

  if (key->argument != NULL)
    {
      g_autoptr (GVariant) argument = g_variant_parse (NULL, key->argument, NULL, NULL, NULL);

      gtk_shortcut_set_arguments (shortcut, argument);
    }

  return shortcut;
}

void
sp_window_install_keys (GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS (window_keys); i++)
    {
      g_autoptr (GtkShortcut) shortcut = create_shortcut (&window_keys[i]);

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}

static void
add_keys (GtkWidget *widget, GtkPropagationPhase phase, const Key *keys, gsize n_keys)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < n_keys; i++)
    gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), create_shortcut (&keys[i]));

  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_widget_add_controller (widget, controller);
}

void
sp_window_add_keys (SpWindow *self)
{
  add_keys (GTK_WIDGET (self), GTK_PHASE_CAPTURE, overriding_keys, G_N_ELEMENTS (overriding_keys));
  add_keys (GTK_WIDGET (self->canvas_bin), GTK_PHASE_BUBBLE, canvas_keys, G_N_ELEMENTS (canvas_keys));
  add_keys (gtk_widget_get_parent (GTK_WIDGET (self->review_pane)), GTK_PHASE_BUBBLE, review_keys,
            G_N_ELEMENTS (review_keys));
  add_keys (GTK_WIDGET (self->tables_bin), GTK_PHASE_BUBBLE, review_keys, G_N_ELEMENTS (review_keys));
}
