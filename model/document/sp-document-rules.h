/* Edits of a document's constraints. Each is one undo step, and is not for a document with an origin. */
#pragma once

#include "model/document/sp-document-private.h"

/* How many groups @tasks make up. 0 if one of them is in none, or they are only part of one. */
guint sp_document_count_whole_groups (SpDocument *self, const SpTaskId *tasks, gsize n_tasks);

/* Adds @rule for each group of @tasks, or for every group if there are none, in place of any of its kind.
 * With a @new_group, the tasks first become that. @chips, of SpChipId, are those of a region, or NULL. */
gboolean sp_document_add_rule (SpDocument *self,
                               SpRule rule,
                               const GArray *chips,
                               const SpTaskId *tasks,
                               gsize n_tasks,
                               const char *new_group,
                               GError **error);

gboolean sp_document_remove_rule (SpDocument *self, guint rule, GError **error);
