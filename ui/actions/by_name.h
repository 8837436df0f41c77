/* The explorer's actions by their names, at the : prompt. */
#pragma once

#include "ui/core/state.h"

/* The one of exactly that name, or REQUEST_NONE. Blanks may stand for its hyphens. */
Request action_named(const char *typed);

/* The actions that fit what has been typed so far, by name and then by the words of their help. */
typedef struct {
    Request items[REQUEST_COUNT];
    uint32_t count;
    uint32_t taken; /* how often Tab has been pressed since */
} Suggestions;

/* Finds them, and shows the best after the prompt. */
void suggestions_find(Suggestions *suggestions, Explorer *explorer, const char *typed);

/* Makes the next one the prompt's answer. */
void suggestions_take_next(Suggestions *suggestions, Explorer *explorer);

/* REQUEST_NONE unless one has been taken. */
Request suggestions_taken(const Suggestions *suggestions);
