# shellcheck shell=bash
# What a client can and cannot reach. The notation is in support/scenarios.sh. Here "ok" means that
# the upgrade breaks no client at all, and a name that ends in _noted that it links all the same.

scenario hidden_superclass_loses_static NoSuchMethodError \
    old 'class Base { public static void f() {} }' new 'class Base {}' \
    lib 'public class Lib extends Base {}' main 'Lib.f();'
scenario hidden_superclass_loses_method NoSuchMethodError \
    old 'class Base { public void f() {} }' new 'class Base {}' \
    lib 'public class Lib extends Base {}' main 'new Lib().f();'
scenario hidden_superclass_loses_field NoSuchFieldError \
    old 'class Base { public int x; }' new 'class Base {}' \
    lib 'public class Lib extends Base {}' main 'new Lib().x = 1;'
scenario hidden_superclass_dropped NoSuchMethodError \
    old 'class Base { public static void f() {} }' old 'public class Lib extends Base {}' \
    new 'public class Lib {}' main 'Lib.f();'
scenario hidden_superclass_loses_interface IncompatibleClassChangeError \
    lib 'public interface Face { void f(); }' \
    old 'class Base implements Face { public void f() {} }' new 'class Base { public void f() {} }' \
    lib 'public class Lib extends Base {}' main 'Face f = new Lib(); f.f();'
scenario hidden_superclass_merged ok \
    old 'class Base { public void f() {} }' old 'public class Lib extends Base {}' \
    new 'public class Lib { public void f() {} }' main 'new Lib().f();'
scenario hidden_method_moved_down ok \
    old 'class Base { public static void f() {} }' old 'public class Lib extends Base {}' \
    new 'class Base {}' new 'public class Lib extends Base { public static void f() {} }' \
    main 'Lib.f();'
scenario hidden_class_loses_method ok \
    old 'class Impl { public void f() {} }' new 'class Impl {}' lib 'public class Lib {}' \
    main 'new Lib();'
scenario nested_in_hidden_class_removed ok \
    old 'class Impl { public static class Part {} }' new 'class Impl {}' \
    lib 'public class Lib {}' main 'new Lib();'
scenario inherited_nested_class_removed NoClassDefFoundError \
    old 'class Base { public static class Part {} }' new 'class Base {}' \
    lib 'public class Lib extends Base {}' main 'new Lib.Part();'

scenario interface_dropped IncompatibleClassChangeError \
    lib 'public interface Face { void f(); }' \
    old 'public class Lib implements Face { public void f() {} }' \
    new 'public class Lib { public void f() {} }' main 'Face f = new Lib(); f.f();'
scenario marker_dropped ClassCastException \
    old 'public class Lib implements java.io.Serializable {}' new 'public class Lib {}' \
    main 'Object o = new Lib(); java.io.Serializable s = (java.io.Serializable) o;'
scenario interface_moved_up ok \
    old 'public class Base {}' old 'public class Lib extends Base implements Cloneable {}' \
    new 'public class Base implements Cloneable {}' new 'public class Lib extends Base {}' \
    main 'Object o = new Lib(); Cloneable c = (Cloneable) o;'
scenario override_of_jdk_method_removed ok \
    old 'public class Lib extends Thread { public void run() {} }' \
    new 'public class Lib extends Thread {}' main 'new Lib().run();'

scenario protected_in_final_class_removed ok \
    old 'public final class Lib { protected void f() {} }' new 'public final class Lib {}' \
    main 'new Lib();'
scenario protected_removed NoSuchMethodError \
    old 'public class Lib { protected void f() {} }' new 'public class Lib {}' \
    app 'class Sub extends Lib { void g() { f(); } }' main 'new Sub().g();'
scenario closed_class_made_final ok \
    old 'public class Lib { private Lib() {} public void f() {} }' \
    new 'public final class Lib { private Lib() {} public final void f() {} }' \
    main 'Object o = Lib.class;'
scenario closed_class_made_abstract ok \
    old 'public class Lib { Lib() {} }' new 'public abstract class Lib { Lib() {} }' \
    main 'Object o = Lib.class;'
