/* The top level of a class and its members (JVMS 4.1, 4.5, 4.6), and the cause behind a fault. */
#include "classfile/format/parse.h"
#include "classfile/names.h"
#include "classfile/problem.h"
#include "classfile/skim.h"

enum { MOST_ARGUMENT_SLOTS = 255 };

void parse_refuse(Parse *parse, uint32_t offset, const char *fix, const char *format, ...)
{
    if (parse->refused)
        return;
    *parse->refusal = (Refusal){.offset = offset, .fix = fix};
    va_list list;
    va_start(list, format);
    g_vsnprintf(parse->refusal->message, sizeof parse->refusal->message, format, list);
    va_end(list);
    parse->refused = true;
    parse->end = parse->at;
}

const uint8_t *parse_bytes(Parse *parse, uint32_t count)
{
    if (parse->refused || count > parse->end - parse->at) {
        parse->is_cut |= !parse->refused;
        parse_refuse(parse, parse->at,
                     "the file was cut short, or a count or length before this is wrong",
                     "expected %u more bytes, found %u", count, parse->end - parse->at);
        return NULL;
    }
    parse->at += count;
    return parse->cls->data + parse->at - count;
}

void parse_refuse_index(Parse *parse, uint16_t index, uint32_t tags)
{
    g_autofree char *message =
        parse->refused ? NULL : pool_describe_mismatch(parse->cls, index, tags);
    if (message)
        parse_refuse(parse, parse->at - 2, NULL, "%s", message);
}

static void refuse_flags(Parse *parse, uint32_t offset, uint16_t flags, const char *rule)
{
    if (rule)
        parse_refuse(parse, offset, rule, "expected flags that go together, found 0x%04X", flags);
}

void parse_class_flags(Parse *parse, uint16_t flags)
{
    if ((flags & ACC_MODULE) && parse->cls->major >= JAVA_9 && !parse->refused) {
        parse_refuse(parse, parse->at - 2, "only module-info has that flag",
                     "expected a class, found ACC_MODULE");
        parse->refusal->kind = REFUSED_MODULE;
    }
    refuse_flags(parse, parse->at - 2, flags, format_class_flags(parse->cls, flags));
}

static void parse_version(Parse *parse)
{
    const uint32_t magic = parse_u4(parse);
    if (magic != CLASS_MAGIC)
        parse_refuse(parse, 0, "the file is no class, or was changed as if it were text",
                     "expected CAFEBABE, found %08X", magic);
    const uint16_t minor = parse_u2(parse);
    const uint16_t major = parse_u2(parse);
    if (parse->refused)
        return;
    if (major < VERSION_OLDEST)
        parse_refuse(parse, 6, NULL, "expected version %d or later, found %u", VERSION_OLDEST,
                     major);
    else if (major >= JAVA_12 && minor != 0 && minor != VERSION_PREVIEW_MINOR)
        parse_refuse(parse, 4, NULL,
                     "expected a minor version of 0, or 65535 for preview, found %u", minor);
    if (parse->refused)
        parse->refusal->kind = REFUSED_VERSION;
}

/* The interfaces, fields or methods so far, by hash. */
typedef struct {
    struct {
        uint16_t name, descriptor; /* of Utf8s */
    } * slots;
    uint32_t mask;
} Declared;

static Declared declared_new(uint32_t count)
{
    const uint32_t size = 2U << g_bit_storage(count);
    return (Declared){g_malloc0_n(size, 2 * sizeof(uint16_t)), size - 1};
}

static void declare(Parse *parse, const Declared *declared, uint32_t offset, uint16_t name,
                    uint16_t descriptor)
{
    const ClassFile *const cls = parse->cls;
    const Slice text = pool_utf8(cls, name), type = pool_utf8(cls, descriptor);
    uint32_t at = (slice_hash(text) + slice_hash(type)) & declared->mask;
    for (; declared->slots[at].name && !parse->refused; at = (at + 1) & declared->mask) {
        if (slice_equal(pool_utf8(cls, declared->slots[at].name), text) &&
            slice_equal(pool_utf8(cls, declared->slots[at].descriptor), type))
            parse_refuse(
                parse, offset, "a tool added or renamed one without looking; remove one of them",
                descriptor ? "expected each name and descriptor once, found a second member with "
                             "the name in #%u"
                           : "expected each interface once, found a second with the name in #%u",
                name);
    }
    declared->slots[at].name = name;
    declared->slots[at].descriptor = descriptor;
}

/* Gives the index of its name, or 0. */
static uint16_t parse_type(Parse *parse, bool may_be_absent)
{
    const uint16_t index =
        parse_index(parse, TAG_BIT(TAG_CLASS) | (may_be_absent ? TAG_BIT(TAG_NONE) : 0));
    if (name_is_array(pool_class_name(parse->cls, index)))
        parse_refuse(parse, parse->at - 2, NULL, "expected a class in #%u, found an array", index);
    return index ? read_u2(pool_payload(parse->cls, index)) : 0;
}

