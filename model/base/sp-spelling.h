/* Suggestions for misspelt names. */
#pragma once

#include <glib.h>

/* Looks for the nearest of many names. Start with { .word = misspelt }. */
typedef struct
{
  const char *word;
  const char *nearest; /* NULL while none is near enough to be what was meant */
  guint distance;
} SpSpelling;

void sp_spelling_consider (SpSpelling *self, const char *name);

/* The nearest of @names, or NULL. With @n_names of -1 they end with NULL. */
const char *sp_spelling_find_nearest (const char *word, const char *const *names, gssize n_names);

/* "; did you mean “@nearest”?" to end a message, or an empty string if @nearest is NULL. */
char *sp_spelling_suggest (const char *nearest);

/* A user's text, shortened if it is long. */
char *sp_spelling_shorten (const char *text);

/* The same on one line and in quotation marks, for a message. */
char *sp_spelling_quote (const char *text);

/* The index of an option's @value, in any case, in @names, which end with NULL. A NULL @value is missing. */
gboolean sp_spelling_choose (const char *option,
                             const char *value,
                             const char *const *names,
                             guint *index,
                             GError **error);
