/* Edits that would save time. */
#pragma once

#include <gio/gio.h>

#include "model/cost/sp-evaluator.h"
#include "model/include/sp-document.h"

#define SP_MAX_ADVICE 3

typedef struct
{
  char *description;      /* "Move “a” to 3,1 on chip 0" */
  SpPlacement *placement; /* after it */
  double cycles;
  guint n_moves;
} SpAdvice;

/* Up to SP_MAX_ADVICE alternatives, as SpAdvice, the quickest first. They keep pins and constraints, and add
 * no problem. The search is short, and gives the same for the same input. It leaves @evaluator as it was. */
GArray *sp_advice_find (SpEvaluator *evaluator, gboolean may_choose_nocs, GCancellable *cancellable);

/* On a large workload the search tries single moves only. */
gboolean sp_advice_tries_placer (const SpWorkload *workload);

/* One undo step of @document, whose placement must be the one that the advice was found for. */
gboolean sp_advice_apply (const SpAdvice *self, SpDocument *document, GError **error);
