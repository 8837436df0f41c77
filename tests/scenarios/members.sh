# shellcheck shell=bash
# Members that come, go, move or change their type. The notation is in support/scenarios.sh.

scenario method_removed NoSuchMethodError \
    old 'public class Lib { public void f() {} }' new 'public class Lib {}' main 'new Lib().f();'
scenario method_parameter_changed NoSuchMethodError \
    old 'public class Lib { public static void f(int x) {} }' \
    new 'public class Lib { public static void f(long x) {} }' main 'Lib.f(1);'
scenario method_result_changed NoSuchMethodError \
    old 'public class Lib { public static Object f() { return null; } }' \
    new 'public class Lib { public static String f() { return null; } }' main 'Lib.f();'
scenario method_removed_handle NoSuchMethodError \
    old 'public class Lib { public static void f() {} }' new 'public class Lib {}' \
    main 'Runnable r = Lib::f;'
scenario interface_method_removed NoSuchMethodError \
    old 'public interface Lib { default void f() {} }' new 'public interface Lib {}' \
    main 'Lib l = new Lib() {}; l.f();'
scenario constructor_removed NoSuchMethodError \
    old 'public class Lib {}' new 'public class Lib { public Lib(int x) {} }' main 'new Lib();'
scenario constructor_moved_up NoSuchMethodError \
    lib 'public class Base { public Base() {} public Base(int x) {} }' \
    old 'public class Lib extends Base { public Lib(int x) {} }' \
    new 'public class Lib extends Base {}' main 'new Lib(1);'
scenario static_method_moved_to_interface NoSuchMethodError \
    old 'public class Lib { public static void f() {} }' \
    new 'public interface Base { static void f() {} }' new 'public class Lib implements Base {}' \
    main 'Lib.f();'
scenario method_moved_down NoSuchMethodError \
    old 'public class Base { public void f() {} }' old 'public class Lib extends Base {}' \
    new 'public class Base {}' new 'public class Lib extends Base { public void f() {} }' \
    main 'Base b = new Lib(); b.f();'
scenario field_removed NoSuchFieldError \
    old 'public class Lib { public int x; }' new 'public class Lib {}' main 'new Lib().x = 1;'
scenario field_type_changed NoSuchFieldError \
    old 'public class Lib { public static int x; }' \
    new 'public class Lib { public static long x; }' main 'int x = Lib.x;'
scenario enum_constant_removed NoSuchFieldError \
    old 'public enum Lib { A, B }' new 'public enum Lib { A }' main 'Object o = Lib.B;'

scenario method_moved_up ok \
    old 'public class Base {}' old 'public class Lib extends Base { public void f() {} }' \
    new 'public class Base { public void f() {} }' new 'public class Lib extends Base {}' \
    main 'new Lib().f();'
scenario method_moved_to_default ok \
    old 'public class Lib { public void f() {} }' \
    new 'public interface Base { default void f() {} }' new 'public class Lib implements Base {}' \
    main 'new Lib().f();'
scenario method_moved_to_hidden_superclass ok \
    old 'public class Lib { public static void f() {} }' \
    new 'class Base { public static void f() {} }' new 'public class Lib extends Base {}' \
    main 'Lib.f();'
scenario field_moved_up ok \
    old 'public class Lib { public int x; }' \
    new 'public class Base { public int x; }' new 'public class Lib extends Base {}' \
    main 'new Lib().x = 1;'
scenario field_moved_to_interface ok \
    old 'public class Lib { public static final Object X = 1; }' \
    new 'public interface Base { Object X = 1; }' new 'public class Lib implements Base {}' \
    main 'Object o = Lib.X;'
scenario override_removed ok \
    old 'public class Lib { public String toString() { return ""; } }' new 'public class Lib {}' \
    app 'class Sub extends Lib { public String toString() { return super.toString(); } }' \
    main 'new Sub().toString();'
scenario object_method_left_interface ok \
    old 'public interface Lib { int hashCode(); }' new 'public interface Lib {}' \
    main 'Lib l = new Lib() {}; l.hashCode();'
scenario result_narrowed_with_bridge ok \
    lib 'public class Base { public Object f() { return null; } }' \
    old 'public class Lib extends Base { public Object f() { return null; } }' \
    new 'public class Lib extends Base { public String f() { return null; } }' \
    main 'new Lib().f();'
scenario throws_changed ok \
    old 'public class Lib { public void f() {} }' \
    new 'public class Lib { public void f() throws Exception {} }' main 'new Lib().f();'
scenario private_members_changed ok \
    old 'public class Lib { private int x; private void f() {} }' \
    new 'public class Lib { private long x; private void g() {} }' main 'new Lib();'
scenario members_added ok \
    old 'public class Lib {}' new 'public class Lib { public int x; public void f() {} }' \
    main 'new Lib();'
scenario generics_changed ok \
    old 'public class Lib { public void f(java.util.List<String> l) {} }' \
    new 'public class Lib { public void f(java.util.List<Long> l) {} }' main 'new Lib().f(null);'
scenario constant_changed ok \
    old 'public class Lib { public static final int X = 1; }' \
    new 'public class Lib { public static final int X = 2; }' main 'int x = Lib.X;'
scenario harmless_flags_changed ok \
    old 'public class Lib { public int x; public void f(int[] a) {} }' \
    new 'public class Lib { public transient volatile int x;
                            public synchronized void f(int... a) {} }' \
    main 'new Lib().x++; new Lib().f(null);'

scenario method_made_static IncompatibleClassChangeError \
    old 'public class Lib { public void f() {} }' \
    new 'public class Lib { public static void f() {} }' main 'new Lib().f();'
scenario method_no_longer_static IncompatibleClassChangeError \
    old 'public class Lib { public static void f() {} }' \
    new 'public class Lib { public void f() {} }' main 'Lib.f();'
scenario method_no_longer_static_handle IncompatibleClassChangeError \
    old 'public class Lib { public static void f() {} }' \
    new 'public class Lib { public void f() {} }' main 'Runnable r = Lib::f;'
scenario field_made_static IncompatibleClassChangeError \
    old 'public class Lib { public int x; }' new 'public class Lib { public static int x; }' \
    main 'int x = new Lib().x;'
scenario field_no_longer_static IncompatibleClassChangeError \
    old 'public class Lib { public static int x; }' new 'public class Lib { public int x; }' \
    main 'Lib.x = 1;'

# What javac writes that names no declared member, or none that the caller could reach.
scenario language_features ok \
    lib 'public enum Lib { A }' \
    app 'record Pair(int a, Lib b) { class In { private int x; } int f() { return new In().x; } }' \
    main 'new int[0].clone(); Lib.values().clone(); String s = "" + new Pair(1, Lib.A).f();
          new Pair(1, null).toString(); switch (Lib.A) { case A: }
          int i = (int) java.lang.invoke.MethodHandles.constant(int.class, 1).invokeExact();
          java.lang.invoke.MethodHandles.arrayElementVarHandle(int[].class).set(new int[1], 0, 1);'
