/* Fits the time estimate's constants to the Wormhole traces of the optional test data, and cross-validates
 * them. With --verbose it also lists each trace. docs/cost-model.md quotes the results. */
#include <math.h>

#include "tests/machines/sp-test-machines.h"

enum
{
  LAUNCH,
  ISSUE,
  ORDER,
  STALL,
  N_CONSTANTS
};

typedef struct
{
  double values[N_CONSTANTS];
} Constants;

/* Round numbers, so that the fit owes nothing to the constants in the target. */
static const Constants first_guess = { { 500, 100, 0.5, 0.5 } };

/* Errors smaller than this count by their square, and larger ones by their size. */
#define LOSS_KNEE 0.02

static SpTarget *
make_target (const Constants *constants)
{
  g_autoptr (SpTarget) wormhole = sp_target_load ("wormhole", NULL);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (wormhole);

  draft->rates.launch_cycles = constants->values[LAUNCH];
  draft->rates.issue_cycles = constants->values[ISSUE];
  draft->rates.order_weight = MIN (constants->values[ORDER], 1);
  draft->rates.barrier_stall = MIN (constants->values[STALL], 1);
  return sp_target_seal (draft, NULL);
}

static double
relative_error (const SpTestTrace *trace, double cycles)
{
  return cycles / (double) trace->measured_cycles - 1;
}

static double
error_on (const SpTestTrace *trace, SpTarget *target)
{
  g_autoptr (SpPlacement) placement
      = sp_placement_new_like (sp_document_get_placement (trace->document), target, NULL, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return relative_error (trace, sp_evaluator_get_cost (evaluator)->cycles);
}

/* Traces of one source layout, or of one count of rows reading DRAM, are alike, and are held out together. */
static gboolean
are_in_one_group (const SpTestTrace *a, const SpTestTrace *b)
{
  gsize length = strlen (g_str_has_prefix (a->name, "DRAM") ? "DRAM_TO_1" : "1x2");

  return b != NULL && strncmp (a->name, b->name, length) == 0;
}

static double
measure_loss (const GArray *traces, const SpTestTrace *held_out, const Constants *constants)
{
  g_autoptr (SpTarget) target = make_target (constants);
  double loss = 0;

  for (guint i = 0; i < traces->len; i++)
    if (!are_in_one_group (&g_array_index (traces, SpTestTrace, i), held_out))
      loss += hypot (LOSS_KNEE, error_on (&g_array_index (traces, SpTestTrace, i), target));

  return loss;
}

/* Scales each constant up or down while that helps, in ever smaller steps. */
static Constants
fit (const GArray *traces, const SpTestTrace *held_out)
{
  Constants best = first_guess;
  double least = measure_loss (traces, held_out, &best);

  for (guint halvings = 2; halvings < 11;)
    {
      double before = least;

      for (guint i = 0; i < 2 * N_CONSTANTS; i++)
        {
          Constants trial = best;
          double loss;

          trial.values[i / 2] *= exp (ldexp (i % 2 == 0 ? 1 : -1, -(int) halvings));
          loss = measure_loss (traces, held_out, &trial);
          if (loss < least)
            {
              least = loss;
              best = trial;
            }
        }

      halvings += least >= before;
    }

  return best;
}

enum
{
  BUILT_IN,
  HELD_OUT,
  NPE,
  NPE_PACED,
  N_COLUMNS
};

static void
print_summary (GArray *const errors[N_COLUMNS])
{
  static const char *const titles[N_COLUMNS] = { "the built-in constants", "each group held out of the fit",
                                                 "tt-npe, recorded timestamps", "tt-npe, even pacing" };

  for (guint i = 0; i < N_COLUMNS; i++)
    g_print ("# %-32s median %.1f%%, 90th percentile %.1f%%, worst %.1f%%\n", titles[i],
             sp_test_percentile (errors[i], 50), sp_test_percentile (errors[i], 90),
             sp_test_percentile (errors[i], 100));
}

static void
add_errors (GArray *const errors[N_COLUMNS], const SpTestTrace *trace, SpTarget *fitted_without)
{
  const double row[N_COLUMNS] = {
    [BUILT_IN] = relative_error (trace, sp_document_get_cost (trace->document)->cycles),
    [HELD_OUT] = error_on (trace, fitted_without),
    [NPE] = relative_error (trace, (double) trace->npe_cycles),
    [NPE_PACED] = relative_error (trace, (double) trace->npe_paced_cycles),
  };

  if (g_test_verbose ())
    g_print ("# %-32s %+5.1f%%, held out %+5.1f%%\n", trace->name, 100 * row[BUILT_IN], 100 * row[HELD_OUT]);

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      double percent = 100 * fabs (row[i]);

      g_array_append_val (errors[i], percent);
    }
}

static void
cross_validate (void)
{
  g_autoptr (GArray) traces = sp_test_open_wormhole_traces ();
  g_autoptr (SpTarget) fitted = NULL;
  GArray *errors[N_COLUMNS];
  Constants constants;

  if (traces == NULL)
    return;

  constants = fit (traces, NULL);
  g_print ("# %u traces: launch_cycles %.0f, issue_cycles %.1f, order_weight %.3f, barrier_stall %.3f\n",
           traces->len, constants.values[LAUNCH], constants.values[ISSUE], constants.values[ORDER],
           constants.values[STALL]);

  for (guint i = 0; i < N_COLUMNS; i++)
    errors[i] = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < traces->len; i++)
    {
      const SpTestTrace *trace = &g_array_index (traces, SpTestTrace, i);

      if (i == 0 || !are_in_one_group (trace, trace - 1))
        {
          constants = fit (traces, trace);
          g_clear_pointer (&fitted, sp_target_unref);
          fitted = make_target (&constants);
        }
      add_errors (errors, trace, fitted);
    }

  print_summary (errors);
  g_assert_cmpfloat (sp_test_percentile (errors[HELD_OUT], 50), <=, 4.0);
  g_assert_cmpfloat (sp_test_percentile (errors[HELD_OUT], 90), <=, 11.5);
  for (guint i = 0; i < N_COLUMNS; i++)
    g_array_unref (errors[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit/held-out-traces-are-estimated-well", cross_validate);
  return g_test_run ();
}
