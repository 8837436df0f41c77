# shellcheck shell=bash
# Changes to a class as a whole. The notation is in support/scenarios.sh.

scenario class_removed NoClassDefFoundError \
    old 'public class Lib {}' main 'new Lib();'
scenario class_removed_static_call NoClassDefFoundError \
    old 'public class Lib { public static void f() {} }' main 'Lib.f();'
scenario class_removed_literal NoClassDefFoundError \
    old 'public class Lib {}' main 'Object o = Lib.class;'
scenario class_removed_array NoClassDefFoundError \
    old 'public class Lib {}' main 'Object o = new Lib[1][1];'
scenario class_removed_instanceof NoClassDefFoundError \
    old 'public class Lib {}' main 'boolean b = new Object() instanceof Lib;'
scenario class_removed_catch NoClassDefFoundError \
    old 'public class Lib extends RuntimeException {}' \
    main 'try { new Object(); } catch (Lib e) {}'
scenario class_removed_lambda NoClassDefFoundError \
    old 'public interface Lib { void f(); }' main 'Lib l = () -> {};'
scenario class_removed_lambda_parameter NoClassDefFoundError \
    old 'public class Lib {}' main 'java.util.function.Consumer<Lib> c = l -> {};'
scenario superclass_missing NoClassDefFoundError \
    old 'public class Lib { public void f() {} public int x; }' \
    app 'class Sub extends Lib { void g() { f(); x++; } }' main 'new Sub().f();'
scenario superinterface_missing NoClassDefFoundError \
    old 'public interface Lib {}' app 'class Sub implements Lib {}' main 'new Sub();'
scenario library_superclass_missing NoClassDefFoundError \
    gone 'public class Base { public void f() {} }' lib 'public class Lib extends Base {}' \
    main 'new Lib().f();'

scenario annotation_removed ok \
    old '@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
         public @interface Lib {}' \
    app '@Lib class Marked { @Lib int x; @Lib void f(@Lib int y) {} }' main 'new Marked().f(1);'
scenario unused_pool_entry ok \
    old 'public class Lib { public static final int SIZE = 1; }' main 'int size = Lib.SIZE;'
scenario class_removed_from_declarations ok \
    old 'public class Lib extends Exception {}' \
    app 'class Holder { Lib one; java.util.List<Lib> all; void f(Lib l) throws Lib {} }' \
    main 'new Holder().f(null);'
scenario class_added ok \
    lib 'public class Lib {}' new 'public class Extra {}' main 'new Lib();'
scenario hidden_class_removed ok \
    lib 'public class Lib {}' old 'class Hidden {}' main 'new Lib();'

scenario class_made_package_private IllegalAccessError \
    old 'public class Lib {}' new 'class Lib { public Lib() {} }' main 'new Lib();'
scenario array_element_made_package_private IllegalAccessError \
    old 'public class Lib {}' new 'class Lib {}' main 'Object o = new Lib[1][];'
scenario superclass_made_package_private IllegalAccessError \
    old 'public class Lib {}' new 'class Lib { public Lib() {} }' \
    app 'class Sub extends Lib {}' main 'new Sub();'
scenario superinterface_made_package_private IllegalAccessError \
    old 'public interface Lib {}' new 'interface Lib {}' \
    app 'class Sub implements Lib {}' main 'new Sub();'
scenario nested_class_made_private IllegalAccessError \
    old 'public class Lib { public static class In { public In() {} } }' \
    new 'public class Lib { private static class In { public In() {} } }' main 'new Lib.In();'
scenario nested_class_made_protected ok \
    old 'public class Lib { public static class In { public In() {} } }' \
    new 'public class Lib { protected static class In { public In() {} } }' main 'new Lib.In();'

scenario class_made_abstract InstantiationError \
    old 'public class Lib {}' new 'public abstract class Lib {}' main 'new Lib();'
scenario class_made_abstract_handle InstantiationError \
    old 'public class Lib {}' new 'public abstract class Lib {}' \
    main 'Runnable r = Lib::new; r.run();'
scenario class_made_concrete ok \
    old 'public abstract class Lib {}' new 'public class Lib {}' main 'new Lib() {};'
scenario class_made_final IncompatibleClassChangeError \
    old 'public class Lib {}' new 'public final class Lib {}' \
    app 'class Sub extends Lib {}' main 'new Sub();'
scenario class_no_longer_final ok \
    old 'public final class Lib {}' new 'public class Lib {}' main 'new Lib();'
scenario class_made_sealed IncompatibleClassChangeError \
    old 'public class Lib {}' new 'public sealed class Lib { final class Only extends Lib {} }' \
    app 'class Sub extends Lib {}' main 'new Sub();'
