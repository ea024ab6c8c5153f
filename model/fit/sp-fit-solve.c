/* MINPACK's Levenberg-Marquardt, on the logarithms of the constants so that they stay positive and alike in
 * scale. */
#include "model/fit/sp-fit-solve.h"

#include <cminpack.h>
#include <math.h>

/* Errors below this count by their square and larger ones by their size, so that a noisy run cannot drag the
 * fit. */
#define LOSS_KNEE 0.03

/* A pull towards the old value. Doubling a guess must pay for itself by about 1% on one case. A constant that
 * was fitted before is held harder, or a few cases of one kind would spoil it for all others. */
#define INERTIA_OF_GUESS 0.015
#define INERTIA_OF_FIT 0.3

/* MINPACK steps in proportion to a variable, so the logarithms are offset to keep them away from 0. */
#define ORIGIN 10.0
#define STEP (0.002 / ORIGIN)
#define TOLERANCE 1e-3
#define MAX_ROUNDS 30
#define MAX_LOG_FACTOR 7.0

/* After the target's rates come factors for all its banks and cables. */
enum
{
  BANK_RATES = SP_N_RATES,
  CABLE_RATES,
  CABLE_LATENCIES,
  N_CONSTANTS
};

typedef struct
{
  const SpTarget *start;
  const GPtrArray *cases;
  guint n_free;
  guint constants[N_CONSTANTS];
  double guesses[N_CONSTANTS];
} Problem;

double
sp_fit_estimate (const SpFitCase *self, SpTarget *target)
{
  g_autoptr (SpPlacement) placement = sp_placement_new_like (self->placement, target, NULL, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return sp_evaluator_get_cost (evaluator)->cycles;
}

/* No machine is known to more digits, and the file stays readable. */
static double
round_to_four_digits (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.4g", value), NULL);
}

static double
tidy (double value, gboolean rounds)
{
  value = CLAMP (value, 1e-6, 1e9);
  return rounds ? round_to_four_digits (value) : value;
}

static void
set_constant (SpTargetDraft *draft, guint constant, double value, gboolean rounds)
{
  if (constant < SP_N_RATES)
    sp_rates_set (&draft->rates, constant,
                  tidy (sp_rate_infos[constant].kind == SP_RATE_SHARE ? MIN (value, 1) : value, rounds));

  for (guint i = 0; constant == BANK_RATES && i < draft->banks->len; i++)
    {
      SpBank *bank = &g_array_index (draft->banks, SpBank, i);

      bank->bytes_per_cycle = tidy (bank->bytes_per_cycle * value, rounds);
    }

  for (guint i = 0; constant > BANK_RATES && i < draft->chip_links->len; i++)
    {
      SpChipLink *link = &g_array_index (draft->chip_links, SpChipLink, i);
      double *figure = constant == CABLE_RATES ? &link->bytes_per_cycle : &link->latency_cycles;

      *figure = tidy (*figure * value, rounds);
    }
}

/* A larger variable always means a slower machine. MINPACK looks only upwards for a slope, and of two
 * resources that tie, making one quicker shows none. */
static double
get_factor (guint constant, double variable)
{
  gboolean is_speed = constant < SP_N_RATES ? g_str_has_suffix (sp_rate_infos[constant].key, "_per_cycle")
                                            : constant != CABLE_LATENCIES;

  return exp (CLAMP (is_speed ? ORIGIN - variable : variable - ORIGIN, -MAX_LOG_FACTOR, MAX_LOG_FACTOR));
}

static SpTarget *
make_target (const Problem *self, const double *logs, gboolean rounds)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (self->start);

  for (guint i = 0; i < self->n_free; i++)
    set_constant (draft, self->constants[i], self->guesses[i] * get_factor (self->constants[i], logs[i]),
                  rounds);

  return sp_target_seal (draft, NULL);
}

static double
soften (double error)
{
  return copysign (sqrt (2 * LOSS_KNEE * (hypot (LOSS_KNEE, error) - LOSS_KNEE)), error);
}

static int
find_residuals (void *data, int n_residuals, int n_free, const double *logs, double *residuals, int flag)
{
  const Problem *self = data;
  g_autoptr (SpTarget) target = make_target (self, logs, FALSE);
  double inertia = sp_target_is_fitted (self->start) ? INERTIA_OF_FIT : INERTIA_OF_GUESS;

  for (guint i = 0; i < self->cases->len; i++)
    {
      const SpFitCase *each = self->cases->pdata[i];
      double error = log (MAX (sp_fit_estimate (each, target), 1) / each->measured);

      residuals[i] = soften (error);
    }

  for (guint i = 0; i < self->n_free; i++)
    residuals[self->cases->len + i] = soften (inertia * (logs[i] - ORIGIN));

  return 0;
}

