#include "model/workload/sp-property-lists.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/base/sp-typed-numbers.h"
#include "model/workload/sp-fixture-text.h"

#define SAME_PHASE G_MAXUINT32

static void
append_name (GString *text, const char *name, const char *separators)
{
  gboolean is_plain = *name != '\0' && strpbrk (name, separators) == NULL && strchr (name, '"') == NULL
                      && !g_ascii_isspace (*name) && !g_ascii_isspace (name[strlen (name) - 1]);
  g_autoptr (GString) escaped = g_string_new (name);

  g_string_replace (escaped, "\"", "\"\"", 0);
  g_string_append_printf (text, is_plain ? "%s" : "\"%s\"", escaped->str);
}

/* In place. */
static char *
unquote (char *name)
{
  gsize length = strlen (g_strstrip (name));
  char *end = name;

  if (length < 2 || name[0] != '"' || name[length - 1] != '"')
    return name;

  for (gsize i = 1; i + 1 < length; i += name[i] == '"' && name[i + 1] == '"' ? 2 : 1)
    *end++ = name[i];
  *end = '\0';
  return name;
}

/* The items that are not blank, with their quotes. */
static GPtrArray *
split (const char *text, char separator)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);
  gboolean is_quoted = FALSE;

  for (const char *start = text, *end = text;; end++)
    {
      is_quoted ^= *end == '"';
      if (*end != '\0' && (*end != separator || is_quoted))
        continue;

      g_autofree char *item = g_strstrip (g_strndup (start, (gsize) (end - start)));

      if (*item != '\0')
        g_ptr_array_add (items, g_steal_pointer (&item));
      if (*end == '\0')
        return items;
      start = end + 1;
    }
}

char *
sp_workload_format_steps (const SpWorkload *self, SpTaskId task)
{
  GString *text = g_string_new (NULL);
  guint32 phase = sp_workload_task (self, task)->phase == 0 ? 0 : SAME_PHASE;

  for (guint i = 0; i < sp_workload_task (self, task)->n_steps; i++)
    {
      SpTaskStep step = sp_workload_get_step (self, task, i);

      g_string_append (text, i > 0 ? "; " : "");
      if (step.name != NULL)
        append_name (text, step.name, ";:");
      g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, step.name != NULL ? ": " : "",
                              step.compute_cycles);
      if (step.phase != phase)
        g_string_append_printf (text, " @%u", step.phase);
      phase = step.phase;
    }

  return g_string_free (text, FALSE);
}

static gboolean
parse_step (SpWorkloadDraft *draft, char *item, SpTaskStep *step, GError **error)
{
  g_autofree char *quoted = sp_spelling_quote (item);
  char *colon = strrchr (item, ':');
  char *cycles = colon != NULL ? colon + 1 : item;
  char *at = strchr (cycles, '@');
  guint64 phase = SAME_PHASE;

  if (at != NULL)
    *at = '\0';
  if (colon != NULL)
    *colon = '\0';

  if (!sp_parse_count (cycles, 0, G_MAXUINT64, &step->compute_cycles, NULL)
      || (at != NULL && !sp_parse_count (at + 1, 0, SAME_PHASE - 1, &phase, NULL))
      || (colon != NULL && *item != '"' && strchr (item, ':') != NULL))
    return sp_invalid (error, _ ("Found %s; expected steps such as “load: 100; multiply: 2000 @1”"), quoted);

  step->name = colon != NULL && *unquote (item) != '\0' ? sp_workload_draft_intern (draft, item) : NULL;
  step->phase = (guint32) phase;
  return TRUE;
}

static const SpTaskStep *
find_named (const SpTaskStep *steps, guint n_steps, const char *name)
{
  for (guint i = 0; name != NULL && i < n_steps; i++)
    if (steps[i].name == name)
      return &steps[i];

  return NULL;
}

