#include "present/run/values.h"

#include "classfile/names.h"
#include "present/text/body.h"
#include "present/text/json.h"

#include <math.h>

enum { BRIEF_ITEMS = 8, BRIEF_TEXT = 40, RESULT_LEVELS = 8 };

static bool is_real(RunValue value)
{
    return value.type == 'F' || value.type == 'D';
}

static double real_of(RunValue value)
{
    return real_of_bits(value.bits, value.type == 'F');
}

static void add_primitive(Text *text, RunValue value)
{
    text_style(text, value.type == 'C'   ? STYLE_STRING
                     : value.type == 'Z' ? STYLE_KEYWORD
                                         : STYLE_NUMBER);
    if (is_real(value))
        text_real(text, real_of(value), value.type == 'F');
    else if (value.type == 'C' && value.bits <= UINT16_MAX)
        text_character(text, (uint16_t)value.bits, ESCAPE_JAVAP);
    else if (value.type == 'Z' && value.bits <= 1)
        text_add(text, value.bits ? "true" : "false");
    else
        text_number(text, (int64_t)value.bits);
    text_add(text, value.type == 'J'                               ? "L"
                   : value.type == 'F' && isfinite(real_of(value)) ? "f"
                                                                   : "");
    text_style(text, STYLE_PLAIN);
}

static void add_class(Text *text, Slice name)
{
    /* The number that a JVM gives a lambda's class means nothing. */
    const char *const lambda = g_strstr_len((const char *)name.data, name.length, "$$Lambda");
    const Slice own = name_last_word(name);
    if (lambda)
        text_styled(text, STYLE_TYPE, "lambda");
    else if (!name_is_array(name) && own.length > 0 && !g_ascii_isdigit(own.data[0]))
        text_name(text, STYLE_TYPE, own);
    else
        text_class(text, name, NAMES_SIMPLE);
}

void text_run_type(Text *text, const Recording *run, RunValue value)
{
    const RunObject *const object = run_object(run, value);
    const char *const primitive = signature_primitive((uint8_t)value.type);
    if (object) {
        add_class(text, object->class_name);
    } else if (primitive || (value.type == RUN_REFERENCE && value.bits == 0)) {
        text_styled(text, STYLE_KEYWORD, primitive ? primitive : "null");
    } else if (value.type == RUN_UNINITIALIZED && value.bits < run_length(run)) {
        const uint32_t step = (uint32_t)value.bits;
        text_styled(text, STYLE_NOTE, "uninitialized ");
        add_class(text, pool_class_name(run_step_body(run, step)->cls,
                                        (uint32_t)run_step_instruction(run, step)->operand));
    } else {
        text_styled(text, STYLE_NOTE,
                    value.type == RUN_UNINITIALIZED ? "uninitializedThis"
                    : value.type == RUN_ADDRESS     ? "returnAddress"
                                                    : "?");
    }
}

static void add_name(Text *text, const RunObject *object)
{
    add_class(text, object->class_name);
    text_style(text, STYLE_DIM);
    text_char(text, '#');
    text_number(text, object->ordinal);
    text_style(text, STYLE_PLAIN);
}

static void add_string(Text *text, Slice string, bool is_cut, Detail detail)
{
    const uint32_t longest = text->longest;
    text->longest = detail == DETAIL_FULL ? longest : MIN(longest, BRIEF_TEXT);
    TEXT_IN(text, STYLE_STRING, text_quoted(text, string));
    text_add(text, is_cut && string.length <= text->longest ? "…" : "");
    text->longest = longest;
}

static bool is_builder(const RunObject *object)
{
    return object->content == 'C' && object->class_name.data[0] != '[';
}

static bool is_map(const RunObject *sequence)
{
    return sequence->bits != 0;
}

static GString *builder_text(const GArray *units)
{
    GString *const string = g_string_new(NULL);
    for (uint32_t i = 0; i < units->len; i++)
        g_string_append_unichar(string, (uint16_t)g_array_index(units, RunValue, i).bits);
    return string;
}

