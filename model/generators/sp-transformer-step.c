/* The stages and their operations follow tt-metal's models/tt_transformers. Names go into files, and so are
 * not translated. */
#include "model/generators/sp-transformer-step.h"

#include <math.h>

#define ACTIVATION_BYTES 2
#define HEAD_FORMAT SP_NUMBERS_BFP8

/* A norm squares, sums, scales and weights each number. */
#define NORM_FLOPS 4

/* The statistics of a norm travel as one column of tiles. */
#define STATISTICS_WIDTH 32

/* A block of 16 numbers shares one byte of exponent. */
static const double number_bytes[SP_N_NUMBERS] = { 2, 1.0625, 0.5625 };

typedef struct
{
  const SpDecodeShape *shape;
  const SpTransformer *model;
  GArray *stages;
  double rows;   /* of the activations */
  double hidden; /* the width that a row of chips has */
  guint64 repeats;
} Lister;

static double
divide (double whole, double n_parts)
{
  return ceil (whole / n_parts);
}

static double
pad (const SpDecodeShape *shape, double rows)
{
  return divide (rows, shape->tile_rows) * shape->tile_rows;
}

static double
count_activation_bytes (const Lister *self, double width)
{
  return self->rows * width * ACTIVATION_BYTES;
}

static void
add (const Lister *self, const char *part, const char *name, SpDecodeStage stage)
{
  if (self->repeats == 0)
    return;

  stage.name = g_strconcat (part, ": ", name, NULL);
  stage.repeats = (guint32) self->repeats;
  g_array_append_val (self->stages, stage);
}

static void
add_collective (const Lister *self,
                const char *part,
                const char *name,
                SpStageKind kind,
                SpCollectiveKind collective,
                double bytes)
{
  guint n_chips = (kind != SP_STAGE_ALONG_COLUMNS ? self->shape->row_length : 1)
                  * (kind != SP_STAGE_ALONG_ROWS ? self->shape->n_rows : 1);

  if (n_chips > 1)
    add (self, part, name, (SpDecodeStage){ kind, .collective = collective, .output_bytes = bytes });
}

static SpDecodeStage
multiply (const Lister *self, double inner, double outer, SpNumbers format, guint32 operations)
{
  return (SpDecodeStage){
    SP_STAGE_MATMUL,
    .operations = operations,
    .label = "weights",
    .read_bytes = inner * outer * number_bytes[format],
    .input_bytes = count_activation_bytes (self, inner),
    .output_bytes = count_activation_bytes (self, outer),
    .flops = 2 * self->rows * inner * outer,
    .format = format,
  };
}

/* A matmul over the hidden width, of which each row of chips has only a part. */
static void
add_projection (const Lister *self, const char *part, const char *name, SpDecodeStage stage)
{
  g_autofree char *sum = g_strconcat ("all-reduce ", name, NULL);

  add (self, part, name, stage);
  add_collective (self, part, sum, SP_STAGE_ALONG_COLUMNS, SP_COLLECTIVE_ALL_REDUCE, stage.output_bytes);
}

/* One row of chips keeps the residual split by width. Several keep it whole along each row. */
static void
add_norm (const Lister *self, const char *part)
{
  if (self->shape->n_rows == 1)
    add_collective (self, part, "all-gather", SP_STAGE_ALONG_ROWS, SP_COLLECTIVE_ALL_GATHER,
                    count_activation_bytes (self, self->hidden));
  else
    add_collective (self, part, "all-gather statistics", SP_STAGE_ALONG_COLUMNS, SP_COLLECTIVE_ALL_GATHER,
                    count_activation_bytes (self, (double) STATISTICS_WIDTH * self->shape->n_rows));

  add (
      self, part, "norm",
      (SpDecodeStage){ SP_STAGE_RESIDUAL, .operations = 1, .flops = NORM_FLOPS * self->rows * self->hidden });
}

static void
add_sum (const Lister *self, const char *part)
{
  SpCollectiveKind kind = self->shape->n_rows == 1 ? SP_COLLECTIVE_REDUCE_SCATTER : SP_COLLECTIVE_ALL_REDUCE;

  add_collective (self, part, sp_collective_kind_names[kind], SP_STAGE_ALONG_ROWS, kind,
                  count_activation_bytes (self, self->hidden));
}

/* Of the keys or the values at one position of one layer. */
static double
count_cache_bytes (const SpDecodeShape *shape)
{
  return divide ((double) shape->users, shape->n_rows) * (double) shape->model.kv_heads / shape->row_length
         * (double) shape->model.head_width * number_bytes[shape->formats[SP_TENSOR_CACHE]];
}

