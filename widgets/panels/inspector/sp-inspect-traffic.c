#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"
#include "widgets/panels/inspector/sp-inspect.h"
#include "widgets/panels/inspector/sp-property-form.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/sp-focus.h"

static const SpPlacement *
get_placement (SpViewState *state)
{
  return sp_document_get_placement (sp_view_state_get_document (state));
}

static void
add_selected_tasks (SpSheet *sheet, SpViewState *state, const char *heading)
{
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (state, &n_tasks);

  sp_sheet_add_tasks (sheet, heading, get_placement (state), tasks, n_tasks);
}

static void
add_route_facts (SpSheet *sheet, const SpRoute *route)
{
  if (route->byte_hops > 0)
    sp_sheet_take_fact (sheet, sp_total_get_label (SP_TOTAL_BYTE_HOPS), sp_format_bytes (route->byte_hops));
  if (route->chip_link_bytes > 0)
    sp_sheet_take_fact (sheet, sp_total_get_label (SP_TOTAL_CHIP_LINK_BYTES),
                        sp_format_bytes (route->chip_link_bytes));

  sp_sheet_take_fact (sheet, _ ("Latency"), sp_figure_format_cycles (route->latency));

  if (route->faults & 1U << SP_FAULT_NO_ROUTE)
    sp_sheet_add_note (sheet, _ ("Some of its data has no route, and is left out of the cost."));
  if (route->faults & 1U << SP_FAULT_BROKEN_MULTICAST)
    sp_sheet_add_note (sheet, _ ("Its destinations do not fill a rectangle, so each is sent its own copy."));
}

void
sp_inspect_flow (SpSheet *sheet, SpViewState *state)
{
  const SpPlacement *placement = get_placement (state);
  const SpWorkload *workload = sp_placement_get_workload (placement);
  guint index = sp_view_state_get_focus (state).index;
  const SpFlow *flow = sp_workload_flow (workload, index);
  const SpFlowDetail *detail = sp_workload_detail (workload, flow);
  g_autoptr (SpRoute) route = sp_route_new ();

  sp_route_flow (route, placement, flow);

  if (detail->label != NULL)
    sp_sheet_add_fact (sheet, _ ("Data"), detail->label);
  if (!sp_property_form_applies (state))
    sp_sheet_take_fact (sheet, _ ("Size"), sp_format_bytes (flow->bytes));
  if (flow->messages != 1)
    sp_sheet_take_fact (sheet, _ ("Messages"), sp_format_count (flow->messages));
  if (flow->is_read && flow->from.kind == SP_ENDPOINT_TASK)
    sp_sheet_add_fact (sheet, _ ("Calls"), _ ("Reads, by the destination"));
  if (flow->is_linked)
    sp_sheet_add_fact (sheet, _ ("Path"), _ ("Linked"));
  if (detail->stream != NULL)
    sp_sheet_add_fact (sheet, _ ("Stream"), detail->stream);
  if (sp_target_n_nocs (sp_placement_get_target (placement)) > 1)
    sp_sheet_take_fact (sheet, _ ("NoC"), sp_format_count (flow->noc));
  if (sp_workload_get_n_phases (workload) > 1)
    sp_sheet_take_fact (
        sheet, _ ("Phase"),
        sp_workload_describe_phase (workload, sp_workload_phase_index (workload, flow->phase)));
  sp_sheet_take_fact (sheet, _ ("Hops"), sp_format_count (route->hops));
  add_route_facts (sheet, route);

  if (index >= sp_workload_get_n_stated_flows (workload))
    sp_sheet_add_note (sheet, _ ("This flow follows from a matmul and its operand sharing."));

  add_selected_tasks (sheet, state, _ ("Tasks"));
}

void
sp_inspect_collective (SpSheet *sheet, SpViewState *state)
{
  const SpPlacement *placement = get_placement (state);
  const SpCollective *collective
      = sp_workload_collective (sp_placement_get_workload (placement), sp_view_state_get_focus (state).index);
  g_autoptr (SpRoute) route = sp_route_new ();

  sp_route_collective (route, placement, collective);

  if (!sp_property_form_applies (state))
    sp_sheet_take_fact (sheet, _ ("Size"), sp_format_bytes (collective->bytes));
  sp_sheet_add_fact (sheet, _ ("Network"),
                     sp_network_names[sp_target_get_network (sp_placement_get_target (placement))]);
  sp_sheet_take_fact (sheet, _ ("Hops, out and back"), sp_format_count (route->collective_hops));
  add_route_facts (sheet, route);
  add_selected_tasks (sheet, state, _ ("Members"));
}

static void
add_parts_of_load (SpSheet *sheet, const GArray *shares, guint64 load, guint64 wire)
{
  guint64 multicast = 0;

  for (guint i = 0; i < shares->len; i++)
    if (g_array_index (shares, SpShare, i).is_multicast)
      multicast += g_array_index (shares, SpShare, i).bytes;

  if (load > 0 && multicast <= load)
    {
      sp_sheet_take_fact (sheet, _ ("Unicast"), sp_format_bytes (load - multicast));
      sp_sheet_take_fact (sheet, _ ("Multicast"), sp_format_bytes (multicast));
    }

  if (wire > load)
    {
      g_autofree char *share = sp_figure_format_share ((double) (wire - load) / (double) wire);

      /* Translators: "12 % of its busy time" */
      sp_sheet_take_fact (sheet, _ ("Overheads"), g_strdup_printf (_ ("%s of its busy time"), share));
    }
}

void
sp_inspect_resource (SpSheet *sheet, SpViewState *state, const GArray *shares)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (sp_view_state_get_document (state));
  const SpPlacement *placement = get_placement (state);
  guint phase = sp_view_state_get_overlay (state)->phase;
  guint32 resource = sp_view_state_get_focus (state).index;
  guint64 load = sp_evaluator_get_loads (evaluator, phase)[resource];
  g_autofree char *bytes = sp_format_bytes (load);
  g_autofree char *busy = sp_figure_format_share (sp_evaluator_get_utilisation (evaluator, phase, resource));

  /* Translators: "1.5 MiB at 32 B/cycle" */
  sp_sheet_take_fact (sheet, _ ("Load"),
                      g_strdup_printf (_ ("%s at %.4g B/cycle"), bytes,
                                       sp_resource_get_rate (sp_placement_get_target (placement), resource)));
  /* Translators: "42 % of the time" */
  sp_sheet_take_fact (sheet, _ ("Busy"), g_strdup_printf (_ ("%s of the time"), busy));
  if (sp_resource_decode (sp_placement_get_target (placement), resource).kind < SP_RESOURCE_BANK)
    add_parts_of_load (sheet, shares, load, sp_evaluator_get_wire (evaluator, phase, resource));

  sp_sheet_begin_list (sheet, _ ("Flows by share"));
  for (guint i = 0; i < MIN (shares->len, SP_SHEET_MAX_ROWS); i++)
    sp_sheet_add_share (sheet, placement, &g_array_index (shares, SpShare, i), load);
  sp_sheet_end_list_in (sheet, shares->len, SP_PANE_SELECTED_FLOWS);

  if (shares->len == 0)
    sp_sheet_add_note (sheet, phase == SP_ALL_PHASES ? _ ("Nothing crosses it.")
                                                     : _ ("Nothing crosses it in this phase."));

  add_selected_tasks (sheet, state, _ ("Tasks"));
}
