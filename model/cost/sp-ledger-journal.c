/* How a ledger changes: counts, proposals, commits and reverts. */

#include "model/cost/sp-ledger-private.h"

/* Calls an inline function with the number of lanes as a constant, its last argument. */
#define WITH_LANES(self, function, ...)                                                                      \
  switch ((self)->n_lanes)                                                                                   \
    {                                                                                                        \
    case 1:                                                                                                  \
      function (__VA_ARGS__, 1);                                                                             \
      break;                                                                                                 \
    case 2:                                                                                                  \
      function (__VA_ARGS__, 2);                                                                             \
      break;                                                                                                 \
    case 1 + SP_N_SLICES:                                                                                    \
      function (__VA_ARGS__, 1 + SP_N_SLICES);                                                               \
      break;                                                                                                 \
    default:                                                                                                 \
      function (__VA_ARGS__, SP_N_LANES);                                                                    \
    }

/* Adds @changes, modulo 2^64, to the loads of an entry's run. @raised, if not NULL, follows the largest
 * results. Inlined, like its callers, so that the number of lanes is a constant in these loops. */
G_ALWAYS_INLINE static inline void
apply (SpLedger *self, const SpJournalEntry *entry, const guint64 *changes, guint n_lanes, guint64 *raised)
{
  guint64 *layer = sp_ledger_get_layer (self, entry->layer);
  guint64 *loads = layer + entry->first;
  guint64 *others = layer + self->target->resources.count + (gsize) entry->first * (n_lanes - 1);
  guint64 largest[SP_N_LANES] = { 0 };
  gsize count = entry->count;

  for (gsize i = 0; i < count; i++)
    for (guint lane = 0; lane < n_lanes; lane++)
      {
        guint64 *load = lane == 0 ? &loads[i] : &others[i * (n_lanes - 1) + lane - 1];

        *load += changes[lane];
        largest[lane] = MAX (largest[lane], *load);
      }

  for (guint lane = 0; raised != NULL && lane < n_lanes; lane++)
    raised[lane] = MAX (raised[lane], largest[lane]);
}

G_ALWAYS_INLINE static inline void
split_into_lanes (const SpRun *run, const SpSliceShares *shares, guint64 *lanes, guint n_lanes)
{
  guint first_slice = n_lanes > SP_N_SLICES ? n_lanes - SP_N_SLICES : n_lanes;

  lanes[first_slice - 1] = run->wire;
  lanes[0] = run->bytes;
  for (guint lane = first_slice; lane < n_lanes; lane++)
    {
      guint64 share = shares != NULL ? shares->of[lane - first_slice] : SP_WHOLE_SHARE / SP_N_SLICES;

      lanes[lane] = run->wire / SP_WHOLE_SHARE * share + run->wire % SP_WHOLE_SHARE * share / SP_WHOLE_SHARE;
    }
}

/* The flows of a task share its ports and the way to a cable, and a swap puts back much of what it takes
 * out; so equal runs share an entry, when they are found at the first look. */
G_ALWAYS_INLINE static inline SpJournalEntry *
find_entry (SpLedger *self, guint layer, const SpRun *run, guint n_lanes)
{
  guint32 *recent
      = &self->recent[(run->first + 977 * run->count + 31 * layer) * 2654435761U >> (32 - SP_RECENT_BITS)];
  SpJournalEntry *entry = &self->journal[MIN (*recent, self->n_entries)];

  if (*recent < self->n_entries && entry->first == run->first && entry->count == run->count
      && entry->layer == layer)
    return entry;

  *recent = self->n_entries++;
  entry = &self->journal[*recent];
  entry->first = run->first;
  entry->count = run->count;
  entry->layer = layer;
  memset (entry->removed, 0, n_lanes * sizeof (guint64));
  memset (entry->added, 0, n_lanes * sizeof (guint64));
  return entry;
}

G_ALWAYS_INLINE static inline void
post_runs (SpLedger *self,
           guint layer,
           const SpRoute *route,
           const SpSliceShares *shares,
           gboolean adds,
           guint n_lanes)
{
  guint64 bytes[SP_N_LANES] = { 0 };

  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    {
      if (run == route->runs || run->bytes != run[-1].bytes || run->wire != run[-1].wire)
        split_into_lanes (run, shares, bytes, n_lanes);

      SpJournalEntry *entry = find_entry (self, layer, run, n_lanes);

      for (guint lane = 0; lane < n_lanes; lane++)
        (adds ? entry->added : entry->removed)[lane] += bytes[lane];
    }
}

