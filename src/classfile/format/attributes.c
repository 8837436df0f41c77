/* The attributes that a JVM looks at as it loads a class (JVMS 4.7). It steps over the rest. */
#include "classfile/format/parse.h"
#include "classfile/names.h"

#define CLASS_OR_NONE (TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_NONE))

static void parse_nothing(Parse *parse G_GNUC_UNUSED)
{
}

static void parse_one_text(Parse *parse)
{
    parse_text(parse, AS_TEXT);
}

static void parse_one_class(Parse *parse)
{
    parse_index(parse, TAG_BIT(TAG_CLASS));
}

static void parse_classes(Parse *parse)
{
    for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--)
        parse_one_class(parse);
}

static void parse_constant_value(Parse *parse)
{
    const Slice type = pool_utf8(parse->cls, parse->descriptor);
    Tag tag = slice_is(type, "J")   ? TAG_LONG
              : slice_is(type, "F") ? TAG_FLOAT
              : slice_is(type, "D") ? TAG_DOUBLE
                                    : TAG_INTEGER;
    if (slice_is(type, "Ljava/lang/String;"))
        tag = TAG_STRING;
    else if (type.length > 1)
        parse_refuse(parse, parse->at, "set the field in <clinit>",
                     "expected a ConstantValue only for a primitive or a String");
    parse_index(parse, TAG_BIT(tag));
}

static void parse_parameters(Parse *parse)
{
    const uint8_t *const count = parse_bytes(parse, 1);
    parse_bytes(parse, count ? *count * 4U : 0);
}

static void parse_enclosing_method(Parse *parse)
{
    parse_one_class(parse);
    parse_index(parse, TAG_BIT(TAG_NAME_AND_TYPE) | TAG_BIT(TAG_NONE));
}

static void parse_permitted(Parse *parse)
{
    if (parse->cls->access_flags & ACC_FINAL)
        parse_refuse(parse, parse->at - 6, "remove the attribute, or the flag",
                     "expected no PermittedSubclasses in a final class");
    parse_classes(parse);
}

static void parse_bootstrap_methods(Parse *parse)
{
    const uint32_t count = parse_u2(parse);
    const uint32_t user = parse->bootstrap_user;
    if (user && read_u2(pool_payload(parse->cls, user)) >= count)
        parse_refuse(parse, parse->cls->pool_offsets[user] + 1, NULL,
                     "expected one of the %u bootstrap methods, found number %u", count,
                     read_u2(pool_payload(parse->cls, user)));
    for (uint32_t i = 0; i < count && !parse->refused; i++) {
        parse_index(parse, TAG_BIT(TAG_METHOD_HANDLE));
        for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--)
            parse_index(parse, TAGS_LOADABLE);
    }
}

static void parse_components(Parse *parse)
{
    for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--) {
        parse_text(parse, AS_FIELD_NAME);
        parse_text(parse, AS_FIELD_TYPE);
        parse_attributes(parse, IN_COMPONENT);
    }
}

/* Gives the row as a JVM compares it: without the flags that it does not know. */
static uint64_t parse_inner_class(Parse *parse)
{
    enum { KNOWN_FLAGS = 0x763F };
    const uint64_t inner = parse_index(parse, TAG_BIT(TAG_CLASS));
    const uint64_t outer = parse_index(parse, CLASS_OR_NONE);
    if (inner == outer || name_is_array(pool_class_name(parse->cls, (uint32_t)outer)))
        parse_refuse(parse, parse->at - 2, NULL, "expected an outer class, found %s",
                     inner == outer ? "the inner one again" : "an array");
    const uint64_t name = parse_index(parse, TAG_BIT(TAG_UTF8) | TAG_BIT(TAG_NONE));
    const uint16_t flags = parse_u2(parse);
    parse_class_flags(parse, flags);
    const uint16_t implied =
        (flags & ACC_INTERFACE) && parse->cls->major < JAVA_6 ? ACC_ABSTRACT : 0;
    return inner << 48 | outer << 32 | name << 16 | ((flags | implied) & KNOWN_FLAGS);
}

