#include "model/generators/sp-crew.h"

#include <math.h>

#include "model/route/sp-links.h"

#define MAX_CREW 512

/* Finding the ways for a rectangle takes this many routes or so, over all rectangles that are tried. */
#define ROUTE_BUDGET 50000

/* A smaller crew must promise this much more, as it computes for longer. */
#define WORTHWHILE_GAIN 1.05

struct _SpSeats
{
  const SpTarget *target;
  SpChipId chip;   /* the one whose routes decide */
  guint8 *is_free; /* row by row */
  SpRoute *route;
  guint *n_feeds; /* by resource; all 0 between calls */
};

/* Less is better, in this order. */
typedef struct
{
  guint sharing; /* the most feeds on one link or port */
  guint hops;
} Score;

typedef struct
{
  SpCrew crew;
  guint distance;
} Candidate;

SpSeats *
sp_seats_new (const SpTarget *target, const SpChipId *chips, guint n_chips)
{
  SpSeats *self = g_new (SpSeats, 1);
  guint n_sites = target->mesh_width * target->mesh_height;

  *self = (SpSeats){ target, chips[0], g_new (guint8, n_sites), sp_route_new (),
                     g_new0 (guint, target->resources.count) };
  memset (self->is_free, TRUE, n_sites);
  for (guint chip = 0; chip < n_chips; chip++)
    for (guint i = 0; i < n_sites; i++)
      {
        SpSite site = sp_target_site_at (target, chips[chip] * n_sites + i);

        self->is_free[i] &= sp_target_is_available (target, site) && !sp_target_is_dispatch (target, site);
      }

  return self;
}

void
sp_seats_free (SpSeats *self)
{
  g_free (self->is_free);
  sp_route_free (self->route);
  g_free (self->n_feeds);
  g_free (self);
}

guint
sp_seats_count_free (const SpSeats *self)
{
  guint count = 0;

  for (guint i = 0; i < self->target->mesh_width * self->target->mesh_height; i++)
    count += self->is_free[i];

  return count;
}

static gboolean
has_placed_banks (const SpTarget *target)
{
  return target->is_routed && target->stated.bank_ports->len > 0;
}

/* The bytes a cycle that one task takes in, when @sharing tasks read by its busiest link or memory port. */
static double
estimate_intake (const SpTarget *target, guint sharing, double cycles_per_byte)
{
  const SpRates *rates = &target->stated.rates;
  double rate = rates->port_bytes_per_cycle;
  double way = rates->link_bytes_per_cycle;

  if (rates->memory_port_bytes_per_cycle > 0)
    way = MIN (way, rates->memory_port_bytes_per_cycle);

  /* Sites that need not be near anything are cheap, so there is room to spare for activations. */
  rate = has_placed_banks (target) ? MIN (rate, way / MAX (sharing, 1)) : rate / 2;
  return 1 / MAX (1 / rate, cycles_per_byte);
}

/* How many tasks it takes to keep all banks busy. */
static guint
count_needed (const SpTarget *target, double cycles_per_byte)
{
  double intake = estimate_intake (target, 1, cycles_per_byte);
  double each_bank = 1;

  for (guint i = 0; i < target->stated.banks->len; i++)
    each_bank = MAX (each_bank, ceil (sp_target_get_bank (target, i)->bytes_per_cycle / intake));

  return (guint) MIN (each_bank * target->stated.banks->len, MAX_CREW);
}

static guint8 *
get_seat (const SpSeats *self, SpCrew crew, guint index)
{
  return &self->is_free[sp_target_site_index (self->target, sp_crew_get_site (crew, index, 0))];
}

static gboolean
is_free (const SpSeats *self, SpCrew crew)
{
  for (guint i = 0; i < sp_crew_get_size (crew); i++)
    if (!*get_seat (self, crew, i))
      return FALSE;

  return TRUE;
}

static gboolean
is_better (Score a, Score b)
{
  return a.sharing != b.sharing ? a.sharing < b.sharing : a.hops < b.hops;
}

