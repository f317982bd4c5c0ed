#pragma once

#include "chooser.hpp"
#include "lookup.hpp"
#include "wiring.hpp"
#include <urge/graph/validate.hpp>
#include <urge/program/compile.hpp>

namespace urge::detail {

/// Decides where each part of an agent's mind goes. Options at one level never run together, so they share its bytes.
template <class Index = detail::Index, class Blueprint = detail::Blueprint>
class Layouter {
public:
    explicit Layouter(Blueprint& brain) : brain_(brain), program_(brain.program) {}

    void lay_out() {
        brain_.levels.resize(program_.groups[0].height);
        Vector<Vector<Index>> by_level(brain_.levels.size());
        for (Index id = 0; id < program_.options.size(); ++id) by_level[program_.options[id].level].push_back(id);
        size_ = sizeof(Mind) + brain_.levels.size() * sizeof(Level);
        lay_out_history();
        for (std::size_t level = 0; level < by_level.size(); ++level)
            lay_out_level(brain_.levels[level], by_level[level]);
        brain_.switches = place(round_up(program_.options.size(), 4) / 4, 1);
        brain_.mind_size = round_up(size_, Storage::alignment);
        brain_.scratch_size = Arena::line + Arena::room_for<Pick>(brain_.levels.size() + 1) +
                              (brain_.remembers ? Arena::room_for<Recall>(1) : 0) +
                              Chooser::room_for(brain_, program_.groups[0]);
        brain_.narrow_scratch_size = brain_.scratch_size + Frame::room_for(program_.narrow);
    }

private:
    Offset place(std::size_t size, std::size_t alignment) {
        const std::size_t at = round_up(size_, alignment);
        size_ = at + size;
        return static_cast<Offset>(at);
    }

    template <class T>
    Offset place() {
        return place(sizeof(T), 8);
    }

    void lay_out_history() {
        for (const Node& node : program_.circuit.nodes())
            if (node.op == Op::since) brain_.options[node.subject].ended = place<Micros>();
        for (Index id = 0; id < program_.options.size(); ++id) {
            const OptionCode& option = program_.options[id];
            OptionPlan& plan = brain_.options[id];
            if (option.cooldown > 0 && plan.ended == 0) plan.ended = place<Micros>();
            if (plan.can_finish && option.retry_after > 0) plan.blocked = place<Micros>();
            if (plan.blocked != 0 && option.scope != 0 && brain_.bars == 0) brain_.bars = place<Bars>();
            if (option.has_targets && brain_.forced_target == 0) brain_.forced_target = place<std::uint64_t>();
            brain_.has_claims = brain_.has_claims || option.claim;
            plan.shape = shape_of(option, plan);
        }
        for (const Group& group : program_.groups) {
            if (group.by == By::highest) continue;
            if (brain_.levels[group.level].draw == 0) brain_.levels[group.level].draw = place<Draw>();
            brain_.has_draws = true;
        }
    }

    void lay_out_level(LevelPlan& level, const Vector<Index>& options) {
        std::size_t handle = 0;
        for (const Index id : options)
            if (program_.options[id].has_targets)
                handle = (std::max)(handle, brain_.set_of(program_.options[id]).handle.size);
        if (handle != 0) level.target = place(sizeof(std::uint64_t) + handle, 8);

        const std::size_t start = size_;
        std::size_t end = start;
        for (const Index id : options) {
            size_ = start;
            OptionPlan& plan = brain_.options[id];
            for (Track& track : plan.tracks) lay_out_track(track);
            plan.is_solo = plan.tracks.size() == 1 && plan.tracks[0].steps.size() == 1;
            if (plan.is_solo) {
                plan.solo_track = static_cast<const TrackPlace&>(plan.tracks[0]);
                plan.solo = plan.tracks[0].steps[0];
            }
            end = (std::max)(end, size_);
        }
        size_ = end;
    }

    void lay_out_track(Track& track) {
        if (track.steps.size() > 1) track.cursor = place<Cursor>();
        std::size_t size = 0;
        std::size_t alignment = 1;
        for (const BoundAction& step : track.steps) {
            size = (std::max)(size, step.action.size);
            alignment = (std::max)(alignment, step.action.alignment);
        }
        track.state = place(size, alignment);
        track.progress = place(1, 1);
    }

    /// Saved games hold this hash, so it uses nothing that differs between compilers.
    [[nodiscard]] std::uint64_t shape_of(const OptionCode& option, const OptionPlan& plan) const {
        const Graph::Option& source = *option.source;
        std::uint64_t shape =
            mix(hash_text(source.for_each), option.has_targets ? brain_.set_of(option).handle.size : 0);
        if (source.claim) shape = mix(mix(shape, hash_text(source.claim->pool)), hash_text(source.claim->per));
        for (const Track& track : plan.tracks) {
            shape = mix(shape, track.steps.size());
            for (const BoundAction& step : track.steps) shape = mix(shape, hash_text(step.entry->name));
        }
        return shape;
    }

    Blueprint& brain_;
    const Program& program_;
    std::size_t size_ = 0;
};

/// Prepares the shortcut that `decide_alone` takes for a small brain, if this is one.
template <class Blueprint = detail::Blueprint>
void prepare_shortcut(Blueprint& brain) {
    const Code& narrow_code = brain.program.narrow;
    if (brain.program.groups[0].plain.empty() || narrow_code.segments.size() != 1 || !narrow_code.segments[0].simple)
        return;
    Code& code = brain.simple_code = narrow_code;
    brain.simple_stage = code.segments[0].stages.data();
    brain.reads_agent = std::all_of(brain.reads.begin(), brain.reads.end(), [](const BoundSource& read) {
        return read.offset != no_index && read.offset % sizeof(float) == 0;
    });
    const auto redirect = [&](Index& slot) {
        slot = brain.reads[slot - code.segments[0].first_slot].offset / Index{sizeof(float)};
    };
    for (Step& step : code.segments[0].stages[0].steps) {
        if (!brain.reads_agent || !is_admit(step.op)) continue;
        Operand& raw = step.operands[0];
        if (raw.kind == Operand::repeated) {
            redirect(raw.at);
        } else {
            std::for_each_n(&code.places[raw.at], brain.program.kernels.narrow_lanes, redirect);
        }
    }
}

using SharedBlueprint = Shared<const Blueprint>;

/// Validates, binds and compiles a Graph.
template <class Blueprint = detail::Blueprint, class Names = detail::Names>
Result<Shared<const Blueprint>> build(Graph graph, Lexicon lexicon, const BuildSettings& settings) {
    const auto brain = share<Blueprint>();
    brain->owners = brain.owners();
    brain->graph = std::move(graph);
    brain->lexicon = std::move(lexicon);
    brain->settings = settings;
    Report report;
    std::optional<Names> names = validate<Names>(brain->graph, report);
    if (!names) return report.error();
    brain->names = std::move(*names);
    brain->options = Lookup{*brain, report}.look_up();
    if (report.empty()) Compiler{brain->graph, brain->names, brain->program}.compile(settings.kernels, report);
    if (report.empty()) Wiring{*brain, report}.wire();
    if (!report.empty()) return report.error();
    Layouter{*brain}.lay_out();
    prepare_shortcut(*brain);
    return SharedBlueprint{brain};
}

} // namespace urge::detail
