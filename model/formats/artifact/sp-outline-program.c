/* What holds for the whole program. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"

static void
add_certificate (SpOutline *root, const GPtrArray *problems)
{
  SpOutline *row = sp_outline_add (root, _ ("Certificate"));

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    if (g_str_equal (sp_problem_get_code (problems->pdata[i]), "StaleCertificate"))
      row->detail = g_strdup (sp_problem_get_message (problems->pdata[i]));
  row->is_warning = row->detail != NULL;

  if (!root->program->has_certificate)
    row->value = g_strdup (C_ ("certificate", "None"));
  else if (problems == NULL)
    row->value = g_strdup (_ ("Checking…"));
  else
    row->value = g_strdup (row->is_warning ? _ ("Stale") : _ ("Fits"));
}

static void
add_interconnect (SpOutline *list, const char *name, gboolean is_required, gboolean is_offered)
{
  SpOutline *row = sp_outline_add (list, name);

  row->is_warning = !is_offered;
  list->is_warning |= !is_offered;
  if (!is_offered)
    row->value = g_strdup (_ ("Required, but missing"));
  else
    row->value = g_strdup (is_required ? _ ("Required") : _ ("Not required"));
}

static void
add_interconnects (SpOutline *root)
{
  const SpTarget *target = root->placement->target;
  GPtrArray *required = root->program->interconnects;
  g_autoptr (GPtrArray) missing = g_ptr_array_copy (required, NULL, NULL);
  SpOutline *list = sp_outline_add (root, _ ("Interconnects"));

  for (guint bit = 0; bit < SP_N_INTERCONNECTS; bit++)
    if (target->stated.interconnect & (1U << bit))
      {
        guint index;
        gboolean is_required
            = g_ptr_array_find_with_equal_func (missing, sp_interconnect_names[bit], g_str_equal, &index);

        if (is_required)
          g_ptr_array_remove_index (missing, index);
        add_interconnect (list, sp_interconnect_names[bit], is_required, TRUE);
      }
  for (guint i = 0; i < missing->len; i++)
    add_interconnect (list, missing->pdata[i], TRUE, FALSE);

  list->starts_open = list->is_warning;
  if (required->len == 0)
    list->value = g_strdup (_ ("None required"));
  else
    list->value = g_strdup (list->is_warning ? _ ("Not met") : _ ("Met"));
}

static gboolean
uses_tensor (const SpOutline *row, guint32 stage)
{
  return sp_program_stage (row->program, stage)->tensor == row->subject;
}

static void
describe_tensor (SpOutline *row)
{
  const SpTensor *tensor = sp_program_tensor (row->program, (guint32) row->subject);

  row->title = g_strdup (tensor->name);
  row->concerns = uses_tensor;
  if (sp_tensor_is_pinned (tensor))
    row->value = g_strdup_printf (_ ("chip %u"), sp_artifact_get_pin (row->artifact, (guint32) row->subject));
  else if (!g_str_equal (tensor->space, "Sram"))
    row->value = g_strdup (_ ("chip 0, assumed"));
  sp_outline_add_detail (row, "%s · %llu × %llu · %s · %s", tensor->role, (unsigned long long) tensor->rows,
                         (unsigned long long) tensor->columns, tensor->dtype, tensor->space);
}

static gboolean
is_in_section (const SpOutline *row, guint32 stage)
{
  const SpSection *section = sp_program_section (row->program, (guint32) row->subject);

  return stage >= section->stages[0] && stage < section->stages[1];
}

static void
describe_section (SpOutline *row)
{
  const SpSection *section = sp_program_section (row->program, (guint32) row->subject);
  guint n_stages = (guint) (section->stages[1] - section->stages[0]);

  row->title = g_strdup (section->name);
  row->value = g_strdup_printf (_ ("phase %u"), section->phase);
  row->concerns = is_in_section;
  sp_outline_add_detail (row, g_dngettext (GETTEXT_PACKAGE, "%u stage", "%u stages", n_stages), n_stages);
  if (section->barrier != SP_NO_ID)
    sp_outline_add_detail (row, _ ("then a barrier"));
}

static void
describe_group (SpOutline *row)
{
  const SpProgram *program = row->program;
  const SpGroup *group = sp_program_group (program, (guint32) row->subject);
  g_autofree char *sender = sp_outline_describe_task (row, sp_program_task_of (program, group->sender));

  row->title = g_strdup_printf (_ ("Group %u"), (guint) row->subject);
  row->value = g_strdup_printf (_ ("operand %s"), group->operand);
  row->tasks = group->members;
  sp_outline_add_detail (row, g_dngettext (GETTEXT_PACKAGE, "%u site", "%u sites", group->members.count),
                         group->members.count);
  sp_outline_add_detail (row, _ ("sent from %s"), sender);

  for (guint32 id = 0; id < program->edges->len; id++)
    if (sp_program_stage (program, sp_program_edge (program, id)->from)->group == row->subject)
      row->flow = MIN (row->flow, sp_program_edge (program, id)->flow);
}

static gboolean
feeds (const SpProgram *program, const SpEdge *edge, guint64 stage)
{
  for (guint i = 0; i < edge->to.count; i++)
    if (sp_program_ids (program, edge->to)[i] == stage)
      return TRUE;
  return FALSE;
}

static gboolean
takes_part_in_all_reduce (const SpOutline *row, guint32 stage)
{
  for (guint i = 0; i < row->children->len; i++)
    if (sp_program_edge (row->program, (guint32) g_array_index (row->subjects, guint64, i))->from == stage)
      return TRUE;
  return stage == row->subject;
}

static void
describe_all_reduce (SpOutline *row)
{
  const SpProgram *program = row->program;
  const SpStage *stage = sp_program_stage (program, (guint32) row->subject);
  g_autofree char *site = sp_outline_describe_task (row, stage->task);

  row->title = g_strdup (stage->name);
  row->value = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u input", "%u inputs", stage->ins.count),
                                stage->ins.count);
  row->concerns = takes_part_in_all_reduce;
  sp_outline_add_detail (row, _ ("gathered at %s"), site);
  for (guint32 id = 0; id < program->edges->len; id++)
    if (feeds (program, sp_program_edge (program, id), row->subject))
      sp_outline_add_subject (row, sp_outline_describe_edge, id);
}

static gboolean
is_all_reduce (const SpProgram *program, guint32 stage)
{
  return sp_stage_is (sp_program_stage (program, stage), "AllReduce");
}

static gboolean
joins_sites (const SpProgram *program, guint32 edge)
{
  return sp_program_edge (program, edge)->flow != SP_NO_ID;
}

/* Lists the ids below @n_ids that pass @filter, or all of them if it is NULL. */
static void
add_list (SpOutline *root,
          const char *title,
          guint n_ids,
          gboolean (*filter) (const SpProgram *program, guint32 id),
          SpOutlineDescribe describe)
{
  SpOutline *list = sp_outline_add (root, title);

  for (guint32 id = 0; id < n_ids; id++)
    if (filter == NULL || filter (root->program, id))
      sp_outline_add_subject (list, describe, id);
  sp_outline_finish_list (root, list);
}

