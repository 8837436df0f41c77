/* The fields and methods that code names. */
#include "base/suggest.h"
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/assemble/parser.h"
#include "edit/pass.h"
#include "program/ancestry.h"
#include "program/resolve.h"
#include "query/typed_name.h"

enum { MOST_LISTED = 6 };

/* Where the member's own name starts in a bare word; 0 if no class comes before it. */
static uint32_t name_start(Slice word)
{
    uint32_t start = word.length;
    while (start > 0 && word.data[start - 1] != '.' && word.data[start - 1] != '#')
        start--;
    return start > 0 ? start : word.length - slice_tail(word, '/').length;
}

bool read_member_name(Parser *parser, Among among, Reference *member)
{
    static const char WHAT[] = "a member, such as java/lang/Math.abs:(I)I";
    Slice word = peek_name(parser);
    const char *const at = parser->at;
    const uint32_t start = *at == '#' ? 0 : name_start(word);
    word.length = start > 0 ? start - 1 : word.length;
    const Slice first = read_text(parser, word, WHAT);
    member->owner = (Slice){NULL, 0};
    member->name = first;
    if (!first.data || (start == 0 && *parser->at != '.'))
        return first.data != NULL;
    parser->at++;
    member->name = read_text(parser, slice_of_chars(parser->at, strcspn(parser->at, ENDS_NAME)),
                             "the member's name");
    member->owner = member->name.data ? class_meant(parser, at, first, among) : member->name;
    return member->owner.data != NULL;
}

bool check_member_name(Parser *parser, const char *at, const Reference *member)
{
    const bool is_method = member->tag != TAG_FIELDREF;
    g_autofree char *name = slice_dup(member->name);
    g_autoptr(GError) error = NULL;
    return (is_method &&
            (slice_is(member->name, "<init>") || slice_is(member->name, "<clinit>"))) ||
           pass_check_name(slice_of(name), is_method, &error) ||
           mistake(parser, at, "%s", error->message);
}

bool read_descriptor(Parser *parser, bool is_field, Slice *descriptor)
{
    *descriptor = (Slice){NULL, 0};
    const bool has_colon = take_char(parser, ':');
    if (has_colon && is_field && peek(parser) == '(')
        return mistake(parser, parser->at, "expected a field's type, found a method's descriptor");
    /* Other assemblers put a blank before a field's type. */
    if (!has_colon && is_field && parser->depth == 0 && !at_line_end(parser))
        return (*descriptor = read_type(parser)).data != NULL;
    if (!has_colon && (is_field || peek(parser) != '('))
        return true;
    /* Java's list of parameters ends the word, if it does not hold a blank or a comma. */
    const Slice word = peek_word(parser);
    if (!has_colon && (!memchr(word.data, ')', word.length) || slice_has_suffix(word, ")")))
        return true;
    *descriptor = is_field ? read_type(parser) : read_method_descriptor(parser);
    return descriptor->data != NULL;
}

/* The members of one name that may be meant. */
typedef struct {
    const Reference *member;
    const TypedName *typed; /* or NULL */
    GArray *fitting;        /* their descriptors, as Slice; of overrides only the lowest */
    GString *all;           /* the names and descriptors of the first few, fitting or not */
    uint32_t count;
} Search;

static Slice parameters_of(Slice descriptor)
{
    return (Slice){descriptor.data, descriptor.length - slice_tail(descriptor, ')').length};
}

static void offer(Search *search, Slice descriptor, int32_t flags)
{
    if (search->member->tag != TAG_FIELDREF && flags >= 0 && (flags & ACC_BRIDGE))
        return;
    for (guint i = 0; i < search->fitting->len; i++) {
        if (slice_equal(parameters_of(g_array_index(search->fitting, Slice, i)),
                        parameters_of(descriptor)))
            return;
    }
    if (search->count++ < MOST_LISTED)
        g_string_append_printf(search->all, "%s%.*s:%.*s", search->count > 1 ? ", " : "",
                               SLICE_ARGS(search->member->name), SLICE_ARGS(descriptor));
    else if (search->count == MOST_LISTED + 1)
        g_string_append(search->all, ", …");
    if (!search->typed || typed_name_fits(search->typed, descriptor))
        g_array_append_val(search->fitting, descriptor);
}

