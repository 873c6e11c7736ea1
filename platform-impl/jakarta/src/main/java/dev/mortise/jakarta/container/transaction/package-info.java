/** Jakarta Transactions for beans: {@code @Transactional}, {@code UserTransaction}, the transaction scope and transactional observers. */
@NullMarked
package dev.mortise.jakarta.container.transaction;

import org.jspecify.annotations.NullMarked;
