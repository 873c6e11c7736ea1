package dev.mortise.core.store.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlTest {
    static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(SqlTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Test
    void aStatementThatCannotBeClosedKeepsNothingElseOpen() throws SQLException {
        List<String> closed = new ArrayList<>();
        PreparedStatement broken = fake(PreparedStatement.class, (self, method, arguments) -> {
            if (method.getName().equals("close")) {
                closed.add("statement");
                throw new NullPointerException("results");
            }
            return 0;
        });
        Connection connection = fake(
                Connection.class,
                (self, method, arguments) -> method.getName().equals("close") ? closed.add("connection") : broken);

        try (var sql = new Sql(connection)) {
            sql.update("one");
            sql.update("two");
        }

        assertThat(closed).containsExactly("statement", "statement", "connection");
    }
}
