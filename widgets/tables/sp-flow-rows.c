/* A row is a flow's index or, past the last of those, a collective's. */
#include <glib/gi18n.h>

#include "widgets/sp-focus.h"
#include "widgets/tables/sp-row-kind.h"

static SpFocus
get_focus (const SpRowSource *source, guint32 row)
{
  guint n_flows = source->n_flows;

  return row < n_flows ? (SpFocus){ SP_FOCUS_FLOW, row } : (SpFocus){ SP_FOCUS_COLLECTIVE, row - n_flows };
}

/* A collective reads as a flow that has only bytes and a phase: one message, on NoC 0. */
static SpFlow
get_flow (const SpRowSource *source, guint32 row)
{
  const SpWorkload *workload = source->workload;
  SpFocus focus = get_focus (source, row);
  const SpCollective *collective;

  if (focus.kind == SP_FOCUS_FLOW)
    return *sp_workload_flow (workload, row);

  collective = sp_workload_collective (workload, focus.index);
  return (SpFlow){ .bytes = collective->bytes, .messages = 1, .phase = collective->phase };
}

static const SpRoute *
get_route (SpRowSource *source, guint32 row)
{
  sp_focus_route (get_focus (source, row), source->placement, source->route);
  return source->route;
}

static char *
describe_end (const SpRowSource *source, SpEndpoint end)
{
  return end.kind == SP_ENDPOINT_TASK ? sp_row_source_describe_task (source, end.index)
                                      : sp_workload_describe_endpoint (source->workload, end);
}

static char *
get_from (SpRowSource *source, guint32 row)
{
  SpFocus focus = get_focus (source, row);

  if (focus.kind == SP_FOCUS_COLLECTIVE)
    return sp_focus_describe (focus, source->placement);

  return describe_end (source, get_flow (source, row).from);
}

static char *
get_to (SpRowSource *source, guint32 row)
{
  const SpWorkload *workload = source->workload;
  SpFocus focus = get_focus (source, row);
  SpFlow flow = get_flow (source, row);
  g_autoptr (GArray) tasks = NULL;
  guint first = focus.kind == SP_FOCUS_FLOW && flow.from.kind == SP_ENDPOINT_TASK;
  GString *names;

  if (flow.n_destinations == 1)
    return describe_end (source, *sp_workload_destinations (workload, &flow));

  tasks = sp_focus_list_tasks (focus, source->placement, SP_ALL_PHASES);
  names = g_string_new (NULL);
  for (guint i = first; i < tasks->len; i++)
    {
      g_autofree char *name = sp_row_source_describe_task (source, g_array_index (tasks, SpTaskId, i));

      g_string_append (names, i > first ? ", " : "");
      g_string_append (names, name);
    }

  return g_string_free (names, FALSE);
}

static char *
get_label (SpRowSource *source, guint32 row)
{
  SpFlow flow = get_flow (source, row);
  const SpFlowDetail *detail = sp_workload_detail (source->workload, &flow);
  const char *label = detail->label != NULL ? detail->label : detail->stream;
  SpFocus focus = get_focus (source, row);

  if (focus.kind == SP_FOCUS_COLLECTIVE)
    label = sp_collective_kind_names[sp_workload_collective (source->workload, focus.index)->kind];

  return g_strdup (label != NULL ? label : "");
}

static guint64
get_bytes (SpRowSource *source, guint32 row)
{
  return get_flow (source, row).bytes;
}

static guint64
get_messages (SpRowSource *source, guint32 row)
{
  return get_flow (source, row).messages;
}

static guint64
get_noc (SpRowSource *source, guint32 row)
{
  return get_flow (source, row).noc;
}

static guint64
get_phase (SpRowSource *source, guint32 row)
{
  return get_flow (source, row).phase;
}

static char *
get_phase_name (SpRowSource *source, guint32 row)
{
  return sp_workload_describe_phase (
      source->workload, sp_workload_phase_index (source->workload, get_flow (source, row).phase));
}

static guint64
get_hops (SpRowSource *source, guint32 row)
{
  const SpRoute *route = get_route (source, row);

  return get_focus (source, row).kind == SP_FOCUS_FLOW ? route->hops
                                                       : MAX (route->hops, route->collective_hops);
}

static guint64
get_byte_hops (SpRowSource *source, guint32 row)
{
  return get_route (source, row)->byte_hops;
}

static guint64
get_chip_link_bytes (SpRowSource *source, guint32 row)
{
  return get_route (source, row)->chip_link_bytes;
}

