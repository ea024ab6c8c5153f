#include "app/parts/sp-toast.h"

#define SHOWN_MILLISECONDS 5000

struct _SpToast
{
  AdwBin parent_instance;

  GtkRevealer *revealer;
  GtkLabel *label;
  guint hide_source;
};

G_DEFINE_FINAL_TYPE (SpToast, sp_toast, ADW_TYPE_BIN)

static void
hide_cb (gpointer toast)
{
  SpToast *self = toast;

  self->hide_source = 0;
  gtk_revealer_set_reveal_child (self->revealer, FALSE);
}

void
sp_toast_show (SpToast *self, const char *text)
{
  gtk_label_set_text (self->label, text);
  gtk_revealer_set_reveal_child (self->revealer, TRUE);
  g_clear_handle_id (&self->hide_source, g_source_remove);
  self->hide_source = g_timeout_add_once (SHOWN_MILLISECONDS, hide_cb, self);
}

static void
sp_toast_dispose (GObject *object)
{
  g_clear_handle_id (&SP_TOAST (object)->hide_source, g_source_remove);

  G_OBJECT_CLASS (sp_toast_parent_class)->dispose (object);
}

static void
sp_toast_class_init (SpToastClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sp_toast_dispose;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "toastline");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
sp_toast_init (SpToast *self)
{
  /* Not ellipsized too: in an overlay GTK 4.8 then measures it wrongly, and warns. */
  self->label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  self->revealer = g_object_new (GTK_TYPE_REVEALER, "transition-type", GTK_REVEALER_TRANSITION_TYPE_CROSSFADE,
                                 "child", self->label, NULL);
  g_object_set (self, "child", self->revealer, "can-target", FALSE, "halign", GTK_ALIGN_CENTER, "valign",
                GTK_ALIGN_END, NULL);
}
