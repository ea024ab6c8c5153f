/* What a document holds and tells. Its edits are in sp-document-edit.c. */

#include "model/check/sp-check.h"
#include "model/document/sp-document-state-private.h"

/**
 * SpDocument:
 *
 * A workload placed on a target, with its cost and its undo history. A document
 * may be used by one thread at a time.
 */
G_DEFINE_FINAL_TYPE (SpDocument, sp_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
sp_document_finalize (GObject *object)
{
  SpDocument *self = SP_DOCUMENT (object);

  g_free (self->info.name);
  g_free (self->info.extra);
  g_free (self->info.etag);
  g_clear_object (&self->info.file);
  g_ptr_array_unref (self->info.notices);
  g_ptr_array_unref (self->info.assumptions);
  g_ptr_array_unref (self->info.filed_remarks);

  sp_state_clear (&self->state);
  sp_edit_clear (&self->back);
  g_clear_error (&self->refusal);
  g_clear_pointer (&self->opened, sp_placement_unref);
  g_clear_pointer (&self->proposed_moves, g_array_unref);
  sp_history_clear (&self->history);

  G_OBJECT_CLASS (sp_document_parent_class)->finalize (object);
}

static void
sp_document_class_init (SpDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_document_finalize;

  /**
   * SpDocument::changed:
   * @self: the document
   * @what: flags for Siteplan's own views, whose values may change
   *
   * Emitted after every change, a proposal included.
   */
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

/* A binding can make a document with g_object_new(), and that one is empty. */
static void
sp_document_init (SpDocument *self)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (1, 1, 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpPlacement) placement = sp_placement_new (target, workload, NULL, NULL, NULL);

  self->opened = sp_placement_copy (placement);
  self->state = sp_state_new (placement, NULL, (SpMeasurement){ self->opened });
  self->info.notices = g_ptr_array_new_with_free_func (g_free);
  self->info.assumptions = g_ptr_array_new_with_free_func (g_free);
  self->info.filed_remarks = sp_remarks_new ();
  self->state.remarks = sp_remarks_new ();
  sp_history_init (&self->history);
}

void
sp_document_emit_changed (SpDocument *self, SpChange change)
{
  sp_document_follow_schedule (self, change);
  g_signal_emit (self, changed_signal, 0, change);
}

/* Takes @state. */
static SpDocument *
new_document (SpState state, SpPlacement *opened)
{
  SpDocument *self = g_object_new (SP_TYPE_DOCUMENT, NULL);

  state.remarks = g_steal_pointer (&self->state.remarks);
  sp_state_clear (&self->state);
  sp_placement_unref (self->opened);
  self->state = state;
  self->opened = sp_placement_ref (opened);
  return self;
}

SpDocument *
sp_document_new_for_placement (SpPlacement *placement, SpOrigin *origin)
{
  g_autoptr (SpPlacement) opened = sp_placement_copy (placement);

  return new_document (sp_state_new (placement, origin, (SpMeasurement){ opened }), opened);
}

/**
 * sp_document_new:
 * @target: the machine
 * @workload: the tasks and their traffic; it cannot be changed afterwards
 * @error: return location for an error
 *
 * Places the tasks on the first free sites: chip by chip, row by row.
 *
 * Returns: (transfer full): a document, or %NULL if the workload is invalid or does not fit
 */
SpDocument *
sp_document_new (SpTarget *target, SpWorkload *workload, GError **error)
{
  g_return_val_if_fail (target != NULL && workload != NULL, NULL);

  g_autoptr (SpPlacement) placement = sp_workload_check_use (workload, error)
                                          ? sp_placement_new (target, workload, NULL, NULL, error)
                                          : NULL;

  return placement != NULL ? sp_document_new_for_placement (placement, NULL) : NULL;
}

/* But for the moves and pins of an open proposal. */
static const SpState *
get_committed (SpDocument *self)
{
  return self->back.state.placement != NULL ? &self->back.state : &self->state;
}

SpPlacement *
sp_document_copy_placement (SpDocument *self)
{
  SpState copy = { sp_placement_copy (get_committed (self)->placement) };
  SpEdit back = { self->back.moves != NULL ? g_array_copy (self->back.moves) : NULL,
                  self->back.pins != NULL ? g_array_ref (self->back.pins) : NULL };

  sp_edit_propose (&back, &copy);
  sp_edit_clear (&back);
  return copy.placement;
}

static gboolean
differs_only_in_sites (const SpState *state)
{
  return state->placement->target == state->measurement.placement->target
         && state->placement->workload == state->measurement.placement->workload;
}

guint64
sp_document_get_measured_cycles (SpDocument *self)
{
  const SpPlacement *placement = self->state.placement;
  gboolean is_as_recorded = self->state.measurement.cycles > 0 && differs_only_in_sites (&self->state)
                            && memcmp (placement->sites, self->state.measurement.placement->sites,
                                       placement->n_tasks * sizeof (SpSite))
                                   == 0;

  return is_as_recorded ? self->state.measurement.cycles : 0;
}

void
sp_document_set_measured_cycles (SpDocument *self, guint64 cycles)
{
  self->state.measurement.cycles = cycles;
}

const SpMeasurement *
sp_document_get_measurement (SpDocument *self)
{
  return &self->state.measurement;
}

GPtrArray *
sp_document_get_remarks (SpDocument *self)
{
  return self->state.remarks;
}

static void
set_list (GPtrArray **list, GPtrArray *other)
{
  g_ptr_array_ref (other);
  g_ptr_array_unref (*list);
  *list = other;
}

void
sp_document_set_filed_remarks (SpDocument *self, GPtrArray *remarks)
{
  set_list (&self->state.remarks, remarks);
  set_list (&self->info.filed_remarks, remarks);
}

static void
copy_strings (GPtrArray *to, const GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (g_ptr_array_index (from, i)));
}

