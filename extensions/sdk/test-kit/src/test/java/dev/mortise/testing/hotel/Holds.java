package dev.mortise.testing.hotel;

import dev.mortise.api.Failure;
import dev.mortise.api.Param;
import dev.mortise.api.Question;
import dev.mortise.api.StepContext;
import dev.mortise.api.Tool;
import dev.mortise.api.ToolResult;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.util.stream.Stream;
import org.eclipse.microprofile.faulttolerance.Retry;

/** A tool that is not idempotent, and that ends in each way that a transaction can. */
@ApplicationScoped
@Transactional(value = TxType.REQUIRES_NEW, dontRollbackOn = Failure.class)
public class Holds {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Bookings bookings;

    @Inject
    TransactionSynchronizationRegistry transaction;

    @Tool("Holds a room")
    @Retry(maxRetries = 1, delay = 0, jitter = 0)
    public Object hold(@Param("How it ends") String ending, StepContext context) {
        Booking booking = bookings.book("held", 1);
        entities.flush();
        return switch (ending) {
            case "retryable" -> throw Failure.retryable("The printer is jammed.");
            case "marked" -> {
                transaction.setRollbackOnly();
                yield "Only a preview.";
            }
            case "stream" -> Stream.of("first", "second");
            case "unwritable" -> new Unwritable();
            case "asks" ->
                context.answer(Question.of("name", String.class))
                        .map(ToolResult::ok)
                        .orElseGet(() -> ToolResult.ask(Question.of("name", String.class), "For whom?"));
            default -> {
                booking.room = 2;
                yield booking;
            }
        };
    }

    public static class Unwritable {
        public String getText() {
            throw new IllegalStateException("It has none.");
        }
    }
}
