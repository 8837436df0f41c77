/* The members of classes, with their generic types. */
#include "classfile/signature.h"
#include "decompile/types/library.h"
#include "decompile/types/types.h"
#include "program/resolve.h"

static void read_descriptor(Library *library, Arena *arena, Feature *feature)
{
    Signature parts = {.result = feature->descriptor};
    if (feature->is_method)
        signature_split(feature->descriptor, SYNTAX_METHOD_DESCRIPTOR, &parts);
    for (const Type *type = NULL; (type = type_read(library, arena, &parts.types, (TypeScope){0}));)
        ARENA_ADD(arena, feature->parameters, type);
    const Type *const result = type_read(library, arena, &parts.result, (TypeScope){0});
    feature->type = result ? result : &library->object->raw;
}

/* Other compilers than javac write signatures that do not erase to the descriptor. */
static const Type *refined(Library *library, const Type *plain, const Type *generic)
{
    return generic && type_equal(type_erase(library, generic), plain) ? generic : plain;
}

/* A constructor's signature leaves out the parameters that the compiler added at either end. */
static void refine_parameters(Library *library, Feature *method, Slice list)
{
    const uint32_t count = signature_count_types(list);
    Class *const owner = class_nested(method->owner);
    const Types plain = method->parameters;
    uint32_t first = 0;
    if (count < plain.count)
        first = owner->flags & ACC_ENUM ? 2 : owner->outer && plain.items[0]->cls == owner->outer;
    for (uint32_t i = first; i < first + count && first + count <= plain.count; i++)
        plain.items[i] =
            refined(library, plain.items[i],
                    type_read(library, &library->arena, &list, (TypeScope){method, owner}));
}

static void read_thrown(Library *library, Feature *method, Slice generic)
{
    const ClassFile *const file = method->owner->file;
    const Node *const attribute = node_attribute(file, method->node, F_EXCEPTIONS);
    NODE_FOR_EACH (row, file, node_child(file, attribute, F_THROWN_TABLE)) {
        const Slice name = pool_class_name(file, node_pool_index(row));
        const Type *const type =
            type_read(library, &library->arena, &generic, (TypeScope){method, method->owner});
        if (name.data)
            ARENA_ADD(&library->arena, method->thrown,
                      refined(library, &library_class(library, name)->raw, type));
    }
}

static void read_signature(Library *library, Feature *feature)
{
    const TypeScope scope = {feature, feature->owner};
    Signature parts = {.result = member_signature(feature->owner->file, feature->node)};
    if (feature->is_method &&
        (!signature_split(parts.result, SYNTAX_METHOD_SIGNATURE, &parts) ||
         !type_read_parameters(library, parts.type_parameters, &feature->type_parameters, scope)))
        parts = (Signature){0};
    feature->type =
        refined(library, feature->type, type_read(library, &library->arena, &parts.result, scope));
    if (feature->is_method) {
        refine_parameters(library, feature, parts.types);
        read_thrown(library, feature, parts.throws);
    }
}

Feature *class_feature(Class *cls, uint32_t position)
{
    Library *const library = cls->library;
    const SummaryMember *const member = &cls->summary->members[position];
    if (!cls->features)
        cls->features = ARENA_NEW0(&library->arena, Feature *, cls->summary->member_count);
    if (cls->features[position])
        return cls->features[position];
    const ClassFile *const file = class_file(cls);
    Feature *const feature = cls->features[position] = ARENA_NEW(&library->arena, Feature, 1);
    *feature = (Feature){cls, member_name(member), member_descriptor(member), member->flags,
                         member->is_method};
    if (file)
        feature->node = node_nth(
            file, node_child(file, class_root(file), member->is_method ? F_METHODS : F_FIELDS),
            summary_member_position(member));
    read_descriptor(library, &library->arena, feature);
    if (feature->node)
        read_signature(library, feature);
    return feature;
}

/* NULL if the library has another version of its class. */
static Feature *library_feature(Library *library, const SummaryMember *member)
{
    Class *const owner = library_class(library, member_owner(member)->name);
    if (class_summary(owner) != member_owner(member))
        member = owner->summary ? summary_member(owner->summary, member->is_method,
                                                 member_name(member), member_descriptor(member))
                                : NULL;
    return member ? class_feature(owner, member->index) : NULL;
}

Feature *library_resolve(Library *library, const Reference *reference)
{
    Class *const named = slice_has_prefix(reference->owner, "[")
                             ? library->object
                             : library_class(library, reference->owner);
    const bool is_method = reference->tag != TAG_FIELDREF;
    const Resolution found =
        class_summary(named)
            ? (is_method ? resolve_method : resolve_field)(library->loader, named->summary,
                                                           reference->name, reference->descriptor)
            : (Resolution){0};
    Feature *feature =
        found.member && !found.is_polymorphic ? library_feature(library, found.member) : NULL;
    if (feature)
        return feature;
    feature = ARENA_NEW(&library->scratch, Feature, 1);
    *feature = (Feature){
        named,
        reference->name,
        reference->descriptor,
        ACC_PUBLIC,
        is_method,
        found.is_polymorphic,
        found.member && found.is_polymorphic &&
            slice_is(slice_tail(member_descriptor(found.member), ')'), "Ljava/lang/Object;")};
    read_descriptor(library, &library->scratch, feature);
    return feature;
}

Feature *class_enclosing_method(Class *cls)
{
    const ClassFile *const file = class_nested(cls)->nested >= NESTED_LOCAL ? cls->file : NULL;
    const Node *const attribute =
        file ? node_attribute(file, class_root(file), F_ENCLOSING_METHOD) : NULL;
    Reference method;
    if (!attribute || !class_summary(cls->outer) ||
        !pool_reference(file, node_u2(file, attribute, F_ENCLOSING_METHOD_INDEX), &method))
        return NULL;
    const SummaryMember *const member =
        summary_member(cls->outer->summary, true, method.name, method.descriptor);
    return member ? class_feature(cls->outer, member->index) : NULL;
}

Feature *class_function(Class *cls)
{
    Library *const library = cls->library;
    const Summary *const object = class_summary(library->object);
    if (!class_summary(cls) || !summary_is_interface(cls->summary))
        return NULL;
    const SummaryMember *found = NULL;
    const Classes ancestors = class_ancestors(cls);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        const Summary *const type = class_summary(ancestors.items[i]);
        for (uint32_t k = type ? type->field_count : 0; type && k < type->member_count; k++) {
            const SummaryMember *const method = &type->members[k];
            if (!(method->flags & ACC_ABSTRACT) ||
                (object &&
                 summary_member(object, true, member_name(method), member_descriptor(method))) ||
                resolve_select(library->loader, cls->summary, method).status != SELECT_ABSTRACT)
                continue;
            if (found && !slice_equal(member_name(found), member_name(method)))
                return NULL;
            found = found ? found : method;
        }
    }
    return found ? library_feature(library, found) : NULL;
}
