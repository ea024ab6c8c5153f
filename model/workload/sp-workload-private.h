/* A workload is a draft until sp_workload_seal(). Its strings live in one chunk: give a struct only
 * strings from sp_workload_intern(). Every `extra` is unknown keys kept for the writer, or NULL. */
#pragma once

#include "model/base/sp-site-private.h"
#include "model/include/sp-workload.h"

typedef struct
{
  const char *name;
  const char *group; /* or NULL; interned, so equal groups are equal pointers */
  const char *extra;
  guint64 memory_bytes;
  guint64 compute_cycles;
} SpTask;

typedef enum
{
  SP_ENDPOINT_TASK,
  SP_ENDPOINT_MEMORY,
  SP_ENDPOINT_TILE,
} SpEndpointKind;

#define SP_ALL_BANKS G_MAXUINT32
#define SP_LOCAL_CHIP G_MAXUINT16

typedef struct
{
  guint32 index; /* the task, the bank or SP_ALL_BANKS, or the tile */
  SpChipId chip; /* of a memory or tile; SP_LOCAL_CHIP follows the flow's task */
  guint8 port;   /* a bank's port, or a tile's SpTileKind */
  guint8 kind;   /* SpEndpointKind */
} SpEndpoint;

/* A recorded transfer's way across one chip. */
typedef struct
{
  SpChipId chip;
  guint8 noc;
  SpRouter exit; /* the port that it left by; unused on the last chip */
} SpLeg;

/* Recorded streams are cut into this many slices of their program order, and loads are kept for each. */
#define SP_N_SLICES 4

/* What only some flows have. */
typedef struct
{
  const char *label;  /* what the data is, or NULL */
  const char *stream; /* which of the issuing task's processors made the calls, or NULL; interned */
  const char *extra;
  gboolean is_ordered; /* whether the next three were recorded */
  guint32 batch;       /* barriers before it in its stream, not counting empty batches */
  guint32 first_call;  /* its messages lie evenly between these two of its stream's calls */
  guint32 last_call;
  guint32 first_leg; /* into SpWorkload.legs; they hold while the flow's ends stay on their chips */
  guint32 n_legs;
} SpFlowDetail;

typedef struct
{
  SpEndpoint from;
  guint32 first_destination; /* into SpWorkload.destinations */
  guint32 n_destinations;    /* several are all tasks, and distinct */
  guint64 bytes;
  guint64 messages;
  guint32 detail; /* into SpWorkload.details; entry 0 is empty */
  guint32 phase;
  guint8 noc;
  guint8 recorded_on_chip; /* crossing chips raises NeedsFabric */
  guint8 is_read;          /* its first destination issues it, though the source is a task */
} SpFlow;

/* A span of SpWorkload.members. */
typedef struct
{
  guint32 first;
  guint32 count;
} SpMembers;

typedef struct
{
  const char *name; /* or NULL */
  const char *extra;
  SpMembers members; /* distinct */
  guint64 bytes;
} SpCollective;

typedef enum
{
  SP_SHARING_NONE,
  SP_SHARING_PER_CORE_BLOCK,
  SP_SHARING_MULTICAST,
} SpSharing;

#define SP_N_SHARINGS 3

typedef struct
{
  const char *name; /* or NULL */
  const char *extra;
  guint64 mt;
  guint64 nt;
  guint64 kt;
  guint64 tile_bytes;
  guint grid_x;
  guint grid_y;
  SpMembers tasks; /* row by row */
  SpSharing sharing;
} SpMatmul;

typedef enum
{
  /* The tasks fill a one-wide line on chip 0, with the first at its low end. */
  SP_RULE_LINE,
  /* Every chip that holds any task holds one of these, unless there is only one such chip. */
  SP_RULE_SPANS_CHIPS,
  /* The tasks are on the rule's chip. Only ever a warning. */
  SP_RULE_ON_CHIP,
  /* All tasks of the workload share one chip, because these store data that no all-reduce joins. */
  SP_RULE_ONE_CHIP,
} SpRuleKind;

/* A file format's rule, in a form that a drag and the placer can check. */
typedef struct
{
  SpRuleKind kind;
  const char *name; /* what the rule is about, for messages */
  SpMembers tasks;
  SpChipId chip;
} SpRule;

