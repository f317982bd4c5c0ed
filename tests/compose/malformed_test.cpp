#include "support/support.hpp"

#include <cmath>

namespace malformed_tests {

using urge::option;

struct Unit {
    float x = 0;
    std::vector<int> foes{};
};

struct Forever {
    static void execute(Unit& /*self*/) {}
};

const auto x = urge::input("x", &Unit::x);
const auto foes = urge::targets("foes", &Unit::foes);
const auto allies = urge::targets("allies", &Unit::foes);
const auto size = foes.input("size", [](const Unit&, int foe) { return foe; });

template <class... Parts>
std::string complaint(const Parts&... parts) {
    return support::misuse_in([&] { return urge::brain<Unit>(parts...); });
}

TEST_CASE("a malformed brain asserts, and names the option") {
    const auto a = option("a", x);
    CHECK(complaint(a) == "");
    CHECK(complaint(a, a) == R"(option "a": an option beside it has the same name)");
    CHECK(complaint(a.weight(-1).cooldown(-2)) ==
          "option \"a\": \"weight\" must be a finite number, 0 or more, not -1\n"
          "option \"a\": \"cooldown\" must be 0 or more seconds, not -2");
    CHECK_SAYS(complaint(), "1 or more options");
    CHECK_SAYS(complaint(option("a/b", x)), R"(cannot hold "/")");
    CHECK_SAYS(complaint(option("\x1b[2J\xff", x)), R"(option "\x1b[2J\xff": a name must be UTF-8)");
    CHECK_SAYS(complaint(option("a")), R"(option "a": expected a "score")");
    CHECK_SAYS(complaint(option("a", x + NAN)), R"(option "a": a constant must be a finite)");
    CHECK_SAYS(complaint(option("a", urge::curve(x, {{2, 0}, {1, 1}}))), R"(option "a": x must never fall)");
    CHECK_SAYS(complaint(option("a", urge::normalize(x, 1, 1))),
               R"(option "a": normalize's "from" must be two different)");
    CHECK_SAYS(complaint(option("rest", urge::since("rets"))),
               R"(unknown option "rets"; expected an option's path; did you mean "rest"?)");
    CHECK_SAYS(complaint(a.options(option("b", urge::running("b")))),
               R"(option "a/b": unknown option "b"; expected an option's path; did you mean "a/b"?)");
    CHECK_SAYS(complaint(option("a", x, Forever{}).commit(urge::until_done)),
               R"(option "a": its commit is "until_done", but it could never finish)");
    CHECK_SAYS(complaint(option("a", x, urge::steps(Forever{}, Forever{}))),
               R"(option "a": the step "a.Forever" never finishes)");
    CHECK_SAYS(complaint(option("a", x, [](Unit&, urge::Seat) {})),
               "takes a urge::Seat, which only an action under a claim can");
    CHECK_SAYS(complaint(a.for_each(foes).rank(size)), R"(option "a": a rank cannot read "size")");
    CHECK_SAYS(complaint(option("a", size).for_each(allies)), R"(option "a": "size" has a value per target of "foes")");
    CHECK_SAYS(complaint(a.for_each(foes).claim({.pool = "p", .per = "foe"})), R"(did you mean "foes"?)");
    CHECK_SAYS(complaint(a.claim({.pool = "p", .needs = 2})), "could never begin");
    CHECK_SAYS(complaint(a.final()), "there is none");
    CHECK_SAYS(complaint(a, option("b", x.costly())), R"(option "b": the name "x" is given to two different)");
    CHECK_SAYS(complaint(option("a", urge::input("y", &Unit::x, {1, 0}))),
               R"(input "y": "range" must be two finite numbers, the lower first)");
    CHECK_SAYS(support::misuse_in([&] { return urge::brain(a).interval(-1); }),
               R"("interval" must be 0 or more seconds)");
}

TEST_CASE("long names around many options are refused before their paths are built") {
    urge::Graph graph{.options = {{.name = std::string(1 << 20, 'x')}}};
    for (int i = 0; i < 4000; ++i)
        graph.options[0].options.push_back({.name = std::to_string(i), .score = urge::Expression{}});
    CHECK_SAYS(urge::validate(graph).error().message(), "the paths of a brain's options hold at most 32 MiB in all");
}

} // namespace malformed_tests
