#include "widgets/tables/sp-table.h"

#include <glib/gi18n.h>

#include "widgets/parts/sp-figures.h"
#include "widgets/parts/sp-row-model.h"

/* Where the view goes when the next rows arrive. */
typedef enum
{
  SCROLL_NOWHERE,
  SCROLL_TO_TOP,
  SCROLL_TO_SELECTION,
} Scroll;

struct _SpTable
{
  SpPanel parent_instance;

  GtkStack *stack;
  GtkColumnView *view;
  GtkLabel *empty_label;

  const SpRowKind *kind;
  SpRowModel *model;
  SpRows *rows; /* those on show, or NULL */

  char *filter;
  gboolean only_selection;
  gboolean is_selecting; /* the selection is changing because of a click here */
  Scroll scroll;
  int compared_column;
};

static guint rows_changed_signal;

G_DEFINE_FINAL_TYPE (SpTable, sp_table, SP_TYPE_PANEL)

static SpViewState *
get_state (SpTable *self)
{
  return sp_panel_get_state (SP_PANEL (self));
}

/* GTK 4.8 does not say which column a view is sorted by. So each column's sorter owns up when it is asked,
 * and always answers "smaller": the view's sorter asks the sorted column, and inverts that if it descends. */
static int
own_up (gconstpointer a, gconstpointer b, gpointer column)
{
  SpTable *self = SP_TABLE ((gpointer) a);

  self->compared_column = GPOINTER_TO_INT (column);
  return -1;
}

SpRows *
sp_table_new_rows (SpTable *self)
{
  SpRowQuery query = { self->filter, self->only_selection };

  self->compared_column = -1;
  query.is_descending
      = gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self, self->view) == GTK_ORDERING_LARGER;
  query.sort_column = self->compared_column;

  return sp_rows_new (self->kind, get_state (self), &query);
}

/* Rows stay on show until their successors are ready, but may no longer name the same things. */
static gboolean
has_current_rows (SpTable *self)
{
  const SpPlacement *placement = sp_document_get_placement (sp_panel_get_document (SP_PANEL (self)));

  return self->rows != NULL
         && sp_placement_get_workload (self->rows->source.placement) == sp_placement_get_workload (placement)
         && sp_placement_get_target (self->rows->source.placement) == sp_placement_get_target (placement);
}

static void
scroll_to (SpTable *self, guint position)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child) && position < sp_table_get_n_rows (self))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", position);
}

/* Returns the first selected position, or G_MAXUINT. */
static guint
show_selection (SpTable *self)
{
  g_autoptr (GtkBitset) positions = gtk_bitset_new_empty ();
  SpViewState *state = get_state (self);
  guint n_rows = has_current_rows (self) ? self->rows->ids->len : 0;

  for (guint i = 0; i < n_rows; i++)
    if (self->kind->is_selected (&self->rows->source, g_array_index (self->rows->ids, guint32, i), state))
      gtk_bitset_add (positions, i);

  sp_row_model_set_selection (self->model, positions);
  return gtk_bitset_get_minimum (positions);
}

static void
selection_changed_cb (SpTable *self)
{
  /* Narrowing to a row as it is clicked would take its neighbours away. */
  if (self->is_selecting)
    return;

  if (self->only_selection || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      self->scroll = SCROLL_TO_SELECTION;
      sp_panel_invalidate (SP_PANEL (self));
    }
  else
    scroll_to (self, show_selection (self));
}

static void
select_cb (SpTable *self, const GtkBitset *wanted)
{
  g_autoptr (GtkBitset) positions = gtk_bitset_copy (wanted);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  GtkBitsetIter iter;
  guint position;

  if (!has_current_rows (self))
    return;

  if (!self->kind->selects_many && gtk_bitset_get_size (positions) > 1)
    {
      g_autoptr (GtkBitset) old = gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->model));

      gtk_bitset_subtract (positions, old);
      gtk_bitset_remove_range_closed (positions, gtk_bitset_get_minimum (positions) + 1, G_MAXUINT);
    }

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    g_array_append_val (ids, g_array_index (self->rows->ids, guint32, position));

  self->is_selecting = TRUE;
  if (ids->len > 0)
    self->kind->select (&self->rows->source, (const guint32 *) ids->data, ids->len, get_state (self));
  else
    sp_view_state_select (get_state (self), NULL, 0);
  self->is_selecting = FALSE;

  sp_row_model_set_selection (self->model, positions);
}

static void
activate_cb (SpTable *self)
{
  sp_view_state_reveal (get_state (self));
}

static const char *
explain_empty (const SpRows *rows)
{
  if (rows->n_unfiltered > 0)
    return _ ("No row matches the filter");

  if (rows->source.is_selected != NULL)
    return _ ("No row concerns the selection");

  return rows->kind->explain_empty (&rows->source);
}

static void
show_columns (SpTable *self)
{
  for (guint i = 0; i < self->kind->n_columns; i++)
    {
      g_autoptr (GtkColumnViewColumn) column
          = g_list_model_get_item (gtk_column_view_get_columns (self->view), i);
      const SpColumn *about = &self->kind->columns[i];

      gtk_column_view_column_set_visible (column, about->applies == NULL
                                                      || about->applies (self->rows->source.placement));
    }
}

