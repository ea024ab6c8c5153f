#include "app/parts/sp-file-chooser.h"

struct _SpFileChooser
{
  GObject parent_instance;

  GtkFileChooserNative *dialog; /* NULL while closed */
  SpWindow *window;
  SpFileRequest request;
};

G_DEFINE_FINAL_TYPE (SpFileChooser, sp_file_chooser, G_TYPE_OBJECT)

SpFileChooser *
sp_file_chooser_new (void)
{
  return g_object_new (SP_TYPE_FILE_CHOOSER, NULL);
}

static void
response_cb (SpFileChooser *self, int response)
{
  g_autoptr (GtkFileChooserNative) dialog = g_steal_pointer (&self->dialog);
  g_autoptr (GFile) file = NULL;
  SpFileRequest request = self->request;

  if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));

  if (file != NULL)
    request.chosen (self->window, file, &request);
  else if (request.given_up != NULL)
    request.given_up (self->window);
}

void
sp_file_chooser_ask (SpFileChooser *self,
                     SpWindow *window,
                     const SpFileRequest *request,
                     GFile *folder,
                     const char *name)
{
  if (self->dialog != NULL)
    return;

  self->window = window;
  self->request = *request;
  self->dialog
      = gtk_file_chooser_native_new (request->title, GTK_WINDOW (window), request->action, NULL, NULL);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (self->dialog), folder, NULL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->dialog), name);

  g_signal_connect_object (self->dialog, "response", G_CALLBACK (response_cb), self, G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->dialog));
}

gboolean
sp_file_chooser_is_open (SpFileChooser *self)
{
  return self->dialog != NULL;
}

static void
sp_file_chooser_dispose (GObject *object)
{
  g_clear_object (&SP_FILE_CHOOSER (object)->dialog);

  G_OBJECT_CLASS (sp_file_chooser_parent_class)->dispose (object);
}

static void
sp_file_chooser_class_init (SpFileChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sp_file_chooser_dispose;
}

static void
sp_file_chooser_init (SpFileChooser *self)
{
}
