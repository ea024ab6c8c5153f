/* A placement as Python for ttnn. */
#pragma once

#include "model/document/sp-document-private.h"

/* The code for the groups that have one of @tasks, or for all if there are none. What ttnn would not take is
 * explained in comments, and added to @notices, of char *, if that is not NULL. */
char *sp_ttnn_write (SpDocument *document, const SpTaskId *tasks, gsize n_tasks, GPtrArray *notices);
