#pragma once

#include <glib.h>

/* One bit for each value of a coordinate or a chip id. */
typedef struct
{
  guint8 bits[(G_MAXUINT16 + 1) / 8];
} SpMarks;

/* Whether @value is new. */
static inline gboolean
sp_marks_add (SpMarks *self, guint value)
{
  guint8 bit = (guint8) (1U << (value % 8));
  gboolean is_new = (self->bits[value / 8] & bit) == 0;

  self->bits[value / 8] |= bit;
  return is_new;
}
