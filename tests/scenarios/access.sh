# shellcheck shell=bash
# Who may use a member. The notation is in support/scenarios.sh.

scenario method_made_private IllegalAccessError \
    old 'public class Lib { public void f() {} }' new 'public class Lib { private void f() {} }' \
    main 'new Lib().f();'
scenario method_made_package_private IllegalAccessError \
    old 'public class Lib { public void f() {} }' new 'public class Lib { void f() {} }' \
    main 'new Lib().f();'
scenario method_made_protected IllegalAccessError \
    old 'public class Lib { public void f() {} }' new 'public class Lib { protected void f() {} }' \
    main 'new Lib().f();'
scenario method_made_private_handle IllegalAccessError \
    old 'public class Lib { public static void f() {} }' \
    new 'public class Lib { private static void f() {} }' main 'Runnable r = Lib::f;'
scenario constructor_made_private IllegalAccessError \
    old 'public class Lib {}' new 'public class Lib { private Lib() {} }' main 'new Lib();'
scenario field_made_private IllegalAccessError \
    old 'public class Lib { public int x; }' new 'public class Lib { private int x; }' \
    main 'int x = new Lib().x;'
scenario field_hidden_by_private IllegalAccessError \
    lib 'public class Base { public int x; }' old 'public class Lib extends Base {}' \
    new 'public class Lib extends Base { private int x; }' main 'int x = new Lib().x;'
scenario private_in_same_package IllegalAccessError \
    old 'public class Lib { static void f() {} }' \
    new 'public class Lib { private static void f() {} }' \
    near 'public class Near { public static void g() { Lib.f(); } }' main 'Near.g();'
scenario protected_through_sibling IllegalAccessError \
    old 'public class Lib { public void f() {} }' new 'public class Lib { protected void f() {} }' \
    lib 'public class Other extends Lib {}' \
    app 'class Sub extends Lib { void g() { new Other().f(); } }' main 'new Sub().g();'
scenario protected_through_superclass VerifyError \
    old 'public class Lib { public void f() {} }' new 'public class Lib { protected void f() {} }' \
    app 'class Sub extends Lib { void g() { new Lib().f(); } }' main 'new Sub().g();'
scenario field_made_final IllegalAccessError \
    old 'public class Lib { public int x; }' new 'public class Lib { public final int x = 1; }' \
    main 'new Lib().x = 2;'
scenario static_field_made_final IllegalAccessError \
    old 'public class Lib { public static Object x; }' \
    new 'public class Lib { public static final Object x = 1; }' main 'Lib.x = 2;'
scenario inherited_field_made_final IllegalAccessError \
    old 'public class Lib { protected int x; }' \
    new 'public class Lib { protected final int x = 1; }' \
    app 'class Sub extends Lib { Sub() { x = 2; } }' main 'new Sub();'

scenario package_private_in_same_package ok \
    old 'public class Lib { public static void f() {} }' new 'class Lib { static void f() {} }' \
    near 'public class Near { public static void g() { Lib.f(); } }' main 'Near.g();'
scenario protected_from_subclass ok \
    old 'public class Lib { public int x; public void f() {} public static void s() {} }' \
    new 'public class Lib { protected Lib() {} protected int x; protected void f() {}
                            protected static void s() {} }' \
    lib 'public class Other extends Lib {}' \
    app 'class Sub extends Lib { void g() { f(); super.f(); x++; new Sub().f(); Other.s(); } }' \
    main 'new Sub().g();'
scenario final_field_only_read ok \
    old 'public class Lib { public int x; }' new 'public class Lib { public final int x = 1; }' \
    main 'int x = new Lib().x;'
scenario access_widened ok \
    old 'public class Lib { protected void f() {} }' new 'public class Lib { public void f() {} }' \
    app 'class Sub extends Lib { protected void f() { super.f(); } }' main 'new Sub().f();'
scenario constructor_made_protected VerifyError \
    old 'public class Lib {}' new 'public class Lib { protected Lib() {} }' \
    app 'class Sub extends Lib { Sub() { new Lib(); } }' main 'new Sub();'