SpDocument *
sp_document_snapshot (SpDocument *self)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (self);
  const SpState *state = get_committed (self);
  SpDocument *snapshot
      = new_document (sp_state_new (placement, state->origin, state->measurement), self->opened);
  SpDocumentInfo *info = &snapshot->info;

  info->kind = self->info.kind;
  info->name = g_strdup (self->info.name);
  info->extra = g_strdup (self->info.extra);
  info->etag = g_strdup (self->info.etag);
  snapshot->state.measurement.cycles = differs_only_in_sites (state) ? state->measurement.cycles : 0;
  g_set_object (&info->file, self->info.file);
  copy_strings (info->notices, self->info.notices);
  copy_strings (info->assumptions, self->info.assumptions);
  set_list (&info->filed_remarks, self->info.filed_remarks);
  set_list (&snapshot->state.remarks, self->back.remarks != NULL ? self->back.remarks : self->state.remarks);
  return snapshot;
}

SpDocumentInfo *
sp_document_get_info (SpDocument *self)
{
  return &self->info;
}

SpOrigin *
sp_document_get_origin (SpDocument *self)
{
  return self->state.origin;
}

const SpPlacement *
sp_document_get_placement (SpDocument *self)
{
  return self->state.placement;
}

const SpPlacement *
sp_document_get_opened (SpDocument *self)
{
  return self->opened;
}

SpEvaluator *
sp_document_ensure_evaluator (SpDocument *self)
{
  if (self->state.evaluator == NULL)
    {
      self->state.evaluator = sp_document_new_evaluator (self);
      sp_document_follow_schedule (self, 0);
      if (!self->is_proposing)
        sp_history_get (&self->history, self->history.position)->cost
            = *sp_evaluator_get_cost (self->state.evaluator);
    }

  return self->state.evaluator;
}

const SpEvaluator *
sp_document_get_evaluator (SpDocument *self)
{
  return sp_document_ensure_evaluator (self);
}

/**
 * sp_document_get_target:
 * @self: a document
 *
 * Returns: (transfer none): its machine
 */
SpTarget *
sp_document_get_target (SpDocument *self)
{
  return self->state.placement->target;
}

/**
 * sp_document_get_workload:
 * @self: a document
 *
 * Returns: (transfer none): its tasks and their traffic
 */
SpWorkload *
sp_document_get_workload (SpDocument *self)
{
  return self->state.placement->workload;
}

/**
 * sp_document_get_site:
 * @self: a document
 * @task: one of its tasks
 * @site: (out caller-allocates): where the task is, under any open proposal
 */
void
sp_document_get_site (SpDocument *self, SpTaskId task, SpSite *site)
{
  g_return_if_fail (task < self->state.placement->n_tasks);

  *site = self->state.placement->sites[task];
}

/**
 * sp_document_get_cost:
 * @self: a document
 *
 * Returns: (transfer none): the cost under any open proposal, valid until the document changes
 */
const SpCost *
sp_document_get_cost (SpDocument *self)
{
  return sp_evaluator_get_cost (sp_document_ensure_evaluator (self));
}

/**
 * sp_document_describe_bottleneck:
 * @self: a document
 *
 * Returns: (transfer full): what sets the time estimate, in the user's language
 */
char *
sp_document_describe_bottleneck (SpDocument *self)
{
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (sp_document_ensure_evaluator (self), SP_ALL_PHASES);

  return sp_bottleneck_describe (&bottleneck, self->state.placement);
}

/**
 * sp_document_check:
 * @self: a document
 *
 * Returns: (transfer container) (element-type SpProblem): the problems under any open proposal, errors first
 */
GPtrArray *
sp_document_check (SpDocument *self)
{
  GPtrArray *problems = sp_check_placement (self->state.placement);

  if (self->state.origin != NULL)
    {
      self->state.origin->klass->check (self->state.origin, self->state.placement, problems);
      sp_problems_sort (problems);
    }

  return problems;
}

guint
sp_document_get_n_steps (SpDocument *self)
{
  return self->history.steps->len;
}

guint
sp_document_get_step (SpDocument *self)
{
  return self->history.position;
}

const char *
sp_document_get_step_label (SpDocument *self, guint step)
{
  return sp_history_get (&self->history, step)->label;
}

const SpCost *
sp_document_get_step_cost (SpDocument *self, guint step)
{
  sp_document_ensure_evaluator (self);
  return &sp_history_get (&self->history, step)->cost;
}

guint64
sp_document_get_revision (SpDocument *self)
{
  return sp_history_get (&self->history, self->history.position)->revision;
}

void
sp_document_mark_saved (SpDocument *self, guint64 revision)
{
  self->saved_revision = revision;
  sp_document_emit_changed (self, SP_CHANGE_HISTORY);
}

gboolean
sp_document_is_modified (SpDocument *self)
{
  return sp_document_get_revision (self) != self->saved_revision;
}
