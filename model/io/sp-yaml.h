/* A YAML document, read by libyaml within limits. The first error sticks, and from then on every node is
 * NULL. A NULL node reads as empty or 0, so a caller need check only before it acts on what it read. */
#pragma once

#include <yaml.h>

#include "model/include/sp-error.h"

#define SP_YAML_MAX_DEPTH 32
#define SP_YAML_MAX_NODES 500000
#define SP_YAML_MAX_ALIASES 256 /* and anchors */

typedef struct _SpYaml SpYaml;

SpYaml *sp_yaml_load (GBytes *bytes, GError **error);
void sp_yaml_free (SpYaml *self);

const yaml_node_t *sp_yaml_get_root (SpYaml *self);

/* Errors read "line 3, column 9: ...". */
void sp_yaml_fail (SpYaml *self, const yaml_node_t *node, SpError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
gboolean sp_yaml_failed (const SpYaml *self);

/* Hands over the first error. */
gboolean sp_yaml_finish (SpYaml *self, GError **error);

/* The entry at @index of a list, or NULL past its end. */
const yaml_node_t *sp_yaml_get_item (SpYaml *self, const yaml_node_t *list, guint index);

/* The same for a map. */
const yaml_node_t *
sp_yaml_get_entry (SpYaml *self, const yaml_node_t *map, guint index, const yaml_node_t **key);

/* The value of @key in a map, or NULL; and the same, but failing if there is none. */
const yaml_node_t *sp_yaml_find (SpYaml *self, const yaml_node_t *map, const char *key);
const yaml_node_t *sp_yaml_require (SpYaml *self, const yaml_node_t *map, const char *key);

const char *sp_yaml_read_text (SpYaml *self, const yaml_node_t *node);

/* Decimal, or hexadecimal after 0x. */
guint64 sp_yaml_read_uint (SpYaml *self, const yaml_node_t *node, guint64 max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpYaml, sp_yaml_free)
