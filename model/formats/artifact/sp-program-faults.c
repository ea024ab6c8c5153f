/* The compiler's placement rules that a file may already break when it is opened, after an edit by hand or by
 * another tool. Renaming whole sites neither breaks nor mends them, so they are looked for once. */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact-private.h"

/* A file with more is wrong throughout, and a longer list would say no more. */
#define MAX_FAULTS 1000

typedef struct
{
  const SpProgram *program;
  const SpPlacement *opened;
  GPtrArray *problems;
} Faults;

/* Takes @message. Either task may be SP_NO_TASK. */
static void
add_fault (Faults *faults, const char *code, char *message, SpTaskId task, SpTaskId other)
{
  g_autofree char *owned = message;
  SpProblem *problem;

  if (faults->problems->len == MAX_FAULTS)
    return;

  problem = sp_problems_add (faults->problems, code, SP_SEVERITY_ERROR, faults->problems->len, "%s", owned);
  if (task != SP_NO_TASK)
    sp_problem_add_task (problem, faults->opened, task);
  if (other != SP_NO_TASK && other != task)
    sp_problem_add_task (problem, faults->opened, other);
}

static void
check_stage (Faults *faults, guint32 id)
{
  const SpProgram *program = faults->program;
  const SpStage *stage = sp_program_stage (program, id);
  SpTaskId own = program->form == SP_FORM_PLACEMENT ? stage->task : sp_program_task_of (program, stage->site);
  SpTaskId of_engine;

  if (own == SP_NO_TASK || id >= program->site_of.count || id >= program->engine_of->len)
    {
      add_fault (
          faults, "StageUnplaced",
          g_strdup_printf (_ ("Stage %u lacks its own site, or its entry in site_of or engine_of."), id),
          stage->task, SP_NO_TASK);
      return;
    }

  of_engine = sp_program_task_of (program, g_array_index (program->engine_of, SpEngineSlot, id).site);
  if (own != stage->task || of_engine != stage->task)
    add_fault (faults, "EngineSiteMismatch",
               g_strdup_printf (_ ("Stage %u has different sites in the stage, site_of and engine_of."), id),
               stage->task, own != stage->task ? own : of_engine);
}

/* NULL for a kind of stage that is new. */
static const char *
get_engine_kind (const SpStage *stage)
{
  static const char *const movers[] = { "Load", "Store", "Recv", NULL };
  static const char *const computers[] = { "Compute", "Scalar", "AllReduce", NULL };

  if (g_strv_contains (movers, stage->kind))
    return "Movement";
  return g_strv_contains (computers, stage->kind) ? "Compute" : NULL;
}

static void
check_role (Faults *faults, guint32 id)
{
  const SpStage *stage = sp_program_stage (faults->program, id);
  const char *expected = get_engine_kind (stage);
  const char *wrong = g_strcmp0 (expected, "Compute") == 0 ? "Movement" : "Compute";

  if (expected != NULL && id < faults->program->engine_of->len
      && (g_strcmp0 (stage->role, wrong) == 0
          || g_str_equal (g_array_index (faults->program->engine_of, SpEngineSlot, id).engine.kind, wrong)))
    add_fault (faults, "EngineRoleMismatch",
               g_strdup_printf (_ ("Stage %u is a %s, so its role and its engine must be %s."), id,
                                stage->kind, expected),
               stage->task, SP_NO_TASK);
}

static void
check_handshake (Faults *faults, guint32 id)
{
  const SpEdge *edge = sp_program_edge (faults->program, id);
  GPtrArray *required = faults->program->handshakes;

  if (required->len > 0 && !g_ptr_array_find_with_equal_func (required, edge->handshake, g_str_equal, NULL))
    add_fault (faults, "HandshakeNotRequired",
               g_strdup_printf (_ ("Edge %u has a %s handshake, which “requires” does not list."), id,
                                edge->handshake),
               sp_program_stage (faults->program, edge->from)->task, SP_NO_TASK);
}

