/* Which of a folder's files are traces, and which of those belong together. */
#include "model/formats/tenstorrent/sp-operations.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/formats/tenstorrent/sp-operations-private.h"
#include "model/io/sp-input.h"

/* ttnn numbers a program as its operation's id times this, plus the device. */
#define PROGRAMS_PER_OPERATION 1024

#define MAX_NAMED_FILES 8

#define ENDING "\\.(json|npeviz)(\\.gz|\\.zst)?$"
#define NUMBERS "_ID(?<number>\\d{1,18})(_traceID(?<capture>\\d{1,18}))?"

/* A folder's traces are the files of the first of these kinds that it has. */
typedef enum
{
  KIND_DEVICE,
  KIND_PROFILER,
  KIND_ANY_NAME,
  KIND_MERGED,   /* tt-npe's, which repeats an operation's other files */
  KIND_COMBINED, /* likewise, and may be cut short */
  KIND_TIMELINE,
  N_KINDS,
  KIND_NO_TRACE = N_KINDS,
} Kind;

/* The first that matches counts. */
static const struct
{
  const char *pattern;
  Kind kind;
} naming[] = {
  { "^\\.|^(topology|manifest|cluster_coordinates)\\.|\\.(siteplan|placement)\\.", KIND_NO_TRACE },
  { "\\.npeviz(\\.gz|\\.zst)?$", KIND_TIMELINE },
  { "^noc_trace_dev(?<device>\\d{1,9})(_(?<name>.*))?" NUMBERS ENDING, KIND_DEVICE },
  { "^noc_trace" NUMBERS "_merged" ENDING, KIND_MERGED },
  { "(combined|merged).*" ENDING, KIND_COMBINED },
  { "^noc_trace.*" ENDING, KIND_PROFILER },
  { ENDING, KIND_ANY_NAME },
};

typedef struct
{
  GFile *file;
  char *file_name; /* as shown */
  char *stem;
  char *name;     /* of the operation, or NULL */
  gint64 device;  /* each -1 if it is not stated */
  gint64 number;  /* the program's, until it is made the operation's */
  gint64 capture; /* the id of a captured trace */
} Trace;

typedef struct
{
  GFile *folder;
  GCancellable *cancellable;
  GPtrArray *traces[N_KINDS];
  GPtrArray *operations;
  GHashTable *by_id;
  GString *left_out; /* the names of the first few files that are in no operation */
  guint n_left_out;
} Listing;

static void
trace_free (Trace *self)
{
  g_object_unref (self->file);
  g_free (self->file_name);
  g_free (self->stem);
  g_free (self->name);
  g_free (self);
}

static void
operation_free (SpOperation *self)
{
  g_free (self->id);
  g_free (self->notice);
  g_free (self->name);
  g_object_unref (self->file);
  g_ptr_array_unref (self->traces);
  g_free (self);
}

static void
listing_clear (Listing *self)
{
  for (guint kind = 0; kind < N_KINDS; kind++)
    g_ptr_array_unref (self->traces[kind]);
  g_ptr_array_unref (self->operations);
  g_hash_table_unref (self->by_id);
  g_string_free (self->left_out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Listing, listing_clear)

static gint64
fetch_number (const GMatchInfo *match, const char *group)
{
  g_autofree char *digits = g_match_info_fetch_named (match, group);

  return digits != NULL && *digits != '\0' ? g_ascii_strtoll (digits, NULL, 10) : -1;
}

static void
sort_file (Listing *self, const GPtrArray *patterns, const char *file_name)
{
  g_autofree char *shown = g_filename_display_name (file_name);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) parts = g_regex_split_simple (ENDING, shown, G_REGEX_CASELESS, 0);
  guint row = 0;
  Trace *trace;

  for (; row < patterns->len && !g_regex_match (patterns->pdata[row], shown, 0, &match); row++)
    g_clear_pointer (&match, g_match_info_unref);
  if (row == patterns->len || naming[row].kind == KIND_NO_TRACE)
    return;

  trace = g_new (Trace, 1);
  *trace = (Trace){
    .file = g_file_get_child (self->folder, file_name),
    .file_name = g_strdup (shown),
    .stem = g_strdup (parts[0]),
    .name = g_match_info_fetch_named (match, "name"),
    .device = fetch_number (match, "device"),
    .number = fetch_number (match, "number"),
    .capture = fetch_number (match, "capture"),
  };
  g_ptr_array_add (self->traces[naming[row].kind], trace);
}

