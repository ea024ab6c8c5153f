/* Targets by name. sp_target_load() takes a built-in name, a shorthand, or the path of a target file or a
 * Tenstorrent descriptor. Every @notices is of char *, and may be NULL. */
#pragma once

#include "model/formats/native/sp-target-names.h"
#include "model/io/sp-input.h"

/* A target file or a descriptor. */
SpTarget *sp_target_read (SpInput *input, GPtrArray *notices, GError **error);

/* The same, with errors that name the file. */
SpTarget *sp_target_load_file (GFile *file, GPtrArray *notices, GCancellable *cancellable, GError **error);

/* sp_target_load(), with a relative path taken from @folder, or from the current folder if that is NULL. */
SpTarget *sp_target_load_from (const char *name, GFile *folder, GPtrArray *notices, GError **error);
