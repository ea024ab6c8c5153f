#pragma once

#include "widgets/draw/paint/sp-pen.h"

/* In the light theme, with text at its usual size. */
static inline SpPen *
sp_test_pen_new (void)
{
  SpTheme theme;

  sp_theme_init (&theme, FALSE, FALSE, 1);
  return sp_pen_new (&theme, NULL);
}
