/* A site's stages become its task's steps. They run on several engines, so their ids are no order. Steps go
 * by phase and then by depth in the graph of edges, so that none stands behind one that waits for it. */

#include <math.h>

#include "model/formats/artifact/sp-artifact-private.h"
#include "model/time/sp-time.h"

/* Where the target states no rate: a product of two tiles of 32 × 32 in 64 cycles. */
#define DEFAULT_FLOPS_PER_CYCLE 1024

static guint32
get_phase (const SpProgram *self, const SpStage *stage)
{
  return sp_program_section (self, stage->section)->phase;
}

/* One of a stage's consumers in its own phase. */
typedef struct
{
  guint32 to;
  guint32 next; /* of the same stage, or SP_NO_ID */
} Arc;

/* Sets each stage's first arc in @firsts. */
static GArray *
list_arcs (const SpProgram *self, guint32 *firsts)
{
  GArray *arcs = g_array_new (FALSE, FALSE, sizeof (Arc));

  for (guint32 id = 0; id < self->stages->len; id++)
    firsts[id] = SP_NO_ID;

  for (guint32 id = 0; id < self->edges->len; id++)
    {
      const SpEdge *edge = sp_program_edge (self, id);
      guint32 phase = get_phase (self, sp_program_stage (self, edge->from));

      for (guint i = 0; i < edge->to.count; i++)
        {
          Arc arc = { sp_program_ids (self, edge->to)[i], firsts[edge->from] };

          if (get_phase (self, sp_program_stage (self, arc.to)) == phase)
            {
              firsts[edge->from] = arcs->len;
              g_array_append_val (arcs, arc);
            }
        }
    }

  return arcs;
}

/* Each stage comes after its consumers, but for those that close a cycle. */
static GArray *
order_backwards (const GArray *arcs, const guint32 *firsts, guint32 n_stages)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *untried = g_memdup2 (firsts, (n_stages + 1) * sizeof (guint32));
  g_autofree guint32 *path = g_new0 (guint32, n_stages + 1);
  g_autofree guint8 *is_seen = g_new0 (guint8, n_stages + 1);

  for (guint32 root = 0; root < n_stages; root++)
    {
      guint length = !is_seen[root];

      path[0] = root;
      is_seen[root] = TRUE;
      while (length > 0)
        {
          guint32 id = path[length - 1];

          if (untried[id] == SP_NO_ID)
            {
              g_array_append_val (order, id);
              length--;
              continue;
            }

          Arc arc = g_array_index (arcs, Arc, untried[id]);

          untried[id] = arc.next;
          if (!is_seen[arc.to])
            path[length++] = arc.to;
          is_seen[arc.to] = TRUE;
        }
    }

  return order;
}

static void
find_depths (SpProgram *self)
{
  g_autofree guint32 *firsts = g_new0 (guint32, self->stages->len + 1);
  g_autofree guint8 *is_final = g_new0 (guint8, self->stages->len + 1);
  g_autoptr (GArray) arcs = list_arcs (self, firsts);
  g_autoptr (GArray) order = order_backwards (arcs, firsts, self->stages->len);

  for (guint i = order->len; i-- > 0;)
    {
      guint32 id = g_array_index (order, guint32, i);

      is_final[id] = TRUE;
      for (guint32 at = firsts[id]; at != SP_NO_ID; at = g_array_index (arcs, Arc, at).next)
        {
          guint32 to = g_array_index (arcs, Arc, at).to;
          SpStage *consumer = sp_program_stage (self, to);

          if (!is_final[to])
            consumer->depth = MAX (consumer->depth, sp_program_stage (self, id)->depth + 1);
        }
    }
}

static guint64
rank_stage (const SpProgram *self, const SpStage *stage)
{
  return (guint64) get_phase (self, stage) << 32 | stage->depth;
}

