#include "widgets/parts/sp-form.h"

GtkGrid *
sp_form_new (void)
{
  return g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 4, NULL);
}

static GtkWidget *
new_label (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 16, "max-width-chars", 16, NULL);
}

static int
get_next_row (GtkGrid *form)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (form));
  int row = -1;

  if (last != NULL)
    gtk_grid_query_child (form, last, NULL, &row, NULL, NULL);

  return row + 1;
}

void
sp_form_add_line (GtkGrid *form, GtkWidget *child)
{
  gtk_grid_attach (form, child, 0, get_next_row (form), 2, 1);
}

void
sp_form_add_heading (GtkGrid *form, const char *heading)
{
  GtkWidget *label = new_label (heading);

  gtk_widget_add_css_class (label, "heading");
  gtk_widget_set_margin_top (label, get_next_row (form) > 0 ? 12 : 0);
  sp_form_add_line (form, label);
}

GtkLabel *
sp_form_add_note (GtkGrid *form, const char *style)
{
  GtkWidget *label = new_label ("");

  gtk_widget_set_css_classes (label, (const char *[]){ "caption", style, NULL });
  gtk_widget_hide (label);
  sp_form_add_line (form, label);

  return GTK_LABEL (label);
}

void
sp_form_set_note (GtkLabel *note, const char *text)
{
  gtk_label_set_text (note, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (note), text != NULL);
}

static void
add_named (GtkGrid *form, const char *name, GtkWidget *control)
{
  int row = get_next_row (form);
  GtkWidget *label = new_label (name);

  g_object_bind_property (control, "tooltip-text", label, "tooltip-text", G_BINDING_DEFAULT);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_grid_attach (form, label, 0, row, 1, 1);
  gtk_grid_attach (form, control, 1, row, 1, 1);
}

/* Leaving a spin button reads its text back, so text with fewer digits than the value would change it. */
static gboolean
show_all_digits_cb (GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf ("%.15g", gtk_spin_button_get_value (spin));

  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (spin))))
    gtk_editable_set_text (GTK_EDITABLE (spin), text);

  return TRUE;
}

/* Otherwise scrolling the sidebar would edit whatever passed under the pointer. */
static void
ignore_wheel (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller), GTK_PHASE_NONE);
    }
}

/* A change takes effect at once, so Ctrl+Z is the document's. */
static void
pass_undo_on (GtkEditable *field)
{
  GtkWidget *text = GTK_WIDGET (gtk_editable_get_delegate (field));

  gtk_editable_set_enable_undo (field, FALSE);
  gtk_widget_action_set_enabled (text, "text.undo", FALSE);
  gtk_widget_action_set_enabled (text, "text.redo", FALSE);
}

GtkSpinButton *
sp_form_add_number (GtkGrid *form, const char *name, double min, double max, gboolean is_whole)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (min, max, 1);

  g_object_set (spin, "width-chars", 6, "max-width-chars", 6, "numeric", is_whole, "snap-to-ticks", is_whole,
                "update-policy", GTK_UPDATE_IF_VALID, NULL);
  if (!is_whole)
    g_signal_connect (spin, "output", G_CALLBACK (show_all_digits_cb), NULL);

  pass_undo_on (GTK_EDITABLE (spin));
  ignore_wheel (spin);
  add_named (form, name, spin);

  return GTK_SPIN_BUTTON (spin);
}

GtkEntry *
sp_form_add_entry (GtkGrid *form, const char *name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, NULL);

  pass_undo_on (GTK_EDITABLE (entry));
  add_named (form, name, entry);
  return GTK_ENTRY (entry);
}

GtkDropDown *
sp_form_add_choice (GtkGrid *form, const char *name, const char *const *choices)
{
  GtkWidget *drop_down = gtk_drop_down_new_from_strings (choices);

  add_named (form, name, drop_down);
  return GTK_DROP_DOWN (drop_down);
}

GtkCheckButton *
sp_form_add_check (GtkGrid *form, const char *name)
{
  GtkWidget *check = gtk_check_button_new_with_label (name);

  sp_form_add_line (form, check);
  return GTK_CHECK_BUTTON (check);
}

void
sp_form_set_visible (GtkGrid *form, GtkWidget *control, gboolean visible)
{
  int row;

  gtk_grid_query_child (form, control, NULL, &row, NULL, NULL);
  gtk_widget_set_visible (gtk_grid_get_child_at (form, 0, row), visible);
  gtk_widget_set_visible (control, visible);
}
