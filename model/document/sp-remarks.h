/* What reviewers wrote. A list of remarks is a GPtrArray of SpRemarks. Neither changes once it is made, so
 * both are shared between states and threads. A remark names its topic, and outlives it. */
#pragma once

#include "model/workload/sp-workload-private.h"

#define SP_MAX_REMARKS 65535

typedef enum
{
  SP_TOPIC_TASK,
  SP_TOPIC_GROUP,
  SP_TOPIC_LINK, /* or a port, a bank or a cable; see target/sp-resource-ids.h */
  SP_TOPIC_WHOLE,
} SpTopic;

typedef struct
{
  SpTopic topic;
  char *name; /* of the task, group or link; empty for the whole */
  char *text;
  char *extra; /* unknown keys, kept for the writer; or NULL */
} SpRemark;

SpRemark *sp_remark_new (SpTopic topic, const char *name, const char *text, const char *extra);
SpRemark *sp_remark_ref (SpRemark *self);
void sp_remark_unref (SpRemark *self);

GPtrArray *sp_remarks_new (void);
gboolean sp_remarks_equal (const GPtrArray *a, const GPtrArray *b);

/* @remarks with @remark at @index, which may be their length. A NULL @remark deletes the one there. */
GPtrArray *sp_remarks_with (const GPtrArray *remarks, guint index, SpRemark *remark);

/* Does to @theirs what turned @base into @ours. */
GPtrArray *sp_remarks_merge (const GPtrArray *base, const GPtrArray *ours, const GPtrArray *theirs);

/* @remarks under the new names of the tasks and groups that were renamed; NULL if that changes none. */
GPtrArray *sp_remarks_follow_renames (const GPtrArray *remarks, const SpWorkload *from, const SpWorkload *to);

static inline const SpRemark *
sp_remarks_get (const GPtrArray *remarks, guint index)
{
  return g_ptr_array_index (remarks, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRemark, sp_remark_unref)
