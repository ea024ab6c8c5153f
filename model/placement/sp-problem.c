#include "model/placement/sp-problem-private.h"

G_DEFINE_BOXED_TYPE (SpProblem, sp_problem, sp_problem_ref, sp_problem_unref)

/**
 * sp_problem_ref:
 * @self: a problem
 *
 * Returns: (transfer full): @self
 */
SpProblem *
sp_problem_ref (SpProblem *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_problem (SpProblem *self)
{
  g_free (self->message);
  g_array_unref (self->tasks);
  g_array_unref (self->sites);
}

/**
 * sp_problem_unref:
 * @self: (transfer full): a problem
 */
void
sp_problem_unref (SpProblem *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_problem);
}

/**
 * sp_problem_get_code:
 * @self: a problem
 *
 * Returns: its stable name, such as "SiteOverfull"
 */
const char *
sp_problem_get_code (const SpProblem *self)
{
  return self->code;
}

/**
 * sp_problem_get_message:
 * @self: a problem
 *
 * Returns: an explanation in the user's language
 */
const char *
sp_problem_get_message (const SpProblem *self)
{
  return self->message;
}

/**
 * sp_problem_is_error:
 * @self: a problem
 *
 * Returns: %TRUE if it makes the placement illegal, %FALSE for a warning
 */
gboolean
sp_problem_is_error (const SpProblem *self)
{
  return self->severity == SP_SEVERITY_ERROR;
}

GPtrArray *
sp_problems_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sp_problem_unref);
}

SpProblem *
sp_problems_add_blank (GPtrArray *problems, SpSeverity severity, guint64 subject)
{
  SpProblem *self = g_atomic_rc_box_new0 (SpProblem);

  self->severity = severity;
  self->subject = subject;
  self->tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  g_ptr_array_add (problems, self);
  return self;
}

SpProblem *
sp_problems_add (GPtrArray *problems,
                 const char *code,
                 SpSeverity severity,
                 guint64 subject,
                 const char *format,
                 ...)
{
  SpProblem *self = sp_problems_add_blank (problems, severity, subject);
  va_list arguments;

  va_start (arguments, format);
  self->code = code;
  self->message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return self;
}

void
sp_problem_add_task (SpProblem *self, const SpPlacement *placement, SpTaskId task)
{
  SpSite site = placement->sites[task];

  g_array_append_val (self->tasks, task);

  /* The tasks of an overfull site come one after another, and it is one site. */
  if (self->sites->len == 0
      || !sp_site_equal (g_array_index (self->sites, SpSite, self->sites->len - 1), site))
    g_array_append_val (self->sites, site);
}

static guint
hash_problem (const SpProblem *self)
{
  return g_str_hash (self->code) ^ (guint) ((self->subject * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32);
}

static gboolean
is_same_problem (const SpProblem *a, const SpProblem *b)
{
  return a->subject == b->subject && g_str_equal (a->code, b->code);
}

GPtrArray *
sp_problems_subtract (const GPtrArray *problems, const GPtrArray *known)
{
  g_autoptr (GHashTable) set = g_hash_table_new ((GHashFunc) hash_problem, (GEqualFunc) is_same_problem);
  GPtrArray *rest = sp_problems_new ();

  for (guint i = 0; i < known->len; i++)
    g_hash_table_add (set, g_ptr_array_index (known, i));

  for (guint i = 0; i < problems->len; i++)
    if (!g_hash_table_contains (set, g_ptr_array_index (problems, i)))
      g_ptr_array_add (rest, sp_problem_ref (g_ptr_array_index (problems, i)));

  return rest;
}

SpProblem *
sp_problems_find_error (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    if (sp_problem_is_error (g_ptr_array_index (problems, i)))
      return g_ptr_array_index (problems, i);

  return NULL;
}

static int
compare_severity (gconstpointer a, gconstpointer b)
{
  return (int) (*(SpProblem *const *) b)->severity - (int) (*(SpProblem *const *) a)->severity;
}

void
sp_problems_sort (GPtrArray *problems)
{
  g_ptr_array_sort (problems, compare_severity);
}
