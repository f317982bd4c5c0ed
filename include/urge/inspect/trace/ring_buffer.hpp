#pragma once

#include <urge/core/config.hpp>
#include <urge/core/memory.hpp>

#include <algorithm>
#include <span>
#include <string_view>

namespace urge::detail {

/// A ring of bytes in which new records overwrite the oldest. Each ends with its size, so writing never looks back,
/// and reading goes from the newest to the first that is no longer whole. The bytes never leave the process.
class RingBuffer {
public:
    using Record = std::span<const std::byte>;

    explicit RingBuffer(std::size_t size) : bytes_((std::max)(size, std::size_t{1})) {}

    /// How many bytes have ever been written.
    [[nodiscard]] std::uint64_t position() const { return lapped_ + at_; }
    [[nodiscard]] bool has_overwritten(std::uint64_t place) const { return position() - place > bytes_.size(); }

    URGE_INLINE void put_raw(const void* data, std::size_t size) {
        if (size >= bytes_.size() - at_) [[unlikely]]
            return put_around(static_cast<const std::byte*>(data), size);
        std::memcpy(bytes_.data() + std::exchange(at_, at_ + size), data, size);
    }

    template <class T>
    URGE_INLINE void put(const T& value) {
        put_raw(&value, sizeof value);
    }

    /// Makes a record of what `fill` puts. If it throws, the record is skipped.
    template <class Fill>
    URGE_INLINE void record(const Fill& fill) {
        const std::uint64_t start = position();
        std::uint64_t whole = 0;
        const Finally close{[&] { put((position() - start) * 2 + whole); }};
        fill();
        whole = 1;
    }

    /// The whole records from the position `since` on, oldest first. The one that wraps around lies in `copy`.
    [[nodiscard]] Vector<Record> records(Vector<std::byte>& copy, std::uint64_t since) const {
        const std::uint64_t oldest = position() - (std::min<std::uint64_t>)(position() - since, bytes_.size());
        Vector<Record> found;
        std::uint64_t mark = 0;
        for (std::uint64_t end = position(); end - oldest >= sizeof mark;) {
            get_around(end -= sizeof mark, &mark, sizeof mark);
            if (mark / 2 > end - oldest) break;
            const auto size = static_cast<std::size_t>(mark / 2);
            const auto at = static_cast<std::size_t>((end -= size) % bytes_.size());
            if (mark % 2 == 0) continue;
            if (size > bytes_.size() - at) {
                copy.resize(size);
                get_around(end, copy.data(), size);
            }
            found.emplace_back(size > bytes_.size() - at ? copy.data() : bytes_.data() + at, size);
        }
        std::reverse(found.begin(), found.end());
        return found;
    }

private:
    URGE_NOINLINE void put_around(const std::byte* data, std::size_t size) {
        while (size != 0) {
            const std::size_t part = (std::min)(size, bytes_.size() - at_);
            std::memcpy(bytes_.data() + at_, data, part);
            data += part;
            size -= part;
            at_ += part;
            if (at_ == bytes_.size()) lapped_ += std::exchange(at_, 0);
        }
    }

    void get_around(std::uint64_t place, void* to, std::size_t size) const {
        const auto at = static_cast<std::size_t>(place % bytes_.size());
        const std::size_t first = (std::min)(size, bytes_.size() - at);
        std::memcpy(to, bytes_.data() + at, first);
        std::memcpy(static_cast<std::byte*>(to) + first, bytes_.data(), size - first);
    }

    Vector<std::byte> bytes_;
    std::size_t at_ = 0;
    std::uint64_t lapped_ = 0;
};

/// Takes the values of one record back, in the order in which they were put.
class RecordReader {
public:
    explicit RecordReader(RingBuffer::Record record) : rest_(record) {}

    void get_raw(void* to, std::size_t size) {
        std::memcpy(to, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }

    template <class T>
    [[nodiscard]] T get() {
        T value{};
        get_raw(&value, sizeof value);
        return value;
    }

    [[nodiscard]] std::string_view rest() const { return {reinterpret_cast<const char*>(rest_.data()), rest_.size()}; }

private:
    RingBuffer::Record rest_;
};

} // namespace urge::detail
