/* The object that `cost --json` prints. A sweep takes its columns from it. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-json-writer.h"

void sp_json_write_cost (SpJsonWriter *json, const char *key, SpDocument *document);
