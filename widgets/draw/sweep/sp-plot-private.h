#pragma once

#include "widgets/draw/sweep/sp-plot.h"

struct _SpPlot
{
  SpSweep *sweep;
  guint key; /* the one that runs across */
  guint n_values;
  gboolean is_numeric;
  double *across; /* for each of its values, from 0 to 1 */
  guint *order;   /* its values from left to right */
  char *x_label;

  gboolean has_tokens;
  double *figures; /* for each row, in the unit of the label; NAN if it has no point */
  guint n_missing;
  double tick;
  guint n_ticks; /* above 0 */
  char *y_label;

  guint n_lines;
  guint *rows; /* line after line, each in the order of the values */

  SpBox area; /* between the axes */
};

static inline guint
sp_plot_get_row (const SpPlot *self, guint line, guint value)
{
  return self->rows[line * self->n_values + value];
}
