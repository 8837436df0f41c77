/* A whole text. Its headings are read first, so that classes can be assembled on several threads,
 * and a method can call one further down. */
#include "classfile/debug.h"
#include "classfile/names.h"
#include "edit/assemble/parser.h"

static guint hash_name(const void *key)
{
    const Heading *const heading = key;
    return slice_hash(heading->owner) * 31 + slice_hash(heading->name);
}

static gboolean same_name(const void *first, const void *second)
{
    const Heading *const a = first, *const b = second;
    return slice_equal(a->name, b->name) && slice_equal(a->owner, b->owner);
}

static guint hash_method(const void *key)
{
    return hash_name(key) * 31 + slice_hash(((const Heading *)key)->descriptor);
}

static gboolean same_method(const void *first, const void *second)
{
    const Heading *const a = first, *const b = second;
    return same_name(a, b) && slice_equal(a->descriptor, b->descriptor) && a->release == b->release;
}

const Heading *script_find(const Script *script, const Reference *method)
{
    const Heading key = {method->owner, method->name, method->descriptor};
    return script ? g_hash_table_lookup(script->methods, &key) : NULL;
}

const Heading *script_find_named(const Script *script, const Reference *method)
{
    const Heading key = {method->owner, method->name};
    return script ? g_hash_table_lookup(script->names, &key) : NULL;
}

static void add_overload(Script *script, Heading *heading)
{
    Heading *const first = g_hash_table_lookup(script->names, heading);
    if (first) {
        heading->overload = first->overload;
        first->overload = heading;
    } else {
        g_hash_table_add(script->names, heading);
    }
}

static bool add_heading(Script *script, Parser *parser, Heading *heading)
{
    const Heading *const twin = g_hash_table_lookup(script->methods, heading);
    if (twin)
        return mistake(parser, heading->start, "this method is on line %u already",
                       code_text_line(parser->source, parser_offset(parser, twin->start)));
    g_hash_table_add(script->methods, heading);
    g_ptr_array_add(script->headings, heading);
    add_overload(script, heading);
    Heading *const first = g_hash_table_lookup(script->classes, &heading->owner);
    if (first)
        first->last = first->last->next = heading;
    else
        g_hash_table_add(script->classes, heading->last = heading);
    return true;
}

/* Moves to the next line that starts with .method, or to the end. */
static void skip_body(Parser *parser)
{
    for (const char *at = parser->at; (at = strstr(at, ".method")) != NULL; at++) {
        const char *before = at;
        while (before[-1] == ' ')
            before--;
        parser->at = at;
        if (before[-1] == '\n' && at_heading(parser))
            return;
    }
    parser->at += strlen(parser->at);
}

static bool read_headings(Script *script, Parser *parser)
{
    parser->at += strspn(parser->at, " \n");
    if (!at_heading(parser))
        return expected(parser, "a heading, such as .method app/Calc.add:(II)I");
    for (; *parser->at; skip_body(parser)) {
        Heading *const heading = ARENA_NEW0(&script->arena, Heading, 1);
        heading->start = parser->at;
        take_keyword(parser, ".method");
        if (!read_heading(parser, heading) || !add_heading(script, parser, heading))
            return false;
        heading->body = parser->at;
    }
    return true;
}

