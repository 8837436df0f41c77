/* Types as numbers, and which may stand for which (JVMS 4.10.1.2). */
#include "code/verify/verifier.h"

enum { MOST_NAMES = 1 << 20 };

static const char *const FIRST_NAMES[N_FIRST_OWN] = {"boolean",
                                                     "char",
                                                     "float",
                                                     "double",
                                                     "byte",
                                                     "short",
                                                     "int",
                                                     "long",
                                                     "java/lang/Object",
                                                     "java/lang/Throwable",
                                                     "java/lang/String",
                                                     "java/lang/Class",
                                                     "java/lang/invoke/MethodType",
                                                     "java/lang/invoke/MethodHandle",
                                                     "java/lang/Cloneable",
                                                     "java/io/Serializable",
                                                     "class;unknown"};

static uint32_t *slot_for(const Verifier *verifier, Slice text)
{
    const uint32_t mask = 2 * verifier->name_room - 1;
    uint32_t at = slice_hash(text) & mask;
    while (verifier->name_slots[at] &&
           !slice_equal(verifier->names[verifier->name_slots[at]].text, text))
        at = (at + 1) & mask;
    return &verifier->name_slots[at];
}

static void make_room(Verifier *verifier, uint32_t room)
{
    verifier->names = g_renew(Name, verifier->names, room);
    verifier->name_room = room;
    verifier->name_slots = ARENA_NEW0(&verifier->arena, uint32_t, 2 * (size_t)room);
    for (uint32_t i = N_OBJECT; i < verifier->name_count; i++)
        *slot_for(verifier, verifier->names[i].text) = i;
}

uint32_t name_number(Verifier *verifier, Slice text)
{
    if (verifier->name_count == MOST_NAMES) {
        spend(verifier, UINT32_MAX);
        return N_UNKNOWN;
    }
    if (verifier->name_count == verifier->name_room)
        make_room(verifier, 2 * verifier->name_room);
    uint32_t *const slot = slot_for(verifier, text);
    if (!*slot) {
        verifier->names[verifier->name_count] = (Name){text};
        *slot = verifier->name_count++;
    }
    return *slot;
}

void types_start(Verifier *verifier)
{
    enum { USUAL_NAMES = 64 };
    verifier->names = g_new(Name, USUAL_NAMES);
    for (; verifier->name_count < N_FIRST_OWN; verifier->name_count++)
        verifier->names[verifier->name_count] = (Name){slice_of(FIRST_NAMES[verifier->name_count])};
    verifier->names[N_UNKNOWN].was_sought = true;
    make_room(verifier, USUAL_NAMES);
    verifier->self = type_of_class(verifier, verifier->cls->this_class);
}

/* Moves past one type of a well-formed descriptor. */
static Type read_type(Verifier *verifier, Slice *rest)
{
    uint32_t dimensions = 0;
    while (rest->data[dimensions] == '[')
        dimensions++;
    const uint8_t letter = rest->data[dimensions];
    *rest = slice_after(*rest, dimensions + 1);
    if (letter != 'L')
        return dimensions ? object_type(
                                (uint32_t)(strchr(ARRAY_TYPE_LETTERS, letter) - ARRAY_TYPE_LETTERS),
                                dimensions)
                          : primitive_type(letter);
    const Slice name = {
        rest->data,
        (uint32_t)((const uint8_t *)memchr(rest->data, ';', rest->length) - rest->data)};
    *rest = slice_after(*rest, name.length + 1);
    return object_type(name_number(verifier, name), dimensions);
}

Type type_of_field(Verifier *verifier, uint32_t index)
{
    Known *const known = &verifier->known[index];
    if (!known->type) {
        Slice descriptor = checked_text(verifier->cls, index);
        known->type = read_type(verifier, &descriptor);
    }
    return known->type;
}

Type type_of_class(Verifier *verifier, uint32_t index)
{
    Known *const known = &verifier->known[index];
    if (!known->type) {
        Slice name = pool_class_name(verifier->cls, index);
        known->type = name.data[0] == '[' ? read_type(verifier, &name)
                                          : object_type(name_number(verifier, name), 0);
    }
    return known->type;
}

const Prototype *prototype_of(Verifier *verifier, uint32_t index)
{
    if (verifier->known[index].prototype)
        return verifier->known[index].prototype;
    Slice rest = slice_after(checked_text(verifier->cls, index), 1);
    /* A parameter takes a byte at least, so this has room for all. */
    const size_t room = (sizeof(Prototype) + rest.length * sizeof(Type) + 7) & ~(size_t)7;
    Prototype *const draft = arena_alloc(&verifier->scratch, room);
    *draft = (Prototype){0};
    for (; rest.data[0] != ')'; draft->count++) {
        draft->parameters[draft->count] = read_type(verifier, &rest);
        draft->slots += 1 + is_wide(draft->parameters[draft->count]);
    }
    rest = slice_after(rest, 1);
    draft->result = rest.data[0] == 'V' ? T_TOP : read_type(verifier, &rest);
    const size_t size = sizeof(Prototype) + draft->count * sizeof(Type);
    verifier->known[index].prototype = memcpy(arena_alloc(&verifier->arena, size), draft, size);
    arena_take_back(&verifier->scratch, room);
    return verifier->known[index].prototype;
}

