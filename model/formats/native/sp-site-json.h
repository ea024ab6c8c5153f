/* A site as every file writes it: {"x":1,"y":2}, with "chip" only off chip 0. A router is [x,y]. */
#pragma once

#include "model/base/sp-site-private.h"
#include "model/formats/native/sp-extras.h"

/* @extras may be NULL. */
SpSite sp_json_read_site (SpJsonReader *json, SpExtrasReader *extras, const char *scope);

/* An array of exactly two whole numbers from @min to @max. */
void sp_json_read_pair (SpJsonReader *json, int min, int max, int pair[2]);
SpRouter sp_json_read_router (SpJsonReader *json);

void sp_json_write_site (SpJsonWriter *json, const char *key, SpSite site);

/* The same, leaving the object open. */
void sp_json_open_site (SpJsonWriter *json, const char *key, SpSite site);

void sp_json_write_pair (SpJsonWriter *json, const char *key, int first, int second);
void sp_json_write_router (SpJsonWriter *json, const char *key, SpRouter router);
