/* Places and costs the document of each row. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/check/sp-check.h"
#include "model/place/sp-placer.h"
#include "model/sweep/sp-sweep-private.h"

typedef struct
{
  SpSweep *sweep;
  GCancellable *cancellable;
  guint placer_threads;
} Run;

static gboolean
place (const Run *run, SpSweepRow *row, SpDocument *document, GError **error)
{
  SpPlacerOptions options = { .objective = SP_OBJECTIVE_CYCLES,
                              .seconds = MIN (run->sweep->place_seconds, SP_PLACER_MAX_SECONDS),
                              .n_threads = run->placer_threads };
  g_autoptr (SpPlacer) placer = sp_placer_new (sp_document_get_placement (document), &options, error);

  if (placer == NULL)
    return FALSE;

  /* A row that had less time than the others could not be compared with them. */
  sp_placer_run (placer, run->cancellable);
  if (g_cancellable_set_error_if_cancelled (run->cancellable, error))
    return FALSE;

  row->moves = sp_placer_dup_moves (placer);
  return sp_sweep_make_moves (document, row->moves, error);
}

static void
take_figures (SpSweepRow *row, SpDocument *document)
{
  const SpCost *cost = sp_document_get_cost (document);
  g_autoptr (GPtrArray) problems = sp_document_check (document);
  const SpProblem *problem = sp_problems_find_error (problems);

  row->cells = sp_sweep_list_cells (document, &row->cost);
  if (problem != NULL)
    row->error = g_strdup_printf ("%s: %s", problem->code, problem->message);
  if (sp_cost_is_comparable (cost) && !sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    row->seconds = cost->cycles / sp_target_get_rates (sp_document_get_target (document))->clock_ghz / 1e9;
}

static void
run_row (gpointer item, gpointer data)
{
  const Run *run = data;
  SpSweep *self = run->sweep;
  SpSweepRow *row = item;
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  row->seconds = NAN;
  if (!g_cancellable_set_error_if_cancelled (run->cancellable, &error))
    document = sp_sweep_open_unplaced (self, (guint) (row - self->rows), run->cancellable, &error);

  if (document != NULL && (self->place_seconds <= 0 || place (run, row, document, &error)))
    take_figures (row, document);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      row->error = g_strdup (_ ("not run, as the sweep was stopped"));
      return;
    }
  else
    row->error = g_utf8_make_valid (error->message, -1);

  g_atomic_int_inc (&self->n_done);
}

gboolean
sp_sweep_run (SpSweep *self, GCancellable *cancellable, GError **error)
{
  guint n_workers = MIN (g_get_num_processors (), self->n_rows);
  Run run = { self, cancellable, MIN (g_get_num_processors () / n_workers, 8) };
  GThreadPool *pool;

  g_return_val_if_fail (self->document != NULL && self->keys->len > 0 && self->rows == NULL, FALSE);

  sp_sweep_choose_source (self);
  if (!sp_sweep_check_keys (self, error))
    return FALSE;

  self->rows = g_new0 (SpSweepRow, self->n_rows);
  pool = g_thread_pool_new (run_row, &run, (int) n_workers, FALSE, NULL);
  for (guint row = 0; row < self->n_rows; row++)
    g_thread_pool_push (pool, &self->rows[row], NULL);

  g_thread_pool_free (pool, FALSE, TRUE);
  return TRUE;
}

static void
run_in_thread (GTask *task, gpointer source, gpointer sweep, GCancellable *cancellable)
{
  GError *error = NULL;

  if (sp_sweep_run (sweep, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
sp_sweep_start (SpSweep *self, GTask *task)
{
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_object_ref (self), g_object_unref);
  g_task_run_in_thread (task, run_in_thread);
}
