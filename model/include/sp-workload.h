#pragma once

#include "sp-site.h"

G_BEGIN_DECLS

/**
 * SpWorkload:
 *
 * Tasks and the traffic between them. A workload is built up, and becomes
 * immutable when a document takes it.
 */
typedef struct _SpWorkload SpWorkload;

#define SP_TYPE_WORKLOAD (sp_workload_get_type ())

GType sp_workload_get_type (void);
SpWorkload *sp_workload_new (void);
SpWorkload *sp_workload_ref (SpWorkload *self);
void sp_workload_unref (SpWorkload *self);
SpTaskId sp_workload_add_task (SpWorkload *self, const char *name, GError **error);
void sp_workload_add_flow (SpWorkload *self, SpTaskId from, const SpTaskId *to, gsize n_to, guint64 bytes);
void sp_workload_add_read (SpWorkload *self, SpTaskId task, guint64 bytes);
void sp_workload_add_write (SpWorkload *self, SpTaskId task, guint64 bytes);
void sp_workload_add_collective (SpWorkload *self,
                                 const char *name,
                                 const SpTaskId *members,
                                 gsize n_members,
                                 guint64 bytes);
guint sp_workload_get_n_tasks (const SpWorkload *self);
const char *sp_workload_get_task_name (const SpWorkload *self, SpTaskId task);
SpTaskId sp_workload_find_task (const SpWorkload *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpWorkload, sp_workload_unref)

G_END_DECLS
