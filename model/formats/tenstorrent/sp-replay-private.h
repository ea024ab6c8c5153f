#pragma once

#include "model/formats/tenstorrent/fabric/sp-fabric.h"
#include "model/formats/tenstorrent/sp-replay.h"

/* The calls of one processor. */
typedef struct
{
  SpIssuer issuer;
  guint32 n_calls;
  guint32 batch;
  gboolean has_open_reads;
  gboolean has_open_writes;
  gint64 last_timestamp;           /* or -1 */
  SpTransfer states[SP_QUEUE_ALL]; /* what the last SET_STATE of each queue left; no messages if none did */
  SpTransfer last_write;           /* held back, as it may be the payload of a fabric event; likewise */
} SpStream;

/* Why an event is not counted, or not in full. */
typedef enum
{
  SP_DOUBT_SEMAPHORE,
  SP_DOUBT_UNKNOWN_TYPE,
  SP_DOUBT_NO_BYTES,
  SP_DOUBT_NO_NOC,
  SP_DOUBT_NO_END,
  SP_DOUBT_NO_STATE,
  SP_DOUBT_NO_WAY,
  SP_N_DOUBTS
} SpDoubt;

struct _SpReplay
{
  SpRecording *recording;
  SpFabric *fabric;
  GFile *folder; /* NULL once the topology has been looked for */
  GCancellable *cancellable;
  GError *error; /* the first; it ends the replay */

  SpTraceEvent event;
  GPtrArray *streams; /* SpStream */
  GHashTable *stream_index;
  GPtrArray *ways;
  GPtrArray *file_names;
  GArray *file_of_chip; /* guint: an index into file_names, plus one */

  gint64 earliest;
  gint64 latest;
  gint64 longest_pause;
  gboolean spans_chips;
  GTree *doubts[SP_N_DOUBTS]; /* from an event type to a guint64 count */
  gboolean has_wrapped_multicast;
  gboolean has_fabric_multicast;
};

/* Plays SpReplay.event, which @stream issued. */
void sp_replay_play (SpReplay *self, SpStream *stream);

/* Records the write that @stream holds back, if any. */
void sp_replay_flush (SpReplay *self, SpStream *stream);

void sp_replay_read_topology (SpReplay *self);
