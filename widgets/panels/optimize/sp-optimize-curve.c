#include "widgets/panels/optimize/sp-optimize-curve.h"

#include <math.h>

#define INSET 8.0

typedef struct
{
  double progress;
  double value;
} Step;

struct _SpOptimizeCurve
{
  GtkWidget parent_instance;

  GArray *steps;
  double progress;
};

G_DEFINE_FINAL_TYPE (SpOptimizeCurve, sp_optimize_curve, GTK_TYPE_WIDGET)

/* On a logarithmic scale, or a first fall to a tenth would flatten all that follows. */
static double
find_depth (const SpOptimizeCurve *self, double value)
{
  double low = G_MAXDOUBLE;
  double high = 0;

  for (guint i = 0; i < self->steps->len; i++)
    {
      low = MIN (low, g_array_index (self->steps, Step, i).value);
      high = MAX (high, g_array_index (self->steps, Step, i).value);
    }

  return high > low ? (log1p (high) - log1p (value)) / (log1p (high) - log1p (low)) : 0;
}

static void
trace (const SpOptimizeCurve *self, cairo_t *cr, double width, double height)
{
  double y = 0;

  for (guint i = 0; i < self->steps->len; i++)
    {
      const Step *step = &g_array_index (self->steps, Step, i);

      if (i > 0)
        cairo_line_to (cr, step->progress * width, y);
      y = 0.9 * height * find_depth (self, step->value);
      cairo_line_to (cr, step->progress * width, y);
    }

  cairo_line_to (cr, self->progress * width, y);
}

static void
sp_optimize_curve_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpOptimizeCurve *self = SP_OPTIMIZE_CURVE (widget);
  graphene_rect_t bounds
      = { .size = { (float) gtk_widget_get_width (widget), (float) gtk_widget_get_height (widget) } };
  double width = bounds.size.width - 2 * INSET;
  double height = bounds.size.height - 2 * INSET;
  GdkRGBA colour;
  cairo_t *cr;

  if (self->steps->len == 0)
    return;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (cr, INSET, INSET);

  trace (self, cr, width, height);
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke_preserve (cr);

  cairo_line_to (cr, self->progress * width, height);
  cairo_line_to (cr, 0, height);
  colour.alpha *= 0.15F;
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_fill (cr);
  cairo_destroy (cr);
}

static void
sp_optimize_curve_finalize (GObject *object)
{
  g_array_unref (SP_OPTIMIZE_CURVE (object)->steps);

  G_OBJECT_CLASS (sp_optimize_curve_parent_class)->finalize (object);
}

static void
sp_optimize_curve_class_init (SpOptimizeCurveClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_optimize_curve_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = sp_optimize_curve_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sp_optimize_curve_init (SpOptimizeCurve *self)
{
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
}

void
sp_optimize_curve_clear (SpOptimizeCurve *self)
{
  g_array_set_size (self->steps, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_optimize_curve_add (SpOptimizeCurve *self, double progress, double value)
{
  Step step = { progress, value };

  if (self->steps->len == 0 || g_array_index (self->steps, Step, self->steps->len - 1).value != value)
    g_array_append_val (self->steps, step);

  self->progress = progress;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
sp_optimize_curve_is_empty (SpOptimizeCurve *self)
{
  return self->steps->len == 0;
}
