#include "model/base/sp-heap.h"

void
sp_heap_clear (SpHeap *self)
{
  g_free (self->entries);
  g_free (self->positions);
  *self = (SpHeap){ 0 };
}

static inline void
put (SpHeap *self, guint at, SpHeapEntry entry)
{
  self->entries[at] = entry;
  self->positions[entry.item] = at + 1;
}

/* Puts @entry in the hole @at, or wherever above or below it that it belongs. */
static void
sift (SpHeap *self, guint at, SpHeapEntry entry)
{
  for (; at > 0 && entry.key < self->entries[(at - 1) / 2].key; at = (at - 1) / 2)
    put (self, at, self->entries[(at - 1) / 2]);

  for (guint child = 2 * at + 1; child < self->count; child = 2 * at + 1)
    {
      child += child + 1 < self->count && self->entries[child + 1].key < self->entries[child].key;
      if (self->entries[child].key >= entry.key)
        break;
      put (self, at, self->entries[child]);
      at = child;
    }

  put (self, at, entry);
}

void
sp_heap_set (SpHeap *self, guint32 item, double key)
{
  if (item >= self->capacity)
    {
      guint capacity = MAX (2 * item, 64);

      self->entries = g_renew (SpHeapEntry, self->entries, capacity);
      self->positions = g_renew (guint32, self->positions, capacity);
      memset (self->positions + self->capacity, 0, (capacity - self->capacity) * sizeof (guint32));
      self->capacity = capacity;
    }

  sift (self, self->positions[item] > 0 ? self->positions[item] - 1 : self->count++,
        (SpHeapEntry){ key, item });
}

guint32
sp_heap_pop (SpHeap *self)
{
  guint32 least = self->entries[0].item;

  self->count--;
  sift (self, 0, self->entries[self->count]);
  self->positions[least] = 0;
  return least;
}
