/* The document of each row: the file read again, the snapshot on another target, or one generated anew. */
#include <glib/gi18n-lib.h>

#include "model/check/sp-check.h"
#include "model/formats/native/sp-fingerprint.h"
#include "model/formats/sp-files.h"
#include "model/sweep/sp-sweep-private.h"

gboolean
sp_sweep_make_moves (SpDocument *document, const GArray *moves, GError **error)
{
  if (moves->len == 0)
    return TRUE;

  sp_document_propose (document, &g_array_index (moves, SpMove, 0), moves->len);
  return sp_document_commit (document, _ ("Optimize"), error);
}

static SpDocument *
read_file_on (SpSweep *self, SpTarget *target, GCancellable *cancellable, GError **error)
{
  SpScheduleKind schedule = sp_workload_get_schedule (sp_document_get_workload (self->document));
  g_autoptr (SpDocument) document
      = sp_files_open (sp_document_get_info (self->document)->file, target, NULL, cancellable, error);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) moves = NULL;

  if (document == NULL || !sp_document_override_schedule (document, schedule, error))
    return NULL;

  if (self->placement != NULL)
    {
      moves = sp_files_read_placement (self->placement, sp_document_get_placement (document), notices,
                                       cancellable, error);
      if (moves == NULL || !sp_sweep_make_moves (document, moves, error))
        return NULL;
    }

  return g_steal_pointer (&document);
}

static SpDocument *
copy_onto (SpDocument *original, SpTarget *target, GError **error)
{
  g_autoptr (SpPlacement) placement
      = sp_placement_new_like (sp_document_get_placement (original), target, NULL, error);
  const SpDocumentInfo *info = sp_document_get_info (original);
  SpDocument *document;

  if (placement == NULL)
    return NULL;

  document = sp_document_new_for_placement (placement, sp_document_get_origin (original));
  sp_document_get_info (document)->kind = info->kind;
  sp_document_get_info (document)->extra = g_strdup (info->extra);
  for (guint i = 0; i < info->assumptions->len; i++)
    g_ptr_array_add (sp_document_get_info (document)->assumptions, g_strdup (info->assumptions->pdata[i]));
  sp_document_set_filed_remarks (document, sp_document_get_remarks (original));
  return document;
}

static SpDocument *
carry_over (SpSweep *self, SpTarget *target, GCancellable *cancellable, GError **error)
{
  return self->reads_file ? read_file_on (self, target, cancellable, error)
                          : copy_onto (self->document, target, error);
}

static gboolean
have_same_workload (SpDocument *a, SpDocument *b)
{
  return sp_fingerprint_workload (sp_document_get_workload (a))
         == sp_fingerprint_workload (sp_document_get_workload (b));
}

static gboolean
are_placed_alike (const SpPlacement *a, const SpPlacement *b)
{
  return a->n_tasks == b->n_tasks && memcmp (a->sites, b->sites, a->n_tasks * sizeof (SpSite)) == 0
         && memcmp (a->pinned, b->pinned, a->n_tasks) == 0;
}

void
sp_sweep_choose_source (SpSweep *self)
{
  const SpPlacement *own = sp_document_get_placement (self->document);
  g_autoptr (SpDocument) fresh = NULL;

  self->generates = sp_document_is_as_generated (self->document);
  fresh = self->generates ? sp_generate_again (self->document, NULL, own->target, NULL) : NULL;
  self->has_own_sites = fresh == NULL || !are_placed_alike (own, sp_document_get_placement (fresh));

  /* Constraints are no part of what is remembered, and the placer must not lose those that were added. */
  if (fresh != NULL && have_same_workload (fresh, self->document))
    self->generates = sp_workloads_state_the_same (own->workload, sp_document_get_workload (fresh));
}

const char *
sp_sweep_get_notice (SpSweep *self)
{
  if (self->generates || !sp_document_is_generated (self->document))
    return NULL;

  return _ ("The document was edited after it was generated, so it was not generated anew for each machine.");
}

static gboolean
is_legal (SpDocument *document)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  return sp_problems_find_error (problems) == NULL;
}

/* A placement that somebody has worked on is kept for as long as it still applies. */
static SpDocument *
generate_on (SpSweep *self, JsonObject *options, SpTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpDocument) fresh = sp_generate_again (self->document, options, target, error);
  g_autoptr (SpDocument) kept = NULL;

  if (fresh != NULL && self->has_own_sites && have_same_workload (fresh, self->document))
    kept = carry_over (self, target, cancellable, NULL);

  return kept != NULL && is_legal (kept) ? g_steal_pointer (&kept) : g_steal_pointer (&fresh);
}

SpDocument *
sp_sweep_open_unplaced (SpSweep *self, guint row, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) options = sp_sweep_make_options (self, row, error);
  g_autoptr (SpTarget) target = options != NULL ? sp_sweep_make_target (self, row, error) : NULL;

  if (target == NULL)
    return NULL;

  return self->generates ? generate_on (self, options, target, cancellable, error)
                         : carry_over (self, target, cancellable, error);
}

SpDocument *
sp_sweep_open_row (SpSweep *self, guint row, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpDocument) document = sp_sweep_open_unplaced (self, row, cancellable, error);
  g_autofree char *values = sp_sweep_describe_row (self, row);
  const GArray *moves = self->rows[row].moves;
  SpDocumentInfo *info;

  if (document == NULL || (moves != NULL && !sp_sweep_make_moves (document, moves, error)))
    return NULL;

  info = sp_document_get_info (document);
  g_clear_object (&info->file);
  g_clear_pointer (&info->etag, g_free);
  g_free (info->name);
  info->name = self->title != NULL ? g_strdup_printf ("%s (%s)", self->title, values) : g_strdup (values);
  return g_steal_pointer (&document);
}
