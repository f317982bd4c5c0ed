// Built with -O2 -ffast-math, under which a compiler takes every float for finite.
#include "cats.hpp"

namespace {
using namespace hosts;

/// Made at run time, as a game's bad values are.
float with_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    return std::bit_cast<float>(+hidden);
}

struct Case {
    const char* what;
    Cat cat;
    std::string_view choice;
    std::uint64_t bowl;
    bool fault;
};

template <class Mind>
void expect_outcome(const Case& bad, const Mind& mind) {
    expect(mind.current() == bad.choice && mind.target().value_or(0) == bad.bowl, bad.what);
    expect((mind.faults() != 0) == bad.fault, bad.what);
}

void expect_caught(const urge::Brain<Cat>& brain, Case bad) {
    urge::Reasoner reasoner{brain};
    reasoner.tick(bad.cat, 0.1F);
    expect_outcome(bad, reasoner);
#if __has_include(<urge/crowd.hpp>)
    for (const unsigned lanes : {1U, 4U, 8U, 16U}) {
        std::array<Cat, 70> cats{};
        cats[41] = bad.cat;
        urge::Crowd crowd{brain, cats.size(), {.most_lanes = lanes}};
        crowd.tick(cats, 0.1F);
        expect_outcome(bad, crowd[41]);
        expect_outcome({"a bad value reached the next row", {}, "nap", 0, false}, crowd[40]);
    }
#endif
}

} // namespace

int main() {
    const float nan = with_bits(0x7FC0'0000);
    const float infinity = with_bits(0x7F80'0000);
    const auto brain = cat_brain();
    expect_caught(brain, {"a NaN member", {.hunger = nan}, "nap", 0, true});
    expect_caught(brain, {"a negative NaN from a function", {1, with_bits(0xFFC0'0001)}, "nap", 0, true});
    expect_caught(brain, {"a target's NaN", {.hunger = 1, .distances = {6, 2, nan}}, "eat", 2, true});
    expect_caught(brain, {"infinity", {.hunger = infinity}, "eat", 1, false});
    expect_caught(brain, {"minus infinity", {.hunger = with_bits(0xFF80'0000)}, "nap", 0, false});
    expect_caught(brain, {"a target's infinity", {.hunger = 1, .distances = {6, infinity, 4}}, "eat", 2, false});
    expect_caught(brain, {"a score that overflows", {1, infinity}, "nap", 0, true});

    // A brain this small takes a shortcut of its own.
    const auto tiny =
        urge::brain(urge::option("eat", urge::input("hunger", &Cat::hunger, {0, 1})), urge::option("nap", 0.1F))
            .interval(0);
    expect_caught(tiny, {"a NaN in a small brain", {.hunger = nan}, "nap", 0, true});
    expect_caught(tiny, {"infinity in a small brain", {.hunger = infinity}, "eat", 0, false});

    for (const float bad : {nan, infinity}) {
        urge::Reasoner reasoner{brain};
        reasoner.tick(Cat{}, bad);
        expect(reasoner.faults() == 1 && reasoner.time() == 0, "a bad dt was taken");
        urge::Graph graph = brain.graph();
        graph.options[0].weight = bad;
        graph.interval = static_cast<double>(bad);
        expect(urge::compile(graph, brain.vocabulary()).error().problems().size() == 2, "a bad setting was taken");
    }
}
