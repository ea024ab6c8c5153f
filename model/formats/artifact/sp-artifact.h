/* The compiler's artifacts: an envelope, a bare program or a bare placement. Each opens as an ordinary
 * document, with one task for each site and an origin that splices the edits into the file's own bytes.
 *
 * What an editor does for a document that has one:
 *   - after a drop whose proposal adds an error, offers sp_constraints_repair() of
 * model/constraints/sp-constraint.h;
 *   - after any committed move, offers sp_artifact_repin() if sp_artifact_describe_repin() is not NULL;
 *   - before saving, asks if sp_document_check() has an error;
 *   - after saving, shows the message of the StaleCertificate problem, if there is one. */
#pragma once

#include "model/base/sp-progress.h"
#include "model/document/sp-document-private.h"

/* Whether a set of top-level keys has one that belongs to an artifact and to no other file. */
gboolean sp_artifact_has_own_key (GHashTable *keys);

/* Keeps a reference to @bytes. @file, only used to look for the files beside it, may be NULL, as may @target
 * and @progress. JSON that is no artifact fails with SP_ERROR_UNSUPPORTED, saying what it is. */
SpDocument *sp_artifact_read (GBytes *bytes,
                              GFile *file,
                              SpTarget *target,
                              SpProgress *progress,
                              GCancellable *cancellable,
                              GError **error);

/* Whether the document's origin is an artifact. The functions below take any document. */
gboolean sp_document_is_artifact (SpDocument *document);

/* Sentences that name the tensors whose loads and stores have all left for one other chip, and warn that the
 * source must change too. NULL if there are none. */
char *sp_artifact_describe_repin (SpDocument *document);

/* Pins those tensors to their new chips, as one undo step. */
gboolean sp_artifact_repin (SpDocument *document, GError **error);

/* The compiler's own measure: the Manhattan distance from each edge's producer to its farthest consumer,
 * ignoring chips, summed and at its largest. It shows an open proposal. FALSE if no edges are recorded. */
gboolean sp_artifact_measure_edges (SpDocument *document, guint64 *total, guint *longest);
