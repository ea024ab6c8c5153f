#pragma once

#include "model/workload/sp-workload-draft.h"
#include "model/workload/sp-workload-private.h"

/* Appends the reads, multicasts and writes of @matmul to a draft that is being sealed. */
gboolean sp_matmul_derive_flows (const SpMatmul *matmul, SpWorkloadDraft *draft, GError **error);

/* The tiles that @matmul would read from memory under @sharing. FALSE if they pass 2^64. */
gboolean sp_matmul_count_operand_tiles (const SpMatmul *matmul, SpSharing sharing, guint64 *tiles);

/* One of @n_parts even parts. The first take one more where it does not divide. */
static inline guint64
sp_share_of (guint64 total, guint n_parts, guint part)
{
  return total / n_parts + (part < total % n_parts ? 1 : 0);
}
