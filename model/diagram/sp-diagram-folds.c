/* Divides the tasks into the nodes that stand for them. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/diagram/sp-diagram-private.h"

#define MAX_PARTS 64 /* more are bundled into runs */
#define N_RUNS 16
#define FEW_NODES 12 /* a program starts unfolded as far as gives no more */
#define FEW_UNGROUPED 8

typedef struct
{
  const SpDiagramDraft *draft;
  const GArray *open;
  guint n_groups; /* counted in each section */
} Folder;

/* The coarsest level at which @fold has several parts. */
static guint
find_shift (const SpDiagramDraft *draft, SpFold fold)
{
  SpUnit difference = sp_diagram_get_unit (draft, fold.first) ^ sp_diagram_get_unit (draft, fold.end - 1);

  if (difference >> SP_UNIT_SECTION_SHIFT != 0)
    return SP_UNIT_SECTION_SHIFT;

  return difference >> SP_UNIT_GROUP_SHIFT != 0 ? SP_UNIT_GROUP_SHIFT : 0;
}

static GArray *
split (const SpDiagramDraft *draft, SpFold fold)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (SpFold));
  guint shift = find_shift (draft, fold);
  guint n_items = 0;
  guint run;

  for (guint i = fold.first + 1; i <= fold.end; i++)
    n_items += sp_diagram_is_boundary (draft, i, shift);

  run = n_items <= MAX_PARTS ? 1 : (n_items + N_RUNS - 1) / N_RUNS;
  for (guint i = fold.first + 1, first = fold.first, count = 0; i <= fold.end; i++)
    if (i == fold.end || (sp_diagram_is_boundary (draft, i, shift) && ++count % run == 0))
      {
        g_array_append_vals (parts, &(SpFold){ first, i }, 1);
        first = i;
      }

  return parts;
}

static const char *
get_group (const SpDiagramDraft *draft, guint index)
{
  return sp_workload_task (draft->workload, sp_unit_get_task (sp_diagram_get_unit (draft, index)))->group;
}

/* The name of the section, the group or the task, by @shift, of the unit at @index. */
static char *
name_item (const SpDiagramDraft *draft, guint index, guint shift)
{
  SpUnit unit = sp_diagram_get_unit (draft, index);

  if (shift == SP_UNIT_SECTION_SHIFT)
    return sp_workload_describe_phase (draft->workload, (guint) (unit >> shift));
  if (shift == SP_UNIT_GROUP_SHIFT)
    return g_strdup (get_group (draft, index) != NULL ? get_group (draft, index) : _ ("No group"));

  return g_strdup (sp_workload_get_task_title (draft->workload, sp_unit_get_task (unit)));
}

static gboolean
is_whole (const SpDiagramDraft *draft, SpFold fold, guint shift)
{
  return find_shift (draft, fold) < shift && sp_diagram_is_boundary (draft, fold.first, shift)
         && sp_diagram_is_boundary (draft, fold.end, shift);
}

static gboolean
is_section (const SpDiagramDraft *draft, SpFold fold)
{
  return draft->diagram->by == SP_FOLD_BY_SECTION && is_whole (draft, fold, SP_UNIT_SECTION_SHIFT);
}

static char *
name_fold (const SpDiagramDraft *draft, SpFold fold)
{
  if (is_section (draft, fold))
    return name_item (draft, fold.first, SP_UNIT_SECTION_SHIFT);
  if (fold.end - fold.first == 1)
    return name_item (draft, fold.first, 0);
  if (is_whole (draft, fold, SP_UNIT_GROUP_SHIFT))
    return name_item (draft, fold.first, SP_UNIT_GROUP_SHIFT);

  g_autofree char *first = name_item (draft, fold.first, find_shift (draft, fold));
  g_autofree char *last = name_item (draft, fold.end - 1, find_shift (draft, fold));

  return g_strdup_printf ("%s … %s", first, last);
}

static void
append_steps (const SpDiagramDraft *draft, SpUnit unit, GString *text)
{
  SpTaskId task = sp_unit_get_task (unit);

  for (guint i = 0; i < sp_workload_get_n_steps (draft->workload, task) && text->len < 200; i++)
    {
      SpTaskStep step = sp_workload_get_step (draft->workload, task, i);

      /* A compiler ends a stage's name with its site, which the title has already. */
      if (step.name != NULL && sp_diagram_make_unit (draft, task, step.phase) == unit)
        g_string_append_printf (text, "%s%.*s", text->len > 0 ? ", " : "", (int) strcspn (step.name, "@"),
                                step.name);
    }
}

