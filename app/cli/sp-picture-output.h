/* How the commands that draw write -o. Only they may include this. */
#pragma once

#include "app/cli/sp-invocation.h"
#include "widgets/draw/sp-picture.h"

/* For what is no input of any command, and so must not replace one. @other is one more input, or NULL. */
gboolean
sp_invocation_save_bytes (const SpInvocation *self, GBytes *bytes, const char *other, GError **error);

/* In the format that the ending of -o names, or SVG for standard output. */
gboolean sp_invocation_save_picture (const SpInvocation *self,
                                     SpDocument *document,
                                     SpPictureOptions options,
                                     GError **error);
