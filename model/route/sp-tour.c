#include "model/route/sp-tour.h"

#include "model/route/sp-chip-router.h"

static int
compare_in_rows (gconstpointer a, gconstpointer b)
{
  const SpMember *left = a;
  const SpMember *right = b;

  if (left->site.chip != right->site.chip)
    return left->site.chip - right->site.chip;
  if (left->site.y != right->site.y)
    return left->site.y - right->site.y;

  return left->site.x != right->site.x ? left->site.x - right->site.x
                                       : (int) left->index - (int) right->index;
}

static void
gather_members (SpTour *self, const SpPlacement *placement, const SpCollective *collective)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, collective->members);

  self->members = g_new (SpMember, collective->members.count + 1);
  for (guint32 i = 0; i < collective->members.count; i++)
    if (sp_target_has_site (placement->target, placement->sites[tasks[i]]))
      self->members[self->n_members++] = (SpMember){ placement->sites[tasks[i]], i };

  qsort (self->members, self->n_members, sizeof (SpMember), compare_in_rows);
}

static void
reverse_members (SpMember *first, SpMember *last)
{
  for (; first < last; first++, last--)
    {
      SpMember member = *first;

      *first = *last;
      *last = member;
    }
}

/* Of the members from @first on that share its chip. */
static SpStop
make_stop (SpMember *first, const SpMember *end)
{
  SpStop stop = { first, 0, first };
  gboolean is_backwards = FALSE;
  SpMember *next = first;

  for (SpMember *row = first; row < end && row->site.chip == first->site.chip; row = next)
    {
      while (next < end && next->site.chip == row->site.chip && next->site.y == row->site.y)
        next++;
      if (is_backwards)
        reverse_members (row, next - 1);
      is_backwards = !is_backwards;
    }

  stop.n_members = (guint) (next - first);
  for (const SpMember *member = first; member < next; member++)
    if (member->index < stop.leader->index)
      stop.leader = member;

  return stop;
}

/* The cycles that @bytes take from one chip to another, by the cables alone. */
static double
time_step (const SpTarget *target, SpChipId from, SpChipId to, guint links, double bytes)
{
  double latency = 0;
  double longest = 0;

  for (SpChipId next; (next = sp_chip_graph_next (target->chip_graph, from, to)) != SP_NO_CHIP; from = next)
    {
      guint n_cables;
      const SpCable *cables = sp_chip_graph_get_cables (target->chip_graph, from, next, &n_cables);

      if (target->stated.chip_routing != SP_CHIP_ROUTING_BALANCED)
        n_cables = CLAMP (links, 1, n_cables);
      for (guint i = 0; i < n_cables; i++)
        longest = MAX (longest, bytes / n_cables / sp_cable_get_link (&cables[i], target)->bytes_per_cycle);
      latency += sp_cable_get_link (cables, target)->latency_cycles;
    }

  return longest + latency;
}

/* What a line would carry over its busiest cable, in one pass. */
static double
estimate_line_bytes (const SpTour *self, const SpCollective *collective)
{
  if (collective->kind == SP_COLLECTIVE_ALL_TO_ALL)
    return (double) collective->bytes * self->n_members / 4;

  return (double) collective->bytes * (self->n_stops - 1) / self->n_stops;
}

/* For @chips that can form a ring. A line leaves out the slowest step, and a ring halves the bytes of all.
 * Returns where the tour starts: after that step, and at @start if no step is slower than the one before it.
 */
