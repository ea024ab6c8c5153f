/* A list of problems is a GPtrArray that owns them. */
#pragma once

#include "model/include/sp-problem.h"
#include "model/placement/sp-placement.h"

typedef enum
{
  SP_SEVERITY_WARNING,
  SP_SEVERITY_ERROR,
} SpSeverity;

struct _SpProblem
{
  const char *code; /* static */
  SpSeverity severity;
  guint64 subject; /* which task, site, flow or rule; with the code, it identifies the problem across moves */
  char *message;
  GArray *tasks; /* SpTaskId */
  GArray *sites; /* SpSite */
};

GPtrArray *sp_problems_new (void);

/* The list owns the result. */
SpProblem *sp_problems_add (GPtrArray *problems,
                            const char *code,
                            SpSeverity severity,
                            guint64 subject,
                            const char *format,
                            ...) G_GNUC_PRINTF (5, 6);

/* The same, for the caller to give it a code and a message. */
SpProblem *sp_problems_add_blank (GPtrArray *problems, SpSeverity severity, guint64 subject);

/* Names a task, and the site that it is on now. */
void sp_problem_add_task (SpProblem *self, const SpPlacement *placement, SpTaskId task);

/* Those of @problems that @known does not have. */
GPtrArray *sp_problems_subtract (const GPtrArray *problems, const GPtrArray *known);

/* The first error, or NULL. */
SpProblem *sp_problems_find_error (const GPtrArray *problems);

/* Errors first, and otherwise in the order found. */
void sp_problems_sort (GPtrArray *problems);
