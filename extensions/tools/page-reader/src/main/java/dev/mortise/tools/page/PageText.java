package dev.mortise.tools.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** What a person would read on a page. */
record PageText(String title, String text) {
    private static final String UNREAD =
            "script, style, noscript, template, svg, nav, footer, [hidden], [aria-hidden=true]";

    static PageText of(PageFetcher.Fetched page) throws IOException {
        if (!page.type().contains("html")) {
            return new PageText("", new String(page.content(), page.charset().orElse(UTF_8)));
        }
        Document document = Jsoup.parse(
                new ByteArrayInputStream(page.content()),
                page.charset().map(Charset::name).orElse(null),
                page.url().toString());
        document.select(UNREAD).remove();
        var writer = new Writer();
        document.body().traverse(writer);
        return new PageText(document.title(), writer.text.toString().strip());
    }

    /** A line for each block, and each link's target after its words. */
    private static final class Writer implements NodeVisitor {
        private final StringBuilder text = new StringBuilder();
        private int preformatted;

        @Override
        public void head(Node node, int depth) {
            if (node instanceof TextNode words) {
                text.append(
                        preformatted > 0
                                ? words.getWholeText()
                                : atLineStart() ? words.text().stripLeading() : words.text());
            } else if (node instanceof Element element) {
                preformatted += element.nameIs("pre") ? 1 : 0;
                separate(element);
            }
        }

        @Override
        public void tail(Node node, int depth) {
            if (node instanceof Element element) {
                preformatted -= element.nameIs("pre") ? 1 : 0;
                if (element.nameIs("a")
                        && !element.attr("href").startsWith("#")
                        && element.absUrl("href").startsWith("http")) {
                    text.append(" <").append(element.absUrl("href")).append('>');
                }
                separate(element);
            }
        }

        private void separate(Element element) {
            if (!atLineStart() && (element.isBlock() || element.nameIs("br"))) {
                text.append(element.nameIs("td") || element.nameIs("th") ? '\t' : '\n');
            }
        }

        private boolean atLineStart() {
            return text.isEmpty() || "\n\t".indexOf(text.charAt(text.length() - 1)) >= 0;
        }
    }
}
