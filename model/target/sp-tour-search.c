/* Two chips are "near" if no two of the set are nearer. A ring or a line of near chips is sought by Pósa's
 * rotations, which solve grids and tori in any numbering; failing that, 2-opt shortens a tour. */

#include "model/target/sp-tour-search.h"

#define NOWHERE G_MAXUINT
#define N_ATTEMPTS 8
#define TURNS_PER_CHIP 24

/* Chips moved by reversals, in all: about a tenth of a second. */
#define MAX_WORK 50000000

/* Here a chip is its index in `chips`. */
typedef struct
{
  const SpChipGraph *graph;
  const SpChipId *chips;
  guint n;
  guint nearest;     /* the distance of near chips */
  guint *first_near; /* for each chip, and one more */
  GArray *near;      /* guint16 */
  guint *path;
  guint length;
  guint *position; /* in the path, or NOWHERE */
  guint *n_free;   /* near chips that are not in the path */
  guint *best;
  guint64 work;
} Search;

static inline guint
distance (const Search *self, guint a, guint b)
{
  return sp_chip_graph_get_distance (self->graph, self->chips[a], self->chips[b]);
}

static inline guint
count_near (const Search *self, guint chip)
{
  return self->first_near[chip + 1] - self->first_near[chip];
}

static inline guint
get_near (const Search *self, guint chip, guint index)
{
  return g_array_index (self->near, guint16, self->first_near[chip] + index);
}

static void
list_near_chips (Search *self)
{
  g_array_set_size (self->near, 0);
  self->nearest = SP_NO_PATH;
  for (guint a = 0; a < self->n; a++)
    for (guint b = 0; b < a; b++)
      self->nearest = MIN (self->nearest, distance (self, b, a));

  for (guint a = 0; a < self->n; a++)
    {
      for (guint b = 0; b < self->n; b++)
        if (distance (self, b, a) == self->nearest)
          g_array_append_vals (self->near, &(guint16){ (guint16) b }, 1);
      self->first_near[a + 1] = self->near->len;
    }
}

/* A distance between the ends of a line of near chips that none can better, or NOWHERE if there is no line.
 * It has two ends, and where the chips can be coloured like a chessboard it takes the colours in turn. */
static guint
bound_gap (const Search *self)
{
  g_autofree int *colours = g_new0 (int, self->n);
  g_autofree guint *queue = g_new0 (guint, self->n);
  gboolean is_chessboard = TRUE;
  guint n_queued = 1;
  guint n_ends = 0;
  int excess = 0;

  colours[0] = 1;
  for (guint i = 0; i < n_queued; i++)
    {
      guint chip = queue[i];

      excess += colours[chip];
      n_ends += count_near (self, chip) == 1;
      for (guint j = 0; j < count_near (self, chip); j++)
        {
          guint other = get_near (self, chip, j);

          is_chessboard = is_chessboard && colours[other] != colours[chip];
          if (colours[other] == 0)
            {
              colours[other] = -colours[chip];
              queue[n_queued++] = other;
            }
        }
    }

  if (n_queued < self->n || n_ends > 2 || (is_chessboard && ABS (excess) > 1))
    return NOWHERE;
  if (n_ends == 2)
    return SP_NO_PATH;

  return n_ends == 1 || (is_chessboard && excess != 0) ? 2 * self->nearest : self->nearest;
}

static void
append (Search *self, guint chip)
{
  self->position[chip] = self->length;
  self->path[self->length++] = chip;
  for (guint i = 0; i < count_near (self, chip); i++)
    self->n_free[get_near (self, chip, i)]--;
}

static void
begin_at (Search *self, guint start)
{
  self->length = 0;
  for (guint chip = 0; chip < self->n; chip++)
    {
      self->position[chip] = NOWHERE;
      self->n_free[chip] = count_near (self, chip);
    }

  append (self, start);
}

/* Takes the chip that is most in danger of being cut off. */
static gboolean
extend (Search *self)
{
  guint end = self->path[self->length - 1];
  guint next = NOWHERE;

  for (guint i = 0; self->n_free[end] > 0 && i < count_near (self, end); i++)
    {
      guint chip = get_near (self, end, i);

      if (self->position[chip] == NOWHERE && (next == NOWHERE || self->n_free[chip] < self->n_free[next]))
        next = chip;
    }

  if (next != NOWHERE)
    append (self, next);
  return next != NOWHERE;
}

