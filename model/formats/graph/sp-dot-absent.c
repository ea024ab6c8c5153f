#include <glib/gi18n-lib.h>

#include "model/formats/graph/sp-dot-reader.h"

SpDocument *
sp_dot_read (SpInput *input, SpTarget *target, GError **error)
{
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_UNSUPPORTED,
      _ ("this build cannot read DOT graphs; build with -Ddot=enabled, or use a CSV edge list"));
  return NULL;
}
