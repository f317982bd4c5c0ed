#pragma once

#include "wording.hpp"
#include <urge/graph/names.hpp>

namespace urge {

/// What an agent senses, as plain data. An input that is left out has its default, and a set that is left out is empty.
///     urge::Situation{{"health", 40}, {"armed", true}}.add("food", 7, {{"food_distance", 3}})
struct Situation {
    struct Target;

    struct Value {
        template <class Number>
            requires(std::is_arithmetic_v<Number> || std::is_enum_v<Number>)
        Value(std::string_view input, Number number) : name(input), value(static_cast<float>(number)) {}

        std::string_view name;
        float value;
    };

    Situation() = default;
    Situation(std::initializer_list<Value> values);

    /// Adds a target to the end of a set. `facts` holds its inputs, and any inner sets, which hide those further out.
    Situation& add(std::string_view set, std::uint64_t id, Situation facts);
    Situation& add(std::string_view set, std::uint64_t id);

    /// Makes a set empty.
    Situation& clear(std::string_view set);

    /// Replaces the inputs and the whole sets that `changes` names.
    Situation& set(const Situation& changes);

    /// One line, as `urge score` reads it. JSON has no NaN or infinity, so those are written as what they read as.
    [[nodiscard]] String json() const;

    friend bool operator==(const Situation& a, const Situation& b);

    Map<String, float> inputs;
    Map<String, Vector<Target>> sets;
};

struct Situation::Target {
    std::uint64_t id = 0;
    Situation facts{};

    friend bool operator==(const Target&, const Target&) = default;
};

/// The agent that a situation is put to.
struct Premise {
    std::uint64_t seed = 0;
    /// The path of an option that has just begun, as have those around it, each with its set's first target.
    String running{};
    /// Without this, scores are not broken down, which is much quicker.
    bool terms = true;
};

namespace detail {

/// The members of a situation's JSON object, each after `gap` or a comma.
inline void write_members(String& text, const Situation& situation, std::string_view gap) {
    for (const auto& [name, value] : situation.inputs)
        if (!is_nan(value))
            text += join(std::exchange(gap, ", "), json_text(name), ": ", hold(value, -largest_float, largest_float));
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

/// Holds a situation to a brain's names. A problem's pointer leads into the situation's JSON form.
class SituationCheck {
public:
    SituationCheck(const Graph& graph, const Names& names) : graph_(graph), names_(names) {}

    [[nodiscard]] Result<> of(const Situation& situation) && {
        look_at(situation, Place{}, {}, 0);
        return report_.result();
    }

private:
    /// `owner` is the set whose target holds `facts`; empty for the agent.
    void look_at(const Situation& facts, const Place& place, std::string_view owner, std::size_t depth) {
        for (const auto& entry : facts.inputs) look_at_input(entry.first, place / entry.first, owner);
        for (const auto& [name, targets] : facts.sets) {
            if (names_.inputs.contains(name)) {
                report_.add(place / name, in_quotes(name), " is an input; expected a number, not a list of targets");
            } else if (!names_.sets.contains(name)) {
                report_.add(place / name, "unknown target set ", in_quotes(name), "; expected one that the brain names",
                            report_.hint(name, names_.sets));
            } else if (depth == most_option_levels) {
                report_.add(place / name, "a situation holds at most 64 levels of target sets");
            } else {
                look_at_set(name, targets, place, depth);
            }
        }
    }

    void look_at_set(const String& name, const Vector<Situation::Target>& targets, const Place& owner,
                     std::size_t depth) {
        Map<std::uint64_t, bool> seen;
        for (std::size_t i = 0; i < targets.size() && !report_.full(); ++i) {
            const Place place = owner.at(name, i);
            if (!seen.emplace(targets[i].id, true).second)
                report_.add(place / "id", "the id ", id_text(targets[i].id), " stands twice in the set ",
                            in_quotes(name), "; expected distinct ids");
            look_at(targets[i].facts, place, name, depth + 1);
        }
    }

    void look_at_input(const String& name, const Place& place, std::string_view owner) {
        const Index index = Names::find(names_.inputs, name);
        if (names_.sets.contains(name)) {
            report_.add(place, in_quotes(name), " is a target set; expected a list of targets");
        } else if (names_.considerations.contains(name)) {
            report_.add(place, in_quotes(name), " is a consideration; expected the inputs that it is computed from");
        } else if (index == no_index) {
            report_.add(place, "unknown input ", in_quotes(name), "; expected an input or a target set of the brain",
                        report_.hint(name, names_.inputs, names_.sets));
        } else if (const String& of = graph_.inputs[index].of; of.empty() && !owner.empty()) {
            report_.add(place, "the input ", in_quotes(name), " is the agent's own; expected it outside any target");
        } else if (of != owner) {
            report_.add(place, "the input ", in_quotes(name), " measures a target; expected it inside a target of ",
                        in_quotes(of));
        }
    }

    const Graph& graph_;
    const Names& names_;
    Report report_;
};

} // namespace detail

inline Situation::Situation(std::initializer_list<Value> values) {
    for (const auto& [name, value] : values) inputs[String{name}] = value;
}

inline Situation& Situation::add(std::string_view set, std::uint64_t id, Situation facts) {
    sets[String{set}].push_back({id, std::move(facts)});
    return *this;
}

inline Situation& Situation::add(std::string_view set, std::uint64_t id) { return add(set, id, Situation{}); }

inline Situation& Situation::clear(std::string_view set) {
    sets[String{set}].clear();
    return *this;
}

inline Situation& Situation::set(const Situation& changes) {
    for (const auto& [name, value] : changes.inputs) inputs[name] = value;
    for (const auto& [name, targets] : changes.sets) sets[name] = targets;
    return *this;
}

inline String Situation::json() const {
    String text = "{";
    detail::write_members(text, *this, "");
    return text + '}';
}

inline bool operator==(const Situation& a, const Situation& b) { return a.inputs == b.inputs && a.sets == b.sets; }

} // namespace urge
