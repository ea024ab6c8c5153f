/* Costs the alternatives to a placement, for the drop tint and for reshaping. Both work on an evaluator of
 * the caller's own with no open proposal, usually a worker's sp_evaluator_copy(), and leave it as it was. */
#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"
#include "model/cost/sp-evaluator.h"

typedef struct
{
  SpSite site;
  gboolean is_legal; /* adds no error, takes no dispatch site and displaces no pinned task */
  /* Below 0 is better: the relative change in cycles or, where there is none, a hundredth of that in
   * byte-hops. */
  float change;
} SpDrop;

typedef struct _SpDropSurvey SpDropSurvey;

/* Of shifting @tasks as one, so that what is at @from comes to each available site in turn. */
SpDropSurvey *sp_drop_survey_new (SpEvaluator *evaluator, const SpTaskId *tasks, gsize n_tasks, SpSite from);
void sp_drop_survey_free (SpDropSurvey *self);

/* Costs one more site, the nearest first. FALSE when there are no more. */
gboolean sp_drop_survey_next (SpDropSurvey *self, SpDrop *drop);

typedef struct
{
  SpSite corner;
  guint width;
  guint height;
  SpCost cost;
  gboolean by_columns;
} SpShape;

/* Removes from @tasks, of SpTaskId, those that repeat an earlier one on another chip. */
void sp_shape_drop_twins (const SpPlacement *placement, GArray *tasks);

/* The SpMoves that lay @tasks out as @self, and their twins likewise. NULL as for sp_arrange_rectangle(). */
GArray *
sp_shape_arrange (const SpShape *self, const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks);

/* The best @max_shapes SpShapes in which sp_shape_arrange() can legally lay @tasks out, best first.
 * Shapes are the exact rectangles, or, if none fits, those with a short last row. Those on dispatch sites are
 * listed only if there are no others. NULL if cancelled. */
GArray *sp_survey_shapes (SpEvaluator *evaluator,
                          const SpTaskId *tasks,
                          gsize n_tasks,
                          guint max_shapes,
                          SpProgress *progress,
                          GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDropSurvey, sp_drop_survey_free)
