/* Derives what the file only implies: tasks, phases, the buffers' places and the groups' members. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/artifact/sp-program.h"
#include "model/include/sp-error.h"

static guint
hash_mention (gconstpointer mention)
{
  SpSite site = sp_mention_site (mention);

  return (site.x * 40503U + site.y) * 40503U + site.chip;
}

static gboolean
mention_same_site (gconstpointer a, gconstpointer b)
{
  return sp_site_equal (sp_mention_site (a), sp_mention_site (b));
}

/* @known holds one SpMention for each site that has a task. */
static SpTaskId
assign_task (SpProgram *self, GHashTable *known, SpMentionId id, guint32 stage)
{
  SpMention *mention = &g_array_index (self->mentions, SpMention, id);
  const SpMention *first = g_hash_table_lookup (known, mention);
  SpProgramTask task = { sp_mention_site (mention), stage };

  mention->task = first != NULL ? first->task : self->tasks->len;
  if (first == NULL)
    {
      g_array_append_val (self->tasks, task);
      g_hash_table_add (known, mention);
    }
  return mention->task;
}

/* A site that holds no stage is a task too, so that a move onto it swaps and can be taken back. */
static void
link_tasks (SpProgram *self, GHashTable *known)
{
  for (guint32 id = 0; id < self->stages->len; id++)
    {
      SpStage *stage = sp_program_stage (self, id);
      SpMentionId site = id < self->site_of.count ? sp_program_ids (self, self->site_of)[id] : stage->site;

      stage->task = site != SP_NO_ID ? assign_task (self, known, site, id) : SP_NO_TASK;
    }
  for (SpMentionId id = 0; id < self->mentions->len; id++)
    assign_task (self, known, id, SP_NO_ID);

  /* Backwards, since the compiler reads only a site's first list. */
  for (guint i = self->item_lists->len; i-- > 0;)
    {
      const SpItemList *list = &g_array_index (self->item_lists, SpItemList, i);

      sp_program_task (self, sp_program_task_of (self, list->site))->items = list->items;
    }
}

static void
link_sections (SpProgram *self)
{
  SpSection whole = {
    .name = self->name != NULL ? self->name : "",
    .stages = { 0, self->stages->len },
    .buffers = { 0, self->buffers->len },
    .items = { 0, self->items->len },
    .plan = self->plan,
    .k_tiles = self->k_tiles,
    .barrier = SP_NO_ID,
  };
  guint32 phase = 0;

  self->has_sections = self->sections->len > 0;
  if (!self->has_sections)
    g_array_append_val (self->sections, whole);

  for (guint32 id = 0; id < self->sections->len; id++)
    {
      SpSection *section = sp_program_section (self, id);

      section->phase = phase;
      phase += section->barrier != SP_NO_ID;
      for (guint64 i = section->stages[0]; i < section->stages[1]; i++)
        sp_program_stage (self, (guint32) i)->section = id;
      for (guint64 i = section->buffers[0]; i < section->buffers[1]; i++)
        sp_program_buffer (self, (guint32) i)->section = id;
    }
}

/* Where the next buffer of a site would start. Each phase starts again from 0. */
typedef struct
{
  guint32 phase;
  guint64 offset;
} Cursor;

static gboolean
lay_out_buffer (SpProgram *self, SpBuffer *buffer, Cursor *cursors)
{
  SpTaskId task = sp_program_task_of (self, buffer->at.site);
  guint32 phase = sp_program_section (self, buffer->section)->phase;
  guint64 n_tiles;

  if (!g_uint64_checked_mul (&n_tiles, buffer->depth_pages, buffer->page_tiles)
      || !sp_program_size_tiles (self, buffer->dtype, n_tiles, &buffer->at.bytes))
    return FALSE;
  if (task == SP_NO_TASK || !sp_buffer_takes_memory (buffer))
    return TRUE;

  buffer->at.offset = cursors[task].phase == phase ? cursors[task].offset : 0;
  cursors[task] = (Cursor){ phase, buffer->at.offset + buffer->at.bytes };
  return TRUE;
}

