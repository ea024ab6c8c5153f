#include "model/cost/sp-ledger.h"
#include "model/cost/sp-peaks.h"

/* Lane 0 is the whole load; the others are its slices. */
#define N_LANES (1 + SP_N_SLICES)

/* Adjacent resources of one kind and rate, so that the one with the most bytes is the busiest. */
typedef struct
{
  guint32 first;
  guint32 end;
  double rate;
  SpPeaks peaks[N_LANES];
} Class;

/* One class in one layer. */
typedef struct
{
  guint64 peak[N_LANES];
  guint64 raised[N_LANES]; /* the largest load that the open proposal added to */
  guint n_entries;         /* in the journal */
} Tally;

typedef struct
{
  guint32 first;
  guint32 count;
  guint32 layer;
  guint32 class;
  guint64 change[N_LANES]; /* modulo 2^64, so that a removal is an addition too */
} Entry;

/* A layer is a phase or, after the last of several, their sum. Each is one array: the loads, their slices,
 * and the bounds of the classes' peaks. */
struct _SpLedger
{
  const SpTarget *target;
  guint n_layers;
  guint n_lanes;
  gsize layer_size;
  guint64 *layers;
  Class *classes;
  guint n_classes;
  Tally *tallies; /* [layer * n_classes + class] */

  gboolean is_counting;
  Entry *journal;
  guint n_entries;
  guint journal_capacity;
  guint32 *touched; /* the tallies that have entries */
  guint n_touched;
};

static inline guint64 *
get_layer (const SpLedger *self, guint layer)
{
  return self->layers + layer * self->layer_size;
}

static inline guint
layer_of (const SpLedger *self, guint phase)
{
  return phase == SP_ALL_PHASES ? self->n_layers - 1 : phase;
}

static inline gsize
count_tallies (const SpLedger *self)
{
  return (gsize) self->n_layers * self->n_classes;
}

/* @step resources in a row are known to have one rate. */
static void
add_classes (GArray *classes, const SpTarget *target, guint32 first, guint32 end, guint32 step)
{
  for (guint32 resource = first; resource < end; resource += step)
    {
      double rate = sp_resource_get_rate (target, resource);

      if (resource == first || rate != g_array_index (classes, Class, classes->len - 1).rate)
        g_array_append_vals (classes, &(Class){ .first = resource, .rate = rate }, 1);
      g_array_index (classes, Class, classes->len - 1).end = MIN (resource + step, end);
    }
}

static void
lay_out_classes (SpLedger *self)
{
  const SpResourceLayout *layout = &self->target->resources;
  GArray *classes = g_array_new (FALSE, FALSE, sizeof (Class));

  add_classes (classes, self->target, 0, layout->first_port, layout->count);
  add_classes (classes, self->target, layout->first_port, layout->first_memory_port, layout->count);
  add_classes (classes, self->target, layout->first_memory_port, layout->first_bank, layout->count);
  add_classes (classes, self->target, layout->first_bank, layout->first_cable, self->target->n_chips);
  add_classes (classes, self->target, layout->first_cable, layout->count, 2);
  self->n_classes = classes->len;
  self->classes = (Class *) g_array_free (classes, FALSE);

  self->layer_size = (gsize) layout->count * self->n_lanes;
  for (Class *class = self->classes; class < self->classes + self->n_classes; class ++)
    {
      guint32 count = class->end - class->first;
      gsize slices = layout->count + (gsize) class->first * SP_N_SLICES;

      class->peaks[0] = sp_peaks_lay_out (class->first, 1, count, &self->layer_size);
      for (guint lane = 1; lane < self->n_lanes; lane++)
        class->peaks[lane] = sp_peaks_lay_out (slices + lane - 1, SP_N_SLICES, count, &self->layer_size);
    }
}

SpLedger *
sp_ledger_new (const SpTarget *target, guint n_phases, gboolean keeps_slices)
{
  SpLedger *self = g_new0 (SpLedger, 1);

  self->target = target;
  self->n_layers = n_phases > 1 ? n_phases + 1 : 1;
  self->n_lanes = keeps_slices ? N_LANES : 1;
  lay_out_classes (self);
  self->tallies = g_new0 (Tally, count_tallies (self));
  self->touched = g_new0 (guint32, count_tallies (self));
  return self;
}

SpLedger *
sp_ledger_copy (const SpLedger *self)
{
  SpLedger *copy = g_memdup2 (self, sizeof *self);

  copy->layers = g_memdup2 (self->layers, self->n_layers * self->layer_size * sizeof (guint64));
  copy->classes = g_memdup2 (self->classes, self->n_classes * sizeof (Class));
  copy->tallies = g_memdup2 (self->tallies, count_tallies (self) * sizeof (Tally));
  copy->touched = g_memdup2 (self->touched, count_tallies (self) * sizeof (guint32));
  copy->journal = g_memdup2 (self->journal, self->n_entries * sizeof (Entry));
  copy->journal_capacity = self->n_entries;
  return copy;
}

