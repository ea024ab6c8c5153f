#include "model/place/nocs/sp-noc-loads.h"

#include <math.h>

/* Some counters of one phase: its loads, or its latencies. */
typedef struct
{
  double sum; /* of their powers */
  double weight;
} Norm;

typedef struct
{
  double cycles;
  guint32 norm;
} Counter;

/* What flipping a choice adds to a counter. */
typedef struct
{
  guint32 counter;
  float cycles;
} Shift;

struct _SpNocLoads
{
  Norm *norms; /* two for each phase */
  guint n_norms;
  guint squarings;
  GArray *counters; /* Counter: by phase and resource, and then latencies */
  GArray *shifts;   /* Shift: choice by choice, and within one norm by norm */
  guint32 *starts;  /* of each choice's shifts, and one more */
  guint8 *flips;
};

/* Gathers the shifts of one choice. */
typedef struct
{
  SpNocLoads *loads;
  const SpPlacement *placements[2]; /* as it is, and flipped */
  SpRoute *route;
  double *shifts;  /* by resource */
  GArray *touched; /* guint32: the resources that may have one */
  double latency[2];
} Gatherer;

static inline Counter *
get_counter (const SpNocLoads *self, guint32 counter)
{
  return &g_array_index (self->counters, Counter, counter);
}

static inline double
take_power (const SpNocLoads *self, double value)
{
  for (guint i = 0; i < self->squarings; i++)
    value *= value;

  return value;
}

static inline double
take_root (const SpNocLoads *self, double value)
{
  value = MAX (value, 0);
  for (guint i = 0; i < self->squarings; i++)
    value = sqrt (value);

  return value;
}

static guint
get_phase (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_phase_index (workload, sp_workload_flow (workload, flow)->phase);
}

static void
gather_flow (Gatherer *self, guint32 flow, guint side)
{
  const SpPlacement *placement = self->placements[side];

  sp_route_flow (self->route, placement, sp_workload_flow (placement->workload, flow));
  self->latency[side] = MAX (self->latency[side], self->route->latency);
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      {
        if (self->shifts[resource] == 0)
          g_array_append_val (self->touched, resource);
        self->shifts[resource] += side == 0 ? -(double) run->wire : (double) run->wire;
      }
}

/* Takes what was gathered for the flows of one phase. */
static void
add_shifts (Gatherer *self, guint phase)
{
  const SpTarget *target = self->placements[0]->target;
  SpNocLoads *loads = self->loads;

  for (guint i = 0; i < self->touched->len; i++)
    {
      guint32 resource = g_array_index (self->touched, guint32, i);
      Shift shift = { phase * target->resources.count + resource,
                      (float) (self->shifts[resource] / sp_resource_get_rate (target, resource)) };

      g_array_append_vals (loads->shifts, &shift, shift.cycles != 0);
      self->shifts[resource] = 0;
    }

  g_array_append_vals (loads->shifts,
                       &(Shift){ loads->counters->len, (float) (self->latency[1] - self->latency[0]) }, 1);
  g_array_append_vals (loads->counters, &(Counter){ self->latency[0], 2 * phase + 1 }, 1);
  g_array_set_size (self->touched, 0);
  self->latency[0] = self->latency[1] = 0;
}

static int
compare_phases (gconstpointer a, gconstpointer b, gpointer workload)
{
  guint32 left = sp_workload_flow (workload, *(const guint32 *) a)->phase;
  guint32 right = sp_workload_flow (workload, *(const guint32 *) b)->phase;

  return (left > right) - (left < right);
}

static void
add_choice (Gatherer *self, const guint32 *unsorted, guint n_flows)
{
  SpWorkload *workload = self->placements[0]->workload;
  g_autofree guint32 *flows = g_memdup2 (unsorted, n_flows * sizeof *flows);

  g_qsort_with_data (flows, (int) n_flows, sizeof *flows, compare_phases, workload);
  for (guint i = 0; i < n_flows; i++)
    {
      gather_flow (self, flows[i], 0);
      gather_flow (self, flows[i], 1);
      if (i + 1 == n_flows || compare_phases (&flows[i], &flows[i + 1], workload) != 0)
        add_shifts (self, get_phase (workload, flows[i]));
    }
}

