#pragma once

#include "trace_file.hpp"
#include "transcript.hpp"

namespace urge {
namespace detail::debugging {
class Follower;
} // namespace detail::debugging

/// Keeps the latest decisions and events of any number of agents in a fixed amount of memory, for one thread at a time.
/// At each decision it reads every input that is not costly, and lists every set, once more.
/// It allocates nothing in a tick, except when it first meets a brain other than its own, such as a reloaded one.
class Recorder final : public Observer {
public:
    template <class Agent, class... World>
    explicit Recorder(const Brain<Agent, World...>& brain, std::size_t bytes = std::size_t{1} << 20U)
        : Observer(Detail::costly), tape_(bytes), brain_(detail::Access::blueprint(brain).get()) {
        survey_ = &surveys_.emplace(number_, detail::Access::blueprint(brain)).first->second;
    }

    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() override = default;

    /// What it holds now. Scores are worked out here, so this takes time, and recording carries on afterwards.
    [[nodiscard]] Trace trace() const {
        Trace trace = detail::Transcript{}.of(tape_, surveys_);
        trace.dropped = decisions_ - trace.decisions.size();
        return trace;
    }

    void on_moment(const detail::Moment& moment) override {
        using namespace detail;
        if (moment.setting.brain != brain_) [[unlikely]]
            turn_to(*moment.setting.brain);
        ++decisions_;
        DecisionEntry entry{.readings = std::exchange(readings_, 0), .survey = number_, .now = moment.setting.now};
        std::uint64_t targets[most_option_levels];
        for (const Pick* pick = moment.chain; pick->option != no_index; ++pick) {
            entry.option = pick->option;
            if (brain_->program.options[pick->option].has_targets) targets[entry.targets++] = pick->target;
        }
        tape_.record([&] {
            tape_.put(entry);
            tape_.put_raw(moment.mind.bytes(), brain_->mind_size);
            for (unsigned i = 0; i < entry.targets; ++i) tape_.put(targets[i]);
            survey_->put(tape_, moment);
        });
    }

    void on_input(const Reading& reading) override {
        ++readings_;
        tape_.record([&] {
            tape_.put(detail::ReadingEntry{.targets = static_cast<std::uint8_t>(reading.targets.size()),
                                           .value = reading.value});
            for (const std::uint64_t id : reading.targets) tape_.put(id);
            put_name(reading.input);
        });
    }

    void on_begin(const Event& event) override {
        put({.agent = event.agent, .time = event.time, .target = event.target}, event.option);
    }
    void on_end(const Event& event, Ended why) override {
        put({.why = why, .agent = event.agent, .time = event.time, .target = event.target}, event.option);
    }
    void on_fault(const Fault& fault) override {
        put({.entry = detail::Entry::fault, .fault = fault.kind, .agent = fault.agent, .time = fault.time}, fault.name);
    }

private:
    friend detail::debugging::Follower;

    void on_fresh_decision() override { readings_ = 0; }

    void put_name(std::string_view name) {
        if (!name.empty()) tape_.put_raw(name.data(), name.size());
    }

    URGE_INLINE void put(const detail::EventEntry& entry, std::string_view name) {
        tape_.record([&] {
            tape_.put(entry);
            put_name(name);
        });
    }

    /// A brain that it does not know yet takes the place of those that are no longer on the tape.
    URGE_NOINLINE void turn_to(const detail::Blueprint& brain) {
        if (number_ != 0) left_at_[number_] = tape_.position();
        auto known = std::find_if(surveys_.begin(), surveys_.end(),
                                  [&](const auto& entry) { return entry.second.brain().get() == &brain; });
        if (known == surveys_.end()) {
            const detail::Index number = surveys_.rbegin()->first + 1;
            std::erase_if(left_at_, [&](const auto& entry) {
                return tape_.has_overwritten(entry.second) && surveys_.erase(entry.first) != 0;
            });
            known = surveys_.emplace(number, brain.shared_from_this()).first;
            left_at_[number] = tape_.position();
        }
        number_ = known->first;
        survey_ = &known->second;
        brain_ = &brain;
    }

    detail::Tape tape_;
    Map<detail::Index, detail::Survey> surveys_;
    Map<detail::Index, std::uint64_t> left_at_; ///< Where the tape stood when each was last in use.
    const detail::Blueprint* brain_;
    const detail::Survey* survey_ = nullptr;
    detail::Index number_ = 0;
    detail::Index readings_ = 0;
    std::uint64_t decisions_ = 0;
};

} // namespace urge
