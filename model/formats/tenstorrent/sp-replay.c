#include "model/formats/tenstorrent/sp-replay-private.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"

#define MAX_STREAMS 262144

/* What tt-npe takes off the span of a trace's timestamps, for the profiler's own last call. */
#define PROFILER_CYCLES 20

/* A core that issues nothing for this long, outside a barrier, is doing what the trace does not show. */
#define LONG_PAUSE_CYCLES 2000

static guint
hash_issuer (gconstpointer key)
{
  const SpIssuer *self = key;

  return ((g_direct_hash (self->processor) * 8191U + self->chip) * 8191U + self->core.x) * 8191U
         + self->core.y;
}

static gboolean
are_same_issuer (gconstpointer first, gconstpointer second)
{
  const SpIssuer *a = first;
  const SpIssuer *b = second;

  return a->chip == b->chip && sp_router_equal (a->core, b->core) && a->processor == b->processor;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

static void
free_stream (SpStream *stream)
{
  g_clear_pointer (&stream->batches, g_array_unref);
  g_free (stream);
}

SpReplay *
sp_replay_new (SpTarget *target, GFile *folder, GCancellable *cancellable)
{
  SpReplay *self = g_new0 (SpReplay, 1);

  self->recording = sp_recording_new (TRUE);
  self->fabric = sp_fabric_new (target);
  if (folder != NULL)
    sp_fabric_read_topology (self->fabric, folder, cancellable, &self->topology_error);
  sp_trace_event_init (&self->event);
  self->streams = g_ptr_array_new_with_free_func ((GDestroyNotify) free_stream);
  self->stream_index = g_hash_table_new (hash_issuer, are_same_issuer);
  self->file_names = g_ptr_array_new_with_free_func (g_free);
  self->file_of_chip = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), SP_MAX_CHIPS);
  self->earliest = G_MAXINT64;
  for (guint i = 0; i < SP_N_DOUBTS; i++)
    self->doubts[i] = g_tree_new_full (compare_names, NULL, g_free, g_free);

  return self;
}

void
sp_replay_free (SpReplay *self)
{
  sp_recording_free (self->recording);
  sp_fabric_free (self->fabric);
  g_clear_error (&self->topology_error);
  g_clear_error (&self->error);
  sp_trace_event_clear (&self->event);
  g_hash_table_unref (self->stream_index);
  g_ptr_array_unref (self->streams);
  g_ptr_array_unref (self->file_names);
  g_array_unref (self->file_of_chip);
  for (guint i = 0; i < SP_N_DOUBTS; i++)
    g_tree_unref (self->doubts[i]);
  g_free (self);
}

static SpStream *
find_stream (SpReplay *self, SpJsonReader *json)
{
  SpIssuer issuer = { self->event.chip, self->event.core, self->event.processor };
  SpStream *stream = g_hash_table_lookup (self->stream_index, &issuer);

  if (stream != NULL)
    return stream;

  if (self->streams->len == MAX_STREAMS)
    sp_json_fail (json, SP_ERROR_LIMIT, _ ("a trace may record at most %d processors"), MAX_STREAMS);

  stream = g_new0 (SpStream, 1);
  stream->issuer = issuer;
  stream->last_timestamp = -1;
  sp_recording_note_kernel (self->recording, issuer.core);
  g_ptr_array_add (self->streams, stream);
  g_hash_table_insert (self->stream_index, &stream->issuer, stream);
  self->spans_chips |= issuer.chip != ((SpStream *) self->streams->pdata[0])->issuer.chip;

  return stream;
}

/* Two files of one chip are two runs, whose sum would mean nothing. */
static void
claim_chip (SpReplay *self)
{
  guint *file = &g_array_index (self->file_of_chip, guint, self->event.chip);

  if (*file != 0 && *file != self->file_names->len && self->error == NULL)
    g_set_error (&self->error, SP_ERROR, SP_ERROR_INVALID,
                 _ ("chip %u is also recorded in %s; open one file, or a folder that holds one run"),
                 self->event.chip, (const char *) self->file_names->pdata[*file - 1]);

  *file = self->file_names->len;
}

static void
note_pause (SpReplay *self, SpStream *stream)
{
  const SpTraceEvent *event = &self->event;

  if (stream->last_timestamp >= 0 && event->kind != SP_EVENT_BARRIER && event->kind != SP_EVENT_ID_BARRIER)
    self->longest_pause = MAX (self->longest_pause, event->timestamp - stream->last_timestamp);

  stream->last_timestamp = event->timestamp;
}

static void
play_event (SpReplay *self, SpJsonReader *json)
{
  const SpTraceEvent *event = &self->event;
  SpStream *stream;

  /* Markers with no processor are the profiler's own. */
  if (event->timestamp >= 0 && event->processor != NULL && event->processor[0] != '\0')
    {
      self->earliest = MIN (self->earliest, event->timestamp);
      self->latest = MAX (self->latest, event->timestamp);
    }

  if (event->kind == SP_EVENT_MARKER)
    {
      self->recording->age = MAX (self->recording->age, event->age);
      sp_recording_note_kernel (self->recording, event->core);
      return;
    }

  stream = find_stream (self, json);
  self->spans_chips |= event->remote_chip != event->chip;
  claim_chip (self);
  note_pause (self, stream);
  sp_replay_time_event (self, stream);
  sp_replay_play (self, stream);
}

