#include "model/target/sp-accuracy.h"

#include <glib/gi18n-lib.h>
#include <math.h>

const char *const sp_pattern_keys[] = {
  "write",
  "read",
  "multicast",
  "linked-multicast",
  "memory-read",
  "memory-write",
  "many-memory-reads",
  "many-memory-writes",
  "many-unicasts",
  "traced-reads",
  "other-trace",
  "other",
  "collectives",
  "chip-collective",
  "between-chips",
  "decode",
  "other-decode",
  "incomplete",
  NULL,
};

const char *
sp_pattern_describe (SpPattern pattern)
{
  /* Translators: each follows "for", as in "Compared with hardware for writes by one task". */
  static const char *const descriptions[SP_N_PATTERNS] = {
    [SP_PATTERN_WRITE] = N_ ("writes by one task"),
    [SP_PATTERN_READ] = N_ ("reads by one task"),
    [SP_PATTERN_MULTICAST] = N_ ("multicasts by one task"),
    [SP_PATTERN_LINKED_MULTICAST] = N_ ("linked multicasts by one task"),
    [SP_PATTERN_MEMORY_READ] = N_ ("memory reads by one task"),
    [SP_PATTERN_MEMORY_WRITE] = N_ ("memory writes by one task"),
    [SP_PATTERN_MANY_MEMORY_READS] = N_ ("memory reads by many tasks"),
    [SP_PATTERN_MANY_MEMORY_WRITES] = N_ ("memory writes by many tasks"),
    [SP_PATTERN_MANY_UNICASTS] = N_ ("transfers among many tasks"),
    [SP_PATTERN_TRACED_READS] = N_ ("traces of reads"),
    [SP_PATTERN_OTHER_TRACE] = N_ ("traces with more than reads"),
    [SP_PATTERN_OTHER] = N_ ("work of this kind"),
    [SP_PATTERN_COLLECTIVES] = N_ ("collectives within a chip"),
    [SP_PATTERN_CHIP_COLLECTIVE] = N_ ("one collective between chips"),
    [SP_PATTERN_BETWEEN_CHIPS] = N_ ("traffic between chips"),
    [SP_PATTERN_DECODE] = N_ ("decode steps of dense models"),
    [SP_PATTERN_OTHER_DECODE] = N_ ("decode steps with experts, idle chips or more than 32 users"),
    [SP_PATTERN_INCOMPLETE] = N_ ("a time that lacks some traffic"),
  };

  return _ (descriptions[pattern]);
}

char *
sp_accuracy_summarise (const SpAccuracy *self)
{
  if (self->n_cases == 0)
    return g_strdup (_ ("Not compared with hardware"));
  if (self->n_cases < 10)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Compared with hardware on only %u case",
                                         "Compared with hardware on only %u cases", self->n_cases),
                            self->n_cases);

  return g_strdup_printf (_ ("Within %.0f %% of hardware 9 times in 10"), ceil (self->p90));
}

char *
sp_accuracy_describe (const SpAccuracy *self, SpPattern pattern, gboolean is_fitted)
{
  if (self->n_cases == 0)
    return g_strdup_printf (
        is_fitted
            ? _ ("Never compared with hardware for %s. The target was fitted to other traffic.")
            : _ ("Never compared with hardware for %s. The time rests on published or assumed rates alone."),
        sp_pattern_describe (pattern));

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "Compared with hardware for %s: %.1f %% off at the median and %.1f %% "
                                       "at the 90th percentile, on %u case held out of the fit.",
                                       "Compared with hardware for %s: %.1f %% off at the median and %.1f %% "
                                       "at the 90th percentile, on %u cases held out of the fit.",
                                       self->n_cases),
                          sp_pattern_describe (pattern), self->median, self->p90, self->n_cases);
}
