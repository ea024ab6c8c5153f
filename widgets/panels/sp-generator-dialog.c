#include "widgets/panels/sp-generator-dialog.h"

#include <glib/gi18n.h>

#include "widgets/panels/target/sp-target-chooser.h"
#include "widgets/parts/sp-form.h"
#include "widgets/parts/sp-panel.h"

#define DEFAULT_TARGET "n300"

struct _SpGeneratorDialog
{
  AdwWindow parent_instance;

  GtkGrid *form;
  SpTargetChooser *chooser;
  GtkLabel *refusal;

  const SpGenerator *generator;
  GPtrArray *controls; /* GtkWidget: one for each part of each option, in order */
  GtkFileChooserNative *file_dialog;
  SpTarget *target;
  gboolean awaits_target; /* Create was pressed while a target was loading */
};

static guint created_signal;

G_DEFINE_FINAL_TYPE (SpGeneratorDialog, sp_generator_dialog, ADW_TYPE_WINDOW)

static gboolean
is_file (const SpGeneratorOption *option)
{
  return option->choices == NULL && option->max == 0;
}

/* As it would be typed after the option's flag. */
static char *
read_option (const SpGeneratorOption *option, GtkWidget **controls)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; option->labels[i] != NULL; i++)
    {
      g_string_append (text, i == 0 ? "" : option->choices != NULL ? "," : "x");
      if (GTK_IS_SPIN_BUTTON (controls[i]))
        gtk_spin_button_update (GTK_SPIN_BUTTON (controls[i]));
      g_string_append (text, option->choices != NULL
                                 ? option->choices[gtk_drop_down_get_selected (GTK_DROP_DOWN (controls[i]))]
                                 : gtk_editable_get_text (GTK_EDITABLE (controls[i])));
    }

  return g_strstrip (g_string_free (text, FALSE));
}

static JsonObject *
read_options (SpGeneratorDialog *self, GError **error)
{
  g_autoptr (JsonObject) options = json_object_new ();
  GtkWidget **controls = (GtkWidget **) self->controls->pdata;

  for (const SpGeneratorOption *option = self->generator->options; option->name != NULL; option++)
    {
      g_autofree char *text = read_option (option, controls);
      g_autoptr (GFile) file = is_file (option) ? g_file_parse_name (text) : NULL;

      if (file != NULL && (*text == '\0' || g_file_peek_path (file) == NULL))
        {
          gtk_widget_grab_focus (*controls);
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Choose a %s on this computer"),
                       _ (option->labels[0]));
          return NULL;
        }

      if (*text != '\0')
        json_object_set_string_member (options, option->name, file != NULL ? g_file_peek_path (file) : text);
      controls += sp_generator_option_count_parts (option);
    }

  return g_steal_pointer (&options);
}

static void
refused_cb (SpGeneratorDialog *self, const char *reason)
{
  self->awaits_target = FALSE;
  sp_form_set_note (self->refusal, reason);
}

static void
create (SpGeneratorDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) options = read_options (self, &error);
  g_autoptr (SpDocument) document
      = options != NULL ? sp_generate (self->generator->name, options, self->target, &error) : NULL;

  if (error != NULL)
    {
      refused_cb (self, error->message);
      return;
    }

  /* A handler may destroy the parent, and this window with it. */
  g_object_ref (self);
  g_signal_emit (self, created_signal, 0, document);
  gtk_window_destroy (GTK_WINDOW (self));
  g_object_unref (self);
}

static void
create_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpGeneratorDialog *self = SP_GENERATOR_DIALOG (widget);

  self->awaits_target = sp_target_chooser_flush (self->chooser);
  if (!self->awaits_target)
    create (self);
}

static void
chosen_cb (SpGeneratorDialog *self, SpTarget *target)
{
  g_clear_pointer (&self->target, sp_target_unref);
  self->target = sp_target_ref (target);
  sp_target_chooser_show (self->chooser, target);
  sp_form_set_note (self->refusal, NULL);

  if (self->awaits_target)
    create (self);
}

static void
sp_generator_dialog_finalize (GObject *object)
{
  SpGeneratorDialog *self = SP_GENERATOR_DIALOG (object);

  g_clear_pointer (&self->target, sp_target_unref);
  g_clear_object (&self->file_dialog);
  g_ptr_array_unref (self->controls);

  G_OBJECT_CLASS (sp_generator_dialog_parent_class)->finalize (object);
}

