#include "model/formats/tenstorrent/recording/sp-recording.h"

#include <glib/gi18n-lib.h>

#include "model/include/sp-error.h"

/* Past about this many flows, neighbouring batches are merged. */
#define FIRST_WEIGHT_LIMIT (1U << 17)

/* Fewer than a document may have, as each is held twice while the document is made. */
#define MAX_FLOWS 2000000

/* A flow takes about as much memory as this many more destinations. */
#define DESTINATIONS_PER_FLOW 8

static guint
hash_transfer (gconstpointer key)
{
  const SpTransfer *self = key;
  const guint parts[] = {
    self->issuer.chip,   self->issuer.core.x,
    self->issuer.core.y, g_direct_hash (self->issuer.processor),
    self->remote_chip,   self->remote.x,
    self->remote.y,      self->remote_end.x,
    self->remote_end.y,  g_direct_hash (self->legs),

  };
  guint hash = self->kind * 2U + self->noc;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    hash = hash * 1000003U + parts[i];

  return hash;
}

static gboolean
are_alike (gconstpointer first, gconstpointer second)
{
  const SpTransfer *a = first;
  const SpTransfer *b = second;

  return a->issuer.chip == b->issuer.chip && sp_router_equal (a->issuer.core, b->issuer.core)
         && a->issuer.processor == b->issuer.processor && a->kind == b->kind && a->noc == b->noc
         && a->remote_chip == b->remote_chip && sp_router_equal (a->remote, b->remote)
         && sp_router_equal (a->remote_end, b->remote_end) && a->legs == b->legs
         && a->is_small == b->is_small;
}

SpRecording *
sp_recording_new (gboolean is_ordered)
{
  SpRecording *self = g_new0 (SpRecording, 1);

  self->transfers = g_ptr_array_new_with_free_func (g_free);
  self->batches = g_array_new (FALSE, FALSE, sizeof (SpIssuedBatch));
  self->is_ordered = is_ordered;
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->latest = g_hash_table_new (hash_transfer, are_alike);
  self->weight_limit = FIRST_WEIGHT_LIMIT;

  return self;
}

void
sp_recording_free (SpRecording *self)
{
  g_hash_table_unref (self->latest);
  g_array_unref (self->batches);
  g_ptr_array_unref (self->notices);
  g_ptr_array_unref (self->transfers);
  g_free (self);
}

static gsize
weigh (const SpTransfer *transfer)
{
  gsize width = (gsize) ABS (transfer->remote_end.x - transfer->remote.x) + 1;
  gsize height = (gsize) ABS (transfer->remote_end.y - transfer->remote.y) + 1;

  if (transfer->legs != NULL)
    return 1 + transfer->legs->len / DESTINATIONS_PER_FLOW;

  return transfer->kind == SP_TRANSFER_MULTICAST ? 1 + width * height / DESTINATIONS_PER_FLOW : 1;
}

static void
merge (SpRecording *self, const SpTransfer *transfer)
{
  SpTransfer *known = g_hash_table_lookup (self->latest, transfer);

  if (known == NULL || known->batch >> self->batch_shift != transfer->batch >> self->batch_shift)
    {
      known = g_memdup2 (transfer, sizeof *transfer);
      g_ptr_array_add (self->transfers, known);
      g_hash_table_add (self->latest, known);
      self->weight += weigh (known);
      return;
    }

  /* The later batch is kept, so that a stream's count of barriers survives. */
  known->batch = transfer->batch;
  known->last_call = transfer->last_call;
  known->bytes += transfer->bytes;
  known->messages += transfer->messages;
}

static void
merge_neighbouring_batches (SpRecording *self)
{
  g_autoptr (GPtrArray) finer = g_steal_pointer (&self->transfers);

  self->transfers = g_ptr_array_new_with_free_func (g_free);
  self->batch_shift++;
  self->weight = 0;
  g_hash_table_remove_all (self->latest);

  for (guint i = 0; i < finer->len; i++)
    merge (self, finer->pdata[i]);
}

/* Leaves room for a third as many again, so that the work stays linear in the trace. */
static void
make_room (SpRecording *self)
{
  gsize goal = self->weight_limit / 4 * 3;

  while (self->weight > goal && self->last_batch >> self->batch_shift > 0)
    merge_neighbouring_batches (self);

  if (self->weight > goal)
    self->weight_limit = 2 * self->weight;
}

gboolean
sp_recording_add (SpRecording *self, const SpTransfer *transfer, GError **error)
{
  SpTransfer sized = *transfer;

  if (!g_uint64_checked_add (&self->bytes, self->bytes, transfer->bytes))
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_LIMIT, _ ("the transfers add up to 2^64 bytes or more"));
      return FALSE;
    }

  self->last_batch = MAX (self->last_batch, transfer->batch);
  sized.is_small = transfer->noc == 1 && transfer->bytes <= SP_MAX_HEADER_BYTES * transfer->messages;
  merge (self, &sized);
  if (self->weight > self->weight_limit)
    make_room (self);

  if (self->transfers->len > MAX_FLOWS)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("the transfers make more than %d flows"), MAX_FLOWS);
      return FALSE;
    }

  return TRUE;
}

void
sp_recording_report (SpRecording *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notices, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
sp_recording_report_uncounted (SpRecording *self, guint64 count, const char *what, const char *reason)
{
  /* Translators: the first %s is a kind of event, such as READ; the second is a reason. */
  sp_recording_report (self,
                       g_dngettext (GETTEXT_PACKAGE, "%llu %s event is not counted: %s.",
                                    "%llu %s events are not counted: %s.", count),
                       (unsigned long long) count, what, reason);
}

void
sp_recording_report_lost (SpRecording *self, guint64 count, const char *what, const char *reason)
{
  sp_recording_report_uncounted (self, count, what, reason);
  self->is_lower_bound = TRUE;
}
