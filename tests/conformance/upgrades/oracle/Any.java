package oracle;

/** What the generated libraries and clients call to get an instance of any class. */
public final class Any {
    private static final sun.misc.Unsafe UNSAFE = unsafe();

    private static sun.misc.Unsafe unsafe() {
        try {
            var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (sun.misc.Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int depth;

    /**
     * An abstract type has a hidden subclass for this, such as T3Own. A field may hold its own
     * class, so past some depth no constructor runs.
     */
    @SuppressWarnings("unchecked")
    public static <T> T of(Class<T> type) {
        depth++;
        try {
            boolean isAbstract = java.lang.reflect.Modifier.isAbstract(type.getModifiers());
            String name = type.getName();
            String own = "lib." + name.substring(name.lastIndexOf('T')) + "Own";
            Class<?> concrete = isAbstract ? Class.forName(own, false, type.getClassLoader()) : type;
            if (depth > 3) return (T) UNSAFE.allocateInstance(concrete);
            var constructor = concrete.getDeclaredConstructor(isAbstract ? new Class<?>[0] : new Class<?>[] {int.class});
            constructor.setAccessible(true);
            return (T) (isAbstract ? constructor.newInstance() : constructor.newInstance(0));
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof LinkageError error ? error : new NoClassDefFoundError(e.getMessage());
        } finally {
            depth--;
        }
    }

    /** Resolves a method as a reference to it would, which javac never makes to a bridge. */
    public static void link(java.lang.invoke.MethodHandles.Lookup from, Class<?> type, String name, String descriptor)
            throws Throwable {
        try {
            from.findVirtual(type, name,
                java.lang.invoke.MethodType.fromMethodDescriptorString(descriptor, type.getClassLoader()));
        } catch (ReflectiveOperationException | TypeNotPresentException e) {
            throw e.getCause() instanceof LinkageError error ? error : new LinkageError(e.toString());
        }
    }
}
