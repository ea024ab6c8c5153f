#include "model/base/sp-error-private.h"

/**
 * sp_error_quark:
 *
 * Returns: the error domain of #SpError
 */
GQuark
sp_error_quark (void)
{
  return g_quark_from_static_string ("sp-error");
}

gboolean
sp_invalid (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (SP_ERROR, SP_ERROR_INVALID, format, args));
  va_end (args);
  return FALSE;
}

gboolean
sp_past_limit (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (SP_ERROR, SP_ERROR_LIMIT, format, args));
  va_end (args);
  return FALSE;
}

gboolean
sp_prefix_item (GError **error, const char *list, guint index)
{
  g_prefix_error (error, "%s[%u].", list, index);
  return FALSE;
}
