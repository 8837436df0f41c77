#include "present/reports/change.h"

#include "classfile/member.h"
#include "classfile/pool.h"
#include "classfile/problem.h"
#include "present/explain/label.h"
#include "present/java/declaration.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

ChangeKind pair_kind(const DiffPair *pair)
{
    return change_kind_of(pair->entries[OLD] && !pair->stands_in[OLD],
                          pair->entries[NEW] && !pair->stands_in[NEW]);
}

void text_change_mark(Text *text, ChangeKind kind)
{
    static const Style styles[] = {STYLE_ADDED, STYLE_REMOVED, STYLE_NOTE};
    static const char *const marks[] = {"+ ", "- ", "~ "};
    text_styled(text, styles[kind], marks[kind]);
}

Slice pair_class_name(const PairDiff *result)
{
    const ClassFile *const cls = result->files[result->files[OLD] ? OLD : NEW];
    const Slice name = cls ? class_name(cls) : (Slice){NULL, 0};
    return name.data ? name : slice_of(result->pair->name);
}

static void add_class_title(Text *text, const ClassFile *cls, Slice fallback)
{
    const Node *const nesting = class_nesting(cls, class_name(cls));
    const uint16_t flags = nesting ? node_u2(cls, nesting, F_INNER_FLAGS) : cls->access_flags;
    text_modifiers(text, cls, FLAGS_INNER_CLASS,
                   flags & (ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE));
    text_styled(text, STYLE_KEYWORD, class_kind(cls));
    text_char(text, ' ');
    const Node *const module = node_attribute(cls, class_root(cls), F_MODULE);
    const Slice name =
        module ? pool_text(cls, node_u2(cls, module, F_MODULE_NAME)) : class_name(cls);
    TEXT_IN(text, STYLE_HEADING, text_escaped(text, name.data ? name : fallback, ESCAPE_DOTTED));
}

void text_pair_title(Text *text, const PairDiff *result, Side side)
{
    const DiffPair *const pair = result->pair;
    if (result->files[side]) {
        add_class_title(text, result->files[side], slice_of(pair->name));
        return;
    }
    text_styled(text, STYLE_KEYWORD, pair->kind == ENTRY_ARCHIVE ? "archive " : "resource ");
    g_autofree char *path = diff_pair_path(pair, side);
    text_name(text, STYLE_HEADING, slice_of(path));
}

void text_pair_place(Text *text, const PairDiff *result)
{
    const DiffPair *const pair = result->pair;
    if (!result->classes || (!pair->release && !*pair->archive && !result->classes->concealed))
        return;
    const char *separator = "  (";
    text_style(text, STYLE_DIM);
    if (pair->release) {
        text_printf(text, "%sJava %u variant", separator, pair->release);
        separator = ", ";
    }
    if (*pair->archive) {
        Slice archive = slice_of(pair->archive);
        archive.length -= (uint32_t)strlen("!/");
        text_printf(text, "%sin ", separator);
        text_escaped(text, archive, ESCAPE_NAME);
        separator = ", ";
    }
    if (result->classes->concealed)
        text_printf(text, "%snot exported", separator);
    text_char(text, ')');
    text_style(text, STYLE_PLAIN);
}

void text_change_member(Text *text, const ClassDiff *diff, const Change *change, Side side,
                        Names names)
{
    Member member;
    if (!member_read(diff->classes[side], change->members[side], &member))
        return;
    text_member_declaration(text, diff->classes[side], &member, names);
    if (member.node->field == F_METHOD_INFO && (member.flags & ACC_BRIDGE))
        text_styled(text, STYLE_DIM, "  (bridge)");
}

/* All of them, as words: the synthetic and varargs bits have no keyword. */
static void add_flags(Text *text, const ClassFile *cls, const Node *node)
{
    const size_t start = text->out->len;
    for (uint32_t bit = 1; bit <= node->value; bit <<= 1) {
        const Flag *const flag = flag_find(cls, node_field(node)->flag_set, (uint16_t)bit);
        if (!(node->value & bit) || (flag && strcmp(flag->name, "ACC_SUPER") == 0))
            continue;
        text_add(text, text->out->len > start ? " " : "");
        const size_t prefix = flag && g_str_has_prefix(flag->name, "ACC_") ? strlen("ACC_") : 0;
        g_autofree char *word =
            flag ? g_ascii_strdown(flag->name + prefix, -1) : g_strdup_printf("0x%04X", bit);
        text_styled(text, STYLE_KEYWORD, flag && flag->keyword ? flag->keyword : word);
    }
    if (text->out->len == start)
        text_styled(text, STYLE_DIM, "none");
}

