/* Unknown keys, kept from a read to the next write. The model carries them as the opaque `extra` string of
 * a task, a flow, a target and so on. A scope names an object inside that item: "" is the item itself,
 * "site" its site, "memories.2" its third bank. */
#pragma once

#include "model/io/sp-json-tree.h"

/* Goes before a kept key that could no longer be written, or read again, under its own name. */
#define SP_OLD_KEY_PREFIX "old_"

/* Collects the unknown keys of one item after another. */
typedef struct _SpExtrasReader SpExtrasReader;

/* Keys that look misspelt add to @notices, of char *, which may be NULL. */
SpExtrasReader *sp_extras_reader_new (GPtrArray *notices);
void sp_extras_reader_free (SpExtrasReader *self);

/* From now on the keys that version 1 did not know are kept, under SP_OLD_KEY_PREFIX, and not read. */
void sp_extras_reader_set_old (SpExtrasReader *self);

/* For such a key. Returns whether it was kept. */
gboolean sp_extras_keep_if_old (SpExtrasReader *self, SpJsonReader *json, const char *scope);

/* Keeps the member that @json is at, or skips it if @self is NULL. @known are the object's other keys. */
void sp_extras_keep (SpExtrasReader *self, SpJsonReader *json, const char *scope, const char *const *known);

/* For a key that version 1 did not know, and so kept whatever its value: keeps the member, with a notice,
 * unless its value is of @kind. Returns whether it did. */
gboolean
sp_extras_keep_unless (SpExtrasReader *self, SpJsonReader *json, SpJsonKind kind, const char *const *known);

/* The same for a key of an inner object. */
gboolean sp_extras_keep_inner_unless (SpExtrasReader *self,
                                      SpJsonReader *json,
                                      const char *scope,
                                      SpJsonKind kind,
                                      const char *const *known);

/* Keeps a member whose value is the JSON @text. */
void sp_extras_add (SpExtrasReader *self, const char *scope, const char *key, const char *text);

/* Forgets what was kept in @scope. */
void sp_extras_drop (SpExtrasReader *self, const char *scope);

/* What was kept since the last call, or NULL. */
char *sp_extras_take (SpExtrasReader *self);

/* An `extra` string, ready to write. NULL is an empty one. */
JsonNode *sp_extras_parse (const char *extra);
gboolean sp_extras_have (JsonNode *self, const char *scope);

/* @extra with the JSON @text under the item's own @key. */
char *sp_extras_replace (const char *extra, const char *key, const char *text);

/* The JSON text of a member, or NULL. */
const char *sp_extras_find (JsonNode *self, const char *scope, const char *key);

/* Adds the members of @scope to the object that @json has open, and closes it. One whose key the object
 * has already gets SP_OLD_KEY_PREFIX. */
void sp_extras_close_object (JsonNode *self, const char *scope, SpJsonWriter *json);

/* The scope of an element of a list. */
typedef struct
{
  char text[48];
} SpScope;

SpScope sp_scope_of_element (const char *list, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpExtrasReader, sp_extras_reader_free)
