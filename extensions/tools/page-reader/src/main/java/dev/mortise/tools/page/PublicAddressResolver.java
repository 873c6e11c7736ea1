package dev.mortise.tools.page;

import dev.mortise.api.Failure;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;

/**
 * Resolves a host, and refuses addresses that are not on the public internet. The client connects to just these
 * addresses, on each hop, so neither a redirect nor a second answer from DNS gets round it.
 *
 * @param allowed host names, addresses and ranges such as {@code 10.1.0.0/16}
 */
record PublicAddressResolver(List<String> allowed) implements DnsResolver {
    private static final List<Range> INTERNET = Range.of("0.0.0.0/0", "2000::/3");
    private static final List<Range> SPECIAL = Range.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "224.0.0.0/3",
            "168.63.129.16",
            // These two carry an IPv4 address, which may be a private one.
            "2001::/32",
            "2002::/16");

    private record Range(BigInteger first, int width, int prefix) {
        static List<Range> of(String... ranges) {
            return Stream.of(ranges).map(Range::parse).toList();
        }

        static Range parse(String range) {
            String[] parts = range.split("/", 2);
            try {
                byte[] bytes = InetAddress.getByName(parts[0]).getAddress();
                int width = bytes.length * Byte.SIZE;
                return new Range(
                        new BigInteger(1, bytes),
                        width,
                        parts.length == 1 ? width : Integer.parseUnsignedInt(parts[1]));
            } catch (UnknownHostException | NumberFormatException e) {
                throw Failure.permanent(
                        Failure.INVALID,
                        "mortise.page-reader.allow holds '" + range + "', which is no address or range.");
            }
        }

        boolean holds(InetAddress address) {
            byte[] bytes = address.getAddress();
            return bytes.length * Byte.SIZE == width
                    && new BigInteger(1, bytes)
                                    .xor(first)
                                    .shiftRight(width - prefix)
                                    .signum()
                            == 0;
        }
    }

    static boolean isPublic(InetAddress address) {
        return INTERNET.stream().anyMatch(range -> range.holds(address))
                && SPECIAL.stream().noneMatch(range -> range.holds(address));
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] addresses = InetAddress.getAllByName(host);
        if (!Stream.of(addresses).allMatch(address -> isPublic(address) || isAllowed(host, address))) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    host
                            + " is a private or local address, which is not read unless mortise.page-reader.allow lists it.");
        }
        return addresses;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
        return host;
    }

    private boolean isAllowed(String host, InetAddress address) {
        return allowed.stream()
                .anyMatch(entry -> entry.matches("[\\d./]+|.*:.*")
                        ? Range.parse(entry).holds(address)
                        : entry.equalsIgnoreCase(host));
    }
}
