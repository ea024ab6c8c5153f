#include "widgets/panels/target/sp-target-chooser.h"

#include <glib/gi18n.h>

#include "model/formats/sp-target-load.h"
#include "widgets/parts/sp-panel.h"

struct _SpTargetChooser
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkMenuButton *menu_button;

  char *shown_name;
  GtkFileChooserNative *dialog;
  GCancellable *loading;
};

typedef struct
{
  char *name;
  GPtrArray *notices;
} Request;

static guint chosen_signal;
static guint refused_signal;
static guint notice_signal;

G_DEFINE_FINAL_TYPE (SpTargetChooser, sp_target_chooser, GTK_TYPE_BOX)

static void
request_free (Request *request)
{
  g_free (request->name);
  g_ptr_array_unref (request->notices);
  g_free (request);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  SpTarget *target = sp_target_load_from (request->name, NULL, request->notices, &error);

  if (target != NULL)
    g_task_return_pointer (task, target, (GDestroyNotify) sp_target_unref);
  else
    g_task_return_error (task, error);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (SpTarget) target = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (SpTargetChooser) self = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self = g_object_ref (user_data);
  g_clear_object (&self->loading);

  if (target == NULL)
    {
      g_signal_emit (self, refused_signal, 0, error->message);
      return;
    }

  for (guint i = 0; i < request->notices->len; i++)
    g_signal_emit (self, notice_signal, 0, g_ptr_array_index (request->notices, i));
  g_signal_emit (self, chosen_signal, 0, target);
}

static void
load (SpTargetChooser *self, const char *name)
{
  Request request = { g_strdup (name), g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  self->loading = g_cancellable_new ();

  task = g_task_new (NULL, self->loading, loaded_cb, self);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), (GDestroyNotify) request_free);
  g_task_run_in_thread (task, load_in_thread);
}

gboolean
sp_target_chooser_flush (SpTargetChooser *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  if (*name != '\0' && g_strcmp0 (name, self->shown_name) != 0)
    load (self, name);

  return self->loading != NULL;
}

void
sp_target_chooser_show (SpTargetChooser *self, const SpTarget *target)
{
  g_free (self->shown_name);
  self->shown_name = g_strdup (sp_target_get_label (target));
  gtk_editable_set_text (self->entry, self->shown_name);
}

static void
load_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  load (SP_TARGET_CHOOSER (widget), g_variant_get_string (parameter, NULL));
}

static void
file_chosen_cb (SpTargetChooser *self, int response)
{
  g_autoptr (GtkFileChooserNative) dialog = g_steal_pointer (&self->dialog);
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));

  if (response == GTK_RESPONSE_ACCEPT && g_file_peek_path (file) != NULL)
    load (self, g_file_peek_path (file));
}

static void
open_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpTargetChooser *self = SP_TARGET_CHOOSER (widget);

  g_clear_object (&self->dialog);
  self->dialog = gtk_file_chooser_native_new (_ ("Open a Target or a Descriptor"),
                                              GTK_WINDOW (gtk_widget_get_root (widget)),
                                              GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_signal_connect_swapped (self->dialog, "response", G_CALLBACK (file_chosen_cb), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->dialog));
}

static void
sp_target_chooser_dispose (GObject *object)
{
  SpTargetChooser *self = SP_TARGET_CHOOSER (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_object (&self->dialog);
  g_clear_pointer (&self->shown_name, g_free);

  G_OBJECT_CLASS (sp_target_chooser_parent_class)->dispose (object);
}

static void
sp_target_chooser_class_init (SpTargetChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_target_chooser_dispose;

  chosen_signal = g_signal_new ("chosen", SP_TYPE_TARGET_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, SP_TYPE_TARGET);
  notice_signal = g_signal_new ("notice", SP_TYPE_TARGET_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
  refused_signal = g_signal_new ("refused", SP_TYPE_TARGET_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-target-chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpTargetChooser, entry);
  gtk_widget_class_bind_template_child (widget_class, SpTargetChooser, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, sp_target_chooser_flush);

  gtk_widget_class_install_action (widget_class, "target.load", "s", load_action);
  gtk_widget_class_install_action (widget_class, "target.open", NULL, open_action);
}

static char *
describe_built_in (const char *name)
{
  g_autoptr (SpTarget) target = sp_target_load (name, NULL);
  const SpChip *chip = sp_target_get_chip (target, 0);
  guint n_chips = sp_target_get_n_chips (target);

  /* Translators: "n300: 2 chips of 8 × 8" */
  return g_strdup_printf (ngettext ("%s: %u chip of %u × %u", "%s: %u chips of %u × %u", n_chips), name,
                          n_chips, chip->width, chip->height);
}

GMenuModel *
sp_target_menu_new (const char *action)
{
  g_auto (GStrv) names = sp_target_list_built_in ();
  GMenu *menu = g_menu_new ();

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *label = describe_built_in (*name);
      g_autofree char *detailed_action = g_strconcat (action, "::", *name, NULL);

      g_menu_append (menu, label, detailed_action);
    }

  return G_MENU_MODEL (menu);
}

static void
create_menu (GtkMenuButton *button, gpointer user_data)
{
  g_autoptr (GMenuModel) menu = NULL;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  menu = sp_target_menu_new ("target.load");
  gtk_menu_button_set_menu_model (button, menu);
}

static void
sp_target_chooser_init (SpTargetChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, NULL, NULL);
}
