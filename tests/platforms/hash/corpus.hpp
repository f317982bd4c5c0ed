#pragma once

#include "digest.hpp"
#include "instruction_sets.hpp"
#include "support/puppet.hpp"
#include "support/random_graph.hpp"

#include <urge/inspect/recorder.hpp>

#include <limits>

namespace hashing {

/// One in four is flat and plain, since the engine has shortcuts for those.
[[nodiscard]] inline urge::Brain<support::Puppet> random_brain(std::uint64_t seed, const InstructionSet& set) {
    const bool rich = seed % 4 != 0;
    const support::Features features{rich, rich, rich, rich, rich, rich};
    return support::puppet_brain(support::RandomGraph{seed, features}.graph(), set.kernels);
}

/// Now and then it senses more targets than a block holds, or a value at the edge of what a float can be.
inline void stir(support::Puppet& puppet, support::Dice& dice) {
    using Limits = std::numeric_limits<float>;
    puppet.stir(dice, dice.chance(0.01F) ? 100 : 4);
    if (!dice.chance(0.1F)) return;
    const float odd =
        dice.one_of({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), -0.0F, 1e-20F, 3e-39F});
    puppet.values[dice.below(puppet.values.size())] = odd;
}

/// Four agents share a coordinator. Each is watched in another way, because a decision skips what nobody looks at.
inline void play_random_brain(std::uint64_t seed, const InstructionSet& set, Digest& digest) {
    const auto brain = random_brain(seed, set);
    Digest events;
    urge::Recorder recorder{brain};
    urge::Coordinator seats;
    std::vector<urge::Reasoner<support::Puppet>> minds;
    for (urge::Observer* observer : std::initializer_list<urge::Observer*>{&digest, &events, &recorder, nullptr})
        minds.emplace_back(brain,
                           urge::Settings{.seed = seed + minds.size(), .coordinator = &seats, .observer = observer});

    support::Dice dice{seed};
    std::vector<support::Puppet> puppets(minds.size());
    for (int frame = 1; frame <= 24; ++frame) {
        for (std::size_t i = 0; i < minds.size(); ++i) {
            stir(puppets[i], dice);
            minds[i].tick(puppets[i], dice.between(0.01F, 0.3F));
            digest.add(minds[i].current(), minds[i].target());
        }
        if (frame % 8 != 0) continue;
        for (const auto& mind : minds) digest.add(*mind.save());
        digest.add(*seats.save());
    }
    digest.add(events.value(), *recorder.trace().to_bytes());
}

/// Scores, events, snapshots and traces.
[[nodiscard]] inline std::uint64_t hash_random_brains(const InstructionSet& set) {
    Digest digest{Digest::Detail::scores};
    for (std::uint64_t seed = 0; seed < 120; ++seed) play_random_brain(seed, set, digest);
    return digest.value();
}

} // namespace hashing