void
sp_ledger_free (SpLedger *self)
{
  g_free (self->layers);
  g_free (self->classes);
  g_free (self->tallies);
  g_free (self->touched);
  g_free (self->journal);
  g_free (self);
}

/* Adds an entry's change, times @sign, to the loads. @raised, if not NULL, follows the largest results. */
static inline void
apply (SpLedger *self, const Entry *entry, guint64 sign, guint64 *restrict raised)
{
  guint64 *restrict loads = get_layer (self, entry->layer) + entry->first;
  guint64 change = sign * entry->change[0];
  guint32 count = entry->count;

  for (guint32 i = 0; i < count; i++)
    {
      loads[i] += change;
      if (raised != NULL)
        raised[0] = MAX (raised[0], loads[i]);
    }

  if (self->n_lanes == 1)
    return;

  guint64 *restrict slices
      = get_layer (self, entry->layer) + self->target->resources.count + (gsize) entry->first * SP_N_SLICES;

  for (guint32 i = 0; i < count; i++, slices += SP_N_SLICES)
    for (guint slice = 0; slice < SP_N_SLICES; slice++)
      {
        slices[slice] += sign * entry->change[1 + slice];
        if (raised != NULL)
          raised[1 + slice] = MAX (raised[1 + slice], slices[slice]);
      }
}

static inline guint32
class_of (const SpLedger *self, guint32 resource)
{
  guint32 class = 0;

  while (resource >= self->classes[class].end)
    class ++;

  return class;
}

static inline guint64
slice_of (guint64 bytes, guint64 share)
{
  return bytes / SP_WHOLE_SHARE * share + bytes % SP_WHOLE_SHARE * share / SP_WHOLE_SHARE;
}

static inline void
post_to_layer (SpLedger *self, guint layer, const SpRoute *route, const SpSliceShares *shares, gboolean adds)
{
  guint64 sign = adds ? 1 : G_MAXUINT64;

  if (self->n_entries + route->n_runs > self->journal_capacity)
    {
      self->journal_capacity = 2 * (self->n_entries + route->n_runs);
      self->journal = g_renew (Entry, self->journal, self->journal_capacity);
    }

  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    {
      Entry *entry = &self->journal[self->n_entries];

      entry->first = run->first;
      entry->count = run->count;
      entry->layer = layer;
      entry->change[0] = sign * run->bytes;
      for (guint slice = 0; self->n_lanes > 1 && slice < SP_N_SLICES; slice++)
        entry->change[1 + slice]
            = sign * slice_of (run->bytes, shares != NULL ? shares->of[slice] : SP_WHOLE_SHARE / SP_N_SLICES);

      if (self->is_counting)
        {
          apply (self, entry, 1, NULL);
          continue;
        }

      entry->class = class_of (self, run->first);
      self->n_entries++;

      guint32 index = layer * self->n_classes + entry->class;

      if (self->tallies[index].n_entries++ == 0)
        self->touched[self->n_touched++] = index;
      apply (self, entry, 1, adds ? self->tallies[index].raised : NULL);
    }
}

void
sp_ledger_remove (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares)
{
  post_to_layer (self, phase, route, shares, FALSE);
  if (self->n_layers > 1)
    post_to_layer (self, self->n_layers - 1, route, shares, FALSE);
}

void
sp_ledger_add (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares)
{
  post_to_layer (self, phase, route, shares, TRUE);
  if (self->n_layers > 1)
    post_to_layer (self, self->n_layers - 1, route, shares, TRUE);
}

void
sp_ledger_settle (SpLedger *self)
{
  for (guint i = 0; i < self->n_touched; i++)
    {
      Tally *tally = &self->tallies[self->touched[i]];
      const Class *class = &self->classes[self->touched[i] % self->n_classes];
      const guint64 *layer = get_layer (self, self->touched[i] / self->n_classes);

      for (guint lane = 0; lane < self->n_lanes; lane++)
        tally->peak[lane] = sp_peaks_find (&class->peaks[lane], layer, tally->raised[lane]);
    }
}

static void
update_bounds (SpLedger *self, guint layer, const Class *class, guint32 first, guint32 count)
{
  for (guint lane = 0; lane < self->n_lanes; lane++)
    sp_peaks_update (&class->peaks[lane], get_layer (self, layer), first - class->first, count);
}

