package dev.mortise.testing.hotel;

import jakarta.annotation.Resource;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

@Constraint(validatedBy = ExistingRoom.Check.class)
@Retention(RetentionPolicy.RUNTIME)
@interface ExistingRoom {
    String message() default "is no room of this hotel";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    class Check implements ConstraintValidator<ExistingRoom, Integer> {
        @Resource(lookup = "hotel/rooms")
        Integer rooms;

        @Override
        public boolean isValid(Integer room, ConstraintValidatorContext context) {
            return room <= rooms;
        }
    }
}
