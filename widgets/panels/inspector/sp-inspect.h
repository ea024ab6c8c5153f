/* The inspector's pages. Each fills a sheet. */
#pragma once

#include "widgets/parts/sp-sheet.h"

void sp_inspect_document (SpSheet *sheet, SpDocument *document);

/* The selected tasks, of which there is at least one. */
void sp_inspect_tasks (SpSheet *sheet, SpViewState *state);

/* These three show the focus. A resource comes with the SpShares of what loads it. */
void sp_inspect_flow (SpSheet *sheet, SpViewState *state);
void sp_inspect_collective (SpSheet *sheet, SpViewState *state);
void sp_inspect_resource (SpSheet *sheet, SpViewState *state, const GArray *shares);
