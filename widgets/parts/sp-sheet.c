#include "widgets/parts/sp-sheet.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/sp-focus.h"

struct _SpSheet
{
  GtkBox parent_instance;

  char *heading;    /* of the list being filled */
  GtkListBox *list; /* NULL until it has a row */
  guint n_rows;
};

G_DEFINE_FINAL_TYPE (SpSheet, sp_sheet, GTK_TYPE_BOX)

/* It asks for little width, so that no text widens the sidebar. @style may be NULL. */
static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE, "wrap",
                      TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 10, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);

  return label;
}

static GtkWidget *
new_small_print (const char *text)
{
  GtkWidget *label = new_label (text, "caption");

  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

void
sp_sheet_clear (SpSheet *self)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_box_remove (GTK_BOX (self), child);

  self->list = NULL;
}

void
sp_sheet_add_fact (SpSheet *self, const char *name, const char *value)
{
  GtkBox *line = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *name_label = g_object_new (GTK_TYPE_LABEL, "label", name, "yalign", 0.0, NULL);
  GtkWidget *value_label = new_label (value, "numeric");

  gtk_widget_add_css_class (name_label, "dim-label");
  g_object_set (value_label, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, NULL);
  gtk_box_append (line, name_label);
  gtk_box_append (line, value_label);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (line));
}

void
sp_sheet_take_fact (SpSheet *self, const char *name, char *value)
{
  sp_sheet_add_fact (self, name, value);
  g_free (value);
}

static void
append_spaced (SpSheet *self, GtkWidget *child, int margin)
{
  if (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_set_margin_top (child, margin);

  gtk_box_append (GTK_BOX (self), child);
}

void
sp_sheet_add_note (SpSheet *self, const char *text)
{
  append_spaced (self, new_small_print (text), 6);
}

void
sp_sheet_begin_list (SpSheet *self, const char *heading)
{
  g_free (self->heading);
  self->heading = g_strdup (heading);
  self->list = NULL;
  self->n_rows = 0;
}

static GtkActionable *
append_row (SpSheet *self, GtkWidget *child, const char *name)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child, "activatable", FALSE, NULL);

  if (self->list == NULL)
    {
      self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
      gtk_widget_set_css_classes (GTK_WIDGET (self->list), (const char *[]){ "boxed-list", "sheet", NULL });
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      self->heading, -1);
      append_spaced (self, new_label (self->heading, "caption-heading"), 10);
      append_spaced (self, GTK_WIDGET (self->list), 3);
    }

  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_list_box_append (self->list, row);
  self->n_rows++;

  return GTK_ACTIONABLE (row);
}

GtkActionable *
sp_sheet_add_row (SpSheet *self, const char *title, const char *subtitle, const char *figure)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
  GtkWidget *title_label = new_label (title, NULL);
  g_autofree char *name = g_strjoin (", ", title, figure, NULL);

  g_object_set (title_label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  sp_label_explain_ellipsis (title_label);
  gtk_grid_attach (grid, title_label, 0, 0, 1, 1);

  if (figure != NULL)
    {
      GtkWidget *figure_label = gtk_label_new (figure);

      gtk_widget_set_css_classes (figure_label, (const char *[]){ "numeric", "dim-label", NULL });
      gtk_grid_attach (grid, figure_label, 1, 0, 1, 1);
    }

  if (subtitle != NULL)
    gtk_grid_attach (grid, new_small_print (subtitle), 0, 1, 2, 1);

  return append_row (self, GTK_WIDGET (grid), name);
}

void
sp_sheet_set_action (GtkActionable *row, const char *action, GVariant *target)
{
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target_value (row, target);
  gtk_actionable_set_action_name (row, action);
}

static void
add_bar (GtkActionable *row, double share, const char *caption)
{
  GtkGrid *grid = GTK_GRID (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row)));
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", share, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", caption, "xalign", 1.0, "width-chars", 8, NULL);

  gtk_widget_set_halign (gtk_grid_get_child_at (grid, 1, 0), GTK_ALIGN_END);
  gtk_widget_set_css_classes (label, (const char *[]){ "caption", "numeric", "dim-label", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (bar), GTK_ACCESSIBLE_PROPERTY_LABEL, caption, -1);
  gtk_grid_attach (grid, bar, 0, 1, 1, 1);
  gtk_grid_attach (grid, label, 1, 1, 1, 1);
}

