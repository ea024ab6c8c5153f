#include "widgets/sp-view-state.h"

#include <stdlib.h>

#include "widgets/sp-focus.h"

struct _SpViewState
{
  GObject parent_instance;

  SpDocument *document;
  SpDocument *baseline;
  SpOverlay overlay;
  SpMoment *moment;

  /* The selection, the focus and the problems are indices into these. */
  SpWorkload *workload;
  SpTarget *target;
  GArray *selection; /* SpTaskId */
  SpFocus focus;

  GPtrArray *problems;
  GCancellable *check;      /* while a worker checks */
  guint64 checked_revision; /* of the latest check to start */
};

enum
{
  DOCUMENT_CHANGED,
  SELECTION_CHANGED,
  OVERLAY_CHANGED,
  MOMENT_CHANGED,
  TIME_CHANGED,
  PROBLEMS_CHANGED,
  PRESENT,
  REVEAL,
  MESSAGE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SpViewState, sp_view_state, G_TYPE_OBJECT)

static int
compare_tasks (gconstpointer a, gconstpointer b)
{
  SpTaskId first = *(const SpTaskId *) a;
  SpTaskId second = *(const SpTaskId *) b;

  return (first > second) - (first < second);
}

/* Takes @tasks, which may be in any order and may repeat. */
static void
take_selection (SpViewState *self, GArray *tasks)
{
  SpTaskId *ids = (SpTaskId *) tasks->data;
  guint n_kept = 0;

  g_array_sort (tasks, compare_tasks);
  for (guint i = 0; i < tasks->len && ids[i] < sp_workload_get_n_tasks (self->workload); i++)
    if (n_kept == 0 || ids[i] != ids[n_kept - 1])
      ids[n_kept++] = ids[i];

  g_array_unref (self->selection);
  self->selection = g_array_set_size (tasks, n_kept);
}

static void
check_in_thread (GTask *task, gpointer source, gpointer snapshot, GCancellable *cancellable)
{
  g_task_return_pointer (task, sp_document_check (snapshot), (GDestroyNotify) g_ptr_array_unref);
}

static void check_problems (SpViewState *self);

static void
checked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) problems = g_task_propagate_pointer (G_TASK (result), NULL);
  SpViewState *self = user_data;

  /* Cancelled, because the state is gone. */
  if (problems == NULL)
    return;

  g_clear_object (&self->check);
  if (self->checked_revision != sp_document_get_revision (self->document))
    {
      check_problems (self);
      return;
    }

  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->problems = g_steal_pointer (&problems);
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

/* One check runs at a time, so that a burst of edits does not start a burst of threads. */
static void
check_problems (SpViewState *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->check != NULL)
    return;

  self->check = g_cancellable_new ();
  self->checked_revision = sp_document_get_revision (self->document);
  task = g_task_new (NULL, self->check, checked_cb, self);
  g_task_set_task_data (task, sp_document_snapshot (self->document), g_object_unref);
  g_task_run_in_thread (task, check_in_thread);
}

