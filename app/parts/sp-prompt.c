#include "app/parts/sp-prompt.h"

#include <glib/gi18n.h>

struct _SpPrompt
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkEntry *entry;
  GtkButton *accept_button;
  GtkLabel *hint;

  const SpQuestion *question; /* NULL while closed */
  SpSubject subject;
  gboolean has_preview;
  gboolean is_accepting;
  GHashTable *last_answers; /* SpQuestion to text */
};

G_DEFINE_FINAL_TYPE (SpPrompt, sp_prompt, GTK_TYPE_BOX)

static guint closed_signal;

static SpWindow *
get_window (SpPrompt *self)
{
  return (SpWindow *) gtk_widget_get_root (GTK_WIDGET (self));
}

static char *
dup_answer (SpPrompt *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

static void
set_hint (SpPrompt *self, const char *hint, gboolean is_error)
{
  const char *styles[] = { "caption", is_error ? "error" : "dim-label", NULL };

  gtk_label_set_text (self->hint, hint);
  gtk_widget_set_css_classes (GTK_WIDGET (self->hint), styles);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, hint,
                                  -1);
}

static void
changed_cb (SpPrompt *self)
{
  g_autofree char *answer = dup_answer (self);
  g_autofree char *preview = NULL;

  if (self->question == NULL)
    return;

  if (self->question->preview != NULL)
    preview = self->question->preview (get_window (self), answer);
  self->has_preview = preview != NULL;
  g_hash_table_insert (self->last_answers, (gpointer) self->question, g_steal_pointer (&answer));
  set_hint (self, preview != NULL ? preview : _ (self->question->hint), FALSE);
}

void
sp_prompt_follow_time (SpPrompt *self)
{
  g_autofree char *preview = NULL;

  if (!self->has_preview || self->question->retime == NULL)
    return;

  preview = self->question->retime (get_window (self));
  set_hint (self, preview, FALSE);
}

static void
accept_cb (SpPrompt *self)
{
  g_autofree char *answer = dup_answer (self);
  g_autoptr (GError) error = NULL;
  gboolean accepted = FALSE;

  if (self->question == NULL)
    return;

  /* The edit that an answer makes would close the bar before its outcome is known. */
  self->is_accepting = TRUE;
  accepted = self->question->accept (get_window (self), answer, &error);
  self->is_accepting = FALSE;

  if (accepted)
    sp_prompt_close (self);
  else
    set_hint (self, error->message, TRUE);
}

void
sp_prompt_ask (SpPrompt *self, const SpQuestion *question, const char *text)
{
  sp_prompt_close (self);

  gtk_label_set_text (self->title, _ (question->title));
  gtk_button_set_label (self->accept_button, _ (question->accept_label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (question->title), -1);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  set_hint (self, _ (question->hint), FALSE);
  self->question = question;

  gtk_widget_show (GTK_WIDGET (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

void
sp_prompt_ask_about (SpPrompt *self, const SpQuestion *question, SpSubject subject, const char *text)
{
  sp_prompt_ask (self, question, text);
  self->subject = subject;
}

const SpSubject *
sp_prompt_get_subject (SpPrompt *self)
{
  return &self->subject;
}

const char *
sp_prompt_recall (SpPrompt *self, const SpQuestion *question)
{
  const char *answer = g_hash_table_lookup (self->last_answers, question);

  return answer != NULL ? answer : "";
}

void
sp_prompt_close (SpPrompt *self)
{
  if (self->question == NULL || self->is_accepting)
    return;

  if (self->has_preview && self->question->withdraw != NULL)
    self->question->withdraw (get_window (self));
  self->has_preview = FALSE;
  self->question = NULL;
  g_signal_emit (self, closed_signal, 0);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
close_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_prompt_close (SP_PROMPT (widget));
}

static void
sp_prompt_finalize (GObject *object)
{
  g_hash_table_unref (SP_PROMPT (object)->last_answers);

  G_OBJECT_CLASS (sp_prompt_parent_class)->finalize (object);
}

static void
sp_prompt_class_init (SpPromptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_prompt_finalize;

  closed_signal
      = g_signal_new ("closed", SP_TYPE_PROMPT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "promptbar");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/siteplan/Siteplan/sp-prompt.ui");
  gtk_widget_class_bind_template_child (widget_class, SpPrompt, title);
  gtk_widget_class_bind_template_child (widget_class, SpPrompt, entry);
  gtk_widget_class_bind_template_child (widget_class, SpPrompt, accept_button);
  gtk_widget_class_bind_template_child (widget_class, SpPrompt, hint);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, accept_cb);

  gtk_widget_class_install_action (widget_class, "prompt.close", NULL, close_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "prompt.close", NULL);
}

static void
sp_prompt_init (SpPrompt *self)
{
  self->last_answers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
