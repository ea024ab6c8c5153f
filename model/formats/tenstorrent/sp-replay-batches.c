/* When each processor made its calls and waited for them, for the timeline. */
#include "model/formats/tenstorrent/sp-replay-private.h"

/* Of one stream. Past this, neighbours are merged in pairs. */
#define MAX_BATCHES 256

static SpBatch *
get_last (const SpStream *stream)
{
  return &g_array_index (stream->batches, SpBatch, stream->batches->len - 1);
}

static void
merge_pairs (SpStream *stream)
{
  SpBatch *batches = (SpBatch *) stream->batches->data;

  for (gsize i = 0; i < MAX_BATCHES / 2; i++)
    {
      SpBatch first = batches[2 * i];

      batches[i] = batches[2 * i + 1];
      batches[i].first_call = MIN (first.first_call, batches[i].first_call);
      batches[i].n_calls += first.n_calls;
      batches[i].n_batches += first.n_batches;
    }

  g_array_set_size (stream->batches, MAX_BATCHES / 2);
  stream->batch_shift++;
}

static void
open_batch (SpStream *stream, guint64 now)
{
  if (stream->batches == NULL)
    stream->batches = g_array_new (FALSE, FALSE, sizeof (SpBatch));

  if (stream->batches->len == 0 || get_last (stream)->n_batches >> stream->batch_shift > 0)
    {
      if (stream->batches->len == MAX_BATCHES)
        merge_pairs (stream);
      g_array_append_vals (stream->batches, &(SpBatch){ .first_call = now }, 1);
    }

  get_last (stream)->n_batches++;
  stream->is_batch_open = TRUE;
}

static gboolean
is_call (SpEventKind kind)
{
  return kind == SP_EVENT_TRANSFER || kind == SP_EVENT_MULTICAST || kind == SP_EVENT_WITH_STATE;
}

void
sp_replay_time_event (SpReplay *self, SpStream *stream)
{
  SpEventKind kind = self->event.kind;
  guint64 now = (guint64) self->event.timestamp;
  gboolean ends_batch = stream->is_batch_open && (kind == SP_EVENT_BARRIER || kind == SP_EVENT_ID_BARRIER);

  if (self->spans_chips || self->event.timestamp < 0 || !(is_call (kind) || ends_batch))
    return;

  if (!stream->is_batch_open)
    open_batch (stream, now);

  SpBatch *batch = get_last (stream);

  stream->is_batch_open = !ends_batch;
  batch->end = MAX (batch->end, now);
  if (is_call (kind))
    {
      batch->n_calls++;
      batch->first_call = MIN (batch->first_call, now);
      batch->last_call = MAX (batch->last_call, now);
    }
}

void
sp_replay_hand_over_batches (SpReplay *self)
{
  guint64 origin = (guint64) self->earliest;

  for (guint i = 0; i < self->streams->len; i++)
    {
      const SpStream *stream = self->streams->pdata[i];

      for (guint j = 0; stream->batches != NULL && j < stream->batches->len; j++)
        {
          SpIssuedBatch issued = { stream->issuer, g_array_index (stream->batches, SpBatch, j) };

          if (issued.times.first_call < origin)
            continue;

          issued.times.first_call -= origin;
          issued.times.last_call -= origin;
          issued.times.end -= origin;
          g_array_append_val (self->recording->batches, issued);
        }
    }
}
