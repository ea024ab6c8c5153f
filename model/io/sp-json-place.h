/* A node of a json-glib tree that knows its path, so that errors read "at planes[2].id: expected ...". The
 * first error sticks, and from then on loops end. A missing or null node reads as empty or 0. A place must
 * not outlast its parent. */
#pragma once

#include "model/io/sp-json-tree.h"

typedef struct _SpJsonPlace SpJsonPlace;

/* For the root, set the first two. */
struct _SpJsonPlace
{
  JsonNode *node;
  GError **error;
  const SpJsonPlace *parent;
  const char *key; /* or NULL in a list */
  guint index;
  JsonObjectIter members;
};

void sp_json_place_fail (const SpJsonPlace *self, SpError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
gboolean sp_json_place_failed (const SpJsonPlace *self);

SpJsonPlace sp_json_place_find (const SpJsonPlace *object, const char *key);
SpJsonPlace sp_json_place_require (const SpJsonPlace *object, const char *key);
SpJsonPlace sp_json_place_get_element (const SpJsonPlace *list, guint index);

/* @child starts zeroed. */
gboolean sp_json_place_next_element (const SpJsonPlace *list, SpJsonPlace *child);
gboolean sp_json_place_next_member (const SpJsonPlace *object, SpJsonPlace *child);

guint sp_json_place_read_uint (const SpJsonPlace *self, guint max);
