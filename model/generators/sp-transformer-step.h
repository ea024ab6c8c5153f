/* One decode step of a transformer, as the stages that every chip goes through. It knows sizes, and nothing
 * of sites or time. */
#pragma once

#include "model/generators/sp-transformer-config.h"
#include "model/workload/sp-workload-parts.h"

typedef enum
{
  SP_TENSOR_ATTENTION, /* the weights of QKV and the output */
  SP_TENSOR_UP,        /* and of the gate */
  SP_TENSOR_DOWN,
  SP_TENSOR_CACHE,
} SpTensor;

#define SP_N_TENSORS 4

/* The chips stand in rows. The chips of a row divide the heads and the MLP, and the rows the hidden width and
 * the users' caches. */
typedef struct
{
  SpTransformer model;
  guint64 users;
  guint64 context;
  SpNumbers formats[SP_N_TENSORS];
  guint row_length;
  guint n_rows;
  guint tile_rows; /* activations are padded to a multiple of it */
} SpDecodeShape;

typedef enum
{
  SP_STAGE_RESIDUAL, /* the work of the task that holds the activations */
  SP_STAGE_MATMUL,
  SP_STAGE_ATTENTION,
  SP_STAGE_ALONG_ROWS, /* a collective */
  SP_STAGE_ALONG_COLUMNS,
  SP_STAGE_AMONG_ALL,
  SP_STAGE_HOST,
} SpStageKind;

/* Sizes are those of one chip. */
typedef struct
{
  SpStageKind kind;
  char *name;
  guint32 repeats;
  guint32 operations;
  const char *label; /* of what it reads */
  double read_bytes; /* from DRAM */
  double input_bytes;
  double output_bytes;  /* or the tensor of a collective */
  gboolean is_for_host; /* its output goes to DRAM */
  double flops;
  SpNumbers format;
  guint64 positions;
  SpCollectiveKind collective;
} SpDecodeStage;

/* SpDecodeStage, in order. */
GArray *sp_decode_list_stages (const SpDecodeShape *shape);

/* Sizes past 2^62 count as that. */
SpDecode sp_decode_measure (const SpDecodeShape *shape);
