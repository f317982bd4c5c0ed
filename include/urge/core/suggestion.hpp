#pragma once

#include "text.hpp"

namespace urge::detail {

/// Finds the known name that a misspelt one most likely meant.
class Suggestion {
public:
    explicit Suggestion(std::string_view typed)
        : typed_(typed), distance_(typed.size() < 5 ? 2 : typed.size() / 4 + 2) {}

    URGE_COLD void consider(std::string_view known) {
        const std::size_t longer = (std::max)(known.size(), typed_.size());
        if (longer > longest || longer - (std::min)(known.size(), typed_.size()) >= distance_) return;
        if (const std::size_t distance = distance_to(known); distance < distance_ && distance < longer) {
            distance_ = distance;
            best_ = known;
        }
    }

    /// `; did you mean "name"?`, or nothing when no name is close.
    [[nodiscard]] String hint() const { return did_you_mean(best_); }

    /// Empty when no name is close.
    [[nodiscard]] std::string_view best() const { return best_; }

private:
    static constexpr std::size_t longest = 96;

    /// Edits between the two names, where swapping neighbours is one edit and case is free.
    [[nodiscard]] std::size_t distance_to(std::string_view known) const {
        const auto same = [&](std::size_t i, std::size_t j) {
            const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : int{c}; };
            return lower(typed_[i - 1]) == lower(known[j - 1]);
        };
        std::size_t rows[3][longest + 1];
        for (std::size_t j = 0; j <= known.size(); ++j) rows[0][j] = j;
        for (std::size_t i = 1; i <= typed_.size(); ++i) {
            auto& row = rows[i % 3];
            const auto& above = rows[(i + 2) % 3];
            std::size_t least = row[0] = i;
            for (std::size_t j = 1; j <= known.size(); ++j) {
                row[j] = (std::min)({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0U : 1U)});
                if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                    row[j] = (std::min)(row[j], rows[(i + 1) % 3][j - 2] + 1);
                least = (std::min)(least, row[j]);
            }
            if (least > distance_) return least;
        }
        return rows[typed_.size() % 3][known.size()];
    }

    std::string_view typed_;
    std::size_t distance_;
    String best_;
};

/// The hint for `typed` among the keys of some maps.
template <class... Maps>
[[nodiscard]] URGE_COLD String hint_among(std::string_view typed, const Maps&... maps) {
    Suggestion suggestion{typed};
    const auto consider = [&](const auto& map) {
        for (const auto& entry : map) suggestion.consider(entry.first);
    };
    (consider(maps), ...);
    return suggestion.hint();
}

} // namespace urge::detail
