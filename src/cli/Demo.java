import java.util.function.IntUnaryOperator;

public class Demo {
    static final long BIG = 10_000_000_000L;

    private int total;

    int sum(int limit) {
        for (int i = 1; i <= limit; i++) {
            total += i;
        }
        return total;
    }

    static int parse(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    public static void main(String[] args) {
        System.out.println("Hello, class file!");
        IntUnaryOperator twice = n -> n * 2;
        int limit = args.length > 0 ? parse(args[0]) : 10;
        int result = twice.applyAsInt(new Demo().sum(limit));
        System.out.println("Twice the sum up to " + limit + " is " + result);
    }
}
