/* Reading a model's config.json, and the decode step that is made of it. */
#include "model/check/sp-check.h"
#include "model/formats/native/sp-fingerprint.h"
#include "model/generators/sp-generator.h"
#include "model/generators/sp-transformer-config.h"

/* In JSON, ' stands for ". */
#define SMALL                                                                                                \
  "'hidden_size':512,'intermediate_size':2048,'num_hidden_layers':12,'num_attention_heads':8,'vocab_size':"  \
  "1000"
#define LLAMA_8B                                                                                             \
  "{'hidden_size':4096,'intermediate_size':14336,'num_hidden_layers':32,'num_attention_heads':32,'num_key_"  \
  "value_heads':8,'vocab_size':128256}"
#define MIXTRAL                                                                                              \
  "{'hidden_size':4096,'intermediate_size':14336,'num_hidden_layers':32,'num_attention_heads':32,'num_key_"  \
  "value_heads':8,'vocab_size':32000,'num_local_experts':8,'num_experts_per_tok':2}"
#define ALL_BF16 ",'formats':'bf16,bf16,bf16,bf16'"

static JsonNode *
parse (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return sp_json_parse_tree (json);
}

/* What a document remembers of it must read the same. */
static SpTransformer
read_config (const char *text)
{
  g_autoptr (JsonNode) config = parse (text);
  g_autoptr (JsonNode) least = json_node_new (JSON_NODE_OBJECT);
  g_autoptr (GError) error = NULL;
  SpTransformer model;
  SpTransformer again;

  sp_transformer_read_config (&model, config, &error);
  g_assert_no_error (error);

  json_node_take_object (least, sp_transformer_to_config (&model));
  g_assert_true (sp_transformer_read_config (&again, least, NULL));
  g_assert_cmpint (again.is_gated, ==, model.is_gated);
  g_assert_cmpmem (&again, offsetof (SpTransformer, is_gated), &model, offsetof (SpTransformer, is_gated));
  g_assert_cmpmem (&again.window_layers, sizeof model - offsetof (SpTransformer, window_layers),
                   &model.window_layers, sizeof model - offsetof (SpTransformer, window_layers));
  return model;
}

static void
assert_refused (const char *text, const char *pattern)
{
  g_autoptr (JsonNode) config = parse (text);
  g_autoptr (GError) error = NULL;
  SpTransformer model;

  g_assert_false (sp_transformer_read_config (&model, config, &error));
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
}

static SpDocument *
generate (const char *target_name, const char *config, const char *more)
{
  g_autofree char *text = g_strdup_printf ("{'config':%s%s}", config, more);
  g_autoptr (JsonNode) options = parse (text);
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_generate ("transformer", json_node_get_object (options), target, &error);

  g_assert_no_error (error);
  return document;
}

/* With every repeat. */
static double
sum_reads (SpDocument *document, const char *label)
{
  const SpWorkload *workload = sp_document_get_workload (document);
  double bytes = 0;

  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      if (g_strcmp0 (sp_workload_detail (workload, flow)->label, label) == 0)
        bytes += (double) flow->bytes
                 * sp_workload_get_phase_note (workload, sp_workload_phase_index (workload, flow->phase))
                       ->repeats;
    }

  return bytes;
}

static void
test_heads (void)
{
  g_assert_cmpuint (read_config ("{" SMALL "}").head_width, ==, 64);
  g_assert_cmpuint (read_config ("{" SMALL ",'head_dim':null}").head_width, ==, 64);
  g_assert_cmpuint (read_config ("{" SMALL ",'head_dim':128}").head_width, ==, 128);
  g_assert_cmpuint (read_config ("{" SMALL ",'num_key_value_heads':null}").kv_heads, ==, 8);
  g_assert_cmpuint (read_config ("{" SMALL ",'num_key_value_heads':2.0}").kv_heads, ==, 2);
  g_assert_cmpuint (read_config ("{" SMALL ",'num_kv_heads':8,'multi_query':true}").kv_heads, ==, 1);
  g_assert_cmpuint (
      read_config ("{" SMALL ",'num_kv_heads':4,'multi_query':true,'new_decoder_architecture':true}")
          .kv_heads,
      ==, 4);
}

static void
test_multimodal (void)
{
  SpTransformer model
      = read_config ("{'hidden_size':64,'vision_config':{'hidden_size':1280,'num_hidden_layers':2},"
                     "'text_config':{" SMALL ",'cross_attention_layers':[3,8,8,99]}}");

  g_assert_cmpuint (model.hidden, ==, 512);
  g_assert_cmpuint (model.layers, ==, 10);
}

