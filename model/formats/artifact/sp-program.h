/* What is kept of an artifact: its bytes, and the parts of the program that are costed, checked or shown.
 * The rest stays in the bytes. A program is immutable once sp_program_read() has returned it.
 *
 * An id is an index into the array of its kind. Strings belong to the program. The names of variants, such
 * as a stage's kind, are kept as the file spells them, since the compiler keeps gaining new ones. */
#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"
#include "model/placement/sp-placement.h"

#define SP_NO_ID G_MAXUINT32
#define SP_MAX_ARTIFACT_BYTES (G_MAXUINT32 - 1)
#define SP_MAX_ARTIFACT_LIST 2000000  /* the entries of one list */
#define SP_MAX_ARTIFACT_SITES 8000000 /* the places where a site is written */

/* An index into SpProgram.mentions, or SP_NO_ID where the file has null. */
typedef guint32 SpMentionId;

typedef enum
{
  SP_FORM_ENVELOPE,
  SP_FORM_PROGRAM,
  SP_FORM_PLACEMENT,
} SpForm;

/* Offsets into the file. */
typedef struct
{
  guint32 start;
  guint32 end;
} SpSpan;

/* A run of SpProgram.ids. */
typedef struct
{
  guint32 first;
  guint32 count;
} SpIds;

/* A number that an edit may rewrite. */
typedef struct
{
  guint32 start; /* in the file; 0 if the file leaves it out */
  guint16 value;
} SpCoordinate;

/* One place where the file writes a site. */
typedef struct
{
  SpCoordinate x;
  SpCoordinate y;
  SpCoordinate chip;
  SpTaskId task;
} SpMention;

typedef struct
{
  const char *name;
  const char *role;
  const char *dtype;
  const char *space;
  guint64 rows;
  guint64 columns;
  SpCoordinate chip;
} SpTensor;

typedef struct
{
  const char *name;
  const char *kind;
  const char *role;      /* or NULL */
  const char *operation; /* of a Compute stage, or NULL */
  SpIds ins;
  SpIds outs;
  SpMentionId site;
  guint32 tensor;
  guint32 group;        /* that it sends to or receives from */
  guint32 last_operand; /* the highest that an AllReduce combines, or SP_NO_ID if it names none */
  guint64 block[2];     /* tiles that a Load or a Store moves at once */
  guint64 n_blocks[2];  /* and how often, for each work item */

  /* Derived */
  SpTaskId task;
  guint32 section;
  guint32 flow;         /* its reads or writes in the workload, or SP_NO_ID */
  guint32 step;         /* of its task */
  guint32 depth;        /* the most edges that lead to it within its phase */
  guint64 output_tiles; /* of its site, in its section */
} SpStage;

typedef struct
{
  const char *kind;
  guint32 index; /* of a Movement engine */
} SpEngine;

typedef struct
{
  SpMentionId site;
  SpEngine engine;
  guint32 noc;
} SpEngineSlot;

typedef struct
{
  SpMentionId site;
  const char *space;
  guint64 offset;
  guint64 bytes;
} SpBufferAt;

typedef struct
{
  const char *name;
  const char *kind;
  const char *dtype;
  guint64 depth_pages;
  guint64 page_tiles;
  guint32 alias_of;
  guint32 section; /* derived */
  SpBufferAt at;   /* from the memory map; without one, buffers are laid end to end */
} SpBuffer;

typedef struct
{
  guint32 from;
  guint32 buffer;
  SpIds to;
  const char *handshake;
  guint32 flow; /* derived: in the workload, or SP_NO_ID for an edge within a site */
} SpEdge;

typedef struct
{
  const char *role;
  const char *operand; /* or NULL */
  guint64 initial;
  SpIds sites; /* SpMentionId */
} SpSemaphore;

typedef struct
{
  guint64 item_tiles[2];
  guint64 grid[2]; /* rows and columns; 0 if there is no plan */
  guint64 block[3];
} SpPlan;

typedef struct
{
  const char *name;
  guint64 stages[2]; /* half-open, as are the next two */
  guint64 buffers[2];
  guint64 items[2];
  SpPlan plan;
  guint64 k_tiles;
  guint32 barrier; /* the gathering semaphore of the barrier after it, or SP_NO_ID */
  guint32 phase;   /* derived */
} SpSection;

typedef struct
{
  guint64 first_row; /* of the output, in tiles */
  guint64 first_column;
  guint64 n_rows;
  guint64 n_columns;
} SpWorkItem;

typedef struct
{
  SpMentionId site;
  SpIds items;
} SpItemList;

typedef struct
{
  SpCoordinate x0;
  SpCoordinate y0;
  SpCoordinate x1;
  SpCoordinate y1;
  SpMentionId sender;
  const char *direction;
  SpSpan direction_text;
  const char *operand;
  guint32 noc;
  SpIds members; /* derived: tasks, the sender first; none if it has no sender */
} SpGroup;

typedef struct
{
  SpMentionId site;
  SpEngine engine;
  SpSpan ops;
  guint32 first_tally;
  guint32 n_tallies;
} SpEngineProgram;

typedef enum
{
  SP_TALLY_READ,   /* tiles of a tensor */
  SP_TALLY_WRITE,  /* the same */
  SP_TALLY_PUSH,   /* pages of a buffer */
  SP_TALLY_SIGNAL, /* messages to a mentioned site */
} SpTallyKind;

