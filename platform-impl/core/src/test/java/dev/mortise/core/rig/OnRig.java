package dev.mortise.core.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ArgumentsSource;

/** Gives each test a rig of its own, and runs it twice: on a server alone, and on a node of a cluster. */
@ParameterizedClass
@ArgumentsSource(Deployment.Wanted.class)
public abstract class OnRig {
    @TempDir
    protected Path folder;

    @Parameter
    protected Deployment deployment;

    protected final Rig rig = new Rig(() -> new TestStore(deployment, folder));

    @AfterEach
    void stop() {
        rig.close();
    }

    protected static void assertCompleted(Run run, String text) {
        assertThat(run.error()).isEmpty();
        assertThat(run.status()).isEqualTo(Run.Status.COMPLETED);
        assertThat(run.text()).isEqualTo(text);
    }

    protected static void assertEnded(Run run, Run.Status status, String code, String... words) {
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.output()).isEmpty();
        assertThat(run.error().orElseThrow().code()).isEqualTo(code);
        assertThat(words)
                .allSatisfy(
                        word -> assertThat(run.error().orElseThrow().message()).contains(word));
    }

    protected static void assertRefused(Runnable call, String code) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(code));
    }
}