static void
follow_workload (SpViewState *self, SpWorkload *workload)
{
  g_autoptr (SpWorkload) old = g_steal_pointer (&self->workload);
  gboolean as_many_tasks = sp_workload_get_n_tasks (old) == sp_workload_get_n_tasks (workload);
  GArray *tasks = g_array_copy (self->selection);

  for (guint i = 0; i < tasks->len; i++)
    {
      SpTaskId *task = &g_array_index (tasks, SpTaskId, i);
      SpTaskId found = sp_workload_find_task (workload, sp_workload_get_task_name (old, *task));

      /* A name that is gone while no task is has been changed. */
      if (found != SP_NO_TASK || !as_many_tasks)
        *task = found;
    }

  self->workload = sp_workload_ref (workload);
  take_selection (self, tasks);

  if (!as_many_tasks
      || (self->focus.kind == SP_FOCUS_FLOW
          && sp_workload_get_n_flows (old) != sp_workload_get_n_flows (workload))
      || (self->focus.kind == SP_FOCUS_COLLECTIVE
          && sp_workload_get_n_collectives (old) != sp_workload_get_n_collectives (workload)))
    self->focus = (SpFocus){ SP_FOCUS_NONE };

  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

static void
follow_target (SpViewState *self, SpTarget *target)
{
  g_autoptr (SpTarget) old = g_steal_pointer (&self->target);

  self->target = sp_target_ref (target);
  if (self->focus.kind == SP_FOCUS_RESOURCE && old != target)
    self->focus = (SpFocus){ SP_FOCUS_NONE };
}

/* Whether the overlay named a phase or a NoC that is gone. */
static gboolean
mend_overlay (SpViewState *self)
{
  SpOverlay old = self->overlay;

  if (old.phase >= sp_workload_get_n_phases (self->workload))
    self->overlay.phase = SP_ALL_PHASES;
  if (old.noc >= sp_target_n_nocs (self->target) || sp_target_n_nocs (self->target) == 1)
    self->overlay.noc = SP_ALL_NOCS;

  return old.phase != self->overlay.phase || old.noc != self->overlay.noc;
}

static void
follow_structure (SpViewState *self, guint change)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  gboolean overlay_changed;

  if (sp_placement_get_workload (placement) != self->workload)
    follow_workload (self, sp_placement_get_workload (placement));
  follow_target (self, sp_placement_get_target (placement));
  if (!sp_focus_exists (self->focus, placement))
    self->focus = (SpFocus){ SP_FOCUS_NONE };
  overlay_changed = mend_overlay (self);

  /* First, so that whoever hears the others has already let go of the old placement. */
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0, change);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  if (overlay_changed)
    g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
  if (self->problems == NULL)
    g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
document_changed_cb (SpViewState *self, guint change)
{
  g_autoptr (SpMoment) ended
      = change & (SP_CHANGE_SITES | SP_CHANGE_STRUCTURE) ? g_steal_pointer (&self->moment) : NULL;

  if (change & SP_CHANGE_STRUCTURE)
    follow_structure (self, change);
  else
    g_signal_emit (self, signals[DOCUMENT_CHANGED], 0, change);

  if (ended != NULL)
    g_signal_emit (self, signals[MOMENT_CHANGED], 0);
  if (change & SP_CHANGE_TIME)
    g_signal_emit (self, signals[TIME_CHANGED], 0);

  /* A proposal of another workload drops the problems, though it is no new revision. */
  if (self->checked_revision != sp_document_get_revision (self->document) || self->problems == NULL)
    check_problems (self);
}

static void
sp_view_state_finalize (GObject *object)
{
  SpViewState *self = SP_VIEW_STATE (object);

  g_cancellable_cancel (self->check);
  g_clear_object (&self->check);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_array_unref (self->selection);
  sp_workload_unref (self->workload);
  sp_target_unref (self->target);
  g_clear_pointer (&self->moment, sp_moment_free);
  g_clear_object (&self->baseline);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (sp_view_state_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, GType parameter)
{
  return g_signal_new (name, SP_TYPE_VIEW_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       parameter != G_TYPE_NONE, parameter);
}

static void
sp_view_state_class_init (SpViewStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_view_state_finalize;

  signals[DOCUMENT_CHANGED] = add_signal ("document-changed", G_TYPE_UINT);
  signals[SELECTION_CHANGED] = add_signal ("selection-changed", G_TYPE_NONE);
  signals[OVERLAY_CHANGED] = add_signal ("overlay-changed", G_TYPE_NONE);
  signals[MOMENT_CHANGED] = add_signal ("moment-changed", G_TYPE_NONE);
  signals[TIME_CHANGED] = add_signal ("time-changed", G_TYPE_NONE);
  signals[PROBLEMS_CHANGED] = add_signal ("problems-changed", G_TYPE_NONE);
  signals[PRESENT] = add_signal ("present", G_TYPE_UINT);
  signals[REVEAL] = add_signal ("reveal", G_TYPE_NONE);
  signals[MESSAGE] = add_signal ("message", G_TYPE_STRING);
}

static void
sp_view_state_init (SpViewState *self)
{
  self->selection = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->overlay = SP_OVERLAY_DEFAULT;
}

SpViewState *
sp_view_state_new (SpDocument *document)
{
  SpViewState *self = g_object_new (SP_TYPE_VIEW_STATE, NULL);

  self->document = g_object_ref (document);
  self->workload = sp_workload_ref (sp_document_get_workload (document));
  self->target = sp_target_ref (sp_document_get_target (document));
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self, G_CONNECT_SWAPPED);
  check_problems (self);

  return self;
}

