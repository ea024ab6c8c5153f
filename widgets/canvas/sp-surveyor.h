/* Runs a drop survey on a worker thread. */
#pragma once

#include "model/place/sp-survey.h"

typedef struct _SpSurveyor SpSurveyor;

SpSurveyor *sp_surveyor_start (const SpEvaluator *evaluator, const GArray *tasks, SpSite from);

/* Returns at once; the worker ends by itself. */
void sp_surveyor_stop (SpSurveyor *self);

/* The SpDrops found since the last call. */
GArray *sp_surveyor_take (SpSurveyor *self, gboolean *is_finished);
