#include "model/formats/placement/sp-ttnn.h"

#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/placement/sp-core-sets.h"

#define TILE_SIDE 32
#define MAX_NAME_LENGTH 48

typedef struct
{
  const SpPlacement *placement;
  GString *code;
  GPtrArray *notices;
  GHashTable *names;   /* those in use, each with the last number that was put after it */
  GHashTable *matmuls; /* by their first task */
} Writer;

/* A line break, or a sign that turns text round, would let a user's name out of the comment. */
static void
comment (Writer *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_string_append (self->code, "# ");
  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);

      g_string_append_unichar (self->code, g_unichar_isgraph (character) ? character : ' ');
    }
  g_string_append_c (self->code, '\n');
}

static char *
describe_group (const SpCoreSet *set)
{
  return set->group != NULL ? g_strdup_printf (_ ("Group “%s”"), set->group)
                            : g_strdup (_ ("The tasks in no group"));
}

/* Takes @reason. */
static void
object (Writer *self, const SpCoreSet *set, char *reason)
{
  g_autofree char *owned = reason;
  g_autofree char *group = describe_group (set);

  comment (self, owned);
  if (self->notices != NULL)
    g_ptr_array_add (self->notices, g_strdup_printf ("%s: %s", group, owned));
}

/* The start of identifiers. Each gets an ending, so none is a keyword. */
static const char *
claim_name (Writer *self, const char *group, const char *suffix)
{
  g_autofree char *ascii = g_str_to_ascii (group != NULL ? group : "ungrouped", "C");
  g_autoptr (GString) stem = g_string_new (NULL);
  char *name;

  for (const char *next = ascii; *next != '\0' && stem->len < MAX_NAME_LENGTH; next++)
    if (g_ascii_isalnum (*next))
      g_string_append_c (stem, g_ascii_tolower (*next));
    else if (stem->len > 0 && stem->str[stem->len - 1] != '_')
      g_string_append_c (stem, '_');

  if (stem->len > 0 && stem->str[stem->len - 1] == '_')
    g_string_truncate (stem, stem->len - 1);
  if (!g_ascii_isalpha (stem->str[0]))
    g_string_prepend (stem, stem->len > 0 ? "group_" : "group");

  name = g_strdup (g_string_append (stem, suffix)->str);
  while (g_hash_table_contains (self->names, name))
    {
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->names, stem->str)) + 1;

      g_hash_table_insert (self->names, g_strdup (stem->str), GUINT_TO_POINTER (number));
      g_free (name);
      name = g_strdup_printf ("%s_%u", stem->str, number);
    }

  g_hash_table_insert (self->names, name, GUINT_TO_POINTER (1));
  return name;
}

/* Why ttnn would refuse the cores of @set, or NULL. */
static char *
find_obstacle (const Writer *self, const SpCoreSet *set)
{
  const SpPlacement *placement = self->placement;

  for (guint i = 0; i < set->tasks->len; i++)
    {
      SpTaskId task = g_array_index (set->tasks, SpTaskId, i);
      SpSite site = placement->sites[task];
      gboolean is_dispatch = sp_target_is_dispatch (placement->target, site);

      if (is_dispatch || !sp_target_is_available (placement->target, site))
        {
          g_autofree char *where = sp_site_describe (site);

          return g_strdup_printf (
              is_dispatch ? _ ("Not written, as “%s” is at %s, which the runtime keeps for dispatch.")
                          : _ ("Not written, as “%s” is at %s, which is no available site."),
              sp_workload_task (placement->workload, task)->name, where);
        }
    }

  return NULL;
}

/* The matmul whose tasks are those of @set, or NULL. */
static const SpMatmul *
find_matmul (const Writer *self, const SpCoreSet *set)
{
  const SpMatmul *matmul
      = g_hash_table_lookup (self->matmuls, GUINT_TO_POINTER (g_array_index (set->tasks, SpTaskId, 0)));

  if (matmul == NULL || matmul->tasks.count != set->tasks->len
      || memcmp (sp_workload_members (self->placement->workload, matmul->tasks), set->tasks->data,
                 set->tasks->len * sizeof (SpTaskId))
             != 0)
    return NULL;

  return matmul;
}