/* Leaves the way in the route. */
static Score
try_feed (SpSeats *self, SpFeed feed, SpSite site)
{
  const SpTarget *target = self->target;
  guint port = sp_target_get_bank (target, feed.memory.index)->first_port + feed.memory.port;
  SpCopy copy
      = { target, 1, 1, site.chip, feed.noc, TRUE, sp_target_get_bank_port (target, port), SP_NO_RESOURCE };
  Score score = { 0 };

  self->route->n_runs = 0;
  score.hops = sp_links_load_route (self->route, &copy, sp_target_router_of (target, site));
  sp_route_load (self->route, sp_resource_memory_port (target, site.chip, port, feed.noc), 1, 1);
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      score.sharing = MAX (score.sharing, self->n_feeds[resource] + 1U);

  return score;
}

static void
count_feed (SpSeats *self, SpFeed feed, SpSite site, int change)
{
  if (sp_target_get_bank (self->target, feed.memory.index)->n_ports == 0)
    return;

  try_feed (self, feed, site);
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      self->n_feeds[resource] += change;
}

/* Gives @bank the task without a feed that it has the best way to. */
static Score
add_feed (SpSeats *self, SpCrew crew, SpChipId chip, guint bank, SpFeed *feeds)
{
  guint n_nocs = sp_target_n_nocs (self->target);
  guint n_ways = sp_target_get_bank (self->target, bank)->n_ports * n_nocs;
  Score best = { G_MAXUINT };
  SpFeed best_feed = { 0 };
  guint best_task = 0;

  for (guint task = 0; task < sp_crew_get_size (crew); task++)
    for (guint way = 0; sp_endpoint_is_interleaved (feeds[task].memory) && way < MAX (n_ways, 1); way++)
      {
        SpFeed feed
            = { sp_endpoint_memory (bank, (guint8) (way / n_nocs), SP_LOCAL_CHIP), (guint8) (way % n_nocs) };
        Score score = n_ways > 0 ? try_feed (self, feed, sp_crew_get_site (crew, task, chip)) : (Score){ 0 };

        if (is_better (score, best))
          {
            best = score;
            best_feed = feed;
            best_task = task;
          }
      }

  feeds[best_task] = best_feed;
  count_feed (self, best_feed, sp_crew_get_site (crew, best_task, chip), 1);
  return best;
}

/* Fewer tasks than banks each read from all. */
static Score
choose_feeds (SpSeats *self, SpCrew crew, SpChipId chip, SpFeed *feeds)
{
  guint n_banks = self->target->stated.banks->len;
  guint size = sp_crew_get_size (crew);
  gboolean is_placed = has_placed_banks (self->target);
  Score whole = { 0 };

  for (guint i = 0; i < size; i++)
    feeds[i] = (SpFeed){ sp_endpoint_memory (size < n_banks || is_placed ? SP_ALL_BANKS : i % n_banks, 0,
                                             SP_LOCAL_CHIP) };
  if (size < n_banks || !is_placed)
    return whole;

  for (guint i = 0; i < size; i++)
    {
      Score score = add_feed (self, crew, chip, i % n_banks, feeds);

      whole = (Score){ MAX (whole.sharing, score.sharing), whole.hops + score.hops };
    }

  for (guint i = 0; i < size; i++)
    count_feed (self, feeds[i], sp_crew_get_site (crew, i, chip), -1);
  return whole;
}

SpFeed *
sp_seats_choose_feeds (SpSeats *self, SpCrew crew, SpChipId chip)
{
  SpFeed *feeds = g_new0 (SpFeed, sp_crew_get_size (crew));

  choose_feeds (self, crew, chip, feeds);
  return feeds;
}

