package oracle;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/**
 * Upgrades CLASSVIEW SEED PAIRS: makes that many pairs of versions of a library, runs a client of
 * the whole old API on the new one, and holds what it throws against `diff --breaking`. Each pair
 * on which they differ is printed, and its sources are left in a folder of its number.
 */
public final class Upgrades {
    private static final int VERSIONS_OF_A_LIBRARY = 16;
    private static final Path OLD = Path.of("old.jar"), NEW = Path.of("new.jar"), OTHER = Path.of("other.jar");

    private static String classview;
    private static Random random;
    private static int libraries, pairs, probes, broken, missed, alarms, otherErrors;

    public static void main(String[] arguments) throws Exception {
        classview = arguments[0];
        random = new Random(Long.parseLong(arguments[1]));
        int wanted = Integer.parseInt(arguments[2]);
        Mutator mutator = new Mutator(random);
        while (pairs < wanted) {
            Library old = mutator.library(library -> !compile(library).isEmpty());
            Map<String, byte[]> before = compile(old);
            Client client = clientOf(old, before);
            for (int end = Math.min(wanted, pairs + VERSIONS_OF_A_LIBRARY); client != null && pairs < end;) {
                Library next = mutator.nextVersion(old);
                Map<String, byte[]> after = next.sources().equals(old.sources()) ? Map.of() : compile(next);
                if (!after.isEmpty()) compare(old, next, new TreeMap<>(before), after, client);
            }
        }
        System.out.printf("%d pairs, %d uses, %d broken: %d missed, %d false alarms, %d with another error%n",
            pairs, probes, broken, missed, alarms, otherErrors);
        System.exit(missed == 0 && alarms * 25 <= pairs && otherErrors * 10 <= broken && broken > 0 ? 0 : 1);
    }

    private static Map<String, byte[]> compile(Library library) {
        try {
            return Javac.compile(library.sources()).classes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A folder for each, as javac remembers what it has found in a jar. Null if javac fails. */
    private static Client clientOf(Library library, Map<String, byte[]> classes) throws Exception {
        Path folder = Files.createDirectories(Path.of("library-" + ++libraries, "lib")).getParent();
        for (var entry : classes.entrySet()) Files.write(folder.resolve(entry.getKey()), entry.getValue());
        try (URLClassLoader loader = loaderOf(Map.of(), folder)) {
            Client client = new Client(library, folder, loader);
            /* javac lets a few uses through that never link. */
            client.sources.keySet().removeAll(run(client, folder).keySet());
            return client;
        } catch (Client.Unplaced e) {
            return null;
        }
    }

    private static URLClassLoader loaderOf(Map<String, byte[]> client, Path... path) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path place : path) urls.add(place.toUri().toURL());
        return new URLClassLoader(urls.toArray(URL[]::new), Upgrades.class.getClassLoader()) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = client.get(name.replace('.', '/') + ".class");
                return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    /** What each use that fails throws. */
    private static Map<String, Throwable> run(Client client, Path... path) throws Exception {
        Map<String, Throwable> failures = new LinkedHashMap<>();
        try (URLClassLoader loader = loaderOf(client.compiled, path)) {
            for (String name : client.sources.keySet()) {
                try {
                    Method run = Class.forName(name, true, loader).getDeclaredMethod("run");
                    run.setAccessible(true);
                    run.invoke(null);
                } catch (LinkageError | InvocationTargetException e) {
                    Throwable thrown = e instanceof LinkageError ? e : e.getCause();
                    /* The client's own methods return null. */
                    if (!(thrown instanceof NullPointerException)) failures.put(name, thrown);
                }
            }
        }
        return failures;
    }

    private static String diff(String... classPath) throws Exception {
        Process process = new ProcessBuilder(classview, "diff", "--breaking", "--json", OLD.toString(), NEW.toString(),
            "--jdk", System.getProperty("java.home"), "--class-path", String.join(File.pathSeparator, classPath))
            .redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String lines = new String(process.getInputStream().readAllBytes());
        if (process.waitFor() != (lines.isEmpty() ? 0 : 1)) throw new IllegalStateException("status " + process.exitValue());
        return lines;
    }

    private static void compare(Library old, Library next, Map<String, byte[]> before, Map<String, byte[]> after,
            Client client) throws Exception {
        Packing packing = random.nextInt(4) > 0 ? Packing.PLAIN : Packing.values()[random.nextInt(Packing.values().length)];
        Map<String, byte[]> other = new TreeMap<>(Map.of("other.txt", new byte[0]));
        packing.apply(before, after, other, random);
        for (var jar : Map.of(OLD, before, NEW, after, OTHER, other).entrySet())
            Files.write(jar.getKey(), Packing.zip(jar.getValue()));
        Map<String, Throwable> failures = run(client, NEW, OTHER);
        String lines = packing == Packing.OLD_ON_CLASS_PATH ? diff(OLD.toString()) : diff(OTHER.toString());
        Set<String> ours = Pattern.compile("\"error\":\"(\\w+)\"").matcher(lines).results()
            .map(found -> found.group(1)).collect(Collectors.toSet());
        Set<String> theirs = failures.values().stream().map(thrown -> thrown.getClass().getSimpleName())
            .collect(Collectors.toCollection(TreeSet::new));
        pairs++;
        probes += client.sources.size();
        broken += theirs.isEmpty() ? 0 : 1;
        if (theirs.isEmpty() ? ours.isEmpty() : !Collections.disjoint(ours, theirs)) return;
        if (theirs.isEmpty()) alarms++;
        else if (ours.isEmpty()) missed++;
        else otherErrors++;
        System.out.printf("%s: pair %d, %s%n", theirs.isEmpty() ? "false alarm" : ours.isEmpty() ? "missed" : "other error",
            pairs, packing);
        failures.entrySet().stream().limit(1).forEach(failure -> System.out.printf("  JVM:  %s%n        %s%n        %s%n",
            theirs, failure.getValue().toString().lines().findFirst().get(), client.sources.get(failure.getKey())));
        Pattern.compile("\"error\":(.*?),\"api\"").matcher(lines).results().limit(2)
            .forEach(found -> System.out.println("  ours: " + found.group(1)));
        Path folder = Files.createDirectories(Path.of(String.valueOf(pairs)));
        Files.write(folder.resolve("old.txt"), old.sources().values());
        Files.write(folder.resolve("new.txt"), next.sources().values());
        for (Path jar : List.of(OLD, NEW)) Files.copy(jar, folder.resolve(jar));
    }
}
