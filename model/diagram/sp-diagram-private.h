/* Shared by the files that make a diagram. */
#pragma once

#include "model/base/sp-limits.h"
#include "model/diagram/sp-diagram.h"

/* A task in a section, as one number that sorts by section, then group, then task. */
typedef guint64 SpUnit;

#define SP_UNIT_GROUP_SHIFT 22
#define SP_UNIT_SECTION_SHIFT 44

G_STATIC_ASSERT (SP_MAX_TASKS < 1 << SP_UNIT_GROUP_SHIFT);

typedef struct
{
  SpDiagram *diagram;
  const SpWorkload *workload;
  guint32 *groups; /* by task: its group's number, as they first appear */
  GArray *units;   /* SpUnit, ascending; folds are ranges of these */
} SpDiagramDraft;

void sp_diagram_add_folds (const SpDiagramDraft *draft, const GArray *open);

/* With the nodes of memories and collectives. */
void sp_diagram_add_edges (const SpDiagramDraft *draft);

/* Sorts SpTaskIds, and drops repeats. */
void sp_diagram_sort_tasks (GArray *tasks);

static inline SpUnit
sp_diagram_get_unit (const SpDiagramDraft *draft, guint index)
{
  return g_array_index (draft->units, SpUnit, index);
}

static inline SpUnit
sp_diagram_make_unit (const SpDiagramDraft *draft, SpTaskId task, guint32 phase)
{
  guint64 section = draft->diagram->by == SP_FOLD_BY_SECTION
                        ? MIN (sp_workload_phase_index (draft->workload, phase),
                               sp_workload_get_n_phases (draft->workload) - 1)
                        : 0;

  return section << SP_UNIT_SECTION_SHIFT | (guint64) draft->groups[task] << SP_UNIT_GROUP_SHIFT | task;
}

/* Signals would double the arrows, and turn them round. */
static inline gboolean
sp_diagram_shows_flow (const SpDiagramDraft *draft, const SpFlow *flow)
{
  return flow->bytes > 0 || sp_workload_get_bytes (draft->workload) == 0;
}

static inline SpTaskId
sp_unit_get_task (SpUnit self)
{
  return (SpTaskId) (self & ((1 << SP_UNIT_GROUP_SHIFT) - 1));
}

/* Whether the unit at @index is the first of its section, or by @shift of its group; or is past the last. */
static inline gboolean
sp_diagram_is_boundary (const SpDiagramDraft *draft, guint index, guint shift)
{
  return index == 0 || index == draft->units->len
         || sp_diagram_get_unit (draft, index - 1) >> shift != sp_diagram_get_unit (draft, index) >> shift;
}
