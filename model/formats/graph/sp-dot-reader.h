/* Graphviz DOT. A build without cgraph refuses it. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"

#define SP_DOT_MAX_BYTES (128 << 20)
#define SP_DOT_MAX_ITEMS 2000000 /* nodes, edges and subgraphs */

/* @target may be NULL. */
SpDocument *sp_dot_read (SpInput *input, SpTarget *target, GError **error);
