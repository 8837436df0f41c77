import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.zip.ZipFile;

/** The same job as AsmSearch, on the class-file API of JDK 24 and later. */
public class ApiSearch {
    static boolean matches(CodeElement element, String[] args) {
        if (args.length == 3)
            return element instanceof InvokeInstruction call && call.name().equalsString(args[2])
                    && call.owner().name().equalsString(args[1]);
        return element instanceof ConstantInstruction.LoadConstantInstruction load
                && load.constantValue() instanceof String text && text.contains(args[1]);
    }

    public static void main(String[] args) throws IOException {
        var api = ClassFile.of(ClassFile.DebugElementsOption.DROP_DEBUG, ClassFile.LineNumbersOption.DROP_LINE_NUMBERS);
        try (var zip = new ZipFile(args[0])) {
            System.out.println(zip.stream().filter(entry -> entry.getName().endsWith(".class")).toList()
                    .parallelStream().mapToLong(entry -> {
                        try (var in = zip.getInputStream(entry)) {
                            long count = 0;
                            for (var method : api.parse(in.readAllBytes()).methods())
                                if (method.code().isPresent())
                                    for (var element : method.code().get())
                                        if (matches(element, args)) count++;
                            return count;
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }).sum());
        }
    }
}
