#pragma once

#include "model/formats/tenstorrent/fabric/sp-fabric.h"
#include "model/formats/tenstorrent/sp-replay.h"

/* A processor's reads, or its writes, that no barrier has yet waited for. */
typedef struct
{
  guint n_open; /* transactions; without ids, each transfer counts as one */
  gboolean has_ids;
  gboolean is_id_in_use; /* by a transfer since it was set */
} SpTransactions;

/* The calls of one processor. */
typedef struct
{
  SpIssuer issuer;
  guint32 n_calls;
  guint32 batch;
  SpTransactions reads;
  SpTransactions writes;
  gint64 last_timestamp;           /* or -1 */
  SpTransfer states[SP_QUEUE_ALL]; /* what the last SET_STATE of each queue left; no messages if none did */
  SpTransfer last_write;           /* held back, as it may be the payload of a fabric event; likewise */

  GArray *batches;   /* SpBatch, by the chip's clock; or NULL */
  guint batch_shift; /* each stands for up to 2^batch_shift */
  gboolean is_batch_open;
} SpStream;

/* Why an event is not counted, or not in full. */
typedef enum
{
  SP_DOUBT_SEMAPHORE,
  SP_DOUBT_NO_BYTES,
  SP_DOUBT_UNKNOWN_TYPE, /* from here on, traffic is missing */
  SP_DOUBT_NO_SIZE,
  SP_DOUBT_LOST_PART,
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
  GError *topology_error; /* it counts only if the trace spans chips */
  GError *error;          /* the first; it ends the replay */

  SpTraceEvent event;
  GPtrArray *streams; /* SpStream */
  GHashTable *stream_index;
  GPtrArray *file_names;
  GArray *file_of_chip; /* guint: an index into file_names, plus one */

  gint64 earliest;
  gint64 latest;
  gint64 longest_pause;
  gboolean spans_chips;
  GTree *doubts[SP_N_DOUBTS]; /* from an event type to a guint64 count */
  gboolean has_wrapped_multicast;
  gboolean has_partial_barrier;
};

/* Plays SpReplay.event, which @stream issued. */
void sp_replay_play (SpReplay *self, SpStream *stream);

/* Records the write that @stream holds back, if any. */
void sp_replay_flush (SpReplay *self, SpStream *stream);

/* Notes the time of SpReplay.event among the batches of @stream. */
void sp_replay_time_event (SpReplay *self, SpStream *stream);

/* Gives the recording the batches of every stream. Only for a trace with one clock. */
void sp_replay_hand_over_batches (SpReplay *self);
