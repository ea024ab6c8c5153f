/* What several results say about costs and problems, as text and as JSON. */
#pragma once

#include "model/formats/native/sp-cost-json.h"

void sp_figures_write_strings (SpJsonWriter *json, const char *key, const GPtrArray *strings);
void sp_figures_write_problems (SpJsonWriter *json, const char *key, const GPtrArray *problems);

/* "1.5 MiB" for a total of bytes, and a plain count for the others. */
char *sp_figures_format_total (const SpCost *cost, SpTotal total);

char *sp_figures_format_time (SpDocument *document);

/* The times and the rate of tokens that @document has. Each is three texts: a label, a value and a detail. */
GStrv sp_figures_list_times (SpDocument *document);

/* As sp_format_change(), but empty unless both costs are complete: traffic that is left out is no saving. */
char *sp_figures_format_change (const SpCost *before, const SpCost *after, double from, double to);

/* "error NoRoute: …" */
char *sp_figures_format_problem (const SpProblem *problem);

/* The first few of @problems, each after a line break. */
void sp_figures_append_problems (GString *text, const GPtrArray *problems);

/* The problems that @document did not have with the placement @earlier. */
GPtrArray *sp_figures_find_added_problems (SpDocument *document, const SpPlacement *earlier);
