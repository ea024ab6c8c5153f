#pragma once

#include "model/include/sp-site.h"

/* A physical NoC coordinate. It never enters a placement. */
typedef struct
{
  guint16 x;
  guint16 y;
} SpRouter;

/* Keys order as sites do: by x, then y, then chip. */
static inline guint64
sp_site_key (SpSite site)
{
  return (guint64) site.x << 32 | (guint64) site.y << 16 | site.chip;
}

static inline gboolean
sp_site_equal (SpSite a, SpSite b)
{
  return a.x == b.x && a.y == b.y && a.chip == b.chip;
}

static inline gboolean
sp_router_equal (SpRouter a, SpRouter b)
{
  return a.x == b.x && a.y == b.y;
}

/* Logical x and y steps, ignoring the chip. */
static inline guint
sp_site_distance (SpSite a, SpSite b)
{
  return (guint) (ABS (a.x - b.x) + ABS (a.y - b.y));
}

/* Reads "x,y" or "x,y,chip". */
gboolean sp_site_parse (const char *text, SpSite *site, GError **error);

/* "3,1" on chip 0, otherwise "3,1,2": what sp_site_parse() reads. */
char *sp_site_to_string (SpSite site);

/* "3,1 on chip 0", translated. */
char *sp_site_describe (SpSite site);

static inline GArray *
sp_moves_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SpMove));
}

static inline void
sp_moves_add (GArray *moves, SpTaskId task, SpSite site)
{
  g_array_append_vals (moves, &(SpMove){ task, site }, 1);
}

static inline const SpMove *
sp_moves_get (const GArray *moves)
{
  return (const SpMove *) moves->data;
}
