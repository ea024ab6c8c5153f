#include "model/formats/graph/sp-dot-outline.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/formats/graph/sp-dot-reader.h"
#include "model/io/sp-csv-rows.h"

#define MAX_DEPTH 4096

/* Any other token is its one character. */
enum
{
  TOKEN_END = 256,
  TOKEN_ID,
  TOKEN_ARROW,
};

typedef struct
{
  const char *start; /* of the token last read */
  const char *next;
  const char *end;
} Scanner;

/* What is between two braces. Its counts are of mentions, and so never below those of nodes. */
typedef struct
{
  char *name; /* or NULL */
  guint64 n_nodes;
  guint64 n_tails; /* left of the statement's last arrow */
  guint64 n_heads; /* right of it */
  int previous;    /* token */
} Block;

static gboolean
is_at (const Scanner *self, const char *text)
{
  return self->next < self->end && *self->next == *text && (gsize) (self->end - self->next) >= strlen (text)
         && memcmp (self->next, text, strlen (text)) == 0;
}

static void
skip_gap (Scanner *self)
{
  while (self->next < self->end)
    if (g_ascii_isspace (*self->next))
      self->next++;
    else if (is_at (self, "#") || is_at (self, "//"))
      self->next = sp_csv_skip_line (self->next, self->end);
    else if (is_at (self, "/*"))
      {
        for (self->next += 2; self->next < self->end && !is_at (self, "*/");)
          self->next++;
        self->next += MIN (2, self->end - self->next);
      }
    else
      break;
}

static void
skip_string (Scanner *self)
{
  gboolean is_html = *self->next++ == '<';

  for (guint depth = 1; depth > 0 && self->next < self->end; self->next++)
    if (*self->next == (is_html ? '>' : '"'))
      depth--;
    else if (is_html)
      depth += *self->next == '<';
    else if (*self->next == '\\' && self->next + 1 < self->end)
      self->next++;
}

static gboolean
is_in_name (char character)
{
  return g_ascii_isalnum (character) || character == '_' || character == '.' || (character & 0x80) != 0;
}

static int
read_token (Scanner *self)
{
  skip_gap (self);
  self->start = self->next;
  if (self->next == self->end)
    return TOKEN_END;

  if (is_at (self, "->") || is_at (self, "--"))
    {
      self->next += 2;
      return TOKEN_ARROW;
    }

  if (*self->next == '"' || *self->next == '<')
    skip_string (self);
  else if (*self->next == '-' || is_in_name (*self->next))
    for (self->next++; self->next < self->end && is_in_name (*self->next);)
      self->next++;
  else
    return *self->next++;

  return TOKEN_ID;
}

static gboolean
is_keyword (const Scanner *self, const char *keyword)
{
  return (gsize) (self->next - self->start) == strlen (keyword)
         && g_ascii_strncasecmp (self->start, keyword, strlen (keyword)) == 0;
}

/* Returns the edges that @n_nodes more add to the statement. */
static guint64
add_end (Block *block, guint64 n_nodes)
{
  if (block->previous != ',')
    {
      block->n_tails = block->previous == TOKEN_ARROW ? block->n_heads : 0;
      block->n_heads = 0;
    }

  block->n_heads += n_nodes;
  block->n_nodes = MIN (block->n_nodes + n_nodes, G_MAXINT32);
  block->previous = TOKEN_ID;
  return block->n_tails * n_nodes;
}

/* After "subgraph". Stops before the brace. */
static char *
read_subgraph_name (Scanner *self)
{
  Scanner ahead = *self;
  char *name = NULL;

  for (int token; (token = read_token (&ahead)) == TOKEN_ID || token == '+'; *self = ahead)
    if (name == NULL)
      name = g_strstrip (
          g_strdelimit (g_strndup (ahead.start, (gsize) (ahead.next - ahead.start)), "\"<>", ' '));

  return name;
}

typedef struct
{
  Scanner *scanner;
  GArray *blocks;    /* Block: the open ones */
  GHashTable *sizes; /* of the named subgraphs, which can be opened again */
  char *next_name;
  guint64 n_edges;
} Counter;

