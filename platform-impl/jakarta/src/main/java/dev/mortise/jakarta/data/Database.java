package dev.mortise.jakarta.data;

import java.util.Locale;
import javax.sql.DataSource;

/**
 * One data source, in its two forms.
 *
 * @param id what journals keep: it means the same on every node, and after a restart
 * @param transactional its connections take part in the thread's transaction, and commit each statement if there is none
 * @param direct its connections take part in no transaction
 * @param forScripts like {@code direct}, for SQL that may change its session: unless the pool is the server's, no connection is used again
 */
public record Database(Id id, DataSource transactional, DataSource direct, DataSource forScripts) {
    /** Who defines a data source. */
    public enum Kind {
        /** In the home. */
        EMBEDDED,
        /** By {@code mortise.datasource.NAME}. */
        CONFIGURED,
        /** In JNDI. */
        SERVER
    }

    public record Id(Kind kind, String name) {
        static Id parse(String text) {
            String[] parts = text.split(":", 2);
            return new Id(Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1]);
        }

        public String stored() {
            return kind.name().toLowerCase(Locale.ROOT) + ":" + name;
        }
    }

    @Override
    public String toString() {
        return (id.kind() == Kind.EMBEDDED ? "the embedded database '" : "the data source '") + id.name() + "'";
    }
}
