#include "query/reference/example.h"

#include "classfile/member.h"
#include "classfile/skim.h"
#include "input/open_class.h"

static void add_flags(GArray *terms, const ClassFile *cls, const Node *node)
{
    for (uint32_t bit = 1; bit <= UINT16_MAX; bit <<= 1) {
        const Flag *const flag = flag_find(cls, node_field(node)->flag_set, (uint16_t)bit);
        if (flag && (node->value & bit)) {
            const Term term = term_of_flag(flag);
            g_array_append_val(terms, term);
        }
    }
}

/* The text that a node holds or points at, where that may be a descriptor or a signature. */
static Slice type_at(const ClassFile *cls, const Node *node)
{
    Member member;
    if (member_read(cls, node, &member))
        return member.descriptor;
    if (node->field == F_POOL_UTF8 || node->field == F_UTF8_BYTES)
        return pool_utf8(cls, (uint32_t)node_ancestor(node, F_POOL_UTF8)->value);
    const bool has_grammar =
        node->field == F_ANY_DESCRIPTOR || node_syntax(node) > SYNTAX_CLASS_NAME;
    return pool_utf8(cls, has_grammar ? node_pool_index(node) : 0);
}

static bool term_at(const ClassFile *cls, const Node *node, Term *term)
{
    const Node *const whole = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    const Choice *const choice =
        node_field(node)->meaning == MEANS_CHOICE ? field_choice(node->field, node->value) : NULL;
    Instruction instruction;
    if (choice)
        *term = term_of_choice(node->field, choice);
    else if (whole && instruction_of_node(cls, whole, &instruction))
        *term = term_of_opcode(instruction.opcode, instruction.wide);
    else if (whole || node->field == F_DAMAGE)
        return false;
    else if (node->field == F_TAG || node->field == F_ATTRIBUTE_NAME)
        *term = term_of_field(node->parent->field);
    else if (!term_of_type(type_at(cls, node), term, NULL))
        *term = term_of_field(node->field);
    return true;
}

GArray *terms_at(const ClassFile *cls, const Node *node)
{
    GArray *const terms = terms_new();
    Term term;
    if (node_field(node)->meaning == MEANS_FLAGS)
        add_flags(terms, cls, node);
    if (terms->len == 0 && term_at(cls, node, &term))
        g_array_append_val(terms, term);
    return terms;
}

typedef struct {
    const Term *term;
    FieldId whole; /* what the term is, or is a part of */
    Example found;
} Hunt;

/* Most classes are searched in vain, so this makes no nodes. */
static Example find_opcode(const Term *term, const ClassFile *cls, uint32_t from)
{
    const int first_byte = term->is_wide ? OP_WIDE : term->number;
    SkimList methods = skim_class(cls).methods, attributes;
    for (SkimMember method; skim_next_member(cls, &methods, &method);) {
        const Slice body = skim_attribute(cls, method.attributes, F_CODE);
        Code code;
        if (!body.data || !skim_code(cls, body, &code, &attributes) ||
            !memchr(code.bytes.data, first_byte, code.bytes.length))
            continue;
        Instruction at;
        for (uint32_t pc = 0; pc < code.bytes.length; pc += at.length) {
            if (instruction_decode(code.bytes, pc, &at) == INSTRUCTION_OK &&
                *at.bytes == first_byte && (!term->is_wide || (int32_t)at.opcode == term->number) &&
                skim_offset(cls, at.bytes) >= from)
                return (Example){
                    NULL, skim_offset(cls, at.bytes),
                    node_ancestor_meaning(node_at_offset(cls, skim_offset(cls, at.bytes)),
                                          MEANS_INSTRUCTION)
                        ->field};
        }
    }
    return (Example){0};
}

static bool has_flag(const Term *term, const ClassFile *cls, const Node *node)
{
    const Flag *const flag =
        node_field(node)->meaning == MEANS_FLAGS && (node->value & term->number)
            ? flag_find(cls, node_field(node)->flag_set, (uint16_t)term->number)
            : NULL;
    return flag && g_str_equal(flag->name, term->name);
}

