/* Paints a diagram, for the screen and for pictures alike. */
#pragma once

#include "widgets/draw/diagram/sp-diagram-layout.h"
#include "widgets/draw/scene/sp-task-shades.h"

typedef enum
{
  SP_NODE_PLAIN,
  SP_NODE_PARTLY_SELECTED,
  SP_NODE_SELECTED,
} SpNodeMark;

/* An SpNodeMark for each node, to free with g_free(). @selection ascends. */
guint8 *
sp_diagram_mark_nodes (const SpDiagram *diagram, const SpTaskId *selection, gsize n_selected, SpFocus focus);

/* In the layout's own coordinates. @shades are by group. */
void
sp_diagram_paint (SpPen *pen, const SpDiagramLayout *layout, const SpTaskShades *shades, const guint8 *marks);
