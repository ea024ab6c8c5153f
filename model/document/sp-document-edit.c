/* The one door for edits: propose, then commit or revert; pins; replacements; undo and redo. */

#include <glib/gi18n-lib.h>

#include "model/check/sp-check.h"
#include "model/document/sp-document-state-private.h"
#include "model/placement/sp-arrange.h"

/* Returns what changed. */
static SpChange
drop_proposal (SpDocument *self)
{
  if (self->proposal == NULL)
    return 0;

  sp_evaluator_revert (self->evaluator);
  g_clear_pointer (&self->proposal, g_array_unref);
  g_clear_pointer (&self->moves_back, g_array_unref);
  return SP_CHANGE_SITES;
}

static GArray *
list_moves_back (const SpPlacement *placement, const GArray *moves)
{
  GArray *back = g_array_sized_new (FALSE, FALSE, sizeof (SpMove), moves->len);

  for (guint i = 0; i < moves->len; i++)
    {
      SpTaskId task = g_array_index (moves, SpMove, i).task;

      g_array_append_vals (back, &(SpMove){ task, placement->sites[task] }, 1);
    }

  return back;
}

/* Takes @moves. */
static void
open_proposal (SpDocument *self, GArray *moves)
{
  SpEvaluator *evaluator = sp_document_ensure_evaluator (self);

  self->proposal = moves;
  self->moves_back = list_moves_back (self->placement, moves);
  sp_evaluator_propose (evaluator, (SpMove *) moves->data, moves->len);
  sp_document_emit_changed (self, SP_CHANGE_SITES);
}

static gboolean
names_distinct_tasks (const SpPlacement *placement, const SpMove *moves, gsize n_moves)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < n_moves; i++)
    if (moves[i].task >= placement->n_tasks || !g_hash_table_add (seen, GUINT_TO_POINTER (moves[i].task)))
      return FALSE;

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
  g_return_if_fail (names_distinct_tasks (self->placement, moves, n_moves));

  /* Copied first: the moves may be those of the open proposal. */
  GArray *copy = g_array_append_vals (g_array_sized_new (FALSE, FALSE, sizeof (SpMove), (guint) n_moves + 1),
                                      moves, (guint) n_moves);

  drop_proposal (self);
  open_proposal (self, copy);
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
  g_return_if_fail (task < self->placement->n_tasks);

  SpMove move = { task, *site };

  drop_proposal (self);
  open_proposal (self, sp_arrange_with_swaps (self->placement, &move, 1));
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
  if (drop_proposal (self) != 0)
    sp_document_emit_changed (self, SP_CHANGE_SITES);
}

const SpMove *
sp_document_get_proposal (SpDocument *self, gsize *n_moves)
{
  *n_moves = self->proposal != NULL ? self->proposal->len : 0;
  return self->proposal != NULL ? (const SpMove *) self->proposal->data : NULL;
}

GPtrArray *
sp_document_check_proposal (SpDocument *self)
{
  if (self->proposal == NULL)
    return sp_problems_new ();

  SpMove *moves = (SpMove *) self->moves_back->data;
  guint n_moves = self->moves_back->len;
  g_autoptr (GPtrArray) after = sp_check_moved (self->placement, moves, n_moves);

  if (after->len == 0)
    return g_steal_pointer (&after);

  /* The checks look only at the placement, so it can step back without the evaluator. */
  sp_placement_exchange (self->placement, moves, n_moves);
  g_autoptr (GPtrArray) before = sp_check_moved (self->placement, moves, n_moves);
  sp_placement_exchange (self->placement, moves, n_moves);

  return sp_problems_subtract (after, before);
}

static SpStep *
push_step (SpDocument *self, const char *label)
{
  SpStep *step = sp_history_push (&self->history, label);

  step->cost = *sp_document_get_cost (self);
  return step;
}

static GArray *
keep_real_moves (const SpPlacement *placement, const GArray *moves_back)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (SpMove));

  for (guint i = 0; i < moves_back->len; i++)
    {
      SpMove move = g_array_index (moves_back, SpMove, i);

      if (!sp_site_equal (move.site, placement->sites[move.task]))
        g_array_append_val (kept, move);
    }

  return kept;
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
 * Returns: %FALSE, with the proposal reverted, only if the format of the
 *   artifact that was opened cannot express the result
 */
