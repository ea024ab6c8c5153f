/* Tasks as rectangles of sites. Walking the rectangles in turn, all row by row or all column by column, meets
 * the tasks in their order, which is how a sharded kernel numbers its cores. */
#pragma once

#include "model/base/sp-site-private.h"

/* How many of @tasks, from the first, the first rectangle takes. @sites is by task. */
guint sp_core_range_measure (const SpSite *sites, const SpTaskId *tasks, guint n_tasks, gboolean by_columns);

/* They go by rows, unless the tasks fill one rectangle only by columns. @by_columns may be NULL. */
guint sp_core_ranges_count (const SpSite *sites, const SpTaskId *tasks, guint n_tasks, gboolean *by_columns);
