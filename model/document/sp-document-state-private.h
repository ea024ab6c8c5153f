/* The fields of a document, for the files of this folder alone. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/document/sp-history.h"

struct _SpDocument
{
  GObject parent_instance;

  SpDocumentInfo info;
  SpState state; /* under any open proposal */
  SpPlacement *opened;
  SpHistory history;
  guint64 saved_revision;

  gboolean is_live;
  GCancellable *scheduling; /* while a worker is at it */

  /* The open proposal */
  gboolean is_proposing;
  SpEdit back;
  GArray *proposed_moves; /* SpMove, or NULL */
  GError *refusal;        /* why the latest proposal was not made, for its commit to report; or NULL */
};

SpEvaluator *sp_document_ensure_evaluator (SpDocument *self);
void sp_document_emit_changed (SpDocument *self, SpChange change);

/* What sp_document_set_live() adds to making an evaluator, and to every change. */
SpEvaluator *sp_document_new_evaluator (SpDocument *self);
void sp_document_follow_schedule (SpDocument *self, SpChange change);
