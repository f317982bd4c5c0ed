#pragma once

#include "explanation.hpp"

// An Explanation as text and as JSON.
namespace urge {
namespace detail {

[[nodiscard]] inline String choice_name(const Explanation::Choice& choice) {
    return choice_name(choice.option, choice.targets);
}

[[nodiscard]] inline bool has_target(const Explanation::Choice& choice, std::optional<std::uint64_t> id) {
    return !id || std::find(choice.targets.begin(), choice.targets.end(), *id) != choice.targets.end();
}

/// The innermost chosen choice; null if nothing runs.
[[nodiscard]] inline const Explanation::Choice* winner_of(const Explanation& explanation) {
    const Explanation::Choice* winner = nullptr;
    for (const auto* choices = &explanation.choices; !choices->empty() && choices->front().verdict == Verdict::chosen;
         choices = &winner->inner)
        winner = &choices->front();
    return winner;
}

[[nodiscard]] inline String winner_name(const Explanation& explanation) {
    const Explanation::Choice* winner = winner_of(explanation);
    return winner == nullptr ? String{"nothing"} : choice_name(*winner);
}

class Narrator {
public:
    /// Choices with the target `focus` are shown however far behind they are.
    [[nodiscard]] static String text_of(const Explanation& explanation, std::optional<std::uint64_t> focus = {}) {
        if (!explanation.problem.empty()) return explanation.problem + '\n';
        Narrator narrator{focus};
        narrator.text_ = join("At ", explanation.time, " s, agent ", explanation.agent, " chooses ",
                              winner_name(explanation), ".\n");
        narrator.tell(explanation.choices, "");
        for (const String& note : explanation.notes) narrator.text_ += join("Note: ", note, ".\n");
        return std::move(narrator.text_);
    }

    [[nodiscard]] static String figures(const Explanation::Choice& choice) {
        Vector<String> parts;
        if (choice.score) parts.push_back("score " + rounded(*choice.score));
        if (choice.score && choice.weight != 1) parts.back() += " with weight " + rounded(choice.weight);
        if (choice.score && choice.inertia != 0)
            parts.back() += join(choice.weight != 1 ? " and" : " with", " inertia ", rounded(choice.inertia));
        if (choice.rank != 0) parts.push_back("rank " + rounded(choice.rank));
        if (choice.running) parts.emplace_back("running");
        return parts.empty() ? String{} : join(" (", listed(parts, ", ", [](const String& part) { return part; }), ')');
    }

private:
    static constexpr std::size_t most_targets = 3;

    explicit Narrator(std::optional<std::uint64_t> focus) : focus_(focus) {}

    void tell(const Vector<Explanation::Choice>& choices, const String& indent) {
        Map<std::string_view, std::size_t> seen;
        Map<std::string_view, std::size_t> hidden;
        for (const Explanation::Choice& choice : choices) {
            if (++seen[choice.option] > most_targets && !choice.running && !(focus_ && has_target(choice, focus_))) {
                ++hidden[choice.option];
                continue;
            }
            text_ += join(indent, "- ", choice_name(choice), figures(choice), ": ", choice.reason, '\n');
            tell(choice.terms, indent + "    ", "");
            tell(choice.rank_terms, indent + "    ", "rank: ");
            tell(choice.inner, indent + "  ");
        }
        for (const auto& [option, count] : hidden)
            text_ += join(indent, "- ", printable(option), " has ", counted(count, "more target"), '\n');
    }

    void tell(const Vector<Explanation::Term>& terms, const String& indent, std::string_view label) {
        for (const Explanation::Term& term : terms)
            text_ += join(indent, String(std::size_t{2} * term.depth, ' '), std::exchange(label, ""),
                          printable(term.text), term.value ? " = " + rounded(*term.value) : ": not read", '\n');
    }

    std::optional<std::uint64_t> focus_;
    String text_;
};

[[nodiscard]] inline String json_of(const Explanation::Term& term) {
    constexpr std::string_view kinds[] = {"rule", "input", "consideration"};
    return join("{\"text\": ", json_text(term.text), ", \"value\": ", json_number(term.value),
                ", \"depth\": ", term.depth, ", \"kind\": \"", kinds[static_cast<std::size_t>(term.kind)], "\"}");
}

[[nodiscard]] inline String json_of(const Explanation::Choice& choice) {
    const auto each = [](const auto& item) -> String { return json_of(item); };
    return join("{\"option\": ", json_text(choice.option), ", \"targets\": ", json_ids(choice.targets),
                ", \"score\": ", json_number(choice.score), ", \"rank\": ", json_number(choice.rank),
                ", \"weight\": ", choice.weight, ", \"inertia\": ", choice.inertia, ", \"verdict\": \"",
                name_of(choice.verdict), "\", \"reason\": ", json_text(choice.reason),
                ", \"culprit\": ", json_path(choice.culprit), ", \"eligible\": ", json_flag(choice.eligible),
                ", \"possible\": ", json_flag(choice.possible), ", \"running\": ", json_flag(choice.running),
                ", \"committed\": ", json_flag(choice.committed), ", \"forced\": ", json_flag(choice.forced),
                ", \"terms\": ", json_list(choice.terms, each),
                ", \"rank_terms\": ", json_list(choice.rank_terms, each),
                ", \"inner\": ", json_list(choice.inner, each), '}');
}

} // namespace detail

inline String Explanation::text() const { return detail::Narrator::text_of(*this); }

inline String Explanation::json() const {
    using namespace detail;
    if (!problem.empty()) return join("{\"problem\": ", json_text(problem), '}');
    return join("{\"agent\": ", agent, ", \"time\": ", time, ", \"choice\": ", json_path(option),
                ", \"target\": ", target ? id_text(*target) : String{"null"},
                ", \"choices\": ", json_list(choices, [](const Choice& choice) { return json_of(choice); }),
                ", \"notes\": ", json_list(notes, json_text), '}');
}

} // namespace urge
