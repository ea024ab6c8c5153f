#include "model/formats/artifact/sp-program.h"

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

SpProgram *
sp_program_new (GBytes *bytes)
{
  SpProgram *self = g_atomic_rc_box_new0 (SpProgram);

  self->bytes = g_bytes_ref (bytes);
  self->strings = g_string_chunk_new (4096);
  self->handshakes = g_ptr_array_new ();
  self->interconnects = g_ptr_array_new ();
  self->unknown_names = g_ptr_array_new ();
  self->ids = NEW_ARRAY (guint32);
  self->mentions = NEW_ARRAY (SpMention);
  self->tensors = NEW_ARRAY (SpTensor);
  self->stages = NEW_ARRAY (SpStage);
  self->buffers = NEW_ARRAY (SpBuffer);
  self->edges = NEW_ARRAY (SpEdge);
  self->semaphores = NEW_ARRAY (SpSemaphore);
  self->sections = NEW_ARRAY (SpSection);
  self->items = NEW_ARRAY (SpWorkItem);
  self->engine_of = NEW_ARRAY (SpEngineSlot);
  self->groups = NEW_ARRAY (SpGroup);
  self->item_lists = NEW_ARRAY (SpItemList);
  self->buffer_at = NEW_ARRAY (SpBufferAt);
  self->engine_programs = NEW_ARRAY (SpEngineProgram);
  self->tallies = NEW_ARRAY (SpTally);
  self->tasks = NEW_ARRAY (SpProgramTask);
  return self;
}

static void
clear_program (SpProgram *self)
{
  GArray *arrays[] = { self->ids,       self->mentions,        self->tensors,    self->stages,
                       self->buffers,   self->edges,           self->semaphores, self->sections,
                       self->items,     self->engine_of,       self->groups,     self->item_lists,
                       self->buffer_at, self->engine_programs, self->tallies,    self->tasks };

  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_ptr_array_unref (self->handshakes);
  g_ptr_array_unref (self->interconnects);
  g_ptr_array_unref (self->unknown_names);
  g_string_chunk_free (self->strings);
  g_bytes_unref (self->bytes);
}

SpProgram *
sp_program_ref (SpProgram *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
sp_program_unref (SpProgram *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_program);
}

gboolean
sp_dtype_is_known (const char *dtype)
{
  static const char *const names[]
      = { "Int8", "Int16", "Int32", "Int64", "Fp8", "Bf16", "Fp16", "Fp32", NULL };

  return g_strv_contains (names, dtype);
}

/* Every type so far has its width in its name, which is the best guess for later ones too. */
static guint64
count_bits (const char *dtype)
{
  guint64 bits = g_ascii_strtoull (dtype + strcspn (dtype, "0123456789"), NULL, 10);

  return bits > 0 ? bits : 8;
}

gboolean
sp_program_size_tiles (const SpProgram *self, const char *dtype, guint64 n_tiles, guint64 *bytes)
{
  guint64 tile_bits;

  return g_uint64_checked_mul (&tile_bits, self->tile[0], self->tile[1])
         && g_uint64_checked_mul (&tile_bits, tile_bits, count_bits (dtype))
         && g_uint64_checked_mul (bytes, n_tiles, tile_bits / 8 + (tile_bits % 8 != 0));
}

char *
sp_engine_to_string (SpEngine engine)
{
  return engine.index != SP_NO_ID ? g_strdup_printf ("%s %u", engine.kind, engine.index)
                                  : g_strdup (engine.kind);
}

GBytes *
sp_program_slice (const SpProgram *self, SpSpan span)
{
  return g_bytes_new_from_bytes (self->bytes, span.start, span.end - span.start);
}
