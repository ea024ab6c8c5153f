/* Sorts a timeline's bars into lanes, in which those at any time are found by bisection. */
#include <stdlib.h>

#include "model/base/sp-heap.h"
#include "model/timeline/sp-timeline-private.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Of bars that start together the critical one comes first, and then the longest, as it may hide the rest. */
static int
compare_times (const SpBar *a, const SpBar *b)
{
  if (a->start != b->start)
    return COMPARE (a->start, b->start);
  if (a->is_critical != b->is_critical)
    return b->is_critical - a->is_critical;

  return a->end != b->end ? COMPARE (b->end, a->end) : COMPARE (a->index, b->index);
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const SpBar *a = first;
  const SpBar *b = second;

  if (a->row != b->row)
    return COMPARE (a->row, b->row);

  return a->is_thin != b->is_thin ? a->is_thin - b->is_thin : compare_times (a, b);
}

static guint
get_lane (const SpBar *bar)
{
  return MIN (bar->track, SP_MAX_LANES - 1);
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  return get_lane (a) != get_lane (b) ? COMPARE (get_lane (a), get_lane (b)) : compare_times (a, b);
}

/* Each takes the lowest track that is free. Returns how many there are. */
static guint
assign_tracks (SpBar *bars, guint count)
{
  SpHeap busy = { 0 };
  SpHeap idle = { 0 };
  guint n_tracks = 0;

  for (SpBar *bar = bars; bar < bars + count; bar++)
    {
      while (sp_heap_get_least (&busy) <= bar->start)
        {
          guint32 track = sp_heap_pop (&busy);

          sp_heap_set (&idle, track, track);
        }

      bar->track = idle.count > 0 ? sp_heap_pop (&idle) : n_tracks++;
      sp_heap_set (&busy, bar->track, bar->end);
    }

  sp_heap_clear (&busy);
  sp_heap_clear (&idle);
  return n_tracks;
}

static void
extend_lane (SpLane *lane, SpBar *bar)
{
  bar->reach = lane->count > 0 ? MAX (bar[-1].reach, bar->end) : bar->end;
  lane->bars = bar - lane->count++;
}

/* The sites of a group work side by side, so its bars lie over each other in one lane. */
static void
fill_lanes (SpTimelineRow *row, SpBar *bars, guint count)
{
  guint n_tracks = assign_tracks (bars, count);
  gboolean is_one_lane = bars->is_thin || row->kind == SP_TIMELINE_GROUP || n_tracks == 1;

  if (!is_one_lane)
    qsort (bars, count, sizeof (SpBar), compare_lanes);
  if (!bars->is_thin)
    row->n_lanes = is_one_lane ? 1 : MIN (n_tracks, SP_MAX_LANES);

  for (SpBar *bar = bars; bar < bars + count; bar++)
    extend_lane (bar->is_thin ? &row->thin : &row->lanes[is_one_lane ? 0 : get_lane (bar)], bar);
}

void
sp_timeline_index (SpTimeline *self)
{
  SpBar *bars = (SpBar *) self->bars->data;

  g_array_sort (self->bars, compare_rows);
  self->span = self->cycles;
  for (guint first = 0, end = 0; first < self->bars->len; first = end)
    {
      for (; end < self->bars->len && bars[end].row == bars[first].row
             && bars[end].is_thin == bars[first].is_thin;
           end++)
        self->span = MAX (self->span, bars[end].end);

      fill_lanes (&g_array_index (self->rows, SpTimelineRow, bars[first].row), bars + first, end - first);
    }
}

/* The answer is mostly near, so it gallops before it bisects. */
guint
sp_lane_seek (const SpLane *self, guint from, double time)
{
  guint end = from;

  for (guint stride = 1; end < self->count && self->bars[end].reach <= time; stride *= 2)
    {
      from = end + 1;
      end = MIN (end + stride, self->count);
    }

  while (from < end)
    {
      guint middle = from + (end - from) / 2;

      if (self->bars[middle].reach > time)
        end = middle;
      else
        from = middle + 1;
    }

  return from;
}
