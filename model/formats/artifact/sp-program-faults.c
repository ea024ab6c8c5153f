/* The compiler's placement rules that a file may already break when it is opened, after an edit by hand or by
 * another tool. Renaming whole sites neither breaks nor mends them, so they are looked for once. */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact-private.h"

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
  SpProblem *problem
      = sp_problems_add (faults->problems, code, SP_SEVERITY_ERROR, faults->problems->len, "%s", message);

  if (task != SP_NO_TASK)
    sp_problem_add_task (problem, faults->opened, task);
  if (other != SP_NO_TASK && other != task)
    sp_problem_add_task (problem, faults->opened, other);
  g_free (message);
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
    check_stage (&faults, id);
  for (guint32 id = 0; id < self->edges->len; id++)
    check_edge (&faults, id);
  check_memory (&faults);
  check_engines (&faults);
  return faults.problems;
}
