/* Tells kinds of file apart by their content. The name only settles what the content leaves open. */
#pragma once

#include "model/io/sp-input.h"

typedef enum
{
  SP_FILE_DOCUMENT,
  SP_FILE_TRACE,
  SP_FILE_NPE_WORKLOAD,
  SP_FILE_ARTIFACT,
  SP_FILE_DOT,
  SP_FILE_PLACEMENT,
  SP_FILE_PLACEMENT_TABLE,
  SP_FILE_CORE_RANGES,
  SP_FILE_TARGET,
  SP_FILE_DESCRIPTOR,
  SP_FILE_TOPOLOGY,
  SP_FILE_OTHER_JSON,
  SP_FILE_OTHER_TEXT, /* a table, if it is anything */
} SpFileKind;

gboolean sp_file_kind_detect (SpInput *input, SpFileKind *kind, GError **error);

/* "a NoC trace" and so on, translated. */
const char *sp_file_kind_describe (SpFileKind kind);