/* From the ports of the banks to two corners. If they are nowhere, the squarest is the nearest. */
static guint
measure_distance (const SpSeats *self, SpCrew crew)
{
  const SpTarget *target = self->target;
  guint distance = crew.width + crew.height;

  for (guint i = 0; target->is_routed && i < 2 * target->stated.bank_ports->len; i++)
    {
      SpRouter port = sp_target_get_bank_port (target, i / 2);
      SpRouter corner = sp_target_router_of (
          target, sp_crew_get_site (crew, i % 2 * (sp_crew_get_size (crew) - 1), self->chip));

      distance += MIN (sp_target_count_hops (target, port, corner, 0),
                       sp_target_count_hops (target, port, corner, 1));
    }

  return distance;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return (int) ((const Candidate *) a)->distance - (int) ((const Candidate *) b)->distance;
}

static void
list_places (const SpSeats *self, guint width, guint height, GArray *candidates)
{
  for (SpCrew crew = { 0, 0, width, height }; crew.y + height <= self->target->mesh_height; crew.y++)
    for (crew.x = 0; crew.x + width <= self->target->mesh_width; crew.x++)
      if (is_free (self, crew))
        {
          g_array_append_vals (candidates, &(Candidate){ crew, measure_distance (self, crew) }, 1);
          if (!has_placed_banks (self->target))
            return;
        }
}

/* The best rectangle of @size sites, or FALSE if none is free. */
static gboolean
find_best (SpSeats *self, guint size, SpCrew *chosen, Score *best)
{
  guint n_routes
      = size * size * MAX (self->target->stated.bank_ports->len / self->target->stated.banks->len, 1);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree SpFeed *feeds = g_new0 (SpFeed, size);

  for (guint width = 1; width <= size; width++)
    if (size % width == 0)
      list_places (self, width, size / width, candidates);

  *best = (Score){ G_MAXUINT };
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < MIN (MAX (ROUTE_BUDGET / n_routes, 1), candidates->len); i++)
    {
      SpCrew crew = g_array_index (candidates, Candidate, i).crew;
      Score score = choose_feeds (self, crew, self->chip, feeds);

      if (is_better (score, *best))
        {
          *best = score;
          *chosen = crew;
        }
    }

  return candidates->len > 0;
}

gboolean
sp_seats_take_crew (SpSeats *self, guint most, double cycles_per_byte, SpCrew *crew)
{
  guint n_banks = self->target->stated.banks->len;
  double unhindered = estimate_intake (self->target, 1, cycles_per_byte);
  double best = 0;

  /* Fewer tasks can read faster, if they keep out of each other's way. */
  for (guint size = MIN (count_needed (self->target, cycles_per_byte), most);
       size > 0 && (best == 0 || size >= n_banks) && size * unhindered > best; size--)
    {
      SpCrew found = { 0 };
      Score score;

      if ((size > n_banks && size % n_banks != 0) || !find_best (self, size, &found, &score))
        continue;

      double intake = size * estimate_intake (self->target, score.sharing, cycles_per_byte);

      if (intake > best * WORTHWHILE_GAIN)
        {
          best = intake;
          *crew = found;
        }

      /* Large crews are slow to try, and those of nearly one size are much alike. */
      size -= size / 9;
    }

  for (guint i = 0; best > 0 && i < sp_crew_get_size (*crew); i++)
    *get_seat (self, *crew, i) = FALSE;
  return best > 0;
}

gboolean
sp_seats_take_beside (SpSeats *self, SpCrew crew, SpCrew *single)
{
  SpSite first = sp_crew_get_site (crew, 0, 0);
  guint least = G_MAXUINT;

  for (guint i = 0; i < self->target->mesh_width * self->target->mesh_height; i++)
    {
      SpSite site = sp_target_site_at (self->target, i);

      if (self->is_free[i] && sp_site_distance (site, first) < least)
        {
          least = sp_site_distance (site, first);
          *single = (SpCrew){ site.x, site.y, 1, 1 };
        }
    }

  if (least != G_MAXUINT)
    *get_seat (self, *single, 0) = FALSE;
  return least != G_MAXUINT;
}
