/* What is on one site. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"

static gboolean
is_subject (const SpOutline *row, guint32 stage)
{
  return stage == row->subject;
}

void
sp_outline_describe_stage (SpOutline *row)
{
  const SpProgram *program = row->program;
  guint32 id = (guint32) row->subject;
  const SpStage *stage = sp_program_stage (program, id);
  const SpEngineSlot *slot
      = id < program->engine_of->len ? &g_array_index (program->engine_of, SpEngineSlot, id) : NULL;
  g_autofree char *number = g_strdup_printf (_ ("stage %u"), id);
  const char *kind = stage->operation != NULL ? stage->operation : stage->kind;

  row->title = g_strdup (*stage->name != '\0' ? stage->name : number);
  row->value = slot != NULL ? sp_engine_to_string (slot->engine) : NULL;
  row->concerns = is_subject;
  row->flow = stage->flow;

  if (*stage->name != '\0')
    sp_outline_add_detail (row, "%s", number);
  if (stage->tensor != SP_NO_ID)
    sp_outline_add_detail (row, "%s %s", kind, sp_program_tensor (program, stage->tensor)->name);
  else if (*kind != '\0')
    sp_outline_add_detail (row, "%s", kind);
  if (stage->group != SP_NO_ID)
    sp_outline_add_detail (row, _ ("group %u"), stage->group);
  if (slot != NULL && slot->noc != SP_NO_ID)
    sp_outline_add_detail (row, _ ("NoC %u"), slot->noc);
}

static gboolean
is_end_of_local_edge (const SpOutline *row, guint32 stage)
{
  return stage == sp_program_edge (row->program, (guint32) row->subject)->from;
}

void
sp_outline_describe_edge (SpOutline *row)
{
  const SpProgram *program = row->program;
  guint32 id = (guint32) row->subject;
  const SpEdge *edge = sp_program_edge (program, id);
  const char *from = sp_program_stage (program, edge->from)->name;
  guint distance = sp_artifact_measure_edge (row->artifact, id, row->placement);

  if (edge->to.count == 1)
    row->title = g_strdup_printf ("%s → %s", from,
                                  sp_program_stage (program, sp_program_ids (program, edge->to)[0])->name);
  else
    row->title
        = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s → %u stage", "%s → %u stages", edge->to.count),
                           from, edge->to.count);
  row->flow = edge->flow;
  sp_outline_add_detail (row, _ ("edge %u"), id);
  sp_outline_add_detail (row, "%s", edge->handshake);

  if (edge->flow == SP_NO_ID)
    {
      row->concerns = is_end_of_local_edge;
      sp_outline_add_detail (row, _ ("within one site"));
      return;
    }
  row->value = sp_format_bytes (sp_workload_flow (row->placement->workload, edge->flow)->bytes);
  sp_outline_add_detail (row, _ ("distance %u"), distance);
}

static void
describe_buffer (SpOutline *row)
{
  const SpBuffer *buffer = sp_program_buffer (row->program, (guint32) row->subject);
  g_autofree char *offset = sp_format_count (buffer->at.offset);

  row->title = g_strdup (buffer->name);
  row->value = sp_format_bytes (buffer->at.bytes);
  sp_outline_add_detail (row, "%s", buffer->kind);
  /* Translators: pages × tiles in a page, then the element type. */
  sp_outline_add_detail (row, _ ("%llu × %llu tiles of %s"), (unsigned long long) buffer->depth_pages,
                         (unsigned long long) buffer->page_tiles, buffer->dtype);
  if (buffer->alias_of != SP_NO_ID)
    sp_outline_add_detail (row, _ ("alias of %s"), sp_program_buffer (row->program, buffer->alias_of)->name);
  else
    /* Translators: a kind of memory, and an offset in it. */
    sp_outline_add_detail (row, _ ("%s at %s"), buffer->at.space, offset);
  if (row->program->has_sections)
    sp_outline_add_detail (row, _ ("phase %u"), sp_program_section (row->program, buffer->section)->phase);
}

static void
describe_semaphore (SpOutline *row)
{
  const SpSemaphore *semaphore = &g_array_index (row->program->semaphores, SpSemaphore, row->subject);

  row->title = g_strdup_printf (_ ("Semaphore %u"), (guint) row->subject);
  row->value = g_strdup (semaphore->role);
  if (semaphore->operand != NULL)
    sp_outline_add_detail (row, _ ("operand %s"), semaphore->operand);
  sp_outline_add_detail (row, _ ("starts at %llu"), (unsigned long long) semaphore->initial);
  sp_outline_add_detail (row,
                         g_dngettext (GETTEXT_PACKAGE, "on %u site", "on %u sites", semaphore->sites.count),
                         semaphore->sites.count);
}

