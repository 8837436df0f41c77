#include "present/explain/dynamic.h"

#include "classfile/pool.h"
#include "code/idioms/lambda.h"
#include "code/idioms/switch_labels.h"
#include "present/java/type.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

enum { LISTED_ARGUMENTS = 12 };

static void add_arguments(Text *text, const ClassFile *cls, const CallSite *call)
{
    for (uint32_t i = 0; i < call->bootstrap.arguments.count; i++) {
        text_add(text, i > 0 ? ", " : "");
        if (i == LISTED_ARGUMENTS) {
            text_add(text, "…");
            return;
        }
        EnumLabel label;
        if (enum_label_read(cls, call, i, &label)) {
            text_name(text, STYLE_TYPE, slice_tail(slice_tail(label.type, '/'), '.'));
            text_styled(text, STYLE_PLAIN, ".");
            text_name(text, STYLE_MEMBER, label.name);
        } else {
            text_class_or_constant(text, cls, bootstrap_argument(&call->bootstrap, i),
                                   NAMES_SIMPLE);
        }
    }
}

static void describe_lambda(Text *text, const ClassFile *cls, const Lambda *lambda, bool briefly)
{
    const CallSite *const call = &lambda->call;
    const Reference body = lambda->target;
    const bool is_lambda = lambda_is_body(cls, &body);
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

static void add_template(Text *text, const ClassFile *cls, const CallSite *call)
{
    Slice recipe = pool_text(cls, bootstrap_argument(&call->bootstrap, 0));
    Slice types = call->type.types;
    uint32_t constants = 0;
    text_styled(text, STYLE_STRING, "\"");
    for (RecipePart part; recipe_next(&recipe, &part);) {
        text_style(text, STYLE_STRING);
        text_escaped(text, part.text, ESCAPE_STRING);
        Slice type = {NULL, 0};
        if (part.then == RECIPE_CONSTANT) {
            text_escaped(text, pool_text(cls, bootstrap_argument(&call->bootstrap, ++constants)),
                         ESCAPE_STRING);
        } else if (part.then == RECIPE_VALUE) {
            signature_next_type(&types, &type);
            text_styled(text, STYLE_PLAIN, "{");
            text_type(text, type, NAMES_SIMPLE);
            text_char(text, '}');
        }
    }
    text_styled(text, STYLE_STRING, "\"");
}

static void describe_recipe(Text *text, const ClassFile *cls, const CallSite *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "concat " : "String concatenation: builds ");
    add_template(text, cls, call);
    text_add(text, briefly ? "" : ", taking each {value} from the stack.");
}

static void describe_concat(Text *text, const ClassFile *cls G_GNUC_UNUSED, const CallSite *call,
                            bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "concat " : "String concatenation: joins the stack's ");
    text_types(text, call->type.types, " + ", NAMES_SIMPLE);
    text_add(text, briefly ? "" : ".");
}

static void describe_record(Text *text, const ClassFile *cls, const CallSite *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN, briefly ? "record " : "A record's ");
    text_name(text, STYLE_MEMBER, call->site.name);
    text_add(text, briefly ? " of " : "(), which the JVM writes at run time from its components: ");
    Slice names = pool_text(cls, bootstrap_argument(&call->bootstrap, 1));
    text_add(text, names.length > 0 ? "" : "none");
    for (bool first = true; names.length > 0 && text_next_item(text, first); first = false) {
        const uint8_t *const end = memchr(names.data, ';', names.length);
        const uint32_t length = end ? (uint32_t)(end - names.data) : names.length;
        text_name(text, STYLE_MEMBER, (Slice){names.data, length});
        names = slice_after(names, MIN(length + 1, names.length));
    }
    text_add(text, briefly ? "" : ".");
}

static void describe_switch(Text *text, const ClassFile *cls, const CallSite *call, bool briefly)
{
    text_styled(text, briefly ? STYLE_KEYWORD : STYLE_PLAIN,
                briefly ? "first match of "
                        : "A pattern switch: pushes the position of the first case that the value "
                          "matches, among ");
    add_arguments(text, cls, call);
    text_add(
        text,
        briefly
            ? ""
            : ". Null gives -1, and no match their count; the switch that follows jumps on it.");
}

bool dynamic_idiom(Text *text, const ClassFile *cls, uint32_t index, bool briefly)
{
    static void (*const DESCRIBERS[])(Text *, const ClassFile *, const CallSite *, bool) = {
        [BOOTSTRAP_RECIPE] = describe_recipe,      [BOOTSTRAP_CONCAT] = describe_concat,
        [BOOTSTRAP_RECORD] = describe_record,      [BOOTSTRAP_TYPE_SWITCH] = describe_switch,
        [BOOTSTRAP_ENUM_SWITCH] = describe_switch, [BOOTSTRAP_ENUM_DESC] = NULL,
    };
    Lambda lambda;
    const CallSite *const call = &lambda.call;
    if (lambda_read(cls, index, &lambda))
        describe_lambda(text, cls, &lambda, briefly);
    else if (call->type.result.data && DESCRIBERS[call->bootstrap.kind])
        DESCRIBERS[call->bootstrap.kind](text, cls, call, briefly);
    else
        return false;
    return true;
}

bool dynamic_explain(Text *text, const ClassFile *cls, uint32_t index)
{
    CallSite call;
    if (!call_site_read(cls, index, &call))
        return false;
    if (dynamic_idiom(text, cls, index, false))
        return true;
    const Reference method = call.bootstrap.method;
    text_add(text, "On first use the JVM calls ");
    text_member(text, method.owner, method.name, (Slice){NULL, 0}, NAMES_SIMPLE);
    text_add(text, call.bootstrap.arguments.count > 0 ? " with " : "");
    add_arguments(text, cls, &call);
    text_add(text, call.site.tag == TAG_DYNAMIC ? ", and keeps its result as the constant."
                                                : ", and from then on calls what that returned.");
    return true;
}
