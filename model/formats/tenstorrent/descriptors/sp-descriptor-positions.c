/* A chip's x and y count from its own shelf, so shelves go side by side and racks one below another. */
#include "model/formats/tenstorrent/descriptors/sp-descriptor-private.h"

#define N_ADDRESSES (G_MAXUINT8 + 1)

/* Turns the size of each shelf or rack into where it starts. */
static void
line_up (int sizes[N_ADDRESSES], gboolean backwards)
{
  int start = 0;

  for (guint i = 0; i < N_ADDRESSES; i++)
    {
      int *size = &sizes[backwards ? N_ADDRESSES - 1 - i : i];
      int end = start + *size;

      *size = start;
      start = end;
    }
}

static GArray *
lay_out (const SpChipAddress *addresses, guint n_chips, gboolean shelves_backwards)
{
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (SpChipPosition));
  int shelves[N_ADDRESSES] = { 0 };
  int racks[N_ADDRESSES] = { 0 };

  for (const SpChipAddress *at = addresses; at < addresses + n_chips; at++)
    {
      shelves[at->shelf] = MAX (shelves[at->shelf], at->x + 1);
      racks[at->rack] = MAX (racks[at->rack], at->y + 1);
    }

  line_up (shelves, shelves_backwards);
  line_up (racks, FALSE);
  for (const SpChipAddress *at = addresses; at < addresses + n_chips; at++)
    {
      SpChipPosition position = { shelves[at->shelf] + at->x, racks[at->rack] + at->y };

      g_array_append_val (positions, position);
    }

  return positions;
}

static gint64
measure_cables (const SpTargetDraft *draft, const GArray *positions)
{
  gint64 length = 0;

  for (guint i = 0; i < draft->chip_links->len; i++)
    {
      const SpChipLink *link = &g_array_index (draft->chip_links, SpChipLink, i);
      SpChipPosition a = g_array_index (positions, SpChipPosition, link->chips[0]);
      SpChipPosition b = g_array_index (positions, SpChipPosition, link->chips[1]);

      length += ABS (a.x - b.x) + ABS (a.y - b.y);
    }

  return length;
}

static gboolean
are_distinct (const GArray *positions)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < positions->len; i++)
    {
      SpChipPosition position = g_array_index (positions, SpChipPosition, i);

      if (!g_hash_table_add (taken, GUINT_TO_POINTER ((guint) position.x << 16 | (guint) position.y)))
        return FALSE;
    }

  return TRUE;
}

void
sp_cluster_position_chips (SpTargetDraft *draft, const SpChipAddress *addresses)
{
  g_autoptr (GArray) forwards = lay_out (addresses, draft->n_chips, FALSE);
  g_autoptr (GArray) backwards = lay_out (addresses, draft->n_chips, TRUE);
  const GArray *best
      = measure_cables (draft, backwards) < measure_cables (draft, forwards) ? backwards : forwards;

  /* Boards that no cable joins each count from their own origin. */
  if (are_distinct (best))
    g_array_append_vals (draft->chip_positions, best->data, best->len);
}
