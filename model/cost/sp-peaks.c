#include "model/cost/sp-peaks.h"

#define FANOUT 16

SpPeaks
sp_peaks_lay_out (gsize values, gsize stride, guint32 count, gsize *end)
{
  SpPeaks self = { .values = values, .stride = stride, .count = count };
  guint32 size = count;

  do
    {
      size = MAX ((size + FANOUT - 1) / FANOUT, 1);
      self.sizes[self.n_levels] = size;
      self.bounds[self.n_levels++] = *end;
      *end += size;
    }
  while (size > 1);

  return self;
}

/* What lies directly under one bound. */
typedef struct
{
  const guint64 *first;
  gsize stride;
  guint32 count;
} Children;

static inline Children
children_of (const SpPeaks *self, const guint64 *array, guint level, guint32 node)
{
  gsize first = (gsize) node * FANOUT;

  if (level == 0)
    return (Children){ array + self->values + first * self->stride, self->stride,
                       (guint32) MIN (FANOUT, self->count - first) };

  return (Children){ array + self->bounds[level - 1] + first, 1,
                     (guint32) MIN (FANOUT, self->sizes[level - 1] - first) };
}

static inline guint64
largest (Children children, guint64 at_least)
{
  for (guint32 i = 0; i < children.count; i++)
    at_least = MAX (at_least, children.first[i * children.stride]);

  return at_least;
}

void
sp_peaks_update (const SpPeaks *self, guint64 *array, guint32 first, guint32 count)
{
  guint32 last = first + MAX (count, 1) - 1;
  gboolean changed = TRUE;

  for (guint level = 0; changed && level < self->n_levels; level++)
    {
      first /= FANOUT;
      last /= FANOUT;
      changed = FALSE;
      for (guint32 node = first; node <= last; node++)
        {
          guint64 *bound = &array[self->bounds[level] + node];
          guint64 value = largest (children_of (self, array, level, node), 0);

          changed |= *bound != value;
          *bound = value;
        }
    }
}

static guint64
search (const SpPeaks *self, const guint64 *array, guint level, guint32 node, guint64 best)
{
  Children children = children_of (self, array, level, node);
  guint64 bound = array[self->bounds[level] + node];

  if (level == 0)
    return largest (children, best);

  /* The children that set the bound first: one of them usually still reaches it. */
  for (guint32 i = 0; i < children.count && best < bound; i++)
    if (children.first[i] == bound)
      best = search (self, array, level - 1, node * FANOUT + i, best);

  for (guint32 i = 0; i < children.count && best < bound; i++)
    if (children.first[i] > best && children.first[i] < bound)
      best = search (self, array, level - 1, node * FANOUT + i, best);

  return best;
}

guint64
sp_peaks_find (const SpPeaks *self, const guint64 *array, guint64 raised)
{
  return raised >= sp_peaks_get_root (self, array) ? raised
                                                   : search (self, array, self->n_levels - 1, 0, raised);
}

static guint32
locate (const SpPeaks *self, const guint64 *array, guint level, guint32 node, guint64 value)
{
  Children children = children_of (self, array, level, node);
  guint32 found = G_MAXUINT32;

  for (guint32 i = 0; i < children.count && found == G_MAXUINT32; i++)
    {
      guint64 child = children.first[i * children.stride];

      if (level == 0 && child == value)
        found = node * FANOUT + i;
      else if (level > 0 && child >= value)
        found = locate (self, array, level - 1, node * FANOUT + i, value);
    }

  return found;
}

guint32
sp_peaks_locate (const SpPeaks *self, const guint64 *array, guint64 value)
{
  return locate (self, array, self->n_levels - 1, 0, value);
}
