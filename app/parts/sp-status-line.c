#include "app/parts/sp-status-line.h"

#include <glib/gi18n.h>

#include "widgets/panels/sp-view-options.h"

struct _SpStatusLine
{
  GtkBox parent_instance;

  GtkWidget *problems_button;
  AdwButtonContent *problems_content;
  GtkMenuButton *options_button;

  /* Not labels: these change while the canvas is being laid out, when nothing may ask for a new size. */
  GtkInscription *status;
  GtkInscription *zoom;
};

G_DEFINE_FINAL_TYPE (SpStatusLine, sp_status_line, GTK_TYPE_BOX)

static void
update_problems (SpStatusLine *self, SpViewState *state)
{
  GPtrArray *problems = sp_view_state_get_problems (state);
  guint n_problems = problems != NULL ? problems->len : 0;
  gboolean has_error = problems != NULL && sp_problems_find_error (problems) != NULL;
  const char *styles[] = { has_error ? "error" : "warning", NULL };
  g_autofree char *label = g_strdup_printf (ngettext ("%u problem", "%u problems", n_problems), n_problems);

  adw_button_content_set_label (self->problems_content, label);
  adw_button_content_set_icon_name (self->problems_content,
                                    has_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->problems_content), styles);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->problems_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  gtk_widget_set_visible (self->problems_button, n_problems > 0);
}

static void
update_zoom (SpStatusLine *self, GParamSpec *pspec, SpCanvas *canvas)
{
  double percent = 100 * sp_canvas_get_zoom (canvas);
  /* Translators: the zoom, as a percentage */
  g_autofree char *label = g_strdup_printf (_ ("%.*f %%"), percent < 10 ? 1 : 0, percent);

  gtk_inscription_set_text (self->zoom, label);
}

static void
create_options (GtkMenuButton *button, gpointer state)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, sp_view_options_new (state));
}

GtkWidget *
sp_status_line_new (SpViewState *state, SpCanvas *canvas)
{
  SpStatusLine *self = g_object_new (SP_TYPE_STATUS_LINE, NULL);

  gtk_menu_button_set_create_popup_func (self->options_button, create_options, g_object_ref (state),
                                         g_object_unref);
  g_object_bind_property (canvas, "status", self->status, "text", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (canvas, "notify::zoom", G_CALLBACK (update_zoom), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "problems-changed", G_CALLBACK (update_problems), self, G_CONNECT_SWAPPED);
  update_zoom (self, NULL, canvas);
  update_problems (self, state);
  return GTK_WIDGET (self);
}

static void
sp_status_line_class_init (SpStatusLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "statusline");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/siteplan/Siteplan/sp-status-line.ui");
  gtk_widget_class_bind_template_child (widget_class, SpStatusLine, problems_button);
  gtk_widget_class_bind_template_child (widget_class, SpStatusLine, problems_content);
  gtk_widget_class_bind_template_child (widget_class, SpStatusLine, status);
  gtk_widget_class_bind_template_child (widget_class, SpStatusLine, options_button);
  gtk_widget_class_bind_template_child (widget_class, SpStatusLine, zoom);
}

static void
sp_status_line_init (SpStatusLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
