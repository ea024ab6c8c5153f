#include "model/generators/sp-transformer-config.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"

#define MAX_DIMENSION (1 << 24)
#define MAX_LAYERS 4096

/* The names that one figure goes by, the usual one first. */
#define KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A multimodal file may leave out whatever equals the defaults of its text's class in Hugging Face's
 * transformers. These are the classes whose published files do. */
static const char class_defaults[]
    = "{\"gemma3_text\": {\"hidden_size\": 2304, \"intermediate_size\": 9216, \"num_hidden_layers\": 26,"
      "   \"num_attention_heads\": 8, \"num_key_value_heads\": 4, \"head_dim\": 256, \"vocab_size\": 262208,"
      "   \"sliding_window\": 4096, \"sliding_window_pattern\": 6, \"rms_norm_eps\": 1e-6},"
      " \"llama\": {\"hidden_size\": 4096, \"intermediate_size\": 11008, \"num_hidden_layers\": 32,"
      "   \"num_attention_heads\": 32, \"vocab_size\": 32000},"
      " \"mistral\": {\"hidden_size\": 4096, \"intermediate_size\": 14336, \"num_hidden_layers\": 32,"
      "   \"num_attention_heads\": 32, \"num_key_value_heads\": 8, \"vocab_size\": 32000,"
      "   \"sliding_window\": 4096}}";

/* The first error sticks. */
typedef struct
{
  JsonNode *config;
  GError *error;
} Reader;

static GError **
get_error (Reader *self)
{
  return self->error == NULL ? &self->error : NULL;
}

/* A null is as good as no key. @key may be NULL. */
static JsonNode *
find (const Reader *self, const char *const *keys, const char **key)
{
  for (; *keys != NULL; keys++)
    {
      JsonNode *node = sp_json_tree_get_member (self->config, *keys);

      if (node == NULL || JSON_NODE_HOLDS_NULL (node))
        continue;
      if (key != NULL)
        *key = *keys;
      return node;
    }

  return NULL;
}

static gboolean
has (const Reader *self, const char *const *keys)
{
  return find (self, keys, NULL) != NULL;
}

static void
refuse_value (Reader *self, const char *key, JsonNode *node, const char *expected)
{
  g_autofree char *text = json_to_string (node, FALSE);
  g_autofree char *found = sp_spelling_shorten (text);

  sp_invalid (get_error (self), _ ("%s: expected %s, found %s"), key, expected, found);
}

static guint64
read_within (Reader *self, const char *const *keys, guint min, guint max, guint64 fallback)
{
  const char *key = NULL;
  JsonNode *node = find (self, keys, &key);
  guint64 value = 0;

  if (node == NULL)
    return fallback;
  if (sp_json_tree_get_uint (node, max, &value) && value >= min)
    return value;

  g_autofree char *expected = g_strdup_printf (_ ("a whole number from %u to %u"), min, max);

  refuse_value (self, key, node, expected);
  return MAX (fallback, min);
}

static guint64
read_size (Reader *self, const char *const *keys, guint64 fallback)
{
  return read_within (self, keys, 1, MAX_DIMENSION, fallback);
}

static guint64
read_count (Reader *self, const char *const *keys)
{
  return read_within (self, keys, 0, G_MAXINT, 0);
}

static guint64
require (Reader *self, const char *const *keys, guint max)
{
  if (!has (self, keys))
    sp_invalid (get_error (self),
                _ ("“%s” is missing; expected a model’s config.json that states all its dimensions"),
                keys[0]);

  return read_within (self, keys, 1, max, 1);
}

static gboolean
read_flag (Reader *self, const char *key, gboolean fallback)
{
  JsonNode *node = find (self, KEYS (key), NULL);

  if (node == NULL)
    return fallback;
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return json_node_get_boolean (node);

  refuse_value (self, key, node, _ ("true or false"));
  return fallback;
}

/* Or NULL. */
static JsonNode *
read_list (Reader *self, const char *const *keys)
{
  const char *key = NULL;
  JsonNode *node = find (self, keys, &key);

  if (node == NULL || JSON_NODE_HOLDS_ARRAY (node))
    return node;

  refuse_value (self, key, node, _ ("a list"));
  return NULL;
}

