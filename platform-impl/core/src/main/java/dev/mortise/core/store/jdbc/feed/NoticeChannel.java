package dev.mortise.core.store.jdbc.feed;

import dev.mortise.core.store.ChangeFeed;
import java.sql.SQLException;
import java.util.List;

/** How notices travel through one kind of database. One thread sends, and another receives. */
interface NoticeChannel {
    /** It is called at least every second, even with nothing to send. */
    void send(List<ChangeFeed.Notice> notices) throws SQLException;

    /** Waits a moment, and returns what other nodes have sent. */
    List<ChangeFeed.Notice> receive() throws SQLException, InterruptedException;

    /** Called after the last {@link #send}, and after one that has failed. */
    default void resetSender() {}

    /** Called after the last {@link #receive}, and after one that has failed. */
    default void resetReceiver() {}
}