/* As published: Gemma 3 4B has 8 heads of 256 and 4 for the cache, and every sixth layer sees everything. */
static void
test_class_defaults (void)
{
  SpTransformer gemma = read_config (
      "{'text_config':{'model_type':'gemma3_text','hidden_size':2560,'intermediate_size':10240,"
      "'num_hidden_layers':34,'sliding_window':1024}}");
  SpTransformer mistral = read_config ("{'text_config':{'model_type':'mistral','sliding_window':null}}");

  g_assert_cmpuint (gemma.hidden, ==, 2560);
  g_assert_cmpuint (gemma.heads * gemma.head_width, ==, 2048);
  g_assert_cmpuint (gemma.kv_heads, ==, 4);
  g_assert_cmpuint (gemma.vocabulary, ==, 262208);
  g_assert_cmpuint (gemma.window_layers, ==, 29);
  g_assert_true (gemma.is_gated);
  g_assert_cmpuint (mistral.intermediate, ==, 14336);
  g_assert_cmpuint (mistral.window_layers, ==, 0);
  assert_refused ("{'model_type':'llama'}", "*hidden_size*missing*");
  assert_refused ("{'text_config':{'model_type':'other'}}", "text_config: *hidden_size*missing*");
}

static void
test_gates (void)
{
  SpTransformer gpt2 = read_config ("{'n_embd':768,'n_head':12,'n_layer':12,'n_inner':null,'vocab_size':"
                                    "50257,'activation_function':'gelu_new'}");

  g_assert_cmpuint (gpt2.intermediate, ==, 3072);
  g_assert_false (gpt2.is_gated);
  g_assert_cmpuint (read_config ("{'hidden_size':64,'num_heads':4,'num_layers':2,'vocab_size':9,"
                                 "'intermediate_size':null,'attention_layers':['global','local']}")
                        .intermediate,
                    ==, 256);
  g_assert_true (read_config ("{" SMALL "}").is_gated);
  g_assert_false (read_config ("{" SMALL ",'parallel_attn':true}").is_gated);
  g_assert_cmpuint (read_config ("{" SMALL ",'use_logn_attn':true,'kv_channels':64}").intermediate, ==, 1024);
  g_assert_true (read_config ("{" SMALL ",'hidden_act':'gelu_pytorch_tanh','rms_norm_eps':1e-6}").is_gated);
  g_assert_false (read_config ("{" SMALL ",'hidden_act':'gelu','layer_norm_eps':1e-5}").is_gated);
  g_assert_false (read_config ("{" SMALL ",'hidden_act':'relu2','rms_norm_eps':1e-5}").is_gated);
}

static void
test_windows (void)
{
  g_autoptr (SpDocument) mixed = generate (
      "n150", "{" SMALL ",'sliding_window':100,'sliding_window_pattern':6}", ALL_BF16 ",'context':'1000'");

  g_assert_cmpuint (read_config ("{" SMALL ",'sliding_window':null}").window_layers, ==, 0);
  g_assert_cmpuint (read_config ("{" SMALL ",'sliding_window':100,'use_sliding_window':false}").window_layers,
                    ==, 0);
  g_assert_cmpuint (read_config ("{" SMALL ",'sliding_window':100}").window_layers, ==, 12);
  g_assert_cmpuint (read_config ("{" SMALL ",'sliding_window':100,'max_window_layers':9}").window_layers, ==,
                    3);
  g_assert_cmpuint (
      read_config ("{" SMALL ",'sliding_window':100,'cache_implementation':'hybrid'}").window_layers, ==, 6);

  /* Two layers see 1,000 positions and ten see 100, each of 512 numbers. */
  g_assert_cmpfloat (sum_reads (mixed, "keys"), ==, 3000 * 1024);
  g_assert_cmpuint (sp_workload_get_decode (sp_document_get_workload (mixed))->cache_bytes, ==,
                    2UL * 3000 * 1024);
}

static void
test_expert_layers (void)
{
  SpTransformer model
      = read_config ("{" SMALL ",'n_routed_experts':64,'num_experts_per_tok':6,'moe_intermediate_size':128,'"
                     "n_shared_experts':2,'first_k_dense_replace':1}");

  g_assert_cmpuint (model.expert_layers, ==, 11);
  g_assert_cmpuint (model.shared_intermediate, ==, 256);
  g_assert_cmpuint (
      read_config ("{" SMALL
                   ",'num_experts':8,'num_experts_per_tok':2,'decoder_sparse_step':2,'mlp_only_layers':[1]}")
          .expert_layers,
      ==, 5);
  g_assert_cmpuint (read_config ("{" SMALL ",'num_local_experts':1,'num_experts_per_tok':1}").expert_layers,
                    ==, 0);
}

