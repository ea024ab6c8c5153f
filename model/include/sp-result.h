#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * SpResult:
 *
 * What a call found: as values, as JSON, and as text for people. Immutable.
 *
 * Since: 1.1
 */
typedef struct _SpResult SpResult;

/**
 * SpProgressFunc:
 * @status: has `progress`, from 0 to 1, and a line of text
 * @user_data: what was given with the function
 *
 * Called about ten times a second, on the thread that waits for the work.
 *
 * Since: 1.1
 */
typedef void (*SpProgressFunc) (SpResult *status, gpointer user_data);

#define SP_TYPE_RESULT (sp_result_get_type ())

GType sp_result_get_type (void);
SpResult *sp_result_ref (SpResult *self);
void sp_result_unref (SpResult *self);
GVariant *sp_result_get (const SpResult *self, const char *path, GError **error);
const char *sp_result_get_json (const SpResult *self);
const char *sp_result_get_text (const SpResult *self);
const char *const *sp_result_get_notes (const SpResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpResult, sp_result_unref)

G_END_DECLS
