#include "model/fit/sp-fit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/fit/sp-fit-solve.h"
#include "model/formats/native/sp-extras.h"

#define MAX_FOLDS 10
#define FITTED " (fitted)"

struct _SpFit
{
  SpTarget *target;
  GArray *cases;          /* SpFitCase */
  GHashTable *geometries; /* a name to its number, plus one */
  guint n_folds;
  GCancellable *cancellable; /* while it runs */
  SpTarget *fitted;
};

static void
clear_case (SpFitCase *self)
{
  sp_placement_unref (self->placement);
}

SpFit *
sp_fit_new (SpTarget *target)
{
  SpFit *self = g_new0 (SpFit, 1);

  self->target = sp_target_ref (target);
  self->cases = g_array_new (FALSE, FALSE, sizeof (SpFitCase));
  g_array_set_clear_func (self->cases, (GDestroyNotify) clear_case);
  self->geometries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sp_fit_free (SpFit *self)
{
  sp_target_unref (self->target);
  g_array_unref (self->cases);
  g_hash_table_unref (self->geometries);
  g_clear_pointer (&self->fitted, sp_target_unref);
  g_free (self);
}

static void
add_place (GHashTable *places, const SpPlacement *placement, SpEndpoint end)
{
  guint64 place = end.kind == SP_ENDPOINT_TASK
                      ? sp_site_key (placement->sites[end.index])
                      : (guint64) end.kind << 62 | (guint64) end.port << 32 | end.index;

  g_hash_table_add (places, g_memdup2 (&place, sizeof place));
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (guint64));
}

/* Collectives that differ only in their bytes are one series. */
static void
add_collective (GChecksum *checksum, const SpPlacement *placement, const SpCollective *collective)
{
  guint64 manner[] = { collective->kind, collective->topology, MAX (collective->links, 1) };

  g_checksum_update (checksum, (const guchar *) manner, sizeof manner);
  for (guint i = 0; i < collective->members.count; i++)
    {
      guint64 place
          = sp_site_key (placement->sites[sp_workload_members (placement->workload, collective->members)[i]]);

      g_checksum_update (checksum, (const guchar *) &place, sizeof place);
    }
}

/* The steps of one model are held out together, whatever their batch, context and formats. */
static char *
name_model (const SpWorkload *workload)
{
  guint32 n_layers = 0;

  for (guint phase = 0; phase < workload->phases->len; phase++)
    n_layers = MAX (n_layers, sp_workload_get_phase_note (workload, phase)->repeats);

  return g_strdup_printf ("%u layers, %" G_GUINT64_FORMAT " words", n_layers,
                          workload->stated.decode.vocabulary);
}

/* The set of places that send, and that of those that receive, whatever the sizes, the NoCs and the order. */
static char *
name_geometry (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  for (guint receives = 0; receives < 2; receives++)
    {
      g_autoptr (GHashTable) places = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
      g_autoptr (GList) sorted = NULL;

      for (guint i = 0; i < workload->stated.flows->len; i++)
        {
          const SpFlow *flow = sp_workload_flow (workload, i);

          for (guint j = 0; j < (receives ? flow->n_destinations : 1); j++)
            add_place (places, placement,
                       receives ? sp_workload_destinations (workload, flow)[j] : flow->from);
        }

      sorted = g_list_sort (g_hash_table_get_keys (places), compare_places);
      for (const GList *place = sorted; place != NULL; place = place->next)
        g_checksum_update (checksum, place->data, sizeof (guint64));
      g_checksum_update (checksum, (const guchar *) "to", -1);
    }

  for (guint i = 0; i < workload->stated.collectives->len; i++)
    add_collective (checksum, placement, sp_workload_collective (workload, i));

  return g_strdup (g_checksum_get_string (checksum));
}

static guint
number_geometry (SpFit *self, const char *name)
{
  if (!g_hash_table_contains (self->geometries, name))
    g_hash_table_insert (self->geometries, g_strdup (name),
                         GUINT_TO_POINTER (g_hash_table_size (self->geometries) + 1));

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->geometries, name)) - 1;
}

gboolean
sp_fit_add (SpFit *self, SpDocument *document, GError **error)
{
  guint64 measured = sp_document_get_measured_cycles (document);
  g_autoptr (SpPlacement) placement = NULL;

  if (measured == 0)
    return sp_invalid (error, _ ("it has no measured time; expected a trace of one chip, or a document with "
                                 "\"measured\": {\"cycles\": N}"));

  placement = sp_placement_new_like (sp_document_get_placement (document), self->target, NULL, error);
  if (placement == NULL)
    return FALSE;

  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  g_autofree char *name = placement->workload->stated.decode.users > 0 ? name_model (placement->workload)
                                                                       : name_geometry (placement);
  const SpCost *cost = sp_evaluator_get_cost (evaluator);

  if (!sp_cost_is_complete (cost))
    return sp_invalid (
        error, _ ("its cost on this target is incomplete, so it cannot be compared with its measured time"));

  SpFitCase added = { g_steal_pointer (&placement),
                      (double) measured,
                      sp_evaluator_get_pattern (evaluator),
                      number_geometry (self, name),
                      cost->cycles,
                      NAN,
                      NAN };

  g_array_append_val (self->cases, added);
  return TRUE;
}

