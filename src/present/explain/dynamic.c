#include "present/explain/dynamic.h"

#include "classfile/link.h"
#include "classfile/pool.h"
#include "code/idioms/bootstrap.h"
#include "present/java/type.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

enum { LISTED_ARGUMENTS = 12 };

typedef struct {
    const ClassFile *cls;
    Reference site;
    Reference bootstrap;
    Signature type; /* the call site's; zero for a constant */
    Nodes arguments;
} Call;

static uint16_t argument(const Call *call, uint32_t position)
{
    return position < call->arguments.count ? node_pool_index(&call->arguments.items[position]) : 0;
}

static void add_arguments(Text *text, const Call *call, uint32_t first)
{
    for (uint32_t i = first; i < call->arguments.count; i++) {
        text_add(text, i > first ? ", " : "");
        if (i == first + LISTED_ARGUMENTS) {
            text_add(text, "…");
            return;
        }
        const Slice name = pool_class_name(call->cls, argument(call, i));
        if (name.data)
            text_class(text, name, NAMES_SIMPLE);
        else
            text_constant(text, call->cls, argument(call, i), NOTATION_BRIEF);
    }
}

static void describe_lambda(Text *text, const Call *call, bool briefly)
{
    Reference body;
    pool_reference(call->cls, argument(call, 1), &body);
    const bool is_lambda = bootstrap_is_lambda_body(call->cls, &body);
    if (briefly) {
        text_styled(text, STYLE_KEYWORD, is_lambda ? "lambda " : "method reference ");
    } else {
        text_add(text, is_lambda ? "A lambda: makes an object of type "
                                 : "A method reference: makes an object of type ");
        text_type(text, call->type.result, NAMES_SIMPLE);
        text_add(text, " whose ");
        text_name(text, STYLE_MEMBER, call->site.name);
        text_add(text, is_lambda ? "() runs the body that the compiler moved to " : "() calls ");
    }
    if (!is_lambda) {
        text_class(text, body.owner, NAMES_SIMPLE);
        text_add(text, "::");
    }
    text_name(text, STYLE_MEMBER,
              body.kind == REF_NEW_INVOKE_SPECIAL ? slice_of("new") : body.name);
    if (briefly)
        return;
    if (call->type.types.length > 0) {
        text_add(text, ", capturing ");
        text_types(text, call->type.types, ", ", NAMES_SIMPLE);
    }
    text_char(text, '.');
}

/* In a recipe, byte 1 stands for the next value from the stack and byte 2 for the next constant. */
static void add_template(Text *text, const Call *call)
{
    Slice recipe = pool_text(call->cls, argument(call, 0));
    Slice types = call->type.types;
    uint32_t constants = 0;
    text_styled(text, STYLE_STRING, "\"");
    while (recipe.length > 0) {
        uint32_t run = 0;
        while (run < recipe.length && recipe.data[run] != 1 && recipe.data[run] != 2)
            run++;
        text_style(text, STYLE_STRING);
        text_escaped(text, (Slice){recipe.data, run}, ESCAPE_STRING);
        if (run == recipe.length)
            break;
        Slice type = {NULL, 0};
        if (recipe.data[run] == 2) {
            text_escaped(text, pool_text(call->cls, argument(call, ++constants)), ESCAPE_STRING);
        } else {
            signature_next_type(&types, &type);
            text_styled(text, STYLE_PLAIN, "{");
            text_type(text, type, NAMES_SIMPLE);
            text_char(text, '}');
        }
        recipe = slice_after(recipe, run + 1);
    }
    text_styled(text, STYLE_STRING, "\"");
}

static void describe_recipe(Text *text, const Call *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "concat " : "String concatenation: builds ");
    add_template(text, call);
    text_add(text, briefly ? "" : ", taking each {value} from the stack.");
}

static void describe_concat(Text *text, const Call *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "concat " : "String concatenation: joins the stack's ");
    text_types(text, call->type.types, " + ", NAMES_SIMPLE);
    text_add(text, briefly ? "" : ".");
}

