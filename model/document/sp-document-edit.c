/* The one door for edits: propose, then commit or revert; pins; replacements; undo and redo. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/check/sp-check.h"
#include "model/document/sp-document-state-private.h"
#include "model/placement/sp-arrange.h"

/* Returns what changed. */
static SpChange
drop_proposal (SpDocument *self)
{
  SpChange change = self->is_proposing ? sp_edit_revert (&self->back, &self->state) : 0;

  self->is_proposing = FALSE;
  g_clear_error (&self->refusal);
  sp_edit_clear (&self->back);
  g_clear_pointer (&self->proposed_moves, g_array_unref);
  return change;
}

static SpChange
open_proposal (SpDocument *self, SpEdit edit)
{
  SpChange change = drop_proposal (self);

  /* The step that may be left must know its cost. */
  sp_document_ensure_evaluator (self);
  if (edit.state.placement != NULL && edit.remarks == NULL)
    edit.remarks = sp_remarks_follow_renames (self->state.remarks, self->state.placement->workload,
                                              edit.state.placement->workload);

  self->is_proposing = TRUE;
  self->back = edit;
  if (edit.moves != NULL)
    self->proposed_moves = g_array_copy (edit.moves);
  else if (edit.state.placement != NULL)
    self->proposed_moves = g_array_sized_new (FALSE, FALSE, sizeof (SpMove), 1);

  return change | sp_edit_propose (&self->back, &self->state);
}

static SpChange
keep_proposal (SpDocument *self, const char *label)
{
  g_autofree char *description = sp_history_describe (self->state.placement, &self->back);
  SpChange change = sp_edit_commit (&self->back, &self->state);
  SpStep *step = sp_history_push (&self->history, label != NULL ? label : description);

  step->edit = self->back;
  self->back = (SpEdit){ 0 };
  self->is_proposing = FALSE;
  g_clear_pointer (&self->proposed_moves, g_array_unref);
  step->cost = *sp_document_get_cost (self);
  return change | SP_CHANGE_HISTORY;
}

/* A proposal and its commit, which the views hear of as one change. */
static void
make_edit (SpDocument *self, SpEdit edit, const char *label)
{
  SpChange change = open_proposal (self, edit);

  sp_document_emit_changed (self, change | keep_proposal (self, label));
}

void
sp_document_propose_edit (SpDocument *self, SpEdit edit)
{
  sp_document_emit_changed (self, open_proposal (self, edit));
}

void
sp_document_propose_placement (SpDocument *self, SpPlacement *placement)
{
  const SpState *committed = self->back.state.placement != NULL ? &self->back.state : &self->state;

  g_return_if_fail (committed->origin == NULL);

  sp_document_propose_edit (self,
                            (SpEdit){ .state = sp_state_new (placement, NULL, committed->measurement) });
}

/* A bad proposal replaces the open one too, so that a commit cannot make that by mistake. */
static gboolean
accept_moves (SpDocument *self, const SpMove *moves, gsize n_moves)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < n_moves; i++)
    {
      SpTaskId task = moves[i].task;
      gboolean exists = task < self->state.placement->n_tasks;

      if (exists && g_hash_table_add (seen, GUINT_TO_POINTER (task)))
        continue;

      sp_document_revert (self);
      g_clear_error (&self->refusal);
      return sp_invalid (&self->refusal,
                         exists ? _ ("the proposal moves task number %u twice")
                                : _ ("the proposal moves task number %u, but there is no such task"),
                         task);
    }

  return TRUE;
}

/**
 * sp_document_propose:
 * @self: a document
 * @moves: (array length=n_moves): the tasks to move, each once, and where
 * @n_moves: how many
 *
 * Shows the document as if exactly @moves were made, in place of any open
 * proposal. Follow with sp_document_commit() or sp_document_revert().
 */
