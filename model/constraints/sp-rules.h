/* Makes and describes the rules on groups. */
#pragma once

#include "model/placement/sp-placement.h"
#include "model/workload/sp-groups.h"

/* Adds @rule on @group to @draft, whose tasks are at @sites. A region is the group's bounding box,
 * on the chips that it uses. */
void sp_rules_add_as_placed (SpWorkloadDraft *draft, SpRule rule, const SpGroup *group, const SpSite *sites);

/* Adds the rules that a recording implies, where its tasks are at @sites. */
void sp_rules_imply (SpWorkloadDraft *draft, const SpSite *sites);

static inline gboolean
sp_rule_binds (const SpRule *self, const SpTask *task)
{
  return task->group != NULL && (self->group == NULL || self->group == task->group);
}

/* Whether @site lies within a region. */
gboolean sp_rule_covers (const SpRule *self, const SpWorkload *workload, SpSite site);

/* "0,0 to 3,3 on chips 0, 1" */
char *sp_rule_describe_region (const SpRule *self, const SpWorkload *workload);

/* The size that all the rectangles of a fixed rule on one group keep. FALSE if they have none in common. */
gboolean
sp_rule_get_common_size (const SpRule *self, const SpWorkload *workload, guint *width, guint *height);

/* "Fills a rectangle of 4 × 2" */
char *sp_rule_describe (const SpRule *self, const SpWorkload *workload);

gboolean sp_rules_have_implied (const SpWorkload *workload);
