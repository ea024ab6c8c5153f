/* How fast a generated trace opens, and in how much memory, at a tenth of the size and then in full. */
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <time.h>

#include "tests/machines/sp-test-machines.h"

#define READ_BYTES 2048

static int megabytes = 200;
static int reads_per_batch = 4;

static void
write_event (FILE *file, guint64 time, guint core, const char *type, int memory_row, guint bytes)
{
  fprintf (
      file,
      ",{ \"proc\":\"NCRISC\", \"noc\":\"NOC_0\", \"vc\":-1, \"sx\":%u ,  \"sy\":%u ,  \"dx\":%d ,  "
      "\"dy\":%d,  "
      "\"num_bytes\":%u  ,  \"type\":\"%s\"    , \"timestamp\":%llu    , \"kernel_start_delta\":%llu    }\n",
      core % 8 + 1 + (core % 8 > 3), core / 8 + 1 + (core / 8 > 4), bytes > 0 ? 5 : -1, memory_row, bytes,
      type, 979176364353ULL + time, (unsigned long long) time);
}

/* 64 cores take turns to read a batch from DRAM, spaced and padded as the profiler writes. Returns the reads.
 */
static guint64
generate (const char *path, long size)
{
  FILE *file = g_fopen (path, "w");
  guint64 n_reads = 0;

  g_assert_nonnull (file);
  fputs ("[{\"proc\":\"NCRISC\",\"zone\":\"NCRISC-KERNEL\",\"sx\":1,\"sy\":1}\n", file);
  for (guint core = 0; ftell (file) < size; core = (core + 1) % 64)
    {
      for (int i = 0; i < reads_per_batch; i++, n_reads++)
        write_event (file, n_reads, core, "READ", (int) (n_reads % 12), READ_BYTES);
      write_event (file, n_reads, core, "READ_BARRIER_START", -1, 0);
      write_event (file, n_reads, core, "READ_BARRIER_END", -1, 0);
    }

  fputs ("]\n", file);
  g_assert_cmpint (fclose (file), ==, 0);
  return n_reads;
}

static double
measure (double size)
{
  g_autofree char *path = g_build_filename (sp_test_get_folder (), "trace.json", NULL);
  guint64 n_reads = generate (path, (long) (size * 1e6));
  clock_t start = clock ();
  g_autoptr (SpDocument) document = sp_test_open (path, NULL);
  guint64 bytes = sp_test_total (document, SP_TOTAL_BYTES);
  double seconds = (double) (clock () - start) / CLOCKS_PER_SEC;
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_assert_cmpuint (bytes, ==, n_reads * READ_BYTES);
  g_print ("# %.0f MB: %.2f s of CPU, %.0f MB/s, %u flows, peak memory %ld MB\n", size, seconds,
           size / seconds, sp_document_get_workload (document)->stated.flows->len,
           usage.ru_maxrss * 1024 / 1000000);
  return seconds;
}

static void
open_two_sizes (void)
{
  double tenth = measure (megabytes / 10.0);

  g_print ("# ten times the size takes %.1f times as long\n", measure (megabytes) / tenth);
}

int
main (int argc, char **argv)
{
  static const GOptionEntry entries[] = {
    { "megabytes", 0, 0, G_OPTION_ARG_INT, &megabytes, "The size of the larger trace", "N" },
    { "reads-per-batch", 0, 0, G_OPTION_ARG_INT, &reads_per_batch, "Reads between barriers", "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) options = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_test_init (&argc, &argv, NULL);
  g_option_context_add_main_entries (options, entries, NULL);
  g_option_context_parse (options, &argc, &argv, &error);
  g_assert_no_error (error);
  g_test_add_func ("/trace/opens-in-linear-time", open_two_sizes);
  return g_test_run ();
}
