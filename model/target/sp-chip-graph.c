#include "model/target/sp-chip-graph.h"

#include "model/target/sp-chip-layout.h"
#include "model/target/sp-tour-search.h"

#define MAX_REMEMBERED_TOURS 4096

struct _SpChipGraph
{
  guint n_chips; /* with the switches */
  guint first_switch;
  guint diameter;
  guint *first_cable; /* for each chip, and one more */
  SpCable *cables;    /* of each chip by neighbour, then in the order listed */
  SpChipId *next;     /* [to * n_chips + from] */
  guint16 *distances; /* likewise */

  GMutex lock;
  GHashTable *tours; /* GBytes of ascending chips, to a Tour */
};

typedef struct
{
  SpTourShape shape;
  SpChipId chips[];
} Tour;

static int
compare_cables (gconstpointer a, gconstpointer b)
{
  const SpCable *left = a;
  const SpCable *right = b;

  return left->to != right->to ? left->to - right->to : (int) left->link - (int) right->link;
}

static void
gather_cables (SpChipGraph *self, const GArray *links)
{
  g_autofree guint *filled = g_new0 (guint, self->n_chips);

  self->first_cable = g_new0 (guint, self->n_chips + 1);
  self->cables = g_new0 (SpCable, 2 * links->len + 1);

  for (guint i = 0; i < 2 * links->len; i++)
    if (!g_array_index (links, SpChipLink, i / 2).is_failed)
      self->first_cable[g_array_index (links, SpChipLink, i / 2).chips[i % 2] + 1]++;
  for (guint chip = 0; chip < self->n_chips; chip++)
    self->first_cable[chip + 1] += self->first_cable[chip];

  for (guint i = 0; i < 2 * links->len; i++)
    {
      const SpChipId *ends = g_array_index (links, SpChipLink, i / 2).chips;
      guint8 side = i % 2;

      if (!g_array_index (links, SpChipLink, i / 2).is_failed)
        self->cables[self->first_cable[ends[side]] + filled[ends[side]]++]
            = (SpCable){ ends[1 - side], side, i / 2 };
    }

  for (guint chip = 0; chip < self->n_chips; chip++)
    qsort (self->cables + self->first_cable[chip], filled[chip], sizeof (SpCable), compare_cables);
}

/* Of a chip's neighbours on shortest paths, the lowest rank is taken. Dimension order is north, south, east,
 * west; a cable that spans several places wraps round, and so leads the other way. */
static guint
rank_neighbour (const SpTargetDraft *stated,
                const SpChipPosition *positions,
                SpChipId chip,
                SpChipId neighbour)
{
  if (positions == NULL || MAX (chip, neighbour) >= stated->n_chips)
    return neighbour;

  gint64 dx = (gint64) positions[neighbour].x - positions[chip].x;
  gint64 dy = (gint64) positions[neighbour].y - positions[chip].y;
  gint64 south = stated->chips_turned ? dx : dy;
  gint64 east = stated->chips_turned ? dy : dx;
  guint direction = east == 1 || east < -1 ? 2 : 3;

  if (east == 0)
    direction = south == -1 || south > 1 ? 0 : 1;

  return direction << 16 | neighbour;
}

/* Breadth first from the destination: each chip points at its best neighbour that is one step nearer. */
static void
find_paths_to (SpChipGraph *self,
               const SpTargetDraft *stated,
               const SpChipPosition *positions,
               SpChipId to,
               SpChipId *queue)
{
  SpChipId *next = self->next + (gsize) to * self->n_chips;
  guint16 *steps = self->distances + (gsize) to * self->n_chips;
  guint n_queued = 1;

  for (guint chip = 0; chip < self->n_chips; chip++)
    {
      next[chip] = SP_NO_CHIP;
      steps[chip] = SP_NO_PATH;
    }

  queue[0] = to;
  steps[to] = 0;
  for (guint i = 0; i < n_queued; i++)
    {
      SpChipId nearer = queue[i];

      self->diameter = MAX (self->diameter, steps[nearer]);
      for (guint c = self->first_cable[nearer]; c < self->first_cable[nearer + 1]; c++)
        {
          SpChipId chip = self->cables[c].to;

          if (steps[chip] == SP_NO_PATH)
            {
              steps[chip] = steps[nearer] + 1;
              next[chip] = nearer;
              queue[n_queued++] = chip;
            }
          else if (steps[chip] == steps[nearer] + 1
                   && rank_neighbour (stated, positions, chip, nearer)
                          < rank_neighbour (stated, positions, chip, next[chip]))
            next[chip] = nearer;
        }
    }
}

