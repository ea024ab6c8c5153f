#include "model/io/sp-json-lexer.h"

#include <glib/gi18n-lib.h>
#include <yajl_parse.h>

#include "model/io/sp-json-syntax.h"

#define CHUNK_BYTES 32768U
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  guint64 line;
  guint64 column;
} Place;

typedef struct
{
  SpJsonQueue queue;
  SpJsonToken *tokens;
  gsize token_room;
  guint texts_used;
  guint text_room;

  GInputStream *stream;
  guint64 size;
  SpProgress *progress;
  GCancellable *cancellable;

  /* The input from the token last taken onwards, so that tokens can be located and echoed. */
  GByteArray *window;
  guint64 window_offset;
  Place window_place;
  guint chunk_start; /* of the part of the window that YAJL is parsing */
  gboolean chunk_is_ascii;
  guint queued_end; /* of the last token queued */

  yajl_handle parser;
  guint last_kind;
  guint depth;
  guint8 is_object[SP_JSON_MAX_DEPTH];
  GError *error;
  guint error_start;
} Lexer;

static const char *
window_at (const Lexer *self, guint index)
{
  return (const char *) self->window->data + index;
}

static guint
skip_gap (const Lexer *self, guint index)
{
  const char *end = window_at (self, self->window->len);

  return (guint) (sp_json_syntax_skip_gap (window_at (self, index), end) - window_at (self, 0));
}

static Place
find_place (const Lexer *self, guint index)
{
  Place place = self->window_place;
  const char *text = window_at (self, 0);
  const char *end = window_at (self, index);

  for (const char *newline; (newline = memchr (text, '\n', (gsize) (end - text))) != NULL; text = newline + 1)
    place = (Place){ place.line + 1, 1 };

  /* Columns count characters, and so leave out the continuation bytes of UTF-8. */
  for (; text < end; text++)
    place.column += (*text & 0xc0) != 0x80;

  return place;
}

static inline SpJsonToken *
append_token (Lexer *self, guint kind, guint end)
{
  if (G_UNLIKELY (self->queue.limit == self->tokens + self->token_room))
    {
      self->tokens = g_renew (SpJsonToken, self->tokens, self->token_room * 2);
      self->queue.next = self->tokens;
      self->queue.limit = self->tokens + self->token_room;
      self->token_room *= 2;
    }

  *self->queue.limit = (SpJsonToken){ .kind = (guint16) kind, .end = end };
  return self->queue.limit++;
}

/* Returns 0, which stops YAJL. */
static int
refuse_token (Lexer *self, SpError code, const char *message)
{
  self->error = g_error_new_literal (SP_ERROR, code, message);
  self->error_start = skip_gap (self, self->queued_end);
  return 0;
}

static inline guint
get_parsed_end (const Lexer *self)
{
  return self->chunk_start + (guint) yajl_get_bytes_consumed (self->parser);
}

/* Returns where the copy starts in SpJsonQueue.texts. */
static guint
append_text (Lexer *self, const char *text, gsize length)
{
  guint start = self->texts_used;

  if (start + length >= self->text_room)
    {
      self->text_room = 2 * (start + (guint) length);
      self->queue.texts = g_realloc (self->queue.texts, self->text_room);
    }

  memcpy (self->queue.texts + start, text, length);
  self->texts_used += (guint) length + 1;
  return start;
}

static inline int
queue_text (Lexer *self, guint kind, guint text, gsize length, guint end)
{
  SpJsonToken *token = append_token (self, kind, end);

  token->text = text;
  token->length = (guint) length;
  self->queue.texts[text + length] = '\0';
  self->queued_end = end;
  self->last_kind = kind;
  return 1;
}

static int
queue_token (Lexer *self, guint kind, const char *text, gsize length)
{
  return queue_text (self, kind, append_text (self, text, length), length, get_parsed_end (self));
}

/* YAJL points into the input unless it had to decode escapes or join two chunks. */
static inline gboolean
is_verbatim (const Lexer *self, const char *text)
{
  return (guintptr) text - (guintptr) self->window->data < self->window->len;
}

/* The texts start with a copy of the chunk, so a token that lies in it needs only its NUL. */
static inline int
queue_verbatim (Lexer *self, guint kind, const char *text, gsize length)
{
  guint start = (guint) (text - window_at (self, 0));
  guint end = start + (guint) length + (kind != SP_JSON_NUMBER);

  return queue_text (self, kind, start - self->chunk_start, length, end);
}

static gboolean
is_ascii (const guchar *text, gsize length)
{
  guint64 bits = 0;
  gsize i = 0;

  for (guint64 word; i + sizeof word <= length; i += sizeof word)
    {
      memcpy (&word, text + i, sizeof word);
      bits |= word;
    }
  for (; i < length; i++)
    bits |= text[i];

  return (bits & 0x8080808080808080) == 0;
}

static int
refuse_encoding (Lexer *self)
{
  return refuse_token (self, SP_ERROR_INVALID, _ ("this string is not UTF-8; save the file as UTF-8"));
}