static void
sp_generator_dialog_class_init (SpGeneratorDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_generator_dialog_finalize;

  created_signal = g_signal_new ("created", SP_TYPE_GENERATOR_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, SP_TYPE_DOCUMENT);

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-generator-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpGeneratorDialog, form);

  gtk_widget_class_install_action (widget_class, "generator.create", NULL, create_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sp_generator_dialog_init (SpGeneratorDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->controls = g_ptr_array_new ();
}

static void
file_chosen_cb (GtkEditable *entry, int response, GtkFileChooser *chooser)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  g_autofree char *name = file != NULL ? g_file_get_parse_name (file) : NULL;

  if (name == NULL)
    return;

  gtk_editable_set_text (entry, name);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
  gtk_editable_set_position (entry, -1);
}

static void
browse_cb (GtkWidget *entry)
{
  SpGeneratorDialog *self = SP_GENERATOR_DIALOG (gtk_widget_get_root (entry));

  g_clear_object (&self->file_dialog);
  self->file_dialog
      = gtk_file_chooser_native_new (gtk_entry_get_placeholder_text (GTK_ENTRY (entry)), GTK_WINDOW (self),
                                     GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_signal_connect_object (self->file_dialog, "response", G_CALLBACK (file_chosen_cb), entry,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->file_dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->file_dialog));
}

static GtkWidget *
add_file (SpGeneratorDialog *self, const char *name)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", name, "hexpand", TRUE, NULL);
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Choose…"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (browse_cb), entry);
  gtk_widget_add_css_class (line, "linked");
  gtk_box_append (GTK_BOX (line), entry);
  gtk_box_append (GTK_BOX (line), button);
  sp_form_add_line (self->form, line);
  return entry;
}

static GtkWidget *
add_choice (SpGeneratorDialog *self, const SpGeneratorOption *option, const char *name, const char *usual)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  guint selected = 0;

  for (guint i = 0; option->choices[i] != NULL; i++)
    {
      g_ptr_array_add (labels,
                       (char *) (option->get_label != NULL ? option->get_label (i) : option->choices[i]));
      selected = g_str_equal (option->choices[i], usual) ? i : selected;
    }
  g_ptr_array_add (labels, NULL);

  GtkDropDown *choice = sp_form_add_choice (self->form, name, (const char *const *) labels->pdata);

  gtk_drop_down_set_selected (choice, selected);
  return GTK_WIDGET (choice);
}

/* A number with no usual value may be left empty, which a spin button cannot be. */
static GtkWidget *
add_control (SpGeneratorDialog *self, const SpGeneratorOption *option, guint part)
{
  const char *name = _ (option->labels[part]);

  if (is_file (option))
    return add_file (self, name);
  if (option->usual == NULL)
    return GTK_WIDGET (sp_form_add_entry (self->form, name));

  g_auto (GStrv) usual = g_strsplit (option->usual, option->choices != NULL ? "," : "x", -1);

  if (option->choices != NULL)
    return add_choice (self, option, name, usual[part]);

  GtkSpinButton *spin = sp_form_add_number (self->form, name, 1, (double) option->max, TRUE);

  gtk_spin_button_set_value (spin, g_ascii_strtod (usual[part], NULL));
  return GTK_WIDGET (spin);
}

static void
add_option (SpGeneratorDialog *self, const SpGeneratorOption *option)
{
  if (option->heading != NULL)
    sp_form_add_heading (self->form, _ (option->heading));

  for (guint part = 0; option->labels[part] != NULL; part++)
    {
      GtkWidget *control = add_control (self, option, part);

      if (GTK_IS_EDITABLE (control))
        g_object_set (gtk_editable_get_delegate (GTK_EDITABLE (control)), "activates-default", TRUE, NULL);
      g_ptr_array_add (self->controls, control);
    }
}

GtkWidget *
sp_generator_dialog_new (GtkWindow *parent, const SpGenerator *generator)
{
  SpGeneratorDialog *self
      = g_object_new (SP_TYPE_GENERATOR_DIALOG, "transient-for", parent, "title", _ (generator->title), NULL);
  g_autoptr (SpTarget) target = sp_target_load (DEFAULT_TARGET, NULL);

  self->generator = generator;
  for (const SpGeneratorOption *option = generator->options; option->name != NULL; option++)
    add_option (self, option);

  sp_form_add_heading (self->form, _ ("Target"));
  self->chooser = g_object_new (SP_TYPE_TARGET_CHOOSER, NULL);
  g_signal_connect_swapped (self->chooser, "chosen", G_CALLBACK (chosen_cb), self);
  g_signal_connect_swapped (self->chooser, "refused", G_CALLBACK (refused_cb), self);
  sp_form_add_line (self->form, GTK_WIDGET (self->chooser));
  self->refusal = sp_form_add_note (self->form, "error");

  chosen_cb (self, target);
  gtk_window_set_focus (GTK_WINDOW (self), self->controls->pdata[0]);
  return GTK_WIDGET (self);
}
