/* JSON that a program gave as a value. Errors have no line, and a key that a file would keep unread is one.
 */
#pragma once

#include "model/io/sp-input.h"

/* Within the value at @path, as in "flows[2]", or everywhere if that is empty. @path must outlast them. */
SpInput *sp_input_new_strict (GBytes *bytes, const char *path);
void sp_json_reader_set_strict (SpJsonReader *self, const char *path);

gboolean sp_json_is_strict_here (const SpJsonReader *self);
