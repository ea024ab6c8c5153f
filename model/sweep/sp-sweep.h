/* One document costed on every combination of some values of its target or its generator.
 * docs/sweeps.md describes it.
 *
 * Say what to vary, give the document, run it once, and read the rows. A sweep belongs to one thread at a
 * time, but any may call sp_sweep_get_n_rows() and sp_sweep_get_n_done() while it runs. */
#pragma once

#include "model/include/sp-document.h"

#define SP_SWEEP_MAX_ROWS 10000

/* The key whose values are whole targets. */
#define SP_SWEEP_TARGET_KEY "target"

#define SP_TYPE_SWEEP (sp_sweep_get_type ())

G_DECLARE_FINAL_TYPE (SpSweep, sp_sweep, SP, SWEEP, GObject)

SpSweep *sp_sweep_new (void);

/* @values are separated by commas. Earlier keys change more slowly. What the reader of a target file doubts
 * is added to @notices, of char *, which may be NULL. */
gboolean
sp_sweep_vary (SpSweep *self, const char *key, const char *values, GPtrArray *notices, GError **error);

/* How long the placer has for each row; with 0, the default, it does not run. */
void sp_sweep_set_place_seconds (SpSweep *self, double seconds);

/* Takes a snapshot. On each target tasks keep their sites, unless the document can be generated anew. */
void sp_sweep_set_document (SpSweep *self, SpDocument *document);

/* The same, but the document's file is opened again on each target, and given the document's schedule and
 * the exported @placement, which may be NULL. */
void sp_sweep_set_opened_file (SpSweep *self, SpDocument *document, GFile *placement);

/* Blocks, and uses every processor. It fails, before any work, only for an unknown key or if every
 * combination has a value that is refused. After cancelling, the rows that were not finished say so. */
gboolean sp_sweep_run (SpSweep *self, GCancellable *cancellable, GError **error);

/* The same on another thread, with the cancellable of @task, which returns the boolean. */
void sp_sweep_start (SpSweep *self, GTask *task);

guint sp_sweep_get_n_rows (SpSweep *self);
guint sp_sweep_get_n_done (SpSweep *self);

guint sp_sweep_get_n_keys (SpSweep *self);
const char *sp_sweep_get_key (SpSweep *self, guint key);

/* As they were typed, ending with NULL. */
const char *const *sp_sweep_get_values (SpSweep *self, guint key);

/* NAN if that value is no number. */
double sp_sweep_get_value_as_number (SpSweep *self, guint key, guint value);

/* Which of the values of @key a row has. */
guint sp_sweep_get_choice (SpSweep *self, guint row, guint key);
const char *sp_sweep_get_value (SpSweep *self, guint row, guint key);

/* "target = n300, hop_cycles = 2" */
char *sp_sweep_describe_row (SpSweep *self, guint row);

/* The rest are for a sweep that has run. */

/* What the user should know of how the rows were made, or NULL. */
const char *sp_sweep_get_notice (SpSweep *self);

/* Why a row has no figures, or else the first error in its placement; or NULL. */
const char *sp_sweep_get_error (SpSweep *self, guint row);
guint sp_sweep_count_errors (SpSweep *self);

/* A figure of `cost --json`, such as "cycles" or "breakdown.links"; NULL if the row has none. */
const char *sp_sweep_get_figure (SpSweep *self, guint row, const char *name);

/* Each is NAN if the row has none, or if some of its traffic could not be delivered. */
double sp_sweep_get_seconds (SpSweep *self, guint row);
double sp_sweep_get_tokens_per_second (SpSweep *self, guint row);

/* The document of a row, as it was costed. It belongs to no file. Several threads may call this at once. */
SpDocument *sp_sweep_open_row (SpSweep *self, guint row, GCancellable *cancellable, GError **error);

GBytes *sp_sweep_to_csv (SpSweep *self);

/* The name of the document, or else of its file; or NULL. */
const char *sp_sweep_get_title (SpSweep *self);