static gboolean
hand_over_error (SpReplay *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
sp_replay_read (SpReplay *self, SpJsonReader *json, const char *name, GError **error)
{
  g_ptr_array_add (self->file_names, g_strdup (name));

  sp_json_begin_array (json);
  while (self->error == NULL && sp_json_next_element (json))
    if (sp_trace_event_read (&self->event, json))
      play_event (self, json);

  return hand_over_error (self, error) && sp_json_reader_finish (json, error);
}

static const char *
explain_doubt (SpDoubt doubt)
{
  switch (doubt)
    {
    case SP_DOUBT_SEMAPHORE:
      return _ ("a semaphore carries no data");
    case SP_DOUBT_UNKNOWN_TYPE:
      return _ ("the type is unknown");
    case SP_DOUBT_NO_BYTES:
    case SP_DOUBT_NO_SIZE:
      return _ ("no bytes are stated");
    case SP_DOUBT_NO_NOC:
      return _ ("no NoC is stated");
    case SP_DOUBT_NO_END:
      return _ ("the coordinates of one end are missing");
    case SP_DOUBT_NO_STATE:
      return _ ("the processor had set no state");
    case SP_DOUBT_NO_WAY:
    default:
      return _ ("neither a recorded path nor a topology.json beside the trace gives the cables");
    }
}

static void
report_doubt (SpRecording *recording, SpDoubt doubt, const char *type, guint64 count)
{
  recording->is_lower_bound |= doubt >= SP_DOUBT_UNKNOWN_TYPE;
  if (doubt != SP_DOUBT_LOST_PART)
    sp_recording_report_uncounted (recording, count, type, explain_doubt (doubt));
  else
    sp_recording_report (
        recording,
        g_dngettext (GETTEXT_PACKAGE,
                     "%llu part of a %s event is not counted: the profiler’s cap on sizes left it none.",
                     "%llu parts of %s events are not counted: the profiler’s cap on sizes left them none.",
                     count),
        (unsigned long long) count, type);
}

static void
report_doubts (SpReplay *self)
{
  for (guint i = 0; i < SP_N_DOUBTS; i++)
    for (GTreeNode *node = g_tree_node_first (self->doubts[i]); node != NULL; node = g_tree_node_next (node))
      report_doubt (self->recording, i, g_tree_node_key (node), *(guint64 *) g_tree_node_value (node));
}

static void
report_approximations (SpReplay *self)
{
  if (self->has_wrapped_multicast)
    sp_recording_report (self->recording, _ ("The corners of a multicast lie against the direction of "
                                             "its NoC, so its rectangle wraps round the chip."));
  if (self->has_partial_barrier)
    sp_recording_report (self->recording,
                         _ ("A barrier for one transaction id does not say which. Each is taken to wait for "
                            "the oldest, and stalls a core only if no other is in flight."));
  if (self->topology_error != NULL)
    sp_recording_report (self->recording,
                         _ ("A trace of one chip needs no topology, so this fault is passed over: %s."),
                         self->topology_error->message);
  if (self->recording->batch_shift > 0)
    sp_recording_report (self->recording,
                         _ ("To save memory, each flow covers up to %llu barrier "
                            "batches. The totals are exact, but the order of "
                            "transfers is coarser."),
                         1ULL << self->recording->batch_shift);
  if (!self->spans_chips && self->longest_pause > LONG_PAUSE_CYCLES)
    sp_recording_report (self->recording,
                         _ ("A core paused for %lld cycles outside any barrier. The measured time "
                            "includes such pauses, and the estimate does not."),
                         (long long) self->longest_pause);
}

SpDocument *
sp_replay_finish (SpReplay *self, GError **error)
{
  SpDocument *document;

  for (guint i = 0; i < self->streams->len; i++)
    sp_replay_flush (self, self->streams->pdata[i]);
  if (self->spans_chips && self->error == NULL)
    self->error = g_steal_pointer (&self->topology_error);
  if (self->streams->len == 0 && self->error == NULL)
    g_set_error_literal (
        &self->error, SP_ERROR, SP_ERROR_INVALID,
        _ ("expected a trace with NoC events, found none; was it recorded with NoC tracing on?"));
  if (!hand_over_error (self, error))
    return NULL;

  report_doubts (self);
  report_approximations (self);
  if (!self->spans_chips)
    sp_replay_hand_over_batches (self);
  document = sp_fabric_make_document (self->fabric, self->recording, error);

  /* Each chip has its own clock, so only a one-chip trace has a duration. */
  if (document != NULL && !self->spans_chips && self->latest - PROFILER_CYCLES > self->earliest)
    sp_document_set_measured_cycles (document, (guint64) (self->latest - PROFILER_CYCLES - self->earliest));

  return document;
}
