#include "code/idioms/bootstrap.h"

#include "classfile/link.h"

static const struct {
    const char *name, *owner;
    BootstrapKind kind;
} KNOWN[] = {
    {"metafactory", "java/lang/invoke/LambdaMetafactory", BOOTSTRAP_LAMBDA},
    {"altMetafactory", "java/lang/invoke/LambdaMetafactory", BOOTSTRAP_LAMBDA},
    {"makeConcatWithConstants", "java/lang/invoke/StringConcatFactory", BOOTSTRAP_RECIPE},
    {"makeConcat", "java/lang/invoke/StringConcatFactory", BOOTSTRAP_CONCAT},
    {"bootstrap", "java/lang/runtime/ObjectMethods", BOOTSTRAP_RECORD},
    {"typeSwitch", "java/lang/runtime/SwitchBootstraps", BOOTSTRAP_TYPE_SWITCH},
    {"enumSwitch", "java/lang/runtime/SwitchBootstraps", BOOTSTRAP_ENUM_SWITCH},
};

static BootstrapKind recognize(const ClassFile *cls, const Bootstrap *bootstrap)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        if (slice_is(bootstrap->method.name, KNOWN[i].name) &&
            slice_is(bootstrap->method.owner, KNOWN[i].owner))
            return KNOWN[i].kind;
    }
    /* These constants are the result of the method that the first argument names. */
    Reference factory;
    if (!pool_reference(cls, bootstrap_argument(bootstrap, 0), &factory))
        return BOOTSTRAP_OTHER;
    const uint32_t count = bootstrap->arguments.count;
    if (count == 2 && slice_is(factory.owner, "java/lang/constant/ClassDesc"))
        return BOOTSTRAP_CLASS_DESC;
    return count == 3 && slice_is(factory.owner, "java/lang/Enum$EnumDesc") ? BOOTSTRAP_ENUM_DESC
                                                                            : BOOTSTRAP_OTHER;
}

bool bootstrap_read(const ClassFile *cls, const Node *node, Bootstrap *bootstrap)
{
    *bootstrap = (Bootstrap){
        node, .arguments = node_children(cls, node_child(cls, node, F_BOOTSTRAP_ARGUMENTS))};
    if (!pool_reference(cls, node_u2(cls, node, F_BOOTSTRAP_REF), &bootstrap->method))
        return false;
    bootstrap->kind = recognize(cls, bootstrap);
    return true;
}

bool call_site_read(const ClassFile *cls, uint32_t index, CallSite *call)
{
    *call = (CallSite){0};
    if (!pool_is(cls, index, TAGS_DYNAMIC) || !pool_reference(cls, index, &call->site))
        return false;
    if (!signature_split(call->site.descriptor, SYNTAX_METHOD_DESCRIPTOR, &call->type))
        call->type = (Signature){0};
    return bootstrap_read(cls, link_bootstrap_method(cls, call->site.bootstrap), &call->bootstrap);
}

bool recipe_next(Slice *recipe, RecipePart *part)
{
    if (recipe->length == 0)
        return false;
    uint32_t length = 0;
    while (length < recipe->length && recipe->data[length] != RECIPE_VALUE &&
           recipe->data[length] != RECIPE_CONSTANT)
        length++;
    const bool is_last = length == recipe->length;
    *part = (RecipePart){{recipe->data, length}, is_last ? RECIPE_END : recipe->data[length]};
    *recipe = slice_after(*recipe, length + !is_last);
    return true;
}
