/* The free tasks of one chip, if they are few, in a form that prices a swap in constant time however dense
 * the graph is.
 *
 * Hops are a part along x plus a part along y. So the board keeps what each task would pay in each column and
 * in each row, and only a swap that is made has to update that. */
#pragma once

#include "sp-budget.h"
#include "sp-cooling.h"
#include "sp-seating.h"

#define SP_BOARD_LANES 8 /* floats that are updated at once */
#define SP_BOARD_MAX_TASKS 256
#define SP_BOARD_MAX_SEATS (2 * SP_BOARD_MAX_TASKS + 16)

/* The piece on each seat. Pieces below SpBoard.n_tasks are tasks, and that one is an empty seat. */
typedef struct
{
  guint16 pieces[SP_BOARD_MAX_SEATS];
  double cost;
} SpPosition;

typedef struct
{
  guint32 site;
  guint16 at[2];    /* logical x and y */
  guint16 lines[2]; /* its column and its row among the board's lines */
} SpBoardSeat;

typedef struct
{
  guint16 seats[2];
  float round_trip; /* in hops */
} SpBoardSwap;

typedef struct
{
  guint n_tasks;
  guint n_seats;
  guint stride; /* of every table that is indexed by piece last */
  SpTaskId *tasks;
  SpBoardSeat *seats;
  guint first_line[3]; /* of the columns, of the rows, and past both */
  float *hops;         /* from line to line, along one axis */
  float *bytes[2];     /* [to][from] and, unless direction does not matter, [from][to] */
  float *both_ways;    /* [piece][piece] */
  float *fixed_costs;  /* [seat][piece]: of the pairs with whatever is not on the board; or NULL */
  SpBoardSwap *swaps;  /* the nearest first */
  guint n_swaps;
  guint n_near_swaps;

  /* Working space */
  float *line_costs; /* [line][piece] */
  float *differences;
  float *thresholds;
} SpBoard;

/* Whether the tasks of @model can be put on boards at all. */
gboolean sp_board_suits (const SpPairModel *model);

/* Sets @position to where the tasks of @chip are in @seating. NULL if they are too few or too many. */
SpBoard *sp_board_new (const SpSeating *seating, SpChipId chip, SpPosition *position);
void sp_board_free (SpBoard *self);

void sp_board_write (const SpBoard *self, const SpPosition *position, guint32 *place_of);

/* The rises in cost of random swaps at @position. */
void sp_board_sample (SpBoard *self, const SpPosition *position, SpCoolingSample *sample, SpRandom *random);

/* Anneals @position until the budget is spent, then descends to a local optimum and sets its cost. */
void sp_board_anneal (SpBoard *self,
                      SpPosition *position,
                      SpCooling cooling,
                      const SpBudget *budget,
                      SpRandom *random);

/* Improves @position with a population of annealed positions that are crossed and annealed again. */
typedef void (*SpBoardFunc) (const SpBoard *board, const SpPosition *best, gpointer data);
void sp_board_breed (SpBoard *self,
                     SpPosition *position,
                     const SpBudget *budget,
                     SpRandom *random,
                     SpBoardFunc on_better,
                     gpointer data);

static inline guint
sp_board_count_steps (const SpBoard *self, guint seat, guint other)
{
  const guint16 *a = self->seats[seat].at;
  const guint16 *b = self->seats[other].at;

  return (guint) (ABS (a[0] - b[0]) + ABS (a[1] - b[1]));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpBoard, sp_board_free)
