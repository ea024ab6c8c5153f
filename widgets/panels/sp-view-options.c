#include "widgets/panels/sp-view-options.h"

#include <glib/gi18n.h>

#include "widgets/parts/sp-form.h"

/* By bit of SpTraffic. */
static const char *const traffic_labels[] = {
  N_ ("Task to task"), N_ ("Multicast"), N_ ("To and from memory"), N_ ("Between chips"), N_ ("Collectives"),
};

G_STATIC_ASSERT (1 << G_N_ELEMENTS (traffic_labels) == SP_TRAFFIC_ALL + 1);

struct _SpViewOptions
{
  GtkPopover parent_instance;

  SpViewState *state;
  GtkGrid *form;
  GtkDropDown *link_colours;
  GtkDropDown *task_colours;
  GtkDropDown *phase;
  GtkDropDown *noc;
  GtkCheckButton *traffic[G_N_ELEMENTS (traffic_labels)];
  GtkWidget *show_all;
  gboolean is_syncing;
  guint reopen_source;
};

G_DEFINE_FINAL_TYPE (SpViewOptions, sp_view_options, GTK_TYPE_POPOVER)

/* The first choice of a filter is "all", which the overlay holds as G_MAXUINT. */
static guint
get_filter (GtkDropDown *filter)
{
  guint position = gtk_drop_down_get_selected (filter);

  return position == 0 ? G_MAXUINT : position - 1;
}

static void
set_filter (GtkDropDown *filter, guint value)
{
  gtk_drop_down_set_selected (filter, value == G_MAXUINT ? 0 : value + 1);
}

static void
show_overlay (SpViewOptions *self)
{
  const SpOverlay *overlay = sp_view_state_get_overlay (self->state);

  self->is_syncing = TRUE;
  gtk_drop_down_set_selected (self->link_colours, overlay->link_colours);
  gtk_drop_down_set_selected (self->task_colours, overlay->task_colours);
  set_filter (self->phase, overlay->phase);
  set_filter (self->noc, overlay->noc);
  for (guint bit = 0; bit < G_N_ELEMENTS (self->traffic); bit++)
    gtk_check_button_set_active (self->traffic[bit], (overlay->traffic & 1U << bit) != 0);
  self->is_syncing = FALSE;

  gtk_widget_set_sensitive (self->show_all, overlay->phase != SP_ALL_PHASES || overlay->noc != SP_ALL_NOCS
                                                || overlay->traffic != SP_TRAFFIC_ALL);
}

static void
document_changed_cb (SpViewOptions *self, guint change)
{
  const SpPlacement *placement = sp_document_get_placement (sp_view_state_get_document (self->state));
  const SpWorkload *workload = sp_placement_get_workload (placement);
  g_autoptr (GtkStringList) names = NULL;

  if (!(change & SP_CHANGE_STRUCTURE))
    return;

  names = gtk_string_list_new ((const char *[]){ _ ("All phases"), NULL });
  for (guint i = 0; i < sp_workload_get_n_phases (workload); i++)
    gtk_string_list_take (names, sp_workload_describe_phase (workload, i));

  self->is_syncing = TRUE;
  gtk_drop_down_set_model (self->phase, G_LIST_MODEL (names));
  sp_form_set_visible (self->form, GTK_WIDGET (self->phase), sp_workload_get_n_phases (workload) > 1);
  sp_form_set_visible (self->form, GTK_WIDGET (self->noc),
                       sp_target_n_nocs (sp_placement_get_target (placement)) > 1);
  show_overlay (self);
}

static void
option_changed_cb (SpViewOptions *self)
{
  SpOverlay overlay = {
    .link_colours = gtk_drop_down_get_selected (self->link_colours),
    .task_colours = gtk_drop_down_get_selected (self->task_colours),
    .phase = get_filter (self->phase),
    .noc = get_filter (self->noc),
  };

  if (self->is_syncing)
    return;

  for (guint bit = 0; bit < G_N_ELEMENTS (self->traffic); bit++)
    if (gtk_check_button_get_active (self->traffic[bit]))
      overlay.traffic |= 1U << bit;

  sp_view_state_set_overlay (self->state, &overlay);
}

