/* Removes entries from a draft's harvested lines, reserved or dispatch sites, chip links or stubs. A file's
 * unknown keys are kept by their entry's index, so those of the entries that stay must move with them. */
#pragma once

#include "model/target/sp-target-draft.h"

/* @goes has a flag for each entry of @list, or is NULL for all. */
void sp_target_draft_remove (SpTargetDraft *self, GArray *list, const guint8 *goes);

/* Empties every list that names a chip, for a draft that is to have other chips. It leaves `extra` alone. */
void sp_target_draft_forget_chips (SpTargetDraft *self);
