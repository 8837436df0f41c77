/* Every attribute, laid out as JVMS 4.7 says. In a body each word is one leaf, and `name=` before
 * it gives the specification's name for that item. */
#include "classfile/problem.h"
#include "support/structure.h"

typedef struct {
    Places place;
    const char *name;
    const char *body;
} Case;

#define ANNOTATION "type_index=utf8:LNote; num_element_value_pairs=0000 "
#define ONE_ANNOTATION "num_annotations=0001 " ANNOTATION
#define NO_PATH "path_length=00 " ANNOTATION
#define DEFAULT(body) IN_METHOD, "AnnotationDefault", body
#define TYPED(place, target) place, "RuntimeVisibleTypeAnnotations", "num_annotations=0001 " target
#define FRAME(body) IN_CODE, "StackMapTable", "number_of_entries=0001 " body

static const Case cases[] = {
    {IN_FIELD, "ConstantValue", "constantvalue_index=int:7"},
    {IN_METHOD, "Exceptions", "number_of_exceptions=0002 class:E class:F"},
    {IN_CLASS, "InnerClasses",
     "number_of_classes=0001 inner_class_info_index=class:A$1 outer_class_info_index=0000 "
     "inner_name_index=0000 inner_class_access_flags=0008"},
    {IN_CLASS, "EnclosingMethod", "class_index=class:B method_index=nat:g:()V"},
    {IN_CLASS, "EnclosingMethod", "class_index=class:B method_index=0000"},
    {IN_FIELD, "Synthetic", ""},
    {IN_METHOD, "Deprecated", ""},
    {IN_CLASS, "Signature", "signature_index=utf8:<T:LB;>LC<TT;>;LD;"},
    {IN_FIELD, "Signature", "signature_index=utf8:LB<*>.C<+[TT;>;"},
    {IN_METHOD, "Signature", "signature_index=utf8:<E::LB;>(I)V^TE;"},
    {IN_CLASS, "SourceFile", "sourcefile_index=utf8:A.java"},
    {IN_CLASS, "SourceDebugExtension", "debug_extension=534d41500a"},
    {IN_CODE, "LineNumberTable", "line_number_table_length=0001 start_pc=0003 line_number=ffff"},
    {IN_CODE, "LocalVariableTable",
     "local_variable_table_length=0001 start_pc=0001 length=0003 name_index=utf8:n "
     "descriptor_index=utf8:I index=0000"},
    {IN_CODE, "LocalVariableTypeTable",
     "local_variable_type_table_length=0001 start_pc=0000 length=0004 name_index=utf8:n "
     "signature_index=utf8:TT; index=0001"},
    {IN_CLASS, "RuntimeVisibleAnnotations",
     "num_annotations=0001 type_index=utf8:LNote; num_element_value_pairs=0001 "
     "element_name_index=utf8:value tag=5a const_value_index=int:1"},
    {IN_FIELD, "RuntimeInvisibleAnnotations", ONE_ANNOTATION},
    {IN_METHOD, "RuntimeVisibleParameterAnnotations", "num_parameters=01 " ONE_ANNOTATION},
    /* Compilers leave implicit parameters out, or in, whatever the descriptor says. */
    {IN_METHOD, "RuntimeInvisibleParameterAnnotations", "num_parameters=00"},
    {IN_METHOD, "RuntimeInvisibleParameterAnnotations",
     "num_parameters=02 num_annotations=0000 " ONE_ANNOTATION},
    {DEFAULT("tag=42 const_value_index=int:-1")},
    {DEFAULT("tag=43 const_value_index=int:65")},
    {DEFAULT("tag=44 const_value_index=double:1")},
    {DEFAULT("tag=46 const_value_index=float:1")},
    {DEFAULT("tag=49 const_value_index=int:1")},
    {DEFAULT("tag=4a const_value_index=long:1")},
    {DEFAULT("tag=53 const_value_index=int:1")},
    {DEFAULT("tag=73 const_value_index=utf8:text")},
    {DEFAULT("tag=65 type_name_index=utf8:LE; const_name_index=utf8:ONE")},
    {DEFAULT("tag=63 class_info_index=utf8:V")},
    {DEFAULT("tag=5b num_values=0002 tag=40 " ANNOTATION "tag=5b num_values=0000")},
    {TYPED(IN_CLASS, "target_type=00 type_parameter_index=01 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=01 type_parameter_index=01 " NO_PATH)},
    {TYPED(IN_CLASS, "target_type=10 supertype_index=ffff " NO_PATH)},
    {TYPED(IN_CLASS, "target_type=11 type_parameter_index=00 bound_index=01 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=12 type_parameter_index=00 bound_index=01 " NO_PATH)},
    {TYPED(IN_FIELD, "target_type=13 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=14 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=15 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=16 formal_parameter_index=00 " NO_PATH)},
    {TYPED(IN_METHOD, "target_type=17 throws_type_index=0000 " NO_PATH)},
    {TYPED(IN_CODE,
           "target_type=40 table_length=0001 start_pc=0001 length=0002 index=0003 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=41 table_length=0000 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=42 exception_table_index=0000 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=43 offset=0001 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=46 offset=0001 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=47 offset=0001 type_argument_index=00 " NO_PATH)},
    {TYPED(IN_CODE, "target_type=4b offset=0001 type_argument_index=02 " NO_PATH)},
    {IN_FIELD, "RuntimeInvisibleTypeAnnotations",
     "num_annotations=0001 target_type=13 path_length=02 type_path_kind=00 type_argument_index=00 "
     "type_path_kind=03 type_argument_index=01 " ANNOTATION},
    {FRAME("frame_type=03")},
    {FRAME("frame_type=41 01")},
    {FRAME("frame_type=f7 offset_delta=0001 tag=07 cpool_index=class:B")},
    {FRAME("frame_type=fa offset_delta=0001")},
    {FRAME("frame_type=fb offset_delta=0001")},
    {FRAME("frame_type=fe offset_delta=0001 02 03 04")},
    {FRAME("frame_type=ff offset_delta=0002 number_of_locals=0003 00 05 06 "
           "number_of_stack_items=0001 tag=08 offset=0000")},
    {IN_CLASS, "BootstrapMethods",
     "num_bootstrap_methods=0001 bootstrap_method_ref=handle:6:imethod:B:boot:()V "
     "num_bootstrap_arguments=0003 long:1 methodtype:()V class:[I"},
    {IN_METHOD, "MethodParameters", "parameters_count=01 name_index=utf8:n access_flags=0010"},
    {IN_METHOD, "MethodParameters", "parameters_count=01 name_index=0000 access_flags=8000"},
    {IN_CLASS, "Module",
     "module_name_index=module:m module_flags=0020 module_version_index=utf8:1.0 "
     "requires_count=0001 requires_index=module:java.base requires_flags=8000 "
     "requires_version_index=0000 "
     "exports_count=0001 exports_index=package:p exports_flags=0000 exports_to_count=0001 module:n "
     "opens_count=0001 opens_index=package:p opens_flags=1000 opens_to_count=0000 "
     "uses_count=0001 class:S "
     "provides_count=0001 provides_index=class:S provides_with_count=0001 class:P"},
    {IN_CLASS, "ModulePackages", "package_count=0001 package:p/q"},
    {IN_CLASS, "ModuleMainClass", "main_class_index=class:p/Main"},
    {IN_CLASS, "NestHost", "host_class_index=class:B"},
    {IN_CLASS, "NestMembers", "number_of_classes=0001 class:B"},
    {IN_CLASS, "PermittedSubclasses", "number_of_classes=0002 class:B class:C"},
    {IN_CLASS, "Record",
     "components_count=0001 name_index=utf8:n descriptor_index=utf8:LB; attributes_count=0001 "
     "attribute_name_index=utf8:Signature attribute_length=00000002 signature_index=utf8:TT;"},
    /* Outside the specification. */
    {IN_CLASS, "ModuleHashes", "utf8:SHA-256 0001 module:n 0003 abcdef"},
    {IN_CLASS, "ModuleTarget", "utf8:linux-amd64"},
    {IN_CLASS, "ModuleResolution", "0001"},
    {IN_CODE, "CharacterRangeTable", "0001 0000 0003 00000401 00000805 0001"},
    {IN_CODE, "StackMap", "0001 0002 0001 01 0001 07 class:B"},
    {IN_CLASS, "SomeCompiler", "info=00ff00"},
    /* In the wrong place, a standard name means nothing. */
    {IN_CLASS, "ConstantValue", "info=ffff"},
};