static int
queue_string_with_nul (Lexer *self, guint kind, const guchar *text, gsize length)
{
  g_autoptr (GString) shown = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (text[i] == '\0')
      g_string_append (shown, "␀");
    else
      g_string_append_c (shown, (char) text[i]);

  if (!g_utf8_validate_len (shown->str, shown->len, NULL))
    return refuse_encoding (self);

  queue_token (self, kind, shown->str, shown->len);
  self->queue.limit[-1].has_nul = TRUE;
  return 1;
}

static int
check_and_queue_string (Lexer *self, guint kind, const guchar *text, gsize length)
{
  if (sp_json_syntax_has_lone_surrogate (window_at (self, self->queued_end),
                                         window_at (self, get_parsed_end (self))))
    return refuse_token (self, SP_ERROR_INVALID, _ ("this string has half of a surrogate pair"));
  if (memchr (text, '\0', length) != NULL)
    return queue_string_with_nul (self, kind, text, length);
  if (!g_utf8_validate_len ((const char *) text, length, NULL))
    return refuse_encoding (self);

  return queue_token (self, kind, (const char *) text, length);
}

static inline int
queue_string (Lexer *self, guint kind, const guchar *text, gsize length)
{
  if (G_LIKELY (is_verbatim (self, (const char *) text) && (self->chunk_is_ascii || is_ascii (text, length))))
    return queue_verbatim (self, kind, (const char *) text, length);

  return check_and_queue_string (self, kind, text, length);
}

static int
queue_container (Lexer *self, guint kind)
{
  if (self->depth == SP_JSON_MAX_DEPTH)
    {
      g_autofree char *message
          = g_strdup_printf (_ ("values are nested deeper than the limit of %d"), SP_JSON_MAX_DEPTH);

      return refuse_token (self, SP_ERROR_LIMIT, message);
    }

  self->is_object[self->depth++] = kind == SP_JSON_OBJECT;
  return queue_token (self, kind, "", 0);
}

static int
null_cb (void *self)
{
  return queue_token (self, SP_JSON_NULL, "", 0);
}

static int
boolean_cb (void *self, int value)
{
  return queue_token (self, SP_JSON_BOOLEAN, value ? "t" : "f", 1);
}

static int
number_cb (void *self, const char *text, size_t length)
{
  return is_verbatim (self, text) ? queue_verbatim (self, SP_JSON_NUMBER, text, length)
                                  : queue_token (self, SP_JSON_NUMBER, text, length);
}

static int
string_cb (void *self, const guchar *text, size_t length)
{
  return queue_string (self, SP_JSON_STRING, text, length);
}

static int
key_cb (void *self, const guchar *text, size_t length)
{
  return queue_string (self, SP_TOKEN_KEY, text, length);
}

static int
object_cb (void *self)
{
  return queue_container (self, SP_JSON_OBJECT);
}

static int
array_cb (void *self)
{
  return queue_container (self, SP_JSON_ARRAY);
}

static int
close_cb (void *data)
{
  Lexer *self = data;

  self->depth--;
  return queue_token (self, SP_TOKEN_CLOSE, "", 0);
}

static SpSyntaxState
get_syntax_state (const Lexer *self)
{
  switch (self->last_kind)
    {
    case SP_JSON_NONE:
      return SP_SYNTAX_TOP_VALUE;
    case SP_JSON_ARRAY:
      return SP_SYNTAX_FIRST_ELEMENT;
    case SP_JSON_OBJECT:
      return SP_SYNTAX_FIRST_KEY;
    case SP_TOKEN_KEY:
      return SP_SYNTAX_MEMBER_VALUE;
    default:
      if (self->depth == 0)
        return SP_SYNTAX_NOTHING;
      return self->is_object[self->depth - 1] ? SP_SYNTAX_NEXT_KEY : SP_SYNTAX_NEXT_ELEMENT;
    }
}

static void
refuse_syntax (Lexer *self, gboolean is_truncated)
{
  const char *fault;
  g_autofree char *message
      = sp_json_syntax_explain (get_syntax_state (self), window_at (self, self->queued_end),
                                window_at (self, self->window->len), is_truncated, &fault);

  self->error = g_error_new_literal (SP_ERROR, SP_ERROR_INVALID, message);
  self->error_start = (guint) (fault - window_at (self, 0));
}

static void
slide_window (Lexer *self)
{
  guint start = MIN (skip_gap (self, self->queue.before_taken), self->queue.taken);

  self->window_place = find_place (self, start);
  self->window_offset += start;
  g_byte_array_remove_range (self->window, 0, start);
  self->queue.before_taken = 0;
  self->queue.taken -= start;
  self->queued_end -= start;
}