static char *
describe_form (const SpProgram *program)
{
  if (program->form == SP_FORM_ENVELOPE)
    return g_strdup_printf (_ ("Envelope, version %u"), (guint) program->version);
  return g_strdup (program->form == SP_FORM_PROGRAM ? _ ("Bare program")
                                                    : _ ("Bare placement, with no traffic"));
}

SpOutline *
sp_outline_new_for_program (SpDocument *document, const GPtrArray *problems)
{
  SpOutline *root = sp_outline_new_root (document);
  const SpProgram *program = root->program;

  root->title = g_strdup (program->name != NULL ? program->name : _ ("Placement"));
  root->detail = describe_form (program);
  sp_outline_add_detail (root, _ ("%u × %u mesh"), (guint) program->mesh[0], (guint) program->mesh[1]);

  if (program->form != SP_FORM_PLACEMENT)
    {
      add_certificate (root, problems);
      add_interconnects (root);
    }
  add_list (root, _ ("Tensors"), program->tensors->len, NULL, describe_tensor);
  add_list (root, _ ("Sections"), program->has_sections ? program->sections->len : 0, NULL, describe_section);
  add_list (root, _ ("Multicast groups"), program->groups->len, NULL, describe_group);
  add_list (root, _ ("All-reduces"), program->stages->len, is_all_reduce, describe_all_reduce);
  add_list (root, _ ("Edges between sites"), program->edges->len, joins_sites, sp_outline_describe_edge);
  add_list (root, _ ("Stages"), program->stages->len, NULL, sp_outline_describe_stage);
  sp_outline_add_sharing (root);
  return root;
}
