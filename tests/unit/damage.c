/* Damaged classes, and odd ones that are sound all the same. */
#include "classfile/code.h"
#include "classfile/member.h"
#include "classfile/problem.h"
#include "support/assembler.h"
#include "support/structure.h"

/* This start makes #1 to #4 the two Class entries and their names. */
#define CLASS(version) "cafebabe " version " pool 0021 class:A class:java/lang/Object 0000 "
#define NEW CLASS("0000 u2:61")
#define METHOD "0000 0001 0009 utf8:f utf8:()V 0001 "
#define CODE(code, rest) NEW METHOD "utf8:Code { 0002 0002 { " code " } " rest " } 0000"
#define ATTRIBUTE(source) NEW "0000 0000 0001 " source
#define ENTRY(source) NEW "quiet:" source " 0000 0000 0000"

typedef struct {
    const char *name;
    const char *source;
    FieldId field;     /* of the node that carries the problem */
    const char *found; /* what the message must quote */
} Fault;

static const Fault faults[] = {
    {"magic", "cafed00d 0000 u2:61 pool 0021 class:A class:B 0000*4", F_MAGIC, "CAFEBABE"},
    {"unknown-tag", ENTRY("raw:0d0000"), F_DAMAGE, "13"},
    {"index-past-the-pool", ENTRY("raw:070063"), F_CLASS_NAME, "#99"},
    {"index-zero", ENTRY("raw:080000"), F_STRING_INDEX, "Utf8"},
    {"index-of-itself", ENTRY("raw:070005"), F_CLASS_NAME, "#5"},
    {"handle-of-itself", ENTRY("raw:0f060005"), F_REFERENCE_INDEX, "MethodHandle"},
    {"handle-kind", ENTRY("handle:10:field:A:n:I"), F_REFERENCE_KIND, "10"},
    {"handle-of-wrong-member", ENTRY("handle:5:field:A:n:I"), F_REFERENCE_INDEX, "Fieldref"},
    {"unusable-slot", NEW "quiet:long:1 quiet:raw:080006 0000*3", F_STRING_INDEX, "#6"},
    {"missing-bootstrap", ENTRY("indy:3:g:()V"), F_BOOTSTRAP_INDEX, "3"},
    {"bad-utf8", ENTRY("raw:01000261ff"), F_UTF8_BYTES, "FF"},
    {"wrong-kind", "cafebabe 0000 u2:61 pool 0021 utf8:A class:B 0000*4", F_THIS_CLASS, "Utf8"},
    {"descriptor", NEW "0001 0000 utf8:n utf8:Q 0000 0000 0000", F_FIELD_DESCRIPTOR, "expected"},
    {"signature", ATTRIBUTE("utf8:Signature { utf8:nonsense }"), F_SIGNATURE_INDEX, "signature"},
    {"cyclic-constant",
     ATTRIBUTE("utf8:BootstrapMethods { 0001 handle:6:method:B:g:()V 0001 dynamic:0:c:I }"),
     F_BOOTSTRAP_ARGUMENT, "cycle"},
    {"trailing-bytes", NEW "0000 0000 0000 ffffff", F_DAMAGE, "3"},
    {"attribute-too-short", ATTRIBUTE("utf8:SourceFile { 00 }"), F_DAMAGE, "sourcefile_index"},
    {"attribute-too-long", ATTRIBUTE("utf8:SourceFile { utf8:A 0000 }"), F_DAMAGE, "2"},
    {"bad-opcode", CODE("00 fd b1", "0000 0000"), F_NONE, "FD"},
    {"cut-instruction", CODE("00 11 01", "0000 0000"), F_NONE, "expected"},
    {"branch-out-of-the-code", CODE("a7 0064", "0000 0000"), F_BRANCH, "100"},
    {"branch-into-an-instruction", CODE("a7 0004 1001 b1", "0000 0000"), F_BRANCH, "4"},
    {"operand-of-wrong-kind", CODE("b6 class:A b1", "0000 0000"), F_VIRTUAL_OPERAND, "Class"},
    {"ldc-of-a-long", CODE("12 byte:long:1 b1", "0000 0000"), F_LDC_INDEX, "Long"},
    {"array-type", CODE("bc 03 b1", "0000 0000"), F_ARRAY_TYPE, "3"},
    {"handler", CODE("00 b1", "0001 0000 0001 0009 0000 0000"), F_HANDLER_PC, "9"},
    {"frame-type", CODE("b1", "0000 0001 utf8:StackMapTable { 0001 80 }"), F_NONE, "128"},
    {"attribute-past-the-end", ATTRIBUTE("utf8:Other ffffffff 00"), F_NONE, "4294967295"},
    {"count-past-the-end", NEW "ffff", F_NONE, "expected"},
};

