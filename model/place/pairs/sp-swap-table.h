/* The free tasks of one chip, if they are few, in a form that prices a swap in constant time however dense
 * the graph is.
 *
 * Hops are a part along x plus a part along y. So the table keeps what each task would pay in each column and
 * in each row, and only a swap that is made has to update that. */
#pragma once

#include "model/place/pairs/sp-assignment.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-cooling.h"

#define SP_SWAP_TABLE_LANES 8 /* floats that are updated at once */
#define SP_SWAP_TABLE_MAX_TASKS 256
#define SP_SWAP_TABLE_MAX_SEATS (2 * SP_SWAP_TABLE_MAX_TASKS + 16)

/* The piece on each seat. Pieces below SpSwapTable.n_tasks are tasks, and that one is an empty seat. */
typedef struct
{
  guint16 pieces[SP_SWAP_TABLE_MAX_SEATS];
  double cost;
} SpPermutation;

typedef struct
{
  guint32 site;
  guint16 at[2];    /* logical x and y */
  guint16 lines[2]; /* its column and its row among the table's lines */
} SpTableSeat;

typedef struct
{
  guint16 seats[2];
  float round_trip; /* in hops */
} SpTableSwap;

typedef struct
{
  guint n_tasks;
  guint n_seats;
  guint stride; /* of every table that is indexed by piece last */
  SpTaskId *tasks;
  SpTableSeat *seats;
  guint first_line[3]; /* of the columns, of the rows, and past both */
  float *hops;         /* from line to line, along one axis */
  float *bytes[2];     /* [to][from] and, unless direction does not matter, [from][to] */
  float *both_ways;    /* [piece][piece] */
  float *fixed_costs;  /* [seat][piece]: of the pairs with whatever is not in the table; or NULL */
  SpTableSwap *swaps;  /* the nearest first */
  guint n_swaps;
  guint n_near_swaps;

  /* Working space */
  float *line_costs; /* [line][piece] */
  float *differences;
  float *thresholds;
} SpSwapTable;

/* Whether the tasks of @model can be put in swap tables at all. */
gboolean sp_swap_table_suits (const SpPairModel *model);

/* Sets @position to where the tasks of @chip are in @assignment. NULL if they are too few or too many. */
SpSwapTable *sp_swap_table_new (const SpAssignment *assignment, SpChipId chip, SpPermutation *position);
void sp_swap_table_free (SpSwapTable *self);

void sp_swap_table_write (const SpSwapTable *self, const SpPermutation *position, guint32 *location_of);

/* The rises in cost of random swaps at @position. */
void sp_swap_table_sample (SpSwapTable *self,
                           const SpPermutation *position,
                           SpCoolingSample *sample,
                           SpRandom *random);

/* Anneals @position until the budget is spent, then descends to a local optimum and sets its cost. */
void sp_swap_table_anneal (SpSwapTable *self,
                           SpPermutation *position,
                           SpCooling cooling,
                           const SpBudget *budget,
                           SpRandom *random);

/* Improves @position with a population of annealed positions that are crossed and annealed again. */
typedef void (*SpSwapTableFunc) (const SpSwapTable *table, const SpPermutation *best, gpointer data);
void sp_swap_table_breed (SpSwapTable *self,
                          SpPermutation *position,
                          const SpBudget *budget,
                          SpRandom *random,
                          SpSwapTableFunc on_better,
                          gpointer data);

static inline guint
sp_swap_table_count_steps (const SpSwapTable *self, guint seat, guint other)
{
  const guint16 *a = self->seats[seat].at;
  const guint16 *b = self->seats[other].at;

  return (guint) (ABS (a[0] - b[0]) + ABS (a[1] - b[1]));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSwapTable, sp_swap_table_free)
