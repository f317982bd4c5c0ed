#pragma once

#include "allocations.hpp"
#include "engine.hpp"
#include "misuse.hpp"

#include <doctest/doctest.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

/// Checks that a message holds some words, and shows it if not.
#define CHECK_SAYS(message, words)                                                                                     \
    do {                                                                                                               \
        const std::string said{message};                                                                               \
        CHECK_MESSAGE(said.find(words) != std::string::npos, said);                                                    \
    } while (false)

namespace support {

/// Writes begins, ends and faults as short words: `+eat:7`, `-eat:7(replaced)`, `!health`.
class EventLog : public urge::Observer {
public:
    using Observer::Observer;

    void on_begin(const urge::Event& event) override { add('+' + describe(event)); }
    void on_end(const urge::Event& event, urge::Ended why) override {
        add('-' + describe(event) + '(' + std::string{name_of(why)} + ')');
    }
    void on_fault(const urge::Fault& fault) override {
        add('!' + std::string{fault.kind == urge::Fault::Kind::bad_dt ? "dt" : fault.name});
    }

    void add(const std::string& word) { text_ += (text_.empty() ? "" : " ") + word; }
    /// What has happened since the last call.
    [[nodiscard]] std::string take() { return std::exchange(text_, {}); }

private:
    static std::string describe(const urge::Event& event) {
        return std::string{event.option} + (event.target ? ':' + std::to_string(*event.target) : "");
    }

    std::string text_;
};

/// The message of the assert that `work` hits; empty if it hits none.
template <class Work>
[[nodiscard]] std::string misuse_in(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const Misuse& misuse) {
        return misuse.what();
    }
    return {};
}

/// The path of a file of outside figures. They are not part of the project, so a test is skipped where they are absent.
[[nodiscard]] inline std::optional<std::string> outside_case(const std::string& name) {
    std::string path = URGE_SOURCE_DIR "/../shared/cases/" + name;
    if (std::FILE* file = std::fopen(path.c_str(), "rb"); file != nullptr && std::fclose(file) == 0) return path;
    MESSAGE("skipped: ", path, " is absent");
    return std::nullopt;
}

} // namespace support
