import java.util.Arrays;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Counts words, with a shuffle. */
public class Job {
    public static void main(String[] args) {
        try (JavaSparkContext spark = new JavaSparkContext()) {
            System.out.println(spark.parallelize(Arrays.asList("a b", "b c"))
                .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
                .mapToPair(word -> new Tuple2<>(word, 1)).reduceByKey(Integer::sum).collect());
        }
    }
}
