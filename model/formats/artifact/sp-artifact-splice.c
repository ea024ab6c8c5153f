/* Writes an artifact by copying its bytes and replacing only the numbers that an edit changed. The reader has
 * passed the file, so the text around a recorded number is known to be a member of an object. */

#include "model/formats/artifact/sp-artifact-private.h"

typedef struct
{
  SpSpan span;
  const char *text; /* in the span's place */
} Splice;

typedef struct
{
  const char *file;
  GArray *splices; /* Splice */
  GStringChunk *texts;
} Edits;

/* The parts of `, "key": 12`, by their offsets. */
typedef struct
{
  guint32 previous_end; /* of the value before; the same as key_start for a first member */
  guint32 key_start;
  guint32 key_end;
  guint32 value_start;
  guint32 value_end;
} Member;

static guint32
skip_space_back (const char *file, guint32 offset)
{
  while (g_ascii_isspace (file[offset - 1]))
    offset--;
  return offset;
}

static guint32
find_number_end (const char *file, guint32 start)
{
  while (g_ascii_isdigit (file[start]) || strchr ("+-.eE", file[start]) != NULL)
    start++;
  return start;
}

/* The key is one of a site's, so it has no quotation mark inside. */
static Member
find_member (const char *file, SpCoordinate coordinate)
{
  Member member = { .value_start = coordinate.start, .value_end = find_number_end (file, coordinate.start) };
  guint32 before;

  member.key_end = skip_space_back (file, skip_space_back (file, coordinate.start) - 1);
  member.key_start = member.key_end - 2;
  while (file[member.key_start] != '"')
    member.key_start--;

  before = skip_space_back (file, member.key_start);
  member.previous_end = file[before - 1] == ',' ? skip_space_back (file, before - 1) : member.key_start;
  return member;
}

static void
replace (Edits *edits, guint32 start, guint32 end, const char *text)
{
  Splice splice = { { start, end }, g_string_chunk_insert_const (edits->texts, text) };

  g_array_append_val (edits->splices, splice);
}

static void
set_number (Edits *edits, SpCoordinate coordinate, guint16 value)
{
  char text[sizeof "65535"];

  if (value == coordinate.value)
    return;
  g_snprintf (text, sizeof text, "%u", value);
  replace (edits, coordinate.start, find_number_end (edits->file, coordinate.start), text);
}

/* The new member copies the white space of the site's later coordinate, and so suits any layout. */
static void
add_chip (Edits *edits, const SpMention *mention, SpChipId chip, gboolean is_first)
{
  gboolean has_x_first = mention->x.start < mention->y.start;
  Member later = find_member (edits->file, has_x_first ? mention->y : mention->x);
  g_autoptr (GString) text = g_string_new ("\"chip\"");
  guint32 offset = is_first ? find_member (edits->file, has_x_first ? mention->x : mention->y).key_start
                            : later.value_end;

  g_string_append_len (text, edits->file + later.key_end, later.value_start - later.key_end);
  g_string_append_printf (text, "%u", chip);
  g_string_insert_len (text, is_first ? -1 : 0, edits->file + later.previous_end,
                       later.key_start - later.previous_end);
  replace (edits, offset, offset, text->str);
}

static void
remove_chip (Edits *edits, const SpMention *mention)
{
  Member member = find_member (edits->file, mention->chip);
  guint32 end = member.value_end;

  /* A first member takes with it the comma that follows. */
  while (member.previous_end == member.key_start && edits->file[end] != '"')
    end++;
  replace (edits, member.previous_end, end, "");
}

static void
edit_site (Edits *edits, const SpMention *mention, SpSite site, gboolean puts_chip_first)
{
  set_number (edits, mention->x, site.x);
  set_number (edits, mention->y, site.y);

  if (site.chip == mention->chip.value)
    return;
  if (mention->chip.start == 0)
    add_chip (edits, mention, site.chip, puts_chip_first);
  else if (site.chip == 0)
    remove_chip (edits, mention);
  else
    set_number (edits, mention->chip, site.chip);
}

