#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <vector>

namespace scenes {

/// Every begin and end, in order.
class History : public urge::Observer {
public:
    struct Entry {
        std::uint64_t agent;
        double time;
        std::string option;
        std::optional<std::uint64_t> target;
        std::optional<urge::Ended> why; ///< Empty for a begin.

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;

    void on_begin(const urge::Event& event) override { add(event, std::nullopt); }
    void on_end(const urge::Event& event, urge::Ended why) override { add(event, why); }

    [[nodiscard]] std::ptrdiff_t count(std::string_view option, std::optional<urge::Ended> why = std::nullopt) const {
        return std::count_if(entries.begin(), entries.end(),
                             [&](const Entry& entry) { return entry.option == option && entry.why == why; });
    }

private:
    void add(const urge::Event& event, std::optional<urge::Ended> why) {
        entries.push_back({event.agent, event.time, std::string{event.option}, event.target, why});
    }
};

template <class Named>
auto& named(Named& entries, std::string_view name) {
    const auto found =
        std::find_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name == name; });
    REQUIRE_MESSAGE(found != entries.end(), "there is nothing named ", name);
    return *found;
}

inline urge::Graph::Option& option_at(urge::Graph& graph, std::string_view path) {
    const std::size_t slash = path.find('/');
    urge::Graph::Option& outer = named(graph.options, path.substr(0, slash));
    return slash == std::string_view::npos ? outer : named(outer.options, path.substr(slash + 1));
}

/// `brain`, after `edit` has changed its graph.
template <class Brain, class Edit>
Brain edited(const Brain& brain, const Edit& edit) {
    urge::Graph graph = brain.graph();
    edit(graph);
    return *urge::compile(std::move(graph), brain.vocabulary());
}

} // namespace scenes
