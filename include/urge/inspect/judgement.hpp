#pragma once

#include "narration.hpp"
#include <urge/decide/controls.hpp>

// The assertions on one decision.
namespace urge {
namespace detail {

/// A choice, after the choices around it.
using Lineage = Vector<const Explanation::Choice*>;

/// Calls `visit(lineage)` for each choice on the way to `path`, at it and inside it, best first.
template <class Visit>
void visit_along(const Vector<Explanation::Choice>& choices, std::string_view path, Lineage& lineage,
                 const Visit& visit) {
    for (const Explanation::Choice& choice : choices) {
        if (!is_within(path, choice.option) && !is_within(choice.option, path)) continue;
        lineage.push_back(&choice);
        visit(std::as_const(lineage));
        visit_along(choice.inner, path, lineage, visit);
        lineage.pop_back();
    }
}

/// The first choice at or inside `path` that has the target and passes `test`; null if there is none.
template <class Test>
[[nodiscard]] const Explanation::Choice* first_within(const Explanation& explanation, std::string_view path,
                                                      std::optional<std::uint64_t> id, const Test& test) {
    const Explanation::Choice* found = nullptr;
    Lineage lineage;
    visit_along(explanation.choices, path, lineage, [&](const Lineage& at) {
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
    Lineage exact;
    Lineage nearest;
    Lineage lineage;
    visit_along(explanation.choices, path, lineage, [&](const Lineage& at) {
        const bool inside = is_within(at.back()->option, path);
        if (exact.empty() && inside && has_target(*at.back(), id)) exact = at;
        if (at.size() > nearest.size() && is_within(path, at.back()->option)) nearest = at;
    });
    if (nearest.empty()) return join(printable(path), ": not weighed");
    if (exact.empty() && nearest.back()->option == path && nearest.back()->verdict != Verdict::no_targets)
        return join(printable(path), ": has no target ", id_text(id.value_or(0)));
    Lineage& found = exact.empty() ? nearest : exact;
    while (found.back()->verdict == Verdict::outer_lost && found.size() > 1) found.pop_back();
    const Explanation::Choice& choice = *found.back();
    return join(choice_name(choice), with_figures ? Narrator::figures(choice) : String{}, ": ", choice.reason);
}

/// Compares two choices where their lineages part.
[[nodiscard]] inline bool is_ahead(const Lineage& a, const Lineage& b) {
    const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    if (x == a.end() || y == b.end()) return false;
    return std::pair{(*x)->rank, (*x)->score.value_or(0)} > std::pair{(*y)->rank, (*y)->score.value_or(0)};
}

/// The best choice of `path` that is eligible, as are those around it; empty if there is none.
[[nodiscard]] inline Lineage best_eligible(const Explanation& explanation, std::string_view path) {
    Lineage best;
    Lineage lineage;
    visit_along(explanation.choices, path, lineage, [&](const Lineage& at) {
        const bool eligible = std::all_of(at.begin(), at.end(), [](const auto* choice) { return choice->eligible; });
        if (eligible && at.back()->option == path && (best.empty() || is_ahead(at, best))) best = at;
    });
    return best;
}

/// The failure of any claim about these paths, if there is no decision or one of them is unknown.
[[nodiscard]] inline std::optional<Assertion> unanswerable(const Explanation& explanation,
                                                           std::initializer_list<std::string_view> paths) {
    if (!explanation.problem.empty()) return Assertion{false, explanation.problem};
    if (!explanation.brain) return Assertion{false, "this explanation is empty"};
    for (const std::string_view path : paths)
        if (auto unknown = unknown_option(*explanation.brain, path)) return unknown;
    return std::nullopt;
}

[[nodiscard]] inline Assertion refuted(const Explanation& explanation, const String& headline,
                                       std::optional<std::uint64_t> focus = {}) {
    return {false, join(headline, '\n', Narrator::text_of(explanation, focus))};
}

} // namespace detail

inline float Explanation::score_of(std::string_view path) const {
    if (!problem.empty()) detail::misuse(problem.c_str());
    if (brain) static_cast<void>(detail::option_or_misuse(*brain, path));
    std::optional<float> top;
    detail::Lineage lineage;
    detail::visit_along(choices, path, lineage, [&](const detail::Lineage& at) {
        if (at.back()->option == path && at.back()->eligible) top = (std::max)(top, at.back()->score);
    });
    return top.value_or(0);
}

inline Assertion Explanation::chooses(std::string_view path, std::optional<std::uint64_t> id) const {
    using namespace detail;
    if (auto failure = unanswerable(*this, {path})) return *failure;
    const Choice* winner = winner_of(*this);
    if (winner != nullptr && is_within(winner->option, path) && has_target(*winner, id))
        return {true, "it chooses " + choice_name(*winner)};
    return refuted(*this,
                   join("expected ", choice_name(path, id), ", but it chooses ", winner_name(*this), "; ",
                        fate_of(*this, path, id)),
                   id);
}

inline Assertion Explanation::chooses_nothing() const {
    if (auto failure = detail::unanswerable(*this, {})) return *failure;
    if (option.empty()) return {true, "it chooses nothing"};
    return detail::refuted(*this, "expected nothing, but it chooses " + detail::winner_name(*this));
}

inline Assertion Explanation::never_chooses(std::string_view path, std::optional<std::uint64_t> id) const {
    using namespace detail;
    if (auto failure = unanswerable(*this, {path})) return *failure;
    const Choice* found = first_within(*this, path, id, [](const Choice& choice) { return choice.possible; });
    if (found == nullptr) return {true, fate_of(*this, path, id)};
    return refuted(*this,
                   join("expected never ", choice_name(path, id), ", but ",
                        found->verdict == Verdict::chosen ? "it chooses " : "another draw would choose ",
                        choice_name(*found)),
                   id);
}

inline Assertion Explanation::prefers(std::string_view better, std::string_view worse) const {
    using namespace detail;
    if (auto failure = unanswerable(*this, {better, worse})) return *failure;
    const String claim = join(printable(better), " ahead of ", printable(worse));
    if (is_within(better, worse) || is_within(worse, better))
        return {false, join("expected ", claim, ", but an option cannot be compared with itself or one inside it")};
    const Lineage a = best_eligible(*this, better);
    const Lineage b = best_eligible(*this, worse);
    if (!a.empty() && (b.empty() || is_ahead(a, b))) return {true, "it puts " + claim};
    if (a.empty())
        return refuted(*this, join("expected ", claim, ", but it is not eligible; ", fate_of(*this, better)));
    const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    const auto standing = [](const Choice* choice) {
        return join(choice_name(*choice), " has rank ", rounded(choice->rank), " and score ",
                    rounded(choice->score.value_or(0)));
    };
    return refuted(*this, join("expected ", claim, ", but ", standing(*x), ", and ", standing(*y)));
}

} // namespace urge