static gboolean
has_labels (const SpPlacement *placement)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);

  return sp_workload_has_details (workload) || sp_workload_get_n_collectives (workload) > 0;
}

static gboolean
has_two_nocs (const SpPlacement *placement)
{
  return sp_target_n_nocs (sp_placement_get_target (placement)) > 1;
}

static gboolean
has_phases (const SpPlacement *placement)
{
  return sp_workload_get_n_phases (sp_placement_get_workload (placement)) > 1;
}

static gboolean
has_named_phases (const SpPlacement *placement)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);

  for (guint i = 0; i < sp_workload_get_n_phases (workload); i++)
    if (sp_workload_get_phase_note (workload, i)->name != NULL)
      return TRUE;

  return FALSE;
}

static gboolean
has_chips (const SpPlacement *placement)
{
  return sp_target_get_n_chips (sp_placement_get_target (placement)) > 1;
}

static gboolean
passes_overlay (SpRowSource *source, guint32 row)
{
  const SpOverlay *overlay = &source->overlay;
  SpFlow flow = get_flow (source, row);

  return (overlay->phase == SP_ALL_PHASES
          || flow.phase == sp_workload_get_phase (source->workload, overlay->phase))
         && (overlay->noc == SP_ALL_NOCS || flow.noc == overlay->noc)
         && (overlay->traffic == SP_TRAFFIC_ALL
             || (get_route (source, row)->traffic & overlay->traffic) != 0);
}

/* @tasks is working space. */
static gboolean
passes_selection (SpRowSource *source, guint32 row, GArray *tasks)
{
  if (source->is_selected == NULL)
    return TRUE;

  if (source->focus.kind == SP_FOCUS_RESOURCE)
    return sp_route_get_load (get_route (source, row), source->focus.index) > 0;

  sp_focus_append_tasks (get_focus (source, row), source->workload, g_array_set_size (tasks, 0));
  return sp_row_source_selects_any (source, tasks);
}

static void
list_rows (SpRowSource *source, GArray *rows)
{
  guint n_rows = source->n_flows + sp_workload_get_n_collectives (source->workload);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint32 row = 0; row < n_rows; row++)
    if (passes_overlay (source, row) && passes_selection (source, row, tasks))
      g_array_append_val (rows, row);
}

static const char *
explain_empty (const SpRowSource *source)
{
  const SpWorkload *workload = source->workload;

  if (sp_workload_is_traffic_unknown (workload))
    return _ ("No traffic in this file");

  return sp_workload_get_n_flows (workload) + sp_workload_get_n_collectives (workload) == 0
             ? _ ("No flows yet")
             : _ ("The view options hide every flow");
}

static gboolean
is_selected (const SpRowSource *source, guint32 row, SpViewState *state)
{
  return sp_focus_equal (get_focus (source, row), sp_view_state_get_focus (state));
}

static void
select_rows (const SpRowSource *source, const guint32 *rows, gsize n_rows, SpViewState *state)
{
  sp_view_state_set_focus (state, get_focus (source, rows[0]));
}

static const SpColumn columns[] = {
  { N_ ("From"), "from", SP_UNIT_PROSE, 17, get_from },
  { N_ ("To"), "to", SP_UNIT_PROSE, 17, get_to },
  { N_ ("Bytes"), "bytes", SP_UNIT_BYTES, 8, NULL, get_bytes },
  { N_ ("Hops"), "hops", SP_UNIT_COUNT, 4, NULL, get_hops },
  { N_ ("Byte-hops"), "byte_hops", SP_UNIT_BYTES, 8, NULL, get_byte_hops },
  { N_ ("Chip links"), "chip_link_bytes", SP_UNIT_BYTES, 8, NULL, get_chip_link_bytes, has_chips },
  { N_ ("Messages"), "messages", SP_UNIT_COUNT, 6, NULL, get_messages },
  { N_ ("NoC"), "noc", SP_UNIT_COUNT, 2, NULL, get_noc, has_two_nocs },
  { N_ ("Phase"), "phase", SP_UNIT_COUNT, 3, NULL, get_phase, has_phases },
  { N_ ("Phase name"), NULL, SP_UNIT_TEXT, 10, get_phase_name, NULL, has_named_phases },
  { N_ ("Label"), "label", SP_UNIT_PROSE, 10, get_label, NULL, has_labels },
};

const SpRowKind sp_flow_rows = {
  .name = "flows",
  .title = N_ ("Flows"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .largest_first = 2,
  .list = list_rows,
  .explain_empty = explain_empty,
  .is_selected = is_selected,
  .select = select_rows,
};
