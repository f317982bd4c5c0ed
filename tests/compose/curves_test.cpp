#include "support/support.hpp"

#include <urge/core/maths.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <numbers>

namespace curve_tests {

const auto x = urge::input("x", [](float value) { return value; });

TEST_CASE("keyframes give Unity's and Godot's figures" * doctest::test_suite("outside_cases") *
          support::needs_outside_case("curves.jsonl")) {
    std::ifstream file{support::outside_case("curves.jsonl")};
    int samples = 0;
    for (std::string line; std::getline(file, line);) {
        const auto row = nlohmann::json::parse(line);
        INFO(row["name"].get<std::string>());
        std::vector<urge::Key> keys;
        for (const auto& key : row["curve"]["keys"])
            keys.push_back({key["x"].get<float>(), key["y"].get<float>(), key["in"].get<float>(),
                            key["out"].get<float>(), key.value("step", false)});
        for (const auto& sample : row["samples"]) {
            CHECK(std::abs(urge::keyframes(x, keys)(sample[0].get<float>()) - sample[1].get<float>()) <= 1e-5F);
            ++samples;
        }
    }
    CHECK(samples > 40);
}

TEST_CASE("a curve's ends are exact, and a repeated x is a jump") {
    const auto smooth = urge::keyframes(x, {{0.1F, 0.7F, 0, 3.3F}, {0.9F, 0, -0.77F, 0}});
    CHECK(smooth(0.1F) == 0.7F);
    CHECK(smooth(0.9F) == 0);
    CHECK(smooth(3e38F) == 0);
    const auto jumps = urge::curve(x, {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}, {2, 4}});
    CHECK(std::vector{jumps(0.0F), jumps(1e-30F), jumps(0.999F), jumps(1.0F), jumps(2.0F)} ==
          std::vector<float>{1, 2, 2, 3, 4});
    const auto only_a_jump = urge::curve(x, {{5, 0}, {5, 1}});
    CHECK(std::vector{only_a_jump(5.0F), only_a_jump(5.001F)} == std::vector<float>{0, 1});
}

TEST_CASE("a geomean of many small values does not underflow") {
    const auto mean = [&]<std::size_t... i>(std::index_sequence<i...>) {
        return urge::geomean((x + 0 * i)...);
    }(std::make_index_sequence<24>{});
    CHECK(std::abs(mean(0.01F) - 0.01F) < 1e-6F);
}

TEST_CASE("our exp, log and sin are within a few units in the last place") {
    double worst[3]{};
    for (int i = -4000; i <= 4000; ++i) {
        const float a = static_cast<float>(i) * 0.01987F;
        const float positive = std::exp(a);
        worst[0] = std::max(worst[0], std::abs(double{urge::detail::exponential(a)} / std::exp(double{a}) - 1));
        worst[1] = std::max(worst[1], std::abs(double{urge::detail::logarithm(positive)} - std::log(double{positive})) /
                                          std::max(1.0, std::abs(double{a})));
        worst[2] = std::max(
            worst[2], std::abs(double{urge::detail::sine_of_turns(a)} - std::sin(2 * std::numbers::pi * double{a})));
    }
    for (const double error : worst) CHECK(error < 4e-7);
    CHECK(urge::detail::exponential(0.0F) == 1);
    CHECK(urge::detail::logarithm(1.0F) == 0);
    CHECK(urge::detail::sine_of_turns(3e38F) == 0);
}

} // namespace curve_tests
