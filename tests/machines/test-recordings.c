/* Traces recorded on hardware, from the optional test data. */
#include <math.h>

#include "tests/machines/sp-test-machines.h"
#include "tests/support/sp-test-data.h"

#define PAYLOAD G_GUINT64_CONSTANT (1088)

static void
test_totals (void)
{
  g_autoptr (GArray) traces = sp_test_open_wormhole_traces ();

  for (guint i = 0; traces != NULL && i < traces->len; i++)
    {
      const SpTestTrace *trace = &g_array_index (traces, SpTestTrace, i);

      g_test_message ("%s", trace->name);
      g_assert_cmpuint (sp_test_total (trace->document, SP_TOTAL_BYTES), ==, trace->bytes);
      g_assert_cmpuint (sp_test_total (trace->document, SP_TOTAL_BYTE_HOPS), ==, trace->byte_hops);
      g_assert_cmpuint (sp_test_total (trace->document, SP_TOTAL_BUSIEST_LINK_BYTES), ==,
                        trace->busiest_link_bytes);
      g_assert_cmpuint (sp_test_total (trace->document, SP_TOTAL_MEMORY_BYTES), ==, trace->memory_bytes);
      g_assert_cmpuint (sp_document_get_measured_cycles (trace->document), ==, trace->measured_cycles);
      g_assert_cmpuint (sp_document_get_info (trace->document)->notices->len, ==, 0);
    }
}

/* These traces fitted the constants, so the bounds are tighter than what is promised for others. */
static void
test_accuracy (void)
{
  g_autoptr (GArray) traces = sp_test_open_wormhole_traces ();
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));

  if (traces == NULL)
    return;

  for (guint i = 0; i < traces->len; i++)
    {
      const SpTestTrace *trace = &g_array_index (traces, SpTestTrace, i);
      double error
          = fabs (sp_document_get_cost (trace->document)->cycles / (double) trace->measured_cycles - 1);

      g_array_append_val (errors, error);
    }

  g_assert_cmpfloat (sp_test_percentile (errors, 50), <, 0.03);
  g_assert_cmpfloat (sp_test_percentile (errors, 90), <, 0.09);
  g_assert_cmpfloat (sp_test_percentile (errors, 100), <, 0.15);
}

static void
test_reopening (void)
{
  g_autoptr (GArray) traces = sp_test_open_wormhole_traces ();

  for (guint i = 0; traces != NULL && i < traces->len; i++)
    {
      SpDocument *document = g_array_index (traces, SpTestTrace, i).document;
      g_autoptr (SpDocument) reopened = sp_test_reopen (document);

      g_assert_true (sp_cost_equal (sp_document_get_cost (document), sp_document_get_cost (reopened)));
    }
}

static SpDocument *
open_data (const char *name, const char *target)
{
  g_autofree char *path = sp_test_data_path (name);

  return path != NULL ? sp_test_open (path, target) : NULL;
}

static void
test_second_chip (void)
{
  g_autoptr (SpDocument) document = open_data ("traces/wormhole/DRAM_TO_4x4_HEIGHT.json", "n300");
  double cycles;

  if (document == NULL)
    return;

  cycles = sp_document_get_cost (document)->cycles;
  sp_document_propose_move (document, 0, &(SpSite){ 0, 0, 1 });
  g_assert_cmpuint (sp_test_cable_load (document, 0, 1), ==, 1048576 / 16);
  g_assert_cmpfloat (sp_document_get_cost (document)->cycles, >, cycles + 600);
}

static void
test_line (gconstpointer name)
{
  g_autoptr (SpDocument) document = open_data (name, NULL);
  g_autoptr (SpDocument) reopened = NULL;

  if (document == NULL)
    return;

  /* One core issues on each chip, and every other end is DRAM or Ethernet. */
  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, 4);
  g_assert_cmpuint (sp_test_cable_load (document, 0, 4), ==, 30 * PAYLOAD);
  g_assert_cmpuint (sp_test_cable_load (document, 0, 3), ==, 20 * PAYLOAD);
  g_assert_cmpuint (sp_test_cable_load (document, 3, 7), ==, 30 * PAYLOAD);
  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 0);

  reopened = sp_test_reopen (document);
  g_assert_true (sp_cost_equal (sp_document_get_cost (document), sp_document_get_cost (reopened)));
}

/* Each chip sends ten packets to its partner, 0 with 3 and 1 with 2, and ten two hops the other way. */
static void
test_ring (gconstpointer name)
{
  g_autoptr (SpDocument) document = open_data (name, NULL);

  for (SpChipId chip = 0; document != NULL && chip < 4; chip++)
    {
      SpChipId next = (SpChipId) ((chip + 1) % 4);
      guint64 both_ways
          = sp_test_cable_load (document, chip, next) + sp_test_cable_load (document, next, chip);

      /* The files of each chip go on longer than the combined one, to a few 32-byte signals. */
      g_assert_cmpuint (both_ways / PAYLOAD, ==, chip % 2 == 0 ? 20 : 40);
    }
}

static void
test_others (void)
{
  g_autoptr (SpDocument) multicast = open_data ("traces/other/mcast-util-trace-small.json", NULL);
  g_autoptr (SpDocument) workload
      = multicast != NULL ? open_data ("traces/other/example_wl.json", NULL) : NULL;

  if (workload == NULL)
    return;

  g_assert_cmpuint (sp_test_total (multicast, SP_TOTAL_BYTE_HOPS), ==, 320);
  g_assert_cmpuint (sp_test_total (workload, SP_TOTAL_BYTES), ==, 128 + 768 + 8192);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recordings/totals-are-exact", test_totals);
  g_test_add_func ("/recordings/the-estimate-is-near-the-hardware", test_accuracy);
  g_test_add_func ("/recordings/a-saved-trace-costs-the-same", test_reopening);
  g_test_add_func ("/recordings/a-move-to-another-chip-pays-for-the-cable", test_second_chip);
  g_test_add_data_func ("/recordings/a-line-loads-its-cables", "traces/t3k/line-4/all_gather_combined.json",
                        test_line);
  g_test_add_data_func ("/recordings/a-line-s-folder-loads-its-cables", "traces/t3k/line-4", test_line);
  g_test_add_data_func ("/recordings/a-ring-loads-four-sides",
                        "traces/t3k/ring-4dev/all_gather_combined.json", test_ring);
  g_test_add_data_func ("/recordings/a-ring-s-folder-loads-four-sides", "traces/t3k/ring-4dev", test_ring);
  g_test_add_func ("/recordings/tt-npe-s-examples-open", test_others);
  return g_test_run ();
}
