package random;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * RoundTrip CLASSVIEW STAGE SEED COUNT WAY...: makes COUNT programs for each way of compiling them,
 * decompiles and recompiles them, and fails unless each then does the same. A way is a release with
 * any of the letters g (debug tables), e (ecj, which is on the class path) and s (shuffled). STAGE
 * is the folder of Stage.java. Only a shuffled program may be left as instructions.
 */
public class RoundTrip {
    static final String SHAPES = """
        import java.util.*;
        class Shapes {
            sealed interface Shape {}
            record Box(int n, String label) implements Shape {}
            record Dot() implements Shape {}
            static Shape shape(int n) { return n % 3 == 0 ? new Dot() : new Box(Stage.t(n), n % 3 == 1 ? null : "b"); }
        }""";

    static String javac(List<Path> sources, String... options) {
        List<String> arguments = new ArrayList<>(List.of("-nowarn", "-proc:none", "-encoding", "UTF-8"));
        arguments.addAll(List.of(options));
        sources.forEach(source -> arguments.add(source.toString()));
        var errors = new ByteArrayOutputStream();
        return ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)) == 0
            ? "" : errors.toString();
    }

    /** The errors of those that do not compile. javac itself fails on a few valid programs. */
    static List<String> javacEach(List<Path> sources, String... options) {
        return javac(sources, options).isEmpty() ? List.of()
            : sources.stream().map(source -> javac(List.of(source), options)).filter(text -> !text.isEmpty()).toList();
    }

    static int execute(String... command) throws Exception {
        return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Path.of("messages").toFile())
            .start().waitFor();
    }

    static URLClassLoader loader(Path classes, Path stage) throws IOException {
        var loader = new URLClassLoader(new URL[] {classes.toUri().toURL(), stage.toUri().toURL()}, null);
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    static String play(Path classes, Path stage, String name) throws Exception {
        try (var loader = loader(classes, stage)) {
            Object program = loader.loadClass(name).getConstructor().newInstance();
            return (String) program.getClass().getMethod("play").invoke(program);
        } catch (VerifyError | ClassFormatError | ClassNotFoundException e) {
            return null;
        }
    }

    static List<Path> write(Path folder, long seed, int count, int release) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String text = new Program(seed + i, release).source("P" + i);
            sources.add(Files.writeString(Files.createDirectories(folder).resolve("P" + i + ".java"), release < 21 ? text
                : text.replaceAll("\\b(shape\\(|Box\\b|Dot\\b)", "Shapes.$1")));
        }
        return sources;
    }

    static boolean trip(String classview, Path stageSource, long seed, int count, String way) throws Exception {
        String release = way.replaceAll("\\D", ""), debug = way.contains("g") ? "-g" : "-g:none";
        Path home = Path.of(way), stage = home.resolve("stage"), before = home.resolve("before");
        Path java = home.resolve("java"), after = home.resolve("after");
        List<Path> sources = write(home.resolve("source"), seed, count, Integer.parseInt(release));
        List<Path> support = new ArrayList<>(List.of(stageSource.resolve("Stage.java")));
        if (Integer.parseInt(release) >= 21)
            support.add(Files.writeString(home.resolve("Shapes.java"), SHAPES));
        String errors = javac(support, "--release", release, "-d", "" + stage);
        Files.createDirectories(before);
        if (way.contains("e"))
            execute("java", "-cp", System.getProperty("java.class.path"), "org.eclipse.jdt.internal.compiler.batch.Main",
                    "-" + release, debug, "-nowarn", "-proc:none", "-cp", "" + stage, "-d", "" + before, "" + home.resolve("source"));
        else
            javacEach(sources, "--release", release, debug, "-cp", "" + stage, "-d", "" + before);
        if (!errors.isEmpty())
            throw new AssertionError(errors);
        for (int i = 0; way.contains("s") && i < count; i++) {
            Path file = before.resolve("P" + i + ".class");
            if (!Files.exists(file))
                continue;
            try (var loader = loader(before, stage)) {
                Files.write(file, Shuffler.shuffle(Files.readAllBytes(file), new Random(seed + i), loader));
            }
        }
        int status = execute(classview, "decompile", "--class-path", "" + stage, "-d", "" + java, "" + before);
        if (status > 1)
            throw new AssertionError(Files.readString(Path.of("messages")));
        List<String> failures;
        try (Stream<Path> files = Files.list(java)) {
            failures = javacEach(files.filter(file -> !file.toString().contains("$")).toList(), "--release", release,
                                 "-cp", "" + stage, "-d", "" + after);
        }
        long crashes = failures.stream().filter(error -> error.startsWith("An exception has occurred")).count();
        failures.forEach(error -> error.lines().limit(2).forEach(System.out::println));
        int same = 0, left = 0, refused = 0;
        for (int i = 0; i < count; i++) {
            String name = "P" + i, expected = play(before, stage, name);
            if (expected == null)
                refused++;
            else if (Files.readString(java.resolve(name + ".java")).contains("// NOT DECOMPILED"))
                left++;
            else if (Files.exists(after.resolve(name + ".class")) && expected.equals(play(after, stage, name)))
                same++;
            else if (Files.exists(after.resolve(name + ".class")))
                System.out.println(java.resolve(name + ".java") + " does something else");
        }
        long wrong = count - same - left - refused - crashes;
        System.out.printf("%-5s %d the same, %d left as instructions, %d that never ran, %d that crash javac, %d wrong%n",
                          way, same, left, refused, crashes, wrong);
        return same > 0 && wrong <= 0 && (way.contains("s") || left == 0);
    }

    public static void main(String[] args) throws Exception {
        boolean holds = true;
        int count = Integer.parseInt(args[3]);
        for (int i = 4; i < args.length; i++)
            holds &= trip(args[0], Path.of(args[1]), (Long.parseLong(args[2]) * 100 + i) * 1_000_003, count, args[i]);
        System.exit(holds ? 0 : 1);
    }
}