/* While the headings are read, only the class's own methods count. */
static void search_class(const Parser *parser, Search *search, Slice owner, const Summary *summary)
{
    const bool is_method = search->member->tag != TAG_FIELDREF;
    const Reference method = {.owner = owner, search->member->name};
    for (const Heading *heading =
             is_method && parser->draft ? script_find_named(parser->script, &method) : NULL;
         heading; heading = heading->overload)
        offer(search, heading->descriptor, heading->flags);
    for (const SummaryMember *one =
             summary ? summary_member(summary, is_method, method.name, (Slice){NULL, 0}) : NULL;
         one; one = summary_next_overload(one))
        offer(search, member_descriptor(one), one->flags);
}

static char *hint_for(const Parser *parser, const char *name, bool is_method,
                      const Ancestry *ancestry, uint32_t count)
{
    NameHints *const hints = name_hints_new(name);
    for (uint32_t i = 0; i < count; i++) {
        const Summary *const summary = ancestry->items[i].summary;
        for (const Heading *heading =
                 parser->script && is_method
                     ? g_hash_table_lookup(parser->script->classes, &ancestry->items[i].name)
                     : NULL;
             heading; heading = heading->next)
            name_hints_offer(hints, heading->name);
        for (uint32_t k = 0; summary && k < summary->member_count; k++) {
            if (summary->members[k].is_method == is_method)
                name_hints_offer(hints, member_name(&summary->members[k]));
        }
    }
    return name_hints_finish(hints);
}

/* Gives the descriptor, if exactly one member fits. With `is_wrong`, it only says what there is. */
static Slice search_member(Parser *parser, const char *at, const Reference *member,
                           const TypedName *typed, bool is_declared, bool is_wrong)
{
    const Summary *const owner = summary_named(parser, member->owner);
    g_autoptr(GArray) fitting = g_array_new(FALSE, FALSE, sizeof(Slice));
    g_autoptr(GString) all = g_string_new(NULL);
    g_autofree char *name = slice_dup(member->name);
    Search search = {member, typed, fitting, all};
    g_auto(Ancestry) ancestry = owner ? ancestry_of(parser->loader, owner) : (Ancestry){0};
    const uint32_t count = is_declared || *name == '<' ? MIN(ancestry.count, 1) : ancestry.count;
    for (uint32_t i = 0; i < count; i++)
        search_class(parser, &search, ancestry.items[i].name, ancestry.items[i].summary);
    if (fitting->len == 1 && !is_wrong)
        return g_array_index(fitting, Slice, 0);
    g_autofree char *hint = hint_for(parser, name, member->tag != TAG_FIELDREF, &ancestry, count);
    const char *const kind = member->tag == TAG_FIELDREF ? "field" : "method";
    g_autofree char *dotted = name_dotted(member->owner);
    if (!owner)
        mistake(parser, at, "%s is not on the class path, so give the %s's descriptor", dotted,
                kind);
    else if (search.count == 0)
        mistake(parser, at, "%s has no %s %s%s", dotted, kind, name,
                *hint || !is_declared ? hint
                                      : "; a new one needs its result and parameters, as in "
                                        ".method int Calc.twice(int n)");
    else if (fitting->len > 1 && !is_wrong)
        mistake(parser, at, "which %s is meant? Give its parameters or descriptor; there are %s",
                name, all->str);
    else
        mistake(parser, at, "%s has no %s of those types; it has %s", dotted, name, all->str);
    return (Slice){NULL, 0};
}

bool complete_member(Parser *parser, const char *at, bool is_declared, Reference *member)
{
    g_auto(TypedName) typed = {0};
    const bool has_list = member->tag != TAG_FIELDREF && peek(parser) == '(';
    const size_t length = has_list ? strcspn(parser->at, ")\n") : 0;
    g_autofree char *call = g_strdup_printf("m%.*s)", (int)length, parser->at);
    if (has_list && (parser->at[length] != ')' || !typed_name_read_member(&typed, call)))
        return expected(parser, "parameters such as (String, int), or a descriptor such as (II)I");
    parser->at += length + has_list;
    member->descriptor =
        search_member(parser, at, member, has_list ? &typed : NULL, is_declared, false);
    return member->descriptor.data != NULL;
}