static void
test_refusals (void)
{
  assert_refused ("{" SMALL ",'kv_lora_rank':512}", "kv_lora_rank: *compressed cache*not modelled");
  assert_refused ("{'text_config':{" SMALL ",'kv_lora_rank':512}}", "text_config: kv_lora_rank: *");
  assert_refused ("{" SMALL ",'mamba_d_state':16}", "*recurrent state*");
  assert_refused ("{" SMALL ",'is_encoder_decoder':true}", "*an encoder*");
  assert_refused ("{" SMALL ",'num_experts':8}", "*num_experts_per_tok*missing*");
  assert_refused ("{" SMALL ",'moe_intermediate_size':8}", "*num_local_experts*missing*");
  assert_refused ("{" SMALL ",'num_key_value_heads':3}", "num_key_value_heads: 3 does not divide*");
  assert_refused ("{" SMALL ",'head_dim':0}", "head_dim: expected a whole number*found 0");
  assert_refused ("{" SMALL ",'head_dim':'64'}", "head_dim: expected*");
  assert_refused ("{" SMALL ",'layer_types':['full_attention']}", "layer_types: *12 layers, found 1");
  assert_refused ("{'hidden_size':512,'num_hidden_layers':1,'num_attention_heads':8,'vocab_size':9}",
                  "*intermediate_size*missing*");
}

/* Llama 3.1 8B has 8,030,261,248 parameters: 266,240 in norms, and 525,336,576 in each of its head and its
 * embeddings. Its cache takes 128 KiB a token. */
static void
test_published_sizes (void)
{
  static const char *const targets[] = { "p150", "n300", "t3k", "galaxy", "sn40l" };
  double layers = 2 * (8030261248. - 266240 - 2 * 525336576.);

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (SpDocument) document
          = generate (targets[i], LLAMA_8B, ALL_BF16 ",'batch':'4','context':'1000'");
      const SpDecode *decode = sp_workload_get_decode (sp_document_get_workload (document));
      guint n_chips = sp_target_get_n_chips (sp_document_get_target (document));

      g_assert_cmpfloat (sum_reads (document, "weights"), ==, layers + 1.0625 * 525336576);
      g_assert_cmpfloat (sum_reads (document, "keys") + sum_reads (document, "values"), ==, 4000. * 131072);
      g_assert_cmpfloat ((double) decode->weight_bytes * n_chips, ==, layers + 3.0625 * 525336576);
      g_assert_cmpuint (decode->cache_bytes * n_chips, ==, 4000UL * 131072);
    }
}

/* Mixtral 8x7B has 46,702,792,704 parameters, and a token uses 12,879,925,248. Norms have 266,240, and the
 * head and the embeddings 131,072,000 each. The routers' 1,048,576 are read, but too few to count in DRAM. */
static void
test_experts (void)
{
  g_autoptr (SpDocument) alone = generate ("mesh:8x8", MIXTRAL, ALL_BF16);
  g_autoptr (SpDocument) spread = generate ("t3k", MIXTRAL, "");
  const SpWorkload *workload = sp_document_get_workload (spread);
  guint n_exchanges = 0;

  g_assert_cmpfloat_with_epsilon (sum_reads (alone, "weights"),
                                  2 * (12879925248. - 266240) - 2.9375 * 131072000, 100);
  g_assert_cmpfloat ((double) sp_workload_get_decode (sp_document_get_workload (alone))->weight_bytes, ==,
                     2 * (46702792704. - 266240 - 1048576) - 0.9375 * 131072000);

  for (guint i = 0; i < sp_workload_get_n_collectives (workload); i++)
    n_exchanges += sp_workload_collective (workload, i)->kind == SP_COLLECTIVE_ALL_TO_ALL;
  g_assert_cmpuint (n_exchanges, ==, 2);
  g_assert_cmpint (sp_evaluator_get_pattern (sp_document_get_evaluator (spread)), ==,
                   SP_PATTERN_OTHER_DECODE);
}

