#include "model/formats/graph/sp-heading.h"

#include "model/io/sp-csv-rows.h"

#define MAX_HEADING_BYTES 80

#define SOURCES                                                                                              \
  "source src from sender producer origin tail u node1 "                                                     \
  "sourcenode sourcetask sourceid srcnode srcid fromnode fromtask"
#define TARGETS                                                                                              \
  "target dst dest destination to tgt receiver consumer sink head v node2 "                                  \
  "targetnode targettask targetid dstnode dstid destinationnode tonode totask"
#define SIZES "weight size volume traffic value cost bandwidth w"
#define OTHER_SIZES "payload bw rate throughput vol comm communication amount data weights sizes"
#define COUNTS "count counts messages msgs packets flits transfers calls sends frequency freq"
#define MESSAGES "message msg packet pkt transfer call"
#define FILLERS "total sum num number n of in edge sent transferred tensor"
#define NOUNS                                                                                                \
  "node task id rank core pe name index idx vertex op layer process proc gpu device chip router tile ip"

/* Whether @length bytes of @text are one of @words, which have spaces between them. */
static gboolean
is_among_len (const char *text, gsize length, const char *words)
{
  for (gsize n; *words != '\0'; words += n + (words[n] == ' '))
    {
      n = strcspn (words, " ");
      if (n == length && g_ascii_strncasecmp (text, words, n) == 0)
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_among (const char *text, const char *words)
{
  return is_among_len (text, strlen (text), words);
}

/* Whether @folded is one of @words, and nouns: "srcrank", "nodefrom", "fromnodeid". */
static gboolean
names_end (const char *folded, const char *words, guint n_nouns)
{
  gsize length = strlen (folded);

  for (gsize i = 1; n_nouns > 0 && i < length; i++)
    {
      g_autofree char *front = g_strndup (folded, i);

      if ((is_among (folded + i, NOUNS) && names_end (front, words, n_nouns - 1))
          || (is_among (front, NOUNS) && is_among (folded + i, words)))
        return TRUE;
    }

  return is_among (folded, words);
}

static gboolean
fit_end (const char *folded, SpRole role, const char *usual, const char *others, SpHeading *heading)
{
  if (!names_end (folded, usual, 2) && !names_end (folded, others, 2))
    return FALSE;

  *heading = (SpHeading){ role, is_among (folded, usual) ? SP_FIT_USUAL : SP_FIT_LIKELY };
  if (is_among (folded, "source target"))
    heading->fit = SP_FIT_EXACT;
  return TRUE;
}

/* "sizeKiB/s" gives "size", "KiB" and "s". */
static GStrv
split_words (const char *text)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  const char *word = text;

  for (const char *next = text; *next != '\0'; next++)
    {
      gsize length = (gsize) (next - word);
      gboolean ends_word
          = !g_ascii_isalnum (*next)
            || (length > 2 && g_ascii_isupper (*next) && g_ascii_islower (next[-1])
                && !is_among_len (word, length, "kilo mega giga"))
            || (is_among_len (word, length, "size total num") && g_ascii_tolower (*next) != 's');

      if (ends_word)
        {
          g_string_append (spaced, length > 0 ? " " : "");
          word = next + !g_ascii_isalnum (*next);
        }
      if (g_ascii_isalnum (*next))
        g_string_append_c (spaced, *next);
    }

  return g_strsplit (g_strchomp (spaced->str), " ", -1);
}

static gboolean
has_word (GStrv words, const char *wanted)
{
  while (*words != NULL && !is_among (*words, wanted))
    words++;

  return *words != NULL;
}

/* Returns how many words are neither a unit nor known. */
static guint
read_unit (GStrv words, SpUnit *unit)
{
  guint n_unknown = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      SpUnit found;

      /* A lone letter is a unit only after a size, as in "size (B)". */
      if ((words[i][1] != '\0' || (i > 0 && is_among (words[i - 1], SIZES " bytes")))
          && sp_unit_parse (words[i], &found))
        *unit = unit->bits == 0 || found.bits != 8 ? found : *unit;
      else if (unit->bits != 0 && is_among (words[i], "s sec second"))
        unit->is_rate = TRUE;
      else
        n_unknown += !is_among (words[i], SIZES " " OTHER_SIZES " " COUNTS " " MESSAGES " " FILLERS " per");
    }

  return n_unknown;
}

static SpHeading
parse_measure (const char *text, const char *folded)
{
  g_auto (GStrv) words = split_words (text);
  SpHeading self = { SP_ROLE_SIZE, SP_FIT_LIKELY };
  guint n_unknown = read_unit (words, &self.unit);

  self.is_per_message
      = has_word (words, "each avg average mean")
        || (has_word (words, MESSAGES) && has_word (words, "per size") && !has_word (words, "total sum"));

  if (is_among (folded, "bytes"))
    self.fit = SP_FIT_EXACT;
  else if (is_among (folded,
                     "nbytes numbytes totalbytes sizebytes weightbytes volumebytes trafficbytes bytesb"))
    self = (SpHeading){ SP_ROLE_SIZE, SP_FIT_BYTES, { .bits = 8 } };
  else if (is_among (folded, SIZES))
    self.fit = SP_FIT_USUAL;
  else if (has_word (words, "memory mem"))
    self.role = n_unknown == 1 ? SP_ROLE_MEMORY : SP_ROLE_NONE;
  else if (has_word (words, "time latency delay duration cycles compute type id name offset address addr")
           || (self.unit.bits == 0 && !has_word (words, SIZES " " OTHER_SIZES)))
    self.role = n_unknown == 0 && has_word (words, COUNTS) ? SP_ROLE_COUNT : SP_ROLE_NONE;
  else if (n_unknown > 0)
    self.fit = SP_FIT_PARTIAL;
  else if (self.unit.bits != 0 && !self.unit.is_rate && !self.is_per_message)
    self.fit = SP_FIT_MEASURE;

  return self;
}

SpHeading
sp_heading_parse (const char *text)
{
  g_autofree char *folded = sp_csv_fold_heading (text);
  SpHeading self = { SP_ROLE_NONE };

  if (strlen (text) > MAX_HEADING_BYTES
      || fit_end (folded, SP_ROLE_SOURCE, SOURCES, "send sending caller parent", &self)
      || fit_end (folded, SP_ROLE_TARGET, TARGETS, "recv receive receiving callee child", &self))
    return self;
  if (is_among (folded, "unit units sizeunit"))
    return (SpHeading){ SP_ROLE_UNIT };
  if (is_among (folded, "computecycles cycles"))
    return (SpHeading){ SP_ROLE_COMPUTE, g_str_equal (folded, "cycles") ? SP_FIT_USUAL : SP_FIT_EXACT };

  return parse_measure (text, folded);
}
