/* From assembler text to methods. The manual defines the text, and present/assembler.h writes it.
 * Every mistake is a FAIL_MISTAKE, with its place. */
#pragma once

#include "edit/draft/assembly.h"

/* Which classes and members that the code names must be there. */
typedef enum {
    DEMAND_ALL,
    DEMAND_LIBRARIES, /* the inputs may still gain what they lack */
    DEMAND_NOTHING,
} Demand;

/* A text whose headings have been read. */
typedef struct Script Script;

/* Takes `text`. `name` is for messages, and must outlive it as the loader must. */
Script *script_new(const char *name, char *text, Loader *loader, Demand demand, GError **error);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

/* Puts the methods that are meant for the Draft's class into it, and says whether there are any.
 * `release` is that of a variant in a multi-release jar, else 0. Any thread may call it. */
bool script_apply(Script *script, Draft *draft, unsigned release);

/* Whether it has methods for a class of that name, in any release. */
bool script_names_class(const Script *script, Slice name);

/* Fails if there is a method that no script_apply has taken. */
bool script_check_used(const Script *script, GError **error);

/* Appends one instruction to code that assembly_read gave. A jump names its target by the old pc,
 * and a local may go by the name that it has at `pc` in `method`. */
bool assemble_instruction(Assembly *code, const Node *method, uint32_t pc, const char *typed);
