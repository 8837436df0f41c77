/* From descriptors and signatures to types. */
#include "classfile/signature.h"
#include "decompile/types/library.h"
#include "decompile/types/types.h"

/* No source nests type arguments deeper, and the relations between types recur on them. */
enum { DEEPEST_ARGUMENT = 24 };

/* Builds a type from the parts that signature_walk reports. */
typedef struct {
    Library *library;
    Arena *arena;
    TypeScope scope;
    struct {
        const Type *type; /* so far */
        uint8_t wildcard;
        Types arguments;
    } levels[DEEPEST_ARGUMENT];
    uint32_t depth;
    bool has_failed;
} Builder;

static const Type *keep(const Builder *builder, Type type)
{
    return memcpy(ARENA_NEW(builder->arena, Type, 1), &type, sizeof type);
}

static const Type *find_in(Types variables, Slice name)
{
    for (uint32_t i = 0; i < variables.count; i++) {
        if (slice_equal(variables.items[i]->name, name))
            return variables.items[i];
    }
    return NULL;
}

static const Type *find_variable(TypeScope scope, Slice name)
{
    const Type *found = NULL;
    while (!found && scope.cls) {
        found = scope.method ? find_in(scope.method->type_parameters, name) : NULL;
        found = found ? found : find_in(class_generics(scope.cls)->parameters, name);
        if (!found)
            scope = (TypeScope){class_enclosing_method(scope.cls), class_nested(scope.cls)->outer};
    }
    return found;
}

static void end_argument(Builder *builder)
{
    const uint8_t wildcard = builder->levels[builder->depth].wildcard;
    const Type *type = builder->levels[builder->depth].type;
    if (wildcard == '*' || (wildcard == '+' && type == &builder->library->object->raw))
        type = &ANY_TYPE;
    else if (wildcard)
        type = keep(builder, (Type){TYPE_WILDCARD, wildcard, .inner = type});
    ARENA_ADD(builder->arena, builder->levels[builder->depth].arguments, type);
    builder->levels[builder->depth].wildcard = 0;
}

static const Type *inner_class(const Builder *builder, const Type *outer, Slice simple)
{
    g_autofree char *name =
        g_strdup_printf("%.*s$%.*s", SLICE_ARGS(outer->cls->name), SLICE_ARGS(simple));
    Class *const cls = library_named(builder->library, name);
    return type_has_arguments(outer) ? keep(builder, (Type){TYPE_CLASS, 0, cls, outer}) : &cls->raw;
}

static void add_part(TypePart part, Slice text, void *data)
{
    Builder *const builder = data;
    if (builder->has_failed)
        return;
    const Type **const type = &builder->levels[builder->depth].type;
    switch (part) {
    case PART_PRIMITIVE:
        *type = type_primitive((char)*text.data);
        break;
    case PART_CLASS:
        *type = &library_class(builder->library, text)->raw;
        break;
    case PART_INNER_CLASS:
        *type = inner_class(builder, *type, text);
        break;
    case PART_VARIABLE:
        *type = find_variable(builder->scope, text);
        builder->has_failed = !*type;
        break;
    case PART_DIMENSION:
        *type = keep(builder, (Type){TYPE_ARRAY, .inner = *type});
        break;
    case PART_WILDCARD:
        builder->levels[builder->depth].wildcard = *text.data;
        break;
    case PART_ARGUMENTS:
        builder->has_failed = ++builder->depth == DEEPEST_ARGUMENT;
        if (!builder->has_failed)
            memset(&builder->levels[builder->depth], 0, sizeof *builder->levels);
        break;
    case PART_NEXT_ARGUMENT:
        end_argument(builder);
        break;
    case PART_ARGUMENTS_END:
        end_argument(builder);
        Type whole = *builder->levels[--builder->depth].type;
        whole.arguments = builder->levels[builder->depth + 1].arguments;
        builder->levels[builder->depth].type = keep(builder, whole);
        break;
    }
}