static void
add_attending (Lister self, const char *part, guint64 n_layers, guint64 positions)
{
  const SpDecodeShape *shape = self.shape;
  double width = (double) self.model->heads / shape->row_length * (double) self.model->head_width;
  SpDecodeStage stage = {
    SP_STAGE_ATTENTION,
    .read_bytes = count_cache_bytes (shape) * (double) positions,
    .flops = 2 * divide ((double) shape->users, shape->n_rows) * width * (double) positions,
    .format = shape->formats[SP_TENSOR_CACHE],
  };
  SpDecodeStage scores = stage;

  /* Split the heads, rotate, update the cache, and attend. */
  scores.operations = 4;
  scores.label = "keys";
  scores.input_bytes = count_activation_bytes (
      &self, width * (1 + 2.0 * (double) self.model->kv_heads / (double) self.model->heads));
  scores.positions = positions;

  /* Join the heads. */
  stage.operations = 1;
  stage.label = "values";
  stage.output_bytes = count_activation_bytes (&self, width);

  self.repeats = n_layers;
  add (&self, part, "scores", scores);
  add (&self, part, "values", stage);
}

static void
add_attention (const Lister *self)
{
  const SpDecodeShape *shape = self->shape;
  const SpTransformer *model = self->model;
  SpNumbers format = shape->formats[SP_TENSOR_ATTENTION];
  guint64 n_windowed = model->window < shape->context ? model->window_layers : 0;
  double width = (double) (model->heads * model->head_width);
  double qkv = width + 2 * (double) (model->kv_heads * model->head_width);

  add_norm (self, "attention");
  add_projection (self, "attention", "QKV",
                  multiply (self, self->hidden, qkv / shape->row_length, format, 1));
  add_attending (*self, "attention", model->layers - n_windowed, shape->context);
  add_attending (*self, "window", n_windowed, model->window);
  add_collective (self, "attention", "all-gather users", SP_STAGE_ALONG_COLUMNS, SP_COLLECTIVE_ALL_GATHER,
                  count_activation_bytes (self, width / shape->row_length));

  /* Where each of eight chips gets whole tiles for its eight columns of sites, tt-metal gathers the heads
   * instead of summing the output. Either way, the residual is added after it. */
  if (shape->row_length == 8 && shape->n_rows == 1 && model->hidden % 2048 == 0)
    {
      add_collective (self, "attention", "all-gather heads", SP_STAGE_ALONG_ROWS, SP_COLLECTIVE_ALL_GATHER,
                      count_activation_bytes (self, width));
      add (self, "attention", "output", multiply (self, width, self->hidden / shape->row_length, format, 2));
    }
  else
    {
      add (self, "attention", "output", multiply (self, width / shape->row_length, self->hidden, format, 2));
      add_sum (self, "attention");
    }
}

static void
add_mlp (const Lister *self, const char *part, guint64 intermediate)
{
  const SpNumbers *formats = self->shape->formats;
  double width = divide ((double) intermediate, self->shape->row_length);

  /* Gate, up and their product, or up and its activation; and then down and the residual. */
  if (self->model->is_gated)
    add_projection (self, part, "gate and up",
                    multiply (self, self->hidden, 2 * width, formats[SP_TENSOR_UP], 3));
  else
    add_projection (self, part, "up", multiply (self, self->hidden, width, formats[SP_TENSOR_UP], 2));
  add (self, part, "down", multiply (self, width, self->hidden, formats[SP_TENSOR_DOWN], 2));
  add_sum (self, part);
}

static double
count_experts_on_chip (const SpDecodeShape *shape)
{
  return divide ((double) shape->model.experts, shape->row_length * shape->n_rows);
}

/* The mean number of experts that the busiest chip must read, if tokens choose at random. It takes each
 * expert to be chosen independently, so that a chip's count is binomial. */
static double
count_busy_experts (const SpDecodeShape *shape)
{
  double n_chips = shape->row_length * shape->n_rows;
  double n_choices = (double) (shape->users * shape->model.experts_per_token);
  double held = count_experts_on_chip (shape);
  double idle = pow (1 - (double) shape->model.experts_per_token / (double) shape->model.experts,
                     (double) shape->users);
  double log_ways = 0;
  double at_most = 0;
  double mean = 0;

  if (idle <= 0)
    return held;

  for (guint n = 0; n < held; n++)
    {
      at_most += exp (log_ways + n * log1p (-idle) + (held - n) * log (idle));
      log_ways += log ((held - n) / (n + 1));
      mean += 1 - pow (MIN (at_most, 1), n_chips);
    }

  return CLAMP (mean, 1, n_choices);
}

