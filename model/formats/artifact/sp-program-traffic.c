/* Turns edges, tile reads and writes, and semaphore signals into flows. The amounts come from the schedule's
 * tallies or, if there is no schedule, from the stages and their work items. */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact-private.h"
#include "model/include/sp-error.h"

typedef struct
{
  SpProgram *program;
  SpWorkloadDraft *draft;
  GArray *flow_tensors;
  guint64 *buffer_tiles; /* what passes through each buffer */
  GArray *destinations;  /* SpEndpoint; reused */
  gboolean has_overflowed;
} Traffic;

/* A site's work in one section. */
typedef struct
{
  guint32 section;
  guint next_item; /* into the site's list, whose ids ascend as sections do */
  guint64 n_items;
  guint64 output_tiles;
} Share;

static guint64
multiply (Traffic *traffic, guint64 a, guint64 b)
{
  guint64 product = 0;

  traffic->has_overflowed |= !g_uint64_checked_mul (&product, a, b);
  return product;
}

static void
accumulate (Traffic *traffic, guint64 *sum, guint64 amount)
{
  traffic->has_overflowed |= !g_uint64_checked_add (sum, *sum, amount);
}

static guint64
size_tiles (Traffic *traffic, const char *dtype, guint64 n_tiles)
{
  guint64 bytes = 0;

  traffic->has_overflowed |= !sp_program_size_tiles (traffic->program, dtype, n_tiles, &bytes);
  return bytes;
}

/* Sends @flow to the destinations collected so far, in the phase and on the engine of @stage_id. */
static guint32
add_flow (Traffic *traffic,
          SpFlow flow,
          guint32 stage_id,
          const char *label,
          guint32 tensor,
          SpStepChoice taker)
{
  const SpProgram *program = traffic->program;
  const SpStage *stage = sp_program_stage (program, stage_id);
  SpFlowDetail detail = { .label = sp_workload_draft_intern (traffic->draft, label) };

  if (stage_id < program->engine_of->len)
    {
      const SpEngineSlot *slot = &g_array_index (program->engine_of, SpEngineSlot, stage_id);
      g_autofree char *engine = sp_engine_to_string (slot->engine);

      detail.stream = sp_workload_draft_intern (traffic->draft, engine);
      flow.noc = slot->noc == 1;
    }
  if (stage->group != SP_NO_ID && flow.from.kind == SP_ENDPOINT_TASK && flow.bytes > 0)
    flow.noc = sp_program_group (program, stage->group)->noc == 1;
  flow.phase = sp_program_section (program, stage->section)->phase;

  /* A signal mostly says that a buffer has room again, and so is for a later turn of the loops. */
  if (flow.from.kind == SP_ENDPOINT_TASK && flow.from.index == stage->task)
    detail.steps.from.ordinal = stage->step + 1;
  detail.steps.to = taker;
  flow.is_carried = !sp_step_choice_is_stated (taker)
                    && g_array_index (traffic->destinations, SpEndpoint, 0).kind == SP_ENDPOINT_TASK;

  sp_workload_draft_append_flow (traffic->draft, &flow, &g_array_index (traffic->destinations, SpEndpoint, 0),
                                 traffic->destinations->len, &detail);
  g_array_set_size (traffic->destinations, 0);
  g_array_append_val (traffic->flow_tensors, tensor);
  return traffic->flow_tensors->len - 1;
}

static void
add_destination (Traffic *traffic, SpEndpoint endpoint)
{
  g_array_append_val (traffic->destinations, endpoint);
}