gboolean
sp_document_commit (SpDocument *self, const char *label, GError **error)
{
  if (self->proposal == NULL)
    return TRUE;

  g_autoptr (GArray) moves_back = keep_real_moves (self->placement, self->moves_back);
  gboolean accepted = moves_back->len == 0 || self->origin == NULL
                      || self->origin->klass->accepts (self->origin, self->placement, error);

  if (!accepted || moves_back->len == 0)
    {
      sp_document_revert (self);
      return accepted;
    }

  g_autofree char *description
      = sp_history_describe_moves (self->placement, (SpMove *) moves_back->data, moves_back->len);

  sp_evaluator_commit (self->evaluator);
  g_clear_pointer (&self->proposal, g_array_unref);
  g_clear_pointer (&self->moves_back, g_array_unref);
  push_step (self, label != NULL ? label : description)->moves = g_steal_pointer (&moves_back);
  sp_document_emit_changed (self, SP_CHANGE_SITES | SP_CHANGE_HISTORY);
  return TRUE;
}

static void
toggle_pins (SpDocument *self, const GArray *tasks)
{
  for (guint i = 0; i < tasks->len; i++)
    self->placement->pinned[g_array_index (tasks, SpTaskId, i)] ^= 1;
}

void
sp_document_set_pinned (SpDocument *self, const SpTaskId *tasks, gsize n_tasks, gboolean pinned)
{
  g_autoptr (GArray) toggled = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  sp_document_revert (self);
  sp_document_ensure_evaluator (self);
  for (gsize i = 0; i < n_tasks; i++)
    if (self->placement->pinned[tasks[i]] != (pinned ? 1 : 0))
      {
        self->placement->pinned[tasks[i]] ^= 1;
        g_array_append_val (toggled, tasks[i]);
      }

  if (toggled->len == 0)
    return;

  g_autofree char *label = g_strdup_printf (
      pinned ? g_dngettext (GETTEXT_PACKAGE, "Pin %u task", "Pin %u tasks", toggled->len)
             : g_dngettext (GETTEXT_PACKAGE, "Unpin %u task", "Unpin %u tasks", toggled->len),
      toggled->len);

  push_step (self, label)->pins = g_steal_pointer (&toggled);
  sp_document_emit_changed (self, SP_CHANGE_PINS | SP_CHANGE_HISTORY);
}

static SpChange
exchange_structure (SpDocument *self, SpStep *step)
{
  SpStep next = *step;

  g_clear_pointer (&self->evaluator, sp_evaluator_free);
  step->placement = self->placement;
  step->origin = self->origin;
  step->measurement = self->measurement;
  self->placement = next.placement;
  self->origin = next.origin;
  self->measurement = next.measurement;
  return SP_CHANGE_STRUCTURE | SP_CHANGE_SITES | SP_CHANGE_PINS;
}

static void
replace (SpDocument *self,
         SpPlacement *placement,
         SpOrigin *origin,
         SpMeasurement measurement,
         const char *label)
{
  /* The step that is left must know its cost. */
  sp_document_ensure_evaluator (self);
  drop_proposal (self);

  SpStep *step = sp_history_push (&self->history, label);

  step->placement = sp_placement_ref (placement);
  step->origin = origin != NULL ? sp_origin_ref (origin) : NULL;
  step->measurement = measurement;
  sp_placement_ref (measurement.placement);

  SpChange change = exchange_structure (self, step);

  sp_document_ensure_evaluator (self);
  sp_document_emit_changed (self, change | SP_CHANGE_HISTORY);
}

void
sp_document_replace (SpDocument *self, SpPlacement *placement, SpOrigin *origin, const char *label)
{
  g_return_if_fail (placement != self->placement);

  if (origin == NULL && placement->workload == self->placement->workload)
    origin = self->origin;

  replace (self, placement, origin, self->measurement, label);
}

void
sp_document_take_state (SpDocument *self, SpDocument *other, const char *label)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (other);

  replace (self, placement, other->origin, other->measurement, label);
}

gboolean
sp_document_set_target (SpDocument *self, SpTarget *target, const char *label, GError **error)
{
  sp_document_revert (self);

  g_autoptr (SpPlacement) placement = sp_placement_new_like (self->placement, target, NULL, error);

  if (placement != NULL)
    sp_document_replace (self, placement, NULL, label != NULL ? label : _ ("Change the target"));

  return placement != NULL;
}

static void
exchange_moves (SpDocument *self, SpStep *step)
{
  g_autoptr (GArray) moves = g_steal_pointer (&step->moves);

  step->moves = list_moves_back (self->placement, moves);
  if (self->evaluator == NULL)
    sp_placement_exchange (self->placement, (SpMove *) moves->data, moves->len);
  else
    {
      sp_evaluator_propose (self->evaluator, (SpMove *) moves->data, moves->len);
      sp_evaluator_commit (self->evaluator);
    }
}

static SpChange
exchange (SpDocument *self, SpStep *step)
{
  if (step->placement != NULL)
    return exchange_structure (self, step);

  if (step->pins != NULL)
    {
      toggle_pins (self, step->pins);
      return SP_CHANGE_PINS;
    }

  exchange_moves (self, step);
  return SP_CHANGE_SITES;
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
