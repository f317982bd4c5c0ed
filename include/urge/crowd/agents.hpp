#pragma once

#include <urge/core/config.hpp>
#include <urge/core/memory.hpp>

#include <iterator>

// The game's range of agents, with its type erased. It lasts for one call.
namespace urge::detail {

/// Room for an agent that its range gives by value, such as an ECS handle.
struct alignas(16) AgentCopy {
    std::byte bytes[64];
};

struct Agents {
    void* range;
    std::size_t (*size)(void* range);
    /// The address of one agent. A callback may have made the range grow, so it is asked afresh each time.
    void* (*find)(void* range, std::size_t row, void* copy);
    /// Where the agents lie side by side: the bytes from each to the next. Else 0.
    std::size_t stride;
    void (*find_all)(void* range, const Index* rows, unsigned count, void** agents, AgentCopy* copies);
};

template <class Agent, class Range>
struct AgentsOf {
    using Iterator = decltype(std::ranges::begin(std::declval<Range&>()));
    using Element = std::iter_reference_t<Iterator>;

    static constexpr bool in_place = std::is_lvalue_reference_v<Element> && std::is_convertible_v<Element, Agent&>;
    static constexpr bool by_copy = !in_place && std::is_same_v<std::remove_cvref_t<Element>, Agent> &&
                                    (std::is_scalar_v<Agent> || !std::is_reference_v<Element>);
    static_assert(in_place || by_copy, "urge: a crowd takes a range of its brain's agent type, and not a const one");
    static_assert(!by_copy || (std::is_trivially_copyable_v<Agent> && sizeof(Agent) <= sizeof(AgentCopy) &&
                               alignof(Agent) <= alignof(AgentCopy)),
                  "urge: an agent that a range gives by value must be a trivially copyable handle of at most 64 bytes");

    using Stored = std::remove_reference_t<Element>;
    static constexpr bool side_by_side = std::contiguous_iterator<Iterator> && std::is_convertible_v<Stored*, Agent*>;
    static constexpr std::size_t stride = side_by_side ? sizeof(Stored) : 0;

    URGE_INLINE static void* at(const Iterator& first, std::size_t row, [[maybe_unused]] void* copy) {
        const auto offset = static_cast<std::iter_difference_t<Iterator>>(row);
        if constexpr (in_place) {
            return address_in_memory(static_cast<Agent&>(first[offset]));
        } else if constexpr (by_copy) {
            return ::new (copy) Agent(first[offset]);
        } else {
            return nullptr;
        }
    }

    static std::size_t size(void* range) {
        return static_cast<std::size_t>(std::ranges::size(object_at<Range>(range)));
    }

    static void* find(void* range, std::size_t row, void* copy) {
        return at(std::ranges::begin(object_at<Range>(range)), row, copy);
    }

    static void find_all(void* range, const Index* rows, unsigned count, void** agents, AgentCopy* copies) {
        const Iterator first = std::ranges::begin(object_at<Range>(range));
        auto* copy = reinterpret_cast<std::byte*>(copies);
        for (std::size_t i = 0; i < count; ++i)
            agents[i] = at(first, rows[i], by_copy ? copy + i * sizeof(Agent) : copy);
    }
};

template <class Range>
concept SizedAndIndexed = requires(Range& range) {
    std::ranges::size(range);
    std::ranges::begin(range)[0];
};

template <class Agent, class Range>
[[nodiscard]] Agents agents_of(Range& range) {
    static_assert(SizedAndIndexed<Range>, "urge: a crowd takes its agents as a random-access range with a size");
    if constexpr (SizedAndIndexed<Range>) {
        using Of = AgentsOf<Agent, Range>;
        return {const_cast<std::remove_const_t<Range>*>(address_in_memory(range)), Of::size, Of::find, Of::stride,
                Of::find_all};
    } else {
        return {};
    }
}

} // namespace urge::detail
