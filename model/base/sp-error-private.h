/* Each returns FALSE, so that a check can end with `return sp_invalid (...)`. */
#pragma once

#include "model/include/sp-error.h"

gboolean sp_invalid (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean sp_past_limit (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Turns "bytes: ..." into "flows[3].bytes: ...". */
gboolean sp_prefix_item (GError **error, const char *list, guint index);