static void
reverse (Search *self, guint first, guint last)
{
  for (self->work += last - first + 1; first < last; first++, last--)
    {
      guint chip = self->path[first];

      self->path[first] = self->path[last];
      self->path[last] = chip;
      self->position[self->path[first]] = first;
      self->position[chip] = last;
    }
}

/* Joins the end to a near chip further back, whose successor becomes the end. Of two such ends drawn by lot,
 * it takes the nearer to a chip that is left out, or else to the start. */
static void
turn (Search *self, GRand *rand)
{
  guint end = self->path[self->length - 1];
  guint goal = self->length == self->n ? self->path[0] : 0;
  guint n_near = count_near (self, end);
  guint pivots[2];

  g_assert (n_near > 0);
  while (self->length < self->n && self->position[goal] != NOWHERE)
    goal++;
  for (guint i = 0; i < 2; i++)
    pivots[i] = self->position[get_near (self, end, g_rand_int (rand) % n_near)] + 1;

  guint pivot
      = pivots[distance (self, self->path[pivots[1]], goal) < distance (self, self->path[pivots[0]], goal)];

  /* Its own predecessor changes nothing, so the other end has a turn. */
  reverse (self, pivot == self->length - 1 ? 0 : pivot, self->length - 1);
}

static void
keep_path (Search *self)
{
  memcpy (self->best, self->path, self->n * sizeof (guint));
}

static guint
find_loneliest (const Search *self)
{
  guint loneliest = 0;

  for (guint chip = 1; chip < self->n; chip++)
    if (count_near (self, chip) < count_near (self, loneliest))
      loneliest = chip;

  return loneliest;
}

/* Leaves in `best` the line of near chips whose ends it could bring nearest: at best a ring. FALSE if it
 * finds no line. */
static gboolean
join_near_chips (Search *self)
{
  guint least_gap = bound_gap (self);
  guint gap = distance (self, 0, self->n - 1);

  if (least_gap == NOWHERE)
    return FALSE;

  for (guint chip = 1; chip < self->n; chip++)
    if (distance (self, chip - 1, chip) != self->nearest)
      gap = NOWHERE;

  g_autoptr (GRand) rand = g_rand_new_with_seed (self->n);

  for (guint attempt = 0; attempt < N_ATTEMPTS && gap > least_gap; attempt++)
    {
      begin_at (self, attempt == 0 ? find_loneliest (self) : g_rand_int (rand) % self->n);
      for (guint turns = 0; turns < TURNS_PER_CHIP * self->n && gap > least_gap && self->work < MAX_WORK;
           turns++)
        {
          while (extend (self))
            continue;

          if (self->length == self->n && distance (self, self->path[0], self->path[self->n - 1]) < gap)
            {
              gap = distance (self, self->path[0], self->path[self->n - 1]);
              keep_path (self);
            }
          turn (self, rand);
        }
    }

  return gap != NOWHERE;
}

/* Of two tours over as many cables, the one with less even steps is shorter: a line leaves out the longest,
 * and so chips along one path are taken in their order. */
static inline guint64
weigh (const Search *self, guint a, guint b)
{
  guint64 cables = distance (self, a, b);

  return cables * ((1U << 24) - cables);
}

static guint64
weigh_tour (const Search *self, const guint *tour)
{
  guint64 weight = 0;

  for (guint i = 0; i < self->n; i++)
    weight += weigh (self, tour[i], tour[(i + 1) % self->n]);

  return weight;
}

static void
walk_to_nearest (Search *self, guint start)
{
  begin_at (self, start);
  while (self->length < self->n)
    {
      guint end = self->path[self->length - 1];
      guint next = NOWHERE;

      for (guint chip = 0; chip < self->n; chip++)
        if (self->position[chip] == NOWHERE
            && (next == NOWHERE || distance (self, chip, end) < distance (self, next, end)))
          next = chip;
      append (self, next);
    }
}

static gboolean
uncross (Search *self)
{
  const guint *path = self->path;
  gboolean is_shorter = FALSE;

  for (guint first = 1; first < self->n; first++)
    for (guint last = first + 1; last < self->n; last++)
      {
        guint after = path[(last + 1) % self->n];

        if (weigh (self, path[last], path[first - 1]) + weigh (self, after, path[first])
            < weigh (self, path[first], path[first - 1]) + weigh (self, after, path[last]))
          {
            reverse (self, first, last);
            is_shorter = TRUE;
          }
      }

  self->work += (guint64) self->n * self->n;
  return is_shorter;
}

