/* Plays a trace's events through the state of each stream, to learn what they transfer. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-json-reader.h"

typedef struct _SpReplay SpReplay;

/* A topology.json is looked for in @folder, which may be NULL. */
SpReplay *sp_replay_new (SpTarget *target, GFile *folder, GCancellable *cancellable);
void sp_replay_free (SpReplay *self);

/* Plays the array of events that @json is at, and finishes @json. No two files may record one chip; @name
 * is for saying so, and may be NULL for the only file. */
gboolean sp_replay_read (SpReplay *self, SpJsonReader *json, const char *name, GError **error);

SpDocument *sp_replay_finish (SpReplay *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpReplay, sp_replay_free)
