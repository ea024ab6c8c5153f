/* The problem in the form that the quick searches take: put tasks in seats so that the sum of bytes times
 * distances is least. Immutable, and shared by all threads.
 *
 * A candidate is an array `location_of`, which gives the location of every node of the pair graph. */
#pragma once

#include "model/place/pairs/sp-pair-graph.h"
#include "model/place/search/sp-score.h"

typedef struct
{
  const SpMobility *mobility;
  const SpRule *region; /* or NULL */
  const SpTarget *target;
  SpPairGraph *graph;
  SpDistances *distances;
  guint n_nodes;
  guint32 *input_locations; /* a task that is off the target is at the nearest site index */

  /* The tasks that these searches move. Whole multicasts and lines are left to compound moves. */
  SpTaskId *free_tasks;
  guint n_free;
  guint8 *is_free; /* by node */
  SpChipId *home;  /* as in SpMobility, but no task under a constraint leaves its chip */

  guint32 *first_seat;  /* for each site index and one more: the room that the other tasks leave */
  guint64 *task_memory; /* NULL if memory cannot run out */
  guint64 *site_memory; /* what the other tasks leave */

  double floor; /* no candidate costs less */
} SpPairModel;

/* Seats are alike to all free tasks. So those are either the tasks that @region binds, which then has all the
 * seats, or, if it is NULL, tasks that lie in no region. */
SpPairModel *sp_pair_model_new (const SpMobility *mobility, const SpRule *region);
void sp_pair_model_free (SpPairModel *self);

guint32 *sp_pair_model_dup_locations (const SpPairModel *self, const guint32 *location_of);

/* The cost of the pairs of @tasks, which must be all the free tasks, or all those of one chip. */
double
sp_pair_model_sum (const SpPairModel *self, const guint32 *location_of, const SpTaskId *tasks, guint n_tasks);

/* The same with the distances on a chip squared, which prefers many short routes to a few long ones. */
double sp_pair_model_sum_squares (const SpPairModel *self,
                                  const guint32 *location_of,
                                  const SpTaskId *tasks,
                                  guint n_tasks);

static inline guint
sp_pair_model_count_seats (const SpPairModel *self, guint32 site)
{
  return self->first_seat[site + 1] - self->first_seat[site];
}

static inline guint
sp_pair_model_count_chip_seats (const SpPairModel *self, guint chip)
{
  gsize n_sites = (gsize) self->target->mesh_width * self->target->mesh_height;

  return self->first_seat[(chip + 1) * n_sites] - self->first_seat[chip * n_sites];
}

/* The location that stands for a chip until its tasks have sites. */
static inline guint32
sp_pair_model_find_middle (const SpPairModel *self, guint chip)
{
  const SpTarget *target = self->target;
  SpSite middle = { (guint16) (target->chips[chip].width / 2), (guint16) (target->chips[chip].height / 2),
                    (SpChipId) chip };

  return sp_target_site_index (target, middle);
}

static inline SpChipId
sp_pair_model_get_chip (const SpPairModel *self, guint32 location)
{
  return self->distances->locations[location].chip;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPairModel, sp_pair_model_free)
