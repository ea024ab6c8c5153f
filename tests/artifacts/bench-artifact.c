/* Opens, checks and writes generated artifacts of 20 MB and 200 MB. Each is opened by a process of its own,
 * whose peak memory is then that of the one file. Fails past three times the file, or if time grows by more
 * than twice as much as size. */

#include <glib/gstdio.h>
#include <sys/resource.h>

#include "model/formats/sp-files.h"
#include "tests/artifacts/sp-test-artifact.h"

#define SITES_IN_200_MB 58000

typedef struct
{
  double megabytes;
  double open_seconds;
  double write_seconds;
  double peak_megabytes;
} Figures;

static double
get_cpu_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

static int
generate (const char *path, guint n_sites)
{
  g_autoptr (GBytes) bytes = sp_test_artifact_generate (n_sites);

  return !g_file_set_contents (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), NULL);
}

static int
measure (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = sp_files_open (file, NULL, NULL, NULL, &error);
  struct rusage usage;
  double opened;

  g_assert_no_error (error);
  g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_BYTES), ==,
                    (guint64) sp_document_get_placement (document)->n_tasks * (3 * 2 * 8 + 8) * 1024);
  g_ptr_array_unref (sp_document_check (document));
  opened = get_cpu_seconds ();

  sp_document_propose_move (document, 0, &(SpSite){ 255, 255, 1 });
  g_assert_true (sp_document_commit (document, NULL, NULL));
  g_assert_true (sp_document_export (document, SP_FORMAT_ARTIFACT, file, NULL, NULL));

  getrusage (RUSAGE_SELF, &usage);
  g_print ("%f %f %f", opened, get_cpu_seconds () - opened, (double) usage.ru_maxrss * 1024 / 1e6);
  return 0;
}

/* The standard output of another run of this program. @argument may be NULL. */
static char *
run_again (const char *self, const char *path, const char *argument)
{
  const char *command[] = { self, path, argument, NULL };
  char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                               &status, NULL));
  g_assert_true (g_spawn_check_wait_status (status, NULL));
  return output;
}

static Figures
run (const char *self, guint n_sites)
{
  g_autofree char *path = NULL;
  g_autofree char *count = g_strdup_printf ("%u", n_sites);
  g_autofree char *output = NULL;
  Figures figures;
  GStatBuf info;
  char *rest;

  g_close (g_file_open_tmp ("siteplan-XXXXXX.json", &path, NULL), NULL);
  g_free (run_again (self, path, count));
  g_assert_cmpint (g_stat (path, &info), ==, 0);
  output = run_again (self, path, NULL);
  g_unlink (path);

  figures.megabytes = (double) info.st_size / 1e6;
  figures.open_seconds = g_ascii_strtod (output, &rest);
  figures.write_seconds = g_ascii_strtod (rest, &rest);
  figures.peak_megabytes = g_ascii_strtod (rest, NULL);
  g_print ("%6u sites, %5.1f MB: open and check %.2f s, move and save %.2f s, peak %.0f MB (%.2f times the "
           "file)\n",
           n_sites, figures.megabytes, figures.open_seconds, figures.write_seconds, figures.peak_megabytes,
           figures.peak_megabytes / figures.megabytes);
  return figures;
}

int
main (int argc, char **argv)
{
  Figures small;
  Figures large;

  if (argc == 3)
    return generate (argv[1], (guint) g_ascii_strtoull (argv[2], NULL, 10));
  if (argc == 2)
    return measure (argv[1]);

  small = run (argv[0], SITES_IN_200_MB / 10);
  large = run (argv[0], SITES_IN_200_MB);
  return large.peak_megabytes > 3 * large.megabytes
         || large.open_seconds / small.open_seconds > 2 * large.megabytes / small.megabytes;
}
