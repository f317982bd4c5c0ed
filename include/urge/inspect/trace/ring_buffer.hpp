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

    /// The whole records from the position `since` on, oldest first. They lie in `copy`.
    [[nodiscard]] Vector<Record> records(Vector<std::byte>& copy, std::uint64_t since) const {
        const auto wanted = static_cast<std::ptrdiff_t>((std::min<std::uint64_t>)(position() - since, bytes_.size()));
        const auto this_lap = (std::min)(wanted, static_cast<std::ptrdiff_t>(at_));
        const auto middle = bytes_.begin() + static_cast<std::ptrdiff_t>(at_);
        copy.assign(bytes_.end() - (wanted - this_lap), bytes_.end());
        copy.insert(copy.end(), middle - this_lap, middle);
        Vector<Record> found;
        std::uint64_t mark = 0;
        for (std::size_t end = copy.size(); end >= sizeof mark;) {
            end -= sizeof mark;
            std::memcpy(&mark, copy.data() + end, sizeof mark);
            if (mark / 2 > end) break;
            const auto size = static_cast<std::size_t>(mark / 2);
            end -= size;
            if (mark % 2 == 1) found.emplace_back(copy.data() + end, size);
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
