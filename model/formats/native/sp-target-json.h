/* The target object of docs/formats.md. */
#pragma once

#include "model/formats/native/sp-extras.h"
#include "model/io/sp-input.h"
#include "model/io/sp-json-writer.h"
#include "model/target/sp-target-draft.h"
#include "model/target/sp-target-private.h"

/* Reads and seals the target object that comes next; NULL on failure. @extras holds nothing yet. */
SpTarget *sp_target_read_json (SpJsonReader *json, SpExtrasReader *extras);

/* Always the object, even if the target has a shorthand. */
void sp_target_write_json (const SpTarget *self, SpJsonWriter *json, const char *key);
void sp_target_draft_write_json (const SpTargetDraft *self, SpJsonWriter *json, const char *key);

/* The lowest document version that can state the target as an object. */
guint sp_target_get_version (const SpTarget *self);

void sp_accuracy_write_json (const SpAccuracy *self, SpJsonWriter *json, const char *key);

/* The target's "description", or NULL. */
char *sp_target_dup_description (const SpTarget *self);

/* Its "sources" as subject, text, subject, text and so on; never NULL. */
GStrv sp_target_dup_sources (const SpTarget *self);

/* Reads a file that holds a target and nothing else. @notices, of char *, may be NULL. */
SpTarget *sp_target_read_file (SpInput *input, GPtrArray *notices, GError **error);
