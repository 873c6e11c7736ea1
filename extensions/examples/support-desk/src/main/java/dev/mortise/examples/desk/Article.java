package dev.mortise.examples.desk;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** One of the help pages. */
@Entity
@Table(name = "desk_articles")
class Article {
    @Id
    private String title = "";

    private String body = "";

    String text() {
        return title + ": " + body;
    }
}