static void add_elements(Text *text, const Recording *run, RunValue value, uint32_t step,
                         Detail detail)
{
    g_autoptr(GArray) elements = run_values_new();
    const uint32_t length = run_elements(run, value, step, elements);
    const RunObject *const object = run_object(run, value);
    if (length == RUN_NONE || object->class_name.data[0] != '[') {
        add_name(text, object);
        if (length == RUN_NONE)
            return;
        text_char(text, ' ');
    }
    if (is_builder(object)) {
        g_autoptr(GString) string = builder_text(elements);
        add_string(text, slice_of_string(string), elements->len < length, detail);
        return;
    }
    const uint32_t width = is_map(object) ? 2 : 1;
    const uint32_t shown = MIN(elements->len, detail == DETAIL_FULL ? UINT32_MAX : BRIEF_ITEMS);
    text_char(text, '{');
    for (uint32_t i = 0; i < shown && (i % width || text_next_item(text, i == 0)); i++) {
        text_add(text, i % width ? "=" : "");
        text_run_value(text, run, g_array_index(elements, RunValue, i), step, detail - 1);
    }
    if (shown < length)
        text_printf(text, ", … %u in all", length / width);
    text_char(text, '}');
}

static void add_fields(Text *text, const Recording *run, RunValue object, uint32_t step,
                       Detail detail)
{
    uint32_t cursor = 0, count = 0;
    Slice name;
    for (RunValue value; run_next_field(run, object, step, &cursor, &name, &value); count++) {
        text_add(text, count > 0 ? ", " : "{");
        if (count == BRIEF_ITEMS && detail != DETAIL_FULL) {
            text_add(text, "…");
            break;
        }
        text_name(text, STYLE_PLAIN, name);
        text_char(text, '=');
        text_run_value(text, run, value, step, detail - 1);
    }
    text_add(text, count > 0 ? "}" : "");
}

/* A cause was described before what it caused, and so has a lower number. */
static void add_throwable(Text *text, const Recording *run, const RunObject *thrown, Detail detail)
{
    add_class(text, thrown->class_name);
    text_add(text, thrown->text.data ? ": " : "");
    text_escaped(text, thrown->text, ESCAPE_NAME);
    const RunObject *const cause = run_object(run, (RunValue){thrown->bits, .type = RUN_REFERENCE});
    if (detail == DETAIL_FULL && cause && cause < thrown) {
        text_add(text, ", caused by ");
        add_throwable(text, run, cause, cause->text.data ? DETAIL_BRIEF : DETAIL_FULL);
    }
}

void text_run_value(Text *text, const Recording *run, RunValue value, uint32_t step, Detail detail)
{
    const RunObject *const object = run_object(run, value);
    if (!object && signature_primitive((uint8_t)value.type)) {
        add_primitive(text, value);
    } else if (!object) {
        text_run_type(text, run, value);
    } else if (object->kind == OBJECT_STRING) {
        add_string(text, object->text, object->is_cut, detail);
    } else if (object->kind == OBJECT_BOX) {
        add_class(text, object->class_name);
        text_char(text, '(');
        add_primitive(text, (RunValue){object->bits, .type = object->content});
        text_char(text, ')');
    } else if (object->kind == OBJECT_CLASS) {
        add_class(text, object->text);
        text_add(text, ".class");
    } else if (object->kind == OBJECT_CONSTANT) {
        text_name(text, STYLE_MEMBER, object->text);
    } else if (detail == DETAIL_NAME) {
        add_name(text, object);
    } else if (object->kind == OBJECT_SEQUENCE) {
        add_elements(text, run, value, step, detail);
    } else if (object->kind == OBJECT_THROWABLE) {
        add_throwable(text, run, object, detail);
    } else {
        add_name(text, object);
        add_fields(text, run, value, step, detail);
    }
}

static void json_primitive(Text *text, const char *key, RunValue value, bool is_result)
{
    if (is_result && value.type == 'Z') {
        json_bool(text, key, value.bits);
    } else if (is_result && value.type == 'C') {
        char unit[8];
        json_slice(text, key,
                   slice_of_chars(unit, (size_t)g_unichar_to_utf8((uint16_t)value.bits, unit)));
    } else if (is_real(value)) {
        const char *const quote = isfinite(real_of(value)) ? "" : "\"";
        json_key(text, key);
        text_add(text, quote);
        text_real(text, real_of(value), value.type == 'F');
        text_add(text, quote);
    } else {
        json_number(text, key, (int64_t)value.bits);
    }
}