/* Each expert is whole on one chip, and the tokens go to it. */
static void
add_experts (const Lister *self)
{
  const SpDecodeShape *shape = self->shape;
  const SpTransformer *model = self->model;
  double hidden = (double) model->hidden;
  double n_busy = count_busy_experts (shape);
  double n_sent
      = divide ((double) (shape->users * model->experts_per_token), shape->row_length * shape->n_rows);
  double sent_bytes = pad (shape, n_sent) * hidden * ACTIVATION_BYTES;
  double width = n_busy * (double) model->expert_intermediate;
  Lister expert = *self;

  expert.rows = pad (shape, divide (n_sent, n_busy));

  SpDecodeStage up = multiply (&expert, hidden, (1 + model->is_gated) * width, shape->formats[SP_TENSOR_UP],
                               2 + model->is_gated);
  SpDecodeStage down = multiply (&expert, width, hidden, shape->formats[SP_TENSOR_DOWN], 2);

  up.input_bytes = down.output_bytes = sent_bytes;
  add_norm (self, "experts");
  add_projection (self, "experts", "router",
                  multiply (self, self->hidden, (double) model->experts, SP_NUMBERS_BF16, 2));
  add_collective (self, "experts", "all-to-all out", SP_STAGE_AMONG_ALL, SP_COLLECTIVE_ALL_TO_ALL,
                  sent_bytes);
  add (self, "experts", model->is_gated ? "gate and up" : "up", up);
  add (self, "experts", "down", down);
  add_collective (self, "experts", "all-to-all back", SP_STAGE_AMONG_ALL, SP_COLLECTIVE_ALL_TO_ALL,
                  sent_bytes);
  if (model->shared_intermediate > 0)
    add_mlp (self, "shared experts", model->shared_intermediate);
}

static void
clear_stage (SpDecodeStage *stage)
{
  g_free (stage->name);
}

GArray *
sp_decode_list_stages (const SpDecodeShape *shape)
{
  const SpTransformer *model = &shape->model;
  Lister self = { shape,
                  model,
                  g_array_new (FALSE, FALSE, sizeof (SpDecodeStage)),
                  pad (shape, (double) shape->users),
                  divide ((double) model->hidden, shape->n_rows),
                  1 };
  SpDecodeStage head
      = multiply (&self, self.hidden, divide ((double) model->vocabulary, shape->row_length), HEAD_FORMAT, 1);

  g_array_set_clear_func (self.stages, (GDestroyNotify) clear_stage);
  add (&self, "input", "embedding",
       (SpDecodeStage){ SP_STAGE_RESIDUAL, .operations = 1, .label = "embeddings",
                        .read_bytes = (double) shape->users * divide (self.hidden, shape->row_length)
                                      * ACTIVATION_BYTES });

  self.repeats = model->layers;
  add_attention (&self);

  self.repeats = model->layers - model->expert_layers;
  add_norm (&self, "MLP");
  add_mlp (&self, "MLP", model->intermediate);

  self.repeats = model->expert_layers;
  if (self.repeats > 0)
    add_experts (&self);

  self.repeats = 1;
  head.is_for_host = TRUE;
  add_norm (&self, "head");
  add_projection (&self, "head", "logits", head);
  add (&self, "host", "sample", (SpDecodeStage){ SP_STAGE_HOST });
  return self.stages;
}

static double
count_mlp_bytes (const SpDecodeShape *shape, guint64 intermediate)
{
  return (double) shape->model.hidden * (double) intermediate
         * ((1 + shape->model.is_gated) * number_bytes[shape->formats[SP_TENSOR_UP]]
            + number_bytes[shape->formats[SP_TENSOR_DOWN]]);
}

SpDecode
sp_decode_measure (const SpDecodeShape *shape)
{
  const SpTransformer *model = &shape->model;
  double hidden = (double) model->hidden;
  double attention = 2 * hidden * (double) ((model->heads + model->kv_heads) * model->head_width)
                     * number_bytes[shape->formats[SP_TENSOR_ATTENTION]];

  /* The embeddings and the head are two tensors on the device, even if the model ties them. */
  double divided
      = (double) model->layers * attention
        + (double) (model->layers - model->expert_layers) * count_mlp_bytes (shape, model->intermediate)
        + (double) model->expert_layers * count_mlp_bytes (shape, model->shared_intermediate)
        + hidden * (double) model->vocabulary * (ACTIVATION_BYTES + number_bytes[HEAD_FORMAT]);
  double experts = (double) model->expert_layers * count_experts_on_chip (shape)
                   * count_mlp_bytes (shape, model->expert_intermediate);
  guint64 positions = (model->layers - model->window_layers) * shape->context
                      + model->window_layers * MIN (model->window, shape->context);

  return (SpDecode){
    .users = shape->users,
    .vocabulary = model->vocabulary,
    .weight_bytes = (guint64) MIN (divide (divided, shape->row_length * shape->n_rows) + experts, 0x1p62),
    .cache_bytes = (guint64) MIN (ceil (2 * count_cache_bytes (shape) * (double) positions), 0x1p62),
    .has_experts = model->expert_layers > 0,
  };
}
