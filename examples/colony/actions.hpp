#pragma once

#include "colony.hpp"

// Actions run on the thread that ticks, in the order of the rows, so they may change anything. None runs every frame:
// each is given the time since it last ran, and a distant worker takes the same walk in fewer, longer steps.
namespace colony {

inline urge::Status done_if(bool done) { return done ? urge::Status::succeeded : urge::Status::running; }

struct Wait {
    float seconds;

    urge::Status execute(entt::entity, float dt) { return done_if((seconds -= dt) <= 0); }
};

struct Stroll {
    Vec goal{};

    void begin(entt::entity self, Colony& colony) {
        goal = colony.on_map(colony.random.around(colony.bodies.get(self).at, 12));
    }
    urge::Status execute(entt::entity self, Colony& colony, float dt) const {
        return done_if(move_toward(colony.bodies.get(self).at, goal, 2 * dt));
    }
};

/// Holds a place in a site's crew for as long as its option runs. Another may have taken the last one since this
/// worker's inputs were read. It then fails, and the worker picks another job.
struct HoldPlace {
    bool hired = false;

    urge::Status begin(entt::entity self, Colony& colony, SiteId job) {
        hired = colony.site(job).vacancies() > 0;
        if (hired) colony.site(job).hire(self);
        return hired ? urge::Status::succeeded : urge::Status::failed;
    }
    void end(entt::entity self, Colony& colony, SiteId job) const {
        if (hired) colony.site(job).dismiss(self);
    }
};

struct WalkToJob {
    Vec spot{};

    void begin(entt::entity, Colony& colony, SiteId job) { spot = colony.random.around(colony.site(job).at, 2); }
    urge::Status execute(entt::entity self, Colony& colony, float dt) const {
        return done_if(move_toward(colony.bodies.get(self).at, spot, 3 * dt));
    }
};

struct Harvest {
    static void begin(entt::entity, Colony& colony) { ++colony.meals; }
};

/// Now and then the roof comes down on the whole crew, this worker too.
struct Blast {
    static void begin(entt::entity, Colony& colony, SiteId job) {
        ++colony.ore;
        if (!colony.random.chance(0.01F)) return;
        Site& mine = colony.site(job);
        colony.tally.buried += mine.hired;
        while (mine.hired > 0) colony.destroy_in_tick(mine.places[--mine.hired]); // No `end` will free their places.
    }
};

struct TakeMeal {
    static urge::Status begin(entt::entity self, Colony& colony) {
        if (colony.meals == 0) return urge::Status::failed;
        --colony.meals;
        colony.lives.get(self).ate_at = colony.now;
        return urge::Status::succeeded;
    }
};

struct WakeUp {
    static void begin(entt::entity self, Colony& colony) { colony.lives.get(self).slept_at = colony.now; }
};

struct GiveBirth {
    static void begin(entt::entity self, Colony& colony) {
        if (colony.spawn(colony.bodies.get(self).at, Colony::lifespan)) ++colony.tally.born;
    }
};

struct PassAway {
    static void begin(entt::entity self, Colony& colony) {
        ++colony.tally.died_old;
        colony.remove_after_tick(self);
    }
};

} // namespace colony
