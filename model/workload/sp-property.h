/* What can be edited in a workload, as one table. Every value is read and written as text, a flag or a choice
 * as its number. */
#pragma once

#include "model/workload/sp-workload-private.h"

typedef enum
{
  SP_PART_DOCUMENT,
  SP_PART_PHASE, /* by index */
  SP_PART_TASK,
  SP_PART_FLOW, /* a stated one */
  SP_PART_COLLECTIVE,
} SpPartKind;

/* What is edited: at least one index. The document's is 0. */
typedef struct
{
  const guint32 *indices;
  gsize count;
} SpParts;

typedef enum
{
  SP_VALUE_COUNT,
  SP_VALUE_SIZE,
  SP_VALUE_FLAG,
  SP_VALUE_CHOICE,
  SP_VALUE_TEXT,
  SP_VALUE_GROUP,
  SP_VALUE_STEP_CHOICE,
  SP_VALUE_STEPS,
  SP_VALUE_TASKS,
  SP_VALUE_SOURCE,
} SpValueKind;

/* Its texts are not yet translated. */
typedef struct
{
  SpPartKind part;
  SpValueKind kind;
  const char *label;
  const char *hint;
  gsize offset; /* in the part's struct */
  gsize size;
  guint64 min;
  guint64 max;                /* 0: whatever fits */
  const char *const *choices; /* ending with NULL */
  gboolean is_detail;         /* the struct is the flow's SpFlowDetail */
  gboolean is_common;
  gboolean (*applies) (const SpWorkload *workload, guint32 index); /* NULL: always */
} SpProperty;

extern const SpProperty sp_properties[];
extern const guint sp_n_properties;

gboolean sp_property_applies (const SpProperty *self, const SpWorkload *workload, SpParts parts);

/* NULL if the parts differ in it. */
char *sp_property_get (const SpProperty *self, const SpWorkload *workload, SpParts parts);

/* A new workload, in which all of @parts have the value that @text gives. */
SpWorkload *sp_property_set (const SpProperty *self,
                             const SpWorkload *workload,
                             SpParts parts,
                             const char *text,
                             GError **error);