static gboolean
lists (JsonNode *list, guint64 layer)
{
  guint64 value;

  for (guint i = 0; i < MIN (sp_json_tree_get_length (list), MAX_LAYERS); i++)
    if (sp_json_tree_get_uint (sp_json_tree_get_element (list, i), MAX_LAYERS, &value) && value == layer)
      return TRUE;

  return FALSE;
}

static void
refuse (Reader *self, const char *key, const char *what)
{
  /* Translators: as in "kv_lora_rank: this model has a compressed cache, which is not modelled". */
  g_set_error (get_error (self), SP_ERROR, SP_ERROR_UNSUPPORTED,
               _ ("%s: this model has %s, which is not modelled"), key, what);
}

static void
refuse_any (Reader *self, const char *const *keys, const char *what)
{
  const char *key = NULL;

  if (find (self, keys, &key) != NULL)
    refuse (self, key, what);
}

static void
refuse_other_kinds (Reader *self)
{
  const char *architecture
      = sp_json_tree_get_string (sp_json_tree_get_element (find (self, KEYS ("architectures"), NULL), 0));

  refuse_any (self, KEYS ("kv_lora_rank"), _ ("a compressed cache"));
  refuse_any (self,
              KEYS ("state_size", "ssm_cfg", "ssm_state_size", "mamba_d_state", "hybrid_override_pattern",
                    "layers_block_type", "block_types", "linear_conv_kernel_dim", "attn_type_list",
                    "conv_L_cache"),
              _ ("a recurrent state"));
  refuse_any (self, KEYS ("block_configs", "ffn_multipliers", "num_key_value_heads_per_layer"),
              _ ("a size for each layer"));
  refuse_any (self, KEYS ("ffn_config"), _ ("its MLP described in a layout of its own"));
  if (read_count (self, KEYS ("num_kv_shared_layers")) > 0)
    refuse (self, "num_kv_shared_layers", _ ("a cache that layers share"));
  if (read_flag (self, "is_encoder_decoder", FALSE))
    refuse (self, "is_encoder_decoder", _ ("an encoder"));
  if (architecture != NULL && g_str_has_suffix (architecture, "ForMaskedLM"))
    refuse (self, "architectures", _ ("an encoder"));
}

static void
read_heads (Reader *self, SpTransformer *model)
{
  const char *const *width_keys = KEYS ("head_dim", "kv_channels");

  model->heads
      = require (self, KEYS ("num_attention_heads", "n_head", "n_heads", "num_heads"), MAX_DIMENSION);
  model->kv_heads = read_size (
      self, KEYS ("num_key_value_heads", "num_kv_heads", "n_head_kv", "n_kv_heads", "multi_query_group_num"),
      model->heads);
  if (read_flag (self, "multi_query", FALSE) && !read_flag (self, "new_decoder_architecture", FALSE))
    model->kv_heads = 1;

  model->head_width = read_size (self, width_keys, model->hidden / model->heads);
  if (!has (self, width_keys) && model->hidden % model->heads != 0)
    sp_invalid (get_error (self),
                _ ("“head_dim” is missing, and the %u heads do not divide the hidden size of %u"),
                (guint) model->heads, (guint) model->hidden);
  if (model->heads % model->kv_heads != 0)
    sp_invalid (get_error (self), _ ("num_key_value_heads: %u does not divide the %u attention heads"),
                (guint) model->kv_heads, (guint) model->heads);
}

/* No key says so. Gates came with SiLU, and GELU has one only beside the RMS norm of the same generation. */
static gboolean
is_gated (const Reader *self, gboolean states_width)
{
  const char *stated = sp_json_tree_get_string (
      find (self, KEYS ("hidden_activation", "hidden_act", "activation_function", "activation"), NULL));
  g_autofree char *name = stated != NULL ? g_ascii_strdown (stated, -1) : NULL;

  /* Falcon's files leave out their GELU. */
  if (name == NULL)
    return states_width && !has (self, KEYS ("parallel_attn"));
  if (g_str_equal (name, "silu") || g_str_equal (name, "swish") || strstr (name, "glu") != NULL)
    return TRUE;

  return !g_str_equal (name, "relu2") && !g_str_equal (name, "xielu") && has (self, KEYS ("rms_norm_eps"));
}

