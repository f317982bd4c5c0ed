#include "support/support.hpp"

#include "fixture.hpp"

namespace manual_test {

using namespace fixture;

TEST_CASE("each session in docs/cli.md prints what the page shows") {
    const auto lines = lines_of(support::content_of(URGE_SOURCE_DIR "/docs/cli.md"));
    int sessions = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!lines[i].starts_with("$ urge ")) continue;
        std::vector<std::string> arguments;
        std::istringstream words{lines[i].substr(7)};
        for (std::string word; words >> word;) arguments.push_back(word == Holding{".json"} ? samples + word : word);
        std::string shown;
        while (!lines.at(i + 1).starts_with("$ ") && lines[i + 1] != "```") shown += lines[++i] + '\n';
        CHECK(output_of(arguments) == shown);
        ++sessions;
    }
    CHECK(sessions == 4);
}

} // namespace manual_test
