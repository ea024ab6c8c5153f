/* The cables between the chips of a recording, and the ways that its packets took through them. */
#pragma once

#include "model/formats/tenstorrent/descriptors/sp-architecture.h"
#include "model/formats/tenstorrent/recording/sp-recording.h"
#include "model/formats/tenstorrent/recording/sp-trace-event.h"

typedef struct
{
  SpTarget *target;  /* the one that was asked for */
  GArray *cables;    /* SpChipLink, in the order first seen */
  GArray *positions; /* SpChipPosition by chip, or empty */

  /* Private */
  GHashTable *far_ends; /* both from one SpCableEnd to another, packed */
  GHashTable *forwards;
  GHashTable *ways;
  gboolean lacks_cable; /* a packet took a cable that the target does not have */
} SpFabric;

/* @target may be NULL. */
SpFabric *sp_fabric_new (SpTarget *target);
void sp_fabric_free (SpFabric *self);

/* FALSE if the ends are on one chip, or one of them already has another cable. */
gboolean sp_fabric_add_cable (SpFabric *self, SpCableEnd near, SpCableEnd far);

/* What arrives at one of these ports of a chip, and must go on, leaves by the other. */
void sp_fabric_add_forwarding (SpFabric *self, SpCableEnd first, SpCableEnd second);

/* Reads the topology.json in @folder, if there is one. Errors name it. */
gboolean sp_fabric_read_topology (SpFabric *self, GFile *folder, GCancellable *cancellable, GError **error);

/* The Ethernet tile by which a fabric event's packet leaves its chip. */
gboolean sp_fabric_find_exit (const SpFabric *self, const SpTraceEvent *event, SpRouter *exit);

/* Fills @ways with an array of SpLeg for each chip that the packet is written to; @self owns them. FALSE if
 * neither the event nor the topology tells the way. */
gboolean sp_fabric_find_ways (SpFabric *self, const SpTraceEvent *event, GPtrArray *ways);

/* The document of @recording, on the target if that has its chips and cables, and otherwise on a machine made
 * of such chips and the cables known here. */
SpDocument *sp_fabric_make_document (const SpFabric *self, SpRecording *recording, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpFabric, sp_fabric_free)
