#include "query/trace/complaint.h"

#include "base/cut.h"
#include "query/trace/frame_place.h"
#include "query/trace/heading.h"

enum { LONGEST_MESSAGE = 4000 };

static bool is_thrown(const Stack *stack, const char *simple_name)
{
    return slice_has_prefix(stack->thrown, "java.lang.") &&
           slice_is(slice_tail(stack->thrown, '.'), simple_name);
}

bool stack_is_linkage_error(const Stack *stack)
{
    static const char *const ERRORS[] = {
        "NoClassDefFoundError",  "NoSuchMethodError",  "NoSuchFieldError",
        "AbstractMethodError",   "IllegalAccessError", "IncompatibleClassChangeError",
        "InstantiationError",    "VerifyError",        "UnsupportedClassVersionError",
        "ClassCircularityError", "ClassFormatError",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ERRORS); i++) {
        if (is_thrown(stack, ERRORS[i]))
            return true;
    }
    return is_thrown(stack, "ClassNotFoundException") ||
           is_thrown(stack, "LambdaConversionException");
}

const Stack *stack_quoted_error(Log *log, const Stack *stack)
{
    enum { MOST_QUOTED = 8 };
    Stack inner = *stack;
    Heading heading;
    for (int i = 0; i < MOST_QUOTED && inner.message.data && !stack_is_linkage_error(&inner) &&
                    heading_find(inner.message, &heading);
         i++) {
        inner.thrown = heading.thrown;
        inner.message = heading.message;
    }
    if (inner.thrown.data == stack->thrown.data || !stack_is_linkage_error(&inner))
        return stack;
    return memcpy(ARENA_NEW(&log->arena, Stack, 1), &inner, sizeof inner);
}

/* "a.B.c" may be a class, or a member of one. */
static void add_names(GPtrArray *names, Slice text)
{
    while (text.length > 0) {
        uint32_t length = 0;
        while (length < text.length &&
               (is_name_byte(text.data[length]) || is_among(text.data[length], "/<>-")))
            length++;
        const Slice word = without_trailing(first_bytes(text, length), ".");
        const Slice readings[] = {word, text_before_last(word, '.'), slice_tail(word, '.')};
        for (size_t i = 0; word.length > 0 && i < (readings[1].data ? 3U : 1U); i++)
            g_ptr_array_add(names, traced_class_name(readings[i]));
        if (has_part(word, "$$Lambda"))
            g_ptr_array_add(names, traced_class_name(text_before(word, "$$Lambda")));
        text = slice_after(text, MAX(length, 1));
    }
}

/* The line after "Location:", or what the old verifier has in place of that. */
static char *verifier_location(const Stack *stack, Slice message)
{
    for (uint32_t i = 0; i + 1 < stack->details.count; i++) {
        if (slice_has_suffix(stack->details.items[i], "Location:"))
            return slice_dup(trimmed(first_bytes(stack->details.items[i + 1], LONGEST_MESSAGE)));
    }
    const Slice inline_location = trimmed(text_after(message, "Location:"));
    if (inline_location.data)
        return slice_dup(text_before(inline_location, ": "));
    const Slice owner = text_before(text_after(message, "(class: "), ",");
    const Slice method = text_before(text_after(message, "method: "), " ");
    return owner.data && method.data
               ? g_strdup_printf("%.*s#%.*s", SLICE_ARGS(owner), SLICE_ARGS(method))
               : NULL;
}

static char *spell_subject(const Stack *stack, Slice message)
{
    if (is_thrown(stack, "VerifyError"))
        return verifier_location(stack, message);
    const Slice field = text_before(text_after(message, " does not have member field '"), "'");
    if (field.data)
        return g_strdup_printf("%.*s %.*s#%.*s", SLICE_ARGS(text_before_last(field, ' ')),
                               SLICE_ARGS(text_before(text_after(message, "Class "), " ")),
                               SLICE_ARGS(slice_tail(field, ' ')));
    const Slice constructor = text_before(text_after(message, ": method "), " not found");
    if (constructor.data)
        return g_strdup_printf(
            "%.*s#<init>%.*s", SLICE_ARGS(text_before(message, ":")),
            SLICE_ARGS(without_trailing(text_after(constructor, "<init>"), "'")));
    if (is_thrown(stack, "NoSuchMethodError") || is_thrown(stack, "NoSuchFieldError"))
        return slice_dup(slice_has_prefix(message, "'") ? message : text_before(message, " "));
    return NULL;
}

static void read_subject(Complaint *complaint, const Stack *stack, Slice message)
{
    TypedName *const subject = &complaint->subject;
    g_autofree char *spelt = spell_subject(stack, message);
    if (spelt && *spelt && typed_name_read_member(subject, spelt)) {
        if (subject->owner)
            g_strdelimit(subject->owner, ".", '/');
        add_names(complaint->names, slice_of(spelt));
        return;
    }
    typed_name_clear(subject);
    *subject = (TypedName){.pc = -1};
    const Slice uninitialized = text_after(message, "Could not initialize class ");
    complaint->is_of_initializer = uninitialized.data != NULL;
    const Slice name = text_before(uninitialized.data ? uninitialized : message, " ");
    /* Reflection names a missing class by its descriptor. */
    const Slice element = without_leading(name, "[");
    const bool is_descriptor = slice_has_prefix(element, "L") && slice_has_suffix(element, ";");
    if (name.length > 0 &&
        (is_thrown(stack, "NoClassDefFoundError") || is_thrown(stack, "ClassNotFoundException") ||
         is_thrown(stack, "UnsupportedClassVersionError"))) {
        subject->owner =
            traced_class_name(is_descriptor ? (Slice){element.data + 1, element.length - 2} : name);
        g_ptr_array_add(complaint->names, g_strdup(subject->owner));
    }
}

Complaint complaint_of(const Stack *stack)
{
    const Slice message = first_bytes(stack->message, LONGEST_MESSAGE);
    Complaint complaint = {g_ptr_array_new_with_free_func(g_free), {.pc = -1}};
    read_subject(&complaint, stack, message);
    add_names(complaint.names, message);
    complaint.newest_major =
        (uint16_t)MIN(leading_number(text_after(message, "file versions up to ")), UINT16_MAX);
    return complaint;
}

void complaint_clear(Complaint *complaint)
{
    g_ptr_array_unref(complaint->names);
    typed_name_clear(&complaint->subject);
}

bool complaint_names(const Complaint *complaint, Slice name)
{
    for (uint32_t i = 0; name.data && i < complaint->names->len; i++) {
        if (slice_is(name, complaint->names->pdata[i]))
            return true;
    }
    return false;
}