const Name *type_load(Verifier *verifier, Type type)
{
    Name *const name = &verifier->names[name_of(type)];
    const Surroundings *const around = verifier->surroundings;
    if (!name->was_sought && around)
        name->loaded =
            around->load(around->user, name->text, (CodeSite){verifier->method, verifier->at->pc},
                         &name->is_interface);
    name->was_sought = true;
    return name;
}

/* True also if a superclass that does not load leaves it open. */
static bool may_extend(const Verifier *verifier, const Name *sub, Slice super)
{
    const Surroundings *const around = verifier->surroundings;
    const void *at = sub->loaded;
    Slice name = sub->text;
    for (uint32_t i = 0; at && i < MOST_SUPERCLASSES && !slice_equal(name, super); i++)
        at = around->superclass(around->user, at, &name);
    return name.data != NULL;
}

bool type_may_extend(Verifier *verifier, Type sub, Type super)
{
    return dimensions_of(super) == 0 &&
           may_extend(verifier, type_load(verifier, sub), verifier->names[name_of(super)].text);
}

static bool is_array_interface(uint32_t name)
{
    return name == N_CLONEABLE || name == N_SERIALIZABLE;
}

/* Any object passes for an interface, without even being loaded. */
static bool class_fits(Verifier *verifier, Type given, Type wanted)
{
    if (given == wanted || name_of(wanted) == N_OBJECT)
        return true;
    if (verifier->names[name_of(given)].several)
        return union_fits(verifier, given, wanted);
    const Name *const super = type_load(verifier, wanted);
    return !super->loaded || super->is_interface ||
           may_extend(verifier, type_load(verifier, given), super->text);
}

static bool object_fits(Verifier *verifier, Type given, Type wanted)
{
    const uint32_t shared = dimensions_of(wanted);
    if (name_of(given) == N_UNKNOWN)
        return dimensions_of(given) >= shared || name_of(wanted) >= N_OBJECT;
    if (name_of(wanted) < N_OBJECT || dimensions_of(given) < shared)
        return false;
    const uint32_t spare = dimensions_of(given) - shared;
    if (spare == 0)
        return name_of(given) >= N_OBJECT && class_fits(verifier, given, wanted);
    if (name_of(wanted) == N_OBJECT || is_array_interface(name_of(wanted)))
        return true;
    /* Inference takes an array of primitives for any object. */
    const Name *const super = type_load(verifier, wanted);
    return verifier->infers && spare == 1 && name_of(given) < N_OBJECT &&
           (!super->loaded || super->is_interface);
}

bool type_fits_slowly(Verifier *verifier, Type given, Type wanted)
{
    if (kind_of(wanted) != T_OBJECT || kind_of(given) != T_OBJECT)
        return kind_of(wanted) == T_OBJECT && given == T_NULL;
    const uint32_t at = (name_of(given) * 7 + name_of(wanted)) % G_N_ELEMENTS(verifier->fitting);
    if (verifier->fitting[at].given == given && verifier->fitting[at].wanted == wanted)
        return true;
    if (!object_fits(verifier, given, wanted))
        return false;
    verifier->fitting[at].given = given;
    verifier->fitting[at].wanted = wanted;
    return true;
}

static uint32_t common_superclass(Verifier *verifier, Type a, Type b)
{
    if (name_of(a) == name_of(b) || name_of(a) == N_OBJECT)
        return name_of(a);
    if (name_of(b) == N_OBJECT)
        return N_OBJECT;
    if (verifier->makes_maps)
        return union_of(verifier, name_of(a), name_of(b));
    const Name first = *type_load(verifier, a);
    const Name second = *type_load(verifier, b);
    if (!first.loaded || !second.loaded)
        return N_UNKNOWN;
    if (first.is_interface || second.is_interface)
        return N_OBJECT;
    const void *at = first.loaded;
    Slice name = first.text;
    for (uint32_t i = 0; at && i < MOST_SUPERCLASSES && !may_extend(verifier, &second, name); i++)
        at = verifier->surroundings->superclass(verifier->surroundings->user, at, &name);
    return at ? name_number(verifier, name) : N_UNKNOWN;
}

Type type_merge(Verifier *verifier, Type a, Type b)
{
    if (a == b || (b == T_NULL && kind_of(a) == T_OBJECT))
        return a;
    if (kind_of(b) != T_OBJECT || kind_of(a) != T_OBJECT)
        return a == T_NULL && kind_of(b) == T_OBJECT ? b : T_TOP;
    /* An int[][] is an array of objects in one dimension only. */
    a = name_of(a) < N_OBJECT ? object_type(N_OBJECT, dimensions_of(a) - 1) : a;
    b = name_of(b) < N_OBJECT ? object_type(N_OBJECT, dimensions_of(b) - 1) : b;
    if (dimensions_of(a) == dimensions_of(b))
        return object_type(common_superclass(verifier, a, b), dimensions_of(a));
    return object_type(N_OBJECT, MIN(dimensions_of(a), dimensions_of(b)));
}