static const struct {
    const char *name;
    const char *source;
    bool has_note;
} oddities[] = {
    {"45.0-narrow", CLASS("0000 002d") METHOD "utf8:Code { 01 02 0001 b1 0000 0000 } 0000"},
    {"45.2-narrow", CLASS("0002 002d") METHOD "utf8:Code { 01 02 0001 b1 0000 0000 } 0000"},
    {"45.0-usual", CLASS("0000 002d") METHOD "utf8:Code { 0001 0002 { b1 } 0000 0000 } 0000"},
    {"45.3", CLASS("0003 002d") METHOD "utf8:Code { 0001 0002 { b1 } 0000 0000 } 0000"},
    {"preview", CLASS("ffff u2:65") "0000*3"},
    {"newer-version", CLASS("0000 u2:99") "0000*3", true},
    {"undefined-flags", NEW "0001 0b01 utf8:n utf8:I 0000 0000 0000"},
    {"attribute-newer-than-its-class", CLASS("0000 u2:52") "0000 0000 0001 utf8:Record { ff }",
     true},
    {"stack-map-before-50",
     CLASS("0000 u2:49") METHOD
     "utf8:Code { 0001 0002 { b1 } 0000 0001 utf8:StackMapTable { 0005 80 } } 0000",
     true},
    {"invisible-annotation", ATTRIBUTE("utf8:RuntimeInvisibleAnnotations { 0001 }"), true},
};

static void test_fault(const void *data)
{
    const Fault *fault = data;
    g_auto(Sample) sample = sample_open(assemble(fault->source));
    g_assert_true(structure_covers(sample.cls));
    const Node *node = class_damage(sample.cls);
    g_assert_nonnull(node);
    const char *message = node_problem(sample.cls, node)->message;
    if ((fault->field && node->field != fault->field) || !strstr(message, fault->found))
        g_test_fail_printf("on %s: %s", field_name(node->field), message);
}

static void test_oddity(const void *data)
{
    size_t i = GPOINTER_TO_SIZE(data);
    g_auto(Sample) sample = sample_open(assemble(oddities[i].source));
    const ClassFile *cls = sample.cls;
    g_assert_true(structure_covers(cls));
    const Node *damage = class_damage(cls);
    g_assert_cmpstr(damage ? node_problem(cls, damage)->message : NULL, ==, NULL);
    if (oddities[i].has_note)
        g_assert_nonnull(class_next_problem(cls, NULL));

    Nodes methods = class_members(cls, F_METHODS);
    if (methods.count > 0) {
        Code code;
        g_assert_true(code_read(cls, methods.items, &code));
        g_assert_cmpuint(code.max_stack, ==, 1);
        g_assert_cmpuint(code.max_locals, ==, 2);
        assert_slice(code.bytes, "\xb1");
    }
}

static void test_reading_goes_on_after_a_damaged_attribute(void)
{
    g_auto(Sample) sample = sample_open(
        assemble(NEW "0000 0002 0009 utf8:f utf8:()V 0001 utf8:Code { 0001 0001 7fffffff } "
                     "0109 utf8:g utf8:()V 0000 0001 utf8:SourceFile { utf8:A.java }"));
    const ClassFile *cls = sample.cls;
    g_assert_nonnull(node_ancestor(class_damage(cls), F_CODE));
    g_assert_null(class_layout_damage(cls));
    g_assert_nonnull(member_find(cls, F_METHODS, slice_of("g"), slice_of("()V")));
    g_assert_nonnull(node_attribute(cls, class_root(cls), F_SOURCE_FILE));
}

static bool nesting_is_a_problem(unsigned depth)
{
    g_autofree char *source =
        g_strdup_printf("utf8:AnnotationDefault { 5b0001*%u 49 int:1 }", depth);
    g_auto(Sample) sample = sample_with_attribute(IN_METHOD, source);
    g_assert_true(structure_covers(sample.cls));
    return class_next_problem(sample.cls, NULL) != NULL;
}

static void test_annotation_nesting_is_limited(void)
{
    g_assert_false(nesting_is_a_problem(CLASS_NESTING_LIMIT - 1));
    g_assert_true(nesting_is_a_problem(1000000));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/damage/", faults[i].name, NULL);
        g_test_add_data_func(path, &faults[i], test_fault);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        g_autofree char *path = g_strconcat("/odd/", oddities[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), test_oddity);
    }
    g_test_add_func("/damage/reading-goes-on", test_reading_goes_on_after_a_damaged_attribute);
    g_test_add_func("/damage/annotation-nesting", test_annotation_nesting_is_limited);
    return g_test_run();
}
