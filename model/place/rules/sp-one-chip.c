#include "model/place/rules/sp-one-chip.h"

#include "model/placement/sp-arrange.h"
#include "model/target/sp-target-lists.h"
#include "model/workload/sp-workload-edit.h"

GArray *
sp_one_chip_list (const SpMobility *mobility)
{
  const SpPlacement *input = mobility->input;
  GArray *chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  g_autofree guint8 *is_listed = g_new0 (guint8, G_MAXUINT16 + 1);
  g_autofree guint8 *is_met = g_new0 (guint8, input->n_tasks + 1);

  for (SpTaskId task = 0; mobility->twins != NULL && task < input->n_tasks; task++)
    {
      SpChipId chip = input->sites[task].chip;
      gboolean is_covered
          = mobility->twins[task] == task || is_met[task] || chip >= input->target->stated.n_chips;

      for (SpTaskId twin = task; !is_met[twin]; twin = mobility->twins[twin])
        {
          is_met[twin] = TRUE;
          is_covered |= is_listed[input->sites[twin].chip];
        }

      g_array_append_vals (chips, &chip, !is_covered);
      is_listed[chip] |= !is_covered;
    }

  return chips;
}

/* By chip: whether it holds a twin of a task of @chip. */
static guint8 *
mark_partners (const SpMobility *mobility, const SpPlacement *whole, SpChipId chip)
{
  guint8 *is_partner = g_new0 (guint8, G_MAXUINT16 + 1);

  for (SpTaskId task = 0; task < whole->n_tasks; task++)
    for (SpTaskId twin = mobility->twins[task]; whole->sites[task].chip == chip && twin != task;
         twin = mobility->twins[twin])
      is_partner[whole->sites[twin].chip] = TRUE;

  is_partner[chip] = TRUE;
  return is_partner;
}

/* A site that any of the partners lacks is reserved. */
static SpTarget *
cut_out_target (const SpTarget *target, SpChipId chip, const guint8 *is_partner)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);
  const SpChip *mesh = &target->chips[chip];

  draft->n_chips = 1;
  draft->n_switches = 0;
  g_array_append_vals (g_array_set_size (draft->columns, 0), mesh->columns, mesh->width);
  g_array_append_vals (g_array_set_size (draft->rows, 0), mesh->rows, mesh->height);
  sp_target_draft_forget_chips (draft);

  for (guint i = 0; i < mesh->width * mesh->height; i++)
    {
      SpSite site = { (guint16) (i % mesh->width), (guint16) (i / mesh->width), 0 };
      gboolean is_lacking = FALSE;

      for (guint other = 0; other < target->stated.n_chips && !is_lacking; other++)
        is_lacking = is_partner[other]
                     && !sp_target_is_available (target, (SpSite){ site.x, site.y, (SpChipId) other });
      g_array_append_vals (draft->reserved, &site, is_lacking != FALSE);
    }

  return sp_target_seal (draft, NULL);
}

/* FALSE if it is a memory or a tile of another chip. */
static gboolean
renumber_chip (SpEndpoint *end, SpChipId chip)
{
  if (end->kind == SP_ENDPOINT_TASK || end->chip == SP_LOCAL_CHIP)
    return TRUE;
  if (end->chip != chip)
    return FALSE;

  end->chip = 0;
  return TRUE;
}

static void
drop_other_chips (SpWorkloadDraft *draft, SpChipId chip)
{
  guint n_flows = 0;
  guint n_rules = 0;

  for (guint i = 0; i < draft->flows->len; i++)
    {
      SpFlow flow = g_array_index (draft->flows, SpFlow, i);

      if (g_array_index (draft->details, SpFlowDetail, flow.detail).n_legs == 0
          && renumber_chip (&flow.from, chip)
          && renumber_chip (&g_array_index (draft->destinations, SpEndpoint, flow.first_destination), chip))
        g_array_index (draft->flows, SpFlow, n_flows++) = flow;
    }
  g_array_set_size (draft->flows, n_flows);

  for (guint i = 0; i < draft->rules->len; i++)
    {
      SpRule rule = g_array_index (draft->rules, SpRule, i);

      /* The limits on ranges came with the tasks, and are not to be made again. */
      rule.is_implied = FALSE;
      rule.chips.count = 0;
      if (rule.kind == SP_RULE_RECTANGLE || rule.kind == SP_RULE_REGION)
        g_array_index (draft->rules, SpRule, n_rules++) = rule;
    }
  g_array_set_size (draft->rules, n_rules);
}

static gboolean
can_all_move (const SpMobility *mobility, SpTaskId task)
{
  for (SpTaskId twin = mobility->twins[task]; twin != task; twin = mobility->twins[twin])
    if (!mobility->is_movable[twin])
      return FALSE;

  return mobility->is_movable[task];
}

SpPlacement *
sp_one_chip_cut_out (const SpMobility *mobility, const SpPlacement *whole, SpChipId chip)
{
  g_autofree guint8 *is_partner = mark_partners (mobility, whole, chip);
  g_autoptr (SpTarget) target = cut_out_target (whole->target, chip, is_partner);
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autofree SpSite *sites = g_new (SpSite, whole->n_tasks);
  g_autofree guint8 *pinned = g_new (guint8, whole->n_tasks);
  g_autoptr (SpWorkloadDraft) draft = NULL;
  SpPlacement *part;
  guint n_tasks = 0;

  for (SpTaskId task = 0; task < whole->n_tasks; task++)
    if (whole->sites[task].chip == chip)
      {
        pinned[n_tasks] = !can_all_move (mobility, task);
        sites[n_tasks++] = (SpSite){ whole->sites[task].x, whole->sites[task].y, 0 };
      }
    else
      g_array_append_val (others, task);

  draft = sp_workload_edit_without (whole->workload, (const SpTaskId *) others->data, others->len);
  drop_other_chips (draft, chip);
  part = target != NULL ? sp_placement_new_for_draft (target, draft, sites, NULL, NULL) : NULL;
  if (part != NULL)
    memcpy (part->pinned, pinned, n_tasks);

  return part;
}

SpPlacement *
sp_one_chip_repeat (const SpMobility *mobility,
                    const SpPlacement *whole,
                    SpChipId chip,
                    const SpPlacement *part)
{
  g_autoptr (GArray) on_chip = sp_moves_new ();
  g_autoptr (GArray) moves = NULL;
  g_autoptr (SpPlacement) result = sp_placement_copy (whole);

  for (SpTaskId task = 0, local = 0; task < whole->n_tasks; task++)
    if (whole->sites[task].chip == chip)
      {
        SpSite site = { part->sites[local].x, part->sites[local].y, chip };

        local++;
        if (!sp_site_equal (site, whole->sites[task]))
          sp_moves_add (on_chip, task, site);
      }

  moves = sp_arrange_repeat (whole, mobility->twins, on_chip);
  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = sp_moves_get (moves)[i];

      if (!sp_mobility_allow (mobility, move.task, move.site))
        return NULL;
      sp_placement_move (result, move.task, move.site);
    }

  return g_steal_pointer (&result);
}
