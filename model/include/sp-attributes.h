#pragma once

#include "sp-document.h"

G_BEGIN_DECLS

SpTarget *sp_target_new_from_value (GVariant *value, GError **error);
SpDocument *sp_document_new_from_value (GVariant *value, GError **error);
SpDocument *sp_document_copy (SpDocument *self);
GVariant *sp_document_get (SpDocument *self, const char *path, GError **error);
gboolean sp_document_set (SpDocument *self, const char *path, GVariant *value, GError **error);
gboolean sp_document_assume_schedule (SpDocument *self, const char *schedule, GError **error);

G_END_DECLS