static void
find_short_tour (Search *self)
{
  guint n_starts = MIN (self->n, N_ATTEMPTS);

  self->work = 0;
  for (guint i = 0; i < n_starts && self->work < MAX_WORK; i++)
    {
      walk_to_nearest (self, i * self->n / n_starts);
      while (uncross (self) && self->work < MAX_WORK)
        continue;
      if (weigh_tour (self, self->path) < weigh_tour (self, self->best))
        keep_path (self);
    }
}

/* The tour is cut at its longest step, if that is longer than all others and not between neighbours. */
static SpTourShape
write_order (const Search *self, SpChipId *order)
{
  gboolean is_clique = TRUE;
  gboolean is_tied = FALSE;
  guint longest = 0;
  guint start = 0;

  for (guint i = 0; i < self->n; i++)
    {
      guint step = distance (self, self->best[(i + self->n - 1) % self->n], self->best[i]);

      is_tied = step == longest || (is_tied && step < longest);
      start = step > longest ? i : start;
      longest = MAX (longest, step);
      for (guint other = 0; is_clique && other < i; other++)
        is_clique = sp_chip_graph_are_neighbours (self->graph, self->chips[other], self->chips[i]);
    }

  for (guint i = 0; i < self->n; i++)
    order[i] = self->chips[self->best[(start + i) % self->n]];

  if (is_clique)
    return SP_TOUR_CLIQUE;

  return is_tied || sp_chip_graph_are_neighbours (self->graph, order[self->n - 1], order[0]) ? SP_TOUR_RING
                                                                                             : SP_TOUR_LINE;
}

/* SplitMix64's finaliser. */
static inline guint64
mix (guint64 value)
{
  value = (value ^ value >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  value = (value ^ value >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return value ^ value >> 31;
}

/* A hash of each chip's distances to all chips of the machine, and of theirs to the set. */
static guint64 *
hash_surroundings (const Search *self)
{
  guint64 *hashes = g_new0 (guint64, self->n);

  for (guint any = 0; any < sp_chip_graph_count_chips (self->graph); any++)
    {
      guint64 bearings = 0;

      for (guint chip = 0; chip < self->n; chip++)
        bearings += mix (sp_chip_graph_get_distance (self->graph, self->chips[chip], (SpChipId) any));
      for (guint chip = 0; chip < self->n; chip++)
        hashes[chip]
            += mix (bearings + sp_chip_graph_get_distance (self->graph, self->chips[chip], (SpChipId) any));
    }

  return hashes;
}

/* The search breaks its ties by the order of the chips, and tours of one length may share cables more or
 * less. In this order, ids decide only between chips that their distances cannot tell apart. */
static void
sort_by_surroundings (const Search *self, SpChipId *sorted)
{
  g_autofree guint64 *hashes = hash_surroundings (self);
  g_autofree guint8 *is_taken = g_new0 (guint8, self->n);

  for (guint i = 0; i < self->n; i++)
    {
      guint next = NOWHERE;

      for (guint chip = 0; chip < self->n; chip++)
        if (!is_taken[chip] && (next == NOWHERE || hashes[chip] < hashes[next]))
          next = chip;

      is_taken[next] = TRUE;
      sorted[i] = self->chips[next];
      for (guint chip = 0; chip < self->n; chip++)
        hashes[chip] = mix (hashes[chip] + distance (self, chip, next));
    }
}

SpTourShape
sp_tour_search (const SpChipGraph *graph, const SpChipId *chips, guint n_chips, SpChipId *order)
{
  g_autofree guint *first_near = g_new0 (guint, n_chips + 1);
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_autofree guint *path = g_new0 (guint, n_chips);
  g_autofree guint *position = g_new0 (guint, n_chips);
  g_autofree guint *n_free = g_new0 (guint, n_chips);
  g_autofree guint *best = g_new0 (guint, n_chips);
  Search search = { graph, chips, n_chips, 0, first_near, near, path, 0, position, n_free, best };

  g_assert (n_chips > 2);
  for (guint i = 0; i < n_chips; i++)
    best[i] = i;

  list_near_chips (&search);
  if (search.nearest == 1 && join_near_chips (&search))
    return write_order (&search, order);

  g_autofree SpChipId *sorted = g_new0 (SpChipId, n_chips);

  sort_by_surroundings (&search, sorted);
  search.chips = sorted;
  list_near_chips (&search);
  if (search.nearest == 1 || !join_near_chips (&search))
    find_short_tour (&search);

  return write_order (&search, order);
}