void
sp_document_propose (SpDocument *self, const SpMove *moves, gsize n_moves)
{
  if (!accept_moves (self, moves, n_moves))
    return;

  /* Copied first: the moves may be those of the open proposal. */
  GArray *copy = g_array_append_vals (g_array_sized_new (FALSE, FALSE, sizeof (SpMove), (guint) n_moves + 1),
                                      moves, (guint) n_moves);

  sp_document_propose_edit (self, (SpEdit){ .moves = copy });
}

/**
 * sp_document_propose_move:
 * @self: a document
 * @task: the task to move
 * @site: where; if it is full, a task there takes the place of @task
 *
 * Like sp_document_propose(), for one move as a drag would make it.
 */
void
sp_document_propose_move (SpDocument *self, SpTaskId task, const SpSite *site)
{
  SpMove move = { task, *site };

  if (!accept_moves (self, &move, 1))
    return;

  drop_proposal (self);
  sp_document_propose_edit (self,
                            (SpEdit){ .moves = sp_arrange_with_swaps (self->state.placement, &move, 1) });
}

/**
 * sp_document_revert:
 * @self: a document
 *
 * Withdraws the open proposal, if there is one.
 */
void
sp_document_revert (SpDocument *self)
{
  SpChange change = drop_proposal (self);

  if (change != 0)
    sp_document_emit_changed (self, change);
}

const SpMove *
sp_document_get_proposal (SpDocument *self, gsize *n_moves)
{
  *n_moves = self->proposed_moves != NULL ? self->proposed_moves->len : 0;
  return self->proposed_moves != NULL ? (const SpMove *) self->proposed_moves->data : NULL;
}

GPtrArray *
sp_document_check_proposal (SpDocument *self)
{
  if (self->back.moves == NULL)
    return sp_problems_new ();

  SpMove *moves = (SpMove *) self->back.moves->data;
  guint n_moves = self->back.moves->len;
  g_autoptr (GPtrArray) after = sp_check_moved (self->state.placement, moves, n_moves);

  if (after->len == 0)
    return g_steal_pointer (&after);

  /* The checks look only at the placement, so it can step back without the evaluator. */
  sp_placement_exchange (self->state.placement, moves, n_moves);
  g_autoptr (GPtrArray) before = sp_check_moved (self->state.placement, moves, n_moves);
  sp_placement_exchange (self->state.placement, moves, n_moves);

  return sp_problems_subtract (after, before);
}

static void
drop_idle_moves (const SpPlacement *placement, GArray *moves_back)
{
  guint n_kept = 0;

  for (guint i = 0; i < moves_back->len; i++)
    {
      SpMove move = g_array_index (moves_back, SpMove, i);

      if (!sp_site_equal (move.site, placement->sites[move.task]))
        g_array_index (moves_back, SpMove, n_kept++) = move;
    }

  g_array_set_size (moves_back, n_kept);
}

/**
 * sp_document_commit:
 * @self: a document
 * @label: (nullable): what to call the step in the history
 * @error: return location for an error
 *
 * Makes the open proposal, if there is one, a step that can be undone. The
 * result may have problems; see sp_document_check().
 *
 * Returns: %FALSE, with the proposal reverted, if it names a task that does not exist or one twice, if the
 * format of the artifact that was opened cannot express the result, or if traffic was added to the workload
 * too late
 */
gboolean
sp_document_commit (SpDocument *self, const char *label, GError **error)
{
  const SpState *state = &self->state;

  if (self->refusal != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->refusal));
      return FALSE;
    }

  if (!sp_workload_check_use (state->placement->workload, error))
    {
      sp_document_revert (self);
      return FALSE;
    }

  if (self->back.moves != NULL)
    drop_idle_moves (state->placement, self->back.moves);

  gboolean has_moves = self->back.moves != NULL && self->back.moves->len > 0;
  gboolean accepted = !has_moves || state->origin == NULL
                      || state->origin->klass->accepts (state->origin, state->placement, error);

  if (accepted && (has_moves || self->back.pins != NULL || self->back.state.placement != NULL))
    sp_document_emit_changed (self, keep_proposal (self, label));
  else
    sp_document_revert (self);

  return accepted;
}

