#include "model/schedule/sp-dependencies.h"

#define MAX_NAMED_CYCLES 20

typedef struct
{
  guint32 from;
  guint32 to;
} Edge;

typedef struct
{
  const SpWorkload *workload;
  SpDependencies *graph;
  guint32 *next_of_phase;
  guint32 *first_step; /* by task, into the next */
  guint32 *of_step;    /* the activity, or SP_NO_ACTIVITY for a step in a phase where nothing happens */
  GArray *edges;
} Builder;

/* Only counts it while there is no room for activities. */
static guint32
add_activity (Builder *self, guint32 phase, SpActivity activity)
{
  guint index = sp_workload_phase_index (self->workload, phase);

  if (index == self->graph->n_phases || sp_workload_get_phase (self->workload, index) != phase)
    return SP_NO_ACTIVITY;

  if (self->graph->activities != NULL)
    self->graph->activities[self->next_of_phase[index]] = activity;
  return self->next_of_phase[index]++;
}

static void
add_activities (Builder *self)
{
  const SpWorkload *workload = self->workload;
  guint32 n_steps = 0;

  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    {
      self->first_step[task] = n_steps;
      for (guint32 step = 0; step < sp_workload_get_n_steps (workload, task); step++)
        self->of_step[n_steps++] = add_activity (self, sp_workload_get_step (workload, task, step).phase,
                                                 (SpActivity){ SP_ACTIVITY_STEP, task, step });
    }

  for (guint32 i = 0; i < workload->stated.flows->len; i++)
    add_activity (self, sp_workload_flow (workload, i)->phase, (SpActivity){ SP_ACTIVITY_FLOW, i });
  for (guint32 i = 0; i < workload->stated.collectives->len; i++)
    add_activity (self, sp_workload_collective (workload, i)->phase,
                  (SpActivity){ SP_ACTIVITY_COLLECTIVE, i });
}

static void
list_activities (Builder *self)
{
  SpDependencies *graph = self->graph;

  add_activities (self);
  graph->first_of_phase = g_new0 (guint32, graph->n_phases + 1);
  for (guint phase = 0; phase < graph->n_phases; phase++)
    {
      graph->first_of_phase[phase + 1] = graph->first_of_phase[phase] + self->next_of_phase[phase];
      self->next_of_phase[phase] = graph->first_of_phase[phase];
    }

  graph->n_activities = graph->first_of_phase[graph->n_phases];
  graph->activities = g_new0 (SpActivity, graph->n_activities + 1);
  add_activities (self);
}

/* The chosen step of @task, or else its last or first in @phase. Steps of other phases are no matter, as
 * phases run one after another. */
static guint32
find_step (const Builder *self, SpTaskId task, SpStepChoice choice, gboolean gives, guint32 phase)
{
  guint n_steps = sp_workload_get_n_steps (self->workload, task);
  gboolean is_stated = sp_step_choice_is_stated (choice);

  for (guint i = 0; i < (is_stated ? 1 : n_steps); i++)
    {
      guint step = is_stated ? sp_workload_find_step (self->workload, task, choice)
                   : gives   ? n_steps - 1 - i
                             : i;

      if (sp_workload_get_step (self->workload, task, step).phase == phase)
        return self->of_step[self->first_step[task] + step];
    }

  return SP_NO_ACTIVITY;
}

static void
add_edge (Builder *self, guint32 from, guint32 to)
{
  if (from != SP_NO_ACTIVITY && to != SP_NO_ACTIVITY)
    g_array_append_vals (self->edges, &(Edge){ from, to }, 1);
}

static void
link_flow (Builder *self, guint32 activity, const SpFlow *flow)
{
  const SpHandover *steps = &sp_workload_detail (self->workload, flow)->steps;
  const SpEndpoint *to = sp_workload_destinations (self->workload, flow);

  if (flow->from.kind == SP_ENDPOINT_TASK)
    add_edge (self, find_step (self, flow->from.index, steps->from, TRUE, flow->phase), activity);

  for (guint i = 0; !flow->is_carried && i < flow->n_destinations; i++)
    if (to[i].kind == SP_ENDPOINT_TASK)
      add_edge (self, activity, find_step (self, to[i].index, steps->to, FALSE, flow->phase));
}

static void
link_collective (Builder *self, guint32 activity, const SpCollective *collective)
{
  const SpTaskId *members = sp_workload_members (self->workload, collective->members);

  for (guint i = 0; i < collective->members.count; i++)
    {
      add_edge (self, find_step (self, members[i], collective->steps.from, TRUE, collective->phase),
                activity);
      if (sp_step_choice_is_stated (collective->steps.to))
        add_edge (self, activity,
                  find_step (self, members[i], collective->steps.to, FALSE, collective->phase));
    }
}