static void
read_mlp (Reader *self, SpTransformer *model)
{
  const char *const *keys = KEYS ("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size", "d_ff");

  /* GPT-2 and its kin leave out the width when it is four times the hidden one. */
  if (!has (self, keys)
      && has (self, KEYS ("n_embd", "n_layer", "n_head", "d_model", "multi_query", "parallel_attn",
                          "attention_layers")))
    model->intermediate = model->hidden * read_within (self, KEYS ("expansion_ratio"), 1, 64, 4);
  else
    model->intermediate = require (self, keys, MAX_DIMENSION);

  model->is_gated = is_gated (self, has (self, keys));

  /* The first Qwens, known by these two keys, state the width of gate and up together. */
  if (has (self, KEYS ("use_logn_attn")) && has (self, KEYS ("kv_channels")))
    model->intermediate = (model->intermediate + 1) / 2;
}

static guint64
count_listed_windows (Reader *self, JsonNode *types, guint64 n_layers)
{
  guint64 count = 0;

  if (sp_json_tree_get_length (types) != n_layers)
    sp_invalid (get_error (self), _ ("layer_types: expected one for each of the %u layers, found %u"),
                (guint) n_layers, sp_json_tree_get_length (types));

  for (guint i = 0; i < sp_json_tree_get_length (types); i++)
    {
      const char *type = sp_json_tree_get_string (sp_json_tree_get_element (types, i));

      if (type != NULL && g_strv_contains (KEYS ("sliding_attention", "chunked_attention", "local"), type))
        count++;
      else if (type == NULL || !g_strv_contains (KEYS ("full_attention", "attention", "global"), type))
        refuse (self, "layer_types", _ ("a kind of layer other than full or sliding attention"));
    }

  return count;
}

static void
read_window (Reader *self, SpTransformer *model, guint64 n_layers)
{
  JsonNode *types = read_list (self, KEYS ("layer_types", "attention_layers"));
  const char *cache = sp_json_tree_get_string (find (self, KEYS ("cache_implementation"), NULL));
  guint64 count = n_layers;

  if (types != NULL)
    count = count_listed_windows (self, types, n_layers);
  else if (has (self, KEYS ("max_window_layers")))
    count -= MIN (read_count (self, KEYS ("max_window_layers")), n_layers);
  else if (has (self, KEYS ("sliding_window_pattern")) || g_strcmp0 (cache, "hybrid") == 0)
    count -= n_layers / read_size (self, KEYS ("sliding_window_pattern"), 2);
  else if (has (self, KEYS ("attention_chunk_size")))
    count -= n_layers / read_size (self, KEYS ("no_rope_layer_interval"), 4);

  if (read_flag (self, "use_sliding_window", TRUE) && count > 0)
    model->window = read_count (self, KEYS ("sliding_window", "attention_chunk_size", "window_size"));
  model->window_layers = model->window > 0 ? MIN (count, model->layers) : 0;
}

static guint64
count_expert_layers (Reader *self, guint64 n_layers)
{
  guint64 step
      = read_size (self, KEYS ("decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq"), 1);
  JsonNode *dense = read_list (self, KEYS ("mlp_only_layers"));
  guint64 count = 0;

  for (guint64 layer
       = read_count (self, KEYS ("first_k_dense_replace", "num_dense_layers", "moe_layer_start_index"));
       layer < n_layers; layer++)
    count += (layer + 1) % step == 0 && !lists (dense, layer);

  return count;
}

static void
read_experts (Reader *self, SpTransformer *model)
{
  const char *const *count_keys
      = KEYS ("num_local_experts", "num_experts", "n_routed_experts", "moe_num_experts");
  const char *const *chosen_keys = KEYS ("num_experts_per_tok", "experts_per_token", "moe_topk", "moe_k");

  if (!has (self, count_keys)
      && (read_count (self, chosen_keys) > 1 || has (self, KEYS ("moe_intermediate_size"))))
    require (self, count_keys, MAX_DIMENSION);

  guint64 n_experts = read_within (self, count_keys, 0, G_MAXUINT16, 0);

  model->expert_layers = n_experts > 1 ? count_expert_layers (self, model->layers) : 0;
  if (model->expert_layers == 0)
    return;

  model->experts = n_experts;
  model->experts_per_token = require (self, chosen_keys, (guint) n_experts);
  model->expert_intermediate = read_size (self, KEYS ("moe_intermediate_size"), model->intermediate);

  /* Llama 4 gives its dense layers a width of their own, and has one shared expert that it does not state. */
  guint64 n_shared
      = read_within (self, KEYS ("n_shared_experts", "num_shared_experts", "moe_num_shared_experts"), 0, 64,
                     has (self, KEYS ("intermediate_size_mlp")));

  model->shared_intermediate
      = read_within (self, KEYS ("shared_expert_intermediate_size", "shared_intermediate_size"), 0, G_MAXINT,
                     n_shared * model->expert_intermediate);
  model->intermediate = read_size (self, KEYS ("intermediate_size_mlp"), model->intermediate);
}

