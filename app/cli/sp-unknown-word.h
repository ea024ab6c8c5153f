#pragma once

/* "“cots”; did you mean “cost”?". @prefix goes before the name that is suggested for @bare. */
char *
sp_unknown_word_describe (const char *typed, const char *bare, const char *prefix, const char *const *names);
