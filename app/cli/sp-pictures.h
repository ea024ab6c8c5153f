/* The pictures of commands that otherwise draw nothing. */
#pragma once

#include "sp-invocation.h"

gboolean sp_pictures_know_ending (const char *path);

/* These write -o. */
gboolean sp_pictures_save_difference (const SpInvocation *invocation,
                                      SpDocument *before,
                                      SpDocument *after,
                                      GError **error);
gboolean sp_pictures_save_plot (const SpInvocation *invocation, const SpResult *sweep, GError **error);
