# shellcheck shell=bash
# What a subclass inherits, overrides and must implement. The notation is in support/scenarios.sh.

scenario method_made_final IncompatibleClassChangeError \
    old 'public class Lib { public void f() {} }' \
    new 'public class Lib { public final void f() {} }' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub();'
scenario static_method_made_final ok \
    old 'public class Lib { public static void f() {} }' \
    new 'public class Lib { public static final void f() {} }' \
    app 'class Sub extends Lib { public static void f() {} }' main 'Sub.f();'
scenario unseen_final_methods_added ok \
    old 'public class Lib {}' new 'public class Lib { final void f() {} private final void g() {} }' \
    app 'class Sub extends Lib { public void f() {} public void g() {} }' main 'new Sub().f();'

scenario interface_method_added AbstractMethodError \
    old 'public interface Lib { static void use(Lib l) {} }' \
    new 'public interface Lib { void f(); static void use(Lib l) { l.f(); } }' \
    app 'class Sub implements Lib {}' main 'Lib.use(new Sub());'
scenario abstract_method_added AbstractMethodError \
    old 'public abstract class Lib { public void use() {} }' \
    new 'public abstract class Lib { protected abstract void f(); public void use() { f(); } }' \
    app 'class Sub extends Lib {}' main 'new Sub().use();'
scenario unseen_abstract_method_added AbstractMethodError \
    old 'public abstract class Lib { public void use() {} }' \
    new 'public abstract class Lib { abstract void f(); public void use() { f(); } }' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub().use();'
scenario method_made_abstract AbstractMethodError \
    old 'public abstract class Lib { public void f() {} }' \
    new 'public abstract class Lib { public abstract void f(); }' \
    app 'class Sub extends Lib {}' main 'new Sub().f();'
scenario super_call_made_abstract AbstractMethodError \
    old 'public abstract class Lib { public void f() {} }' \
    new 'public abstract class Lib { public abstract void f(); }' \
    app 'class Sub extends Lib { public void f() { super.f(); } }' main 'new Sub().f();'
scenario default_made_abstract AbstractMethodError \
    old 'public interface Lib { default void f() {} }' new 'public interface Lib { void f(); }' \
    app 'class Sub implements Lib {}' main 'new Sub().f();'
scenario default_abstracted_below AbstractMethodError \
    lib 'public interface Base { default void f() {} }' old 'public interface Lib extends Base {}' \
    new 'public interface Lib extends Base { void f(); }' \
    app 'class Sub implements Lib {}' main 'new Sub().f();'
scenario implemented_signature_changed AbstractMethodError \
    old 'public interface Lib { void f(int x); static void use(Lib l) {} }' \
    new 'public interface Lib { void f(long x); static void use(Lib l) { l.f(1); } }' \
    app 'class Sub implements Lib { public void f(int x) {} }' main 'Lib.use(new Sub());'
scenario lambda_signature_changed AbstractMethodError \
    old 'public interface Lib { void f(int x); static void use(Lib l) {} }' \
    new 'public interface Lib { void f(long x); static void use(Lib l) { l.f(1); } }' \
    main 'Lib.use(x -> {});'
scenario implementation_not_public IllegalAccessError \
    old 'public interface Lib { static void use(Lib l) {} }' \
    new 'public interface Lib { void f(); static void use(Lib l) { l.f(); } }' \
    app 'class Sub implements Lib { void f() {} }' main 'Lib.use(new Sub());'
scenario defaults_conflict IncompatibleClassChangeError \
    lib 'public interface One { default void f() {} }' \
    old 'public interface Two {}' new 'public interface Two { default void f() {} }' \
    app 'class Sub implements One, Two {}' main 'new Sub().f();'

scenario default_added ok \
    old 'public interface Lib { static void use(Lib l) {} }' \
    new 'public interface Lib { default void f() {} static void use(Lib l) { l.f(); } }' \
    app 'class Sub implements Lib {}' main 'Lib.use(new Sub());'
scenario default_overridden_below ok \
    lib 'public interface One { default void f() {} }' old 'public interface Two extends One {}' \
    new 'public interface Two extends One { default void f() {} }' \
    app 'class Sub implements One, Two {}' main 'new Sub().f();'
scenario default_beside_abstract ok \
    lib 'public interface One { default void f() {} }' \
    old 'public interface Two {}' new 'public interface Two { void f(); }' \
    app 'class Sub implements One, Two {}' main 'Two t = new Sub(); ((One) t).f();'
scenario defaults_conflict_overridden ok \
    lib 'public interface One { default void f() {} }' \
    old 'public interface Two {}' new 'public interface Two { default void f() {} }' \
    app 'class Sub implements One, Two { public void f() {} }' main 'new Sub().f();'
scenario added_method_already_inherited ok \
    old 'public interface Lib { static void use(Lib l) {} }' \
    new 'public interface Lib { void f(); int hashCode(); static void use(Lib l) { l.f(); } }' \
    app 'class Base { public void f() {} }' app 'class Sub extends Base implements Lib {}' \
    main 'Lib.use(new Sub());'
scenario abstract_method_made_concrete ok \
    old 'public abstract class Lib { public abstract void f(); }' \
    new 'public abstract class Lib { public void f() {} }' \
    app 'class Sub extends Lib { public void f() {} }' main 'new Sub().f();'
scenario lambda_with_bridges ok \
    lib 'public interface Lib<T> { T f(); boolean equals(Object o); }' \
    lib 'public interface Named { String f(); }' app 'interface Both extends Lib<String>, Named {}' \
    main 'Both b = () -> ""; ((Lib<?>) b).f(); ((Named) b).f(); b.equals(b);'
scenario lambda_interface_made_class BootstrapMethodError \
    old 'public interface Lib { void f(); }' \
    new 'public abstract class Lib { public abstract void f(); }' main 'Lib l = () -> {};'
scenario lambda_interface_made_sealed InternalError \
    old 'public interface Lib { void f(); }' \
    new 'public sealed interface Lib { void f(); record Only() implements Lib { public void f() {} } }' \
    main 'try { Lib l = () -> {}; } catch (LinkageError e) {}'
