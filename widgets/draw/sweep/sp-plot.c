/* Chooses the axes, the scales and the lines. */
#include <glib/gi18n.h>
#include <math.h>

#include "widgets/draw/sweep/sp-plot-private.h"

#define MOST_TICKS 6
#define PICKING_REACH 14

static guint
count_values (SpSweep *sweep, guint key)
{
  return g_strv_length ((char **) sp_sweep_get_values (sweep, key));
}

static gboolean
is_numeric (SpSweep *sweep, guint key)
{
  for (guint value = count_values (sweep, key); value-- > 0;)
    if (!isfinite (sp_sweep_get_value_as_number (sweep, key, value)))
      return FALSE;

  return TRUE;
}

/* The first that has several numbers, or else several values. */
static guint
choose_key (SpSweep *sweep)
{
  guint best = 0;
  int best_merit = -1;

  for (guint key = 0; key < sp_sweep_get_n_keys (sweep); key++)
    {
      int merit = count_values (sweep, key) > 1 ? 1 + is_numeric (sweep, key) : 0;

      if (merit > best_merit)
        {
          best = key;
          best_merit = merit;
        }
    }

  return best;
}

static int
compare_across (gconstpointer a, gconstpointer b, gpointer plot)
{
  const double *across = ((const SpPlot *) plot)->across;
  double difference = across[*(const guint *) a] - across[*(const guint *) b];

  return (difference > 0) - (difference < 0);
}

/* Whether a logarithmic scale would spread the values more evenly, as it does 8, 16, 32 and 64. */
static gboolean
suits_logarithms (const SpPlot *self)
{
  guint last = self->n_values - 1;
  double low = self->across[self->order[0]];
  double high = self->across[self->order[last]];
  double advantage = 0;

  if (!self->is_numeric || low <= 0 || high < 8 * low)
    return FALSE;

  for (guint i = 1; i < last; i++)
    {
      double value = self->across[self->order[i]];
      double even = (double) i / last;

      advantage
          += fabs ((value - low) / (high - low) - even) - fabs (log (value / low) / log (high / low) - even);
    }

  return advantage > 0;
}

