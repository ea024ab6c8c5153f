/* Reads and writes when things happen: steps, phases and the schedule. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/native/sp-workload-json.h"

/* Until the task's own phase is known, as it may come after its steps. */
#define PHASE_OF_TASK G_MAXUINT32

void
sp_workload_read_step_choice (SpWorkloadReader *self, SpStepChoice *choice, const char *const *keys)
{
  if (sp_extras_keep_if_old (self->extras, self->json, ""))
    return;

  if (sp_json_peek (self->json) == SP_JSON_NUMBER)
    choice->ordinal = (guint32) sp_json_read_uint (self->json, SP_MAX_STEPS) + 1;
  else if (sp_workload_read_is (self, SP_JSON_STRING, keys))
    choice->name = sp_workload_read_text (self);
}

static void
read_step (SpWorkloadReader *self)
{
  enum
  {
    NAME,
    COMPUTE_CYCLES,
    PHASE,
    FLOPS,
    FORMAT,
    POSITIONS
  };
  static const char *const keys[]
      = { "name", "compute_cycles", "phase", "flops", "format", "positions", NULL };
  SpTaskStep step = { .phase = PHASE_OF_TASK };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == NAME)
      step.name = sp_workload_read_text (self);
    else if (key == COMPUTE_CYCLES)
      step.compute_cycles = sp_json_read_uint (self->json, G_MAXUINT64);
    else if (key == PHASE)
      step.phase = (guint32) sp_json_read_uint (self->json, PHASE_OF_TASK - 1);
    else if (key == FLOPS || key == POSITIONS)
      *(key == FLOPS ? &step.flops : &step.positions) = sp_json_read_uint (self->json, G_MAXUINT64);
    else if (key == FORMAT)
      step.format = sp_json_read_choice (self->json, sp_numbers_names, SP_N_NUMBERS);
    else
      sp_extras_keep (self->extras, self->json, "", keys);

  step.extra = sp_workload_take_extra (self);
  g_array_append_val (self->draft->steps, step);
}

void
sp_workload_read_steps (SpWorkloadReader *self, SpTask *task)
{
  SpWorkloadReader steps = { self->json, self->inner_extras, NULL, self->draft };

  task->first_step = self->draft->steps->len;
  sp_json_begin_array (self->json);
  for (; sp_json_next_within (self->json, self->draft->steps->len, SP_MAX_STEPS); task->n_steps++)
    read_step (&steps);
}

void
sp_workload_finish_steps (SpWorkloadReader *self, const SpTask *task)
{
  g_autoptr (GHashTable) names = task->n_steps > 1 ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;
  guint64 cycles = 0;

  for (guint i = 0; i < task->n_steps; i++)
    {
      SpTaskStep *step = &g_array_index (self->draft->steps, SpTaskStep, task->first_step + i);

      cycles += step->compute_cycles;
      if (step->phase == PHASE_OF_TASK)
        step->phase = task->phase;
      if (names != NULL && step->name != NULL && !g_hash_table_add (names, (char *) step->name))
        sp_json_fail (self->json, SP_ERROR_INVALID, _ ("two of its steps are named “%s”"), step->name);
    }

  if (task->n_steps > 0 && task->compute_cycles > 0 && task->compute_cycles != cycles)
    sp_json_fail (self->json, SP_ERROR_INVALID,
                  _ ("“compute_cycles” is not the sum of its steps’; give the time in the steps alone"));
}

static void
read_phase (SpWorkloadReader *self, guint32 position)
{
  enum
  {
    PHASE,
    NAME,
    REPEATS,
    OPERATIONS,
    HOST
  };
  static const char *const keys[] = { "phase", "name", "repeats", "operations", "host", NULL };
  SpPhaseNote note = { .phase = position, .repeats = 1 };
  gboolean is_name = sp_json_peek (self->json) == SP_JSON_STRING;

  if (is_name)
    note.name = sp_workload_read_text (self);
  else
    sp_json_begin_object (self->json);

  for (int key; !is_name && sp_json_next_member (self->json, keys, &key);)
    if (key == PHASE)
      note.phase = (guint32) sp_json_read_uint (self->json, G_MAXUINT32);
    else if (key == NAME)
      note.name = sp_workload_read_text (self);
    else if (key == REPEATS)
      note.repeats = (guint32) sp_json_read_int (self->json, 1, G_MAXINT32);
    else if (key == OPERATIONS)
      note.operations = (guint32) sp_json_read_uint (self->json, G_MAXINT32);
    else if (key == HOST)
      note.is_host = sp_json_read_boolean (self->json);
    else
      sp_extras_keep (self->extras, self->json, "", keys);

  note.extra = sp_workload_take_extra (self);
  *sp_workload_draft_note_phase (self->draft, note.phase) = note;
  if (self->draft->phase_notes->len == position)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("phase %u is listed twice"), note.phase);
}

void
sp_workload_read_phases (SpWorkloadReader *self)
{
  sp_json_begin_array (self->json);
  for (guint32 i = 0; sp_json_next_within (self->json, i, SP_MAX_PHASES); i++)
    read_phase (self, i);
}

