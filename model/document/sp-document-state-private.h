/* The fields of a document, for sp-document.c and sp-document-edit.c alone. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/document/sp-history.h"

struct _SpDocument
{
  GObject parent_instance;

  SpDocumentInfo info;
  SpPlacement *placement;
  SpPlacement *opened;
  SpMeasurement measurement;
  SpOrigin *origin;
  SpEvaluator *evaluator; /* built when it is first needed */
  SpHistory history;
  guint64 saved_revision;

  /* SpMoves; both NULL unless a proposal is open */
  GArray *proposal;
  GArray *moves_back;
};

SpEvaluator *sp_document_ensure_evaluator (SpDocument *self);
void sp_document_emit_changed (SpDocument *self, SpChange change);
