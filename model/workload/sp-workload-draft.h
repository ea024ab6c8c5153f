/* What a workload states. Its strings live in one chunk: give a struct only strings from
 * sp_workload_draft_intern(). sp_workload_seal() checks a draft and derives the rest. */
#pragma once

#include "model/workload/sp-workload-parts.h"

typedef struct
{
  GArray *tasks;       /* SpTask */
  GArray *steps;       /* SpTaskStep */
  GArray *phase_notes; /* SpPhaseNote */
  SpScheduleKind schedule;
  guint64 iterations;
  SpDecode decode;
  GArray *flows;            /* SpFlow; sealing appends those of the matmuls */
  GArray *destinations;     /* SpEndpoint */
  GArray *details;          /* SpFlowDetail */
  GArray *legs;             /* SpLeg */
  GArray *batches;          /* SpBatch, stream by stream; neither saved nor kept by an edit */
  GArray *members;          /* SpTaskId */
  GArray *collectives;      /* SpCollective */
  GArray *matmuls;          /* SpMatmul */
  GArray *constraints;      /* SpConstraint; sealing appends those of the rules */
  GArray *rules;            /* SpRule; sealing drops those whose group has no task */
  GArray *rule_chips;       /* SpChipId */
  gboolean traffic_unknown; /* the file says nothing of traffic, so a cost of zero would mislead */
  gboolean is_lower_bound;  /* the file is known to lack some traffic, or to understate it */
  GStringChunk *strings;
  GHashTable *task_by_name;
} SpWorkloadDraft;

SpWorkloadDraft *sp_workload_draft_new (void);
void sp_workload_draft_free (SpWorkloadDraft *self);

/* For the draft that a workload embeds. */
void sp_workload_draft_init (SpWorkloadDraft *self);
void sp_workload_draft_clear (SpWorkloadDraft *self);

/* NULL stays NULL. */
const char *sp_workload_draft_intern (SpWorkloadDraft *self, const char *text);

/* SP_NO_TASK on error. */
SpTaskId sp_workload_draft_add_task (SpWorkloadDraft *self, const char *name, GError **error);
SpTaskId sp_workload_draft_find_task (const SpWorkloadDraft *self, const char *name);
SpTask *sp_workload_draft_task (const SpWorkloadDraft *self, SpTaskId task);
gboolean
sp_workload_draft_rename_task (SpWorkloadDraft *self, SpTaskId task, const char *name, GError **error);

/* A task's steps must be added together. The step's strings are interned here. */
void sp_workload_draft_add_step (SpWorkloadDraft *self, SpTaskId task, SpTaskStep step);

/* The note on @phase, added if there is none. */
SpPhaseNote *sp_workload_draft_note_phase (SpWorkloadDraft *self, guint32 phase);

/* Appends a copy of @flow with these destinations, less repeats. @detail may be NULL. */
void sp_workload_draft_append_flow (SpWorkloadDraft *self,
                                    const SpFlow *flow,
                                    const SpEndpoint *to,
                                    gsize n_to,
                                    const SpFlowDetail *detail);

/* The same for one message from a task to tasks. */
void sp_workload_draft_add_flow (SpWorkloadDraft *self,
                                 SpTaskId from,
                                 const SpTaskId *to,
                                 gsize n_to,
                                 guint64 bytes);

/* The result lasts until the next is added. */
SpCollective *sp_workload_draft_add_collective (SpWorkloadDraft *self,
                                                const char *name,
                                                const SpTaskId *members,
                                                gsize n_members,
                                                guint64 bytes);
SpMembers sp_workload_draft_append_members (SpWorkloadDraft *self, const SpTaskId *tasks, gsize n_tasks);

/* The rule's strings are interned here. @chips are those of a region. */
void sp_workload_draft_add_rule (SpWorkloadDraft *self, SpRule rule, const SpChipId *chips, gsize n_chips);

/* Moves what @draft holds into a workload, and leaves it empty. Errors name the item at fault, as in
 * "flows[3]: ...". */
SpWorkload *sp_workload_seal (SpWorkloadDraft *draft, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpWorkloadDraft, sp_workload_draft_free)
