package dev.mortise.testing.hotel;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import jakarta.validation.constraints.Size;

@Entity
public class Booking {
    @Id
    @GeneratedValue
    public Long id;

    @Size(max = 10)
    public String guest;

    public int room;

    @Version
    public int version;

    protected Booking() {}

    Booking(String guest, int room) {
        this.guest = guest;
        this.room = room;
    }
}