static int
compare_stages (gconstpointer a, gconstpointer b, gpointer program)
{
  const SpStage *left = sp_program_stage (program, *(const guint32 *) a);
  const SpStage *right = sp_program_stage (program, *(const guint32 *) b);
  guint64 ranks[] = { rank_stage (program, left), rank_stage (program, right) };

  if (left->task != right->task)
    return left->task < right->task ? -1 : 1;

  return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

static double
find_flops_per_cycle (const SpProgram *self, const SpStage *stage, const SpRates *rates)
{
  guint64 tile_bytes = 0;

  if (stage->ins.count > 0)
    sp_program_size_tiles (self, sp_program_buffer (self, *sp_program_ids (self, stage->ins))->dtype, 1,
                           &tile_bytes);

  double rate = sp_time_get_flop_rate (rates, tile_bytes == self->tile[0] * self->tile[1] ? SP_NUMBERS_BFP8
                                                                                          : SP_NUMBERS_BF16);

  return rate > 0 ? rate : DEFAULT_FLOPS_PER_CYCLE;
}

/* A matmul makes a product of tiles for each output tile and each tile along K. Other work counts as one. */
static guint64
estimate_compute (const SpProgram *self, const SpStage *stage, const SpRates *rates)
{
  if (!sp_stage_is (stage, "Compute") && !sp_stage_is (stage, "AllReduce") && !sp_stage_is (stage, "Scalar"))
    return 0;

  gboolean is_matmul = g_strcmp0 (stage->operation, "MatmulTiles") == 0;
  double n_products
      = (double) MAX (stage->output_tiles, 1)
        * (double) (is_matmul ? MAX (sp_program_section (self, stage->section)->k_tiles, 1) : 1);
  double flops = n_products * 2 * (double) self->tile[0] * (double) self->tile[1] * (double) self->tile[1];

  return (guint64) MIN (ceil (flops / find_flops_per_cycle (self, stage, rates)), 0x1p62);
}

/* Less the site that the compiler appends, which goes stale, and so alike for all receivers of a multicast.
 */
static char *
name_step (const SpStage *stage, guint32 id, GHashTable *taken)
{
  char *name = g_strndup (stage->name, strcspn (stage->name, "@"));

  while (*name == '\0' || g_hash_table_contains (taken, name))
    {
      g_autofree char *plain = name;

      name = g_strdup_printf ("%s#%u", plain, id);
    }

  g_hash_table_add (taken, name);
  return name;
}

void
sp_program_add_steps (SpProgram *self, const SpTarget *target, SpWorkloadDraft *draft)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  find_depths (self);
  for (guint32 id = 0; id < self->stages->len; id++)
    if (sp_program_stage (self, id)->task != SP_NO_TASK)
      g_array_append_val (order, id);
  g_array_sort_with_data (order, compare_stages, self);

  draft->schedule = SP_SCHEDULE_DATAFLOW;
  for (guint i = 0; i < order->len; i++)
    {
      guint32 id = g_array_index (order, guint32, i);
      SpStage *stage = sp_program_stage (self, id);
      const char *section = sp_program_section (self, stage->section)->name;

      stage->step = sp_workload_draft_task (draft, stage->task)->n_steps;
      if (stage->step == 0)
        g_hash_table_remove_all (names);
      if (*section != '\0' && sp_workload_draft_note_phase (draft, get_phase (self, stage))->name == NULL)
        sp_workload_draft_note_phase (draft, get_phase (self, stage))->name
            = sp_workload_draft_intern (draft, section);

      sp_workload_draft_add_step (
          draft, stage->task,
          (SpTaskStep){ .name = name_step (stage, id, names),
                        .compute_cycles = estimate_compute (self, stage, &target->stated.rates),
                        .phase = get_phase (self, stage) });
    }
}

static const char *
get_step_name (const SpStage *stage, const SpWorkloadDraft *draft)
{
  return g_array_index (draft->steps, SpTaskStep,
                        sp_workload_draft_task (draft, stage->task)->first_step + stage->step)
      .name;
}

/* The first consumer on the site of @stage. */
static const SpStage *
find_first_taker (const SpProgram *self, const SpEdge *edge, const SpStage *stage)
{
  for (guint i = 0; i < edge->to.count; i++)
    {
      const SpStage *other = sp_program_stage (self, sp_program_ids (self, edge->to)[i]);

      if (other->task == stage->task && other->step < stage->step)
        stage = other;
    }

  return stage;
}

SpStepChoice
sp_program_find_taker (const SpProgram *self, const SpEdge *edge, const SpWorkloadDraft *draft)
{
  const SpStage *from = sp_program_stage (self, edge->from);
  SpStepChoice choice = { 0 };

  for (guint i = 0; i < edge->to.count; i++)
    {
      const SpStage *to = sp_program_stage (self, sp_program_ids (self, edge->to)[i]);

      if (to->task == from->task || to->task == SP_NO_TASK)
        continue;

      to = find_first_taker (self, edge, to);
      if (rank_stage (self, to) <= rank_stage (self, from)
          || (choice.name != NULL && get_step_name (to, draft) != choice.name))
        return (SpStepChoice){ 0 };

      choice.name = get_step_name (to, draft);
    }

  return choice;
}