/* How much one stage of an engine program does of one thing, over all its loops. */
typedef struct
{
  SpTallyKind kind;
  guint32 stage;
  guint32 subject;
  guint64 amount;
} SpTally;

/* Everything on one site of the file. */
typedef struct
{
  SpSite site;
  guint32 first_stage; /* or SP_NO_ID */
  SpIds items;
} SpProgramTask;

typedef struct
{
  GBytes *bytes;
  GStringChunk *strings;
  SpForm form;
  guint64 version;         /* of an envelope */
  const char *target_name; /* or NULL */
  const char *target_chip; /* or NULL */
  gboolean has_certificate;
  guint64 digest;
  gboolean has_reordered_keys; /* as in a file that a tool has sorted */
  gboolean puts_chip_first;    /* in a site */

  const char *name; /* or NULL */
  guint64 tile[2];
  guint64 mesh[2];
  SpPlan plan;
  guint64 k_tiles;
  GPtrArray *handshakes;    /* const char *: those required */
  GPtrArray *interconnects; /* the same */
  GPtrArray *unknown_names; /* const char *: variants that were kept but not understood */
  gboolean has_memory_map;
  SpSpan placement_text;
  SpSpan schedule_text; /* empty if there is no schedule */

  GArray *ids;             /* guint32 */
  GArray *mentions;        /* SpMention, in the file's order */
  GArray *tensors;         /* SpTensor */
  GArray *stages;          /* SpStage; blank ones for a bare placement */
  GArray *buffers;         /* SpBuffer */
  GArray *edges;           /* SpEdge */
  GArray *semaphores;      /* SpSemaphore */
  GArray *sections;        /* SpSection; one for the whole program if the file has none */
  GArray *items;           /* SpWorkItem */
  SpIds site_of;           /* SpMentionId, by stage */
  GArray *engine_of;       /* SpEngineSlot, by stage */
  GArray *groups;          /* SpGroup */
  GArray *item_lists;      /* SpItemList */
  GArray *buffer_at;       /* SpBufferAt, by buffer */
  GArray *engine_programs; /* SpEngineProgram */
  GArray *tallies;         /* SpTally */

  /* Derived */
  gboolean has_sections;
  GArray *tasks; /* SpProgramTask, by lowest stage id */
} SpProgram;

SpProgram *sp_program_read (GBytes *bytes, SpProgress *progress, GCancellable *cancellable, GError **error);
SpProgram *sp_program_ref (SpProgram *self);
void sp_program_unref (SpProgram *self);

/* The steps of sp_program_read(). */
SpProgram *sp_program_new (GBytes *bytes);
gboolean sp_program_identify (SpProgram *self, GCancellable *cancellable, GError **error);
gboolean sp_program_check_references (const SpProgram *self, GError **error);
gboolean sp_program_link (SpProgram *self, GError **error);

/* Whether the size of an element of @dtype is known rather than guessed from its name. */
gboolean sp_dtype_is_known (const char *dtype);

/* FALSE if the bytes of @n_tiles tiles overflow. */
gboolean sp_program_size_tiles (const SpProgram *self, const char *dtype, guint64 n_tiles, guint64 *bytes);

/* "Compute", "Movement 1" */
char *sp_engine_to_string (SpEngine engine);

GBytes *sp_program_slice (const SpProgram *self, SpSpan span);

static inline const guint32 *
sp_program_ids (const SpProgram *self, SpIds ids)
{
  return ids.count > 0 ? &g_array_index (self->ids, guint32, ids.first) : NULL;
}

static inline SpSite
sp_mention_site (const SpMention *self)
{
  return (SpSite){ self->x.value, self->y.value, self->chip.value };
}

static inline SpTaskId
sp_program_task_of (const SpProgram *self, SpMentionId mention)
{
  return mention != SP_NO_ID ? g_array_index (self->mentions, SpMention, mention).task : SP_NO_TASK;
}

static inline SpProgramTask *
sp_program_task (const SpProgram *self, SpTaskId task)
{
  return &g_array_index (self->tasks, SpProgramTask, task);
}

static inline SpStage *
sp_program_stage (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->stages, SpStage, id);
}

static inline const SpTensor *
sp_program_tensor (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->tensors, SpTensor, id);
}

static inline SpBuffer *
sp_program_buffer (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->buffers, SpBuffer, id);
}

static inline SpEdge *
sp_program_edge (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->edges, SpEdge, id);
}

static inline SpSection *
sp_program_section (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->sections, SpSection, id);
}

static inline SpGroup *
sp_program_group (const SpProgram *self, guint32 id)
{
  return &g_array_index (self->groups, SpGroup, id);
}

static inline gboolean
sp_stage_is (const SpStage *self, const char *kind)
{
  return g_str_equal (self->kind, kind);
}

static inline gboolean
sp_tensor_is_pinned (const SpTensor *self)
{
  return self->chip.start != 0;
}

/* An alias lies in another buffer's bytes, and an accumulator in none of the site's memory. */
static inline gboolean
sp_buffer_takes_memory (const SpBuffer *self)
{
  return self->alias_of == SP_NO_ID && !g_str_equal (self->at.space, "Acc");
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpProgram, sp_program_unref)
