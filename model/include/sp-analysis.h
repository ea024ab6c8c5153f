#pragma once

#include "sp-document.h"
#include "sp-result.h"

G_BEGIN_DECLS

SpResult *sp_document_query (SpDocument *self, const char *question, GVariant *options, GError **error);
SpResult *sp_document_compare (SpDocument *self, SpDocument *after, GVariant *options, GError **error);
SpResult *sp_document_sweep (SpDocument *self,
                             const char *const *vary,
                             GVariant *options,
                             GCancellable *cancellable,
                             SpProgressFunc progress,
                             gpointer user_data,
                             GError **error);
SpResult *sp_target_describe (const SpTarget *self);
SpTarget *sp_target_fit (SpTarget *self,
                         SpDocument **documents,
                         gsize n_documents,
                         const char *const *names,
                         SpResult **result,
                         GCancellable *cancellable,
                         GError **error);

G_END_DECLS
