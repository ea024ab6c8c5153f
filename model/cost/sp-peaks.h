/* The largest of many values, as a tree of upper bounds.
 *
 * The tree is brought up to date only when a proposal is committed. While one is open, its bounds still
 * hold for every value that was lowered or left alone, and the caller knows the largest value that it
 * raised; so the peak is found by a short search, and a revert costs the tree nothing.
 *
 * Values and bounds live at offsets in the caller's array, so that one tree describes any number of
 * arrays, and copying the array copies the tree. */
#pragma once

#include <glib.h>

#define SP_PEAKS_MAX_LEVELS 8

typedef struct
{
  gsize values; /* the offset of the first */
  gsize stride;
  guint32 count;
  guint n_levels;
  gsize bounds[SP_PEAKS_MAX_LEVELS]; /* the offset of each level; the last holds the root */
  guint32 sizes[SP_PEAKS_MAX_LEVELS];
} SpPeaks;

/* Takes room for the bounds at *@end, and advances it. */
SpPeaks sp_peaks_lay_out (gsize values, gsize stride, guint32 count, gsize *end);

/* Updates the bounds of @count values from @first on. */
void sp_peaks_update (const SpPeaks *self, guint64 *array, guint32 first, guint32 count);

/* The largest value, given that none above its bound is larger than @raised. */
guint64 sp_peaks_find (const SpPeaks *self, const guint64 *array, guint64 raised);

/* The index of the first value within its bound that equals @value, or G_MAXUINT32. */
guint32 sp_peaks_locate (const SpPeaks *self, const guint64 *array, guint64 value);

/* The largest value when the bounds were last updated. */
static inline guint64
sp_peaks_get_root (const SpPeaks *self, const guint64 *array)
{
  return array[self->bounds[self->n_levels - 1]];
}
