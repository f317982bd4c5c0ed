#pragma once

#include "memory.hpp"

#include <bit>
#include <span>
#include <string_view>

namespace urge {

class Archive;

namespace detail {

struct ArchiveAccess;

template <class T>
concept HasSnapshotHook = requires(T& value, Archive& archive) { value.snapshot(archive); };

template <std::size_t size>
using Unsigned = std::conditional_t<
    size == 1, std::uint8_t,
    std::conditional_t<size == 2, std::uint16_t, std::conditional_t<size == 4, std::uint32_t, std::uint64_t>>>;

} // namespace detail

/// Saves or restores an action's state, in bytes that are the same on every platform. One hook serves both directions:
///     void snapshot(urge::Archive& archive) { archive(waypoints, next); }
class Archive {
public:
    /// Takes numbers, enums, arrays, optionals, strings and vectors of these, and types with a `snapshot` hook.
    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

    [[nodiscard]] bool restoring() const { return restoring_; }

private:
    friend detail::ArchiveAccess;

    Archive(std::byte* bytes, std::size_t size, bool restoring) : bytes_(bytes), size_(size), restoring_(restoring) {}

    /// Moves on by `count` bytes. Null if they do not fit: writing then only counts, and reading has failed.
    std::byte* advance(std::size_t count) {
        const bool fits = !failed_ && count <= size_ - position_;
        failed_ = !fits;
        if (fits || !restoring_) position_ += count;
        return fits && bytes_ != nullptr ? bytes_ + (position_ - count) : nullptr;
    }

    template <class T>
    void transfer_number(T& value) {
        using Bits = detail::Unsigned<sizeof(T)>;
        std::byte* at = advance(sizeof(T));
        std::uint64_t bits = restoring_ ? 0 : std::bit_cast<Bits>(value);
        for (unsigned i = 0; at != nullptr && i < sizeof(T); ++i) {
            if (restoring_) bits |= std::to_integer<std::uint64_t>(at[i]) << 8 * i;
            if (!restoring_) at[i] = static_cast<std::byte>(bits >> 8 * i);
        }
        if (std::is_same_v<T, bool> && bits > 1) {
            failed_ = true;
        } else if (restoring_) {
            value = std::bit_cast<T>(static_cast<Bits>(bits));
        }
    }

    template <class T>
    void transfer_element(T& element) {
        if constexpr (!detail::HasSnapshotHook<T> && requires { element.flip(), element = bool{element}; }) {
            bool bit = element; // A vector<bool> hands out proxies.
            transfer(bit);
            if (restoring_) element = bit;
        } else {
            transfer(element);
        }
    }

    template <class T>
    void transfer(T& value) {
        if constexpr (detail::HasSnapshotHook<T>) {
            value.snapshot(*this);
        } else if constexpr ((std::is_arithmetic_v<T> || std::is_enum_v<T>) && sizeof(T) <= 8) {
            transfer_number(value);
        } else if constexpr (requires { value.has_value(), value.emplace(), value.reset(); }) {
            bool present = value.has_value();
            transfer(present);
            if (!present) return value.reset();
            transfer(value.has_value() ? *value : value.emplace());
        } else if constexpr (requires { std::begin(value); }) {
            if constexpr (requires { value.resize(0); }) {
                auto count = static_cast<std::uint32_t>(value.size());
                transfer(count);
                if (restoring_ && count > size_ - position_) failed_ = true;
                if (restoring_) value.resize(failed_ ? 0 : count);
            }
            for (auto&& element : value) transfer_element(element);
        } else {
            static_assert(detail::HasSnapshotHook<T>, "urge: an Archive cannot store this type; pass its members, or "
                                                      "give it a snapshot(urge::Archive&) hook");
        }
    }

