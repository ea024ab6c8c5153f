/* Fits a task's name into a small box. Lines break between words only, and no ellipsis takes up room. What
 * does not fit gives up letters before numbers: "L0 softmax 12", "L0 soft 12", "L0 s12", "s12", "12". */
#pragma once

#include "widgets/draw/paint/sp-pen.h"

/* What to write in a box of @room pixels, or NULL if nothing fits. @style comes with the size that is wanted,
 * and leaves with the size, width and lines to use. */
char *sp_label_fit (SpPen *pen, const char *name, SpPoint room, double smallest_size, SpTextStyle *style);
