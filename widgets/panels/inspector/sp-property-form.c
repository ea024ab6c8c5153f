#include "widgets/panels/inspector/sp-property-form.h"

#include <glib/gi18n.h>

#include "model/workload/sp-property.h"
#include "widgets/parts/sp-form.h"
#include "widgets/parts/sp-refusal.h"

#define NAME_CHARS 10

typedef struct
{
  SpPropertyForm *form;
  const SpProperty *property;
  GtkWidget *control; /* NULL until its kind of part is first shown */
  GtkLabel *error;
  char *shown; /* the document's value; NULL if the parts differ in it */
} Field;

struct _SpPropertyForm
{
  SpPanel parent_instance;

  GtkGrid *common;
  GtkExpander *expander;
  GtkGrid *rare;
  GtkDropDown *phase; /* the one whose name and repeats are shown */
  Field *fields;

  SpPartKind kind;
  GArray *indices; /* guint32 */
  guint32 phase_index;
};

G_DEFINE_FINAL_TYPE (SpPropertyForm, sp_property_form, SP_TYPE_PANEL)

/* An artifact's tasks and flows are the compiler's to change, and a matmul's flows are derived. */
gboolean
sp_property_form_applies (SpViewState *state)
{
  SpDocument *document = sp_view_state_get_document (state);
  SpFocus focus = sp_view_state_get_focus (state);

  if (sp_document_get_origin (document) != NULL)
    return FALSE;
  if (focus.kind == SP_FOCUS_FLOW)
    return focus.index < sp_workload_get_n_stated_flows (sp_document_get_workload (document));

  return focus.kind == SP_FOCUS_NONE || focus.kind == SP_FOCUS_COLLECTIVE;
}

static SpParts
get_parts (const Field *field)
{
  const SpPropertyForm *self = field->form;

  return field->property->part == SP_PART_PHASE
             ? (SpParts){ &self->phase_index, 1 }
             : (SpParts){ (const guint32 *) self->indices->data, self->indices->len };
}

static void
show_error (Field *field, const GError *error)
{
  g_autofree char *message = error != NULL ? sp_refusal_describe (error, NULL) : NULL;

  sp_form_set_note (field->error, message);
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (field->control, "error");
  gtk_accessible_update_property (GTK_ACCESSIBLE (field->control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  error != NULL ? message : _ (field->property->hint), -1);
}

static void
show_value (Field *field)
{
  const char *text = field->shown != NULL ? field->shown : "";
  guint number = (guint) g_ascii_strtoull (text, NULL, 10);

  show_error (field, NULL);
  if (field->property->kind == SP_VALUE_FLAG)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (field->control), number != 0);
  else if (field->property->kind == SP_VALUE_CHOICE)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (field->control), number);
  else
    {
      gtk_editable_set_text (GTK_EDITABLE (field->control), text);
      gtk_entry_set_placeholder_text (GTK_ENTRY (field->control),
                                      field->shown == NULL ? _ ("Several") : NULL);
    }
}

static gboolean
apply (Field *field, const char *text, GError **error)
{
  SpPanel *panel = SP_PANEL (field->form);
  SpViewState *state = sp_panel_get_state (panel);
  g_autoptr (SpPlacement) old = sp_document_copy_placement (sp_panel_get_document (panel));
  g_autoptr (SpWorkload) workload
      = sp_property_set (field->property, sp_placement_get_workload (old), get_parts (field), text, error);
  g_autoptr (SpPlacement) placement
      = workload != NULL ? sp_placement_new_like (old, NULL, workload, error) : NULL;
  /* Translators: a step of the history; %s is a field, such as "Size". */
  g_autofree char *label = g_strdup_printf (_ ("Change “%s”"), _ (field->property->label));
  g_autofree char *value = NULL;

  if (placement == NULL)
    return FALSE;

  value = sp_property_get (field->property, workload, get_parts (field));
  if (value != NULL && g_strcmp0 (value, field->shown) == 0)
    {
      show_value (field);
      return TRUE;
    }

  sp_panel_replace (panel, placement, label, NULL);
  if (field->property->kind == SP_VALUE_TASKS || field->property->kind == SP_VALUE_SOURCE)
    sp_view_state_set_focus (state, sp_view_state_get_focus (state));

  return TRUE;
}

/* While it is stale, the parts that it holds may be gone. */
static gboolean
takes_input (const Field *field)
{
  return !sp_panel_is_refreshing (SP_PANEL (field->form)) && !sp_panel_is_busy (SP_PANEL (field->form));
}

static void
choose (Field *field, guint number)
{
  g_autofree char *text = g_strdup_printf ("%u", number);
  g_autoptr (GError) error = NULL;

  if (!takes_input (field) || g_strcmp0 (text, field->shown) == 0 || apply (field, text, &error))
    return;

  show_value (field);
  sp_panel_refuse (SP_PANEL (field->form), error);
}