/* How ttnn can shard the output of @matmul over @set, or NULL. */
static const char *
choose_layout (const SpMatmul *matmul, const SpCoreSet *set)
{
  const SpCoreRange *range = &g_array_index (set->ranges, SpCoreRange, 0);
  guint width = range->end.x - range->start.x + 1U;
  guint height = range->end.y - range->start.y + 1U;

  if (set->ranges->len == 1 && (set->by_columns ? height : width) == matmul->grid_x)
    return "BLOCK_SHARDED";
  if (matmul->grid_x == 1)
    return "HEIGHT_SHARDED";
  return matmul->grid_y == 1 ? "WIDTH_SHARDED" : NULL;
}

static void
write_ranges (Writer *self, const char *name, const SpCoreSet *set)
{
  g_string_append_printf (self->code, "%s_cores = ttnn.CoreRangeSet([\n", name);
  for (guint i = 0; i < set->ranges->len; i++)
    {
      const SpCoreRange *range = &g_array_index (set->ranges, SpCoreRange, i);

      g_string_append_printf (self->code,
                              "    ttnn.CoreRange(ttnn.CoreCoord(%u, %u), ttnn.CoreCoord(%u, %u)),\n",
                              range->start.x, range->start.y, range->end.x, range->end.y);
    }
  g_string_append_printf (self->code, "])\n%s_orientation = ttnn.ShardOrientation.%s\n", name,
                          sp_core_set_get_orientation (set));
}

static void
write_shards (Writer *self, const char *name, const SpCoreSet *set, const SpMatmul *matmul)
{
  const char *layout = choose_layout (matmul, set);
  guint64 rows = matmul->mt / matmul->grid_y + (matmul->mt % matmul->grid_y != 0);
  guint64 columns = matmul->nt / matmul->grid_x + (matmul->nt % matmul->grid_x != 0);

  if (layout == NULL)
    {
      object (self, set,
              g_strdup_printf (
                  _ ("No ShardSpec, as block sharding needs exactly one range: %u × %u cores by rows, or "
                     "%u × %u by columns."),
                  matmul->grid_x, matmul->grid_y, matmul->grid_y, matmul->grid_x));
      return;
    }

  comment (self, _ ("The matmul’s output, in elements."));
  g_string_append_printf (self->code,
                          "%s_shard_spec = ttnn.ShardSpec(%s_cores, [%" G_GUINT64_FORMAT
                          ", %" G_GUINT64_FORMAT "], %s_orientation)\n",
                          name, name, rows * TILE_SIDE, columns * TILE_SIDE, name);
  g_string_append_printf (self->code,
                          "%s_memory_config = ttnn.MemoryConfig(\n    ttnn.TensorMemoryLayout.%s, "
                          "ttnn.BufferType.L1, %s_shard_spec\n)\n",
                          name, layout, name);
}

static void
write_set (Writer *self, const SpCoreSet *set, const char *suffix)
{
  const SpMatmul *matmul = find_matmul (self, set);
  const char *name = claim_name (self, set->group, suffix);

  write_ranges (self, name, set);
  if (set->n_cores < set->tasks->len)
    object (self, set, g_strdup (_ ("Some of its tasks share a core, but a core holds one shard.")));
  else if (matmul != NULL)
    write_shards (self, name, set, matmul);
  else if (set->ranges->len > 1)
    object (self, set,
            g_strdup_printf (
                _ ("Its cores make %u ranges. Height and width sharding take them, but block sharding and "
                   "multicast matmuls need exactly one."),
                set->ranges->len));
  else if (set->by_columns)
    comment (self, _ ("A block-sharded tensor then has its height along x and its width along y."));
}

static gboolean
are_alike (const SpCoreSet *a, const SpCoreSet *b)
{
  return a->by_columns == b->by_columns && a->tasks->len == b->tasks->len && a->ranges->len == b->ranges->len
         && memcmp (a->ranges->data, b->ranges->data, a->ranges->len * sizeof (SpCoreRange)) == 0;
}

