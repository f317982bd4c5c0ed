#pragma once

#include "controls.hpp"
#include "mind_view.hpp"

namespace urge::detail {

URGE_FUNC Index option_or_misuse(const CompiledBrain& brain, std::string_view path) {
    const Index id = brain.find(path);
    if (id == no_index)
        misuse(join("this brain has no option ", in_quotes(path), hint_among(path, brain.names.paths)).c_str());
    return id;
}

URGE_FUNC Micros micros_or_misuse(Seconds duration, std::string_view what) {
    if (is_duration(duration.count())) return micros_meant(duration.count());
    misuse(join(what, " must be 0 or more seconds, not ", duration.count()).c_str());
    return 0;
}

URGE_FUNC std::string_view current_path(MindRef mind) {
    return mind->depth == 0 ? std::string_view{} : std::string_view{MindView{mind}.option_at(mind->depth - 1U).path};
}

URGE_FUNC std::optional<std::uint64_t> current_target(MindRef mind) {
    const MindView view = mind;
    for (Index level = mind->depth; level-- != 0;)
        if (view.option_at(level).has_targets) return view.target(level);
    return std::nullopt;
}

URGE_FUNC bool is_option_running(MindRef mind, std::string_view path) {
    const Index id = option_or_misuse(*mind.brain, path);
    return id != no_index && MindView{mind}.is_running(id);
}

URGE_FUNC bool is_option_enabled(MindRef mind, std::string_view path) {
    const Index id = option_or_misuse(*mind.brain, path);
    return id != no_index && MindView{mind}.is_enabled(id);
}

URGE_FUNC void switch_option(MindRef mind, Index id, bool enabled) {
    MindView{mind}.set_switch(id, enabled ? Switch::on : Switch::off);
}

URGE_FUNC void force_option(MindRef mind, std::string_view path, std::optional<std::uint64_t> target) {
    const Index id = option_or_misuse(*mind.brain, path);
    if (id == no_index) return;
    if (target && !mind.brain->program.options[id].has_targets)
        return misuse(join("option ", in_quotes(path), " cannot be forced on a target: it has no for_each").c_str());
    mind->forced = static_cast<std::uint16_t>(id);
    mind->set(Mind::force_began, false);
    mind->set(Mind::force_has_target, target.has_value());
    if (target) MindView{mind}.at<std::uint64_t>(mind.brain->forced_target) = *target;
    mind->set(Mind::decide_soon);
}

} // namespace urge::detail
