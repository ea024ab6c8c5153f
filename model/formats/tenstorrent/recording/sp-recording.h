/* The transfers of a trace, merged, and still in the routers and device ids that it recorded. */
#pragma once

#include "model/document/sp-document-private.h"

/* One processor of one core. */
typedef struct
{
  SpChipId chip;
  SpRouter core;
  const char *processor; /* interned, or NULL */
} SpIssuer;

typedef enum
{
  SP_TRANSFER_READ,
  SP_TRANSFER_WRITE,
  SP_TRANSFER_MULTICAST,
} SpTransferKind;

typedef struct
{
  /* Transfers of one batch merge if they agree in these */
  SpIssuer issuer;
  SpTransferKind kind;
  guint8 noc;
  SpChipId remote_chip;
  SpRouter remote;     /* the other end, or a multicast's west and north edges */
  SpRouter remote_end; /* its east and south edges; the span may wrap */
  const GArray *legs;  /* SpLeg, of a fabric transfer to one chip or more; equal ways are equal pointers */
  gboolean
      is_small; /* set by the recording: it may be a header, where data would be to a mirrored DRAM tile */

  guint32 batch;
  guint32 first_call;
  guint32 last_call;
  guint64 bytes;
  guint64 messages;
} SpTransfer;

/* A batch before there are tasks. */
typedef struct
{
  SpIssuer issuer;
  SpBatch times;
} SpIssuedBatch;

/* A packet of no more than this may be a header alone. */
#define SP_MAX_HEADER_BYTES 64

/* The profiler keeps a size as 8 bits of 32-byte chunks, so this means "8,129 or more". */
#define SP_CAPPED_BYTES 8160

/* Whether it is from before the profiler stopped mirroring DRAM ends. */
typedef enum
{
  SP_PROFILER_UNKNOWN,
  SP_PROFILER_OLD,
  SP_PROFILER_NEW,
} SpProfilerAge;

typedef struct
{
  GPtrArray *transfers; /* SpTransfer, in the order first seen */
  gboolean is_ordered;  /* whether batches and calls were recorded */
  guint batch_shift;    /* runs of 2^batch_shift batches are merged, to bound the memory */
  GArray *batches;      /* SpIssuedBatch */
  GPtrArray *notices;
  gboolean is_lower_bound;
  SpProfilerAge age;

  /* Private */
  GHashTable *latest; /* of each set of like transfers, the one that can still grow */
  guint64 bytes;
  gsize weight;
  gsize weight_limit;
  guint32 last_batch;
  guint16 kernels[16]; /* by row, a bit for each column whose core runs a kernel on some chip */
  guint64 n_capped;
  gboolean has_larger_size; /* than the cap, which this profiler therefore lacks */
} SpRecording;

SpRecording *sp_recording_new (gboolean is_ordered);
void sp_recording_free (SpRecording *self);

/* An issuer's transfers must come in the order of their batches. */
gboolean sp_recording_add (SpRecording *self, const SpTransfer *transfer, GError **error);

void sp_recording_report (SpRecording *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds a notice of why @count events are left out. @what names them, and @reason is translated. */
void sp_recording_report_uncounted (SpRecording *self, guint64 count, const char *what, const char *reason);

/* The same for events that moved data, which makes the recording a lower bound. */
void sp_recording_report_lost (SpRecording *self, guint64 count, const char *what, const char *reason);

/* Call with each size that a profiler stated. */
static inline void
sp_recording_note_size (SpRecording *self, guint64 bytes)
{
  self->n_capped += bytes == SP_CAPPED_BYTES;
  self->has_larger_size |= bytes > SP_CAPPED_BYTES;
}

static inline void
sp_recording_note_kernel (SpRecording *self, SpRouter core)
{
  if (core.x < 16 && core.y < G_N_ELEMENTS (self->kernels))
    self->kernels[core.y] |= (guint16) (1U << core.x);
}

/* Puts right the DRAM ends that an old profiler mirrored, if there are signs of that, and says so. Nothing
 * may be added after it. */
void sp_recording_unmirror_memory (SpRecording *self, const SpTarget *target);

/* Adds a notice if another kind of chip than that of @target explains the transfers better. */
void sp_recording_doubt_architecture (SpRecording *self, const SpTarget *target);

/* A task for each worker that sends or receives, where it was recorded. If @on_first_chip, the one chip
 * that was recorded becomes chip 0. */
SpDocument *
sp_recording_to_document (SpRecording *self, SpTarget *target, gboolean on_first_chip, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRecording, sp_recording_free)
