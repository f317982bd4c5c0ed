#pragma once

#include "expectation.hpp"

namespace urge {
namespace detail {

template <class T>
auto find_part_types() {
    static_assert(IsOptions<T> || std::is_same_v<T, Expectation>,
                  "urge: a brain is made of urge::option(...), ranges of options, and urge::expect(...)");
    if constexpr (IsOptions<T>) {
        return OptionTypes<T>{};
    } else {
        return PieceTypes<void, Types<>>{};
    }
}

template <class T>
using PartTypes = decltype(find_part_types<T>());

template <class Agent, bool const_world, class... Need>
auto find_brain_type(Types<Need...> /*needs*/) {
    constexpr bool targets_supplied = (std::is_reference_v<Need> && ...);
    static_assert(!std::is_void_v<Agent>,
                  "urge: nothing in this brain says its agent type; write urge::brain<Agent>(...)");
    static_assert(targets_supplied, "urge: an input or a callback takes a parameter that no for_each supplies; add "
                                    ".for_each(set), take the world by reference, or correct the parameter's type");
    static_assert(!targets_supplied || sizeof...(Need) <= 1,
                  "urge: a brain has one world, but its functions take references to several types; a target needs a "
                  ".for_each(set)");
    if constexpr (!std::is_void_v<Agent> && targets_supplied && sizeof...(Need) <= 1) {
        return std::type_identity<Brain<Agent, std::conditional_t<const_world, const std::remove_reference_t<Need>,
                                                                  std::remove_reference_t<Need>>...>>{};
    } else {
        return std::type_identity<Brain<Clash>>{};
    }
}

template <class Agent, class... World>
[[nodiscard]] Brain<Agent, World...> brain_of(std::type_identity<Brain<Agent, World...>> /*type*/,
                                              const BrainParts& parts) {
    return Access::make<Brain<Agent, World...>>(
        parts.brain(type_id<Agent>, type_id<WorldOrVoid<World...>>, (std::is_const_v<World> || ...)));
}

} // namespace detail

/// A brain of options, ranges of options and expectations. Its agent and world types follow from what its sources and
/// actions take, or can be given. A malformed brain asserts, and names the option at fault.
template <class Agent = void, class... World, class... Parts>
[[nodiscard]] auto brain(const Parts&... parts) {
    using Needs =
        detail::Union<detail::Types<std::remove_const_t<World>&...>, typename detail::PartTypes<Parts>::Needs...>;
    const auto type = detail::find_brain_type<detail::SharedAgent<Agent, typename detail::PartTypes<Parts>::Agent...>,
                                              (std::is_const_v<World> || ...)>(Needs{});
    detail::BrainParts gathered;
    [[maybe_unused]] const auto add = [&]<class Part>(const Part& part) {
        if constexpr (detail::IsOptions<Part>) detail::add_options(gathered, part);
        if constexpr (std::is_same_v<Part, Expectation>) gathered.add(detail::Access::core(part));
    };
    (add(parts), ...);
    return detail::brain_of(type, gathered);
}

} // namespace urge