static GArray *
parse_steps (SpWorkloadDraft *draft, const char *text, GError **error)
{
  g_autoptr (GPtrArray) items = split (text, ';');
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (SpTaskStep));

  for (guint i = 0; i < items->len; i++)
    {
      SpTaskStep step = { NULL };

      if (!parse_step (draft, items->pdata[i], &step, error))
        return NULL;
      if (find_named ((const SpTaskStep *) steps->data, steps->len, step.name) != NULL)
        {
          sp_invalid (error, _ ("Two steps are named “%s”"), step.name);
          return NULL;
        }

      g_array_append_val (steps, step);
    }

  return g_steal_pointer (&steps);
}

static SpHandover *
get_handover (SpWorkloadDraft *draft, const SpFlow *flow)
{
  return &g_array_index (draft->details, SpFlowDetail, flow->detail).steps;
}

static void
rename_choice (SpStepChoice *choice, const char *old_name, SpStepChoice new_choice)
{
  if (choice->name == old_name)
    *choice = new_choice;
}

static void
follow_step (SpWorkloadDraft *draft,
             const SpWorkload *workload,
             SpTaskId task,
             const char *name,
             SpStepChoice choice)
{
  guint n;
  const guint32 *items = sp_workload_get_flows_of (workload, task, &n);

  for (guint i = 0; i < n; i++)
    if (items[i] < workload->n_stated_flows)
      {
        const SpFlow *flow = &g_array_index (draft->flows, SpFlow, items[i]);
        SpHandover *steps = get_handover (draft, flow);
        gboolean gives = flow->from.kind == SP_ENDPOINT_TASK && flow->from.index == task;

        rename_choice (gives ? &steps->from : &steps->to, name, choice);
      }

  items = sp_workload_get_collectives_of (workload, task, &n);
  for (guint i = 0; i < n; i++)
    {
      SpHandover *steps = &g_array_index (draft->collectives, SpCollective, items[i]).steps;

      rename_choice (&steps->from, name, choice);
      rename_choice (&steps->to, name, choice);
    }
}

/* With no steps left, the task itself computes for as long as they did. */
static void
replace_steps (SpWorkloadDraft *draft,
               const SpWorkload *workload,
               SpTaskId id,
               SpTaskStep *old,
               const GArray *steps)
{
  SpTask *task = sp_workload_draft_task (draft, id);
  guint n_old = task->n_steps;
  guint32 phase = task->phase;

  task->n_steps = 0;
  task->compute_cycles = steps->len == 0 ? sp_workload_sum_compute (workload, id) : 0;
  if (steps->len == 0 && n_old > 0)
    task->phase = old[0].phase;

  for (guint i = 0; i < steps->len; i++)
    {
      SpTaskStep step = g_array_index (steps, SpTaskStep, i);
      const SpTaskStep *same = find_named (old, n_old, step.name);

      if (same == NULL && n_old == steps->len
          && find_named ((const SpTaskStep *) steps->data, steps->len, old[i].name) == NULL)
        same = &old[i];
      if (same != NULL && same->name != NULL && same->name != step.name)
        follow_step (draft, workload, id, same->name,
                     (SpStepChoice){ step.name, step.name == NULL ? i + 1 : 0 });

      /* The text has only these three, so a step that was there keeps the rest. */
      SpTaskStep kept = same != NULL ? *same : step;

      kept.name = step.name;
      kept.compute_cycles = step.compute_cycles;
      kept.phase = phase = step.phase != SAME_PHASE ? step.phase : phase;
      sp_workload_draft_add_step (draft, id, kept);
    }
}