static void
add_memory_flow (Traffic *traffic, SpTaskId task, const SpTally *tally)
{
  const SpTensor *tensor = sp_program_tensor (traffic->program, tally->subject);
  SpEndpoint memory = sp_endpoint_memory (SP_ALL_BANKS, 0, tensor->chip.value);
  SpStage *stage = sp_program_stage (traffic->program, tally->stage);
  gboolean is_read = tally->kind == SP_TALLY_READ;
  SpFlow flow = { .from = is_read ? memory : sp_endpoint_task (task),
                  .bytes = size_tiles (traffic, tensor->dtype, tally->amount),
                  .messages = tally->amount };

  if (g_str_equal (tensor->space, "Sram"))
    return;

  add_destination (traffic, is_read ? sp_endpoint_task (task) : memory);
  stage->flow = add_flow (traffic, flow, tally->stage, tensor->name, tally->subject,
                          (SpStepChoice){ .ordinal = is_read && stage->task == task ? stage->step + 1 : 0 });
}

static void
add_signal_flow (Traffic *traffic, SpTaskId task, const SpTally *tally)
{
  SpTaskId receiver = sp_program_task_of (traffic->program, tally->subject);

  if (receiver == task)
    return;

  add_destination (traffic, sp_endpoint_task (receiver));
  add_flow (traffic, (SpFlow){ .from = sp_endpoint_task (task), .messages = tally->amount }, tally->stage,
            "semaphore", SP_NO_ID, (SpStepChoice){ 0 });
}

static void
add_tally (Traffic *traffic, SpTaskId task, const SpTally *tally)
{
  if (tally->amount == 0)
    return;

  if (tally->kind == SP_TALLY_PUSH)
    accumulate (
        traffic, &traffic->buffer_tiles[tally->subject],
        multiply (traffic, tally->amount, sp_program_buffer (traffic->program, tally->subject)->page_tiles));
  else if (tally->kind == SP_TALLY_SIGNAL)
    add_signal_flow (traffic, task, tally);
  else
    add_memory_flow (traffic, task, tally);
}

static void
count_schedule (Traffic *traffic)
{
  const SpProgram *program = traffic->program;

  for (guint i = 0; i < program->engine_programs->len; i++)
    {
      const SpEngineProgram *engine_program = &g_array_index (program->engine_programs, SpEngineProgram, i);

      for (guint j = 0; j < engine_program->n_tallies; j++)
        add_tally (traffic, sp_program_task_of (program, engine_program->site),
                   &g_array_index (program->tallies, SpTally, engine_program->first_tally + j));
    }
}

/* Brings @share to the section of @stage, which is the same as before or a later one. */
static void
advance_share (Traffic *traffic, Share *share, const SpStage *stage)
{
  const SpProgram *program = traffic->program;
  const SpSection *section = sp_program_section (program, stage->section);
  SpIds list = sp_program_task (program, stage->task)->items;
  const guint32 *ids = sp_program_ids (program, list);

  if (share->section != stage->section)
    *share = (Share){ .section = stage->section, .next_item = share->next_item };

  for (; share->next_item < list.count && ids[share->next_item] < section->items[1]; share->next_item++)
    if (ids[share->next_item] >= section->items[0])
      {
        const SpWorkItem *item = &g_array_index (program->items, SpWorkItem, ids[share->next_item]);

        share->n_items++;
        accumulate (traffic, &share->output_tiles, multiply (traffic, item->n_rows, item->n_columns));
      }
}

/* A stage that neither loads nor stores passes on its site's part of the output. */
static void
count_stage (Traffic *traffic, guint32 id, const Share *share)
{
  const SpStage *stage = sp_program_stage (traffic->program, id);
  gboolean is_load = sp_stage_is (stage, "Load");
  SpTally tally = { is_load ? SP_TALLY_READ : SP_TALLY_WRITE, id, stage->tensor, share->output_tiles };

  if (is_load || sp_stage_is (stage, "Store"))
    {
      tally.amount = multiply (traffic, multiply (traffic, stage->block[0], stage->block[1]),
                               multiply (traffic, stage->n_blocks[0], stage->n_blocks[1]));
      tally.amount = multiply (traffic, tally.amount, MAX (share->n_items, 1));
      add_tally (traffic, stage->task, &tally);
    }
  for (guint i = 0; i < stage->outs.count; i++)
    traffic->buffer_tiles[sp_program_ids (traffic->program, stage->outs)[i]] = tally.amount;
}

