#include "model/formats/tenstorrent/sp-operations.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/tenstorrent/sp-operations-private.h"

#define MAX_LISTED_IDS 8

G_DEFINE_QUARK (sp_operations_error, sp_operations_error)

static gboolean
has_id (const SpOperation *self, const char *wanted)
{
  return g_str_equal (self->id, wanted);
}

static gboolean
has_name (const SpOperation *self, const char *wanted)
{
  return g_ascii_strcasecmp (self->name, wanted) == 0;
}

static gboolean
has_file_number (const SpOperation *self, const char *wanted)
{
  g_autofree char *escaped = g_regex_escape_string (wanted, -1);
  g_autofree char *pattern = g_strdup_printf ("_ID%s[._]", escaped);
  gboolean found = FALSE;

  for (guint i = 0; i < self->traces->len && !found; i++)
    {
      g_autofree char *name = g_file_get_basename (self->traces->pdata[i]);

      found = g_regex_match_simple (pattern, name, G_REGEX_RAW, 0);
    }

  return found;
}

static char *
list_ids (const GPtrArray *operations)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (operations->len, MAX_LISTED_IDS); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", ((SpOperation *) operations->pdata[i])->id);
  if (operations->len > MAX_LISTED_IDS)
    g_string_append (text, ", …");

  return g_string_free (text, FALSE);
}

static void
set_not_found (const GPtrArray *operations, const char *wanted, GError **error)
{
  SpSpelling spelling = { .word = wanted };
  g_autofree char *quoted = sp_spelling_quote (wanted);
  g_autofree char *ids = list_ids (operations);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < operations->len; i++)
    if (*((SpOperation *) operations->pdata[i])->name != '\0')
      sp_spelling_consider (&spelling, ((SpOperation *) operations->pdata[i])->name);

  suggestion = sp_spelling_suggest (spelling.nearest);
  sp_invalid (error, _ ("there is no operation %s among those of the folder (%s)%s"), quoted, ids,
              suggestion);
}

const SpOperation *
sp_operations_find (const GPtrArray *operations, const char *wanted, GError **error)
{
  static gboolean (*const tests[]) (const SpOperation *, const char *)
      = { has_id, has_name, has_file_number };
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autofree char *text = g_utf8_make_valid (wanted, -1);
  g_autofree char *ids = NULL;

  for (guint test = 0; test < G_N_ELEMENTS (tests) && found->len == 0; test++)
    for (guint i = 0; i < operations->len; i++)
      if (tests[test](operations->pdata[i], text))
        g_ptr_array_add (found, operations->pdata[i]);

  if (found->len == 1)
    return found->pdata[0];

  ids = list_ids (found);
  if (found->len == 0)
    set_not_found (operations, text, error);
  else
    sp_invalid (error, _ ("several operations are called “%s”; choose one by its id: %s"), text, ids);
  return NULL;
}

GFile *
sp_operation_get_folder (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return name != NULL && g_str_has_prefix (name, SP_OPERATION_PREFIX) ? g_file_get_parent (file) : NULL;
}

const SpOperation *
sp_operations_resolve (const GPtrArray *operations, GFile *file, GError **error)
{
  const SpOperation *first = operations->pdata[0];
  g_autofree char *name = g_file_get_basename (file);

  if (!g_file_has_parent (first->file, file))
    return sp_operations_find (operations, name + strlen (SP_OPERATION_PREFIX), error);
  if (operations->len == 1)
    return first;

  g_set_error (error, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL,
               g_dngettext (GETTEXT_PACKAGE, "the folder holds %u operation",
                            "the folder holds %u operations", operations->len),
               operations->len);
  return NULL;
}
