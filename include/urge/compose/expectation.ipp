#pragma once

#include "expectation.hpp"
#include "specs.hpp"

namespace urge {

URGE_FUNC Expectation::Expectation(std::string_view name)
    : core_(detail::share<detail::ExpectationSpec>(detail::ExpectationSpec{{.name = String{name}}})) {}

URGE_FUNC Expectation Expectation::when(const detail::AnyOperand& condition) const {
    const auto spec = detail::share<detail::ExpectationSpec>(*core_);
    spec->when = condition.term();
    Expectation changed = *this;
    changed.core_ = spec;
    return changed;
}

URGE_FUNC Expectation Expectation::with(String Graph::Expectation::* field, std::string_view path) const {
    const auto spec = detail::share<detail::ExpectationSpec>(*core_);
    spec->settings.*field = path;
    Expectation changed = *this;
    changed.core_ = spec;
    return changed;
}

} // namespace urge
