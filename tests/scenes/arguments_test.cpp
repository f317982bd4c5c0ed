#include "support/support.hpp"

#include <guards/arguments.hpp>
#include <village/arguments.hpp>

#include <vector>

namespace arguments_test {

/// The number of agents, or the complaint.
std::string agents_from(const std::vector<std::string_view>& words) {
    std::uint64_t agents = 12;
    const std::string problem = village::read_arguments(words, {{"--agents", &agents, 1, 500}});
    CHECK(guards::read_arguments(words, {{"--agents", &agents, 1, 500}}) == problem);
    return problem.empty() ? std::to_string(agents) : problem;
}

TEST_CASE("scenes: a number on the command line is read, or refused by name") {
    CHECK(agents_from({}) == "12");
    CHECK(agents_from({"--agents", "500"}) == "500");
    CHECK(agents_from({"--agents=1"}) == "1");
    CHECK(agents_from({"--agent", "3"}) == "unknown option \"--agent\"");

    const std::string wanted = "--agents takes a whole number from 1 to 500";
    CHECK(agents_from({"--agents"}) == wanted);
    for (const char* bad : {"0", "501", "-1", "2.5", "ten", "", "99999999999999999999"})
        CHECK(agents_from({"--agents", bad}) == wanted + ", not \"" + bad + '"');
}

TEST_CASE("guards: --brain takes a file") {
    std::string path;
    const auto read = [&](const std::vector<std::string_view>& words) {
        return guards::read_arguments(words, {{.name = "--brain", .path = &path}});
    };
    CHECK(read({"--brain"}) == "--brain takes a file");
    CHECK(read({"--brain=a=b.json"}).empty());
    CHECK(path == "a=b.json");
}

} // namespace arguments_test
