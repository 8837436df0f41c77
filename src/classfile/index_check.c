/* Whether a pool index points at what its field needs. */
#include "classfile/cache.h"
#include "classfile/link.h"
#include "classfile/pool.h"

static void check_syntax(const ClassFile *cls, const Node *node)
{
    static const char *const NAMES[] = {
        [SYNTAX_CLASS_NAME] = "class name",
        [SYNTAX_FIELD_DESCRIPTOR] = "field descriptor",
        [SYNTAX_METHOD_DESCRIPTOR] = "method descriptor",
        [SYNTAX_RETURN_DESCRIPTOR] = "type descriptor",
        [SYNTAX_CLASS_SIGNATURE] = "class signature",
        [SYNTAX_METHOD_SIGNATURE] = "method signature",
        [SYNTAX_FIELD_SIGNATURE] = "type signature",
    };
    const Syntax syntax = node_syntax(node);
    const uint16_t index = index_of_text(cls, node_pool_index(node));
    SyntaxError error;
    if (!pool_fits_syntax(cls, index, syntax, &error))
        problem_report(cls, node, "expected a %s in #%u, found one that lacks %s after %u bytes",
                       NAMES[syntax], index, error.expected, error.position);
}

typedef struct {
    uint16_t method;
    uint32_t next_argument;
} Visit;

typedef enum { UNSEEN, ON_PATH, DONE } Mark;

/* Depth first from one bootstrap method, through the dynamic constants among its arguments. The
 * path is an array, as a chain can be as long as the pool. */
static void find_cycles_from(const ClassFile *cls, uint16_t start, uint8_t *marks, Visit *path)
{
    uint32_t depth = 0;
    path[depth++] = (Visit){start, 0};
    marks[start] = ON_PATH;
    while (depth > 0) {
        Visit *const visit = &path[depth - 1];
        const Node *const method = link_bootstrap_method(cls, visit->method);
        const Node *const arguments = node_child(cls, method, F_BOOTSTRAP_ARGUMENTS);
        const Node *const argument = node_nth(cls, arguments, visit->next_argument++);
        if (!argument) {
            marks[visit->method] = DONE;
            depth--;
        } else if (pool_tag(cls, node_pool_index(argument)) == TAG_DYNAMIC) {
            const uint16_t next = read_u2(pool_payload(cls, node_pool_index(argument)));
            if (marks[next] == ON_PATH) {
                problem_report(cls, argument,
                               "expected a constant that can be computed, found #%u, which needs "
                               "this very bootstrap method: a cycle",
                               node_pool_index(argument));
            } else if (marks[next] == UNSEEN) {
                marks[next] = ON_PATH;
                path[depth++] = (Visit){next, 0};
            }
        }
    }
}

static void check_cycles(const ClassFile *cls)
{
    cls->cache->cycles_checked = true;
    g_autofree uint8_t *marks = g_new0(uint8_t, UINT16_MAX + 1);
    g_autofree Visit *path = g_new(Visit, UINT16_MAX + 1);
    for (uint16_t method = 0; link_bootstrap_method(cls, method); method++) {
        if (marks[method] == UNSEEN)
            find_cycles_from(cls, method, marks, path);
    }
}

static bool may_be_zero(const ClassFile *cls, const Node *node)
{
    if (node->field != F_SUPER_CLASS)
        return node_field(node)->optional;
    return (cls->access_flags & ACC_MODULE) || slice_is(class_name(cls), "java/lang/Object");
}

void index_check(const ClassFile *cls, const Node *node)
{
    const uint16_t index = node_pool_index(node);
    const uint32_t tags = node->field == F_REFERENCE_INDEX
                              ? pool_handle_tags((uint8_t)node[-1].value)
                              : node_field(node)->tags;
    if (!pool_is(cls, index, tags)) {
        /* What lies past damage in the pool cannot be judged. */
        const bool is_lost = index >= cls->pool_readable && index < cls->pool_count;
        if (!is_lost && (index != 0 || !may_be_zero(cls, node))) {
            g_autofree char *message = pool_describe_mismatch(cls, index, tags);
            problem_report(cls, node, "%s", message);
        }
    } else if (node_field(node)->syntax != SYNTAX_ANY) {
        check_syntax(cls, node);
    } else if (node->field == F_BOOTSTRAP_ARGUMENT && pool_tag(cls, index) == TAG_DYNAMIC &&
               !cls->cache->cycles_checked) {
        check_cycles(cls);
    }
}
