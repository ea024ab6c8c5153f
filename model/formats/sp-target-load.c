#include "model/formats/sp-target-load.h"

#include <glib/gi18n-lib.h>

#include "model/formats/native/sp-target-json.h"
#include "model/formats/sp-file-kind.h"
#include "model/formats/tenstorrent/sp-descriptor.h"

static SpTarget *
read_descriptor (SpInput *input, GPtrArray *notices, GError **error)
{
  g_autoptr (GBytes) yaml = sp_input_read_all (input, SP_DESCRIPTOR_MAX_BYTES, error);
  g_autofree char *name = sp_input_dup_stem (input);

  return yaml != NULL ? sp_descriptor_read (yaml, name, notices, error) : NULL;
}

SpTarget *
sp_target_read (SpInput *input, GPtrArray *notices, GError **error)
{
  SpFileKind kind;

  if (!sp_file_kind_detect (input, &kind, error))
    return NULL;

  switch (kind)
    {
    case SP_FILE_TARGET:
    case SP_FILE_OTHER_JSON:
      return sp_target_read_file (input, notices, error);
    case SP_FILE_DESCRIPTOR:
    case SP_FILE_OTHER_TEXT:
      return read_descriptor (input, notices, error);
    default:
      g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
                   _ ("expected a target file or a Tenstorrent descriptor, found %s"),
                   sp_file_kind_describe (kind));
      return NULL;
    }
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
