/* How much a thread may still do, in moves or in time. Each stage of a search takes a share of what its
 * caller has left. Under a limit of moves nothing depends on the clock, which is what makes runs repeat. */
#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"

/* What one thread has used. */
typedef struct
{
  gboolean counts_moves;
  guint64 moves;
  double now; /* moves, or microseconds on the monotonic clock */
  double run_start;
  double run_end;
  GCancellable *cancellable;
  const int *is_solved; /* atomic: another thread has made further search pointless; or NULL */
  gboolean is_stopped;
  SpProgress *progress; /* or NULL */
} SpMeter;

typedef struct
{
  SpMeter *meter;
  double start; /* as SpMeter.now */
  double end;
  guint64 first_move;
  guint64 max_moves; /* 0: no cap */
} SpBudget;

/* All that is left of the run. */
SpBudget sp_budget_whole (SpMeter *meter);

/* @share of what is left of @self, starting now. What it spends, @self spends too. */
SpBudget sp_budget_share (const SpBudget *self, double share);

/* What is left of @self, but no more than @max_moves. */
SpBudget sp_budget_cap (const SpBudget *self, guint64 max_moves);

/* Counts @n_moves and reads the clock, so call it once a batch. FALSE when nothing is left. */
gboolean sp_budget_spend (const SpBudget *self, guint64 n_moves);

/* From 0 to 1, as of the last spending. */
double sp_budget_get_used (const SpBudget *self);

static inline gboolean
sp_budget_is_left (const SpBudget *self)
{
  return sp_budget_spend (self, 0);
}
