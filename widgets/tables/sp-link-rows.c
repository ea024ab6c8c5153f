/* A row is a resource that carries a load: a link, a port, a memory bank or a chip link. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/cost/sp-traffic.h"
#include "widgets/sp-focus.h"
#include "widgets/tables/sp-row-kind.h"

static char *
get_name (SpRowSource *source, guint32 row)
{
  return sp_resource_describe (sp_placement_get_target (source->placement), row);
}

static guint64
get_index (SpRowSource *source, guint32 row)
{
  return row;
}

/* A cable that leaves a switch goes by the chip that it reaches. */
static guint64
get_chip (SpRowSource *source, guint32 row)
{
  const SpTarget *target = sp_placement_get_target (source->placement);
  SpResource resource = sp_resource_decode (target, row);

  return resource.chip < sp_target_get_n_chips (target)
             ? resource.chip
             : sp_target_get_chip_link (target, resource.index)->chips[1 - resource.side];
}

static char *
get_chip_text (SpRowSource *source, guint32 row)
{
  guint chip = (guint) get_chip (source, row);

  return chip < sp_target_get_n_chips (sp_placement_get_target (source->placement))
             ? g_strdup_printf ("%u", chip)
             : g_strdup ("");
}

static guint64
get_bytes (SpRowSource *source, guint32 row)
{
  return sp_evaluator_get_loads (source->evaluator, source->overlay.phase)[row];
}

static guint64
get_cycles (SpRowSource *source, guint32 row)
{
  double cycles = (double) get_bytes (source, row)
                  / sp_resource_get_rate (sp_placement_get_target (source->placement), row);

  return (guint64) round (MIN (cycles, 0x1p63));
}

static guint64
get_utilisation (SpRowSource *source, guint32 row)
{
  return (guint64) round (1e6 * sp_evaluator_get_utilisation (source->evaluator, source->overlay.phase, row));
}

static void
mark_route (SpRowSource *source, SpFocus traffic, guint8 *is_used)
{
  sp_focus_route (traffic, source->placement, source->route);

  for (guint i = 0; i < source->route->n_runs; i++)
    memset (is_used + source->route->runs[i].first, TRUE, source->route->runs[i].count);
}

static void
mark_routes_of_task (SpRowSource *source, SpTaskId task, SpFocusKind kind, guint8 *is_used)
{
  const SpWorkload *workload = sp_placement_get_workload (source->placement);
  guint n;
  const guint32 *items = kind == SP_FOCUS_FLOW ? sp_workload_get_flows_of (workload, task, &n)
                                               : sp_workload_get_collectives_of (workload, task, &n);

  for (guint i = 0; i < n; i++)
    mark_route (source, (SpFocus){ kind, items[i] }, is_used);
}

/* By resource: whether the focused flow or collective, or else any of the selected tasks', passes there. */
static guint8 *
find_used (SpRowSource *source)
{
  guint8 *is_used
      = g_new0 (guint8, sp_target_get_resources (sp_placement_get_target (source->placement))->count);

  if (source->focus.kind == SP_FOCUS_FLOW || source->focus.kind == SP_FOCUS_COLLECTIVE)
    {
      mark_route (source, source->focus, is_used);
      return is_used;
    }

  for (SpTaskId task = 0; task < sp_placement_get_n_tasks (source->placement); task++)
    if (source->is_selected[task])
      {
        mark_routes_of_task (source, task, SP_FOCUS_FLOW, is_used);
        mark_routes_of_task (source, task, SP_FOCUS_COLLECTIVE, is_used);
      }

  return is_used;
}

static gboolean
is_on_noc (const SpTarget *target, guint32 row, guint noc)
{
  SpResource resource = sp_resource_decode (target, row);

  return resource.kind == SP_RESOURCE_BANK || resource.kind == SP_RESOURCE_CABLE || resource.noc == noc;
}

/* The kinds of traffic choose which rows there are. A row's figures are always those of all its traffic. */
static void
list_rows (SpRowSource *source, GArray *rows)
{
  const SpTarget *target = sp_placement_get_target (source->placement);
  const SpOverlay *overlay = &source->overlay;
  g_autofree guint8 *is_used = source->is_selected != NULL ? find_used (source) : NULL;
  g_autofree guint64 *some_loads
      = overlay->traffic != SP_TRAFFIC_ALL
            ? sp_traffic_count_loads (source->placement, overlay->phase, overlay->traffic)
            : NULL;
  const guint64 *loads
      = some_loads != NULL ? some_loads : sp_evaluator_get_loads (source->evaluator, overlay->phase);

  for (guint32 row = 0; row < sp_target_get_resources (target)->count; row++)
    if (loads[row] > 0 && (is_used == NULL || is_used[row])
        && (overlay->noc == SP_ALL_NOCS || is_on_noc (target, row, overlay->noc)))
      g_array_append_val (rows, row);
}

static const char *
explain_empty (const SpRowSource *source)
{
  const SpOverlay *overlay = &source->overlay;

  if (sp_workload_is_traffic_unknown (sp_placement_get_workload (source->placement)))
    return _ ("No traffic in this file");

  if (overlay->phase != SP_ALL_PHASES || overlay->noc != SP_ALL_NOCS || overlay->traffic != SP_TRAFFIC_ALL)
    return _ ("No link carries the traffic that the view options show");

  return _ ("No link carries any traffic");
}

static gboolean
is_selected (const SpRowSource *source, guint32 row, SpViewState *state)
{
  return sp_focus_equal ((SpFocus){ SP_FOCUS_RESOURCE, row }, sp_view_state_get_focus (state));
}

static void
select_rows (const SpRowSource *source, const guint32 *rows, gsize n_rows, SpViewState *state)
{
  sp_view_state_set_focus (state, (SpFocus){ SP_FOCUS_RESOURCE, rows[0] });
}

static const SpColumn columns[] = {
  { N_ ("Link, port or bank"), "resource", SP_UNIT_PROSE, 28, get_name, get_index },
  { N_ ("Chip"), "chip", SP_UNIT_TEXT, 4, get_chip_text, get_chip },
  { N_ ("Bytes"), "bytes", SP_UNIT_BYTES, 9, NULL, get_bytes },
  { N_ ("Busy cycles"), "busy_cycles", SP_UNIT_COUNT, 10, NULL, get_cycles },
  { N_ ("Utilisation"), "utilisation", SP_UNIT_MILLIONTHS, 6, NULL, get_utilisation },
};

const SpRowKind sp_link_rows = {
  .name = "links",
  .title = N_ ("Links"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .largest_first = 4,
  .needs_loads = TRUE,
  .list = list_rows,
  .explain_empty = explain_empty,
  .is_selected = is_selected,
  .select = select_rows,
};
