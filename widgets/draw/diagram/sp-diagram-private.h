/* Shared by the files that lay out and paint a diagram. */
#pragma once

#include "widgets/draw/diagram/sp-diagram-layout.h"

#define SP_NODE_PADDING 6

typedef enum
{
  SP_WORDS_TITLE,
  SP_WORDS_DETAIL,
  SP_WORDS_BYTES,
} SpDiagramWords;

SpTextStyle sp_diagram_get_style (const SpPen *pen, SpDiagramWords words);

/* Moves the boxes of the nodes and of the labels, which have their sizes, and fills in the rest. */
gboolean sp_diagram_arrange (SpDiagramLayout *self, gboolean is_across, GError **error);
