#pragma once

#include "widgets/canvas/sp-camera.h"
#include "widgets/draw/diagram/sp-diagram-paint.h"
#include "widgets/review/sp-graph-area.h"

struct _SpGraphArea
{
  GtkWidget parent_instance;

  SpViewState *state;
  SpPen *pen;
  SpCamera camera; /* its scene is the layout, in units of SP_NATURAL_SCALE */

  /* NULL until there is a layout */
  SpDiagramLayout *layout;
  SpTaskShades *shades;
  guint8 *marks;

  guint cursor;
  SpPoint pointer;
  SpPoint panned; /* by the drag that is under way */
};

void sp_graph_area_set_cursor (SpGraphArea *self, guint node);
void sp_graph_area_reveal (SpGraphArea *self, guint node);

/* sp-graph-area-input.c */
void sp_graph_area_add_controllers (SpGraphArea *self);
gboolean
sp_graph_area_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip);
