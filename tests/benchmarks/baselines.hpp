#pragma once

#include "twelve_options.hpp"

#include <urge/core/maths.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

// Three ways in which a game might run the benchmark's brain without urge.
namespace twelve {

using Scores = std::array<float, option_count>;

/// What every baseline keeps per agent, and does with its winner.
struct Mind {
    std::size_t running = option_count;
    float waited = 0;

    void run(Agent& agent, std::size_t winner, float dt) {
        static constexpr auto table = []<std::size_t... i>(std::index_sequence<i...>) {
            struct Calls {
                void (*begin)(Agent&);
                void (*execute)(Agent&, float);
                void (*end)(Agent&);
            };
            return std::array{Calls{Act<i>::begin, Act<i>::execute, Act<i>::end}...};
        }(std::make_index_sequence<option_count>{});
        waited = dt;
        if (winner != running) {
            if (running != option_count) table[running].end(agent);
            if (winner != option_count) table[winner].begin(agent);
            running = winner;
            waited = 0;
        }
        if (running != option_count) table[running].execute(agent, waited);
    }
};

inline std::size_t best_of(const Scores& scores) {
    std::size_t best = option_count;
    float top = 0;
    for (std::size_t i = 0; i < option_count; ++i) {
        best = scores[i] > top ? i : best;
        top = std::max(top, scores[i]);
    }
    return best;
}

/// The textbook form of each factor: search for the piece, then interpolate.
[[gnu::always_inline]] inline float with_branches(const Factor& factor, float x) {
    if (factor.kind == gate) return x > factor.level ? 1 : 0;
    if (factor.kind == logistic) return 1 / (1 + std::exp(-10 * factor.level * (x - factor.x_shift - 0.5F)));
    if (x >= factor.knots[3].x) return factor.knots[3].y;
    std::size_t i = 0;
    while (x >= factor.knots[i + 1].x) ++i;
    const Knot& a = factor.knots[i];
    const Knot& b = factor.knots[i + 1];
    const float width = b.x - a.x;
    const float t = (x - a.x) / width;
    if (factor.kind == points) return a.y + t * (b.y - a.y);
    const float u = 1 - t;
    return u * u * (a.y * (1 + 2 * t) + a.slope * width * t) + t * t * (b.y * (3 - 2 * t) - b.slope * width * u);
}

/// Coefficients are worked out by the compiler, and the piece is found by arithmetic.
template <std::size_t option, std::size_t position>
[[gnu::always_inline]] inline float branch_free(float x) {
    constexpr Factor factor = factors[option][position];
    if constexpr (factor.kind == gate) {
        return std::bit_cast<float>(-static_cast<int>(x > factor.level) & std::bit_cast<int>(1.0F));
    } else if constexpr (factor.kind == logistic) {
        return 1 / (1 + std::exp(-10 * factor.level * (x - (factor.x_shift + 0.5F))));
    } else {
        static constexpr auto pieces = [] {
            std::array<std::array<float, 5>, 3> all{};
            for (std::size_t i = 0; i < 3; ++i) {
                const Knot& a = factors[option][position].knots[i];
                const Knot& b = factors[option][position].knots[i + 1];
                const float width = b.x - a.x;
                const float slope = (b.y - a.y) / width;
                all[i] = {a.x, a.y, factors[option][position].kind == points ? slope : a.slope,
                          (3 * slope - 2 * a.slope - b.slope) / width,
                          (a.slope + b.slope - 2 * slope) / (width * width)};
            }
            return all;
        }();
        const auto& c =
            pieces[static_cast<std::size_t>(x >= factor.knots[1].x) + static_cast<std::size_t>(x >= factor.knots[2].x)];
        const float u = x - c[0];
        return factor.kind == points ? c[1] + u * c[2] : c[1] + u * (c[2] + u * (c[3] + u * c[4]));
    }
}

template <bool branches, std::size_t option, std::size_t... position>
[[gnu::always_inline]] inline float product(const float* x, std::index_sequence<position...> /*positions*/) {
    if constexpr (branches) {
        float score = 1; // It stops at the first 0.
        static_cast<void>(
            (((score *= with_branches(factors[option][position], x[factors[option][position].input])) != 0) && ...));
        return score;
    } else {
        return (... * branch_free<option, position>(x[factors[option][position].input]));
    }
}

template <bool branches>
inline Scores by_hand(const Agent& agent) {
    const auto x = [&]<std::size_t... i>(std::index_sequence<i...>) {
        return std::array{urge::detail::clamped_to_unit(agent.*inputs[i])...};
    }(std::make_index_sequence<16>{});
    return [&]<std::size_t... option>(std::index_sequence<option...>) {
        return Scores{product<branches, option>(x.data(), std::make_index_sequence<4>{})...};
    }(std::make_index_sequence<option_count>{});
}

/// The usual object-oriented design: a tree of nodes with a virtual `value`.
class VirtualGraph {
public:
    VirtualGraph() {
        for (const auto& option : factors) {
            auto all = std::make_unique<Product>();
            for (const Factor& factor : option) {
                auto input = std::make_unique<Read>(factor.input);
                if (factor.kind == gate) all->parts.push_back(std::make_unique<Apply<gate>>(factor, std::move(input)));
                if (factor.kind == points)
                    all->parts.push_back(std::make_unique<Apply<points>>(factor, std::move(input)));
                if (factor.kind == keys) all->parts.push_back(std::make_unique<Apply<keys>>(factor, std::move(input)));
                if (factor.kind == logistic)
                    all->parts.push_back(std::make_unique<Apply<logistic>>(factor, std::move(input)));
            }
            options_.push_back(std::move(all));
        }
    }

    Scores operator()(const Agent& agent) const {
        Scores scores;
        for (std::size_t i = 0; i < option_count; ++i) scores[i] = options_[i]->value(agent);
        return scores;
    }

private:
    struct Node {
        virtual ~Node() = default;
        [[nodiscard]] virtual float value(const Agent& agent) const = 0;
    };

    struct Read : Node {
        explicit Read(std::size_t which) : member(inputs[which]) {}
        [[nodiscard]] float value(const Agent& agent) const override { return std::clamp(agent.*member, 0.0F, 1.0F); }
        float Agent::* member;
    };

    template <Kind kind>
    struct Apply : Node {
        Apply(const Factor& settings, std::unique_ptr<Node> from) : factor(settings), input(std::move(from)) {}
        [[nodiscard]] float value(const Agent& agent) const override {
            const float x = input->value(agent);
            if (factor.kind != kind) __builtin_unreachable(); // Each kind of node holds only its own code.
            return with_branches(factor, x);
        }
        Factor factor;
        std::unique_ptr<Node> input;
    };

    struct Product : Node {
        [[nodiscard]] float value(const Agent& agent) const override {
            float score = 1;
            for (const auto& part : parts) score *= part->value(agent);
            return score;
        }
        std::vector<std::unique_ptr<Node>> parts;
    };

    std::vector<std::unique_ptr<Node>> options_;
};

} // namespace twelve