static void
toggled_cb (Field *field)
{
  choose (field, gtk_check_button_get_active (GTK_CHECK_BUTTON (field->control)));
}

static void
selected_cb (Field *field)
{
  choose (field, gtk_drop_down_get_selected (GTK_DROP_DOWN (field->control)));
}

/* Text that is refused stays, to be corrected. */
static void
activate_cb (Field *field)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (field->control)));
  g_autoptr (GError) error = NULL;

  if (takes_input (field) && g_strcmp0 (text, field->shown) != 0)
    apply (field, text, &error);
  show_error (field, error);
}

static gboolean
is_edited (const Field *field)
{
  return !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (field->control)),
                       field->shown != NULL ? field->shown : "");
}

static void
leave_cb (Field *field)
{
  GtkWidget *form = GTK_WIDGET (field->form);

  /* A look at another window does not finish the typing. */
  if (!gtk_widget_get_mapped (form) || !gtk_window_is_active (GTK_WINDOW (gtk_widget_get_root (form)))
      || !is_edited (field))
    return;

  /* The click that left the field may also put it away, and its message with it. */
  activate_cb (field);
  if (gtk_widget_get_visible (GTK_WIDGET (field->error)))
    sp_view_state_show_message (sp_panel_get_state (SP_PANEL (form)), gtk_label_get_text (field->error));
}

static gboolean
escape_cb (GtkWidget *entry, GVariant *arguments, gpointer field)
{
  gboolean was_edited = is_edited (field);

  show_value (field);
  return was_edited;
}

static GtkWidget *
add_entry (Field *field, GtkGrid *grid)
{
  GtkWidget *entry = GTK_WIDGET (sp_form_add_entry (grid, _ (field->property->label)));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                          gtk_callback_action_new (escape_cb, field, NULL)));
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (activate_cb), field);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (leave_cb), field);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return entry;
}

static GtkWidget *
add_choice (Field *field, GtkGrid *grid)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  GtkDropDown *drop_down;

  for (const char *const *choice = field->property->choices; *choice != NULL; choice++)
    g_ptr_array_add (choices, _ (*choice));

  drop_down = sp_form_add_choice (grid, _ (field->property->label), (const char *const *) choices->pdata);
  g_signal_connect_swapped (drop_down, "notify::selected", G_CALLBACK (selected_cb), field);
  return GTK_WIDGET (drop_down);
}

/* The names here are short, and the values may be lists. */
static void
give_room (GtkWidget *control)
{
  g_object_set (gtk_widget_get_prev_sibling (control), "hexpand", FALSE, "width-chars", NAME_CHARS,
                "max-width-chars", NAME_CHARS, NULL);
  gtk_widget_set_hexpand (control, TRUE);
}

static void
phase_selected_cb (SpPropertyForm *self)
{
  if (!sp_panel_is_refreshing (SP_PANEL (self)))
    sp_panel_invalidate (SP_PANEL (self));
}

static GtkGrid *
get_grid (const Field *field)
{
  return field->property->is_common ? field->form->common : field->form->rare;
}

static void
add_control (Field *field)
{
  SpPropertyForm *self = field->form;
  GtkGrid *grid = get_grid (field);

  if (field->property->part == SP_PART_PHASE && self->phase == NULL)
    {
      self->phase = sp_form_add_choice (grid, _ ("Phase"), (const char *[]){ NULL });
      give_room (GTK_WIDGET (self->phase));
      g_signal_connect_swapped (self->phase, "notify::selected", G_CALLBACK (phase_selected_cb), self);
    }

  if (field->property->kind == SP_VALUE_FLAG)
    {
      field->control = GTK_WIDGET (sp_form_add_check (grid, _ (field->property->label)));
      g_signal_connect_swapped (field->control, "toggled", G_CALLBACK (toggled_cb), field);
    }
  else
    {
      field->control = (field->property->kind == SP_VALUE_CHOICE ? add_choice : add_entry) (field, grid);
      give_room (field->control);
    }

  gtk_widget_set_tooltip_text (field->control, _ (field->property->hint));
  field->error = sp_form_add_note (grid, "error");
}

/* What is being typed stays, unless the value under it has changed. */
static void
refresh_field (Field *field, const SpWorkload *workload, gboolean has_new_parts)
{
  SpPartKind part = field->property->part == SP_PART_PHASE ? SP_PART_DOCUMENT : field->property->part;
  gboolean applies;
  g_autofree char *value = NULL;

  if (field->control == NULL && part != field->form->kind)
    return;
  if (field->control == NULL)
    add_control (field);

  applies = part == field->form->kind && sp_property_applies (field->property, workload, get_parts (field));
  value = applies ? sp_property_get (field->property, workload, get_parts (field)) : NULL;
  sp_form_set_visible (get_grid (field), field->control, applies);
  if (has_new_parts || g_strcmp0 (value, field->shown) != 0)
    {
      g_free (field->shown);
      field->shown = g_steal_pointer (&value);
      show_value (field);
    }
}

