#include "model/formats/graph/sp-dot-parser.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-graphviz-lock.h"
#include "model/formats/graph/sp-dot-reader.h"

typedef struct
{
  guint line; /* of the text, until cgraph has been told */
  const char *text;
  const char *next;
  const char *end;
  SpWorkloadDraft *draft;
  SpProgress *progress;
  GCancellable *cancellable;

  GPtrArray *edges;
  guint n_items;
  GString *messages;
  GError *error;
} Parsing;

/* Under Graphviz's lock: cgraph's callbacks get no data. */
static Parsing parsing;

static void
fail (GError *error)
{
  parsing.next = parsing.end;
  if (parsing.error == NULL)
    parsing.error = error;
  else
    g_error_free (error);
}

static gboolean
must_stop (void)
{
  GError *error = NULL;

  if (parsing.error != NULL)
    return TRUE;

  if (parsing.n_items > SP_DOT_MAX_ITEMS)
    sp_dot_fail_too_large (&error);
  else if (!g_cancellable_set_error_if_cancelled (parsing.cancellable, &error))
    return FALSE;

  fail (error);
  return TRUE;
}

static int
read_cb (void *channel, char *buffer, int size)
{
  int length;

  /* Some versions count lines on from the last file, but all heed the C preprocessor's line marks. */
  if (parsing.line > 0)
    {
      length = g_snprintf (buffer, (gulong) size, "\n# %u\n", parsing.line);
      parsing.line = 0;
      return length;
    }

  if (!must_stop ())
    sp_progress_set (parsing.progress,
                     (double) (parsing.next - parsing.text) / (double) (parsing.end - parsing.text));

  /* cgraph ends a comment only at a line feed, so a lone carriage return becomes one. */
  length = (int) MIN (size, parsing.end - parsing.next);
  for (int i = 0; i < length; i++, parsing.next++)
    {
      buffer[i] = *parsing.next;
      if (buffer[i] == '\r' && (parsing.next + 1 == parsing.end || parsing.next[1] != '\n'))
        buffer[i] = '\n';
    }

  return length;
}

static int
message_cb (char *piece)
{
  if (parsing.messages->len < 1024)
    g_string_append (parsing.messages, piece);

  parsing.next = parsing.end;
  return 0;
}

static SpTaskId
add_task (const char *name)
{
  GError *error = NULL;
  SpTaskId task = sp_workload_draft_find_task (parsing.draft, name);

  if (task == SP_NO_TASK)
    task = sp_workload_draft_add_task (parsing.draft, name, &error);
  if (error != NULL)
    fail (error);

  return task;
}

/* Nodes are found by their tasks' names, which is quicker than in cgraph's tree of strings. The ids that
 * cgraph makes up are odd, so these are even. */
static long
map_id_cb (void *state, int kind, char *name, IDTYPE *id, int create)
{
  SpTaskId task;

  /* An edge that gets no id is not made, so what is left of its statement is soon over. */
  if (kind == AGEDGE && create && must_stop ())
    return FALSE;
  if (kind != AGNODE || name == NULL)
    return AgIdDisc.map (state, kind, name, id, create);

  task = create ? add_task (name) : sp_workload_draft_find_task (parsing.draft, name);
  if (task == SP_NO_TASK)
    return create && AgIdDisc.map (state, kind, NULL, id, create);

  *id = 2 * (IDTYPE) task;
  return TRUE;
}

static void
free_id_cb (void *state, int kind, IDTYPE id)
{
  if (kind != AGNODE)
    AgIdDisc.free (state, kind, id);
}

static char *
print_id_cb (void *state, int kind, IDTYPE id)
{
  return kind != AGNODE ? AgIdDisc.print (state, kind, id) : NULL;
}

/* cgraph hides a name that starts with % from map_id_cb(), and forgets it at the end of the graph. */
static void
created_cb (void *state, int kind, void *object)
{
  parsing.n_items++;
  if (kind == AGEDGE)
    g_ptr_array_add (parsing.edges, object);
  else if (kind == AGNODE && AGID (object) % 2 == 1)
    add_task (agnameof (object));
}

static Agdisc_t *
get_discipline (void)
{
  static Agiddisc_t ids;
  static Agiodisc_t io;
  static Agdisc_t discipline;

  ids = AgIdDisc;
  ids.map = map_id_cb;
  ids.free = free_id_cb;
  ids.print = print_id_cb;
  ids.idregister = created_cb;
  io = AgIoDisc;
  io.afread = read_cb;
  discipline = AgDefaultDisc;
  discipline.id = &ids;
  discipline.io = &io;
  return &discipline;
}

static void
set_syntax_error (GError **error, const char *messages)
{
  /* Past "Error: " or "Warning: ", to the end of the line. */
  const char *start = strstr (messages, ": ") != NULL ? strstr (messages, ": ") + 2 : messages;
  g_autofree char *first = g_utf8_make_valid (start, (gssize) strcspn (start, "\r\n"));

  if (strstr (first, "badly delimited number") != NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                 _ ("the DOT graph cannot be read: %s; put it in double quotes"), first);
  else
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("the DOT graph cannot be read: %s"), first);
}

/* Any message is an error: cgraph only warns where it splits "1e3" in two, and can return half a graph. */
SpDotGraph *
sp_dot_parse (SpInput *input, const SpDotOutline *outline, GError **error)
{
  g_autoptr (GString) messages = g_string_new (NULL);
  g_autoptr (SpDotGraph) self = g_new0 (SpDotGraph, 1);
  agusererrf previous;

  sp_graphviz_lock ();
  self->edges = g_ptr_array_new ();
  self->names = sp_workload_draft_new ();
  parsing = (Parsing){
    .line = outline->line,
    .text = outline->start,
    .next = outline->start,
    .end = outline->end,
    .draft = self->names,
    .progress = sp_input_get_progress (input),
    .cancellable = sp_input_get_cancellable (input),
    .edges = self->edges,
    .messages = messages,
  };

  previous = agseterrf (message_cb);
  agreseterrors ();
  self->root = agread (&parsing, get_discipline ());

  /* Versions with one scanner for all files must see this one end, or the next would seem empty. */
  parsing.next = parsing.end;
  for (Agraph_t *rest; (rest = agread (&parsing, get_discipline ())) != NULL;)
    agclose (rest);
  agseterrf (previous);

  if (must_stop ())
    g_propagate_error (error, parsing.error);
  else if (messages->len > 0)
    set_syntax_error (error, messages->str);
  else if (self->root == NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("expected one DOT graph, found %u"), 0);
  else
    return g_steal_pointer (&self);

  return NULL;
}

SpTaskId
sp_dot_task_of (Agnode_t *node)
{
  return (SpTaskId) AGSEQ (node) - 1;
}

void
sp_dot_graph_free (SpDotGraph *self)
{
  g_clear_pointer (&self->root, agclose);
  g_ptr_array_unref (self->edges);
  sp_workload_draft_free (self->names);
  g_free (self);
  sp_graphviz_unlock ();
}
