/* Why a placement takes as long as it does, and what would help. The texts are translated sentences. */
#pragma once

#include "model/why/sp-advice.h"

typedef struct
{
  double cycles;
  SpBreakdown parts;
  SpCause cause; /* the largest */
  char *limit;   /* names it, and where it is */
  double lifted_cycles;
  char *lifted;   /* gives the time if it cost nothing */
  GArray *advice; /* SpAdvice; NULL until sp_why_advise() */
  char *verdict;  /* then, if that saves little or nothing: whether placement can help */
} SpWhy;

/* Both take up to a second or so, and a large workload longer: give them a worker's sp_evaluator_copy(). A
 * document with an origin cannot keep a choice of NoC. */
SpWhy *sp_why_new (SpEvaluator *evaluator);
void sp_why_advise (SpWhy *self, SpEvaluator *evaluator, gboolean may_choose_nocs, GCancellable *cancellable);
void sp_why_free (SpWhy *self);

/* All of it for a document, on this thread. */
SpWhy *sp_why_new_for_document (SpDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpWhy, sp_why_free)