gboolean
sp_group_has_moved (const SpGroup *group, const SpProgram *program, const SpPlacement *placement)
{
  for (guint i = 0; i < group->members.count; i++)
    if (sp_program_task_has_moved (program, sp_program_ids (program, group->members)[i], placement))
      return TRUE;
  return FALSE;
}

/* The rectangle is the members' bounding box even when they make no line. The compiler then refuses the group
 * for the reason that Siteplan gives, and moving them back restores it. */
static void
edit_group (Edits *edits, const SpGroup *group, const SpProgram *program, const SpPlacement *placement)
{
  SpSite low = { G_MAXUINT16, G_MAXUINT16 };
  SpSite high = { 0 };

  for (guint i = 0; i < group->members.count; i++)
    {
      SpSite site = placement->sites[sp_program_ids (program, group->members)[i]];

      low = (SpSite){ MIN (low.x, site.x), MIN (low.y, site.y) };
      high = (SpSite){ MAX (high.x, site.x), MAX (high.y, site.y) };
    }

  set_number (edits, group->x0, low.x);
  set_number (edits, group->y0, low.y);
  set_number (edits, group->x1, high.x);
  set_number (edits, group->y1, high.y);
  if ((low.x == high.x) != (low.y == high.y))
    replace (edits, group->direction_text.start, group->direction_text.end,
             low.y == high.y ? "\"Row\"" : "\"Col\"");
}

/* An insertion comes before a replacement that starts at the same byte. */
static int
compare_splices (const Splice *a, const Splice *b)
{
  if (a->span.start != b->span.start)
    return a->span.start < b->span.start ? -1 : 1;
  return (a->span.end > b->span.end) - (a->span.end < b->span.end);
}

static void
collect_edits (Edits *edits, const SpArtifact *self, const SpPlacement *placement)
{
  const SpProgram *program = self->program;

  for (guint i = 0; i < program->mentions->len; i++)
    {
      const SpMention *mention = &g_array_index (program->mentions, SpMention, i);

      edit_site (edits, mention, placement->sites[mention->task], program->puts_chip_first);
    }
  for (guint32 id = 0; id < program->groups->len; id++)
    if (sp_group_has_moved (sp_program_group (program, id), program, placement))
      edit_group (edits, sp_program_group (program, id), program, placement);
  for (guint32 id = 0; id < program->tensors->len; id++)
    set_number (edits, sp_program_tensor (program, id)->chip, sp_artifact_get_pin (self, id));

  g_array_sort (edits->splices, (GCompareFunc) compare_splices);
}

static gboolean
write_edited (const Edits *edits,
              SpSpan span,
              GOutputStream *stream,
              GCancellable *cancellable,
              GError **error)
{
  guint32 offset = span.start;

  for (guint i = 0; i < edits->splices->len; i++)
    {
      const Splice *splice = &g_array_index (edits->splices, Splice, i);

      if (splice->span.start < span.start || splice->span.start >= span.end)
        continue;
      if (!g_output_stream_write_all (stream, edits->file + offset, splice->span.start - offset, NULL,
                                      cancellable, error)
          || !g_output_stream_write_all (stream, splice->text, strlen (splice->text), NULL, cancellable,
                                         error))
        return FALSE;
      offset = splice->span.end;
    }
  return g_output_stream_write_all (stream, edits->file + offset, span.end - offset, NULL, cancellable,
                                    error);
}

gboolean
sp_artifact_splice (const SpArtifact *self,
                    const SpPlacement *placement,
                    SpSpan span,
                    GOutputStream *stream,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GArray) splices = g_array_new (FALSE, FALSE, sizeof (Splice));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  g_autoptr (GOutputStream) buffered = g_buffered_output_stream_new_sized (stream, 1 << 16);
  Edits edits = { g_bytes_get_data (self->program->bytes, NULL), splices, texts };

  g_filter_output_stream_set_close_base_stream (G_FILTER_OUTPUT_STREAM (buffered), FALSE);
  collect_edits (&edits, self, placement);
  return write_edited (&edits, span, buffered, cancellable, error)
         && g_output_stream_close (buffered, cancellable, error);
}

GBytes *
sp_artifact_splice_to_bytes (const SpArtifact *self, const SpPlacement *placement, SpSpan span)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  sp_artifact_splice (self, placement, span, stream, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}
