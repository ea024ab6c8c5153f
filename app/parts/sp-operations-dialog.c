#include "app/parts/sp-operations-dialog.h"

#include <glib/gi18n.h>

#include "app/parts/sp-operation-row.h"

static const struct
{
  const char *title;
  float alignment;
  int width; /* in characters */
} columns[] = {
  [SP_OPERATION_ID] = { N_ ("ID"), 0, 8 },
  [SP_OPERATION_NAME] = { N_ ("Name"), 0, 16 },
  [SP_OPERATION_MEASURED] = { N_ ("Measured"), 1, 9 },
  [SP_OPERATION_ESTIMATED] = { N_ ("Estimated"), 1, 9 },
};

struct _SpOperationsDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkColumnView *view;

  GListStore *rows; /* SpOperationRow, in the order that they ran */
  SpTarget *target;
  GCancellable *cancellable;
  guint n_started;
};

G_DEFINE_FINAL_TYPE (SpOperationsDialog, sp_operations_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static void estimate_next (SpOperationsDialog *self);

static void
estimated_cb (SpOperationsDialog *self)
{
  GListModel *list = gtk_column_view_get_columns (self->view);

  for (SpOperationField field = SP_OPERATION_MEASURED; field <= SP_OPERATION_ESTIMATED; field++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (list, field);

      gtk_sorter_changed (gtk_column_view_column_get_sorter (column), GTK_SORTER_CHANGE_DIFFERENT);
    }

  estimate_next (self);
}

/* One at a time, since each holds a whole trace in memory. */
static void
estimate_next (SpOperationsDialog *self)
{
  g_autoptr (SpOperationRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), self->n_started++);

  if (row == NULL)
    return;

  g_signal_connect_object (row, "notify::estimated", G_CALLBACK (estimated_cb), self, G_CONNECT_SWAPPED);
  sp_operation_row_estimate (row, self->target, self->cancellable);
}

static void
activate_cb (SpOperationsDialog *self, guint position)
{
  g_autoptr (SpOperationRow) row
      = g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (self->view)), position);

  g_signal_emit (self, chosen_signal, 0, sp_operation_row_get_file (row));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
open_cb (SpOperationsDialog *self)
{
  activate_cb (self, gtk_single_selection_get_selected (
                         GTK_SINGLE_SELECTION (gtk_column_view_get_model (self->view))));
}

static void
bind_field (GtkListItem *item, SpOperationField field, GtkWidget *cell, const char *property)
{
  GtkExpression *row = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind (
      gtk_property_expression_new (SP_TYPE_OPERATION_ROW, row, sp_operation_field_get_property (field)), cell,
      property, item);
}

static void
set_up_cell_cb (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  SpOperationField field = GPOINTER_TO_UINT (column);
  GtkWidget *cell = g_object_new (GTK_TYPE_LABEL, "xalign", columns[field].alignment, "width-chars",
                                  columns[field].width, "max-width-chars", columns[field].width, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);

  gtk_widget_add_css_class (cell, "numeric");
  bind_field (item, field, cell, "label");
  bind_field (item, field < SP_OPERATION_MEASURED ? field : SP_OPERATION_FAILURE, cell, "tooltip-text");
  gtk_list_item_set_child (item, cell);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer column)
{
  return gtk_ordering_from_cmpfunc (
      sp_operation_row_compare ((SpOperationRow *) a, (SpOperationRow *) b, GPOINTER_TO_UINT (column)));
}

static void
add_column (SpOperationsDialog *self, SpOperationField field)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkSorter) sorter
      = GTK_SORTER (gtk_custom_sorter_new (compare_rows, GUINT_TO_POINTER (field), NULL));
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns[field].title), factory);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell_cb), GUINT_TO_POINTER (field));
  g_object_set (column, "sorter", sorter, "expand", field == SP_OPERATION_NAME, NULL);
  gtk_column_view_append_column (self->view, column);
}

GtkWindow *
sp_operations_dialog_new (GtkWindow *parent, const char *folder_name, GPtrArray *operations, SpTarget *target)
{
  SpOperationsDialog *self = g_object_new (SP_TYPE_OPERATIONS_DIALOG, "transient-for", parent, NULL);
  g_autoptr (GtkSingleSelection) selection = NULL;

  self->target = target != NULL ? sp_target_ref (target) : NULL;
  adw_window_title_set_subtitle (self->heading, folder_name);
  for (guint i = 0; i < operations->len; i++)
    {
      g_autoptr (SpOperationRow) row = sp_operation_row_new (operations, i);

      g_list_store_append (self->rows, row);
    }

  selection = gtk_single_selection_new (G_LIST_MODEL (gtk_sort_list_model_new (
      g_object_ref (G_LIST_MODEL (self->rows)), g_object_ref (gtk_column_view_get_sorter (self->view)))));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  estimate_next (self);
  return GTK_WINDOW (self);
}

static void
sp_operations_dialog_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_operations_dialog_parent_class)->map (widget);

  /* The rows follow the headings, and exist only now. */
  gtk_widget_child_focus (gtk_widget_get_last_child (GTK_WIDGET (SP_OPERATIONS_DIALOG (widget)->view)),
                          GTK_DIR_TAB_FORWARD);
}

static void
sp_operations_dialog_dispose (GObject *object)
{
  SpOperationsDialog *self = SP_OPERATIONS_DIALOG (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->target, sp_target_unref);

  G_OBJECT_CLASS (sp_operations_dialog_parent_class)->dispose (object);
}

static void
sp_operations_dialog_class_init (SpOperationsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_operations_dialog_dispose;
  widget_class->map = sp_operations_dialog_map;

  chosen_signal = g_signal_new ("chosen", SP_TYPE_OPERATIONS_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_FILE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/siteplan/Siteplan/sp-operations-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SpOperationsDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SpOperationsDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, open_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sp_operations_dialog_init (SpOperationsDialog *self)
{
  self->rows = g_list_store_new (SP_TYPE_OPERATION_ROW);
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  for (SpOperationField field = 0; field < G_N_ELEMENTS (columns); field++)
    add_column (self, field);
}
