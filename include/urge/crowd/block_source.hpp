#pragma once

#include <urge/decide/bind/source.hpp>

#include <algorithm>

namespace urge {
namespace detail {
template <class F, class Agent, class... World>
struct BlockSource;
}

/// Up to 64 agents whose input is wanted, in the order of their rows. It is good for one call.
template <class Agent>
class Block {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Agent& operator[](std::size_t i) const { return *static_cast<const Agent*>(agents_[i]); }

private:
    template <class, class, class...>
    friend struct detail::BlockSource;
    Block(const void* const* agents, std::size_t size) : agents_(agents), size_(size) {}

    const void* const* agents_;
    std::size_t size_;
};

namespace detail {

template <class F, class Agent, class... World>
struct BlockSource {
    using BlockOf = Agent;
    F function;

    float operator()(const Agent& agent, const World&... world) const {
        const void* const only = address_in_memory(agent);
        float value = 0;
        function(Block<Agent>{&only, 1}, world..., std::span<float>{&value, 1});
        return value;
    }

    /// The function sees only the rows that are wanted, side by side.
    void fill(const void* const* agents, Rows rows, float* values, const World&... world) const {
        const auto count = static_cast<std::size_t>(std::popcount(rows));
        if ((rows & (rows + 1)) == 0) {
            std::fill_n(values, count, 0.0F);
            return function(Block<Agent>{agents, count}, world..., std::span{values, count});
        }
        const void* wanted[block_rows];
        float filled[block_rows]{};
        std::size_t i = 0;
        for (Rows left = rows; left != 0; left &= left - 1) wanted[i++] = agents[lowest_row(left)];
        function(Block<Agent>{wanted, count}, world..., std::span{filled, count});
        for (i = 0; rows != 0; rows &= rows - 1) values[lowest_row(rows)] = filled[i++];
    }
};

template <class... P>
Types<std::remove_cvref_t<P>...> by_value(Types<P...> /*parameters*/);
template <class F, class Agent>
BlockSource<F, Agent> block_source_for(Types<Block<Agent>, std::span<float>> /*parameters*/);
template <class F, class Agent, class World>
BlockSource<F, Agent, World> block_source_for(Types<Block<Agent>, World, std::span<float>> /*parameters*/);

} // namespace detail

/// A source for a game that keeps columns. `function(urge::Block<Agent> agents, std::span<float> values)` fills in a
/// value for each agent, and may take the world between the two. The values start as 0.
/// A reasoner calls it with a block of one, and so does a crowd if the input is costly.
template <class F>
[[nodiscard]] auto block_source(F function) {
    using namespace detail;
    constexpr bool fits = requires { block_source_for<F>(by_value(typename SignatureOf<F>::List{})); };
    static_assert(fits, "urge: a block source takes (urge::Block<Agent>, std::span<float>), with any world between");
    if constexpr (fits) {
        using Made = decltype(block_source_for<F>(decltype(by_value(typename SignatureOf<F>::List{})){}));
        return Made{std::move(function)};
    }
}

} // namespace urge
