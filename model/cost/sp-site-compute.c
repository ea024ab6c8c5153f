#include "model/cost/sp-site-compute.h"

#include "model/cost/sp-peaks.h"
#include "model/time/sp-time.h"

/* Some twenty minutes. A longer step counts as this much here, so that no sum overflows. */
#define MAX_STEP_CYCLES 0x1p40

struct _SpSiteCompute
{
  guint n_phases;
  SpPeaks peaks; /* within a layer */
  gsize layer_size;
  gboolean is_counting; /* the peaks are left until the end */
  guint64 *layers;      /* one for each phase, and the pass */
};

static guint64 *
get_layer (const SpSiteCompute *self, guint phase)
{
  return self->layers + MIN (phase, self->n_phases) * self->layer_size;
}

static void
post (SpSiteCompute *self, guint phase, guint32 site, double cycles, int sign)
{
  guint64 *layer = get_layer (self, phase);

  layer[site] += sign * (guint64) MIN (cycles, MAX_STEP_CYCLES);
  if (!self->is_counting)
    sp_peaks_update (&self->peaks, layer, site, 1);
}

static void
post_task (SpSiteCompute *self, const SpPlacement *placement, SpTaskId task, SpSite site, int sign)
{
  const SpWorkload *workload = placement->workload;
  guint n_steps = sp_target_has_site (placement->target, site) ? sp_workload_get_n_steps (workload, task) : 0;

  for (guint i = 0; i < n_steps; i++)
    {
      SpTaskStep step = sp_workload_get_step (workload, task, i);
      double cycles = (double) sp_time_step (&placement->target->stated.rates, step);

      if (cycles == 0)
        continue;

      guint phase = sp_workload_phase_index (workload, step.phase);
      guint32 index = sp_target_site_index (placement->target, site);

      post (self, phase, index, cycles, sign);
      post (self, SP_ALL_PHASES, index, cycles * sp_workload_get_phase_note (workload, phase)->repeats, sign);
    }
}

SpSiteCompute *
sp_site_compute_new (const SpPlacement *placement)
{
  SpSiteCompute *self = g_new0 (SpSiteCompute, 1);
  guint n_sites = sp_target_n_site_indices (placement->target);

  self->n_phases = placement->workload->phases->len;
  self->layer_size = n_sites;
  self->peaks = sp_peaks_lay_out (0, 1, n_sites, &self->layer_size);
  self->layers = g_new0 (guint64, (self->n_phases + 1) * self->layer_size);
  self->is_counting = TRUE;
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    post_task (self, placement, task, placement->sites[task], 1);

  self->is_counting = FALSE;
  for (guint layer = 0; layer <= self->n_phases; layer++)
    sp_peaks_update (&self->peaks, get_layer (self, layer), 0, n_sites);
  return self;
}

SpSiteCompute *
sp_site_compute_copy (const SpSiteCompute *self)
{
  SpSiteCompute *copy = g_memdup2 (self, sizeof *self);

  copy->layers = g_memdup2 (self->layers, (self->n_phases + 1) * self->layer_size * sizeof (guint64));
  return copy;
}

void
sp_site_compute_free (SpSiteCompute *self)
{
  g_free (self->layers);
  g_free (self);
}

void
sp_site_compute_move (SpSiteCompute *self, const SpPlacement *placement, SpTaskId task, SpSite to)
{
  post_task (self, placement, task, placement->sites[task], -1);
  post_task (self, placement, task, to, 1);
}

double
sp_site_compute_get_busiest (const SpSiteCompute *self, const SpTarget *target, guint phase)
{
  return (double) sp_peaks_get_root (&self->peaks, get_layer (self, phase))
         / MAX (target->stated.concurrent_tasks, 1);
}

double
sp_site_compute_of_task (const SpRates *rates, const SpWorkload *workload, SpTaskId task, guint phase)
{
  double sum = 0;

  for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
    {
      SpTaskStep step = sp_workload_get_step (workload, task, i);
      double cycles = (double) sp_time_step (rates, step);
      guint own = sp_workload_phase_index (workload, step.phase);

      if (cycles > 0 && phase == SP_ALL_PHASES)
        sum += cycles * sp_workload_get_phase_note (workload, own)->repeats;
      else if (own == phase)
        sum += cycles;
    }

  return sum;
}

SpTaskId
sp_site_compute_find_task (const SpSiteCompute *self, const SpPlacement *placement, guint phase)
{
  const guint64 *layer = get_layer (self, phase);
  guint64 peak = sp_peaks_get_root (&self->peaks, layer);

  if (peak == 0)
    return SP_NO_TASK;

  SpSite site = sp_target_site_at (placement->target, sp_peaks_locate (&self->peaks, layer, peak));
  SpTaskId longest = SP_NO_TASK;
  double most = 0;

  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = sp_placement_next_at (placement, task))
    {
      double cycles
          = sp_site_compute_of_task (&placement->target->stated.rates, placement->workload, task, phase);

      if (cycles > most || (cycles == most && task < longest))
        longest = task;
      most = MAX (most, cycles);
    }

  return longest;
}
