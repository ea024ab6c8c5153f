#include "widgets/panels/why/sp-cause-bar.h"

#include <adwaita.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/draw/chart/sp-cause-colours.h"
#include "widgets/draw/paint/sp-pen.h"
#include "widgets/parts/sp-figures.h"

#define BAR_HEIGHT 16
#define SWATCH_SIZE 10

/* A smaller share would read as 0.0 %. */
#define LEAST_SHARE 0.0005

/* Takes the largest cause out of @shares. FALSE if none is left that is worth showing. */
static gboolean
take_largest (SpBreakdown *shares, SpCause *cause, double *share)
{
  *cause = sp_breakdown_find_largest (shares);
  *share = shares->of[*cause];
  shares->of[*cause] = 0;
  return *share >= LEAST_SHARE;
}

static void
draw_stripe (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  SpBreakdown shares = *(const SpBreakdown *) data;
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  SpPen pen = { .cr = cr };
  SpCause cause;
  double share;
  double left = 0;

  sp_pen_trace_box (&pen, (SpBox){ 0, 0, width, height }, height / 4.0);
  cairo_clip (cr);
  while (take_largest (&shares, &cause, &share))
    {
      double right = left + share * (width + 1);

      sp_pen_fill_box (&pen, (SpBox){ round (left), 0, fmax (round (right) - 1, round (left) + 1), height },
                       0, sp_cause_get_colour (cause, dark));
      left = right;
    }
}

static GtkWidget *
new_stripe (const SpBreakdown *shares, int width, int height)
{
  GtkWidget *stripe
      = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height, "valign",
                      GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (stripe), draw_stripe, g_memdup2 (shares, sizeof *shares),
                                  g_free);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), stripe, G_CONNECT_SWAPPED);
  return stripe;
}

static GtkWidget *
new_entry (SpCause cause, double share, const char *time)
{
  g_autofree char *percent = sp_figure_format_share (share);
  g_autofree char *tooltip = g_strdup_printf ("%s: %s", sp_cause_get_label (cause), time);
  GtkBox *entry = g_object_new (GTK_TYPE_BOX, "spacing", 5, "tooltip-text", tooltip, NULL);
  SpBreakdown alone = { { 0 } };

  alone.of[cause] = 1;
  gtk_box_append (entry, new_stripe (&alone, SWATCH_SIZE, SWATCH_SIZE));
  gtk_box_append (entry, g_object_new (GTK_TYPE_LABEL, "label", sp_cause_get_label (cause), "xalign", 0.0,
                                       "hexpand", TRUE, "wrap", TRUE, "max-width-chars", 8, NULL));
  gtk_box_append (entry, gtk_label_new (percent));
  gtk_widget_set_css_classes (GTK_WIDGET (entry), (const char *[]){ "caption", "numeric", NULL });
  return GTK_WIDGET (entry);
}

GtkWidget *
sp_cause_bar_new (const SpBreakdown *parts, double clock_ghz)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 14,
                                "row-spacing", 3, NULL);
  SpBreakdown shares;
  double cycles = 0;
  SpCause cause;
  double share;

  for (cause = 0; cause < SP_N_CAUSES; cause++)
    cycles += parts->of[cause];
  for (cause = 0; cause < SP_N_CAUSES; cause++)
    shares.of[cause] = parts->of[cause] / cycles;

  gtk_grid_attach (grid, new_stripe (&shares, 0, BAR_HEIGHT), 0, 0, 2, 1);
  for (int i = 0; take_largest (&shares, &cause, &share); i++)
    {
      g_autofree char *time = sp_format_time (parts->of[cause], clock_ghz);

      gtk_grid_attach (grid, new_entry (cause, share, time), i % 2, 1 + i / 2, 1, 1);
    }

  return GTK_WIDGET (grid);
}
