/* How each matmul shares its operands between sites, and what the other two ways would read. A program does
 * not state its sharing, so it is told from the groups and the plan. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"
#include "model/workload/sp-matmul.h"

static const char *const sharing_names[] = { "None", "PerCoreBlock", "Multicast" };

typedef struct
{
  gboolean is_matmul;
  gboolean has_groups;
  const char *dtype; /* of the first operand loaded, or NULL */
} Survey;

static Survey
survey_stages (const SpProgram *program, const SpSection *section)
{
  Survey survey = { 0 };

  for (guint64 id = section->stages[0]; id < section->stages[1]; id++)
    {
      const SpStage *stage = sp_program_stage (program, (guint32) id);

      survey.is_matmul |= g_strcmp0 (stage->operation, "MatmulTiles") == 0;
      survey.has_groups |= stage->group != SP_NO_ID;
      if (survey.dtype == NULL && sp_stage_is (stage, "Load"))
        survey.dtype = sp_program_tensor (program, stage->tensor)->dtype;
    }
  return survey;
}

static gboolean
is_streaming (const SpPlan *plan)
{
  return plan->item_tiles[0] == 1 && plan->item_tiles[1] == 1 && plan->block[0] == 1 && plan->block[1] == 1
         && plan->block[2] == 1;
}

static SpMatmul
measure_matmul (const SpProgram *program, const SpSection *section, gboolean has_groups)
{
  SpMatmul matmul = { .kt = section->k_tiles,
                      .grid_x = (guint) MIN (section->plan.grid[1], G_MAXUINT),
                      .grid_y = (guint) MIN (section->plan.grid[0], G_MAXUINT),
                      .sharing = has_groups ? SP_SHARING_MULTICAST : SP_SHARING_PER_CORE_BLOCK };

  for (guint64 id = section->items[0]; id < section->items[1]; id++)
    {
      const SpWorkItem *item = &g_array_index (program->items, SpWorkItem, id);

      matmul.mt = MAX (matmul.mt, item->first_row + item->n_rows);
      matmul.nt = MAX (matmul.nt, item->first_column + item->n_columns);
    }

  /* A streaming plan's grid counts tiles. Blocks would be one to a site. */
  if (!has_groups && is_streaming (&section->plan))
    {
      matmul.sharing = SP_SHARING_NONE;
      matmul.grid_x = (guint) MIN (matmul.grid_x, program->mesh[0]);
      matmul.grid_y = (guint) MIN (matmul.grid_y, program->mesh[1]);
    }
  return matmul;
}

static void
add_way (SpOutline *parent, const SpMatmul *matmul, SpSharing sharing, const char *dtype)
{
  SpOutline *row = sp_outline_add (parent, sharing_names[sharing]);
  g_autofree char *count = NULL;
  guint64 n_tiles;
  guint64 bytes;

  if (!sp_matmul_count_operand_tiles (matmul, sharing, &n_tiles)
      || !sp_program_size_tiles (row->program, dtype, n_tiles, &bytes))
    return;

  count = sp_format_count (n_tiles);
  row->value = sp_format_bytes (bytes);
  if (sharing == matmul->sharing)
    sp_outline_add_detail (row, _ ("in use: reads %s tiles"), count);
  else
    sp_outline_add_detail (row, _ ("would read %s tiles"), count);
  if (sharing == SP_SHARING_MULTICAST
      && (row->placement->target->stated.interconnect & SP_INTERCONNECT_MULTICAST_RECT) == 0)
    sp_outline_add_detail (row, _ ("not on this target"));
}

static void
describe_sharing (SpOutline *row)
{
  const SpSection *section = sp_program_section (row->program, (guint32) row->subject);
  Survey survey = survey_stages (row->program, section);
  SpMatmul matmul = measure_matmul (row->program, section, survey.has_groups);

  row->title = g_strdup (section->name);
  row->value = g_strdup (sharing_names[matmul.sharing]);
  row->starts_open = !row->program->has_sections;
  sp_outline_add_detail (row, _ ("%llu × %llu × %llu tiles a chip"), (unsigned long long) matmul.mt,
                         (unsigned long long) matmul.nt, (unsigned long long) matmul.kt);
  for (SpSharing sharing = 0; sharing < G_N_ELEMENTS (sharing_names); sharing++)
    add_way (row, &matmul, sharing, survey.dtype);
}

void
sp_outline_add_sharing (SpOutline *root)
{
  SpOutline *list = sp_outline_add (root, _ ("Operand sharing"));

  for (guint32 id = 0; id < root->program->sections->len; id++)
    {
      const SpSection *section = sp_program_section (root->program, id);
      Survey survey = survey_stages (root->program, section);

      if (survey.is_matmul && survey.dtype != NULL && section->plan.grid[0] > 0)
        sp_outline_add_subject (list, describe_sharing, id);
    }
  list->starts_open = !root->program->has_sections;
  sp_outline_finish_list (root, list);
}