static bool is_example(const Term *term, const ClassFile *cls, const Node *node)
{
    if (term->kind == TERM_FLAG)
        return has_flag(term, cls, node);
    if (term->kind == TERM_TYPE)
        return node->field == F_POOL_UTF8 &&
               slice_is(pool_utf8(cls, (uint32_t)node->value), term->name);
    if (term->kind == TERM_CHOICE)
        return node->field == term->field &&
               field_choice(term->field, node->value) == field_choice(term->field, term->number);
    /* A union is never a node itself, but one of its choices is. */
    const Field *const field = &FIELDS[term->field];
    for (const Choice *choice = field->choices; choice && choice->name; choice++) {
        if (field->shape != SHAPE_NUMBER && choice->field == node->field)
            return true;
    }
    return node->field == term->field ||
           (field->shape == SHAPE_ATTRIBUTE && node_field(node)->places);
}

/* Rules most classes out by their pools. */
static bool may_have(const Term *term, const ClassFile *cls)
{
    if (term->kind == TERM_TYPE || term->kind == TERM_ATTRIBUTE)
        return pool_find_utf8(cls, slice_of(term->name)) != 0;
    for (uint32_t index = 1; term->kind == TERM_TAG && index < cls->pool_readable; index++) {
        if ((int32_t)pool_tag(cls, index) == term->number)
            return true;
    }
    return term->kind != TERM_TAG;
}

static bool is_worth_opening(const Hunt *hunt, const Node *node)
{
    const Meaning around = FIELDS[hunt->whole].meaning;
    if (node->field == F_POOL)
        return around == MEANS_ENTRY || hunt->term->kind == TERM_TYPE;
    return node->field != F_CODE_ARRAY || around == MEANS_INSTRUCTION;
}

/* The first at or after the offset `from`. Its field is F_NONE if there is none. */
static Example find_in(const Hunt *hunt, const ClassFile *cls, uint32_t from)
{
    if (hunt->term->kind == TERM_OPCODE)
        return find_opcode(hunt->term, cls, from);
    const Node *node = may_have(hunt->term, cls) ? class_root(cls) : NULL;
    while (node && (node->offset < from || !is_example(hunt->term, cls, node))) {
        if (is_worth_opening(hunt, node)) {
            node = node_next(cls, node, NULL);
            continue;
        }
        while (node->parent && node_position(node) + 1 == node->parent->count)
            node = node->parent;
        node = node->parent ? node + 1 : NULL;
    }
    return node ? (Example){NULL, node->offset, node->field} : (Example){0};
}

static void visit(const ScanClass *item, void *hunt)
{
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    *(Example *)item->result = find_in(hunt, cls, 0);
}

static bool deliver(const ScanResult *scanned, void *data)
{
    Hunt *const hunt = data;
    if (scanned->error || ((const Example *)scanned->result)->field == F_NONE)
        return true;
    hunt->found = *(const Example *)scanned->result;
    hunt->found.entry = scanned->entry;
    return false;
}

bool example_find(Inputs *inputs, const Term *term, Example near, Progress *progress,
                  Example *found)
{
    const FieldId whole = term->field ? field_whole(term->field) : F_NONE;
    Hunt hunt = {term, whole ? whole : term->field};
    g_auto(OpenClass) open = {0};
    if (near.entry && open_class(near.entry, &open)) {
        *found = find_in(&hunt, open.cls, near.offset + 1);
        if (found->field == F_NONE)
            *found = find_in(&hunt, open.cls, 0);
        found->entry = near.entry;
        if (found->field != F_NONE)
            return true;
    }
    const bool is_done = scan_inputs(
        inputs, &(Scan){visit, deliver, sizeof(Example), .user = &hunt, .progress = progress});
    *found = hunt.found;
    return is_done || found->entry;
}

const Node *example_node(const ClassFile *cls, Example example)
{
    const Node *const leaf = node_at_offset(cls, example.offset);
    const Node *const node = node_ancestor(leaf, example.field);
    return node ? node : leaf;
}
