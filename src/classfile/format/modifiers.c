/* Which flags go together (JVMS 4.1, 4.5, 4.6). Older versions are held to less. */
#include "classfile/format.h"
#include "classfile/version.h"

enum { ACCESS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };

static const char ONE_ACCESS[] = "only one of public, protected and private can be set";

static bool has_several(uint16_t flags)
{
    return (flags & (flags - 1)) != 0;
}

const char *format_class_flags(const ClassFile *cls, uint16_t flags)
{
    const bool is_interface = flags & ACC_INTERFACE;
    if (is_interface && cls->major < JAVA_6)
        flags |= ACC_ABSTRACT;
    if ((flags & ACC_FINAL) && (flags & ACC_ABSTRACT))
        return "an abstract class or an interface cannot be final";
    if (is_interface &&
        (!(flags & ACC_ABSTRACT) || (cls->major >= JAVA_5 && (flags & (ACC_SUPER | ACC_ENUM)))))
        return "an interface must be abstract, and can have neither ACC_SUPER nor ACC_ENUM";
    return !is_interface && cls->major >= JAVA_5 && (flags & ACC_ANNOTATION)
               ? "only an interface can be an annotation"
               : NULL;
}

const char *format_field_flags(const ClassFile *cls, uint16_t flags)
{
    const uint16_t judged = ACCESS | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT |
                            (cls->major >= JAVA_5 ? ACC_ENUM : 0);
    if ((cls->access_flags & ACC_INTERFACE) &&
        (flags & judged) != (ACC_PUBLIC | ACC_STATIC | ACC_FINAL))
        return "an interface's field must be public static final, and nothing else";
    if (has_several(flags & ACCESS))
        return ONE_ACCESS;
    return (flags & ACC_FINAL) && (flags & ACC_VOLATILE) ? "a field cannot be final and volatile"
                                                         : NULL;
}

static const char *interface_method_flags(const ClassFile *cls, uint16_t flags)
{
    const uint16_t since_5 = ACC_PRIVATE | ACC_PROTECTED | ACC_SYNCHRONIZED | ACC_STRICT;
    const uint16_t judged = ACC_PUBLIC | ACC_ABSTRACT | ACC_STATIC | ACC_FINAL | ACC_NATIVE |
                            (cls->major >= JAVA_5 ? since_5 : 0);
    if (cls->major < JAVA_8)
        return (flags & judged) != (ACC_PUBLIC | ACC_ABSTRACT)
                   ? "before Java 8, an interface's method must be abstract and public, and "
                     "nothing else"
                   : NULL;
    return (flags & (ACC_PROTECTED | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE)) ||
                   !(flags & ACC_PUBLIC) == !(flags & ACC_PRIVATE)
               ? "an interface's method must be public or private, and cannot be final, "
                 "synchronized or native"
               : NULL;
}

const char *format_method_flags(const ClassFile *cls, Slice name, uint16_t flags)
{
    const bool is_special = slice_has_prefix(name, "<");
    if (is_special && slice_is(name, "<clinit>"))
        return (flags & ACC_STATIC) || cls->major < JAVA_7 ? NULL
                                                           : "a class initialiser must be static";
    const bool is_new = cls->major >= JAVA_5;
    const char *const fault = cls->access_flags & ACC_INTERFACE
                                  ? (is_special ? "an interface cannot have a constructor"
                                                : interface_method_flags(cls, flags))
                                  : (has_several(flags & ACCESS) ? ONE_ACCESS : NULL);
    if (fault || ((cls->access_flags & ACC_INTERFACE) && !is_new))
        return fault;
    const uint16_t not_constructor = ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE |
                                     ACC_ABSTRACT | (is_new ? ACC_BRIDGE : 0);
    if (is_special && (flags & not_constructor))
        return "a constructor can only be public, protected or private";
    const uint16_t needs_body = ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_NATIVE |
                                (is_new ? ACC_SYNCHRONIZED : 0) |
                                (is_new && cls->major < JAVA_17 ? ACC_STRICT : 0);
    return (flags & ACC_ABSTRACT) && (flags & needs_body)
               ? "an abstract method cannot be private, static, final, synchronized, native or "
                 "strictfp"
               : NULL;
}
