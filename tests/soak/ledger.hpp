#pragma once

#include <urge/core/archive.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

// The game's own account of who lives and which actions have begun. The engine is checked against it.
namespace soak {

inline void require(bool condition, const char* otherwise) {
    if (condition) return;
    std::printf("Failed: %s\n", otherwise);
    std::fflush(stdout);
    std::_Exit(1);
}

/// An agent: a slot in its low bits, and above them a number that is never used again.
enum class Id : std::uint64_t {};
inline constexpr unsigned slot_bits = 24;

/// Each action of a running chain has a lane to itself: two for each level.
inline constexpr std::size_t lanes_per_level = 2;

struct Body {
    enum class State : std::uint8_t { gone, alive, leaving };

    Id id{};
    State state = State::gone;
    std::uint8_t group = 0;
    std::uint8_t callbacks = 0; ///< How many of its callbacks are on the stack.
    std::uint32_t row = 0;
    mutable std::uint32_t noticed = 0; ///< The tick of its last source or callback.
    /// By lane, the number of the begin that is owed an end; else 0.
    std::array<std::uint64_t, 2 * lanes_per_level> open{};
};

/// An action's copy of the number of its begin. It is on the heap, and counted, so that a lost or doubled state shows.
class Receipt {
public:
    static inline std::size_t live = 0;
    /// What stands in the ledger for an action that has no state.
    static constexpr std::uint64_t stateless = ~std::uint64_t{0};

    Receipt() = default;
    Receipt(const Receipt& other) { set(other.number()); }
    Receipt(Receipt&&) noexcept = default;
    Receipt& operator=(const Receipt&) = delete;
    ~Receipt() { set(0); }

    [[nodiscard]] std::uint64_t number() const { return number_ ? *number_ : 0; }

    void set(std::uint64_t number) {
        if (number_) --live;
        number_ = number == 0 ? nullptr : std::make_unique<std::uint64_t>(number);
        if (number_) ++live;
    }

    void snapshot(urge::Archive& archive) {
        std::uint64_t stored = number();
        archive(stored);
        if (archive.restoring()) set(stored);
    }

private:
    std::unique_ptr<std::uint64_t> number_;
};

/// Three crowds, and then the reasoners.
inline constexpr std::size_t crowd_count = 3;
inline constexpr std::size_t loners = crowd_count;

/// It is copied into a saved game, and rolled back with it.
struct Ledger {
    std::vector<Body> bodies;
    std::vector<std::uint32_t> free_slots;
    std::array<std::vector<Id>, crowd_count + 1> groups{};
    std::uint32_t ticks = 0;
    std::uint64_t births = 0;
    std::uint64_t begins = 0;
    std::uint64_t ends = 0;
    std::uint64_t written_off = 0; ///< Begins that, by contract, get no end.

    explicit Ledger(std::size_t slots) : bodies(slots), free_slots(slots) {
        for (std::uint32_t slot = 0; slot < slots; ++slot) free_slots[slot] = slot;
    }

    [[nodiscard]] static std::uint32_t slot_of(Id id) { return static_cast<std::uint32_t>(id) % (1U << slot_bits); }
    [[nodiscard]] Body& operator[](Id id) { return bodies[slot_of(id)]; }
    [[nodiscard]] const Body& operator[](Id id) const { return bodies[slot_of(id)]; }
    [[nodiscard]] bool exists(Id id) const { return (*this)[id].id == id && (*this)[id].state != Body::State::gone; }

    /// A new agent, for the caller to put in `row` of its group.
    Id admit(std::size_t group, std::size_t row) {
        const Id id{++births << slot_bits | free_slots.back()};
        free_slots.pop_back();
        (*this)[id] = {id,   Body::State::alive, static_cast<std::uint8_t>(group), 0, static_cast<std::uint32_t>(row),
                       ticks};
        return id;
    }

    /// The agent is gone, and is owed no more ends.
    void close(Id id) {
        for (const std::uint64_t begin : (*this)[id].open) require(begin == 0, "a begin never got its end");
        (*this)[id].state = Body::State::gone;
    }

    /// Lets go of the actions from this level inward.
    void write_off(Id id, std::size_t level = 0) {
        auto& open = (*this)[id].open;
        for (std::size_t lane = level * lanes_per_level; lane < open.size(); ++lane)
            written_off += std::exchange(open[lane], 0) != 0 ? 1U : 0U;
    }

    void swap_and_pop(std::size_t group, std::size_t row) {
        std::vector<Id>& ids = groups[group];
        close(ids[row]);
        free_slots.push_back(slot_of(ids[row]));
        (*this)[ids.back()].row = static_cast<std::uint32_t>(row);
        ids[row] = ids.back();
        ids.pop_back();
    }
};

} // namespace soak