static gboolean
sort_files (Listing *self, GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      self->folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, self->cancellable, error);
  g_autoptr (GPtrArray) patterns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_regex_unref);
  GFileInfo *info;

  for (guint row = 0; row < G_N_ELEMENTS (naming); row++)
    g_ptr_array_add (patterns, g_regex_new (naming[row].pattern, G_REGEX_CASELESS, 0, NULL));

  while (children != NULL && g_file_enumerator_iterate (children, &info, NULL, self->cancellable, error))
    if (info != NULL)
      sort_file (self, patterns, g_file_info_get_name (info));
    else
      return TRUE;

  return FALSE;
}

static int
compare_traces (gconstpointer first, gconstpointer second)
{
  const Trace *a = *(Trace *const *) first;
  const Trace *b = *(Trace *const *) second;

  if (a->number != b->number)
    return a->number < b->number ? -1 : 1;
  if (a->capture != b->capture)
    return a->capture < b->capture ? -1 : 1;

  return g_str_equal (a->stem, b->stem) ? strcmp (a->file_name, b->file_name) : strcmp (a->stem, b->stem);
}

/* Takes the device and the operation's name from the first NoC event. FALSE if the file is JSON of another
 * kind. Faults show when the file is opened. */
static gboolean
peek (Trace *trace, GCancellable *cancellable)
{
  enum
  {
    KEY_TYPE,
    KEY_DEVICE,
    KEY_NAME,
    KEY_COLUMN,
    KEY_PROCESSOR
  };
  static const char *const keys[] = { "type", "src_device_id", "op_name", "sx", "proc", NULL };
  g_autoptr (SpInput) input = sp_input_open (trace->file, NULL, cancellable, NULL);
  g_autoptr (SpJsonReader) json = input != NULL ? sp_input_read_json (input, NULL) : NULL;
  gboolean has_event = FALSE;
  gboolean has_other = FALSE;

  if (json == NULL)
    return TRUE;
  if (sp_json_peek (json) == SP_JSON_OBJECT)
    return FALSE;

  for (sp_json_begin_array (json); trace->device < 0 && sp_json_next_element (json);)
    {
      gint64 device = 0;

      has_other = TRUE;
      if (sp_json_peek (json) != SP_JSON_OBJECT)
        {
          sp_json_skip (json);
          continue;
        }

      sp_json_begin_object (json);
      for (int key; sp_json_next_member (json, keys, &key);)
        {
          has_event |= key == KEY_COLUMN || key == KEY_PROCESSOR;
          if (key == KEY_DEVICE)
            device = sp_json_read_int (json, 0, G_MAXINT);
          else if (key == KEY_NAME && trace->name == NULL && sp_json_peek (json) == SP_JSON_STRING)
            trace->name = g_strdup (sp_json_read_string (json));
          else
            sp_json_skip (json);
        }

      if (has_event && !sp_json_failed (json) && sp_json_had (json, KEY_TYPE))
        trace->device = device;
    }

  return has_event || !has_other || sp_json_failed (json);
}

static void
leave_out (Listing *self, const Trace *trace)
{
  if (self->n_left_out++ <= MAX_NAMED_FILES)
    g_string_append_printf (self->left_out, "%s%s", self->n_left_out > 1 ? ", " : "",
                            self->n_left_out <= MAX_NAMED_FILES ? trace->file_name : "…");
}

/* Sorts the files of @kind, and leaves out packed copies and what proves to be no trace. */
static void
sift (Listing *self, Kind kind)
{
  GPtrArray *traces = self->traces[kind];
  gboolean is_doubtful = kind == KIND_PROFILER || kind == KIND_ANY_NAME || kind == KIND_COMBINED;

  g_ptr_array_sort (traces, compare_traces);
  for (guint i = 0; i < traces->len;)
    {
      Trace *trace = traces->pdata[i];

      if ((i > 0 && g_str_equal (trace->stem, ((Trace *) traces->pdata[i - 1])->stem))
          || (is_doubtful && !peek (trace, self->cancellable)))
        {
          leave_out (self, trace);
          g_ptr_array_remove_index (traces, i);
        }
      else
        i++;
    }
}

