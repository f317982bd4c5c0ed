#pragma once

#include "follower.hpp"
#include "view.hpp"

namespace urge {

/// Shows why one agent does what it does: its choices, the values on its graph, its scores over time, and its seats.
/// It draws into the rest of the current ImGui window, and keeps no pointer to what it is shown.
class Debugger {
public:
    /// A running agent: a Reasoner, or a crowd's Row. `recorder` must be its observer, or among its Observers, and
    /// tells agents apart by their ids. Call this between ticks. The user may force an option, or release one.
    template <class Subject>
        requires requires(Subject& subject) { subject.release(); }
    void draw(const Recorder& recorder, Subject&& subject) {
        using detail::debugging::Order;
        const auto& core = detail::Access::core(subject);
        const Order order = draw_live(recorder, core.setting(nullptr), core.mind());
        if (order.kind == Order::Kind::force) subject.force(order.option, order.target);
        if (order.kind == Order::Kind::release) subject.release();
    }

    /// Takes a trace for `draw()`, with the brain that recorded it, or a stand-in for that. Where another brain would
    /// have decided otherwise, the debugger says so.
    template <class Agent, class... World>
    void open(const Brain<Agent, World...>& brain, Trace trace) {
        trace_brain_ = {detail::Access::blueprint(brain), stand_in(brain)};
        trace_ = std::move(trace);
        agents_.clear();
        for (const Trace::Decision& decision : trace_.decisions) agents_.push_back(decision.agent);
        std::sort(agents_.begin(), agents_.end());
        agents_.erase(std::unique(agents_.begin(), agents_.end()), agents_.end());
        restart();
    }

    /// The trace that was opened, with a choice of its agents.
    void draw() {
        using namespace detail::debugging;
        if (agents_.empty())
            return tell(trace_brain_ ? "This trace holds no decisions." : "No trace is open.", faint_colour());
        ImGui::PushID(this);
        if (!agent_) turn_to(agents_.front());
        draw_agents();
        if (!log_.steps.empty()) static_cast<void>(view_.draw(log_, trace_, nullptr));
        ImGui::PopID();
    }

    /// The decision that was last drawn, or null. It lasts until the next `draw` or `open`.
    [[nodiscard]] const Trace::Decision* decision() const {
        const detail::debugging::Step* step = view_.step_in(log_);
        return step == nullptr ? nullptr : &step->decision;
    }

private:
    [[nodiscard]] detail::debugging::Order draw_live(const Recorder& recorder, const detail::Setting& setting,
                                                     const detail::MindView& mind) {
        using namespace detail::debugging;
        if (!follower_ || !follower_->follows(recorder, mind->id)) {
            restart();
            follower_.emplace(recorder, mind->id);
        }
        const Seats seats = seats_now(mind.brain(), setting.seats, mind->id);
        if (follower_->catch_up(recorder, log_) && !log_.steps.empty()) log_.steps.back().seats = seats;
        if (log_.steps.empty()) {
            tell(detail::join("No decision of agent ", mind->id,
                              " has been recorded yet. The recorder must be its observer."),
                 faint_colour());
            return {};
        }
        const std::string_view forced =
            mind->forced == detail::no_option ? std::string_view{} : mind.brain().program.options[mind->forced].path;
        const Live live{mind.brain(), detail::to_seconds(setting.now), forced, seats};
        ImGui::PushID(this);
        Order order = view_.draw(log_, {}, &live);
        ImGui::PopID();
        return order;
    }

    void restart() {
        follower_.reset();
        agent_.reset();
        log_ = detail::debugging::Log{};
        view_.restart();
    }

    void turn_to(std::uint64_t agent) {
        restart();
        agent_ = agent;
        log_.add(trace_, agent,
                 [&](std::size_t i) { return detail::debugging::Step{trace_.decisions[i], *trace_brain_}; });
    }

    void draw_agents() {
        ImGui::SetNextItemWidth(9 * ImGui::GetFontSize());
        if (ImGui::BeginCombo("##agent", detail::join("Agent ", *agent_).c_str())) {
            ImGuiListClipper clipper;
            clipper.Begin(static_cast<int>(agents_.size()));
            while (clipper.Step())
                for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
                    if (const std::uint64_t agent = agents_[static_cast<std::size_t>(row)];
                        ImGui::Selectable(detail::join("Agent ", agent).c_str(), agent == agent_))
                        turn_to(agent);
            ImGui::EndCombo();
        }
        ImGui::SameLine();
    }

    detail::debugging::Log log_; ///< Of the agent that `follower_` follows, or else of `agent_`.
    detail::debugging::View view_;
    std::optional<detail::debugging::Follower> follower_;

    Trace trace_;
    std::optional<detail::Transcript::StandIn> trace_brain_;
    Vector<std::uint64_t> agents_;
    std::optional<std::uint64_t> agent_;
};

} // namespace urge
