/* What a focus stands for in a placement. */
#pragma once

#include "widgets/draw/sp-overlay.h"

gboolean sp_focus_exists (SpFocus focus, const SpPlacement *placement);

/* Appends the SpTaskIds at the ends of a flow, its source first. */
void sp_focus_append_flow_tasks (const SpWorkload *workload, const SpFlow *flow, GArray *tasks);

/* The SpTaskIds of a flow or a collective, or of all that load a resource in @phase. They may repeat. */
GArray *sp_focus_list_tasks (SpFocus focus, const SpPlacement *placement, guint phase);

/* Routes a flow or a collective. */
void sp_focus_route (SpFocus focus, const SpPlacement *placement, SpRoute *route);

/* A title for a flow, a collective or a resource. */
char *sp_focus_describe (SpFocus focus, const SpPlacement *placement);

/* The resource, flow or collective that @bottleneck blames; no focus if it blames a task or nothing. */
SpFocus sp_focus_from_bottleneck (const SpBottleneck *bottleneck, const SpPlacement *placement);
