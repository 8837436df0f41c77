/* The order of the passes over a unit. */
#include "classfile/names.h"
#include "decompile/classes/classes.h"
#include "decompile/method.h"
#include "decompile/scopes/scopes.h"
#include "decompile/typing/typing.h"

/* A library is begun anew once it holds this much. */
enum { MOST_LIBRARY_BYTES = 3 << 20, MOST_ATTEMPTS = 4 };

struct Decompiler {
    Loader *loader;
    Library *library;
};

Decompiler *decompiler_new(Loader *loader)
{
    Decompiler *const decompiler = g_new(Decompiler, 1);
    *decompiler = (Decompiler){loader, library_new(loader)};
    return decompiler;
}

void decompiler_free(Decompiler *decompiler)
{
    library_free(decompiler->library);
    g_free(decompiler);
}

/* A library that has the entry's class under its name, and those nested with it from beside it. */
static Library *library_with(Decompiler *decompiler, const Entry *entry, Slice name, bool *is_own)
{
    if (decompiler->library->bytes > MOST_LIBRARY_BYTES) {
        library_free(decompiler->library);
        decompiler->library = library_new(decompiler->loader);
    }
    const Summary *const usual = class_summary(library_class(decompiler->library, name));
    *is_own = !usual || usual->entry != entry;
    if (!*is_own)
        return decompiler->library;
    Library *const library = library_new(decompiler->loader);
    library->adopted = entry;
    library->nest = name;
    for (uint32_t i = name.length; i-- > 1 && name.data[i] != '/';)
        library->nest.length = name.data[i] == '$' ? i : library->nest.length;
    library->nest = library_class(library, library->nest)->name;
    library_adopt(library, name, entry);
    return library;
}

const Entry *decompiler_top(Decompiler *decompiler, const Entry *entry, const ClassFile *cls)
{
    const Slice name = class_name(cls);
    if (!name.data || !memchr(name.data, '$', name.length))
        return entry;
    bool is_own = false;
    Library *const library = library_with(decompiler, entry, name, &is_own);
    Slice inner = name;
    for (Class *outer = library_outer_of(library, cls);
         outer && class_file(outer) && outer->summary && class_nesting(outer->file, inner);
         outer = class_nested(outer)->outer) {
        entry = outer->summary->entry;
        inner = outer->name;
    }
    if (is_own)
        library_free(library);
    return entry;
}

static const char *keep_problem(Unit *unit, char *text)
{
    const char *const kept = arena_keep(&unit->arena, text);
    g_free(text);
    return kept;
}

/* Code whose stack maps alone are wrong still has one meaning. */
static const char *why_unverified(Unit *unit, Verifier *verifier, const ClassFile *file,
                                  const SkimMember *method)
{
    if (!verifier_run(verifier, method))
        return NULL;
    g_autoptr(Verifier) inferring = verifier_new(file, NULL);
    verifier_ignore_maps(inferring);
    const Rejection *const rejection = verifier_run(inferring, method);
    return rejection ? keep_problem(unit, g_strdup_printf("a JVM rejects it at pc %u: %s",
                                                          rejection->pc, rejection->message))
                     : NULL;
}

static void decompile_methods(Unit *unit, const Declaration *declaration)
{
    const ClassFile *const file = declaration->cls->file;
    g_autoptr(Verifier) verifier = declaration->problem ? NULL : verifier_new(file, NULL);
    SkimList methods = skim_class(file).methods;
    SkimMember skimmed;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        if (!member->feature->is_method ||
            (verifier && !skim_next_member(file, &methods, &skimmed)) || member->is_hidden ||
            member->instruction_count == 0)
            continue;
        member->problem =
            verifier ? why_unverified(unit, verifier, file, &skimmed) : "its class is damaged";
        if (!member->problem)
            method_decompile(unit, member);
    }
}

static void refuse_unsayable(const Declaration *declaration)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        if (member->body && !member->is_hidden)
            member->problem = tree_unsayable(member->body);
    }
}

static bool is_cancelled(const Unit *unit)
{
    return unit->options.cancel && *unit->options.cancel;
}

/* False if some class has been demoted on the way. */
static bool build(Unit *unit, Class *top)
{
    const guint demoted = unit->demoted->len;
    declare_classes(unit, top);
    const Declarations classes = unit->classes;
    for (uint32_t i = 0; i < classes.count && !is_cancelled(unit); i++)
        decompile_methods(unit, classes.items[i]);
    if (is_cancelled(unit))
        return false;
    inline_accessors(unit);
    if (!unit->options.shows_made_up)
        hide_unused(unit);
    for (uint32_t i = 0; i < classes.count; i++)
        read_inner_class(unit, classes.items[i]);
    for (uint32_t i = 0; i < classes.count; i++) {
        if (!unit->options.shows_made_up)
            hoist_constructor_calls(classes.items[i]);
        refuse_unsayable(classes.items[i]);
        find_initializers(unit, classes.items[i]);
    }
    if (unit->demoted->len == demoted)
        place_bodies(unit);
    for (uint32_t i = 0; unit->demoted->len == demoted && i < classes.count; i++) {
        if (!unit->options.shows_made_up)
            hide_implied_members(classes.items[i]);
        type_declaration(unit, classes.items[i]);
    }
    if (unit->demoted->len == demoted)
        place_local_classes(unit);
    if (unit->demoted->len > demoted)
        return false;
    declare_variables(unit, classes.items[0]);
    choose_names(unit);
    return true;
}

static void undo(Unit *unit)
{
    for (uint32_t i = 0; i < unit->classes.count; i++) {
        const Declaration *const declaration = unit->classes.items[i];
        declaration->cls->declaration = NULL;
        for (uint32_t k = 0; k < declaration->members.count; k++)
            declaration->members.items[k]->feature->definition = NULL;
    }
    library_end_unit(unit->library);
    arena_clear(&unit->arena);
    arena_clear(&unit->scratch);
    *unit = (Unit){.library = unit->library,
                   .owns_library = unit->owns_library,
                   .options = unit->options,
                   .demoted = unit->demoted};
}

Unit *decompile(Decompiler *decompiler, const Entry *top, DecompileOptions options)
{
    const Summary *const summary = loader_summarize(decompiler->loader, top, NULL);
    if (!summary)
        return NULL;
    Unit *const unit = g_new0(Unit, 1);
    unit->library = library_with(decompiler, top, summary->name, &unit->owns_library);
    unit->options = options;
    unit->demoted = g_ptr_array_new();
    Class *const cls = library_class(unit->library, summary->name);
    unit->library->package = name_package(cls->name);
    for (uint32_t attempt = 1; class_file(cls) && cls->summary && !is_cancelled(unit); attempt++) {
        ADD(unit, unit->heirs, 0);
        if (build(unit, cls))
            return unit;
        undo(unit);
        unit->options.shows_made_up |= attempt >= MOST_ATTEMPTS;
    }
    unit_free(unit);
    return NULL;
}

void unit_free(Unit *unit)
{
    undo(unit);
    if (unit->owns_library)
        library_free(unit->library);
    g_ptr_array_unref(unit->demoted);
    g_free(unit);
}

const Declaration *unit_top(const Unit *unit)
{
    return unit->classes.items[0];
}

Declarations unit_classes(const Unit *unit)
{
    return unit->classes;
}

uint32_t unit_origin_count(const Unit *unit)
{
    return unit->heirs.count;
}
