#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

#define SP_ERROR (sp_error_quark ())

/**
 * SpError:
 * @SP_ERROR_INVALID: the input is malformed or contradicts itself
 * @SP_ERROR_UNSUPPORTED: the input is well formed, but of a kind or version that is not read
 * @SP_ERROR_LIMIT: the input is past a documented limit
 * @SP_ERROR_REFUSED: the edit cannot be made
 *
 * Failures of input and output are reported in the `G_IO_ERROR` domain instead.
 */
typedef enum
{
  SP_ERROR_INVALID,
  SP_ERROR_UNSUPPORTED,
  SP_ERROR_LIMIT,
  SP_ERROR_REFUSED,
} SpError;

GQuark sp_error_quark (void);

G_END_DECLS
