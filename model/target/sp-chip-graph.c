#include "model/target/sp-chip-graph.h"

struct _SpChipGraph
{
  guint n_chips;
  guint diameter;
  guint *first_cable; /* for each chip, and one more */
  SpCable *cables;    /* of each chip by neighbour, then in the order listed */
  SpChipId *next;     /* [to * n_chips + from] */
};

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
    self->first_cable[g_array_index (links, SpChipLink, i / 2).chips[i % 2] + 1]++;
  for (guint chip = 0; chip < self->n_chips; chip++)
    self->first_cable[chip + 1] += self->first_cable[chip];

  for (guint i = 0; i < 2 * links->len; i++)
    {
      const SpChipId *ends = g_array_index (links, SpChipLink, i / 2).chips;
      guint8 side = i % 2;

      self->cables[self->first_cable[ends[side]] + filled[ends[side]]++]
          = (SpCable){ ends[1 - side], side, i / 2 };
    }

  for (guint chip = 0; chip < self->n_chips; chip++)
    qsort (self->cables + self->first_cable[chip], filled[chip], sizeof (SpCable), compare_cables);
}

/* Breadth first from the destination: each chip points at its lowest neighbour that is one step nearer. */
static void
find_paths_to (SpChipGraph *self, SpChipId to, SpChipId *queue, guint *steps)
{
  SpChipId *next = self->next + (gsize) to * self->n_chips;
  guint n_queued = 1;

  for (guint chip = 0; chip < self->n_chips; chip++)
    {
      next[chip] = SP_NO_CHIP;
      steps[chip] = G_MAXUINT;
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

          if (steps[chip] == G_MAXUINT)
            {
              steps[chip] = steps[nearer] + 1;
              queue[n_queued++] = chip;
            }
          if (steps[chip] == steps[nearer] + 1)
            next[chip] = MIN (next[chip], nearer);
        }
    }
}

SpChipGraph *
sp_chip_graph_new (const SpTarget *target)
{
  SpChipGraph *self = g_new0 (SpChipGraph, 1);

  self->n_chips = target->stated.n_chips + target->stated.n_switches;

  g_autofree SpChipId *queue = g_new (SpChipId, self->n_chips);
  g_autofree guint *steps = g_new (guint, self->n_chips);

  self->next = g_new (SpChipId, (gsize) self->n_chips * self->n_chips);
  gather_cables (self, target->stated.chip_links);
  for (guint to = 0; to < self->n_chips; to++)
    find_paths_to (self, (SpChipId) to, queue, steps);

  return self;
}

void
sp_chip_graph_free (SpChipGraph *self)
{
  g_free (self->first_cable);
  g_free (self->cables);
  g_free (self->next);
  g_free (self);
}

SpChipId
sp_chip_graph_next (const SpChipGraph *self, SpChipId from, SpChipId to)
{
  return self->next[(gsize) to * self->n_chips + from];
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
