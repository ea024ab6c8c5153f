#include "model/base/sp-spelling.h"
#include "model/io/sp-csv-writer.h"
#include "model/io/sp-json-reader.h"
#include "model/io/sp-json-writer.h"
#include "model/io/sp-number.h"

static SpJsonReader *
open_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return sp_json_reader_new_for_bytes (bytes, NULL, NULL);
}

static void
assert_fails_with (SpJsonReader *json, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (sp_json_reader_finish (json, &error));
  if (strstr (error->message, message) == NULL)
    g_error ("“%s” lacks “%s”", error->message, message);
}

static void
assert_refused (const char *text, const char *message)
{
  g_autoptr (SpJsonReader) json = open_text (text);

  sp_json_skip (json);
  assert_fails_with (json, message);
}

static void
test_whole_numbers (void)
{
  static const struct
  {
    const char *text;
    SpNumberKind kind;
    guint64 value;
  } cases[] = {
    { "4096", SP_NUMBER_WHOLE, 4096 },
    { "4096.0", SP_NUMBER_WHOLE, 4096 },
    { "4.096e3", SP_NUMBER_WHOLE, 4096 },
    { "409600E-2", SP_NUMBER_WHOLE, 4096 },
    { "0.004096e+6", SP_NUMBER_WHOLE, 4096 },
    { "-0.0", SP_NUMBER_WHOLE, 0 },
    { "0e99999999999999999999", SP_NUMBER_WHOLE, 0 },
    { "9007199254740993.0", SP_NUMBER_WHOLE, 9007199254740993U },
    { "18446744073709551615", SP_NUMBER_WHOLE, G_MAXUINT64 },
    { "1.8446744073709551615000e19", SP_NUMBER_WHOLE, G_MAXUINT64 },
    { "18446744073709551616", SP_NUMBER_TOO_LARGE },
    { "1e20", SP_NUMBER_TOO_LARGE },
    { "1e999", SP_NUMBER_TOO_LARGE },
    { "4096.5", SP_NUMBER_FRACTIONAL },
    { "1.00000000000000000000001", SP_NUMBER_FRACTIONAL },
    { "1e-999", SP_NUMBER_FRACTIONAL },
    { "", SP_NUMBER_MALFORMED },
    { ".", SP_NUMBER_MALFORMED },
    { "1e", SP_NUMBER_MALFORMED },
    { "1,024", SP_NUMBER_MALFORMED },
    { "0x10", SP_NUMBER_MALFORMED },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint64 value;
      gboolean is_negative;

      g_test_message ("%s", cases[i].text);
      g_assert_cmpint (sp_number_parse_whole (cases[i].text, &value, &is_negative), ==, cases[i].kind);
      if (cases[i].kind == SP_NUMBER_WHOLE)
        g_assert_true (value == cases[i].value && !is_negative);
    }
}

