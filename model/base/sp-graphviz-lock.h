/* Graphviz keeps its state in globals, so whoever calls it, to read or to lay out, holds this. */
#pragma once

void sp_graphviz_lock (void);
void sp_graphviz_unlock (void);
