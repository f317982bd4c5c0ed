#pragma once

#include "trace_builder.hpp"
#include "trace_file.hpp"
#include <urge/core/file.hpp>

namespace urge::detail {

/// Writes the file that Trace::save would, straight from a Recorder's records, with one decision in memory at a time.
/// It goes through them twice, because the file starts with its size.
class TraceSaver {
public:
    TraceSaver(const RingBuffer& buffer, const InputLogs& input_logs) : buffer_(buffer), input_logs_(input_logs) {}

    /// `decisions` is how many were ever recorded.
    Result<> save(const std::filesystem::path& path, std::uint64_t decisions, bool cut_short) && {
        head_.cut_short = cut_short;
        if (!put_all() || size_ + sizeof(std::uint64_t) > largest_trace)
            return in_file(path, trace_too_large().message());
        head_.dropped = decisions - counts_[0];
        room_.resize(largest_piece_);
        return replace_file_with(path, [&](std::FILE* file) {
            file_ = file;
            sum_ = Checksum{size_};
            static_cast<void>(put_all());
            put([&] { writer_.put(sum_.value()); });
            return std::fflush(file) == 0 && std::ferror(file) == 0;
        });
    }

private:
    /// All but the checksum. False if its names are too long.
    [[nodiscard]] bool put_all() {
        TraceCodec codec{writer_};
        put([&] {
            writer_.put_raw(trace_file.tag.data(), trace_file.tag.size());
            writer_.put(trace_file.version, static_cast<Index>(size_ - 16));
            codec.transfer_head(head_);
        });
        put_list(codec, counts_[0], &Trace::decisions);
        put_list(codec, counts_[1], &Trace::events);
        put_list(codec, counts_[2], &Trace::faults);
        return !codec.too_large();
    }

    template <class Item>
    void put_list(TraceCodec& codec, Index& count, Vector<Item> Trace::* list) {
        put([&] { writer_.put(std::exchange(count, 0)); });
        TraceBuilder{}.stream(buffer_, input_logs_, std::is_same_v<Item, Trace::Decision>, [&](Trace& part) {
            for (Item& item : part.*list) put([&] { codec.transfer(item); });
            count += count_of(part.*list);
        });
    }

    /// Without a file, it only measures.
    template <class Fill>
    void put(const Fill& fill) {
        writer_ = Writer{room_};
        fill();
        if (file_ == nullptr) {
            size_ += writer_.size();
            largest_piece_ = (std::max)(largest_piece_, writer_.size());
        } else {
            sum_.add({room_.data(), writer_.size()});
            std::fwrite(room_.data(), 1, writer_.size(), file_);
        }
    }

    const RingBuffer& buffer_;
    const InputLogs& input_logs_;
    Trace head_;
    Index counts_[3]{};
    std::uint64_t size_ = 0;
    std::size_t largest_piece_ = 0;
    Vector<std::byte> room_;
    Writer writer_{room_};
    Checksum sum_{0};
    std::FILE* file_ = nullptr;
};

} // namespace urge::detail
