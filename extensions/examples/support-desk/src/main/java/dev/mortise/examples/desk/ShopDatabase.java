package dev.mortise.examples.desk;

import dev.mortise.api.Failure;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.h2.jdbcx.JdbcConnectionPool;

/**
 * The shop's sample data, in memory and only read. A real shop would inject the server's data source with
 * {@code @Resource}. Keep nothing that must last in an H2 file: it can lose committed rows when its process is killed.
 */
@Singleton
final class ShopDatabase {
    private final JdbcConnectionPool pool =
            JdbcConnectionPool.create("jdbc:h2:mem:support-desk;DB_CLOSE_ON_EXIT=FALSE", "", "");

    @PostConstruct
    void fill() {
        run("RUNSCRIPT FROM 'classpath:support-desk.sql' CHARSET 'UTF-8'");
    }

    /** Each row by its columns' names. A statement that is no query gives none. */
    List<Map<String, Object>> run(String sql, Object... values) {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.execute() ? rows(statement.getResultSet()) : List.of();
        } catch (SQLException e) {
            throw Failure.retryable("The shop's database failed.").causedBy(e);
        }
    }

    @PreDestroy
    void close() {
        pool.dispose();
    }

    private static List<Map<String, Object>> rows(ResultSet results) throws SQLException {
        List<Map<String, Object>> rows = new ArrayList<>();
        while (results.next()) {
            Map<String, Object> row = new LinkedHashMap<>();
            for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                row.put(results.getMetaData().getColumnLabel(i).toLowerCase(Locale.ROOT), results.getObject(i));
            }
            rows.add(row);
        }
        return rows;
    }
}