static void describe_record(Text *text, const Call *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN, briefly ? "record " : "A record's ");
    text_name(text, STYLE_MEMBER, call->site.name);
    text_add(text, briefly ? " of " : "(), which the JVM writes at run time from its components: ");
    Slice names = pool_text(call->cls, argument(call, 1));
    text_add(text, names.length > 0 ? "" : "none");
    for (bool first = true; names.length > 0 && text_next_item(text, first); first = false) {
        const uint8_t *const end = memchr(names.data, ';', names.length);
        const uint32_t length = end ? (uint32_t)(end - names.data) : names.length;
        text_name(text, STYLE_MEMBER, (Slice){names.data, length});
        names = slice_after(names, MIN(length + 1, names.length));
    }
    text_add(text, briefly ? "" : ".");
}

static void describe_switch(Text *text, const Call *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "first match of "
                        : "A pattern switch: pushes the position of the first case that the value "
                          "matches, among ");
    add_arguments(text, call, 0);
    text_add(
        text,
        briefly
            ? ""
            : ". Null gives -1, and no match their count; the switch that follows jumps on it.");
}

static const struct {
    const char *owner, *name;
    void (*describe)(Text *text, const Call *call, bool briefly);
} KNOWN[] = {
    {LAMBDA_FACTORY, "metafactory", describe_lambda},
    {LAMBDA_FACTORY, "altMetafactory", describe_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", describe_recipe},
    {"java/lang/invoke/StringConcatFactory", "makeConcat", describe_concat},
    {"java/lang/runtime/ObjectMethods", "bootstrap", describe_record},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", describe_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", describe_switch},
};

static bool read_call(const ClassFile *cls, uint32_t index, Call *call)
{
    *call = (Call){.cls = cls};
    if (!pool_is(cls, index, TAGS_DYNAMIC) || !pool_reference(cls, index, &call->site))
        return false;
    const Node *const method = link_bootstrap_method(cls, call->site.bootstrap);
    call->arguments = node_children(cls, node_child(cls, method, F_BOOTSTRAP_ARGUMENTS));
    signature_split(call->site.descriptor, SYNTAX_METHOD_DESCRIPTOR, &call->type);
    return pool_reference(cls, node_u2(cls, method, F_BOOTSTRAP_REF), &call->bootstrap);
}

/* The row of KNOWN, or -1. */
static int32_t recognize(const Call *call)
{
    Reference body;
    for (int32_t i = 0; call->type.result.data && i < (int32_t)G_N_ELEMENTS(KNOWN); i++) {
        if (slice_is(call->bootstrap.name, KNOWN[i].name) &&
            slice_is(call->bootstrap.owner, KNOWN[i].owner) &&
            (KNOWN[i].describe != describe_lambda ||
             pool_reference(call->cls, argument(call, 1), &body)))
            return i;
    }
    return -1;
}

bool dynamic_summary(Text *text, const ClassFile *cls, uint32_t index)
{
    Call call;
    const int32_t known = read_call(cls, index, &call) ? recognize(&call) : -1;
    if (known >= 0)
        KNOWN[known].describe(text, &call, true);
    return known >= 0;
}

bool dynamic_explain(Text *text, const ClassFile *cls, uint32_t index)
{
    Call call;
    if (!read_call(cls, index, &call))
        return false;
    const int32_t known = recognize(&call);
    if (known >= 0) {
        KNOWN[known].describe(text, &call, false);
        return true;
    }
    text_add(text, "On first use the JVM calls ");
    text_member(text, call.bootstrap.owner, call.bootstrap.name, (Slice){NULL, 0}, NAMES_SIMPLE);
    text_add(text, call.arguments.count > 0 ? " with " : "");
    add_arguments(text, &call, 0);
    text_add(text, call.site.tag == TAG_DYNAMIC ? ", and keeps its result as the constant."
                                                : ", and from then on calls what that returned.");
    return true;
}

uint16_t dynamic_implementation(const ClassFile *cls, uint32_t index)
{
    Call call;
    const int32_t known = read_call(cls, index, &call) ? recognize(&call) : -1;
    return known >= 0 && KNOWN[known].describe == describe_lambda ? argument(&call, 1) : 0;
}
