#!/usr/bin/env bash
# The Outline view gives back the declarations of the fixtures' sources.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# outline_of CLASS [DIRECTORY]: wide enough for whole lines.
outline_of() {
    screen_start 180 50 "${2:-$(fixture zoo)/zoo}/$1.class"
    screen_wait Outline
    screen_keys 4 z
}

test_a_generic_annotated_class() {
    outline_of Annotated
    screen_wait 'package zoo;' \
        '@Visible(text = "class", numbers = {1, 2}, nested = @Hidden("inner"))' \
        'public abstract class Annotated<T extends Comparable<T>>' 'implements Runnable {' \
        '@Visible(type = String[].class)' 'List<? extends String[]> field;' \
        'signature(@Visible @Use int first, @Hidden("second") final String second) throws E;' \
        '<X> Annotated(X seed);' 'throws Exception; /*synthetic*/' 'static class Generic {…}'
}

test_a_sealed_interface() {
    outline_of Shapes
    screen_wait 'public sealed interface Shapes' 'permits Shapes.Circle,' 'Shapes.Open {' \
        '│   double area();' 'default String describe();' 'public enum Square {…}'
}

test_a_record() {
    outline_of "Shapes\$Circle"
    screen_wait '// nested in Shapes' 'public record Circle(' '@Visible double radius,' \
        'List<String> tags)' 'implements Shapes {'
    screen_wait_gone extends
}

test_an_enum() {
    outline_of "Shapes\$Square"
    screen_wait 'public enum Square' 'SMALL,' 'LARGE;' 'private Square();' \
        'public static Shapes.Square valueOf(String name);'
    screen_wait_gone permits
}

test_annotation_defaults() {
    outline_of Visible
    screen_wait '@interface Visible {' "char letter() default 'c';" 'long big() default 4L;' \
        'ElementType kind() default ElementType.FIELD;' 'Class<?> type() default void.class;' \
        'Hidden nested() default @Hidden("default");' 'int[] numbers() default {};'
}

test_constants() {
    outline_of Constants
    screen_wait 'boolean YES = true;' "LETTER = 'é';" 'NOT_A_NUMBER = Float.NaN;' \
        'INFINITE = Double.NEGATIVE_INFINITY;' 'CONTROL = "\t\n\"\\\u001b[31m\u202e";'
}

test_parameter_names_come_from_local_variables_past_made_up_parameters() {
    write src/E.java <<'END'
enum E {
    A(1, null);
    E(long wide, @Deprecated java.util.List<String> names, int... rest) {}
}
END
    outline_of E "$(compiled src -g)"
    screen_wait 'private E(long wide, @Deprecated List<String> names, int... rest);'
}

test_a_module() {
    assemble module-info.class <"$TESTS/fixtures/odd/Module.txt"
    outline_of module-info .
    screen_wait 'open module odd.mod@1.0' 'requires static transitive a;' 'exports p.r-s to' \
        'uses p.q.S;' 'provides p.q.S with' 'p.q.A,'
}

test_enter_opens_a_methods_code_and_back_returns() {
    screen_start 120 40 "$(fixture hello)/Hello.class"
    screen_wait Outline
    screen_keys 4 G k
    screen_wait_styled reverse 'void main'
    screen_keys Enter
    screen_wait '[3 Code]' getstatic
    screen_keys Escape
    screen_wait '[4 Outline]'
    screen_wait_styled reverse 'void main'
}

test_enter_on_a_field_opens_its_structure() {
    outline_of Constants
    screen_keys j j j Enter
    screen_wait '[1 Structure]' descriptor_index
}

test_long_lines_wrap_to_the_panel() {
    screen_start 80 40 "$(fixture zoo)/zoo/Annotated.class"
    screen_wait Outline
    screen_keys 4
    screen_wait 'signature(' 'throws E;'
    screen_resize 220 40
    screen_keys z
    screen_wait 'int first, @Hidden("second") final String second) throws E;'
}

test_a_cut_class_shows_what_there_is() {
    local class
    class=$(fixture zoo)/zoo/Constants.class
    head -c $(($(wc -c <"$class") - 150)) "$class" >Cut.class
    outline_of Cut .
    screen_wait 'public class Constants {' 'boolean YES = true;' '│!'
}

test_a_nested_class_has_the_kind_that_its_own_file_gives() {
    write src/Outer.java <<'END'
class Outer { sealed interface Shape {} record Dot() implements Shape {} enum Hue { RED {} } }
END
    cp -r "$(compiled src --release 17)" classes
    screen_start 100 30 classes/Outer.class
    screen_keys 4
    screen_wait 'sealed interface Shape' 'record Dot' '  enum Hue'
    rm classes/*Dot.class
    screen_start 100 30 classes/Outer.class
    screen_keys 4
    screen_wait 'Dot {…} /*its file was not found*/'
}

run_tests
