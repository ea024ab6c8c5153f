#include "widgets/panels/target/sp-target-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/target/sp-target-settings.h"
#include "widgets/panels/target/sp-target-chooser.h"
#include "widgets/parts/sp-form.h"
#include "widgets/parts/sp-refusal.h"

struct _SpTargetPanel
{
  SpPanel parent_instance;

  GtkGrid *form;
  SpTargetChooser *chooser;
  GtkLabel *refusal;
  GPtrArray *controls; /* GtkWidget, one for each of sp_settings */
};

G_DEFINE_FINAL_TYPE (SpTargetPanel, sp_target_panel, SP_TYPE_PANEL)

static double
get_value (GtkWidget *control)
{
  if (GTK_IS_SPIN_BUTTON (control))
    return gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));

  if (GTK_IS_DROP_DOWN (control))
    return gtk_drop_down_get_selected (GTK_DROP_DOWN (control));

  return gtk_check_button_get_active (GTK_CHECK_BUTTON (control));
}

static void
set_value (GtkWidget *control, double value)
{
  if (GTK_IS_SPIN_BUTTON (control))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (control), value);
  else if (GTK_IS_DROP_DOWN (control))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (control), (guint) value);
  else
    gtk_check_button_set_active (GTK_CHECK_BUTTON (control), value > 0);
}

static void
sp_target_panel_refresh (SpPanel *panel)
{
  SpTargetPanel *self = SP_TARGET_PANEL (panel);
  const SpTarget *target = sp_document_get_target (sp_panel_get_document (panel));

  sp_target_chooser_show (self->chooser, target);
  sp_form_set_note (self->refusal, NULL);

  for (guint i = 0; i < sp_n_settings; i++)
    {
      GtkWidget *control = g_ptr_array_index (self->controls, i);
      double value = sp_settings[i].get (&sp_settings[i], target);

      /* Not hidden, or the controls below would move from under the pointer. */
      gtk_widget_set_sensitive (control, !isnan (value));
      set_value (control, isnan (value) ? 0 : value);
    }
}

static char *
describe_step (const SpSetting *setting, double value)
{
  if (setting->kind == SP_SETTING_FLAG)
    /* Translators: %s is an interconnect. */
    return g_strdup_printf (value > 0 ? _ ("Turn %s on") : _ ("Turn %s off"), setting->name);

  if (setting->kind == SP_SETTING_CHOICE)
    return g_strdup_printf ("%s: %s", _ (setting->name), _ (setting->choices[(guint) value]));

  return g_strdup_printf ("%s: %.15g", _ (setting->name), value);
}

static void
control_changed_cb (GtkWidget *control, GParamSpec *property, SpTargetPanel *self)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  double value = get_value (control);
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *label = NULL;
  guint index;

  if (sp_panel_is_refreshing (SP_PANEL (self)) || !g_ptr_array_find (self->controls, control, &index))
    return;

  label = describe_step (&sp_settings[index], value);
  target = sp_setting_apply (&sp_settings[index], sp_document_get_target (document), value, &error);
  if (target == NULL || !sp_document_set_target (document, target, label, &error))
    sp_panel_refuse (SP_PANEL (self), error);
}

static void
refused_cb (SpTargetPanel *self, const char *message)
{
  sp_form_set_note (self->refusal, message);
}

static void
chosen_cb (SpTargetPanel *self, SpTarget *target)
{
  g_autofree char *label = g_strdup_printf (_ ("Target: %s"), sp_target_get_label (target));
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  g_autoptr (GError) error = NULL;
  g_autofree char *reason = NULL;

  if (sp_document_set_target (document, target, label, &error))
    return;

  reason = sp_refusal_describe (error, sp_document_get_workload (document));
  refused_cb (self, reason);
}

static void
notice_cb (SpTargetPanel *self, const char *notice)
{
  sp_view_state_show_message (sp_panel_get_state (SP_PANEL (self)), notice);
}

static void
sp_target_panel_finalize (GObject *object)
{
  g_ptr_array_unref (SP_TARGET_PANEL (object)->controls);

  G_OBJECT_CLASS (sp_target_panel_parent_class)->finalize (object);
}

static void
sp_target_panel_class_init (SpTargetPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_target_panel_finalize;
  SP_PANEL_CLASS (klass)->refresh = sp_target_panel_refresh;
}

static GtkWidget *
add_choice (GtkGrid *form, const SpSetting *setting)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (const char *const *choice = setting->choices; *choice != NULL; choice++)
    g_ptr_array_add (choices, _ (*choice));

  return GTK_WIDGET (sp_form_add_choice (form, _ (setting->name), (const char *const *) choices->pdata));
}

static void
add_control (SpTargetPanel *self, const SpSetting *setting)
{
  const char *signal = "notify::value";
  GtkWidget *control;

  if (setting->heading != NULL)
    sp_form_add_heading (self->form, _ (setting->heading));

  if (setting->kind == SP_SETTING_FLAG)
    {
      control = GTK_WIDGET (sp_form_add_check (self->form, setting->name));
      signal = "notify::active";
    }
  else if (setting->kind == SP_SETTING_CHOICE)
    {
      control = add_choice (self->form, setting);
      signal = "notify::selected";
    }
  else
    control = GTK_WIDGET (sp_form_add_number (self->form, _ (setting->name), setting->min, setting->max,
                                              setting->kind == SP_SETTING_WHOLE));

  if (setting->explanation != NULL)
    gtk_widget_set_tooltip_text (control, _ (setting->explanation));

  g_signal_connect (control, signal, G_CALLBACK (control_changed_cb), self);
  g_ptr_array_add (self->controls, control);
}

static void
sp_target_panel_init (SpTargetPanel *self)
{
  self->controls = g_ptr_array_new ();
  self->form = sp_form_new ();
  gtk_widget_add_css_class (GTK_WIDGET (self->form), "panel-content");

  self->chooser = g_object_new (SP_TYPE_TARGET_CHOOSER, NULL);
  g_signal_connect_swapped (self->chooser, "chosen", G_CALLBACK (chosen_cb), self);
  g_signal_connect_swapped (self->chooser, "refused", G_CALLBACK (refused_cb), self);
  g_signal_connect_swapped (self->chooser, "notice", G_CALLBACK (notice_cb), self);
  sp_form_add_line (self->form, GTK_WIDGET (self->chooser));
  self->refusal = sp_form_add_note (self->form, "error");

  for (guint i = 0; i < sp_n_settings; i++)
    add_control (self, &sp_settings[i]);

  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->form));
}

GtkWidget *
sp_target_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_TARGET_PANEL, state);
}
