#pragma once

#include "archive.hpp"
#include "random.hpp"
#include "result.hpp"

// Stored bytes are: an 8-byte tag, a 32-bit version, the 32-bit length of the content, the content, and a 64-bit
// checksum of all that. Numbers are little-endian.
namespace urge::detail {

struct StoredKind {
    std::string_view tag; ///< Eight characters, the first four being "urge".
    std::string_view name;
    std::uint32_t version; ///< The newest, which is what is written.
};

/// The checksum of `size` bytes that come in pieces.
class Checksum {
public:
    explicit Checksum(std::uint64_t size) : sum_(size) {}

    void add(std::span<const std::byte> bytes) {
        Reader reader{bytes};
        for (std::size_t left = bytes.size(); left != 0;) {
            const bool whole = held_ == 0 && left >= 8;
            word_ |= whole ? reader.get<std::uint64_t>() : std::uint64_t{reader.get<std::uint8_t>()} << 8 * held_;
            left -= whole ? 8 : 1;
            held_ = whole ? 0 : (held_ + 1) % 8;
            if (held_ == 0) sum_ = scramble(sum_ ^ std::exchange(word_, 0));
        }
    }

    [[nodiscard]] std::uint64_t value() const {
        std::uint64_t sum = sum_;
        for (unsigned i = 0; i < held_; ++i) sum = scramble(sum ^ (word_ >> 8 * i & 0xFFU));
        return sum;
    }

private:
    std::uint64_t sum_;
    std::uint64_t word_ = 0;
    unsigned held_ = 0; ///< Bytes of `word_`.
};

[[nodiscard]] inline std::uint64_t checksum(std::span<const std::byte> bytes) {
    Checksum sum{bytes.size()};
    sum.add(bytes);
    return sum.value();
}

/// Wraps what `fill(Writer&)` writes. Returns the size needed; `bytes` holds the result only if it is that large.
template <class Fill>
std::size_t seal(const StoredKind& kind, std::span<std::byte> bytes, const Fill& fill) {
    Writer writer{bytes};
    writer.put_raw(kind.tag.data(), kind.tag.size());
    writer.put(kind.version);
    writer.put_block([&] { fill(writer); });
    writer.put(writer.fits() ? checksum(bytes.first(writer.size())) : 0);
    return writer.size();
}

/// What sealed bytes hold.
struct Unsealed {
    std::uint32_t version;
    std::span<const std::byte> content;
};

/// Opens any version up to the newest. Bytes after the checksum are ignored, so a whole buffer can be passed back.
inline Result<Unsealed> unseal(const StoredKind& kind, std::span<const std::byte> bytes) {
    const std::string_view tag{reinterpret_cast<const char*>(bytes.data()), (std::min)(bytes.size(), kind.tag.size())};
    if (!kind.tag.starts_with(tag))
        return Error{join("these bytes are not a ", kind.name,
                          tag.starts_with("urge") ? ": urge stored something else in them" : "")};
    Reader reader{bytes.subspan(tag.size())};
    const auto version = reader.get<std::uint32_t>();
    if (reader.good() && (version == 0 || version > kind.version))
        return Error{join("this ", kind.name, " has format version ", version, ", but this urge reads ",
                          kind.version == 1 ? "version " : "versions 1 to ", kind.version)};
    const auto content = reader.get_block();
    const auto sum = reader.get<std::uint64_t>();
    if (!reader.good()) return Error{join("this ", kind.name, " is truncated: it ends after ", bytes.size(), " bytes")};
    if (sum != checksum(bytes.first(tag.size() + 8 + content.size())))
        return Error{join("this ", kind.name, " is corrupt: its checksum does not match")};
    return Unsealed{version, content};
}

[[nodiscard]] inline Error malformed(const StoredKind& kind) {
    return Error{join("this ", kind.name, " is corrupt: its content makes no sense")};
}

} // namespace urge::detail
