/* Says what the colours and signs of a scene mean, most important first. */
#pragma once

#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/scene/sp-scene.h"

typedef struct _SpLegend SpLegend;

/* Flows into rows of at most @width pixels. What does not fit in @max_rows is left out. */
SpLegend *sp_legend_new (SpPen *pen, const SpScene *scene, double width, guint max_rows);
void sp_legend_free (SpLegend *self);

/* Whether the two would be painted alike. */
gboolean sp_legend_equal (const SpLegend *a, const SpLegend *b);

double sp_legend_get_row_height (const SpPen *pen);
SpPoint sp_legend_get_size (const SpLegend *self);
void sp_legend_paint (const SpLegend *self, SpPen *pen, SpPoint corner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpLegend, sp_legend_free)
