#pragma once

#include "sp-document.h"
#include "sp-result.h"

G_BEGIN_DECLS

GPtrArray *sp_document_cost_many (SpDocument *self, GBytes *sites, GCancellable *cancellable, GError **error);
SpResult *sp_document_move (SpDocument *self, const char *const *pairs, GVariant *options, GError **error);
SpResult *sp_document_optimize (SpDocument *self,
                                GVariant *options,
                                GCancellable *cancellable,
                                SpProgressFunc progress,
                                gpointer user_data,
                                GError **error);

G_END_DECLS