static guint
choose_ring_or_line (SpTour *self,
                     const SpTarget *target,
                     const SpCollective *collective,
                     const SpChipId *chips,
                     guint start)
{
  double bytes = estimate_line_bytes (self, collective);
  guint n = self->n_stops;
  guint cut = start;
  double slowest = 0;
  double by_line = 0;

  for (guint i = start; i < start + n; i++)
    {
      double cycles = time_step (target, chips[(i + n - 1) % n], chips[i % n], collective->links, bytes);

      by_line = MAX (by_line, MIN (cycles, slowest));
      cut = cycles > slowest ? i % n : cut;
      slowest = MAX (slowest, cycles);
    }

  self->is_ring = collective->topology == SP_BY_RING
                  || (collective->topology == SP_BY_QUICKER
                      && time_step (target, chips[(cut + n - 1) % n], chips[cut], collective->links,
                                    bytes / 2 * (1 + target->stated.rates.collective_ring_slowdown))
                             <= by_line);
  return cut;
}

static guint
find_chip (const SpChipId *chips, SpChipId chip)
{
  guint index = 0;

  while (chips[index] != chip)
    index++;

  return index;
}

static int
compare_chip_with_stop (gconstpointer chip, gconstpointer stop)
{
  return *(const SpChipId *) chip - ((const SpStop *) stop)->leader->site.chip;
}

/* The stops ascend by chip until now. */
static void
order_stops (SpTour *self, const SpTarget *target, const SpCollective *collective)
{
  guint n = self->n_stops;
  g_autofree SpStop *ascending = g_memdup2 (self->stops, n * sizeof (SpStop));
  g_autofree SpChipId *chips = g_new0 (SpChipId, n);
  const SpMember *root = ascending[0].leader;
  guint start = 0;
  guint stride = 1;

  for (guint i = 0; i < n; i++)
    {
      chips[i] = ascending[i].leader->site.chip;
      root = ascending[i].leader->index < root->index ? ascending[i].leader : root;
    }

  SpTourShape shape = sp_chip_graph_order_tour (target->chip_graph, chips, n);

  if (collective->kind == SP_COLLECTIVE_STAGE)
    {
      /* It always goes round, one way: from the lowest chip to the lower of its two neighbours. */
      self->is_ring = TRUE;
      start = find_chip (chips, ascending[0].leader->site.chip);
      stride = chips[(start + 1) % n] <= chips[(start + n - 1) % n] ? 1 : n - 1;
    }
  else if (shape != SP_TOUR_LINE)
    start = choose_ring_or_line (self, target, collective, chips, find_chip (chips, root->site.chip));

  self->is_direct = shape == SP_TOUR_CLIQUE && collective->kind == SP_COLLECTIVE_ALL_TO_ALL
                    && collective->topology == SP_BY_QUICKER && n <= SP_MAX_DIRECT;

  for (guint i = 0, n_before = 0; i < n; n_before += self->stops[i++].n_members)
    {
      self->stops[i] = *(const SpStop *) bsearch (&chips[(start + i * stride) % n], ascending, n,
                                                  sizeof (SpStop), compare_chip_with_stop);
      self->stops[i].n_before = n_before;
      self->root = self->stops[i].leader == root ? i : self->root;
    }
}

void
sp_tour_init (SpTour *self, const SpPlacement *placement, const SpCollective *collective)
{
  guint n_stops = 0;

  *self = (SpTour){ 0 };
  gather_members (self, placement, collective);

  self->stops = g_new0 (SpStop, MIN (self->n_members, placement->target->stated.n_chips) + 1);
  for (guint first = 0; first < self->n_members; first += self->stops[n_stops++].n_members)
    self->stops[n_stops] = make_stop (self->members + first, self->members + self->n_members);
  self->n_stops = n_stops;

  if (self->n_stops > 1)
    order_stops (self, placement->target, collective);
}

void
sp_tour_clear (SpTour *self)
{
  g_free (self->members);
  g_free (self->stops);
}

GArray *
sp_tour_list_leaders (const SpPlacement *placement, const SpCollective *collective, gboolean *is_ring)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, collective->members);
  GArray *leaders = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_auto (SpTour) tour = { 0 };

  sp_tour_init (&tour, placement, collective);
  for (guint i = 0; i < tour.n_stops; i++)
    g_array_append_val (leaders, tasks[tour.stops[i].leader->index]);

  *is_ring = tour.is_ring;
  return leaders;
}
