/* What each kind of event transfers. */
#include "model/formats/tenstorrent/sp-replay-private.h"

static void
doubt (SpReplay *self, SpDoubt why)
{
  guint64 *count = g_tree_lookup (self->doubts[why], self->event.type);

  if (count == NULL)
    {
      count = g_new0 (guint64, 1);
      g_tree_insert (self->doubts[why], g_strdup (self->event.type), count);
    }

  ++*count;
}

static void
open_transaction (SpTransactions *self)
{
  if (self->n_open == 0 || (!self->is_id_in_use && self->n_open < G_MAXUINT))
    self->n_open++;
  self->is_id_in_use = self->has_ids;
}

static void
record (SpReplay *self, SpStream *stream, SpTransfer transfer)
{
  transfer.batch = stream->batch;
  transfer.first_call = stream->n_calls;
  transfer.last_call = stream->n_calls;
  if (stream->n_calls < G_MAXUINT32)
    stream->n_calls++;

  open_transaction (transfer.kind == SP_TRANSFER_READ ? &stream->reads : &stream->writes);
  if (self->error == NULL)
    sp_recording_add (self->recording, &transfer, &self->error);
}

void
sp_replay_flush (SpReplay *self, SpStream *stream)
{
  if (stream->last_write.messages > 0)
    record (self, stream, stream->last_write);

  stream->last_write.messages = 0;
}

static SpTransfer
describe_transfer (const SpTraceEvent *event, const SpStream *stream)
{
  return (SpTransfer){
    .issuer = stream->issuer,
    .kind = event->queue == SP_QUEUE_READ ? SP_TRANSFER_READ : SP_TRANSFER_WRITE,
    .noc = event->noc,
    .remote_chip = event->remote_chip,
    .remote = event->remote.tile,
    .bytes = event->remote.bytes,
    .messages = 1,
  };
}

static SpDoubt
explain_no_bytes (const SpTraceEvent *event)
{
  if (event->payloads->len > 1)
    return SP_DOUBT_LOST_PART;

  return event->kind == SP_EVENT_WITH_STATE || (!event->has_size && event->kind != SP_EVENT_FABRIC_SIGNAL)
             ? SP_DOUBT_NO_SIZE
             : SP_DOUBT_NO_BYTES;
}

static gboolean
check_transfer (SpReplay *self, const SpTransfer *transfer)
{
  if (transfer->noc == SP_NO_NOC)
    doubt (self, SP_DOUBT_NO_NOC);
  else if (transfer->bytes == 0)
    doubt (self, explain_no_bytes (&self->event));
  else if (!sp_router_is_stated (transfer->issuer.core) || !sp_router_is_stated (transfer->remote)
           || !sp_router_is_stated (transfer->remote_end))
    doubt (self, SP_DOUBT_NO_END);
  else
    return TRUE;

  return FALSE;
}

static void
play_transfer (SpReplay *self, SpStream *stream, SpTransfer transfer)
{
  if (!check_transfer (self, &transfer))
    return;

  sp_recording_note_size (self->recording, transfer.bytes);
  sp_replay_flush (self, stream);
  if (transfer.kind == SP_TRANSFER_WRITE)
    stream->last_write = transfer;
  else
    record (self, stream, transfer);
}

static void
play_with_state (SpReplay *self, SpStream *stream)
{
  SpTransfer transfer = stream->states[self->event.queue];

  if (transfer.messages == 0)
    {
      doubt (self, SP_DOUBT_NO_STATE);
      return;
    }

  if (transfer.bytes == 0)
    transfer.bytes = self->event.remote.bytes;
  if (self->event.noc != SP_NO_NOC)
    transfer.noc = self->event.noc;
  play_transfer (self, stream, transfer);
}

/* NoC 1 runs north and west, so it meets the south-east corner first. */
static void
play_multicast (SpReplay *self, SpStream *stream)
{
  SpTransfer transfer = describe_transfer (&self->event, stream);

  transfer.kind = SP_TRANSFER_MULTICAST;
  transfer.remote = self->event.corners[transfer.noc == 1];
  transfer.remote_end = self->event.corners[transfer.noc != 1];
  if (transfer.remote.x > transfer.remote_end.x || transfer.remote.y > transfer.remote_end.y)
    self->has_wrapped_multicast |= sp_router_is_stated (transfer.remote);

  play_transfer (self, stream, transfer);
}

