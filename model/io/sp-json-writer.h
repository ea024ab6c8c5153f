/* Writes JSON with exact integers and the shortest doubles, whatever the locale. Each value takes its
 * @key, which is NULL in an array and at the top. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  SP_JSON_COMPACT, /* no white space */
  SP_JSON_LINES,   /* one member or element a line, indented */
} SpJsonLayout;

typedef struct _SpJsonWriter SpJsonWriter;

/* With a NULL @stream the text is kept for sp_json_writer_get_text(). */
SpJsonWriter *sp_json_writer_new (GOutputStream *stream, GCancellable *cancellable);
void sp_json_writer_free (SpJsonWriter *self);

/* Ends the line and writes what is left to the stream. Hands over the first error of any write. */
gboolean sp_json_writer_finish (SpJsonWriter *self, GError **error);

const char *sp_json_writer_get_text (const SpJsonWriter *self);

/* Forgets that text, after a whole value. */
void sp_json_writer_reset (SpJsonWriter *self);

void sp_json_open_object (SpJsonWriter *self, const char *key, SpJsonLayout layout);
void sp_json_open_array (SpJsonWriter *self, const char *key, SpJsonLayout layout);
void sp_json_close (SpJsonWriter *self);

/* Whether the innermost open object has been given @key. */
gboolean sp_json_writer_has_key (const SpJsonWriter *self, const char *key);

void sp_json_write_uint (SpJsonWriter *self, const char *key, guint64 value);
void sp_json_write_int (SpJsonWriter *self, const char *key, gint64 value);
void sp_json_write_boolean (SpJsonWriter *self, const char *key, gboolean value);

/* null if @value is not finite. */
void sp_json_write_double (SpJsonWriter *self, const char *key, double value);

/* null if @value is NULL. */
void sp_json_write_string (SpJsonWriter *self, const char *key, const char *value);

/* @text is already JSON. */
void sp_json_write_raw (SpJsonWriter *self, const char *key, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpJsonWriter, sp_json_writer_free)
