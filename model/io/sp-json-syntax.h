/* What YAJL does not say, or does not check, about the raw text of JSON. */
#pragma once

#include <glib.h>

/* What the grammar allows at a place. */
typedef enum
{
  SP_SYNTAX_TOP_VALUE,
  SP_SYNTAX_FIRST_ELEMENT,
  SP_SYNTAX_NEXT_ELEMENT,
  SP_SYNTAX_FIRST_KEY,
  SP_SYNTAX_NEXT_KEY,
  SP_SYNTAX_MEMBER_VALUE,
  SP_SYNTAX_NOTHING,
} SpSyntaxState;

/* Past the white space, and the one comma or colon, that can lie between two tokens. */
const char *sp_json_syntax_skip_gap (const char *text, const char *end);

/* Whether a string as written has half of a surrogate pair, which YAJL would turn into another character. */
gboolean sp_json_syntax_has_lone_surrogate (const char *text, const char *end);

/* Why the text that follows the last good token is wrong. @fault is set to where. */
char *sp_json_syntax_explain (SpSyntaxState state,
                              const char *text,
                              const char *end,
                              gboolean is_truncated,
                              const char **fault);
