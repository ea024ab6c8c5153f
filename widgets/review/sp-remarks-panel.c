#include "widgets/review/sp-remarks-panel.h"

#include <glib/gi18n.h>

#include "model/document/sp-remark-topic.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/parts/sp-row-model.h"

#define LONGEST_TEXT 2000 /* characters in a row; the prompt and the report have the rest */

struct _SpRemarksPanel
{
  SpPanel parent_instance;

  GtkWidget *invitation;
  GtkListView *list;
  SpRowModel *rows;
};

G_DEFINE_FINAL_TYPE (SpRemarksPanel, sp_remarks_panel, SP_TYPE_PANEL)

/* NULL if the list has shrunk while the panel was hidden. */
static const SpRemark *
find_remark (SpPanel *panel, guint index)
{
  const GPtrArray *remarks = sp_document_get_remarks (sp_panel_get_document (panel));

  return index < remarks->len ? sp_remarks_get (remarks, index) : NULL;
}

static GtkWidget *
new_button (const char *icon_name, const char *label, const char *action)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon_name);

  g_object_set (button, "tooltip-text", label, "valign", GTK_ALIGN_START, "has-frame", FALSE,
                "focus-on-click", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", G_MAXUINT32);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

static GtkWidget *
new_row (GtkWidget *owner, guint column)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *topic = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);
  GtkWidget *text = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);

  gtk_widget_set_css_classes (topic, (const char *[]){ "caption", "dim-label", NULL });
  sp_label_explain_ellipsis (topic);
  gtk_grid_attach (grid, topic, 0, 0, 1, 1);
  gtk_grid_attach (grid, text, 0, 1, 1, 1);
  gtk_grid_attach (grid, new_button ("document-edit-symbolic", _ ("Change the Remark"), "win.edit-remark"), 1,
                   0, 1, 2);
  gtk_grid_attach (grid, new_button ("user-trash-symbolic", _ ("Delete the Remark"), "win.delete-remark"), 2,
                   0, 1, 2);
  return GTK_WIDGET (grid);
}

static void
show_row (GtkWidget *owner, guint column, guint index, GtkWidget *row)
{
  const SpRemark *remark = find_remark (SP_PANEL (owner), index);
  GtkGrid *grid = GTK_GRID (row);

  if (remark == NULL)
    return;

  g_autofree char *topic = sp_remark_describe_topic (
      remark, sp_document_get_placement (sp_panel_get_document (SP_PANEL (owner))));
  g_autofree char *start
      = g_utf8_substring (remark->text, 0, MIN (g_utf8_strlen (remark->text, -1), LONGEST_TEXT));
  g_autofree char *text = g_strconcat (start, strlen (start) < strlen (remark->text) ? "…" : "", NULL);

  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 0)), topic);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 1)), text);
  for (int button = 1; button <= 2; button++)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (gtk_grid_get_child_at (grid, button, 0)), "u", index);
}

static void
select_cb (SpRemarksPanel *self, const GtkBitset *rows)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (self));
  SpDocument *document = sp_view_state_get_document (state);
  const SpRemark *remark
      = gtk_bitset_get_size (rows) == 1 ? find_remark (SP_PANEL (self), gtk_bitset_get_minimum (rows)) : NULL;

  if (remark == NULL)
    return;

  g_autoptr (GArray) tasks = sp_remark_list_tasks (remark, sp_document_get_workload (document), G_MAXUINT);
  guint32 resource = sp_remark_find_resource (remark, sp_document_get_target (document));

  if (resource != SP_NO_RESOURCE)
    sp_view_state_set_focus (state, (SpFocus){ SP_FOCUS_RESOURCE, resource });
  else
    sp_view_state_select (state, (const SpTaskId *) tasks->data, tasks->len);

  sp_view_state_reveal (state);
  sp_row_model_set_selection (self->rows, rows);
}

static void
unselect (SpRemarksPanel *self)
{
  g_autoptr (GtkBitset) none = gtk_bitset_new_empty ();

  sp_row_model_set_selection (self->rows, none);
}

static void
sp_remarks_panel_refresh (SpPanel *panel)
{
  SpRemarksPanel *self = SP_REMARKS_PANEL (panel);
  guint n_remarks = sp_document_get_remarks (sp_panel_get_document (panel))->len;

  gtk_widget_set_visible (self->invitation, n_remarks == 0);
  unselect (self);
  sp_row_model_replace (self->rows, n_remarks);
}

static void
sp_remarks_panel_class_init (SpRemarksPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_remarks_panel_refresh;

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-remarks-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpRemarksPanel, invitation);
  gtk_widget_class_bind_template_child (widget_class, SpRemarksPanel, list);
}

static void
sp_remarks_panel_init (SpRemarksPanel *self)
{
  g_autoptr (SpRowModel) rows = sp_row_model_new ();
  g_autoptr (GtkListItemFactory) factory
      = sp_row_model_new_factory (rows, new_row, show_row, GTK_WIDGET (self), 0);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = rows;
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
  gtk_list_view_set_factory (self->list, factory);
  g_signal_connect_swapped (rows, "select", G_CALLBACK (select_cb), self);
}

GtkWidget *
sp_remarks_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_REMARKS_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "selection-changed", G_CALLBACK (unselect));
  return self;
}