static void
test_placed_well (void)
{
  static const char *const targets[]
      = { "n150", "n300",  "t3k",  "galaxy", "galaxy-torus", "p100",
          "p150", "sn40l", "sn50", "gpu",    "mesh:3x1",     "mesh:4x4:switch:4" };
  static const char *const batches[] = { "", ",'batch':'200'" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (SpDocument) document = generate (targets[i / 2], "{" SMALL "}", batches[i % 2]);
      g_autoptr (GPtrArray) problems = sp_check_placement (sp_document_get_placement (document));

      if (problems->len > 0)
        g_assert_cmpstr (sp_problem_get_message (problems->pdata[0]), ==, targets[i / 2]);
      g_assert_cmpfloat (sp_evaluator_get_token_rates (sp_document_get_evaluator (document)).per_user, >, 0);
    }
}

/* Twelve tasks read 4096 × 128,256 × 1.0625 bytes, and activations add less than a fifth to any link. */
static void
test_readers_share_no_link (void)
{
  g_autoptr (SpDocument) document = generate ("n150", LLAMA_8B, "");
  guint head = sp_workload_get_n_phases (sp_document_get_workload (document)) - 2;
  double busiest = (double) sp_evaluator_get_busiest_link_bytes (sp_document_get_evaluator (document), head);

  g_assert_cmpfloat (busiest, >=, 46514176);
  g_assert_cmpfloat (busiest, <, 1.2 * 46514176);
}

/* A chip reads 32 × (41,943,040 × 1.0625 + 117,440,512 × 0.5625 + 58,720,256 × 1.0625) bytes of weights in
 * its layers, 558,170,112 in the head, and 8,912,896 of cache. It writes 32 × 128,256 × 2, and reads a row of
 * 8,192. */
static void
test_repeated_loads (void)
{
  g_autoptr (SpDocument) document = generate ("n150", LLAMA_8B, "");
  g_autofree guint64 *loads = sp_evaluator_count_repeated_loads (sp_document_get_evaluator (document));
  const SpResourceLayout *layout = sp_target_get_resources (sp_document_get_target (document));
  guint64 sum = 0;

  for (guint32 bank = layout->first_bank; bank < layout->first_cable; bank++)
    sum += loads[bank];
  g_assert_cmpuint (sum, ==, 5536481280 + 558170112 + 8912896 + 8208384 + 8192);
}

static void
test_generate_again (void)
{
  g_autoptr (SpDocument) first = generate ("n150", LLAMA_8B, ",'batch':'8'");
  g_autoptr (SpDocument) direct = generate ("t3k", LLAMA_8B, ",'batch':'8'");
  g_autoptr (SpDocument) again = NULL;
  g_autoptr (SpPlacement) renamed = NULL;

  g_assert_true (sp_document_override_schedule (first, SP_SCHEDULE_DATAFLOW, NULL));
  g_assert_true (sp_document_override_schedule (direct, SP_SCHEDULE_DATAFLOW, NULL));
  g_assert_true (sp_document_is_as_generated (first));
  again = sp_generate_again (first, NULL, sp_document_get_target (direct), NULL);
  g_assert_true (
      sp_workloads_state_the_same (sp_document_get_workload (again), sp_document_get_workload (direct)));
  g_assert_true (sp_document_is_generated (again));

  renamed = sp_placement_with_name (sp_document_get_placement (first), 0, "mine", NULL);
  sp_document_replace (first, renamed, NULL, "Rename");
  g_assert_false (sp_document_is_as_generated (first));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/transformer/config/heads-have-their-defaults", test_heads);
  g_test_add_func ("/transformer/config/only-the-text-of-a-multimodal-model-counts", test_multimodal);
  g_test_add_func ("/transformer/config/nested-text-has-the-defaults-of-its-class", test_class_defaults);
  g_test_add_func ("/transformer/config/the-activation-tells-the-gate", test_gates);
  g_test_add_func ("/transformer/config/a-window-shortens-only-its-layers", test_windows);
  g_test_add_func ("/transformer/config/some-layers-have-experts", test_expert_layers);
  g_test_add_func ("/transformer/config/what-is-not-modelled-is-refused", test_refusals);
  g_test_add_func ("/transformer/every-machine-reads-the-published-sizes", test_published_sizes);
  g_test_add_func ("/transformer/a-token-reads-only-its-experts", test_experts);
  g_test_add_func ("/transformer/it-has-no-problem-on-any-machine", test_placed_well);
  g_test_add_func ("/transformer/readers-share-no-link", test_readers_share_no_link);
  g_test_add_func ("/transformer/it-is-generated-again-for-another-target", test_generate_again);
  g_test_add_func ("/transformer/a-pass-loads-the-banks-once-for-each-layer", test_repeated_loads);
  return g_test_run ();
}
