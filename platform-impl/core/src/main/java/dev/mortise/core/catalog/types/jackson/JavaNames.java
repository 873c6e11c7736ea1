package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import dev.mortise.core.catalog.types.BeanProperties;
import dev.mortise.core.catalog.types.reflect.Annotations;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Names properties and constants as the first release did in what it stored, by their Java names. What is ignored stays
 * so, or a caller could set it by writing state in that form.
 */
final class JavaNames extends AnnotatedNames {
    private static final long serialVersionUID = 1;
    private static final Set<Class<?>> IGNORING = Set.of(JsonIgnore.class, JsonIgnoreType.class);

    private final DeserializationConfig current;

    JavaNames(DeserializationConfig current) {
        super(IGNORING::contains);
        this.current = current;
    }

    @Override
    public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated annotated) {
        if (!(annotated instanceof AnnotatedClass) || PropertyMembers.isOfJdk(annotated.getRawType())) {
            return JsonIgnoreProperties.Value.forIgnoredProperties(ignoredBy(annotated));
        }
        BeanDescription bean = current.introspect(annotated.getType());
        Set<String> ignored = new HashSet<>();
        bean.findProperties().stream()
                .filter(property -> BeanProperties.isHidden(current, bean.getClassInfo(), property.getName()))
                .forEach(property -> ignored.add(property.getInternalName()));
        ignored.addAll(bean.getIgnoredPropertyNames());
        PropertyMembers.fields(annotated.getRawType()).stream()
                .filter(field -> ignored.contains(field.getName()))
                .forEach(field -> ignored.add(PropertyMembers.accessorsName(field)));
        return JsonIgnoreProperties.Value.forIgnoredProperties(ignored);
    }

    /** What a property hides of its own value. */
    private static Set<String> ignoredBy(Annotated annotated) {
        List<Annotation> all = new ArrayList<>();
        if (annotated instanceof AnnotatedMember member && member.getAllAnnotations() != null) {
            member.getAllAnnotations().annotations().forEach(all::add);
        }
        return Annotations.find(all, JsonIgnoreProperties.class)
                .filter(given -> !given.allowGetters())
                .map(given -> JsonIgnoreProperties.Value.from(given).findIgnoredForDeserialization())
                .orElse(Set.of());
    }
}
