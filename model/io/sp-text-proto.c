#include "model/io/sp-text-proto.h"

#include <glib/gi18n-lib.h>

/* Numbers are scanned as words, and so stay as they were written. */
#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-."

static const GScannerConfig scanner_config = {
  .cset_skip_characters = (char *) " \t\r\n\f\v",
  .cset_identifier_first = (char *) WORD_CHARACTERS,
  .cset_identifier_nth = (char *) WORD_CHARACTERS,
  .cpair_comment_single = (char *) "#\n",
  .case_sensitive = TRUE,
  .skip_comment_single = TRUE,
  .scan_identifier = TRUE,
  .scan_identifier_1char = TRUE,
  .scan_string_sq = TRUE,
  .scan_string_dq = TRUE,
  .char_2_token = TRUE,
};

static SpProtoField *
field_new (const char *name, const char *text, guint line)
{
  SpProtoField *self = g_new (SpProtoField, 1);

  *self = (SpProtoField){ g_strdup (name), g_utf8_make_valid (text, -1),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) sp_proto_field_free), line };
  return self;
}

void
sp_proto_field_free (SpProtoField *self)
{
  g_free (self->name);
  g_free (self->text);
  g_ptr_array_unref (self->fields);
  g_free (self);
}

const SpProtoField *
sp_proto_field_find (const SpProtoField *self, const char *name, guint index)
{
  for (guint i = 0; self != NULL && i < self->fields->len; i++)
    if (g_str_equal (((SpProtoField *) self->fields->pdata[i])->name, name) && index-- == 0)
      return self->fields->pdata[i];

  return NULL;
}

gboolean
sp_proto_field_fail (const SpProtoField *self, GError **error, SpError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SP_ERROR, (int) code, format, arguments));
  va_end (arguments);

  g_prefix_error (error, _ ("line %u: "), self->line);
  return FALSE;
}

static gboolean
fail (GScanner *scanner, const char *message, GError **error)
{
  return sp_proto_field_fail (&(SpProtoField){ .line = g_scanner_cur_line (scanner) }, error,
                              SP_ERROR_INVALID, "%s", message);
}

static gboolean
accept (GScanner *scanner, guint token)
{
  return g_scanner_peek_next_token (scanner) == token && g_scanner_get_next_token (scanner) == token;
}

static gboolean
parse_fields (GScanner *scanner, SpProtoField *message, guint end, guint depth, GError **error);

static gboolean
parse_value (GScanner *scanner, SpProtoField *parent, const char *name, guint depth, GError **error)
{
  guint token = g_scanner_get_next_token (scanner);
  gboolean is_scalar = token == G_TOKEN_IDENTIFIER || token == G_TOKEN_STRING;
  SpProtoField *field
      = field_new (name, is_scalar ? scanner->value.v_string : "", g_scanner_cur_line (scanner));

  g_ptr_array_add (parent->fields, field);
  if (is_scalar)
    return TRUE;
  if (token != '{' && token != '<')
    return fail (scanner, _ ("expected a value or “{”"), error);
  if (depth == SP_TEXT_PROTO_MAX_DEPTH)
    return sp_proto_field_fail (field, error, SP_ERROR_LIMIT, _ ("messages may nest at most %d deep"),
                                SP_TEXT_PROTO_MAX_DEPTH);

  return parse_fields (scanner, field, token == '{' ? '}' : '>', depth + 1, error);
}

static gboolean
parse_field (GScanner *scanner, SpProtoField *parent, guint depth, GError **error)
{
  g_autofree char *name = g_strdup (scanner->value.v_identifier);

  accept (scanner, ':');
  if (!accept (scanner, '['))
    return parse_value (scanner, parent, name, depth, error);

  while (!accept (scanner, ']'))
    {
      if (!parse_value (scanner, parent, name, depth, error))
        return FALSE;
      if (!accept (scanner, ',') && g_scanner_peek_next_token (scanner) != ']')
        return fail (scanner, _ ("expected “,” or “]”"), error);
    }

  return TRUE;
}

static gboolean
parse_fields (GScanner *scanner, SpProtoField *message, guint end, guint depth, GError **error)
{
  for (guint token; (token = g_scanner_get_next_token (scanner)) != end;)
    if (token == G_TOKEN_EOF)
      return sp_proto_field_fail (message, error, SP_ERROR_INVALID, _ ("“%s” is never closed"),
                                  message->name);
    else if (token != G_TOKEN_IDENTIFIER && token != ',' && token != ';')
      return fail (scanner, _ ("expected the name of a field"), error);
    else if (token == G_TOKEN_IDENTIFIER && !parse_field (scanner, message, depth, error))
      return FALSE;

  return TRUE;
}

SpProtoField *
sp_text_proto_parse (GBytes *text, GError **error)
{
  g_autoptr (GScanner) scanner = g_scanner_new (&scanner_config);
  g_autoptr (SpProtoField) root = field_new ("", "", 1);

  g_scanner_input_text (scanner, g_bytes_get_data (text, NULL), (guint) g_bytes_get_size (text));
  return parse_fields (scanner, root, G_TOKEN_EOF, 0, error) ? g_steal_pointer (&root) : NULL;
}
