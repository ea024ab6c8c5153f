#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"
#include "widgets/panels/inspector/sp-inspect.h"
#include "widgets/panels/inspector/sp-property-form.h"
#include "widgets/parts/sp-bounds.h"
#include "widgets/parts/sp-figures.h"

/* Flows in one direction: all of them counted, the largest kept. */
typedef struct
{
  SpShare largest[SP_SHEET_MAX_ROWS];
  guint n_flows;
  guint64 bytes;
} Ranking;

static void
rank (Ranking *self, guint32 flow, guint64 bytes)
{
  guint place = MIN (self->n_flows, SP_SHEET_MAX_ROWS);

  for (; place > 0 && self->largest[place - 1].bytes < bytes; place--)
    if (place < SP_SHEET_MAX_ROWS)
      self->largest[place] = self->largest[place - 1];

  if (place < SP_SHEET_MAX_ROWS)
    self->largest[place] = (SpShare){ .index = flow, .bytes = bytes };

  self->n_flows++;
  self->bytes += bytes;
}

static void
add_ranking (SpSheet *sheet, const SpPlacement *placement, const char *title, const Ranking *ranking)
{
  g_autofree char *bytes = sp_format_bytes (ranking->bytes);
  g_autofree char *heading = g_strdup_printf ("%s · %s", title, bytes);

  sp_sheet_begin_list (sheet, heading);
  for (guint i = 0; i < MIN (ranking->n_flows, SP_SHEET_MAX_ROWS); i++)
    sp_sheet_add_focus (sheet, placement, (SpFocus){ SP_FOCUS_FLOW, ranking->largest[i].index },
                        ranking->largest[i].bytes);
  sp_sheet_end_list_in (sheet, ranking->n_flows, SP_PANE_SELECTED_FLOWS);
}

static void
add_flows (SpSheet *sheet, const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);
  /* A multicast can reach several of the tasks. */
  g_autofree guint8 *is_received = g_new0 (guint8, sp_workload_get_n_flows (workload));
  Ranking in = { 0 };
  Ranking out = { 0 };

  for (gsize i = 0; i < n_tasks; i++)
    {
      guint n_flows;
      const guint32 *flows = sp_workload_get_flows_of (workload, tasks[i], &n_flows);

      for (guint j = 0; j < n_flows; j++)
        {
          const SpFlow *flow = sp_workload_flow (workload, flows[j]);

          if (flow->from.kind == SP_ENDPOINT_TASK && flow->from.index == tasks[i])
            rank (&out, flows[j], flow->bytes);
          else if (!is_received[flows[j]])
            {
              is_received[flows[j]] = TRUE;
              rank (&in, flows[j], flow->bytes);
            }
        }
    }

  add_ranking (sheet, placement, _ ("Flows in"), &in);
  add_ranking (sheet, placement, _ ("Flows out"), &out);
}

static void
add_collectives (SpSheet *sheet, const SpPlacement *placement, SpTaskId task)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);
  guint n;
  const guint32 *collectives = sp_workload_get_collectives_of (workload, task, &n);

  sp_sheet_begin_list (sheet, _ ("Collectives"));
  for (guint i = 0; i < MIN (n, SP_SHEET_MAX_ROWS); i++)
    sp_sheet_add_focus (sheet, placement, (SpFocus){ SP_FOCUS_COLLECTIVE, collectives[i] },
                        sp_workload_collective (workload, collectives[i])->bytes);
  sp_sheet_end_list_in (sheet, n, SP_PANE_SELECTED_FLOWS);
}

static char *
describe_memory (guint64 bytes, guint64 capacity)
{
  g_autofree char *used = sp_format_bytes (bytes);
  g_autofree char *limit = sp_format_bytes (capacity);

  /* Translators: memory used, and the site's capacity. */
  return capacity > 0 ? g_strdup_printf (_ ("%s of %s"), used, limit) : g_steal_pointer (&used);
}