scenario final_reached_through_open_subclass IncompatibleClassChangeError \
    old 'public class Base { Base() {} public void f() {} }' \
    new 'public class Base { Base() {} public final void f() {} }' \
    lib 'public class Lib extends Base {}' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub();'
scenario final_override_added IncompatibleClassChangeError \
    old 'public class Lib {}' \
    new 'public class Lib { public final String toString() { return ""; } }' \
    app 'class Sub extends Lib { public String toString() { return ""; } }' main 'new Sub();'
scenario abstract_constructor_made_protected ok \
    old 'public abstract class Lib { public Lib() {} }' \
    new 'public abstract class Lib { protected Lib() {} }' main 'new Lib() {};'
scenario interface_declares_to_string ok \
    old 'public interface Lib {}' new 'public interface Lib { String toString(); }' \
    main 'Lib l = new Lib() {}; l.toString();'
scenario sealed_interface_gains_method ok \
    old 'public sealed interface Lib { final class A implements Lib {} }' \
    new 'public sealed interface Lib { void f(); final class A implements Lib { public void f() {} } }' \
    main 'Lib l = new Lib.A();'

scenario constant_removed_noted ok \
    old 'public class Lib { public static final int N = 1; }' new 'public class Lib {}' \
    main 'int n = Lib.N;'
scenario constant_value_noted AssertionError \
    old 'public class Lib { public static final int N = 1; public static int n() { return N; } }' \
    new 'public class Lib { public static final int N = 2; public static int n() { return N; } }' \
    main 'if (Lib.N != Lib.n()) throw new AssertionError();'
scenario checked_exception_noted IOException \
    old 'public class Lib { public static void f() {} }' \
    new 'public class Lib { public static void f() throws java.io.IOException { throw new java.io.IOException(); } }' \
    main 'Lib.f();'
scenario unchecked_exception_added ok \
    old 'public class Lib { public static void f() throws java.io.IOException {} }' \
    new 'public class Lib { public static void f() throws java.io.EOFException, IllegalStateException {} }' \
    main 'Lib.f();'
scenario enum_constant_noted IncompatibleClassChangeError \
    old 'public enum Lib { A }' new 'public enum Lib { A, B }' \
    main 'for (Lib l : Lib.values()) { int n = switch (l) { case A -> 1; }; }'
scenario final_method_noted IncompatibleClassChangeError \
    old 'public class Lib {}' new 'public class Lib { public final void f() {} }' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub();'
scenario private_method_made_protected_final_noted IncompatibleClassChangeError \
    old 'public class Lib { private void f() {} }' new 'public class Lib { protected final void f() {} }' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub();'
scenario abstract_from_new_interface_noted AbstractMethodError \
    old 'public abstract class Lib { public void use() {} }' \
    new 'public abstract class Lib implements Runnable { public void use() { run(); } }' \
    main 'new Lib() {}.use();'
retained='@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)'
scenario annotation_element_noted IncompleteAnnotationException \
    old "$retained public @interface Tag { int n() default 1; }" \
    new "$retained public @interface Tag { int n(); }" \
    app '@Tag class Marked {}' main 'Marked.class.getAnnotation(Tag.class).n();'
scenario annotation_element_with_default ok \
    old "$retained public @interface Tag {}" \
    new "$retained public @interface Tag { int n() default 1; }" \
    app '@Tag class Marked {}' main 'Marked.class.getAnnotation(Tag.class).toString();'

# Hidden classes that the API lets out.
base='public class Base { public void f() {} }'
scenario returned_class_loses_superclass VerifyError lib "$base" \
    old 'class Impl extends Base {}' new 'class Impl {}' \
    lib 'public class Lib { public static Impl get() { return new Impl(); } }' \
    main 'Base b = Lib.get(); b.f();'
scenario returned_class_loses_superclass_above VerifyError lib "$base" \
    old 'class Middle extends Base {}' new 'class Middle {}' lib 'class Impl extends Middle {}' \
    lib 'public class Lib { public static final Impl ONE = new Impl(); }' \
    main 'Base b = Lib.ONE; b.f();'