static void
write_heading (Writer *self, const SpCoreSet *sets, guint n_sets)
{
  g_autofree char *group = describe_group (sets);
  g_autoptr (GString) chips = g_string_new (NULL);
  g_autofree char *heading = NULL;

  for (guint i = 0; i < n_sets; i++)
    g_string_append_printf (chips, "%s%u", i > 0 ? ", " : "", sets[i].chip);

  heading = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s, on chip %s", "%s, on chips %s", n_sets),
                             group, chips->str);
  g_string_append_c (self->code, '\n');
  comment (self, heading);
}

/* @sets are those of one group. */
static void
write_group (Writer *self, const SpCoreSet *sets, guint n_sets)
{
  gboolean is_same = TRUE;

  write_heading (self, sets, n_sets);
  for (guint i = 0; i < n_sets; i++)
    {
      char *obstacle = find_obstacle (self, &sets[i]);

      if (obstacle != NULL)
        {
          object (self, sets, obstacle);
          return;
        }
      is_same = is_same && are_alike (sets, &sets[i]);
    }

  if (!is_same)
    object (self, sets,
            g_strdup (_ (
                "Its cores differ from chip to chip, so each chip has a set of its own. One tensor cannot be "
                "sharded so: it has the same shard spec on every chip.")));

  for (guint i = 0; i < (is_same ? 1 : n_sets); i++)
    {
      g_autofree char *suffix = is_same ? g_strdup ("") : g_strdup_printf ("_chip%u", sets[i].chip);

      write_set (self, &sets[i], suffix);
    }
}

static void
write_preamble (Writer *self, const GPtrArray *assumptions)
{
  /* Python reads an encoding from the first two lines, so they hold no text of the user's. */
  g_string_append (self->code, "import ttnn\n\n");
  comment (
      self,
      _ ("Coordinates are logical (x, y), and both corners are included. Keep the ranges in their order."));
  if (g_hash_table_size (self->matmuls) == 0)
    comment (self, _ ("The shards’ shape is not known: give it in ttnn.ShardSpec(cores, [height, width], "
                      "orientation)."));
  for (guint i = 0; i < assumptions->len; i++)
    comment (self, assumptions->pdata[i]);
}

char *
sp_ttnn_write (SpDocument *document, const SpTaskId *tasks, gsize n_tasks, GPtrArray *notices)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (GArray) list = sp_core_sets_list (placement);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) matmuls = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  const SpWorkload *workload = placement->workload;
  const SpCoreSet *sets = (const SpCoreSet *) list->data;
  Writer self = { placement, g_string_new (NULL), notices, names, matmuls };

  for (gsize i = 0; i < n_tasks; i++)
    g_hash_table_add (chosen, (char *) sp_workload_task (workload, tasks[i])->group);
  for (guint i = 0; i < sp_workload_get_n_matmuls (workload); i++)
    {
      const SpMatmul *matmul = sp_workload_matmul (workload, i);

      g_hash_table_insert (matmuls, GUINT_TO_POINTER (sp_workload_members (workload, matmul->tasks)[0]),
                           (gpointer) matmul);
    }

  write_preamble (&self, sp_document_get_info (document)->assumptions);
  for (guint first = 0, end = 1; end <= list->len; end++)
    if (end == list->len || sets[end].group != sets[first].group)
      {
        if (n_tasks == 0 || g_hash_table_contains (chosen, sets[first].group))
          write_group (&self, sets + first, end - first);
        first = end;
      }

  return g_string_free (self.code, FALSE);
}

static gboolean
write_ttnn (SpDocument *document,
            GOutputStream *stream,
            SpProgress *progress,
            GCancellable *cancellable,
            GError **error)
{
  g_autofree char *code = sp_ttnn_write (document, NULL, 0, NULL);

  return g_output_stream_write_all (stream, code, strlen (code), NULL, cancellable, error);
}

static SpMatch
probe_ttnn (const SpProbe *probe)
{
  return g_str_has_prefix (probe->head, "import ttnn") ? SP_MATCH_STRONG : SP_MATCH_NONE;
}

const SpFileFormat sp_format_ttnn = {
  .name = "ttnn",
  .description = N_ ("Python for ttnn"),
  .advice = N_ ("open the file that it was exported from"),
  .probe = probe_ttnn,
  .written_as = SP_FORMAT_TTNN,
  .write = write_ttnn,
};
