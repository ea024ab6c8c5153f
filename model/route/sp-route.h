/* What one flow or collective loads. The evaluator, the checks, the tables and the canvas all route
 * through here. Reuse one SpRoute: it allocates only when it must grow. */
#pragma once

#include "model/placement/sp-placement.h"
#include "model/route/sp-fault.h"
#include "model/target/sp-resources.h"

/* `bytes` on each of `count` adjacent resources of one kind. A resource may be in several runs. */
typedef struct
{
  guint32 first;
  guint32 count;
  guint64 bytes;
  guint64 wire; /* what keeps each busy, in bytes at its rate: the data, and any overheads */
} SpRun;

/* How a flow is cut up. */
typedef struct
{
  guint64 messages;
  guint64 packets_per_message;
  gboolean is_linked;
  guint64 message_bytes;
} SpFraming;

typedef struct _SpCrossings SpCrossings;

typedef enum
{
  SP_TRAFFIC_UNICAST = 1 << 0, /* between tasks or tiles of one chip */
  SP_TRAFFIC_MULTICAST = 1 << 1,
  SP_TRAFFIC_MEMORY = 1 << 2,
  SP_TRAFFIC_CHIP_TO_CHIP = 1 << 3,
  SP_TRAFFIC_COLLECTIVE = 1 << 4,
  SP_TRAFFIC_ALL = (1 << 5) - 1,
} SpTraffic;

typedef struct
{
  SpRun *runs;
  guint n_runs;
  guint64 byte_hops;
  guint64 chip_link_bytes;
  guint64 relayed_memory_bytes; /* under GlobalMemory transport */
  guint collective_hops;
  guint hops;        /* links and cables on the longest way */
  double latency;    /* cycles, of the slowest way or of the whole collective */
  guint faults;      /* 1 << SpFault */
  SpTraffic traffic; /* every kind that applies */

  /* Working space */
  gboolean has_idle_runs;
  SpFraming framing;
  double wait; /* cycles that every way takes besides */
  guint runs_capacity;
  guint n_merged; /* the runs that were left by the last merge */
  GArray *sites;
  SpCrossings *crossings; /* or NULL until a chip is left */
} SpRoute;

SpRoute *sp_route_new (void);

/* For a time estimate: its routes also have runs with no bytes, for replies and for ports that are held. */
SpRoute *sp_route_new_timed (void);
void sp_route_free (SpRoute *self);

/* Each replaces what @self held. */
void sp_route_flow (SpRoute *self, const SpPlacement *placement, const SpFlow *flow);
void sp_route_collective (SpRoute *self, const SpPlacement *placement, const SpCollective *collective);

/* The bytes that the route puts on @resource. */
guint64 sp_route_get_load (const SpRoute *self, guint32 resource);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRoute, sp_route_free)
