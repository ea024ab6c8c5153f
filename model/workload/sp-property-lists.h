/* The properties that are lists, each as one line of text. Double quotes keep a name whole. */
#pragma once

#include "model/workload/sp-property.h"
#include "model/workload/sp-workload-draft.h"

/* "load: 100; multiply: 2000 @1". A step stays in the phase of the one before, unless it names another. */
char *sp_workload_format_steps (const SpWorkload *self, SpTaskId task);

/* @self is a draft of @workload. Traffic follows a step that is renamed in its place. */
gboolean sp_workload_draft_set_steps (SpWorkloadDraft *self,
                                      const SpWorkload *workload,
                                      SpParts tasks,
                                      const char *text,
                                      GError **error);

/* "a, b": a flow's destinations, or a collective's members. A group or a pattern may stand for several.
 * A flow may go to one fixture instead. */
char *sp_workload_format_tasks_of (const SpWorkload *self, SpPartKind kind, guint32 index);
gboolean sp_workload_draft_set_tasks_of (SpWorkloadDraft *self,
                                         SpPartKind kind,
                                         SpParts parts,
                                         const char *text,
                                         GError **error);

/* One task or fixture. */
char *sp_workload_format_source (const SpWorkload *self, guint32 flow);
gboolean
sp_workload_draft_set_source (SpWorkloadDraft *self, SpParts flows, const char *text, GError **error);
