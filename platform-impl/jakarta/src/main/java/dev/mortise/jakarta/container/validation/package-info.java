/** Jakarta Validation, on Hibernate Validator: for tools' arguments, other beans' methods and entities. */
@NullMarked
package dev.mortise.jakarta.container.validation;

import org.jspecify.annotations.NullMarked;
