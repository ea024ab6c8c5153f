#pragma once

#include "model/place/search/sp-placer-options.h"

/* The options of sp_document_optimize(). @tasks, of SpTaskId, holds those that @options then points to. */
gboolean sp_placer_options_read (SpPlacerOptions *options,
                                 GVariant *given,
                                 guint n_tasks,
                                 GArray *tasks,
                                 GError **error);
