/* From a config.json to tokens per second. */
#include "tests/cli/sp-test-shell.h"

#define NEW "siteplan-cli new transformer --config model.json "

static void
write_model (void)
{
  sp_test_write ("model.json", "{'hidden_size':4096,'intermediate_size':14336,'num_hidden_layers':32,"
                               "'num_attention_heads':32,'num_key_value_heads':4,'vocab_size':128256}");
}

static double
get_rate (const char *arguments)
{
  g_autofree char *command = g_strconcat ("siteplan-cli cost --json ", arguments, NULL);

  return json_object_get_double_member (sp_test_run_json (0, command), "tokens_per_second_per_user");
}

/* Ten times 1000 / 4 + 5 × 10 + 3 × 100, and then 5000 + 4 × 50 × 2. */
static void
test_by_hand (void)
{
  sp_test_write (
      "step.json",
      "{'siteplan':2,'target':{'mesh':{'x':1,'y':1},'clock_ghz':2,'bf16_flops_per_cycle':2,'bfp8_flops_per_"
      "cycle':4,"
      "'attention_cycles':10,'operation_cycles':100,'token_cycles':5000,'sampling_cycles':2},"
      "'decode':{'users':4,'vocabulary':50},'phases':[{'operations':3,'repeats':10},{'host':true}],"
      "'tasks':[{'name':'a','steps':[{'flops':1000,'format':'bfp4','positions':5}]}]}");
  sp_test_run (0, "siteplan-cli export step.json --schedule dataflow --format document -o saved.json");

  for (guint i = 0; i < 2; i++)
    {
      JsonObject *cost = sp_test_run_json (0, i == 0 ? "siteplan-cli cost --json step.json"
                                                     : "siteplan-cli cost --json saved.json");
      JsonObject *parts = json_object_get_object_member (cost, "breakdown");

      g_assert_cmpfloat (json_object_get_double_member (cost, "cycles"), ==, 11400);
      g_assert_cmpfloat (json_object_get_double_member (cost, "interval_cycles"), ==, 5400);
      g_assert_cmpfloat (json_object_get_double_member (parts, "compute"), ==, 3000);
      g_assert_cmpfloat (json_object_get_double_member (parts, "operations"), ==, 3000);
      g_assert_cmpfloat (json_object_get_double_member (parts, "host"), ==, 5400);
      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (cost, "tokens_per_second_per_user"),
                                      175438.6, 0.1);
      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (cost, "tokens_per_second"), 701754.4,
                                      0.1);
    }
}

/* Four users and 1,000,000 cycles a step: 1,000 tokens a second each at 1 GHz, and 1,500 at 1.5. */
static void
test_rates_are_shown (void)
{
  sp_test_write ("slow.json",
                 "{'siteplan':2,'target':{'mesh':{'x':1,'y':1},'clock_ghz':1},'decode':{'users':4},"
                 "'tasks':[{'name':'a','compute_cycles':1000000}]}");
  sp_test_run (0, "sed 's/ghz\":1/&.5/' slow.json >fast.json "
                  "&& sed 's/\"decode[^}]*},//' slow.json >plain.json");

  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff slow.json fast.json -o d.svg")->out,
                          "*second per user*1000*1500*+50*second in all*4000*6000*+50*Estimated time*");
  sp_test_assert_matches (sp_test_run (0, "grep '^<text' d.svg")->out,
                          "*second per user<*>1500<*+50*second in all<*>6000<*+50*Estimated time*");
  sp_test_assert_matches (
      sp_test_run (0, "siteplan-cli render slow.json -o r.svg && grep '^<text' r.svg")->out,
      "*second per user<*>1000<*second in all<*>4000<*Estimated time*");
  sp_test_assert_matches (
      sp_test_run (
          0, "siteplan-cli report fast.json --against slow.json -o r.html && grep -A3 '<td>Tokens' r.html")
          ->out,
      "*second per user<*>1000<*>1500<*+50*second in all<*>4000<*>6000<*+50*");

  sp_test_assert_matches (sp_test_run (1, "siteplan-cli diff plain.json fast.json")->out,
                          "*second per user* – * 1500\nTokens per second in all* – * 6000\n*");
  sp_test_run (0, "siteplan-cli render plain.json -o p.svg && ! grep -q Tokens p.svg");
}

static void
test_ordinary_document (void)
{
  write_model ();
  sp_test_run (0, NEW "--target n300 --batch 32 --formats 'BFP8, bfp4, bfp8, bfp8' -o m.json");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost m.json")->out,
                          "*Tokens per second*Compared with hardware for decode steps*");
  sp_test_run (0, "siteplan-cli check m.json --schedule dataflow");
  sp_test_run (0, "siteplan-cli export m.json --format document -o same.json && cmp m.json same.json");
  sp_test_run (0, "siteplan-cli place m.json --moves 300 -o placed.json && siteplan-cli check placed.json");

  double rate = get_rate ("m.json");

  g_assert_cmpfloat (get_rate ("placed.json"), >=, rate);
  sp_test_run (
      0, "siteplan-cli target n300 --json | sed 's/\\(bfp4_flops_per_cycle\": \\)4096/\\1512/' >slow.json");
  g_assert_cmpfloat (get_rate ("m.json --target slow.json"), <, 0.9 * rate);
}

