#include "model/formats/sp-binary-kinds.h"

#include <glib/gi18n-lib.h>

/* The shared MIME database lacks the commonest of these, such as NumPy's and Python's. */
static const struct
{
  const char *pattern;
  const char *name;
} kinds[] = {
  { "\\x93NUMPY", N_ ("a NumPy array") },
  { "PK\\x03\\x04.*\\.npy", N_ ("a zip archive of NumPy arrays") },
  { "PK\\x03\\x04.*(xl/|opendocument\\.spreadsheet)", N_ ("an Excel or OpenDocument spreadsheet") },
  { "PK\\x03\\x04.*(\\[Content_Types]|docProps/)|\\xd0\\xcf\\x11\\xe0",
    N_ ("an Excel or other Office file") },
  { "PK(\\x03\\x04|\\x05\\x06)", N_ ("a zip archive") },
  { "\\x80[\\x02-\\x05]|(\\([dl]p0|ccopy_reg)\\n", N_ ("a Python pickle") },
  { "%PDF-\\d", N_ ("a PDF document") },
  { "\\x89PNG", N_ ("a PNG image") },
  { "\\xff\\xd8\\xff", N_ ("a JPEG image") },
  { "GIF8[79]a|RIFF....WEBP|II\\*\\x00|MM\\x00\\*|BM....\\x00{4}", N_ ("an image") },
  { "\\x89HDF", N_ ("HDF5 data") },
  { "MATLAB \\d\\.\\d MAT", N_ ("MATLAB data") },
  { "PAR1\\x15|ARROW1\\x00", N_ ("a Parquet or Arrow table") },
  { "SQLite format 3\\x00", N_ ("an SQLite database") },
  { "\\x7fELF", N_ ("a compiled program") },
  { ".{257}ustar( +)?\\x00", N_ ("a tar archive") },
  { "BZh\\d1AY|\\xfd7zXZ|7z\\xbc\\xaf|\\x04\\x22\\x4d\\x18", N_ ("a bzip2, xz, 7z or LZ4 archive") },
};

/* UTF-16 or UTF-32, which the readers advise on. */
#define WIDE_TEXT "\\xff\\xfe|\\xfe\\xff|\\x00\\x00\\xfe\\xff|\\x00?([\\t-~]\\x00){4}"

/* A NUL in the first line, or several control characters early on. One stray byte is a fault in a text. */
#define CONTROL "\\x01-\\x08\\x0e-\\x19"
#define ANY_BINARY "(?![{[][\\s\"{])([^\\n\\x00]{0,64}\\x00|([^" CONTROL "]{0,128}+[" CONTROL "]){4})"

static gboolean
starts_like (GBytes *head, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
  gsize length;
  const char *text = g_bytes_get_data (head, &length);

  return length > 0 && g_regex_match_full (regex, text, (gssize) length, 0, 0, NULL, NULL);
}

char *
sp_binary_describe (GBytes *head)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (starts_like (head, kinds[i].pattern))
      return g_strdup_printf (_ ("a binary file (%s)"), _ (kinds[i].name));

  return starts_like (head, ANY_BINARY) && !starts_like (head, WIDE_TEXT) ? g_strdup (_ ("a binary file"))
                                                                          : NULL;
}
