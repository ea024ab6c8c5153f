/* Stands in for the file chooser under LeakSanitizer. GTK 4.8's leaks icons, rows and dates, and no
 * suppression can single those out, since a leak's stack ends at g_malloc(). */
#include "app/parts/sp-file-chooser.h"
#include "tests/editor/sp-user.h"

static SpWindow *asker;
static SpFileRequest question;

/* The linker's --wrap sends the editor's calls of sp_file_chooser_ask() here. */
void sp_user_note_question (SpFileChooser *chooser,
                            SpWindow *window,
                            const SpFileRequest *request,
                            GFile *folder,
                            const char *name) __asm__("__wrap_sp_file_chooser_ask");

void
sp_user_note_question (SpFileChooser *chooser,
                       SpWindow *window,
                       const SpFileRequest *request,
                       GFile *folder,
                       const char *name)
{
  asker = window;
  question = *request;
}

void
sp_user_choose_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  SP_WAIT_UNTIL (asker != NULL);
  question.chosen (g_steal_pointer (&asker), file, &question);
}
