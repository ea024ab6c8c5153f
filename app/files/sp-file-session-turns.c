/* Saves and reloads, one at a time. */
#include "app/files/sp-file-session-private.h"

static void
start_next (SpFileSession *self)
{
  const SpTurn *turn = g_queue_peek_head (&self->turns);

  if (turn != NULL && turn->kind == SP_TURN_SAVE)
    sp_file_session_start_save (self, turn->file, turn->flags);
  else if (turn != NULL)
    sp_file_session_start_reload (self, turn->kind == SP_TURN_RELOAD);
}

/* As when a key is held down. */
static gboolean
repeats_waiting_turn (SpFileSession *self, const SpTurn *turn)
{
  const SpTurn *last = g_queue_peek_tail (&self->turns);

  return self->turns.length > 1 && last->kind == turn->kind && last->file == turn->file
         && last->flags == turn->flags;
}

static void
add_turn (SpFileSession *self, const SpTurn *turn)
{
  if (repeats_waiting_turn (self, turn))
    return;

  if (turn->file != NULL)
    g_object_ref (turn->file);
  self->n_writes += turn->kind == SP_TURN_SAVE;
  g_queue_push_tail (&self->turns, g_memdup2 (turn, sizeof (SpTurn)));
  if (self->turns.length == 1)
    start_next (self);
}

static void
remove_first (SpFileSession *self)
{
  g_autofree SpTurn *turn = g_queue_pop_head (&self->turns);

  self->n_writes -= turn->kind == SP_TURN_SAVE;
  g_clear_object (&turn->file);
}

void
sp_file_session_end_turn (SpFileSession *self)
{
  remove_first (self);
  start_next (self);
}

/* What waits counted on this save, unless it is a save to another file. */
void
sp_file_session_fail_turn (SpFileSession *self, GFile *file)
{
  const SpTurn *next;

  do
    remove_first (self);
  while ((next = g_queue_peek_head (&self->turns)) != NULL && (next->file == NULL || next->file == file));
  start_next (self);
}

void
sp_file_session_drop_turns (SpFileSession *self)
{
  while (self->turns.length > 0)
    remove_first (self);
}

gboolean
sp_file_session_is_saving (SpFileSession *self)
{
  const SpTurn *turn = g_queue_peek_head (&self->turns);

  return turn != NULL && turn->kind == SP_TURN_SAVE;
}

void
sp_file_session_save (SpFileSession *self, GFile *file, SpSaveFlags flags)
{
  add_turn (self, &(SpTurn){ SP_TURN_SAVE, file, flags });
}

void
sp_file_session_reload (SpFileSession *self, gboolean keeps_edits)
{
  add_turn (self, &(SpTurn){ keeps_edits ? SP_TURN_RELOAD : SP_TURN_RELOAD_AFRESH });
}