/* 360 GB/s, and 2 bytes for each of 32 × 213,909,504 weights, with a head of 558 MB. */
static void
test_unvalidated_machine (void)
{
  write_model ();
  sp_test_run (0, "siteplan-cli target gpu --json | sed 's/\"dram_gib\": 12/\"dram_gib\": 24/' >big.json");
  sp_test_run (0, NEW "--target big.json --formats bf16,bf16,bf16,bf16 -o m.json");
  g_assert_cmpfloat_with_epsilon (get_rate ("m.json"), 25.27, 0.3);
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost m.json")->out, "*Never compared with hardware*");
  sp_test_assert_matches (sp_test_run (1, "siteplan-cli check m.json --target gpu")->out,
                          "*DramExceeded*14.3*GiB*12.0*GiB*");
}

static void
test_refusals (void)
{
  write_model ();
  sp_test_assert_fails (NEW "--target n150 --formats bf16,bf16,bf16,bf16 -o m.json",
                        "*does not fit*14.3*GiB*12.0*GiB*");
  sp_test_assert_fails (NEW "--target n150 --batch 32 --context 65536 -o m.json",
                        "*68.0*GiB of cache*12.0*GiB*");
  sp_test_assert_fails (NEW "--target t3k -o m.json", "*heads*do not divide over 8 chips*to 4 (--chips)*");
  sp_test_assert_fails (NEW "--target fabric -o m.json", "*not modelled*neighbours*");
  sp_test_assert_fails (NEW "--target mesh:2x1 -o m.json", "*at least 3 sites*");
  sp_test_assert_fails (NEW "-o m.json", "*--target*missing*");
  sp_test_assert_fails (NEW "--target n150 --formats bfp8 -o m.json", "*--formats*A,U,D,K*");
  sp_test_assert_fails (NEW "--target n150 --formats bfp8,fp4,bfp8,bfp8 -o m.json", "*--formats*“fp4”*");
  sp_test_assert_fails (NEW "--target n150 --batch 0 -o m.json", "*--batch*“0”*");
  sp_test_assert_fails (NEW "--target n150 --grid 2x2 -o m.json", "*transformer takes no --grid*");
  sp_test_assert_fails (NEW "--target n150 -o model.json", "*model.json*");
  sp_test_run (1, "test -e m.json");
  sp_test_write ("config.json", "{'hidden_size':64,'model_type':'llama'}");
  sp_test_assert_fails ("siteplan-cli cost config.json", "*config.json*siteplan-cli new transformer*");

  sp_test_run (0, NEW "--target t3k --chips 4 -o m.json");
  sp_test_assert_matches (sp_test_run (0, "siteplan-cli cost m.json")->out, "*Never compared*idle chips*");
}

static void
test_name (void)
{
  static const char *const paths[] = { "Tiny-1B.json", "Tiny-1B/config.json",
                                       "hub/models--some-lab--Tiny-1B/snapshots/0e9e39f2/config.json" };

  write_model ();
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *command = g_strdup_printf (
          "install -D model.json %s && siteplan-cli new transformer --config %s --target n150 -o -", paths[i],
          paths[i]);

      g_assert_cmpstr (json_object_get_string_member (sp_test_run_json (0, command), "name"), ==, "Tiny-1B");
    }
}

static void
test_chips_are_a_limit (void)
{
  write_model ();
  sp_test_run (0, NEW "--target t3k --chips 4 -o m.json");
  g_assert_cmpstr (sp_test_run (0, "siteplan-cli sweep m.json --vary target=n150,n300,t3k -o rates.csv")->err,
                   ==, "");
}

/* Faster banks ask for more readers, who must not crowd one link. */
static void
test_faster_memory (void)
{
  double rates[2];

  write_model ();
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *command
          = g_strdup_printf ("siteplan-cli target n150 --json | sed '/\"ports\"/s/_cycle\": "
                             "*[0-9.]*/_cycle\": %u/' >t.json && " NEW "--target t.json -o m.json",
                             i == 0 ? 64 : 96);

      sp_test_run (0, command);
      rates[i] = get_rate ("m.json");
    }

  g_assert_cmpfloat (rates[1], >, rates[0]);
}

/* A row passes on its 2 × 8 tiles of A twice, and a column its 2 × 8 of B once. */
static void
test_forwarding (void)
{
  sp_test_run (
      0, "siteplan-cli new matmul --tiles 4x6x8 --grid 3x2 --sharing forward --target fabric -o f.json");
  sp_test_run (0, "siteplan-cli check f.json --schedule dataflow && grep -q '\"siteplan\": 2' f.json");
  g_assert_cmpint (sp_test_get_total ("f.json", "operand_tiles"), ==, 80);
  g_assert_cmpint (sp_test_get_total ("f.json", "byte_hops"), ==, (2L * 2 * 16 + 3L * 16) * 2048);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/models/a-step-takes-the-time-worked-out-by-hand", test_by_hand);
  g_test_add_func ("/models/diff-report-and-render-show-the-rates", test_rates_are_shown);
  g_test_add_func ("/cli/models/a-model-is-an-ordinary-document", test_ordinary_document);
  g_test_add_func ("/cli/models/a-gpu-is-held-back-by-its-memory-and-says-it-is-unproven",
                   test_unvalidated_machine);
  g_test_add_func ("/cli/models/what-cannot-be-made-says-why", test_refusals);
  g_test_add_func ("/cli/models/a-document-is-named-after-its-model", test_name);
  g_test_add_func ("/cli/models/a-limit-on-chips-suits-smaller-machines", test_chips_are_a_limit);
  g_test_add_func ("/cli/models/faster-memory-gives-more-tokens", test_faster_memory);
  g_test_add_func ("/cli/models/a-forwarding-matmul-runs-between-neighbours", test_forwarding);
  return g_test_run ();
}