static void
check_edge (Faults *faults, guint32 id)
{
  const SpEdge *edge = sp_program_edge (faults->program, id);
  const char *handshake = edge->handshake;
  gboolean must_be_local = g_str_equal (handshake, "Fifo") || g_str_equal (handshake, "ValidReady");
  gboolean must_cross = g_str_equal (handshake, "Semaphore") || g_str_equal (handshake, "Token");
  SpTaskId from = sp_program_stage (faults->program, edge->from)->task;

  for (guint i = 0; i < edge->to.count && from != SP_NO_TASK; i++)
    {
      SpTaskId to = sp_program_stage (faults->program, sp_program_ids (faults->program, edge->to)[i])->task;

      if (must_be_local && to != from && to != SP_NO_TASK)
        add_fault (faults, "CrossSiteLocalEdge",
                   g_strdup_printf (_ ("Edge %u joins two sites, but a %s handshake works only within one."),
                                    id, handshake),
                   from, to);
      else if (must_cross && to == from)
        add_fault (
            faults, "LocalCrossSiteEdge",
            g_strdup_printf (_ ("Edge %u stays on one site, but a %s handshake works only between two."), id,
                             handshake),
            from, to);
    }
}

/* A multicast writes to one address on every member. */
static gboolean
have_like_buffers (const SpProgram *program, const SpStage *a, const SpStage *b)
{
  const SpBuffer *first;
  const SpBuffer *second;

  if (a->outs.count == 0 || b->outs.count == 0)
    return FALSE;

  first = sp_program_buffer (program, sp_program_ids (program, a->outs)[0]);
  second = sp_program_buffer (program, sp_program_ids (program, b->outs)[0]);
  return g_str_equal (first->kind, second->kind) && g_str_equal (first->dtype, second->dtype)
         && first->depth_pages == second->depth_pages && first->page_tiles == second->page_tiles
         && (!program->has_memory_map || first->at.offset == second->at.offset);
}

static guint
count_items (const SpProgram *program, const SpStage *stage)
{
  const SpSection *section = sp_program_section (program, stage->section);
  SpIds list = sp_program_task (program, stage->task)->items;
  const guint32 *ids = sp_program_ids (program, list);
  guint n_items = 0;

  for (guint i = 0; i < list.count; i++)
    n_items += ids[i] >= section->items[0] && ids[i] < section->items[1];
  return n_items;
}

static void
check_receiver (Faults *faults, const SpStage *sender, const SpStage *receiver)
{
  if (!have_like_buffers (faults->program, sender, receiver))
    add_fault (
        faults, "GroupMemberMismatch",
        g_strdup_printf (_ ("The members of multicast group %u must have buffers of one kind and type, "
                            "at one offset."),
                         sender->group),
        receiver->task, sender->task);
  else if (count_items (faults->program, sender) != count_items (faults->program, receiver))
    add_fault (
        faults, "ItemCountMismatch",
        g_strdup_printf (_ ("Each member of multicast group %u must have as many work items as its sender."),
                         sender->group),
        receiver->task, sender->task);
}

static void
check_receivers (Faults *faults)
{
  const SpProgram *program = faults->program;
  g_autofree const SpStage **senders = g_new0 (const SpStage *, program->groups->len);

  for (int receives = FALSE; receives <= TRUE; receives++)
    for (guint32 id = 0; id < program->stages->len; id++)
      {
        const SpStage *stage = sp_program_stage (program, id);

        if (stage->group == SP_NO_ID || stage->task == SP_NO_TASK || sp_stage_is (stage, "Recv") != receives)
          continue;
        if (!receives)
          senders[stage->group] = stage;
        else if (senders[stage->group] != NULL)
          check_receiver (faults, senders[stage->group], stage);
      }
}

/* A claim on something that only one may have: an engine, or bytes of a memory in one phase. */
typedef struct
{
  SpTaskId task;
  guint32 slot;     /* the engine's index, or the phase */
  const char *kind; /* of the engine, or of the memory */
  guint64 start;
  guint64 end;
  guint32 id; /* of the claimant */
} Claim;

