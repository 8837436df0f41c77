import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Recompile JAR CLASS_PATH SOURCES...: compiles the source of each top-level class of the jar alone,
 * against the jar, into SOURCES.classes. Prints how many there are, and how many of each folder
 * compiled. A file that is missing, or that says a method was left out, counts as a failure. Errors
 * go to SOURCES.errors.
 */
public class Recompile {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final Pattern LEFT_OUT =
        Pattern.compile("// NOT DECOMPILED|\\$VF: Couldn't be decompiled|\"Decompilation failed\"");

    public static void main(String[] args) throws Exception {
        List<String> names = new ArrayList<>();
        try (ZipFile jar = new ZipFile(args[0])) {
            for (var entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("[^$-]*\\.class"))
                    names.add(entry.getName().replaceFirst("class$", "java"));
            }
        }
        List<File> path = new ArrayList<>();
        for (String item : (args[0] + ":" + args[1]).split(":"))
            path.add(new File(item));
        System.out.print(names.size());
        for (String sources : List.of(args).subList(2, args.length)) {
            File out = Files.createDirectories(Path.of(sources + ".classes")).toFile();
            var managers = ThreadLocal.withInitial(() -> manager(path, out));
            List<String> errors = names.parallelStream()
                .map(name -> errorsOf(managers.get(), Path.of(sources, name)))
                .filter(text -> !text.isEmpty()).toList();
            Files.write(Path.of(sources + ".errors"), errors);
            System.out.print(" " + (names.size() - errors.size()));
        }
        System.out.println();
    }

    static StandardJavaFileManager manager(List<File> path, File out) {
        try {
            var manager = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
            manager.setLocation(StandardLocation.CLASS_PATH, path);
            manager.setLocation(StandardLocation.SOURCE_PATH, List.of());
            manager.setLocation(StandardLocation.CLASS_OUTPUT, List.of(out));
            return manager;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String errorsOf(StandardJavaFileManager manager, Path file) {
        try {
            List<String> lines = Files.readAllLines(file);
            if (lines.stream().anyMatch(LEFT_OUT.asPredicate()))
                return file + ": a method was left out";
            var found = new DiagnosticCollector<JavaFileObject>();
            var options = List.of("-proc:none", "-nowarn", "-g", "-Xmaxerrs", "4");
            if (JAVAC.getTask(null, manager, found, options, null, manager.getJavaFileObjects(file)).call())
                return "";
            var text = new StringBuilder();
            for (var one : found.getDiagnostics()) {
                if (one.getKind() != Diagnostic.Kind.ERROR)
                    continue;
                int line = (int) Math.max(one.getLineNumber(), 1);
                text.append(file + ":" + line + ": " + one.getMessage(Locale.ROOT).replaceAll("\\s+", " "));
                text.append("\n    " + lines.get(line - 1).strip() + "\n");
            }
            return text.isEmpty() ? file + ": javac failed" : text.toString();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return file + ": " + e;
        }
    }
}