static const char *
get_name (const Trace *trace)
{
  return trace->name != NULL ? trace->name : "";
}

static gboolean
names_differ (const char *a, const char *b)
{
  return *a != '\0' && *b != '\0' && !g_str_equal (a, b);
}

static char *
make_id (const Trace *trace)
{
  if (trace->number < 0)
    return g_strdup (trace->stem);

  return trace->capture < 0
             ? g_strdup_printf ("%" G_GINT64_FORMAT, trace->number)
             : g_strdup_printf ("%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, trace->number, trace->capture);
}

/* To the operation @id, or if that is NULL to the trace's own. */
static void
add_trace (Listing *self, const Trace *trace, const char *id)
{
  g_autofree char *own = make_id (trace);
  SpOperation *operation = g_hash_table_lookup (self->by_id, id != NULL ? id : own);

  if (operation == NULL)
    {
      g_autofree char *file_name = g_strconcat (SP_OPERATION_PREFIX, id != NULL ? id : own, NULL);

      operation = g_new (SpOperation, 1);
      *operation = (SpOperation){
        .id = g_strdup (id != NULL ? id : own),
        .name = g_strdup (get_name (trace)),
        .file = g_file_get_child (self->folder, file_name),
        .traces = g_ptr_array_new_with_free_func (g_object_unref),
      };
      g_ptr_array_add (self->operations, operation);
      g_hash_table_insert (self->by_id, operation->id, operation);
    }

  g_ptr_array_add (operation->traces, g_object_ref (trace->file));
}

/* How often @counts has been shown these before. */
static guint
count (GHashTable *counts, gint64 a, gint64 b, gint64 c, const char *name)
{
  char *key
      = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", a, b, c, name);
  guint before = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key));

  g_hash_table_insert (counts, key, GUINT_TO_POINTER (before + 1));
  return before;
}

static GHashTable *
new_counts (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
are_numbered_by_ttnn (const GPtrArray *traces)
{
  g_autoptr (GHashTable) programs = new_counts ();
  g_autoptr (GHashTable) devices = new_counts ();
  gboolean has_operation = FALSE;
  gboolean has_synchronisation = FALSE;
  gboolean repeats_device = FALSE;

  for (guint i = 0; i < traces->len; i++)
    {
      const Trace *trace = traces->pdata[i];
      gint64 operation = trace->number / PROGRAMS_PER_OPERATION;

      has_operation |= operation > 0;
      has_synchronisation |= operation == 0;
      repeats_device |= count (devices, trace->device, 0, 0, "") > 0;
      if (operation == 0 ? trace->number != 0 && trace->number != trace->device
                         : count (programs, trace->device, operation, trace->capture, get_name (trace)) > 0)
        return FALSE;
    }

  /* Where each device has one file, a low number is a chip of the run. */
  return has_operation && (repeats_device || !has_synchronisation);
}

/* Traces with the same @place, capture and name are one operation, which takes the id of the first. */
static void
add_at_place (Listing *self, GHashTable *ids, const Trace *trace, gint64 place)
{
  g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", place,
                                          trace->capture, get_name (trace));
  g_autofree char *id = make_id (trace);

  if (!g_hash_table_contains (ids, key))
    g_hash_table_insert (ids, g_strdup (key),
                         g_strdup (g_hash_table_contains (self->by_id, id) ? trace->stem : id));
  add_trace (self, trace, g_hash_table_lookup (ids, key));
}

/* Program 0 is the profiler's own synchronisation. */
static void
group_by_number (Listing *self, const GPtrArray *traces)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < traces->len; i++)
    {
      Trace *trace = traces->pdata[i];

      trace->number /= PROGRAMS_PER_OPERATION;
      if (trace->number > 0)
        add_at_place (self, ids, trace, trace->number);
      else
        leave_out (self, trace);
    }
}

/* Without ttnn, each device's nth program of a name belongs to the nth operation of that name. */
static void
group_by_turn (Listing *self, const GPtrArray *traces)
{
  g_autoptr (GHashTable) counts = new_counts ();
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < traces->len; i++)
    {
      const Trace *trace = traces->pdata[i];

      add_at_place (self, ids, trace, count (counts, trace->device, trace->capture, 0, get_name (trace)));
    }
}

