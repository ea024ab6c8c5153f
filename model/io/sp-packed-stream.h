#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"

#define SP_MAX_UNPACKED_GIB 16
#define SP_MAX_UNPACKED_RATIO 500

typedef enum
{
  SP_PACKING_NONE,
  SP_PACKING_GZIP,
  SP_PACKING_ZSTD,
} SpPacking;

#define SP_TYPE_PACKED_STREAM (sp_packed_stream_get_type ())

G_DECLARE_FINAL_TYPE (SpPackedStream, sp_packed_stream, SP, PACKED_STREAM, GInputStream)

/* Unpacks @packed, which has @packed_size bytes, and leaves it open. Unlike a GConverterInputStream it reads
 * every member of the file, and refuses to unpack past the limits. @progress may be NULL. */
GInputStream *
sp_packed_stream_new (GInputStream *packed, SpPacking packing, guint64 packed_size, SpProgress *progress);
