/* The dimensions of a decoder, from a Hugging Face config.json. docs/models.md lists the keys. */
#pragma once

#include "model/io/sp-json-tree.h"

typedef struct
{
  guint64 hidden;
  guint64 intermediate; /* of a dense layer */
  guint64 layers;
  guint64 heads;
  guint64 kv_heads;
  guint64 head_width;
  guint64 vocabulary;
  gboolean is_gated; /* an MLP has three matrices, and not two */

  guint64 window_layers; /* that attend only to the last so many positions */
  guint64 window;

  guint64 expert_layers; /* 0 in a dense model, as are the rest */
  guint64 experts;
  guint64 experts_per_token;
  guint64 expert_intermediate;
  guint64 shared_intermediate; /* of the experts that every token uses, together */
} SpTransformer;

/* Fails for what is not modelled, as for what is missing. Errors name the key. */
gboolean sp_transformer_read_config (SpTransformer *self, JsonNode *config, GError **error);

/* The least config that reads as @self. */
JsonObject *sp_transformer_to_config (const SpTransformer *self);
