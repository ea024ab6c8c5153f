/* A bar above the canvas that asks for one line of text. It is not a dialog, so the canvas and the cost stay
 * in view and can follow what is typed.
 *
 * Signals:
 *   "closed": the question was answered, given up or replaced by another */
#pragma once

#include <adwaita.h>

#include "model/workload/sp-workload-parts.h"

typedef struct _SpWindow SpWindow;

/* Mark the texts with N_(). */
typedef struct
{
  const char *title;
  const char *accept_label;
  const char *hint; /* shown under the entry while there is nothing else to say */

  /* Shows what @text would do, and returns a line about it or NULL. May be NULL itself. */
  char *(*preview) (SpWindow *window, const char *text);

  /* Takes back a preview that returned a line, as the bar closes. May be NULL. */
  void (*withdraw) (SpWindow *window);

  /* If it fails, the bar stays open and shows the error. */
  gboolean (*accept) (SpWindow *window, const char *text, GError **error);

  /* Optional: what the preview says once its time has come. */
  char *(*retime) (SpWindow *window);
} SpQuestion;

/* What a question is about. */
typedef union
{
  SpTaskId task;
  SpEndpoint flow_ends[2];
  guint remark; /* an index, or one past the last for a new one */
} SpSubject;

#define SP_TYPE_PROMPT (sp_prompt_get_type ())

G_DECLARE_FINAL_TYPE (SpPrompt, sp_prompt, SP, PROMPT, GtkBox)

/* @question must outlive the bar. @text is selected, so that typing replaces it. */
void sp_prompt_ask (SpPrompt *self, const SpQuestion *question, const char *text);
void sp_prompt_ask_about (SpPrompt *self, const SpQuestion *question, SpSubject subject, const char *text);
void sp_prompt_close (SpPrompt *self);

const SpSubject *sp_prompt_get_subject (SpPrompt *self);

/* What was last typed in answer to @question; empty if nothing was. */
const char *sp_prompt_recall (SpPrompt *self, const SpQuestion *question);

/* Call when a time that was pending has come. */
void sp_prompt_follow_time (SpPrompt *self);
