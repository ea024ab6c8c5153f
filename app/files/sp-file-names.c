#include "app/files/sp-file-names.h"

#include <glib/gi18n.h>

#include "model/include/sp-error.h"

char *
sp_file_dup_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name);
}

char *
sp_file_name_replace_ending (const char *name, const char *ending)
{
  g_autoptr (GRegex) endings = g_regex_new (
      "(\\.(siteplan|json|gz|zst|npeviz|csv|tsv|txt|dot|gv|graph|graphml|mtx))+$", G_REGEX_CASELESS, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (endings, name, -1, 0, "", 0, NULL);

  return g_strconcat (g_strdelimit (stem, "/", '-'), ending, NULL);
}

/* Equal for all the paths and links that lead to one file; NULL if there is no such file. */
static char *
dup_identity (GFile *file)
{
  g_autoptr (GFileInfo) info
      = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

static gboolean
is_part_of_trace_folder (GFile *file, const char *source_identity)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *identity = folder != NULL ? dup_identity (folder) : NULL;
  g_autofree char *name = g_file_get_basename (file);

  return g_strcmp0 (identity, source_identity) == 0
         && g_regex_match_simple ("(?<!\\.siteplan|\\.placement)\\.json(\\.gz)?$", name, 0, 0);
}

gboolean
sp_file_check_spares (GFile *file, GFile *source, GError **error)
{
  g_autofree char *source_identity = source != NULL ? dup_identity (source) : NULL;
  g_autofree char *identity = dup_identity (file);
  g_autofree char *name = sp_file_dup_name (file);

  if (identity == NULL || source_identity == NULL
      || (!g_str_equal (identity, source_identity) && !is_part_of_trace_folder (file, source_identity)))
    return TRUE;

  g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
               _ ("This document was read from “%s”, which would be lost. Choose another name."), name);
  return FALSE;
}
