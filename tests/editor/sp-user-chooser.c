/* Answers GTK's own file chooser. */
#include "tests/editor/sp-user.h"

void
sp_user_choose_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);
  g_autoptr (GtkWindow) chooser = NULL;
  GtkWidget *accept = NULL;
  gboolean replaces = sp_user_has_file (name);

  SP_WAIT_UNTIL (GTK_IS_FILE_CHOOSER_DIALOG (sp_user_top_window ()));
  chooser = g_object_ref (sp_user_top_window ());
  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser)) != GTK_FILE_CHOOSER_ACTION_SAVE)
    {
      replaces = FALSE;
      sp_user_press ("Control_L+l");
    }

  /* Set at once: typed, it would race with the entry's completion. */
  sp_user_settle ();
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (chooser)), path);
  accept = gtk_dialog_get_widget_for_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  SP_WAIT_UNTIL (gtk_widget_is_sensitive (accept));
  sp_user_press ("Return");
  if (replaces)
    sp_user_click ("Replace");
  SP_WAIT_UNTIL (!gtk_widget_get_mapped (GTK_WIDGET (chooser)));
}
