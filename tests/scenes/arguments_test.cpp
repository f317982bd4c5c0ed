#include "support/support.hpp"

#include <village/arguments.hpp>

#include <vector>

namespace arguments_test {

/// The number of agents, or the complaint.
std::string agents_from(const std::vector<std::string_view>& words) {
    std::uint64_t agents = 12;
    const std::string problem = village::read_arguments(words, {{"--agents", &agents, 1, 500}});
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

} // namespace arguments_test