/* Where to start, or 0 to leave the constant alone. Sizes and the clock are facts; of the constants that a
 * target leaves out, only those that every machine has are brought in. */
static double
guess (const SpRates *rates, guint constant)
{
  static const SpRates usual = { .hop_cycles = 1,
                                 .launch_cycles = 100,
                                 .issue_cycles = 20,
                                 .profiler_launch_cycles = 100,
                                 .profiler_issue_cycles = 50,
                                 .collective_launch_cycles = 1000,
                                 .collective_step_cycles = 500,
                                 .collective_reduce_cycles = 500,
                                 .collective_reduce_bytes_per_cycle = 100,
                                 .operation_cycles = 5000,
                                 .token_cycles = 1000000 };

  if (constant >= SP_N_RATES)
    return 1;
  if (sp_rate_infos[constant].kind == SP_RATE_SIZE
      || sp_rate_infos[constant].offset == offsetof (SpRates, clock_ghz))
    return 0;

  return sp_rates_get (sp_rates_get (rates, constant) > 0 ? rates : &usual, constant);
}

/* Whether halving or doubling @constant changes any case's estimate. */
static gboolean
matters (const Problem *self, guint constant, double value)
{
  Problem alone = { self->start, self->cases, 1, { constant }, { value } };
  g_autoptr (SpTarget) lower = make_target (&alone, &(double){ ORIGIN - G_LN2 }, FALSE);
  g_autoptr (SpTarget) higher = make_target (&alone, &(double){ ORIGIN + G_LN2 }, FALSE);

  for (guint i = 0; i < self->cases->len; i++)
    if (sp_fit_estimate (self->cases->pdata[i], lower) != sp_fit_estimate (self->cases->pdata[i], higher))
      return TRUE;

  return FALSE;
}

/* Collectives and decode steps cannot tell a slow cable or NoC from a slow kernel, so they set only their own
 * constants. */
static gboolean
tells (SpPattern pattern, guint constant)
{
  static const char *const of_decode[]
      = { "operation_cycles", "attention_cycles", "token_cycles", "sampling_cycles", NULL };
  const char *key = constant < SP_N_RATES ? sp_rate_infos[constant].key : "";

  if (pattern == SP_PATTERN_DECODE || pattern == SP_PATTERN_OTHER_DECODE)
    return g_strv_contains (of_decode, key);

  return pattern != SP_PATTERN_CHIP_COLLECTIVE || g_str_has_prefix (key, "collective_");
}

static gboolean
is_told_by (const GPtrArray *cases, guint constant)
{
  for (guint i = 0; i < cases->len; i++)
    if (tells (((const SpFitCase *) cases->pdata[i])->pattern, constant))
      return TRUE;

  return FALSE;
}

static void
minimise (Problem *self, double *logs)
{
  int n = (int) self->n_free;
  int m = (int) self->cases->len + n;
  g_autofree double *residuals = g_new (double, m);
  g_autofree double *jacobian = g_new (double, (gsize) m *n);
  g_autofree double *long_scratch = g_new (double, m);
  double scales[N_CONSTANTS];
  double scratch[4][N_CONSTANTS];
  int pivots[N_CONSTANTS];
  int n_calls;

  for (int i = 0; i < n; i++)
    scales[i] = 1;

  lmdif (find_residuals, self, m, n, logs, residuals, TOLERANCE, 0, 0, MAX_ROUNDS * (n + 1), STEP * STEP,
         scales, 2, 0.1, 0, &n_calls, jacobian, m, pivots, scratch[0], scratch[1], scratch[2], scratch[3],
         long_scratch);
}

SpTarget *
sp_fit_solve (const SpTarget *start, const GPtrArray *cases)
{
  Problem self = { start, cases };
  double logs[N_CONSTANTS];

  for (guint constant = 0; constant < N_CONSTANTS; constant++)
    {
      double value = guess (&start->stated.rates, constant);

      if (value > 0 && is_told_by (cases, constant) && matters (&self, constant, value))
        {
          logs[self.n_free] = ORIGIN;
          self.constants[self.n_free] = constant;
          self.guesses[self.n_free++] = value;
        }
    }

  if (self.n_free > 0)
    minimise (&self, logs);

  return make_target (&self, logs, TRUE);
}