static void parse_supertypes(Parse *parse)
{
    const ClassFile *const cls = parse->cls;
    const uint16_t super = parse_type(parse, slice_is(class_name(cls), "java/lang/Object"));
    if ((cls->access_flags & ACC_INTERFACE) && !slice_is(pool_utf8(cls, super), "java/lang/Object"))
        parse_refuse(parse, parse->at - 2, "what an interface extends belongs among its interfaces",
                     "expected java/lang/Object as an interface's superclass");
    const uint32_t count = parse_u2(parse);
    const Declared declared = declared_new(count);
    for (uint32_t i = 0; i < count && !parse->refused; i++) {
        const uint16_t name = parse_type(parse, false);
        declare(parse, &declared, parse->at - 2, name, 0);
    }
    g_free(declared.slots);
}

static void check_method(Parse *parse, uint32_t offset, Slice name)
{
    const ClassFile *const cls = parse->cls;
    const Slice descriptor = pool_utf8(cls, parse->descriptor);
    refuse_flags(parse, offset, parse->flags, format_method_flags(cls, name, parse->flags));
    const bool is_initializer = slice_is(name, "<clinit>");
    if (is_initializer)
        parse->flags = ACC_STATIC;
    if (name.data[0] == '<' &&
        (!slice_is(slice_tail(descriptor, ')'), "V") ||
         (is_initializer && cls->major >= JAVA_7 && !slice_is(descriptor, "()V"))))
        parse_refuse(parse, offset + 4, NULL, "expected %s, found #%u",
                     is_initializer ? "the descriptor ()V for <clinit>" : "the result V for <init>",
                     parse->descriptor);
    parse->argument_slots =
        parse->texts[parse->descriptor].arguments + !(parse->flags & ACC_STATIC);
    if (parse->argument_slots > MOST_ARGUMENT_SLOTS)
        parse_refuse(parse, offset + 4, NULL, "expected at most 255 slots of parameters, found %u",
                     parse->argument_slots);
}

static void parse_members(Parse *parse, bool are_methods)
{
    const uint32_t count = parse_u2(parse);
    const Declared declared = declared_new(count);
    for (uint32_t i = 0; i < count && !parse->refused; i++) {
        const uint32_t offset = parse->at;
        parse->flags = parse_u2(parse);
        const uint16_t name = parse_text(parse, are_methods ? AS_METHOD_NAME : AS_FIELD_NAME);
        parse->descriptor = parse_text(parse, are_methods ? AS_METHOD_TYPE : AS_FIELD_TYPE);
        if (parse->refused)
            break;
        if (are_methods)
            check_method(parse, offset, pool_utf8(parse->cls, name));
        else
            refuse_flags(parse, offset, parse->flags, format_field_flags(parse->cls, parse->flags));
        declare(parse, &declared, offset + 2, name, parse->descriptor);
        const uint32_t attributes = parse_attributes(parse, are_methods ? IN_METHOD : IN_FIELD);
        if (are_methods && !(parse->flags & (ACC_ABSTRACT | ACC_NATIVE)) &&
            !parse_had(attributes, F_CODE))
            parse_refuse(parse, offset, "the class may be a stub, meant only for compiling against",
                         "expected a Code attribute, as the method is neither abstract nor native, "
                         "found none");
    }
    g_free(declared.slots);
}

static void parse_class(Parse *parse)
{
    parse_version(parse);
    parse_pool(parse);
    parse_class_flags(parse, parse_u2(parse));
    parse_type(parse, false);
    parse_supertypes(parse);
    parse_members(parse, false);
    parse_members(parse, true);
    const uint32_t offset = parse->at;
    const uint32_t attributes = parse_attributes(parse, IN_CLASS);
    if (parse_had(attributes, F_NEST_HOST) && parse_had(attributes, F_NEST_MEMBERS))
        parse_refuse(parse, offset, "a class is the host of a nest, or a member of one",
                     "expected NestHost or NestMembers, found both");
    if (parse->bootstrap_user && !parse_had(attributes, F_BOOTSTRAP_METHODS))
        parse_refuse(parse, offset, NULL, "expected BootstrapMethods, which #%u needs, found none",
                     parse->bootstrap_user);
    if (parse->at < parse->end)
        parse_refuse(parse, parse->at, "something was appended, or a count before this is too low",
                     "expected the end of the file, found more bytes: %u", parse->end - parse->at);
}

bool format_check(const ClassFile *cls, unsigned release, Refusal *refusal)
{
    g_autofree TextFacts *texts = g_new0(TextFacts, cls->pool_readable + 1U);
    Parse parse = {cls, 0, cls->size, refusal, .texts = texts, .release = release};
    parse_class(&parse);
    g_clear_pointer(&parse.variables, g_array_unref);
    const Node *const damage =
        parse.refused && refusal->offset >= POOL_COUNT_OFFSET ? class_layout_damage(cls) : NULL;
    /* The decoder knows what it is that the file ends in, and whether the pool's count is why. */
    if (damage && (parse.is_cut || damage->field == F_POOL_COUNT)) {
        if (damage->field == F_POOL_COUNT)
            refusal->fix = NULL;
        refusal->offset = damage->offset;
        g_strlcpy(refusal->message, node_problem(cls, damage)->message, sizeof refusal->message);
    }
    return !parse.refused;
}
