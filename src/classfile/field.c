#include "classfile/field.h"

#include "classfile/fields/choices.def"
#include "classfile/pool.h"

#include <pthread.h>

/* The words that the rows are written in. */
#define AT(text) .section = (text)
#define SINCE(release) .since = (release)
#define HELP(text) .help = (text)
#define SUMMARY(text) .summary = (text)
#define MEANS(what) .meaning = MEANS_##what
#define OPTIONAL .optional = true

#define U1(what) .width = 1, MEANS(what)
#define U2(what) .width = 2, MEANS(what)
#define U4(what) .width = 4, MEANS(what)
#define S1(what) U1(what), .is_signed = true
#define S2(what) U2(what), .is_signed = true
#define S4(what) U4(what), .is_signed = true
#define INDEX_OF(mask) .width = 2, .meaning = MEANS_INDEX, .tags = (mask)
#define INDEX(tag) INDEX_OF(TAG_BIT(TAG_##tag))
#define TEXT_IN(grammar) INDEX(UTF8), .syntax = SYNTAX_##grammar
#define FLAGS_OF(set) U2(FLAGS), .flag_set = FLAGS_##set
#define ONE_OF(list) U1(CHOICE), .choices = (list)
#define BYTES .shape = SHAPE_BYTES

#define MEMBERS(...)                                                                               \
    .members = (const uint16_t[]){__VA_ARGS__},                                                    \
    .member_count = sizeof((const uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t)
#define RECORD(...) .shape = SHAPE_RECORD, MEMBERS(__VA_ARGS__)
#define TABLE(element) .shape = SHAPE_TABLE, MEMBERS(element)
#define UNION(list) .shape = SHAPE_UNION, .choices = (list)

#define ENTRY(...) .meaning = MEANS_ENTRY, RECORD(F_TAG, __VA_ARGS__)
#define FRAME(...) .meaning = MEANS_FRAME, RECORD(__VA_ARGS__)
#define MARKER(where) .places = (where), RECORD(F_ATTRIBUTE_NAME, F_ATTRIBUTE_LENGTH), SUMMARY("")
#define ATTRIBUTE(where, ...)                                                                      \
    .places = (where), RECORD(F_ATTRIBUTE_NAME, F_ATTRIBUTE_LENGTH, __VA_ARGS__)
#define ELEMENT_VALUE(...) AT("4.7.16.1"), RECORD(F_VALUE_TAG, __VA_ARGS__)
#define TARGET(summary, ...) AT("4.7.20.1"), SUMMARY(summary), RECORD(__VA_ARGS__)
#define INSTRUCTION(...)                                                                           \
    AT("6.5"), .meaning = MEANS_INSTRUCTION, RECORD(F_OPCODE, __VA_ARGS__),                        \
               HELP("An opcode, followed by its operands.")

const Field FIELDS[FIELD_COUNT] = {
#define FIELD(id, text, ...)                                                                       \
    [F_##id] = {.name = {(const uint8_t *)(text), sizeof(text) - 1}, __VA_ARGS__},
#include "classfile/fields.def"
#undef FIELD
};

/* Ended by F_NONE. */
static uint16_t attribute_rows[FIELD_COUNT];

static void list_attributes(void)
{
    uint16_t *next = attribute_rows;
    for (uint32_t id = 0; id < FIELD_COUNT; id++) {
        if (FIELDS[id].places)
            *next++ = (uint16_t)id;
    }
}

FieldId field_of_attribute(Slice name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_attributes);
    for (const uint16_t *id = attribute_rows; *id != F_NONE; id++) {
        if (slice_equal(FIELDS[*id].name, name))
            return *id;
    }
    return F_UNKNOWN_ATTRIBUTE;
}

const Choice *field_choice(FieldId id, int64_t value)
{
    for (const Choice *choice = FIELDS[id].choices; choice && choice->name; choice++) {
        if (value >= choice->first && value <= choice->last)
            return choice;
    }
    return NULL;
}