static int
compare_places (const Claim *a, const Claim *b)
{
  if (a->task != b->task)
    return a->task < b->task ? -1 : 1;
  if (a->slot != b->slot)
    return a->slot < b->slot ? -1 : 1;
  return strcmp (a->kind, b->kind);
}

static int
compare_claims (const Claim *a, const Claim *b)
{
  int order = compare_places (a, b);

  return order != 0 ? order : (a->start > b->start) - (a->start < b->start);
}

/* The first of the sorted @claims after @index that overlaps the one before it, or their number. */
static guint
find_clash (const GArray *claims, guint index)
{
  for (index++; index < claims->len; index++)
    {
      const Claim *claim = &g_array_index (claims, Claim, index);

      if (compare_places (claim - 1, claim) == 0 && claim->start < claim[-1].end)
        break;
    }
  return index;
}

static void
check_memory (Faults *faults)
{
  const SpProgram *program = faults->program;
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));

  if (program->has_memory_map && program->buffer_at->len != program->buffers->len)
    add_fault (faults, "MemoryUnmapped",
               g_strdup_printf (_ ("The memory map must have an entry for each buffer: it has %u for %u."),
                                program->buffer_at->len, program->buffers->len),
               SP_NO_TASK, SP_NO_TASK);

  for (guint32 id = 0; id < MIN (program->buffers->len, program->buffer_at->len); id++)
    {
      const SpBuffer *buffer = sp_program_buffer (program, id);
      Claim claim = { sp_program_task_of (program, buffer->at.site),
                      sp_program_section (program, buffer->section)->phase,
                      buffer->at.space,
                      buffer->at.offset,
                      buffer->at.offset + buffer->at.bytes,
                      id };

      if (sp_buffer_takes_memory (buffer) && buffer->at.bytes > 0)
        g_array_append_val (claims, claim);
    }
  g_array_sort (claims, (GCompareFunc) compare_claims);

  for (guint i = find_clash (claims, 0); i < claims->len; i = find_clash (claims, i))
    {
      const Claim *claim = &g_array_index (claims, Claim, i);

      add_fault (faults, "MemoryOverlap",
                 g_strdup_printf (_ ("Buffers %u and %u take the same bytes of one site in one phase."),
                                  claim[-1].id, claim->id),
                 claim->task, SP_NO_TASK);
    }
}

static void
check_engines (Faults *faults)
{
  const SpProgram *program = faults->program;
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));

  for (guint32 id = 0; id < program->engine_programs->len; id++)
    {
      const SpEngineProgram *entry = &g_array_index (program->engine_programs, SpEngineProgram, id);
      Claim claim
          = { sp_program_task_of (program, entry->site), entry->engine.index, entry->engine.kind, 0, 1, id };

      g_array_append_val (claims, claim);
    }
  g_array_sort (claims, (GCompareFunc) compare_claims);

  for (guint i = find_clash (claims, 0); i < claims->len; i = find_clash (claims, i))
    {
      const Claim *claim = &g_array_index (claims, Claim, i);

      add_fault (
          faults, "DuplicateEngineProgram",
          g_strdup_printf (_ ("Programs %u and %u of the schedule are for the same engine of one site."),
                           claim[-1].id, claim->id),
          claim->task, SP_NO_TASK);
    }
}

GPtrArray *
sp_program_find_faults (const SpProgram *self, const SpPlacement *opened)
{
  Faults faults = { self, opened, sp_problems_new () };

  for (guint32 id = 0; id < self->stages->len; id++)
    {
      check_stage (&faults, id);
      check_role (&faults, id);
    }
  for (guint32 id = 0; id < self->edges->len; id++)
    {
      check_edge (&faults, id);
      check_handshake (&faults, id);
    }
  check_receivers (&faults);
  check_memory (&faults);
  check_engines (&faults);
  return faults.problems;
}
