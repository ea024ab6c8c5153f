#include "widgets/canvas/sp-surveyor.h"

struct _SpSurveyor
{
  /* The worker's own */
  SpEvaluator *evaluator;
  GArray *tasks;
  SpSite from;

  GMutex lock;
  GArray *drops;
  gboolean is_over; /* set by either side */
};

static void
clear_surveyor (gpointer data)
{
  SpSurveyor *self = data;

  g_array_unref (self->tasks);
  g_array_unref (self->drops);
  g_mutex_clear (&self->lock);
}

static gboolean
hand_over (SpSurveyor *self, const SpDrop *drop)
{
  gboolean goes_on;

  g_mutex_lock (&self->lock);
  g_array_append_vals (self->drops, drop, 1);
  goes_on = !self->is_over;
  g_mutex_unlock (&self->lock);

  return goes_on;
}

void
sp_surveyor_stop (SpSurveyor *self)
{
  g_mutex_lock (&self->lock);
  self->is_over = TRUE;
  g_mutex_unlock (&self->lock);

  g_atomic_rc_box_release_full (self, clear_surveyor);
}

static gpointer
run_survey (gpointer data)
{
  SpSurveyor *self = data;
  SpDropSurvey *survey = sp_drop_survey_new (self->evaluator, (const SpTaskId *) self->tasks->data,
                                             self->tasks->len, self->from);
  SpDrop drop;

  while (sp_drop_survey_next (survey, &drop) && hand_over (self, &drop))
    continue;

  sp_drop_survey_free (survey);
  g_clear_pointer (&self->evaluator, sp_evaluator_free);
  sp_surveyor_stop (self);
  return NULL;
}

SpSurveyor *
sp_surveyor_start (const SpEvaluator *evaluator, const GArray *tasks, SpSite from)
{
  SpSurveyor *self = g_atomic_rc_box_new0 (SpSurveyor);

  self->evaluator = sp_evaluator_copy (evaluator);
  self->tasks = g_array_copy ((GArray *) tasks);
  self->from = from;
  self->drops = g_array_new (FALSE, FALSE, sizeof (SpDrop));
  g_mutex_init (&self->lock);

  /* A thread of its own, since a pool's may all be busy with files or the placer. */
  g_thread_unref (g_thread_new ("drop survey", run_survey, g_atomic_rc_box_acquire (self)));
  return self;
}

GArray *
sp_surveyor_take (SpSurveyor *self, gboolean *is_finished)
{
  GArray *drops;

  g_mutex_lock (&self->lock);
  drops = self->drops;
  self->drops = g_array_new (FALSE, FALSE, sizeof (SpDrop));
  *is_finished = self->is_over;
  g_mutex_unlock (&self->lock);

  return drops;
}
