/* Where a diagram's nodes and edges go, in pixels at a zoom of 1. */
#pragma once

#include "model/diagram/sp-diagram.h"
#include "widgets/draw/paint/sp-pen.h"

typedef struct
{
  GArray *points; /* SpPoint: a start, and three for each Bézier curve; or none */
  SpPoint tip;    /* of the arrowhead */
  SpPoint tail;   /* of the other, if it has two */
  char *label;    /* or NULL */
  SpBox label_box;
} SpEdgePath;

typedef struct
{
  SpDiagram *diagram;
  SpBox *boxes;      /* by node */
  SpEdgePath *paths; /* by edge */
  SpBox bounds;
} SpDiagramLayout;

/* Takes @diagram. It runs downwards or across, whichever fits @room better. This blocks, and may run on a
 * worker with a pen of its own. It fails with SP_ERROR_UNSUPPORTED in a build without Graphviz. */
SpDiagramLayout *sp_diagram_layout_new (SpDiagram *diagram, SpPen *pen, SpPoint room, GError **error);
void sp_diagram_layout_free (SpDiagramLayout *self);

/* The node at @point, or the edge within @reach of it; or SP_NO_INDEX. */
guint sp_diagram_layout_pick_node (const SpDiagramLayout *self, SpPoint point);
guint sp_diagram_layout_pick_edge (const SpDiagramLayout *self, SpPoint point, double reach);

/* The nearest node from @node along the unit vector @way, or @node itself. */
guint sp_diagram_layout_find_neighbour (const SpDiagramLayout *self, guint node, SpPoint way);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDiagramLayout, sp_diagram_layout_free)
