#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "widgets/panels/inspector/sp-inspect.h"

typedef struct
{
  SpTaskId first;
  guint n_tasks;
} Group;

static void
add_collectives (SpSheet *sheet, const SpPlacement *placement)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);

  sp_sheet_begin_list (sheet, _ ("Collectives"));
  for (guint i = 0; i < MIN (sp_workload_get_n_collectives (workload), SP_SHEET_MAX_ROWS); i++)
    sp_sheet_add_focus (sheet, placement, (SpFocus){ SP_FOCUS_COLLECTIVE, i },
                        sp_workload_collective (workload, i)->bytes);
  sp_sheet_end_list_in (sheet, sp_workload_get_n_collectives (workload), SP_PANE_FLOWS);
}

/* In the order of their first tasks. */
static GArray *
count_groups (const SpWorkload *workload)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (Group));

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    {
      const char *name = sp_workload_task (workload, task)->group;
      guint number;

      if (name == NULL)
        continue;

      number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, name));
      if (number == 0)
        {
          number = g_array_append_val (groups, ((Group){ task, 0 }))->len;
          g_hash_table_insert (numbers, (gpointer) name, GUINT_TO_POINTER (number));
        }
      g_array_index (groups, Group, number - 1).n_tasks++;
    }

  return groups;
}

static void
add_groups (SpSheet *sheet, const SpWorkload *workload)
{
  g_autoptr (GArray) groups = count_groups (workload);

  sp_sheet_begin_list (sheet, _ ("Groups"));
  for (guint i = 0; i < MIN (groups->len, SP_SHEET_MAX_ROWS); i++)
    {
      const Group *group = &g_array_index (groups, Group, i);
      g_autofree char *count = sp_format_count (group->n_tasks);
      g_autofree char *size = g_strdup_printf (ngettext ("%s task", "%s tasks", group->n_tasks), count);
      GtkActionable *row
          = sp_sheet_add_row (sheet, sp_workload_task (workload, group->first)->group, NULL, size);

      sp_sheet_set_action (row, "inspector.select-group", g_variant_new_uint32 (group->first));
    }
  sp_sheet_end_list_in (sheet, groups->len, SP_PANE_TASKS);
}

void
sp_inspect_document (SpSheet *sheet, SpDocument *document)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  const SpWorkload *workload = sp_placement_get_workload (placement);

  sp_sheet_take_fact (sheet, _ ("Tasks"), sp_format_count (sp_placement_get_n_tasks (placement)));
  if (!sp_workload_is_traffic_unknown (workload))
    sp_sheet_take_fact (sheet, _ ("Flows"), sp_format_count (sp_workload_get_n_flows (workload)));
  if (sp_workload_get_n_phases (workload) > 1)
    sp_sheet_take_fact (sheet, _ ("Phases"), sp_format_count (sp_workload_get_n_phases (workload)));

  add_collectives (sheet, placement);
  add_groups (sheet, workload);
  sp_sheet_add_texts (sheet, _ ("Assumptions"), sp_document_get_info (document)->assumptions);

  sp_sheet_add_note (
      sheet, sp_placement_get_n_tasks (placement) > 0 ? _ (
                 "Drag a task to see what moving it would cost. Select a task or a link to see its flows.")
                                                      : _ ("Add a task from the menu of an empty site."));
}
