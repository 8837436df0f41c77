#include "record/store.h"

#include "base/bisect.h"

const RunObject *run_object(const Recording *run, RunValue value)
{
    if (value.type != RUN_REFERENCE || value.bits >= run->objects->len)
        return NULL;
    const RunObject *const object = &g_array_index(run->objects, RunObject, value.bits);
    return object->class_name.data ? object : NULL;
}

static const Change *change_at(const Recording *run, uint32_t position)
{
    return &g_array_index(run->changes, Change, position);
}

/* The position after the changes up to that object, key and step. */
static uint32_t changes_up_to(const Recording *run, uint64_t object, uint32_t key, uint32_t step)
{
    uint32_t at;
    BISECT(at, run->changes->len,
           change_at(run, at)->object != object ? change_at(run, at)->object < object
           : change_at(run, at)->key != key     ? change_at(run, at)->key < key
                                                : change_at(run, at)->step <= step);
    return at;
}

/* NULL if there was none by then. */
static const Change *latest(const Recording *run, uint64_t object, uint32_t key, uint32_t step)
{
    const uint32_t end = changes_up_to(run, object, key, step);
    const Change *const change = end > 0 ? change_at(run, end - 1) : NULL;
    return change && change->object == object && change->key == key ? change : NULL;
}

uint32_t run_elements(const Recording *run, RunValue sequence, uint32_t step, GArray *values)
{
    const RunObject *const object = run_object(run, sequence);
    const Change *const length = object && object->kind == OBJECT_SEQUENCE
                                     ? latest(run, sequence.bits, KEY_LENGTH, step)
                                     : NULL;
    g_array_set_size(values, length ? (uint16_t)length->bits : 0);
    for (uint32_t i = 0; length && i < values->len; i++) {
        const Change *const element = latest(run, sequence.bits, KEY_LENGTH + 1 + i, step);
        g_array_index(values, RunValue, i) =
            (RunValue){element ? element->bits : 0, RUN_NONE, object->content};
    }
    return length ? (uint32_t)(length->bits >> 32) : RUN_NONE;
}

bool run_next_field(const Recording *run, RunValue object, uint32_t step, uint32_t *cursor,
                    Slice *name, RunValue *value)
{
    const RunObject *const holder = run_object(run, object);
    if (holder && holder->has_last_fields && step == run_length(run))
        *cursor = MAX(*cursor, holder->last_fields);
    while (holder && holder->kind != OBJECT_SEQUENCE) {
        const uint32_t next = changes_up_to(run, object.bits, *cursor, RUN_NONE);
        if (next == run->changes->len || change_at(run, next)->object != object.bits)
            break;
        *cursor = change_at(run, next)->key;
        const Change *const change = latest(run, object.bits, *cursor, step);
        if (change && *cursor <= run->field_names->len) {
            *name = g_array_index(run->field_names, Slice, *cursor - 1);
            *value = (RunValue){change->bits, change->step - 1, change->type};
            return true;
        }
    }
    return false;
}