static void json_value(Text *text, const char *key, const Recording *run, RunValue value,
                       uint32_t step, uint32_t levels);

/* A map is a list of pairs, as its keys need not be texts. */
static void json_elements(Text *text, const Recording *run, const GArray *elements, bool has_pairs,
                          uint32_t step, uint32_t levels)
{
    for (uint32_t i = 0; i < elements->len - (has_pairs && elements->len % 2); i++) {
        if (has_pairs && i % 2 == 0)
            json_open(text, NULL, '[');
        json_value(text, NULL, run, g_array_index(elements, RunValue, i), step, levels);
        text_add(text, has_pairs && i % 2 ? "]" : "");
    }
}

static void json_fields(Text *text, const Recording *run, RunValue object, uint32_t step,
                        uint32_t levels)
{
    uint32_t cursor = 0;
    Slice name;
    for (RunValue value; run_next_field(run, object, step, &cursor, &name, &value);) {
        json_slice(text, NULL, name);
        text_char(text, ':');
        Text part = text_part_of(text, text->out);
        json_value(&part, NULL, run, value, step, levels);
    }
}

/* Deeper than `levels`, or once there is much text, a sequence is only named: it may hold itself.
 */
static void json_value(Text *text, const char *key, const Recording *run, RunValue value,
                       uint32_t step, uint32_t levels)
{
    const RunObject *const object = run_object(run, value);
    g_autoptr(GArray) elements = levels > 0 ? run_values_new() : NULL;
    const bool goes_in = object && levels > 1 && text->out->len < (size_t)TEXT_LIMIT_MB << 16;
    if (!object && signature_primitive((uint8_t)value.type)) {
        json_primitive(text, key, value, levels > 0);
    } else if (value.type == RUN_UNSET || (value.type == RUN_REFERENCE && value.bits == 0)) {
        json_string(text, key, NULL);
    } else if (object && object->kind == OBJECT_STRING) {
        json_slice(text, key, object->text);
    } else if (object && object->kind == OBJECT_BOX && levels > 0) {
        json_primitive(text, key, (RunValue){object->bits, .type = object->content}, true);
    } else if (goes_in && object->has_last_fields) {
        json_open(text, key, '{');
        json_fields(text, run, value, step, levels - 1);
        text_char(text, '}');
    } else if (goes_in && run_elements(run, value, step, elements) != RUN_NONE) {
        g_autoptr(GString) string = is_builder(object) ? builder_text(elements) : NULL;
        if (string) {
            json_slice(text, key, slice_of_string(string));
            return;
        }
        json_open(text, key, '[');
        json_elements(text, run, elements, is_map(object), step, levels - 1);
        text_char(text, ']');
    } else {
        g_auto(Text) name = text_new(TEXT_PLAIN);
        text_run_value(&name, run, value, step, DETAIL_NAME);
        json_slice(text, key, slice_of_string(name.out));
    }
}

void json_run_value(Text *text, const char *key, const Recording *run, RunValue value,
                    uint32_t step, bool is_result)
{
    json_value(text, key, run, value, step, is_result ? RESULT_LEVELS : 0);
}

const LocalName *run_local_name(const Recording *run, uint32_t step, uint32_t slot)
{
    return debug_info_local(run_step_body(run, step)->debug, slot,
                            run_step_instruction(run, step)->pc);
}

bool run_local_is_live(const Recording *run, uint32_t step, uint32_t slot)
{
    const Frame *const frame =
        frames_before(run_step_body(run, step)->frames, run_step(run, step)->index);
    return frame && slot < frame->local_count && local_is_live(&frame->locals[slot]);
}

void text_run_local_name(Text *text, const Recording *run, uint32_t step, uint32_t slot)
{
    const LocalName *const name = run_local_name(run, step, slot);
    if (name)
        text_name(text, STYLE_PLAIN, name->name);
    else if (slot == 0 && !(run_step_body(run, step)->method.flags & ACC_STATIC))
        text_add(text, "this");
    else
        text_printf(text, "local %u", slot);
}
