#include "ui/core/prompt.h"

#include "present/text/escape.h"
#include "ui/core/state.h"

struct Prompt {
    Question question;
    char *label;
    GString *answer;
    size_t position; /* of the cursor, in bytes */
    bool is_selected;
};

void prompt_open(Explorer *explorer, const Question *question)
{
    prompt_cancel(explorer);
    Prompt *const prompt = g_new(Prompt, 1);
    g_autofree char *initial = g_utf8_make_valid(question->initial ? question->initial : "", -1);
    *prompt = (Prompt){*question, g_strdup(question->label), g_string_new(initial), strlen(initial),
                       question->selects};
    explorer->prompt = prompt;
}

static void finish(Explorer *explorer, bool accepted)
{
    Prompt *const prompt = g_steal_pointer(&explorer->prompt);
    const Question *const question = &prompt->question;
    errand_cancel(explorer);
    if (accepted && question->accept)
        question->accept(explorer, prompt->answer->str, question->data);
    else if (!accepted && question->cancel)
        question->cancel(explorer, question->data);
    if (question->free_data)
        question->free_data(question->data);
    g_string_free(prompt->answer, TRUE);
    g_free(prompt->label);
    g_free(prompt);
}

void prompt_cancel(Explorer *explorer)
{
    if (explorer->prompt)
        finish(explorer, false);
}

static size_t one_before(const Prompt *prompt)
{
    const char *const start = prompt->answer->str;
    return prompt->position > 0 ? (size_t)(g_utf8_prev_char(start + prompt->position) - start) : 0;
}

static size_t one_after(const Prompt *prompt)
{
    const char *const place = prompt->answer->str + prompt->position;
    return *place ? (size_t)(g_utf8_next_char(place) - prompt->answer->str) : prompt->position;
}

static size_t word_before(const Prompt *prompt)
{
    size_t start = one_before(prompt);
    while (start > 0 && !strchr(" ./#", prompt->answer->str[start - 1]))
        start--;
    return start;
}

static void erase(Prompt *prompt, size_t start, size_t end)
{
    g_string_erase(prompt->answer, (gssize)start, (gssize)(end - start));
    prompt->position = start;
}

void prompt_set_answer(Explorer *explorer, const char *answer)
{
    Prompt *const prompt = explorer->prompt;
    prompt->position = g_string_assign(prompt->answer, answer)->len;
    prompt->is_selected = false;
}

static bool is_typed(Key key)
{
    return key >= ' ' && g_unichar_validate(key);
}

static void edit(Prompt *prompt, Key key)
{
    if (prompt->is_selected && is_typed(key))
        erase(prompt, 0, prompt->answer->len);
    prompt->is_selected = false;
    const size_t length = prompt->answer->len;
    if (key == K_BACKSPACE) {
        erase(prompt, one_before(prompt), prompt->position);
    } else if (key == K_DELETE || key == CONTROL('D')) {
        erase(prompt, prompt->position, one_after(prompt));
    } else if (key == CONTROL('W') || key == CONTROL('U')) {
        erase(prompt, key == CONTROL('W') ? word_before(prompt) : 0, prompt->position);
    } else if (key == CONTROL('K')) {
        erase(prompt, prompt->position, length);
    } else if (key == K_LEFT || key == K_RIGHT) {
        prompt->position = key == K_LEFT ? one_before(prompt) : one_after(prompt);
    } else if (key == K_HOME || key == CONTROL('A')) {
        prompt->position = 0;
    } else if (key == K_END || key == CONTROL('E')) {
        prompt->position = length;
    } else if (is_typed(key)) {
        g_string_insert_unichar(prompt->answer, (gssize)prompt->position, key);
        prompt->position += prompt->answer->len - length;
    }
}

