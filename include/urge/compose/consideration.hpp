#pragma once

#include "needs.hpp"
#include "pieces.hpp"

namespace urge {

/// A number that depends on an agent. `Needs` are what else it reads: `World&`, and the handle types of targets.
/// `Agent` is void where any will do. Copies share one formula, which a decision computes once.
template <class Agent, class... Needs>
class [[nodiscard]] Consideration {
public:
    /// A constant.
    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    Consideration(Number value)
        : core_(detail::constant_term(static_cast<float>(value), std::is_same_v<Number, bool>)) {}

    /// From one that needs no more than this.
    template <class Other, class... Fewer>
        requires((std::is_void_v<Other> || std::is_same_v<Other, Agent>) &&
                 detail::all_within<detail::Types<Needs...>>(detail::Types<Fewer...>{}))
    Consideration(const Consideration<Other, Fewer...>& other) : core_(detail::Access::core(other)) {}

    // There is no move, so that none is ever left empty.
    Consideration(const Consideration&) = default;
    Consideration& operator=(const Consideration&) = default;
    ~Consideration() = default;

    /// The same value under a name, which files, explanations and editors show.
    Consideration named(std::string_view name) const { return Consideration{detail::named_term(name, core_)}; }

    /// Its value, as a brain in which nothing has run yet would compute it. Pass the world and the targets that it
    /// needs after the agent. Only the first call allocates.
    template <class Self = Agent, class... Rest>
    [[nodiscard]] float operator()(const Self& agent, const Rest&... rest) const {
        static_assert(std::is_void_v<Agent> || detail::TakesAgent<Agent, Self>,
                      "urge: this consideration is for another agent type");
        static_assert((detail::contains<std::remove_reference_t<Needs>, detail::Types<Rest...>> && ...),
                      "urge: call a consideration with its agent, then the world and a handle of exactly the right "
                      "type for each target that it reads");
        const std::conditional_t<detail::TakesAgent<Agent, Self>, Agent, Self>& self = agent;
        const detail::CallArgument arguments[] = {{{}, detail::address_in_memory(self)},
                                                  {detail::type_id<Rest>, detail::address_in_memory(rest)}...};
        return detail::value_alone(core_, arguments);
    }

    template <class Truth>
        requires std::is_same_v<Truth, bool>
    explicit operator Truth() const {
        static_assert(
            sizeof(Truth) == 0,
            "urge: a consideration has no value until it is given an agent; in a brain, use urge::if_else(test, a, b)");
        return false;
    }

protected:
    explicit Consideration(detail::SharedTerm term) : core_(std::move(term)) {}

private:
    friend detail::Access;

    detail::SharedTerm core_;
};

namespace detail {

/// What a comparison gives. It is a type of its own only so that `a < b < c` can be refused.
template <class Agent, class... Needs>
class [[nodiscard]] Comparison : public Consideration<Agent, Needs...> {
    friend Access;
    explicit Comparison(SharedTerm term) : Consideration<Agent, Needs...>(std::move(term)) {}
};

template <class A, class List>
struct PieceTypes {
    using Agent = A;
    using Needs = List;
};

template <class Agent, class... Needs>
PieceTypes<Agent, Types<Needs...>> consideration_types(const Consideration<Agent, Needs...>& /*consideration*/);

template <class T>
concept IsConsideration = requires(const T& value) { consideration_types(value); };

/// A consideration or a constant.
template <class T>
concept IsOperand = IsConsideration<T> || std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
auto find_operand_types() {
    if constexpr (IsConsideration<T>) {
        return decltype(consideration_types(std::declval<const T&>())){};
    } else {
        return PieceTypes<void, Types<>>{};
    }
}

template <class T>
using OperandTypes = decltype(find_operand_types<T>());

template <IsOperand T>
[[nodiscard]] SharedTerm term_of(const T& operand) {
    using Plain = Typed<Consideration, typename OperandTypes<T>::Agent, typename OperandTypes<T>::Needs>;
    const Plain& plain = operand;
    return Access::core(plain);
}

} // namespace detail
} // namespace urge