void
sp_workload_read_decode (SpWorkloadReader *self)
{
  enum
  {
    USERS,
    VOCABULARY,
    WEIGHT_BYTES,
    CACHE_BYTES,
    EXPERTS
  };
  static const char *const keys[] = { "users", "vocabulary", "weight_bytes", "cache_bytes", "experts", NULL };
  SpDecode *decode = &self->draft->decode;

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == USERS)
      decode->users = (guint64) sp_json_read_int (self->json, 1, G_MAXINT32);
    else if (key == VOCABULARY)
      decode->vocabulary = sp_json_read_uint (self->json, G_MAXINT32);
    else if (key == WEIGHT_BYTES || key == CACHE_BYTES)
      *(key == WEIGHT_BYTES ? &decode->weight_bytes : &decode->cache_bytes)
          = sp_json_read_uint (self->json, G_MAXINT64);
    else if (key == EXPERTS)
      decode->has_experts = sp_json_read_boolean (self->json);
    else
      sp_extras_keep (self->extras, self->json, "", keys);

  sp_json_require (self->json, USERS);
  decode->extra = sp_workload_take_extra (self);
}

static void
write_decode (const SpDecode *decode, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (decode->extra);

  sp_json_open_object (json, "decode", SP_JSON_COMPACT);
  sp_json_write_uint (json, "users", decode->users);
  sp_json_write_uint (json, "vocabulary", decode->vocabulary);
  sp_json_write_uint (json, "weight_bytes", decode->weight_bytes);
  sp_json_write_uint (json, "cache_bytes", decode->cache_bytes);
  if (decode->has_experts)
    sp_json_write_boolean (json, "experts", TRUE);
  sp_extras_close_object (extras, "", json);
}

static void
write_phase (const SpPhaseNote *note, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (note->extra);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_uint (json, "phase", note->phase);
  if (note->name != NULL)
    sp_json_write_string (json, "name", note->name);
  if (note->repeats != 1)
    sp_json_write_uint (json, "repeats", note->repeats);
  if (note->operations > 0)
    sp_json_write_uint (json, "operations", note->operations);
  if (note->is_host)
    sp_json_write_boolean (json, "host", TRUE);
  sp_extras_close_object (extras, "", json);
}

void
sp_workload_write_timing (const SpWorkload *self, SpJsonWriter *json)
{
  const GArray *notes = self->stated.phase_notes;

  if (self->stated.schedule != SP_SCHEDULE_CONCURRENT)
    sp_json_write_string (json, "schedule", sp_schedule_names[self->stated.schedule]);
  if (self->stated.iterations != 1)
    sp_json_write_uint (json, "iterations", self->stated.iterations);
  if (self->stated.decode.users > 0)
    write_decode (&self->stated.decode, json);
  if (notes->len == 0)
    return;

  sp_json_open_array (json, "phases", SP_JSON_LINES);
  for (guint i = 0; i < notes->len; i++)
    write_phase (&g_array_index (notes, SpPhaseNote, i), json);
  sp_json_close (json);
}

static void
write_step (SpTaskStep step, const SpTask *task, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (step.extra);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  if (step.name != NULL)
    sp_json_write_string (json, "name", step.name);
  if (step.compute_cycles != 0)
    sp_json_write_uint (json, "compute_cycles", step.compute_cycles);
  if (step.flops != 0)
    sp_json_write_uint (json, "flops", step.flops);
  if (step.format != SP_NUMBERS_BF16)
    sp_json_write_string (json, "format", sp_numbers_names[step.format]);
  if (step.positions != 0)
    sp_json_write_uint (json, "positions", step.positions);
  if (step.phase != task->phase)
    sp_json_write_uint (json, "phase", step.phase);
  sp_extras_close_object (extras, "", json);
}

void
sp_workload_write_task_members (const SpWorkload *self, SpTaskId id, SpJsonWriter *json)
{
  const SpTask *task = sp_workload_task (self, id);

  if (task->group != NULL)
    sp_json_write_string (json, "group", task->group);
  if (task->memory_bytes != 0)
    sp_json_write_uint (json, "memory_bytes", task->memory_bytes);
  if (task->compute_cycles != 0)
    sp_json_write_uint (json, "compute_cycles", task->compute_cycles);
  if (task->phase != 0)
    sp_json_write_uint (json, "phase", task->phase);
  if (task->n_steps == 0)
    return;

  sp_json_open_array (json, "steps", SP_JSON_COMPACT);
  for (guint i = 0; i < task->n_steps; i++)
    write_step (sp_workload_get_step (self, id, i), task, json);
  sp_json_close (json);
}

static void
write_step_choice (SpJsonWriter *json, const char *key, SpStepChoice choice)
{
  if (choice.name != NULL)
    sp_json_write_string (json, key, choice.name);
  else if (choice.ordinal > 0)
    sp_json_write_uint (json, key, choice.ordinal - 1);
}

void
sp_workload_write_handover (const SpHandover *steps, SpJsonWriter *json)
{
  write_step_choice (json, "from_step", steps->from);
  write_step_choice (json, "to_step", steps->to);
}
