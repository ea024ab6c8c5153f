/* A site's buffers, where they lie in its memory. */
#pragma once

#include <adwaita.h>

#define SP_TYPE_ARTIFACT_MEMORY_BAR (sp_artifact_memory_bar_get_type ())

G_DECLARE_FINAL_TYPE (SpArtifactMemoryBar, sp_artifact_memory_bar, SP, ARTIFACT_MEMORY_BAR, GtkWidget)

/* Takes @blocks, of SpMemoryBlock. A @capacity of 0 is no limit. */
void sp_artifact_memory_bar_set_blocks (SpArtifactMemoryBar *self, GArray *blocks, guint64 capacity);
