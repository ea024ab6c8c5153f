#include "widgets/draw/scene/sp-task-shades.h"

#include "model/cost/sp-traffic.h"

static void
number_groups (SpTaskShades *self, const SpWorkload *workload)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    {
      gpointer group = (gpointer) sp_workload_task (workload, task)->group;

      if (!g_hash_table_contains (numbers, group))
        {
          g_hash_table_insert (numbers, group, GUINT_TO_POINTER (self->groups->len));
          g_ptr_array_add (self->groups, group);
        }

      self->values[task] = (guint8) GPOINTER_TO_UINT (g_hash_table_lookup (numbers, group));
    }
}

static guint64
weigh (const SpWorkload *workload, SpTaskId task, SpTaskColours mode)
{
  guint64 sent;
  guint64 received;

  if (mode == SP_TASK_COLOURS_MEMORY)
    return sp_workload_task (workload, task)->memory_bytes;

  sp_traffic_of_task (workload, task, &sent, &received);
  return sent + MIN (received, G_MAXUINT64 - sent);
}

static void
weigh_tasks (SpTaskShades *self, const SpPlacement *placement)
{
  guint n_tasks = sp_placement_get_n_tasks (placement);
  g_autofree guint64 *weights = g_new (guint64, n_tasks);

  for (SpTaskId task = 0; task < n_tasks; task++)
    {
      weights[task] = weigh (sp_placement_get_workload (placement), task, self->mode);
      self->top = MAX (self->top, weights[task]);
    }

  for (SpTaskId task = 0; task < n_tasks && self->top > 0; task++)
    self->values[task] = (guint8) (255 * ((double) weights[task] / (double) self->top));
}

SpTaskShades *
sp_task_shades_new (const SpPlacement *placement, SpTaskColours mode)
{
  SpTaskShades *self = g_new0 (SpTaskShades, 1);

  self->mode = mode;
  self->values = g_new0 (guint8, sp_placement_get_n_tasks (placement));
  self->groups = g_ptr_array_new ();

  if (mode == SP_TASK_COLOURS_GROUP)
    number_groups (self, sp_placement_get_workload (placement));
  else
    weigh_tasks (self, placement);

  return self;
}

void
sp_task_shades_free (SpTaskShades *self)
{
  g_free (self->values);
  g_ptr_array_unref (self->groups);
  g_free (self);
}

SpColour
sp_task_shades_get (const SpTaskShades *self, const SpTheme *theme, SpTaskId task)
{
  if (self->mode == SP_TASK_COLOURS_GROUP)
    return sp_theme_get_group (theme, self->values[task]);

  return sp_theme_get_shade (theme, SP_RAMP_TASK, self->values[task] / 255.0);
}
