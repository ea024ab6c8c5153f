#include "model/compare/sp-gate.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* So that a change of just the allowance is not tipped over it by rounding. */
#define TOLERANCE 1e-12

gboolean
sp_gate_parse_percent (const char *text, double *percent)
{
  if (!g_regex_match_simple ("^ *[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[+-]?[0-9]+)? *%? *$", text,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return FALSE;

  *percent = g_ascii_strtod (text, NULL);
  return isfinite (*percent);
}

static gboolean
leaves_out_more (const SpCost *cost, const SpCost *other)
{
  return cost->n_outside > other->n_outside
         || cost->faults[SP_FAULT_NO_ROUTE] > other->faults[SP_FAULT_NO_ROUTE]
         || (cost->is_lower_bound && !other->is_lower_bound);
}

static SpGateVerdict
decide (SpGateVerdict verdict, char *sentence, char **reason)
{
  *reason = sentence;
  return verdict;
}

static char *
describe_change (const SpComparison *comparison, double percent)
{
  double before = comparison->nanoseconds_before;
  double after = comparison->nanoseconds_after;

  if (after > before && before == 0)
    return g_strdup (_ ("The time rose from 0."));
  if (after > before)
    return g_strdup_printf (_ ("The time rose by %.4g %%, and may rise by %g %%."),
                            100 * (after / before - 1), percent);
  if (!sp_cost_is_complete (&comparison->after))
    return g_strdup (_ ("The time did not rise, but both figures are incomplete."));

  return after < before ? g_strdup_printf (_ ("The time fell by %.4g %%."), 100 * (1 - after / before))
                        : g_strdup (_ ("The time is the same."));
}

SpGateVerdict
sp_gate_judge (const SpComparison *comparison, double percent, char **reason)
{
  const SpProblem *gained = sp_problems_find_error (comparison->problems_gained);
  gboolean is_slower = comparison->nanoseconds_after
                       > comparison->nanoseconds_before * (1 + percent / 100) * (1 + TOLERANCE);

  if (gained != NULL)
    return decide (SP_GATE_FAILED, g_strdup_printf (_ ("There is a new error, %s."), gained->code), reason);
  if (!comparison->has_traffic)
    return decide (SP_GATE_UNDECIDED, g_strdup (_ ("A file with no traffic has no time to compare.")),
                   reason);

  /* Mending an error must not fail for the traffic that is counted again. */
  if (is_slower && leaves_out_more (&comparison->before, &comparison->after)
      && !leaves_out_more (&comparison->after, &comparison->before))
    return decide (
        SP_GATE_PASSED,
        g_strdup (_ ("The earlier time left out traffic that is now counted, so the rise is not judged.")),
        reason);
  if (!is_slower && leaves_out_more (&comparison->after, &comparison->before))
    return decide (SP_GATE_UNDECIDED,
                   g_strdup (_ ("The later time leaves out traffic that the earlier one counts.")), reason);

  return decide (is_slower ? SP_GATE_FAILED : SP_GATE_PASSED, describe_change (comparison, percent), reason);
}
