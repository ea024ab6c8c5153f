#include <glib/gi18n-lib.h>

#include "model/sp-error-private.h"
#include "model/sp-matmul-private.h"
#include "model/sp-workload-edit-private.h"

/* The first parts take one more where it does not divide. */
static guint64
share_of (guint64 total, guint n_parts, guint part)
{
  return total / n_parts + (part < total % n_parts ? 1 : 0);
}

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
add_flow (SpWorkload *draft, SpEndpoint from, const SpEndpoint *to, gsize n_to, guint64 bytes, guint32 detail)
{
  sp_workload_append_flow (draft, &(SpFlow){ .from = from, .bytes = bytes, .messages = 1 }, to, n_to, NULL);
  g_array_index (draft->flows, SpFlow, draft->flows->len - 1).detail = detail;
}

static void
feed_operand (SpWorkload *draft, SpSharing sharing, Line line, guint64 bytes, guint32 detail)
{
  SpEndpoint task = sp_endpoint_task (line.first[line.position * line.stride]);

  if (sharing == SP_SHARING_MULTICAST && line.position > 0)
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
add_label (SpWorkload *draft, const SpMatmul *matmul, const char *operand)
{
  g_autofree char *label
      = matmul->name != NULL ? g_strconcat (matmul->name, " ", operand, NULL) : g_strdup (operand);

  g_array_append_vals (draft->details, &(SpFlowDetail){ .label = sp_workload_intern (draft, label) }, 1);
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
sp_matmul_derive_flows (const SpMatmul *matmul, SpWorkload *draft, GError **error)
{
  if (!fits_in_64_bits (matmul))
    return sp_past_limit (error, _ ("tile_bytes: the bytes of the matmul pass 2^64"));

  const SpTaskId *grid = sp_workload_members (draft, matmul->tasks);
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
      guint64 m = share_of (matmul->mt, matmul->grid_y, y);
      guint64 n = share_of (matmul->nt, matmul->grid_x, x);

      feed_operand (draft, matmul->sharing, (Line){ grid + i - x, 1, matmul->grid_x, x },
                    (streams ? m * n : m) * strip_bytes, a);
      feed_operand (draft, matmul->sharing, (Line){ grid + x, matmul->grid_x, matmul->grid_y, y },
                    (streams ? m * n : n) * strip_bytes, b);
      add_flow (draft, sp_endpoint_task (grid[i]), &memory, 1, m * n * matmul->tile_bytes, c);
    }

  return TRUE;
}

SpPlacement *
sp_matmul_with_sharing (const SpPlacement *placement, int index, SpSharing sharing, GError **error)
{
  g_autoptr (SpWorkload) draft = sp_workload_edit (placement->workload);

  for (guint i = 0; i < draft->matmuls->len; i++)
    if (index < 0 || (guint) index == i)
      g_array_index (draft->matmuls, SpMatmul, i).sharing = sharing;

  return sp_placement_new_like (placement, NULL, draft, error);
}

static gboolean
check_shape (const SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error)
{
  guint64 output_bytes;

  if (shape->mt == 0 || shape->nt == 0 || shape->kt == 0 || shape->grid_x == 0 || shape->grid_y == 0
      || n_chips == 0)
    return sp_invalid (error, _ ("A matmul needs at least one tile each way, one task and one chip"));
  if (n_chips > target->n_chips)
    return sp_invalid (error, _ ("The matmul is split over %u chips, but the target has only %u"), n_chips,
                       target->n_chips);
  if (n_chips > shape->kt)
    return sp_invalid (error, _ ("K has too few tiles to be split over %u chips"), n_chips);
  if (!multiply (shape->mt, shape->nt, shape->tile_bytes, &output_bytes))
    return sp_past_limit (error, _ ("The bytes of the matmul pass 2^64"));

  for (guint chip = 0; chip < n_chips; chip++)
    if (shape->grid_x > target->chips[chip].width || shape->grid_y > target->chips[chip].height)
      return sp_invalid (error, _ ("A grid of %u × %u does not fit the %u × %u sites of chip %u"),
                         shape->grid_x, shape->grid_y, target->chips[chip].width, target->chips[chip].height,
                         chip);

  return TRUE;
}

static void
add_shard (SpWorkload *draft, GArray *sites, const SpMatmul *shape, SpChipId chip, guint n_chips)
{
  g_autofree char *name = n_chips > 1 ? g_strdup_printf ("shard%u", chip) : g_strdup ("mm");
  SpMatmul shard = *shape;

  shard.name = sp_workload_intern (draft, name);
  shard.extra = NULL;
  shard.kt = share_of (shape->kt, n_chips, chip);
  shard.tasks = (SpMembers){ draft->members->len, shape->grid_x * shape->grid_y };

  for (guint i = 0; i < shard.tasks.count; i++)
    {
      SpSite site = { (guint16) (i % shape->grid_x), (guint16) (i / shape->grid_x), chip };
      g_autofree char *task_name = g_strdup_printf ("%s.r%uc%u", name, site.y, site.x);
      SpTaskId task = sp_workload_add_task (draft, task_name, NULL);

      sp_workload_task (draft, task)->group = shard.name;
      sp_workload_append_members (draft, &task, 1);
      g_array_append_val (sites, site);
    }

  g_array_append_val (draft->matmuls, shard);
}

/* The tasks at one position of every shard hold partial sums of the same output block. */
static void
join_partial_sums (SpWorkload *draft, const SpMatmul *shape, guint n_chips)
{
  g_autofree SpTaskId *members = g_new (SpTaskId, n_chips);
  guint n_positions = shape->grid_x * shape->grid_y;

  for (guint i = 0; i < n_positions; i++)
    {
      guint x = i % shape->grid_x;
      guint y = i / shape->grid_x;
      g_autofree char *name = g_strdup_printf ("sum.r%uc%u", y, x);
      guint64 tiles = share_of (shape->mt, shape->grid_y, y) * share_of (shape->nt, shape->grid_x, x);

      for (guint chip = 0; chip < n_chips; chip++)
        members[chip] = chip * n_positions + i;
      sp_workload_add_collective (draft, name, members, n_chips, tiles * shape->tile_bytes);
    }
}

SpPlacement *
sp_matmul_generate (SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error)
{
  if (!check_shape (target, shape, n_chips, error))
    return NULL;

  g_autoptr (SpWorkload) draft = sp_workload_new ();
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (SpSite));

  for (guint chip = 0; chip < n_chips; chip++)
    add_shard (draft, sites, shape, (SpChipId) chip, n_chips);
  if (n_chips > 1)
    join_partial_sums (draft, shape, n_chips);

  return sp_placement_new (target, draft, (SpSite *) sites->data, NULL, error);
}