G_ALWAYS_INLINE static inline void
add_at (guint64 *restrict loads,
        guint64 *restrict others,
        gsize resource,
        const guint64 *changes,
        int sign,
        guint n_lanes)
{
  loads[resource] += sign * changes[0];
  for (guint lane = 1; lane < n_lanes; lane++)
    others[resource * (n_lanes - 1) + lane - 1] += sign * changes[lane];
}

/* During a count each load is held as its difference from the one before, so a run of any length is two sums.
 */
G_ALWAYS_INLINE static inline void
count_runs (SpLedger *self, guint layer, const SpRoute *route, const SpSliceShares *shares, guint n_lanes)
{
  guint32 n_resources = self->target->resources.count;
  guint64 *loads = sp_ledger_get_layer (self, layer);
  guint64 bytes[SP_N_LANES] = { 0 };
  const SpRun *end = route->runs + route->n_runs;

  for (const SpRun *run = route->runs; run < end; run++)
    {
      gsize first = run->first;
      gsize past = first + run->count;

      if (n_lanes <= 2 || run == route->runs || run->bytes != run[-1].bytes || run->wire != run[-1].wire)
        split_into_lanes (run, shares, bytes, n_lanes);

      add_at (loads, loads + n_resources, first, bytes, 1, n_lanes);
      if (G_LIKELY (past < n_resources))
        add_at (loads, loads + n_resources, past, bytes, -1, n_lanes);
    }
}

G_ALWAYS_INLINE static inline void
sum_differences (SpLedger *self, guint layer, guint n_lanes)
{
  gsize n_resources = self->target->resources.count;
  guint64 *loads = sp_ledger_get_layer (self, layer);
  guint64 sums[SP_N_LANES] = { 0 };

  for (gsize resource = 0; resource < n_resources; resource++)
    for (guint lane = 0; lane < n_lanes; lane++)
      {
        guint64 *load
            = lane == 0 ? &loads[resource] : &loads[n_resources + resource * (n_lanes - 1) + lane - 1];

        sums[lane] += *load;
        *load = sums[lane];
      }
}

static inline void
count (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares)
{
  WITH_LANES (self, count_runs, self, phase, route, shares);
  if (self->n_layers > 1)
    WITH_LANES (self, count_runs, self, self->n_layers - 1, route, NULL);
}

G_ALWAYS_INLINE static inline void
post (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares, gboolean adds)
{
  if (self->n_entries + 2 * route->n_runs > self->journal_capacity)
    {
      self->journal_capacity = 2 * (self->n_entries + 2 * route->n_runs);
      self->journal = g_renew (SpJournalEntry, self->journal, self->journal_capacity);
    }

  WITH_LANES (self, post_runs, self, phase, route, shares, adds);

  /* Nothing reads the slices of the sum. */
  if (self->n_layers > 1)
    WITH_LANES (self, post_runs, self, self->n_layers - 1, route, NULL, adds);
}

void
sp_ledger_remove (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares)
{
  post (self, phase, route, shares, FALSE);
}

void
sp_ledger_add (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares)
{
  if (self->is_counting)
    count (self, phase, route, shares);
  else
    post (self, phase, route, shares, TRUE);
}

static inline SpTally *
touch_tally (SpLedger *self, SpJournalEntry *entry)
{
  entry->class = 0;
  while (entry->first >= self->classes[entry->class].end)
    entry->class ++;

  guint32 index = entry->layer * self->n_classes + entry->class;

  if (self->tallies[index].n_entries++ == 0)
    self->touched[self->n_touched++] = index;

  return &self->tallies[index];
}

/* All that falls goes first, so that a load which rises is never seen above its final value. */
G_ALWAYS_INLINE static inline void
apply_journal (SpLedger *self, guint n_lanes)
{
  for (guint i = 0; i < self->n_entries; i++)
    {
      SpJournalEntry *entry = &self->journal[i];
      guint64 changes[SP_N_LANES];
      guint64 any = 0;

      for (guint lane = 0; lane < n_lanes; lane++)
        {
          guint64 common = MIN (entry->removed[lane], entry->added[lane]);

          entry->removed[lane] -= common;
          entry->added[lane] -= common;
          changes[lane] = -entry->removed[lane];
          any |= changes[lane];
        }

      if (any != 0)
        apply (self, entry, changes, n_lanes, NULL);
    }

  for (guint i = 0; i < self->n_entries; i++)
    {
      SpJournalEntry *entry = &self->journal[i];
      SpTally *tally = touch_tally (self, entry);
      guint64 changes[SP_N_LANES];
      guint64 any = 0;

      for (guint lane = 0; lane < n_lanes; lane++)
        {
          changes[lane] = entry->added[lane];
          any |= changes[lane];
        }

      if (any != 0)
        apply (self, entry, changes, n_lanes, tally->raised);
    }
}

