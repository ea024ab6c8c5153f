/* A document's "constraints". */
#pragma once

#include "model/formats/native/sp-workload-json.h"

/* A list that is not of objects goes to @top_extras, with a notice. */
void sp_rules_read_json (SpWorkloadReader *self, SpExtrasReader *top_extras, GPtrArray *notices);

/* Adds the list, unless it is empty, to the open object. */
void sp_rules_write_json (const SpWorkload *workload, SpJsonWriter *json);
void sp_rule_write_json (const SpWorkload *workload, const SpRule *rule, SpJsonWriter *json);

/* By task: whether its fixed rectangle has a size that neither its constraint nor the sites would tell a
 * reader. */
guint8 *sp_rules_find_unstated_sizes (const SpPlacement *placement);