/* Returns whether they are other parts than before. */
static gboolean
follow_selection (SpPropertyForm *self, const SpWorkload *workload)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (self));
  SpFocus focus = sp_view_state_get_focus (state);
  guint32 index = focus.kind != SP_FOCUS_NONE ? focus.index : 0;
  guint32 phase = self->phase != NULL ? gtk_drop_down_get_selected (self->phase) : 0;
  SpParts parts = { NULL };
  SpPartKind kind = focus.kind == SP_FOCUS_FLOW ? SP_PART_FLOW : SP_PART_COLLECTIVE;
  gboolean is_same;

  if (focus.kind == SP_FOCUS_NONE)
    {
      parts.indices = sp_view_state_get_selection (state, &parts.count);
      kind = parts.count > 0 ? SP_PART_TASK : SP_PART_DOCUMENT;
    }
  if (parts.count == 0)
    parts = (SpParts){ &index, 1 };

  phase = phase < sp_workload_get_n_phases (workload) ? phase : 0;
  is_same = kind == self->kind && phase == self->phase_index && parts.count == self->indices->len
            && memcmp (parts.indices, self->indices->data, parts.count * sizeof (guint32)) == 0;

  self->kind = kind;
  self->phase_index = phase;
  g_array_append_vals (g_array_set_size (self->indices, 0), parts.indices, (guint) parts.count);
  return !is_same;
}

static void
list_phases (SpPropertyForm *self, const SpWorkload *workload)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (self->phase));
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < sp_workload_get_n_phases (workload); i++)
    g_ptr_array_add (numbers, g_strdup_printf ("%u", sp_workload_get_phase (workload, i)));

  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const *) numbers->pdata);
  gtk_drop_down_set_selected (self->phase, self->phase_index);
}

/* GTK does not pass an expander's label on to a screen reader. */
static void
name_expander (SpPropertyForm *self, const char *name)
{
  gtk_expander_set_label (self->expander, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->expander), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
sp_property_form_refresh (SpPanel *panel)
{
  SpPropertyForm *self = SP_PROPERTY_FORM (panel);
  const SpWorkload *workload = sp_document_get_workload (sp_panel_get_document (panel));
  gboolean has_new_parts;

  if (!sp_property_form_applies (sp_panel_get_state (panel)))
    return;

  has_new_parts = follow_selection (self, workload);
  for (guint i = 0; i < sp_n_properties; i++)
    refresh_field (&self->fields[i], workload, has_new_parts);

  gtk_widget_set_visible (GTK_WIDGET (self->common), self->kind != SP_PART_DOCUMENT);
  name_expander (self, self->kind == SP_PART_DOCUMENT ? _ ("Schedule and phases") : _ ("More fields"));
  if (self->phase != NULL)
    sp_form_set_visible (self->rare, GTK_WIDGET (self->phase), self->kind == SP_PART_DOCUMENT);
  if (self->kind == SP_PART_DOCUMENT)
    list_phases (self, workload);
}

static void
sp_property_form_finalize (GObject *object)
{
  SpPropertyForm *self = SP_PROPERTY_FORM (object);

  for (guint i = 0; i < sp_n_properties; i++)
    g_free (self->fields[i].shown);
  g_free (self->fields);
  g_array_unref (self->indices);

  G_OBJECT_CLASS (sp_property_form_parent_class)->finalize (object);
}

static void
sp_property_form_class_init (SpPropertyFormClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };

  G_OBJECT_CLASS (klass)->finalize = sp_property_form_finalize;
  SP_PANEL_CLASS (klass)->refresh = sp_property_form_refresh;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;
}

static void
sp_property_form_init (SpPropertyForm *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  self->indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->fields = g_new0 (Field, sp_n_properties);
  for (guint i = 0; i < sp_n_properties; i++)
    self->fields[i] = (Field){ self, &sp_properties[i] };

  self->common = sp_form_new ();
  self->rare = sp_form_new ();
  self->expander = g_object_new (GTK_TYPE_EXPANDER, "child", self->rare, NULL);
  gtk_widget_set_margin_top (GTK_WIDGET (self->rare), 4);
  gtk_box_append (box, GTK_WIDGET (self->common));
  gtk_box_append (box, GTK_WIDGET (self->expander));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

GtkWidget *
sp_property_form_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_PROPERTY_FORM, state);
}