static const Node *last_attribute(const Sample *sample, Places place)
{
    const ClassFile *cls = sample->cls;
    FieldId owner = place == IN_FIELD    ? F_FIELD_INFO
                    : place == IN_METHOD ? F_METHOD_INFO
                    : place == IN_CODE   ? F_CODE
                                         : F_CLASS_FILE;
    Nodes all = node_children(cls, node_child(cls, sample_find(sample, owner), F_ATTRIBUTES));
    g_assert_cmpuint(all.count, >, 0);
    return &all.items[all.count - 1];
}

static const Node *next_leaf(const ClassFile *cls, const Node *node, const Node *top)
{
    do
        node = node_next(cls, node, top);
    while (node && (node->length == 0 || node_children(cls, node).count > 0));
    return node;
}

static void check_leaf(const ClassFile *cls, const Node *leaf, const char *word)
{
    g_assert_nonnull(leaf);
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : word;
    if (equals) {
        g_autofree char *name = g_strndup(word, equals - word);
        g_assert_cmpstr(field_name(leaf->field), ==, name);
    }
    if (strchr(value, ':')) {
        g_assert_cmpuint(leaf->length, ==, 2);
        g_assert_cmpuint(node_pool_index(leaf), ==, read_u2(cls->data + leaf->offset));
        return;
    }
    g_assert_cmpuint(leaf->length, ==, strlen(value) / 2);
    if (node_has_value(leaf))
        g_assert_cmpint(leaf->value, ==, g_ascii_strtoll(value, NULL, 16));
}

