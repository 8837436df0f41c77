/* The values of a recorded run. Objects are shown as they were just before `step`. */
#pragma once

#include "present/text/text.h"
#include "record/recording.h"

typedef enum {
    DETAIL_NAME,  /* 48, 'a', "text", Point#1, int[]#1 */
    DETAIL_BRIEF, /* also a few elements or fields: {1, 2, 3}, Point#1{x=1, y=2} */
    DETAIL_FULL,  /* all that is known, and one level down */
} Detail;

void text_run_value(Text *text, const Recording *run, RunValue value, uint32_t step, Detail detail);

/* "int", "Point", "null", "uninitialized Point". */
void text_run_type(Text *text, const Recording *run, RunValue value);

/* A number, a string or null; any other object as its name. With `is_result`, a boolean or char is
 * no number, a sequence is an array, and an object has its fields. */
void json_run_value(Text *text, const char *key, const Recording *run, RunValue value,
                    uint32_t step, bool is_result);

/* The variable that a slot holds just before a step; NULL if it has no name. */
const LocalName *run_local_name(const Recording *run, uint32_t step, uint32_t slot);

/* Whether code could still read that slot, so that it is worth showing. */
bool run_local_is_live(const Recording *run, uint32_t step, uint32_t slot);

/* Its name, or "local 2". */
void text_run_local_name(Text *text, const Recording *run, uint32_t step, uint32_t slot);
