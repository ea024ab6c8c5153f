#include "widgets/panels/artifact/sp-artifact-tree.h"

#include "widgets/parts/sp-figures.h"
#include "widgets/parts/sp-panel.h"

/* Folds are restored only among so many siblings, so that a long list is never described in full. */
#define MAX_ROWS_RESTORED 64

struct _SpArtifactTree
{
  AdwBin parent_instance;

  GtkSingleSelection *selection;
  GHashTable *folds; /* from a row's path to whether it is open, where the user has chosen */
  gboolean is_rebuilding;
};

G_DEFINE_FINAL_TYPE (SpArtifactTree, sp_artifact_tree, ADW_TYPE_BIN)

static guint row_chosen_signal;

static char *
dup_path (GtkTreeListRow *row)
{
  g_autoptr (GtkTreeListRow) parent = gtk_tree_list_row_get_parent (row);
  g_autoptr (SpOutline) outline = gtk_tree_list_row_get_item (row);
  g_autofree char *above = parent != NULL ? dup_path (parent) : NULL;

  return g_strconcat (sp_outline_get_title (outline), "\n", above, NULL);
}

static GListModel *
list_children (gpointer outline, gpointer user_data)
{
  return g_list_model_get_n_items (outline) > 0 ? g_object_ref (outline) : NULL;
}

static void
restore_fold (SpArtifactTree *self, GtkTreeListRow *row)
{
  g_autoptr (SpOutline) outline = gtk_tree_list_row_get_item (row);
  g_autofree char *path = dup_path (row);
  gpointer is_open = GINT_TO_POINTER (sp_outline_starts_open (outline));

  g_hash_table_lookup_extended (self->folds, path, NULL, &is_open);
  if (is_open == NULL)
    return;

  gtk_tree_list_row_set_expanded (row, TRUE);
  for (guint i = 0; i < MIN (g_list_model_get_n_items (G_LIST_MODEL (outline)), MAX_ROWS_RESTORED); i++)
    {
      g_autoptr (GtkTreeListRow) child = gtk_tree_list_row_get_child_row (row, i);

      restore_fold (self, child);
    }
}

static void
expanded_cb (SpArtifactTree *self, GParamSpec *pspec, GtkTreeListRow *row)
{
  g_autoptr (SpOutline) outline = gtk_tree_list_row_get_item (row);

  /* A row that has left the model has no item. */
  if (!self->is_rebuilding && outline != NULL)
    g_hash_table_insert (self->folds, dup_path (row), GINT_TO_POINTER (gtk_tree_list_row_get_expanded (row)));
}

static void
choose (SpArtifactTree *self, GtkTreeListRow *row)
{
  g_autoptr (SpOutline) outline = row != NULL ? gtk_tree_list_row_get_item (row) : NULL;

  if (outline != NULL && !self->is_rebuilding)
    g_signal_emit (self, row_chosen_signal, 0, outline);
}

static void
selected_cb (SpArtifactTree *self)
{
  choose (self, gtk_single_selection_get_selected_item (self->selection));
}

static void
activate_cb (SpArtifactTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
  choose (self, row);
}

static GtkWidget *
add_label (GtkWidget *box)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

/* A topic unfolds at a click anywhere on it. A row under one is more often clicked to be lit. */
static void
clicked_cb (GtkTreeExpander *expander)
{
  GtkTreeListRow *row = gtk_tree_expander_get_list_row (expander);

  if (row != NULL && gtk_tree_list_row_get_depth (row) == 0)
    gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

static void
setup_cb (SpArtifactTree *self, GtkListItem *item)
{
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, NULL);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *expander = g_object_new (GTK_TYPE_TREE_EXPANDER, "child", lines, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_box_append (GTK_BOX (lines), line);
  g_object_set (add_label (line), "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (add_label (line), "value");
  g_object_set (add_label (lines), "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                (const char *[]){ "caption", "dim-label", NULL }, NULL);
  sp_label_explain_ellipsis (gtk_widget_get_first_child (line));
  g_signal_connect_swapped (click, "released", G_CALLBACK (clicked_cb), expander);
  gtk_widget_add_controller (lines, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, expander);
}

static void
show_text (GtkWidget *label, const char *text)
{
  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_visible (label, *text != '\0');
}

static void
bind_cb (SpArtifactTree *self, GtkListItem *item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (item));
  GtkWidget *lines = gtk_tree_expander_get_child (expander);
  GtkWidget *line = gtk_widget_get_first_child (lines);
  GtkTreeListRow *row = gtk_list_item_get_item (item);
  g_autoptr (SpOutline) outline = gtk_tree_list_row_get_item (row);
  const char *classes[] = { gtk_tree_list_row_get_depth (row) == 0 ? "topic" : "entry",
                            sp_outline_is_warning (outline) ? "doubtful" : NULL, NULL };

  gtk_tree_expander_set_list_row (expander, row);
  gtk_widget_set_css_classes (line, classes);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (line)), sp_outline_get_title (outline));
  show_text (gtk_widget_get_last_child (line), sp_outline_get_value (outline));
  show_text (gtk_widget_get_last_child (lines), sp_outline_get_detail (outline));
  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  sp_outline_get_title (outline), -1);
  g_signal_connect_object (row, "notify::expanded", G_CALLBACK (expanded_cb), self, G_CONNECT_SWAPPED);
}

static void
unbind_cb (SpArtifactTree *self, GtkListItem *item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (item));

  g_signal_handlers_disconnect_by_data (gtk_tree_expander_get_list_row (expander), self);
  gtk_tree_expander_set_list_row (expander, NULL);
}

static void
sp_artifact_tree_dispose (GObject *object)
{
  SP_ARTIFACT_TREE (object)->is_rebuilding = TRUE;

  G_OBJECT_CLASS (sp_artifact_tree_parent_class)->dispose (object);
}

static void
sp_artifact_tree_finalize (GObject *object)
{
  g_hash_table_unref (SP_ARTIFACT_TREE (object)->folds);

  G_OBJECT_CLASS (sp_artifact_tree_parent_class)->finalize (object);
}

static void
sp_artifact_tree_class_init (SpArtifactTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_artifact_tree_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_artifact_tree_finalize;
  row_chosen_signal = g_signal_new ("row-chosen", SP_TYPE_ARTIFACT_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, SP_TYPE_OUTLINE);

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-artifact-tree.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpArtifactTree, selection);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_cb);
}

static void
sp_artifact_tree_init (SpArtifactTree *self)
{
  self->folds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_artifact_tree_set_outline (SpArtifactTree *self, SpOutline *outline)
{
  g_autoptr (GtkTreeListModel) rows = NULL;

  self->is_rebuilding = TRUE;
  if (outline != NULL)
    rows = gtk_tree_list_model_new (G_LIST_MODEL (g_object_ref (outline)), FALSE, FALSE, list_children, NULL,
                                    NULL);
  for (guint i = 0; outline != NULL && i < g_list_model_get_n_items (G_LIST_MODEL (outline)); i++)
    {
      g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_child_row (rows, i);

      restore_fold (self, row);
    }
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
  self->is_rebuilding = FALSE;
}

void
sp_artifact_tree_unselect (SpArtifactTree *self)
{
  gtk_single_selection_set_selected (self->selection, GTK_INVALID_LIST_POSITION);
}
