/* Stands in for the file chooser under LeakSanitizer. GTK 4.8's leaks icons, rows and dates, and no
 * suppression can single those out, since a leak's stack ends at g_malloc(). */
#include "tests/editor/sp-user.h"

static SpWindow *asker;
static SpFileChosen answer;

/* The linker's --wrap sends the editor's calls of sp_window_choose_file() here. */
void sp_user_note_question (SpWindow *window,
                            const char *title,
                            GtkFileChooserAction action,
                            const char *ending,
                            SpFileChosen chosen) __asm__("__wrap_sp_window_choose_file");

void
sp_user_note_question (SpWindow *window,
                       const char *title,
                       GtkFileChooserAction action,
                       const char *ending,
                       SpFileChosen chosen)
{
  asker = window;
  answer = chosen;
}

void
sp_user_choose_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  SP_WAIT_UNTIL (asker != NULL);
  answer (g_steal_pointer (&asker), file);
}
