#include "classfile/problem.h"

#include "classfile/cache.h"
#include "classfile/link.h"
#include "classfile/mutf8.h"
#include "classfile/pool.h"
#include "classfile/skim.h"
#include "classfile/version.h"

#include <inttypes.h>

enum { CODE_LIMIT = 65535, CODE_ARRAY_POSITION = 5 };

static bool is_newer_than_class(const ClassFile *cls, const Node *node)
{
    return node_field(node)->since > MAX(version_release(cls->major, cls->minor), 1);
}

static bool is_stepped_over(const ClassFile *cls, const Node *attribute)
{
    /* No JVM gets past an attribute that the end of the file cuts short. */
    if (!skim_attribute_size(slice_after((Slice){cls->data, cls->size}, attribute->offset)))
        return false;
    switch (attribute->field) {
    case F_INVISIBLE_ANNOTATIONS:
    case F_INVISIBLE_PARAMETER_ANNOTATIONS:
    case F_INVISIBLE_TYPE_ANNOTATIONS:
        return true;
    case F_CONSTANT_VALUE:
        return !(read_u2(cls->data + attribute->parent->parent->offset) & ACC_STATIC);
    default:
        return is_newer_than_class(cls, attribute);
    }
}

/* Whether `node` is content of an attribute that a JVM steps over in this class. */
static bool is_ignored(const ClassFile *cls, const Node *node)
{
    /* No JVM reads a signature's text as it loads a class; compilers do, in any version. */
    if (node->field == F_SIGNATURE_INDEX && pool_tag(cls, node_pool_index(node)) == TAG_UTF8)
        return false;
    if (node->field == F_ATTRIBUTE_LENGTH)
        node = node->parent->parent;
    for (; node; node = node->parent) {
        if (node_field(node)->places && is_stepped_over(cls, node))
            return true;
    }
    return false;
}

static void set_problem(const ClassFile *cls, const Node *node, const char *message, bool is_note)
{
    const size_t size = strlen(message) + 1;
    Problem *const problem = arena_alloc(&cls->cache->arena, sizeof *problem + size);
    *problem = (Problem){memcpy(problem + 1, message, size), is_note};
    node_writable(node)->problem = problem;
    node_writable(node)->checked = true;
    cls->cache->has_problems = true;
}

void problem_report_list(const ClassFile *cls, const Node *node, const char *format, va_list list)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_vprintf(message, format, list);
    const bool ignored = is_ignored(cls, node);
    if (ignored)
        g_string_append(message, " (a JVM ignores this attribute here)");
    set_problem(cls, node, message->str, ignored);
}

void problem_report(const ClassFile *cls, const Node *node, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    problem_report_list(cls, node, format, list);
    va_end(list);
}

static void check_major(const ClassFile *cls, const Node *node)
{
    if (cls->major < VERSION_OLDEST)
        problem_report(cls, node, "expected version %d or later, found %u", VERSION_OLDEST,
                       cls->major);
    else if (cls->major > VERSION_NEWEST)
        set_problem(cls, node, "newer than classview knows; read by the latest known rules", true);
}

static void check_entry(const ClassFile *cls, const Node *node)
{
    const uint32_t index = (uint32_t)node->value;
    if (index + 1 == cls->pool_count && pool_is(cls, index, TAGS_TWO_SLOTS))
        problem_report(cls, node, "expected two slots for #%u, found it last in the pool", index);
    else if (is_newer_than_class(cls, node) && cls->major >= VERSION_OLDEST)
        problem_report(cls, node,
                       "expected a kind of entry that version %u has, found one of Java %u",
                       cls->major, node_field(node)->since);
}

static void check_text(const ClassFile *cls, const Node *node)
{
    const Slice text = node_bytes(cls, node);
    const uint32_t position = mutf8_validate(text);
    if (position < text.length)
        problem_report(cls, node, "expected modified UTF-8, found the byte 0x%02X at 0x%04X",
                       text.data[position], node->offset + position);
}

static void check_pc(const ClassFile *cls, const Node *node)
{
    const Field *const field = node_field(node);
    const Node *const code = node_nth(cls, node_ancestor(node, F_CODE), CODE_ARRAY_POSITION);
    int64_t pc = 0;
    if (!code || field->optional || !link_pc(node, &pc))
        return;
    const int64_t length = code[-1].value;
    const bool may_be_end = field->meaning == MEANS_END_PC || field->meaning == MEANS_PC_LENGTH;
    const bool is_debug = field->meaning == MEANS_DEBUG_PC || field->meaning == MEANS_PC_LENGTH;
    if (pc < 0 || pc > length || (pc == length && !may_be_end))
        problem_report(cls, node, "expected a pc within the %u bytes of code, found %" PRId64,
                       (uint32_t)length, pc);
    else if (!is_debug && pc < code->length &&
             !quick_check_starts_instruction(cls, code, (uint32_t)pc) &&
             !link_instruction(cls, node, pc))
        problem_report(cls, node, "expected the start of an instruction, found pc %u inside one",
                       (uint32_t)pc);
    else if (node->field == F_HANDLER_END && pc <= node[-1].value)
        problem_report(cls, node, "expected an end after the start at %u, found %u",
                       (uint32_t)node[-1].value, (uint32_t)pc);
}