static void
read_layers (Reader *self, SpTransformer *model)
{
  guint64 n_layers
      = require (self, KEYS ("num_hidden_layers", "n_layer", "n_layers", "num_layers"), MAX_LAYERS);
  JsonNode *crossing = read_list (self, KEYS ("cross_attention_layers"));

  /* With no image, those that attend to one are skipped. */
  for (guint64 layer = 0; layer < n_layers; layer++)
    model->layers += !lists (crossing, layer);
  if (model->layers == 0)
    sp_invalid (get_error (self), _ ("cross_attention_layers: no layer is left for text"));

  read_window (self, model, n_layers);
}

/* A copy of @text, with the defaults of its class for the keys that it lacks. */
static JsonNode *
add_defaults (JsonNode *text)
{
  const char *type = sp_json_tree_get_string (sp_json_tree_get_member (text, "model_type"));
  g_autoptr (JsonNode) classes = sp_json_parse_tree (class_defaults);
  JsonNode *filled = type != NULL ? sp_json_tree_get_member (classes, type) : NULL;

  if (filled == NULL)
    return json_node_copy (text);

  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (text));

  for (const GList *key = keys; key != NULL; key = key->next)
    json_object_set_member (json_node_get_object (filled), key->data,
                            json_node_copy (sp_json_tree_get_member (text, key->data)));

  return json_node_copy (filled);
}

gboolean
sp_transformer_read_config (SpTransformer *self, JsonNode *config, GError **error)
{
  const char *const *vocabulary_keys = KEYS ("vocab_size", "padded_vocab_size");
  const char *nest = NULL;
  Reader whole = { config };
  JsonNode *nested = find (&whole, KEYS ("text_config", "llm_config", "language_config"), &nest);
  g_autoptr (JsonNode) text = nested != NULL ? add_defaults (nested) : NULL;
  Reader reader = { text != NULL ? text : config };

  *self = (SpTransformer){ 0 };
  refuse_other_kinds (&reader);
  self->hidden = require (&reader, KEYS ("hidden_size", "n_embd", "n_embed", "d_model"), MAX_DIMENSION);
  read_layers (&reader, self);
  read_heads (&reader, self);
  read_mlp (&reader, self);
  read_experts (&reader, self);

  /* A multimodal file may keep it beside the text's own keys. */
  if (reader.error == NULL && !has (&reader, vocabulary_keys) && has (&whole, vocabulary_keys))
    {
      reader.config = config;
      nest = NULL;
    }
  self->vocabulary = require (&reader, vocabulary_keys, MAX_DIMENSION);

  if (reader.error == NULL)
    return TRUE;

  if (nest != NULL)
    g_prefix_error (&reader.error, "%s: ", nest);
  g_propagate_error (error, reader.error);
  return FALSE;
}

static void
set (JsonObject *config, const char *key, guint64 value)
{
  json_object_set_int_member (config, key, (gint64) value);
}

JsonObject *
sp_transformer_to_config (const SpTransformer *self)
{
  JsonObject *config = json_object_new ();

  set (config, "hidden_size", self->hidden);
  set (config, "intermediate_size", self->intermediate);
  set (config, "num_hidden_layers", self->layers);
  set (config, "num_attention_heads", self->heads);
  set (config, "num_key_value_heads", self->kv_heads);
  set (config, "head_dim", self->head_width);
  set (config, "vocab_size", self->vocabulary);
  json_object_set_string_member (config, "hidden_act", self->is_gated ? "silu" : "gelu");
  if (self->window_layers > 0)
    {
      set (config, "sliding_window", self->window);
      set (config, "max_window_layers", self->layers - self->window_layers);
    }
  if (self->expert_layers > 0)
    {
      set (config, "num_local_experts", self->experts);
      set (config, "num_experts_per_tok", self->experts_per_token);
      set (config, "moe_intermediate_size", self->expert_intermediate);
      set (config, "shared_expert_intermediate_size", self->shared_intermediate);
      set (config, "first_k_dense_replace", self->layers - self->expert_layers);
    }

  return config;
}
