/* A legal candidate of a pair model: every free task has a seat of its own, and memory suffices. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"

typedef struct
{
  const SpPairModel *model;
  guint32 *location_of;
  guint32 *seat_of;     /* by task */
  SpTaskId *occupants;  /* by seat; SP_NO_TASK if it is empty */
  guint64 *memory_left; /* by site index; NULL if memory cannot run out */
} SpAssignment;

/* Seats each free task at the site that @wanted gives it or, failing that, nearby. NULL if no way is found
 * to seat them all. */
SpAssignment *sp_assignment_new (const SpPairModel *model, const guint32 *wanted);
void sp_assignment_free (SpAssignment *self);

/* Moves @task to @seat of @site, and whoever is there to the seat that it leaves. */
void sp_assignment_swap (SpAssignment *self, SpTaskId task, guint32 site, guint32 seat);

/* Whether homes and memory allow @task to move to @site in exchange for @other, which may be SP_NO_TASK. */
static inline gboolean
sp_assignment_can_swap (const SpAssignment *self, SpTaskId task, guint32 site, SpTaskId other)
{
  const SpPairModel *model = self->model;
  guint32 origin = self->location_of[task];
  guint64 going;
  guint64 coming;

  if (sp_pair_model_get_chip (model, site) != sp_pair_model_get_chip (model, origin)
      && (model->home[task] != SP_NO_CHIP || (other != SP_NO_TASK && model->home[other] != SP_NO_CHIP)))
    return FALSE;
  if (self->memory_left == NULL)
    return TRUE;

  going = model->task_memory[task];
  coming = other != SP_NO_TASK ? model->task_memory[other] : 0;
  return going >= coming ? going - coming <= self->memory_left[site]
                         : coming - going <= self->memory_left[origin];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpAssignment, sp_assignment_free)