/* For each task, the flows, collectives or rules that name it, each once. */
typedef struct
{
  guint32 *starts; /* n_tasks + 1 */
  guint32 *items;
} SpTaskIndex;

struct _SpWorkload
{
  /* Stated */
  GArray *tasks;            /* SpTask */
  GArray *flows;            /* SpFlow; sealing appends those of the matmuls */
  GArray *destinations;     /* SpEndpoint */
  GArray *details;          /* SpFlowDetail */
  GArray *legs;             /* SpLeg */
  GArray *members;          /* SpTaskId */
  GArray *collectives;      /* SpCollective */
  GArray *matmuls;          /* SpMatmul */
  GArray *rules;            /* SpRule */
  gboolean traffic_unknown; /* the file says nothing of traffic, so a cost of zero would mislead */
  GStringChunk *strings;
  GHashTable *task_by_name;

  /* Derived */
  gboolean sealed;
  guint n_stated_flows;
  GArray *phases; /* guint32: the phase numbers in use, ascending; never empty */
  guint64 bytes;
  guint64 memory_bytes; /* of the flows that name a memory */
  guint64 operand_tiles;
  SpTaskIndex flows_of;
  SpTaskIndex collectives_of;
  SpTaskIndex rules_of;
};

/* NULL stays NULL. */
const char *sp_workload_intern (SpWorkload *draft, const char *text);

/* Appends a copy of @flow with these destinations, less repeats. @detail may be NULL. */
void sp_workload_append_flow (SpWorkload *draft,
                              const SpFlow *flow,
                              const SpEndpoint *to,
                              gsize n_to,
                              const SpFlowDetail *detail);

SpMembers sp_workload_append_members (SpWorkload *draft, const SpTaskId *tasks, gsize n_tasks);

/* Errors name the item at fault, as in "flows[3]: ...". Sealing twice is harmless. */
gboolean sp_workload_seal (SpWorkload *draft, GError **error);

/* The position of a phase number in SpWorkload.phases. */
guint sp_workload_phase_index (const SpWorkload *self, guint32 phase);

/* The task that makes the flow's calls, or SP_NO_TASK between two fixed tiles. */
SpTaskId sp_workload_get_issuer (const SpWorkload *self, const SpFlow *flow);

/* A task's name, "memory 2 on chip 1", "Ethernet 8" and so on. */
char *sp_workload_describe_endpoint (const SpWorkload *self, SpEndpoint endpoint);

/* "a → b, c, and 5 more" */
char *sp_workload_describe_flow (const SpWorkload *self, const SpFlow *flow);

static inline SpEndpoint
sp_endpoint_task (SpTaskId task)
{
  return (SpEndpoint){ .kind = SP_ENDPOINT_TASK, .index = task };
}

static inline SpEndpoint
sp_endpoint_memory (guint32 bank, guint8 port, SpChipId chip)
{
  return (SpEndpoint){ .kind = SP_ENDPOINT_MEMORY, .index = bank, .port = port, .chip = chip };
}

static inline SpTask *
sp_workload_task (const SpWorkload *self, SpTaskId task)
{
  return &g_array_index (self->tasks, SpTask, task);
}

static inline const SpFlow *
sp_workload_flow (const SpWorkload *self, guint flow)
{
  return &g_array_index (self->flows, SpFlow, flow);
}

static inline const SpEndpoint *
sp_workload_destinations (const SpWorkload *self, const SpFlow *flow)
{
  return &g_array_index (self->destinations, SpEndpoint, flow->first_destination);
}

static inline const SpFlowDetail *
sp_workload_detail (const SpWorkload *self, const SpFlow *flow)
{
  return &g_array_index (self->details, SpFlowDetail, flow->detail);
}

static inline const SpTaskId *
sp_workload_members (const SpWorkload *self, SpMembers members)
{
  return &g_array_index (self->members, SpTaskId, members.first);
}

static inline const guint32 *
sp_task_index_get (const SpTaskIndex *index, SpTaskId task, guint *n_items)
{
  *n_items = index->starts[task + 1] - index->starts[task];
  return index->items + index->starts[task];
}
