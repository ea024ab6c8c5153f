/* States the compiler's rules as SpConstraints. Whole sites are renamed one to one, which keeps every rule
 * but those on groups and on shards. */

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/formats/artifact/sp-artifact-private.h"

/* Follows data back from the stores to unpinned tensors, which every chip must agree on. */
typedef struct
{
  const SpProgram *program;
  SpWorkloadDraft *draft;
  guint32 *producers; /* the stage that writes each buffer */
  guint8 *is_visited; /* by stage */
  GArray *pending;    /* guint32: stages */
  GArray *unreduced;  /* SpTaskId: where one chip's data is stored as it is */
  guint32 unreduced_tensor;
} Trace;

static GArray *
new_ids (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint32));
}

static void
add_rule (SpWorkloadDraft *draft,
          const SpConstraintClass *klass,
          const char *name,
          const SpTaskId *tasks,
          guint n_tasks,
          SpChipId chip)
{
  SpConstraint rule = { klass, sp_workload_draft_intern (draft, name),
                        sp_workload_draft_append_members (draft, tasks, n_tasks), chip };

  g_array_append_val (draft->constraints, rule);
}

static guint64
pack (guint32 high, guint32 low)
{
  return (guint64) high << 32 | low;
}

static int
compare_packed (const guint64 *a, const guint64 *b)
{
  return (*a > *b) - (*a < *b);
}

static void
add_pin_rules (const SpProgram *self, SpWorkloadDraft *draft, GArray *rule_tensors)
{
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) tasks = new_ids ();

  for (guint32 id = 0; id < self->stages->len; id++)
    {
      const SpStage *stage = sp_program_stage (self, id);
      guint64 use = pack (stage->tensor, stage->task);

      if ((sp_stage_is (stage, "Load") || sp_stage_is (stage, "Store")) && stage->task != SP_NO_TASK
          && sp_tensor_is_pinned (sp_program_tensor (self, stage->tensor)))
        g_array_append_val (uses, use);
    }
  g_array_sort (uses, (GCompareFunc) compare_packed);

  for (guint i = 0; i < uses->len; i++)
    {
      guint64 use = g_array_index (uses, guint64, i);
      guint64 next = i + 1 < uses->len ? g_array_index (uses, guint64, i + 1) : G_MAXUINT64;
      guint32 tensor = (guint32) (use >> 32);
      SpTaskId task = (SpTaskId) use;

      if (next != use)
        g_array_append_val (tasks, task);
      if (next >> 32 == tensor)
        continue;
      add_rule (draft, &sp_constraint_on_chip, sp_program_tensor (self, tensor)->name,
                &g_array_index (tasks, SpTaskId, 0), tasks->len,
                sp_program_tensor (self, tensor)->chip.value);
      g_array_append_val (rule_tensors, tensor);
      g_array_set_size (tasks, 0);
    }
}

static void
add_line_rules (const SpProgram *self, SpWorkloadDraft *draft)
{
  for (guint32 id = 0; id < self->groups->len; id++)
    {
      SpIds members = sp_program_group (self, id)->members;
      g_autofree char *name = g_strdup_printf (_ ("multicast group %u"), id);

      if (members.count > 0)
        add_rule (draft, &sp_constraint_line, name, sp_program_ids (self, members), members.count, 0);
    }
}

static void
add_all_reduce_rule (Trace *trace, guint32 id)
{
  const SpProgram *program = trace->program;
  const SpStage *stage = sp_program_stage (program, id);
  g_autoptr (GArray) tasks = new_ids ();
  g_autofree char *name = g_strdup_printf (_ ("the all-reduce of stage %u"), id);

  for (guint i = 0; i < stage->ins.count; i++)
    {
      const SpBuffer *input = sp_program_buffer (program, sp_program_ids (program, stage->ins)[i]);
      SpTaskId task = sp_program_task_of (program, input->at.site);

      if (task != SP_NO_TASK)
        g_array_append_val (tasks, task);
    }
  add_rule (trace->draft, &sp_constraint_spans_chips, name, &g_array_index (tasks, SpTaskId, 0), tasks->len,
            0);
}

static gboolean
combines_all_inputs (const SpStage *stage)
{
  return stage->ins.count > 0
         && (stage->last_operand == SP_NO_ID || stage->last_operand == stage->ins.count - 1);
}

static gboolean
yields_local_data (const SpProgram *program, const SpStage *stage)
{
  if (sp_stage_is (stage, "Load"))
    return sp_tensor_is_pinned (sp_program_tensor (program, stage->tensor));
  return sp_stage_is (stage, "Recv") || (sp_stage_is (stage, "AllReduce") && !combines_all_inputs (stage));
}

static void
visit_producers (Trace *trace, const SpStage *stage)
{
  for (guint i = 0; i < stage->ins.count; i++)
    {
      guint32 producer = trace->producers[sp_program_ids (trace->program, stage->ins)[i]];

      if (producer != SP_NO_ID && !trace->is_visited[producer])
        {
          trace->is_visited[producer] = TRUE;
          g_array_append_val (trace->pending, producer);
        }
    }
}

static void
trace_store (Trace *trace, const SpStage *store)
{
  gboolean is_unreduced = FALSE;

  g_array_set_size (trace->pending, 0);
  visit_producers (trace, store);
  for (guint i = 0; i < trace->pending->len; i++)
    {
      guint32 id = g_array_index (trace->pending, guint32, i);
      const SpStage *stage = sp_program_stage (trace->program, id);

      if (yields_local_data (trace->program, stage))
        is_unreduced = TRUE;
      else if (sp_stage_is (stage, "AllReduce"))
        add_all_reduce_rule (trace, id);
      else
        visit_producers (trace, stage);
    }

  if (is_unreduced)
    {
      g_array_append_val (trace->unreduced, store->task);
      trace->unreduced_tensor = MIN (trace->unreduced_tensor, store->tensor);
    }
}

static guint32 *
find_producers (const SpProgram *self)
{
  guint32 *producers = g_new (guint32, self->buffers->len);

  for (guint32 id = 0; id < self->buffers->len; id++)
    producers[id] = SP_NO_ID;
  for (guint32 id = 0; id < self->stages->len; id++)
    for (guint i = 0; i < sp_program_stage (self, id)->outs.count; i++)
      producers[sp_program_ids (self, sp_program_stage (self, id)->outs)[i]] = id;
  return producers;
}

static void
add_shard_rules (const SpProgram *self, SpWorkloadDraft *draft)
{
  g_autofree guint32 *producers = find_producers (self);
  g_autofree guint8 *is_visited = g_new0 (guint8, self->stages->len);
  g_autoptr (GArray) pending = new_ids ();
  g_autoptr (GArray) unreduced = new_ids ();
  Trace trace = { self, draft, producers, is_visited, pending, unreduced, SP_NO_ID };

  for (guint32 id = 0; id < self->stages->len; id++)
    {
      const SpStage *stage = sp_program_stage (self, id);

      if (sp_stage_is (stage, "Store") && stage->task != SP_NO_TASK
          && !sp_tensor_is_pinned (sp_program_tensor (self, stage->tensor)))
        trace_store (&trace, stage);
    }

  if (unreduced->len > 0)
    add_rule (draft, &sp_constraint_single_chip, sp_program_tensor (self, trace.unreduced_tensor)->name,
              &g_array_index (unreduced, SpTaskId, 0), unreduced->len, 0);
}

void
sp_program_derive_rules (const SpProgram *self, SpWorkloadDraft *draft, GArray *rule_tensors)
{
  add_pin_rules (self, draft, rule_tensors);
  add_line_rules (self, draft);
  add_shard_rules (self, draft);
}
