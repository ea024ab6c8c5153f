/* Whether a change may go in: it gains no error, and is not slower by more than an allowance. */
#pragma once

#include "model/compare/sp-comparison.h"

typedef enum
{
  SP_GATE_PASSED,
  SP_GATE_FAILED,
  SP_GATE_UNDECIDED, /* the later time leaves out traffic that the earlier one counts, or one has none */
} SpGateVerdict;

/* Reads "5", "2.5" or "5%". */
gboolean sp_gate_parse_percent (const char *text, double *percent);

/* @reason gets a sentence. */
SpGateVerdict sp_gate_judge (const SpComparison *comparison, double percent, char **reason);
