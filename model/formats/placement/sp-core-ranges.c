/* Each group's sites as rectangles. Walking a chip's rectangles in turn, each row by row, meets the group's
 * tasks in their own order, which is how a sharded kernel numbers its cores. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-site-json.h"

typedef struct
{
  guint group; /* numbered as groups first appear */
  SpTaskId task;
  SpSite site;
} Core;

static int
compare_cores (gconstpointer a, gconstpointer b)
{
  const Core *first = a;
  const Core *second = b;

  return first->group != second->group ? (int) first->group - (int) second->group
                                       : first->site.chip - second->site.chip;
}

/* By group, then chip, then task. */
static GArray *
list_cores (const SpPlacement *placement)
{
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  GArray *cores = g_array_sized_new (FALSE, FALSE, sizeof (Core), placement->n_tasks);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      const char *name = sp_workload_task (placement->workload, task)->group;
      Core core = { GPOINTER_TO_UINT (g_hash_table_lookup (groups, name)), task, placement->sites[task] };

      if (core.group == 0)
        {
          core.group = g_hash_table_size (groups) + 1;
          g_hash_table_insert (groups, (char *) name, GUINT_TO_POINTER (core.group));
        }
      g_array_append_val (cores, core);
    }

  g_array_sort (cores, compare_cores);
  return cores;
}

/* A site that holds several of the tasks is one core. */
static GArray *
list_distinct_sites (const Core *cores, guint n_cores)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *sites = g_array_new (FALSE, FALSE, sizeof (SpSite));

  for (guint i = 0; i < n_cores; i++)
    if (g_hash_table_add (seen, GUINT_TO_POINTER ((guint) cores[i].site.x << 16 | cores[i].site.y)))
      g_array_append_val (sites, cores[i].site);

  return sites;
}

/* How many of @sites, from the first, lie in a row that runs right from @x, @y. */
static guint
measure_row (const SpSite *sites, guint n_sites, guint x, guint y)
{
  guint width = 0;

  while (width < n_sites && sites[width].x == x + width && sites[width].y == y)
    width++;

  return width;
}

/* Writes the largest rectangle that @sites start with, and returns its area. */
static guint
write_range (const SpSite *sites, guint n_sites, SpJsonWriter *json)
{
  guint width = measure_row (sites, n_sites, sites->x, sites->y);
  guint area = width;

  while (n_sites - area >= width
         && measure_row (sites + area, width, sites->x, sites[area - 1].y + 1U) == width)
    area += width;

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_site (json, "start", (SpSite){ sites->x, sites->y, 0 });
  sp_json_write_site (json, "end", (SpSite){ sites[area - 1].x, sites[area - 1].y, 0 });
  sp_json_close (json);
  return area;
}

static void
write_range_set (const SpWorkload *workload, const Core *cores, guint n_cores, SpJsonWriter *json)
{
  g_autoptr (GArray) sites = list_distinct_sites (cores, n_cores);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "group", sp_workload_task (workload, cores->task)->group);
  sp_json_write_uint (json, "chip", cores->site.chip);

  sp_json_open_array (json, "ranges", SP_JSON_COMPACT);
  for (guint i = 0; i < sites->len;)
    i += write_range (&g_array_index (sites, SpSite, i), sites->len - i, json);
  sp_json_close (json);

  sp_json_open_array (json, "tasks", SP_JSON_COMPACT);
  for (guint i = 0; i < n_cores; i++)
    sp_json_write_string (json, NULL, sp_workload_task (workload, cores[i].task)->name);
  sp_json_close (json);
  sp_json_close (json);
}

static gboolean
write_core_ranges (SpDocument *document,
                   GOutputStream *stream,
                   SpProgress *progress,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (stream, cancellable);
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (GArray) list = list_cores (placement);
  const Core *cores = (const Core *) list->data;
  guint first = 0;

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_open_array (json, "core_ranges", SP_JSON_LINES);
  for (guint end = 1; end <= list->len; end++)
    if (end == list->len || compare_cores (&cores[first], &cores[end]) != 0)
      {
        write_range_set (placement->workload, cores + first, end - first, json);
        first = end;
      }
  sp_json_close (json);

  sp_document_write_assumptions (document, json, SP_JSON_LINES);
  sp_json_close (json);
  return sp_json_writer_finish (json, error);
}

static SpMatch
probe_core_ranges (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "core_ranges") ? SP_MATCH_WEAK : SP_MATCH_NONE;
}

const SpFileFormat sp_format_core_ranges = {
  .name = "core-ranges",
  .description = N_ ("exported core ranges"),
  .advice = N_ ("open the file that they were exported from"),
  .probe = probe_core_ranges,
  .written_as = SP_FORMAT_CORE_RANGES,
  .write = write_core_ranges,
};
