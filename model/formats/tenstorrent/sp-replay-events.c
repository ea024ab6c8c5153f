/* What each kind of event transfers. */
#include "model/formats/tenstorrent/sp-replay-private.h"

/* A fabric event of no more than this may be a packet's header alone. */
#define MAX_HEADER_BYTES 64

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
record (SpReplay *self, SpStream *stream, SpTransfer transfer)
{
  transfer.batch = stream->batch;
  transfer.first_call = stream->n_calls;
  transfer.last_call = stream->n_calls;
  if (stream->n_calls < G_MAXUINT32)
    stream->n_calls++;

  if (transfer.kind == SP_TRANSFER_READ)
    stream->has_open_reads = TRUE;
  else
    stream->has_open_writes = TRUE;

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

static gboolean
check_transfer (SpReplay *self, const SpTransfer *transfer)
{
  if (transfer->noc == SP_NO_NOC)
    doubt (self, SP_DOUBT_NO_NOC);
  else if (transfer->bytes == 0)
    doubt (self, SP_DOUBT_NO_BYTES);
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
  sp_replay_flush (self, stream);
  if ((stream->has_open_reads && self->event.queue != SP_QUEUE_WRITE)
      || (stream->has_open_writes && self->event.queue != SP_QUEUE_READ))
    {
      stream->batch = MIN (stream->batch + 1, G_MAXINT32);
      stream->has_open_reads &= self->event.queue == SP_QUEUE_WRITE;
      stream->has_open_writes &= self->event.queue == SP_QUEUE_READ;
    }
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
      && sp_router_equal (write->remote, exit) && header_bytes <= MAX_HEADER_BYTES
      && write->bytes > header_bytes)
    {
      payload->bytes = write->bytes;
      write->bytes = header_bytes;
      write->messages = header_bytes > 0;
    }
}

static void
record_on_each_way (SpReplay *self, SpStream *stream, SpTransfer transfer)
{
  self->has_fabric_multicast |= self->ways->len > 1;
  for (guint i = 0; i < self->ways->len; i++)
    {
      transfer.legs = self->ways->pdata[i];
      transfer.remote_chip = g_array_index (transfer.legs, SpLeg, transfer.legs->len - 1).chip;
      record (self, stream, transfer);
    }
}

static void
play_fabric (SpReplay *self, SpStream *stream)
{
  const SpTraceEvent *event = &self->event;
  SpTransfer transfer = describe_transfer (event, stream);
  SpRouter exit = SP_NO_ROUTER;

  self->spans_chips = TRUE;
  sp_replay_read_topology (self);
  if (sp_fabric_find_exit (self->fabric, event, &exit))
    take_payload_from_last_write (self, stream, exit);
  sp_replay_flush (self, stream);

  for (guint i = 0; i < event->payloads->len; i++)
    {
      transfer.remote = g_array_index (event->payloads, SpPayload, i).tile;
      transfer.bytes = g_array_index (event->payloads, SpPayload, i).bytes;
      if (!check_transfer (self, &transfer))
        continue;

      if (sp_fabric_find_ways (self->fabric, event, self->ways))
        record_on_each_way (self, stream, transfer);
      else if (event->remote_chip != event->chip && event->path->len == 0 && event->first_hop == 0)
        record (self, stream, transfer);
      else
        doubt (self, SP_DOUBT_NO_WAY);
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