    std::byte* bytes_;
    std::size_t size_;
    std::size_t position_ = 0;
    bool restoring_;
    bool failed_ = false;
};

namespace detail {

/// What the library's own formats need of an Archive, beyond what a game's hook does.
struct ArchiveAccess {
    [[nodiscard]] static Archive writing(std::span<std::byte> bytes) { return {bytes.data(), bytes.size(), false}; }
    [[nodiscard]] static Archive reading(std::span<const std::byte> bytes) {
        return {const_cast<std::byte*>(bytes.data()), bytes.size(), true};
    }
    [[nodiscard]] static std::byte* advance(Archive& archive, std::size_t count) { return archive.advance(count); }
    [[nodiscard]] static std::size_t position(const Archive& archive) { return archive.position_; }
    [[nodiscard]] static bool failed(const Archive& archive) { return archive.failed_; }
    static void fail(Archive& archive) { archive.failed_ = true; }
};

/// Writes into a caller's buffer. Past its end it only counts, which tells how much room is needed.
class Writer {
public:
    explicit Writer(std::span<std::byte> bytes) : bytes_(bytes), archive_(ArchiveAccess::writing(bytes)) {}

    template <class... Values>
    void put(Values... values) {
        archive_(values...);
    }
    void put_raw(const void* data, std::size_t size) {
        if (std::byte* to = ArchiveAccess::advance(archive_, size); to != nullptr && size != 0)
            std::memcpy(to, data, size);
    }
    void put_text(std::string_view text) {
        put(count_of(text));
        put_raw(text.data(), text.size());
    }
    /// Writes a count that is known only after `fill`, which returns it, has written what follows.
    template <class Fill>
    void put_counted(const Fill& fill) {
        const std::size_t at = size();
        put(Index{0});
        const auto count = static_cast<Index>(fill());
        if (fits()) Writer{bytes_.subspan(at)}.put(count);
    }
    /// What `fill` writes, after its length.
    template <class Fill>
    void put_block(const Fill& fill) {
        put_counted([&] {
            const std::size_t start = size();
            fill();
            return size() - start;
        });
    }

    [[nodiscard]] Archive& archive() { return archive_; }
    [[nodiscard]] std::size_t size() const { return ArchiveAccess::position(archive_); }
    [[nodiscard]] bool fits() const { return !ArchiveAccess::failed(archive_); }

private:
    std::span<std::byte> bytes_;
    Archive archive_;
};

/// Reads what a Writer wrote. After a failure it gives zeros, so a caller need look only once, at the end.
class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : size_(bytes.size()), archive_(ArchiveAccess::reading(bytes)) {}

    template <class T>
    [[nodiscard]] T get() {
        T value{};
        archive_(value);
        return value;
    }
    [[nodiscard]] std::span<const std::byte> get_block() {
        const auto size = get<Index>();
        const std::byte* at = ArchiveAccess::advance(archive_, size);
        return {at, at == nullptr ? 0 : size};
    }
    [[nodiscard]] std::string_view get_text() {
        const auto block = get_block();
        return {reinterpret_cast<const char*>(block.data()), block.size()};
    }
    /// Calls `element` as often as a count says, while all is well.
    template <class Element>
    void get_list(const Element& element) {
        const auto count = get<Index>();
        for (Index i = 0; i < count && good(); ++i) element(i);
    }

    bool require(bool condition) {
        if (!condition) ArchiveAccess::fail(archive_);
        return condition;
    }
    [[nodiscard]] Archive& archive() { return archive_; }
    [[nodiscard]] bool good() const { return !ArchiveAccess::failed(archive_); }
    [[nodiscard]] bool finished() const { return good() && ArchiveAccess::position(archive_) == size_; }

private:
    std::size_t size_;
    Archive archive_;
};

/// Writes a trivially copyable object as it is, with its padding zeroed where the compiler can find it.
template <class T>
void put_object(Writer& writer, const void* object) {
    alignas(T) std::byte copy[sizeof(T)];
    std::memcpy(copy, object, sizeof(T));
#if defined(__has_builtin)
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&object_at<T>(copy));
#endif
#endif
    writer.put_raw(copy, sizeof(T));
}

} // namespace detail
} // namespace urge
