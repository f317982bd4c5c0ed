#pragma once

#include <urge/decide/brain.hpp>

#include <filesystem>

namespace urge {
namespace detail {

Result<SharedBrain> parse_brain(std::string_view text, const VocabularyCore& vocabulary, std::string_view file);
Result<SharedBrain> load_brain(const std::filesystem::path& path, const VocabularyCore& vocabulary);

} // namespace detail

/// Reads and validates the text of a brain file, without the game's vocabulary. `file` names it in problems.
Result<Graph> parse_graph(std::string_view text, std::string_view file = {});

Result<Graph> load_graph(const std::filesystem::path& path);

/// Reads and compiles the text of a brain file. The error lists every problem, in the order of the text.
template <class Agent, class... World>
Result<Brain<Agent, World...>> parse_brain(std::string_view text, const Vocabulary<Agent, World...>& vocabulary,
                                           std::string_view file = {}) {
    return detail::typed<Agent, World...>(detail::parse_brain(text, detail::Access::core(vocabulary), file));
}

template <class Agent, class... World>
Result<Brain<Agent, World...>> load_brain(const std::filesystem::path& path,
                                          const Vocabulary<Agent, World...>& vocabulary) {
    return detail::typed<Agent, World...>(detail::load_brain(path, detail::Access::core(vocabulary)));
}

} // namespace urge
