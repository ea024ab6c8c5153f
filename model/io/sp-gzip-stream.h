#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"

#define SP_MAX_UNPACKED_GIB 16
#define SP_MAX_UNPACKED_RATIO 500

#define SP_TYPE_GZIP_STREAM (sp_gzip_stream_get_type ())

G_DECLARE_FINAL_TYPE (SpGzipStream, sp_gzip_stream, SP, GZIP_STREAM, GInputStream)

/* Unpacks @packed, which has @packed_size bytes, and leaves it open. Unlike a GConverterInputStream it reads
 * every member of the file, and refuses to unpack past the limits. @progress may be NULL. */
GInputStream *sp_gzip_stream_new (GInputStream *packed, guint64 packed_size, SpProgress *progress);
