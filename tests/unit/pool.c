/* The constant pool (JVMS 4.4) and modified UTF-8 (4.4.7). */
#include "classfile/pool.h"
#include "classfile/link.h"
#include "classfile/mutf8.h"
#include "classfile/problem.h"
#include "support/fixtures.h"
#include "support/structure.h"

#include <math.h>

/* Puts the entry's index into an attribute that nothing decodes. */
static Sample sample_with_entry(const char *word, uint16_t *index)
{
    g_autofree char *source = g_strdup_printf("utf8:Probe { %s }", word);
    Sample sample = sample_with_attribute(IN_CLASS, source);
    *index = read_u2(sample.cls->data + sample.cls->size - 2);
    return sample;
}

static void test_every_tag(void)
{
    static const struct {
        const char *word;
        int tag;
        uint32_t size;
        const char *name;
    } entries[] = {
        {"utf8:abc", 1, 6, "Utf8"},
        {"int:1", 3, 5, "Integer"},
        {"float:1", 4, 5, "Float"},
        {"long:1", 5, 9, "Long"},
        {"double:1", 6, 9, "Double"},
        {"class:B", 7, 3, "Class"},
        {"string:s", 8, 3, "String"},
        {"field:B:n:I", 9, 5, "Fieldref"},
        {"method:B:g:()V", 10, 5, "Methodref"},
        {"imethod:B:g:()V", 11, 5, "InterfaceMethodref"},
        {"nat:n:I", 12, 5, "NameAndType"},
        {"handle:1:field:B:n:I", 15, 4, "MethodHandle"},
        {"methodtype:()V", 16, 3, "MethodType"},
        {"dynamic:0:n:I", 17, 5, "Dynamic"},
        {"indy:0:g:()V", 18, 5, "InvokeDynamic"},
        {"module:m", 19, 3, "Module"},
        {"package:p", 20, 3, "Package"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        uint16_t index = 0;
        g_auto(Sample) sample = sample_with_entry(entries[i].word, &index);
        g_assert_cmpint(pool_tag(sample.cls, index), ==, entries[i].tag);
        g_assert_cmpstr(TAGS[entries[i].tag].name, ==, entries[i].name);
        const Node *entry = link_pool_entry(sample.cls, index);
        g_autofree char *structure = g_strdup_printf("CONSTANT_%s_info", entries[i].name);
        g_assert_cmpstr(field_name(entry->field), ==, structure);
        g_assert_cmpuint(entry->length, ==, entries[i].size);
        g_assert_cmpint(entry->value, ==, index);
        g_assert_true(structure_covers(sample.cls));
    }
}

static void test_numbers(void)
{
    uint16_t index = 0;
    g_auto(Sample) integer = sample_with_entry("int:-2147483648", &index);
    g_assert_cmpint(pool_integer(integer.cls, index), ==, INT32_MIN);
    g_auto(Sample) wide = sample_with_entry("raw:05ffffffff00000001", &index);
    g_assert_cmpint(pool_integer(wide.cls, index), ==, -4294967295);
    g_auto(Sample) single = sample_with_entry("raw:04bfc00000", &index);
    g_assert_cmpfloat(pool_real(single.cls, index), ==, -1.5);
    g_auto(Sample) not_a_number = sample_with_entry("raw:067ff0000000000001", &index);
    g_assert_true(isnan(pool_real(not_a_number.cls, index)));
    g_assert_cmphex(pool_bits(not_a_number.cls, index), ==, 0x7ff0000000000001);
}

static void test_a_long_takes_two_slots(void)
{
    uint16_t after = 0;
    g_auto(Sample) sample = sample_with_entry("long:1 utf8:after", &after);
    assert_slice(pool_utf8(sample.cls, after), "after");
    g_assert_cmpint(pool_tag(sample.cls, after - 2), ==, TAG_LONG);
    g_assert_cmpint(pool_tag(sample.cls, after - 1), ==, TAG_NONE);
    const Node *slot = link_pool_entry(sample.cls, after - 1);
    g_assert_cmpint(slot->field, ==, F_UNUSABLE_SLOT);
    g_assert_cmpuint(slot->length, ==, 0);
}

static void test_references(void)
{
    uint16_t index = 0;
    g_auto(Sample) sample = sample_with_entry("handle:9:imethod:p/B:g:(J)I", &index);
    Reference reference;
    g_assert_true(pool_reference(sample.cls, index, &reference));
    g_assert_cmpint(reference.kind, ==, REF_INVOKE_INTERFACE);
    g_assert_cmpint(reference.tag, ==, TAG_INTERFACE_METHODREF);
    assert_slice(reference.owner, "p/B");
    assert_slice(reference.name, "g");
    assert_slice(reference.descriptor, "(J)I");

    g_assert_null(pool_utf8(sample.cls, index).data);
    g_assert_null(pool_class_name(sample.cls, 0).data);
    g_assert_null(pool_text(sample.cls, sample.cls->pool_count).data);
    g_assert_false(pool_reference(sample.cls, 1, &reference));
}

static void test_a_full_pool(void)
{
    g_auto(Sample) giant = sample_open(fixture_giant());
    g_assert_cmpuint(giant.cls->pool_count, ==, 65535);
    g_assert_cmpint(pool_tag(giant.cls, 65534), !=, TAG_NONE);
    g_assert_cmpint(pool_tag(giant.cls, 65535), ==, TAG_NONE);
    g_assert_true(structure_covers(giant.cls));
    g_assert_null(class_next_problem(giant.cls, NULL));
}

static void test_modified_utf8(void)
{
    static const struct {
        const char *stored;
        uint32_t character;
    } characters[] = {
        {"A", 'A'},
        {"\xc0\x80", 0},
        {"\xc3\xa9", 0xe9},
        {"\xdf\xbf", 0x7ff},
        {"\xe0\xa0\x80", 0x800},
        {"\xef\xbf\xbf", 0xffff},
        {"\xed\xa0\xbd\xed\xb8\x80", 0x1f600},
        {"\xed\xaf\xbf\xed\xbf\xbf", 0x10ffff},
        {"\xed\xa0\x80", 0xd800},
        {"\xed\xb0\x80", 0xdc00},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        Slice text = slice_of(characters[i].stored);
        g_assert_cmpuint(mutf8_validate(text), ==, text.length);
        g_assert_cmphex(mutf8_next(&text), ==, characters[i].character);
        g_assert_cmpuint(text.length, ==, 0);
    }
}

static void test_bytes_that_a_jvm_refuses(void)
{
    g_assert_cmpuint(mutf8_validate((Slice){(const uint8_t *)"a\0b", 3}), ==, 1);
    g_assert_cmpuint(mutf8_validate(slice_of("ab\xf0\x9f\x98\x80")), ==, 2);
    g_assert_cmpuint(mutf8_validate(slice_of("\x80")), ==, 0);
    g_assert_cmpuint(mutf8_validate(slice_of("a\xe6\x97")), ==, 1);
    Slice text = slice_of("\xc3(");
    g_assert_cmphex(mutf8_next(&text), ==, MUTF8_BAD_BYTE + 0xc3);
    g_assert_cmphex(mutf8_next(&text), ==, '(');
}

static void test_conversion(void)
{
    static const char standard[] = "a\0\xf0\x9f\x98\x80";
    g_autoptr(GString) stored = g_string_new(NULL);
    mutf8_encode(stored, (Slice){(const uint8_t *)standard, sizeof standard - 1});
    g_assert_cmpstr(stored->str, ==, "a\xc0\x80\xed\xa0\xbd\xed\xb8\x80");

    g_autoptr(GString) decoded = g_string_new(NULL);
    mutf8_decode(decoded, slice_of("\xed\xa0\xbd\xed\xb8\x80 \xed\xa0\x80 \xff"));
    g_assert_cmpstr(decoded->str, ==, "\xf0\x9f\x98\x80 \xef\xbf\xbd \xef\xbf\xbd");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pool/every-tag", test_every_tag);
    g_test_add_func("/pool/numbers", test_numbers);
    g_test_add_func("/pool/a-long-takes-two-slots", test_a_long_takes_two_slots);
    g_test_add_func("/pool/references", test_references);
    g_test_add_func("/pool/full", test_a_full_pool);
    g_test_add_func("/mutf8/characters", test_modified_utf8);
    g_test_add_func("/mutf8/refused", test_bytes_that_a_jvm_refuses);
    g_test_add_func("/mutf8/conversion", test_conversion);
    return g_test_run();
}
