#include "code/idioms/bootstrap.h"

bool bootstrap_read(const ClassFile *cls, const Node *node, Bootstrap *bootstrap)
{
    bootstrap->arguments = node_children(cls, node_child(cls, node, F_BOOTSTRAP_ARGUMENTS));
    return pool_reference(cls, node_u2(cls, node, F_BOOTSTRAP_REF), &bootstrap->method);
}

bool bootstrap_is_lambda_body(const ClassFile *cls, const Reference *method)
{
    const Slice name = method->name;
    const char *const text = (const char *)name.data;
    return text && slice_equal(method->owner, class_name(cls)) &&
           (slice_has_prefix(name, "lambda$") || g_strstr_len(text, name.length, "$lambda") ||
            g_strstr_len(text, name.length, "$anonfun$"));
}
