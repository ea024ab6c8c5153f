#include "model/generators/sp-generate-matmul.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/generators/sp-generator.h"
#include "model/target/sp-chip-ring.h"
#include "model/workload/sp-workload-edit.h"

const char *
sp_sharing_get_label (SpSharing sharing)
{
  const char *labels[] = { C_ ("sharing", "None"), C_ ("sharing", "Per-core block"),
                           C_ ("sharing", "Multicast"), C_ ("sharing", "Forward") };

  return labels[sharing];
}

SpPlacement *
sp_matmul_with_sharing (const SpPlacement *placement, int index, SpSharing sharing, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (placement->workload);

  for (guint i = 0; i < draft->matmuls->len; i++)
    if (index < 0 || (guint) index == i)
      g_array_index (draft->matmuls, SpMatmul, i).sharing = sharing;

  return sp_placement_with_draft (placement, draft, error);
}

static gboolean
check_shape (const SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error)
{
  guint64 output_bytes;

  if (shape->mt == 0 || shape->nt == 0 || shape->kt == 0 || shape->grid_x == 0 || shape->grid_y == 0
      || n_chips == 0)
    return sp_invalid (error, _ ("A matmul needs at least one tile each way, one task and one chip"));
  if (n_chips > target->stated.n_chips)
    return sp_invalid (error, _ ("The matmul is split over %u chips, but the target has only %u"), n_chips,
                       target->stated.n_chips);
  if (n_chips > shape->kt)
    return sp_invalid (error, _ ("K has too few tiles to be split over %u chips"), n_chips);
  if (!g_uint64_checked_mul (&output_bytes, shape->mt, shape->nt)
      || !g_uint64_checked_mul (&output_bytes, output_bytes, shape->tile_bytes))
    return sp_past_limit (error, _ ("The bytes of the matmul pass 2^64"));

  return TRUE;
}

static gboolean
check_grid (const SpTarget *target, const SpMatmul *shape, SpChipId chip, GError **error)
{
  return (shape->grid_x <= target->chips[chip].width && shape->grid_y <= target->chips[chip].height)
         || sp_invalid (error, _ ("A grid of %u × %u does not fit the %u × %u sites of chip %u"),
                        shape->grid_x, shape->grid_y, target->chips[chip].width, target->chips[chip].height,
                        chip);
}

static gboolean
avoids_dispatch (const SpTarget *target, const SpMatmul *shape, SpSite corner)
{
  for (guint i = 0; i < shape->grid_x * shape->grid_y; i++)
    {
      SpSite site = { (guint16) (corner.x + i % shape->grid_x), (guint16) (corner.y + i / shape->grid_x),
                      corner.chip };

      if (!sp_target_is_available (target, site) || sp_target_is_dispatch (target, site))
        return FALSE;
    }

  return TRUE;
}

/* The first at which the grid is clear of dispatch sites, or else the chip's own. */
static SpSite
find_corner (const SpTarget *target, const SpMatmul *shape, SpChipId chip)
{
  for (guint y = 0; sp_target_has_dispatch (target) && y + shape->grid_y <= target->chips[chip].height; y++)
    for (guint x = 0; x + shape->grid_x <= target->chips[chip].width; x++)
      if (avoids_dispatch (target, shape, (SpSite){ (guint16) x, (guint16) y, chip }))
        return (SpSite){ (guint16) x, (guint16) y, chip };

  return (SpSite){ 0, 0, chip };
}

static void
add_shard (SpWorkloadDraft *draft,
           GArray *sites,
           const SpMatmul *shape,
           SpSite corner,
           guint index,
           guint n_chips)
{
  SpChipId chip = corner.chip;
  g_autofree char *name = n_chips > 1 ? g_strdup_printf ("shard%u", index) : g_strdup ("mm");
  SpMatmul shard = *shape;

  shard.name = sp_workload_draft_intern (draft, name);
  shard.extra = NULL;
  shard.kt = sp_share_of (shape->kt, n_chips, index);
  shard.tasks = (SpMembers){ draft->members->len, shape->grid_x * shape->grid_y };

  for (guint i = 0; i < shard.tasks.count; i++)
    {
      SpSite site = { (guint16) (i % shape->grid_x), (guint16) (i / shape->grid_x), chip };
      g_autofree char *task_name = g_strdup_printf ("%s.r%uc%u", name, site.y, site.x);
      SpTaskId task = sp_workload_draft_add_task (draft, task_name, NULL);

      sp_workload_draft_task (draft, task)->group = shard.name;
      sp_workload_draft_append_members (draft, &task, 1);
      site.x += corner.x;
      site.y += corner.y;
      g_array_append_val (sites, site);
    }

  g_array_append_val (draft->matmuls, shard);
}

/* The tasks at one position of every shard hold partial sums of the same output block. */
static void
join_partial_sums (SpWorkloadDraft *draft, const SpMatmul *shape, guint n_chips, guint links)
{
  g_autofree SpTaskId *members = g_new (SpTaskId, n_chips);
  guint n_positions = shape->grid_x * shape->grid_y;

  for (guint i = 0; i < n_positions; i++)
    {
      guint x = i % shape->grid_x;
      guint y = i / shape->grid_x;
      g_autofree char *name = g_strdup_printf ("sum.r%uc%u", y, x);
      guint64 tiles = sp_share_of (shape->mt, shape->grid_y, y) * sp_share_of (shape->nt, shape->grid_x, x);

      for (guint chip = 0; chip < n_chips; chip++)
        members[chip] = chip * n_positions + i;

      SpCollective *sum
          = sp_workload_draft_add_collective (draft, name, members, n_chips, tiles * shape->tile_bytes);

      sum->kind = SP_COLLECTIVE_ALL_REDUCE;
      sum->links = links > 1 ? (guint16) links : 0;
    }
}

