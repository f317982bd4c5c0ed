#pragma once

#include "situation.hpp"
#include <urge/core/maths.hpp>
#include <urge/core/wording.hpp>

namespace urge {

namespace detail {

/// The members of a situation's JSON object, each after `gap` or a comma.
inline void write_members(String& text, const Situation& situation, std::string_view gap) {
    for (const auto& [name, value] : situation.inputs)
        if (!is_nan(value))
            text +=
                join(std::exchange(gap, ", "), json_text(name), ": ", clamped(value, -largest_float, largest_float));
    for (const auto& [name, targets] : situation.sets) {
        text += join(std::exchange(gap, ", "), json_text(name), ": [");
        for (const Situation::Target& target : targets) {
            text += join(&target == targets.data() ? "" : ", ", "{\"id\": ", id_text(target.id));
            write_members(text, target.facts, ", ");
            text += '}';
        }
        text += ']';
    }
}

} // namespace detail

URGE_FUNC Situation::Situation(std::initializer_list<Value> values) {
    for (const auto& [name, value] : values) inputs[String{name}] = value;
}

URGE_FUNC Situation& Situation::add(std::string_view set, std::uint64_t id, Situation facts) {
    sets[String{set}].push_back({id, std::move(facts)});
    return *this;
}

URGE_FUNC Situation& Situation::add(std::string_view set, std::uint64_t id) { return add(set, id, Situation{}); }

URGE_FUNC Situation& Situation::clear(std::string_view set) {
    sets[String{set}].clear();
    return *this;
}

URGE_FUNC Situation& Situation::set(const Situation& changes) {
    for (const auto& [name, value] : changes.inputs) inputs[name] = value;
    for (const auto& [name, targets] : changes.sets) sets[name] = targets;
    return *this;
}

URGE_FUNC String Situation::json() const {
    String text = "{";
    detail::write_members(text, *this, "");
    return text + '}';
}

URGE_FUNC bool operator==(const Situation& a, const Situation& b) { return a.inputs == b.inputs && a.sets == b.sets; }

} // namespace urge