SpDocument *
sp_view_state_get_document (SpViewState *self)
{
  return self->document;
}

const SpTaskId *
sp_view_state_get_selection (SpViewState *self, gsize *n_tasks)
{
  *n_tasks = self->selection->len;
  return (const SpTaskId *) self->selection->data;
}

gboolean
sp_view_state_is_selected (SpViewState *self, SpTaskId task)
{
  const GArray *tasks = self->selection;

  return tasks->len > 0 && bsearch (&task, tasks->data, tasks->len, sizeof task, compare_tasks) != NULL;
}

gboolean
sp_view_state_is_any_selected (SpViewState *self, const SpTaskId *tasks, gsize n_tasks)
{
  for (gsize i = 0; i < n_tasks; i++)
    if (sp_view_state_is_selected (self, tasks[i]))
      return TRUE;

  return FALSE;
}

SpFocus
sp_view_state_get_focus (SpViewState *self)
{
  return self->focus;
}

void
sp_view_state_select (SpViewState *self, const SpTaskId *tasks, gsize n_tasks)
{
  GArray *copy = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  take_selection (self, g_array_append_vals (copy, tasks, (guint) n_tasks));
  self->focus = (SpFocus){ SP_FOCUS_NONE };
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
sp_view_state_set_focus (SpViewState *self, SpFocus focus)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);

  self->focus = sp_focus_exists (focus, placement) ? focus : (SpFocus){ SP_FOCUS_NONE };
  take_selection (self, sp_focus_list_tasks (self->focus, placement, self->overlay.phase));
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

gboolean
sp_view_state_focus_bottleneck (SpViewState *self)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (self->document);
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (evaluator, self->overlay.phase);

  if (bottleneck.limit == SP_LIMIT_NOTHING)
    return FALSE;

  if (bottleneck.limit == SP_LIMIT_ISSUE || bottleneck.limit == SP_LIMIT_COMPUTE)
    sp_view_state_select (self, &bottleneck.task, 1);
  else
    sp_view_state_set_focus (self,
                             sp_focus_from_bottleneck (&bottleneck, sp_evaluator_get_placement (evaluator)));

  return TRUE;
}

const SpOverlay *
sp_view_state_get_overlay (SpViewState *self)
{
  return &self->overlay;
}

void
sp_view_state_set_overlay (SpViewState *self, const SpOverlay *overlay)
{
  self->overlay = *overlay;
  mend_overlay (self);
  g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

const SpMoment *
sp_view_state_get_moment (SpViewState *self)
{
  return self->moment;
}

void
sp_view_state_set_moment (SpViewState *self, SpMoment *moment)
{
  if (moment == self->moment)
    return;

  g_clear_pointer (&self->moment, sp_moment_free);
  self->moment = moment;
  g_signal_emit (self, signals[MOMENT_CHANGED], 0);
}

SpDocument *
sp_view_state_get_baseline (SpViewState *self)
{
  return self->baseline;
}

void
sp_view_state_set_baseline (SpViewState *self, SpDocument *baseline)
{
  if (g_set_object (&self->baseline, baseline))
    g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

GPtrArray *
sp_view_state_get_problems (SpViewState *self)
{
  return self->problems;
}

void
sp_view_state_present (SpViewState *self, SpPane pane)
{
  g_signal_emit (self, signals[PRESENT], 0, pane);
}

void
sp_view_state_reveal (SpViewState *self)
{
  g_signal_emit (self, signals[REVEAL], 0);
}

void
sp_view_state_show_message (SpViewState *self, const char *message)
{
  g_signal_emit (self, signals[MESSAGE], 0, message);
}