static void
add_phases (SpNocLoads *self, const SpEvaluator *evaluator)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpWorkload *workload = placement->workload;

  self->n_norms = 2 * workload->phases->len;
  self->norms = g_new0 (Norm, self->n_norms);
  for (guint phase = 0; phase < workload->phases->len; phase++)
    {
      guint norm = 2 * phase;

      self->norms[norm].weight = sp_workload_get_phase_note (workload, phase)->repeats;
      for (guint32 resource = 0; resource < placement->target->resources.count; resource++)
        {
          Counter counter = { (double) sp_evaluator_get_wire (evaluator, phase, resource)
                                  / sp_resource_get_rate (placement->target, resource),
                              norm };

          g_array_append_val (self->counters, counter);
        }
    }

  /* The latency is waited for in every batch. */
  for (guint32 flow = 0; flow < workload->n_stated_flows; flow++)
    {
      Norm *pair = &self->norms[(gsize) 2 * get_phase (workload, flow)];
      double batches = sp_workload_detail (workload, sp_workload_flow (workload, flow))->batch + 1.0;

      pair[1].weight = MAX (pair[1].weight, pair[0].weight * batches);
    }
}

SpNocLoads *
sp_noc_loads_new (const SpEvaluator *evaluator,
                  const SpPlacement *other,
                  const SpNocChoices *choices,
                  const SpBudget *budget)
{
  guint n_choices = sp_noc_choices_count (choices);
  g_autoptr (SpNocLoads) self = g_new0 (SpNocLoads, 1);
  g_autoptr (SpRoute) route = sp_route_new_timed ();
  g_autofree double *shifts = g_new0 (double, other->target->resources.count);
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (guint32));
  Gatherer gatherer = { self, { sp_evaluator_get_placement (evaluator), other }, route, shifts, touched };

  self->counters = g_array_new (FALSE, FALSE, sizeof (Counter));
  self->shifts = g_array_new (FALSE, FALSE, sizeof (Shift));
  self->starts = g_new0 (guint32, n_choices + 1);
  self->flips = g_new0 (guint8, n_choices);
  add_phases (self, evaluator);

  for (guint choice = 0; choice < n_choices; choice++)
    {
      guint n_flows;
      const guint32 *flows = sp_noc_choices_get (choices, choice, &n_flows);

      if (!sp_budget_is_left (budget))
        return NULL;

      add_choice (&gatherer, flows, n_flows);
      self->starts[choice + 1] = self->shifts->len;
    }

  return g_steal_pointer (&self);
}

void
sp_noc_loads_free (SpNocLoads *self)
{
  g_free (self->norms);
  g_array_unref (self->counters);
  g_array_unref (self->shifts);
  g_free (self->starts);
  g_free (self->flips);
  g_free (self);
}

double
sp_noc_loads_recount (SpNocLoads *self, guint squarings)
{
  double cost = 0;

  self->squarings = squarings;
  for (guint i = 0; i < self->n_norms; i++)
    self->norms[i].sum = 0;
  for (guint i = 0; i < self->counters->len; i++)
    self->norms[get_counter (self, i)->norm].sum += take_power (self, get_counter (self, i)->cycles);
  for (guint i = 0; i < self->n_norms; i++)
    cost += self->norms[i].weight * take_root (self, self->norms[i].sum);

  return cost;
}

double
sp_noc_loads_price (const SpNocLoads *self, guint choice)
{
  const Shift *shift = &g_array_index (self->shifts, Shift, self->starts[choice]);
  const Shift *end = &g_array_index (self->shifts, Shift, self->starts[choice + 1]);
  double sign = self->flips[choice] ? -1 : 1;
  double price = 0;

  while (shift < end)
    {
      guint32 index = get_counter (self, shift->counter)->norm;
      const Norm *norm = &self->norms[index];
      double change = 0;

      for (; shift < end && get_counter (self, shift->counter)->norm == index; shift++)
        {
          double cycles = get_counter (self, shift->counter)->cycles;

          change += take_power (self, cycles + sign * shift->cycles) - take_power (self, cycles);
        }

      price += norm->weight * (take_root (self, norm->sum + change) - take_root (self, norm->sum));
    }

  return price;
}

void
sp_noc_loads_flip (SpNocLoads *self, guint choice)
{
  double sign = self->flips[choice] ? -1 : 1;

  self->flips[choice] ^= 1;
  for (guint32 i = self->starts[choice]; i < self->starts[choice + 1]; i++)
    {
      Shift shift = g_array_index (self->shifts, Shift, i);
      Counter *counter = get_counter (self, shift.counter);
      double before = take_power (self, counter->cycles);

      counter->cycles += sign * shift.cycles;
      self->norms[counter->norm].sum += take_power (self, counter->cycles) - before;
    }
}

const guint8 *
sp_noc_loads_get_flips (const SpNocLoads *self)
{
  return self->flips;
}
