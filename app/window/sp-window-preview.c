/* A tool's result is on the canvas before it is in the document, so writing or closing would pass it by. */
#include "app/window/sp-window-private.h"

static void
answered_cb (AdwMessageDialog *dialog, const char *response, SpWindow *self)
{
  if (g_str_equal (response, "cancel") || self->sidebar == NULL)
    return;

  sp_sidebar_end_preview (self->sidebar, g_str_equal (response, "keep"));
  gtk_widget_activate_action_variant (GTK_WIDGET (self), g_object_get_data (G_OBJECT (dialog), "action"),
                                      g_object_get_data (G_OBJECT (dialog), "parameter"));
}

/* Returns TRUE if there is such a result to ask about. Unless the user cancels, @action then runs again. */
gboolean
sp_window_ask_about_preview (SpWindow *self, const char *action, GVariant *parameter)
{
  AdwMessageDialog *dialog = NULL;

  if (self->sidebar == NULL || !sp_sidebar_has_preview (self->sidebar))
    return FALSE;

  dialog = sp_window_ask (self, _ ("Keep the Placement on the Canvas?"),
                          _ ("It is only a preview so far. Keeping it is one step, which you can undo."));
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "keep", _ ("_Keep"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "keep", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "keep");

  g_object_set_data_full (G_OBJECT (dialog), "action", g_strdup (action), g_free);
  if (parameter != NULL)
    g_object_set_data_full (G_OBJECT (dialog), "parameter", g_variant_ref (parameter),
                            (GDestroyNotify) g_variant_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (answered_cb), self, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
  return TRUE;
}
