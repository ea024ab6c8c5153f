#pragma once

#include "sp-site.h"

G_BEGIN_DECLS

/**
 * SpProblem:
 *
 * Something that makes a placement illegal or poor.
 */
typedef struct _SpProblem SpProblem;

#define SP_TYPE_PROBLEM (sp_problem_get_type ())

GType sp_problem_get_type (void);
SpProblem *sp_problem_ref (SpProblem *self);
void sp_problem_unref (SpProblem *self);
const char *sp_problem_get_code (const SpProblem *self);
const char *sp_problem_get_message (const SpProblem *self);
gboolean sp_problem_is_error (const SpProblem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpProblem, sp_problem_unref)

G_END_DECLS
