#include "widgets/draw/scene/sp-load-map.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/compare/sp-comparison.h"
#include "model/cost/sp-traffic.h"

/* A change of scale smaller than this is less than one step of a ramp. */
#define UNSEEN_CHANGE (0.5 / SP_RAMP_STEPS)

typedef struct
{
  guint32 first;
  guint32 end;
} Range;

static const SpWorkload *
get_workload (const SpLoadMap *self)
{
  return sp_document_get_workload (self->document);
}

static guint64 *
copy_loads (SpDocument *document, guint phase, SpTraffic traffic)
{
  const SpPlacement *placement = sp_document_get_placement (document);

  if (traffic != SP_TRAFFIC_ALL)
    return sp_traffic_count_loads (placement, phase, traffic);

  return g_memdup2 (sp_evaluator_get_loads (sp_document_get_evaluator (document), phase),
                    sp_target_get_resources (sp_placement_get_target (placement))->count * sizeof (guint64));
}

static guint64 *
copy_baseline_loads (const SpLoadMap *self, SpDocument *baseline)
{
  const SpWorkload *workload = sp_document_get_workload (baseline);

  if (self->overlay.phase == SP_ALL_PHASES)
    return copy_loads (baseline, SP_ALL_PHASES, self->overlay.traffic);

  for (guint i = 0; i < sp_workload_get_n_phases (workload); i++)
    if (sp_workload_get_phase (workload, i)
        == sp_workload_get_phase (get_workload (self), self->overlay.phase))
      return copy_loads (baseline, i, self->overlay.traffic);

  return g_new0 (guint64, sp_target_get_resources (self->target)->count);
}

SpLoadMap *
sp_load_map_new (SpDocument *document, SpDocument *baseline, const SpOverlay *overlay)
{
  SpLoadMap *self = g_new0 (SpLoadMap, 1);

  self->document = document;
  self->target = sp_document_get_target (document);
  self->overlay = *overlay;
  if (overlay->phase >= sp_workload_get_n_phases (get_workload (self)))
    self->overlay.phase = SP_ALL_PHASES;
  if (sp_target_n_nocs (self->target) == 1)
    self->overlay.noc = SP_ALL_NOCS;

  self->measure = overlay->link_colours == SP_LINK_COLOURS_BYTES ? SP_MEASURE_BYTES : SP_MEASURE_UTILISATION;
  if (baseline != NULL && sp_comparison_resources_match (sp_document_get_target (baseline), self->target))
    {
      self->measure = SP_MEASURE_CHANGE;
      self->baseline = copy_baseline_loads (self, baseline);
    }

  if (overlay->traffic != SP_TRAFFIC_ALL)
    self->filtered = copy_loads (document, self->overlay.phase, overlay->traffic);

  sp_load_map_rescale (self);
  return self;
}

void
sp_load_map_free (SpLoadMap *self)
{
  g_free (self->repeated);
  g_free (self->filtered);
  g_free (self->baseline);
  g_free (self);
}

void
sp_load_map_show_moment (SpLoadMap *self, const SpMoment *moment)
{
  g_clear_pointer (&self->baseline, g_free);
  g_free (self->filtered);
  self->bytes = self->filtered
      = g_memdup2 (moment->bytes, sp_target_get_resources (self->target)->count * sizeof (guint64));
  self->overlay.phase = SP_ALL_PHASES;
  self->overlay.traffic = SP_TRAFFIC_ALL;
  self->is_of_moment = TRUE;
  self->moment = moment->cycles;
  self->measure = SP_MEASURE_UTILISATION;
  self->top = 1;
  self->full = SP_MOMENT_CYCLES;
  self->link_level_per_byte = 1 / (self->full * sp_target_get_rates (self->target)->link_bytes_per_cycle);
}

gboolean
sp_load_map_shows (const SpLoadMap *self, const SpRoute *route, guint32 phase)
{
  if (self->overlay.phase != SP_ALL_PHASES
      && sp_workload_get_phase (get_workload (self), self->overlay.phase) != phase)
    return FALSE;

  return self->filtered == NULL || (route->traffic & self->overlay.traffic) != 0;
}

void
sp_load_map_count (SpLoadMap *self, const SpRoute *route, gboolean has_come)
{
  for (const SpRun *run = route->runs; self->filtered != NULL && run < route->runs + route->n_runs; run++)
    for (guint32 i = 0; i < run->count; i++)
      self->filtered[run->first + i] += has_come ? run->bytes : -run->bytes;
}

/* What is drawn as lines on a chip: links or, where there are none, the ports of the sites. */
static Range
get_wires (const SpTarget *target)
{
  const SpResourceLayout *layout = sp_target_get_resources (target);

  return sp_target_is_routed (target) ? (Range){ 0, layout->first_port }
                                      : (Range){ layout->first_port, layout->first_memory_port };
}

static Range
get_cables (const SpTarget *target)
{
  return (Range){ sp_target_get_resources (target)->first_cable, sp_target_get_resources (target)->count };
}

