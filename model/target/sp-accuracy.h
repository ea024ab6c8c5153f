/* How near a target's estimate came to hardware, for each kind of traffic that it was compared on. */
#pragma once

#include <glib.h>

/* What a whole workload does. The first six have one caller. */
typedef enum
{
  SP_PATTERN_WRITE,
  SP_PATTERN_READ,
  SP_PATTERN_MULTICAST,
  SP_PATTERN_LINKED_MULTICAST,
  SP_PATTERN_MEMORY_READ,
  SP_PATTERN_MEMORY_WRITE,
  SP_PATTERN_MANY_MEMORY_READS,
  SP_PATTERN_MANY_MEMORY_WRITES,
  SP_PATTERN_MANY_UNICASTS,
  SP_PATTERN_TRACED_READS,
  SP_PATTERN_OTHER_TRACE,
  SP_PATTERN_OTHER,
  SP_PATTERN_COLLECTIVES,
  SP_PATTERN_CHIP_COLLECTIVE, /* alone, over one cable between neighbours, with one member on each chip */
  SP_PATTERN_BETWEEN_CHIPS,
  SP_PATTERN_DECODE, /* of a dense model on all chips, for at most 32 users */
  SP_PATTERN_OTHER_DECODE,
  SP_PATTERN_INCOMPLETE,
} SpPattern;

#define SP_N_PATTERNS (SP_PATTERN_INCOMPLETE + 1)

/* The keys in files; ends with NULL. */
extern const char *const sp_pattern_keys[SP_N_PATTERNS + 1];

/* Errors are in per cent, on cases that were held out of the fit. */
typedef struct
{
  guint n_cases; /* 0: never compared */
  double median;
  double p90;
} SpAccuracy;

/* "writes by one task" and so on, translated. */
const char *sp_pattern_describe (SpPattern pattern);

/* A few words to set beside the time, and the sentence that they stand for. @is_fitted is whether the target
 * has met hardware on any kind of traffic. */
char *sp_accuracy_summarise (const SpAccuracy *self);
char *sp_accuracy_describe (const SpAccuracy *self, SpPattern pattern, gboolean is_fitted);