static Request movement(Key key)
{
    if (key == K_UP || key == CONTROL('P') || key == K_BACK_TAB)
        return REQUEST_UP;
    if (key == K_DOWN || key == CONTROL('N') || key == K_TAB)
        return REQUEST_DOWN;
    if (key == K_PAGE_UP)
        return REQUEST_PAGE_UP;
    return key == K_PAGE_DOWN ? REQUEST_PAGE_DOWN : REQUEST_NONE;
}

void prompt_key(Explorer *explorer, Key key)
{
    Prompt *const prompt = explorer->prompt;
    if (key == K_ESCAPE || key == CONTROL('C') || key == CONTROL('G')) {
        finish(explorer, false);
    } else if (prompt->question.single_key) {
        if (key != K_ENTER)
            erase(prompt, 0, prompt->answer->len);
        edit(prompt, key);
        finish(explorer, prompt->answer->len > 0);
    } else if (key == K_TAB && prompt->question.complete) {
        prompt->question.complete(explorer, prompt->question.data);
    } else if (key == K_ENTER) {
        finish(explorer, true);
    } else if (movement(key) != REQUEST_NONE) {
        if (explorer->scene.views[SLOT_LIST])
            explorer_request(explorer, movement(key));
    } else {
        g_autofree char *before = g_strdup(prompt->answer->str);
        edit(prompt, key);
        if (!g_str_equal(before, prompt->answer->str) && prompt->question.changed)
            prompt->question.changed(explorer, prompt->answer->str, prompt->question.data);
    }
}

void prompt_paste(Explorer *explorer, const char *text)
{
    Prompt *const prompt = explorer->prompt;
    if (!prompt || prompt->question.single_key) {
        explorer_say(explorer, STYLE_PLAIN, "Pasted text is not taken as keys%s",
                     prompt ? "" : ", and this is no stack trace");
        return;
    }
    if (prompt->question.take_paste && prompt->question.take_paste(explorer, text))
        return;
    if (prompt->is_selected)
        prompt_set_answer(explorer, "");
    text += strspn(text, "\r\n");
    const char *const end = text + strcspn(text, "\r\n");
    g_string_insert_len(prompt->answer, (gssize)prompt->position, text, end - text);
    prompt->position += (size_t)(end - text);
    if (prompt->question.changed)
        prompt->question.changed(explorer, prompt->answer->str, prompt->question.data);
    if (end[strspn(end, " \t\r\n")])
        explorer_say(explorer, STYLE_NOTE, "Only the first line was taken");
}

void prompt_draw(const Prompt *prompt, Canvas *canvas, Rect line, const GString *message)
{
    enum { GAP = 3 };
    g_auto(Text) text = text_new(TEXT_MARKED);
    const Slice answer = slice_of(prompt->answer->str);
    text_name(&text, STYLE_KEY, slice_of(prompt->label));
    text_name(&text, prompt->is_selected ? STYLE_CURSOR : STYLE_PLAIN,
              (Slice){answer.data, (uint32_t)prompt->position});
    const int32_t cursor = marked_width(marked_of(text.out), G_MAXINT32 / 2);
    text_name(&text, STYLE_PLAIN, slice_after(answer, (uint32_t)prompt->position));
    if (answer.length == 0 && prompt->question.placeholder)
        text_styled(&text, STYLE_DIM, prompt->question.placeholder);
    /* A mistake must be read in full, so it may take the line above. */
    Marked words = marked_of(message);
    Glyph first;
    if (marked_next(&words, &first) && words.style == STYLE_PROBLEM &&
        marked_cells(text.out) + GAP + marked_cells(message) > line.width) {
        canvas_line(canvas, (Rect){line.x, line.y - 1, line.width, 1}, marked_of(message), 0,
                    STYLE_PLAIN);
    } else {
        text_spaces(&text, message->len > 0 ? GAP : 0);
        marked_copy(marked_of(message), &text);
    }
    const int32_t skip = MAX(0, cursor - line.width + 4);
    canvas_line(canvas, line, marked_of(text.out), skip, STYLE_PLAIN);
    canvas_place_cursor(canvas, line.x + cursor - skip, line.y);
}
