/* Points and rectangles. Unless a comment says pixels, the unit is the distance between two routers. */
#pragma once

#include <glib.h>

typedef struct
{
  double x;
  double y;
} SpPoint;

typedef struct
{
  double x0;
  double y0;
  double x1;
  double y1;
} SpBox;

static inline SpBox
sp_box_between (SpPoint a, SpPoint b)
{
  return (SpBox){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

static inline SpBox
sp_box_around (SpPoint centre, double reach)
{
  return (SpBox){ centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach };
}

static inline SpBox
sp_box_grow (SpBox box, double margin)
{
  return (SpBox){ box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin };
}

static inline SpBox
sp_box_scale (SpBox box, double factor)
{
  return (SpBox){ box.x0 * factor, box.y0 * factor, box.x1 * factor, box.y1 * factor };
}

static inline SpBox
sp_box_shift (SpBox box, double dx, double dy)
{
  return (SpBox){ box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy };
}

static inline SpBox
sp_box_union (SpBox a, SpBox b)
{
  return (SpBox){ MIN (a.x0, b.x0), MIN (a.y0, b.y0), MAX (a.x1, b.x1), MAX (a.y1, b.y1) };
}

/* Of two boxes that meet. */
static inline SpBox
sp_box_intersect (SpBox a, SpBox b)
{
  return (SpBox){ MAX (a.x0, b.x0), MAX (a.y0, b.y0), MIN (a.x1, b.x1), MIN (a.y1, b.y1) };
}

static inline gboolean
sp_box_meets (SpBox a, SpBox b)
{
  return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}

static inline gboolean
sp_box_contains (SpBox box, SpPoint point)
{
  return point.x >= box.x0 && point.x < box.x1 && point.y >= box.y0 && point.y < box.y1;
}

static inline gboolean
sp_box_encloses (SpBox box, SpBox inner)
{
  return inner.x0 >= box.x0 && inner.x1 <= box.x1 && inner.y0 >= box.y0 && inner.y1 <= box.y1;
}

static inline SpPoint
sp_box_centre (SpBox box)
{
  return (SpPoint){ (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2 };
}

static inline double
sp_box_width (SpBox box)
{
  return box.x1 - box.x0;
}

static inline double
sp_box_height (SpBox box)
{
  return box.y1 - box.y0;
}
