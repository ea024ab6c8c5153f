#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/placement/sp-compatibility.h"
#include "model/target/sp-chip-graph.h"

static gboolean
check_port (const SpTarget *target, const char *key, guint bank, guint port, GError **error)
{
  guint n_ports = g_array_index (target->stated.banks, SpBank, bank).n_ports;

  if (n_ports == 0 || port < n_ports)
    return TRUE;

  return sp_invalid (error, _ ("%s: memory bank %u has no port %u; the last is %u"), key, bank, port,
                     n_ports - 1);
}

static gboolean
check_endpoint (const SpTarget *target, const char *key, SpEndpoint endpoint, GError **error)
{
  if (endpoint.kind == SP_ENDPOINT_TASK)
    return TRUE;

  if (endpoint.chip != SP_LOCAL_CHIP && endpoint.chip >= target->stated.n_chips)
    return sp_invalid (error, _ ("%s: the target has no chip %u; the last is %u"), key, endpoint.chip,
                       target->stated.n_chips - 1);

  if (endpoint.kind == SP_ENDPOINT_TILE)
    return endpoint.index < target->stated.tiles[endpoint.port]->len
           || sp_invalid (error, _ ("%s: the target has no %s tile %u"), key,
                          sp_tile_kind_names[endpoint.port], endpoint.index);

  if (endpoint.index == SP_ALL_BANKS)
    {
      for (guint bank = 0; endpoint.port > 0 && bank < target->stated.banks->len; bank++)
        if (!check_port (target, key, bank, endpoint.port, error))
          return FALSE;
      return TRUE;
    }

  if (endpoint.index >= target->stated.banks->len)
    return sp_invalid (error, _ ("%s: the target has no memory bank %u; the last is %u"), key, endpoint.index,
                       target->stated.banks->len - 1);

  return check_port (target, key, endpoint.index, endpoint.port, error);
}

/* Adds the most that @copies copies of @bytes could add to any total, wherever their tasks are. */
static gboolean
add_worst_case (const SpTarget *target, guint64 *sum, guint64 bytes, guint64 copies, guint recorded_chips)
{
  guint64 chips = MAX (sp_chip_graph_get_diameter (target->chip_graph) + 1, recorded_chips);
  guint64 per_chip = sp_target_is_routed (target)
                         ? MAX (target->stated.grid_width + target->stated.grid_height - 2, 1)
                         : 1;
  guint64 worst;

  /* Relaying through memory adds a write to the reads. */
  if (sp_target_get_transport (target) == SP_INTERCONNECT_GLOBAL_MEMORY)
    copies++;

  return g_uint64_checked_mul (&worst, bytes, copies)
         && g_uint64_checked_mul (&worst, worst, chips * per_chip) && g_uint64_checked_add (sum, *sum, worst);
}

static gboolean
refuse_overflow (GError **error)
{
  return sp_past_limit (
      error, _ ("bytes: on the longest routes of this target, the sum of the loads would pass 2^64"));
}

static gboolean
check_flow (const SpTarget *target,
            const SpWorkload *workload,
            const SpFlow *flow,
            guint64 *worst,
            GError **error)
{
  return check_endpoint (target, "from", flow->from, error)
         && check_endpoint (target, "to", *sp_workload_destinations (workload, flow), error)
         && (add_worst_case (target, worst, flow->bytes, flow->n_destinations,
                             sp_workload_detail (workload, flow)->n_legs)
             || refuse_overflow (error));
}

/* With a kind, each member is joined to one more, both ways, and memory may relay that. A way carries the
 * tensor, or for an all-to-all at most half of every member's. */
static guint64
count_copies (const SpTarget *target, const SpCollective *collective)
{
  guint64 n_members = collective->members.count;

  if (collective->kind == SP_COLLECTIVE_STAGE)
    return 2 * MIN (n_members, target->stated.n_chips) - 1;

  return 4 * n_members * (collective->kind == SP_COLLECTIVE_ALL_TO_ALL ? n_members : 1);
}

static gboolean
check_counters (const SpTarget *target, const SpWorkload *workload, GError **error)
{
  guint n_phases = workload->phases->len;
  guint64 counters = (guint64) target->resources.count * (n_phases > 1 ? n_phases + 1 : 1);
  gboolean is_ordered = FALSE;

  for (guint i = 0; i < workload->stated.details->len; i++)
    is_ordered = is_ordered || g_array_index (workload->stated.details, SpFlowDetail, i).is_ordered;

  if (counters * (is_ordered ? 1 + SP_N_SLICES : 1) <= SP_MAX_LOAD_COUNTERS)
    return TRUE;

  return sp_past_limit (
      error, _ ("the phases (%u) times the links and ports of the target (%u) are past the limit of %u"),
      n_phases, target->resources.count, SP_MAX_LOAD_COUNTERS);
}

gboolean
sp_compatibility_check (const SpTarget *target, const SpWorkload *workload, GError **error)
{
  guint64 worst = 0;

  for (guint i = 0; i < workload->stated.flows->len; i++)
    if (!check_flow (target, workload, sp_workload_flow (workload, i), &worst, error))
      {
        if (i < workload->n_stated_flows)
          return sp_prefix_item (error, "flows", i);

        g_prefix_error (error, "matmuls: ");
        return FALSE;
      }

  for (guint i = 0; i < workload->stated.collectives->len; i++)
    {
      const SpCollective *collective = &g_array_index (workload->stated.collectives, SpCollective, i);

      if (!add_worst_case (target, &worst, collective->bytes, count_copies (target, collective), 0))
        {
          refuse_overflow (error);
          return sp_prefix_item (error, "collectives", i);
        }
    }

  return check_counters (target, workload, error);
}
