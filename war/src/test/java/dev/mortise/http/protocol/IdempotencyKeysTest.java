package dev.mortise.http.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class IdempotencyKeysTest {
    @Test
    void aKeyIsTheOneThatStoresAlreadyHold() {
        assertThat(IdempotencyKeys.of("a2a", "客服", Optional.empty(), 7)).isEqualTo("9fa2dcd3d4cba2654e7131cc1bcfad4e");
    }
}