static Opcode fitting_opcode(Opcode opcode, bool is_static, bool in_interface, Slice name)
{
    if (opcode <= OP_PUTFIELD)
        return OP_GETSTATIC + (opcode - OP_GETSTATIC) % 2 + (is_static ? 0 : 2);
    if (is_static)
        return OP_INVOKESTATIC;
    if (opcode == OP_INVOKESPECIAL || slice_has_prefix(name, "<"))
        return OP_INVOKESPECIAL;
    return in_interface ? OP_INVOKEINTERFACE : OP_INVOKEVIRTUAL;
}

static bool check_member(Parser *parser, const char *at, Opcode opcode, const Summary *owner,
                         const Reference *member)
{
    const Heading *const heading =
        member->tag == TAG_FIELDREF ? NULL : script_find(parser->script, member);
    const Resolution found =
        resolve_reference(parser->loader, draft_summary(parser->draft), member);
    const int32_t flags = heading && heading->flags >= 0 ? heading->flags
                          : found.member                 ? found.member->flags
                          : heading                      ? 0
                                                         : -1;
    const bool may_come =
        parser->demand != DEMAND_ALL && loader_is_input(parser->loader, owner->entry);
    if (flags < 0 && found.status == RESOLVE_NO_MEMBER && !may_come) {
        /* The script may give it to a superclass. */
        g_auto(Ancestry) ancestry = ancestry_of(parser->loader, owner);
        Reference inherited = *member;
        for (uint32_t i = 1; i < ancestry.count; i++) {
            inherited.owner = ancestry.items[i].name;
            if (script_find(parser->script, &inherited))
                return true;
        }
        return search_member(parser, at, member, NULL, false, true).data != NULL;
    }
    const Opcode fitting =
        fitting_opcode(opcode, flags & ACC_STATIC, summary_is_interface(owner), member->name);
    return flags < 0 || may_come || fitting == opcode ||
           mistake(parser, at, "%.*s %s; write %s", SLICE_ARGS(member->name),
                   fitting == OP_INVOKESPECIAL     ? "is a constructor"
                   : flags & ACC_STATIC            ? "is static"
                   : fitting == OP_INVOKEINTERFACE ? "belongs to an interface"
                   : opcode == OP_INVOKEINTERFACE  ? "belongs to a class"
                                                   : "is not static",
                   OPCODES[fitting].mnemonic);
}

static bool take_interface(Parser *parser)
{
    const char *const start = parser->at;
    const bool is_keyword = take_keyword(parser, "interface") && !strchr(":(,}\n", peek(parser));
    parser->at = is_keyword ? parser->at : start;
    return is_keyword;
}

uint16_t read_member(Parser *parser, Opcode opcode, Reference *member)
{
    const bool is_field = opcode <= OP_PUTFIELD;
    const bool says_interface = !is_field && take_interface(parser);
    *member = (Reference){is_field                                         ? TAG_FIELDREF
                          : says_interface || opcode == OP_INVOKEINTERFACE ? TAG_INTERFACE_METHODREF
                                                                           : TAG_METHODREF};
    peek(parser);
    const char *const at = parser->at;
    if (!read_member_name(parser, AMONG_ALL, member))
        return 0;
    const bool is_literal = parser->at[-1] == '"' && !slice_has_prefix(member->name, "<");
    member->owner = member->owner.data ? member->owner : class_name(parser->draft->cls);
    if (!read_descriptor(parser, is_field, &member->descriptor))
        return 0;
    const bool is_whole = member->descriptor.data != NULL;
    if (!is_whole && !complete_member(parser, at, false, member))
        return 0;
    /* What the class names already, in the same words, is no mistake of this text's. */
    const uint16_t known = is_whole ? draft_find_reference(parser->draft, member) : 0;
    if (known && known < parser->draft->cls->pool_count)
        return known;
    if (!check_member_name(parser, at, member))
        return 0;
    const Summary *const owner = summary_named(parser, member->owner);
    if (owner && summary_is_interface(owner) && opcode != OP_INVOKEVIRTUAL && !is_field)
        member->tag = TAG_INTERFACE_METHODREF;
    if (owner && !is_literal && parser->demand != DEMAND_NOTHING &&
        !check_member(parser, at, opcode, owner, member))
        return 0;
    return draft_reference(parser->draft, member);
}
