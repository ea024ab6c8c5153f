/* How a ledger is laid out, and what it tells. */

#include "model/cost/sp-ledger-private.h"

static inline guint
layer_of (const SpLedger *self, guint phase)
{
  return phase == SP_ALL_PHASES ? self->n_layers - 1 : phase;
}

/* @step resources in a row are known to have one rate. */
static void
add_classes (GArray *classes, const SpTarget *target, guint32 first, guint32 end, guint32 step)
{
  for (guint32 resource = first; resource < end; resource += step)
    {
      double rate = sp_resource_get_rate (target, resource);

      if (resource == first || rate != g_array_index (classes, SpLoadClass, classes->len - 1).rate)
        g_array_append_vals (classes, &(SpLoadClass){ .first = resource, .rate = rate }, 1);
      g_array_index (classes, SpLoadClass, classes->len - 1).end = MIN (resource + step, end);
    }
}

static void
lay_out_classes (SpLedger *self)
{
  const SpResourceLayout *layout = &self->target->resources;
  GArray *classes = g_array_new (FALSE, FALSE, sizeof (SpLoadClass));

  add_classes (classes, self->target, 0, layout->first_port, layout->count);
  add_classes (classes, self->target, layout->first_port, layout->first_memory_port, layout->count);
  add_classes (classes, self->target, layout->first_memory_port, layout->first_bank, layout->count);
  add_classes (classes, self->target, layout->first_bank, layout->first_cable, self->target->stated.n_chips);
  add_classes (classes, self->target, layout->first_cable, layout->count, 2);
  self->n_classes = classes->len;
  self->classes = (SpLoadClass *) g_array_free (classes, FALSE);

  self->layer_size = (gsize) layout->count * self->n_lanes;
  for (SpLoadClass *class = self->classes; class < self->classes + self->n_classes; class ++)
    {
      guint32 count = class->end - class->first;

      for (guint lane = 0; lane < self->n_lanes; lane++)
        class->peaks[lane] = sp_peaks_lay_out (sp_ledger_get_offset (self, class->first, lane),
                                               lane == 0 ? 1 : self->n_lanes - 1, count, &self->layer_size);
    }
}

SpLedger *
sp_ledger_new (const SpTarget *target, guint n_phases, gboolean keeps_slices)
{
  SpLedger *self = g_new0 (SpLedger, 1);

  self->target = target;
  self->n_layers = n_phases > 1 ? n_phases + 1 : 1;
  self->wire_lane = target->has_overheads ? 1 : 0;
  self->n_lanes = self->wire_lane + 1 + (keeps_slices ? SP_N_SLICES : 0);
  lay_out_classes (self);
  self->tallies = g_new0 (SpTally, sp_ledger_count_tallies (self));
  self->touched = g_new0 (guint32, sp_ledger_count_tallies (self));
  return self;
}

SpLedger *
sp_ledger_copy (const SpLedger *self)
{
  SpLedger *copy = g_memdup2 (self, sizeof *self);

  copy->layers = g_memdup2 (self->layers, self->n_layers * self->layer_size * sizeof (guint64));
  copy->classes = g_memdup2 (self->classes, self->n_classes * sizeof (SpLoadClass));
  copy->tallies = g_memdup2 (self->tallies, sp_ledger_count_tallies (self) * sizeof (SpTally));
  copy->touched = g_memdup2 (self->touched, sp_ledger_count_tallies (self) * sizeof (guint32));
  copy->journal = g_memdup2 (self->journal, self->n_entries * sizeof (SpJournalEntry));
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

const guint64 *
sp_ledger_get_loads (const SpLedger *self, guint phase)
{
  return sp_ledger_get_layer (self, layer_of (self, phase));
}

static const SpTally *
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

guint64
sp_ledger_get_wire (const SpLedger *self, guint phase, guint32 resource)
{
  return sp_ledger_get_loads (self, phase)[sp_ledger_get_offset (self, resource, self->wire_lane)];
}

double
sp_ledger_measure (const SpLedger *self, guint phase, SpPhaseLoad *load)
{
  const SpResourceLayout *layout = &self->target->resources;
  const SpTally *tallies = get_tallies (self, phase);
  double congestion = 0;

  for (guint i = 0; i < self->n_classes; i++)
    {
      const SpLoadClass *class = &self->classes[i];
      const guint64 *peaks = tallies[i].peak + self->wire_lane;
      double busy = (double) peaks[0] / class->rate;

      if (peaks[0] == 0)
        continue;

      congestion += busy;
      load->busiest = MAX (load->busiest, busy);
      if (class->first < layout->first_port)
        load->busiest_link = busy;
      else if (class->first >= layout->first_memory_port && class->first < layout->first_cable)
        load->busiest_memory = MAX (load->busiest_memory, busy);

      for (guint slice = 0; self->wire_lane + 1 + slice < self->n_lanes; slice++)
        load->busiest_in_slice[slice]
            = MAX (load->busiest_in_slice[slice], (double) peaks[1 + slice] / class->rate);
    }

  return congestion;
}

guint32
sp_ledger_find_busiest (const SpLedger *self, guint phase)
{
  const SpTally *tallies = get_tallies (self, phase);
  const guint64 *loads = sp_ledger_get_loads (self, phase);
  guint32 worst = 0;

  for (guint32 class = 1; class < self->n_classes; class ++)
    if ((double) tallies[class].peak[self->wire_lane] / self->classes[class].rate
        > (double) tallies[worst].peak[self->wire_lane] / self->classes[worst].rate)
      worst = class;

  guint64 peak = tallies[worst].peak[self->wire_lane];

  if (peak == 0)
    return SP_NO_RESOURCE;

  guint32 found = sp_peaks_locate (&self->classes[worst].peaks[self->wire_lane], loads, peak);

  found = found != G_MAXUINT32 ? self->classes[worst].first + found : SP_NO_RESOURCE;

  /* The open proposal may have raised it above its bound. */
  for (guint i = 0; i < self->n_entries; i++)
    {
      const SpJournalEntry *entry = &self->journal[i];

      for (guint32 resource = entry->first;
           entry->class == worst && resource < MIN (entry->first + entry->count, found); resource++)
        if (sp_ledger_get_wire (self, phase, resource) == peak)
          found = resource;
    }

  return found;
}