SpChipGraph *
sp_chip_graph_new (const SpTarget *target)
{
  SpChipGraph *self = g_new0 (SpChipGraph, 1);

  self->first_switch = target->stated.n_chips;
  self->n_chips = target->stated.n_chips + target->stated.n_switches;
  self->tours = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free);
  g_mutex_init (&self->lock);

  g_autofree SpChipId *queue = g_new (SpChipId, self->n_chips);
  g_autofree SpChipPosition *positions
      = target->stated.chip_routing == SP_CHIP_ROUTING_DIMENSION ? sp_chip_layout_compute (target) : NULL;

  self->next = g_new (SpChipId, (gsize) self->n_chips * self->n_chips);
  self->distances = g_new (guint16, (gsize) self->n_chips * self->n_chips);
  gather_cables (self, target->stated.chip_links);
  for (guint to = 0; to < self->n_chips; to++)
    find_paths_to (self, &target->stated, positions, (SpChipId) to, queue);

  return self;
}

void
sp_chip_graph_free (SpChipGraph *self)
{
  g_free (self->first_cable);
  g_free (self->cables);
  g_free (self->next);
  g_free (self->distances);
  g_hash_table_unref (self->tours);
  g_mutex_clear (&self->lock);
  g_free (self);
}

SpChipId
sp_chip_graph_next (const SpChipGraph *self, SpChipId from, SpChipId to)
{
  return self->next[(gsize) to * self->n_chips + from];
}

guint
sp_chip_graph_get_distance (const SpChipGraph *self, SpChipId from, SpChipId to)
{
  return self->distances[(gsize) to * self->n_chips + from];
}

gboolean
sp_chip_graph_are_neighbours (const SpChipGraph *self, SpChipId from, SpChipId to)
{
  do
    from = sp_chip_graph_next (self, from, to);
  while (from != SP_NO_CHIP && from >= self->first_switch);

  return from == to;
}

guint
sp_chip_graph_count_chips (const SpChipGraph *self)
{
  return self->n_chips;
}

guint
sp_chip_graph_get_diameter (const SpChipGraph *self)
{
  return self->diameter;
}

const SpCable *
sp_chip_graph_get_cables (const SpChipGraph *self, SpChipId from, SpChipId to, guint *n_cables)
{
  const SpCable *first = self->cables + self->first_cable[from];
  const SpCable *end = self->cables + self->first_cable[from + 1];

  while (first < end && first->to < to)
    first++;

  *n_cables = 0;
  while (first + *n_cables < end && first[*n_cables].to == to)
    (*n_cables)++;

  return first;
}

const SpCable *
sp_chip_graph_get_all_cables (const SpChipGraph *self, SpChipId from, guint *n_cables)
{
  *n_cables = self->first_cable[from + 1] - self->first_cable[from];
  return self->cables + self->first_cable[from];
}

SpTourShape
sp_chip_graph_order_tour (SpChipGraph *self, SpChipId *chips, guint n_chips)
{
  if (n_chips <= 2)
    return SP_TOUR_LINE;

  gsize size = n_chips * sizeof (SpChipId);
  g_autoptr (GBytes) key = g_bytes_new (chips, size);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Tour *tour = g_hash_table_lookup (self->tours, key);

  if (tour == NULL)
    {
      if (g_hash_table_size (self->tours) == MAX_REMEMBERED_TOURS)
        g_hash_table_remove_all (self->tours);

      tour = g_malloc (sizeof (Tour) + size);
      tour->shape = sp_tour_search (self, chips, n_chips, tour->chips);
      g_hash_table_insert (self->tours, g_steal_pointer (&key), tour);
    }

  memcpy (chips, tour->chips, size);
  return tour->shape;
}
