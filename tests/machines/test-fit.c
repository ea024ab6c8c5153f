/* The fit, on times from a formula whose constants are known. */
#include "model/fit/sp-fit.h"
#include "tests/machines/sp-test-machines.h"

/* One message over @hops links of a machine with 250 cycles of launch, 7 a hop and 20 bytes a cycle. */
static void
add_case (SpFit *fit, guint hops, guint bytes, guint slowdown)
{
  g_autofree char *text
      = g_strdup_printf ("{'siteplan':1,'target':'mesh:16x1','measured':{'cycles':%u},'tasks':[{'name':'a'},{"
                         "'name':'b','site':{'x':%u,'y':0}}],'flows':[{'from':'a','to':['b'],'bytes':%u}]}",
                         slowdown * (250 + 7 * hops + bytes / 20), hops, bytes);
  g_autoptr (SpDocument) document = sp_test_open_text (text, NULL);

  g_assert_true (sp_fit_add (fit, document, NULL));
}

/* The cases of @odd_hops take three times as long. */
static SpFit *
new_fit (guint odd_hops)
{
  g_autoptr (SpTarget) mesh = sp_target_load ("mesh:16x1", NULL);
  SpFit *fit = sp_fit_new (mesh);

  for (guint hops = 1; hops < 16; hops += 2)
    for (guint bytes = 200; bytes <= 200000; bytes *= 10)
      add_case (fit, hops, bytes, hops == odd_hops ? 3 : 1);

  return fit;
}

static void
test_finds_constants (void)
{
  g_autoptr (SpFit) fit = new_fit (0);
  g_autoptr (SpTarget) fitted = sp_fit_run (fit, NULL, NULL);
  const SpRates *rates = sp_target_get_rates (fitted);

  g_assert_cmpfloat (sp_fit_summarise (fit, offsetof (SpFitCase, before), SP_N_PATTERNS).median, >, 30);
  g_assert_cmpfloat_with_epsilon (rates->launch_cycles + rates->issue_cycles, 250, 10);
  g_assert_cmpfloat_with_epsilon (rates->hop_cycles, 7, 1);
  g_assert_cmpfloat_with_epsilon (MIN (rates->link_bytes_per_cycle, rates->port_bytes_per_cycle), 20, 0.2);
  g_assert_cmpfloat (rates->profiler_issue_cycles, ==, 0);
  g_assert_cmpfloat (sp_target_get_bank (fitted, 0)->bytes_per_cycle, ==, SP_DEFAULT_BANK_BYTES_PER_CYCLE);

  g_assert_cmpuint (sp_target_get_accuracy (fitted, SP_PATTERN_WRITE)->n_cases, ==, 32);
  g_assert_cmpfloat (sp_target_get_accuracy (fitted, SP_PATTERN_WRITE)->p90, <, 3);
  g_assert_cmpuint (sp_target_get_accuracy (fitted, SP_PATTERN_READ)->n_cases, ==, 0);
}

/* Had any of its sizes been in the fit, the odd geometry would have pulled its own estimate up. */
static void
test_holds_geometries_out (void)
{
  g_autoptr (SpFit) fit = new_fit (15);
  g_autoptr (SpTarget) fitted = sp_fit_run (fit, NULL, NULL);
  guint n_cases;
  const SpFitCase *cases = sp_fit_get_cases (fit, &n_cases);

  g_assert_nonnull (fitted);
  for (guint i = n_cases - 4; i < n_cases; i++)
    {
      g_assert_cmpuint (cases[i].geometry, ==, 7);
      g_assert_cmpfloat_with_epsilon (cases[i].held_out / cases[i].measured, 1.0 / 3, 0.015);
    }
}

static void
test_one_geometry (void)
{
  g_autoptr (SpTarget) mesh = sp_target_load ("mesh:16x1", NULL);
  g_autoptr (SpFit) fit = sp_fit_new (mesh);
  g_autoptr (SpTarget) fitted = NULL;

  add_case (fit, 3, 2000, 1);
  add_case (fit, 3, 20000, 1);
  fitted = sp_fit_run (fit, NULL, NULL);
  g_assert_cmpuint (sp_target_get_accuracy (fitted, SP_PATTERN_WRITE)->n_cases, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit/it-finds-the-constants-and-leaves-the-others", test_finds_constants);
  g_test_add_func ("/fit/a-geometry-is-held-out-whole", test_holds_geometries_out);
  g_test_add_func ("/fit/one-geometry-claims-no-accuracy", test_one_geometry);
  return g_test_run ();
}
