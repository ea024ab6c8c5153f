#include "model/api/sp-questions.h"

#include "model/api/sp-call-options.h"
#include "model/api/sp-value-private.h"
#include "model/base/sp-spelling.h"
#include "model/include/sp-analysis.h"

static const struct
{
  const char *name;
  SpAnswerFunc *answer;
  const char *options[3];
} questions[] = {
  { "cost", sp_answer_cost },
  { "why", sp_answer_why },
  { "loads", sp_answer_loads, { "phase" } },
  { "route", sp_answer_route, { "flow", "collective" } },
  { "schedule", sp_answer_schedule },
  { "problems", sp_answer_problems },
  { "new-problems", sp_answer_new_problems },
  { "source", sp_answer_source },
  { "ttnn", sp_answer_ttnn },
};

/**
 * sp_document_query:
 * @self: a document
 * @question: one of those below
 * @options: (nullable): an `a{sv}` of the question's options; a floating reference is taken
 * @error: return location for an error
 *
 * Works something out about the document, under any open proposal.
 *
 * - `cost`: all that `siteplan-cli cost --json` prints, such as `interval_cycles`, `critical_path` and
 *   `breakdown`.
 * - `why`: the largest `cause` of the time, `cycles_without_cause`, and `advice`: edits, each with its
 *   `description`, `cycles` and `moves`.
 * - `loads`: every `link`, port, bank and cable that carries data, with its `kind`, `bytes` and
 *   `utilisation`. The option `phase` chooses one phase.
 * - `route`, with the position of a `flow` or a `collective` as its option: the `loads` that it adds, which
 *   are not in the order of travel, and its `hops`, `latency_cycles`, `byte_hops`, `chip_link_bytes` and
 *   `no_route`. The flows of matmuls follow those that the document lists.
 * - `schedule`: the `phases`, each with its `phase`, `repeats` and `cycles`. Under the dataflow schedule
 *   each has `activities`: a `task` and its `step`, a `flow` or a `collective`, with when it was `ready`,
 *   its `start` and its `end` in cycles from the phase's start, whether it is `critical`, and any link that
 *   was its `limit`.
 * - `problems`: as `siteplan-cli check --json`. `new-problems`: those that it did not have when it was
 *   opened.
 * - `source`: the `kind` of file that it came from, the `format` that keeps most of it, its
 *   `measured_cycles` or 0, the URIs of its `files` (with a folder's traces, or an artifact's remarks),
 *   and the reader's `notices` and `assumptions`.
 * - `ttnn`: the `code` of %SP_FORMAT_TTNN, with a note for each thing that ttnn would refuse.
 *
 * Returns: (transfer full): the answer, or %NULL for an unknown question or a bad option
 *
 * Since: 1.1
 */
SpResult *
sp_document_query (SpDocument *self, const char *question, GVariant *options, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), NULL);

  g_autoptr (GVariant) held = sp_value_hold (options);
  g_autoptr (GHashTable) texts = NULL;
  g_autoptr (SpResult) result = sp_result_new ();
  const char *names[G_N_ELEMENTS (questions) + 1] = { NULL };
  guint index;

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    names[i] = questions[i].name;

  if (sp_spelling_choose ("question", question, names, &index, error))
    texts = sp_call_options_read (held, questions[index].options, error);

  return texts != NULL && questions[index].answer (self, texts, result, error) ? g_steal_pointer (&result)
                                                                               : NULL;
}
