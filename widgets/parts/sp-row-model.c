#include "widgets/parts/sp-row-model.h"

struct _SpRowModel
{
  GObject parent_instance;

  guint n_rows;
  GtkBitset *selection;
};

/* What a factory needs to make and fill its items. */
typedef struct
{
  SpRowModel *model;
  SpRowSetupFunc setup;
  SpRowShowFunc show;
  GtkWidget *owner;
  guint column;
  GHashTable *bound_items; /* GtkListItem */
} Filler;

static guint replaced_signal;
static guint select_signal;

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SpRowModel,
                               sp_row_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return SP_ROW_MODEL (model)->n_rows;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < SP_ROW_MODEL (model)->n_rows ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (SP_ROW_MODEL (model)->selection, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (SP_ROW_MODEL (model)->selection);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  SpRowModel *self = SP_ROW_MODEL (model);
  g_autoptr (GtkBitset) wanted = gtk_bitset_copy (self->selection);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);

  gtk_bitset_intersect (added, mask);
  gtk_bitset_subtract (wanted, mask);
  gtk_bitset_union (wanted, added);
  gtk_bitset_remove_range_closed (wanted, self->n_rows, G_MAXUINT);
  g_signal_emit (self, select_signal, 0, wanted);

  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

static void
sp_row_model_finalize (GObject *object)
{
  gtk_bitset_unref (SP_ROW_MODEL (object)->selection);

  G_OBJECT_CLASS (sp_row_model_parent_class)->finalize (object);
}

static void
sp_row_model_class_init (SpRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_row_model_finalize;

  replaced_signal
      = g_signal_new ("replaced", SP_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  select_signal = g_signal_new ("select", SP_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, GTK_TYPE_BITSET);
}

static void
sp_row_model_init (SpRowModel *self)
{
  self->selection = gtk_bitset_new_empty ();
}

SpRowModel *
sp_row_model_new (void)
{
  return g_object_new (SP_TYPE_ROW_MODEL, NULL);
}

void
sp_row_model_replace (SpRowModel *self, guint n_rows)
{
  guint n_kept = MIN (n_rows, self->n_rows);
  guint n_removed = self->n_rows - n_kept;

  self->n_rows = n_rows;
  gtk_bitset_remove_range_closed (self->selection, n_rows, G_MAXUINT);

  /* Never a removal and an addition at once: a view answers that by asking for every item. */
  if (n_removed > 0 || n_rows > n_kept)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_removed, n_rows - n_kept);

  g_signal_emit (self, replaced_signal, 0);
}

void
sp_row_model_set_selection (SpRowModel *self, const GtkBitset *positions)
{
  gtk_bitset_unref (self->selection);
  self->selection = gtk_bitset_copy (positions);

  if (self->n_rows > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->n_rows);
}

static void
setup_cb (Filler *filler, GtkListItem *item)
{
  gtk_list_item_set_child (item, filler->setup (filler->owner, filler->column));
}

static void
show_item (const Filler *filler, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);

  if (position < filler->model->n_rows)
    filler->show (filler->owner, filler->column, position, gtk_list_item_get_child (item));
}

static void
bind_cb (Filler *filler, GtkListItem *item)
{
  g_hash_table_add (filler->bound_items, item);
  show_item (filler, item);
}

static void
unbind_cb (Filler *filler, GtkListItem *item)
{
  g_hash_table_remove (filler->bound_items, item);
}

static void
replaced_cb (Filler *filler)
{
  g_autoptr (GList) items = g_hash_table_get_keys (filler->bound_items);

  for (const GList *link = items; link != NULL; link = link->next)
    show_item (filler, link->data);
}

static void
filler_free (Filler *filler)
{
  g_signal_handlers_disconnect_by_data (filler->model, filler);
  g_object_unref (filler->model);
  g_hash_table_unref (filler->bound_items);
  g_free (filler);
}

GtkListItemFactory *
sp_row_model_new_factory (SpRowModel *self,
                          SpRowSetupFunc setup,
                          SpRowShowFunc show,
                          GtkWidget *owner,
                          guint column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Filler *filler = g_new (Filler, 1);

  *filler = (Filler){ g_object_ref (self), setup, show, owner, column, g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (factory), "filler", filler, (GDestroyNotify) filler_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), filler);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), filler);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), filler);
  g_signal_connect_swapped (self, "replaced", G_CALLBACK (replaced_cb), filler);

  return factory;
}
