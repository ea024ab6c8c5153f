/* The answers of sp_document_query(). @options is as sp_call_options_read() gives it. */
#pragma once

#include "model/api/sp-result-private.h"
#include "model/document/sp-document-private.h"

typedef gboolean SpAnswerFunc (SpDocument *document, GHashTable *options, SpResult *result, GError **error);

SpAnswerFunc sp_answer_cost;
SpAnswerFunc sp_answer_why;
SpAnswerFunc sp_answer_problems;
SpAnswerFunc sp_answer_new_problems;
SpAnswerFunc sp_answer_loads;
SpAnswerFunc sp_answer_route;
SpAnswerFunc sp_answer_schedule;
SpAnswerFunc sp_answer_source;
SpAnswerFunc sp_answer_ttnn;