/* How many tasks it has, or what its one task does; and the section that it is a part of. */
static char *
detail_fold (const SpDiagramDraft *draft, SpFold fold, guint n_tasks)
{
  GString *text = g_string_new (NULL);
  g_autofree char *count = sp_format_count (n_tasks);

  if (fold.end - fold.first > 1 || is_section (draft, fold))
    g_string_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s task", "%s tasks", n_tasks), count);
  else
    append_steps (draft, sp_diagram_get_unit (draft, fold.first), text);

  if (draft->diagram->by == SP_FOLD_BY_SECTION && find_shift (draft, fold) < SP_UNIT_SECTION_SHIFT
      && !is_section (draft, fold))
    {
      g_autofree char *section = name_item (draft, fold.first, SP_UNIT_SECTION_SHIFT);

      g_string_prepend (g_string_prepend (text, text->len > 0 ? " · " : ""), section);
    }

  return g_string_free (text, FALSE);
}

static void
add_node (const SpDiagramDraft *draft, SpFold fold, SpFold parent, guint n_parts)
{
  SpNode node = { .kind = SP_NODE_TASKS,
                  .title = name_fold (draft, fold),
                  .tasks = g_array_sized_new (FALSE, FALSE, sizeof (SpTaskId), fold.end - fold.first),
                  .collective = SP_NO_INDEX,
                  .is_of_one_group = find_shift (draft, fold) == 0,
                  .fold = fold,
                  .parent = parent,
                  .n_parts = n_parts > 1 ? n_parts : 0 };

  for (guint i = fold.first; i < fold.end; i++)
    g_array_append_vals (node.tasks, &(SpTaskId){ sp_unit_get_task (sp_diagram_get_unit (draft, i)) }, 1);
  if (!node.is_of_one_group)
    sp_diagram_sort_tasks (node.tasks);

  node.detail = detail_fold (draft, fold, node.tasks->len);
  g_array_append_val (draft->diagram->nodes, node);
}

static gboolean
is_open (const Folder *self, SpFold fold)
{
  const SpDiagramDraft *draft = self->draft;

  if (self->open == NULL)
    return draft->units->len <= FEW_NODES || (self->n_groups <= FEW_NODES && find_shift (draft, fold) > 0)
           || (draft->diagram->by == SP_FOLD_BY_GROUP && fold.end - fold.first <= FEW_UNGROUPED
               && is_whole (draft, fold, SP_UNIT_GROUP_SHIFT) && get_group (draft, fold.first) == NULL);

  for (guint i = 0; i < self->open->len; i++)
    if (memcmp (&g_array_index (self->open, SpFold, i), &fold, sizeof fold) == 0)
      return TRUE;

  return FALSE;
}

static void
add_parts (const Folder *self, const GArray *folds, SpFold parent)
{
  SpDiagram *diagram = self->draft->diagram;

  for (guint i = 0; i < folds->len; i++)
    {
      SpFold fold = g_array_index (folds, SpFold, i);
      g_autoptr (GArray) parts = split (self->draft, fold);

      if (parts->len == 1 || !is_open (self, fold)
          || diagram->n_folds - 1 + parts->len > SP_DIAGRAM_MAX_FOLDS)
        {
          add_node (self->draft, fold, parent, parts->len);
          continue;
        }

      diagram->n_folds += parts->len - 1;
      g_array_append_val (diagram->open, fold);
      add_parts (self, parts, fold);
    }
}

void
sp_diagram_add_folds (const SpDiagramDraft *draft, const GArray *open)
{
  if (draft->units->len == 0)
    return;

  g_autoptr (GArray) top = split (draft, (SpFold){ 0, draft->units->len });
  Folder self = { draft, open };

  for (guint i = 0; i < draft->units->len; i++)
    self.n_groups += sp_diagram_is_boundary (draft, i, SP_UNIT_GROUP_SHIFT);

  draft->diagram->n_folds = top->len;
  add_parts (&self, top, (SpFold){ 0 });
}
