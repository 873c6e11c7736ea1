package dev.mortise.jakarta.data;

import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.ResourceNames;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the units of a {@code persistence.xml}. */
public final class PersistenceXml {
    public static final String PATH = "META-INF/persistence.xml";

    private PersistenceXml() {}

    /** @param elements the texts of the unit's child elements, by their names */
    public record Unit(String name, boolean isJta, Map<String, List<String>> elements, Map<String, String> properties) {
        public List<String> all(String element) {
            return elements.getOrDefault(element, List.of());
        }

        public Optional<String> first(String element) {
            return all(element).stream().filter(text -> !text.isEmpty()).findFirst();
        }

        /** A JTA unit uses its {@code jta-data-source}, and another its {@code non-jta-data-source}; either does if it is alone. */
        public String dataSource() {
            Optional<String> jta = named("jta-data-source", "jakarta.persistence.jtaDataSource");
            Optional<String> nonJta = named("non-jta-data-source", "jakarta.persistence.nonJtaDataSource");
            return (isJta ? jta.or(() -> nonJta) : nonJta.or(() -> jta)).orElse(ResourceNames.DEFAULT_DATA_SOURCE);
        }

        private Optional<String> named(String element, String property) {
            return Optional.ofNullable(properties.get(property)).or(() -> first(element));
        }

        @Override
        public String toString() {
            return "the persistence unit '" + name + "'";
        }
    }

    /** @throws DeploymentProblem if it is not well-formed */
    public static List<Unit> read(URL file) {
        try (InputStream content = file.openStream()) {
            var factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return children(parser.parse(content).getDocumentElement())
                    .filter(element -> element.getLocalName().equals("persistence-unit"))
                    .map(PersistenceXml::unit)
                    .toList();
        } catch (SAXParseException e) {
            throw DeploymentProblem.of(PATH + " cannot be read at line " + Math.max(1, e.getLineNumber()), e);
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw DeploymentProblem.of(PATH + " cannot be read", e);
        }
    }

    private static Unit unit(Element unit) {
        Map<String, List<String>> elements = new HashMap<>();
        Map<String, String> properties = new HashMap<>();
        children(unit).forEach(child -> {
            elements.computeIfAbsent(child.getLocalName(), name -> new ArrayList<>())
                    .add(child.getTextContent().strip());
            children(child)
                    .forEach(property -> properties.put(
                            property.getAttribute("name")
                                    .strip()
                                    .replaceFirst("^javax\\.persistence\\.", "jakarta.persistence."),
                            property.getAttribute("value")));
        });
        boolean isJta = !unit.getAttribute("transaction-type").strip().equalsIgnoreCase("RESOURCE_LOCAL");
        return new Unit(unit.getAttribute("name"), isJta, elements, properties);
    }

    private static Stream<Element> children(Node parent) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast);
    }
}
