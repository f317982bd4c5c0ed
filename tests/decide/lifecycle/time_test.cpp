#include "decide/fixture.hpp"

#include <urge/crowd.hpp>

namespace time_tests {
using urge::option;
using urge::Status;

/// Keeps the least and the most frames between one mark and the next.
struct Gaps {
    long frame = 0;
    long last = -1;
    long least = 1L << 30U;
    long most = 0;

    void mark() {
        if (const long before = std::exchange(last, frame); before >= 0) {
            least = std::min(least, frame - before);
            most = std::max(most, frame - before);
        }
    }
};

const auto mark = urge::on_begin([](Gaps& self) { self.mark(); });
const auto succeed = [](Gaps& /*self*/) { return Status::succeeded; };
const auto fail = [](Gaps& /*self*/) { return Status::failed; };
const auto count_decisions = [](Gaps& self) { self.mark(); };

void check_gaps(const urge::Brain<Gaps>& brain, double dt, long frames, long expected) {
    Gaps gaps;
    urge::Reasoner mind{brain};
    for (; gaps.frame <= frames; ++gaps.frame) mind.tick(gaps, dt);
    CAPTURE(dt);
    CHECK(std::pair{gaps.least, gaps.most} == std::pair{expected, expected});
}

/// As a double and as a float.
std::array<double, 2> frames_at(int rate) { return {1.0 / rate, static_cast<double>(1.0F / static_cast<float>(rate))}; }

TEST_CASE("each duration of a whole number of frames lasts just that many") {
    for (const int rate : {30, 60, 144})
        for (const int frames : {7, rate}) {
            const double seconds = static_cast<double>(frames) / rate;
            const auto single = static_cast<float>(seconds);
            const urge::Brain<Gaps> brains[] = {
                urge::brain(option("shoot", 1, mark, succeed).cooldown(seconds)).interval(0),
                urge::brain(option("try", 1, mark, fail).retry_after(single)).interval(0),
                urge::brain(option("think", 1, count_decisions)).interval(seconds),
                urge::brain(option("a", !urge::running("a"), mark).commit(seconds),
                            option("b", !urge::running("b"), mark).commit(single))
                    .interval(0),
                urge::brain(option("shoot", urge::since("shoot") >= single, mark, succeed)).interval(0)};
            for (const auto& brain : brains)
                for (const double dt : frames_at(rate)) check_gaps(brain, dt, 10L * frames, frames);
        }
}

TEST_CASE("running_for reaches a whole number of frames on that frame") {
    const auto brain = urge::brain(option("a", urge::running_for("a") < 1.0F / 3, mark), option("b", 0.5F)).interval(0);
    for (const double dt : frames_at(30)) check_gaps(brain, dt, 200, 11);
}

TEST_CASE("nothing drifts in an hour") {
    for (const double dt : frames_at(30)) {
        check_gaps(urge::brain(option("think", 1, count_decisions)).interval(1.0 / 6), dt, 108'000, 5);
        check_gaps(urge::brain(option("ring", 1, mark, succeed).cooldown(3600)).interval(100), dt, 108'001, 108'000);
    }
    for (const double dt : frames_at(25))
        check_gaps(urge::brain(option("think", 1, count_decisions)).interval(32.2F), dt, 5000, 805);
}

TEST_CASE("the rows of a crowd keep their interval too") {
    const auto brain = urge::brain(option("think", 1, count_decisions)).interval(0.166668);
    std::vector<Gaps> rows(5);
    urge::Crowd crowd{brain, 0};
    crowd.tick(std::vector<Gaps>{}, 0.00001);
    while (crowd.size() < rows.size()) crowd.add();
    for (long frame = 0; frame < 3000; ++frame) {
        for (Gaps& row : rows) row.frame = frame;
        crowd.tick(rows, 1 / 30.0F);
    }
    for (const Gaps& row : rows) CHECK(std::pair{row.least, row.most} == std::pair{5L, 5L});
}

TEST_CASE("a microsecond more than a frame is a frame more, unless it comes of rounding") {
    check_gaps(urge::brain(option("shoot", 1, mark, succeed).cooldown(30 / 29.97)).interval(0),
               static_cast<double>(1 / 29.97F), 3000, 30);
    check_gaps(urge::brain(option("shoot", 1, mark, succeed).cooldown(0.500001)).interval(0), 0.1, 30, 6);
}

TEST_CASE("a snapshot keeps the part of a microsecond") {
    const auto brain = urge::brain(option("think", 1, count_decisions));
    Gaps gaps;
    urge::Reasoner mind{brain};
    urge::Reasoner copy{brain};
    for (int frame = 0; frame < 30; ++frame) {
        REQUIRE(copy.restore(*copy.save()));
        mind.tick(gaps, 1 / 30.0);
        copy.tick(gaps, 1 / 30.0);
    }
    CHECK(mind.time() == 1);
    CHECK(copy.time() == 1);
}

} // namespace time_tests
