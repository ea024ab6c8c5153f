#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/diagram/sp-diagram-private.h"

static guint32 *
number_groups (const SpWorkload *workload)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  guint32 *groups = g_new0 (guint32, sp_workload_get_n_tasks (workload));

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    {
      gpointer group = (gpointer) sp_workload_task (workload, task)->group;

      if (!g_hash_table_contains (numbers, group))
        g_hash_table_insert (numbers, group, GUINT_TO_POINTER (g_hash_table_size (numbers)));
      groups[task] = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, group));
    }

  return groups;
}

/* @last_tasks has, for each section, one more than the last task that was added to it. */
static void
add_unit (const SpDiagramDraft *draft, SpTaskId *last_tasks, SpTaskId task, guint32 phase)
{
  SpUnit unit = sp_diagram_make_unit (draft, task, phase);

  if (last_tasks[unit >> SP_UNIT_SECTION_SHIFT] != task + 1)
    g_array_append_val (draft->units, unit);
  last_tasks[unit >> SP_UNIT_SECTION_SHIFT] = task + 1;
}

static void
add_sections_of (const SpDiagramDraft *draft, SpTaskId *last_tasks, SpTaskId task)
{
  const SpWorkload *workload = draft->workload;
  guint n_earlier = draft->units->len;
  guint n_flows;
  guint n_collectives;
  const guint32 *flows = sp_workload_get_flows_of (workload, task, &n_flows);
  const guint32 *collectives = sp_workload_get_collectives_of (workload, task, &n_collectives);

  for (guint i = 0; i < n_flows; i++)
    if (sp_diagram_shows_flow (draft, sp_workload_flow (workload, flows[i])))
      add_unit (draft, last_tasks, task, sp_workload_flow (workload, flows[i])->phase);
  for (guint i = 0; i < n_collectives; i++)
    add_unit (draft, last_tasks, task, sp_workload_collective (workload, collectives[i])->phase);

  for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
    if (sp_workload_get_step (workload, task, i).compute_cycles > 0)
      add_unit (draft, last_tasks, task, sp_workload_get_step (workload, task, i).phase);

  if (draft->units->len == n_earlier)
    add_unit (draft, last_tasks, task, sp_workload_get_step (workload, task, 0).phase);
}

static int
compare_units (gconstpointer a, gconstpointer b)
{
  return (*(const SpUnit *) a > *(const SpUnit *) b) - (*(const SpUnit *) a < *(const SpUnit *) b);
}

static void
list_units (const SpDiagramDraft *draft)
{
  g_autofree SpTaskId *last_tasks = g_new0 (SpTaskId, sp_workload_get_n_phases (draft->workload));

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (draft->workload); task++)
    if (draft->diagram->by == SP_FOLD_BY_SECTION)
      add_sections_of (draft, last_tasks, task);
    else
      add_unit (draft, last_tasks, task, 0);

  g_array_sort (draft->units, compare_units);
}

/* Whichever there are more of says more about the program. */
static SpFoldBy
choose_folding (const SpDiagramDraft *draft)
{
  guint n_groups = 1;

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (draft->workload); task++)
    n_groups = MAX (n_groups, draft->groups[task] + 1);

  return sp_workload_get_n_phases (draft->workload) > n_groups ? SP_FOLD_BY_SECTION : SP_FOLD_BY_GROUP;
}

static void
clear_node (SpNode *node)
{
  g_free (node->title);
  g_free (node->detail);
  g_array_unref (node->tasks);
}

SpDiagram *
sp_diagram_new (const SpWorkload *workload, SpFoldBy by, const GArray *open)
{
  SpDiagram *self = g_new0 (SpDiagram, 1);
  g_autofree guint32 *groups = number_groups (workload);
  g_autoptr (GArray) units = g_array_new (FALSE, FALSE, sizeof (SpUnit));
  SpDiagramDraft draft = { self, workload, groups, units };

  self->open = g_array_new (FALSE, FALSE, sizeof (SpFold));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (SpNode));
  self->edges = g_array_new (FALSE, FALSE, sizeof (SpDiagramEdge));
  g_array_set_clear_func (self->nodes, (GDestroyNotify) clear_node);

  self->by = by == SP_FOLD_AS_SUITS ? choose_folding (&draft) : by;
  list_units (&draft);
  sp_diagram_add_folds (&draft, open);
  sp_diagram_add_edges (&draft);
  return self;
}

void
sp_diagram_free (SpDiagram *self)
{
  g_array_unref (self->open);
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_free (self);
}

static int
compare_tasks (gconstpointer a, gconstpointer b)
{
  return (int) *(const SpTaskId *) a - (int) *(const SpTaskId *) b;
}

void
sp_diagram_sort_tasks (GArray *tasks)
{
  SpTaskId *ids = (SpTaskId *) tasks->data;
  guint n_kept = 0;

  g_array_sort (tasks, compare_tasks);
  for (guint i = 0; i < tasks->len; i++)
    if (n_kept == 0 || ids[i] != ids[n_kept - 1])
      ids[n_kept++] = ids[i];

  g_array_set_size (tasks, n_kept);
}

GArray *
sp_diagram_unfold (const SpDiagram *self, guint node, GError **error)
{
  const SpNode *folded = sp_diagram_node (self, node);

  if (self->n_folds - 1 + folded->n_parts <= SP_DIAGRAM_MAX_FOLDS)
    return g_array_append_vals (g_array_copy (self->open), &folded->fold, 1);

  sp_past_limit (error, _ ("The graph shows at most %u boxes of tasks. Fold some others first."),
                 SP_DIAGRAM_MAX_FOLDS);
  return NULL;
}

GArray *
sp_diagram_fold (const SpDiagram *self, guint node)
{
  SpFold parent = sp_diagram_node (self, node)->parent;
  GArray *open = g_array_new (FALSE, FALSE, sizeof (SpFold));

  for (guint i = 0; i < self->open->len; i++)
    {
      SpFold fold = g_array_index (self->open, SpFold, i);

      if (fold.first < parent.first || fold.end > parent.end)
        g_array_append_val (open, fold);
    }

  return open;
}

char *
sp_diagram_describe_omissions (const SpDiagram *self)
{
  if (self->n_hidden_edges == 0)
    return NULL;

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The %u lightest arrow is left out.",
                                       "The %u lightest arrows are left out.", self->n_hidden_edges),
                          self->n_hidden_edges);
}
