#include "tests/placer/sp-test-scotch.h"

#include <gio/gio.h>

#include "model/place/pairs/sp-pair-graph.h"

/* Scotch fills every site, so idle vertices stand for the empty ones. */
static void
append_graph (GString *text, const SpPlacement *input, guint n_sites)
{
  SpPairGraph *graph = sp_pair_graph_new (input, FALSE);

  g_string_append_printf (text, "0\n%u %u\n0 010\n", n_sites, graph->starts[graph->n_tasks]);
  for (SpTaskId task = 0; task < n_sites; task++)
    {
      guint n_pairs = 0;
      const SpPair *pairs = task < graph->n_tasks ? sp_pair_graph_get (graph, task, &n_pairs) : NULL;

      g_string_append_printf (text, "%u", n_pairs);
      for (guint i = 0; i < n_pairs; i++)
        g_string_append_printf (text, " %u %u", (guint) (pairs[i].out + pairs[i].in), pairs[i].node);
      g_string_append_c (text, '\n');
    }

  sp_pair_graph_free (graph);
}

/* A count, and then a vertex and its site on each line. */
static SpPlacement *
read_mapping (const SpPlacement *input, const char *text)
{
  g_autoptr (SpPlacement) result = sp_placement_copy (input);
  char *next;

  for (guint64 count = g_ascii_strtoull (text, &next, 10); count > 0; count--)
    {
      SpTaskId task = (SpTaskId) g_ascii_strtoull (next, &next, 10);
      guint site = (guint) g_ascii_strtoull (next, &next, 10);

      if (task < input->n_tasks)
        sp_placement_move (result, task, sp_target_site_at (input->target, site));
    }

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    if (sp_placement_count_at (result, result->sites[task]) > 1)
      return NULL;

  return g_steal_pointer (&result);
}

SpPlacement *
sp_test_place_with_scotch (const SpPlacement *input)
{
  const SpTarget *target = input->target;
  g_autoptr (GSubprocess) scotch
      = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "scotch_gmap",
                          "-b0", "-cqb", "-Cd", NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *mapping = NULL;

  if (scotch == NULL)
    return NULL;

  append_graph (text, input, sp_target_n_site_indices (target));
  g_string_append_printf (text, "mesh2D %u %u\n", target->mesh_width, target->mesh_height);
  if (!g_subprocess_communicate_utf8 (scotch, text->str, NULL, &mapping, NULL, NULL)
      || !g_subprocess_get_successful (scotch))
    return NULL;

  return read_mapping (input, mapping);
}