scenario type_argument_loses_interface ClassCastException \
    old 'class Impl implements Cloneable {}' new 'class Impl {}' \
    lib 'public class Lib { public static java.util.List<Impl> all() { return java.util.List.of(new Impl()); } }' \
    main 'Cloneable c = Lib.all().get(0);'
scenario unmentioned_class_loses_superclass ok lib "$base" \
    old 'class Impl extends Base {}' new 'class Impl {}' \
    lib 'public class Lib { static Impl get() { return new Impl(); } }' main 'new Lib();'
scenario taken_superclass_dropped VerifyError lib 'class Base {}' \
    old 'public class Part extends Base {}' new 'public class Part {}' \
    lib 'public class Lib { public static void take(Base b) {} }' main 'Lib.take(new Part());'
scenario returned_nested_class_loses_method NoSuchMethodError \
    old 'class Impl { public static class Part { public void f() {} } }' \
    new 'class Impl { public static class Part {} }' \
    lib 'public class Lib { public static Impl.Part get() { return new Impl.Part(); } }' \
    main 'Lib.get().f();'
scenario nested_class_two_steps_away NoSuchFieldError \
    old 'class Impl { public static class A { public B b = new B(); } public static class B { public int x; } }' \
    new 'class Impl { public static class A { public B b = new B(); } public static class B {} }' \
    lib 'public class Lib { public static Impl.A get() { return new Impl.A(); } }' \
    main 'Lib.get().b.x = 1;'
scenario returned_nested_class_made_final ok \
    old 'class Impl { public static class Part {} }' \
    new 'class Impl { public static final class Part { private Part() {} } }' \
    lib 'public class Lib { public static Impl.Part get() { return null; } }' main 'Lib.get();'
scenario protected_class_of_final_class_removed ok \
    old 'public final class Lib { protected static class Part {} }' new 'public final class Lib {}' \
    main 'new Lib();'
scenario hidden_superclass_not_shipped NoClassDefFoundError \
    gone 'class Base {}' lib 'public class Lib extends Base {}' main 'new Lib();'
scenario protected_static_moved_down NoSuchMethodError \
    old 'public class Base { Base() {} protected static void f() {} }' \
    old 'public class Lib extends Base {}' new 'public class Base { Base() {} }' \
    new 'public class Lib extends Base { protected static void f() {} }' \
    app 'class Sub extends Lib { static void g() { Base.f(); } }' main 'Sub.g();'

# What one supertype gains hides what a class gets from another.
scenario interface_field_hides_field IncompatibleClassChangeError \
    lib 'public class Base { public int x; }' \
    old 'public interface Face {}' new 'public interface Face { int x = 1; }' \
    lib 'public class Lib extends Base implements Face {}' main 'int x = new Lib().x;'
scenario superinterface_field_hides_static IllegalAccessError \
    lib 'public class Base { public static int x; }' lib 'public interface Top { int x = 1; }' \
    old 'public interface Face {}' new 'public interface Face extends Top {}' \
    lib 'public class Lib extends Base implements Face {}' main 'Lib.x = 2;'
scenario interface_repeated_below IncompatibleClassChangeError \
    lib 'public interface Face { int x = 1; }' lib 'public class Base implements Face { public int x; }' \
    old 'public class Lib extends Base {}' new 'public class Lib extends Base implements Face {}' \
    main 'int x = new Lib().x;'
scenario hidden_final_field_noted AssertionError \
    lib 'public class Base { public static final Object X = "base"; }' \
    old 'public interface Face {}' new 'public interface Face { Object X = "face"; }' \
    lib 'public class Lib extends Base implements Face {}' \
    main 'if (Lib.X != Base.X) throw new AssertionError();'
scenario private_method_hides_default IllegalAccessError \
    lib 'public interface Face { default void f() {} }' \
    old 'public class Base {}' new 'public class Base { private void f() {} }' \
    lib 'public class Lib extends Base implements Face {}' main 'new Lib().f();'
