package dev.mortise.core.store;

import dev.mortise.api.Failure;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.TestDatabase;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.service.data.Page;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract of the store's ports. Each subclass has a part of it, and runs on every database, as a node of a cluster. */
@ParameterizedClass
@MethodSource("dev.mortise.core.rig.TestDatabase#wanted")
abstract class StoreContract {
    static final SessionId SESSION = new SessionId("ann", "s");
    static final Page.Request ALL = Page.Request.first(100);

    /** Names that one collation or another takes for the same. */
    static final List<String> ALIKE = List.of(
            "rene", "Rene", "rené", "rene\u0301", "rene ", "😀", "😁", "ß", "ss", "\"\\".repeat(127), "天".repeat(255));

    @Parameter
    TestDatabase database;

    @TempDir
    Path folder;

    TestStore source;
    Store store;

    @BeforeEach
    void open() {
        source = new TestStore(new Deployment(database, true), folder);
        store = source.openWithFeed();
    }

    @AfterEach
    void close() {
        store.close();
    }

    Store otherNode() {
        return source.again(true).openWithFeed();
    }

    RunState stored(Commit commit) {
        store.journal().append(commit);
        return commit.after();
    }

    /** Runs the task on several threads at once, half of them on another node. */
    <T> List<T> race(int threads, BiFunction<Store, Integer, T> task) {
        try (Store other = otherNode()) {
            var start = new CompletableFuture<Boolean>();
            List<CompletableFuture<T>> results = IntStream.range(0, threads)
                    .mapToObj(n -> start.thenApplyAsync(
                            go -> task.apply(n % 2 == 0 ? store : other, n), work -> new Thread(work).start()))
                    .toList();
            start.complete(true);
            return results.stream().map(CompletableFuture::join).toList();
        }
    }

    /** The code of the failure, the name of any other exception, or "done". */
    static String outcomeOf(Runnable change) {
        try {
            change.run();
            return "done";
        } catch (RuntimeException e) {
            return e instanceof Failure failure ? failure.code() : e.getClass().getSimpleName();
        }
    }
}
