/* One decode step of a language model; docs/models.md describes it. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/check/sp-check.h"
#include "model/generators/sp-generator.h"
#include "model/generators/sp-transformer-layout.h"
#include "model/io/sp-input.h"
#include "model/target/sp-chip-ring.h"

#define MAX_CONFIG_BYTES (4 << 20)

/* Hardly a model has more KV heads, so further chips divide the hidden width. */
#define LONGEST_ROW 8

#define NAME_KEY "_name_or_path"

enum
{
  OPTION_CONFIG,
  OPTION_BATCH,
  OPTION_CONTEXT,
  OPTION_CHIPS,
  OPTION_FORMATS,
};

static const SpGeneratorOption options[] = {
  [OPTION_CONFIG] = { "config",
                      "CONFIG.json",
                      N_ ("The model’s config.json, from Hugging Face"),
                      { N_ ("config.json") },
                      .heading = N_ ("Model") },
  [OPTION_BATCH] = { "batch",
                     "N",
                     N_ ("The users that are decoded together, if not 1"),
                     { N_ ("Batch, in users") },
                     "1",
                     G_MAXUINT16,
                     .is_optional = TRUE,
                     .to_sweep = "1, 8, 32" },
  [OPTION_CONTEXT] = { "context",
                       "N",
                       N_ ("The tokens that each user has so far, if not 128"),
                       { N_ ("Context, in tokens") },
                       "128",
                       1 << 24,
                       .is_optional = TRUE,
                       .to_sweep = "128, 1024, 8192" },
  [OPTION_CHIPS] = { "chips",
                     "N",
                     N_ ("Split it over at most this many chips"),
                     { N_ ("Chips, if not all") },
                     NULL,
                     SP_MAX_CHIPS,
                     .is_optional = TRUE,
                     .to_sweep = "1, 2, 4, 8" },
  [OPTION_FORMATS]
  = { "formats",
      "A,U,D,K",
      N_ ("bf16, bfp8 or bfp4, for attention, up and gate, down, and the KV cache"),
      { N_ ("Attention weights"), N_ ("Up and gate weights"), N_ ("Down weights"), N_ ("KV cache") },
      "bfp8,bfp4,bfp8,bfp8",
      .choices = sp_numbers_names,
      .heading = N_ ("Number Formats"),
      .is_optional = TRUE },
  { NULL },
};

static JsonNode *
load_config (GFile *file, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, NULL, error);
  g_autoptr (GBytes) bytes = input != NULL ? sp_input_read_text (input, MAX_CONFIG_BYTES, error) : NULL;

  if (bytes == NULL)
    return NULL;

  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (bytes, NULL, NULL);

  if (sp_json_peek (json) != SP_JSON_OBJECT)
    sp_json_fail_expected (json, _ ("the object of a model’s config.json"));

  g_autoptr (JsonNode) config = sp_json_read_tree (json);

  return sp_json_reader_finish (json, error) ? g_steal_pointer (&config) : NULL;
}

/* Every model's file has the same name, so then it is the folder's. Hugging Face's cache has it in
 * models--OWNER--NAME/snapshots/COMMIT. */
static char *
name_after (GFile *file)
{
  g_autoptr (GRegex) padding
      = g_regex_new ("(?<=/)models--[^/]*--|(/snapshots/[^/]+)?/config\\.json$|\\.json$", 0, 0, NULL);
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *bare = g_regex_replace_literal (padding, path, -1, 0, "", 0, NULL);

  return g_path_get_basename (bare);
}

/* Puts the dimensions in place of the file's path. */
static gboolean
read_model (JsonObject *given, SpTransformer *model, GError **error)
{
  JsonNode *stated = json_object_get_member (given, "config");
  const char *path = sp_json_tree_get_string (stated);

  if (stated == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--%s %s is missing"),
                   options[OPTION_CONFIG].name, options[OPTION_CONFIG].value_name);
      return FALSE;
    }
  if (path == NULL)
    return sp_transformer_read_config (model, stated, error);

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (JsonNode) config = load_config (file, error);

  if (config == NULL || !sp_transformer_read_config (model, config, error))
    {
      sp_input_name_in_error (file, error);
      return FALSE;
    }

  g_autofree char *name = name_after (file);
  JsonObject *least = sp_transformer_to_config (model);

  json_object_set_string_member (least, NAME_KEY, name);
  json_object_set_object_member (given, "config", least);
  return TRUE;
}

static gboolean
check_target (const SpTarget *target, GError **error)
{
  if (target == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--%s %s is missing"), "target", "TARGET");
  else if (target->transport == 0 || target->transport == SP_INTERCONNECT_NEAREST_NEIGHBOUR)
    g_set_error_literal (
        error, SP_ERROR, SP_ERROR_UNSUPPORTED,
        _ ("A transformer is not modelled on a target whose sites reach only their neighbours, or nothing"));
  else
    return TRUE;

  return FALSE;
}

static guint
find_row_length (guint n_chips)
{
  guint length = MIN (n_chips, LONGEST_ROW);

  while (n_chips % length != 0)
    length--;

  return length;
}

static gboolean
arrange_chips (SpDecodeShape *shape, guint n_chips, GError **error)
{
  guint n_fitting = MIN (n_chips, LONGEST_ROW);

  shape->row_length = find_row_length (n_chips);
  shape->n_rows = n_chips / shape->row_length;
  if (shape->model.kv_heads % shape->row_length == 0)
    return TRUE;

  while (shape->model.kv_heads % n_fitting != 0)
    n_fitting--;

  g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
               _ ("The model’s heads (%u for queries, %u for keys and values) do not divide over %u chips, "
                  "and uneven shards are not modelled; limit the chips to %u (--chips)"),
               (guint) shape->model.heads, (guint) shape->model.kv_heads, shape->row_length, n_fitting);
  return FALSE;
}