gboolean
sp_workload_draft_set_steps (SpWorkloadDraft *self,
                             const SpWorkload *workload,
                             SpParts tasks,
                             const char *text,
                             GError **error)
{
  g_autoptr (GArray) steps = parse_steps (self, text, error);
  g_autofree guint8 *is_edited = g_new0 (guint8, self->tasks->len);
  g_autoptr (GArray) old = NULL;

  if (steps == NULL)
    return FALSE;
  if (self->steps->len + steps->len * tasks.count > SP_MAX_STEPS)
    return sp_past_limit (error, _ ("the steps are past the limit of %u"), SP_MAX_STEPS);

  for (gsize i = 0; i < tasks.count; i++)
    is_edited[tasks.indices[i]] = TRUE;

  /* All are laid out afresh, so that none is left without a task. */
  old = g_array_set_size (self->steps, MAX (self->steps->len, 1));
  self->steps = g_array_new (FALSE, FALSE, sizeof (SpTaskStep));
  for (SpTaskId id = 0; id < self->tasks->len; id++)
    {
      SpTask *task = sp_workload_draft_task (self, id);
      SpTaskStep *own = &g_array_index (old, SpTaskStep, task->n_steps > 0 ? task->first_step : 0);

      task->first_step = self->steps->len;
      if (is_edited[id])
        replace_steps (self, workload, id, own, steps);
      else
        g_array_append_vals (self->steps, own, task->n_steps);
    }

  return TRUE;
}

char *
sp_workload_format_tasks_of (const SpWorkload *self, SpPartKind kind, guint32 index)
{
  const SpFlow *flow = kind == SP_PART_FLOW ? sp_workload_flow (self, index) : NULL;
  guint n_tasks = flow != NULL ? flow->n_destinations : sp_workload_collective (self, index)->members.count;
  GString *text;

  if (flow != NULL && sp_workload_destinations (self, flow)->kind != SP_ENDPOINT_TASK)
    return sp_fixture_format (*sp_workload_destinations (self, flow));

  text = g_string_new (NULL);
  for (guint i = 0; i < n_tasks; i++)
    {
      SpTaskId task = flow != NULL
                          ? sp_workload_destinations (self, flow)[i].index
                          : sp_workload_members (self, sp_workload_collective (self, index)->members)[i];

      append_name (g_string_append (text, i > 0 ? ", " : ""), sp_workload_task (self, task)->name, ",");
    }

  return g_string_free (text, FALSE);
}

/* A group or a pattern leaves out @sender. */
static gboolean
add_matches (const SpWorkloadDraft *draft, const char *word, SpTaskId sender, GArray *tasks, GError **error)
{
  SpTaskId named = sp_workload_draft_find_task (draft, word);
  SpSpelling spelling = { .word = word };
  guint n_before = tasks->len;

  g_array_append_vals (tasks, &named, named != SP_NO_TASK);
  for (SpTaskId id = 0; named == SP_NO_TASK && id < draft->tasks->len; id++)
    {
      const SpTask *task = sp_workload_draft_task (draft, id);

      sp_spelling_consider (&spelling, task->name);
      if (id != sender && (g_strcmp0 (task->group, word) == 0 || g_pattern_match_simple (word, task->name)))
        g_array_append_val (tasks, id);
    }

  if (tasks->len > n_before)
    return TRUE;

  g_autofree char *quoted = sp_spelling_quote (word);
  g_autofree char *suggestion = sp_spelling_suggest (spelling.nearest);

  return sp_invalid (error, _ ("No task or group matches %s%s"), quoted, suggestion);
}

/* A task or a group of that name comes first. */
static gboolean
is_fixture (const SpWorkloadDraft *draft, const char *word, SpEndpoint *fixture)
{
  for (SpTaskId id = 0; id < draft->tasks->len; id++)
    if (g_strcmp0 (sp_workload_draft_task (draft, id)->group, word) == 0)
      return FALSE;

  return sp_workload_draft_find_task (draft, word) == SP_NO_TASK && sp_fixture_parse (word, fixture);
}

/* A fixture has no steps, and makes no calls. */
static void
send_to_fixture (SpWorkloadDraft *draft, SpFlow *flow, SpEndpoint fixture)
{
  flow->first_destination = g_array_append_val (draft->destinations, fixture)->len - 1;
  flow->n_destinations = 1;
  flow->is_read = FALSE;
  get_handover (draft, flow)->to = (SpStepChoice){ NULL };
}

