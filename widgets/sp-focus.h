/* What a focus stands for in a placement. */
#pragma once

#include "model/cost/sp-traffic.h"
#include "widgets/draw/scene/sp-overlay.h"

static inline gboolean
sp_focus_equal (SpFocus a, SpFocus b)
{
  return a.kind == b.kind && a.index == b.index;
}

gboolean sp_focus_exists (SpFocus focus, const SpPlacement *placement);

/* The index of the chip link, if @focus is on either of its directions. */
gboolean sp_focus_get_chip_link (SpFocus focus, const SpTarget *target, guint *link);

/* Appends the SpTaskIds of a flow, its source first, or of a collective. */
void sp_focus_append_tasks (SpFocus focus, const SpWorkload *workload, GArray *tasks);

/* The SpTaskIds of a flow or a collective, or of all that load a resource in @phase. They may repeat. */
GArray *sp_focus_list_tasks (SpFocus focus, const SpPlacement *placement, guint phase);

/* Routes a flow or a collective. */
void sp_focus_route (SpFocus focus, const SpPlacement *placement, SpRoute *route);

/* A title for a flow, a collective or a resource. */
char *sp_focus_describe (SpFocus focus, const SpPlacement *placement);

SpFocus sp_focus_from_share (const SpShare *share);

/* The resource, flow or collective that @bottleneck blames; no focus if it blames a task or nothing. */
SpFocus sp_focus_from_bottleneck (const SpBottleneck *bottleneck, const SpPlacement *placement);
