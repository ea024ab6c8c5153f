/* Checks that every id names something, so that no later step need. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/artifact/sp-program.h"
#include "model/include/sp-error.h"

typedef struct
{
  const SpProgram *program;
  GError *error;    /* the first */
  const char *list; /* the record that is being checked */
  guint index;
} Check;

static void
check_id (Check *check, guint64 id, const GArray *records, const char *name)
{
  if (id == SP_NO_ID || id < records->len || check->error != NULL)
    return;
  g_set_error (&check->error, SP_ERROR, SP_ERROR_INVALID,
               _ ("at %s[%u]: expected one of the %u ids in “%s”, found %llu"), check->list, check->index,
               records->len, name, (unsigned long long) id);
}

static void
check_ids (Check *check, SpIds ids, const GArray *records, const char *name)
{
  for (guint i = 0; i < ids.count; i++)
    check_id (check, sp_program_ids (check->program, ids)[i], records, name);
}

/* Ranges follow one another, which also keeps the work on them linear. */
static void
check_range (Check *check, const guint64 *range, guint64 *end, const GArray *records, const char *name)
{
  if (range[0] == range[1])
    return;
  if ((range[0] < *end || range[0] > range[1] || range[1] > records->len) && check->error == NULL)
    g_set_error (&check->error, SP_ERROR, SP_ERROR_INVALID,
                 _ ("at sections[%u].%s: expected a range between %llu and %u, found %llu to %llu"),
                 check->index, name, (unsigned long long) *end, records->len, (unsigned long long) range[0],
                 (unsigned long long) range[1]);
  *end = range[1];
}

static void
check_graph (Check *check)
{
  const SpProgram *self = check->program;

  check->list = "stages";
  for (check->index = 0; check->index < self->stages->len; check->index++)
    {
      const SpStage *stage = sp_program_stage (self, check->index);

      check_id (check, stage->tensor, self->tensors, "tensors");
      check_id (check, stage->group, self->groups, "groups");
      check_ids (check, stage->ins, self->buffers, "buffers");
      check_ids (check, stage->outs, self->buffers, "buffers");
    }

  check->list = "edges";
  for (check->index = 0; check->index < self->edges->len; check->index++)
    {
      const SpEdge *edge = sp_program_edge (self, check->index);

      check_id (check, edge->from, self->stages, "stages");
      check_id (check, edge->buffer, self->buffers, "buffers");
      check_ids (check, edge->to, self->stages, "stages");
    }

  check->list = "buffers";
  for (check->index = 0; check->index < self->buffers->len; check->index++)
    check_id (check, sp_program_buffer (self, check->index)->alias_of, self->buffers, "buffers");
}

static void
check_work (Check *check)
{
  const SpProgram *self = check->program;
  guint64 ends[3] = { 0 };

  for (check->index = 0; check->index < self->sections->len; check->index++)
    {
      const SpSection *section = sp_program_section (self, check->index);

      check_range (check, section->stages, &ends[0], self->stages, "stages");
      check_range (check, section->buffers, &ends[1], self->buffers, "buffers");
      check_range (check, section->items, &ends[2], self->items, "items");
    }

  check->list = "placement.items_of_site";
  for (check->index = 0; self->form != SP_FORM_PLACEMENT && check->index < self->item_lists->len;
       check->index++)
    check_ids (check, g_array_index (self->item_lists, SpItemList, check->index).items, self->items, "items");
}

static void
check_schedule (Check *check)
{
  const SpProgram *self = check->program;

  check->list = "schedule.programs";
  for (check->index = 0; check->index < self->engine_programs->len; check->index++)
    {
      const SpEngineProgram *engine_program
          = &g_array_index (self->engine_programs, SpEngineProgram, check->index);

      for (guint i = 0; i < engine_program->n_tallies; i++)
        {
          const SpTally *tally = &g_array_index (self->tallies, SpTally, engine_program->first_tally + i);

          check_id (check, tally->stage, self->stages, "stages");
          if (tally->kind == SP_TALLY_PUSH)
            check_id (check, tally->subject, self->buffers, "buffers");
          else if (tally->kind != SP_TALLY_SIGNAL)
            check_id (check, tally->subject, self->tensors, "tensors");
        }
    }
}

static gboolean
check_mesh (const SpProgram *self, GError **error)
{
  guint64 width = self->mesh[0];
  guint64 height = self->mesh[1];

  if (self->placement_text.end == 0)
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
                 _ ("expected a placed program, found one with no “placement”"));
  else if (MIN (width, height) == 0 || MAX (width, height) > G_MAXUINT16 || width * height > SP_MAX_ROUTERS)
    g_set_error (error, SP_ERROR, MIN (width, height) == 0 ? SP_ERROR_INVALID : SP_ERROR_LIMIT,
                 _ ("at placement.mesh: expected 1 to %u sites and at most 65535 a side, found %llu × %llu"),
                 SP_MAX_ROUTERS, (unsigned long long) width, (unsigned long long) height);
  else
    return TRUE;
  return FALSE;
}

gboolean
sp_program_check_references (const SpProgram *self, GError **error)
{
  Check check = { .program = self };

  if (!check_mesh (self, error))
    return FALSE;

  check_graph (&check);
  check_work (&check);
  check_schedule (&check);
  if (check.error == NULL)
    return TRUE;
  g_propagate_error (error, check.error);
  return FALSE;
}
