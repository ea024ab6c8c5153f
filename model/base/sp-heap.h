/* A binary heap of small whole numbers, the least key first, in which any key can be changed. */
#pragma once

#include <glib.h>

typedef struct
{
  double key;
  guint32 item;
} SpHeapEntry;

/* All zero is an empty one. */
typedef struct
{
  SpHeapEntry *entries;
  guint32 *positions; /* by item, counted from 1; 0 for one that is not there */
  guint count;
  guint capacity; /* of both */
} SpHeap;

void sp_heap_clear (SpHeap *self);

/* Adds @item, or changes its key. */
void sp_heap_set (SpHeap *self, guint32 item, double key);

guint32 sp_heap_pop (SpHeap *self);

static inline gboolean
sp_heap_has (const SpHeap *self, guint32 item)
{
  return item < self->capacity && self->positions[item] > 0;
}

/* G_MAXDOUBLE if it is empty. */
static inline double
sp_heap_get_least (const SpHeap *self)
{
  return self->count > 0 ? self->entries[0].key : G_MAXDOUBLE;
}
