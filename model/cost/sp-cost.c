#include <glib/gi18n-lib.h>

#include "model/cost/sp-cost-private.h"

G_DEFINE_BOXED_TYPE (SpCost, sp_cost, sp_cost_copy, sp_cost_free)

const char *const sp_total_keys[] = {
  "bytes",        "byte_hops",     "busiest_link_bytes", "chip_link_bytes", "busiest_chip_link_bytes",
  "memory_bytes", "operand_tiles", "collective_hops",
};

const char *
sp_total_get_label (SpTotal total)
{
  static const char *const labels[SP_N_TOTALS] = {
    N_ ("Bytes"),  N_ ("Byte-hops"),     N_ ("Busiest link"),    N_ ("Chip links"), N_ ("Busiest chip link"),
    N_ ("Memory"), N_ ("Operand tiles"), N_ ("Collective hops"),
  };

  return _ (labels[total]);
}

/**
 * sp_cost_copy:
 * @self: a cost
 *
 * Returns: (transfer full): a copy that later moves do not change
 */
SpCost *
sp_cost_copy (const SpCost *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * sp_cost_free:
 * @self: (transfer full): a cost from sp_cost_copy()
 */
void
sp_cost_free (SpCost *self)
{
  g_free (self);
}

/**
 * sp_cost_get_total:
 * @self: a cost
 * @total: which one
 *
 * Returns: the exact total, over all phases
 */
guint64
sp_cost_get_total (const SpCost *self, SpTotal total)
{
  g_return_val_if_fail (total < SP_N_TOTALS, 0);

  return self->totals[total];
}

/**
 * sp_cost_get_cycles:
 * @self: a cost
 *
 * Returns: the estimated run time, in cycles of the target's clock
 */
double
sp_cost_get_cycles (const SpCost *self)
{
  return self->cycles;
}

/**
 * sp_cost_is_complete:
 * @self: a cost
 *
 * A task that is off the target, or a flow with no route, loads nothing. The
 * figures are then too low, and must not be taken for a saving. They are also
 * too low if the file is known to lack traffic, as when a profiler capped sizes,
 * or if steps wait for each other in a cycle.
 *
 * Returns: whether all traffic is counted
 */
gboolean
sp_cost_is_complete (const SpCost *self)
{
  return sp_cost_is_comparable (self) && !self->is_lower_bound && !self->has_cycle;
}

gboolean
sp_cost_is_comparable (const SpCost *self)
{
  return self->n_outside == 0 && self->faults[SP_FAULT_NO_ROUTE] == 0;
}

gboolean
sp_cost_equal (const SpCost *a, const SpCost *b)
{
  return memcmp (a->totals, b->totals, sizeof a->totals) == 0
         && memcmp (a->faults, b->faults, sizeof a->faults) == 0 && a->cycles == b->cycles
         && a->congestion == b->congestion && a->n_outside == b->n_outside
         && a->is_lower_bound == b->is_lower_bound;
}

int
sp_cost_compare (const SpCost *a, const SpCost *b)
{
  if (a->n_outside != b->n_outside)
    return a->n_outside < b->n_outside ? -1 : 1;
  if (a->faults[SP_FAULT_NO_ROUTE] != b->faults[SP_FAULT_NO_ROUTE])
    return a->faults[SP_FAULT_NO_ROUTE] < b->faults[SP_FAULT_NO_ROUTE] ? -1 : 1;
  if (a->cycles != b->cycles)
    return a->cycles < b->cycles ? -1 : 1;
  if (a->congestion != b->congestion)
    return a->congestion < b->congestion ? -1 : 1;
  if (a->totals[SP_TOTAL_BYTE_HOPS] != b->totals[SP_TOTAL_BYTE_HOPS])
    return a->totals[SP_TOTAL_BYTE_HOPS] < b->totals[SP_TOTAL_BYTE_HOPS] ? -1 : 1;

  return 0;
}
