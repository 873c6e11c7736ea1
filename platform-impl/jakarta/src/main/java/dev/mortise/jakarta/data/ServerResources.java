package dev.mortise.jakarta.data;

import dev.mortise.api.Settings;
import dev.mortise.jakarta.server.ResourceNames;
import dev.mortise.jakarta.server.Transactions;
import java.nio.file.Path;

/** All that the server has for a module's Jakarta EE code. */
public record ServerResources(ResourceNames names, Transactions transactions, Databases databases) {
    public static ServerResources of(
            Settings settings,
            Path home,
            ResourceNames names,
            Transactions transactions,
            Databases.Embedding embedding) {
        return new ServerResources(names, transactions, new Databases(settings, home, names, transactions, embedding));
    }
}
