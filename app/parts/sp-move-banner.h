/* A move that breaks a rule is still made, if the file can hold it: the way to a better placement often leads
 * through an illegal one. This banner says what broke, and offers to undo it or to make a legal move. */
#pragma once

#include <adwaita.h>

#include "model/document/sp-document-private.h"

#define SP_TYPE_MOVE_BANNER (sp_move_banner_get_type ())

G_DECLARE_FINAL_TYPE (SpMoveBanner, sp_move_banner, SP, MOVE_BANNER, AdwBin)

/* Commits the open proposal of @document, which adds @problems, and tells the outcome. @label may be NULL. */
void sp_move_banner_settle (SpMoveBanner *self,
                            SpDocument *document,
                            const GPtrArray *problems,
                            const char *label);

void sp_move_banner_offer_repin (SpMoveBanner *self, SpDocument *document);

/* Takes back the move that broke a rule, and returns the SpMoves on offer in its place; or NULL if none are.
 */
GArray *sp_move_banner_accept_offer (SpMoveBanner *self, SpDocument *document);

/* It speaks of one state of the document, so call this after each step. */
void sp_move_banner_hide (SpMoveBanner *self);
