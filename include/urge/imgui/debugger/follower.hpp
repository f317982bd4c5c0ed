#pragma once

#include "log.hpp"
#include <urge/inspect/trace/trace_builder.hpp>

namespace urge::detail::debugging {

/// Copies one agent's part of a Recorder into a Log, a little at a time. It keeps no pointer that it would follow.
class Follower {
public:
    Follower(const Recorder& recorder, std::uint64_t agent) : recorder_(&recorder), agent_(agent), builder_(agent) {}

    [[nodiscard]] bool follows(const Recorder& recorder, std::uint64_t agent) const {
        return &recorder == recorder_ && agent == agent_ && recorder.buffer_.position() >= position_;
    }

    /// Returns whether there was a new decision. The log reaches about as far back as the recorder does.
    bool catch_up(const Recorder& recorder, Log& log) {
        const RingBuffer& buffer = recorder.buffer_;
        if (buffer.position() == position_) return false;
        // What was missed would leave a hole in the log.
        if (buffer.has_overwritten(std::exchange(position_, buffer.position())))
            log = Log{log.forgotten + log.steps.size()};
        Trace news = builder_.of(buffer, recorder.input_logs_);
        log.add(news, agent_,
                [&](std::size_t i) { return Step{news.decisions[i], builder_.brains[i], {}, position_}; });
        if (const std::size_t batch = log.steps.size() / 8;
            batch != 0 && buffer.has_overwritten(log.steps[batch].position))
            log.forget(batch);
        return !news.decisions.empty();
    }

private:
    const void* recorder_;
    std::uint64_t agent_;
    std::uint64_t position_ = 0;
    TraceBuilder builder_;
};

} // namespace urge::detail::debugging
