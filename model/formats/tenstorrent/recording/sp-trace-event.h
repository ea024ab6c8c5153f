/* One element of a trace's array, in any of the layouts that the profiler has written. */
#pragma once

#include "model/formats/tenstorrent/recording/sp-recording.h"
#include "model/io/sp-json-reader.h"

typedef enum
{
  SP_EVENT_MARKER, /* the start or end of a profiler zone */
  SP_EVENT_TRANSFER,
  SP_EVENT_MULTICAST,
  SP_EVENT_SET_STATE,
  SP_EVENT_WITH_STATE,
  SP_EVENT_FABRIC_WRITE,
  SP_EVENT_FABRIC_SIGNAL,
  SP_EVENT_BARRIER,
  SP_EVENT_SET_ID,     /* of the transaction that the next transfers belong to */
  SP_EVENT_ID_BARRIER, /* waits for one transaction, and does not say which */
  SP_EVENT_NO_DATA,
  SP_EVENT_SEMAPHORE,
  SP_EVENT_UNKNOWN,
} SpEventKind;

/* Which of a processor's command queues an event uses, or a barrier waits for. */
typedef enum
{
  SP_QUEUE_READ,
  SP_QUEUE_WRITE,
  SP_QUEUE_TAGGED_WRITE,
  SP_QUEUE_ALL,
} SpQueue;

#define SP_NO_NOC G_MAXUINT8

/* What a trace writes as -1, or leaves out. */
#define SP_NO_COORDINATE G_MAXUINT16

typedef struct
{
  SpRouter tile;
  guint64 bytes;
} SpPayload;

/* A fabric packet's way across one chip. */
typedef struct
{
  SpChipId chip;
  guint8 noc;
  SpRouter start;
  SpRouter end;
  int parent;                    /* the segment before, or -1 */
  gboolean delivers;             /* the payloads are written on this chip */
  gboolean may_misplace_arrival; /* it is in the layout whose first arrival tt-npe can get wrong */
} SpSegment;

/* A packet's route on a 2D fabric. */
typedef struct
{
  guint north_south;
  guint east;
  guint west;
  gboolean is_multicast;
} SpMeshHops;

typedef struct
{
  SpEventKind kind;
  SpQueue queue;
  const char *type; /* both interned */
  const char *processor;
  SpChipId chip;
  SpChipId remote_chip;
  SpRouter core;
  SpPayload remote;
  SpRouter corners[2]; /* of a multicast, in the order that the data meets them */
  guint8 noc;
  gint64 timestamp; /* or -1 */
  gboolean has_size;
  SpProfilerAge age; /* as a marker betrays it */

  /* Fabric events */
  GArray *payloads; /* SpPayload; never empty. A size that was written below 0 is 0. */
  GArray *path;     /* SpSegment; empty if it was not recorded */
  int channel;      /* or -1 */
  guint first_hop;  /* cables crossed to the first chip that is written to, or 0 */
  guint n_receivers;
  gboolean is_on_mesh; /* whether the next takes the place of those two */
  SpMeshHops mesh;
  SpRouter multiplexer; /* or SP_NO_ROUTER */
  guint8 multiplexer_noc;
  guint64 packet_bytes;  /* as the profiler stated it for all payloads together */
  guint8 forwarding_noc; /* of the chips after the first, where there is no path */

  /* Kept from one event to the next */
  GHashTable *names;
} SpTraceEvent;

void sp_trace_event_init (SpTraceEvent *self);
void sp_trace_event_clear (SpTraceEvent *self);

/* Replaces @self with the object that comes next. FALSE once @json has failed. */
gboolean sp_trace_event_read (SpTraceEvent *self, SpJsonReader *json);

/* The values that traces, topologies and workloads share. */
guint16 sp_trace_read_coordinate (SpJsonReader *json);
SpChipId sp_trace_read_chip (SpJsonReader *json);
guint8 sp_trace_read_noc (SpJsonReader *json);

static inline gboolean
sp_router_is_stated (SpRouter router)
{
  return router.x != SP_NO_COORDINATE && router.y != SP_NO_COORDINATE;
}

#define SP_NO_ROUTER ((SpRouter){ SP_NO_COORDINATE, SP_NO_COORDINATE })
