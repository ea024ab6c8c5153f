/* Values cross the public API as GVariants, and are JSON behind it. */
#pragma once

#include "model/include/sp-value.h"
#include "model/io/sp-json-reader.h"
#include "model/io/sp-json-writer.h"

/* The value that comes next. Not floating. */
GVariant *sp_value_read (SpJsonReader *json);

/* A reference that takes over a floating one. @value may be NULL. */
GVariant *sp_value_hold (GVariant *value);

/* @text must outlast the reader. */
SpJsonReader *sp_json_reader_new_for_text (const char *text);
