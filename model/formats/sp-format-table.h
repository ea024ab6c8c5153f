/* The table of file formats, and how a file is matched with its row. */
#pragma once

#include "model/formats/common/sp-file-format.h"

typedef enum
{
  SP_WANT_WORKLOAD,
  SP_WANT_TARGET,
  SP_WANT_SITES,
} SpWanted;

/* Ends with NULL. */
extern const SpFileFormat *const sp_file_formats[];

/* NULL if there is none. */
const SpFileFormat *sp_file_format_find (const char *name);
const SpFileFormat *sp_file_format_find_writer (SpFormat format);

/* The format of @input. Fails, saying what the file is, if it does not hold what is @wanted. */
const SpFileFormat *sp_file_format_detect (SpInput *input, SpWanted wanted, GError **error);
