/* An artifact as a tree of rows to read. Each row is also the GListModel of its children, which it makes only
 * when they are asked for. An outline shows the placement at the time that it was made. */
#pragma once

#include "model/document/sp-document-private.h"

#define SP_TYPE_OUTLINE (sp_outline_get_type ())

G_DECLARE_FINAL_TYPE (SpOutline, sp_outline, SP, OUTLINE, GObject)

/* @document is an artifact. @problems are its own, or NULL while they are not known. */
SpOutline *sp_outline_new_for_program (SpDocument *document, const GPtrArray *problems);
SpOutline *sp_outline_new_for_site (SpDocument *document, SpTaskId task);

const char *sp_outline_get_title (SpOutline *self);

/* A word or a figure to set beside the title, and a line to set under it. Either may be empty. */
const char *sp_outline_get_value (SpOutline *self);
const char *sp_outline_get_detail (SpOutline *self);

gboolean sp_outline_is_warning (SpOutline *self);
gboolean sp_outline_starts_open (SpOutline *self);

/* The SpTaskIds that the row is about, which may be none. */
GArray *sp_outline_list_tasks (SpOutline *self);

/* The one flow that it is about, if there is one. */
gboolean sp_outline_find_flow (SpOutline *self, guint32 *flow);

typedef struct
{
  const char *name; /* it lasts as long as the document's origin */
  guint64 offset;
  guint64 bytes;
} SpMemoryBlock;

/* The SpMemoryBlocks of a task's buffers, in the phase that reaches furthest into its memory. */
GArray *sp_outline_list_memory (SpDocument *document, SpTaskId task, guint32 *phase);
