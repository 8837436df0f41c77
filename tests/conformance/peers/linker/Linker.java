import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;

/**
 * Holds the findings on standard input (error, use, class and target, tab-separated) against this
 * JVM, with the arguments as the class path: each must be true, and each class that fails to load
 * or verify must be explained by one. What depends on the instruction, such as static against
 * instance, cannot be confirmed from here and counts as a difference, to be read with javap.
 */
public class Linker {
    static ClassLoader loader;

    public static void main(String[] jars) throws Exception {
        List<URL> path = new ArrayList<>();
        for (String jar : jars) path.add(new File(jar).toURI().toURL());
        // A JDK's own classes can come only from the JVM's image, some through the system's loader.
        boolean isJdk = classNames(jars).contains("java.lang.Object");
        loader = isJdk ? ClassLoader.getSystemClassLoader()
            : new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());

        int findings = 0, classes = 0, differences = 0;
        Set<String> named = new HashSet<>();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; findings++) {
            String[] row = line.split("\t"), target = row[3].split("[#:]");
            named.add(row[2]);
            named.add(target[0]);
            if (!confirms(row[0], row[1], row[2], target)) {
                System.out.println("not confirmed: " + line);
                differences++;
            }
        }
        for (String name : classNames(jars)) {
            classes++;
            LinkageError error = link(name);
            if (error != null && !named.contains(name) && !mentions(error, named)) {
                System.out.println("not found: " + name + ": " + error);
                differences++;
            }
        }
        System.out.printf("%d findings, %d classes, %d differences%n", findings, classes, differences);
        System.exit(differences == 0 ? 0 : 1);
    }

    static Set<String> classNames(String[] jars) throws IOException {
        Set<String> names = new TreeSet<>();
        for (String jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                zip.stream().map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name -> names.add(name.replaceAll(".class$", "").replace('/', '.')));
            }
        }
        return names;
    }

    static boolean mentions(LinkageError error, Set<String> names) {
        return Stream.of(error.getMessage().replace('/', '.').split("[ ']")).anyMatch(names::contains);
    }

    /** Resolving a member links its class, and so verifies it, without running any of its code. */
    static LinkageError link(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (type.getModule().isNamed())
                type.getDeclaredConstructors(); // links it too, where a look-up is not allowed
            else
                MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .findStatic(type, "-", MethodType.methodType(void.class));
        } catch (LinkageError error) {
            return error;
        } catch (ClassNotFoundException missing) {
            return new NoClassDefFoundError(name);
        } catch (ReflectiveOperationException expected) {
            if (expected.getCause() instanceof LinkageError error && !(error instanceof NoSuchMethodError))
                return error;
        }
        return null;
    }

    static boolean confirms(String error, String use, String from, String[] target) throws Exception {
        if (!use.equals("code") && link(from) != null) return true;
        if (use.equals("verify")) return false;
        if (error.equals("NoClassDefFoundError"))
            return loader.getResource(target[0].replace('.', '/') + ".class") == null;
        try {
            Class<?> caller = Class.forName(from, false, loader);
            Class<?> type = Class.forName(target[0], false, loader);
            if (error.equals("AbstractMethodError"))
                return Stream.of(caller.getMethods()).anyMatch(method ->
                    method.getName().equals(target[1]) && Modifier.isAbstract(method.getModifiers()));
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(caller, MethodHandles.lookup());
            lookup.accessClass(type);
            return target.length > 1 && !resolves(lookup, type, target[1], target[2]);
        } catch (IllegalAccessException | LinkageError refused) {
            return true;
        }
    }

    static boolean resolves(MethodHandles.Lookup lookup, Class<?> type, String name, String descriptor) {
        boolean isField = !descriptor.startsWith("(");
        MethodType form = MethodType.fromMethodDescriptorString((isField ? "()" : "") + descriptor, loader);
        List<java.util.concurrent.Callable<MethodHandle>> ways = isField
            ? List.of(() -> lookup.findGetter(type, name, form.returnType()),
                      () -> lookup.findStaticGetter(type, name, form.returnType()))
            : name.equals("<init>") ? List.of(() -> lookup.findConstructor(type, form))
            : List.of(() -> lookup.findVirtual(type, name, form), () -> lookup.findStatic(type, name, form));
        for (var way : ways) {
            try {
                return way.call() != null;
            } catch (Exception next) {
                continue;
            }
        }
        return false;
    }
}
