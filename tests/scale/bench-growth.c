/* Opening the rack document, and how the readers, the checks and the writer grow with their input. The
 * command-line program does the work, so that its peak memory is its own. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "model/formats/sp-files.h"
#include "tests/support/sp-test-workloads.h"

#define N_RUNS 3

typedef struct
{
  double seconds;
  double megabytes;
} Usage;

static const char *this_program;

static Usage
run_once (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  struct rusage usage;
  int status;
  GPid pid;

  g_spawn_async_with_pipes_and_fds (NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                                    NULL, NULL, -1, -1, -1, NULL, NULL, 0, &pid, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (wait4 (pid, &status, 0, &usage), ==, pid);
  g_assert_true (WIFEXITED (status) && WEXITSTATUS (status) == 0);
  return (Usage){ (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC,
                  (double) usage.ru_maxrss * 1024 / 1e6 };
}

static Usage
run_cli (const char *command, const char *path)
{
  gboolean writes = g_str_equal (command, "export");
  const char *argv[]
      = { g_getenv ("SITEPLAN_CLI"), command, path, writes ? "--format" : NULL, "document", "-o", "-", NULL };
  Usage best = run_once (argv);

  for (guint run = 1; run < N_RUNS; run++)
    {
      Usage usage = run_once (argv);

      best = usage.seconds < best.seconds ? usage : best;
    }

  return best;
}

static void
write_graph (const SpWorkload *workload, const char *path, gboolean as_dot)
{
  g_autoptr (GString) text = g_string_new (as_dot ? "digraph {\n" : "source,target,bytes\n");

  for (guint i = 0; i < workload->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      g_string_append_printf (text, as_dot ? "t%u -> t%u [bytes=%u]\n" : "t%u,t%u,%u\n", flow->from.index,
                              sp_workload_destinations (workload, flow)->index, (guint) flow->bytes);
    }

  g_string_append (text, as_dot ? "}\n" : "");
  g_assert_true (g_file_set_contents (path, text->str, (gssize) text->len, NULL));
}

static void
write_rack (const char *path, guint chips_x, guint chips_y)
{
  g_autoptr (SpPlacement) placement = sp_test_rack (chips_x, chips_y, 1);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (g_str_has_suffix (path, ".json"))
    g_assert_true (sp_document_export (document, SP_FORMAT_DOCUMENT, file, NULL, NULL));
  else
    write_graph (placement->workload, path, g_str_has_suffix (path, ".dot"));
}

/* In a child, since a process starts with the peak memory of its parent. */
static Usage
measure (const char *command, const char *extension, const char *chips_x, const char *chips_y)
{
  g_autofree char *folder = g_dir_make_tmp ("siteplan-XXXXXX", NULL);
  g_autofree char *path = g_strconcat (folder, "/rack", extension, NULL);

  run_once ((const char *[]){ this_program, "write", path, chips_x, chips_y, NULL });

  Usage usage = run_cli (command, path);

  g_remove (path);
  g_rmdir (folder);
  return usage;
}

static void
bench_open_rack (void)
{
  Usage usage = measure ("cost", ".json", "8", "4");

  g_test_message ("open and cost the rack document: %.2f s, %.0f MB", usage.seconds, usage.megabytes);
}

static void
report_growth (const char *command, const char *extension)
{
  Usage small = measure (command, extension, "3", "1");
  Usage large = measure (command, extension, "6", "5");

  g_test_message ("%s on %s at ten times the size: %.1f times the time, %.1f times the memory", command,
                  extension, large.seconds / small.seconds, large.megabytes / small.megabytes);
}

static void
bench_growth (void)
{
  report_growth ("cost", ".json");
  report_growth ("check", ".json");
  report_growth ("export", ".json");
  report_growth ("cost", ".csv");
  if (g_strcmp0 (g_getenv ("SITEPLAN_READS_DOT"), "true") == 0)
    report_growth ("cost", ".dot");
}

int
main (int argc, char **argv)
{
  if (argc == 5 && g_str_equal (argv[1], "write"))
    {
      write_rack (argv[2], (guint) g_ascii_strtoull (argv[3], NULL, 10),
                  (guint) g_ascii_strtoull (argv[4], NULL, 10));
      return 0;
    }

  this_program = argv[0];
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/open-the-rack", bench_open_rack);
  g_test_add_func ("/growth/ten-times-the-size", bench_growth);
  return g_test_run ();
}
