#include "app/cli/sp-pictures.h"

#include "app/cli/sp-picture-output.h"
#include "model/api/sp-result-private.h"
#include "model/formats/sp-files.h"
#include "widgets/draw/sweep/sp-plot.h"

gboolean
sp_invocation_save_bytes (const SpInvocation *self, GBytes *bytes, const char *other, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->output);

  if (!sp_invocation_writes_to_stdout (self))
    return sp_invocation_check_inputs_survive (self, other, error)
           && sp_files_save_bytes (bytes, file, NULL, error);

  sp_cli_print_bytes (bytes);
  return TRUE;
}

gboolean
sp_invocation_save_picture (const SpInvocation *self,
                            SpDocument *document,
                            SpPictureOptions options,
                            GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!sp_invocation_writes_to_stdout (self)
      && !sp_picture_format_from_name (self->output, &options.format, error))
    return FALSE;

  bytes = sp_picture_render (document, &options, error);
  return bytes != NULL && sp_invocation_save_bytes (self, bytes, NULL, error);
}

gboolean
sp_pictures_know_ending (const char *path)
{
  SpPictureFormat format;

  return sp_picture_format_from_name (path, &format, NULL);
}

gboolean
sp_pictures_save_difference (const SpInvocation *invocation,
                             SpDocument *before,
                             SpDocument *after,
                             GError **error)
{
  SpPictureOptions picture = SP_PICTURE_OPTIONS_DEFAULT;

  picture.baseline = before;
  return sp_invocation_save_picture (invocation, after, picture, error);
}

gboolean
sp_pictures_save_plot (const SpInvocation *invocation, const SpResult *sweep, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  SpPictureFormat format;

  if (sp_picture_format_from_name (invocation->output, &format, error))
    bytes = sp_plot_render (SP_SWEEP (sweep->subject), format, FALSE, error);

  return bytes != NULL && sp_invocation_save_bytes (invocation, bytes, NULL, error);
}
