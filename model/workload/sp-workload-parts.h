/* The parts that a workload is made of. Every `extra` is unknown keys kept for the writer, or NULL. */
#pragma once

#include "model/base/sp-site-private.h"
#include "model/include/sp-workload.h"

typedef enum
{
  SP_SCHEDULE_CONCURRENT, /* within a phase everything runs at once */
  SP_SCHEDULE_DATAFLOW,   /* a step waits for its inputs */
} SpScheduleKind;

typedef enum
{
  SP_COLLECTIVE_STAGE, /* the all-reduce of version 1: a latency on each chip, and a ring between them */
  SP_COLLECTIVE_ALL_REDUCE,
  SP_COLLECTIVE_ALL_GATHER,
  SP_COLLECTIVE_REDUCE_SCATTER,
  SP_COLLECTIVE_ALL_TO_ALL,
  SP_COLLECTIVE_BROADCAST,
} SpCollectiveKind;

#define SP_N_COLLECTIVE_KINDS 6

typedef enum
{
  SP_BY_QUICKER,
  SP_BY_RING,
  SP_BY_LINE,
} SpCollectiveTopology;

#define SP_N_COLLECTIVE_TOPOLOGIES 3

/* The spellings that files use. The first kind and the first topology have none. */
extern const char *const sp_schedule_names[2];
extern const char *const sp_collective_kind_names[SP_N_COLLECTIVE_KINDS];
extern const char *const sp_collective_topology_names[SP_N_COLLECTIVE_TOPOLOGIES];

/* What a file says of a phase, which need not be in use. */
typedef struct
{
  const char *name; /* or NULL */
  const char *extra;
  guint32 phase;
  guint32 repeats;    /* how many times it runs in a pass */
  guint32 operations; /* that are launched each time */
  gboolean is_host;   /* the host samples the tokens in it */
} SpPhaseNote;

/* What makes a pass one step of a language model. All is 0 in any other workload. */
typedef struct
{
  const char *extra;
  guint64 users; /* each gets one token */
  guint64 vocabulary;
  guint64 weight_bytes; /* these two are in the DRAM of each chip */
  guint64 cache_bytes;
  gboolean has_experts;
} SpDecode;

/* Of the operands of a product, from the widest. */
typedef enum
{
  SP_NUMBERS_BF16,
  SP_NUMBERS_BFP8,
  SP_NUMBERS_BFP4,
} SpNumbers;

#define SP_N_NUMBERS 3

/* Ends with NULL. */
extern const char *const sp_numbers_names[SP_N_NUMBERS + 1];

typedef struct
{
  const char *name; /* or NULL; interned */
  const char *extra;
  guint64 compute_cycles;
  guint32 phase;

  /* Work whose time depends on the target; see sp_time_step() */
  SpNumbers format;
  guint64 flops;
  guint64 positions; /* of a context, that its attention goes through one after another */
} SpTaskStep;

static inline gboolean
sp_task_step_computes (SpTaskStep self)
{
  return self.compute_cycles > 0 || self.flops > 0 || self.positions > 0;
}

/* A step of whichever task it is asked of. With neither field it is the default. */
typedef struct
{
  const char *name; /* interned */
  guint32 ordinal;  /* counted from 1 */
} SpStepChoice;

/* The steps that give and take the data of a flow or a collective. */
typedef struct
{
  SpStepChoice from;
  SpStepChoice to;
} SpHandover;

static inline gboolean
sp_step_choice_is_stated (SpStepChoice self)
{
  return self.name != NULL || self.ordinal > 0;
}

static inline gboolean
sp_handover_is_stated (const SpHandover *self)
{
  return sp_step_choice_is_stated (self->from) || sp_step_choice_is_stated (self->to);
}

/* What the rules of a task's group remember of it. The workload's first placement fills in what is missing.
 */
typedef struct
{
  const char *group; /* the rest counts only while the task is in this one */
  gboolean has_chip;
  SpChipId chip;
  guint16 width; /* of its fixed rectangle, or 0 */
  guint16 height;
} SpHome;

