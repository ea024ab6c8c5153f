/* Protocol buffers in their text form, read without a schema. */
#pragma once

#include "model/include/sp-error.h"

#define SP_TEXT_PROTO_MAX_DEPTH 32

/* A list is read as a repeated field. */
typedef struct
{
  char *name;
  char *text;        /* of a scalar, less any quotes; empty for a message */
  GPtrArray *fields; /* SpProtoField, of a message; empty for a scalar */
  guint line;
} SpProtoField;

/* The message that @text, which is UTF-8, holds. Errors read "line 3: ...". */
SpProtoField *sp_text_proto_parse (GBytes *text, GError **error);
void sp_proto_field_free (SpProtoField *self);

/* Occurrence @index of a field, or NULL. @self may be NULL. */
const SpProtoField *sp_proto_field_find (const SpProtoField *self, const char *name, guint index);

/* Returns FALSE. */
gboolean sp_proto_field_fail (const SpProtoField *self, GError **error, SpError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpProtoField, sp_proto_field_free)