void
sp_document_set_pinned (SpDocument *self, const SpTaskId *tasks, gsize n_tasks, gboolean pinned)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) toggled = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  sp_document_revert (self);
  for (gsize i = 0; i < n_tasks; i++)
    if (!self->state.placement->pinned[tasks[i]] != !pinned
        && g_hash_table_add (seen, GUINT_TO_POINTER (tasks[i])))
      g_array_append_val (toggled, tasks[i]);

  if (toggled->len > 0)
    make_edit (self, (SpEdit){ .pins = g_steal_pointer (&toggled) }, NULL);
}

void
sp_document_set_remarks (SpDocument *self, GPtrArray *remarks, const char *label)
{
  if (!sp_remarks_equal (remarks, self->state.remarks))
    make_edit (self, (SpEdit){ .remarks = g_ptr_array_ref (remarks) }, label);
}

static void
exchange_name (SpDocument *self, SpEdit *edit)
{
  g_autofree char *name = edit->name;

  if (name == NULL)
    return;

  edit->name = self->info.name != NULL ? self->info.name : g_strdup ("");
  self->info.name = *name != '\0' ? g_steal_pointer (&name) : NULL;
}

void
sp_document_rename (SpDocument *self, const char *name)
{
  if (g_str_equal (name, self->info.name != NULL ? self->info.name : ""))
    return;

  SpEdit edit = { .name = g_strdup (name) };

  exchange_name (self, &edit);
  make_edit (self, edit, _ ("Rename the document"));
}

void
sp_document_replace (SpDocument *self, SpPlacement *placement, SpOrigin *origin, const char *label)
{
  g_return_if_fail (placement != self->state.placement);

  if (origin == NULL && placement->workload == self->state.placement->workload)
    origin = self->state.origin;

  make_edit (self, (SpEdit){ .state = sp_state_new (placement, origin, self->state.measurement) }, label);
}

void
sp_document_take_state (SpDocument *self, SpDocument *other, const char *label)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (other);

  make_edit (self,
             (SpEdit){ .state = sp_state_new (placement, other->state.origin, other->state.measurement),
                       .remarks = g_ptr_array_ref (other->state.remarks) },
             label);
}

gboolean
sp_document_set_target (SpDocument *self, SpTarget *target, const char *label, GError **error)
{
  sp_document_revert (self);

  g_autoptr (SpPlacement) placement = sp_placement_new_like (self->state.placement, target, NULL, error);

  if (placement != NULL)
    sp_document_replace (self, placement, NULL, label);

  return placement != NULL;
}

static SpChange
exchange (SpDocument *self, SpStep *step)
{
  exchange_name (self, &step->edit);
  sp_edit_propose (&step->edit, &self->state);
  return sp_edit_commit (&step->edit, &self->state);
}

void
sp_document_go_to_step (SpDocument *self, guint step)
{
  g_return_if_fail (step < self->history.steps->len);

  SpHistory *history = &self->history;
  SpChange change = drop_proposal (self);

  while (history->position > step)
    change |= SP_CHANGE_HISTORY | exchange (self, sp_history_get (history, history->position--));
  while (history->position < step)
    change |= SP_CHANGE_HISTORY | exchange (self, sp_history_get (history, ++history->position));

  if (change != 0)
    sp_document_emit_changed (self, change);
}

/**
 * sp_document_undo:
 * @self: a document
 *
 * Reverts any open proposal, and takes back the latest step.
 *
 * Returns: whether there was a step to undo
 */
gboolean
sp_document_undo (SpDocument *self)
{
  guint position = self->history.position;

  sp_document_go_to_step (self, MAX (position, 1) - 1);
  return position > 0;
}

/**
 * sp_document_redo:
 * @self: a document
 *
 * Reverts any open proposal, and makes the step that was last undone again.
 *
 * Returns: whether there was a step to redo
 */
gboolean
sp_document_redo (SpDocument *self)
{
  gboolean can_redo = self->history.position + 1 < self->history.steps->len;

  sp_document_go_to_step (self, self->history.position + (can_redo ? 1 : 0));
  return can_redo;
}
