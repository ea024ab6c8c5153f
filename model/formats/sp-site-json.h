/* A site as every file writes it: {"x":1,"y":2}, with "chip" only off chip 0. */
#pragma once

#include "model/formats/sp-json-writer.h"
#include "model/sp-site.h"

void sp_json_write_site (SpJsonWriter *json, const char *key, SpSite site);
