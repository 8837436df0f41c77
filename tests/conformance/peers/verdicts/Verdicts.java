import java.io.*;
import java.lang.invoke.*;
import java.net.*;
import java.util.*;
import java.util.zip.*;

/**
 * Verdicts MUTANTS.jar JAR...: loads and verifies each mutant without running it, and holds the
 * outcome against the findings on standard input (entry, error, reason and use, tab-separated). A
 * class that code names is told of once, so such a finding may also stand for the verifier's.
 */
public class Verdicts {
    public static void main(String[] jars) throws Exception {
        Map<String, List<String[]>> findings = new HashMap<>();
        new BufferedReader(new InputStreamReader(System.in)).lines().map(line -> line.split("\t"))
            .forEach(row -> findings.computeIfAbsent(row[0], key -> new ArrayList<>()).add(row));
        ClassLoader loader = loaderOf(jars);
        int classes = 0, refused = 0, missed = 0, alarms = 0, otherErrors = 0;
        try (ZipFile zip = new ZipFile(jars[0])) {
            for (String name : classNames(jars[0])) {
                Throwable error = link(name, loader);
                List<String[]> all = findings.getOrDefault(name + ".class", List.of());
                List<String[]> ours = all.stream().filter(row -> !row[3].equals("code")).toList();
                classes++;
                refused += error == null ? 0 : 1;
                if (error != null && all.stream().anyMatch(row -> row[1].equals(error.getClass().getSimpleName())
                        && (ours.contains(row) || error instanceof NoClassDefFoundError)))
                    continue;
                if (error == null && ours.isEmpty()) continue;
                if (error == null) alarms++;
                else if (ours.isEmpty()) missed++;
                else otherErrors++;
                System.out.printf("%s: %s (%s)%n  JVM:  %s%n  ours: %s%n",
                    error == null ? "false alarm" : ours.isEmpty() ? "missed" : "other error", name,
                    zip.getEntry(name + ".class").getComment(),
                    String.join(" ", String.valueOf(error).lines().limit(6).map(String::trim).toList()),
                    ours.isEmpty() ? "passes" : ours.get(0)[1] + ": " + ours.get(0)[2]);
            }
        }
        System.out.printf("%d classes, %d refused: %d missed, %d false alarms, %d with another error%n",
            classes, refused, missed, alarms, otherErrors);
        System.exit(missed + alarms == 0 && otherErrors * 100 <= refused && refused > 0 ? 0 : 1);
    }

    static ClassLoader loaderOf(String[] jars) throws IOException {
        List<URL> path = new ArrayList<>();
        for (String jar : jars) path.add(new File(jar).toURI().toURL());
        return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    static List<String> classNames(String jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar)) {
            return zip.stream().map(ZipEntry::getName)
                .filter(name -> name.endsWith(".class") && !name.contains("-"))
                .map(name -> name.replaceAll(".class$", "")).toList();
        }
    }

    /** Whether it links, and is not one of the JDK's own. */
    static boolean isSound(String name, ClassLoader loader) {
        return loader.getParent().getResource(name + ".class") == null && link(name, loader) == null;
    }

    /** Looking for a method links the class, and runs none of its code. */
    static Throwable link(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name.replace('/', '.'), false, loader);
            MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                .findStatic(type, "-", MethodType.methodType(void.class));
        } catch (LinkageError | SecurityException | ClassNotFoundException error) {
            return error;
        } catch (ReflectiveOperationException expected) {
            if (expected.getCause() instanceof LinkageError error && !(error instanceof NoSuchMethodError))
                return error;
        }
        return null;
    }
}
