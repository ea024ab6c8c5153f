/* The options of a public call. They are those of its command, so they are read as the text that would be
 * typed, and errors are G_OPTION_ERRORs that name them as the command line does. */
#pragma once

#include <glib.h>

/* From name to text. A list is joined with commas, a byte string is text, and null or a false flag is left
 * out.
 * @names has the known ones, each flag after a "?"; NULL knows all. It takes a floating @options, or NULL. */
GHashTable *sp_call_options_read (GVariant *options, const char *const *names, GError **error);

/* These leave @value as it is if @text is NULL. */
gboolean sp_call_parse_seconds (const char *option, const char *text, double *value, GError **error);
gboolean sp_call_parse_count (const char *option,
                              const char *text,
                              guint64 min,
                              guint64 max,
                              guint64 *value,
                              GError **error);
