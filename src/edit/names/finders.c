#include "edit/names/finders.h"

#define CLASS "java/lang/Class"
#define LOOKUP "java/lang/invoke/MethodHandles$Lookup"

static const Finder FINDERS[] = {
    {CLASS, "getField", SEEKS_FIELD, WITHIN_FIRST_CLASS, ACC_PUBLIC},
    {CLASS, "getDeclaredField", SEEKS_FIELD, WITHIN_FIRST_CLASS, .is_declared = true},
    {CLASS, "getMethod", SEEKS_METHOD, WITHIN_FIRST_CLASS, ACC_PUBLIC},
    {CLASS, "getDeclaredMethod", SEEKS_METHOD, WITHIN_FIRST_CLASS, .is_declared = true},
    {"java/util/concurrent/atomic/", "newUpdater", SEEKS_FIELD, WITHIN_FIRST_CLASS,
     .is_declared = true},
    {"jdk/internal/misc/Unsafe", "objectFieldOffset", SEEKS_FIELD, WITHIN_FIRST_CLASS,
     .is_declared = true},
    {LOOKUP, "findVarHandle", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findStaticVarHandle", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findGetter", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findSetter", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findStaticGetter", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findStaticSetter", SEEKS_FIELD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findVirtual", SEEKS_METHOD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findSpecial", SEEKS_METHOD, WITHIN_FIRST_CLASS},
    {LOOKUP, "findStatic", SEEKS_METHOD, WITHIN_FIRST_CLASS, ACC_STATIC},
    {LOOKUP, "bind", SEEKS_METHOD, WITHIN_FIRST_OBJECT},
    {"java/lang/Enum", "valueOf", SEEKS_FIELD, WITHIN_FIRST_CLASS, ACC_ENUM},
    {"", "valueOf", SEEKS_FIELD, WITHIN_CALLEE, ACC_ENUM},
    {"java/io/ObjectStreamField", "<init>", SEEKS_FIELD, WITHIN_CALLER, 0, true, true},
    {"java/io/ObjectInputStream$GetField", "get", SEEKS_FIELD, WITHIN_CALLER, 0, true, true},
    {"java/io/ObjectInputStream$GetField", "defaulted", SEEKS_FIELD, WITHIN_CALLER, 0, true, true},
    {"java/io/ObjectOutputStream$PutField", "put", SEEKS_FIELD, WITHIN_CALLER, 0, true, true},
    {CLASS, "forName", SEEKS_CLASS},
    {LOOKUP, "findClass", SEEKS_CLASS},
    {"", "loadClass", SEEKS_CLASS},
    {"", "class$", SEEKS_CLASS}, /* a class literal before Java 5 */
    {CLASS, "getResource", SEEKS_RESOURCE, WITHIN_FIRST_CLASS},
    {CLASS, "getResourceAsStream", SEEKS_RESOURCE, WITHIN_FIRST_CLASS},
};

static const Finder GETTERS[] = {
    {"java/lang/reflect/Field", "getName", SEEKS_FIELD},
    {"java/lang/reflect/Method", "getName", SEEKS_METHOD},
    {"java/lang/reflect/RecordComponent", "getName", SEEKS_FIELD},
    {"", "name", SEEKS_FIELD, WITHIN_CALLEE, ACC_ENUM},
};

static const Finder *find_row(const Finder *rows, size_t count, const Reference *method)
{
    for (const Finder *row = rows; row < rows + count; row++) {
        if (!slice_is(method->name, row->name))
            continue;
        const bool is_prefix = !*row->owner || g_str_has_suffix(row->owner, "/");
        if (is_prefix ? slice_has_prefix(method->owner, row->owner)
                      : slice_is(method->owner, row->owner))
            return row;
    }
    return NULL;
}

const Finder *finder_of(const Reference *method)
{
    return find_row(FINDERS, G_N_ELEMENTS(FINDERS), method);
}

const Finder *finder_of_getter(const Reference *method)
{
    return find_row(GETTERS, G_N_ELEMENTS(GETTERS), method);
}
