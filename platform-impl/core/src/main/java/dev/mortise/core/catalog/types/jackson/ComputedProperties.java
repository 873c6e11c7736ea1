package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.mortise.core.catalog.types.reflect.KotlinClass;
import java.util.List;

/** Skips, on reading, the properties that have only a getter. They are written, but nothing is lost with them. */
final class ComputedProperties extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1;

    private ComputedProperties() {}

    static Module module() {
        return new SimpleModule("computed properties").setDeserializerModifier(new ComputedProperties());
    }

    /** Jackson would add to the list that a getter returns, which only a plain bean can mean. */
    @Override
    public List<BeanPropertyDefinition> updateProperties(
            DeserializationConfig config, BeanDescription bean, List<BeanPropertyDefinition> properties) {
        boolean plain =
                !bean.isRecordType() && KotlinClass.of(bean.getBeanClass()).isEmpty();
        return properties.stream()
                .filter(property -> property.couldDeserialize() || (plain && !property.isExplicitlyIncluded()))
                .toList();
    }

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
        bean.findProperties().stream()
                .filter(property -> property.hasGetter() && !builder.hasProperty(property.getFullName()))
                .forEach(property -> builder.addIgnorable(property.getName()));
        return builder;
    }
}
