#include "model/formats/sp-target-load.h"

#include "model/formats/sp-format-table.h"

SpTarget *
sp_target_read (SpInput *input, GPtrArray *notices, GError **error)
{
  const SpFileFormat *format = sp_file_format_detect (input, SP_WANT_TARGET, error);

  return format != NULL ? format->read_target (input, notices, error) : NULL;
}

SpTarget *
sp_target_load_file (GFile *file, GPtrArray *notices, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  SpTarget *target = input != NULL ? sp_target_read (input, notices, error) : NULL;

  if (target == NULL)
    sp_input_name_in_error (file, error);

  return target;
}

SpTarget *
sp_target_load_from (const char *name, GFile *folder, GPtrArray *notices, GError **error)
{
  g_autoptr (GFile) file
      = folder != NULL ? g_file_resolve_relative_path (folder, name) : g_file_new_for_path (name);

  /* A plain word that names no file was more likely meant as a built-in name. */
  if (sp_target_is_named (name) || *name == '\0'
      || (strpbrk (name, "./") == NULL && !g_file_query_exists (file, NULL)))
    return sp_target_load_named (name, error);

  return sp_target_load_file (file, notices, NULL, error);
}

/**
 * sp_target_load:
 * @name: a built-in name such as "n300", a shorthand such as "mesh:8x8:2", or the path of a target file or of
 *   a Tenstorrent descriptor
 * @error: return location for an error
 *
 * Loads a target. A built-in name wins over a file of the same name; write "./n300" for the file.
 *
 * Returns: (transfer full): the target, or %NULL on error
 */
SpTarget *
sp_target_load (const char *name, GError **error)
{
  g_return_val_if_fail (name != NULL, NULL);

  return sp_target_load_from (name, NULL, NULL, error);
}
