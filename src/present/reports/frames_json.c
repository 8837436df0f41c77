#include "present/reports/frames.h"

#include "classfile/pool.h"
#include "present/text/json.h"

typedef struct {
    Text *text;
    const FramesListing *listing;
    GString *locals; /* they change far less often than the stack does */
    uint32_t version;
    /* The locals whose types are in that, and where the text of each ends. */
    Value *typed;
    size_t *ends;
    uint32_t typed_count;
} Printer;

static bool has_same_type(const Value *a, const Value *b)
{
    return a->name.data == b->name.data && a->name.length == b->name.length && a->kind == b->kind &&
           a->dimensions == b->dimensions && a->primitive == b->primitive;
}

static inline void add_type(Text *text, const FramesListing *listing, const Value *values,
                            uint32_t position)
{
    if (position > 0)
        text_char(text, ',');
    text_char(text, '"');
    memo_value_type(listing->memo, text, &values[position], ESCAPE_JSON_DOTTED);
    text_char(text, '"');
}

/* Lists stop early past the limit: the names are not cut here, and may be long. */
static void add_stack(Text *text, const FramesListing *listing, const Frame *frame)
{
    text_add(text, ",\"stack\":[");
    for (uint32_t i = 0; i < frame->depth && text->out->len <= listing->limit; i++)
        add_type(text, listing, frame->stack, i);
    text_char(text, ']');
}

/* As a string, since JSON has no exact longs and no NaN. A String has no quotes of its own, and
 * is cut: tables of many kilobytes sit in locals, and every frame would repeat them. */
static void add_constant(Text *text, const ClassFile *cls, const Value *value)
{
    const uint32_t index = value->kind == VALUE_OBJECT ? (uint32_t)value->constant : 0;
    text_char(text, '"');
    if (index == 0) {
        text_value_constant(text, cls, value);
    } else if (pool_text(cls, index).data) {
        Text cut = *text;
        cut.longest = BODY_LONGEST_TEXT;
        text_escaped(&cut, pool_text(cls, index),
                     pool_tag(cls, index) == TAG_CLASS ? ESCAPE_JSON_DOTTED : ESCAPE_JSON);
    } else {
        text_char(text, '#');
        text_number(text, index);
    }
    text_char(text, '"');
}

/* Starts the member for `position` of an object that is opened with its first member. */
static void add_position(Text *text, const char *key, uint32_t position, bool *opened)
{
    if (*opened)
        text_char(text, ',');
    else
        json_open(text, key, '{');
    text_char(text, '"');
    text_number(text, position);
    text_add(text, "\":");
    *opened = true;
}

static void add_constants(Text *text, const FramesListing *listing, const char *key,
                          const Value *values, uint32_t count)
{
    bool opened = false;
    for (uint32_t i = 0; i < count && text->out->len <= listing->limit; i++) {
        if (values[i].flags & VALUE_KNOWN && values[i].kind != VALUE_NULL) {
            add_position(text, key, i, &opened);
            add_constant(text, listing->body->cls, &values[i]);
        }
    }
    if (opened)
        text_char(text, '}');
}

/* Keeps the text of the first locals, as far as their types are as they were. */
static void update_locals(Printer *printer, const Frame *frame)
{
    uint32_t slot = 0;
    while (slot < printer->typed_count &&
           has_same_type(&frame->locals[slot], &printer->typed[slot]))
        slot++;
    Text text = text_on(g_string_truncate(printer->locals, slot > 0 ? printer->ends[slot - 1] : 0),
                        TEXT_PLAIN);
    for (; slot < frame->local_count && text.out->len <= printer->listing->limit; slot++) {
        add_type(&text, printer->listing, frame->locals, slot);
        printer->typed[slot] = frame->locals[slot];
        printer->ends[slot] = text.out->len;
    }
    printer->typed_count = slot;
    text_char(&text, ']');
    add_constants(&text, printer->listing, "local_constants", frame->locals, frame->local_count);
    printer->version = frame->locals_version;
}

static void add_locals(Printer *printer, const Frame *frame)
{
    if (printer->version != frame->locals_version)
        update_locals(printer, frame);
    text_add(printer->text, ",\"locals\":[");
    text_bytes(printer->text, printer->locals->str, printer->locals->len);
}

/* For a stack that is not empty. */
static void add_origins(Printer *printer, const Frame *frame)
{
    Text *const text = printer->text;
    text_add(text, ",\"from\":[[");
    for (uint32_t i = 0; i < frame->depth && text->out->len <= printer->listing->limit; i++) {
        const Origins origins = frames_origins(printer->listing->body->frames, &frame->stack[i]);
        if (i > 0)
            text_add(text, ",[");
        for (uint32_t j = 0; j < origins.count && origins.items[j] < ORIGIN_THROWN; j++) {
            if (j > 0)
                text_char(text, ',');
            text_number(text, origins.items[j]);
        }
        text_char(text, ']');
    }
    text_char(text, ']');
}

static void add_frame(Printer *printer, const Frame *frame, uint32_t pc)
{
    Text *const text = printer->text;
    json_open(text, NULL, '{');
    text_add(text, "\"pc\":");
    text_number(text, pc);
    add_stack(text, printer->listing, frame);
    if (frame->depth > 0)
        add_origins(printer, frame);
    add_constants(text, printer->listing, "constants", frame->stack, frame->depth);
    add_locals(printer, frame);
    text_char(text, '}');
}

static void add_problems(Text *text, const Body *body)
{
    json_open(text, "problems", '[');
    if (body->rejection) {
        json_open(text, NULL, '{');
        json_number(text, "pc", body->rejection->pc);
        json_string(text, "reason", body->rejection->message);
        json_string(text, "message", body->rejection->message);
        json_string(text, "fix", body->rejection->fix);
        text_char(text, '}');
    }
    text_char(text, ']');
}

static void add_variables(Text *text, const FramesListing *listing)
{
    json_open(text, "variables", '[');
    const LocalName *local = NULL;
    for (uint32_t i = 0;
         text->out->len <= listing->limit && (local = debug_info_nth(listing->body->debug, i));
         i++) {
        json_open(text, NULL, '{');
        json_number(text, "slot", local->slot);
        json_slice(text, "name", local->name);
        json_number(text, "start", local->start_pc);
        json_number(text, "end", local->end_pc);
        text_char(text, '}');
    }
    text_char(text, ']');
}

bool frames_json(Text *text, const FramesListing *listing)
{
    const Body *const body = listing->body;
    const Graph *const graph = body->graph;
    json_open(text, NULL, '{');
    json_string(text, "source", listing->origin);
    json_method(text, class_name(body->cls), body->method.name, body->method.descriptor);
    json_number(text, "max_stack", graph->code.max_stack);
    json_number(text, "max_locals", graph->code.max_locals);
    if (frames_refusal(body->frames))
        json_string(text, "refused", frames_refusal(body->frames));
    else
        json_number(text, "stack_used", frames_max_stack(body->frames));
    add_problems(text, body);
    add_variables(text, listing);

    g_autoptr(GString) locals = g_string_sized_new(256);
    g_autofree Value *typed = g_new(Value, graph->code.max_locals);
    g_autofree size_t *ends = g_new(size_t, graph->code.max_locals);
    Printer printer = {text, listing, locals, .typed = typed, .ends = ends};
    json_open(text, "frames", '[');
    for (uint32_t i = 0; i < graph->count && text->out->len <= listing->limit; i++) {
        const Frame *const frame = frames_before(body->frames, i);
        if (frame)
            add_frame(&printer, frame, graph->instructions[i].pc);
    }
    text_line(text, "]}");
    return text->out->len <= listing->limit;
}
