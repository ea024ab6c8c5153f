#pragma once

#include "sp-document.h"
#include "sp-result.h"

G_BEGIN_DECLS

SpResult *sp_list_targets (void);
SpTarget *sp_target_load_full (const char *name, GStrv *notes, GError **error);

SpResult *sp_list_generators (void);
SpDocument *sp_document_generate (const char *generator, GVariant *options, SpTarget *target, GError **error);

SpResult *sp_list_operations (GFile *folder,
                              SpTarget *target,
                              gboolean with_costs,
                              GCancellable *cancellable,
                              GError **error);
SpDocument *sp_document_open_operation (GFile *file,
                                        const char *operation,
                                        SpTarget *target,
                                        GCancellable *cancellable,
                                        GError **error);
SpResult *
sp_document_import_placement (SpDocument *self, GFile *file, GCancellable *cancellable, GError **error);

gboolean sp_format_parse (const char *name, SpFormat *format, GError **error);
GBytes *sp_document_export_to_bytes (SpDocument *self, SpFormat format, GError **error);
gboolean sp_save_text (const char *text, GFile *file, GCancellable *cancellable, GError **error);

G_END_DECLS