static void
show_all_cb (SpViewOptions *self)
{
  SpOverlay overlay = SP_OVERLAY_DEFAULT;

  overlay.link_colours = sp_view_state_get_overlay (self->state)->link_colours;
  overlay.task_colours = sp_view_state_get_overlay (self->state)->task_colours;
  sp_view_state_set_overlay (self->state, &overlay);
}

static void
sp_view_options_dispose (GObject *object)
{
  SpViewOptions *self = SP_VIEW_OPTIONS (object);

  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_object (&self->state);
  g_clear_handle_id (&self->reopen_source, g_source_remove);

  G_OBJECT_CLASS (sp_view_options_parent_class)->dispose (object);
}

static void
sp_view_options_class_init (SpViewOptionsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sp_view_options_dispose;
}

/* A popover loses its grab when one inside it closes, after which no click elsewhere would close it. */
static gboolean
reopen_cb (gpointer user_data)
{
  SpViewOptions *self = user_data;
  GtkWidget *button = gtk_widget_get_parent (GTK_WIDGET (self));
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (button));

  self->reopen_source = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && GTK_IS_MENU_BUTTON (button))
    {
      gtk_menu_button_popdown (GTK_MENU_BUTTON (button));
      gtk_menu_button_popup (GTK_MENU_BUTTON (button));
      if (focus != NULL)
        gtk_widget_grab_focus (focus);
    }

  return G_SOURCE_REMOVE;
}

static void
list_closed_cb (SpViewOptions *self)
{
  if (self->reopen_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->reopen_source = g_idle_add (reopen_cb, self);
}

static GtkDropDown *
add_choice (SpViewOptions *self, const char *name, const char *const *choices)
{
  GtkDropDown *choice = sp_form_add_choice (self->form, name, choices);
  GtkWidget *list = gtk_widget_get_last_child (GTK_WIDGET (choice));

  if (GTK_IS_POPOVER (list))
    g_signal_connect_swapped (list, "closed", G_CALLBACK (list_closed_cb), self);
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (option_changed_cb), self);
  return choice;
}

static void
sp_view_options_init (SpViewOptions *self)
{
  self->form = sp_form_new ();
  g_object_set (self->form, "margin-start", 6, "margin-end", 6, "margin-top", 6, "margin-bottom", 6,
                "column-spacing", 18, NULL);

  sp_form_add_heading (self->form, _ ("Colour"));
  self->link_colours
      = add_choice (self, _ ("Links"), (const char *[]){ _ ("Utilisation"), _ ("Bytes"), NULL });
  self->task_colours
      = add_choice (self, _ ("Tasks"), (const char *[]){ _ ("Group"), _ ("Memory"), _ ("Traffic"), NULL });

  sp_form_add_heading (self->form, _ ("Traffic to Show"));
  self->phase = add_choice (self, _ ("Phase"), (const char *[]){ NULL });
  self->noc
      = add_choice (self, _ ("NoC"), (const char *[]){ _ ("Both NoCs"), _ ("NoC 0"), _ ("NoC 1"), NULL });
  for (guint bit = 0; bit < G_N_ELEMENTS (self->traffic); bit++)
    {
      self->traffic[bit] = sp_form_add_check (self->form, _ (traffic_labels[bit]));
      g_signal_connect_swapped (self->traffic[bit], "toggled", G_CALLBACK (option_changed_cb), self);
    }

  self->show_all = gtk_button_new_with_label (_ ("Show All Traffic"));
  g_signal_connect_swapped (self->show_all, "clicked", G_CALLBACK (show_all_cb), self);
  sp_form_add_line (self->form, self->show_all);

  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (self->form));
}

GtkWidget *
sp_view_options_new (SpViewState *state)
{
  SpViewOptions *self = g_object_new (SP_TYPE_VIEW_OPTIONS, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_swapped (state, "document-changed", G_CALLBACK (document_changed_cb), self);
  g_signal_connect_swapped (state, "overlay-changed", G_CALLBACK (show_overlay), self);
  document_changed_cb (self, SP_CHANGE_STRUCTURE);

  return GTK_WIDGET (self);
}
