#include "widgets/panels/sweep/sp-sweep-results.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/panels/sweep/sp-sweep-plot.h"

#define TABLE_HEIGHT 150

/* A key's column is FIRST_KEY and its index. */
enum
{
  TOKENS,
  TIME,
  REASON,
  FIRST_KEY,
};

struct _SpSweepResults
{
  AdwBin parent_instance;

  SpSweep *sweep;
  SpSweepPlot *plot;
  GtkSingleSelection *selection; /* a position is a row */
};

G_DEFINE_FINAL_TYPE (SpSweepResults, sp_sweep_results, ADW_TYPE_BIN)

static guint chosen_signal;

static char *
describe_cell (SpSweep *sweep, guint row, guint column)
{
  double tokens = sp_sweep_get_tokens_per_second (sweep, row);
  double seconds = sp_sweep_get_seconds (sweep, row);
  const char *error = sp_sweep_get_error (sweep, row);

  switch (column)
    {
    case TOKENS:
      return isnan (tokens) ? g_strdup ("—") : g_strdup_printf ("%.1f", tokens);
    case TIME:
      return isnan (seconds) ? g_strdup ("—") : sp_format_time (seconds * 1e9, 1);
    case REASON:
      return g_strdup (error != NULL ? error : sp_sweep_get_figure (sweep, row, "bottleneck"));
    default:
      return g_strdup (sp_sweep_get_value (sweep, row, column - FIRST_KEY));
    }
}

static void
bind_cell_cb (GtkListItemFactory *factory, GtkListItem *item, SpSweep *sweep)
{
  guint column = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (factory), "column"));
  guint row = gtk_list_item_get_position (item);
  g_autofree char *text = describe_cell (sweep, row, column);
  GtkWidget *cell
      = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", column < REASON ? 1.0 : 0.0, "ellipsize",
                      PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "max-width-chars", 24, NULL);

  gtk_widget_add_css_class (cell, "numeric");
  if (column >= REASON)
    gtk_widget_set_tooltip_text (cell, text);
  if (column == REASON && sp_sweep_get_error (sweep, row) != NULL)
    gtk_widget_add_css_class (cell, "error");
  gtk_list_item_set_child (item, cell);
}

static void
add_column (SpSweepResults *self, GtkColumnView *view, const char *title, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);

  g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (index));
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cell_cb), self->sweep, G_CONNECT_DEFAULT);
  gtk_column_view_column_set_expand (column, index == REASON);
  gtk_column_view_append_column (view, column);
}

static void
choose (SpSweepResults *self, guint row)
{
  gtk_single_selection_set_selected (self->selection, row);
  g_signal_emit (self, chosen_signal, 0, row);
}

static void
selected_cb (SpSweepResults *self)
{
  sp_sweep_plot_mark (self->plot, gtk_single_selection_get_selected (self->selection));
}

static GtkWidget *
new_table (SpSweepResults *self)
{
  GtkStringList *rows = gtk_string_list_new (NULL);
  GtkColumnView *view;

  for (guint row = 0; row < sp_sweep_get_n_rows (self->sweep); row++)
    gtk_string_list_append (rows, "");

  self->selection = gtk_single_selection_new (G_LIST_MODEL (rows));
  view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  gtk_column_view_set_reorderable (view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (view), "data-table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Combinations"),
                                  -1);

  for (guint key = 0; key < sp_sweep_get_n_keys (self->sweep); key++)
    add_column (self, view, sp_sweep_get_key (self->sweep, key), FIRST_KEY + key);
  if (sp_plot_has_tokens (sp_sweep_plot_get_plot (self->plot)))
    add_column (self, view, _ ("Tokens/s per User"), TOKENS);
  add_column (self, view, _ ("Estimated Time"), TIME);
  add_column (self, view, _ ("Bottleneck or Error"), REASON);

  g_signal_connect_swapped (view, "activate", G_CALLBACK (choose), self);
  g_signal_connect_swapped (self->selection, "notify::selected", G_CALLBACK (selected_cb), self);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height", TABLE_HEIGHT, NULL);
}

GtkWidget *
sp_sweep_results_new (SpSweep *sweep)
{
  SpSweepResults *self = g_object_new (SP_TYPE_SWEEP_RESULTS, NULL);
  GtkWidget *table;

  self->sweep = g_object_ref (sweep);
  self->plot = sp_sweep_plot_new (sweep);
  table = new_table (self);
  selected_cb (self);
  g_signal_connect_swapped (self->plot, "chosen", G_CALLBACK (choose), self);

  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                                   self->plot, "end-child", table, "shrink-start-child", FALSE,
                                   "shrink-end-child", FALSE, "resize-end-child", FALSE, NULL));
  return GTK_WIDGET (self);
}

static void
sp_sweep_results_dispose (GObject *object)
{
  SpSweepResults *self = SP_SWEEP_RESULTS (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->selection), self);
  g_clear_object (&self->sweep);

  G_OBJECT_CLASS (sp_sweep_results_parent_class)->dispose (object);
}

static void
sp_sweep_results_class_init (SpSweepResultsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sp_sweep_results_dispose;

  chosen_signal = g_signal_new ("chosen", SP_TYPE_SWEEP_RESULTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
sp_sweep_results_init (SpSweepResults *self)
{
}
