package dev.mortise.core.store.codec;

import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.Map;
import java.util.stream.Collectors;

/** A user as stored. It holds their claims, so it is not for serving. Format 1 has neither an id nor claims. */
final class UserJson {
    private UserJson() {}

    static JsonObject of(User user) {
        JsonObjectBuilder json = Jsons.object()
                .add("id", user.id())
                .add("name", user.name())
                .add("roles", Jsons.array(user.roles().stream().map(Jsons::text)));
        user.tenant().ifPresent(tenant -> json.add("tenant", tenant));
        if (!user.claims().isEmpty()) {
            JsonObjectBuilder claims = Jsons.object();
            user.claims().forEach(claims::add);
            json.add("claims", claims);
        }
        return json.build();
    }

    static User user(JsonObject json) {
        JsonObject stored =
                json.getOrDefault("claims", JsonValue.EMPTY_JSON_OBJECT).asJsonObject();
        Map<String, String> claims =
                stored.keySet().stream().collect(Collectors.toMap(name -> name, stored::getString));
        User named = User.of(json.getString("name"), json.getJsonArray("roles").getValuesAs(JsonString::getString));
        return (json.containsKey("tenant") ? named.inTenant(json.getString("tenant")) : named)
                .withId(json.getString("id", json.getString("name")))
                .withClaims(claims);
    }
}
