#pragma once

#include "trace.hpp"
#include <urge/core/envelope.hpp>
#include <urge/core/file.hpp>

// A trace as bytes. A name is spelt out where it first appears, and is a number from then on.
namespace urge {
namespace detail {

inline constexpr StoredKind trace_file{"urgetrac", "trace", 1};
inline constexpr std::size_t largest_trace = std::size_t{1} << 30U;

/// The layout of a trace, written once for both directions. Packing changes nothing in the trace.
class TraceCodec {
public:
    explicit TraceCodec(Writer& writer) : archive_(writer.archive()), writer_(&writer) {}
    explicit TraceCodec(Reader& reader) : archive_(reader.archive()), reader_(&reader) {}

    void transfer(Trace& trace) {
        archive_(trace.dropped);
        list(trace.decisions, [&](Trace::Decision& decision) { transfer(decision); });
        list(trace.events, [&](Happening& event) {
            archive_(event.agent, event.kind, event.target, event.why);
            seconds(event.time);
            name(event.option);
            require(event.kind <= Happening::Kind::end && event.why.value_or(Ended::stopped) <= Ended::stopped);
        });
        list(trace.faults, [&](Trace::RecordedFault& fault) {
            archive_(fault.agent, fault.kind);
            seconds(fault.time);
            name(fault.name);
            require(fault.kind <= Fault::Kind::bad_dt);
        });
    }

    /// Whether its names, spelt out at each use, are past the limit.
    [[nodiscard]] bool too_large() const { return spelt_ > largest_trace; }

private:
    void transfer(Trace::Decision& decision) {
        archive_(decision.agent);
        seconds(decision.time);
        name(decision.option);
        list(decision.targets, [&](std::uint64_t& id) { archive_(id); });
        transfer(decision.situation, 0);
        named(decision.scores, [&](float& score) { archive_(score); });
        transfer(decision.history);
    }

    void transfer(Situation& situation, std::size_t depth) {
        require(depth <= most_option_levels);
        named(situation.inputs, [&](float& value) { archive_(value); });
        named(situation.sets, [&](Vector<Situation::Target>& targets) {
            list(targets, [&](Situation::Target& target) {
                archive_(target.id);
                transfer(target.facts, depth + 1);
            });
        });
    }

    void transfer(History& history) {
        archive_(history.now, history.seed, history.has_decided, history.force_began, history.coordinated,
                 history.forced_target);
        require(history.now >= 0 && history.now <= latest_time);
        const auto past = [&](Micros& time) {
            archive_(time);
            require(time >= -latest_time && time <= history.now);
        };
        name(history.forced);
        list(history.running, [&](History::Stint& stint) {
            name(stint.path);
            name(stint.set);
            archive_(stint.target);
            past(stint.began);
        });
        named(history.timers, [&](History::Timers& timers) {
            archive_(timers.setting, timers.ended, timers.blocked);
            require(timers.setting <= Switch::off && timers.ended >= long_ago && timers.ended <= history.now &&
                    timers.blocked >= long_ago && timers.blocked <= never);
        });
        list(history.setbacks, [&](History::Setback& setback) {
            name(setback.path);
            archive_(setback.targets);
            past(setback.time);
        });
        list(history.draws, [&](Draw& draw) {
            archive_(draw.number);
            past(draw.time);
        });
        list(history.rivals, [&](History::Rivals& rivals) {
            archive_(rivals.key.pool, rivals.key.target, rivals.key.per_target, rivals.seated, rivals.wanting,
                     rivals.weakest, rivals.promised);
        });
    }

    void require(bool condition) {
        if (reader_ != nullptr) reader_->require(condition);
    }

    void seconds(double& time) {
        archive_(time);
        require(is_duration(time));
    }

    void put_name(const String& text) {
        spelt_ += text.size();
        const auto [at, added] = numbers_.emplace(text, count_of(numbers_));
        writer_->put(at->second);
        if (added) writer_->put_text(text);
    }

    void name(String& text) {
        if (writer_ != nullptr) return put_name(text);
        const auto number = reader_->get<Index>();
        if (number == names_.size()) names_.push_back(reader_->get_text());
        if (!reader_->require(number < names_.size())) return;
        spelt_ += names_[number].size();
        if (reader_->require(!too_large())) text = names_[number];
    }

    template <class T, class Element>
    void list(Vector<T>& items, const Element& element) {
        if (reader_ != nullptr) return reader_->get_list([&](Index) { element(items.emplace_back()); });
        writer_->put(count_of(items));
        for (T& item : items) element(item);
    }

    template <class T, class Element>
    void named(Map<String, T>& items, const Element& element) {
        if (reader_ != nullptr)
            return reader_->get_list([&](Index) {
                String key;
                name(key);
                element(items[std::move(key)]);
            });
        writer_->put(count_of(items));
        for (auto& [key, item] : items) {
            put_name(key);
            element(item);
        }
    }

    Archive& archive_;
    Writer* writer_ = nullptr;
    Reader* reader_ = nullptr;
    Map<std::string_view, Index> numbers_;
    Vector<std::string_view> names_;
    std::uint64_t spelt_ = 0;
};

[[nodiscard]] inline Error trace_too_large() { return Error{"a trace holds at most 1 GiB"}; }

} // namespace detail

inline Result<Vector<std::byte>> Trace::to_bytes() const {
    using namespace detail;
    bool too_large = false;
    const auto fill = [&](Writer& writer) {
        TraceCodec codec{writer};
        codec.transfer(const_cast<Trace&>(*this));
        too_large = codec.too_large();
    };
    const std::size_t size = seal(trace_file, {}, fill);
    if (too_large || size > largest_trace) return trace_too_large();
    Vector<std::byte> bytes(size);
    seal(trace_file, bytes, fill);
    return bytes;
}

inline Result<Trace> Trace::from_bytes(std::span<const std::byte> bytes) {
    using namespace detail;
    if (bytes.size() > largest_trace) return trace_too_large();
    const auto content = unseal(trace_file, bytes);
    if (!content) return content.error();
    Reader reader{*content};
    TraceCodec codec{reader};
    Trace trace;
    codec.transfer(trace);
    if (!reader.finished()) return codec.too_large() ? trace_too_large() : malformed(trace_file);
    return trace;
}

inline Result<> Trace::save(const std::filesystem::path& file) const {
    using namespace detail;
    const auto bytes = to_bytes();
    if (!bytes) return in_file(file, bytes.error().message());
    return replace_file(file, {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
}

inline Result<Trace> Trace::load(const std::filesystem::path& file) {
    using namespace detail;
    // The head says how much follows, so that a large file of another kind is refused at once.
    constexpr std::size_t head = 16;
    constexpr std::size_t tail = 8;
    const OpenFile in = open_file(file, "rb");
    String content;
    const auto bytes = [&] { return std::as_bytes(std::span{content}); };
    if (!in || !read_up_to(in.get(), head, content)) return file_error(file, "read", last_error());
    if (content.size() == head && content.starts_with(trace_file.tag)) {
        const auto length = Reader{bytes().last(sizeof(Index))}.get<Index>();
        if (length > largest_trace) return in_file(file, trace_too_large().message());
        if (!read_up_to(in.get(), head + length + tail, content)) return file_error(file, "read", last_error());
    }
    Result<Trace> trace = from_bytes(bytes());
    if (!trace) return in_file(file, trace.error().message());
    return trace;
}

} // namespace urge
