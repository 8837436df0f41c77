#include "decompile/types/library.h"

#include "input/open_class.h"
#include "program/ancestry.h"

static void file_free(void *file)
{
    open_class_clear(file);
    g_free(file);
}

Library *library_new(Loader *loader)
{
    Library *const library = g_new0(Library, 1);
    library->loader = loader;
    library->classes = slice_table_new(NULL, NULL);
    library->files = g_ptr_array_new_with_free_func(file_free);
    library->object = library_named(library, "java/lang/Object");
    library->string = library_named(library, "java/lang/String");
    return library;
}

void library_free(Library *library)
{
    arena_clear(&library->arena);
    arena_clear(&library->scratch);
    g_hash_table_unref(library->classes);
    g_ptr_array_unref(library->files);
    g_free(library);
}

Class *library_class(Library *library, Slice name)
{
    Class *cls = g_hash_table_lookup(library->classes, &name);
    if (cls)
        return cls;
    cls = ARENA_NEW(&library->arena, Class, 1);
    *cls = (Class){arena_keep_slice(&library->arena, name), library, {TYPE_CLASS, .cls = cls}};
    g_hash_table_add(library->classes, cls);
    return cls;
}

/* True the first time. */
static bool learn(Class *cls, uint8_t what)
{
    const bool is_new = !(cls->known & what);
    cls->known |= what;
    return is_new;
}

static void read_file(Class *cls, const Entry *entry)
{
    Library *const library = cls->library;
    OpenClass *const file = g_new0(OpenClass, 1);
    g_ptr_array_add(library->files, file);
    if (open_class(entry, file) && slice_equal(class_name(file->cls), cls->name)) {
        cls->file = file->cls;
        library->bytes += file->cls->size;
    }
}

void library_adopt(Library *library, Slice name, const Entry *entry)
{
    Class *const cls = library_class(library, name);
    cls->known |= KNOWN_SUMMARY | KNOWN_FILE;
    read_file(cls, entry);
    cls->summary = cls->file ? loader_summarize(library->loader, entry, cls->file) : NULL;
}

static bool is_in_adopted_nest(const Class *cls)
{
    const Slice nest = cls->library->nest;
    return cls->library->adopted && cls->name.length >= nest.length &&
           memcmp(cls->name.data, nest.data, nest.length) == 0 &&
           (cls->name.length == nest.length || cls->name.data[nest.length] == '$');
}

const Summary *class_summary(Class *cls)
{
    Library *const library = cls->library;
    if (!learn(cls, KNOWN_SUMMARY))
        return cls->summary;
    const Entry *const beside =
        is_in_adopted_nest(cls) ? loader_find_beside(library->loader, library->adopted, cls->name)
                                : NULL;
    if (beside)
        library_adopt(library, cls->name, beside);
    else
        cls->summary = loader_find(library->loader, cls->name);
    return cls->summary;
}

const ClassFile *class_file(Class *cls)
{
    if (class_summary(cls) && learn(cls, KNOWN_FILE))
        read_file(cls, cls->summary->entry);
    return cls->file;
}

bool library_has(Library *library, Slice name)
{
    return class_summary(library_class(library, name)) != NULL;
}

/* Before Java 5, only its name told where a local or anonymous class belongs. */
static Slice outer_by_name(Slice name)
{
    const Slice last = slice_tail(name, '$');
    Slice outer = {name.data, name.length - MIN(last.length + 1, name.length)};
    const Slice number = slice_tail(outer, '$');
    if (last.length > 0 && !g_ascii_isdigit(*last.data) && number.length > 0 &&
        number.length < outer.length && g_ascii_isdigit(*number.data))
        outer.length -= number.length + 1;
    return outer.length > 0 ? outer : (Slice){NULL, 0};
}

/* `stated` is what a file says of it, and may have no data. NULL if it lies in no class. */
static Class *outer_class(Library *library, Slice name, Slice stated)
{
    const Slice outer = stated.data ? stated : outer_by_name(name);
    /* That names get shorter on the way out keeps a class from lying within itself. */
    return outer.data && outer.length < name.length ? library_class(library, outer) : NULL;
}

Class *library_outer_of(Library *library, const ClassFile *file)
{
    const Slice name = class_name(file);
    return class_nesting(file, name) ? outer_class(library, name, class_outer_name(file)) : NULL;
}

