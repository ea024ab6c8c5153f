/* A document emits "changed" (guint: SpChange flags) after every change. It belongs to one thread at a
 * time; a worker takes sp_document_snapshot() or a copy of the placement.
 *
 * sp_document_propose() replaces any open proposal. sp_document_commit() makes it one undo step, labelled
 * after its moves if the label is NULL; it fails, and reverts, only if the origin cannot express the
 * result. Every other edit reverts an open proposal first. */
#pragma once

#include "model/document/sp-edit.h"
#include "model/include/sp-document.h"

typedef enum
{
  SP_SOURCE_DOCUMENT,
  SP_SOURCE_TRACE, /* tt-npe workloads too */
  SP_SOURCE_ARTIFACT,
  SP_SOURCE_GRAPH,
} SpSourceKind;

/* What a document knows besides its placement. Readers fill it in; of it, only the name is in the history. */
typedef struct
{
  SpSourceKind kind;
  char *name;               /* or NULL */
  char *extra;              /* unknown top-level keys, kept for the writer; or NULL */
  GFile *file;              /* or NULL */
  char *etag;               /* of the file when it was read or last saved, or NULL */
  GPtrArray *notices;       /* char *: what the reader skipped or doubted, to show once */
  GPtrArray *assumptions;   /* char *: what the file does not say; saved, and stated with exports */
  GPtrArray *filed_remarks; /* those that the file had when it was read or last saved */
} SpDocumentInfo;

/* Takes a reference to @placement, and to @origin if it is not NULL. */
SpDocument *sp_document_new_for_placement (SpPlacement *placement, SpOrigin *origin);

/* The committed state, the opened one and the info, with no history. It builds no evaluator until it is
 * costed. */
SpDocument *sp_document_snapshot (SpDocument *self);

SpDocumentInfo *sp_document_get_info (SpDocument *self);

/* Or NULL. An origin lasts while the workload is the one that was read, or one given with an origin. */
SpOrigin *sp_document_get_origin (SpDocument *self);

/* These two show an open proposal, and are replaced on SP_CHANGE_STRUCTURE. */
const SpPlacement *sp_document_get_placement (SpDocument *self);
const SpEvaluator *sp_document_get_evaluator (SpDocument *self);

/* For a window. A schedule that does not fit in a frame is then left pending, and worked out on a worker that
 * reports to this thread's main context with SP_CHANGE_TIME. */
void sp_document_set_live (SpDocument *self);

/* Makes the document as if its file had stated @schedule. Call it before any edit. */
gboolean sp_document_override_schedule (SpDocument *self, SpScheduleKind schedule, GError **error);

/* A copy of the placement without any open proposal. */
SpPlacement *sp_document_copy_placement (SpDocument *self);

/* The placement as opened. */
const SpPlacement *sp_document_get_opened (SpDocument *self);

/* For readers: the time that the placement as opened took. */
void sp_document_set_measured_cycles (SpDocument *self, guint64 cycles);

/* It outlasts moves. */
const SpMeasurement *sp_document_get_measurement (SpDocument *self);

/* The measured cycles while the placement and the target are those recorded, otherwise 0. */
guint64 sp_document_get_measured_cycles (SpDocument *self);

/* Takes the parts of @edit. sp_document_propose() is this for moves. */
void sp_document_propose_edit (SpDocument *self, SpEdit edit);

/* Proposes a placement of another workload, such as one with other NoCs. Not for a document with an origin.
 */
void sp_document_propose_placement (SpDocument *self, SpPlacement *placement);

/* The open proposal's moves, or NULL. A whole new state is proposed as an empty list. */
const SpMove *sp_document_get_proposal (SpDocument *self, gsize *n_moves);

/* The problems that the open proposal adds, errors first. It checks the moved tasks only. */
GPtrArray *sp_document_check_proposal (SpDocument *self);

void sp_document_set_pinned (SpDocument *self, const SpTaskId *tasks, gsize n_tasks, gboolean pinned);

/* See sp-remarks.h. It is replaced on SP_CHANGE_REMARKS. */
GPtrArray *sp_document_get_remarks (SpDocument *self);

/* For readers: the remarks as opened. */
void sp_document_set_filed_remarks (SpDocument *self, GPtrArray *remarks);

/* One undo step, unless they are the same. */
void sp_document_set_remarks (SpDocument *self, GPtrArray *remarks, const char *label);

/* One undo step, unless it is the same. An empty @name leaves it with none. */
void sp_document_rename (SpDocument *self, const char *name);

/* One undo step to the placement, the origin, the measurement and the remarks of @other. */
void sp_document_take_state (SpDocument *self, SpDocument *other, const char *label);

/* One undo step to another target or workload. @origin is that of the new state; NULL keeps the present one
 * if the workload is the same, and otherwise leaves none. */
void sp_document_replace (SpDocument *self, SpPlacement *placement, SpOrigin *origin, const char *label);

/* The same sites on another target. */
gboolean sp_document_set_target (SpDocument *self, SpTarget *target, const char *label, GError **error);

/* Step 0 is the opened state; the last is the furthest that redo reaches. */
guint sp_document_get_n_steps (SpDocument *self);
guint sp_document_get_step (SpDocument *self);
const char *sp_document_get_step_label (SpDocument *self, guint step);
const SpCost *sp_document_get_step_cost (SpDocument *self, guint step);
void sp_document_go_to_step (SpDocument *self, guint step);

/* Names the present state, so that a save that ends later can mark the state that it wrote. */
guint64 sp_document_get_revision (SpDocument *self);

/* SP_NO_REVISION marks a document that matches no file, such as a recovered one. */
#define SP_NO_REVISION G_MAXUINT64
void sp_document_mark_saved (SpDocument *self, guint64 revision);
gboolean sp_document_is_modified (SpDocument *self);