static void check_number(const ClassFile *cls, const Node *node)
{
    const uint32_t value = (uint32_t)node->value;
    if (node->field == F_MAGIC && value != CLASS_MAGIC)
        problem_report(cls, node, "expected CAFEBABE, found %08X", value);
    else if (node->field == F_POOL_COUNT && value == 0)
        problem_report(cls, node, "expected a count of at least 1, found 0");
    else if (node->field == F_CODE_LENGTH && (value == 0 || value > CODE_LIMIT))
        problem_report(cls, node, "expected 1 to %d bytes of code, found %u", CODE_LIMIT, value);
    else if (node->field == F_MINOR_VERSION && cls->major >= JAVA_12 && value != 0 &&
             value != VERSION_PREVIEW_MINOR)
        problem_report(cls, node, "expected 0, or 65535 for preview, found %u", value);
}

static void check(const ClassFile *cls, const Node *node)
{
    const uint32_t value = (uint32_t)node->value;
    switch (node_field(node)->meaning) {
    case MEANS_INDEX:
        index_check(cls, node);
        break;
    case MEANS_MAGIC:
    case MEANS_MINOR:
    case MEANS_COUNT:
    case MEANS_LENGTH:
        check_number(cls, node);
        break;
    case MEANS_MAJOR:
        check_major(cls, node);
        break;
    case MEANS_ENTRY:
        check_entry(cls, node);
        break;
    case MEANS_TEXT:
        if (node->field == F_UTF8_BYTES)
            check_text(cls, node);
        break;
    case MEANS_BOOTSTRAP:
        if (!link_bootstrap_method(cls, value) && !cls->cache->layout_damage)
            problem_report(cls, node, "expected bootstrap method %u, found no such entry", value);
        break;
    case MEANS_CHOICE:
        if (!field_choice(node->field, value))
            problem_report(cls, node, "expected a defined %s, found %u", field_name(node->field),
                           value);
        break;
    case MEANS_PC:
    case MEANS_END_PC:
    case MEANS_DEBUG_PC:
    case MEANS_PC_LENGTH:
    case MEANS_BRANCH:
    case MEANS_FRAME:
        check_pc(cls, node);
        break;
    default:
        break;
    }
}

const Problem *node_problem(const ClassFile *cls, const Node *node)
{
    const Node *const cause = cls->cache->layout_damage;
    if (G_UNLIKELY(cause && cause->field == F_POOL_COUNT && node->offset > cause->offset))
        return NULL;
    if (!node->checked) {
        check(cls, node);
        node_writable(node)->checked = true;
    }
    return node->problem;
}

static void check_children(const ClassFile *cls, const Node *node)
{
    NODE_FOR_EACH (child, cls, node) {
        /* The grammar of a Signature depends on its owner. */
        if ((node->field == F_SIGNATURE || !quick_check_value(cls, child->field, child->value)) &&
            !child->checked) {
            check(cls, child);
            node_writable(child)->checked = true;
        }
        if (child->pending ? !quick_check_parts(cls, child) : child->count > 0)
            check_children(cls, child);
    }
}

const Node *class_next_problem(const ClassFile *cls, const Node *after)
{
    if (!cls->cache->all_checked)
        check_children(cls, class_root(cls));
    cls->cache->all_checked = true;
    if (!cls->cache->has_problems)
        return NULL;
    const Node *node = after ? after : class_root(cls);
    do
        node = node_next(cls, node, NULL);
    while (node && !node_problem(cls, node));
    return node;
}

const Node *class_damage(const ClassFile *cls)
{
    const Node *node = NULL;
    do
        node = class_next_problem(cls, node);
    while (node && node->problem->is_note);
    return node;
}

const Node *class_layout_damage(const ClassFile *cls)
{
    /* Nearly every class is sound, and that shows without making nodes. */
    const Skim skim = skim_class(cls);
    if (skim.whole && skim.trailing == 0 && read_u4(cls->data) == CLASS_MAGIC)
        return NULL;
    const Node *const first = &class_root(cls)->children[0];
    return node_problem(cls, first) ? first : cls->cache->layout_damage;
}

char *class_layout_damage_text(const ClassFile *cls)
{
    const Node *const damage = class_layout_damage(cls);
    return damage ? g_strdup_printf("damaged at 0x%04X: %s", damage->offset,
                                    node_problem(cls, damage)->message)
                  : NULL;
}
