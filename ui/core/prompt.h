/* A question on the bottom line. Up, Down and the page keys still move in an open list. */
#pragma once

#include "ui/core/request.h"
#include "ui/terminal/canvas.h"

/* Each callback may be NULL. `accept` and `cancel` run once the prompt has closed, so they may open
 * another. Closing calls off the errand that `changed` may have started. */
typedef struct {
    const char *label;       /* copied */
    const char *initial;     /* copied; may be NULL */
    const char *placeholder; /* shown faintly while the answer is empty; may be NULL */
    bool single_key; /* the first character is the answer; with `initial`, Enter gives that */
    bool selects;    /* `initial` is selected, so that typing replaces it */
    void (*changed)(Explorer *explorer, const char *answer, void *data);
    void (*accept)(Explorer *explorer, const char *answer, void *data);
    void (*cancel)(Explorer *explorer, void *data);
    void *data;
    GDestroyNotify free_data;
    /* The first go at a paste, with all its lines. True if that dealt with it. */
    bool (*take_paste)(Explorer *explorer, const char *text);
    void (*complete)(Explorer *explorer, void *data); /* for Tab */
} Question;

typedef struct Prompt Prompt;

void prompt_open(Explorer *explorer, const Question *question);

/* As Esc does. Nothing happens if none is open. */
void prompt_cancel(Explorer *explorer);

/* Changes what has been typed, without calling `changed`. */
void prompt_set_answer(Explorer *explorer, const char *answer);

void prompt_key(Explorer *explorer, Key key);

/* Types the first line that has any text. With no prompt open it only says so: text is never keys.
 */
void prompt_paste(Explorer *explorer, const char *text);

/* `message` is marked text to show after the answer. */
void prompt_draw(const Prompt *prompt, Canvas *canvas, Rect line, const GString *message);
