#include "link/finding.h"

const CauseInfo CAUSES[CAUSE_COUNT] = {
#define CAUSE(id, error, section, reason) [CAUSE_##id] = {LINK_##error, section, reason},
#include "link/causes.def"
#undef CAUSE
};

static const struct {
    const char *name;
    const char *superclass; /* below LinkageError, Error or Exception */
} ERRORS[LINK_ERROR_COUNT] = {
    [LINK_NO_CLASS_DEF] = {"NoClassDefFoundError", NULL},
    [LINK_NO_SUCH_METHOD] = {"NoSuchMethodError", "IncompatibleClassChangeError"},
    [LINK_NO_SUCH_FIELD] = {"NoSuchFieldError", "IncompatibleClassChangeError"},
    [LINK_ILLEGAL_ACCESS] = {"IllegalAccessError", "IncompatibleClassChangeError"},
    [LINK_INCOMPATIBLE] = {"IncompatibleClassChangeError", NULL},
    [LINK_INSTANTIATION] = {"InstantiationError", "IncompatibleClassChangeError"},
    [LINK_ABSTRACT_METHOD] = {"AbstractMethodError", "IncompatibleClassChangeError"},
    [LINK_CIRCULARITY] = {"ClassCircularityError", NULL},
    [LINK_CLASS_VERSION] = {"UnsupportedClassVersionError", "ClassFormatError"},
    [LINK_CLASS_FORMAT] = {"ClassFormatError", NULL},
    [LINK_VERIFY] = {"VerifyError", NULL},
    [LINK_BOOTSTRAP] = {"BootstrapMethodError", NULL},
    [LINK_INTERNAL] = {"InternalError", "VirtualMachineError"},
    [LINK_SECURITY] = {"SecurityException", "RuntimeException"},
    [LINK_SERVICE] = {"ServiceConfigurationError", NULL},
    [LINK_LAUNCH] = {"LaunchError", NULL},
    [LINK_DUPLICATE] = {"DuplicateClass", NULL},
    [LINK_LIMIT] = {"LimitExceeded", NULL},
    [LINK_DEPRECATED] = {"Deprecated", NULL},
    [LINK_FOR_REMOVAL] = {"DeprecatedForRemoval", NULL},
};

const char *link_error_name(LinkError error)
{
    return ERRORS[error].name;
}

bool link_error_is_a(LinkError error, Slice name)
{
    static const char package[] = "java/lang/";
    if (error == LINK_SERVICE && slice_is(name, "java/util/ServiceConfigurationError"))
        return true;
    if (error == LINK_LAUNCH || error >= LINK_DUPLICATE || !slice_has_prefix(name, package))
        return false;
    name = slice_after(name, sizeof package - 1);
    const bool is_linkage =
        error != LINK_INTERNAL && error != LINK_SECURITY && error != LINK_SERVICE;
    return slice_is(name, "Throwable") ||
           slice_is(name, error == LINK_SECURITY ? "Exception" : "Error") ||
           (is_linkage && slice_is(name, "LinkageError")) || slice_is(name, ERRORS[error].name) ||
           (ERRORS[error].superclass && slice_is(name, ERRORS[error].superclass));
}

#define SYMBOL_TEXTS(at)                                                                           \
    (at) + offsetof(Symbol, owner), (at) + offsetof(Symbol, name),                                 \
        (at) + offsetof(Symbol, descriptor)

static const size_t TEXTS[] = {
    SYMBOL_TEXTS(offsetof(LinkFinding, fault.target)),
    SYMBOL_TEXTS(offsetof(LinkFinding, fault.other)),
    SYMBOL_TEXTS(offsetof(LinkFinding, fault.near)),
    SYMBOL_TEXTS(offsetof(LinkFinding, site)),
    offsetof(LinkFinding, fault.note),
    offsetof(LinkFinding, fault.via),
    offsetof(LinkFinding, fault.advice),
    offsetof(LinkFinding, launched),
    offsetof(LinkFinding, source_file),
    offsetof(LinkFinding, caught),
};

static Slice *text_of(LinkFinding *finding, size_t i)
{
    return (Slice *)(void *)((char *)finding + TEXTS[i]);
}

size_t finding_size(const LinkFinding *finding)
{
    LinkFinding original = *finding;
    size_t size = sizeof original;
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        size += text_of(&original, i)->length;
    return size;
}

LinkFinding *finding_copy(const LinkFinding *finding)
{
    LinkFinding *const copy = g_malloc(finding_size(finding));
    *copy = *finding;
    uint8_t *next = (uint8_t *)(copy + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        Slice *const text = text_of(copy, i);
        if (text->data)
            text->data = memcpy(next, text->data, text->length);
        next += text->length;
    }
    return copy;
}
