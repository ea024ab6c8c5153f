#include "model/place/rules/sp-mend.h"

#include "model/place/rules/sp-seating.h"

#define MAX_ATTEMPTS 200
#define EFFORT 8000000 /* sites to look at, besides some for each task */
#define EFFORT_FOR_A_TASK 64

typedef struct
{
  SpDemands demands;
  gboolean is_sound; /* in the input, it keeps its rules and may keep its sites */
} Group;

static Group
judge_group (const SpMobility *mobility, SpDemands demands)
{
  const SpPlacement *input = mobility->input;
  Group group = { demands, TRUE };

  for (guint i = 0; i < demands.n_constraints; i++)
    if (sp_workload_constraint (input->workload, demands.constraints[i])->rule != NULL)
      group.is_sound = group.is_sound && sp_constraint_holds (input, demands.constraints[i]);

  for (guint i = 0; group.is_sound && i < demands.n_tasks; i++)
    {
      SpSite site = input->sites[demands.tasks[i]];

      group.is_sound = !mobility->is_movable[demands.tasks[i]]
                       || (sp_target_is_available (input->target, site)
                           && sp_placement_count_at (input, site) <= input->target->stated.tasks_per_site);
    }

  return group;
}

static guint64
measure_region (const SpDemands *demands)
{
  const SpRule *rule
      = demands->by_kind[SP_RULE_REGION] != NULL ? demands->by_kind[SP_RULE_REGION]->rule : NULL;

  return rule != NULL ? (rule->end.x - rule->start.x + 1ULL) * (rule->end.y - rule->start.y + 1ULL)
                      : G_MAXUINT64;
}

/* The least free first: by their regions, then rectangles, then the largest. */
static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const SpDemands *first = &((const Group *) a)->demands;
  const SpDemands *second = &((const Group *) b)->demands;
  int by_shape = (first->by_kind[SP_RULE_RECTANGLE] == NULL) - (second->by_kind[SP_RULE_RECTANGLE] == NULL);

  if (measure_region (first) != measure_region (second))
    return measure_region (first) < measure_region (second) ? -1 : 1;

  return by_shape != 0 ? by_shape : (int) second->n_tasks - (int) first->n_tasks;
}

static GArray *
list_groups (const SpMobility *mobility)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (Group));

  for (SpTaskId task = 0; task < mobility->input->n_tasks; task++)
    {
      SpDemands demands = sp_demands_of (mobility->input->workload, task);

      if (demands.n_tasks > 0 && demands.tasks[0] == task)
        {
          Group group = judge_group (mobility, demands);

          g_array_append_val (groups, group);
        }
    }

  g_array_sort (groups, compare_groups);
  return groups;
}

/* The sound groups, and what else a move would break. */
static void
keep_in_place (SpSeating *seating, const GArray *groups)
{
  const SpMobility *mobility = seating->mobility;

  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = &g_array_index (groups, Group, i);

      for (guint j = 0; group->is_sound && j < group->demands.n_tasks; j++)
        sp_seating_keep (seating, group->demands.tasks[j]);
    }

  for (SpTaskId task = 0; task < mobility->input->n_tasks; task++)
    if ((mobility->ties[task] & SP_TIE_SITE) && sp_demands_of (mobility->input->workload, task).n_tasks == 0)
      sp_seating_keep (seating, task);
}

/* Returns how many groups found no seats. The first of them moves to the front, for the next attempt. */
static guint
seat_groups (SpSeating *seating, GArray *groups, gboolean only_unsound)
{
  guint n_failed = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      Group group = g_array_index (groups, Group, i);

      if ((only_unsound && group.is_sound) || sp_seating_seat_group (seating, &group.demands))
        continue;
      if (n_failed++ == 0 && !only_unsound)
        g_array_prepend_val (g_array_remove_index (groups, i), group);
    }

  return n_failed;
}

SpPlacement *
sp_mend (const SpMobility *mobility)
{
  const SpPlacement *input = mobility->input;
  g_autoptr (GArray) groups = input->workload->stated.rules->len > 0 ? list_groups (mobility) : NULL;
  g_autoptr (SpPlacement) best = NULL;
  gint64 effort = EFFORT + (gint64) EFFORT_FOR_A_TASK * input->n_tasks;
  SpRandom random = { 0 };
  guint fewest = 0;

  for (guint i = 0; groups != NULL && i < groups->len; i++)
    fewest += !g_array_index (groups, Group, i).is_sound;

  /* First round the sound groups, then with all kept near where they are, and then packed afresh. */
  for (guint attempt = 0; attempt < MAX_ATTEMPTS && fewest > 0 && effort > 0; attempt++)
    {
      g_autoptr (SpSeating) seating = sp_seating_new (mobility, attempt > 1 ? &random : NULL, &effort);
      g_autoptr (SpPlacement) seated = NULL;
      guint n_failed;

      if (attempt == 0)
        keep_in_place (seating, groups);
      n_failed = seat_groups (seating, groups, attempt == 0);
      seated = n_failed < fewest ? sp_seating_finish (seating) : NULL;
      if (seated == NULL || !sp_constraints_survive (input, seated))
        continue;

      fewest = n_failed;
      g_clear_pointer (&best, sp_placement_unref);
      best = g_steal_pointer (&seated);
    }

  return g_steal_pointer (&best);
}
