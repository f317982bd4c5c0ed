#pragma once

#include "actions.hpp"
#include "senses.hpp"

// Why a worker does what it does.
namespace colony::design {

using namespace senses;
using urge::expect, urge::normalize, urge::option, urge::steps, urge::until_done;

// Work: of the nine jobs around, a near one with room in its crew. The emptier the larder, the more turn to the fields.
inline const auto appeal = (normalize(job_distance, 40, 0) * normalize(vacancies, 0, 4)).named("appeal");
inline const auto shortage = normalize(larder, 2, 0).named("shortage");

inline const auto farm = option("farm", (job_trade == Trade::farm) * appeal * (0.2F + 0.6F * shortage), HoldPlace{},
                                steps(WalkToJob{}, Wait{6}, Harvest{}))
                             .for_each(jobs)
                             .commit(until_done);

inline const auto mine =
    option("mine", (job_trade == Trade::mine) * appeal * 0.5F, HoldPlace{}, steps(WalkToJob{}, Wait{6}, Blast{}))
        .for_each(jobs)
        .commit(until_done);

// Needs wait for the end of a shift. A stroll between shifts is what moves workers on to other jobs.
inline const auto eat =
    option("eat", normalize(since_meal, 15, 40), steps(TakeMeal{}, Wait{2})).commit(until_done).retry_after(10);
inline const auto sleep = option("sleep", normalize(since_sleep, 30, 70), steps(Wait{8}, WakeUp{})).commit(until_done);
inline const auto stroll =
    option("stroll", 0.05F + 0.6F * normalize(urge::since("stroll"), 20, 40), Stroll{}).commit(until_done);

// Births make up for deaths: the more room there is, the less broody a worker need be.
inline const auto room = normalize(population, 1.02F, 0.97F).named("room");
inline const auto raise_child =
    option("raise_child", 0.7F * (broodiness > 1 - room), steps(Wait{3}, GiveBirth{})).commit(until_done).cooldown(40);

// Its rank breaks any commitment.
inline const auto die = option("die", overdue >= 0, PassAway{}).rank(1);

inline urge::Brain<entt::entity, Colony> worker() {
    return urge::brain(farm, mine, eat, sleep, stroll, raise_child, die,
                       expect("dies when its time has come").when(overdue >= 0).wins("die").while_running("any"),
                       expect("does not ask for a place in a full crew").when(vacancies == 0).never("mine"),
                       expect("has no child in a crowded colony").when(population > 1.03F).never("raise_child"))
        .named("worker");
}

} // namespace colony::design
