#include "model/place/search/sp-best.h"

#include <pthread.h>

#include "model/constraints/sp-constraint.h"

struct _SpBest
{
  const SpMobility *mobility;

  pthread_mutex_t lock; /* ThreadSanitizer cannot see through a GMutex */
  SpScore input;
  SpScore score;
  SpPlacement *placement;
  guint thread; /* that found it; 0 for the input, which so wins every tie */
  guint serial;
};

SpBest *
sp_best_new (const SpMobility *mobility)
{
  SpBest *self = g_new0 (SpBest, 1);

  self->mobility = mobility;
  self->placement = sp_placement_copy (mobility->input);
  pthread_mutex_init (&self->lock, NULL);
  return self;
}

void
sp_best_free (SpBest *self)
{
  pthread_mutex_destroy (&self->lock);
  sp_placement_unref (self->placement);
  g_free (self);
}

void
sp_best_begin (SpBest *self, const SpScore *input)
{
  pthread_mutex_lock (&self->lock);
  self->input = *input;
  self->score = *input;
  self->serial = 1;
  pthread_mutex_unlock (&self->lock);
}

static gboolean
keeps_constraints (const SpPlacement *input, const SpPlacement *placement)
{
  for (guint constraint = 0; constraint < input->workload->stated.constraints->len; constraint++)
    if (!sp_constraint_holds (placement, constraint) && sp_constraint_holds (input, constraint))
      return FALSE;

  return TRUE;
}

gboolean
sp_best_offer (SpBest *self, const SpPlacement *placement, const SpScore *score, guint thread)
{
  int order;

  if (!sp_score_is_admissible (score, &self->input, self->mobility)
      || (score->n_broken_constraints > 0 && !keeps_constraints (self->mobility->input, placement))
      || (score->cost.faults[SP_FAULT_BROKEN_MULTICAST] > 0
          && !sp_mobility_keeps_multicasts (self->mobility, placement, NULL)))
    return FALSE;

  pthread_mutex_lock (&self->lock);
  order = sp_score_compare (score, &self->score, self->mobility->objective);
  if (order < 0 || (order == 0 && thread < self->thread))
    {
      sp_placement_unref (self->placement);
      self->placement = sp_placement_copy (placement);
      self->score = *score;
      self->thread = thread;
      self->serial++;
    }
  pthread_mutex_unlock (&self->lock);

  return TRUE;
}

void
sp_best_require_gain (SpBest *self)
{
  pthread_mutex_lock (&self->lock);
  if (self->thread > 0 && self->score.n_misplaced == self->input.n_misplaced
      && sp_score_count_errors (&self->score) == sp_score_count_errors (&self->input)
      && self->score.value > self->input.value - 1 && self->score.cost.cycles > self->input.cost.cycles - 1)
    {
      sp_placement_unref (self->placement);
      self->placement = sp_placement_copy (self->mobility->input);
      self->score = self->input;
      self->thread = 0;
      self->serial++;
    }
  pthread_mutex_unlock (&self->lock);
}

SpPlacement *
sp_best_dup (SpBest *self, SpScore *score)
{
  SpPlacement *copy;

  pthread_mutex_lock (&self->lock);
  copy = sp_placement_copy (self->placement);
  if (score != NULL)
    *score = self->score;
  pthread_mutex_unlock (&self->lock);

  return copy;
}

SpPlacerStatus
sp_best_get_status (SpBest *self)
{
  SpPlacerStatus status;

  pthread_mutex_lock (&self->lock);
  status = (SpPlacerStatus){
    .serial = self->serial,
    .before = self->input.cost,
    .best = self->score.cost,
    .value_before = self->input.value,
    .value = self->score.value,
  };
  pthread_mutex_unlock (&self->lock);

  return status;
}