static void test_case(const void *data)
{
    const Case *test = data;
    g_autofree char *body = g_strstrip(g_strdup(test->body));
    g_auto(GStrv) words = g_strsplit(body, " ", -1);
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source, "utf8:%s {", test->name);
    for (char **word = words; *word; word++)
        g_string_append_printf(source, " %s", strchr(*word, '=') ? strchr(*word, '=') + 1 : *word);
    g_auto(Sample) sample = sample_with_attribute(test->place, g_string_append(source, " }")->str);
    const ClassFile *cls = sample.cls;

    g_assert_true(structure_covers(cls));
    const Node *damage = class_next_problem(cls, NULL);
    g_assert_cmpstr(damage ? node_problem(cls, damage)->message : NULL, ==, NULL);

    const Node *attribute = last_attribute(&sample, test->place);
    bool unknown = g_str_has_prefix(test->body, "info=");
    g_assert_cmpstr(field_name(attribute->field), ==, unknown ? "attribute_info" : test->name);
    const Node *leaf = node_child(cls, attribute, F_ATTRIBUTE_LENGTH);
    for (char **word = words; *word; word++) {
        leaf = next_leaf(cls, leaf, attribute);
        check_leaf(cls, leaf, *word);
    }
    g_assert_null(next_leaf(cls, leaf, attribute));
}

static void test_frames_know_their_pcs(void)
{
    g_auto(Sample) sample =
        sample_with_attribute(IN_CODE, "utf8:StackMapTable { 0003 00 fb 0001 40 01 }");
    Nodes frames = node_children(sample.cls, sample_find(&sample, F_FRAMES));
    /* The first is at its delta; each later one at its delta plus one past the one before. */
    g_assert_cmpuint(frames.count, ==, 3);
    g_assert_cmpint(frames.items[0].value, ==, 0);
    g_assert_cmpint(frames.items[1].value, ==, 2);
    g_assert_cmpint(frames.items[2].value, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("/attributes/%zu-%s", i, cases[i].name);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/attributes/frames-know-their-pcs", test_frames_know_their_pcs);
    return g_test_run();
}
