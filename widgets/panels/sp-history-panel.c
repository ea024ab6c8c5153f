#include "widgets/panels/sp-history-panel.h"

#include <glib/gi18n.h>

#include "widgets/parts/sp-cost-row.h"
#include "widgets/parts/sp-row-model.h"

struct _SpHistoryPanel
{
  SpPanel parent_instance;

  SpRowModel *steps;
  GtkWidget *list;
};

G_DEFINE_FINAL_TYPE (SpHistoryPanel, sp_history_panel, SP_TYPE_PANEL)

/* In cycles, as steps may differ in their clocks. */
static void
show_row (GtkWidget *owner, guint column, guint step, GtkWidget *row)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (owner));
  gboolean has_traffic = !sp_workload_is_traffic_unknown (sp_document_get_workload (document));
  SpTimedCost before;
  SpTimedCost after;
  g_autofree char *cycles = NULL;

  /* The history may have shrunk while the panel was hidden. */
  if (step >= sp_document_get_n_steps (document))
    return;

  before = (SpTimedCost){ *sp_document_get_step_cost (document, step > 0 ? step - 1 : 0), 1 };
  after = (SpTimedCost){ *sp_document_get_step_cost (document, step), 1 };
  if (after.cost.is_pending)
    cycles = g_strdup (step == sp_document_get_step (document) ? _ ("pending") : _ ("not worked out"));
  else
    cycles = sp_figure_format_cycles (after.cost.cycles);

  sp_cost_row_show (row, step > 0 ? sp_document_get_step_label (document, step) : _ ("As opened"),
                    has_traffic ? cycles : _ ("no traffic"), &before, &after);
  gtk_widget_set_opacity (row, step > sp_document_get_step (document) ? 0.55 : 1);
}

static void
sp_history_panel_refresh (SpPanel *panel)
{
  SpHistoryPanel *self = SP_HISTORY_PANEL (panel);
  SpDocument *document = sp_panel_get_document (panel);
  g_autoptr (GtkBitset) present = gtk_bitset_new_range (sp_document_get_step (document), 1);

  sp_row_model_replace (self->steps, sp_document_get_n_steps (document));
  sp_row_model_set_selection (self->steps, present);
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", sp_document_get_step (document));
}

static void
select_cb (SpHistoryPanel *self, const GtkBitset *steps)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));

  if (gtk_bitset_get_size (steps) == 1)
    sp_document_go_to_step (document, gtk_bitset_get_minimum (steps));
}

static void
sp_history_panel_class_init (SpHistoryPanelClass *klass)
{
  SP_PANEL_CLASS (klass)->refresh = sp_history_panel_refresh;
  SP_PANEL_CLASS (klass)->shows_times = TRUE;
}

static void
sp_history_panel_init (SpHistoryPanel *self)
{
  self->steps = sp_row_model_new ();
  self->list = gtk_list_view_new (
      GTK_SELECTION_MODEL (self->steps),
      sp_row_model_new_factory (self->steps, sp_cost_row_new, show_row, GTK_WIDGET (self), 0));
  gtk_widget_add_css_class (self->list, "navigation-sidebar");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("History"),
                                  -1);
  g_signal_connect_swapped (self->steps, "select", G_CALLBACK (select_cb), self);

  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand",
                                                   TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GtkWidget *
sp_history_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_HISTORY_PANEL, state);
}
