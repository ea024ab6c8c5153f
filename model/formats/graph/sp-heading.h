/* What the name of a column or of an attribute says that it holds. */
#pragma once

#include "model/formats/graph/sp-amount.h"

typedef enum
{
  SP_ROLE_SOURCE,
  SP_ROLE_TARGET,
  SP_ROLE_SIZE,
  SP_ROLE_COUNT, /* of messages */
  SP_ROLE_UNIT,  /* of the size beside it */
  SP_ROLE_COMPUTE,
  SP_ROLE_MEMORY,
  SP_ROLE_NONE,
} SpRole;

#define SP_N_EDGE_ROLES (SP_ROLE_UNIT + 1)

/* Of several headings for one role, the best fit is read. */
typedef enum
{
  SP_FIT_PARTIAL, /* "size (flits)" */
  SP_FIT_LIKELY,  /* "src_rank", "payload", "MB/s" */
  SP_FIT_MEASURE, /* "size_KiB", but also "packet_bytes" */
  SP_FIT_USUAL,   /* "src", "weight" */
  SP_FIT_BYTES,   /* "total_bytes" */
  SP_FIT_EXACT,   /* "source", "bytes" */
} SpFit;

typedef struct
{
  SpRole role;
  SpFit fit;
  SpUnit unit;
  gboolean is_per_message;
} SpHeading;

SpHeading sp_heading_parse (const char *text);
