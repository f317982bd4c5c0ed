#pragma once

#include "town.hpp"

#include <algorithm>

namespace soak {

using Bytes = urge::Vector<std::byte>;

/// A restore calls nothing for the options that another brain lacks, so the game lets those go itself.
inline void write_off_what_was_dropped(Town& town, Id id) {
    town.with_mind(id, [&](const auto& mind) {
        const std::string_view path = mind.current();
        town.ledger.write_off(
            id, path.empty() ? 0 : 1 + static_cast<std::size_t>(std::count(path.begin(), path.end(), '/')));
    });
}

class SavedGame {
public:
    /// Nothing while a row is on its way out, which a crowd cannot save.
    [[nodiscard]] static std::optional<SavedGame> of(Town& town) {
        for (std::size_t crowd = 0; crowd < crowd_count; ++crowd)
            for (const Id id : town.ledger.groups[crowd])
                if (town.ledger[id].state != Body::State::alive) return std::nullopt;
        return SavedGame{town};
    }

    /// Restores the parts in a random order. With the same brains, saving again gives the same bytes.
    void restore(Town& town) const {
        town.ledger = ledger_;
        const std::size_t first = town.dice.below(parts_.size());
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const std::size_t part = (first + i) % parts_.size();
            with_part(town, part, [&](auto& it) { require(bool{it.restore(parts_[part])}, "a restore failed"); });
        }
        const std::vector<Brain> brains = brains_of(town);
        bool same = true;
        for (std::size_t group = 0; group <= loners; ++group) {
            if (brains[group].graph() == brains_[group].graph()) continue;
            same = false;
            for (const Id id : town.ledger.groups[group]) write_off_what_was_dropped(town, id);
        }
        ++(same ? town.counts.restores : town.counts.restores_into_other_brains);
        require(!same || SavedGame{town}.parts_ == parts_, "a restored game differs from the saved one");
    }

    /// Offers one part a damaged snapshot, which must change nothing.
    void restore_damaged(Town& town) const {
        const std::size_t part = town.dice.below(crowd_count + 2);
        Bytes damaged = parts_[part];
        const std::size_t at = town.dice.below(damaged.size());
        damaged[at] ^= std::byte{0x10};
        if (town.dice.chance(0.5F)) damaged.resize(at);
        with_part(town, part, [&](auto& it) {
            const auto before = it.save();
            require(!it.restore(damaged), "a damaged snapshot was accepted");
            require(!before || *it.save() == *before, "a refused snapshot changed something");
        });
        ++town.counts.damaged_snapshots;
    }

private:
    explicit SavedGame(Town& town) : ledger_(town.ledger), brains_(brains_of(town)) {
        for (std::size_t part = 0; part < crowd_count + 1 + town.reasoners.size(); ++part)
            with_part(town, part, [&](const auto& it) { parts_.push_back(*it.save()); });
    }

    /// The crowds, then the coordinator, then each reasoner.
    template <class Use>
    static void with_part(Town& town, std::size_t part, const Use& use) {
        if (part < crowd_count) return use(town.crowds[part]);
        if (part == crowd_count) return use(town.seats);
        use(town.reasoners[part - crowd_count - 1]);
    }

    [[nodiscard]] static std::vector<Brain> brains_of(const Town& town) {
        return {town.crowds[0].brain(), town.crowds[1].brain(), town.crowds[2].brain(), town.reasoners[0].brain()};
    }

    Ledger ledger_;
    std::vector<Brain> brains_;
    std::vector<Bytes> parts_;
};

/// An agent in a crowd and one with a reasoner change places, by their snapshots.
inline void exchange_minds(Town& town) {
    const std::size_t crowd = town.dice.one_of({Town::parallel, Town::budgeted});
    const std::optional<Id> a = town.anyone_in(crowd);
    const std::optional<Id> b = town.anyone_in(loners);
    if (!a || !b) return;
    Body& in_crowd = town.ledger[*a];
    Body& alone = town.ledger[*b];
    auto row = town.crowds[crowd][in_crowd.row];
    auto& reasoner = town.reasoners[alone.row];
    const Bytes from_row = *row.save();
    require(row.restore(*reasoner.save()) && reasoner.restore(from_row),
            "a row and a reasoner could not change places");
    std::swap(town.ledger.groups[crowd][in_crowd.row], town.ledger.groups[loners][alone.row]);
    std::swap(in_crowd.group, alone.group);
    std::swap(in_crowd.row, alone.row);
    if (row.brain().graph() != reasoner.brain().graph())
        for (const Id id : {*a, *b}) write_off_what_was_dropped(town, id);
    ++town.counts.exchanged_minds;
}

} // namespace soak
