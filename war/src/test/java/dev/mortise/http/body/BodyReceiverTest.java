package dev.mortise.http.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.http.limits.FairExecutor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyReceiverTest {
    private static final int MIB = 1 << 20;

    /** Room for four of the largest bodies, of which one is handled at a time. */
    private final BodyLimits limits =
            BodyLimits.of(Settings.of(Map.of("mortise.limits.request-body", "1MiB")), 32 * MIB);

    private final FairExecutor readers = new FairExecutor(8, Runnable::run);

    private record Request(RequestBody body, CompletableFuture<?> ready) {}

    private Request send(String user, InputStream in, long length) {
        var body = new RequestBody();
        return new Request(body, new BodyReceiver(in, limits, readers, user, body).receive(length));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, BodyLimits.SMALL_BYTES, BodyLimits.SMALL_BYTES + 1, MIB})
    void aBodyArrivesWholeWithOrWithoutItsLength(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        for (long declared : new long[] {length, -1}) {
            Request request = send("ann", new ByteArrayInputStream(bytes), declared);

            assertThat(request.ready()).isCompleted();
            assertThat(request.body().content()).isEqualTo(ByteBuffer.wrap(bytes));
            request.body().release();
        }
    }

    @Test
    void aFloodIsLeftUnreadWhileOtherUsersAndSmallBodiesGetIn() {
        Request first = send("ann", zeros(MIB), MIB);
        Request second = send("ann", zeros(MIB), MIB);
        send("ann", zeros(MIB), MIB);
        ByteArrayInputStream fourth = zeros(MIB);
        send("ann", fourth, MIB);
        ByteArrayInputStream bobs = zeros(MIB);
        send("bob", bobs, MIB);

        assertThat(fourth.available()).isEqualTo(MIB);
        assertThat(bobs.available()).isZero();
        assertThat(send("ann", zeros(100), -1).ready()).isCompleted();
        assertThat(second.ready()).isNotDone();

        first.body().release();
        assertThat(second.ready()).isCompleted();
        second.body().release();
        assertThat(fourth.available()).isZero();
    }

    @Test
    void aBodyThatIsTooLargeOrBreaksOffIsRefusedAndHoldsNothing() {
        var broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("Connection reset");
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                return read();
            }
        };

        assertThatThrownBy(send("ann", zeros(MIB + 1), -1).body()::content).hasMessageContaining("larger than 1 MiB");
        assertThatThrownBy(send("ann", broken, MIB).body()::content).hasMessageContaining("did not arrive whole");
        assertThat(limits.small().tryAcquire("bob", Integer.MAX_VALUE)).isPresent();
        assertThat(limits.large().tryAcquire("bob", Integer.MAX_VALUE)).isPresent();
    }

    private static ByteArrayInputStream zeros(int length) {
        return new ByteArrayInputStream(new byte[length]);
    }
}
