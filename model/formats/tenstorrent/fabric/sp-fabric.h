/* The machine that made a recording, and the ways that its packets took between the chips. */
#pragma once

#include "model/formats/tenstorrent/fabric/sp-cables.h"
#include "model/formats/tenstorrent/recording/sp-trace-event.h"

/* Opposite directions differ in the lowest bit. */
typedef enum
{
  SP_HEADING_NORTH,
  SP_HEADING_SOUTH,
  SP_HEADING_EAST,
  SP_HEADING_WEST,
  SP_N_HEADINGS
} SpHeading;

/* What a topology says of one Ethernet tile. Each router is SP_NO_ROUTER where there is none. */
typedef struct
{
  SpRouter onward;               /* where a packet leaves that arrives here and must go on along a line */
  SpHeading direction;           /* the way that it faces, or SP_N_HEADINGS */
  SpRouter plane[SP_N_HEADINGS]; /* its chip's tiles on the same routing plane */
} SpFabricPort;

typedef struct
{
  SpTarget *target; /* the one that was asked for, or else a chip of the kind that the files name */
  gboolean is_chosen;
  const SpArchitecture *architecture; /* if the files name one */
  SpCables *cables;
  GArray *positions; /* SpChipPosition by chip, or empty */
  GArray *channels;  /* SpRouter by channel, or empty if the target numbers them */

  /* Private */
  GHashTable *ports; /* from a packed SpCableEnd to its SpFabricPort */
  GHashTable *ways;
} SpFabric;

/* @target may be NULL. */
SpFabric *sp_fabric_new (SpTarget *target);
void sp_fabric_free (SpFabric *self);

/* The files name the kind of chip. Call it before anything is looked up on the target. */
void sp_fabric_set_architecture (SpFabric *self, const SpArchitecture *architecture);

gboolean sp_fabric_find_channel (const SpFabric *self, guint channel, SpRouter *tile);

/* Made if there is none yet. */
SpFabricPort *sp_fabric_get_port (SpFabric *self, SpCableEnd end);

/* Reads the topology.json in @folder, if there is one. Errors name it. */
gboolean sp_fabric_read_topology (SpFabric *self, GFile *folder, GCancellable *cancellable, GError **error);

/* The tile that a fabric event's core hands its packet to: a multiplexer, or an Ethernet tile. */
gboolean sp_fabric_find_entrance (const SpFabric *self, const SpTraceEvent *event, SpRouter *tile);

/* The SpLegs of a way to each chip that the packet is written to; @self owns them, and equal ways are equal
 * pointers. NULL if neither the event nor the topology tells the way. */
const GArray *sp_fabric_find_ways (SpFabric *self, const SpTraceEvent *event);

/* The document of @recording, on the target if that has its chips and cables, and otherwise on a machine made
 * of such chips and the cables known here. */
SpDocument *sp_fabric_make_document (SpFabric *self, SpRecording *recording, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpFabric, sp_fabric_free)
