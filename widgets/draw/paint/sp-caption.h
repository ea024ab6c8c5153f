/* The head of an exported picture: its title, the machine, the bottleneck and the figures, with their change
 * from the scene's baseline. */
#pragma once

#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/scene/sp-scene.h"

typedef struct _SpCaption SpCaption;

/* The document's name, or else its file's. */
char *sp_caption_name_document (SpDocument *document);

/* That is also what a NULL @title stands for. */
SpCaption *sp_caption_new (SpPen *pen, const SpScene *scene, const char *title, double width);
void sp_caption_free (SpCaption *self);
double sp_caption_get_height (const SpCaption *self);
void sp_caption_paint (const SpCaption *self, SpPen *pen, SpPoint corner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpCaption, sp_caption_free)
