#pragma once

#include <cstddef>

// benchmark.json as constants, so that the hand-written baselines are compiled with their numbers in view.
namespace twelve {

enum Kind { gate, points, keys, logistic };

struct Knot {
    float x = 0;
    float y = 0;
    float slope = 0;
};

struct Factor {
    Kind kind = gate;
    std::size_t input = 0;
    Knot knots[4];
    float level = 0; ///< What a gate must exceed, or a logistic's exponent.
    float x_shift = 0;
};

inline constexpr std::size_t option_count = 12;

// clang-format off
inline constexpr Factor factors[option_count][4] = {
    {{keys, 13, {{0, 0.25F, 0.28F}, {0.4F, 0.43F, -0.63F}, {0.72F, 0.76F, 0.99F}, {1, 0.75F, 0.72F}}},
     {points, 13, {{0, 0.23F}, {0.3F, 0.32F}, {0.82F, 0.97F}, {1, 0.52F}}},
     {logistic, 12, {}, 0.74F, 0.02F},
     {logistic, 13, {}, 1.38F, 0.01F}},
    {{points, 11, {{0, 0.15F}, {0.18F, 0.21F}, {0.75F, 0.85F}, {1, 0.4F}}},
     {points, 0, {{0, 0.86F}, {0.29F, 0.63F}, {0.64F, 0.6F}, {1, 0.66F}}},
     {logistic, 5, {}, 1.27F, -0.08F},
     {points, 7, {{0, 0.86F}, {0.27F, 0.39F}, {0.65F, 0.91F}, {1, 0.68F}}}},
    {{points, 0, {{0, 0.96F}, {0.27F, 0.94F}, {0.81F, 0.54F}, {1, 0.17F}}},
     {points, 6, {{0, 0.88F}, {0.28F, 0.59F}, {0.57F, 0.24F}, {1, 0.53F}}},
     {points, 15, {{0, 0.05F}, {0.39F, 0.56F}, {0.67F, 0.8F}, {1, 0.36F}}},
     {points, 0, {{0, 0.57F}, {0.39F, 0.22F}, {0.74F, 0.14F}, {1, 0.57F}}}},
    {{points, 8, {{0, 0.12F}, {0.16F, 0.87F}, {0.83F, 0.48F}, {1, 0.77F}}},
     {keys, 8, {{0, 0.6F, 0.25F}, {0.22F, 0.29F, -0.31F}, {0.58F, 0.38F, -0.86F}, {1, 0.75F, -0.68F}}},
     {keys, 14, {{0, 0.37F, -0.77F}, {0.36F, 0.37F, -0.38F}, {0.7F, 0.77F, -0.31F}, {1, 0.98F, 0.59F}}},
     {points, 13, {{0, 0.07F}, {0.4F, 0.19F}, {0.56F, 0.73F}, {1, 0.2F}}}},
    {{gate, 13, {}, 0.39F},
     {gate, 14, {}, 0.22F},
     {gate, 10, {}, 0.32F},
     {points, 4, {{0, 0.34F}, {0.44F, 0.87F}, {0.81F, 0.34F}, {1, 0.94F}}}},
    {{points, 5, {{0, 0.06F}, {0.27F, 0.88F}, {0.63F, 0.09F}, {1, 0.83F}}},
     {points, 14, {{0, 0.98F}, {0.2F, 0.72F}, {0.81F, 0.53F}, {1, 0.41F}}},
     {keys, 11, {{0, 0.48F, 0.79F}, {0.18F, 0.58F, 0.18F}, {0.72F, 0.16F, -0.02F}, {1, 0.67F, 0.88F}}},
     {logistic, 12, {}, 0.7F, -0.17F}},
    {{keys, 4, {{0, 0.9F, 0.35F}, {0.25F, 0.73F, 0.68F}, {0.61F, 0.56F, 0.86F}, {1, 0.99F, -0.31F}}},
     {gate, 7, {}, 0.14F},
     {logistic, 5, {}, 1.26F, -0.06F},
     {keys, 8, {{0, 0.9F, -0.42F}, {0.26F, 0.27F, 0.73F}, {0.65F, 0.62F, 0.21F}, {1, 0.24F, 0.91F}}}},
    {{gate, 1, {}, 0.4F},
     {keys, 4, {{0, 0.34F, 0.23F}, {0.4F, 0.22F, 0.56F}, {0.65F, 0.38F, -0.24F}, {1, 0.91F, 0.14F}}},
     {points, 3, {{0, 0.8F}, {0.29F, 0.84F}, {0.63F, 0.06F}, {1, 0.69F}}},
     {points, 2, {{0, 0.8F}, {0.27F, 0.23F}, {0.8F, 0.8F}, {1, 0.61F}}}},
    {{keys, 5, {{0, 0.47F, -0.52F}, {0.18F, 0.97F, 0.49F}, {0.6F, 0.92F, -0.79F}, {1, 0.4F, 0.82F}}},
     {gate, 8, {}, 0.16F},
     {keys, 10, {{0, 0.42F, 0.97F}, {0.16F, 0.2F, -0.41F}, {0.55F, 0.93F, 0.19F}, {1, 0.97F, -0.1F}}},
     {logistic, 14, {}, 1.12F, 0.09F}},
    {{logistic, 15, {}, 1.04F, -0.18F},
     {keys, 7, {{0, 0.44F, -0.82F}, {0.26F, 0.34F, 0.51F}, {0.8F, 0.97F, -0.82F}, {1, 0.18F, 0.15F}}},
     {logistic, 5, {}, 1.39F, -0.18F},
     {points, 10, {{0, 0.82F}, {0.18F, 0.14F}, {0.73F, 0.26F}, {1, 0.82F}}}},
    {{keys, 12, {{0, 0.82F, -0.86F}, {0.17F, 0.57F, -0.85F}, {0.72F, 0.88F, 0.27F}, {1, 0.28F, -0.42F}}},
     {keys, 10, {{0, 0.42F, -0.65F}, {0.17F, 0.24F, 0.55F}, {0.83F, 0.59F, 0.97F}, {1, 0.93F, 0.64F}}},
     {gate, 9, {}, 0.26F},
     {gate, 1, {}, 0.29F}},
    {{keys, 6, {{0, 0.2F, -0.68F}, {0.2F, 0.97F, 0.43F}, {0.68F, 0.84F, 0.34F}, {1, 0.62F, -0.49F}}},
     {keys, 14, {{0, 0.7F, -0.21F}, {0.41F, 0.5F, -0.32F}, {0.69F, 0.64F, -0.48F}, {1, 0.2F, -0.95F}}},
     {keys, 11, {{0, 0.3F, -0.72F}, {0.32F, 0.23F, 0.97F}, {0.73F, 0.56F, -0.45F}, {1, 0.3F, 0.13F}}},
     {keys, 10, {{0, 0.57F, -0.12F}, {0.3F, 0.56F, 0.37F}, {0.74F, 0.34F, 0.46F}, {1, 0.5F, -0.52F}}}},
};
// clang-format on

struct Agent {
    float i0 = 0, i1 = 0, i2 = 0, i3 = 0, i4 = 0, i5 = 0, i6 = 0, i7 = 0, i8 = 0, i9 = 0, i10 = 0, i11 = 0, i12 = 0,
          i13 = 0, i14 = 0, i15 = 0;
    std::size_t doing = option_count;
    float work = 0;
    unsigned ends = 0;
};

inline constexpr float Agent::* inputs[] = {&Agent::i0,  &Agent::i1,  &Agent::i2,  &Agent::i3, &Agent::i4,  &Agent::i5,
                                            &Agent::i6,  &Agent::i7,  &Agent::i8,  &Agent::i9, &Agent::i10, &Agent::i11,
                                            &Agent::i12, &Agent::i13, &Agent::i14, &Agent::i15};

/// Each option has code of its own, as in a game.
template <std::size_t option>
struct Act {
    static void begin(Agent& self) { self.doing = option; }
    static void execute(Agent& self, float dt) { self.work += dt + option; }
    static void end(Agent& self) {
        self.ends += option;
        self.doing = option_count;
    }
};

} // namespace twelve
