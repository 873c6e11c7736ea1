/** Jakarta Persistence, on Hibernate ORM: a module's units, their schemas, and the entity managers that beans inject. */
@NullMarked
package dev.mortise.jakarta.container.persistence;

import org.jspecify.annotations.NullMarked;