/* Files whose names say nothing are one operation, unless two record one device or name different ones. */
static void
group_by_content (Listing *self, const GPtrArray *traces)
{
  g_autoptr (GHashTable) counts = new_counts ();
  g_autofree char *first = make_id (traces->pdata[0]);
  const char *name = "";
  gboolean are_separate = FALSE;

  for (guint i = 0; i < traces->len; i++)
    {
      const Trace *trace = traces->pdata[i];

      are_separate |= names_differ (name, get_name (trace))
                      || (trace->device >= 0 && count (counts, trace->device, 0, 0, "") > 0);
      if (*name == '\0')
        name = get_name (trace);
    }

  for (guint i = 0; i < traces->len; i++)
    add_trace (self, traces->pdata[i], are_separate ? NULL : first);
}

static void
add_each (Listing *self, const GPtrArray *traces)
{
  for (guint i = 0; i < traces->len; i++)
    {
      g_autofree char *id = make_id (traces->pdata[i]);

      if (!g_hash_table_contains (self->by_id, id))
        {
          peek (traces->pdata[i], self->cancellable);
          add_trace (self, traces->pdata[i], id);
        }
    }
}

static void
group_devices (Listing *self)
{
  const GPtrArray *renamed = self->traces[KIND_PROFILER];
  const SpOperation *only;

  if (are_numbered_by_ttnn (self->traces[KIND_DEVICE]))
    {
      group_by_number (self, self->traces[KIND_DEVICE]);
      g_ptr_array_sort (self->traces[KIND_MERGED], compare_traces);
      add_each (self, self->traces[KIND_MERGED]);
    }
  else
    group_by_turn (self, self->traces[KIND_DEVICE]);

  only = self->operations->len == 1 ? self->operations->pdata[0] : NULL;
  sift (self, KIND_PROFILER);
  for (guint i = 0; i < renamed->len; i++)
    add_trace (self, renamed->pdata[i],
               only != NULL && !names_differ (only->name, get_name (renamed->pdata[i])) ? only->id : NULL);
}

/* Of the kinds after @used. What tt-npe made of the profiler's own files only repeats them. */
static void
leave_out_others (Listing *self, Kind used)
{
  for (Kind kind = MAX (used + 1, KIND_ANY_NAME); kind < (used == KIND_DEVICE ? KIND_MERGED : N_KINDS);
       kind++)
    {
      g_ptr_array_sort (self->traces[kind], compare_traces);
      for (guint i = 0; i < self->traces[kind]->len; i++)
        leave_out (self, self->traces[kind]->pdata[i]);
    }
}

static char *
make_notice (const Listing *self)
{
  if (self->n_left_out == 0)
    return NULL;

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u file of the folder is not counted in any operation: %s.",
                   "%u files of the folder are not counted in any operation: %s.", self->n_left_out),
      self->n_left_out, self->left_out->str);
}

GPtrArray *
sp_operations_list (GFile *folder, GCancellable *cancellable, GError **error)
{
  g_auto (Listing) self = {
    .folder = folder,
    .cancellable = cancellable,
    .operations = g_ptr_array_new_with_free_func ((GDestroyNotify) operation_free),
    .by_id = g_hash_table_new (g_str_hash, g_str_equal),
    .left_out = g_string_new (NULL),
  };
  Kind kind = 0;

  for (guint i = 0; i < N_KINDS; i++)
    self.traces[i] = g_ptr_array_new_with_free_func ((GDestroyNotify) trace_free);
  if (!sort_files (&self, error))
    return NULL;

  for (; kind < N_KINDS; kind++)
    {
      sift (&self, kind);
      if (self.traces[kind]->len > 0)
        break;
    }

  if (kind == KIND_NO_TRACE)
    {
      sp_invalid (error, _ ("expected a folder of NoC traces, found no .json file that could be one"));
      return NULL;
    }

  if (kind == KIND_DEVICE)
    group_devices (&self);
  else if (kind == KIND_MERGED || kind == KIND_TIMELINE)
    add_each (&self, self.traces[kind]);
  else
    group_by_content (&self, self.traces[kind]);

  leave_out_others (&self, kind);
  for (guint i = 0; i < self.operations->len; i++)
    {
      SpOperation *operation = self.operations->pdata[i];

      operation->is_timeline = kind == KIND_TIMELINE;
      operation->notice = make_notice (&self);
    }

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_ptr_array_ref (self.operations);
}
