#pragma once

#include "validate.hpp"
#include "validator.hpp"

namespace urge {

URGE_FUNC std::optional<detail::Names> detail::validate(const Graph& graph, Report& report) {
    if (!Limits{report}.hold_for(graph)) return std::nullopt;
    Names names = Naming{graph, report}.names();
    Validator{graph, names, report}.validate();
    return names;
}

URGE_FUNC Result<> validate(const Graph& graph) {
    detail::Report report;
    static_cast<void>(detail::validate(graph, report));
    return report.result();
}

} // namespace urge
