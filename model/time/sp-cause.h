/* What a run's time is spent on. */
#pragma once

#include "model/target/sp-target-private.h"

typedef enum
{
  SP_CAUSE_COMPUTE,
  SP_CAUSE_SHARED_SITES, /* the compute of another task on the same site */
  SP_CAUSE_LINKS,
  SP_CAUSE_PORTS,
  SP_CAUSE_MEMORY,
  SP_CAUSE_CABLES,
  SP_CAUSE_ISSUE,
  SP_CAUSE_LATENCY,
  SP_CAUSE_COLLECTIVES, /* their latency; their bytes count with the resource that carries them */
  SP_CAUSE_LAUNCH,
  SP_CAUSE_OPERATIONS, /* the launch of those that phases state */
  SP_CAUSE_HOST,       /* its time for a token, with sampling */
} SpCause;

#define SP_N_CAUSES 12

/* Cycles by cause. */
typedef struct
{
  double of[SP_N_CAUSES];
} SpBreakdown;

/* The JSON keys. */
extern const char *const sp_cause_keys[SP_N_CAUSES];

/* Translated, as a heading. */
const char *sp_cause_get_label (SpCause cause);

/* SP_CAUSE_ISSUE for SP_NO_RESOURCE: a transfer that no resource holds back. */
SpCause sp_cause_of_resource (const SpTarget *target, guint32 resource);

SpCause sp_breakdown_find_largest (const SpBreakdown *self);