static void
set_focus_action (GtkActionable *row, SpFocus focus)
{
  sp_sheet_set_action (row, "panel.focus", g_variant_new ("(uu)", focus.kind, focus.index));
}

void
sp_sheet_add_focus (SpSheet *self, const SpPlacement *placement, SpFocus focus, guint64 bytes)
{
  g_autofree char *title = sp_focus_describe (focus, placement);
  g_autofree char *size = sp_format_bytes (bytes);

  set_focus_action (sp_sheet_add_row (self, title, NULL, size), focus);
}

void
sp_sheet_add_share (SpSheet *self, const SpPlacement *placement, const SpShare *share, guint64 whole)
{
  SpFocus focus = sp_focus_from_share (share);
  double fraction = (double) share->bytes / (double) MAX (whole, share->bytes);
  g_autofree char *name = sp_focus_describe (focus, placement);
  g_autofree char *title
      = share->count > 1 ? g_strdup_printf ("%s  ×%u", name, share->count) : g_strdup (name);
  g_autofree char *size = sp_format_bytes (share->bytes);
  g_autofree char *percentage = sp_figure_format_share (fraction);
  GtkActionable *row = sp_sheet_add_row (self, title, NULL, percentage);

  add_bar (row, fraction, size);
  set_focus_action (row, focus);
}

void
sp_sheet_add_text (SpSheet *self, const char *text)
{
  append_row (self, new_label (text, NULL), text);
}

GtkActionable *
sp_sheet_end_list (SpSheet *self, gsize n_items)
{
  g_autofree char *count = NULL;
  g_autofree char *text = NULL;

  if (n_items <= self->n_rows)
    return NULL;

  count = sp_format_count (n_items - self->n_rows);
  text = g_strdup_printf (ngettext ("and %s more", "and %s more", n_items - self->n_rows), count);
  return append_row (self, new_label (text, "dim-label"), text);
}

void
sp_sheet_end_list_in (SpSheet *self, gsize n_items, SpPane table)
{
  GtkActionable *row = sp_sheet_end_list (self, n_items);

  if (row != NULL)
    sp_sheet_set_action (row, "panel.present", g_variant_new_uint32 (table));
}

void
sp_sheet_add_tasks (SpSheet *self,
                    const char *heading,
                    const SpPlacement *placement,
                    const SpTaskId *tasks,
                    gsize n_tasks)
{
  sp_sheet_begin_list (self, heading);

  for (gsize i = 0; i < MIN (n_tasks, SP_SHEET_MAX_ROWS); i++)
    {
      g_autofree char *site = sp_site_describe (sp_placement_get_site (placement, tasks[i]));
      GtkActionable *row = sp_sheet_add_row (
          self, sp_workload_get_task_title (sp_placement_get_workload (placement), tasks[i]), NULL, site);

      sp_sheet_set_action (row, "panel.select", g_variant_new_uint32 (tasks[i]));
    }

  sp_sheet_end_list_in (self, n_tasks, SP_PANE_SELECTED_TASKS);
}

void
sp_sheet_add_texts (SpSheet *self, const char *heading, const GPtrArray *texts)
{
  sp_sheet_begin_list (self, heading);

  for (guint i = 0; i < MIN (texts->len, SP_SHEET_MAX_ROWS); i++)
    sp_sheet_add_text (self, g_ptr_array_index (texts, i));

  sp_sheet_end_list (self, texts->len);
}

static void
sp_sheet_finalize (GObject *object)
{
  g_free (SP_SHEET (object)->heading);

  G_OBJECT_CLASS (sp_sheet_parent_class)->finalize (object);
}

static void
sp_sheet_class_init (SpSheetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_sheet_finalize;
}

static void
sp_sheet_init (SpSheet *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 2);
}
