package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.PotentialCreator;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Teaches Jackson what a class says by its shape: Kotlin's and Lombok's properties, constructors, and sealed types. */
final class ConventionIntrospector extends AnnotatedNames {
    private static final long serialVersionUID = 1;

    private final boolean readsAllThatIsWritten;

    /** @param readsAllThatIsWritten whether read-only properties are read too, as those of a kept value must be */
    ConventionIntrospector(boolean readsAllThatIsWritten) {
        super(annotation -> true);
        this.readsAllThatIsWritten = readsAllThatIsWritten;
    }

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
        return PropertyMembers.propertyName(member, super.findImplicitPropertyName(member), this::isCreator)
                .orElse(null);
    }

    @Override
    public @Nullable PotentialCreator findDefaultCreator(
            MapperConfig<?> config,
            AnnotatedClass type,
            List<PotentialCreator> constructors,
            List<PotentialCreator> factories) {
        return PropertyMembers.mainConstructor(type.getRawType())
                .flatMap(main -> constructors.stream()
                        .filter(candidate -> candidate.creator().getAnnotated().equals(main))
                        .findFirst())
                .orElse(null);
    }

    /**
     * Jackson forgets a subtype's name in a list that is not a property. So the name is written as an ordinary
     * property, by {@link Subtypes#module}.
     */
    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
        JsonTypeInfo.Value given = super.findPolymorphicTypeInfo(config, annotated);
        if (!(annotated instanceof AnnotatedClass type)) {
            return given;
        }
        return Optional.ofNullable(given)
                .or(() -> Subtypes.implied(type.getRawType()))
                .map(info -> Subtypes.isNamedInProperty(info)
                        ? info.withInclusionType(JsonTypeInfo.As.EXISTING_PROPERTY)
                                .withRequireTypeIdForSubtypes(false)
                        : info)
                .orElse(null);
    }

    @Override
    public List<NamedType> findSubtypes(Annotated annotated) {
        List<NamedType> subtypes = new ArrayList<>();
        Optional.ofNullable(super.findSubtypes(annotated)).ifPresent(subtypes::addAll);
        if (annotated instanceof AnnotatedClass type) {
            for (Class<?> permitted : Subtypes.permitted(type.getRawType()).toList()) {
                if (subtypes.stream().noneMatch(listed -> listed.getType() == permitted)) {
                    subtypes.add(new NamedType(permitted));
                }
            }
        }
        return subtypes;
    }

    @Override
    public JsonProperty.@Nullable Access findPropertyAccess(Annotated member) {
        JsonProperty.Access access = super.findPropertyAccess(member);
        return readsAllThatIsWritten && access == JsonProperty.Access.READ_ONLY ? JsonProperty.Access.AUTO : access;
    }

    @Override
    public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated annotated) {
        JsonIgnoreProperties.Value ignored = super.findPropertyIgnoralByName(config, annotated);
        return readsAllThatIsWritten && ignored.getAllowGetters() ? ignored.withAllowSetters() : ignored;
    }

    private boolean isCreator(Annotated method) {
        return _hasAnnotation(method, JsonCreator.class);
    }
}
