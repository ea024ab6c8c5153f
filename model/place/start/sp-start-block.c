/* A block's rows are laid side by side, layer after layer, and that sheet is stretched over the chip. A pose
 * says which way the rows run and which sides face where. */
#include "model/place/start/sp-legalise.h"
#include "model/place/start/sp-start.h"

#define N_FLAT_POSES 8
#define N_POSES 96

static const double centre[2] = { 0.5, 0.5 };

/* The extent of a block along one axis. */
typedef struct
{
  const SpAxis *axis;
  guint first;
  guint size;
} Span;

static guint
get_offset (const Span *span, SpTaskId task)
{
  guint layer = span->axis->at[task];

  return layer >= span->first ? layer - span->first : layer + span->axis->length - span->first;
}

/* Round a ring, a block begins after a gap and may pass the last layer. */
static Span
measure_span (const SpStart *start, const SpAxis *axis)
{
  g_autofree guint8 *is_used = g_new0 (guint8, axis->length);
  Span span = { axis, 0, 1 };

  for (guint i = 0; i < start->n_tasks; i++)
    is_used[axis->at[start->tasks[i]]] = TRUE;

  for (guint layer = axis->length - 1; layer > 0; layer--)
    if (is_used[layer] && !is_used[layer - 1] && (axis->wraps || !is_used[0]))
      span.first = layer;
  for (guint i = 0; i < start->n_tasks; i++)
    span.size = MAX (span.size, get_offset (&span, start->tasks[i]) + 1);

  return span;
}

/* Those with no extent come last. */
static void
measure_block (const SpStart *start, Span spans[SP_N_AXES])
{
  guint n_long = 0;
  guint n_flat = 0;

  for (guint i = 0; i < SP_N_AXES; i++)
    {
      Span span = measure_span (start, &start->axes->along[i]);

      spans[span.size > 1 ? n_long++ : SP_N_AXES - ++n_flat] = span;
    }
}

static guint
get_cell (const Span *span, SpTaskId task, gboolean is_mirrored)
{
  guint offset = get_offset (span, task);

  return is_mirrored ? span->size - 1 - offset : offset;
}

/* Where a sheet is squeezed one way, the cells that share a site spread out the other way in their order. */
static void
stretch (const guint cell[2], const guint sheet[2], SpArea area, float at[2])
{
  double scales[2] = { (double) area.size[0] / sheet[0], (double) area.size[1] / sheet[1] };

  for (guint axis = 0; axis < 2; axis++)
    {
      gboolean spreads = scales[axis] > 1 && scales[1 - axis] < 1;
      double within = spreads ? fmod ((cell[1 - axis] + 0.5) * scales[1 - axis], 1) : 0.5;

      at[axis] = (float) (area.corner[axis] - 0.5 + (cell[axis] + within) * scales[axis]);
    }
}

/* From the lowest digit up, a pose has a swap of rows and columns, two mirrors, the axis of the layers, the
 * way that they are stacked, and their mirror. Returns whether the block has room to slide. */
static gboolean
lay_down (const SpStart *start, const Span spans[SP_N_AXES], guint pose, const double focus[2])
{
  const SpVacancies *vacancies = start->vacancies;
  guint turn = pose / N_FLAT_POSES % SP_N_AXES;
  guint swap = pose % 2;
  guint stacking = pose / 24 % 2;
  const Span *sides[2] = { &spans[(turn + swap) % SP_N_AXES], &spans[(turn + 1 - swap) % SP_N_AXES] };
  const Span *layers = &spans[(turn + 2) % SP_N_AXES];
  guint sheet[2] = { sides[0]->size, sides[1]->size };
  g_autofree SpPoint *points = g_new (SpPoint, start->n_tasks);
  SpArea area;

  sheet[stacking] *= layers->size;
  area = sp_vacancies_find_area (vacancies, start->n_tasks,
                                 (guint) ceil (sheet[0] / sqrt (vacancies->most_seats)), focus);

  for (guint i = 0; i < start->n_tasks; i++)
    {
      SpTaskId task = start->tasks[i];
      guint cell[2]
          = { get_cell (sides[0], task, pose / 2 % 2 == 1), get_cell (sides[1], task, pose / 4 % 2 == 1) };

      cell[stacking] += sides[stacking]->size * get_cell (layers, task, pose / 48 % 2 == 1);
      points[i].node = task;
      stretch (cell, sheet, area, points[i].at);
    }

  sp_legalise (vacancies, area, points, start->n_tasks);
  for (guint i = 0; i < start->n_tasks; i++)
    start->location_of[points[i].node]
        = sp_vacancies_get_site (vacancies, (guint) points[i].at[0], (guint) points[i].at[1]);

  return area.size[0] < vacancies->size[0] || area.size[1] < vacancies->size[1];
}

static guint
count_poses (const Span spans[SP_N_AXES])
{
  return spans[SP_N_AXES - 1].size == 1 ? N_FLAT_POSES : N_POSES;
}

void
sp_start_as_posed_block (const SpStart *start)
{
  Span spans[SP_N_AXES];

  measure_block (start, spans);
  lay_down (start, spans, start->round % count_poses (spans), centre);
  sp_budget_spend (&start->budget, start->n_tasks);
}

static void
slide (const SpStart *start, const Span spans[SP_N_AXES], guint pose, double least)
{
  double best[2] = { centre[0], centre[1] };

  for (guint y = 0; y <= 2; y++)
    for (guint x = 0; x <= 2 && sp_budget_is_left (&start->budget); x++)
      {
        double focus[2] = { x / 2.0, y / 2.0 };
        double cost;

        lay_down (start, spans, pose, focus);
        cost = sp_start_sum (start);
        if (cost < least)
          {
            least = cost;
            memcpy (best, focus, sizeof best);
          }
      }

  lay_down (start, spans, pose, best);
}

void
sp_start_as_block (const SpStart *start)
{
  Span spans[SP_N_AXES];
  double least = G_MAXDOUBLE;
  guint best = 0;

  measure_block (start, spans);

  /* The first two are tried whatever the budget, as one of them may not even fit. */
  for (guint pose = 0; pose < count_poses (spans) && (pose < 2 || sp_budget_is_left (&start->budget)); pose++)
    {
      double cost;

      lay_down (start, spans, pose, centre);
      cost = sp_start_sum (start);
      if (cost < least)
        {
          least = cost;
          best = pose;
        }
    }

  if (lay_down (start, spans, best, centre))
    slide (start, spans, best, least);
}
