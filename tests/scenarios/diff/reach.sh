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