static Block *
get_block (const Counter *self)
{
  return &g_array_index (self->blocks, Block, self->blocks->len - 1);
}

static void
open_block (Counter *self)
{
  Block block = { g_steal_pointer (&self->next_name) };

  g_array_append_val (self->blocks, block);
}

static void
close_block (Counter *self)
{
  Block block = *get_block (self);
  guint64 n_before
      = block.name != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->sizes, block.name)) : 0;
  guint n_nodes = (guint) MIN (block.n_nodes + n_before, G_MAXINT32);

  if (block.name != NULL)
    g_hash_table_insert (self->sizes, block.name, GUINT_TO_POINTER (n_nodes));

  g_array_set_size (self->blocks, self->blocks->len - 1);
  if (self->blocks->len > 0)
    self->n_edges += add_end (get_block (self), n_nodes);
}

static void
count_token (Counter *self, int token)
{
  Block *block = get_block (self);

  if (token == '{')
    open_block (self);
  else if (token == '}')
    close_block (self);
  else if (token == TOKEN_ID && is_keyword (self->scanner, "subgraph"))
    {
      g_free (self->next_name);
      self->next_name = read_subgraph_name (self->scanner);
    }
  else if (token == TOKEN_ID && block->previous != ':' && block->previous != '+' && block->previous != '=')
    self->n_edges += add_end (block, 1);
  else
    block->previous = token;

  while (token == '[' && (token = read_token (self->scanner)) != ']' && token != TOKEN_END)
    token = '[';
}

/* From just past an opening brace to just past the one that closes it. */
static gboolean
count_body (Scanner *scanner, GError **error)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_autoptr (GHashTable) sizes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Counter counter = { scanner, blocks, sizes };
  gboolean fits = TRUE;

  open_block (&counter);
  for (int token; fits && blocks->len > 0 && (token = read_token (scanner)) != TOKEN_END;)
    {
      count_token (&counter, token);
      if (counter.n_edges > SP_DOT_MAX_ITEMS || g_hash_table_size (sizes) > SP_DOT_MAX_ITEMS)
        fits = sp_dot_fail_too_large (error);
      else if (blocks->len > MAX_DEPTH)
        fits = sp_past_limit (error, _ ("values are nested deeper than the limit of %d"), MAX_DEPTH);
    }

  for (guint i = 0; i < blocks->len; i++)
    g_free (g_array_index (blocks, Block, i).name);
  g_free (counter.next_name);
  return fits;
}

static guint
find_line (const char *text, const char *place)
{
  guint line = 1;

  for (; text < place; text++)
    line += *text == '\n' || (*text == '\r' && text[1] != '\n');

  return line;
}

gboolean
sp_dot_fail_too_large (GError **error)
{
  return sp_past_limit (error, _ ("the DOT graph has more nodes and edges than the limit of %d"),
                        SP_DOT_MAX_ITEMS);
}

gboolean
sp_dot_outline (const char *text, const char *end, SpDotOutline *outline, GError **error)
{
  Scanner scanner = { text, text, end };
  int token = read_token (&scanner);
  const char *stray = NULL;
  guint n_graphs = 0;

  if (token == TOKEN_END)
    return sp_invalid (error, _ ("expected one DOT graph, found %u"), 0);

  *outline = (SpDotOutline){ scanner.start, end, find_line (text, scanner.start),
                             is_keyword (&scanner, "strict") };
  for (; token != TOKEN_END; token = read_token (&scanner))
    if (token != '{')
      stray = stray == NULL && n_graphs > 0 ? scanner.start : stray;
    else if (!count_body (&scanner, error))
      return FALSE;
    else if (++n_graphs == 1)
      outline->end = scanner.next;

  if (n_graphs > 1)
    return sp_invalid (error, _ ("expected one DOT graph, found %u"), n_graphs);

  return stray == NULL
         || sp_invalid (error, _ ("line %u: expected nothing after the brace that closes the DOT graph"),
                        find_line (text, stray));
}
