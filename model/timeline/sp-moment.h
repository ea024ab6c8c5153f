/* What is busy at one time of a timeline. */
#pragma once

#include "model/cost/sp-evaluator.h"

/* Rates are given as the bytes that this many cycles would carry. */
#define SP_MOMENT_CYCLES 0x1p20

typedef struct
{
  double cycles; /* from the start of the pass */
  guint phase;

  /* By resource. A transfer counts at its mean rate, until its last byte has left. Under the concurrent
   * schedule a resource counts at the mean rate of its phase, for as long as it is busy. */
  guint64 *bytes;
} SpMoment;

/* The time of @evaluator must not be pending. Past the end of the pass nothing is busy. */
SpMoment *sp_moment_new (const SpEvaluator *evaluator, double cycles);
void sp_moment_free (SpMoment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMoment, sp_moment_free)
