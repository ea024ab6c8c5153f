#include <glib/gi18n-lib.h>

#include "model/document/sp-document-private.h"
#include "model/include/sp-error.h"
#include "model/place/sp-placer.h"
#include "model/placement/sp-nocs.h"

/**
 * sp_document_place:
 * @self: a document
 * @objective: what to minimise
 * @seconds: the most time to take; more than 0
 * @seed: the seed of the search
 * @cancellable: (nullable): stops the search early
 * @error: return location for an error
 *
 * Runs the automatic placer on all tasks that are not pinned, on several threads, and makes the best
 * placement that it finds one undo step. Any open proposal is reverted first.
 *
 * The result keeps every constraint of the target and the workload, and is never worse than a legal placement
 * that the document had. If nothing better is found the document is left as it was. Cancelling is not a
 * failure: it keeps the best placement so far.
 *
 * Returns: %FALSE, with %SP_ERROR_REFUSED, if the tasks cannot fit on the target
 */
gboolean
sp_document_place (SpDocument *self,
                   SpObjective objective,
                   double seconds,
                   guint32 seed,
                   GCancellable *cancellable,
                   GError **error)
{
  SpPlacerOptions options
      = { .objective = objective, .seconds = MIN (seconds, SP_PLACER_MAX_SECONDS), .seed = seed };
  g_autoptr (SpPlacer) placer = NULL;

  g_return_val_if_fail (SP_IS_DOCUMENT (self), FALSE);
  g_return_val_if_fail (seconds > 0, FALSE);

  sp_document_revert (self);
  if (!sp_workload_check_use (sp_document_get_workload (self), error))
    return FALSE;

  placer = sp_placer_new (sp_document_get_placement (self), &options, error);
  if (placer == NULL)
    return FALSE;

  sp_placer_run (placer, cancellable);
  return sp_placer_apply (placer, self, error);
}

gboolean
sp_document_check_holds_nocs (SpDocument *self, GError **error)
{
  if (sp_document_get_origin (self) == NULL || sp_target_n_nocs (sp_document_get_target (self)) == 1)
    return TRUE;

  g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                       _ ("an artifact is written back with only its sites changed, so a choice of NoCs "
                          "would be lost; export it as a document, and place that"));
  return FALSE;
}

void
sp_placer_propose (SpPlacer *self, SpDocument *document)
{
  g_autoptr (GArray) moves = sp_placer_dup_moves (self);
  g_autoptr (GArray) flips = sp_placer_dup_flips (self);
  g_autoptr (SpPlacement) moved = NULL;
  g_autoptr (SpPlacement) flipped = NULL;

  if (flips->len == 0)
    {
      sp_document_propose (document, (const SpMove *) moves->data, moves->len);
      return;
    }

  moved = sp_document_copy_placement (document);
  sp_placement_exchange (moved, (SpMove *) moves->data, moves->len);
  flipped = sp_placement_with_other_nocs (moved, (const guint32 *) flips->data, flips->len);
  sp_document_propose_placement (document, flipped);
}

gboolean
sp_placer_apply (SpPlacer *self, SpDocument *document, GError **error)
{
  sp_placer_propose (self, document);
  return sp_document_commit (document, _ ("Optimize"), error);
}
