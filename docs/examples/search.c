/* A search of one's own: lays a pipeline out on a mesh, costing 200 candidates at a time. */
#include <siteplan.h>

#define SIDE 4
#define N_TASKS 16
#define N_CANDIDATES 200

typedef struct
{
  SpSite of[N_TASKS];
} Sites;

static SpDocument *
build (GError **error)
{
  g_auto (GVariantBuilder) tasks = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));
  g_auto (GVariantBuilder) flows = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  for (int i = 0; i < N_TASKS; i++)
    {
      g_autofree char *name = g_strdup_printf ("stage %d", i);
      g_autofree char *next = g_strdup_printf ("stage %d", i + 1);

      g_variant_builder_add_parsed (&tasks, "{'name': <%s>, 'compute_cycles': <1000>}", name);
      if (i + 1 < N_TASKS)
        g_variant_builder_add_parsed (&flows, "{'from': <%s>, 'to': <[%s]>, 'bytes': <3200>}", name, next);
    }

  return sp_document_new_from_value (
      g_variant_new_parsed ("{'target': <{'mesh': <{'x': %i, 'y': %i}>}>,"
                            " 'schedule': <'dataflow'>, 'tasks': %v, 'flows': %v}",
                            SIDE, SIDE, g_variant_builder_end (&tasks), g_variant_builder_end (&flows)),
      error);
}

static Sites
reverse_a_stretch (const Sites *sites, GRand *rand)
{
  int first = g_rand_int_range (rand, 0, N_TASKS - 1);
  int last = g_rand_int_range (rand, first + 1, N_TASKS);
  Sites changed = *sites;

  for (int i = first; i <= last; i++)
    changed.of[i] = sites->of[first + last - i];
  return changed;
}

static Sites
find_best_neighbour (SpDocument *document, const Sites *sites, GRand *rand)
{
  Sites candidates[N_CANDIDATES];
  guint best = 0;

  for (guint i = 0; i < N_CANDIDATES; i++)
    candidates[i] = i + 1 < N_CANDIDATES ? reverse_a_stretch (sites, rand) : *sites;

  g_autoptr (GBytes) packed = g_bytes_new_static (candidates, sizeof candidates);
  g_autoptr (GPtrArray) costs = sp_document_cost_many (document, packed, NULL, NULL);

  for (guint i = 1; i < N_CANDIDATES; i++)
    if (sp_cost_get_cycles (costs->pdata[i]) < sp_cost_get_cycles (costs->pdata[best]))
      best = i;
  return candidates[best];
}

static void
report (const char *when, SpDocument *document)
{
  g_autoptr (SpResult) route
      = sp_document_query (document, "route", g_variant_new_parsed ("{'flow': <3>}"), NULL);
  g_autoptr (GVariant) hops = sp_result_get (route, "hops", NULL);

  g_print ("%s: %.0f cycles; hops of flow 3: %.0f\n", when,
           sp_cost_get_cycles (sp_document_get_cost (document)), sp_value_get_number (hops));
}

int
main (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = build (&error);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  SpMove moves[N_TASKS];
  Sites best;

  if (document == NULL)
    g_error ("%s", error->message);

  report ("row by row", document);
  for (SpTaskId task = 0; task < N_TASKS; task++)
    sp_document_get_site (document, task, &best.of[task]);
  for (int round = 0; round < 30; round++)
    best = find_best_neighbour (document, &best, rand);

  for (SpTaskId task = 0; task < N_TASKS; task++)
    moves[task] = (SpMove){ task, best.of[task] };
  sp_document_propose (document, moves, N_TASKS);
  sp_document_commit (document, NULL, NULL);
  report ("searched", document);
}
