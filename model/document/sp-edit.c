#include "model/document/sp-edit.h"

SpState
sp_state_new (SpPlacement *placement, SpOrigin *origin, SpMeasurement measurement)
{
  sp_placement_ref (measurement.placement);
  return (SpState){ sp_placement_ref (placement), origin != NULL ? sp_origin_ref (origin) : NULL,
                    measurement };
}

void
sp_state_clear (SpState *self)
{
  g_clear_pointer (&self->evaluator, sp_evaluator_free);
  g_clear_pointer (&self->placement, sp_placement_unref);
  g_clear_pointer (&self->measurement.placement, sp_placement_unref);
  g_clear_pointer (&self->origin, sp_origin_unref);
  g_clear_pointer (&self->remarks, g_ptr_array_unref);
}

void
sp_edit_clear (SpEdit *self)
{
  g_clear_pointer (&self->moves, g_array_unref);
  g_clear_pointer (&self->pins, g_array_unref);
  g_clear_pointer (&self->remarks, g_ptr_array_unref);
  g_clear_pointer (&self->name, g_free);
  sp_state_clear (&self->state);
}

static SpChange
get_change (const SpEdit *self)
{
  SpChange remarks = self->remarks != NULL ? SP_CHANGE_REMARKS : 0;

  if (self->state.placement != NULL)
    return remarks | SP_CHANGE_STRUCTURE | SP_CHANGE_SITES | SP_CHANGE_PINS;

  return remarks | (self->moves != NULL ? SP_CHANGE_SITES : 0) | (self->pins != NULL ? SP_CHANGE_PINS : 0);
}

/* The parts that the evaluator has no say in. */
static void
exchange_pins_and_state (SpEdit *self, SpState *state)
{
  SpState old = *state;

  for (guint i = 0; self->pins != NULL && i < self->pins->len; i++)
    state->placement->pinned[g_array_index (self->pins, SpTaskId, i)] ^= 1;

  if (self->state.placement != NULL)
    {
      *state = self->state;
      self->state = old;
      state->remarks = g_steal_pointer (&self->state.remarks);
    }

  if (self->remarks != NULL)
    {
      state->remarks = self->remarks;
      self->remarks = old.remarks;
    }
}

static void
exchange_moves (SpEdit *self, SpState *state)
{
  g_autoptr (GArray) moves = self->moves;

  self->moves = g_array_copy (moves);
  for (guint i = 0; i < moves->len; i++)
    g_array_index (self->moves, SpMove, i).site = state->placement->sites[sp_moves_get (moves)[i].task];

  if (state->evaluator != NULL)
    sp_evaluator_propose (state->evaluator, sp_moves_get (moves), moves->len);
  else
    sp_placement_exchange (state->placement, (SpMove *) moves->data, moves->len);
}

SpChange
sp_edit_propose (SpEdit *self, SpState *state)
{
  if (self->moves != NULL)
    exchange_moves (self, state);

  exchange_pins_and_state (self, state);
  return get_change (self);
}

SpChange
sp_edit_revert (SpEdit *self, SpState *state)
{
  exchange_pins_and_state (self, state);
  if (self->moves != NULL)
    sp_evaluator_revert (state->evaluator);

  return get_change (self);
}

SpChange
sp_edit_commit (SpEdit *self, SpState *state)
{
  if (self->moves != NULL && state->evaluator != NULL)
    sp_evaluator_commit (state->evaluator);

  /* It was kept for a quick revert, and is too large for a history. */
  g_clear_pointer (&self->state.evaluator, sp_evaluator_free);
  return get_change (self);
}
