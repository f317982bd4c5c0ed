#include "support/support.hpp"

#include "fixture.hpp"

namespace usage_test {

using namespace fixture;

TEST_CASE("--help lists the commands, and each command's options") {
    for (const char* command : {"score", "run", "check", "plot"}) {
        CHECK(output_of({"--help"}) == Holding{"  " + std::string{command} + ' '});
        CHECK(output_of({command, "--help"}) == Holding{"BRAIN"});
    }
}

TEST_CASE("bad usage is named, with the nearest known word") {
    CHECK(refusal_of({}) == Holding{"expected a command"});
    CHECK(refusal_of({"scor", villager, "-"}) == Holding{"did you mean \"score\"?"});
    CHECK(refusal_of({"score", villager, "-", "--sed", "1"}) == Holding{"did you mean \"--seed\"?"});
    CHECK(refusal_of({"score", villager}) == Holding{"FILE is required"});
    CHECK(refusal_of({"score", villager, "-", "more"}) == Holding{"one argument too many: \"more\""});
    CHECK(refusal_of({"run", "-", "-"}) == Holding{"only one file can be standard input"});
    for (const char* seed : {"-1", "1.5", "0x10", "18446744073709551616"})
        CHECK(refusal_of({"run", villager, "-", "--seed", seed}) == Holding{"--seed: expected a whole number"});
}

TEST_CASE("a file that cannot be read is named") {
    const support::Scratch scratch;
    const std::string absent = scratch.path("absent");
    CHECK(refusal_of({"score", absent, "-"}) == absent + ": cannot read this file: No such file or directory\n");
    CHECK(refusal_of({"score", villager, absent}) == absent + ": cannot read this file: No such file or directory\n");
    CHECK(refusal_of({"score", scratch.path(""), "-"}) == Holding{"Is a directory"});
    CHECK(refusal_of({"run", villager, scratch.path("")}) == Holding{"Is a directory"});
}

TEST_CASE("a brain can come from standard input") {
    const std::string situations = samples + "situations.jsonl";
    CHECK(output_of({"score", "-", situations}, support::content_of(villager)) ==
          output_of({"score", villager, situations}));
    CHECK(refusal_of({"check", "-"}, "{\n\"urge\": 2}") == Holding{"-:2:9: \"urge\" must be 1"});
}

TEST_CASE("output that cannot be written is an error") {
    std::istringstream in{"{}"};
    std::ostream broken{nullptr};
    std::ostringstream err;
    CHECK(cli::run({"score", villager, "-"}, {in, broken, err}) == cli::bad_input);
    CHECK(err.str() == "urge: cannot write to standard output\n");
}

} // namespace usage_test
