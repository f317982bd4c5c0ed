#pragma once

#include "vocabulary.hpp"
#include <urge/graph/names.hpp>

namespace urge {

URGE_FUNC detail::Parameter<String> parameter(std::string_view name, std::string_view fallback,
                                              std::string_view description) {
    return {{String{name}, detail::ParameterInfo::Type::text, String{fallback}, String{description}}};
}

namespace detail {

URGE_FUNC Vector<Value> defaults_of(const Vector<ParameterInfo>& parameters) {
    Vector<Value> values(parameters.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = parameters[i].fallback;
    return values;
}

URGE_NOINLINE URGE_COLD inline void validate_new_name(std::string_view kind, std::string_view name, bool taken) {
    Report report;
    const Place place = Place{}.called(kind, name);
    validate_name(report, place, "a name", name);
    if (taken) report.add(place, "this name is already registered");
    if (!report.empty()) misuse(report.error().message().c_str());
}

template <class Made>
Registered register_name(Map<String, Registration<Made>>& all, std::string_view kind, std::string_view name,
                         Registration<Made>&& added) {
    validate_new_name(kind, name, all.contains(name));
    return Registered{(all[String{name}] = std::move(added)).description};
}

URGE_FUNC VocabularyCore::VocabularyCore(const TypeId& agent_type, const TypeId& world_type, bool world_is_const)
    : agent(agent_type), world(world_type), const_world(world_is_const) {}
URGE_FUNC VocabularyCore::VocabularyCore(const VocabularyCore& other) = default;
URGE_FUNC VocabularyCore::VocabularyCore(VocabularyCore&& other) noexcept = default;
URGE_FUNC VocabularyCore& VocabularyCore::operator=(const VocabularyCore& other) {
    return *this = VocabularyCore{other};
}
URGE_FUNC VocabularyCore& VocabularyCore::operator=(VocabularyCore&& other) noexcept = default;
URGE_FUNC VocabularyCore::~VocabularyCore() = default;

URGE_FUNC Registered VocabularyCore::add(std::string_view name, Source source) {
    return add(name, without_parameters(std::move(source)));
}

URGE_FUNC Registered VocabularyCore::add(std::string_view name, TargetSet set) {
    return register_name(sets, "target set", name, without_parameters(std::move(set)));
}

URGE_FUNC Registered VocabularyCore::add(std::string_view name, Action action) {
    return add(name, without_parameters(std::move(action)));
}

URGE_FUNC Registered VocabularyCore::add(std::string_view name, Registration<Source> source) {
    return register_name(sources, "source", name, std::move(source));
}

URGE_FUNC Registered VocabularyCore::add(std::string_view name, Registration<Action> action) {
    return register_name(actions, "action", name, std::move(action));
}

} // namespace detail
} // namespace urge