static int compare_rows(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void parse_inner_classes(Parse *parse)
{
    const uint32_t start = parse->at, end = parse->end;
    /* Before Java 5 it goes by the count alone, and then passes on by the length. */
    const bool is_old = parse->cls->major < JAVA_5;
    if (is_old)
        parse->end = parse->cls->size;
    const uint32_t count = parse_u2(parse);
    g_autofree uint64_t *rows = g_new(uint64_t, count + 1);
    for (uint32_t i = 0; i < count && !parse->refused; i++)
        rows[i] = parse_inner_class(parse);
    if (parse->refused)
        return;
    qsort(rows, count, sizeof *rows, compare_rows);
    for (uint32_t i = 1; i < count && !is_old; i++) {
        if (rows[i] == rows[i - 1])
            parse_refuse(parse, start, NULL,
                         "expected each row of InnerClasses once, found that of #%u twice",
                         (uint32_t)(rows[i] >> 48));
    }
    if (is_old)
        parse->at = parse->end = end;
}

typedef struct {
    FieldId id;
    uint8_t since; /* a major version */
    bool may_repeat;
    void (*parse)(Parse *parse); /* NULL if the content is not looked at */
} Rule;

static const Rule RULES[] = {
    {F_CODE, 0, false, parse_code},
    {F_LINE_NUMBER_TABLE, 0, true, parse_lines},
    {F_LOCAL_VARIABLE_TABLE, 0, true, parse_variables},
    {F_LOCAL_VARIABLE_TYPE_TABLE, JAVA_5, true, parse_variable_types},
    {F_STACK_MAP_TABLE, JAVA_6},
    {F_CONSTANT_VALUE, 0, false, parse_constant_value},
    {F_EXCEPTIONS, 0, true, parse_classes},
    {F_METHOD_PARAMETERS, 0, false, parse_parameters},
    {F_SYNTHETIC, 0, true, parse_nothing},
    {F_DEPRECATED, 0, true, parse_nothing},
    {F_SIGNATURE, JAVA_5, false, parse_one_text},
    {F_SOURCE_FILE, 0, false, parse_one_text},
    {F_SOURCE_DEBUG_EXTENSION},
    {F_INNER_CLASSES, 0, false, parse_inner_classes},
    {F_ENCLOSING_METHOD, JAVA_5, false, parse_enclosing_method},
    {F_BOOTSTRAP_METHODS, JAVA_7, false, parse_bootstrap_methods},
    {F_NEST_HOST, JAVA_11, false, parse_one_class},
    {F_NEST_MEMBERS, JAVA_11, false, parse_classes},
    {F_RECORD, JAVA_16, false, parse_components},
    {F_PERMITTED_SUBCLASSES, JAVA_17, false, parse_permitted},
    {F_VISIBLE_ANNOTATIONS, JAVA_5},
    {F_INVISIBLE_ANNOTATIONS, JAVA_5},
    {F_VISIBLE_PARAMETER_ANNOTATIONS, JAVA_5},
    {F_INVISIBLE_PARAMETER_ANNOTATIONS, JAVA_5},
    {F_VISIBLE_TYPE_ANNOTATIONS, JAVA_5},
    {F_INVISIBLE_TYPE_ANNOTATIONS, JAVA_5},
    {F_ANNOTATION_DEFAULT, JAVA_5},
};

static uint32_t row_of(Parse *parse, uint16_t name)
{
    uint8_t *const known = &parse->texts[name].attribute;
    if (!*known) {
        const Slice text = pool_utf8(parse->cls, name);
        while (*known < G_N_ELEMENTS(RULES) && !slice_equal(FIELDS[RULES[*known].id].name, text))
            ++*known;
        ++*known;
    }
    return *known - 1U;
}

static bool applies(const Parse *parse, const Rule *rule, Places place)
{
    if (!(FIELDS[rule->id].places & place) || parse->cls->major < rule->since)
        return false;
    if (rule->id == F_CONSTANT_VALUE)
        return parse->flags & ACC_STATIC;
    /* In code, it leaves type annotations alone. */
    return place != IN_CODE || FIELDS[rule->id].places == IN_CODE;
}

static void parse_content(Parse *parse, const Rule *rule, uint32_t length)
{
    const uint32_t outer_end = parse->end;
    const uint32_t start = parse->at = parse->at - length;
    parse->end = start + length;
    rule->parse(parse);
    if (!parse->refused && parse->at == parse->end) {
        parse->end = outer_end;
        return;
    }
    if (parse->refused && !parse->is_cut)
        return;
    const uint32_t used = parse->at - start;
    const bool is_cut = parse->is_cut;
    parse->refused = parse->is_cut = false;
    const char *const fix =
        "attribute_length counts the bytes after itself; check the counts inside too";
    if (is_cut)
        parse_refuse(parse, start - 4, fix,
                     "expected a length that holds all of this %s, found %u, which is too short",
                     field_name(rule->id), length);
    else
        parse_refuse(parse, start - 4, fix, "expected the length %u, which this %s takes, found %u",
                     used, field_name(rule->id), length);
    parse->refusal->has_echoes = true;
}

uint32_t parse_attributes(Parse *parse, Places place)
{
    uint32_t seen = 0;
    for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--) {
        const uint32_t offset = parse->at;
        const uint16_t name = parse_text(parse, AS_TEXT);
        const uint32_t length = parse_u4(parse);
        if (!parse_bytes(parse, length))
            break;
        const uint32_t row = row_of(parse, name);
        if (row == G_N_ELEMENTS(RULES) || !applies(parse, &RULES[row], place))
            continue;
        if (seen & 1U << row && !RULES[row].may_repeat)
            parse_refuse(parse, offset, "a tool added one without removing the old one",
                         "expected at most one %s here, found a second", field_name(RULES[row].id));
        else if (RULES[row].parse)
            parse_content(parse, &RULES[row], length);
        seen |= 1U << row;
    }
    return seen;
}

bool parse_had(uint32_t attributes, FieldId attribute)
{
    uint32_t row = 0;
    while (RULES[row].id != attribute)
        row++;
    return attributes >> row & 1;
}
