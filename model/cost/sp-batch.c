#include "model/cost/sp-batch.h"

#include "model/cost/sp-evaluator-private.h"

/* Neighbours in a batch are often alike, so a thread takes several in a row. */
#define MAX_SHARE 16

typedef struct
{
  const SpEvaluator *evaluator;
  const guint8 *sites;
  GCancellable *cancellable;
  GPtrArray *costs;
  guint share;
  int next; /* atomic */
} Batch;

static gpointer
work (gpointer data)
{
  Batch *batch = data;
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (batch->evaluator);
  gsize size = evaluator->placement->n_tasks * sizeof (SpSite);
  g_autofree SpSite *sites = g_malloc (size + 1);

  sp_evaluator_set_quick (evaluator, FALSE);
  for (guint first;
       (first = (guint) g_atomic_int_add (&batch->next, (int) batch->share)) < batch->costs->len;)
    for (guint i = first; i < MIN (first + batch->share, batch->costs->len); i++)
      {
        if (g_cancellable_is_cancelled (batch->cancellable))
          return NULL;

        sp_evaluator_jump (evaluator, memcpy (sites, batch->sites + i * size, size));
        batch->costs->pdata[i] = sp_cost_copy (sp_evaluator_get_cost (evaluator));
      }

  return NULL;
}

GPtrArray *
sp_batch_cost (const SpEvaluator *evaluator,
               const guint8 *sites,
               guint n_placements,
               GCancellable *cancellable)
{
  g_autoptr (GPtrArray) costs = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_cost_free);
  guint n_threads = CLAMP (n_placements, 1, g_get_num_processors ());
  g_autofree GThread **threads = g_new0 (GThread *, n_threads);
  Batch batch = { evaluator, sites, cancellable, costs, CLAMP (n_placements / n_threads / 4, 1, MAX_SHARE) };

  g_ptr_array_set_size (costs, (int) n_placements);
  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("batch", work, &batch, NULL);

  work (&batch);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i] != NULL)
      g_thread_join (threads[i]);

  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&costs);
}