const Type *type_read(Library *library, Arena *arena, Slice *text, TypeScope scope)
{
    Slice one = *text;
    if (slice_is(*text, "V"))
        *text = slice_after(*text, 1);
    else if (!signature_next_type(text, &one))
        return NULL;
    if (one.length == 1)
        return type_primitive((char)*one.data);
    Builder builder;
    builder.library = library;
    builder.arena = arena;
    builder.scope = scope;
    builder.depth = 0;
    builder.has_failed = false;
    const bool is_whole = signature_walk(one, SYNTAX_FIELD_SIGNATURE, add_part, &builder, NULL);
    return is_whole && !builder.has_failed ? builder.levels[0].type : NULL;
}

const Type *type_of_descriptor(Library *library, Slice descriptor)
{
    const Type *const type = type_read(library, &library->scratch, &descriptor, (TypeScope){0});
    return type ? type : &library->object->raw;
}

const Type *type_of_name(Library *library, Slice name)
{
    return slice_has_prefix(name, "[") ? type_of_descriptor(library, name)
                                       : &library_class(library, name)->raw;
}

/* Whether a variable's first bound leads back to itself, or through very many others. */
static bool has_endless_bound(const Type *variable)
{
    for (uint32_t i = 0; i < DEEPEST_ARGUMENT; i++) {
        if (variable->kind == TYPE_CLASS || variable->arguments.count == 0)
            return false;
        variable = variable->arguments.items[0];
    }
    return true;
}

bool type_read_parameters(Library *library, Slice text, Types *declared, TypeScope scope)
{
    Slice name, bounds;
    for (Slice rest = text; signature_next_parameter(&rest, &name, &bounds);) {
        Type *const variable = ARENA_NEW(&library->arena, Type, 1);
        *variable = (Type){TYPE_VARIABLE, .name = name};
        ARENA_ADD(&library->arena, *declared, variable);
    }
    bool is_whole = declared->count <= UINT8_MAX;
    for (uint32_t i = 0; is_whole && signature_next_parameter(&text, &name, &bounds); i++) {
        Type *const variable = (Type *)declared->items[i];
        while (is_whole && bounds.length > 1) {
            const Type *const bound = type_read(library, &library->arena, &bounds, scope);
            is_whole = bound && (bound->kind == TYPE_CLASS ||
                                 (bound->kind == TYPE_VARIABLE && variable->arguments.count == 0));
            if (is_whole)
                ARENA_ADD(&library->arena, variable->arguments, bound);
        }
        if (has_endless_bound(variable))
            variable->arguments.count = is_whole = false;
    }
    if (!is_whole)
        *declared = (Types){0};
    return is_whole;
}

static void read_supertypes(Class *cls, Slice generic)
{
    Library *const library = cls->library;
    const Summary *const summary = cls->summary;
    for (uint32_t i = 0; summary->super_name.data && i <= summary->interfaces.count; i++) {
        Class *const super =
            library_class(library, i == 0 ? summary->super_name : summary->interfaces.items[i - 1]);
        const Type *const type =
            type_read(library, &library->arena, &generic, (TypeScope){NULL, cls});
        ARENA_ADD(&library->arena, cls->supertypes,
                  type && type->kind == TYPE_CLASS && type->cls == super ? type : &super->raw);
    }
}

Class *class_generics(Class *cls)
{
    if (cls->known & KNOWN_GENERICS)
        return cls;
    cls->known |= KNOWN_GENERICS;
    cls->own = &cls->raw;
    Library *const library = cls->library;
    const ClassFile *const file = class_file(cls);
    Signature signature;
    if (!file || !cls->summary)
        return cls;
    if (!signature_split(member_signature(file, class_root(file)), SYNTAX_CLASS_SIGNATURE,
                         &signature) ||
        !type_read_parameters(library, signature.type_parameters, &cls->parameters,
                              (TypeScope){NULL, cls}))
        signature = (Signature){0};
    const Type *const outer = class_is_inner(cls) ? class_generics(cls->outer)->own : NULL;
    const bool has_outer = outer && type_has_arguments(outer);
    if (has_outer || cls->parameters.count > 0) {
        Type *const own = ARENA_NEW(&library->arena, Type, 1);
        *own = (Type){TYPE_CLASS, 0, cls, has_outer ? outer : NULL, cls->parameters};
        cls->own = own;
    }
    read_supertypes(cls, signature.types);
    return cls;
}
