#pragma once

#include "model/formats/artifact/sp-artifact.h"
#include "model/formats/artifact/sp-program.h"

/* The origin of a document that was opened from an artifact. All but the pins is shared between the origins
 * that re-pinning makes. */
typedef struct
{
  SpOrigin parent;
  SpProgram *program;
  SpPlacement *opened;
  GArray *flow_tensors; /* guint32: the tensor that each flow reads or writes, or SP_NO_ID */
  GArray *rule_tensors; /* guint32: the tensor of each sp_constraint_on_chip; those rules come first */
  GPtrArray *faults;    /* SpProblem: the file's own, which no renaming of sites mends */
  char *files_beside;   /* those that the compiler wrote with it, as a list; or NULL */
  gboolean opened_stale;
  GArray *pins; /* SpChipId: each tensor's chip, or 0 if it has none */
} SpArtifact;

/* NULL unless the document's origin is an artifact. */
const SpArtifact *sp_artifact_of (SpDocument *document);

/* Takes @pins. */
SpArtifact *sp_artifact_with_pins (const SpArtifact *self, GArray *pins);

/* Adds the flows to @draft, and tells the program's stages and edges which flows are theirs. */
gboolean sp_program_derive_traffic (SpProgram *self,
                                    const SpTarget *target,
                                    SpWorkloadDraft *draft,
                                    GArray *flow_tensors,
                                    GError **error);
void sp_program_derive_rules (const SpProgram *self, SpWorkloadDraft *draft, GArray *rule_tensors);
void sp_program_add_tasks (const SpProgram *self, SpWorkloadDraft *draft);
void sp_program_add_titles (const SpProgram *self, SpWorkloadDraft *draft);

/* @given, or else the built-in that suits the program best. Adds what it assumed to @assumptions. */
SpTarget *
sp_program_choose_target (const SpProgram *self, SpTarget *given, GPtrArray *assumptions, GError **error);

GPtrArray *sp_program_find_faults (const SpProgram *self, const SpPlacement *opened);

void sp_artifact_check (const SpOrigin *origin, const SpPlacement *placement, GPtrArray *problems);
gboolean sp_artifact_accepts (const SpOrigin *origin, const SpPlacement *placement, GError **error);

/* Writes @span of the file with the edits in it. */
gboolean sp_artifact_splice (const SpArtifact *self,
                             const SpPlacement *placement,
                             SpSpan span,
                             GOutputStream *stream,
                             GCancellable *cancellable,
                             GError **error);
GBytes *sp_artifact_splice_to_bytes (const SpArtifact *self, const SpPlacement *placement, SpSpan span);

/* Whether any member of @group is away from where the file has it. */
gboolean sp_group_has_moved (const SpGroup *group, const SpProgram *program, const SpPlacement *placement);

/* Whether @digest is that of the JSON in @schedule, whatever its layout and key order. */
gboolean sp_schedule_has_digest (GBytes *schedule, guint64 digest);

/* The Manhattan distance to its farthest consumer. */
guint sp_artifact_measure_edge (const SpArtifact *self, guint32 edge, const SpPlacement *placement);

/* FALSE if there is no certificate. */
gboolean sp_artifact_is_stale (const SpArtifact *self, const SpPlacement *placement);

static inline SpChipId
sp_artifact_get_pin (const SpArtifact *self, guint32 tensor)
{
  return g_array_index (self->pins, SpChipId, tensor);
}

static inline gboolean
sp_program_task_has_moved (const SpProgram *self, SpTaskId task, const SpPlacement *placement)
{
  return !sp_site_equal (sp_program_task (self, task)->site, placement->sites[task]);
}

/* For sp_program_derive_traffic(): makes each stage a step, and the workload a dataflow. */
void sp_program_add_steps (SpProgram *self, const SpTarget *target, SpWorkloadDraft *draft);

/* The step at which all of an edge's consumers on other sites take its data. Unstated if they cannot wait for
 * it. */
SpStepChoice sp_program_find_taker (const SpProgram *self, const SpEdge *edge, const SpWorkloadDraft *draft);