static void
describe_item (SpOutline *row)
{
  const SpWorkItem *item = NULL;

  row->title = g_strdup_printf (_ ("Item %u"), (guint) row->subject);
  if (row->subject >= row->program->items->len)
    return;

  item = &g_array_index (row->program->items, SpWorkItem, row->subject);
  row->value = g_strdup_printf (_ ("%llu × %llu tiles"), (unsigned long long) item->n_rows,
                                (unsigned long long) item->n_columns);
  sp_outline_add_detail (row, _ ("from tile row %llu, column %llu of the output"),
                         (unsigned long long) item->first_row, (unsigned long long) item->first_column);
}

static gboolean
is_stage_on (const SpProgram *program, guint32 id, SpTaskId task)
{
  return sp_program_stage (program, id)->task == task;
}

static gboolean
is_buffer_on (const SpProgram *program, guint32 id, SpTaskId task)
{
  return sp_program_task_of (program, sp_program_buffer (program, id)->at.site) == task;
}

static gboolean
is_edge_on (const SpProgram *program, guint32 id, SpTaskId task)
{
  const SpEdge *edge = sp_program_edge (program, id);

  for (guint i = 0; i < edge->to.count; i++)
    if (is_stage_on (program, sp_program_ids (program, edge->to)[i], task))
      return TRUE;
  return is_stage_on (program, edge->from, task);
}

static gboolean
is_semaphore_on (const SpProgram *program, guint32 id, SpTaskId task)
{
  SpIds sites = g_array_index (program->semaphores, SpSemaphore, id).sites;

  for (guint i = 0; i < sites.count; i++)
    if (sp_program_task_of (program, sp_program_ids (program, sites)[i]) == task)
      return TRUE;
  return FALSE;
}

static gboolean
is_engine_program_on (const SpProgram *program, guint32 id, SpTaskId task)
{
  return sp_program_task_of (program, g_array_index (program->engine_programs, SpEngineProgram, id).site)
         == task;
}

static void
add_those_on_site (SpOutline *root,
                   const char *title,
                   const GArray *records,
                   gboolean (*is_on) (const SpProgram *program, guint32 id, SpTaskId task),
                   SpOutlineDescribe describe)
{
  SpOutline *list = sp_outline_add (root, title);

  list->starts_open = records == root->program->stages || records == root->program->engine_programs;
  for (guint32 id = 0; id < records->len; id++)
    if (is_on (root->program, id, (SpTaskId) root->subject))
      sp_outline_add_subject (list, describe, id);
  sp_outline_finish_list (root, list);
}

static void
add_items (SpOutline *root, SpIds items)
{
  SpOutline *list = sp_outline_add (root, _ ("Work items"));

  for (guint i = 0; i < items.count; i++)
    sp_outline_add_subject (list, describe_item, sp_program_ids (root->program, items)[i]);
  sp_outline_finish_list (root, list);
}

SpOutline *
sp_outline_new_for_site (SpDocument *document, SpTaskId task)
{
  SpOutline *root = sp_outline_new_root (document);
  const SpProgram *program = root->program;

  root->subject = task;
  root->title = sp_outline_describe_task (root, task);
  add_those_on_site (root, _ ("Stages"), program->stages, is_stage_on, sp_outline_describe_stage);
  add_those_on_site (root, _ ("Buffers"), program->buffers, is_buffer_on, describe_buffer);
  add_those_on_site (root, _ ("Edges"), program->edges, is_edge_on, sp_outline_describe_edge);
  add_those_on_site (root, _ ("Semaphores"), program->semaphores, is_semaphore_on, describe_semaphore);
  add_items (root, sp_program_task (program, task)->items);
  add_those_on_site (root, _ ("Schedule"), program->engine_programs, is_engine_program_on,
                     sp_outline_describe_engine_program);
  return root;
}

GArray *
sp_outline_list_memory (SpDocument *document, SpTaskId task, guint32 *phase)
{
  const SpProgram *program = sp_artifact_of (document)->program;
  guint64 top = sp_workload_task (sp_document_get_workload (document), task)->memory_bytes;
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (SpMemoryBlock));

  *phase = SP_NO_ID;
  for (guint32 id = 0; id < program->buffers->len; id++)
    {
      const SpBuffer *buffer = sp_program_buffer (program, id);

      if (is_buffer_on (program, id, task) && sp_buffer_takes_memory (buffer)
          && buffer->at.offset + buffer->at.bytes == top)
        *phase = MIN (*phase, sp_program_section (program, buffer->section)->phase);
    }

  for (guint32 id = 0; id < program->buffers->len; id++)
    {
      const SpBuffer *buffer = sp_program_buffer (program, id);
      SpMemoryBlock block = { buffer->name, buffer->at.offset, buffer->at.bytes };

      if (is_buffer_on (program, id, task) && sp_buffer_takes_memory (buffer)
          && sp_program_section (program, buffer->section)->phase == *phase)
        g_array_append_val (blocks, block);
    }
  return blocks;
}