/* A target's keys end with their units. */
static const char *
find_unit (const char *key)
{
  static const char *const units[][2] = {
    { "bytes_per_cycle", N_ ("bytes per cycle") },
    { "_cycles", N_ ("cycles") },
    { "_bytes", N_ ("bytes") },
    { "_ghz", N_ ("GHz") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (key, units[i][0]))
      return _ (units[i][1]);

  return NULL;
}

static void
scale_across (SpPlot *self)
{
  const char *key = sp_sweep_get_key (self->sweep, self->key);
  g_autofree char *name
      = find_unit (key) != NULL ? g_strdup_printf ("%s (%s)", key, find_unit (key)) : g_strdup (key);
  gboolean is_logarithmic;
  double low;
  double high;

  self->across = g_new (double, self->n_values);
  self->order = g_new (guint, self->n_values);
  for (guint i = 0; i < self->n_values; i++)
    {
      self->across[i] = self->is_numeric ? sp_sweep_get_value_as_number (self->sweep, self->key, i) : i;
      self->order[i] = i;
    }

  g_qsort_with_data (self->order, (int) self->n_values, sizeof (guint), compare_across, self);
  is_logarithmic = suits_logarithms (self);
  for (guint i = 0; is_logarithmic && i < self->n_values; i++)
    self->across[i] = log (self->across[i]);

  low = self->across[self->order[0]];
  high = self->across[self->order[self->n_values - 1]];
  for (guint i = 0; i < self->n_values; i++)
    {
      double share = high > low ? (self->across[i] - low) / (high - low) : 0.5;

      self->across[i] = self->is_numeric ? 0.04 + 0.92 * share : (i + 0.5) / self->n_values;
    }

  self->x_label = is_logarithmic ? g_strdup_printf (_ ("%s, on a logarithmic scale"), name) : g_strdup (name);
}

/* The smallest 1, 2 or 5 times a power of ten that is enough. */
static double
choose_tick (double highest)
{
  double least = highest > 0 ? highest / MOST_TICKS : 1;
  double power = pow (10, floor (log10 (least)));

  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void
scale_up (SpPlot *self)
{
  static const char *const units[] = { N_ ("s"), N_ ("ms"), N_ ("µs"), N_ ("ns") };
  guint n_rows = sp_sweep_get_n_rows (self->sweep);
  double highest = 0;
  double factor = 1;
  guint unit = 0;

  for (guint row = 0; row < n_rows; row++)
    self->has_tokens |= !isnan (sp_sweep_get_tokens_per_second (self->sweep, row));

  self->figures = g_new (double, n_rows);
  for (guint row = 0; row < n_rows; row++)
    {
      double figure
          = (self->has_tokens ? sp_sweep_get_tokens_per_second : sp_sweep_get_seconds) (self->sweep, row);

      self->figures[row] = isfinite (figure) ? figure : NAN;
      self->n_missing += !isfinite (figure);
      highest = fmax (highest, self->figures[row]);
    }

  for (; !self->has_tokens && highest * factor < 1 && unit + 1 < G_N_ELEMENTS (units); unit++)
    factor *= 1000;
  for (guint row = 0; row < n_rows; row++)
    self->figures[row] *= factor;

  self->tick = choose_tick (highest * factor);
  self->n_ticks = (guint) CLAMP (ceil (highest * factor / self->tick), 1, MOST_TICKS + 1);
  self->y_label = self->has_tokens ? g_strdup (_ ("Tokens per second per user"))
                                   : g_strdup_printf (_ ("Estimated time (%s)"), _ (units[unit]));
}

static void
find_lines (SpPlot *self)
{
  guint n_rows = sp_sweep_get_n_rows (self->sweep);
  g_autofree guint *n_seen = g_new0 (guint, self->n_values);

  self->n_lines = n_rows / self->n_values;
  self->rows = g_new (guint, n_rows);
  for (guint row = 0; row < n_rows; row++)
    {
      guint value = sp_sweep_get_choice (self->sweep, row, self->key);

      self->rows[n_seen[value]++ * self->n_values + value] = row;
    }
}

SpPlot *
sp_plot_new (SpSweep *sweep)
{
  SpPlot *self = g_new0 (SpPlot, 1);

  self->sweep = g_object_ref (sweep);
  self->key = choose_key (sweep);
  self->n_values = count_values (sweep, self->key);
  self->is_numeric = is_numeric (sweep, self->key);
  scale_across (self);
  scale_up (self);
  find_lines (self);
  return self;
}

void
sp_plot_free (SpPlot *self)
{
  g_object_unref (self->sweep);
  g_free (self->across);
  g_free (self->order);
  g_free (self->x_label);
  g_free (self->figures);
  g_free (self->y_label);
  g_free (self->rows);
  g_free (self);
}

gboolean
sp_plot_has_tokens (const SpPlot *self)
{
  return self->has_tokens;
}

SpPoint
sp_plot_locate (const SpPlot *self, guint row)
{
  return (SpPoint){
    self->area.x0
        + self->across[sp_sweep_get_choice (self->sweep, row, self->key)] * sp_box_width (self->area),
    self->area.y1 - self->figures[row] / (self->tick * self->n_ticks) * sp_box_height (self->area),
  };
}

guint
sp_plot_pick (const SpPlot *self, SpPoint at)
{
  guint nearest = SP_NO_ROW;
  double reach = PICKING_REACH;

  for (guint row = 0; row < sp_sweep_get_n_rows (self->sweep); row++)
    {
      SpPoint point = sp_plot_locate (self, row);
      double distance = hypot (point.x - at.x, point.y - at.y);

      if (distance < reach)
        {
          nearest = row;
          reach = distance;
        }
    }

  return nearest;
}