static int
compare_in_rows (gconstpointer a, gconstpointer b, gpointer positions)
{
  const SpChipPosition *left = (const SpChipPosition *) positions + *(const SpChipId *) a;
  const SpChipPosition *right = (const SpChipPosition *) positions + *(const SpChipId *) b;

  return left->y != right->y ? left->y - right->y : left->x - right->x;
}

static int
compare_in_columns (gconstpointer a, gconstpointer b, gpointer positions)
{
  int across = ((const SpChipPosition *) positions)[*(const SpChipId *) a].x
               - ((const SpChipPosition *) positions)[*(const SpChipId *) b].x;

  return across != 0 ? across : compare_in_rows (a, b, positions);
}

/* A row of the shape lies along a row of the machine or, if that is too short, along a column. */
static SpChipId *
choose_chips (const SpDecodeShape *shape, const SpTarget *target)
{
  guint n_chips = shape->row_length * shape->n_rows;
  SpChipId *chips = sp_chip_ring_choose (target, n_chips);
  SpChipPosition *positions = (SpChipPosition *) target->stated.chip_positions->data;

  if (shape->n_rows == 1 || target->stated.chip_positions->len == 0)
    return chips;

  g_qsort_with_data (chips, (int) n_chips, sizeof (SpChipId), compare_in_rows, positions);
  if (positions[chips[0]].y != positions[chips[shape->row_length - 1]].y)
    g_qsort_with_data (chips, (int) n_chips, sizeof (SpChipId), compare_in_columns, positions);
  return chips;
}

static gboolean
check_fit (const SpDecodeShape *shape, const SpTarget *target, GError **error)
{
  SpDecode decode = sp_decode_measure (shape);
  g_autofree char *excess = sp_check_dram (target, &decode);

  if (excess != NULL)
    return sp_invalid (error, "%s", excess);

  return MAX (decode.weight_bytes, decode.cache_bytes) < (G_GUINT64_CONSTANT (1) << 50)
         || sp_past_limit (error, _ ("The weights or the cache of one chip are past the limit of 1 PiB"));
}

static void
state_assumptions (const SpDecodeShape *shape, const SpTarget *target, GPtrArray *assumptions)
{
  if (!shape->model.is_gated)
    g_ptr_array_add (assumptions,
                     g_strdup (_ ("The model’s activation suggests an MLP of two matrices, with no gate.")));
  if (shape->model.window_layers > 0 && shape->model.window < shape->context)
    g_ptr_array_add (assumptions,
                     g_strdup_printf (_ ("Layers that attend only to the last %u tokens: %u of %u."),
                                      (guint) shape->model.window, (guint) shape->model.window_layers,
                                      (guint) shape->model.layers));
  if (shape->model.expert_layers > 0)
    g_ptr_array_add (assumptions, g_strdup (_ ("Tokens choose their experts at random, and every chip reads "
                                               "as many as the busiest does on average.")));
  if (target->stated.rates.token_cycles == 0 && target->stated.rates.operation_cycles == 0)
    g_ptr_array_add (assumptions, g_strdup (_ ("The target states no time for the host or for launching "
                                               "operations, so a real machine will be slower.")));
}

static gboolean
read_shape (JsonObject *given, const SpTarget *target, SpDecodeShape *shape, GError **error)
{
  guint formats[SP_N_TENSORS] = { 0 };
  guint64 most_chips = SP_MAX_CHIPS;

  if (!sp_generator_option_get_sizes (&options[OPTION_BATCH], given, &shape->users, error)
      || !sp_generator_option_get_sizes (&options[OPTION_CONTEXT], given, &shape->context, error)
      || !sp_generator_option_get_sizes (&options[OPTION_CHIPS], given, &most_chips, error)
      || !sp_generator_option_get_choices (&options[OPTION_FORMATS], given, formats, error)
      || !read_model (given, &shape->model, error) || !check_target (target, error))
    return FALSE;

  for (guint i = 0; i < SP_N_TENSORS; i++)
    shape->formats[i] = formats[i];
  shape->tile_rows = (guint) MAX (sp_target_get_rates (target)->tile_rows, 1);
  return arrange_chips (shape, (guint) MIN (most_chips, target->stated.n_chips), error)
         && check_fit (shape, target, error);
}

static SpDocument *
generate (JsonObject *given, SpTarget *target, GError **error)
{
  SpDecodeShape shape = { 0 };

  if (!read_shape (given, target, &shape, error))
    return NULL;

  g_autofree SpChipId *chips = choose_chips (&shape, target);
  g_autoptr (SpPlacement) placement = sp_decode_lay_out (&shape, target, chips, error);

  if (placement == NULL)
    return NULL;

  SpDocument *document = sp_document_new_for_placement (placement, NULL);
  SpDocumentInfo *info = sp_document_get_info (document);

  info->name = g_strdup (
      sp_json_tree_get_string (sp_json_tree_get_member (json_object_get_member (given, "config"), NAME_KEY)));
  state_assumptions (&shape, target, info->assumptions);
  return document;
}

const SpGenerator sp_generator_transformer = { "transformer", N_ ("New Transformer"), options, generate };