static void
sp_table_finish (SpPanel *panel, GTask *task)
{
  SpTable *self = SP_TABLE (panel);
  guint first_selected;

  g_clear_pointer (&self->rows, sp_rows_unref);
  self->rows = sp_rows_ref (g_task_get_task_data (task));

  show_columns (self);
  sp_row_model_replace (self->model, self->rows->ids->len);
  gtk_label_set_text (self->empty_label, explain_empty (self->rows));
  gtk_stack_set_visible_child_name (self->stack, self->rows->ids->len > 0 ? "rows" : "empty");

  first_selected = show_selection (self);
  if (self->scroll != SCROLL_NOWHERE)
    scroll_to (self, self->scroll == SCROLL_TO_SELECTION ? first_selected : 0);
  self->scroll = SCROLL_NOWHERE;

  g_signal_emit (self, rows_changed_signal, 0);
}

static void
find_in_thread (GTask *task, gpointer source, gpointer rows, GCancellable *cancellable)
{
  sp_rows_find (rows, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
sp_table_refresh (SpPanel *panel)
{
  sp_panel_run (panel, find_in_thread, sp_table_new_rows (SP_TABLE (panel)), (GDestroyNotify) sp_rows_unref);
}

static void
start_from_top (SpTable *self)
{
  self->scroll = SCROLL_TO_TOP;
  sp_panel_invalidate (SP_PANEL (self));
}

void
sp_table_set_filter (SpTable *self, const char *text, gboolean only_selection)
{
  g_free (self->filter);
  self->filter = g_strdup (text);
  self->only_selection = only_selection;
  start_from_top (self);
}

guint
sp_table_get_n_rows (SpTable *self)
{
  return self->rows != NULL ? self->rows->ids->len : 0;
}

static gboolean
query_tooltip_cb (GtkInscription *cell, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const char *text = gtk_inscription_get_text (cell);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && g_utf8_strlen (text, -1) > gtk_inscription_get_min_chars (cell);
}

static GtkWidget *
setup_cell (GtkWidget *owner, guint column)
{
  const SpColumn *about = &SP_TABLE (owner)->kind->columns[column];
  GtkInscription *cell = sp_figure_new (about->n_chars);

  if (about->get_text != NULL)
    {
      g_object_set (cell, "xalign", 0.0, "has-tooltip", TRUE, NULL);
      g_signal_connect (cell, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
    }

  return GTK_WIDGET (cell);
}

static void
show_cell (GtkWidget *owner, guint column, guint position, GtkWidget *cell)
{
  SpTable *self = SP_TABLE (owner);

  /* A column that appears along with new rows is also asked for those that are about to go. */
  if (position < sp_table_get_n_rows (self))
    sp_figure_take_text (GTK_INSCRIPTION (cell), sp_rows_format_cell (self->rows, position, column));
}

/* Numbers are at the end of their cells, so their heading goes there too, with its arrow before it. */
static void
align_last_heading (SpTable *self)
{
  GtkWidget *heading = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->view)));
  GtkWidget *box = heading != NULL ? gtk_widget_get_first_child (heading) : NULL;

  /* GTK has no call for this, so a later one may be left as it is. */
  if (GTK_IS_BOX (box))
    gtk_widget_set_direction (
        box, gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL ? GTK_TEXT_DIR_LTR : GTK_TEXT_DIR_RTL);
}

static void
add_column (SpTable *self, int index)
{
  const SpColumn *about = &self->kind->columns[index];
  GtkListItemFactory *factory
      = sp_row_model_new_factory (self->model, setup_cell, show_cell, GTK_WIDGET (self), index);
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (about->title), factory);
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (own_up, GINT_TO_POINTER (index), NULL));

  g_object_set (column, "sorter", sorter, "resizable", TRUE, "expand", about->unit == SP_UNIT_PROSE, NULL);
  gtk_column_view_append_column (self->view, column);
  if (about->get_text == NULL)
    align_last_heading (self);

  if (index == self->kind->largest_first)
    gtk_column_view_sort_by_column (self->view, column, GTK_SORT_DESCENDING);
}

static void
sp_table_finalize (GObject *object)
{
  SpTable *self = SP_TABLE (object);

  g_clear_pointer (&self->rows, sp_rows_unref);
  g_object_unref (self->model);
  g_free (self->filter);

  G_OBJECT_CLASS (sp_table_parent_class)->finalize (object);
}

static void
sp_table_class_init (SpTableClass *klass)
{
  static const char *const stale_signals[] = { "overlay-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_table_finalize;
  SP_PANEL_CLASS (klass)->refresh = sp_table_refresh;
  SP_PANEL_CLASS (klass)->shows_times = TRUE;
  SP_PANEL_CLASS (klass)->finish = sp_table_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  rows_changed_signal
      = g_signal_new ("rows-changed", SP_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, SP_TABLE_RESOURCE ("sp-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpTable, stack);
  gtk_widget_class_bind_template_child (widget_class, SpTable, view);
  gtk_widget_class_bind_template_child (widget_class, SpTable, empty_label);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
sp_table_init (SpTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->filter = g_strdup ("");
  self->model = sp_row_model_new ();
  g_signal_connect_swapped (self->model, "select", G_CALLBACK (select_cb), self);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->model));
}

GtkWidget *
sp_table_new (SpViewState *state, const SpRowKind *kind)
{
  SpTable *self = SP_TABLE (sp_panel_new (SP_TYPE_TABLE, state));

  self->kind = kind;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (kind->title),
                                  -1);
  for (int i = 0; i < (int) kind->n_columns; i++)
    add_column (self, i);

  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed", G_CALLBACK (start_from_top),
                           self, G_CONNECT_SWAPPED);
  sp_panel_watch (SP_PANEL (self), "selection-changed", G_CALLBACK (selection_changed_cb));
  if (kind->needs_problems)
    sp_panel_watch (SP_PANEL (self), "problems-changed", G_CALLBACK (sp_panel_invalidate_after_proposal));

  return GTK_WIDGET (self);
}
