/* Rules on where tasks may be. The checks, a drag and the placer know a constraint only by its class, so a
 * new kind is one file that fills in an SpConstraintClass. */
#pragma once

#include "model/constraints/sp-repair.h"
#include "model/placement/sp-problem-private.h"

/* The placement that constraints are judged on, with what several of them would each work out. Start with
 * { placement }. */
typedef struct
{
  const SpPlacement *placement;
  guint n_used_chips; /* 0 until it is needed */
} SpJudged;

struct _SpConstraintClass
{
  SpSeverity severity;      /* the placer keeps both kinds; a drag is stopped only by errors */
  gboolean is_shape;        /* a move of one of its tasks alone would break it, so they move as one */
  gboolean sees_all_chips;  /* any task's move between chips can break it */
  gboolean sees_only_chips; /* no move within a chip can */

  /* Must not allocate: the placer's inner loop calls it. */
  gboolean (*holds) (const SpConstraint *self, SpJudged *judged);

  /* For a class that judges each task by itself, whether this one may be at @site. Otherwise NULL. */
  gboolean (*admits) (const SpConstraint *self, const SpWorkload *workload, SpTaskId task, SpSite site);

  /* Fills in the code, the message and the tasks of @problem, when it does not hold. */
  void (*explain) (const SpConstraint *self, SpJudged *judged, SpProblem *problem);

  /* Offers larger moves that might keep the constraints of this class. May be NULL. */
  void (*repair) (SpRepair *repair);
};

/* The tasks fill a one-wide line on chip 0, with the first at its low end. */
extern const SpConstraintClass sp_constraint_line;

/* Every chip that holds any task holds one of these, unless there is only one such chip. */
extern const SpConstraintClass sp_constraint_spans_chips;

/* The tasks are on the constraint's chip. Only a warning. */
extern const SpConstraintClass sp_constraint_on_chip;

/* All tasks of the workload share one chip, because these store data that no all-reduce joins. */
extern const SpConstraintClass sp_constraint_single_chip;

/* The tasks, in their order, make no more core ranges than the constraint's limit. Only for the placer. */
extern const SpConstraintClass sp_constraint_few_ranges;

/* Those of the rules; docs/constraints.md says what they ask. */
extern const SpConstraintClass sp_constraint_rectangle;
extern const SpConstraintClass sp_constraint_region;
extern const SpConstraintClass sp_constraint_one_chip;
extern const SpConstraintClass sp_constraint_stay_on_chip;
extern const SpConstraintClass sp_constraint_same_on_every_chip;

const SpConstraintClass *sp_constraint_get_class (const SpConstraint *self);

static inline gboolean
sp_constraint_is (const SpConstraint *self, SpRuleKind kind)
{
  return self->rule != NULL && self->rule->kind == kind;
}

/* The size that a rectangle must have where @task is. FALSE, with both set to 0, if any will do. */
gboolean sp_constraint_get_fixed_size (const SpConstraint *self,
                                       const SpWorkload *workload,
                                       SpTaskId task,
                                       guint *width,
                                       guint *height);

/* For each task, the next that takes its place on another chip by a same-on-every-chip that holds, round a
 * ring. NULL if no task has such a twin. */
SpTaskId *sp_constraints_find_twins (const SpPlacement *placement, gboolean with_implied);

/* Takes @moves, which may be NULL, and returns them with their repeats for @twins, which are as from that. */
GArray *sp_constraints_repeat (const SpPlacement *placement, const SpTaskId *twins, GArray *moves);

/* The first problem that is an error or a broken constraint, or NULL. */
SpProblem *sp_problems_find_breach (const GPtrArray *problems);

gboolean sp_constraint_holds (const SpPlacement *placement, guint constraint);

/* Whether every constraint that holds in @before, a format's warnings aside, holds in @after. */
gboolean sp_constraints_survive (const SpPlacement *before, const SpPlacement *after);

/* Adds the problems of the constraints that a move of these tasks can break; of all if @moves is NULL. */
void
sp_constraints_check (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems);

/* The fewest SpMoves that contain @moves and break no constraint that holds now, or NULL if none are found.
 * @placement is the one before @moves, so revert a proposal first. Tasks that @moves only displace may end
 * up elsewhere. @description says what the result moves, as in "the whole row". */
GArray *
sp_constraints_repair (const SpPlacement *placement, const SpMove *moves, gsize n_moves, char **description);

/* For explain(): names all the tasks of @self. */
void sp_constraint_add_tasks (const SpConstraint *self, const SpPlacement *placement, SpProblem *problem);
