#include "record/log_format.h"
#include "record/replayer.h"

#include "base/error.h"
#include "classfile/signature.h"

#include <stdio.h>

enum { PART_WORDS = 8192, UNITS_A_WORD = 4, SMALL_MASK = 0xFFFFFF, MOST_LOST_OBJECTS = 1 << 20 };

typedef struct {
    Replayer replayer;
    FILE *file;
    uint64_t part[PART_WORDS];
    size_t next, count;
    GString *scratch;
    Slice text; /* for the next event */
    bool is_cut;
} LogReader;

/* 0 past the end. */
static uint64_t next_word(LogReader *reader)
{
    if (reader->next == reader->count) {
        reader->count = reader->file ? fread(reader->part, 8, PART_WORDS, reader->file) : 0;
        reader->next = 0;
    }
    return reader->next < reader->count ? reader->part[reader->next++] : 0;
}

static Event next_event(LogReader *reader)
{
    const uint64_t head = next_word(reader);
    Event event = {(EventTag)(head >> 56), head >> 32 & SMALL_MASK, (uint32_t)head};
    if (event.tag == EVENT_WIDE || event.tag == EVENT_ELEMENT || event.tag == EVENT_OBJECT ||
        event.tag == EVENT_FIELD)
        event.words[0] = next_word(reader);
    if (event.tag == EVENT_OBJECT)
        event.words[1] = next_word(reader);
    return event;
}

/* Each unit is encoded alone, as in a class file. */
static void read_text(LogReader *reader, const Event *event)
{
    g_string_truncate(reader->scratch, 0);
    uint64_t word = 0;
    for (uint32_t i = 0; i < event->operand && reader->count > 0; i++, word >>= 16) {
        word = i % UNITS_A_WORD == 0 ? next_word(reader) : word;
        if ((uint16_t)word)
            g_string_append_unichar(reader->scratch, (uint16_t)word);
        else
            g_string_append(reader->scratch, "\xC0\x80");
    }
    reader->text = arena_keep_slice(&reader->replayer.run->arena, slice_of_string(reader->scratch));
    reader->is_cut = event->small;
}

static char content_of(Slice class_name)
{
    if (class_name.length == 2 && class_name.data[0] == '[')
        return (char)class_name.data[1];
    const char letter = (char)signature_unboxed(class_name);
    return (char)(letter                                            ? letter
                  : slice_is(class_name, "java/lang/StringBuilder") ? 'C'
                                                                    : RUN_REFERENCE);
}

/* A Class's `bits` count its instances. */
static void read_object(const LogReader *reader, const Event *event)
{
    Recording *const run = reader->replayer.run;
    if (event->operand < run->objects->len || event->small > OBJECT_SEQUENCE ||
        event->operand - run->objects->len > MOST_LOST_OBJECTS)
        return;
    g_array_set_size(run->objects, event->operand + 1);
    RunObject *const object = &g_array_index(run->objects, RunObject, event->operand);
    RunObject *const type = &g_array_index(run->objects, RunObject,
                                           event->words[0] < event->operand ? event->words[0] : 0);
    *object = (RunObject){reader->text, .bits = event->words[1], .kind = (uint8_t)event->small,
                          .is_cut = reader->text.data && reader->is_cut};
    if (object->kind == OBJECT_CLASS && object->text.data) {
        /* A hidden class's name ends in a slash and an address. */
        char *const name = (char *)object->text.data;
        object->text.length = (uint32_t)strcspn(name, "/");
        g_strdelimit(name, ".", '/');
        object->class_name = slice_of("java/lang/Class");
    } else if (type->kind == OBJECT_CLASS && type->text.data) {
        object->class_name = type->text;
        object->ordinal = (uint32_t)++type->bits;
        if (object->kind == OBJECT_BOX || object->kind == OBJECT_SEQUENCE)
            object->content = content_of(type->text);
    }
}

static void read_field(const LogReader *reader, const Event *event)
{
    Recording *const run = reader->replayer.run;
    if (event->operand >= run->objects->len || !reader->text.data)
        return;
    RunObject *const object = &g_array_index(run->objects, RunObject, event->operand);
    if (!object->has_last_fields)
        object->last_fields = run->field_names->len;
    object->has_last_fields = true;
    g_array_append_val(run->field_names, reader->text);
    const Change change = {event->operand, run->field_names->len, run_length(run),
                           (char)event->small, event->words[0]};
    g_array_append_val(run->changes, change);
}

