/* Words of the format as people type them. Every GArray is of Term, and is the caller's to free. */
#pragma once

#include "base/error.h"
#include "query/reference/term.h"

/* What a word can mean, the likeliest first; `best` gets how many are as likely as that. Case,
 * underscores, ACC_, CONSTANT_, REF_ and _info do not count. A number is an opcode, a tag or some
 * flags. If it means nothing, gives NULL and an error that suggests what was meant. */
GArray *terms_named(const char *typed, uint32_t *best, GError **error);

/* "; did you mean iadd?", or "". */
char *terms_hint(const char *typed);

/* Those that it names; then those with it in their names; then those with all its words in their
 * texts; and if that makes none, those that it nearly names. */
GArray *terms_search(const char *typed);