/* The draft drops the repeats as it adds a flow or a collective, so one is added and its list is taken. */
static void
take_list (SpWorkloadDraft *draft, SpPartKind kind, guint32 index, const GArray *tasks)
{
  if (kind == SP_PART_COLLECTIVE)
    {
      SpMembers members
          = sp_workload_draft_add_collective (draft, NULL, (const SpTaskId *) tasks->data, tasks->len, 0)
                ->members;

      g_array_set_size (draft->collectives, draft->collectives->len - 1);
      g_array_index (draft->collectives, SpCollective, index).members = members;
      return;
    }

  sp_workload_draft_add_flow (draft, 0, (const SpTaskId *) tasks->data, tasks->len, 0);

  SpFlow *flows = (SpFlow *) draft->flows->data;

  flows[index].first_destination = flows[draft->flows->len - 1].first_destination;
  flows[index].n_destinations = flows[draft->flows->len - 1].n_destinations;
  g_array_set_size (draft->flows, draft->flows->len - 1);
}

static gboolean
set_tasks_of (SpWorkloadDraft *draft, SpPartKind kind, guint32 index, const char *text, GError **error)
{
  g_autoptr (GPtrArray) words = split (text, ',');
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  SpFlow *flow = kind == SP_PART_FLOW ? &g_array_index (draft->flows, SpFlow, index) : NULL;
  SpTaskId sender = flow != NULL && flow->from.kind == SP_ENDPOINT_TASK ? flow->from.index : SP_NO_TASK;
  SpEndpoint fixture;

  if (words->len == 0)
    return sp_invalid (error, _ ("Name at least one task"));

  for (guint i = 0; i < words->len; i++)
    if (flow != NULL && is_fixture (draft, words->pdata[i], &fixture))
      {
        if (words->len > 1)
          return sp_invalid (error, _ ("A memory or a tile must be the only destination"));
        send_to_fixture (draft, flow, fixture);
        return TRUE;
      }
    else if (!add_matches (draft, unquote (words->pdata[i]), sender, tasks, error))
      return FALSE;

  take_list (draft, kind, index, tasks);
  return TRUE;
}

gboolean
sp_workload_draft_set_tasks_of (SpWorkloadDraft *self,
                                SpPartKind kind,
                                SpParts parts,
                                const char *text,
                                GError **error)
{
  for (gsize i = 0; i < parts.count; i++)
    if (!set_tasks_of (self, kind, parts.indices[i], text, error))
      return FALSE;

  return TRUE;
}

char *
sp_workload_format_source (const SpWorkload *self, guint32 flow)
{
  SpEndpoint from = sp_workload_flow (self, flow)->from;
  GString *text;

  if (from.kind != SP_ENDPOINT_TASK)
    return sp_fixture_format (from);

  text = g_string_new (NULL);
  append_name (text, sp_workload_task (self, from.index)->name, "");
  return g_string_free (text, FALSE);
}

static gboolean
parse_source (const SpWorkloadDraft *draft, const char *text, SpEndpoint *source, GError **error)
{
  g_autofree char *word = g_strdup (text);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  if (is_fixture (draft, word, source))
    return TRUE;
  if (*word != '\0' && !add_matches (draft, unquote (word), SP_NO_TASK, tasks, error))
    return FALSE;
  if (tasks->len != 1)
    return sp_invalid (error, _ ("A flow has one source: a task, a memory or a tile"));

  *source = sp_endpoint_task (g_array_index (tasks, SpTaskId, 0));
  return TRUE;
}

gboolean
sp_workload_draft_set_source (SpWorkloadDraft *self, SpParts flows, const char *text, GError **error)
{
  SpEndpoint source = { 0 };

  if (!parse_source (self, text, &source, error))
    return FALSE;

  for (gsize i = 0; i < flows.count; i++)
    {
      SpFlow *flow = &g_array_index (self->flows, SpFlow, flows.indices[i]);

      flow->from = source;
      if (source.kind != SP_ENDPOINT_TASK)
        get_handover (self, flow)->from = (SpStepChoice){ NULL };
    }

  return TRUE;
}