/* Ends a proposal, whose loads the bounds must by now describe. */
static void
close_journal (SpLedger *self)
{
  for (guint i = 0; i < self->n_touched; i++)
    {
      Tally *tally = &self->tallies[self->touched[i]];
      const Class *class = &self->classes[self->touched[i] % self->n_classes];

      *tally = (Tally){ 0 };
      for (guint lane = 0; lane < self->n_lanes; lane++)
        tally->peak[lane]
            = sp_peaks_get_root (&class->peaks[lane], get_layer (self, self->touched[i] / self->n_classes));
    }

  self->n_touched = 0;
  self->n_entries = 0;
}

/* Whether it is quicker to rebuild a class's bounds than to follow its entries. */
static gboolean
is_mostly_changed (const SpLedger *self, guint32 tally)
{
  const Class *class = &self->classes[tally % self->n_classes];

  return self->tallies[tally].n_entries >= (class->end - class->first) / 32;
}

void
sp_ledger_commit (SpLedger *self)
{
  for (gsize i = 0; i < self->n_entries; i++)
    {
      const Entry *entry = &self->journal[i];

      if (!is_mostly_changed (self, entry->layer * self->n_classes + entry->class))
        update_bounds (self, entry->layer, &self->classes[entry->class], entry->first, entry->count);
    }

  for (guint i = 0; i < self->n_touched; i++)
    {
      const Class *class = &self->classes[self->touched[i] % self->n_classes];

      if (is_mostly_changed (self, self->touched[i]))
        update_bounds (self, self->touched[i] / self->n_classes, class, class->first,
                       class->end - class->first);
    }

  close_journal (self);
}

void
sp_ledger_revert (SpLedger *self)
{
  for (guint i = 0; i < self->n_entries; i++)
    apply (self, &self->journal[i], G_MAXUINT64, NULL);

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
  for (guint32 i = 0; i < count_tallies (self); i++)
    {
      self->tallies[i].n_entries = G_MAXUINT;
      self->touched[self->n_touched++] = i;
    }

  self->is_counting = FALSE;
  sp_ledger_commit (self);
}

const guint64 *
sp_ledger_get_loads (const SpLedger *self, guint phase)
{
  return get_layer (self, layer_of (self, phase));
}

static const Tally *
get_tallies (const SpLedger *self, guint phase)
{
  return self->tallies + (gsize) layer_of (self, phase) * self->n_classes;
}

guint64
sp_ledger_get_busiest_link (const SpLedger *self, guint phase)
{
  return self->target->resources.first_port > 0 ? get_tallies (self, phase)[0].peak[0] : 0;
}

guint64
sp_ledger_get_busiest_cable (const SpLedger *self, guint phase)
{
  guint64 busiest = 0;

  for (guint class = self->n_classes - 1; self->classes[class].first >= self->target->resources.first_cable;
       class --)
    busiest = MAX (busiest, get_tallies (self, phase)[class].peak[0]);

  return busiest;
}

double
sp_ledger_measure (const SpLedger *self, guint phase, SpPhaseLoad *load)
{
  const Tally *tallies = get_tallies (self, phase);
  double busiest[N_LANES] = { 0 };
  double congestion = 0;

  for (guint class = 0; class < self->n_classes; class ++)
    {
      for (guint lane = 0; lane < self->n_lanes; lane++)
        busiest[lane] = MAX (busiest[lane], (double) tallies[class].peak[lane] / self->classes[class].rate);
      congestion += (double) tallies[class].peak[0] / self->classes[class].rate;
    }

  load->busiest = busiest[0];
  memcpy (load->busiest_in_slice, busiest + 1, sizeof load->busiest_in_slice);
  return congestion;
}

guint32
sp_ledger_find_busiest (const SpLedger *self, guint phase)
{
  const Tally *tallies = get_tallies (self, phase);
  const guint64 *loads = sp_ledger_get_loads (self, phase);
  guint32 worst = 0;

  for (guint32 class = 1; class < self->n_classes; class ++)
    if ((double) tallies[class].peak[0] / self->classes[class].rate
        > (double) tallies[worst].peak[0] / self->classes[worst].rate)
      worst = class;

  guint64 peak = tallies[worst].peak[0];

  if (peak == 0)
    return SP_NO_RESOURCE;

  guint32 found = sp_peaks_locate (&self->classes[worst].peaks[0], loads, peak);

  found = found != G_MAXUINT32 ? self->classes[worst].first + found : SP_NO_RESOURCE;

  /* The open proposal may have raised it above its bound. */
  for (guint i = 0; i < self->n_entries; i++)
    {
      const Entry *entry = &self->journal[i];

      for (guint32 resource = entry->first;
           entry->class == worst && resource < MIN (entry->first + entry->count, found); resource++)
        if (loads[resource] == peak)
          found = resource;
    }

  return found;
}
