package dev.mortise.core.engine;

import dev.mortise.core.rig.TestStore;
import org.junit.jupiter.api.Tag;

@Tag("services")
class LaterPartsErasureOnPostgresTest extends LaterPartsErasureTest {
    @Override
    protected TestStore store() {
        return TestStore.postgres();
    }
}
