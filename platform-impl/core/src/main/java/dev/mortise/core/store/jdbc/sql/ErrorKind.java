package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;

/** What a database's error means. */
public enum ErrorKind {
    /** The database cannot be reached, or takes no writes. */
    OUTAGE,
    /** The transaction lost against another node's, and can be made again at once. */
    DEADLOCK,
    /** The database will never take these values. */
    BAD_VALUE,
    /** This statement failed, and others may not. */
    FAILED_STATEMENT;

    /** As far as JDBC's types and the standard's classes of SQLSTATE tell. */
    public static ErrorKind standard(SQLException error) {
        String state = Objects.toString(error.getSQLState(), "");
        if (error instanceof SQLTransientConnectionException
                || error instanceof SQLNonTransientConnectionException
                || state.startsWith("08")) {
            return OUTAGE;
        } else if (state.startsWith("40")) {
            return DEADLOCK;
        }
        return state.startsWith("22") ? BAD_VALUE : FAILED_STATEMENT;
    }
}