SpPlacement *
sp_matmul_generate (SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error)
{
  if (!check_shape (target, shape, n_chips, error))
    return NULL;

  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  g_autofree SpChipId *chips = sp_chip_ring_choose (target, n_chips);

  for (guint i = 0; i < n_chips; i++)
    {
      if (!check_grid (target, shape, chips[i], error))
        return NULL;
      add_shard (draft, sites, shape, find_corner (target, shape, chips[i]), i, n_chips);
    }
  if (n_chips > 1)
    join_partial_sums (draft, shape, n_chips, sp_chip_ring_count_parallel_cables (target));

  return sp_placement_new_for_draft (target, draft, (SpSite *) sites->data, NULL, error);
}

static const char *const sharing_names[] = {
  [SP_SHARING_NONE] = "none",
  [SP_SHARING_PER_CORE_BLOCK] = "per-core-block",
  [SP_SHARING_MULTICAST] = "multicast",
  [SP_SHARING_FORWARD] = "forward",
  NULL,
};

enum
{
  OPTION_TILES,
  OPTION_TILE_BYTES,
  OPTION_GRID,
  OPTION_CHIPS,
  OPTION_SHARING,
};

static const SpGeneratorOption options[] = {
  [OPTION_TILES] = { "tiles",
                     "MTxNTxKT",
                     N_ ("The size of the matmul, in tiles"),
                     { N_ ("Output rows, M"), N_ ("Output columns, N"), N_ ("Inner dimension, K") },
                     "32x32x32",
                     G_MAXUINT32,
                     .heading = N_ ("Size in Tiles"),
                     .to_sweep = "16x16x16, 32x32x32, 64x64x64" },
  [OPTION_TILE_BYTES] = { "tile-bytes",
                          "N",
                          N_ ("The bytes in a tile of the matmul, if not 2048"),
                          { N_ ("Bytes in a tile") },
                          "2048",
                          G_MAXUINT32,
                          .is_optional = TRUE,
                          .to_sweep = "1024, 2048, 4096" },
  [OPTION_GRID] = { "grid",
                    "WxH",
                    N_ ("The matmul’s tasks on each chip"),
                    { N_ ("Grid width"), N_ ("Grid height") },
                    "4x4",
                    G_MAXUINT16,
                    .heading = N_ ("Layout"),
                    .to_sweep = "2x2, 4x4, 8x8" },
  [OPTION_CHIPS] = { "chips",
                     "N",
                     N_ ("Split it over this many chips"),
                     { N_ ("Chips to split K over") },
                     "1",
                     SP_MAX_CHIPS,
                     .is_optional = TRUE,
                     .to_sweep = "1, 2, 4, 8" },
  [OPTION_SHARING] = { "sharing",
                       "SHARING",
                       N_ ("none, per-core-block, multicast or forward"),
                       { N_ ("Operand sharing") },
                       "multicast",
                       .choices = sharing_names,
                       .get_label = sp_sharing_get_label },
  { NULL },
};

static gboolean
parse_shape (JsonObject *given, SpMatmul *shape, guint *n_chips, GError **error)
{
  guint64 tiles[3] = { 0 };
  guint64 tile_bytes = 0;
  guint64 grid[2] = { 0 };
  guint64 chips = 0;
  guint sharing;

  if (!sp_generator_option_get_sizes (&options[OPTION_TILES], given, tiles, error)
      || !sp_generator_option_get_sizes (&options[OPTION_TILE_BYTES], given, &tile_bytes, error)
      || !sp_generator_option_get_sizes (&options[OPTION_GRID], given, grid, error)
      || !sp_generator_option_get_sizes (&options[OPTION_CHIPS], given, &chips, error)
      || !sp_generator_option_get_choices (&options[OPTION_SHARING], given, &sharing, error))
    return FALSE;

  *n_chips = (guint) chips;
  *shape = (SpMatmul){
    .mt = tiles[0],
    .nt = tiles[1],
    .kt = tiles[2],
    .tile_bytes = tile_bytes,
    .grid_x = (guint) grid[0],
    .grid_y = (guint) grid[1],
    .sharing = sharing,
  };
  return TRUE;
}

static SpDocument *
generate (JsonObject *given, SpTarget *chosen, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  SpMatmul shape;
  guint n_chips;

  if (!parse_shape (given, &shape, &n_chips, error))
    return NULL;

  target = chosen != NULL ? sp_target_ref (chosen)
                          : sp_target_new_mesh (shape.grid_x, shape.grid_y, n_chips, error);
  placement = target != NULL ? sp_matmul_generate (target, &shape, n_chips, error) : NULL;
  if (placement == NULL)
    return NULL;

  SpDocument *document = sp_document_new_for_placement (placement, NULL);

  sp_document_get_info (document)->name
      = g_strdup_printf ("matmul %ux%ux%u", (guint) shape.mt, (guint) shape.nt, (guint) shape.kt);
  return document;
}

const SpGenerator sp_generator_matmul = { "matmul", N_ ("New Matmul"), options, generate };
