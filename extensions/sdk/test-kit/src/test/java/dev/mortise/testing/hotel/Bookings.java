package dev.mortise.testing.hotel;

import dev.mortise.api.Param;
import dev.mortise.api.Tool;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Bookings {
    @PersistenceContext
    EntityManager entities;

    @Tool(value = "Books a room", idempotent = true)
    @Transactional
    public Booking book(@Param("The guest's name") String guest, @Param("The room") @ExistingRoom int room) {
        var booking = new Booking(guest, room);
        entities.persist(booking);
        return booking;
    }

    @Tool(value = "Counts the bookings", idempotent = true)
    public long bookings() {
        return entities.createQuery("select count(b) from Booking b", Long.class)
                .getSingleResult();
    }

    @Tool(name = "cancel_all", value = "Cancels every booking")
    @RolesAllowed("manager")
    @Transactional
    public int cancelAll() {
        return entities.createQuery("delete from Booking").executeUpdate();
    }
}