static void take_row(Class *cls, const ClassFile *file, const Node *row, Slice outer)
{
    const Slice simple = node_utf8(file, row, F_INNER_NAME);
    cls->outer = outer_class(cls->library, cls->name, outer);
    if (!cls->outer)
        return;
    cls->nested = simple.length == 0                 ? NESTED_ANONYMOUS
                  : node_u2(file, row, F_OUTER_INFO) ? NESTED_MEMBER
                                                     : NESTED_LOCAL;
    cls->simple_name = simple.length > 0 ? simple : cls->simple_name;
    cls->flags = node_u2(file, row, F_INNER_FLAGS);
}

Class *class_nested(Class *cls)
{
    if (!learn(cls, KNOWN_NESTING))
        return cls;
    cls->simple_name = slice_tail(cls->name, '/');
    cls->flags = class_summary(cls) ? cls->summary->flags & ~ACC_SUPER : ACC_PUBLIC;
    const ClassFile *const file =
        memchr(cls->name.data, '$', cls->name.length) ? class_file(cls) : NULL;
    const Node *const row = file ? class_nesting(file, cls->name) : NULL;
    if (row)
        take_row(cls, file, row, class_outer_name(file));
    return cls;
}

void library_guess_nesting(Library *library, const ClassFile *file)
{
    NODE_FOR_EACH (row, file, class_nesting_table(file)) {
        const Slice name = node_class_name(file, row, F_INNER_INFO);
        Class *const cls = name.data ? library_class(library, name) : NULL;
        if (!cls || class_summary(cls) || class_nested(cls)->outer)
            continue;
        take_row(cls, file, row, node_class_name(file, row, F_OUTER_INFO));
        ARENA_ADD(&library->scratch, library->guessed, cls);
    }
}

void library_end_unit(Library *library)
{
    for (uint32_t i = 0; i < library->guessed.count; i++) {
        Class *const cls = library->guessed.items[i];
        cls->known &= (uint8_t)~KNOWN_NESTING;
        cls->nested = NESTED_NOT;
        cls->outer = NULL;
    }
    library->guessed = (Classes){0};
    arena_reset(&library->scratch);
}

const MemberClass *class_find_member_class(Class *cls, Slice name)
{
    const ClassFile *const file = learn(cls, KNOWN_MEMBER_CLASSES) ? class_file(cls) : NULL;
    const Node *const table = file ? class_nesting_table(file) : NULL;
    NODE_FOR_EACH (row, file, table) {
        const Slice inner = node_class_name(file, row, F_INNER_INFO);
        if (inner.data && slice_equal(node_class_name(file, row, F_OUTER_INFO), cls->name))
            ARENA_ADD(&cls->library->arena, cls->member_classes,
                      ((MemberClass){library_class(cls->library, inner),
                                     node_utf8(file, row, F_INNER_NAME),
                                     node_u2(file, row, F_INNER_FLAGS)}));
    }
    for (uint32_t i = 0; i < cls->member_classes.count; i++) {
        if (slice_equal(cls->member_classes.items[i].name, name))
            return &cls->member_classes.items[i];
    }
    return NULL;
}

bool class_is_inner(Class *cls)
{
    return class_nested(cls)->nested == NESTED_MEMBER &&
           !(cls->flags & (ACC_STATIC | ACC_INTERFACE | ACC_ENUM));
}

Classes class_ancestors(Class *cls)
{
    Library *const library = cls->library;
    if (!learn(cls, KNOWN_ANCESTORS))
        return cls->ancestors;
    ARENA_ADD(&library->arena, cls->ancestors, cls);
    g_auto(Ancestry) ancestry =
        class_summary(cls) ? ancestry_of(library->loader, cls->summary) : (Ancestry){0};
    for (uint32_t i = 1; i < ancestry.count; i++)
        ARENA_ADD(&library->arena, cls->ancestors, library_class(library, ancestry.items[i].name));
    cls->lacks_ancestors = cls != library->object && (!cls->summary || ancestry.missing);
    return cls->ancestors;
}

bool class_is_subclass(Class *cls, const Class *super)
{
    if (cls == super || super == cls->library->object)
        return true;
    const Classes ancestors = class_ancestors(cls);
    for (uint32_t i = 1; i < ancestors.count; i++) {
        if (ancestors.items[i] == super)
            return true;
    }
    return false;
}