static void
test_bad_json (void)
{
  static const char *const cases[][2] = {
    { "", "the file is empty" },
    { "\xef\xbb\xbf \n", "the file is empty" },
    { "[1,2", "line 1, column 5, at [1]: expected “,” or “]”, but the file ends" },
    { "{\"a\":\"unfinished", "truncated" },
    { "[1]\n[2]", "line 2, column 1: expected nothing after the top-level value, found “[2]”" },
    { "[1] \"abc", "nothing after the top-level value" },
    { "[1],", "nothing after the top-level value" },
    { "[1,]", "expected a value after the comma, found “]”" },
    { "[010]", "expected “,” or “]”, found “10]”" },
    { "{\"é\":1,\r\n \"é\":2}", "line 2, column 2, at “é”: duplicate key" },
    { "{\"é\" 1}", "column 6" },
    { "{'a':1}", "a key in double quotes" },
    { "[NaN]", "found “NaN]”" },
    { "[1 /* one */]", "found “/* one */]”" },
    { "[\"a\nb\"]", "not closed on its line" },

    { "[\"\\ud83d\"]", "surrogate" },
    { "[\"\\ud83d\\u0041\"]", "surrogate" },
    { "[\"\\udc00\"]", "surrogate" },
    { "[\"\xc0\x80\"]", "not UTF-8" },
    { "[\"\xed\xa0\x80\"]", "not UTF-8" },
    { "\xff\xfe[", "not UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
}

static void
test_nul (void)
{
  static const char text[] = "{\"k\\u0000a\":\"a\\u0000b\",\"k\\u0000b\":[\"\\u0000\"]}";
  g_autoptr (SpJsonReader) copied = open_text (text);
  g_autoptr (SpJsonReader) keyed = open_text (text);
  g_autoptr (SpJsonReader) named = open_text ("[\"a\\u0000b\"]");
  g_autoptr (GString) raw = g_string_new (NULL);

  sp_json_read_raw (copied, raw);
  g_assert_true (sp_json_reader_finish (copied, NULL));
  g_assert_cmpstr (raw->str, ==, text);

  sp_json_begin_object (keyed);
  sp_json_next_key (keyed);
  sp_json_skip (keyed);
  sp_json_next_key (keyed);
  sp_json_begin_array (keyed);
  assert_fails_with (keyed, "at “k␀b”: this key has a NUL character");

  sp_json_begin_array (named);
  sp_json_next_element (named);
  sp_json_read_string (named);
  assert_fails_with (named, "line 1, column 2, at [0]: this string has a NUL character");
}

static void
test_limits (void)
{
  g_autofree char *deep = g_strnfill (100000, '[');
  g_autofree char *long_string = g_strnfill ((gsize) 3 * SP_JSON_MAX_TOKEN_BYTES, 'a');
  g_autoptr (GString) wide = g_string_new ("{");

  assert_refused (deep, "nested deeper than the limit of 256");
  long_string[0] = '"';
  assert_refused (long_string, "longer than the limit");

  for (guint i = 0; i < 50000; i++)
    g_string_append_printf (wide, "\"k%u\":{\"k0\":0},\n", i);
  g_string_append (wide, "\"k49000\":0}");
  assert_refused (wide->str, "line 50001, column 1, at k49000: duplicate key");
}

/* Elements of changing length make every kind of token straddle the end of a chunk. */
static void
test_offsets (void)
{
  static const char element[]
      = "{ \"a\\\"\" : [ 1.50e1 , true , null ] , \"\\ud83d\\ude00\" : \"é \\\\ud83d\" }";
  g_autoptr (GString) text = g_string_new ("\xef\xbb\xbf[");
  g_autoptr (SpJsonReader) json = NULL;
  guint count = 0;

  for (int i = 0; i < 30000; i++)
    g_string_append_printf (text, "%s%*s%s", i > 0 ? "," : "", i % 7, "", element);
  g_string_append (text, "]");

  json = open_text (text->str);
  sp_json_begin_array (json);
  for (; sp_json_next_element (json); count++)
    {
      g_autoptr (GString) raw = g_string_new ("=");
      guint64 start = sp_json_get_start (json);

      sp_json_read_raw (json, raw);
      g_assert_true (g_str_has_prefix (text->str + start, element));
      g_assert_cmpuint (sp_json_get_end (json) - start, ==, strlen (element));
      g_assert_cmpstr (raw->str, ==, "={\"a\\\"\":[1.50e1,true,null],\"\\ud83d\\ude00\":\"é \\\\ud83d\"}");
    }

  g_assert_true (sp_json_reader_finish (json, NULL));
  g_assert_cmpuint (count, ==, 30000);
}

static void
test_members (void)
{
  static const char *const keys[] = { "x", "y", "bytes", NULL };
  g_autoptr (SpJsonReader) json = open_text ("[{\"y\":-9223372036854775808,\"byets\":{\"k\":1},\"x\":2e0}]");
  gint64 values[2] = { 0 };

  sp_json_begin_array (json);
  sp_json_next_element (json);
  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (json);
    else
      values[key] = sp_json_read_int (json, G_MININT64, G_MAXINT64);

  g_assert_true (values[0] == 2 && values[1] == G_MININT64);
  g_assert_true (sp_json_require (json, 1));
  g_assert_false (sp_json_require (json, 2));
  assert_fails_with (json, "at [0]: the key “bytes” is missing; is “byets” a misspelling of it?");
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static ("[]", 2);
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (bytes, NULL, cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  sp_json_skip (json);
  g_assert_false (sp_json_reader_finish (json, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_writer (void)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_string (json, "a\"", "\x1f\\é");
  sp_json_open_array (json, "b", SP_JSON_COMPACT);
  sp_json_write_uint (json, NULL, G_MAXUINT64);
  sp_json_write_int (json, NULL, G_MININT64);
  sp_json_write_double (json, NULL, 44.6);
  sp_json_write_double (json, NULL, 1e-8);
  sp_json_write_double (json, NULL, 0.1 + 0.2);
  sp_json_close (json);
  sp_json_open_array (json, "c", SP_JSON_LINES);
  sp_json_close (json);
  sp_json_close (json);

  g_assert_cmpstr (sp_json_writer_get_text (json), ==,
                   "{\n  \"a\\\"\": \"\\u001f\\\\é\",\n"
                   "  \"b\": [18446744073709551615,-9223372036854775808,44.6,1e-08,0.30000000000000004],\n"
                   "  \"c\": []\n}");
}

static void
test_csv_writer (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  sp_csv_add_text (csv, "=1+1");
  sp_csv_add_text (csv, "<b>&\"=1+1");
  sp_csv_add_text (csv, "'@x");
  sp_csv_add_text (csv, "'plain");
  sp_csv_add_double (csv, -1.5);
  sp_csv_end_row (csv);

  g_assert_cmpstr (csv->str, ==, "'=1+1,\"<b>&\"\"=1+1\",''@x,'plain,-1.5\n");
  g_assert_cmpstr (sp_csv_restore_text ("''@x"), ==, "'@x");
  g_assert_cmpstr (sp_csv_restore_text ("'plain"), ==, "'plain");
}

static void
test_spelling (void)
{
  static const char *const names[] = { "x", "pinned", "group", "bytes", NULL };

  g_assert_cmpstr (sp_spelling_find_nearest ("pined", names, -1), ==, "pinned");
  g_assert_cmpstr (sp_spelling_find_nearest ("gruop", names, -1), ==, "group");
  g_assert_cmpstr (sp_spelling_find_nearest ("X", names, -1), ==, "x");
  g_assert_null (sp_spelling_find_nearest ("z", names, -1));
  g_assert_null (sp_spelling_find_nearest ("notes", names, -1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/whole-numbers-are-exact-in-any-notation", test_whole_numbers);
  g_test_add_func ("/json/bad-json-is-refused-with-its-place", test_bad_json);
  g_test_add_func ("/json/a-nul-is-an-error-only-in-a-string-that-is-read", test_nul);
  g_test_add_func ("/json/deep-long-and-wide-input-is-refused-quickly", test_limits);
  g_test_add_func ("/json/offsets-and-raw-text-are-exact-across-chunks", test_offsets);
  g_test_add_func ("/json/members-come-in-any-order", test_members);
  g_test_add_func ("/json/reading-can-be-cancelled", test_cancel);
  g_test_add_func ("/json/the-writer-is-exact-and-short", test_writer);
  g_test_add_func ("/json/csv-cells-run-as-no-formula", test_csv_writer);
  g_test_add_func ("/json/only-near-names-are-suggested", test_spelling);
  return g_test_run ();
}
