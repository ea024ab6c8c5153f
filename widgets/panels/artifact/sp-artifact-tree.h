/* An SpOutline as a folding list. It emits "row-chosen" (SpOutline) when the user picks a row. */
#pragma once

#include <adwaita.h>

#include "model/formats/artifact/sp-outline.h"

#define SP_TYPE_ARTIFACT_TREE (sp_artifact_tree_get_type ())

G_DECLARE_FINAL_TYPE (SpArtifactTree, sp_artifact_tree, SP, ARTIFACT_TREE, AdwBin)

/* Rows stay folded or unfolded as the user left those of the same titles. @outline may be NULL. */
void sp_artifact_tree_set_outline (SpArtifactTree *self, SpOutline *outline);

void sp_artifact_tree_unselect (SpArtifactTree *self);
