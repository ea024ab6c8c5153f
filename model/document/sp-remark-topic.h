/* What a remark is about, in one placement. */
#pragma once

#include "model/document/sp-remarks.h"
#include "model/placement/sp-placement.h"

/* The SpTaskIds of its task or group, up to @limit of them. There are none if that is gone. */
GArray *sp_remark_list_tasks (const SpRemark *self, const SpWorkload *workload, guint limit);

/* Its link, or SP_NO_RESOURCE. */
guint32 sp_remark_find_resource (const SpRemark *self, const SpTarget *target);

/* "Task “a”", "Group “g” (no longer there)" and so on. */
char *sp_remark_describe_topic (const SpRemark *self, const SpPlacement *placement);