/* @number counts the folds from 1; the one after the last holds nothing out. Each fold writes only to its own
 * cases. */
static void
fit_fold (gpointer number, gpointer data)
{
  SpFit *self = data;
  guint fold = GPOINTER_TO_UINT (number) - 1;
  gboolean is_whole = fold == self->n_folds;
  SpFitCase *cases = (SpFitCase *) self->cases->data;
  g_autoptr (GPtrArray) known = g_ptr_array_new ();
  g_autoptr (SpTarget) fitted = NULL;

  for (guint i = 0; i < self->cases->len; i++)
    if (cases[i].geometry % self->n_folds != fold)
      g_ptr_array_add (known, &cases[i]);
  if (known->len == 0 || g_cancellable_is_cancelled (self->cancellable))
    return;

  fitted = sp_fit_solve (self->target, known);
  for (guint i = 0; i < self->cases->len; i++)
    if (is_whole || cases[i].geometry % self->n_folds == fold)
      *(is_whole ? &cases[i].fitted : &cases[i].held_out) = sp_fit_estimate (&cases[i], fitted);

  if (is_whole)
    self->fitted = g_steal_pointer (&fitted);
}

/* It is saved in files, so it is not translated. */
static void
state_sources (const SpFit *self, SpTargetDraft *draft)
{
  const char *name
      = sp_target_get_name (self->target) != NULL ? sp_target_get_name (self->target) : "unnamed";
  g_autofree char *fitted = g_strdup_printf (
      "The rates and the constants of time, by siteplan-cli fit, to %u measured times.", self->cases->len);
  g_autofree char *rest = g_strdup_printf ("All else is as in the target “%s”.", name);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autofree char *extra = draft->extra;

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "fitted", fitted);
  sp_json_write_string (json, "assumed", rest);
  sp_json_close (json);
  draft->extra = sp_extras_replace (extra, "sources", sp_json_writer_get_text (json));

  g_free (draft->name);
  draft->name = g_strconcat (name, g_str_has_suffix (name, FITTED) ? "" : FITTED, NULL);
}

SpTarget *
sp_fit_run (SpFit *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self->cases->len > 0 && self->fitted == NULL, NULL);

  GThreadPool *pool = g_thread_pool_new (fit_fold, self, (int) g_get_num_processors (), TRUE, error);

  if (pool == NULL)
    return NULL;

  self->cancellable = cancellable;
  self->n_folds = MIN (MAX_FOLDS, g_hash_table_size (self->geometries));
  for (guint fold = 0; fold <= self->n_folds; fold++)
    g_thread_pool_push (pool, GUINT_TO_POINTER (fold + 1), NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (SpTargetDraft) draft = sp_target_edit (self->fitted);

  for (SpPattern pattern = 0; pattern < SP_N_PATTERNS; pattern++)
    draft->accuracy[pattern] = sp_fit_summarise (self, offsetof (SpFitCase, held_out), pattern);
  state_sources (self, draft);
  return sp_target_seal (draft, error);
}

const SpFitCase *
sp_fit_get_cases (const SpFit *self, guint *n_cases)
{
  *n_cases = self->cases->len;
  return (const SpFitCase *) self->cases->data;
}

static int
compare_errors (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Between the two nearest ranks, to a tenth. */
static double
find_percentile (const GArray *sorted, double share)
{
  double rank = share * (sorted->len - 1);
  double below = g_array_index (sorted, double, (guint) floor (rank));
  double above = g_array_index (sorted, double, (guint) ceil (rank));

  return round (10 * (below + (above - below) * (rank - floor (rank)))) / 10;
}

SpAccuracy
sp_fit_summarise (const SpFit *self, gsize estimate, SpPattern pattern)
{
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < self->cases->len; i++)
    {
      const SpFitCase *each = &g_array_index (self->cases, SpFitCase, i);
      double percent = 100 * fabs (G_STRUCT_MEMBER (double, each, estimate) / each->measured - 1);

      if (!isnan (percent) && (pattern == SP_N_PATTERNS || each->pattern == pattern))
        g_array_append_val (errors, percent);
    }

  if (errors->len == 0)
    return (SpAccuracy){ 0 };

  g_array_sort (errors, compare_errors);
  return (SpAccuracy){ errors->len, find_percentile (errors, 0.5), find_percentile (errors, 0.9) };
}