static void
read_chunk (Lexer *self)
{
  /* YAJL scans an unfinished token again with each chunk, so a long one needs chunks that grow with it. */
  guint unfinished = self->window->len - self->queued_end;
  guint wanted = MAX (CHUNK_BYTES, unfinished);
  gsize n_read = 0;

  if (unfinished > SP_JSON_MAX_TOKEN_BYTES)
    {
      g_autofree char *message
          = g_strdup_printf (_ ("a value is longer than the limit of %d MiB"), SP_JSON_MAX_TOKEN_BYTES >> 20);

      refuse_token (self, SP_ERROR_LIMIT, message);
      return;
    }

  self->chunk_start = self->window->len;
  g_byte_array_set_size (self->window, self->chunk_start + wanted);
  if (!g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    g_input_stream_read_all (self->stream, self->window->data + self->chunk_start, wanted, &n_read,
                             self->cancellable, &self->error);
  g_byte_array_set_size (self->window, self->chunk_start + (guint) n_read);

  if (self->window_offset + self->chunk_start == 0 && n_read >= 3
      && memcmp (self->window->data, BYTE_ORDER_MARK, 3) == 0)
    {
      g_byte_array_remove_range (self->window, 0, 3);
      self->window_offset = 3;
    }

  if (self->size > 0)
    sp_progress_set (self->progress, (double) self->window_offset / (double) self->size);
}

static void
parse_end (Lexer *self)
{
  /* YAJL lets an unclosed string follow the top-level value. */
  if (yajl_complete_parse (self->parser) == yajl_status_ok
      && skip_gap (self, self->queued_end) == self->window->len)
    append_token (self, SP_TOKEN_END, self->window->len);
  else if (self->error == NULL)
    refuse_syntax (self, TRUE);
}

static void
parse_chunk (Lexer *self)
{
  gsize length = self->window->len - self->chunk_start;

  self->texts_used = 0;
  append_text (self, window_at (self, self->chunk_start), length);
  self->chunk_is_ascii = is_ascii (self->window->data + self->chunk_start, length);
  if (length == 0)
    parse_end (self);
  else if (yajl_parse (self->parser, self->window->data + self->chunk_start, length) != yajl_status_ok
           && self->error == NULL)
    refuse_syntax (self, FALSE);
}

void
sp_json_lexer_refill (SpJsonQueue *queue)
{
  Lexer *self = (Lexer *) queue;

  slide_window (self);
  queue->next = queue->limit = self->tokens;

  while (queue->next == queue->limit)
    {
      read_chunk (self);
      if (self->error == NULL)
        parse_chunk (self);
      if (self->error != NULL)
        append_token (self, SP_TOKEN_ERROR, self->error_start);
    }
}

SpJsonQueue *
sp_json_lexer_new (GInputStream *stream, guint64 size, SpProgress *progress, GCancellable *cancellable)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = null_cb,
    .yajl_boolean = boolean_cb,
    .yajl_number = number_cb,
    .yajl_string = string_cb,
    .yajl_start_map = object_cb,
    .yajl_map_key = key_cb,
    .yajl_end_map = close_cb,
    .yajl_start_array = array_cb,
    .yajl_end_array = close_cb,
  };
  Lexer *self = g_new0 (Lexer, 1);

  self->token_room = 256;
  self->tokens = self->queue.next = self->queue.limit = g_new (SpJsonToken, self->token_room);
  self->text_room = 1024;
  self->queue.texts = g_malloc (self->text_room);
  self->stream = g_object_ref (stream);
  self->size = size;
  self->progress = progress;
  g_set_object (&self->cancellable, cancellable);
  self->window = g_byte_array_sized_new (CHUNK_BYTES);
  self->window_place = (Place){ 1, 1 };

  /* YAJL's own check of UTF-8 lets overlong forms and surrogates through. */
  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_dont_validate_strings, 1);

  return &self->queue;
}

void
sp_json_lexer_free (SpJsonQueue *queue)
{
  Lexer *self = (Lexer *) queue;

  yajl_free (self->parser);
  g_clear_error (&self->error);
  g_byte_array_unref (self->window);
  g_clear_object (&self->cancellable);
  g_object_unref (self->stream);
  g_free (self->queue.texts);
  g_free (self->tokens);
  g_free (self);
}

const GError *
sp_json_lexer_get_error (const SpJsonQueue *queue)
{
  return ((const Lexer *) queue)->error;
}

guint64
sp_json_lexer_get_next_start (const SpJsonQueue *queue)
{
  const Lexer *self = (const Lexer *) queue;

  return self->window_offset + skip_gap (self, queue->taken);
}

guint64
sp_json_lexer_get_taken_end (const SpJsonQueue *queue)
{
  return ((const Lexer *) queue)->window_offset + queue->taken;
}

void
sp_json_lexer_locate (const SpJsonQueue *queue, gboolean of_next, guint64 *line, guint64 *column)
{
  const Lexer *self = (const Lexer *) queue;
  gboolean of_error = of_next && queue->next->kind == SP_TOKEN_ERROR;
  guint start = of_error ? self->error_start : skip_gap (self, of_next ? queue->taken : queue->before_taken);
  Place place = find_place (self, start);

  *line = place.line;
  *column = place.column;
}

void
sp_json_lexer_echo (const SpJsonQueue *queue, gboolean with_separator, GString *text)
{
  const Lexer *self = (const Lexer *) queue;
  guint start = skip_gap (self, queue->before_taken);

  for (guint i = queue->before_taken; with_separator && i < start; i++)
    if (self->window->data[i] > ' ')
      g_string_append_c (text, *window_at (self, i));

  g_string_append_len (text, window_at (self, start), queue->taken - start);
}
