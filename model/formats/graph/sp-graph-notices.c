/* What the builder dropped, guessed or defaulted. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-graph.h"

#define MAX_LISTED_FIELDS 12

void
sp_graph_note (SpGraph *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notices, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

/* What is left of a name without its case, its way of writing accents, spaces or a full stop at its ends, and
 * a number's ".0".
 */
static char *
fold_name (const char *name)
{
  g_autofree char *normal = g_str_is_ascii (name) ? NULL : g_utf8_normalize (name, -1, G_NORMALIZE_NFKC);
  char *folded = g_strstrip (normal != NULL ? g_utf8_casefold (normal, -1) : g_ascii_strdown (name, -1));

  if (g_str_has_suffix (folded, ".") || (g_ascii_isdigit (*folded) && g_str_has_suffix (folded, ".0")))
    *strrchr (folded, '.') = '\0';

  return folded;
}

/* A graph declares no nodes, so a slip in a name quietly makes another one. */
static void
note_lookalikes (SpGraph *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (SpTaskId task = 0; task < self->draft->tasks->len; task++)
    {
      const char *name = sp_workload_draft_task (self->draft, task)->name;
      g_autofree char *folded = fold_name (name);
      const char *other = g_hash_table_lookup (names, folded);

      if (other != NULL)
        {
          g_autofree char *first = sp_spelling_quote (other);
          g_autofree char *second = sp_spelling_quote (name);

          sp_graph_note (self, _ ("%s and %s look alike but are written differently, so they are two tasks."),
                         first, second);
          return;
        }

      g_hash_table_insert (names, g_steal_pointer (&folded), (char *) name);
    }
}

static void
note_size_field (SpGraph *self, const SpField *field, const char *quoted)
{
  const SpHeading *heading = &field->heading;
  guint64 bits = heading->unit.bits;

  if (bits > 8)
    sp_graph_note (self, _ ("%s was read in units of %llu bytes."), quoted, (unsigned long long) bits / 8);
  else if (bits == 1)
    sp_graph_note (self, _ ("%s was read as bits, eight to a byte."), quoted);

  if (heading->role != SP_ROLE_SIZE || heading->fit == SP_FIT_PARTIAL
      || (heading->fit == SP_FIT_LIKELY && bits == 0))
    sp_graph_note (self,
                   bits > 0 || self->has_units_in_values
                       ? _ ("%s served as the size.")
                       : _ ("%s served as the size, and was taken as bytes."),
                   quoted);
  if (heading->unit.is_rate)
    sp_graph_note (self, _ ("%s is a rate, so each flow is one second of it."), quoted);
  if (field->was_multiplied)
    sp_graph_note (self, _ ("%s was taken as the size of one message, and multiplied by their number."),
                   quoted);
}

static void
note_used_fields (SpGraph *self)
{
  for (guint i = 0; i < self->fields->len; i++)
    {
      const SpField *field = self->fields->pdata[i];
      g_autofree char *quoted = sp_spelling_quote (field->name);

      if (field->gave_sizes)
        note_size_field (self, field, quoted);
      if (field->gave_messages)
        sp_graph_note (self, _ ("%s was taken as the number of messages that carry an edge’s bytes."),
                       quoted);
    }
}

static gboolean
is_node_label (const SpField *field)
{
  return field->of_nodes && g_ascii_strcasecmp (field->name, "label") == 0;
}

static void
note_skipped_fields (SpGraph *self, gboolean of_nodes)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < self->fields->len; i++)
    {
      const SpField *field = self->fields->pdata[i];
      g_autofree char *quoted = NULL;

      if (!field->was_skipped || field->of_nodes != of_nodes)
        continue;

      quoted = sp_spelling_quote (field->name);
      if (is_node_label (field))
        sp_graph_note (self, _ ("The nodes’ labels are not shown: a task is named by its node’s id."));
      else if (!of_nodes && (field->heading.role == SP_ROLE_COMPUTE || field->heading.role == SP_ROLE_MEMORY))
        sp_graph_note (self, _ ("%s was skipped, as an edge does not say which of its ends it means."),
                       quoted);
      else if (++count <= MAX_LISTED_FIELDS)
        g_string_append_printf (names, "%s%s", count > 1 ? ", " : "", quoted);
    }

  if (count > MAX_LISTED_FIELDS)
    g_string_append (names, ", …");

  if (count > 0 && of_nodes)
    sp_graph_note (
        self, _ ("Skipped on the nodes: %s. A task takes a number in “compute_cycles” or “memory_bytes”."),
        names->str);
  else if (count > 0 && self->n_unsized > 0)
    sp_graph_note (self, _ ("Skipped on the edges: %s. To read one as the size, name it “bytes”."),
                   names->str);
  else if (count > 0)
    sp_graph_note (self, _ ("Skipped on the edges: %s."), names->str);
}

/* 1000 gives "1,000". */
static char *
format_scale (guint64 scale)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GUINT64_FORMAT, scale);
  for (gssize i = (gssize) text->len - 3; i > 0; i -= 3)
    g_string_insert_c (text, i, ',');

  return g_string_free (text, FALSE);
}

static void
note_sizes (SpGraph *self)
{
  g_autofree char *scale = format_scale (self->scale);

  if (self->n_unsized > 0 && self->n_unsized == self->draft->flows->len)
    sp_graph_note (self, _ ("No edge has a size, so each counts as 1 byte."));
  else if (self->n_unsized > 0)
    sp_graph_note (self,
                   g_dngettext (GETTEXT_PACKAGE, "%u edge has no “bytes” or “weight”, and counts as 1 byte.",
                                "%u edges have no “bytes” or “weight”, and count as 1 byte each.",
                                self->n_unsized),
                   self->n_unsized);

  if (self->has_units_in_values)
    sp_graph_note (self, _ ("Sizes were converted from their units: a kB is 1,000 bytes, a KiB is 1,024, a "
                            "Kb is 1,000 bits, and a rate lasts one second."));
  if (self->scale > 1)
    sp_graph_note (self, _ ("Some sizes are fractions, so all were taken as relative and scaled × %s."),
                   scale);
  if (self->n_rounded > 0)
    sp_graph_note (self,
                   g_dngettext (GETTEXT_PACKAGE, "%u size was rounded to a whole number.",
                                "%u sizes were rounded to whole numbers.", self->n_rounded),
                   self->n_rounded);
  if (self->n_vanished > 0)
    sp_graph_note (self,
                   g_dngettext (GETTEXT_PACKAGE, "%u size is so small that it became 0.",
                                "%u sizes are so small that they became 0.", self->n_vanished),
                   self->n_vanished);
}

void
sp_graph_note_all (SpGraph *self)
{
  note_used_fields (self);
  note_sizes (self);
  if (self->is_undirected)
    sp_graph_note (self, _ ("An undirected edge is one flow, from the end that is written first."));
  if (self->is_matrix && self->n_loops > 0)
    sp_graph_note (self,
                   g_dngettext (GETTEXT_PACKAGE, "%u cell of the diagonal is a flow from a task to itself.",
                                "%u cells of the diagonal are flows from a task to itself.", self->n_loops),
                   self->n_loops);
  if (self->merged_ids)
    sp_graph_note (self, _ ("Some ids were saved as floats, so names such as “1.0” and “1” are one task."));

  note_skipped_fields (self, FALSE);
  note_skipped_fields (self, TRUE);
  note_lookalikes (self);
}
