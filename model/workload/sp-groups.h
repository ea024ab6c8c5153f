/* The tasks of each group. Those that are in none are listed as a group with no name. */
#pragma once

#include "model/workload/sp-workload-parts.h"

typedef struct
{
  const char *name;
  SpTaskId *tasks; /* ascending, which is their order */
  guint n_tasks;
} SpGroup;

typedef struct
{
  SpGroup *groups; /* as they first appear */
  guint n_groups;
  SpTaskId *tasks;
  GHashTable *numbers;
} SpGroups;

/* @tasks is of SpTask. */
SpGroups *sp_groups_new (const GArray *tasks);
void sp_groups_free (SpGroups *self);

/* @name is interned as the tasks' are. NULL if no task is in it. */
const SpGroup *sp_groups_find (const SpGroups *self, const char *name);

/* A copy of @tasks by ascending chip, and otherwise in their order. */
SpTaskId *sp_tasks_sort_by_chip (const SpSite *sites, const SpTaskId *tasks, guint n_tasks);

/* How many of @tasks, from the first, are on its chip. */
guint sp_tasks_count_on_chip (const SpSite *sites, const SpTaskId *tasks, guint n_tasks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpGroups, sp_groups_free)
