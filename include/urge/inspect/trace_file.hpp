#pragma once

#include "trace.hpp"
#include <urge/core/envelope.hpp>

#include <cerrno>
#include <fstream>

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
        list(trace.faults, [&](Trace::BadValue& fault) {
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

[[nodiscard]] inline Error in_file(const std::filesystem::path& file, String message) {
    const std::u8string name = file.u8string();
    return Error{Vector<Problem>{{.message = std::move(message), .file = String(name.begin(), name.end())}}};
}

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
    std::ofstream out{file, std::ios::binary};
    out.write(reinterpret_cast<const char*>(bytes->data()), static_cast<std::streamsize>(bytes->size()));
    out.close();
    if (out) return {};
    return in_file(file, join("cannot write the trace: ", std::generic_category().message(errno)));
}

inline Result<Trace> Trace::load(const std::filesystem::path& file) {
    using namespace detail;
    std::ifstream in{file, std::ios::binary};
    Vector<std::byte> bytes;
    const auto read_up_to = [&](std::size_t size) {
        while (in && bytes.size() < size) {
            const std::size_t had = bytes.size();
            bytes.resize((std::min)(size, had * 2 + 4096));
            in.read(reinterpret_cast<char*>(bytes.data() + had), static_cast<std::streamsize>(bytes.size() - had));
            bytes.resize(had + static_cast<std::size_t>(in.gcount()));
        }
    };
    // The head says how much follows, so that a large file of another kind is refused at once.
    constexpr std::size_t head = 16;
    constexpr std::size_t tail = 8;
    read_up_to(head);
    if (bytes.size() == head && std::memcmp(bytes.data(), trace_file.tag.data(), trace_file.tag.size()) == 0) {
        const auto length = Reader{std::span{bytes}.last(sizeof(Index))}.get<Index>();
        if (length > largest_trace) return in_file(file, trace_too_large().message());
        read_up_to(head + length + tail);
    }
    if (!in.is_open() || in.bad())
        return in_file(file, join("cannot read the trace: ", std::generic_category().message(errno)));
    Result<Trace> trace = from_bytes(bytes);
    if (!trace) return in_file(file, trace.error().message());
    return trace;
}

} // namespace urge
