/* Which class a stack map names where several meet. What the code does with the value decides, so
 * that most methods need no class path, and a JVM loads no class that it did not need. */
#include "code/verify/verifier.h"

static Union *union_named(const Verifier *verifier, uint32_t name)
{
    return verifier->names[name].several;
}

static void add_use(Verifier *verifier, Union *several, uint32_t use)
{
    if (!spend(verifier, several->uses.count + 1))
        return;
    for (uint32_t i = 0; i < several->uses.count; i++) {
        if (several->uses.items[i] == use)
            return;
    }
    ARENA_ADD(&verifier->arena, several->uses, use);
    for (uint32_t i = 0; i < several->parts.count; i++)
        add_use(verifier, several->parts.items[i], use);
}

static void add_part(Verifier *verifier, Union *whole, Union *part)
{
    if (!part || part == whole || !spend(verifier, whole->parts.count))
        return;
    for (uint32_t i = 0; i < whole->parts.count; i++) {
        if (whole->parts.items[i] == part)
            return;
    }
    ARENA_ADD(&verifier->arena, whole->parts, part);
    for (uint32_t i = 0; i < whole->uses.count; i++)
        add_use(verifier, part, whole->uses.items[i]);
}

uint32_t union_of(Verifier *verifier, uint32_t a, uint32_t b)
{
    /* The members are the union's name, after a byte that no class has and the method's place. */
    enum { HEAD = 2 };
    Union *const parts[] = {union_named(verifier, a), union_named(verifier, b)};
    const Union first = parts[0] ? *parts[0] : (Union){&a, 1};
    const Union second = parts[1] ? *parts[1] : (Union){&b, 1};
    if (!spend(verifier, 16 * (uint64_t)(first.count + second.count)))
        return N_OBJECT;
    g_autofree uint32_t *words = g_new(uint32_t, HEAD + first.count + second.count);
    words[0] = UINT32_MAX;
    words[1] = verifier->method->offset;
    uint32_t count = HEAD;
    for (uint32_t i = 0, k = 0; i < first.count || k < second.count; count++) {
        words[count] = MIN(i < first.count ? first.members[i] : UINT32_MAX,
                           k < second.count ? second.members[k] : UINT32_MAX);
        i += i < first.count && first.members[i] == words[count];
        k += k < second.count && second.members[k] == words[count];
    }
    const Slice text = {(const uint8_t *)words, count * (uint32_t)sizeof *words};
    const uint32_t name = name_number(verifier, text);
    Name *const made = &verifier->names[name];
    if (name == N_UNKNOWN)
        return N_OBJECT;
    if (!made->several) {
        const uint32_t *const kept =
            memcpy(arena_alloc(&verifier->arena, text.length), words, text.length);
        *made = (Name){{(const uint8_t *)kept, text.length},
                       ARENA_NEW(&verifier->arena, Union, 1),
                       .was_sought = true};
        *made->several = (Union){kept + HEAD, count - HEAD};
    }
    add_part(verifier, made->several, parts[0]);
    add_part(verifier, made->several, parts[1]);
    return name;
}

bool union_fits(Verifier *verifier, Type given, Type wanted)
{
    Union *const several = union_named(verifier, name_of(given));
    add_use(verifier, several, name_of(wanted));
    for (uint32_t i = 0; i < several->count; i++) {
        if (!type_fits(verifier, object_type(several->members[i], dimensions_of(given)), wanted))
            return false;
    }
    return spend(verifier, several->count);
}

/* Whether `super` is the class or one of its superclasses, as far as those load. */
static bool surely_extends(Verifier *verifier, uint32_t sub, Slice super)
{
    const Surroundings *const around = verifier->surroundings;
    const void *at = type_load(verifier, object_type(sub, 0))->loaded;
    Slice name = verifier->names[sub].text;
    for (uint32_t i = 0; at && i < MOST_SUPERCLASSES && !slice_equal(name, super); i++)
        at = around->superclass(around->user, at, &name);
    return slice_equal(name, super);
}

static bool has_whole_ancestry(Verifier *verifier, uint32_t name)
{
    return surely_extends(verifier, name, verifier->names[N_OBJECT].text);
}

/* 0 if a class that does not load leaves it open. */
static uint32_t nearest_superclass(Verifier *verifier, const Union *several)
{
    const Surroundings *const around = verifier->surroundings;
    const Name first = *type_load(verifier, object_type(several->members[0], 0));
    const void *at = first.loaded;
    Slice name = first.text;
    for (uint32_t i = 1, height = 0; i < several->count;) {
        if (surely_extends(verifier, several->members[i], name))
            i++;
        else if (at && height++ < MOST_SUPERCLASSES)
            at = around->superclass(around->user, at, &name);
        else
            return 0;
        if (!name.data)
            return 0;
    }
    return name_number(verifier, name);
}

/* Whether the pool names a member of it with such a tag. */
static bool is_owner(Verifier *verifier, uint32_t name, Tag tag)
{
    const ClassFile *const cls = verifier->cls;
    for (uint32_t i = 1; i < cls->pool_count; i++) {
        if (pool_tag(cls, i) == tag &&
            type_of_class(verifier, read_u2(pool_payload(cls, i))) == object_type(name, 0))
            return true;
    }
    spend(verifier, cls->pool_count);
    return false;
}

/* A JVM lets any object pass for an interface. */
static bool asks_nothing(Verifier *verifier, uint32_t use)
{
    const Name *const name = type_load(verifier, object_type(use, 0));
    return name->loaded ? name->is_interface : is_owner(verifier, use, TAG_INTERFACE_METHODREF);
}

/* Each member passes for each use. So does a use that is a member, or that lies below all others.
 */
static bool serves_all(Verifier *verifier, const Union *several, uint32_t use)
{
    for (uint32_t i = 0; i < several->count; i++) {
        if (several->members[i] == use)
            return true;
    }
    const bool is_low_class =
        !has_whole_ancestry(verifier, use) &&
        (verifier->names[use].loaded || is_owner(verifier, use, TAG_METHODREF));
    for (uint32_t i = 0; i < several->uses.count; i++) {
        const uint32_t other = several->uses.items[i];
        if (!surely_extends(verifier, use, verifier->names[other].text) &&
            !(is_low_class && has_whole_ancestry(verifier, other)))
            return false;
    }
    return true;
}

static uint32_t choose(Verifier *verifier, Union *several)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < several->uses.count; i++) {
        if (!asks_nothing(verifier, several->uses.items[i]))
            several->uses.items[count++] = several->uses.items[i];
    }
    several->uses.count = count;
    uint32_t choice = count == 0 ? N_OBJECT : nearest_superclass(verifier, several);
    for (uint32_t i = 0; !choice && i < count && spend(verifier, count); i++)
        choice = serves_all(verifier, several, several->uses.items[i]) ? several->uses.items[i] : 0;
    return choice;
}

Type union_settle(Verifier *verifier, Type type, uint32_t pc)
{
    Union *const several = kind_of(type) == T_OBJECT ? union_named(verifier, name_of(type)) : NULL;
    if (!several)
        return type;
    if (!several->choice)
        several->choice = choose(verifier, several);
    if (!several->choice) {
        reject(verifier, pc, "give the jars that it needs with --class-path",
               "cannot tell the common superclass of %s, as a class is missing",
               type_words(verifier, type));
        several->choice = N_OBJECT;
    }
    return object_type(several->choice, dimensions_of(type));
}
