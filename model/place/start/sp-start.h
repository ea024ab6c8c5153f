/* Global starts: four ways to give the tasks of one chip their sites, each strong on other graphs. Local
 * search cannot untangle a large graph, so the start decides most of the result. */
#pragma once

#include "model/place/pairs/sp-adjacency.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"
#include "model/place/start/sp-axes.h"
#include "model/place/start/sp-vacancies.h"

typedef struct
{
  const SpPairModel *model;
  SpVacancies *vacancies;
  SpTaskId *tasks; /* a start may reorder them */
  guint n_tasks;
  guint32 *location_of; /* the other nodes pull from where they are here */
  guint32 *scratch;     /* for sp_adjacency_new_for_tasks() */
  guint round;          /* later rounds try variations */
  SpBudget budget;
  SpRandom *random;
  const SpAxes *axes; /* of all tasks; NULL if they form no box */
} SpStart;

/* When the budget runs out a start gives what it has, even if that is nothing. */
typedef void (*SpStartFunc) (const SpStart *start);

/* From a drawing of the graph: for meshes, tori and whatever else has a geometry. */
void sp_start_from_layout (const SpStart *start);

/* Along a path that folds over the chip: for rings, pipelines and other long, thin graphs. */
void sp_start_along_curve (const SpStart *start);

/* By halving the chip and the graph together: for trees, clusters and graphs with no shape. */
void sp_start_by_halving (const SpStart *start);

/* By the tasks' axes, turned to face the ports that they use: for a block of a grid. */
void sp_start_as_block (const SpStart *start);

/* The same, but turned in the way that the round says, so that blocks which are alike lie alike. */
void sp_start_as_posed_block (const SpStart *start);

static inline SpAdjacency *
sp_start_build_graph (const SpStart *self)
{
  return sp_adjacency_new_for_tasks (self->model->graph, self->tasks, self->n_tasks, self->scratch);
}

/* What a start minimises. It also charges the budget for the sum and for the pass that led to it. */
static inline double
sp_start_sum (const SpStart *self)
{
  sp_budget_spend (&self->budget, self->n_tasks);
  if (self->model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS)
    return sp_pair_model_sum_squares (self->model, self->location_of, self->tasks, self->n_tasks);

  return sp_pair_model_sum (self->model, self->location_of, self->tasks, self->n_tasks);
}
