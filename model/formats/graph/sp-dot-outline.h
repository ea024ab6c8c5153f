/* A quick look over DOT text before cgraph gets it. cgraph cannot be stopped within a statement, and one
 * statement can join every node to every other, so the edges are counted first. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *start; /* of the graph, past any comments */
  const char *end;   /* past its closing brace, or that of the text if there is none */
  guint line;        /* of the start */
  gboolean is_strict;
} SpDotOutline;

/* Fails unless there is one graph, with edges within the limit. Its syntax is left to cgraph. */
gboolean sp_dot_outline (const char *text, const char *end, SpDotOutline *outline, GError **error);

/* Returns FALSE. */
gboolean sp_dot_fail_too_large (GError **error);
