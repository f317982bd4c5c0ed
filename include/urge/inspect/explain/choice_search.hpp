#pragma once

#include "printer.hpp"
#include <urge/decide/bind/compiled_brain.hpp>

// Finds the choices of an option in an Explanation.
namespace urge::detail {

/// A choice, after the choices around it.
using ChoicePath = Vector<const Explanation::Choice*>;

/// Calls `visit(choice_path)` for each choice on the way to `path`, at it and inside it, best first.
template <class Visit>
void visit_along(const Vector<Explanation::Choice>& choices, std::string_view path, ChoicePath& choice_path,
                 const Visit& visit) {
    for (const Explanation::Choice& choice : choices) {
        if (!is_within(path, choice.option) && !is_within(choice.option, path)) continue;
        choice_path.push_back(&choice);
        visit(std::as_const(choice_path));
        visit_along(choice.inner, path, choice_path, visit);
        choice_path.pop_back();
    }
}

/// The first choice at or inside `path` that has the target and passes `test`; null if there is none.
template <class Test>
[[nodiscard]] const Explanation::Choice* first_within(const Explanation& explanation, std::string_view path,
                                                      std::optional<std::uint64_t> id, const Test& test) {
    const Explanation::Choice* found = nullptr;
    ChoicePath choice_path;
    visit_along(explanation.choices, path, choice_path, [&](const ChoicePath& at) {
        const Explanation::Choice& choice = *at.back();
        if (found == nullptr && is_within(choice.option, path) && has_target(choice, id) && test(choice))
            found = &choice;
    });
    return found;
}

/// What became of the best choice of `path`, or of the one around it that decided its fate.
[[nodiscard]] inline String fate_of(const Explanation& explanation, std::string_view path,
                                    std::optional<std::uint64_t> id = {}, bool with_figures = false) {
    if (explanation.brain->find(path) == no_index) return join(printable(path), ": not in this brain");
    ChoicePath exact;
    ChoicePath nearest;
    ChoicePath choice_path;
    visit_along(explanation.choices, path, choice_path, [&](const ChoicePath& at) {
        const bool inside = is_within(at.back()->option, path);
        if (exact.empty() && inside && has_target(*at.back(), id)) exact = at;
        if (at.size() > nearest.size() && is_within(path, at.back()->option)) nearest = at;
    });
    if (nearest.empty()) return join(printable(path), ": not weighed");
    if (exact.empty() && nearest.back()->option == path && nearest.back()->verdict != Verdict::no_targets)
        return join(printable(path), ": has no target ", id_text(id.value_or(0)));
    ChoicePath& found = exact.empty() ? nearest : exact;
    while (found.back()->verdict == Verdict::outer_lost && found.size() > 1) found.pop_back();
    const Explanation::Choice& choice = *found.back();
    return join(choice_name(choice), with_figures ? ExplanationPrinter::figures(choice) : String{}, ": ",
                choice.reason);
}

/// Compares two choices where their paths part.
[[nodiscard]] inline bool is_ahead(const ChoicePath& a, const ChoicePath& b) {
    const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    if (x == a.end() || y == b.end()) return false;
    return std::pair{(*x)->rank, (*x)->score.value_or(0)} > std::pair{(*y)->rank, (*y)->score.value_or(0)};
}

/// The best choice of `path` that is eligible, as are those around it; empty if there is none.
[[nodiscard]] inline ChoicePath best_eligible(const Explanation& explanation, std::string_view path) {
    ChoicePath best;
    ChoicePath choice_path;
    visit_along(explanation.choices, path, choice_path, [&](const ChoicePath& at) {
        const bool eligible = std::all_of(at.begin(), at.end(), [](const auto* choice) { return choice->eligible; });
        if (eligible && at.back()->option == path && (best.empty() || is_ahead(at, best))) best = at;
    });
    return best;
}

} // namespace urge::detail
