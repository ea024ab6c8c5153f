/* How strongly each link, port, bank and cable is drawn under an overlay. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/timeline/sp-moment.h"
#include "widgets/draw/scene/sp-overlay.h"
#include "widgets/draw/scene/sp-theme.h"

typedef enum
{
  SP_MEASURE_UTILISATION,
  SP_MEASURE_BYTES,
  SP_MEASURE_CHANGE, /* in bytes, from a baseline */
} SpMeasure;

typedef struct
{
  SpDocument *document;
  const SpTarget *target;
  SpOverlay overlay;
  SpMeasure measure;
  const guint64 *bytes; /* by resource */
  guint64 *filtered;    /* what `bytes` points to if some kinds of traffic are left out; otherwise NULL */
  guint64 *baseline;    /* or NULL */
  guint64 *repeated;    /* the loads of a pass whose phases repeat, or NULL */
  double top;           /* the end of the scale: a share of the time, or bytes */
  double full;          /* what reaches the top: busy cycles, or bytes */
  double link_level_per_byte;
  gboolean is_of_moment;
  double moment; /* in cycles */
} SpLoadMap;

/* The map lasts while the document keeps its structure. @baseline may be NULL, and is ignored if its
 * machine is too different to compare. */
SpLoadMap *sp_load_map_new (SpDocument *document, SpDocument *baseline, const SpOverlay *overlay);
void sp_load_map_free (SpLoadMap *self);

/* From now on it shows @moment, of any phase and kind of traffic. Make a new map after a move. */
void sp_load_map_show_moment (SpLoadMap *self, const SpMoment *moment);

/* Whether the overlay shows a route of this phase number. */
gboolean sp_load_map_shows (const SpLoadMap *self, const SpRoute *route, guint32 phase);

/* Tells the map that a route that it shows has come or gone. */
void sp_load_map_count (SpLoadMap *self, const SpRoute *route, gboolean has_come);

/* Follows the document after moves. TRUE if the scale changed, and so every colour. */
gboolean sp_load_map_rescale (SpLoadMap *self);

/* From 0, for nothing to show, to 1; a change is from -1. */
double sp_load_map_get_level (const SpLoadMap *self, guint32 resource);

/* Why no link is coloured, as a sentence, or NULL if one is. */
const char *sp_load_map_explain_emptiness (const SpLoadMap *self);

static inline gboolean
sp_load_map_shows_noc (const SpLoadMap *self, guint noc)
{
  return self->overlay.noc == SP_ALL_NOCS || self->overlay.noc == noc;
}

/* On a dual torus, each direction belongs to one NoC. */
static inline gboolean
sp_load_map_shows_direction (const SpLoadMap *self, SpDirection direction)
{
  return sp_load_map_shows_noc (self, direction == SP_WEST || direction == SP_NORTH);
}

/* The same as sp_load_map_get_level(), for an on-chip link whose direction is shown, and quicker. */
static inline double
sp_load_map_get_link_level (const SpLoadMap *self, guint32 link)
{
  /* Signed, since converting an unsigned number is slow. */
  double bytes = (double) (gint64) (self->bytes[link] & G_MAXINT64);

  if (self->baseline != NULL)
    bytes -= (double) (gint64) (self->baseline[link] & G_MAXINT64);

  return bytes * self->link_level_per_byte;
}

static inline SpRamp
sp_load_map_get_ramp (const SpLoadMap *self)
{
  return self->measure == SP_MEASURE_CHANGE ? SP_RAMP_CHANGE : SP_RAMP_LOAD;
}
