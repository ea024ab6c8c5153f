#include "app/parts/sp-banner.h"

struct _SpBanner
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *heading;
  GtkLabel *body;
  GtkBox *buttons;
};

G_DEFINE_FINAL_TYPE (SpBanner, sp_banner, GTK_TYPE_BOX)

static const struct
{
  const char *style;
  const char *icon_name;
} looks[] = {
  [GTK_MESSAGE_INFO] = { "note", "dialog-information-symbolic" },
  [GTK_MESSAGE_WARNING] = { "caution", "dialog-warning-symbolic" },
  [GTK_MESSAGE_QUESTION] = { "note", "dialog-question-symbolic" },
  [GTK_MESSAGE_ERROR] = { "fault", "dialog-error-symbolic" },
};

void
sp_banner_show (SpBanner *self, GtkMessageType type, const char *heading, const char *body)
{
  const char *styles[] = { "horizontal", looks[type].style, NULL };
  GtkWidget *button = NULL;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons))) != NULL)
    gtk_box_remove (self->buttons, button);

  gtk_widget_set_css_classes (GTK_WIDGET (self), styles);
  gtk_image_set_from_icon_name (self->icon, looks[type].icon_name);
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->body, body);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->body), body);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, body, -1);
  gtk_widget_show (GTK_WIDGET (self));
}

void
sp_banner_show_notices (SpBanner *self, const char *heading, const GPtrArray *notices)
{
  g_autoptr (GString) body = g_string_new (NULL);

  for (guint i = 0; i < notices->len; i++)
    g_string_append_printf (body, "%s%s", i > 0 ? " " : "", (const char *) g_ptr_array_index (notices, i));

  if (notices->len > 0)
    sp_banner_show (self, GTK_MESSAGE_INFO, heading, body->str);
}

void
sp_banner_add_button (SpBanner *self, const char *label, const char *action_name)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action_name);
  gtk_box_append (self->buttons, button);
}

void
sp_banner_hide (SpBanner *self)
{
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
sp_banner_class_init (SpBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "messagebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/siteplan/Siteplan/sp-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, SpBanner, icon);
  gtk_widget_class_bind_template_child (widget_class, SpBanner, heading);
  gtk_widget_class_bind_template_child (widget_class, SpBanner, body);
  gtk_widget_class_bind_template_child (widget_class, SpBanner, buttons);
  gtk_widget_class_bind_template_callback (widget_class, sp_banner_hide);
}

static void
sp_banner_init (SpBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
