#include "model/constraints/sp-constraint.h"
#include "model/place/sp-survey-private.h"
#include "model/placement/sp-arrange.h"

struct _SpDropSurvey
{
  SpEvaluator *evaluator;
  GArray *tasks; /* SpTaskId */
  SpTaskId *twins;
  SpSite from;

  /* Sites are visited chip by chip, the task's own first, in square rings round its position. */
  guint n_chips_done;
  int radius;
  int step; /* along the ring */
};

SpDropSurvey *
sp_drop_survey_new (SpEvaluator *evaluator, const SpTaskId *tasks, gsize n_tasks, SpSite from)
{
  SpDropSurvey *self = g_new0 (SpDropSurvey, 1);

  self->evaluator = evaluator;
  self->tasks = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), tasks, (guint) n_tasks);
  self->twins = sp_constraints_find_twins (sp_evaluator_get_placement (evaluator), FALSE);
  self->from = from;
  return self;
}

void
sp_drop_survey_free (SpDropSurvey *self)
{
  g_array_unref (self->tasks);
  g_free (self->twins);
  g_free (self);
}

/* The own chip, then the others by how far their ids are from it. */
static SpChipId
nth_chip (guint own, guint n_chips, guint n)
{
  guint n_paired = 2 * MIN (own, n_chips - 1 - own);

  if (n <= n_paired)
    return (SpChipId) (n % 2 == 1 ? own + (n + 1) / 2 : own - n / 2);

  return (SpChipId) (own < n_chips - 1 - own ? n : n_chips - 1 - n);
}

/* The next cell of the rings, which may lie outside the chip. */
static void
next_offset (SpDropSurvey *self, const SpChip *chip, int *dx, int *dy)
{
  int radius = self->radius;
  int side = radius > 0 ? self->step / (2 * radius) : 0;
  int along = radius > 0 ? self->step % (2 * radius) - radius : 0;
  const int offsets[4][2]
      = { { along, -radius }, { radius, along }, { -along, radius }, { -radius, -along } };

  *dx = offsets[side][0];
  *dy = offsets[side][1];

  /* On a long, thin chip most of a ring lies far outside it. */
  int thickness = (int) (side % 2 == 0 ? chip->width : chip->height);
  int distance = (int) (side % 2 == 0 ? chip->height : chip->width);

  if (radius >= distance || along >= thickness)
    self->step = (side + 1) * 2 * radius;
  else
    self->step += MAX (1, -thickness - along);

  if (self->step >= 8 * radius)
    {
      self->radius++;
      self->step = 0;
    }
}

static gboolean
next_site (SpDropSurvey *self, const SpTarget *target, SpSite *site)
{
  while (self->n_chips_done < target->stated.n_chips)
    {
      SpChipId id = nth_chip (MIN (self->from.chip, target->stated.n_chips - 1), target->stated.n_chips,
                              self->n_chips_done);
      const SpChip *chip = &target->chips[id];
      int x;
      int y;

      if ((guint) self->radius >= MAX (chip->width, chip->height))
        {
          self->n_chips_done++;
          self->radius = 0;
          continue;
        }

      next_offset (self, chip, &x, &y);
      x += MIN (self->from.x, (int) chip->width - 1);
      y += MIN (self->from.y, (int) chip->height - 1);
      *site = (SpSite){ (guint16) x, (guint16) y, id };
      if (x == site->x && y == site->y && sp_target_is_available (target, *site))
        return TRUE;
    }

  return FALSE;
}

static double
relative_change (double before, double after)
{
  return after == before ? 0 : (after - before) / MAX (before, 1);
}

gboolean
sp_drop_survey_next (SpDropSurvey *self, SpDrop *drop)
{
  const SpPlacement *placement = sp_evaluator_get_placement (self->evaluator);
  SpCost before = *sp_evaluator_get_cost (self->evaluator);
  SpCost after = before;

  if (!next_site (self, placement->target, &drop->site))
    return FALSE;

  g_autoptr (GArray) moves = sp_arrange_translate (placement, (SpTaskId *) self->tasks->data,
                                                   self->tasks->len, self->from, drop->site);

  moves = sp_constraints_repeat (placement, self->twins, moves);
  drop->is_legal = moves != NULL && !sp_survey_takes_dispatch (placement, moves, self->tasks->len)
                   && sp_survey_try_moves (self->evaluator, moves, self->tasks->len, &after);
  drop->change
      = (float) (after.cycles != before.cycles ? relative_change (before.cycles, after.cycles)
                                               : relative_change ((double) before.totals[SP_TOTAL_BYTE_HOPS],
                                                                  (double) after.totals[SP_TOTAL_BYTE_HOPS])
                                                     / 100);
  return TRUE;
}
