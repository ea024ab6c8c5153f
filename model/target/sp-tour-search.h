/* Finds the order in which a collective visits its chips. */
#pragma once

#include "model/target/sp-chip-graph.h"

/* Fills @order with @chips, which ascend and are three or more. The same chips always give the same order. */
SpTourShape sp_tour_search (const SpChipGraph *graph, const SpChipId *chips, guint n_chips, SpChipId *order);