static void take_event(LogReader *reader, const Event *event)
{
    Replayer *const replayer = &reader->replayer;
    Recording *const run = replayer->run;
    switch (event->tag) {
    case EVENT_STEP:
        replayer_step(replayer, event->small, event->operand);
        break;
    case EVENT_ENTER:
        replayer_enter(replayer, event->small, event->operand);
        break;
    case EVENT_WORD:
        replayer_value(replayer, event->small, (uint64_t)(int32_t)event->operand);
        break;
    case EVENT_WIDE:
        replayer_value(replayer, event->small, event->words[0]);
        break;
    case EVENT_CAUGHT:
    case EVENT_UNWOUND:
        replayer_throw(replayer, event->small, event->operand, event->tag == EVENT_CAUGHT);
        break;
    case EVENT_TEXT:
        read_text(reader, event);
        return;
    case EVENT_OBJECT:
        read_object(reader, event);
        break;
    case EVENT_ELEMENT:
        g_array_append_vals(
            run->changes,
            &(Change){event->operand, event->small, run_length(run), .bits = event->words[0]}, 1);
        break;
    case EVENT_FIELD:
        read_field(reader, event);
        break;
    case EVENT_OUTPUT:
        g_array_append_vals(run->printings, &(Printing){run_length(run), event->operand}, 1);
        break;
    case EVENT_LOADED:
        replayer_note(replayer, NOTE_LOADS, 0, reader->text);
        break;
    case EVENT_SKIPPED:
        if (event->operand < run->methods->len &&
            ((const RunMethod *)run->methods->pdata[event->operand])->why_skipped)
            replayer_note(replayer, NOTE_SKIPS, event->operand, (Slice){0});
        break;
    default:
        break;
    }
    reader->text = (Slice){0};
}

/* The launcher boxes a primitive result. */
static RunValue result_of(const Recording *run, const SummaryMember *method, RunValue returned)
{
    Signature signature = {0};
    signature_split(member_descriptor(method), SYNTAX_METHOD_DESCRIPTOR, &signature);
    const RunObject *const box = run_object(run, returned);
    const char type = run_type_of(signature.result);
    return type == RUN_REFERENCE || slice_is(member_name(method), "<init>")
               ? returned
               : (RunValue){box ? box->bits : 0, returned.origin, type};
}

static uint32_t find_start(const Recording *run, const SummaryMember *method)
{
    for (uint32_t i = run->calls->len; i-- > 0;) {
        const RunCall *const call = &g_array_index(run->calls, RunCall, i);
        if (call->depth == 0 && slice_equal(call->method->member.name, member_name(method)) &&
            slice_equal(call->method->member.descriptor, member_descriptor(method)))
            return call->first;
    }
    return 0;
}

bool log_read(Recording *run, Loader *loader, const SummaryMember *method, const char *path,
              bool *has_end, GError **error)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(OpenFrame));
    g_autoptr(GArray) values = run_values_new();
    g_autoptr(GHashTable) fields = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GHashTable) classes = slice_table_new(g_free, NULL);
    for (guint i = 0; i < run->classes->len; i++) {
        const Slice name = class_name(((const RunClass *)run->classes->pdata[i])->cls);
        if (name.data)
            g_hash_table_insert(classes, slice_copy(name), run->classes->pdata[i]);
    }
    LogReader reader = {
        {run, loader, frames, values, fields, classes}, fopen(path, "rbe"), .scratch = scratch};
    Event event;
    while ((event = next_event(&reader)).tag != EVENT_NONE && event.tag < EVENT_RETURNED)
        take_event(&reader, &event);
    if (reader.file)
        fclose(reader.file);
    replayer_leave(&reader.replayer, 0, event.tag == EVENT_THREW ? event.operand : 0);
    recording_index(run);
    run->start = find_start(run, method);

    const RunValue value =
        replayer_logged_value(&reader.replayer, RUN_REFERENCE, event.operand, run_length(run) - 1);
    const RunObject *const cause = run_object(run, value);
    if (event.tag == EVENT_FAILED && cause)
        return fail(error, FAIL_REFUSED, "the JVM cannot make the call: %.*s: %.*s",
                    SLICE_ARGS(slice_tail(cause->class_name, '/')), SLICE_ARGS(cause->text));
    *has_end = event.tag != EVENT_NONE;
    run->left_threads = event.small != 0;
    run->end = event.tag == EVENT_RETURNED ? END_RETURNED
               : event.tag == EVENT_THREW  ? END_THREW
                                           : END_STEP_LIMIT;
    if (run->end <= END_THREW)
        run->result = run->end == END_THREW ? value : result_of(run, method, value);
    return true;
}
