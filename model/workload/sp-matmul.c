#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/workload/sp-matmul.h"
#include "model/workload/sp-workload-edit.h"

static gboolean
multiply (guint64 a, guint64 b, guint64 c, guint64 *product)
{
  *product = 0;
  return a == 0 || b == 0 || c == 0
         || (g_uint64_checked_mul (product, a, b) && g_uint64_checked_mul (product, *product, c));
}

gboolean
sp_matmul_count_operand_tiles (const SpMatmul *matmul, SpSharing sharing, guint64 *tiles)
{
  /* How many times each tile of A, and of B, is read. */
  const guint64 reads[SP_N_SHARINGS][2] = {
    [SP_SHARING_NONE] = { matmul->nt, matmul->mt },
    [SP_SHARING_PER_CORE_BLOCK] = { matmul->grid_x, matmul->grid_y },
    [SP_SHARING_MULTICAST] = { 1, 1 },
    [SP_SHARING_FORWARD] = { 1, 1 },
  };
  guint64 a;
  guint64 b;

  return multiply (reads[sharing][0], matmul->mt, matmul->kt, &a)
         && multiply (reads[sharing][1], matmul->nt, matmul->kt, &b) && g_uint64_checked_add (tiles, a, b);
}

/* A row of the grid for operand A, or a column for B. */
typedef struct
{
  const SpTaskId *first;
  gsize stride;
  guint length;
  guint position; /* of the task at hand */
} Line;

static void
add_flow (SpWorkloadDraft *draft,
          SpEndpoint from,
          const SpEndpoint *to,
          gsize n_to,
          guint64 bytes,
          guint32 detail)
{
  sp_workload_draft_append_flow (draft, &(SpFlow){ .from = from, .bytes = bytes, .messages = 1 }, to, n_to,
                                 NULL);
  g_array_index (draft->flows, SpFlow, draft->flows->len - 1).detail = detail;
}

static void
feed_operand (SpWorkloadDraft *draft, SpSharing sharing, Line line, guint64 bytes, guint32 detail)
{
  SpEndpoint task = sp_endpoint_task (line.first[line.position * line.stride]);

  if (sharing == SP_SHARING_FORWARD && line.position > 0)
    add_flow (draft, sp_endpoint_task (line.first[(line.position - 1) * line.stride]), &task, 1, bytes,
              detail);
  if ((sharing == SP_SHARING_MULTICAST || sharing == SP_SHARING_FORWARD) && line.position > 0)
    return;

  add_flow (draft, sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP), &task, 1, bytes, detail);
  if (sharing != SP_SHARING_MULTICAST || line.length == 1)
    return;

  g_autofree SpEndpoint *rest = g_new (SpEndpoint, line.length - 1);

  for (guint i = 1; i < line.length; i++)
    rest[i - 1] = sp_endpoint_task (line.first[i * line.stride]);
  add_flow (draft, task, rest, line.length - 1, bytes, detail);
}

/* One detail labels all the flows of an operand. */
static guint32
add_label (SpWorkloadDraft *draft, const SpMatmul *matmul, const char *operand)
{
  g_autofree char *label
      = matmul->name != NULL ? g_strconcat (matmul->name, " ", operand, NULL) : g_strdup (operand);

  g_array_append_vals (draft->details, &(SpFlowDetail){ .label = sp_workload_draft_intern (draft, label) },
                       1);
  return draft->details->len - 1;
}

static gboolean
fits_in_64_bits (const SpMatmul *matmul)
{
  guint64 tiles;
  guint64 bytes;

  return sp_matmul_count_operand_tiles (matmul, matmul->sharing, &tiles)
         && g_uint64_checked_mul (&bytes, tiles, matmul->tile_bytes)
         && multiply (matmul->mt, matmul->nt, matmul->tile_bytes, &bytes);
}

gboolean
sp_matmul_derive_flows (const SpMatmul *matmul, SpWorkloadDraft *draft, GError **error)
{
  if (!fits_in_64_bits (matmul))
    return sp_past_limit (error, _ ("tile_bytes: the bytes of the matmul pass 2^64"));

  const SpTaskId *grid = &g_array_index (draft->members, SpTaskId, matmul->tasks.first);
  SpEndpoint memory = sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP);
  gboolean streams = matmul->sharing == SP_SHARING_NONE;
  guint64 strip_bytes = matmul->kt * matmul->tile_bytes;
  guint32 a = add_label (draft, matmul, "A");
  guint32 b = add_label (draft, matmul, "B");
  guint32 c = add_label (draft, matmul, "C");

  for (guint i = 0; i < matmul->tasks.count; i++)
    {
      guint x = i % matmul->grid_x;
      guint y = i / matmul->grid_x;
      guint64 m = sp_share_of (matmul->mt, matmul->grid_y, y);
      guint64 n = sp_share_of (matmul->nt, matmul->grid_x, x);

      feed_operand (draft, matmul->sharing, (Line){ grid + i - x, 1, matmul->grid_x, x },
                    (streams ? m * n : m) * strip_bytes, a);
      feed_operand (draft, matmul->sharing, (Line){ grid + x, matmul->grid_x, matmul->grid_y, y },
                    (streams ? m * n : n) * strip_bytes, b);
      add_flow (draft, sp_endpoint_task (grid[i]), &memory, 1, m * n * matmul->tile_bytes, c);
    }

  return TRUE;
}
