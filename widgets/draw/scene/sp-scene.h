/* All that the picture of one document shows, apart from the zoom and the theme. After telling it what is
 * new, call sp_scene_update(): it then lists in `damage` the parts that need painting again. A scene lasts
 * while the document keeps its structure. */
#pragma once

#include "widgets/draw/scene/sp-damage.h"
#include "widgets/draw/scene/sp-load-map.h"
#include "widgets/draw/scene/sp-note.h"
#include "widgets/draw/scene/sp-task-shades.h"
#include "widgets/draw/scene/sp-tint.h"

/* A site shows this many tasks at most. */
#define SP_MAX_SLOTS 16

typedef enum
{
  SP_MARK_SELECTED = 1 << 0,
  SP_MARK_SUBJECT = 1 << 1, /* selected or under the pointer */
  SP_MARK_PEER = 1 << 2,    /* at an end of a lit route */
  SP_MARK_SENDER = 1 << 3,  /* of a multicast whose rectangle is shown */
  SP_MARK_WARNING = 1 << 4,
  SP_MARK_ERROR = 1 << 5,
} SpTaskMark;

typedef enum
{
  SP_LIT_INBOUND = 1 << 0,
  SP_LIT_OUTBOUND = 1 << 1,
} SpLight;

/* What the user is looking at. */
typedef struct
{
  const SpTaskId *selection;
  gsize n_selected;
  SpTaskId hovered; /* or SP_NO_TASK */
  SpFocus focus;
  gboolean dims_the_rest;
} SpAttention;

/* What is in the picture just now, for the legend. */
typedef enum
{
  SP_SHOWS_INBOUND = 1 << 0,
  SP_SHOWS_OUTBOUND = 1 << 1,
  SP_SHOWS_MULTICAST = 1 << 2,
  SP_SHOWS_MOVES = 1 << 3,
  SP_SHOWS_BOTTLENECK = 1 << 4,
  SP_SHOWS_BUSIEST = 1 << 5, /* in place of a bottleneck that is nowhere, such as latency */
  SP_SHOWS_COLLECTIVE = 1 << 6,
  SP_SHOWS_RING = 1 << 7,
  SP_SHOWS_LINE = 1 << 8,
  SP_SHOWS_REMARKS = 1 << 9,
  SP_SHOWS_CONSTRAINT = 1 << 10,
  SP_SHOWS_REGION = 1 << 11,
  SP_SHOWS_DISPATCH = 1 << 12,
  SP_SHOWS_NO_ROUTE = 1 << 13,
  SP_SHOWS_PART = 1 << 14, /* set by a picture that leaves out some of the machine */
} SpShows;

typedef struct
{
  SpDocument *document;
  SpDocument *baseline;   /* or NULL */
  SpPlacement *placement; /* the document's as of the last update: a copy, so that old routes can be found */
  SpGeometry *geometry;
  SpLoadMap *loads;
  SpTaskShades *shades;
  SpTint *tint;      /* or NULL */
  GArray *tray;      /* SpTaskId: the first of the tasks that are off the target */
  guint n_outside;   /* all of them */
  GArray *notes;     /* SpNote */
  guint8 *marks;     /* SpTaskMark, by task */
  guint8 *lights;    /* SpLight, by resource */
  gboolean is_dim;   /* whether what is not lit or marked is faded */
  const char *empty; /* why no link is coloured, or NULL */
  SpShows shows;
  SpDamage damage;

  /* Working state */
  SpAttention attention;
  GArray *selection;  /* SpTaskId: what `attention` points to */
  GArray *marked;     /* SpTaskId: those marked for attention */
  GArray *troubled;   /* SpTaskId: those marked for a problem */
  GArray *lit_runs;   /* SpRun */
  GArray *multicasts; /* guint32: the flows with several destinations, if there are few enough to show */
  SpRoute *route;
  GPtrArray *remarks; /* the document's, as of the last update; or NULL */
  GArray *remarked;   /* where their markers go; or NULL */
} SpScene;

SpScene *sp_scene_new (SpDocument *document, SpDocument *baseline, const SpOverlay *overlay);
void sp_scene_free (SpScene *self);

void sp_scene_set_overlay (SpScene *self, SpDocument *baseline, const SpOverlay *overlay);

/* In place of the overlay's loads, until that is set again. */
void sp_scene_set_moment (SpScene *self, const SpMoment *moment);

void sp_scene_set_attention (SpScene *self, const SpAttention *attention);

/* Two lists of SpProblems, such as those of the last step and those that a proposal adds. Either may be
 * NULL. */
void sp_scene_set_problems (SpScene *self, const GPtrArray *problems, const GPtrArray *more);

void sp_scene_add_drop (SpScene *self, const SpDrop *drop);
void sp_scene_clear_tint (SpScene *self);

/* Catches up with the document's sites and pins, and with the attention. */
void sp_scene_update (SpScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpScene, sp_scene_free)
