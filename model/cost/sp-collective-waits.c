#include "model/cost/sp-collective-waits.h"

#define NONE G_MAXUINT32

typedef struct
{
  double cycles;
  guint32 phase;
  guint32 next; /* in its phase, or NONE */
} Wait;

typedef struct
{
  double cycles;
  guint32 first;
  gboolean is_stale;
} Phase;

typedef struct
{
  guint32 collective;
  double old_cycles;
} Change;

struct _SpCollectiveWaits
{
  const SpWorkload *workload;
  Wait *waits;
  Phase *phases;
  GArray *changes;
};

SpCollectiveWaits *
sp_collective_waits_new (const SpWorkload *workload)
{
  SpCollectiveWaits *self = g_new (SpCollectiveWaits, 1);

  *self = (SpCollectiveWaits){ workload, g_new (Wait, workload->stated.collectives->len),
                               g_new0 (Phase, workload->phases->len),
                               g_array_new (FALSE, FALSE, sizeof (Change)) };
  for (guint phase = 0; phase < workload->phases->len; phase++)
    self->phases[phase].first = NONE;

  for (guint32 i = 0; i < workload->stated.collectives->len; i++)
    {
      guint phase = sp_workload_phase_index (workload, sp_workload_collective (workload, i)->phase);

      self->waits[i] = (Wait){ 0, phase, self->phases[phase].first };
      self->phases[phase].first = i;
    }

  return self;
}

SpCollectiveWaits *
sp_collective_waits_copy (const SpCollectiveWaits *self)
{
  SpCollectiveWaits *copy = g_memdup2 (self, sizeof *self);

  copy->waits = g_memdup2 (self->waits, self->workload->stated.collectives->len * sizeof (Wait));
  copy->phases = g_memdup2 (self->phases, self->workload->phases->len * sizeof (Phase));
  copy->changes = g_array_copy (self->changes);
  return copy;
}

void
sp_collective_waits_free (SpCollectiveWaits *self)
{
  g_free (self->waits);
  g_free (self->phases);
  g_array_unref (self->changes);
  g_free (self);
}

guint
sp_collective_waits_get_phase (const SpCollectiveWaits *self, guint32 collective)
{
  return self->waits[collective].phase;
}

static void
store (SpCollectiveWaits *self, guint32 collective, double cycles)
{
  self->waits[collective].cycles = cycles;
  self->phases[self->waits[collective].phase].is_stale = TRUE;
}

void
sp_collective_waits_set (SpCollectiveWaits *self, guint32 collective, double cycles)
{
  Change change = { collective, self->waits[collective].cycles };

  g_array_append_val (self->changes, change);
  store (self, collective, cycles);
}

/* Added up afresh, and always in one order, so that it equals a recount exactly. */
double
sp_collective_waits_sum (SpCollectiveWaits *self, guint phase)
{
  Phase *sum = &self->phases[phase];
  double stages = 0;
  double longest = 0;

  if (!sum->is_stale)
    return sum->cycles;

  for (guint32 i = sum->first; i != NONE; i = self->waits[i].next)
    if (g_array_index (self->workload->stated.collectives, SpCollective, i).kind == SP_COLLECTIVE_STAGE)
      stages += self->waits[i].cycles;
    else
      longest = MAX (longest, self->waits[i].cycles);

  *sum = (Phase){ stages + longest, sum->first };
  return sum->cycles;
}

void
sp_collective_waits_commit (SpCollectiveWaits *self)
{
  if (self->changes->len > 0)
    g_array_set_size (self->changes, 0);
}

void
sp_collective_waits_revert (SpCollectiveWaits *self)
{
  for (guint i = self->changes->len; i > 0; i--)
    {
      const Change *change = &g_array_index (self->changes, Change, i - 1);

      store (self, change->collective, change->old_cycles);
    }

  sp_collective_waits_commit (self);
}