typedef struct
{
  const char *name;
  const char *title; /* what it does, to show in place of a name that says nothing; or NULL */
  const char *group; /* or NULL; interned, so equal groups are equal pointers */
  const char *extra;
  guint64 memory_bytes;
  guint64 compute_cycles; /* this and the next are its one step, if it lists none */
  guint32 phase;
  guint32 first_step; /* into SpWorkloadDraft.steps */
  guint32 n_steps;
  SpHome home;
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

/* A stretch of a recorded transfer's way on one chip. A flow's legs are a way to each chip that it reaches,
 * one after another, and each from the sender. */
typedef struct
{
  SpChipId chip;
  guint8 noc;
  guint8 is_last : 1;   /* of its way */
  guint8 is_shared : 1; /* another flow carries the same packet here, and this one loads nothing */
  SpRouter exit;        /* the port that it left by, or a multiplexer if the next leg is on this chip too */
} SpLeg;

static inline gboolean
sp_leg_equal (const SpLeg *a, const SpLeg *b)
{
  return a->chip == b->chip && a->noc == b->noc && a->is_last == b->is_last && a->is_shared == b->is_shared
         && sp_router_equal (a->exit, b->exit);
}

/* Recorded streams are cut into this many slices of their program order, and loads are kept for each. */
#define SP_N_SLICES 4

/* What only some flows have. */
typedef struct
{
  const char *label;  /* what the data is, or NULL */
  const char *stream; /* which of the issuing task's processors made the calls, or NULL; interned */
  const char *extra;
  SpHandover steps;
  gboolean is_ordered; /* whether the next three were recorded */
  guint32 batch;       /* barriers before it in its stream, not counting empty batches */
  guint32 first_call;  /* its messages lie evenly between these two of its stream's calls */
  guint32 last_call;
  guint32 first_leg; /* into SpWorkloadDraft.legs; they hold while the flow's ends stay on their chips */
  guint32 n_legs;
} SpFlowDetail;

typedef struct
{
  SpEndpoint from;
  guint32 first_destination; /* into SpWorkloadDraft.destinations */
  guint32 n_destinations;    /* several are all tasks, and distinct */
  guint64 bytes;
  guint64 messages;
  guint32 detail; /* into SpWorkloadDraft.details; entry 0 is empty */
  guint32 phase;
  guint8 noc;
  guint8 recorded_on_chip; /* crossing chips raises NeedsFabric */
  guint8 is_read;          /* its first destination issues it, though the source is a task */
  guint8 is_linked;        /* a multicast that keeps its path from one message to the next */
  guint8 is_carried;       /* it feeds the next iteration */
  guint16 links;           /* the parallel cables that share it; 0 is as 1 */
} SpFlow;

/* When a processor made the calls between two barriers, in cycles from the start of a trace. */
typedef struct
{
  const char *stream; /* as for a flow */
  SpTaskId task;
  guint64 n_calls;
  guint64 n_batches; /* that it stands for: those of a long stream are merged */
  guint64 first_call;
  guint64 last_call;
  guint64 end; /* of its barrier, or else its last call */
} SpBatch;

/* A span of SpWorkloadDraft.members. */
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
  SpCollectiveKind kind;
  SpCollectiveTopology topology;
  guint16 links; /* as for a flow */
  guint32 phase;
  SpHandover steps;
} SpCollective;

typedef enum
{
  SP_SHARING_NONE,
  SP_SHARING_PER_CORE_BLOCK,
  SP_SHARING_MULTICAST,
  SP_SHARING_FORWARD, /* from neighbour to neighbour */
} SpSharing;

#define SP_N_SHARINGS 4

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
  SP_RULE_RECTANGLE,
  SP_RULE_REGION,
  SP_RULE_ONE_CHIP,
  SP_RULE_STAY_ON_CHIP,
  SP_RULE_SAME_ON_EVERY_CHIP,
} SpRuleKind;

#define SP_N_RULE_KINDS 5

/* The spellings that files use, and then NULL. */
extern const char *const sp_rule_kind_names[SP_N_RULE_KINDS + 1];

/* An entry of a document's "constraints". Sealing makes an SpConstraint of it for each group that it binds.
 */
typedef struct
{
  SpRuleKind kind;
  const char *group; /* interned; NULL for every group */
  const char *extra;
  gboolean is_implied; /* by a recording: it binds the placer, and only warns a person */

  gboolean
      is_fixed; /* a rectangle keeps its size: this one or, if that is 0, the one in each task's SpHome */
  guint16 width;
  guint16 height;

  SpSite start; /* a region's corners, both included; their chips mean nothing */
  SpSite end;
  SpMembers chips; /* a span of SpWorkloadDraft.rule_chips; with none, a region is on every chip */
} SpRule;

typedef struct _SpConstraintClass SpConstraintClass;

/* A rule on where some tasks may be; see constraints/sp-constraint.h. */
typedef struct
{
  const SpConstraintClass *klass; /* NULL if it has a rule: use sp_constraint_get_class() */
  const char *name;               /* what it is about, for messages; the group, if it has a rule */
  SpMembers tasks;
  SpChipId chip;
  guint limit;        /* for a class that counts something */
  const SpRule *rule; /* that sealing made it from, or NULL */
} SpConstraint;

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

static inline gboolean
sp_endpoint_is_interleaved (SpEndpoint endpoint)
{
  return endpoint.kind == SP_ENDPOINT_MEMORY && endpoint.index == SP_ALL_BANKS;
}