static gboolean
link_buffers (SpProgram *self, GError **error)
{
  g_autofree Cursor *cursors = g_new0 (Cursor, self->tasks->len);

  for (guint32 id = 0; id < self->buffers->len; id++)
    {
      SpBuffer *buffer = sp_program_buffer (self, id);
      gboolean is_mapped = id < self->buffer_at->len;

      if (is_mapped)
        buffer->at = g_array_index (self->buffer_at, SpBufferAt, id);
      if ((!is_mapped && !lay_out_buffer (self, buffer, cursors))
          || buffer->at.bytes > G_MAXUINT64 - buffer->at.offset)
        {
          g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("at buffers[%u]: it ends at 2^64 bytes or more"),
                       id);
          return FALSE;
        }
    }
  return TRUE;
}

/* Members come from the stages and never from the rectangle, so a group that a forced move has broken still
 * knows them when the file is opened again. */
static void
link_groups_by_stages (SpProgram *self)
{
  g_autofree guint32 *sizes = g_new0 (guint32, self->groups->len);

  for (guint32 id = 0; id < self->stages->len; id++)
    if (sp_program_stage (self, id)->group != SP_NO_ID)
      sizes[sp_program_stage (self, id)->group]++;

  for (guint32 id = 0; id < self->groups->len; id++)
    {
      sp_program_group (self, id)->members.first = self->ids->len;
      g_array_set_size (self->ids, self->ids->len + sizes[id]);
    }

  for (int receivers = FALSE; receivers <= TRUE; receivers++)
    for (guint32 id = 0; id < self->stages->len; id++)
      {
        const SpStage *stage = sp_program_stage (self, id);
        SpIds *members;

        if (stage->group == SP_NO_ID || stage->task == SP_NO_TASK || sp_stage_is (stage, "Recv") != receivers)
          continue;
        members = &sp_program_group (self, stage->group)->members;
        if (!receivers || members->count > 0)
          g_array_index (self->ids, guint32, members->first + members->count++) = stage->task;
      }
}

/* A bare placement has only the rectangle to go by: the members are what is on its line. */
static void
link_group_by_rectangle (SpProgram *self, SpGroup *group, GHashTable *known)
{
  SpMention cell = g_array_index (self->mentions, SpMention, group->sender);
  gboolean is_row = group->y0.value == group->y1.value;
  SpCoordinate *along = is_row ? &cell.x : &cell.y;
  guint16 end = is_row ? group->x1.value : group->y1.value;

  group->members.first = self->ids->len;
  for (const SpMention *member = &cell; member != NULL;)
    {
      g_array_append_val (self->ids, member->task);
      group->members.count++;
      member = along->value++ < end ? g_hash_table_lookup (known, &cell) : NULL;
    }
}

/* As the file's own sites have it. Failing those, "chip" sorts before "x", and follows the last of x and y.
 */
static gboolean
guess_chip_first (const SpProgram *self)
{
  gboolean is_reversed = FALSE;

  for (guint i = 0; i < self->mentions->len; i++)
    {
      const SpMention *mention = &g_array_index (self->mentions, SpMention, i);

      if (mention->chip.start != 0)
        return mention->chip.start < MIN (mention->x.start, mention->y.start);
      is_reversed = mention->y.start < mention->x.start;
    }
  return self->has_reordered_keys || is_reversed;
}

static gboolean
link_groups (SpProgram *self, GHashTable *known, GError **error)
{
  if (self->form != SP_FORM_PLACEMENT)
    {
      link_groups_by_stages (self);
      return TRUE;
    }

  for (guint32 id = 0; id < self->groups->len; id++)
    {
      link_group_by_rectangle (self, sp_program_group (self, id), known);
      if (self->ids->len > SP_MAX_DESTINATIONS)
        {
          g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
                       _ ("at groups[%u]: the groups have more than %u members"), id, SP_MAX_DESTINATIONS);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
sp_program_link (SpProgram *self, GError **error)
{
  g_autoptr (GHashTable) known = g_hash_table_new (hash_mention, mention_same_site);

  self->puts_chip_first = guess_chip_first (self);
  link_tasks (self, known);
  link_sections (self);
  return link_groups (self, known, error) && link_buffers (self, error);
}