static void
walk_stages (Traffic *traffic, gboolean counts_traffic)
{
  g_autofree Share *shares = g_new0 (Share, traffic->program->tasks->len);

  for (guint32 id = 0; id < traffic->program->stages->len; id++)
    {
      SpStage *stage = sp_program_stage (traffic->program, id);

      if (stage->task == SP_NO_TASK)
        continue;
      advance_share (traffic, &shares[stage->task], stage);
      stage->output_tiles = shares[stage->task].output_tiles;
      if (counts_traffic)
        count_stage (traffic, id, &shares[stage->task]);
    }
}

static char *
label_edge (const SpProgram *program, const SpEdge *edge)
{
  const SpStage *from = sp_program_stage (program, edge->from);
  const SpStage *to = sp_program_stage (program, sp_program_ids (program, edge->to)[0]);

  if (sp_stage_is (to, "AllReduce") && to->tensor != SP_NO_ID)
    return g_strdup_printf ("all-reduce of %s", sp_program_tensor (program, to->tensor)->name);
  if (from->group != SP_NO_ID && from->tensor != SP_NO_ID)
    return g_strdup_printf ("multicast of %s", sp_program_tensor (program, from->tensor)->name);
  return g_strdup (sp_program_buffer (program, edge->buffer)->name);
}

static void
add_edge_flow (Traffic *traffic, SpEdge *edge)
{
  const SpProgram *program = traffic->program;
  SpTaskId from = sp_program_stage (program, edge->from)->task;
  const SpBuffer *buffer = sp_program_buffer (program, edge->buffer);
  guint64 n_tiles = traffic->buffer_tiles[edge->buffer];
  g_autofree char *label = NULL;

  for (guint i = 0; from != SP_NO_TASK && i < edge->to.count; i++)
    {
      SpTaskId to = sp_program_stage (program, sp_program_ids (program, edge->to)[i])->task;

      if (to != from && to != SP_NO_TASK)
        add_destination (traffic, sp_endpoint_task (to));
    }
  if (traffic->destinations->len == 0)
    return;

  label = label_edge (program, edge);
  edge->flow = add_flow (traffic,
                         (SpFlow){ .from = sp_endpoint_task (from),
                                   .bytes = size_tiles (traffic, buffer->dtype, n_tiles),
                                   .messages = MAX (n_tiles / MAX (buffer->page_tiles, 1), 1) },
                         edge->from, label, SP_NO_ID, sp_program_find_taker (program, edge, traffic->draft));
}

gboolean
sp_program_derive_traffic (SpProgram *self,
                           const SpTarget *target,
                           SpWorkloadDraft *draft,
                           GArray *flow_tensors,
                           GError **error)
{
  g_autofree guint64 *buffer_tiles = g_new0 (guint64, self->buffers->len);
  g_autoptr (GArray) destinations = g_array_new (FALSE, FALSE, sizeof (SpEndpoint));
  Traffic traffic = { self, draft, flow_tensors, buffer_tiles, destinations };

  draft->traffic_unknown = self->form == SP_FORM_PLACEMENT;
  if (!draft->traffic_unknown)
    {
      walk_stages (&traffic, FALSE);
      sp_program_add_steps (self, target, draft);
    }

  if (self->schedule_text.end != 0)
    count_schedule (&traffic);
  else if (!draft->traffic_unknown)
    walk_stages (&traffic, TRUE);
  for (guint32 id = 0; id < self->edges->len; id++)
    add_edge_flow (&traffic, sp_program_edge (self, id));

  if (traffic.has_overflowed)
    g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
                 _ ("the program’s loop counts and sizes come to 2^64 bytes or more"));
  return !traffic.has_overflowed;
}