static void
link_activities (Builder *self)
{
  const SpDependencies *graph = self->graph;

  for (guint phase = 0; phase < graph->n_phases; phase++)
    for (guint32 i = graph->first_of_phase[phase]; i < graph->first_of_phase[phase + 1]; i++)
      {
        SpActivity activity = graph->activities[i];

        if (activity.kind == SP_ACTIVITY_FLOW)
          link_flow (self, i, sp_workload_flow (self->workload, activity.index));
        else if (activity.kind == SP_ACTIVITY_COLLECTIVE)
          link_collective (self, i, sp_workload_collective (self->workload, activity.index));
        else if (i > graph->first_of_phase[phase] && graph->activities[i - 1].index == activity.index)
          add_edge (self, i - 1, i);
      }
}

static void
index_edges (SpDependencies *self, const Edge *edges, guint n_edges)
{
  self->first_successor = g_new0 (guint32, self->n_activities + 1);
  self->successors = g_new0 (guint32, n_edges + 1);
  self->n_inputs = g_new0 (guint32, self->n_activities + 1);

  for (guint i = 0; i < n_edges; i++)
    {
      self->first_successor[edges[i].from]++;
      self->n_inputs[edges[i].to]++;
    }
  for (guint i = 0; i < self->n_activities; i++)
    self->first_successor[i + 1] += self->first_successor[i];
  for (guint i = n_edges; i > 0; i--)
    self->successors[--self->first_successor[edges[i - 1].from]] = edges[i - 1].to;
}

typedef enum
{
  UNSEEN,
  ON_PATH,
  ON_NAMED_CYCLE, /* and on the path still */
  DONE,
} Visit;

/* The cycle is the end of @path, from @head on. */
static void
name_cycle (SpDependencies *self, const Edge *path, guint length, guint32 head, guint8 *visits)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  guint first = length - 1;

  while (first > 0 && path[first].from != head)
    first--;

  for (guint i = first; i < length; i++)
    {
      SpActivity activity = self->activities[path[i].from];

      visits[path[i].from] = ON_NAMED_CYCLE;
      if (activity.kind == SP_ACTIVITY_STEP
          && (tasks->len == 0 || g_array_index (tasks, SpTaskId, tasks->len - 1) != activity.index))
        g_array_append_val (tasks, activity.index);
    }

  /* It may begin at a later step of the task that it ends in. */
  if (tasks->len > 1 && g_array_index (tasks, SpTaskId, 0) == g_array_index (tasks, SpTaskId, tasks->len - 1))
    g_array_set_size (tasks, tasks->len - 1);

  g_ptr_array_add (self->cycles, tasks);
}

/* Depth first. An entry of the path is an activity and the position of its next successor. */
static void
break_cycles (SpDependencies *self)
{
  g_autofree Edge *path = g_new0 (Edge, self->n_activities + 1);
  g_autofree guint8 *visits = g_new0 (guint8, self->n_activities + 1);

  for (guint32 root = 0; root < self->n_activities; root++)
    {
      guint length = visits[root] == UNSEEN;

      path[0] = (Edge){ root, self->first_successor[root] };
      while (length > 0)
        {
          Edge *top = &path[length - 1];

          if (top->to == self->first_successor[top->from + 1])
            {
              visits[path[--length].from] = DONE;
              continue;
            }

          guint32 *next = &self->successors[top->to++];

          visits[top->from] = MAX (visits[top->from], ON_PATH);
          if (visits[*next] == UNSEEN)
            path[length++] = (Edge){ *next, self->first_successor[*next] };
          else if (visits[*next] != DONE)
            {
              if (visits[*next] == ON_PATH && self->cycles->len < MAX_NAMED_CYCLES)
                name_cycle (self, path, length, *next, visits);
              self->n_inputs[*next]--;
              *next = SP_NO_ACTIVITY;
            }
        }
    }
}

SpDependencies *
sp_dependencies_new (const SpWorkload *workload)
{
  SpDependencies *self = g_atomic_rc_box_new0 (SpDependencies);
  guint n_tasks = workload->stated.tasks->len;
  g_autofree guint32 *next_of_phase = g_new0 (guint32, workload->phases->len);
  g_autofree guint32 *first_step = g_new0 (guint32, n_tasks + 1);
  g_autofree guint32 *of_step = g_new0 (guint32, n_tasks + workload->stated.steps->len + 1);
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  Builder builder = { workload, self, next_of_phase, first_step, of_step, edges };

  self->n_phases = workload->phases->len;
  self->cycles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  list_activities (&builder);
  link_activities (&builder);
  index_edges (self, (const Edge *) edges->data, edges->len);
  break_cycles (self);
  return self;
}

SpDependencies *
sp_dependencies_ref (SpDependencies *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_dependencies (SpDependencies *self)
{
  g_free (self->activities);
  g_free (self->first_of_phase);
  g_free (self->first_successor);
  g_free (self->successors);
  g_free (self->n_inputs);
  g_ptr_array_unref (self->cycles);
}

void
sp_dependencies_unref (SpDependencies *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_dependencies);
}