Script *script_new(const char *name, char *text, Loader *loader, Demand demand, GError **error)
{
    g_autoptr(Script) script = g_new(Script, 1);
    *script =
        (Script){{name, slice_of(text)},
                 loader,
                 demand,
                 .headings = g_ptr_array_new(),
                 slice_table_new(NULL, NULL),
                 g_hash_table_new(hash_method, same_method),
                 g_hash_table_new(hash_name, same_name),
                 .short_names = {slice_table_new(g_free, g_free), slice_table_new(g_free, g_free)}};
    pthread_mutex_init(&script->mutex, NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Parser parser = {&script->source, text,           text,    error, loader,
                     demand,          &script->arena, scratch, script};
    return scanner_clean(&script->source, error) && read_headings(script, &parser)
               ? g_steal_pointer(&script)
               : NULL;
}

void script_free(Script *script)
{
    if (!script)
        return;
    g_ptr_array_unref(script->headings);
    g_hash_table_unref(script->classes);
    g_hash_table_unref(script->methods);
    g_hash_table_unref(script->names);
    for (size_t i = 0; i < G_N_ELEMENTS(script->short_names); i++)
        g_hash_table_unref(script->short_names[i]);
    pthread_mutex_destroy(&script->mutex);
    arena_clear(&script->arena);
    g_free((void *)script->source.text.data);
    g_free(script);
}

bool script_names_class(const Script *script, Slice name)
{
    return g_hash_table_contains(script->classes, &name);
}

bool script_apply(Script *script, Draft *draft, unsigned release)
{
    const Slice name = class_name(draft->cls);
    Heading *heading = g_hash_table_lookup(script->classes, &name);
    if (!heading)
        return false;
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GHashTable) labels = slice_table_new(NULL, NULL);
    Parser parser = {&script->source, .error = &draft->error, script->loader,
                     script->demand,  &draft->arena,          scratch,
                     script,          .draft = draft,         .labels = labels};
    bool has_any = false;
    for (; heading && !draft->error; heading = heading->next) {
        if (heading->release != release)
            continue;
        has_any = true;
        atomic_store(&heading->is_used, true);
        read_method(&parser, heading);
        forget_variables(&parser);
    }
    return has_any;
}

bool script_check_used(const Script *script, GError **error)
{
    for (guint i = 0; i < script->headings->len; i++) {
        Heading *const heading = script->headings->pdata[i];
        if (atomic_load(&heading->is_used))
            continue;
        g_autofree char *name = slice_dup(heading->owner);
        const Entry *const entry = loader_find_file(script->loader, name);
        const bool is_there = entry && loader_is_input(script->loader, entry);
        g_autofree char *hint = is_there ? NULL : input_class_hint(script->loader, name);
        return code_text_fail(
            &script->source, (uint32_t)((const uint8_t *)heading->start - script->source.text.data),
            error, "the input has no class %s%s", name,
            is_there ? " that this heading is for; see to its release" : hint);
    }
    return true;
}

bool assemble_instruction(Assembly *code, const Node *method, uint32_t pc, const char *typed)
{
    Draft *const draft = code->draft;
    g_autofree char *text = g_strdup(typed);
    const CodeText source = {NULL, slice_of(text)};
    g_autoptr(GString) scratch = g_string_new(NULL);
    Parser parser = {&source,
                     text,
                     text,
                     &draft->error,
                     draft->loader,
                     DEMAND_NOTHING,
                     &draft->arena,
                     scratch,
                     .draft = draft,
                     code,
                     .method = method,
                     node_u2(draft->cls, method, F_METHOD_FLAGS) & ACC_STATIC};
    Code old;
    code_read(draft->cls, method, &old);
    g_autoptr(DebugInfo) debug = debug_info_new(draft->cls, &old);
    /* A name that is not in scope here may be of a variable that is about to begin. */
    for (uint32_t round = 0; round < 2; round++) {
        const uint32_t in_scope = parser.variables.count;
        for (uint32_t i = 0; i < debug_info_local_count(debug); i++) {
            const LocalName *const local = debug_info_nth(debug, i);
            bool is_wanted = (local->start_pc <= pc && pc < local->end_pc) == (round == 0);
            for (uint32_t k = 0; k < in_scope && is_wanted; k++)
                is_wanted = !slice_equal(parser.variables.items[k].name, local->name);
            if (is_wanted)
                ARENA_ADD(parser.arena, parser.variables,
                          ((Variable){.name = local->name, .slot = local->slot}));
        }
    }
    const bool is_read = scanner_clean(&source, &draft->error) && read_instruction(&parser);
    forget_variables(&parser);
    return is_read;
}
