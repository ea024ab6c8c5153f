/* Reads collectives and matmuls, and the names that flows share with them. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-workload-json.h"

static void
fail_unknown_task (SpWorkloadReader *self, const char *name)
{
  SpSpelling spelling = { .word = name };
  g_autofree char *quoted = sp_spelling_quote (name);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < self->draft->tasks->len; i++)
    sp_spelling_consider (&spelling, sp_workload_draft_task (self->draft, i)->name);

  suggestion = sp_spelling_suggest (spelling.nearest);
  sp_json_fail (self->json, SP_ERROR_INVALID, _ ("there is no task %s%s"), quoted, suggestion);
}

SpTaskId
sp_workload_read_task_name (SpWorkloadReader *self)
{
  const char *name;
  SpTaskId task;

  if (sp_json_peek (self->json) != SP_JSON_STRING)
    {
      sp_json_fail_expected (self->json, _ ("the name of a task"));
      return SP_NO_TASK;
    }

  name = sp_json_read_string (self->json);
  task = sp_workload_draft_find_task (self->draft, name);
  if (task == SP_NO_TASK)
    fail_unknown_task (self, name);

  return task;
}

const char *
sp_workload_read_text (SpWorkloadReader *self)
{
  return sp_json_skip_null (self->json)
             ? NULL
             : sp_workload_draft_intern (self->draft, sp_json_read_string (self->json));
}

const char *
sp_workload_take_extra (SpWorkloadReader *self)
{
  g_autofree char *extra = sp_extras_take (self->extras);

  return sp_workload_draft_intern (self->draft, extra);
}

gboolean
sp_workload_read_is (SpWorkloadReader *self, SpJsonKind kind, const char *const *keys)
{
  return !sp_extras_keep_if_old (self->extras, self->json, "") && !sp_json_skip_null (self->json)
         && !sp_extras_keep_unless (self->extras, self->json, kind, keys);
}

guint16
sp_workload_read_links (SpWorkloadReader *self)
{
  return (guint16) sp_json_read_int (self->json, 1, G_MAXUINT16);
}

static void
read_task_names (SpWorkloadReader *self, GArray *tasks)
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->members->len + tasks->len, SP_MAX_DESTINATIONS))
    {
      SpTaskId task = sp_workload_read_task_name (self);

      g_array_append_val (tasks, task);
    }
}

static void
read_collective (SpWorkloadReader *self)
{
  enum
  {
    NAME,
    KIND,
    MEMBERS,
    BYTES,
    TOPOLOGY,
    LINKS,
    PHASE,
    FROM_STEP,
    TO_STEP
  };
  static const char *const keys[]
      = { "name", "kind", "members", "bytes", "topology", "links", "phase", "from_step", "to_step", NULL };
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  SpJsonReader *json = self->json;
  SpCollective read = { 0 };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, json, "", keys);
    else if (key == NAME)
      read.name = sp_workload_read_text (self);
    else if (key == MEMBERS)
      read_task_names (self, members);
    else if (key == BYTES)
      read.bytes = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == FROM_STEP || key == TO_STEP)
      sp_workload_read_step_choice (self, key == FROM_STEP ? &read.steps.from : &read.steps.to, keys);
    else if (!sp_workload_read_is (self, key == KIND || key == TOPOLOGY ? SP_JSON_STRING : SP_JSON_NUMBER,
                                   keys))
      continue;
    else if (key == KIND)
      read.kind = 1 + sp_json_read_choice (json, sp_collective_kind_names + 1, SP_N_COLLECTIVE_KINDS - 1);
    else if (key == TOPOLOGY)
      read.topology
          = 1 + sp_json_read_choice (json, sp_collective_topology_names + 1, SP_N_COLLECTIVE_TOPOLOGIES - 1);
    else if (key == LINKS)
      read.links = sp_workload_read_links (self);
    else
      read.phase = (guint32) sp_json_read_uint (json, G_MAXUINT32);

  if (!sp_json_require (json, MEMBERS) || !sp_json_require (json, BYTES))
    return;

  SpCollective *added = sp_workload_draft_add_collective (self->draft, NULL, (const SpTaskId *) members->data,
                                                          members->len, 0);

  read.members = added->members;
  read.extra = sp_workload_take_extra (self);
  *added = read;
}

void
sp_workload_read_collectives (SpWorkloadReader *self)
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->collectives->len, SP_MAX_TASKS))
    read_collective (self);
}

static void
read_matmul_grid (SpWorkloadReader *self, SpMatmul *matmul, GArray *tasks)
{
  sp_json_begin_array (self->json);
  for (; sp_json_next_element (self->json); matmul->grid_y++)
    {
      guint before = tasks->len;

      read_task_names (self, tasks);
      if (matmul->grid_y == 0)
        matmul->grid_x = tasks->len;
      else if (tasks->len - before != matmul->grid_x)
        sp_json_fail (self->json, SP_ERROR_INVALID,
                      _ ("the grid is ragged: expected a row of %u, like the first, found %u"),
                      matmul->grid_x, tasks->len - before);
    }

  if (tasks->len == 0)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("expected at least one task, found none"));
}

static void
read_block_size (SpWorkloadReader *self, guint block[2])
{
  static const char *const keys[] = { "grid_x", "grid_y", NULL };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "block", keys);
    else
      block[key] = (guint) sp_json_read_uint (self->json, G_MAXUINT);

  sp_json_require (self->json, 0);
  sp_json_require (self->json, 1);
}

static SpSharing
read_sharing (SpWorkloadReader *self, guint block[2])
{
  static const char *const names[]
      = { [SP_SHARING_NONE] = "None",
          [SP_SHARING_PER_CORE_BLOCK] = "{\"PerCoreBlock\":{\"grid_x\":X,\"grid_y\":Y}}",
          [SP_SHARING_MULTICAST] = "Multicast",
          [SP_SHARING_FORWARD] = "Forward" };
  static const char *const keys[] = { "PerCoreBlock", NULL };

  if (sp_json_peek (self->json) != SP_JSON_OBJECT)
    return sp_json_read_choice (self->json, names, SP_N_SHARINGS);

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "sharing", keys);
    else
      read_block_size (self, block);

  sp_json_require (self->json, 0);
  return SP_SHARING_PER_CORE_BLOCK;
}

static void
read_matmul (SpWorkloadReader *self)
{
  enum
  {
    NAME,
    MT,
    NT,
    KT,
    TILE_BYTES,
    TASKS,
    SHARING
  };
  static const char *const keys[] = { "name", "mt", "nt", "kt", "tile_bytes", "tasks", "sharing", NULL };
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  SpMatmul matmul = { 0 };
  guint64 *const sizes[]
      = { [MT] = &matmul.mt, [NT] = &matmul.nt, [KT] = &matmul.kt, [TILE_BYTES] = &matmul.tile_bytes };
  guint block[2] = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == NAME)
      matmul.name = sp_workload_read_text (self);
    else if (key == TASKS)
      read_matmul_grid (self, &matmul, tasks);
    else if (key == SHARING)
      matmul.sharing = read_sharing (self, block);
    else if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "", keys);
    else
      *sizes[key] = sp_json_read_uint (self->json, G_MAXUINT64);

  for (int key = MT; key <= SHARING; key++)
    sp_json_require (self->json, key);
  if (matmul.sharing == SP_SHARING_PER_CORE_BLOCK && (block[0] != matmul.grid_x || block[1] != matmul.grid_y))
    sp_json_fail (self->json, SP_ERROR_INVALID,
                  _ ("expected grid_x %u and grid_y %u, the width and height of “tasks”, found %u and %u"),
                  matmul.grid_x, matmul.grid_y, block[0], block[1]);
  if (sp_json_failed (self->json))
    return;

  matmul.tasks = sp_workload_draft_append_members (self->draft, (const SpTaskId *) tasks->data, tasks->len);
  matmul.extra = sp_workload_take_extra (self);
  g_array_append_val (self->draft->matmuls, matmul);
}

void
sp_workload_read_matmuls (SpWorkloadReader *self)
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->matmuls->len, SP_MAX_TASKS))
    read_matmul (self);
}
