#pragma once

#include <urge/determinism.hpp>

namespace urge::detail {

struct Specimen {
    float x = 0;
    float y = 0;
};

URGE_FUNC bool scores_are_as_pinned() {
    const auto blend = [](const auto& x, const auto& y) {
        const ShapeSettings tuned{0.9F, 1.7F, 0.03F, 0.02F};
        return average(curve(x, Shape::linear, tuned) * curve(y, Shape::polynomial, tuned) + x / (y + 3),
                       geomean(curve(x, Shape::logistic, tuned), curve(y, Shape::logit, tuned), x),
                       compensate(curve(x, Shape::normal, tuned), curve(y, Shape::sine, tuned)),
                       keyframes(x, {{0, 0.1F, 0, 2.3F}, {1, 0.7F, -0.6F, 0}}) * curve(y, {{0.1F, 0.9F}, {0.8F, 0.3F}}),
                       normalize(x - y, -0.7F, 0.9F));
    };
    const auto x = input("x", &Specimen::x, {0, 1});
    const auto y = input("y", &Specimen::y, {0, 1});
    const auto marks = targets("marks", [](const Specimen& /*self*/) { return Vector<unsigned>{1, 2, 3, 4, 5}; });
    const auto z = marks.input("z", [](const Specimen& /*self*/, unsigned mark) { return to_unit(scramble(mark)); });

    std::uint64_t hash = 0;
    for (const auto& specimens :
         {brain(option("one", blend(x, y))), brain(option("each", blend(x * z, z)).for_each(marks))}) {
        const Reasoner mind{specimens};
        for (std::uint64_t i = 0; i < 64; ++i)
            for (const Choice& choice : mind.top(Specimen{to_unit(mix(i, 1)), to_unit(mix(i, 2))}, 5))
                hash = mix(hash, static_cast<std::uint32_t>(bits_of(choice.score)));
    }
    return hash == 0x5294'3156'2D01'A802U;
}

} // namespace urge::detail