static void
add_task_facts (SpSheet *sheet, const SpPlacement *placement, SpTaskId id)
{
  const SpTarget *target = sp_placement_get_target (placement);
  const SpTask *task = sp_workload_task (sp_placement_get_workload (placement), id);
  guint64 compute = sp_time_task (placement, id);
  SpSite site = sp_placement_get_site (placement, id);

  sp_sheet_take_fact (sheet, _ ("Site"), sp_site_describe (site));

  if (!sp_target_has_site (target, site))
    sp_sheet_add_fact (sheet, _ ("Router"), _ ("off the target"));
  else if (!sp_target_is_plain_mesh (target))
    {
      SpRouter router = sp_target_router_of (target, site);

      sp_sheet_take_fact (sheet, _ ("Router"), g_strdup_printf ("%u-%u", router.x, router.y));
    }

  if (task->memory_bytes > 0)
    sp_sheet_take_fact (sheet, _ ("Memory"),
                        describe_memory (task->memory_bytes, sp_target_get_site_memory_bytes (target)));
  if (compute > 0)
    sp_sheet_take_fact (sheet, _ ("Compute"), sp_figure_format_cycles ((double) compute));
}

static void
add_extent (SpSheet *sheet, const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  SpBounds bounds = sp_bounds_of_tasks (placement, tasks, n_tasks);
  g_autofree char *corner = sp_site_describe (bounds.corner);

  if (bounds.is_on_one_chip)
    /* Translators: "4 × 2 from 3,1 on chip 0" */
    sp_sheet_take_fact (sheet, _ ("Extent"),
                        g_strdup_printf (_ ("%u × %u from %s"), bounds.width, bounds.height, corner));
  else
    sp_sheet_add_fact (sheet, _ ("Extent"), _ ("several chips"));
}

static void
add_selection_facts (SpSheet *sheet, const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  guint64 memory = 0;
  guint n_pinned = 0;

  for (gsize i = 0; i < n_tasks; i++)
    {
      const SpTask *task = sp_workload_task (sp_placement_get_workload (placement), tasks[i]);

      if (!g_uint64_checked_add (&memory, memory, task->memory_bytes))
        memory = G_MAXUINT64;
      n_pinned += sp_placement_is_pinned (placement, tasks[i]) != 0;
    }

  add_extent (sheet, placement, tasks, n_tasks);
  if (memory > 0)
    sp_sheet_take_fact (sheet, _ ("Memory"), sp_format_bytes (memory));
  if (n_pinned > 0)
    sp_sheet_take_fact (sheet, _ ("Pinned"), sp_format_count (n_pinned));
}

static void
add_group (SpSheet *sheet, const SpWorkload *workload, const SpTaskId *tasks, gsize n_tasks)
{
  const char *group = sp_workload_task (workload, tasks[0])->group;

  for (gsize i = 1; i < n_tasks; i++)
    if (sp_workload_task (workload, tasks[i])->group != group)
      return;

  if (group != NULL)
    sp_sheet_add_fact (sheet, _ ("Group"), group);
}

static void
add_problems (SpSheet *sheet, SpViewState *state)
{
  const GPtrArray *problems = sp_view_state_get_problems (state);
  guint n_found = 0;

  sp_sheet_begin_list (sheet, _ ("Problems"));
  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const SpProblem *problem = g_ptr_array_index (problems, i);

      if (sp_view_state_is_any_selected (state, (const SpTaskId *) problem->tasks->data, problem->tasks->len)
          && n_found++ < 3)
        sp_sheet_add_row (sheet, problem->code, problem->message, NULL);
    }
  sp_sheet_end_list_in (sheet, n_found, SP_PANE_PROBLEMS);
}

static SpPlacement *
get_committed (SpDocument *document)
{
  gsize n_moves;

  return sp_document_get_proposal (document, &n_moves) != NULL
             ? sp_document_copy_placement (document)
             : sp_placement_ref ((SpPlacement *) sp_document_get_placement (document));
}

void
sp_inspect_tasks (SpSheet *sheet, SpViewState *state)
{
  /* The last step's sites: a proposal's would be out of date at the next motion. */
  g_autoptr (SpPlacement) placement = get_committed (sp_view_state_get_document (state));
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (state, &n_tasks);

  if (n_tasks == 1)
    add_task_facts (sheet, placement, tasks[0]);
  else
    add_selection_facts (sheet, placement, tasks, n_tasks);

  if (!sp_property_form_applies (state))
    add_group (sheet, sp_placement_get_workload (placement), tasks, n_tasks);

  add_problems (sheet, state);
  add_flows (sheet, placement, tasks, n_tasks);

  if (n_tasks == 1)
    add_collectives (sheet, placement, tasks[0]);
  else
    sp_sheet_add_tasks (sheet, _ ("Tasks"), placement, tasks, n_tasks);
}
