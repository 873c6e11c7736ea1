package dev.mortise.cdi.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.modules.config.DeclaredKeys;
import dev.mortise.modules.config.KeyPattern;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class CriticalKeysTest {
    private static final String EACH = "dev.mortise.cdi.config.CriticalKeys#KEYS";

    private final Map<String, String> file = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();

    private Config config() {
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(new PropertiesConfigSource(file, "file", 250), new EnvConfigSource(environment, 300))
                .build();
    }

    private Settings start() {
        Config config = config();
        Settings settings = ConfigSettings.of(config);
        new CriticalKeys(config)
                .requireSpeltRight(new DeclaredKeys(
                        List.of(new KeyPattern("mortise.stock.url"), new KeyPattern("mortise.store.name")),
                        Map.of("texting", List.of(new KeyPattern("mortise.sms.key")))));
        return settings;
    }

    @ParameterizedTest
    @FieldSource(EACH)
    void aNameThatIsUnsetOrBlankStopsTheStart(String key) {
        for (String value : List.of("${NAME}", "one,${NAME}", "${ABSENT:${NAME}}", "${indirect}")) {
            file.putAll(Map.of(key, value, "indirect", "one,${NAME}"));
            environment.clear();
            assertThatThrownBy(this::start).hasMessage(key + " refers to ${NAME}, which is not set");

            for (String blank : List.of("", " ")) {
                environment.put("NAME", blank);
                assertThatThrownBy(this::start).hasMessage(key + " refers to ${NAME}, which is blank");
            }
        }
    }

    @Test
    void aDefaultStandsInForAnUnsetNameAndAnEmptyOneForABlankOneToo() {
        file.putAll(Map.of(
                "mp.jwt.verify.audiences", "${AUDIENCE:mortise}",
                "mp.jwt.verify.issuer", "${ISSUER:${UNSET}}",
                "mortise.token-roles", "${ROLES:}"));
        environment.putAll(Map.of("ISSUER", "us", "ROLES", ""));
        assertThat(start().get("mp.jwt.verify.audiences")).contains("mortise");

        environment.put("AUDIENCE", "");
        assertThatThrownBy(this::start).hasMessageContaining("${AUDIENCE}, which is blank");
    }

    @Test
    void aFurtherIssuersKeysAreCriticalToo() {
        file.putAll(Map.of(
                "mortise.jwt.issuers.south.issuer",
                "https://south.example",
                "mortise.jwt.issuers.south.publickey.location",
                "key.pem"));
        environment.put("MORTISE_JWT_ISSUERS_SOUTH_ROLES_CLAIM", "roles");
        assertThat(start().get("mortise.jwt.issuers.south.roles-claim")).contains("roles");

        file.put("mortise.jwt.issuers.south.audiences", "${AUDIENCE}");
        assertThatThrownBy(this::start).hasMessageContaining("${AUDIENCE}, which is not set");

        environment.put("AUDIENCE", "ours");
        file.put("mortise.jwt.issuers.south.tennant", "south");
        assertThatThrownBy(this::start).hasMessageContaining("Did you mean 'mortise.jwt.issuers.south.tenant'?");
    }

    @Test
    void aProfilesValueIsCheckedToo() {
        file.putAll(Map.of("mp.config.profile", "prod", "%prod.mp.jwt.verify.audiences", "${AUDIENCE}"));

        assertThatThrownBy(this::start).hasMessageContaining("${AUDIENCE}, which is not set");
    }

    @ParameterizedTest
    @FieldSource(EACH)
    void aBlankVariableDoesNotSwitchOffWhatTheFileSets(String key) {
        environment.put(KeyPattern.variable(key), "");
        assertThat(start().get(key)).isEmpty();

        file.put(key, "set");
        assertThatThrownBy(this::start).hasMessageContainingAll(key, "blank " + KeyPattern.variable(key));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            mortise.tls.certficate,             mortise.tls.certificate
            mortise.tls.cert,                   mortise.tls.certificate
            mortise.tls.crt,                    mortise.tls.certificate
            mortise.ssl.key,                    mortise.tls.key
            mortise.tls.private-key,            mortise.tls.key
            Mortise.TLS.Key,                    mortise.tls.key
            mortise.tokne,                      mortise.token
            mortise.token_roles,                mortise.token-roles
            mortise.token.roles,                mortise.token-roles
            mortise.tokenRoles,                 mortise.token-roles
            mortise.store.uri,                  mortise.store.url
            mortise.storage.url,                mortise.store.url
            mortise.store.jdbc-url,             mortise.store.url
            mortice.store.url,                  mortise.store.url
            MORTISE_STORE_URL,                  mortise.store.url
            mortise.module.required,            mortise.modules.required
            mortise.modules.requires,           mortise.modules.required
            mp.jwt.verify.audience,             mp.jwt.verify.audiences
            mp.jwt.verify.aud,                  mp.jwt.verify.audiences
            mp.jwt.audiences,                   mp.jwt.verify.audiences
            mortise.jwt.audiences,              mp.jwt.verify.audiences
            mortise.jwt.role-claim,             mortise.jwt.roles-claim
            mortise.jwt.roles-claims,           mortise.jwt.roles-claim
            mortise.jwt.default-role,           mortise.jwt.default-roles
            mortise.jwt.claim,                  mortise.jwt.claims
            mp.jwt.name-claim,                  mortise.jwt.name-claim
            mp.jtw.verify.issuer,               mp.jwt.verify.issuer
            mp.jwt.verify.publicKey.location,   mp.jwt.verify.publickey.location
            mp.jwt.verify.token-age,            mp.jwt.verify.token.age
            """)
    void aMisspeltKeyStopsTheStartWithTheLikelyOne(String written, String meant) {
        file.put(written, "secret");

        assertThatThrownBy(this::start).hasMessage(written + " is no setting. Did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @CsvSource({
        "MORTISE_STORE_URI, MORTISE_STORE_URL",
        "MORTISE_TOKENROLES, MORTISE_TOKEN_ROLES",
        "MORTISE_TOKEN_FILE, MORTISE_TOKEN",
        "MP_JWT_VERIFY_AUDIENCE, MP_JWT_VERIFY_AUDIENCES"
    })
    void aMisspeltVariableIsNamedAsOne(String written, String meant) {
        environment.put(written, "secret");

        assertThatThrownBy(this::start).hasMessage(written + " is no setting. Did you mean '" + meant + "'?");
    }

    @Test
    void aMisspeltStoreKeyIsFoundBeforeAnyStoreIsOpened() {
        file.put("mortise.store.uri", "jdbc:postgresql:shop");

        assertThatThrownBy(() -> ConfigSettings.of(config())).hasMessageContaining("mortise.store.uri");
    }

    @Test
    void everyRightKeyPassesInTheFileAndAsAVariable() {
        CriticalKeys.KEYS.forEach(key -> environment.put(KeyPattern.variable(key), "variable"));
        KnownKeys.SERVER.forEach(key -> environment.put(KeyPattern.variable(key), "variable"));
        assertThat(start().get("mortise.token-roles")).contains("variable");

        CriticalKeys.KEYS.forEach(key -> file.put(key, "file"));
        KnownKeys.SERVER.forEach(key -> file.put(key, "file"));
        assertThat(start().get("mp.jwt.verify.token.age")).contains("variable");

        environment.clear();
        assertThat(start().get("mortise.token-roles")).contains("file");
    }

    @Test
    void namesThatAValueAModuleOrKubernetesUsesPass() {
        file.putAll(Map.of(
                "mortise.store.url", "jdbc:postgresql:shop?password=${MORTISE_STORE_PASSWORD}",
                "mortise.store.name", "Corner shop",
                "mortise.stock.url", "x",
                "mortise.limits.round", "3",
                "shop.token", "x"));
        environment.putAll(Map.of(
                "MORTISE_STORE_PASSWORD", "swordfish",
                "MORTISE_SMS_KEY", "x",
                "MORTISE_STORE_SERVICE_HOST", "x",
                "MORTISE_STORE_PORT_5432_TCP_PORT", "5432"));

        assertThat(start().get("mortise.store.url")).contains("jdbc:postgresql:shop?password=swordfish");
    }

    @Test
    void everyKeyOfTheseAreasIsListed() {
        assertThat(KnownKeys.SERVER)
                .filteredOn(key -> key.matches("mortise\\.(tls|token|jwt|store).*"))
                .allMatch(CriticalKeys::includes);
    }
}
