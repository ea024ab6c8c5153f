#include "model/document/sp-remarks.h"

SpRemark *
sp_remark_new (SpTopic topic, const char *name, const char *text, const char *extra)
{
  SpRemark *self = g_atomic_rc_box_new (SpRemark);

  *self = (SpRemark){ topic, g_strdup (name), g_strdup (text), g_strdup (extra) };
  return self;
}

SpRemark *
sp_remark_ref (SpRemark *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_remark (SpRemark *self)
{
  g_free (self->name);
  g_free (self->text);
  g_free (self->extra);
}

void
sp_remark_unref (SpRemark *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_remark);
}

static guint
hash_remark (const SpRemark *self)
{
  return 31 * g_str_hash (self->name) + g_str_hash (self->text);
}

static gboolean
are_equal (const SpRemark *a, const SpRemark *b)
{
  return a->topic == b->topic && g_str_equal (a->name, b->name) && g_str_equal (a->text, b->text)
         && g_strcmp0 (a->extra, b->extra) == 0;
}

GPtrArray *
sp_remarks_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sp_remark_unref);
}

gboolean
sp_remarks_equal (const GPtrArray *a, const GPtrArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!are_equal (a->pdata[i], b->pdata[i]))
      return FALSE;

  return a->len == b->len;
}

GPtrArray *
sp_remarks_with (const GPtrArray *remarks, guint index, SpRemark *remark)
{
  GPtrArray *changed = sp_remarks_new ();

  for (guint i = 0; i < remarks->len; i++)
    if (i != index)
      g_ptr_array_add (changed, sp_remark_ref (remarks->pdata[i]));
  if (remark != NULL)
    g_ptr_array_insert (changed, (int) index, sp_remark_ref (remark));

  return changed;
}

static GHashTable *
make_set (const GPtrArray *remarks)
{
  GHashTable *set = g_hash_table_new ((GHashFunc) hash_remark, (GEqualFunc) are_equal);

  for (guint i = 0; i < remarks->len; i++)
    g_hash_table_add (set, remarks->pdata[i]);

  return set;
}

GPtrArray *
sp_remarks_merge (const GPtrArray *base, const GPtrArray *ours, const GPtrArray *theirs)
{
  g_autoptr (GHashTable) in_base = make_set (base);
  g_autoptr (GHashTable) in_theirs = make_set (theirs);
  g_autoptr (GHashTable) in_ours = make_set (ours);
  GPtrArray *merged = sp_remarks_new ();

  /* The order is that of the side that made changes, and ours if both did. */
  gboolean is_unchanged = sp_remarks_equal (base, ours);

  for (guint i = 0; !is_unchanged && i < ours->len; i++)
    if (!g_hash_table_contains (in_base, ours->pdata[i]) || g_hash_table_contains (in_theirs, ours->pdata[i]))
      g_ptr_array_add (merged, sp_remark_ref (ours->pdata[i]));
  for (guint i = 0; i < theirs->len; i++)
    if (is_unchanged
        || (!g_hash_table_contains (in_base, theirs->pdata[i])
            && !g_hash_table_contains (in_ours, theirs->pdata[i])))
      g_ptr_array_add (merged, sp_remark_ref (theirs->pdata[i]));

  return merged;
}

/* From each group's name to its first task. */
static GHashTable *
index_groups (const SpWorkload *workload)
{
  GHashTable *groups = g_hash_table_new (g_str_hash, g_str_equal);

  for (SpTaskId task = sp_workload_get_n_tasks (workload); task-- > 0;)
    if (sp_workload_task (workload, task)->group != NULL)
      g_hash_table_insert (groups, (gpointer) sp_workload_task (workload, task)->group,
                           GUINT_TO_POINTER (task));

  return groups;
}

typedef struct
{
  const SpWorkload *workload;
  GHashTable *groups; /* made when it is first needed */
} Names;

static SpTaskId
find_bearer (Names *names, SpTopic topic, const char *name)
{
  gpointer task;

  if (topic != SP_TOPIC_GROUP)
    return topic == SP_TOPIC_TASK ? sp_workload_find_task (names->workload, name) : SP_NO_TASK;

  if (names->groups == NULL)
    names->groups = index_groups (names->workload);
  return g_hash_table_lookup_extended (names->groups, name, NULL, &task) ? GPOINTER_TO_UINT (task)
                                                                         : SP_NO_TASK;
}

/* A name was changed if it is gone, and the task that bore it has one that is new. */
static const char *
find_new_name (const SpRemark *remark, Names *from, Names *to)
{
  SpTaskId task = find_bearer (from, remark->topic, remark->name);
  const char *name;

  if (task == SP_NO_TASK || find_bearer (to, remark->topic, remark->name) != SP_NO_TASK)
    return NULL;

  name = remark->topic == SP_TOPIC_TASK ? sp_workload_task (to->workload, task)->name
                                        : sp_workload_task (to->workload, task)->group;
  return name != NULL && find_bearer (from, remark->topic, name) == SP_NO_TASK ? name : NULL;
}

GPtrArray *
sp_remarks_follow_renames (const GPtrArray *remarks, const SpWorkload *from, const SpWorkload *to)
{
  g_autoptr (GPtrArray) followed = sp_remarks_new ();
  Names old = { from };
  Names new = { to };

  if (from == to || sp_workload_get_n_tasks (from) != sp_workload_get_n_tasks (to))
    return NULL;

  for (guint i = 0; i < remarks->len; i++)
    {
      SpRemark *remark = remarks->pdata[i];
      const char *name = find_new_name (remark, &old, &new);

      g_ptr_array_add (followed, name != NULL
                                     ? sp_remark_new (remark->topic, name, remark->text, remark->extra)
                                     : sp_remark_ref (remark));
    }

  g_clear_pointer (&old.groups, g_hash_table_unref);
  g_clear_pointer (&new.groups, g_hash_table_unref);
  return sp_remarks_equal (followed, remarks) ? NULL : g_steal_pointer (&followed);
}