static double
measure (const SpLoadMap *self, guint32 resource)
{
  double bytes = (double) self->bytes[resource];

  if (self->baseline != NULL)
    return bytes - (double) self->baseline[resource];

  return self->measure == SP_MEASURE_BYTES || bytes == 0
             ? bytes
             : bytes / sp_resource_get_rate (self->target, resource);
}

static double
find_largest (const SpLoadMap *self, Range range, double largest)
{
  for (guint32 resource = range.first; resource < range.end; resource++)
    if (self->bytes[resource] != (self->baseline != NULL ? self->baseline[resource] : 0))
      largest = fmax (largest, fabs (measure (self, resource)));

  return largest;
}

static double
measure_busiest (const SpLoadMap *self, const SpEvaluator *evaluator)
{
  double busiest = (double) sp_evaluator_get_busiest_link_bytes (evaluator, self->overlay.phase);

  if (self->measure == SP_MEASURE_CHANGE || self->repeated != NULL || !sp_target_is_routed (self->target))
    busiest = find_largest (self, get_wires (self->target), 0);
  else if (self->measure == SP_MEASURE_UTILISATION)
    busiest /= sp_target_get_rates (self->target)->link_bytes_per_cycle;

  return find_largest (self, get_cables (self->target), busiest);
}

/* The whole time, unless even the busiest link would be too pale to tell from the rest. */
static double
choose_top_share (double busiest)
{
  static const double tops[] = { 0.002, 0.01, 0.05, 0.2 };

  for (guint i = 0; busiest > 0 && i < G_N_ELEMENTS (tops); i++)
    if (busiest <= tops[i])
      return tops[i];

  return 1;
}

gboolean
sp_load_map_rescale (SpLoadMap *self)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (self->document);
  double full;

  if (self->is_of_moment)
    return FALSE;

  self->bytes
      = self->filtered != NULL ? self->filtered : sp_evaluator_get_loads (evaluator, self->overlay.phase);

  /* The time of a pass has every repeat of a phase, and so must the loads that are set against it. */
  g_clear_pointer (&self->repeated, g_free);
  if (self->measure == SP_MEASURE_UTILISATION && self->overlay.phase == SP_ALL_PHASES
      && self->filtered == NULL)
    self->repeated = sp_evaluator_count_repeated_loads (evaluator);
  if (self->repeated != NULL)
    self->bytes = self->repeated;

  self->top = full
      = fmax (measure_busiest (self, evaluator), self->measure == SP_MEASURE_UTILISATION ? 0 : 1);

  if (self->measure == SP_MEASURE_UTILISATION)
    {
      double cycles = fmax (sp_evaluator_get_cycles (evaluator, self->overlay.phase), 1e-9);

      self->top = choose_top_share (full / cycles);
      full = self->top * cycles;
    }

  if (fabs (full - self->full) <= UNSEEN_CHANGE * full)
    return FALSE;

  self->full = full;
  self->link_level_per_byte = 1
                              / (self->measure == SP_MEASURE_UTILISATION
                                     ? full * sp_target_get_rates (self->target)->link_bytes_per_cycle
                                     : full);
  return TRUE;
}

double
sp_load_map_get_level (const SpLoadMap *self, guint32 resource)
{
  double level = measure (self, resource) / self->full;

  if (level != 0 && self->overlay.noc != SP_ALL_NOCS
      && resource < sp_target_get_resources (self->target)->first_bank
      && sp_resource_decode (self->target, resource).noc != self->overlay.noc)
    return 0;

  return CLAMP (level, -1, 1);
}

static gboolean
shows_any (const SpLoadMap *self, Range range)
{
  for (guint32 resource = range.first; resource < range.end; resource++)
    if (self->bytes[resource] != (self->baseline != NULL ? self->baseline[resource] : 0)
        && sp_load_map_get_level (self, resource) != 0)
      return TRUE;

  return FALSE;
}

const char *
sp_load_map_explain_emptiness (const SpLoadMap *self)
{
  const SpWorkload *workload = get_workload (self);
  const SpOverlay *overlay = &self->overlay;

  if (sp_workload_is_traffic_unknown (workload))
    return _ ("The file does not record any traffic");
  if (sp_workload_get_n_tasks (workload) == 0)
    return _ ("There are no tasks yet");
  if (sp_workload_get_n_flows (workload) == 0 && sp_workload_get_n_collectives (workload) == 0)
    return _ ("There are no flows between the tasks");
  if (shows_any (self, get_cables (self->target)) || shows_any (self, get_wires (self->target)))
    return NULL;
  if (self->is_of_moment)
    return _ ("No link is busy");
  if (self->measure == SP_MEASURE_CHANGE)
    return _ ("No link’s load has changed");
  if (overlay->phase != SP_ALL_PHASES || overlay->noc != SP_ALL_NOCS || overlay->traffic != SP_TRAFFIC_ALL)
    return _ ("No traffic of the chosen phase, NoC and kind crosses a link");

  return _ ("No traffic crosses a link");
}
