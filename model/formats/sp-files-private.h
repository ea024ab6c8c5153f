#pragma once

#include "model/formats/sp-file-kind.h"
#include "model/formats/sp-files.h"

/* Hands @input to the reader of its kind. @target may be NULL. The error does not name the file. */
SpDocument *sp_files_read_kind (SpInput *input, SpFileKind kind, SpTarget *target, GError **error);
