/* The explorer's actions by their names, at the : prompt. */
#pragma once

#include "ui/core/state.h"

/* The one of exactly that name, or REQUEST_NONE. Blanks may stand for its hyphens. */
Request action_named(const char *typed);

/* The best for what has been typed so far, by its name or by words of its help; or REQUEST_NONE. */
Request action_suggested(const char *typed);

/* Shows that one after the prompt. */
void action_suggest(Explorer *explorer, const char *typed);
