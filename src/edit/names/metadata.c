#include "edit/names/metadata.h"

#include "input/open_class.h"

static const struct {
    const char *annotation, *reader, *library, *language;
} READERS[] = {
    {"Lkotlin/Metadata;", "kotlin/reflect/jvm/internal/ReflectionFactoryImpl", "kotlin-reflect",
     "Kotlin"},
    {"Lscala/reflect/ScalaSignature;", "scala/reflect/runtime/JavaUniverse", "scala-reflect",
     "Scala"},
    {"Lscala/reflect/ScalaLongSignature;", "scala/reflect/runtime/JavaUniverse", "scala-reflect",
     "Scala"},
};

const char *metadata_language(const ClassFile *cls)
{
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
        if (pool_find_utf8(cls, slice_of(READERS[i].annotation)))
            return READERS[i].language;
    }
    return NULL;
}

bool metadata_check(Pass *pass, const Summary *summary, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
        g_auto(OpenClass) open = {0};
        if (loader_find(pass->loader, slice_of(READERS[i].reader)) &&
            open_class(summary->entry, &open) &&
            pool_find_utf8(open.cls, slice_of(READERS[i].annotation)))
            return pass_doubt(pass, error, "%s would find the old name in the metadata of %.*s",
                              READERS[i].library, SLICE_ARGS(summary->name));
    }
    return true;
}
