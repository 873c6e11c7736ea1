package dev.mortise.jakarta.data;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from. The caller closes each. */
interface ConnectionSupplier {
    Connection get() throws SQLException;
}
