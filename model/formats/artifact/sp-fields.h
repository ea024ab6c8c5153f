/* Reads the compiler's JSON into structs, as tables of fields describe them. Keys come in any order, and
 * those that a table lacks are skipped. A field that is null or absent keeps its blank value. */
#pragma once

#include "model/formats/artifact/sp-program.h"
#include "model/io/sp-json-reader.h"

typedef struct
{
  SpJsonReader *json;
  SpProgram *program;
  guint32 index; /* of the record that is being read, in its array */
} SpFieldReader;

typedef enum
{
  SP_FIELD_IGNORED,
  SP_FIELD_COUNT,      /* guint64 */
  SP_FIELD_PAIR,       /* guint64[2] */
  SP_FIELD_ID,         /* guint32 */
  SP_FIELD_IDS,        /* SpIds */
  SP_FIELD_OWN_ID,     /* not stored: it must be the record's index */
  SP_FIELD_COORDINATE, /* SpCoordinate */
  SP_FIELD_SITE,       /* SpMentionId */
  SP_FIELD_SITES,      /* SpIds of SpMentionId */
  SP_FIELD_TEXT,       /* const char * */
  SP_FIELD_NAMES,      /* GPtrArray * of the names of variants */
  SP_FIELD_VARIANT,    /* const char *: its name; .fields, if given, read the payloads */
  SP_FIELD_OBJECT,     /* .fields are those of the same record */
  SP_FIELD_RECORDS,    /* GArray * of records that start as .blank and have .fields */
  SP_FIELD_CUSTOM,     /* .read reads it */
} SpFieldKind;

/* A table ends with a field that has no key, and has at most 64 before it. */
typedef struct _SpField SpField;

struct _SpField
{
  const char *key;
  SpFieldKind kind;
  gboolean is_required;
  gsize offset; /* into the record */
  const SpField *fields;
  gconstpointer blank;
  void (*read) (SpFieldReader *reader, gpointer field);
};

#define SP_FIELD(name, field_kind, type, member)                                                             \
  .key = (name), .kind = SP_FIELD_##field_kind, .offset = offsetof (type, member)
#define SP_FIELD_NESTED(name, table) .key = (name), .kind = SP_FIELD_OBJECT, .fields = (table)
#define SP_FIELD_READ_BY(name, function) .key = (name), .kind = SP_FIELD_CUSTOM, .read = (function)
#define SP_REQUIRED .is_required = TRUE

void sp_fields_read_object (SpFieldReader *reader, const SpField *fields, gpointer record);
SpMentionId sp_fields_read_site (SpFieldReader *reader);
SpIds sp_fields_read_ids (SpFieldReader *reader);
const char *sp_fields_read_text (SpFieldReader *reader);

/* Reads program.schedule into the reader's program. */
void sp_fields_read_schedule (SpFieldReader *reader, gpointer program);