static void add_entry(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    const uint16_t index = node_pool_index(node);
    const Slice name = pool_text(cls, index);
    if (index == 0)
        text_styled(text, STYLE_DIM, "none");
    else if (name.data && node_syntax(node) == SYNTAX_FIELD_DESCRIPTOR)
        text_type(text, name, names);
    else if (name.data &&
             pool_is(cls, index, TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_PACKAGE) | TAG_BIT(TAG_MODULE)))
        text_class(text, name, NAMES_QUALIFIED);
    else if (pool_tag(cls, index) == TAG_UTF8)
        text_name(text, STYLE_PLAIN, name);
    else
        text_constant(text, cls, index, NOTATION_BRIEF);
}

/* Whether a part of a structure would only clutter its description. */
static bool is_silent(const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    return meaning == MEANS_COUNT || meaning == MEANS_LENGTH || node->field == F_ATTRIBUTE_NAME ||
           (meaning == MEANS_INDEX || meaning == MEANS_FLAGS ? node->value == 0
                                                             : node->length == 0);
}

static const char *word_before(FieldId field)
{
    switch (field) {
    case F_EXPORTS_TO:
    case F_OPENS_TO:
        return "to ";
    case F_PROVIDERS:
        return "with ";
    case F_REQUIRES_VERSION:
        return "version ";
    default:
        return "";
    }
}

static void add_parts(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    const char *const separator = node_field(node)->shape == SHAPE_TABLE ? ", " : " ";
    bool first = true;
    NODE_FOR_EACH (part, cls, node) {
        if (is_silent(part))
            continue;
        text_add(text, first ? "" : separator);
        text_add(text, word_before(part->field));
        text_change_node(text, cls, part, names);
        first = false;
    }
}

static void add_annotation(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    text_annotation(text, cls, node, names);
    if (node->field == F_TYPE_ANNOTATION) {
        for (uint32_t i = 0; i < 3; i++) {
            const Node *const part = node_nth(cls, node, i);
            if (!part || is_silent(part) || (part->field == F_TYPE_PATH && part->length == 1))
                continue;
            text_add(text, i == 0 ? " on " : ", ");
            label_meaning(text, cls, part);
        }
    }
    const Node *const parameter = node_ancestor(node, F_ANNOTATED_PARAMETER);
    if (parameter)
        text_printf(text, " on parameter %u", node_position(parameter));
    const Node *const owner = (parameter ? parameter : node)->parent->parent;
    if (slice_has_prefix(node_field(owner)->name, "RuntimeInvisible"))
        text_styled(text, STYLE_DIM, " (class retention)");
}

/* "List<T> items", then its annotations. */
static void add_component(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    text_component(text, cls, node, names);
    NODE_FOR_EACH (attribute, cls, node_child(cls, node, F_ATTRIBUTES)) {
        if (attribute->field == F_SIGNATURE)
            continue;
        text_char(text, ' ');
        add_parts(text, cls, attribute, names);
    }
}

void text_change_node(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    const Field *const field = node_field(node);
    if (field->meaning == MEANS_INDEX)
        add_entry(text, cls, node, names);
    else if (field->meaning == MEANS_FLAGS)
        add_flags(text, cls, node);
    else if (node->field == F_ANNOTATION || node->field == F_TYPE_ANNOTATION)
        add_annotation(text, cls, node, names);
    else if (field->member_count > 0 && field->members[0] == F_VALUE_TAG)
        text_element_value(text, cls, node, names);
    else if (node->field == F_COMPONENT)
        add_component(text, cls, node, names);
    else if (node->field == F_INFO)
        text_count(text, node->length, "byte", "bytes");
    else if (node_is_leaf(node))
        label_meaning(text, cls, node);
    else
        add_parts(text, cls, node, names);
}

