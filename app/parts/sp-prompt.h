/* A bar above the canvas that asks for one line of text. It is not a dialog, so the canvas and the cost stay
 * in view and can follow what is typed.
 *
 * Signals:
 *   "closed": the question was answered, given up or replaced by another */
#pragma once

#include <adwaita.h>

typedef struct _SpWindow SpWindow;

/* Mark the texts with N_(). */
typedef struct
{
  const char *title;
  const char *accept_label;
  const char *hint; /* shown under the entry while there is nothing else to say */

  /* Shows what @text would do, and returns a line about it or NULL. May be NULL itself. */
  char *(*preview) (SpWindow *window, const char *text);

  /* If it fails, the bar stays open and shows the error. */
  gboolean (*accept) (SpWindow *window, const char *text, GError **error);
} SpQuestion;

#define SP_TYPE_PROMPT (sp_prompt_get_type ())

G_DECLARE_FINAL_TYPE (SpPrompt, sp_prompt, SP, PROMPT, GtkBox)

/* @question must outlive the bar. @text is selected, so that typing replaces it. */
void sp_prompt_ask (SpPrompt *self, const SpQuestion *question, const char *text);
void sp_prompt_close (SpPrompt *self);
