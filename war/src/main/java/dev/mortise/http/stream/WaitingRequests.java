package dev.mortise.http.stream;

import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.http.limits.FairSemaphore;
import dev.mortise.http.limits.FairSemaphore.Permit;
import dev.mortise.http.problem.HttpProblem;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.logging.Logger;
import javax.management.JMException;
import javax.management.ObjectName;

/** Limits the requests that keep their connection while a run goes on: streams, long polls and the protocols' calls. */
public final class WaitingRequests {
    private static final String KEY = "mortise.limits.waiting-requests";
    private static final Logger LOG = Logger.getLogger(WaitingRequests.class.getName());
    private static final long HEAP_BYTES_EACH = 64 << 10;
    /** Of the callers' half of the open files, these are left to requests that do not wait. */
    private static final long FILES_FOR_SHORT_REQUESTS = 256;

    private final long limit;
    private final FairSemaphore places;

    public WaitingRequests(Settings settings) {
        this(settings, Runtime.getRuntime().maxMemory(), maxOpenFiles());
    }

    WaitingRequests(Settings settings, long heapBytes, long openFiles) {
        long byFiles = Math.max(openFiles / 8, openFiles / 2 - FILES_FOR_SHORT_REQUESTS);
        limit = settings.integer(KEY, 1).map(Long::valueOf).orElse(Math.min(byFiles, heapBytes / HEAP_BYTES_EACH));
        if (limit > openFiles / 2) {
            LOG.warning(KEY + " is " + limit + ", but callers get only half of the " + openFiles
                    + " files that the server may open. Raise 'ulimit -n'.");
        }
        places = new FairSemaphore(limit);
    }

    /** Past the limit the connection is closed after the response. */
    public Optional<Permit> tryAdmit(User user, AsyncResponseWriter response) {
        Optional<Permit> place = places.tryAcquire(user.id(), 1);
        if (place.isEmpty()) {
            response.closeConnectionAfterwards();
        }
        return place;
    }

    /**
     * Counts the request for as long as its response has the connection.
     *
     * @throws HttpProblem past the limit
     */
    public void admit(User user, AsyncResponseWriter response) {
        response.hold(tryAdmit(user, response)
                .orElseThrow(() -> HttpProblem.overloaded("Too many streams and waiting calls are open. " + KEY
                        + " allows " + limit + ", and one user three quarters of what the others leave.")));
    }

    /** By name, since a server need not let an application see the class that has it. */
    private static long maxOpenFiles() {
        try {
            long most = (Long) ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(
                            new ObjectName(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME), "MaxFileDescriptorCount");
            return most > 0 ? most : Long.MAX_VALUE;
        } catch (JMException notUnix) {
            return Long.MAX_VALUE;
        }
    }
}