static void add_attribute(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    label_name(text, cls, node);
    text_add(text, node->count > 2 ? " " : "");
    add_parts(text, cls, node, names);
}

/* "private static Entry in a.Map". */
static void add_nesting(Text *text, const ClassFile *cls, const Node *row)
{
    const Slice name = node_utf8(cls, row, F_INNER_NAME);
    const Slice outer = node_class_name(cls, row, F_OUTER_INFO);
    text_modifiers(text, cls, FLAGS_INNER_CLASS, node_u2(cls, row, F_INNER_FLAGS));
    text_name(text, STYLE_TYPE, name.data ? name : slice_of("anonymous"));
    text_add(text, outer.data ? " in " : " in a block");
    if (outer.data)
        text_class(text, outer, NAMES_QUALIFIED);
}

static void add_class_signature(Text *text, const ClassFile *cls, const Node *attribute,
                                Names names)
{
    Signature signature;
    if (!signature_split(member_signature(cls, class_root(cls)), SYNTAX_CLASS_SIGNATURE,
                         &signature)) {
        add_parts(text, cls, attribute, names);
        return;
    }
    text_type_parameters(text, signature.type_parameters, names);
    text_styled(text, STYLE_KEYWORD,
                signature.type_parameters.length > 0 ? " extends " : "extends ");
    Slice superclass;
    if (signature_next_type(&signature.types, &superclass))
        text_type(text, superclass, names);
    text_styled(text, STYLE_KEYWORD, signature.types.length > 0 ? " implements " : "");
    text_types(text, signature.types, ", ", names);
}

void text_change_value(Text *text, const ClassDiff *diff, const Change *change, Side side,
                       Names names)
{
    const ClassFile *const cls = diff->classes[side];
    const Node *const node = change->nodes[side];
    if (change->values[side]) {
        text_untrusted(text, change->values[side]);
        return;
    }
    switch (change->aspect) {
    case ASPECT_CLASS:
        add_class_title(text, cls, slice_of("?"));
        break;
    case ASPECT_SIGNATURE:
    case ASPECT_FIELD:
    case ASPECT_METHOD:
        if (change->members[side])
            text_change_member(text, diff, change, side, names);
        else
            add_class_signature(text, cls, node, names);
        break;
    case ASPECT_DAMAGE:
        label_place(text, cls, node);
        text_printf(text, " at 0x%04X: %s", node->offset, node_problem(cls, node)->message);
        break;
    case ASPECT_VERSION:
        text_version(text, cls->major, cls->minor);
        break;
    case ASPECT_NESTING:
        add_nesting(text, cls, node);
        break;
    case ASPECT_MODULE:
        text_add(text, node->field == F_MODULE_VERSION ? "version " : "");
        text_add(text, node->field == F_MODULE_FLAGS ? "flags " : "");
        text_change_node(text, cls, node, names);
        break;
    case ASPECT_ATTRIBUTE:
        add_attribute(text, cls, node, names);
        break;
    default:
        text_change_node(text, cls, node, names);
    }
}

void text_change_label(Text *text, const Change *change)
{
    const Aspect aspect = change->aspect;
    if (aspect == ASPECT_FIELD || aspect == ASPECT_METHOD || aspect == ASPECT_CLASS ||
        (aspect >= ASPECT_ANNOTATION && aspect <= ASPECT_TYPE_ANNOTATION))
        return;
    text_styled(text, STYLE_DIM, aspect_name(aspect));
    text_char(text, ' ');
}

static const Style IMPACT_STYLES[] = {STYLE_DIM, STYLE_NOTE, STYLE_PROBLEM};

void text_impact_mark(Text *text, Impact impact)
{
    static const char *const marks[] = {"", "* ", "! "};
    text_styled(text, IMPACT_STYLES[impact], marks[impact]);
}

void text_verdict(Text *text, const Verdict *verdict)
{
    static const char *const words[] = {"compatible", "links", "breaking, "};
    text_impact_mark(text, verdict->impact);
    text_style(text, IMPACT_STYLES[verdict->impact]);
    text_add(text, words[verdict->impact]);
    text_add(text, verdict->impact == IMPACT_BREAKING ? verdict->error : "");
    text_add(text, ": ");
    text_style(text, STYLE_PLAIN);
    text_untrusted(text, verdict->reason);
}
