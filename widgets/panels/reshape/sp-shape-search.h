/* A run of sp_survey_shapes() on a worker, shared with the panel that shows its progress and its result. */
#pragma once

#include "model/place/sp-survey.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/sp-view-state.h"

typedef struct
{
  GArray *tasks; /* SpTaskId: the selection, or all tasks if none is selected */
  SpTimedCost before;
  SpProgress progress;
  SpEvaluator *evaluator; /* the worker's */
} SpShapeSearch;

SpShapeSearch *sp_shape_search_new (SpViewState *state);
SpShapeSearch *sp_shape_search_ref (SpShapeSearch *self);
void sp_shape_search_unref (SpShapeSearch *self);

/* A GTaskThreadFunc whose data is a search. It returns a GArray of SpShape. */
void sp_shape_search_run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable);

/* The shape @width wide that starts where the tasks do now, shifted back if it would overhang the chip. It is
 * not costed. */
SpShape sp_shape_search_fit (const SpShapeSearch *self, const SpPlacement *placement, guint width);
