#include "widgets/parts/sp-cost-row.h"

#define CHARS_THAT_FIT 30

GtkWidget *
sp_cost_row_new (GtkWidget *owner, guint column)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "margin-top", 2, "margin-bottom", 2, NULL);
  GtkInscription *title = sp_figure_new (8);
  GtkInscription *detail = sp_figure_new (8);
  GtkInscription *change = sp_figure_new (11);

  g_object_set (title, "xalign", 0.0, "hexpand", TRUE, NULL);
  g_object_set (detail, "xalign", 0.0, "hexpand", TRUE, NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (detail),
                              (const char *[]){ "caption", "dim-label", "numeric", NULL });
  gtk_widget_add_css_class (GTK_WIDGET (change), "caption");

  gtk_grid_attach (grid, GTK_WIDGET (title), 0, 0, 2, 1);
  gtk_grid_attach (grid, GTK_WIDGET (detail), 0, 1, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (change), 1, 1, 1, 1);

  return GTK_WIDGET (grid);
}

static GtkInscription *
get_part (GtkWidget *row, int column, int line)
{
  return GTK_INSCRIPTION (gtk_grid_get_child_at (GTK_GRID (row), column, line));
}

void
sp_cost_row_show (GtkWidget *row,
                  const char *title,
                  const char *detail,
                  const SpTimedCost *before,
                  const SpTimedCost *after)
{
  sp_figure_set_text (get_part (row, 0, 0), title);
  sp_figure_set_text (get_part (row, 0, 1), detail);
  sp_figure_show_change (get_part (row, 1, 1), SP_FIGURE_TIME, before, after);
  gtk_widget_set_tooltip_text (row, g_utf8_strlen (title, -1) > CHARS_THAT_FIT ? title : NULL);
}
