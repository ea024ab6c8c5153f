/* The fields of what is selected: of tasks, a flow or a collective, or else of the document. Each change is
 * one undo step. The fields are the rows of sp_properties. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_PROPERTY_FORM (sp_property_form_get_type ())

G_DECLARE_FINAL_TYPE (SpPropertyForm, sp_property_form, SP, PROPERTY_FORM, SpPanel)

GtkWidget *sp_property_form_new (SpViewState *state);

/* Whether what is selected can be edited. Show the form only then. */
gboolean sp_property_form_applies (SpViewState *state);
