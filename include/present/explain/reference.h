/* The reference: what a word of the format means, with no class at hand. */
#pragma once

#include "present/text/text.h"
#include "query/reference/term.h"

/* What an opcode does to the top of the stack, in one short line that it does not end:
 * "int a, int b → int", "→ constant", "a, b → b, a, b". Of several forms it gives the first. */
void text_stack_effect(Text *text, Opcode opcode);

/* "opcode", "attribute", "tag", "flag", "descriptor", "signature", "value" or "structure". */
const char *term_kind_name(const Term *term);

void term_name(Text *text, const Term *term);

/* For a row, after its name and its kind. */
void term_summary(Text *text, const Term *term);

/* Whole lines of any length. Those of a table start with a space. */
void term_page(Text *text, const Term *term);

/* One line of JSON. */
void term_json(Text *text, const Term *term);
