#include "model/why/sp-why.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/document/sp-document-private.h"
#include "model/why/sp-lift.h"

#define SLIGHT_SAVING 0.02

static gboolean
is_of_cause (const SpBottleneck *limit, const SpTarget *target, SpCause cause)
{
  return limit->limit == SP_LIMIT_RESOURCE ? sp_cause_of_resource (target, limit->resource) == cause
                                           : limit->limit == sp_limit_of_cause (cause);
}

/* The bottleneck, which the editor rings, if it is of that kind. Otherwise what has most of @cause, in the
 * phase or the interval where it takes longest. */
static SpBottleneck
find_limit (const SpEvaluator *evaluator, SpCause cause, double cause_cycles)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpWorkload *workload = placement->workload;
  SpBottleneck overall = sp_evaluator_get_bottleneck (evaluator, SP_ALL_PHASES);
  double in_pass = 0;
  double most = -1;
  guint worst = 0;

  if (is_of_cause (&overall, placement->target, cause))
    return overall;

  for (guint phase = 0; phase < workload->phases->len; phase++)
    {
      double cycles = sp_evaluator_break_down (evaluator, phase).of[cause]
                      * sp_workload_get_phase_note (workload, phase)->repeats;

      in_pass += cycles;
      worst = cycles > most ? phase : worst;
      most = MAX (most, cycles);
    }

  return cause_cycles - in_pass > most ? sp_evaluator_find_interval (evaluator).limit
                                       : sp_evaluator_get_bottleneck (evaluator, worst);
}

static char *
describe_limit (const SpWhy *self, const SpEvaluator *evaluator)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  SpBottleneck limit = find_limit (evaluator, self->cause, self->parts.of[self->cause]);
  g_autofree char *what = sp_bottleneck_describe (&limit, placement);
  const char *label = sp_cause_get_label (self->cause);
  double share = 100 * self->parts.of[self->cause] / self->cycles;
  gboolean has_place = is_of_cause (&limit, placement->target, self->cause) && limit.limit != SP_LIMIT_LATENCY
                       && limit.limit != SP_LIMIT_COLLECTIVES;

  /* Translators: as in "Links: 80 % of the time. The limit is link 1-1 → 2-1." */
  return has_place ? g_strdup_printf (_ ("%s: %.0f %% of the time. The limit is %s."), label, share, what)
                   : g_strdup_printf (_ ("%s: %.0f %% of the time."), label, share);
}

static char *
describe_lifted (const SpWhy *self, double clock_ghz)
{
  g_autofree char *time = sp_format_time (self->lifted_cycles, clock_ghz);
  g_autofree char *change = sp_format_change (self->cycles, self->lifted_cycles);
  const char *label = sp_cause_get_label (self->cause);

  if (self->lifted_cycles > 0.99 * self->cycles)
    return g_strdup_printf (_ ("With “%s” at zero it would still take %s, as another limit is just behind."),
                            label, time);

  /* Translators: as in "With “Links” at zero it would take 4.5 µs (▼ −19 %)." */
  return g_strdup_printf (_ ("With “%s” at zero it would take %s (%s)."), label, time, change);
}

SpWhy *
sp_why_new (SpEvaluator *evaluator)
{
  SpWhy *self = g_new0 (SpWhy, 1);

  sp_evaluator_set_quick (evaluator, FALSE);
  self->cycles = sp_evaluator_get_cost (evaluator)->cycles;
  self->parts = sp_evaluator_break_down (evaluator, SP_ALL_PHASES);
  self->cause = sp_breakdown_find_largest (&self->parts);
  if (self->cycles <= 0)
    {
      self->limit = g_strdup (_ ("Nothing here takes any time."));
      self->lifted = g_strdup ("");
      return self;
    }

  self->limit = describe_limit (self, evaluator);
  self->lifted_cycles = sp_lift_cause (evaluator, self->cause);
  self->lifted
      = describe_lifted (self, sp_evaluator_get_placement (evaluator)->target->stated.rates.clock_ghz);
  return self;
}

/* NULL for a cause that placement bears on. */
static const char *
explain_futility (SpCause cause)
{
  switch (cause)
    {
    case SP_CAUSE_COMPUTE:
      return _ ("Placement cannot help much: the work takes as long anywhere. Divide it among more tasks.");
    case SP_CAUSE_PORTS:
      return _ ("Placement cannot help much: a site’s port is as quick anywhere. Spread its traffic over "
                "more tasks.");
    case SP_CAUSE_MEMORY:
      return _ ("Placement cannot help much: the memory is the limit. Use more banks, or move fewer bytes.");
    case SP_CAUSE_ISSUE:
      return _ ("Placement cannot help much: a call takes as long anywhere. Send fewer, larger messages.");
    case SP_CAUSE_SHARED_SITES:
    case SP_CAUSE_LINKS:
    case SP_CAUSE_CABLES:
    case SP_CAUSE_LATENCY:
    case SP_CAUSE_COLLECTIVES:
      return NULL;
    default:
      return _ ("Placement cannot help much: this cost is the same anywhere.");
    }
}

static const char *
choose_verdict (const SpWhy *self, const SpEvaluator *evaluator)
{
  const char *futility = explain_futility (self->cause);

  if (!sp_cost_is_comparable (sp_evaluator_get_cost (evaluator)))
    return _ ("Some traffic is not counted. Mend the problems first.");
  if (self->cycles <= 0)
    return "";
  if (!sp_advice_tries_placer (sp_evaluator_get_placement (evaluator)->workload))
    return self->advice->len > 0 ? NULL
                                 : _ ("No single move that was tried saves time. The placer may find more.");
  if (self->advice->len > 0)
    return g_array_index (self->advice, SpAdvice, 0).cycles > (1 - SLIGHT_SAVING) * self->cycles ? futility
                                                                                                 : NULL;

  return futility != NULL
             ? futility
             : _ ("A short search found no move that saves time and keeps the pins and constraints.");
}

void
sp_why_advise (SpWhy *self, SpEvaluator *evaluator, gboolean may_choose_nocs, GCancellable *cancellable)
{
  self->advice = sp_advice_find (evaluator, may_choose_nocs, cancellable);
  self->verdict = g_strdup (choose_verdict (self, evaluator));
}

SpWhy *
sp_why_new_for_document (SpDocument *document)
{
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  SpWhy *self = sp_why_new (evaluator);

  sp_why_advise (self, evaluator, sp_document_get_origin (document) == NULL, NULL);
  return self;
}

void
sp_why_free (SpWhy *self)
{
  g_free (self->limit);
  g_free (self->lifted);
  g_clear_pointer (&self->advice, g_array_unref);
  g_free (self->verdict);
  g_free (self);
}
