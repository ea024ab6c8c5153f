#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/cost/sp-batch.h"
#include "model/document/sp-document-private.h"
#include "model/include/sp-search.h"

#define MAX_PLACEMENTS 10000000

G_STATIC_ASSERT (sizeof (SpSite) == 3 * sizeof (guint16));

/**
 * sp_document_cost_many:
 * @self: a document, which is left as it is
 * @sites: placements one after another, each with an #SpSite for every task: x, y and chip, as 16-bit numbers
 * in the machine's byte order. At most ten million.
 * @cancellable: (nullable): stops the work, with an error
 * @error: return location for an error
 *
 * Costs whole placements on all processors. Each cost is exactly what sp_document_propose() of those sites
 * would give. As there, pins, constraints and the room on a site are not looked at.
 *
 * Returns: (transfer container) (element-type SpCost): the costs in order, or %NULL on error
 *
 * Since: 1.1
 */
GPtrArray *
sp_document_cost_many (SpDocument *self, GBytes *sites, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && sites != NULL, NULL);

  gsize each = sp_workload_get_n_tasks (sp_document_get_workload (self)) * sizeof (SpSite);
  gsize size = g_bytes_get_size (sites);
  gsize count = each > 0 ? size / each : 0;
  GPtrArray *costs = NULL;

  if (count * each != size)
    sp_invalid (error, _ ("a placement of this document has %zu bytes, and %zu is no multiple of that"), each,
                size);
  else if (count > MAX_PLACEMENTS)
    sp_past_limit (error, _ ("there are %zu placements, and the most is %d"), count, MAX_PLACEMENTS);
  else if (sp_workload_check_use (sp_document_get_workload (self), error))
    {
      costs = sp_batch_cost (sp_document_get_evaluator (self), g_bytes_get_data (sites, NULL), (guint) count,
                             cancellable);
      if (costs == NULL)
        g_cancellable_set_error_if_cancelled (cancellable, error);
    }

  return costs;
}
