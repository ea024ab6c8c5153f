/* What sp-json-values.c needs of the cursor. */
#pragma once

#include "model/io/sp-json-reader.h"

/* The text of the number or string that comes next, without reading it; NULL if another kind comes. */
const char *sp_json_peek_text (SpJsonReader *self, SpJsonKind kind);

/* Reads the scalar that was peeked at, and gives its text. */
const char *sp_json_take (SpJsonReader *self);