scenario interface_made_sealed IncompatibleClassChangeError \
    old 'public interface Lib {}' \
    new 'public sealed interface Lib { final class Only implements Lib {} }' \
    app 'class Sub implements Lib {}' main 'new Sub();'
scenario class_no_longer_sealed ok \
    old 'public sealed class Lib { final class Only extends Lib {} }' \
    new 'public class Lib { final class Only extends Lib {} }' main 'new Lib();'

scenario class_made_interface IncompatibleClassChangeError \
    old 'public abstract class Lib { public static Lib get() { return null; } }' \
    new 'public interface Lib { static Lib get() { return null; } }' main 'Lib.get();'
scenario interface_made_class IncompatibleClassChangeError \
    old 'public interface Lib { default void f() {} }' new 'public class Lib { public void f() {} }' \
    old 'public class Maker { public static Lib get() { return new Lib() {}; } }' \
    new 'public class Maker { public static Lib get() { return new Lib() {}; } }' \
    main 'Maker.get().f();'
scenario superclass_made_interface IncompatibleClassChangeError \
    old 'public class Lib {}' new 'public interface Lib {}' \
    app 'class Sub extends Lib {}' main 'Object o = Sub.class;'
scenario superinterface_made_class IncompatibleClassChangeError \
    old 'public interface Lib {}' new 'public class Lib {}' \
    app 'class Sub implements Lib {}' main 'new Sub();'
scenario hierarchy_made_circular ClassCircularityError \
    old 'public class Lib {}' new 'public class Lib extends Sub {}' stub 'public class Sub {}' \
    app 'public class Sub extends Lib {}' main 'new Sub();'
scenario interfaces_made_circular ClassCircularityError \
    old 'public interface Lib {}' new 'public interface Lib extends Sub {}' \
    stub 'public interface Sub {}' \
    app 'public interface Sub extends Lib {}' main 'Object o = Sub.class;'

scenario superclass_inserted ok \
    lib 'public class Base { public void f() {} }' old 'public class Lib extends Base {}' \
    new 'public class Middle extends Base {}' new 'public class Lib extends Middle {}' \
    main 'Base b = new Lib(); b.f();'
scenario superinterface_added ok \
    old 'public class Lib {}' new 'public class Lib implements java.io.Serializable {}' \
    main 'new Lib();'
scenario superclass_dropped NoSuchMethodError \
    lib 'public class Base { public void f() {} }' \
    old 'public class Lib extends Base {}' new 'public class Lib {}' main 'new Lib().f();'
scenario superclass_dropped_assignment VerifyError \
    lib 'public class Base { public static void take(Base b) {} }' \
    old 'public class Lib extends Base {}' new 'public class Lib {}' main 'Base.take(new Lib());'
scenario exception_no_longer_throwable VerifyError \
    old 'public class Lib extends RuntimeException {}' new 'public class Lib {}' \
    main 'try { new Object(); } catch (Lib e) {}'
scenario class_removed_assignment NoClassDefFoundError \
    gone 'public class Sub extends Lib {}' \
    lib 'public class Lib { public static Sub get() { return null; }
                            public static void take(Lib l) {} }' \
    main 'Lib.take(Lib.get());'
scenario class_removed_passed_on ok \
    gone 'public class Part {}' \
    lib 'public class Lib { public static Part get() { return null; }
                            public static void take(Part p, Object o) {} }' \
    main 'Lib.take(Lib.get(), Lib.get());'
scenario superclass_dropped_result VerifyError \
    lib 'public class Base {}' old 'public class Lib extends Base {}' new 'public class Lib {}' \
    app 'class User { Base f() { return new Lib(); } }' main 'new User();'
scenario superclass_dropped_local VerifyError \
    lib 'public class Base {}' old 'public class Lib extends Base {}' new 'public class Lib {}' \
    main 'Base b = new Lib(); if (b.hashCode() == 0) b = null;'
scenario superclass_dropped_array VerifyError \
    lib 'public class Base { public static Base[] all; }' \
    old 'public class Lib extends Base {}' new 'public class Lib {}' main 'Base.all = new Lib[0];'
scenario thrown_no_longer_throwable VerifyError \
    old 'public class Lib extends Error {}' new 'public class Lib {}' \
    app 'class User { void f() { throw new Lib(); } }' main 'new User();'
scenario superinterface_dropped_assignment ok \
    lib 'public interface Base { static void take(Base b) {} }' \
    old 'public class Lib implements Base {}' new 'public class Lib {}' main 'Base.take(new Lib());'