G_ALWAYS_INLINE static inline void
undo_journal (SpLedger *self, guint n_lanes)
{
  for (guint i = 0; i < self->n_entries; i++)
    {
      const SpJournalEntry *entry = &self->journal[i];
      guint64 changes[SP_N_LANES];
      guint64 any = 0;

      for (guint lane = 0; lane < n_lanes; lane++)
        {
          changes[lane] = entry->removed[lane] - entry->added[lane];
          any |= changes[lane];
        }

      if (any != 0)
        apply (self, entry, changes, n_lanes, NULL);
    }
}

void
sp_ledger_settle (SpLedger *self)
{
  WITH_LANES (self, apply_journal, self);

  for (guint i = 0; i < self->n_touched; i++)
    {
      SpTally *tally = &self->tallies[self->touched[i]];
      const SpLoadClass *class = &self->classes[self->touched[i] % self->n_classes];
      const guint64 *layer = sp_ledger_get_layer (self, self->touched[i] / self->n_classes);

      for (guint lane = 0; lane < self->n_lanes; lane++)
        tally->peak[lane] = sp_peaks_find (&class->peaks[lane], layer, tally->raised[lane]);
    }
}

static void
update_bounds (SpLedger *self, guint layer, const SpLoadClass *class, guint32 first, guint32 count)
{
  for (guint lane = 0; lane < self->n_lanes; lane++)
    sp_peaks_update (&class->peaks[lane], sp_ledger_get_layer (self, layer), first - class->first, count);
}

/* Ends a proposal, whose loads the bounds must by now describe. */
static void
close_journal (SpLedger *self)
{
  for (guint i = 0; i < self->n_touched; i++)
    {
      SpTally *tally = &self->tallies[self->touched[i]];
      const SpLoadClass *class = &self->classes[self->touched[i] % self->n_classes];

      *tally = (SpTally){ 0 };
      for (guint lane = 0; lane < self->n_lanes; lane++)
        tally->peak[lane] = sp_peaks_get_root (
            &class->peaks[lane], sp_ledger_get_layer (self, self->touched[i] / self->n_classes));
    }

  self->n_touched = 0;
  self->n_entries = 0;
}

/* Whether it is quicker to rebuild a class's bounds than to follow its entries. */
static gboolean
is_mostly_changed (const SpLedger *self, guint32 tally)
{
  const SpLoadClass *class = &self->classes[tally % self->n_classes];

  return self->tallies[tally].n_entries >= (class->end - class->first) / 32;
}

void
sp_ledger_commit (SpLedger *self)
{
  for (guint i = 0; i < self->n_entries; i++)
    {
      const SpJournalEntry *entry = &self->journal[i];

      if (!is_mostly_changed (self, entry->layer * self->n_classes + entry->class))
        update_bounds (self, entry->layer, &self->classes[entry->class], entry->first, entry->count);
    }

  for (guint i = 0; i < self->n_touched; i++)
    {
      const SpLoadClass *class = &self->classes[self->touched[i] % self->n_classes];

      if (is_mostly_changed (self, self->touched[i]))
        update_bounds (self, self->touched[i] / self->n_classes, class, class->first,
                       class->end - class->first);
    }

  close_journal (self);
}

void
sp_ledger_revert (SpLedger *self)
{
  WITH_LANES (self, undo_journal, self);

  close_journal (self);
}

void
sp_ledger_begin_count (SpLedger *self)
{
  gsize size = self->n_layers * self->layer_size;

  /* Fresh memory is zero without being touched, which spares the pages of an idle machine. */
  if (self->layers == NULL)
    self->layers = g_new0 (guint64, size);
  else
    memset (self->layers, 0, size * sizeof (guint64));

  self->is_counting = TRUE;
}

void
sp_ledger_end_count (SpLedger *self)
{
  g_assert (self->n_classes > 0);

  for (guint layer = 0; layer < self->n_layers; layer++)
    WITH_LANES (self, sum_differences, self, layer);

  for (guint32 i = 0; i < sp_ledger_count_tallies (self); i++)
    {
      self->tallies[i].n_entries = G_MAXUINT;
      self->touched[self->n_touched++] = i;
    }

  self->is_counting = FALSE;
  sp_ledger_commit (self);
}
