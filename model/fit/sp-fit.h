/* Fits a target's constants to measured times, and says how well they do on cases that were held out. */
#pragma once

#include "model/document/sp-document-private.h"

typedef struct
{
  SpPlacement *placement;
  double measured;
  SpPattern pattern;
  guint geometry; /* cases that send between the same places share one, and are held out together */

  /* Estimates */
  double before;
  double fitted;
  double held_out; /* NAN if there was nothing to fit without it */
} SpFitCase;

typedef struct _SpFit SpFit;

SpFit *sp_fit_new (SpTarget *target);
void sp_fit_free (SpFit *self);

/* Fails unless @document has a measured time and fits the target. */
gboolean sp_fit_add (SpFit *self, SpDocument *document, GError **error);

/* Fits once to all cases, and once without each of ten sets of geometries, on all processors. The result
 * states its held-out errors. */
SpTarget *sp_fit_run (SpFit *self, GCancellable *cancellable, GError **error);

/* In the order added. */
const SpFitCase *sp_fit_get_cases (const SpFit *self, guint *n_cases);

/* Of one estimate, given by its offset in SpFitCase, over the cases of @pattern or of SP_N_PATTERNS for all.
 */
SpAccuracy sp_fit_summarise (const SpFit *self, gsize estimate, SpPattern pattern);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpFit, sp_fit_free)
