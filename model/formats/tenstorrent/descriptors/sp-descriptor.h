/* Tenstorrent's cluster and SoC descriptors. docs/targets.md says what is taken from them. */
#pragma once

#include "model/target/sp-target-private.h"

#define SP_DESCRIPTOR_MAX_BYTES (16 << 20)

/* The sealed target of either kind of descriptor. Errors give a line and a column; the caller adds the
 * file's name. @notices, of char *, may be NULL. */
SpTarget *sp_descriptor_read (GBytes *yaml, const char *name, GPtrArray *notices, GError **error);