/* A barrier with nothing to wait for starts no batch. */
static void
play_barrier (SpReplay *self, SpStream *stream)
{
  gboolean ends_reads = self->event.queue != SP_QUEUE_WRITE;
  gboolean ends_writes = self->event.queue != SP_QUEUE_READ;

  sp_replay_flush (self, stream);
  if ((ends_reads && stream->reads.n_open > 0) || (ends_writes && stream->writes.n_open > 0))
    stream->batch = MIN (stream->batch + 1, G_MAXINT32);
  if (ends_reads)
    stream->reads.n_open = 0;
  if (ends_writes)
    stream->writes.n_open = 0;
}

/* Kernels use ids to keep other transfers in flight, so only a wait for the last one is a full stall. */
static void
play_id (SpReplay *self, SpStream *stream)
{
  SpTransactions *transactions = self->event.queue == SP_QUEUE_READ ? &stream->reads : &stream->writes;

  sp_replay_flush (self, stream);
  if (self->event.kind == SP_EVENT_SET_ID)
    {
      transactions->has_ids = TRUE;
      transactions->is_id_in_use = FALSE;
    }
  else if (transactions->n_open > 1)
    {
      transactions->n_open--;
      self->has_partial_barrier = TRUE;
    }
  else
    play_barrier (self, stream);
}

/* A packet reaches the Ethernet tile as a payload and a header, and the profiler marks one of the two as the
 * fabric event. If it marked the header, the payload is the write just before: the two change places. */
static void
take_payload_from_last_write (SpReplay *self, SpStream *stream, SpRouter exit)
{
  SpPayload *payload = &g_array_index (self->event.payloads, SpPayload, 0);
  SpTransfer *write = &stream->last_write;
  guint64 header_bytes = payload->bytes;

  if (self->event.kind == SP_EVENT_FABRIC_WRITE && self->event.payloads->len == 1 && write->messages > 0
      && sp_router_equal (write->remote, exit) && header_bytes <= SP_MAX_HEADER_BYTES
      && write->bytes > header_bytes)
    {
      payload->bytes = write->bytes;
      write->bytes = header_bytes;
      write->messages = header_bytes > 0;
    }
}

static void
play_fabric (SpReplay *self, SpStream *stream)
{
  const SpTraceEvent *event = &self->event;
  SpTransfer transfer = describe_transfer (event, stream);
  gboolean names_only_its_chip = event->remote_chip != event->chip && event->path->len == 0
                                 && event->first_hop == 0 && !event->is_on_mesh;
  SpRouter entrance = SP_NO_ROUTER;

  self->spans_chips = TRUE;
  if (sp_fabric_find_entrance (self->fabric, event, &entrance))
    take_payload_from_last_write (self, stream, entrance);
  sp_replay_flush (self, stream);

  transfer.legs = event->noc != SP_NO_NOC ? sp_fabric_find_ways (self->fabric, event) : NULL;
  if (transfer.legs != NULL)
    transfer.remote_chip = g_array_index (transfer.legs, SpLeg, transfer.legs->len - 1).chip;
  else if (event->noc != SP_NO_NOC && !names_only_its_chip)
    {
      doubt (self, SP_DOUBT_NO_WAY);
      return;
    }

  sp_recording_note_size (self->recording, event->packet_bytes);
  for (guint i = 0; i < event->payloads->len; i++)
    {
      transfer.remote = g_array_index (event->payloads, SpPayload, i).tile;
      transfer.bytes = g_array_index (event->payloads, SpPayload, i).bytes;
      if (check_transfer (self, &transfer))
        record (self, stream, transfer);
    }
}

void
sp_replay_play (SpReplay *self, SpStream *stream)
{
  switch (self->event.kind)
    {
    case SP_EVENT_TRANSFER:
      play_transfer (self, stream, describe_transfer (&self->event, stream));
      break;
    case SP_EVENT_MULTICAST:
      play_multicast (self, stream);
      break;
    case SP_EVENT_SET_STATE:
      stream->states[self->event.queue] = describe_transfer (&self->event, stream);
      break;
    case SP_EVENT_WITH_STATE:
      play_with_state (self, stream);
      break;
    case SP_EVENT_FABRIC_WRITE:
    case SP_EVENT_FABRIC_SIGNAL:
      play_fabric (self, stream);
      break;
    case SP_EVENT_BARRIER:
      play_barrier (self, stream);
      break;
    case SP_EVENT_SET_ID:
    case SP_EVENT_ID_BARRIER:
      play_id (self, stream);
      break;
    case SP_EVENT_SEMAPHORE:
      doubt (self, SP_DOUBT_SEMAPHORE);
      break;
    case SP_EVENT_UNKNOWN:
      doubt (self, SP_DOUBT_UNKNOWN_TYPE);
      break;
    case SP_EVENT_MARKER:
    case SP_EVENT_NO_DATA:
    default:
      break;
    }
}
