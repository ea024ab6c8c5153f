/* What the picture shows on top of the machine. */
#pragma once

#include "model/cost/sp-evaluator.h"

#define SP_ALL_NOCS G_MAXUINT

typedef enum
{
  SP_LINK_COLOURS_UTILISATION,
  SP_LINK_COLOURS_BYTES,
} SpLinkColours;

typedef enum
{
  SP_TASK_COLOURS_GROUP,
  SP_TASK_COLOURS_MEMORY,
  SP_TASK_COLOURS_TRAFFIC,
} SpTaskColours;

typedef struct
{
  SpLinkColours link_colours;
  SpTaskColours task_colours;
  guint phase; /* or SP_ALL_PHASES */
  guint noc;   /* or SP_ALL_NOCS */
  SpTraffic traffic;
} SpOverlay;

#define SP_OVERLAY_DEFAULT                                                                                   \
  ((SpOverlay){ .phase = SP_ALL_PHASES, .noc = SP_ALL_NOCS, .traffic = SP_TRAFFIC_ALL })

typedef enum
{
  SP_FOCUS_NONE,
  SP_FOCUS_FLOW,
  SP_FOCUS_COLLECTIVE,
  SP_FOCUS_RESOURCE,
} SpFocusKind;

/* The one thing besides tasks that is selected. */
typedef struct
{
  SpFocusKind kind;
  guint32 index;
} SpFocus;
