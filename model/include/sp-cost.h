#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * SpTotal:
 * @SP_TOTAL_BYTES: the bytes of all flows
 * @SP_TOTAL_BYTE_HOPS: the loads of all on-chip links, plus crossbar hops
 * @SP_TOTAL_BUSIEST_LINK_BYTES: the largest load of one on-chip link
 * @SP_TOTAL_CHIP_LINK_BYTES: the loads of all chip links
 * @SP_TOTAL_BUSIEST_CHIP_LINK_BYTES: the largest load of a chip link, one way
 * @SP_TOTAL_MEMORY_BYTES: bytes read from or written to memory
 * @SP_TOTAL_OPERAND_TILES: tiles that matmuls read from memory
 * @SP_TOTAL_COLLECTIVE_HOPS: on-chip hops of the collectives, out and back
 */
typedef enum
{
  SP_TOTAL_BYTES,
  SP_TOTAL_BYTE_HOPS,
  SP_TOTAL_BUSIEST_LINK_BYTES,
  SP_TOTAL_CHIP_LINK_BYTES,
  SP_TOTAL_BUSIEST_CHIP_LINK_BYTES,
  SP_TOTAL_MEMORY_BYTES,
  SP_TOTAL_OPERAND_TILES,
  SP_TOTAL_COLLECTIVE_HOPS,
} SpTotal;

/**
 * SpCost:
 *
 * The exact totals and the time estimate of one placement.
 */
typedef struct _SpCost SpCost;

#define SP_TYPE_COST (sp_cost_get_type ())

GType sp_cost_get_type (void);
SpCost *sp_cost_copy (const SpCost *self);
void sp_cost_free (SpCost *self);
guint64 sp_cost_get_total (const SpCost *self, SpTotal total);
double sp_cost_get_cycles (const SpCost *self);
gboolean sp_cost_is_complete (const SpCost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpCost, sp_cost_free)

G_END_DECLS
