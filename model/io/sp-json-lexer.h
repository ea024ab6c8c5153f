/* Turns YAJL's callbacks into tokens that can be pulled: each chunk of input fills a queue. Only
 * sp-json-reader.c uses it. */
#pragma once

#include "model/io/sp-json-reader.h"

typedef enum
{
  /* The kinds of value come first, as in SpJsonKind. */
  SP_TOKEN_KEY = SP_JSON_OBJECT + 1,
  SP_TOKEN_CLOSE,
  SP_TOKEN_END,   /* of the input; it and the next are never taken */
  SP_TOKEN_ERROR, /* see sp_json_lexer_get_error() */
} SpTokenKind;

typedef struct
{
  guint16 kind;    /* an SpJsonKind or an SpTokenKind */
  guint16 has_nul; /* its text has “␀” for each, and so is fit only for messages */
  guint text;      /* into SpJsonQueue.texts: a key, a string, a number, or a boolean's first letter */
  guint length;
  guint end; /* into the window of input that the lexer holds */
} SpJsonToken;

/* The head of a lexer, open so that peeking and taking are inlined. */
typedef struct
{
  SpJsonToken *next;
  SpJsonToken *limit;
  char *texts;
  guint before_taken; /* where the last two tokens that were taken end */
  guint taken;
} SpJsonQueue;

SpJsonQueue *
sp_json_lexer_new (GInputStream *stream, guint64 size, SpProgress *progress, GCancellable *cancellable);
void sp_json_lexer_free (SpJsonQueue *queue);
void sp_json_lexer_refill (SpJsonQueue *queue);

/* The error that an SP_TOKEN_ERROR stands for. */
const GError *sp_json_lexer_get_error (const SpJsonQueue *queue);

/* Offsets in the input. Peek before asking for the start. */
guint64 sp_json_lexer_get_next_start (const SpJsonQueue *queue);
guint64 sp_json_lexer_get_taken_end (const SpJsonQueue *queue);

/* Where the next token starts, or else the one last taken. Both count from 1. */
void sp_json_lexer_locate (const SpJsonQueue *queue, gboolean of_next, guint64 *line, guint64 *column);

/* Appends the token last taken as it was written and, if asked, the comma or colon before it. */
void sp_json_lexer_echo (const SpJsonQueue *queue, gboolean with_separator, GString *text);

static inline const SpJsonToken *
sp_json_lexer_peek (SpJsonQueue *queue)
{
  if (G_UNLIKELY (queue->next == queue->limit))
    sp_json_lexer_refill (queue);

  return queue->next;
}

/* Takes the token that was peeked at, and gives its text. */
static inline const char *
sp_json_lexer_take (SpJsonQueue *queue)
{
  const SpJsonToken *token = queue->next++;

  queue->before_taken = queue->taken;
  queue->taken = token->end;
  return queue->texts + token->text;
}
